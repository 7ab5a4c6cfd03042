/* The score where a variant's game ends, or would end if the line were repeated. */
#include "rules/chasing.h"
#include "rules/repetition.h"
#include "rules/rules.h"
#include "search/step.h"

/* Where repetition loses, a first one gets this rather than the score of a loss. */
enum { REPETITION_PENALTY = 2000, FEW_PIECES = 10 };

/* The others are judged below: more cheaply, or before the rules would end the game. */
void fpli_list_adjudicators(worker *self) {
    const rule **next = self->adjudicators;
    FOR_EACH_RULE (each, self->position->board.variant->rules.all)
        if ((*each)->adjudicate && *each != &fpli_rule_checkmate && *each != &fpli_rule_material &&
            *each != &fpli_rule_move_limit && *each != &fpli_rule_repetition && *each != &fpli_rule_chasing)
            *next++ = *each;
    *next = NULL;
}

static int for_winner(const board *now, fpl_colour winner, int score) {
    return winner == FPL_NO_COLOUR ? 0 : winner == now->top->turn ? score : -score;
}

static fpl_colour winner_by_cycle(const board *now, const ply *since) {
    const repetition_settings *settings = SETTINGS(now->variant, repetition);
    if (settings->limit < 2) return FPL_NO_COLOUR;
    bool by_white = settings->forbids_perpetual_check && fpli_has_checked_since(now, since, FPL_WHITE);
    bool by_black = settings->forbids_perpetual_check && fpli_has_checked_since(now, since, FPL_BLACK);
    if (by_white != by_black) return by_white ? FPL_BLACK : FPL_WHITE;
    fpl_colour chaser = by_white ? (fpl_colour)FPL_NO_COLOUR : fpli_perpetual_chaser(now, since);
    if (chaser != FPL_NO_COLOUR) return fpl_opponent(chaser);
    fpl_colour winner = winner_by_repetition(now);
    return winner == FPL_NO_COLOUR ? fpli_winner_of_draw(now, NULL) : winner;
}

static bool is_past_move_limit(const worker *self) {
    const board *now = &self->position->board;
    int clock = (int)now->top->halfmove_clock;
    return clock >= self->halfmove_limit && clock - (int)fpli_uncounted_plies(now) >= self->halfmove_limit;
}

int fpli_score_without_variant_moves(const worker *self, const stack_entry *at) {
    const board *now = &self->position->board;
    return for_winner(now, fpli_outcome(now, NULL).winner, SCORE_WIN - at->turns - is_mid_turn(self));
}

/* The proof takes long, and holds only for few pieces. */
static bool lacks_material(const board *now) {
    return now->top->captured &&
           now->ops->count_pieces(now, FPL_WHITE, ALL_TOGETHER) +
                   now->ops->count_pieces(now, FPL_BLACK, ALL_TOGETHER) <=
               FEW_PIECES &&
           is_insufficient_material(now);
}

int fpli_score_of_variant_ending(worker *self, stack_entry *at) {
    const board *now = &self->position->board;
    if (self->needs_moves_to_stand) fpli_list_moves(self, at);
    if (at->has_list ? at->move_count == 0 : has_ended(now)) return fpli_score_without_variant_moves(self, at);
    if (is_mid_turn(self)) return NO_SCORE;

    ending found = {{FPL_ONGOING, FPL_NO_COLOUR}, NULL};
    FOR_EACH_RULE (each, self->adjudicators) (*each)->adjudicate(now, true, &found);
    if (found.outcome.termination != FPL_ONGOING || is_past_move_limit(self) || lacks_material(now)) {
        if (now->ops->count(now) == 0) return fpli_score_without_variant_moves(self, at);
        fpl_colour winner =
            found.outcome.winner != FPL_NO_COLOUR ? found.outcome.winner : fpli_winner_of_draw(now, NULL);
        return for_winner(now, winner, SCORE_WIN - at->turns);
    }
    int back = repetition_distance(self, at);
    if (back == 0) return NO_SCORE;
    return for_winner(now, winner_by_cycle(now, ply_after(now, now->top, -back)), REPETITION_PENALTY);
}
