/* The interface to a board. There are two: chess/ holds variants that move as chess does, and general/ holds any.
 * Each operation covers a whole list or move, so that the indirect call costs little. */
#ifndef FPLI_BOARD_BOARD_H
#define FPLI_BOARD_BOARD_H

#include "base/keys.h"
#include "board/attack_map.h"
#include "variant/setup.h"

#include <fairply/position.h>

/* Begins each board's record of one position in the history. The rules' state ends that record. */
typedef struct ply {
    uint64_t key;  /* the Zobrist hash */
    fpl_move move; /* that led here; FPL_NO_MOVE in the first ply */
    uint32_t halfmove_clock;
    fpl_square en_passant; /* only if the capture is legal */
    fpl_piece captured;    /* by `move` */
    fpl_colour turn;       /* need not differ from the ply before */
    uint16_t counters[2];  /* only if the variant has counters */
} ply;

/* Room for any board's ply. */
typedef union spare_ply {
    ply header;
    uint64_t room[800];
} spare_ply;

typedef struct board_operations board_operations;

/* A stack of plies, each `ply_size` bytes long. Operations are about the position at `top`. */
typedef struct board {
    const board_operations *ops;
    ply *top, *first, *last; /* `last` is the last that there is room for */
    size_t ply_size;
    const fpl_variant *variant;
    const struct general_tables *tables; /* only the general board has any */
} board;

/* A king's square and its partners', by wing. A partner is FPL_NO_SQUARE where the right is lost. */
typedef struct castling_rights {
    fpl_square partners[2], king;
} castling_rights;

/* A bit for each wing with the right. */
static inline uint8_t wings_of(castling_rights rights) {
    return (uint8_t)((rights.partners[0] != FPL_NO_SQUARE) | (rights.partners[1] != FPL_NO_SQUARE) << 1);
}

/* The first square that the last move passed, and where it ended. Both are FPL_NO_SQUARE unless it was a first move
 * that could be answered en passant. */
typedef struct passage {
    fpl_square passed, passer;
} passage;

/* An attack on a square, seen as if `vacated` were empty; that may be FPL_NO_SQUARE. */
typedef struct attack_query {
    fpl_square square, vacated;
    fpl_colour by;
    bool is_on_king; /* so the variant's `king_threats` count */
} attack_query;

enum { ANY_LINE = -1, ANY_SQUARE = 0xFFFF };

/* What SAN says of a move. */
typedef struct move_pattern {
    fpl_square to;
    int8_t from_file, from_rank; /* or ANY_LINE */
    fpl_piece_type type, promotion;
} move_pattern;

/* Chooses among the legal moves. */
typedef struct move_filter {
    fpl_square from, to;    /* or ANY_SQUARE. Drops and the pass are from FPL_NO_SQUARE */
    unsigned omitted_kinds; /* a KIND_BIT for each */
    bool only_captures, only_quiet;
    bool ignores_ending;       /* gives the moves that there would be if no rule had ended the game */
    bool ignores_must_capture; /* and if no capture were compulsory */
    const square_set *origins; /* may be NULL. Only the general board reads it */
} move_filter;

#define KIND_BIT(kind) (1U << (kind))

enum {
    STEP_KINDS = KIND_BIT(FPL_MOVE_NORMAL) | KIND_BIT(FPL_MOVE_PROMOTION),
    GATED_CASTLING_KINDS = KIND_BIT(FPL_MOVE_CASTLING_GATING_KING) | KIND_BIT(FPL_MOVE_CASTLING_GATING_ROOK),
    GATING_KINDS = KIND_BIT(FPL_MOVE_GATING) | GATED_CASTLING_KINDS
};

static inline bool is_gating(fpl_move move) {
    return fpl_move_kind_of(move) >= FPL_MOVE_GATING && fpl_move_kind_of(move) <= FPL_MOVE_CASTLING_GATING_ROOK;
}

