/* The refusals that only the grid can tell: royal pieces of any kind, a variant's own bans, drops and passes. */
#include "grid/grid.h"
#include "position/explain.h"
#include "position/wording.h"
#include "variant/movement.h"

static const char *royal_name(const fpl_setup *setup, fpl_move move, fpl_square royal, bool has_moved) {
    if (!has_moved) return piece_name(setup->variant, setup->cells[royal]);
    return piece_name(setup->variant,
                      fpl_move_new_type(move) ? fpl_move_new_type(move) : setup->cells[fpl_move_from(move)]);
}

/* A hook's effect may have put an attacker where nothing stood. */
static phrase attackers_phrase(const fpl_setup *setup, const verdict *found) {
    for (size_t i = 0; i < found->attacker_count && i < FPL_ERROR_SQUARES; i++)
        if (fpl_piece_colour(setup->cells[found->attackers[i]]) != fpl_opponent(setup->turn))
            return (phrase){"an enemy piece"};
    return found->attacker_count > 0 ? fpli_pieces_phrase(setup, found->attackers, found->attacker_count)
                                     : (phrase){"the other king, which it may not face"};
}

fpl_status fpli_explain_danger(const fpl_position *position, const fpl_setup *setup, fpl_move move, fpl_error *error) {
    verdict found = fpli_grid_verdict(&position->board, move);
    if (found.kind != EXPOSES_ROYAL && found.kind != FACES_KING) return FPL_OK;
    bool has_moved = found.royal == fpl_position_landing(position, move) ||
                     fpl_piece_colour(setup->cells[found.royal]) != setup->turn;
    const char *name = royal_name(setup, move, found.royal, has_moved);
    fpl_square_text square = fpl_square_name(found.royal);
    phrase by = attackers_phrase(setup, &found);
    if (has_moved)
        fpli_error_set(error, FPL_ERROR_ILLEGAL, FPL_REASON_INTO_CHECK, "On %s the %s would be in check from %s",
                       square.text, name, by.text);
    else if (fpl_position_in_check(position, setup->turn))
        fpli_error_set(error, FPL_ERROR_ILLEGAL, FPL_REASON_STILL_IN_CHECK,
                       "The %s on %s would still be in check from %s", name, square.text, by.text);
    else if (setup->variant->is_orthodox)
        fpli_error_set(error, FPL_ERROR_ILLEGAL, FPL_REASON_PINNED, "The %s is pinned by %s",
                       fpli_piece_phrase(setup, fpl_move_from(move)).text, by.text);
    else
        fpli_error_set(error, FPL_ERROR_ILLEGAL, FPL_REASON_PINNED, "That would put the %s on %s in check from %s",
                       name, square.text, by.text);
    fpl_square other_king = fpl_position_king(position, fpl_opponent(setup->turn));
    fpli_error_add_squares(error, found.kind == FACES_KING ? &other_king : found.attackers,
                           found.kind == FACES_KING ? 1 : found.attacker_count);
    return FPL_ERROR_ILLEGAL;
}

fpl_status fpli_explain_ban(const fpl_position *position, const fpl_setup *setup, fpl_move move, fpl_error *error) {
    const fpl_variant *variant = setup->variant;
    bool must_capture = variant->rules.must_capture && fpl_position_victim(position, move) == FPL_NO_PIECE;
    fpl_move capture = must_capture ? fpli_grid_some_capture(&position->board) : FPL_NO_MOVE;
    if (capture != FPL_NO_MOVE)
        return REFUSE(error, FPL_REASON_MUST_CAPTURE, "%s must capture: the %s can take on %s",
                      fpl_colour_name(setup->turn), fpli_piece_phrase(setup, fpl_move_from(capture)).text,
                      fpl_square_name(fpl_move_to(capture)).text);
    verdict found = fpli_grid_verdict(&position->board, move);
    switch (found.kind) {
    case DESTROYS_ROYAL:
        return REFUSE(error, FPL_REASON_VARIANT_RULE, "That would destroy %s's own %s", fpl_colour_name(setup->turn),
                      royal_name(setup, move, found.royal, fpl_piece_colour(setup->cells[found.royal]) != setup->turn));
    case TAKES_KING: return REFUSE(error, FPL_REASON_VARIANT_RULE, "A king cannot be captured");
    case GIVES_CHECK:
        if (variant->rules.allows_checks)
            return REFUSE(error, FPL_REASON_BAD_DROP, "In %s a drop may not give check", variant->name);
        return REFUSE(error, FPL_REASON_VARIANT_RULE, "In %s no move may give check", variant->name);
    case MATES_BY_PAWN_DROP: return REFUSE(error, FPL_REASON_BAD_DROP, "A dropped pawn may not give mate");
    case HOOK_OBJECTS: return REFUSE(error, FPL_REASON_VARIANT_RULE, "%s", found.text);
    default: return FPL_OK;
    }
}

