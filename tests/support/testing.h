/* What the unit tests share. */
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include <fairply/fairply.h>

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Begins a test function that needs no fixture. */
#define TEST(name) static void name(void **fixture __attribute__((unused)))

#define assert_ok(call) assert_int_equal(call, FPL_OK)

#define LIMITS(...) ((fpl_search_limits){.size = sizeof(fpl_search_limits), __VA_ARGS__})

#define START_FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
#define KIWIPETE_FEN "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

enum { MOVES_ROOM = 2048, MOST_VARIANTS = 256 };

typedef struct long_text {
    char text[1024];
} long_text;

fpl_square square(const char *name);

/* These fail the test on any fault. `moves` are apart by spaces. */
fpl_position *position_of(const char *fen);
fpl_position *position_in(const fpl_variant *variant, const char *fen, fpl_backend backend);
fpl_move move_of(const fpl_position *position, const char *text);
void play_all(fpl_position *position, const char *moves);

/* The variant `odd` of that file, to be released; and its start. */
fpl_status read_odd(const char *file, const fpl_variant **variant, fpl_error *error);
fpl_position *start_of_odd(const char *file);

long_text fen_of(const fpl_position *position);
long_text names_of(const fpl_square *squares, size_t count);

/* The legal moves in numeric order; `out` has MOVES_ROOM. */
size_t moves_in_order(const fpl_position *position, fpl_move *out);
void sort_moves(fpl_move *moves, size_t count);

/* A number below `limit`, from a seeded sequence. */
size_t random_below(uint64_t *seed, size_t limit);

/* FPL_NO_MOVE if there is none. */
fpl_move random_move(const fpl_position *position, uint64_t *seed);

/* The usual start, a Chess960 start, or pieces strewn as no game would leave them. */
fpl_position *random_start(uint64_t *seed);

/* An allocator that counts, and fails its call number `fail_at` (from 1; 0 for never) and, if it `stays_dry`, all
 * later ones. */
typedef struct ledger {
    size_t calls, fail_at, refusals, live_blocks, bytes_asked;
    bool stays_dry;
} ledger;

fpl_allocator allocator_of(ledger *account);

#endif
