#include "position/explain.h"

#include "grid/grid.h"
#include "position/wording.h"
#include "variant/movement.h"

fpl_status fpli_explain_game_over(const fpl_position *position, fpl_error *error) {
    if (fpl_position_count_moves(position) > 0) return FPL_OK;
    fpl_colour turn = fpl_position_turn(position);
    phrase cause;
    if (fpl_position_write_ending(position, cause.text, sizeof cause.text) > 0)
        return REFUSE(error, FPL_REASON_GAME_OVER, "The game is over: %s", cause.text);
    return REFUSE(error, FPL_REASON_GAME_OVER, "The game is over: %s is %s", fpl_colour_name(turn),
                  fpl_position_in_check(position, turn) ? "checkmated" : "stalemated");
}

static fpl_status explain_obstacle(const fpl_setup *setup, fpl_square from, fpl_square to, trace way,
                                   fpl_error *error) {
    phrase mover = fpli_piece_phrase(setup, from);
    fpl_square_text target = fpl_square_name(to);
    const char *name = piece_name(setup->variant, setup->cells[from]);
    switch (way.obstacle) {
    case FPL_REASON_BLOCKED:
        fpli_error_set(error, FPL_ERROR_ILLEGAL, way.obstacle, "The %s is blocked by the %s", mover.text,
                       fpli_piece_phrase(setup, way.blocker).text);
        fpli_error_add_squares(error, &way.blocker, 1);
        return FPL_ERROR_ILLEGAL;
    case FPL_REASON_OWN_PIECE:
        return REFUSE(error, way.obstacle, "The %s cannot take %s's own %s", mover.text, fpl_colour_name(setup->turn),
                      fpli_piece_phrase(setup, to).text);
    case FPL_REASON_NOTHING_TO_CAPTURE: {
        fpl_piece beside = setup->cells[fpl_square_at(fpl_square_file(to), fpl_square_rank(from))];
        bool lapsed = setup->variant->rules.has_double_step &&
                      beside == fpl_piece_of(fpl_opponent(setup->turn), FPL_PAWN) &&
                      rank_for(setup->variant, fpl_opponent(setup->turn), fpl_square_rank(to)) == 2;
        return REFUSE(error, way.obstacle, "The %s moves that way only to capture, and %s is empty%s", mover.text,
                      target.text, lapsed ? ": en passant is allowed only just after a double step" : "");
    }
    default:
        if (from == to) return REFUSE(error, way.obstacle, "The %s is already there", mover.text);
        if (way.lacks_screen)
            return REFUSE(error, way.obstacle, "The %s needs a piece to hop over on its way to %s", mover.text,
                          target.text);
        return REFUSE(error, way.obstacle, "The %s cannot go to %s: %s %s does not move that way", mover.text,
                      target.text, fpli_article(name), name);
    }
}

/* FPL_OK if the move leaves the king safe. */
static fpl_status explain_exposure(const fpl_position *position, const fpl_setup *before, fpl_square from,
                                   fpl_square to, bool is_en_passant, fpl_error *error) {
    fpl_setup after = *before;
    after.cells[to] = after.cells[from];
    after.cells[from] = FPL_NO_PIECE;
    if (is_en_passant) after.cells[fpl_square_at(fpl_square_file(to), fpl_square_rank(from))] = FPL_NO_PIECE;

    fpl_square king = fpl_position_king(position, before->turn);
    fpl_square attackers[FPL_ERROR_SQUARES];
    size_t total = fpli_setup_attackers(&after, king == from ? to : king, fpl_opponent(before->turn), attackers,
                                        COUNT_OF(attackers));
    if (total == 0) return FPL_OK;

    phrase by = fpli_pieces_phrase(&after, attackers, total);
    if (king == from)
        fpli_error_set(error, FPL_ERROR_ILLEGAL, FPL_REASON_INTO_CHECK, "On %s the king would be in check from %s",
                       fpl_square_name(to).text, by.text);
    else if (fpl_position_in_check(position, before->turn))
        fpli_error_set(error, FPL_ERROR_ILLEGAL, FPL_REASON_STILL_IN_CHECK, "The %s would still be in check from %s",
                       fpli_piece_phrase(before, king).text, by.text);
    else
        fpli_error_set(error, FPL_ERROR_ILLEGAL, FPL_REASON_PINNED, "The %s is pinned by %s",
                       fpli_piece_phrase(before, from).text, by.text);
    fpli_error_add_squares(error, attackers, total);
    return FPL_ERROR_ILLEGAL;
}

static bool is_at_limit(const fpl_setup *setup, fpl_piece_type type) {
    const piece_rules *rules = &setup->variant->pieces[type];
    int count = 0;
    for (fpl_square square = 0; square != FPL_NO_SQUARE; square = next_square(setup->variant, square))
        count += piece_is_among(setup->variant, setup->cells[square], setup->turn, only_type(rules->role));
    return rules->limit > 0 && count >= rules->limit;
}

