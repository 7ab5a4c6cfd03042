#include "rules/promotion.h"

#include "rules/immobility.h"
#include "rules/rules.h"
#include "rules/sittuyin_promotion.h"

static const rule_key keys[] = {
    {KEY("promotionPawnTypes", VALUE_TYPES, promotion_settings, pawns[0]), .sides = MAY_BE_SIDED},
    {KEY("promotionPieceTypes", VALUE_CHOICES, promotion_settings, choices[0]), .sides = MAY_BE_SIDED},
    {KEY("promotionRegion", VALUE_REGION, promotion_settings, zone[0]), .sides = MUST_BE_SIDED},
    {.name = "promotionLimit", .kind = VALUE_LIMITS},
    {.name = "promotedPieceType", .kind = VALUE_UPGRADES},
    {KEY("mandatoryPawnPromotion", VALUE_SWITCH, promotion_settings, must_promote)},
    {KEY("mandatoryPiecePromotion", VALUE_SWITCH, promotion_settings, must_upgrade)},
    {.name = "promotedPieceMoves", .kind = VALUE_UPGRADED_MOVES},
    {KEY("pieceDemotion", VALUE_SWITCH, promotion_settings, demotes)},
    {KEY("piecePromotionOnCapture", VALUE_SWITCH, promotion_settings, turns_on_capture)},
    {KEY("piecePromotionOnEntry", VALUE_SWITCH, promotion_settings, turns_on_entry)},
};

const promotion_settings fpli_promotion_of_chess = {
    .pawns = BOTH(ONLY_TYPE(FPL_PAWN)),
    .choices = BOTH(ONLY_TYPE(FPL_QUEEN) | ONLY_TYPE(FPL_ROOK) | ONLY_TYPE(FPL_BISHOP) | ONLY_TYPE(FPL_KNIGHT)),
    .zone = {{{[7] = WHOLE_RANK}}, {{WHOLE_RANK}}},
    .must_promote = true,
    .order = {FPL_QUEEN, FPL_ROOK, FPL_BISHOP, FPL_KNIGHT},
};

/* Only to put the choices in order: the squares in reach, and a little more for changing their colour. */
static int strength_of(const piece_rules *piece) {
    int reach = 0;
    bool changes_shade = false;
    FOR_EACH_STEP (way, piece) {
        reach += way->range < 4 || (way->flags & STEP_HOPS) ? 1 : 4;
        changes_shade |= (way->file + way->rank) % 2 != 0;
    }
    return 4 * reach + 2 * changes_shade + (piece->kind != KIND_KING);
}

static type_set upgrading_types(const fpl_variant *variant) {
    type_set types = 0;
    for (fpl_piece_type type = 1; type < LETTER_LIMIT; type++)
        if (variant_has_type(variant, type | FPL_UPGRADED)) types |= only_type(type);
    return types;
}

static bool compile(fpl_variant *variant, void *settings) {
    promotion_settings *self = settings;
    size_t count = 0;
    for (fpl_piece_type type = 1; type < LETTER_LIMIT; type++) {
        if (!set_has(self->choices[FPL_WHITE] | self->choices[FPL_BLACK], type)) continue;
        size_t at = count++;
        for (; at > 0 && strength_of(&variant->pieces[self->order[at - 1]]) < strength_of(&variant->pieces[type]); at--)
            self->order[at] = self->order[at - 1];
        self->order[at] = type;
    }
    self->order[count] = FPL_NO_TYPE;
    variant->promotions = self->order;
    return self->pawns[FPL_WHITE] || self->pawns[FPL_BLACK] || upgrading_types(variant);
}

static bool is_role_of_upgrade(const fpl_variant *variant, fpl_piece_type role) {
    for (fpl_piece_type type = FPL_UPGRADED; type < FPL_TYPE_LIMIT; type++)
        if (variant_has_type(variant, type) && role_of(variant, type) == role) return true;
    return false;
}

