/* A search may stop, or reach its depth, within a turn. Its lines are still given in whole turns. */
#include "rules/rules.h"
#include "search/step.h"

/* Unlike make_move, this counts no node. The worker has reserved room for the longest line. */
static void play(worker *self, fpl_move move) {
    (void)self->position->board.ops->play(&self->position->board, move);
}

static int value_after(worker *self, stack_entry *spare, fpl_move move) {
    const board *now = &self->position->board;
    fpl_colour mover = now->top->turn;
    play(self, move);
    spare->has_map = false;
    int value = raw_evaluation(self, spare) * (now->top->turn == mover ? 1 : -1);
    if (now->ops->count(now) == 0) {
        fpl_colour winner = fpli_outcome(now, NULL).winner;
        value = winner == FPL_NO_COLOUR ? 0 : winner == mover ? SCORE_WIN : -SCORE_WIN;
    }
    unmake_move(self);
    return value;
}

/* The table's move, or else the one that looks best without a search. FPL_NO_MOVE if there is none. */
static fpl_move choose_part(worker *self, stack_entry *at) {
    at->has_list = false;
    fpli_list_moves(self, at);
    fpl_move best = tt_probe(&self->search->table, key_now(self), 0).move;
    if (is_listed(at, best)) return best;
    best = FPL_NO_MOVE;
    int best_value = -SCORE_INFINITE;
    for (size_t i = 0; i < at->move_count; i++) {
        int value = value_after(self, at, at->moves[i]);
        if (value <= best_value) continue;
        best_value = value;
        best = at->moves[i];
    }
    return best;
}

void fpli_round_to_turns(worker *self, variation *line) {
    board *now = &self->position->board;
    ply *root = now->top;
    int whole = 0;
    for (int i = 0; i < line->length; i++) {
        play(self, line->moves[i]);
        if (!is_mid_turn(self) || now->ops->count(now) == 0) whole = i + 1;
    }
    if (whole > 0) line->length = whole;
    for (fpl_move part; whole == 0 && is_mid_turn(self) && (part = choose_part(self, root_entry(self) + 1));) {
        line->moves[line->length++] = part;
        play(self, part);
    }
    now->top = root;
}
