/* The idea of a line, without its move. */
#include "base/text.h"
#include "coach/board.h"
#include "coach/finding.h"

static const char *idea_of_motif(const fpl_explanation *why) {
    switch (why->motif) {
    case FPL_MOTIF_MATE: return why->plies == 1 ? "You can mate at once." : "You can force mate.";
    case FPL_MOTIF_BACK_RANK_MATE: return "Look for a mate on the back rank.";
    case FPL_MOTIF_SMOTHERED_MATE: return "The king is boxed in by its own pieces: look for a mate.";
    case FPL_MOTIF_VARIANT_WIN: return "You can force a win.";
    case FPL_MOTIF_STALEMATE: return "Look for a draw by stalemate.";
    case FPL_MOTIF_PERPETUAL_CHECK: return "Look for a draw by endless checks.";
    case FPL_MOTIF_REPETITION: return "Look for a draw by repeating the position.";
    case FPL_MOTIF_HANGING_PIECE: return "One of your opponent's pieces has no defender.";
    case FPL_MOTIF_FORK: return "Look for a fork: one piece that attacks two.";
    case FPL_MOTIF_PIN: return "Look for a pin: a piece that must stay, as it shields a greater one.";
    case FPL_MOTIF_SKEWER: return "Look for a skewer: attack a piece, and take the one behind it.";
    case FPL_MOTIF_DISCOVERED_ATTACK: return "Look for a discovered attack: move one piece out of another's way.";
    case FPL_MOTIF_TRAPPED_PIECE: return "One of your opponent's pieces is short of safe squares.";
    case FPL_MOTIF_MATE_THREAT: return "Look for a threat of mate.";
    case FPL_MOTIF_PROMOTION: return "Look for a way to promote.";
    case FPL_MOTIF_RECAPTURE: return "Your opponent has just captured: take back.";
    case FPL_MOTIF_MATERIAL: return "You can win material.";
    case FPL_MOTIF_REMOVED_DEFENDER: return "Look for a defender that you can remove.";
    case FPL_MOTIF_OVERLOADED_DEFENDER: return "One of your opponent's pieces has too much to defend.";
    case FPL_MOTIF_IN_BETWEEN_MOVE: return "Before you take back, look for a forcing move.";
    default: return NULL;
    }
}

/* Whether the piece that moves would be lost if it stayed. */
static bool flees(played_pv *pv) {
    fpl_position *position = fpli_pv_at(pv, 0);
    if (!pv->is_orthodox || fpl_position_play_unchecked(position, FPL_PASS) != FPL_OK) return false;
    bool is_lost = fpli_coach_static_exchange(position, pv->steps[0].from, NULL) > 0;
    fpl_position_undo(position);
    return is_lost;
}

static const char *idea_of_move(played_pv *pv) {
    const pv_step *move = &pv->steps[0];
    fpl_position *position = fpli_pv_at(pv, 0);
    if (fpl_position_count_moves(position) == 1) return "You have only one legal move.";
    if (fpl_position_in_check(position, pv->us)) return "You are in check: find the best way out.";
    if (fpli_coach_threatened_win(position) != FPL_NO_MOVE) return "Your opponent threatens to win at once.";
    if (move->victim != FPL_NO_PIECE) return "Look for a capture.";
    if (move->gives_check) return "Look for a check.";
    if (flees(pv)) return "One of your pieces is attacked.";
    switch (fpl_move_kind_of(move->move)) {
    case FPL_MOVE_CASTLING: return "Bring your king to safety.";
    case FPL_MOVE_DROP: return "Use a piece from your hand.";
    case FPL_MOVE_PROMOTION: return "Look for a way to promote.";
    default: break;
    }
    if (!pv->is_orthodox) return "Look for a quiet move that improves your position.";
    if (fpl_piece_type_of(move->piece) == FPL_PAWN) return "Gain space, or open a line for your pieces.";
    bool leaves_home =
        value_of(move->piece) == value_of(FPL_KNIGHT) && fpl_square_rank(move->from) == (pv->us == FPL_WHITE ? 0 : 7);
    return leaves_home ? "Bring a piece off your back rank." : "Look for a better square for one of your pieces.";
}

fpl_status fpl_coach_hint(const fpl_position *position, const fpl_search_line *line, char *out, size_t capacity,
                          size_t *length, fpl_error *error) {
    played_pv pv;
    fpl_explanation why;
    fpl_status status = fpli_pv_open(&pv, position, line, false, &(material_values){0}, error);
    if (status == FPL_OK) status = fpl_coach_explain_line(position, line, &why, NULL, 0, error);
    if (status == FPL_OK) {
        text_writer text = writer_on(out, capacity);
        if (pv.given > 0) write_text(&text, idea_of_motif(&why) ? idea_of_motif(&why) : idea_of_move(&pv));
        *length = finish_text(&text);
    }
    fpli_pv_close(&pv);
    return status;
}
