/* A position is a validated setup and the moves played on it since. */
#ifndef FAIRPLY_POSITION_H
#define FAIRPLY_POSITION_H

#include <fairply/setup.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fpl_position fpl_position;

/* Making and freeing */

/* The code that generates moves. All give the same moves; the bitboard ones give them in the same order. */
typedef int32_t fpl_backend;
enum {
    FPL_BACKEND_AUTO = 0, /* the fastest for this position and CPU */
    FPL_BACKEND_PORTABLE = 1,
    FPL_BACKEND_POPCNT = 2,
    FPL_BACKEND_BMI2 = 3,
    FPL_BACKEND_AVX512 = 4,
    FPL_BACKEND_GRID = 5 /* the general board, for any size and rules; what does not move as chess always gets it */
};

/* "bmi2"; NULL past the last one. */
FPL_API const char *fpl_backend_name(fpl_backend backend_id);
FPL_API bool fpl_backend_is_available(fpl_backend backend_id);

/* Faults of a setup that are let pass, as puzzles and tiny boards need. */
typedef uint32_t fpl_waivers;
enum {
    FPL_WAIVE_KING_COUNT = 1, /* a side with several kings has no royal one */
    FPL_WAIVE_BACK_RANK_PAWNS = 2,
    FPL_WAIVE_WAITING_CHECK = 4, /* that king cannot be captured */
    FPL_WAIVE_ALL = 7
};

typedef struct fpl_position_options {
    size_t size;
    fpl_allocator allocator;
    fpl_diagnostics diagnostics;
    fpl_backend backend;
    fpl_waivers waivers;
} fpl_position_options;

/* Refuses wrong king counts, pawns on a back rank and the waiting side in check. Any number of pieces or checkers is
 * accepted. See notation.h for fpl_position_new and fpl_position_from_fen. */
FPL_API fpl_status fpl_position_from_setup(fpl_position **out, const fpl_setup *setup,
                                           const fpl_position_options *options, fpl_error *error);
FPL_API fpl_status fpl_setup_from_position(fpl_setup **out, const fpl_position *position, fpl_error *error);

/* The clone has the same history. */
FPL_API fpl_status fpl_position_clone(fpl_position **out, const fpl_position *position, fpl_error *error);
FPL_API void fpl_position_free(fpl_position *position);

/* Makes room for `plies` more moves, so that playing them allocates nothing. */
FPL_API fpl_status fpl_position_reserve(fpl_position *position, size_t plies, fpl_error *error);

/* The board */

FPL_API const fpl_variant *fpl_position_variant(const fpl_position *position);
FPL_API fpl_backend fpl_position_backend(const fpl_position *position);
FPL_API fpl_colour fpl_position_turn(const fpl_position *position);
FPL_API uint32_t fpl_position_halfmove_clock(const fpl_position *position);
FPL_API uint32_t fpl_position_move_number(const fpl_position *position);

/* FPL_NO_PIECE for an empty square and for one off the board. */
FPL_API fpl_piece fpl_position_piece_at(const fpl_position *position, fpl_square square);

typedef uint8_t fpl_obstacle;
enum {
    FPL_NO_OBSTACLE = 0,
    FPL_HOLE = 1, /* no part of the board: it is there from the start, and stays */
    FPL_WALL = 2,
    FPL_DUCK = 3 /* a wall that moves */
};

/* What closes a square that holds no piece. */
FPL_API fpl_obstacle fpl_position_obstacle_at(const fpl_position *position, fpl_square square);

/* How many of a piece its owner holds in hand. */
FPL_API uint32_t fpl_position_in_hand(const fpl_position *position, fpl_piece piece);

/* The checks that a side must still give to win, or its count under a hook's rule; 0 if the variant counts nothing. */
FPL_API uint32_t fpl_position_checks_left(const fpl_position *position, fpl_colour colour);

/* These three answer FPL_NO_SQUARE for none. There is an en passant square only when the capture is legal. The king is
 * the side's one royal piece. */
FPL_API fpl_square fpl_position_king(const fpl_position *position, fpl_colour colour);
FPL_API fpl_square fpl_position_castling_rook(const fpl_position *position, fpl_colour colour, fpl_wing wing);
FPL_API fpl_square fpl_position_en_passant(const fpl_position *position);