static inline fpl_move without_gating(fpl_move move) {
    if (LIKELY(!is_gating(move))) return move;
    fpl_move_kind kind = fpl_move_kind_of(move) == FPL_MOVE_GATING ? FPL_MOVE_NORMAL : FPL_MOVE_CASTLING;
    return fpl_move_of(kind, fpl_move_from(move), fpl_move_to(move), FPL_NO_TYPE);
}

/* Where the new piece of a gating enters. */
static inline fpl_square gate_of(fpl_move move) {
    return fpl_move_kind_of(move) == FPL_MOVE_CASTLING_GATING_ROOK ? fpl_move_to(move) : fpl_move_from(move);
}

static inline bool is_receipt(fpl_move move) {
    return fpl_move_kind_of(move) == FPL_MOVE_WHITE_RECEIVES || fpl_move_kind_of(move) == FPL_MOVE_BLACK_RECEIVES;
}

static inline fpl_piece received_by(fpl_move receipt) {
    return fpl_piece_of(fpl_move_kind_of(receipt) == FPL_MOVE_BLACK_RECEIVES, fpl_move_new_type(receipt));
}

typedef struct board_editor board_editor;

typedef struct written_move written_move;

typedef enum check_kind { NO_CHECK, CHECK, MATE } check_kind;

/* Squares given to an operation are on the board, and colours are White or Black. A `roles` with ALL_TOGETHER means
 * every piece. A function that fills in a list returns its whole length, which may be more than `capacity`. */
struct board_operations {
    fpl_backend id;

    /* Fills in the first ply from a setup whose castling rights and en passant square can be used. */
    void (*load)(board *self, const fpl_setup *setup);

    /* The pieces */

    fpl_piece (*piece_at)(const board *self, fpl_square square);
    void (*pieces)(const board *self, fpl_colour colour, type_set roles, square_set *out);
    int (*count_pieces)(const board *self, fpl_colour colour, fpl_piece_type role);

    /* The squares with neither a piece nor a wall, and those with a wall. */
    void (*vacant)(const board *self, square_set *out);
    void (*walls)(const board *self, square_set *out);

    /* `type` is one that a hand can hold, or ALL_TOGETHER. */
    int (*in_hand)(const board *self, fpl_colour colour, fpl_piece_type type);

    /* Only the general board has this. */
    type_set (*types_in_hand)(const board *self, fpl_colour colour);

    /* FPL_NO_SQUARE unless the side has exactly one. */
    fpl_square (*king)(const board *self, fpl_colour colour);

    /* The pieces that may not be left attacked: the only king, and the last of each pseudo-royal type. */
    void (*royals)(const board *self, fpl_colour colour, square_set *out);
    castling_rights (*castling)(const board *self, fpl_colour colour);
    passage (*passage)(const board *self);

    /* How often the turn has passed since the first ply. */
    size_t (*turns)(const board *self);

    /* The parts of the present turn that have been played. */
    unsigned (*parts)(const board *self);

    /* The squares whose contents the last move changed, with all its effects. There must be a ply before `top`. */
    size_t (*changes)(const board *self, fpl_piece_change *out, size_t capacity);

    /* The pieces as bitboards, at a fixed place in the top ply. NULL unless the game is chess in all but its number of
     * moves to a draw, and the position is one that chess allows. */
    const piece_sets *(*sets)(const board *self);

    /* Attacks */

    /* Where the steps of the piece on `from` lead when it moves and when it captures, whatever stands there. */
    void (*reach)(const board *self, fpl_square from, square_set *moves, square_set *captures);
    void (*attacks)(const board *self, fpl_square from, square_set *out); /* those of its hook too */
    void (*attackers)(const board *self, fpl_square square, fpl_colour by, type_set roles, square_set *out);
    bool (*is_attacked)(const board *self, attack_query query);

