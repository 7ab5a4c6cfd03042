/* Positions and moves as text: FEN, EPD, SAN, long algebraic, UCI, and the notations of shogi and xiangqi. */
#ifndef FAIRPLY_NOTATION_H
#define FAIRPLY_NOTATION_H

#include <fairply/position.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Longer input is refused. */
enum { FPL_MAX_FEN_BYTES = 65536, FPL_MAX_MOVE_BYTES = 128 };

/* Positions */

/* The variant's start position. */
FPL_API fpl_status fpl_position_new(fpl_position **out, const fpl_variant *variant, const fpl_position_options *options,
                                    fpl_error *error);

/* Reads FEN, X-FEN, Shredder-FEN or an EPD line, and in the family of shogi an SFEN. The fields after the side to move
 * may be missing. */
FPL_API fpl_status fpl_position_from_fen(fpl_position **out, const fpl_variant *variant, const char *text,
                                         size_t length, const fpl_position_options *options, fpl_error *error);

/* The same without validation, for a board editor. */
FPL_API fpl_status fpl_setup_read_fen(fpl_setup *setup, const char *text, size_t length, fpl_error *error);

typedef uint32_t fpl_fen_flags;
enum {
    FPL_FEN_SHREDDER = 1,          /* castling rights always as file letters */
    FPL_FEN_ALWAYS_EN_PASSANT = 2, /* the passed square after every double step, as the PGN standard has it */
    FPL_FEN_SFEN = 4               /* in the family of shogi, SFEN instead */
};

/* By default X-FEN, which is plain FEN in standard chess, with an en passant square only if the capture is legal. */
FPL_API size_t fpl_position_write_fen(const fpl_position *position, fpl_fen_flags flags, char *out, size_t capacity);
FPL_API size_t fpl_setup_write_fen(const fpl_setup *setup, fpl_fen_flags flags, char *out, size_t capacity);

/* A line for each rank, from the top, with no last newline: "r n b q k b n r". An empty square is a dot, and an
 * obstacle is a star. Hands are not shown. */
FPL_API size_t fpl_position_write_board(const fpl_position *position, char *out, size_t capacity);

/* In `id "back rank";` the opcode is `id` and the operands are `"back rank"`, quotes included. */
typedef struct fpl_epd_operation {
    const char *opcode;
    size_t opcode_length;
    const char *operands;
    size_t operands_length;
} fpl_epd_operation;

/* The operations of an EPD line, as slices of it. `count` receives their total. */
FPL_API fpl_status fpl_epd_read_operations(const fpl_variant *variant, const char *text, size_t length,
                                           fpl_epd_operation *out, size_t capacity, size_t *count, fpl_error *error);
FPL_API size_t fpl_position_write_epd(const fpl_position *position, const fpl_epd_operation *operations, size_t count,
                                      char *out, size_t capacity);

/* Moves */

typedef uint32_t fpl_read_flags;
enum {
    FPL_READ_ASSUME_QUEEN = 1, /* a promotion that names no piece takes the variant's first choice */
    FPL_READ_ICCS = 2          /* in the family of xiangqi, `h2e2` and `H2-E2` count the ranks from 0 */
};

/* Reads a legal move in any notation and as people type it: `Nf3`, `nf3`, `g1f3`, `g1 f3`, `Ng1-f3`, figurines, `0-0`,
 * `exd6 e.p.`, `e8Q`, `e8(Q)`, `e4!?`. The family of shogi also has `7g7f` and `P-7f`, and that of xiangqi `C2=5` and
 * `炮二平五`. Fails with FPL_ERROR_SYNTAX, FPL_ERROR_AMBIGUOUS or FPL_ERROR_ILLEGAL. */
FPL_API fpl_status fpl_move_read(const fpl_position *position, const char *text, size_t length, fpl_read_flags flags,
                                 fpl_move *out, fpl_error *error);

/* Room for any move in any notation. */
enum { FPL_MOVE_TEXT_SIZE = 24 };

/* `Nxf3+` and `Ng1xf3+`. FPL_PASS is `--`; any other move that is not legal gives the empty text. */
FPL_API size_t fpl_move_write_san(const fpl_position *position, fpl_move move, char *out, size_t capacity);
FPL_API size_t fpl_move_write_long_algebraic(const fpl_position *position, fpl_move move, char *out, size_t capacity);

/* `g1f3`. Castling is `e1g1` in standard chess and king-takes-rook in Chess960. A drop is `N@f3`, and an upgrade
 * `c3c4+`. FPL_PASS and FPL_NO_MOVE are `0000`. */
FPL_API size_t fpl_move_write_uci(const fpl_variant *variant, fpl_move move, char *out, size_t capacity);

typedef uint8_t fpl_notation;
enum {
    FPL_NOTATION_SAN = 0,
    FPL_NOTATION_LONG_ALGEBRAIC = 1,
    FPL_NOTATION_USI = 2,     /* `7g7f`, in the family of shogi */
    FPL_NOTATION_WXF = 3,     /* `C2=5`; this and the next two are for the family of xiangqi */
    FPL_NOTATION_CHINESE = 4, /* `炮二平五` */
    FPL_NOTATION_ICCS = 5,    /* `H2-E2` */
    FPL_NOTATION_UCI = 6      /* `g1f3`, in every variant */
};

FPL_API bool fpl_variant_has_notation(const fpl_variant *variant, fpl_notation notation);

/* As fpl_move_write_san, in another notation. It writes SAN if the variant lacks the notation, or the notation has no
 * way to write the move. */
FPL_API size_t fpl_move_write(const fpl_position *position, fpl_move move, fpl_notation notation, char *out,
                              size_t capacity);

/* Turns. The parts of a turn are joined by commas, as in `e2e4,e4d5` and `e4,d5`. A turn may stop short of its end. */

enum { FPL_TURN_TEXT_SIZE = FPL_MAX_TURN_PARTS * FPL_MOVE_TEXT_SIZE };

/* Reads the parts as fpl_move_read does, into room for FPL_MAX_TURN_PARTS. */
FPL_API fpl_status fpl_turn_read(const fpl_position *position, const char *text, size_t length, fpl_read_flags flags,
                                 fpl_move *out, size_t *count, fpl_error *error);

/* Writes the parts as fpl_move_write does, up to the first that is not legal. */
FPL_API size_t fpl_turn_write(const fpl_position *position, const fpl_move *parts, size_t count, fpl_notation notation,
                              char *out, size_t capacity);
FPL_API size_t fpl_turn_write_uci(const fpl_variant *variant, const fpl_move *parts, size_t count, char *out,
                                  size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