/* What the piece may become on this move, whatever the limits. */
static type_set promotions_on(const fpl_setup *setup, fpl_square from, fpl_square to) {
    const fpl_variant *variant = setup->variant;
    const rule_set *rules = &variant->rules;
    fpl_piece piece = setup->cells[from];
    bool arrives = region_has(&rules->promotion_zone[setup->turn], to);
    bool leaves = region_has(&rules->promotion_zone[setup->turn], from) &&
                  variant->pieces[fpl_piece_type_of(piece)].kind != KIND_PAWN;
    type_set types = arrives && set_has(rules->promoting[setup->turn], role_of(variant, piece))
                         ? rules->promotion_choices[setup->turn]
                         : 0;
    if ((arrives || leaves) && upgrade_of(variant, piece) != FPL_NO_TYPE)
        types |= only_type(upgrade_of(variant, piece));
    return types;
}

static type_set below_limit(const fpl_setup *setup, type_set types) {
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++)
        if (set_has(types, type) && is_at_limit(setup, type)) types &= ~only_type(type);
    return types;
}

/* FPL_OK if the piece may end its move as the pattern has it. */
static fpl_status explain_promotion(const fpl_setup *setup, fpl_square from, move_pattern pattern, fpl_error *error) {
    const fpl_variant *variant = setup->variant;
    const rule_set *rules = &variant->rules;
    fpl_piece piece = setup->cells[from];
    const char *name = piece_name(variant, piece);
    fpl_square_text target = fpl_square_name(pattern.to);
    type_set offered = promotions_on(setup, from, pattern.to);
    type_set open = below_limit(setup, offered);
    phrase choices = fpli_types_phrase(variant, open, " or ");
    if (set_has(open, pattern.promotion)) return FPL_OK;
    if (set_has(offered, pattern.promotion))
        return REFUSE(error, FPL_REASON_BAD_PROMOTION, "%s cannot have another %s: the limit is %d",
                      fpl_colour_name(setup->turn), piece_name(variant, pattern.promotion),
                      variant->pieces[pattern.promotion].limit);
    if (pattern.promotion != FPL_NO_TYPE && open)
        return REFUSE(error, FPL_REASON_BAD_PROMOTION, "A%s %s may promote only to %s %s", fpli_article(name) + 1, name,
                      fpli_article(choices.text), choices.text);

    bool is_due = rules->must_promote && set_has(rules->promoting[setup->turn], role_of(variant, piece)) &&
                  region_has(&rules->promotion_zone[setup->turn], pattern.to);
    bool is_stranded = rules->forbids_stranding && fpli_is_stranded(variant, piece, pattern.to);
    if (pattern.promotion == FPL_NO_TYPE && !is_due && !is_stranded && !(rules->must_upgrade && open >> FPL_UPGRADED))
        return FPL_OK;
    if (open)
        return REFUSE(error, FPL_REASON_PROMOTION_MISSING, "The %s promotes on %s: name %s %s", name, target.text,
                      fpli_article(choices.text), choices.text);
    if (offered || is_due)
        return REFUSE(error, FPL_REASON_BAD_PROMOTION, "The %s has nothing left to promote to on %s", name,
                      target.text);
    return REFUSE(error, FPL_REASON_VARIANT_RULE, "On %s the %s could never move again", target.text, name);
}

static fpl_status explain_on_grid(const fpl_position *position, const fpl_setup *setup, fpl_move move,
                                  move_pattern pattern, fpl_error *error) {
    fpl_square from = fpl_move_from(move);
    if (set_has(promotions_on(setup, from, pattern.to), pattern.promotion))
        move = fpl_move_of(FPL_MOVE_PROMOTION, from, pattern.to, pattern.promotion);
    fpl_status status = fpli_explain_danger(position, setup, move, error);
    if (status == FPL_OK) status = explain_promotion(setup, from, pattern, error);
    if (status == FPL_OK) status = fpli_explain_ban(position, setup, move, error);
    return status != FPL_OK
               ? status
               : REFUSE(error, FPL_REASON_VARIANT_RULE, "The rules of %s forbid that move", setup->variant->name);
}

