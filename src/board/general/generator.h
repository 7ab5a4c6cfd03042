/* The state of one generation of moves, and where the moves go. */
#ifndef FPLI_BOARD_GENERAL_GENERATOR_H
#define FPLI_BOARD_GENERAL_GENERATOR_H

#include "board/general/pins.h"
#include "rules/rules.h"

enum { ANY_NEW_TYPE = FPL_TYPE_LIMIT };

/* Which moves are wanted. */
typedef struct request {
    set origins, targets;
    fpl_square from; /* the only origin, if that is known; else ANY_SQUARE */
    unsigned omitted_kinds;
    fpl_piece_type new_type;
    bool only_captures, ignores_ending, ignores_must_capture;
} request;

/* The list receives the moves from number `skip` on, as far as there is room. */
typedef struct move_list {
    fpl_move *moves;
    size_t skip, capacity;
} move_list;

typedef struct generator {
    move_sink sink;
    const general_tables *tables;
    const frame *at;
    const piece_tables *pieces; /* the mover's, by slot */
    const request *wanted;      /* NULL for all */
    move_list list;
    size_t total;
    fpl_colour us;
    bool only_captures;
    set own, occupied;
    set by_modes[BOTH_MODES + 1]; /* the wanted targets that a step with those modes may go to */

    /* What safety.h finds. */
    bool knows_danger;
    constraints danger;
    set royals;          /* those that are not sheltered */
    set careful;         /* pieces that the check mask does not suit */
    set tried;           /* those of them whose every move must be tried */
    set doubtful;        /* targets to which every move must be tried */
    set king, safe;      /* the one royal piece, if its moves need no trial; and where it may go */
    unsigned enemy_king; /* NO_INDEX unless it may not be attacked */
    bool has_doubts;     /* `doubtful` or `enemy_king` matters */
} generator;

/* Counting and listing take moves that are known to be legal. */
typedef enum action { COUNT, LIST, TRY } action;

/* Where the moves to a set of targets start: on one square, or each at one distance from its target. */
typedef struct origin {
    fpl_square square;
    int distance;
} origin;

ALWAYS_INLINE fpl_move move_to(const general_tables *tables, origin from, unsigned to, fpl_move kind_and_type) {
    fpl_square start = from.distance != 0 ? tables->square_of[(int)to - from.distance] : from.square;
    return kind_and_type | fpl_move_of(FPL_MOVE_NORMAL, start, tables->square_of[to], FPL_NO_TYPE);
}

static inline bool is_wanted(const generator *self, fpl_move move) {
    const request *wanted = self->wanted;
    return !wanted || (!(wanted->omitted_kinds & KIND_BIT(fpl_move_kind_of(move))) &&
                       (wanted->new_type == ANY_NEW_TYPE || wanted->new_type == fpl_move_new_type(move)));
}

static inline void add_move(generator *self, fpl_move move) {
    size_t index = self->total++ - self->list.skip;
    if (index < self->list.capacity) self->list.moves[index] = move;
}

static NOINLINE void add_one_by_one(generator *self, action how, origin from, set targets, fpl_move kind_and_type) {
    while (is_wanted(self, kind_and_type) && any(targets)) {
        fpl_move move = move_to(self->tables, from, take(&targets), kind_and_type);
        if (how != TRY || fpli_test_move(self->sink.board, move, NULL) == FPL_OK) add_move(self, move);
    }
}

ALWAYS_INLINE void add_moves_to(generator *self, action how, origin from, set targets, fpl_move kind_and_type) {
    if (how == COUNT) {
        self->total += size_of(targets);
        return;
    }
    size_t end = self->total + size_of(targets);
    if (how == TRY || UNLIKELY(self->wanted || self->list.skip > 0 || end > self->list.capacity)) {
        if (any(targets)) add_one_by_one(self, how, from, targets, kind_and_type);
        return;
    }
    const general_tables *tables = self->tables;
    fpl_move *out = self->list.moves; /* NULL if there is no room */
    size_t next = self->total;
    EACH_WORD (word)
        while (targets.words[word])
            out[next++] = move_to(tables, from, 64 * (unsigned)word + take_first(&targets.words[word]), kind_and_type);
    self->total = end;
}

/* The sink */

static inline bool passes_request(const generator *self, fpl_move move) {
    const request *wanted = self->wanted;
    const uint16_t *index_of = self->tables->index_of;
    if (self->only_captures && victim_of(self->sink.board, move) == FPL_NO_PIECE) return false;
    return !wanted || (is_wanted(self, move) &&
                       (fpl_move_from(move) == FPL_NO_SQUARE || has(wanted->origins, index_of[fpl_move_from(move)])) &&
                       (move == FPL_PASS || has(wanted->targets, index_of[fpl_move_to(move)])));
}

/* Whether the checks and pins show that a pass needs no trial. */
static inline bool is_pass_safe(const generator *self) {
    const fpl_variant *variant = self->tables->variant;
    return self->knows_danger && !self->danger.is_attacked && !any(self->tried) && !variant->pseudo_royals &&
           !(variant->flags & (RULES_TRY_ALL | RULES_AFFECT_ALL | RULES_FORBID_CHECK | RULES_KEEP_TURN));
}

static void sink_offer(move_sink *sink, fpl_move move) {
    generator *self = (generator *)(void *)sink;
    if (!passes_request(self, move)) return;
    if (!(move == FPL_PASS && is_pass_safe(self)) && fpli_test_move(sink->board, move, NULL) != FPL_OK) return;
    add_move(self, move);
    sink->has_moves = true;
}

static void sink_add(move_sink *sink, fpl_move move) {
    generator *self = (generator *)(void *)sink;
    if (!passes_request(self, move)) return;
    add_move(self, move);
    sink->has_moves = true;
}

static void sink_add_all(move_sink *sink, fpl_move model, const square_set *squares) {
    generator *self = (generator *)(void *)sink;
    set targets = set_at(squares->words, 0);
    if (!self->wanted && !self->only_captures && self->list.capacity == 0) {
        self->total += size_of(targets);
        sink->has_moves |= any(targets);
        return;
    }
    if (self->wanted) targets = both(targets, self->wanted->targets);
    while (any(targets)) sink_add(sink, model | self->tables->square_of[take(&targets)]);
}

#endif