static void grant(const fpl_variant *variant, fpl_piece piece, piece_options *options) {
    const promotion_settings *self = SETTINGS(variant, promotion);
    fpl_colour colour = owner_of(piece);
    if (set_has(self->pawns[colour], role_of(variant, piece))) {
        options->promotion_zone = self->zone[colour];
        options->promotions = self->choices[colour];
        options->must_promote = self->must_promote;
    }
    options->demotes = self->demotes && is_role_of_upgrade(variant, role_of(variant, piece));
    if (upgrade_of(variant, piece) == FPL_NO_TYPE && !options->demotes) return;
    options->upgrade_on_arrival = self->zone[colour];
    options->turns_on_capture = self->turns_on_capture;
    options->turns_on_entry = self->turns_on_entry;
    for (fpl_square square = 0; square != FPL_NO_SQUARE && self->turns_on_entry; square = next_square(variant, square))
        if (fpli_is_stranded(variant, piece, square)) region_add(&options->last_chance, square);
    if (rules_of(variant, piece)->kind == KIND_PAWN) return;
    options->upgrade_on_departure = self->zone[colour];
    options->must_upgrade = self->must_upgrade;
}

/* Words */

static phrase pawn_sentence(const fpl_variant *variant, fpl_colour colour) {
    const promotion_settings *self = SETTINGS(variant, promotion);
    if (!self->pawns[colour] || SETTINGS(variant, sittuyin_promotion)->is_on) return fpli_phrase("%s", "");
    phrase pawns = fpli_any_of(variant, self->pawns[colour]);
    if (self->choices[colour])
        return fpli_phrase("%s that reaches the promotion zone %s become %s.", pawns.text,
                           self->must_promote ? "must" : "may", fpli_any_of(variant, self->choices[colour]).text);
    return fpli_phrase(self->must_promote ? "%s may not enter the promotion zone, as it has nothing to become."
                                          : "%s has nothing to become in the promotion zone.",
                       pawns.text);
}

static void describe_upgrade(const fpl_variant *variant, fpl_piece_type type, rule_text *text) {
    const promotion_settings *self = SETTINGS(variant, promotion);
    bool is_pawn = variant->pieces[type].kind == KIND_PAWN;
    fpl_piece_type role = role_of(variant, type | FPL_UPGRADED);
    const char *when = is_pawn ? "into or within" : "into, out of or within";
    if (self->turns_on_entry && !self->turns_on_capture) when = "into";
    fpli_say(text, "%s %s promote on a %s %s the zone. It then %s %s.", fpli_any_of(variant, only_type(type)).text,
             self->must_upgrade && !is_pawn ? "must" : "may", self->turns_on_capture ? "capture" : "move", when,
             role & FPL_UPGRADED ? "is" : "moves as", fpli_any_of(variant, only_type(role)).text);
}

static void describe(const fpl_variant *variant, rule_text *text) {
    const promotion_settings *self = SETTINGS(variant, promotion);
    type_set upgrading = upgrading_types(variant);
    if (!self->pawns[FPL_WHITE] && !self->pawns[FPL_BLACK] && !upgrading) {
        fpli_say(text, "Nothing promotes.");
        return;
    }
    fpli_say(text, "The promotion zone is %s for %s, and %s for %s.",
             fpli_region_phrase(variant, &self->zone[FPL_WHITE]).text, fpl_variant_side_name(variant, FPL_WHITE),
             fpli_region_phrase(variant, &self->zone[FPL_BLACK]).text, fpl_variant_side_name(variant, FPL_BLACK));
    fpli_say_by_side(text, pawn_sentence);
    for (fpl_piece_type type = 1; type < LETTER_LIMIT; type++) {
        const piece_rules *piece = &variant->pieces[type];
        if (set_has(upgrading, type)) describe_upgrade(variant, type, text);
        if (piece->name && piece->limit > 0)
            fpli_say(text, "Nothing may promote to %s while its side has %d on the board.",
                     fpli_any_of(variant, only_type(type)).text, piece->limit);
    }
    if (upgrading && self->turns_on_entry)
        fpli_say(text, "A piece that is already in the zone promotes only by a capture, or by a move to where it could "
                       "never move again.");
    if (upgrading && self->demotes)
        fpli_say(text, "A promoted piece %s turn back in the same way.", self->must_upgrade ? "must" : "may");
}

static void validate(const fpl_variant *variant, fault_list *faults) {
    const promotion_settings *self = SETTINGS(variant, promotion);
    bool promotes =
        (self->pawns[FPL_WHITE] && self->choices[FPL_WHITE]) || (variant->ranks > 8 && upgrading_types(variant));
    if (variant->ranks != 8 && promotes &&
        memcmp(&self->zone[FPL_WHITE], &fpli_promotion_of_chess.zone[FPL_WHITE], sizeof(region)) == 0 &&
        !are_mirror_images(self->zone, variant->ranks))
        fpli_warn_of_keys(faults,
                          "White promotes on rank 8, and maxRank is %d: promotionRegionWhite does not follow it",
                          variant->ranks);
    const char *idle = self->demotes            ? "pieceDemotion"
                       : self->turns_on_capture ? "piecePromotionOnCapture"
                       : self->turns_on_entry   ? "piecePromotionOnEntry"
                       : self->must_upgrade     ? "mandatoryPiecePromotion"
                                                : NULL;
    if (idle && !upgrading_types(variant))
        fpli_warn_of_keys(faults, "%s has no effect without promotedPieceType", idle);
}