static fpl_status explain_piece(const fpl_position *position, const fpl_setup *setup, fpl_square from,
                                move_pattern pattern, fpl_error *error) {
    fpl_piece piece = setup->cells[from];
    if (fpl_piece_colour(piece) != setup->turn)
        return REFUSE(error, FPL_REASON_WRONG_SIDE, "The %s is %s's, and it is %s's move",
                      fpli_piece_phrase(setup, from).text, fpl_colour_name(fpl_piece_colour(piece)),
                      fpl_colour_name(setup->turn));

    trace way = fpli_trace(setup, from, pattern.to);
    fpl_move move =
        fpl_move_of(way.is_en_passant ? FPL_MOVE_EN_PASSANT : FPL_MOVE_NORMAL, from, pattern.to, FPL_NO_TYPE);
    if (way.obstacle != FPL_REASON_NONE)
        move = is_on_grid(position) ? fpli_grid_hooked_move(&position->board, from, pattern.to) : FPL_NO_MOVE;
    bool fits_pattern = move != FPL_NO_MOVE || way.obstacle != FPL_REASON_BAD_PATTERN;
    if (fits_pattern && is_barred(setup->variant, piece, pattern.to))
        return REFUSE(error, FPL_REASON_BAD_PATTERN,
                      "The %s must keep to its own part of the board, and %s is outside it",
                      fpli_piece_phrase(setup, from).text, fpl_square_name(pattern.to).text);
    if (fits_pattern && pattern.promotion != FPL_NO_TYPE && !promotions_on(setup, from, pattern.to))
        return REFUSE(error, FPL_REASON_BAD_PATTERN, "The %s does not promote on %s",
                      fpli_piece_phrase(setup, from).text, fpl_square_name(pattern.to).text);
    if (move == FPL_NO_MOVE) return explain_obstacle(setup, from, pattern.to, way, error);
    if (is_on_grid(position)) return explain_on_grid(position, setup, move, pattern, error);
    if (explain_exposure(position, setup, from, pattern.to, way.is_en_passant, error) == FPL_OK)
        explain_promotion(setup, from, pattern, error);
    return FPL_ERROR_ILLEGAL;
}

static fpl_status explain_absence(const fpl_setup *setup, move_pattern pattern, fpl_error *error) {
    const char *side = fpl_colour_name(setup->turn);
    const char *name = piece_name(setup->variant, pattern.type);
    if (pattern.from_file != ANY_LINE)
        return REFUSE(error, FPL_REASON_NO_PIECE, "%s has no %s on the %c-file", side, name, 'a' + pattern.from_file);
    if (pattern.from_rank != ANY_LINE)
        return REFUSE(error, FPL_REASON_NO_PIECE, "%s has no %s on rank %d", side, name, pattern.from_rank + 1);
    return REFUSE(error, FPL_REASON_NO_PIECE, "%s has no %s", side, name);
}

static fpl_status explain_square(const fpl_position *position, const fpl_setup *setup, move_pattern pattern,
                                 fpl_error *error) {
    fpl_square from = fpl_square_at(pattern.from_file, pattern.from_rank);
    fpl_piece piece = setup->cells[from];
    if (piece == FPL_NO_PIECE)
        return REFUSE(error, FPL_REASON_NO_PIECE, "There is no piece on %s", fpl_square_name(from).text);
    if (pattern.type == FPL_NO_TYPE || pattern.type == fpl_piece_type_of(piece))
        return explain_piece(position, setup, from, pattern, error);
    const char *name = piece_name(setup->variant, piece);
    return REFUSE(error, FPL_REASON_NO_PIECE, "There is no %s on %s, but %s %s",
                  piece_name(setup->variant, pattern.type), fpl_square_name(from).text, fpli_article(name), name);
}

fpl_status fpli_explain_pattern(const fpl_position *position, move_pattern pattern, fpl_error *error) {
    if (!error || fpli_explain_game_over(position, error) != FPL_OK) return FPL_ERROR_ILLEGAL;
    fpl_setup setup = {0};
    fpli_position_store(position, &setup);
    if (pattern.from_file != ANY_LINE && pattern.from_rank != ANY_LINE)
        return explain_square(position, &setup, pattern, error);

    explain_absence(&setup, pattern, error);
    size_t candidates = 0;
    for (fpl_square from = 0; from != FPL_NO_SQUARE; from = next_square(setup.variant, from)) {
        if ((setup.cells[from] & ~FPL_WAS_PAWN) != fpl_piece_of(setup.turn, pattern.type)) continue;
        if (pattern.from_file != ANY_LINE && pattern.from_file != fpl_square_file(from)) continue;
        if (pattern.from_rank != ANY_LINE && pattern.from_rank != fpl_square_rank(from)) continue;
        fpl_error refusal = {0};
        explain_piece(position, &setup, from, pattern, &refusal);
        if (refusal.reason > error->reason) *error = refusal;
        candidates++;
    }
    if (candidates > 1 && error->reason == FPL_REASON_BAD_PATTERN && pattern.promotion == FPL_NO_TYPE)
        return REFUSE(error, FPL_REASON_BAD_PATTERN, "No %s of %s's%s can go to %s",
                      piece_name(setup.variant, pattern.type), fpl_colour_name(setup.turn),
                      pattern.from_file != ANY_LINE   ? " on that file"
                      : pattern.from_rank != ANY_LINE ? " on that rank"
                                                      : "",
                      fpl_square_name(pattern.to).text);
    return FPL_ERROR_ILLEGAL;
}
