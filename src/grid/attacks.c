/* Who attacks a cell, found by following each way of capturing backwards from it. */
#include "grid/frame.h"

typedef struct scan {
    const grid *tables;
    const fpl_piece *cells;
    const cell_rules *rules; /* the attacker's */
    int target;
    bool fears_glare;
    uint64_t *found; /* NULL to stop at the first attacker */
} scan;

ALWAYS_INLINE scan scan_of(const grid *tables, const grid_frame *at, int target, fpl_colour by, bool fears_glare,
                           uint64_t *found) {
    return (scan){tables, cells_of(tables, at), tables->sides[by].cells, target, fears_glare, found};
}

ALWAYS_INLINE int reach_of(const threat *danger, fpl_piece piece) {
    return danger->reach[piece % PIECE_CODES];
}

/* Whether a piece that has the range also has the right to come from there to the target. */
static bool is_entitled(const scan *self, const threat *danger, int source) {
    if (danger->way.flags & STRIDE_GLARES) return self->fears_glare;
    return !(danger->way.flags & (STEP_INITIAL | STEP_ADVANCED) & ~self->rules[source].zones) &&
           !set_has(self->rules[self->target].barred, fpl_piece_type_of(self->cells[source]));
}

/* True if the search is over. */
ALWAYS_INLINE bool consider(const scan *self, const threat *danger, int source, int leaps) {
    if (LIKELY(reach_of(danger, self->cells[source]) < leaps) || !is_entitled(self, danger, source)) return false;
    if (self->found) add_cell(self->found, source);
    return !self->found;
}

/* Goes back from `cell` to the first that is not empty, and returns the number of leaps. */
ALWAYS_INLINE int retreat(const fpl_piece *cells, int *cell, int delta) {
    int leaps = 1;
    for (*cell -= delta; cells[*cell] == FPL_NO_PIECE; *cell -= delta) leaps++;
    return leaps;
}

ALWAYS_INLINE bool gates_are_open(const fpl_piece *cells, const stride *way, int start) {
    for (int i = 0; i < way->gate_count; i++)
        if (cells[start + way->gates[i]] != FPL_NO_PIECE) return false;
    return true;
}

static bool follow_hop(const scan *self, const threat *danger) {
    int cell = self->target;
    int leaps = retreat(self->cells, &cell, danger->way.delta);
    if (self->cells[cell] == WALL || (leaps > 1 && (danger->way.flags & STEP_STOPS_BEHIND))) return false;
    leaps += retreat(self->cells, &cell, danger->way.delta);
    return consider(self, danger, cell, leaps);
}

/* Lame leaps, bent rides, and whatever needs a privilege. */
static bool follow_path(const scan *self, const threat *danger) {
    const stride *way = &danger->way;
    int cell = self->target;
    for (int leaps = 1; leaps <= way->range; leaps++) {
        cell -= way->delta;
        if (!gates_are_open(self->cells, way, cell)) return false;
        if (self->cells[cell] != FPL_NO_PIECE) return way->lead == 0 && consider(self, danger, cell, leaps);
        if (way->lead != 0 && consider(self, danger, cell - way->lead, leaps)) return true;
    }
    return false;
}

static bool follow_other(const scan *self, const threat *danger) {
    return danger->way.flags & STEP_HOPS ? follow_hop(self, danger) : follow_path(self, danger);
}

/* A quick test that spares most leaps the full one. */
ALWAYS_INLINE bool is_idle(const scan *self, const threat *danger) {
    const stride *way = &danger->way;
    return way->range == 1 && way->lead == 0 && reach_of(danger, self->cells[self->target - way->delta]) == 0;
}

ALWAYS_INLINE bool follow_all(const scan *self, const threat_list *threats) {
    for (const threat *danger = threats->leaps; danger < threats->rides; danger++)
        if (consider(self, danger, self->target - danger->way.delta, 1)) return true;
    for (const threat *danger = threats->rides; danger < threats->others; danger++) {
        int cell = self->target;
        int leaps = retreat(self->cells, &cell, danger->way.delta);
        if (consider(self, danger, cell, leaps)) return true;
    }
    for (const threat *danger = threats->others; danger < threats->end; danger++)
        if (!is_idle(self, danger) && follow_other(self, danger)) return true;
    return false;
}

static bool ask_hooks(const scan *self, const grid_frame *at, fpl_colour by) {
    for (size_t word = 0; word < self->tables->words; word++) {
        for (uint64_t men = men_of(self->tables, at, by)[word]; men;) {
            int from = take_cell(&men, word);
            if (!fpli_frame_hook_attacks(self->tables, at, from, self->target)) continue;
            if (!self->found) return true;
            add_cell(self->found, from);
        }
    }
    return false;
}

