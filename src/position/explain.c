#include "position/explain.h"

#include "position/trace.h"
#include "rules/cambodian.h"
#include "rules/castling.h"
#include "rules/drops.h"
#include "rules/gating.h"
#include "rules/hooks.h"
#include "rules/pass.h"
#include "rules/promotion.h"
#include "rules/rules.h"
#include "rules/sittuyin_promotion.h"
#include "rules/walls.h"

/* Whether there is nothing more to say: either no error is wanted, or it now says that the game is over. */
static bool is_settled(const board *at, fpl_error *error) {
    if (!error) return true;
    if (at->ops->count(at) > 0) return false;
    fpl_colour turn = at->top->turn;
    phrase cause;
    if (fpli_outcome(at, &cause).termination != FPL_VARIANT_END)
        cause = fpli_phrase("%s is %s", side_on(at, turn), at->ops->in_check(at, turn) ? "checkmated" : "stalemated");
    (void)REFUSE(error, FPL_REASON_GAME_OVER, "The game is over: %s", cause.text);
    return true;
}

/* Within a move, only the rule that began it knows what may follow. */
static fpl_status explain_within_move(const board *at, fpl_move move, fpl_error *error) {
    error->status = FPL_OK;
    if (fpli_explain_move(at, move, move == FPL_PASS ? move : FPL_NO_MOVE, error) != FPL_OK) return FPL_ERROR_ILLEGAL;
    return REFUSE(error, FPL_REASON_BAD_PROMOTION, "That part of the move takes no promotion");
}

/* One piece's move */

typedef struct move_finder {
    move_sink sink;
    fpl_square to;
    fpl_move found;
} move_finder;

static void note_move(move_sink *sink, fpl_move move) {
    move_finder *self = (move_finder *)(void *)sink;
    if (self->found == FPL_NO_MOVE && fpl_move_from(move) == sink->from && fpl_move_to(move) == self->to)
        self->found = move;
}

static bool hook_leads_to(const board *at, fpl_square from, fpl_square to) {
    fpl_colour there = fpl_piece_colour(piece_at(at, to));
    if (!rules_of(at->variant, piece_at(at, from))->hook || there == at->top->turn) return false;
    fpl_targets named = fpli_hook_targets(at, from);
    return has_square(at->variant, there == FPL_NO_COLOUR ? &named.moves : &named.captures, to);
}

/* The move, legal or not, that a hook or a rule gives a piece whose steps do not lead there; else FPL_NO_MOVE. */
static fpl_move added_move(const board *at, fpl_square from, fpl_square to) {
    if (hook_leads_to(at, from, to)) return fpl_move_of(FPL_MOVE_NORMAL, from, to, FPL_NO_TYPE);
    unsigned omitted = ~(KIND_BIT(FPL_MOVE_EN_PASSANT) | KIND_BIT(FPL_MOVE_SPECIAL));
    move_finder finder = {{at, NULL, from, omitted, true, note_move, NULL, NULL}, to, FPL_NO_MOVE};
    FOR_EACH_RULE (each, at->variant->rules.add_moves) (*each)->add_moves(&finder.sink);
    return finder.found;
}

