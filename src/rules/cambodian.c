#include "rules/cambodian.h"

#include "rules/gating.h"
#include "rules/rules.h"

typedef struct cambodian_settings {
    bool is_on;
} cambodian_settings;

static const rule_key keys[] = {{KEY("cambodianMoves", VALUE_SWITCH, cambodian_settings, is_on), .needs = "gating"}};
static const cambodian_settings defaults = {false};

static bool compile(fpl_variant *variant, void *settings) {
    return ((cambodian_settings *)settings)->is_on && has_gates(variant);
}

static void describe(const fpl_variant *variant, rule_text *text) {
    if (!SETTINGS(variant, cambodian)->is_on || !has_gates(variant)) return;
    type_set ferses = roles_of_kind(variant, KIND_FERS);
    if (ferses)
        fpli_say(text, "As its first move, %s may leap two squares straight ahead to an empty square.",
                 fpli_any_of(variant, ferses).text);
    fpli_say(
        text,
        "As its first move, a king that is not in check may leap as a knight to an empty square of the next rank.");
    fpli_say(text, "The king loses that leap once an enemy rook moves onto its rank or file%s.",
             SETTINGS(variant, castling)->is_allowed ? ", unless it may still castle" : "");
}

/* Round a narrow cylinder, the king's two leaps could be one move. */
static void validate(const fpl_variant *variant, fault_list *faults) {
    if (SETTINGS(variant, cambodian)->is_on && has_gates(variant) && variant->wraps)
        fpli_refuse_keys(faults, "cambodianMoves cannot go with cylinder");
}

static bool is_unmoved(const board *at, fpl_colour colour, fpl_square square) {
    return fpl_square_rank(square) == castling_rank(at->variant, colour) &&
           (rule_state(at)[word_of_gates(at->variant, colour)] >> fpl_square_file(square) & 1);
}

/* A square that the piece's steps reach anyway is not offered again. */
static void offer_leap(move_sink *sink, fpl_square from, int files, int ranks) {
    const board *at = sink->board;
    fpl_piece piece = piece_at(at, from);
    fpl_square to = shifted(at->variant, from, files, at->top->turn == FPL_WHITE ? ranks : -ranks);
    if (to != FPL_NO_SQUARE && is_vacant(at, to) && !is_barred(at->variant, piece, to) &&
        (rules_of(at->variant, piece)->kind != KIND_FAIRY ||
         !(fpl_variant_reach(at->variant, piece, from, to) & FPL_REACH_MOVE)))
        sink->offer(sink, fpl_move_of(FPL_MOVE_SPECIAL, from, to, FPL_NO_TYPE));
}

static void add_moves(move_sink *sink) {
    const board *at = sink->board;
    const fpl_variant *variant = at->variant;
    fpl_colour us = at->top->turn;
    if (sink->omitted_kinds & KIND_BIT(FPL_MOVE_SPECIAL)) return;
    for (uint64_t gates = rule_state(at)[word_of_gates(variant, us)]; gates;) {
        fpl_square from = fpl_square_at((int)take_first(&gates), castling_rank(variant, us));
        fpl_piece piece = piece_at(at, from);
        if (rules_of(variant, piece)->kind == KIND_FERS) offer_leap(sink, from, 0, 2);
        if (role_of(variant, piece) != variant->king || is_attacked(at, from, fpl_opponent(us))) continue;
        offer_leap(sink, from, -2, 1);
        offer_leap(sink, from, 2, 1);
    }
}

fpl_status fpli_explain_first_leap(const board *at, fpl_square from, fpl_square to, fpl_error *error) {
    const fpl_variant *variant = at->variant;
    fpl_colour us = at->top->turn;
    if (!SETTINGS(variant, cambodian)->is_on || !has_gates(variant) ||
        fpl_square_rank(from) != castling_rank(variant, us))
        return FPL_OK;
    fpl_piece piece = piece_at(at, from);
    int ahead = us == FPL_WHITE ? 1 : -1;
    bool is_king_leap = role_of(variant, piece) == variant->king &&
                        (to == shifted(variant, from, -2, ahead) || to == shifted(variant, from, 2, ahead));
    bool is_fers_leap = rules_of(variant, piece)->kind == KIND_FERS && to == shifted(variant, from, 0, 2 * ahead);
    if ((!is_king_leap && !is_fers_leap) || is_barred(variant, piece, to)) return FPL_OK;
    const char *condition = !is_vacant(at, to)         ? "only to an empty square"
                            : is_unmoved(at, us, from) ? "only when it is not in check"
                            : is_king_leap
                                ? "only as its first move, and until an enemy rook moves onto its rank or file"
                                : "only as its first move";
    return REFUSE(error, FPL_REASON_BAD_PATTERN, "The %s may leap like that %s", fpli_piece_phrase(at, from).text,
                  condition);
}

static void update(const board *before, fpl_move move, board *after) {
    const fpl_variant *variant = before->variant;
    fpl_colour them = fpl_opponent(before->top->turn);
    size_t word = word_of_gates(variant, them);
    fpl_square to = fpl_move_to(move);
    if (rule_state(after)[word] == 0 || to == FPL_NO_SQUARE || fpl_move_kind_of(move) == FPL_MOVE_PROMOTION ||
        rules_of(variant, piece_at(after, to))->kind != KIND_ROOK)
        return;
    /* FEN has no way to show a king that may castle and yet has no first move. */
    castling_rights rights = after->ops->castling(after, them);
    if (rights.partners[FPL_KINGSIDE] != FPL_NO_SQUARE || rights.partners[FPL_QUEENSIDE] != FPL_NO_SQUARE) return;
    fpl_square king = after->ops->king(after, them);
    if (king != FPL_NO_SQUARE && is_unmoved(after, them, king) &&
        (fpl_square_file(king) == fpl_square_file(to) || fpl_square_rank(king) == fpl_square_rank(to)))
        set_state(after, word, rule_state(after)[word] & ~(1U << fpl_square_file(king)));
}

const rule fpli_rule_cambodian = {
    KEYS(keys),           DEFAULTS(defaults),       .compile = compile,     .describe = describe,
    .validate = validate, .adds_when = AT_ANY_TIME, .add_moves = add_moves, .update = update};