    /* Both sides' attackers of the square with that index, if all pieces but those on `standing` were gone. */
    void (*attackers_among)(const board *self, unsigned index, const square_set *standing, square_set *out);
    void (*map_attacks)(const board *self, const role_order *order, attack_map *map);
    void (*pinned)(const board *self, fpl_colour colour, square_set *out);

    /* At least every square where a new piece of the side to move, with that role, could give check or be the screen
     * of one. Only the general board has this. */
    void (*checking_squares)(const board *self, fpl_piece_type role, square_set *out);

    /* Where that side's royal pieces cannot be captured, since the blast would destroy one of the capturer's. */
    void (*shelter)(const board *self, fpl_colour colour, square_set *out);
    bool (*in_check)(const board *self, fpl_colour colour);
    bool (*has_mating_material)(const board *self, fpl_colour colour);

    /* Legal moves */

    size_t (*moves)(const board *self, fpl_move *out, size_t capacity);
    size_t (*count)(const board *self);
    size_t (*find)(const board *self, move_filter filter, fpl_move *out, size_t capacity);

    /* The moves that fit, castling aside. */
    size_t (*match)(const board *self, move_pattern pattern, fpl_move *out, size_t capacity);

    /* FPL_NO_MOVE unless it is legal. */
    fpl_move (*castling_move)(const board *self, fpl_wing wing);

    /* Takes any value whose squares are on the board or FPL_NO_SQUARE. */
    bool (*is_legal)(const board *self, fpl_move move);

    /* For a legal move. One that wins by a rule of the variant counts as a mate. */
    check_kind (*check_after)(const board *self, fpl_move move);

    /* Playing */

    /* Pushes a ply, for which there is room. The move is legal, or FPL_PASS. */
    fpl_status (*play)(board *self, fpl_move move);

    /* Plays a move that the piece or hand can make, legal or not, onto a ply outside the stack. That ply's key, clock
     * and en passant square mean nothing. */
    void (*try_move)(const board *self, fpl_move move, spare_ply *out);

    /* Copies the position to a ply outside the stack, to be changed there. Only the general board has this. */
    board_editor (*edit_copy)(const board *self, spare_ply *out);

    /* Plays each for as long as exactly one legal move fits and bears out its marks, and returns how many that was.
     * There is room for them all. It may stop sooner, and does so at once unless the position has `sets`. */
    size_t (*play_written)(board *self, const written_move *moves, size_t count);

    /* `depth` is at least 1, and there is room for that many plies. Each part of a turn counts as a ply. */
    uint64_t (*perft)(board *self, int depth);
};

/* How a rule changes the position after a move. */
struct board_editor {
    board board;
    void (*put)(struct board_editor *self, fpl_square square, fpl_piece piece); /* which may be FPL_NO_PIECE */
    void (*set_hand)(struct board_editor *self, fpl_piece piece, int count);
    void (*set_wall)(struct board_editor *self, fpl_square square, bool is_wall); /* where no piece stands */
    void (*set_castling)(struct board_editor *self, fpl_colour colour, castling_rights rights);
};

/* `distance` may be negative. */
static inline ply *ply_after(const board *self, ply *start, ptrdiff_t distance) {
    return (ply *)(void *)((char *)start + distance * (ptrdiff_t)self->ply_size);
}

/* The same board, about another position. */
static inline board board_at(const board *self, ply *top) {
    board other = *self;
    other.top = top;
    return other;
}

/* The variant's `state_words`. The first ply has them from its setup, and a move copies them. */
static inline uint16_t *rule_state(const board *self) {
    return (uint16_t *)(void *)ply_after(self, self->top, 1) - self->variant->state_words;
}

static inline void set_state(const board *self, size_t word, unsigned value) {
    uint16_t *held = &rule_state(self)[word];
    if (!(self->variant->unhashed_words >> word & 1)) self->top->key ^= state_key(word, *held) ^ state_key(word, value);
    *held = (uint16_t)value;
}