static fpl_status explain_piece(const board *at, fpl_square from, move_pattern pattern, fpl_error *error) {
    fpl_piece piece = piece_at(at, from);
    fpl_square to = pattern.to;
    if (owner_of(piece) != at->top->turn)
        return REFUSE(error, FPL_REASON_WRONG_SIDE, "The %s is %s's, and it is %s's move",
                      fpli_piece_phrase(at, from).text, side_on(at, owner_of(piece)), side_on(at, at->top->turn));
    fpl_move step_move = fpl_move_of(FPL_MOVE_NORMAL, from, to, FPL_NO_TYPE);
    if (is_within_move(at)) return explain_within_move(at, step_move, error);
    if (pattern.promotion != FPL_NO_TYPE && pattern.promotion < FPL_UPGRADED &&
        promotes_as_in_sittuyin(at->variant, piece))
        return fpli_explain_sittuyin_promotion(at, fpl_move_of(FPL_MOVE_PROMOTION, from, to, pattern.promotion), error);
    if (pattern.promotion != FPL_NO_TYPE && lets_pieces_enter(at->variant) && !fpli_promotions_on(at, from, to)) {
        if (at->ops->is_legal(at, step_move))
            return fpli_explain_gating(at, fpl_move_of(FPL_MOVE_GATING, from, to, pattern.promotion), error);
        pattern.promotion = FPL_NO_TYPE;
    }
    trace way = fpli_trace(at, from, to);
    fpl_move move = way.obstacle == FPL_REASON_NONE ? step_move : added_move(at, from, to);
    if (move == FPL_NO_MOVE && way.obstacle == FPL_REASON_BAD_PATTERN) {
        if (fpli_explain_first_leap(at, from, to, error) != FPL_OK) return FPL_ERROR_ILLEGAL;
        return fpli_explain_obstacle(at, from, to, way, error);
    }

    /* Several things may be wrong. The one whose reason comes first is told. */
    type_set promotions = fpli_promotions_on(at, from, to);
    fpl_move asked = (move != FPL_NO_MOVE ? move : step_move) | fpl_move_of(0, 0, 0, pattern.promotion);
    error->status = FPL_OK;
    if (pattern.promotion != FPL_NO_TYPE && !promotions && !is_barred(at->variant, piece, to))
        return REFUSE(error, FPL_REASON_BAD_PATTERN, "The %s does not promote on %s", fpli_piece_phrase(at, from).text,
                      fpl_square_name(to).text);
    if (move == FPL_NO_MOVE)
        fpli_explain_obstacle(at, from, to, way, error);
    else if (move == step_move && set_has(promotions, pattern.promotion))
        move = asked = fpl_move_of(FPL_MOVE_PROMOTION, from, to, pattern.promotion);
    if (fpli_explain_move(at, asked, move, error) != FPL_OK) return FPL_ERROR_ILLEGAL;
    if (pattern.promotion != FPL_NO_TYPE && fpl_move_kind_of(move) > FPL_MOVE_PROMOTION)
        return REFUSE(error, FPL_REASON_BAD_PROMOTION, "The %s does not promote by that move",
                      fpli_piece_phrase(at, from).text);
    return REFUSE(error, FPL_REASON_VARIANT_RULE, "The rules of %s forbid that move", at->variant->name);
}

/* Patterns */

static fpl_status explain_absence(const board *at, move_pattern pattern, fpl_error *error) {
    const char *side = side_on(at, at->top->turn);
    const char *name = piece_name(at->variant, pattern.type);
    if (pattern.from_file != ANY_LINE)
        return REFUSE(error, FPL_REASON_NO_PIECE, "%s has no %s on the %c-file", side, name, 'a' + pattern.from_file);
    if (pattern.from_rank != ANY_LINE)
        return REFUSE(error, FPL_REASON_NO_PIECE, "%s has no %s on rank %d", side, name, pattern.from_rank + 1);
    return REFUSE(error, FPL_REASON_NO_PIECE, "%s has no %s", side, name);
}

static fpl_status explain_square(const board *at, move_pattern pattern, fpl_error *error) {
    fpl_square from = fpl_square_at(pattern.from_file, pattern.from_rank);
    fpl_piece piece = piece_at(at, from);
    if (piece == FPL_NO_PIECE)
        return REFUSE(error, FPL_REASON_NO_PIECE, "There is no piece on %s", fpl_square_name(from).text);
    if (pattern.type == FPL_NO_TYPE || pattern.type == fpl_piece_type_of(piece))
        return explain_piece(at, from, pattern, error);
    const char *name = piece_name(at->variant, piece);
    return REFUSE(error, FPL_REASON_NO_PIECE, "There is no %s on %s, but %s %s", piece_name(at->variant, pattern.type),
                  fpl_square_name(from).text, fpli_article(name), name);
}

