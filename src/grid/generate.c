/* Lists or counts the legal moves. A survey of the royal pieces shows which few moves need a trial; the targets of any
 * other piece are moves as they stand, and are counted without being listed. */
#include "grid/targets.h"

#include <string.h>

typedef struct generator {
    const grid *tables;
    const grid_frame *at;
    const side_tables *side;
    const fpl_piece *cells;
    const move_request *request;
    fpl_colour us;
    bool only_captures;
    bool tries_all, tries_captures;
    bool tries_new_pieces; /* promotions and drops, which may change what is royal */
    bool king_looks_ahead; /* it needs no trial: leaving its cell cannot change what attacks another */
    hazards danger;
    size_t total;
} generator;

static void survey_last_pieces(generator *self) {
    const grid *tables = self->tables;
    uint64_t royals[MOST_WORDS];
    fpli_frame_royals(tables, self->at, self->us, royals);
    for (size_t word = 0; word < tables->words; word++) {
        self->danger.marks[word] |= royals[word];
        for (uint64_t bits = royals[word]; bits;) {
            int cell = take_cell(&bits, word);
            if (!fpli_frame_is_sheltered(tables, self->at, cell, self->us))
                fpli_frame_survey(tables, self->at, cell, &self->danger);
        }
    }
}

ALWAYS_INLINE void start(generator *self, const grid *tables, const grid_frame *at, const move_request *request) {
    const rule_set *rules = &tables->variant->rules;
    self->tables = tables;
    self->at = at;
    self->us = at->header.turn;
    self->side = &tables->sides[self->us];
    self->cells = cells_of(tables, at);
    self->request = request;
    self->only_captures = request->only_captures;
    self->tries_all = tables->tries_every_move || at->king_is_exposed;
    /* Taking one of two kings makes the other a general to be feared. */
    self->tries_captures =
        rules->has_blasts || (rules->has_flying_general && at->kings[fpl_opponent(self->us)] == NO_CELL);
    self->tries_new_pieces = rules->has_pseudo_royals;
    self->king_looks_ahead = false;
    self->danger.in_check = self->danger.marks_targets = false;
    self->total = 0;
    self->danger.marks[0] = self->danger.marks[1] = 0;
    for (size_t word = 2; word < tables->words; word++) self->danger.marks[word] = 0;
    if (rules->has_pseudo_royals || rules->has_blasts) {
        survey_last_pieces(self);
    } else if (at->kings[self->us] != NO_CELL) {
        const threat_list *threats = &tables->sides[fpl_opponent(self->us)].threats;
        add_cell(self->danger.marks, at->kings[self->us]);
        fpli_frame_survey(tables, at, at->kings[self->us], &self->danger);
        /* On a cell that a rider may not enter, the king is out of check and yet hides the cells behind it. */
        self->king_looks_ahead = !self->tries_all && !self->danger.in_check && threats->others == threats->end &&
                                 !tables->has_confined_pieces;
    }
}

ALWAYS_INLINE void emit(generator *self, fpl_move move) {
    size_t index = self->total++ - self->request->skip;
    if (index < self->request->capacity) self->request->out[index] = move;
}

static bool is_wanted(const generator *self, fpl_move move) {
    return (move & self->request->mask) == self->request->value;
}

static NOINLINE bool passes_trial(const generator *self, fpl_move move) {
    spare_frame next;
    return fpli_frame_try(self->tables, &next.frame, self->at, move, NULL) == NO_OBJECTION;
}

static void offer_on_trial(generator *self, fpl_move move) {
    if (is_wanted(self, move) && passes_trial(self, move)) emit(self, move);
}

/* `from` is NO_CELL in a drop. */
ALWAYS_INLINE void offer(generator *self, fpl_move move, int from, int to, bool needs_trial) {
    if (!is_wanted(self, move)) return;
    if (needs_trial || self->tries_all || has_cell(self->danger.marks, from) || has_cell(self->danger.marks, to)) {
        if (!passes_trial(self, move)) return;
    } else if (self->danger.in_check) {
        return;
    }
    emit(self, move);
}