static fpl_square twin_on_file(const fpl_setup *setup, fpl_piece_type type, int file) {
    for (int rank = 0; rank < setup->variant->ranks; rank++)
        if (piece_is_among(setup->variant, setup->cells[fpl_square_at(file, rank)], setup->turn, only_type(type)))
            return fpl_square_at(file, rank);
    return FPL_NO_SQUARE;
}

/* FPL_OK if the piece may be dropped there, whatever follows. */
static fpl_status explain_drop_square(const fpl_setup *setup, fpl_piece piece, fpl_square to, fpl_error *error) {
    const fpl_variant *variant = setup->variant;
    const rule_set *rules = &variant->rules;
    const char *name = piece_name(variant, piece);
    fpl_square_text target = fpl_square_name(to);
    fpl_piece_type type = fpl_piece_type_of(piece);
    if (setup->hands[setup->turn][type] == 0)
        return REFUSE(error, FPL_REASON_BAD_DROP, "%s has no %s in hand", fpl_colour_name(setup->turn), name);
    if (setup->cells[to] != FPL_NO_PIECE)
        return REFUSE(error, FPL_REASON_BAD_DROP, "A drop needs an empty square, and there is a%s %s",
                      fpli_article(piece_name(variant, setup->cells[to])) + 1, fpli_piece_phrase(setup, to).text);
    if (!fpli_may_drop_on(variant, piece, to) || is_barred(variant, piece, to))
        return REFUSE(error, FPL_REASON_BAD_DROP, "%s may not drop %s %s on %s", fpl_colour_name(setup->turn),
                      fpli_article(name), name, target.text);
    if (rules->forbids_stranding && fpli_is_stranded(variant, piece, to))
        return REFUSE(error, FPL_REASON_BAD_DROP, "On %s the %s could never move", target.text, name);
    fpl_square twin = set_has(rules->never_doubled, type) ? twin_on_file(setup, type, fpl_square_file(to))
                                                          : (fpl_square)FPL_NO_SQUARE;
    if (twin == FPL_NO_SQUARE) return FPL_OK;
    return REFUSE(error, FPL_REASON_BAD_DROP, "The %c-file already has the %s", target.text[0],
                  fpli_piece_phrase(setup, twin).text);
}

fpl_status fpli_explain_drop(const fpl_position *position, fpl_move move, fpl_error *error) {
    const fpl_variant *variant = position->board.variant;
    if (!variant->rules.has_drops)
        return REFUSE(error, FPL_REASON_BAD_DROP, "Pieces are not dropped in %s", variant->name);
    fpl_piece piece = fpl_piece_of(fpl_position_turn(position), fpl_move_new_type(move));
    if (!fits_in_hand(variant, piece) || fpl_move_from(move) != FPL_NO_SQUARE)
        return FAIL(error, FPL_ERROR_ARGUMENT, "A drop is from FPL_NO_SQUARE, and of a type that a hand can hold");
    fpl_status status = fpli_require_square(variant, fpl_move_to(move), error);
    if (status == FPL_OK) status = fpli_explain_game_over(position, error);
    fpl_setup setup = {0};
    fpli_position_store(position, &setup);
    if (status == FPL_OK) status = explain_drop_square(&setup, piece, fpl_move_to(move), error);
    if (status == FPL_OK) status = fpli_explain_danger(position, &setup, move, error);
    if (status == FPL_OK) status = fpli_explain_ban(position, &setup, move, error);
    return status != FPL_OK ? status
                            : REFUSE(error, FPL_REASON_BAD_DROP, "The rules of %s forbid that drop", variant->name);
}

fpl_status fpli_explain_pass(const fpl_position *position, fpl_error *error) {
    const rule_set *rules = &position->board.variant->rules;
    fpl_colour turn = fpl_position_turn(position);
    if (!rules->may_pass[turn] && !rules->passes_when_stuck[turn])
        return REFUSE(error, FPL_REASON_BAD_PATTERN, "A player may not pass");
    fpl_setup setup = {0};
    fpli_position_store(position, &setup);
    fpl_status status = fpli_explain_game_over(position, error);
    if (status == FPL_OK) status = fpli_explain_danger(position, &setup, FPL_PASS, error);
    if (status == FPL_OK) status = fpli_explain_ban(position, &setup, FPL_PASS, error);
    return status != FPL_OK ? status
                            : REFUSE(error, FPL_REASON_VARIANT_RULE, "%s may pass only when there is no other move",
                                     fpl_colour_name(turn));
}