/* Reasons */

static type_set offered_by(const board *at, const piece_options *options, fpl_square from, fpl_square to) {
    fpl_piece piece = piece_at(at, from);
    bool captures = piece_at(at, to) != FPL_NO_PIECE;
    bool turns = region_has(&options->upgrade_on_arrival, to) || region_has(&options->upgrade_on_departure, from);
    if (options->turns_on_capture)
        turns = turns && captures;
    else if (options->turns_on_entry && region_has(&options->upgrade_on_arrival, from))
        turns = turns && (captures || region_has(&options->last_chance, to));
    type_set offered = region_has(&options->promotion_zone, to) ? options->promotions : 0;
    if (turns && upgrade_of(at->variant, piece) != FPL_NO_TYPE) offered |= only_type(upgrade_of(at->variant, piece));
    if (turns && options->demotes && (piece & FPL_UPGRADED)) offered |= only_type(piece % FPL_UPGRADED);
    return offered;
}

type_set fpli_promotions_on(const board *at, fpl_square from, fpl_square to) {
    piece_options options = fpli_piece_options(at->variant, piece_at(at, from));
    return offered_by(at, &options, from, to);
}

type_set fpli_below_limit(const board *at, type_set types) {
    for (type_set left = types; left;) {
        const unsigned type = take_first(&left);
        const piece_rules *piece = &at->variant->pieces[type];
        if (piece->limit > 0 && at->ops->count_pieces(at, at->top->turn, piece->role) >= piece->limit)
            types &= ~only_type(type);
    }
    return types;
}

static fpl_status explain(const board *at, fpl_move move, fpl_error *error) {
    if (fpl_move_kind_of(move) > FPL_MOVE_PROMOTION) return FPL_OK;
    const fpl_variant *variant = at->variant;
    fpl_square to = fpl_move_to(move);
    fpl_piece piece = piece_at(at, fpl_move_from(move));
    fpl_piece_type wanted = fpl_move_new_type(move);
    piece_options options = fpli_piece_options(variant, piece);
    type_set offered = offered_by(at, &options, fpl_move_from(move), to);
    type_set demotion = options.demotes && (piece & FPL_UPGRADED) ? offered & only_type(piece % FPL_UPGRADED) : 0;
    type_set open = fpli_below_limit(at, offered) | demotion;
    const char *name = piece_name(variant, piece);
    if (set_has(open, wanted)) return FPL_OK;
    if (set_has(offered, wanted))
        return REFUSE(error, FPL_REASON_BAD_PROMOTION, "%s cannot have another %s: the limit is %d",
                      side_on(at, at->top->turn), piece_name(variant, wanted), variant->pieces[wanted].limit);
    if (wanted != FPL_NO_TYPE && open)
        return REFUSE(error, FPL_REASON_BAD_PROMOTION, "A%s %s may promote only to %s", fpli_article(name) + 1, name,
                      fpli_any_of(variant, open).text);

    bool is_due = options.must_promote && region_has(&options.promotion_zone, to);
    bool may_stay =
        !is_due && !region_has(&options.stranded, to) && !(options.must_upgrade && (open >> FPL_UPGRADED || demotion));
    if ((wanted == FPL_NO_TYPE && may_stay) || (!offered && !is_due)) return FPL_OK;
    if (open)
        return REFUSE(error, FPL_REASON_PROMOTION_MISSING, "The %s promotes on %s: name %s", name,
                      fpl_square_name(to).text, fpli_any_of(variant, open).text);
    return REFUSE(error, FPL_REASON_BAD_PROMOTION, "The %s has nothing left to promote to on %s", name,
                  fpl_square_name(to).text);
}

const rule fpli_rule_promotion = {
    KEYS(keys),           DEFAULTS(fpli_promotion_of_chess),
    .compile = compile,   .describe = describe,
    .validate = validate, .grant = grant,
    .explain = explain,
};