/* Pieces on the board */

static bool is_below_limit(const generator *self, fpl_piece_type type) {
    const piece_rules *rules = &self->tables->variant->pieces[type];
    return rules->limit == 0 || self->at->on_board[self->us][rules->role] < rules->limit;
}

/* Offers the promotions on this step, and tells whether the piece may also stay as it is. */
static bool offer_changes(generator *self, fpl_move step_move, int from, int to, bool needs_trial) {
    const fpl_variant *variant = self->tables->variant;
    fpl_piece piece = self->cells[from];
    fpl_move promotion = step_move | fpl_move_of(FPL_MOVE_PROMOTION, 0, 0, FPL_NO_TYPE);
    bool arrives = self->side->cells[to].zones & ZONE_PROMOTION;
    bool may_stay = true;
    if (arrives && (gait_of(self->tables, piece)->traits & GAIT_PROMOTES)) {
        may_stay = !variant->rules.must_promote;
        /* If one of two kings promotes, the other becomes royal. */
        needs_trial |= gait_of(self->tables, piece)->role == variant->king;
        for (const fpl_piece_type *type = self->side->promotions; *type != FPL_NO_TYPE; type++)
            if (is_below_limit(self, *type))
                offer(self, promotion | fpl_move_of(0, 0, 0, *type), from, to,
                      needs_trial || self->tries_new_pieces || *type == variant->king);
    }
    fpl_piece_type upgrade = upgrade_of(variant, piece);
    bool is_pawn = variant->pieces[fpl_piece_type_of(piece)].kind == KIND_PAWN;
    if (upgrade == FPL_NO_TYPE || (is_pawn && !arrives) || !is_below_limit(self, upgrade)) return may_stay;
    offer(self, promotion | fpl_move_of(0, 0, 0, upgrade), from, to,
          needs_trial || role_of(variant, upgrade) == variant->king);
    return may_stay && (is_pawn || !variant->rules.must_upgrade);
}

ALWAYS_INLINE void offer_step(generator *self, int from, int to) {
    const grid *tables = self->tables;
    const cell_rules *target = &self->side->cells[to];
    fpl_piece_type type = fpl_piece_type_of(self->cells[from]);
    bool captures = self->cells[to] != FPL_NO_PIECE;
    if (set_has(target->barred, type) || (self->only_captures && !captures)) return;
    fpl_move move = fpl_move_of(FPL_MOVE_NORMAL, tables->square_of[from], tables->square_of[to], FPL_NO_TYPE);
    bool needs_trial = captures && self->tries_captures;
    if (((target->zones | self->side->cells[from].zones) & ZONE_PROMOTION) &&
        !offer_changes(self, move, from, to, needs_trial))
        return;
    if (set_has(target->stranded, type)) return;
    if (from != self->at->kings[self->us] || !self->king_looks_ahead || needs_trial)
        offer(self, move, from, to, needs_trial);
    else if (is_wanted(self, move) && !fpli_frame_is_unsafe(tables, self->at, to, fpl_opponent(self->us)))
        emit(self, move);
}

/* For a piece that may name a target twice, or has hooks. */
static NOINLINE void offer_distinct(generator *self, int from, const uint16_t *targets, size_t count) {
    const grid *tables = self->tables;
    uint64_t reached[MOST_WORDS] = {0};
    uint64_t proposed[MOST_WORDS] = {0};
    for (size_t i = 0; i < count; i++) add_cell(reached, targets[i]);
    fpli_frame_hook_targets(tables, self->at, from, reached);
    fpli_frame_proposals(tables, self->at, from, proposed);
    for (size_t word = 0; word < tables->words; word++) {
        for (uint64_t bits = reached[word]; bits;) offer_step(self, from, take_cell(&bits, word));
        for (uint64_t bits = proposed[word] & ~reached[word]; bits;) {
            int to = take_cell(&bits, word);
            if (!self->only_captures || self->side->access[self->cells[to]] == STEP_CAPTURES)
                offer_on_trial(
                    self, fpl_move_of(FPL_MOVE_SPECIAL, tables->square_of[from], tables->square_of[to], FPL_NO_TYPE));
        }
    }
}

