/* A game under the Laws of Chess: players, clocks, offers, claims and the outcome. Only commands change it. */
#ifndef FAIRPLY_GAME_H
#define FAIRPLY_GAME_H

#include <fairply/catalog.h>
#include <fairply/clock.h>
#include <fairply/position.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fpl_game fpl_game;

typedef uint32_t fpl_rule_flags;
enum {
    FPL_AUTOMATIC_CLAIMS = 1, /* threefold repetition and fifty moves draw with no claim, as on chess sites */
    /* One board of two, in a variant with FPL_VARIANT_TWO_BOARDS. A player with no move waits, on a running clock, if a
     * piece from the other board could give one. */
    FPL_HAS_PARTNER = 2
};

enum { FPL_MAX_NAME_BYTES = 1024 };

typedef struct fpl_game_options {
    size_t size;
    const char *names[2];              /* by colour; "White" and "Black" by default */
    const fpl_time_control *clocks[2]; /* by colour, both or neither; they differ in a game at odds */
    fpl_rule_flags rules;
} fpl_game_options;

/* The game copies `start`, its allocator and the options. Moves already played on it are the game's first moves:
 * they count towards a period, and earn no bonus. */
FPL_API fpl_status fpl_game_new(fpl_game **out, const fpl_position *start, const fpl_game_options *options,
                                fpl_error *error);
FPL_API void fpl_game_free(fpl_game *game);

/* This is no command: the revision and the log stay as they are. NULL gives back "White" or "Black". */
FPL_API fpl_status fpl_game_set_player_name(fpl_game *game, fpl_colour colour, const char *name, fpl_error *error);

/* Questions */

/* The present position, with the game's moves as its history. The pointer lives as long as the game. */
FPL_API const fpl_position *fpl_game_position(const fpl_game *game);
FPL_API const char *fpl_game_player_name(const fpl_game *game, fpl_colour colour);
FPL_API fpl_rule_flags fpl_game_rules(const fpl_game *game);

/* Starts at 0 and rises by one with each change, undo included. */
FPL_API uint64_t fpl_game_revision(const fpl_game *game);

/* The time of the last change; 0 before the first. */
FPL_API fpl_time fpl_game_changed_at(const fpl_game *game);

/* Resigning or running out of time is a draw if the opponent is proved unable to mate. In a variant with draw
 * odds or points, a draw keeps its termination and has a winner. */
FPL_API fpl_outcome fpl_game_outcome(const fpl_game *game);

/* "White wins by checkmate", with the player's name; the empty text while play goes on. */
FPL_API size_t fpl_game_write_outcome(const fpl_game *game, char *out, size_t capacity);

/* Whose offer of a draw stands, or FPL_NO_COLOUR. */
FPL_API fpl_colour fpl_game_offer(const fpl_game *game);

typedef int32_t fpl_clock_state;
enum {
    FPL_CLOCK_NONE = 0,
    FPL_CLOCK_WAITING = 1, /* for FPL_COMMAND_RESUME or the first move */
    FPL_CLOCK_RUNNING = 2,
    FPL_CLOCK_PAUSED = 3,
    FPL_CLOCK_STOPPED = 4 /* the game is over */
};

FPL_API fpl_clock_state fpl_game_clock_state(const fpl_game *game);
FPL_API const fpl_time_control *fpl_game_time_control(const fpl_game *game, fpl_colour colour);

/* These three answer FPL_NEVER for none: what a clock shows at a moment; what the mover's clock showed after the move
 * of that index; and the moment at which the running clock's flag falls. */
FPL_API fpl_time fpl_game_time_left(const fpl_game *game, fpl_colour colour, fpl_time now);
FPL_API fpl_time fpl_game_time_after(const fpl_game *game, size_t index);
FPL_API fpl_time fpl_game_deadline(const fpl_game *game);

/* Commands */

typedef int32_t fpl_command_kind;
enum {
    /* One part of a turn, or in `move_text` several, joined by commas. All are played or none, and each is then a
     * command of its own, with a revision, a line in the log and events. */
    FPL_COMMAND_MOVE = 1,
    /* The last move, part of a turn or ending. The clocks go back to the start of that turn, unless it is still the
     * running one. */
    FPL_COMMAND_UNDO = 2,
    FPL_COMMAND_REDO = 3,
    FPL_COMMAND_RESIGN = 4,
    FPL_COMMAND_OFFER_DRAW = 5, /* accepts, if the opponent's offer stands */
    FPL_COMMAND_ACCEPT_DRAW = 6,
    FPL_COMMAND_DECLINE_DRAW = 7,
    /* On the present position, or on the one after a declared move. A wrong claim is no refusal: it stands as an offer,
     * the opponent gains two minutes (one in a game of under an hour), and the declared move is played. */
    FPL_COMMAND_CLAIM_DRAW = 8,
    /* Ends the game if the deadline has come, and otherwise changes nothing. From the deadline on, every other command
     * is refused with FPL_REASON_FLAG_FELL. */
    FPL_COMMAND_TICK = 9,
    FPL_COMMAND_PAUSE = 10,
    FPL_COMMAND_RESUME = 11,    /* also starts a waiting clock */
    FPL_COMMAND_SET_CLOCK = 12, /* as an arbiter does: `side` then has `amount` left */
    /* What the other board does to a game with FPL_HAS_PARTNER. The move of the first is a receipt, such as `@n`: it is
     * legal whoever is to move, and the clock runs on. In the second `side` wins here, or is FPL_NO_COLOUR. */
    FPL_COMMAND_RECEIVE = 13,
    FPL_COMMAND_END_MATCH = 14
};