/* The squares of one colour's pieces, or with FPL_NO_COLOUR of all, rank by rank from a1. */
FPL_API size_t fpl_position_occupied(const fpl_position *position, fpl_colour colour, fpl_square *out, size_t capacity);

/* True if the squares share a rank, file or diagonal and nothing stands strictly between them. */
FPL_API bool fpl_position_is_path_clear(const fpl_position *position, fpl_square from, fpl_square to);

/* The pieces of colour `by` that attack a square, pinned or not. */
FPL_API size_t fpl_position_attackers(const fpl_position *position, fpl_square square, fpl_colour by, fpl_square *out,
                                      size_t capacity);
FPL_API size_t fpl_position_checkers(const fpl_position *position, fpl_square *out, size_t capacity);
FPL_API bool fpl_position_in_check(const fpl_position *position, fpl_colour colour);

/* Equal for positions that are the same by article 9.2.3, whatever the back end. Not for storing: it may change between
 * releases. */
FPL_API uint64_t fpl_position_hash(const fpl_position *position);

/* Moves */

/* The legal moves, in no promised order. Entries of `out` past the total may be overwritten. A game of chess has at
 * most 218 moves in a position, but odd material and other boards have more. Drops and a pass are from FPL_NO_SQUARE.
 */
FPL_API size_t fpl_position_moves(const fpl_position *position, fpl_move *out, size_t capacity);
FPL_API size_t fpl_position_moves_from(const fpl_position *position, fpl_square from, fpl_move *out, size_t capacity);
FPL_API size_t fpl_position_count_moves(const fpl_position *position);

/* The legal moves that have an fpl_position_victim, and those that have none, such as castling and drops. */
FPL_API size_t fpl_position_captures(const fpl_position *position, fpl_move *out, size_t capacity);
FPL_API size_t fpl_position_quiet_moves(const fpl_position *position, fpl_move *out, size_t capacity);

/* The legal move between two squares, or why there is none. `promotion` is FPL_NO_TYPE for other moves. The king
 * castles by going to its landing square or onto its rook. */
FPL_API fpl_status fpl_position_find_move(const fpl_position *position, fpl_square from, fpl_square to,
                                          fpl_piece_type promotion, fpl_move *out, fpl_error *error);

/* Tests any value without playing it. The reason is worked out only if `error` is given. */
FPL_API fpl_status fpl_position_test_move(const fpl_position *position, fpl_move move, fpl_error *error);

/* For a legal move: the piece it takes, if any, and where the moving piece lands, which differs from fpl_move_to in
 * castling. */
FPL_API fpl_piece fpl_position_victim(const fpl_position *position, fpl_move move);
FPL_API fpl_square fpl_position_landing(const fpl_position *position, fpl_move move);

/* Plays a move or says why it is illegal. Only the lack of legal moves ends play here: draws are a game's business. */
FPL_API fpl_status fpl_position_play(fpl_position *position, fpl_move move, fpl_error *error);

/* The move must be legal, or FPL_PASS when not in check. Fails only for lack of memory. */
FPL_API fpl_status fpl_position_play_unchecked(fpl_position *position, fpl_move move);

/* False if no move has been played. */
FPL_API bool fpl_position_undo(fpl_position *position);

/* The moves played, the first having index 0, and what each captured. FPL_NO_MOVE and FPL_NO_PIECE past the last. */
FPL_API size_t fpl_position_plies(const fpl_position *position);
FPL_API fpl_move fpl_position_move_at(const fpl_position *position, size_t index);
FPL_API fpl_piece fpl_position_captured_at(const fpl_position *position, size_t index);

typedef struct fpl_piece_change {
    fpl_square square;
    fpl_piece before, after; /* either may be FPL_NO_PIECE */
} fpl_piece_change;

/* Every square whose contents the last move changed, with all its effects: a castled rook, a blast. They come rank by
 * rank from a1. */
FPL_API size_t fpl_position_changes(const fpl_position *position, fpl_piece_change *out, size_t capacity);

/* Turns. In some variants a turn has several parts, such as a move and then the duck. Each part is a move here, and the
 * side to move changes after the last. */

enum { FPL_MAX_TURN_PARTS = 64 };

/* The parts of the present turn that have been played: 0 at its start. */
FPL_API size_t fpl_position_parts_played(const fpl_position *position);