static inline unsigned parts_played(const board *self) {
    return self->variant->flags & RULES_KEEP_TURN ? self->ops->parts(self) : 0;
}

/* Whether a move has begun, and its wall or second leg is due. */
static inline bool is_within_move(const board *self) {
    return (self->variant->flags & RULES_SPLIT_MOVES) && self->ops->parts(self) > 0;
}

static inline void set_counter(ply *at, fpl_colour colour, unsigned count) {
    at->key ^= counter_key(colour, at->counters[colour]) ^ counter_key(colour, count);
    at->counters[colour] = (uint16_t)count;
}

static inline fpl_piece piece_at(const board *self, fpl_square square) {
    return self->ops->piece_at(self, square);
}

static inline bool is_wall(const board *self, fpl_square square) {
    if (!self->variant->has_walls) return false;
    square_set walls;
    self->ops->walls(self, &walls);
    return has_square(self->variant, &walls, square);
}

/* What a wall on that square is. */
static inline fpl_obstacle obstacle_on(const fpl_variant *variant, fpl_square square) {
    if (is_hole(variant, square) || !(variant->flags & RULES_ADD_WALLS)) return FPL_HOLE;
    return variant->flags & RULES_MOVE_WALL ? FPL_DUCK : FPL_WALL;
}

static inline bool is_vacant(const board *self, fpl_square square) {
    return piece_at(self, square) == FPL_NO_PIECE && !is_wall(self, square);
}

/* These two take any value, and answer 0 where the variant has no such thing. */
static inline uint32_t count_in_hand(const board *self, fpl_piece piece) {
    if (!fits_in_hand(self->variant, piece)) return 0;
    return (uint32_t)self->ops->in_hand(self, owner_of(piece), fpl_piece_type_of(piece));
}

static inline uint32_t counter_of(const board *self, fpl_colour colour) {
    return self->variant->has_counters && colour <= FPL_BLACK ? self->top->counters[colour] : 0;
}

static inline bool is_attacked(const board *self, fpl_square square, fpl_colour by) {
    return self->ops->is_attacked(self, (attack_query){square, FPL_NO_SQUARE, by, false});
}

/* False for a side with no king or several. */
static inline bool is_king_attacked(const board *self, fpl_colour colour) {
    fpl_square king = self->ops->king(self, colour);
    return king != FPL_NO_SQUARE && is_attacked(self, king, fpl_opponent(colour));
}

static inline size_t list_attackers(const board *self, fpl_square square, fpl_colour by, fpl_square *out,
                                    size_t capacity) {
    square_set found;
    self->ops->attackers(self, square, by, only_type(ALL_TOGETHER), &found);
    return fpli_list_squares(self->variant, &found, out, capacity);
}

/* Where the piece stands that is taken en passant on that square. In a turn of several moves it may be a pawn that
 * moved before the last. */
static inline fpl_square passer_of(const board *self, fpl_square to) {
    passage last = self->ops->passage(self);
    if (LIKELY(!(self->variant->flags & RULES_KEEP_TURN))) return last.passer;
    for (fpl_square passed = last.passed; passed != last.passer; passed = square_towards(passed, last.passer))
        if (passed == to) return last.passer;
    return shifted(self->variant, to, 0, self->top->turn == FPL_WHITE ? -1 : 1);
}

/* The piece that a move would capture by its own step, or FPL_NO_PIECE. `move` may be any value. */
static inline fpl_piece victim_of(const board *self, fpl_move move) {
    fpl_square square =
        fpl_move_kind_of(move) == FPL_MOVE_EN_PASSANT ? passer_of(self, fpl_move_to(move)) : fpl_move_to(move);
    fpl_piece piece = variant_has_square(self->variant, square) ? piece_at(self, square) : (fpl_piece)FPL_NO_PIECE;
    return fpl_piece_colour(piece) == fpl_opponent(self->top->turn) ? piece : (fpl_piece)FPL_NO_PIECE;
}

#endif