static NOINLINE void offer_piece(generator *self, int from) {
    uint16_t targets[MOST_TARGETS];
    const piece_gait *gait = gait_of(self->tables, self->cells[from]);
    size_t count = find_targets(self->side, self->cells, gait, from, self->side->cells[from].zones, targets);
    if ((gait->traits & GAIT_OVERLAPS) || self->tables->tries_every_move)
        offer_distinct(self, from, targets, count);
    else
        for (size_t i = 0; i < count; i++) offer_step(self, from, targets[i]);
}

static void list_piece(generator *self, int from) {
    uint16_t targets[MOST_TARGETS];
    const grid *tables = self->tables;
    size_t count = find_targets(self->side, self->cells, gait_of(tables, self->cells[from]), from,
                                self->side->cells[from].zones, targets);
    for (size_t i = 0; i < count; i++)
        emit(self, fpl_move_of(FPL_MOVE_NORMAL, tables->square_of[from], tables->square_of[targets[i]], FPL_NO_TYPE));
}

ALWAYS_INLINE bool is_calm(const generator *self) {
    return !(self->tries_all | self->danger.in_check | self->danger.marks_targets | self->only_captures) &&
           self->request->mask == 0;
}

ALWAYS_INLINE void offer_pieces(generator *self, bool only_counts) {
    const grid *tables = self->tables;
    const side_tables *side = self->side;
    const fpl_piece *cells = self->cells;
    const uint64_t *origins = self->request->origins;
    uint64_t trusted = is_calm(self) && !self->tries_captures ? ~(uint64_t)0 : 0;
    size_t counted = 0;
    for (size_t word = 0; word < tables->words; word++) {
        uint64_t men = men_of(tables, self->at, self->us)[word] & (origins ? origins[word] : ~(uint64_t)0);
        uint64_t free_men = men & trusted & ~self->danger.marks[word];
        for (uint64_t bits = free_men; bits;) {
            int from = take_cell(&bits, word);
            if (set_has(side->cells[from].intricate, fpl_piece_type_of(cells[from])))
                offer_piece(self, from);
            else if (only_counts)
                counted += find_targets(side, cells, gait_of(tables, cells[from]), from, side->cells[from].zones, NULL);
            else
                list_piece(self, from);
        }
        for (uint64_t bits = men & ~free_men; bits;) offer_piece(self, take_cell(&bits, word));
    }
    self->total += counted;
}

/* Other moves */

static bool may_start_from(const generator *self, int cell) {
    return !self->request->origins || has_cell(self->request->origins, cell);
}

static void offer_en_passant(generator *self) {
    const grid *tables = self->tables;
    for (int passed = self->at->passed; passed != self->at->passer; passed += self->at->passage) {
        uint64_t origins[MOST_WORDS];
        fpli_frame_en_passant_origins(tables, self->at, passed, origins);
        for (size_t word = 0; word < tables->words; word++) {
            while (origins[word]) {
                int from = take_cell(&origins[word], word);
                if (may_start_from(self, from))
                    offer_on_trial(self, fpl_move_of(FPL_MOVE_EN_PASSANT, tables->square_of[from],
                                                     tables->square_of[passed], FPL_NO_TYPE));
            }
        }
    }
}

ALWAYS_INLINE void offer_castling(generator *self) {
    for (fpl_wing wing = FPL_KINGSIDE; wing <= FPL_QUEENSIDE; wing++) {
        int partner = self->at->partners[self->us][wing];
        int beside = partner + (wing == FPL_KINGSIDE ? -1 : 1);
        int king = self->at->castlers[self->us];
        if (partner == NO_CELL || (self->cells[beside] != FPL_NO_PIECE && beside != king) ||
            !may_start_from(self, king))
            continue;
        fpl_move move = fpli_frame_castling(self->tables, self->at, wing);
        if (move != FPL_NO_MOVE) offer_on_trial(self, move);
    }
}