typedef struct fpl_command {
    size_t size;
    fpl_command_kind kind;
    fpl_colour side;     /* who moves, resigns, offers, answers or claims */
    bool names_revision; /* if so, the command is FPL_ERROR_STALE unless `revision` is the game's */
    uint64_t revision;
    fpl_time time; /* never before the last change's; may stay 0 in a game without clocks */
    fpl_time amount;
    fpl_termination claim; /* FPL_THREEFOLD_REPETITION or FPL_FIFTY_MOVES; by default either */
    fpl_move move;
    const char *move_text; /* in place of `move`, as fpl_turn_read takes it */
    size_t move_text_length;
} fpl_command;

/* "offer_draw"; "unknown" for any other number. */
FPL_API const char *fpl_command_name(fpl_command_kind kind);

FPL_API fpl_status fpl_game_apply(fpl_game *game, const fpl_command *command, fpl_error *error);

/* Short for the command that moves for the side whose turn it is, with no time passed. */
FPL_API fpl_status fpl_game_play(fpl_game *game, fpl_move move, fpl_error *error);

/* Joins two games with FPL_HAS_PARTNER until either is freed. Each then gives the other its FPL_COMMAND_RECEIVE and
 * FPL_COMMAND_END_MATCH, once its own listeners have heard the cause. They share one line of time, and a tick to either
 * serves both. They are one object to threads. fpl_game_replay still changes only its own game. */
FPL_API fpl_status fpl_game_link(fpl_game *game, fpl_game *partner, fpl_error *error);

/* Events */

typedef int32_t fpl_event_kind;
enum {
    FPL_EVENT_MOVE = 1,
    FPL_EVENT_REJECTED = 2, /* a move or any other command */
    FPL_EVENT_CHECK = 3,
    FPL_EVENT_CHECKMATE = 4,
    FPL_EVENT_STALEMATE = 5,
    FPL_EVENT_VARIANT_END = 6,
    FPL_EVENT_RESIGNATION = 7,
    FPL_EVENT_TIMEOUT = 8,
    FPL_EVENT_DRAW = 9, /* ends every drawn game, so it also follows a stalemate */
    FPL_EVENT_OFFER = 10,
    FPL_EVENT_OFFER_DECLINED = 11,
    FPL_EVENT_OFFER_LAPSED = 12,
    FPL_EVENT_WRONG_CLAIM = 13,
    FPL_EVENT_UNDO = 14,
    FPL_EVENT_REDO = 15,
    FPL_EVENT_PAUSE = 16,
    FPL_EVENT_RESUME = 17,
    FPL_EVENT_CLOCK_SET = 18,
    FPL_EVENT_RECEIVE = 19,
    FPL_EVENT_OTHER_BOARD = 20
};

/* Lives only during the listener's call. Later releases may add fields and kinds. */
typedef struct fpl_event {
    fpl_event_kind kind;
    fpl_colour side;            /* who acted, or whose flag fell; FPL_NO_COLOUR for nobody */
    fpl_move move;              /* played, undone or redone; else FPL_NO_MOVE */
    const char *san;            /* of that move; else empty */
    const fpl_command *command; /* the cause */
    const fpl_error *refusal;   /* NULL unless it was rejected */
} fpl_event;

/* "offer_lapsed"; "unknown" for any other number. */
FPL_API const char *fpl_event_name(fpl_event_kind kind);

/* Is called once the command is complete, and may ask the game anything. A command from inside it is refused. */
typedef void fpl_listener(void *context, const fpl_game *game, const fpl_event *event);

FPL_API fpl_status fpl_game_add_listener(fpl_game *game, fpl_listener *listener, void *context, fpl_error *error);
FPL_API void fpl_game_remove_listener(fpl_game *game, fpl_listener *listener, void *context);

/* Storing a game; docs/games.md has the format. */

/* A snapshot: the start, the rule set with its version, and every command with its time. Every later release loads it
 * as the same game, history and redo included. */
FPL_API size_t fpl_game_write_snapshot(const fpl_game *game, char *out, size_t capacity);

/* A snapshot holds its variant's definition, so `catalog` may be NULL unless the variant has hooks. */
FPL_API fpl_status fpl_game_from_snapshot(fpl_game **out, const fpl_catalog *catalog, const char *text, size_t length,
                                          const fpl_position_options *options, fpl_error *error);

/* The command that made a revision, as one line with no line end; the empty text if there is no such revision. A
 * snapshot and the later lines, replayed in order, rebuild the game. The lines keep each verdict of the search for a
 * mate, so replaying never searches. */
enum { FPL_LOG_LINE_SIZE = 128 };
FPL_API size_t fpl_game_write_log_line(const fpl_game *game, uint64_t revision, char *out, size_t capacity);
FPL_API fpl_status fpl_game_replay(fpl_game *game, const char *line, size_t length, fpl_error *error);

#ifdef __cplusplus
}
#endif
#endif
