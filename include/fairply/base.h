/* Statuses, errors, and what the caller lends to the library: memory, threads and streams. */
#ifndef FAIRPLY_BASE_H
#define FAIRPLY_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FPL_VERSION "0.2.0"

#if defined(__GNUC__) && !defined(_WIN32)
#define FPL_API __attribute__((visibility("default")))
#else
#define FPL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library in use, which may be newer than FPL_VERSION. */
FPL_API const char *fpl_version(void);

typedef int32_t fpl_status;
enum {
    FPL_OK = 0,
    FPL_END = 1,             /* a reader has nothing more; not a failure */
    FPL_ERROR_MEMORY = 2,    /* the allocator returned NULL */
    FPL_ERROR_ARGUMENT = 3,  /* the call breaks its contract */
    FPL_ERROR_SYNTAX = 4,    /* the text cannot be read */
    FPL_ERROR_POSITION = 5,  /* the pieces do not make a position */
    FPL_ERROR_ILLEGAL = 6,   /* the rules forbid it */
    FPL_ERROR_AMBIGUOUS = 7, /* the text fits several moves */
    FPL_ERROR_LIMIT = 8,     /* past a stated limit */
    FPL_ERROR_IO = 9,        /* a read or write callback failed */
    FPL_ERROR_STALE = 10,    /* a command was made for another revision of the game */
    FPL_ERROR_VARIANT = 11   /* a variant is unknown or wrongly defined */
};

/* Why something was refused. Of several reasons against a move, the first listed here is given. The comments name the
 * squares that come with a reason. */
typedef int32_t fpl_reason;
enum {
    FPL_REASON_NONE = 0,
    FPL_REASON_OFF_BOARD = 1,
    FPL_REASON_GAME_OVER = 2,
    FPL_REASON_NO_PIECE = 3,
    FPL_REASON_WRONG_SIDE = 4,
    FPL_REASON_BAD_PATTERN = 5,
    FPL_REASON_BLOCKED = 6, /* the first piece in the way */
    FPL_REASON_OWN_PIECE = 7,
    FPL_REASON_NOTHING_TO_CAPTURE = 8,
    FPL_REASON_CASTLING_RIGHT_LOST = 9,
    FPL_REASON_CASTLING_OUT_OF_CHECK = 10,  /* the attackers */
    FPL_REASON_CASTLING_THROUGH_CHECK = 11, /* the attackers */
    FPL_REASON_INTO_CHECK = 12,             /* the attackers */
    FPL_REASON_STILL_IN_CHECK = 13,         /* the attackers */
    FPL_REASON_PINNED = 14,                 /* the attackers */
    FPL_REASON_PROMOTION_MISSING = 15,
    FPL_REASON_BAD_PROMOTION = 16,
    FPL_REASON_MUST_CAPTURE = 17,
    FPL_REASON_BAD_DROP = 18,
    FPL_REASON_VARIANT_RULE = 19,
    FPL_REASON_MUST_DROP = 20,
    FPL_REASON_IMMUNE = 21, /* the piece that may not be captured */
    FPL_REASON_BAD_GATING = 22,
    FPL_REASON_BAD_WALL = 23,
    FPL_REASON_TURN_UNFINISHED = 24, /* another part of the turn is due */
    FPL_REASON_TURN_OVER = 25,       /* the turn has fewer parts than were given */

    /* Faults of a setup. */
    FPL_REASON_KING_COUNT = 32,            /* that side's kings */
    FPL_REASON_PAWN_ON_BACK_RANK = 33,     /* the pawn */
    FPL_REASON_WAITING_SIDE_IN_CHECK = 34, /* the attackers */

    /* Commands that a game refuses. */
    FPL_REASON_NOTHING_TO_UNDO = 48,
    FPL_REASON_NOTHING_TO_REDO = 49,
    FPL_REASON_FLAG_FELL = 50,
    FPL_REASON_PAUSED = 51,
    FPL_REASON_NO_OFFER = 52,
    FPL_REASON_TOO_EARLY = 53, /* to agree on a draw */
    FPL_REASON_NO_CHANGE = 54  /* what the command asks for already holds */
};

/* Lowercase names for logs and JSON, such as "illegal" and "into_check". "unknown" for any other number. */
FPL_API const char *fpl_status_name(fpl_status status);
FPL_API const char *fpl_reason_name(fpl_reason reason);

/* A square of any board; see board.h. */
typedef uint16_t fpl_square;

enum { FPL_ERROR_SQUARES = 16, FPL_ERROR_MESSAGE = 320 };

typedef struct fpl_error {
    fpl_status status;
    fpl_reason reason;
    uint64_t line, column; /* from 1, the column in characters; 0 when the fault is not in a text */
    uint64_t offset;       /* in bytes, from 0 */
    uint32_t square_count;
    fpl_square squares[FPL_ERROR_SQUARES];
    char message[FPL_ERROR_MESSAGE]; /* one sentence of valid UTF-8, without control characters */
    uint8_t reserved[28];
} fpl_error;

/* Hears of every fault where a call can find several. The call's own fpl_error receives the first that is no warning.
 */
typedef struct fpl_diagnostics {
    void (*report)(void *context, const fpl_error *fault, bool is_warning);
    void *context;
} fpl_diagnostics;

/* `resize` behaves as realloc, and frees the block when `size` is 0. An object keeps a copy of its allocator and hands
 * it on to its clones. All zero means the C library's. */
typedef struct fpl_allocator {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} fpl_allocator;

/* The library starts no thread. `run` calls `job(argument, i)` for each i below `count`, at the same time if it can,
 * and returns when all have. All zero means one after another. */
typedef struct fpl_executor {
    void (*run)(void *context, size_t count, void (*job)(void *argument, size_t index), void *argument);
    void *context;
} fpl_executor;

#ifdef __cplusplus
}
#endif
#endif