/* The one cell where a drop of this type might be the forbidden mate, or NO_CELL. */
static int mating_cell(const generator *self, fpl_piece_type type) {
    const fpl_variant *variant = self->tables->variant;
    int king = self->at->kings[fpl_opponent(self->us)];
    if (!variant->rules.forbids_pawn_drop_mate || variant->pieces[type].kind != KIND_SHOGI_PAWN || king == NO_CELL)
        return NO_CELL;
    return self->us == FPL_WHITE ? king - self->tables->width : king + self->tables->width;
}

static void offer_drops(generator *self, fpl_piece_type type) {
    const grid *tables = self->tables;
    uint64_t cells[MOST_WORDS];
    fpli_frame_drop_cells(tables, self->at, type, cells);
    bool needs_trial =
        self->tries_new_pieces || type == tables->variant->king || !tables->variant->rules.allows_drop_checks;
    int mating = mating_cell(self, type);
    bool only_counts = self->request->capacity == 0 && is_calm(self) && !needs_trial;
    for (size_t word = 0; word < tables->words; word++) {
        uint64_t bits = cells[word];
        if (only_counts) {
            bits &= (size_t)mating / 64 == word ? (uint64_t)1 << mating % 64 : 0;
            self->total += count_bits(cells[word] ^ bits);
        }
        while (bits) {
            int to = take_cell(&bits, word);
            offer(self, fpl_move_of(FPL_MOVE_DROP, FPL_NO_SQUARE, tables->square_of[to], type), NO_CELL, to,
                  needs_trial || to == mating);
        }
    }
}

ALWAYS_INLINE void offer_all(generator *self, bool only_counts) {
    offer_pieces(self, only_counts);
    if (self->at->passed != NO_CELL) offer_en_passant(self);
    if (self->only_captures) return;
    if (!self->request->omits_castling) offer_castling(self);
    for (uint64_t types = self->request->origins ? 0 : self->at->hand_types[self->us]; types;)
        offer_drops(self, (fpl_piece_type)take_first(&types));
}

/* The rules that make one move's legality depend on the others */

/* Whether there is any move but a pass, or any capture, whatever the request. */
static NOINLINE bool has_any(const generator *self, bool only_captures) {
    generator probe = *self;
    probe.request = &(const move_request){0};
    probe.only_captures = only_captures;
    probe.total = 0;
    offer_all(&probe, true);
    return probe.total > 0;
}

static void offer_pass(generator *self) {
    const rule_set *rules = &self->tables->variant->rules;
    if (self->only_captures || self->request->origins || self->at->on_board[self->us][ALL_TOGETHER] == 0) return;
    if (rules->passes_when_stuck[self->us] && (self->total > 0 || has_any(self, false))) return;
    offer_on_trial(self, FPL_PASS);
}

ALWAYS_INLINE size_t generate(const grid *tables, const grid_frame *at, const move_request *request, bool only_counts) {
    const rule_set *rules = &tables->variant->rules;
    if (tables->can_end && !request->ignores_ending && fpli_frame_ending(tables, at).kind != NOT_ENDED) return 0;
    generator self;
    start(&self, tables, at, request);
    if (rules->must_capture && !self.only_captures) self.only_captures = has_any(&self, true);
    offer_all(&self, only_counts);
    if (rules->may_pass[self.us] || rules->passes_when_stuck[self.us]) offer_pass(&self);
    return self.total;
}

size_t fpli_frame_moves(const grid *tables, const grid_frame *at, const move_request *request) {
    return generate(tables, at, request, false);
}

size_t fpli_frame_count(const grid *tables, const grid_frame *at) {
    static const move_request everything = {0};
    return generate(tables, at, &everything, true);
}