fpl_status fpli_refuse_pattern(const board *at, move_pattern pattern, fpl_error *error) {
    if (is_settled(at, error)) return FPL_ERROR_ILLEGAL;
    if (pattern.from_file != ANY_LINE && pattern.from_rank != ANY_LINE) return explain_square(at, pattern, error);

    explain_absence(at, pattern, error);
    size_t candidates = 0;
    FOR_EACH_SQUARE (from, at->variant) {
        if ((piece_at(at, from) & ~FPL_WAS_PAWN) != fpl_piece_of(at->top->turn, pattern.type)) continue;
        if (pattern.from_file != ANY_LINE && pattern.from_file != fpl_square_file(from)) continue;
        if (pattern.from_rank != ANY_LINE && pattern.from_rank != fpl_square_rank(from)) continue;
        fpl_error refusal = {0};
        explain_piece(at, from, pattern, &refusal);
        bool is_only_promotion_wrong = refusal.reason == FPL_REASON_BAD_PATTERN && pattern.promotion != FPL_NO_TYPE &&
                                       fpli_trace(at, from, pattern.to).obstacle == FPL_REASON_NONE;
        if (refusal.reason + is_only_promotion_wrong > error->reason) *error = refusal;
        candidates++;
    }
    if (candidates > 1 && error->reason == FPL_REASON_BAD_PATTERN && pattern.promotion == FPL_NO_TYPE)
        return REFUSE(error, FPL_REASON_BAD_PATTERN, "No %s of %s's%s can go to %s",
                      piece_name(at->variant, pattern.type), side_on(at, at->top->turn),
                      pattern.from_file != ANY_LINE   ? " on that file"
                      : pattern.from_rank != ANY_LINE ? " on that rank"
                                                      : "",
                      fpl_square_name(pattern.to).text);
    return FPL_ERROR_ILLEGAL;
}

/* The kinds of move that a rule owns */

fpl_status fpli_refuse_castling(const board *at, fpl_wing wing, fpl_error *error) {
    if (is_settled(at, error)) return FPL_ERROR_ILLEGAL;
    fpl_move unplaced = fpl_move_of(FPL_MOVE_CASTLING, FPL_NO_SQUARE, 0, FPL_NO_TYPE);
    return is_within_move(at) ? explain_within_move(at, unplaced, error) : fpli_explain_castling(at, wing, error);
}

fpl_status fpli_refuse_wall(const board *at, fpl_move move, fpl_error *error) {
    fpl_status status = fpli_require_square(at->variant, fpl_move_to(move), error);
    if (status != FPL_OK) return status;
    if (fpl_move_new_type(move) != FPL_NO_TYPE) return FAIL(error, FPL_ERROR_ARGUMENT, "A wall has no type of piece");
    return is_settled(at, error) ? FPL_ERROR_ILLEGAL : fpli_explain_wall(at, move, error);
}

fpl_status fpli_refuse_drop(const board *at, fpl_move move, fpl_error *error) {
    const fpl_variant *variant = at->variant;
    if (!SETTINGS(variant, drops)->is_allowed)
        return REFUSE(error, FPL_REASON_BAD_DROP, "Pieces are not dropped in %s", variant->name);
    if (!variant_has_type(variant, fpl_move_new_type(move)) || fpl_move_from(move) != FPL_NO_SQUARE)
        return FAIL(error, FPL_ERROR_ARGUMENT, "A drop is from FPL_NO_SQUARE, and of a type that a hand can hold");
    fpl_status status = fpli_require_square(variant, fpl_move_to(move), error);
    if (status != FPL_OK) return status;
    if (is_settled(at, error)) return FPL_ERROR_ILLEGAL;
    return is_within_move(at) ? explain_within_move(at, move, error) : fpli_explain_drop(at, move, error);
}

fpl_status fpli_refuse_pass(const board *at, fpl_error *error) {
    if (!can_pass(at->variant, at->top->turn) && !(at->variant->flags & RULES_SPLIT_MOVES))
        return REFUSE(error, FPL_REASON_BAD_PATTERN, "A player may not pass");
    if (is_settled(at, error)) return FPL_ERROR_ILLEGAL;
    return is_within_move(at) ? explain_within_move(at, FPL_PASS, error) : fpli_explain_pass(at, error);
}
