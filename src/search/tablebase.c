/* Endgame tables, which the caller reads. */
#include "search/step.h"

bool fpl_tablebase_covers(const fpl_tablebase *tablebase, const fpl_position *position) {
    const board *at = &position->board;
    const piece_sets *sets = tablebase && is_orthodox(at->variant) ? at->ops->sets(at) : NULL;
    return sets && count_bits(sets->sides[FPL_WHITE] | sets->sides[FPL_BLACK]) <= tablebase->most_pieces &&
           !wings_of(at->ops->castling(at, FPL_WHITE)) && !wings_of(at->ops->castling(at, FPL_BLACK));
}

static bool probe(worker *self, int32_t *result, int32_t *distance) {
    const fpl_tablebase *tablebase = self->search->limits.tablebase;
    if (!fpl_tablebase_covers(tablebase, self->position) ||
        self->position->board.ops->count(&self->position->board) == 0 ||
        !tablebase->probe(tablebase->context, self->position, result, distance))
        return false;
    self->search->tablebase_hits++;
    return true;
}

static int score_of(int32_t result, int32_t distance) {
    return clamp(result, -1, 1) * (SCORE_TABLE_WIN - clamp(distance, 0, MOST_TABLE_DISTANCE));
}

int fpli_score_in_tablebase(worker *self, const stack_entry *at) {
    int32_t result = 0;
    return probe(self, &result, NULL) ? score_of(result, at->height) : NO_SCORE;
}

/* For the side that has just moved. The sooner the next capture or pawn move, the better a win. */
static int score_after_root_move(worker *self) {
    const board *now = &self->position->board;
    int32_t result = 0;
    int32_t distance = 0;
    if (now->ops->count(now) == 0) return now->ops->in_check(now, now->top->turn) ? SCORE_TABLE_WIN : 0;
    if (is_insufficient_material(now) || fpl_position_can_claim(self->position, FPL_THREEFOLD_REPETITION)) return 0;
    if (!probe(self, &result, &distance)) return NO_SCORE;
    return -score_of(result, now->top->halfmove_clock == 0 ? 1 : least(distance, MOST_TABLE_DISTANCE) + 1);
}

void fpli_rank_roots_by_tablebase(fpl_search *search, size_t workers) {
    worker *self = search->workers[0];
    board *now = &self->position->board;
    bool is_whole = fpl_tablebase_covers(search->limits.tablebase, self->position);
    for (size_t i = 0; i < search->root_count && is_whole; i++) {
        (void)now->ops->play(now, self->roots[i].first.move);
        self->roots[i].table_score = score_after_root_move(self);
        unmake_move(self);
        is_whole = self->roots[i].table_score != NO_SCORE;
        for (size_t place = i;
             place > 0 && is_whole && self->roots[place].table_score > self->roots[place - 1].table_score; place--) {
            root_move better = self->roots[place];
            self->roots[place] = self->roots[place - 1];
            self->roots[place - 1] = better;
        }
    }
    search->is_root_in_tablebase = is_whole;
    for (size_t i = 0; i < search->root_count && is_whole; i++) self->roots[i].score = self->roots[i].table_score;
    for (size_t i = 1; i < workers && is_whole; i++)
        memcpy(search->workers[i]->roots, self->roots, search->root_count * sizeof *self->roots);
}
