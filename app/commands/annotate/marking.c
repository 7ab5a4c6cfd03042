#include "commands/annotate/marking.h"

#include "commands/annotate/notes.h"
#include "support/engine/engine.h"
#include "support/pgn/games.h"
#include "support/review/review_text.h"

static fpl_status write_note(fpl_pgn_game *game, fpl_pgn_node node, const fpl_review *review, fpl_error *error) {
    buffer text = {0};
    add_verdict_and_better(&text, FPL_NOTATION_SAN, position_at(game, fpl_pgn_turn_parent(game, node)), review);
    note added = {review->grade, text.data, review->best.moves, review->better_plies, review->best_parts};
    fpl_status status = add_note(game, node, &added, error);
    buffer_free(&text);
    return status;
}

/* `[%eval]` scores the position after the turn, so a mate is one move nearer for the side that gives it. */
static fpl_status add_score(fpl_pgn_game *game, fpl_pgn_node node, const reviewed_turn *turn, fpl_error *error) {
    if (fpl_pgn_node_command(game, node, "eval", NULL, 0) > 0 ||
        fpl_position_outcome(position_at(game, node)).termination != FPL_ONGOING)
        return FPL_OK;
    fpl_search_line line = turn->review->played;
    line.mate -= line.mate > 1;
    return fpl_pgn_node_set_command(game, node, "eval", eval_text(&line, turn->mover).text, error);
}

fpl_status mark_game(fpl_pgn_game *game, const game_review *reviewed, bool adds_scores, fpl_error *error) {
    fpl_status status = FPL_OK;
    fpl_pgn_node node = FPL_PGN_ROOT;
    for (size_t i = 0; status == FPL_OK && i < reviewed->count; i++) {
        const reviewed_turn *turn = &reviewed->turns[i];
        for (size_t part = 0; part < turn->parts; part++) node = fpl_pgn_node_child(game, node);
        if (!turn->is_wanted) continue;
        bool is_clear = withdraw_note(game, node);
        if (!turn->review) continue;
        if (adds_scores) status = add_score(game, node, turn, error);
        if (status == FPL_OK && is_clear && is_noteworthy(reviewed, i))
            status = write_note(game, node, turn->review, error);
    }
    return status;
}