ALWAYS_INLINE bool search(const grid *tables, const grid_frame *at, int cell, fpl_colour by, bool fears_glare,
                          uint64_t *found) {
    scan self = scan_of(tables, at, cell, by, fears_glare, found);
    return follow_all(&self, &tables->sides[by].threats) ||
           (UNLIKELY(tables->has_hooked_pieces) && ask_hooks(&self, at, by));
}

bool fpli_frame_is_attacked(const grid *tables, const grid_frame *at, int cell, fpl_colour by) {
    return search(tables, at, cell, by, false, NULL);
}

bool fpli_frame_is_unsafe(const grid *tables, const grid_frame *at, int cell, fpl_colour by) {
    return search(tables, at, cell, by, at->kings[by] != NO_CELL, NULL);
}

void fpli_frame_attackers(const grid *tables, const grid_frame *at, int cell, fpl_colour by, uint64_t *found) {
    search(tables, at, cell, by, false, found);
}

void fpli_frame_en_passant_takers(const grid *tables, const grid_frame *at, int cell, uint64_t *found) {
    scan self = scan_of(tables, at, cell, at->header.turn, false, found);
    follow_all(&self, &tables->sides[at->header.turn].en_passant_threats);
}

/* The survey of hazards */

static void mark_line(hazards *found, int source, int delta, int target) {
    for (int cell = source; cell != target; cell += delta) add_cell(found->marks, cell);
    found->marks_targets = true;
}

ALWAYS_INLINE void survey_ride(const scan *self, const threat *danger, const uint8_t *access, hazards *found) {
    int first = self->target;
    int leaps = retreat(self->cells, &first, danger->way.delta);
    if (consider(self, danger, first, leaps)) {
        found->in_check = true;
        mark_line(found, first, danger->way.delta, self->target);
    } else if (access[self->cells[first]] == STEP_CAPTURES) {
        int second = first;
        leaps += retreat(self->cells, &second, danger->way.delta);
        if (UNLIKELY(reach_of(danger, self->cells[second]) >= leaps)) add_cell(found->marks, first);
    }
}

/* One move adds or removes at most one screen, so only a hopper behind none, one or two of them matters. */
static void survey_hop(const scan *self, const threat *danger, hazards *found) {
    int pieces[3];
    int cell = self->target;
    for (int screens = 0; screens < 3; screens++) {
        retreat(self->cells, &cell, danger->way.delta);
        pieces[screens] = cell;
        if (self->cells[cell] == WALL) return;
        if (reach_of(danger, self->cells[cell]) == 0) continue;
        if (screens < 2) mark_line(found, cell, danger->way.delta, self->target);
        if (screens == 1) found->in_check |= follow_hop(self, danger);
        for (int i = 0; i < screens; i++) add_cell(found->marks, pieces[i]);
    }
}

/* Marks the cells that a piece would cross, or when it does not yet attack, those that are not empty. */
static void mark_path(const scan *self, const stride *way, int start, bool attacks, hazards *found) {
    for (int cell = start; cell != self->target; cell += way->delta) {
        if (attacks || self->cells[cell] != FPL_NO_PIECE) add_cell(found->marks, cell);
        for (int i = 0; i < way->gate_count; i++)
            if (attacks || self->cells[cell + way->gates[i]] != FPL_NO_PIECE)
                add_cell(found->marks, cell + way->gates[i]);
    }
    if (attacks) add_cell(found->marks, start - way->lead);
}

static void survey_path(const scan *self, const threat *danger, hazards *found) {
    const stride *way = &danger->way;
    bool attacks = follow_path(self, danger);
    found->in_check |= attacks;
    int start = self->target - way->delta;
    for (int leaps = 1; leaps <= way->range && self->cells[start] != WALL; leaps++, start -= way->delta)
        if (reach_of(danger, self->cells[start - way->lead]) >= leaps) mark_path(self, way, start, attacks, found);
}

void fpli_frame_survey(const grid *tables, const grid_frame *at, int royal, hazards *found) {
    fpl_colour them = fpl_opponent(at->header.turn);
    const side_tables *enemy = &tables->sides[them];
    scan self =
        scan_of(tables, at, royal, them, royal == at->kings[at->header.turn] && at->kings[them] != NO_CELL, NULL);
    for (const threat *danger = enemy->threats.leaps; danger < enemy->threats.rides; danger++) {
        if (!consider(&self, danger, royal - danger->way.delta, 1)) continue;
        found->in_check = true;
        add_cell(found->marks, royal - danger->way.delta);
    }
    for (const threat *danger = enemy->threats.rides; danger < enemy->threats.others; danger++)
        survey_ride(&self, danger, enemy->access, found);
    for (const threat *danger = enemy->threats.others; danger < enemy->threats.end; danger++) {
        if (danger->way.flags & STEP_HOPS)
            survey_hop(&self, danger, found);
        else if (!is_idle(&self, danger))
            survey_path(&self, danger, found);
    }
}