/* The whole turns in the history. Where each turn has one part, it is fpl_position_plies. */
FPL_API size_t fpl_position_turns_played(const fpl_position *position);

/* Calls `visit` with each way to finish the turn, until it returns false. A way also ends where no move is left.
 * Fails only for lack of memory. */
FPL_API fpl_status fpl_position_visit_turns(const fpl_position *position,
                                            bool (*visit)(void *context, const fpl_move *parts, size_t count),
                                            void *context, fpl_error *error);

/* Endings */

typedef int32_t fpl_termination;
enum {
    FPL_ONGOING = 0,
    FPL_CHECKMATE = 1,
    FPL_VARIANT_END = 2,
    FPL_INSUFFICIENT_MATERIAL = 3,
    FPL_STALEMATE = 4,
    FPL_DEAD_POSITION = 5,
    FPL_SEVENTY_FIVE_MOVES = 6,
    FPL_FIVEFOLD_REPETITION = 7,
    FPL_FIFTY_MOVES = 8,
    FPL_THREEFOLD_REPETITION = 9,
    FPL_RESIGNATION = 10,
    FPL_TIMEOUT = 11,
    FPL_AGREEMENT = 12,
    FPL_OTHER_BOARD = 13 /* the partners' game ended the match, as in bughouse */
};

typedef struct fpl_outcome {
    fpl_termination termination;
    fpl_colour winner; /* FPL_NO_COLOUR in a draw and while play goes on */
} fpl_outcome;

/* "seventy_five_moves"; "unknown" for any other number. */
FPL_API const char *fpl_termination_name(fpl_termination termination);

/* "1-0", "0-1", "1/2-1/2" or "*". */
FPL_API const char *fpl_outcome_result(fpl_outcome outcome);

/* The first ending that the board and its history show with no claim and no search. */
FPL_API fpl_outcome fpl_position_outcome(const fpl_position *position);

/* Why the outcome is FPL_VARIANT_END, such as "White has reached the goal". Empty for any other outcome. */
FPL_API size_t fpl_position_write_ending(const fpl_position *position, char *out, size_t capacity);

/* Whether FPL_THREEFOLD_REPETITION or FPL_FIFTY_MOVES holds in the present position. A variant may set another
 * number of moves, or have neither rule. Neither holds in the middle of a turn. */
FPL_API bool fpl_position_can_claim(const fpl_position *position, fpl_termination draw);

/* How often the present position has stood on the board: at least 1. */
FPL_API size_t fpl_position_repetitions(const fpl_position *position);

/* False if the material alone proves that this colour can never win. */
FPL_API bool fpl_position_has_mating_material(const fpl_position *position, fpl_colour colour);

/* A position as a plain list of pieces */

typedef struct fpl_placed_piece {
    fpl_piece piece;
    fpl_square square;
    fpl_square previous; /* where it came from if it made the last move, else FPL_NO_SQUARE */
} fpl_placed_piece;

/* Standard chess with no castling; a pawn that has just stepped two squares may be taken en passant. Ask the position
 * for its checkers and outcome. */
FPL_API fpl_status fpl_position_from_pieces(fpl_position **out, const fpl_placed_piece *pieces, size_t count,
                                            fpl_colour turn, const fpl_position_options *options, fpl_error *error);

/* Counting move sequences */

enum { FPL_MAX_PERFT_DEPTH = 64, FPL_MAX_THREADS = 1024 };

typedef struct fpl_perft_options {
    size_t size;
    size_t table_bytes; /* for a hash table of subtrees; 0 for none */
    size_t threads;     /* jobs given to the executor, which then share the position's allocator */
    fpl_executor executor;
    /* Told of each first move, or first part of a turn, and its count, from the calling thread, when all are known. */
    void (*divide)(void *context, fpl_move move, uint64_t nodes);
    void *context;
} fpl_perft_options;

/* Counts the sequences of exactly `depth` legal turns. FPL_ERROR_LIMIT if the count needs more than 64 bits. */
FPL_API fpl_status fpl_position_perft(const fpl_position *position, int depth, const fpl_perft_options *options,
                                      uint64_t *nodes, fpl_error *error);

#ifdef __cplusplus
}
#endif
#endif
