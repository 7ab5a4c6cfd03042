/* Chooses what to say of a mistake, beside the best line. A sure tactic comes first, and then the weightiest of what
 * else differs between the two lines. */
#include "base/error.h"
#include "coach/board.h"
#include "coach/finding.h"

enum {
    MAJOR_SWING = 300, /* centipawns that the loss of a pawn does not explain */
    COMPARED_PLIES = 4,
    LATER_PLIES = 10
};

/* The mistake's line, the same line from the opponent's reply on, and the best line. */
typedef struct comparison {
    const fpl_search_line *played_line, *best_line;
    played_pv played, reply, best;
    int64_t swing;
} comparison;

/* What is to be said. It is a finding in `reply` if it is allowed, and in `best` if it is missed. */
typedef struct reason {
    fpl_explanation_kind kind;
    finding found, further;
    int weight; /* roughly in tenths of a pawn */
} reason;

static bool is_ending(const finding *found) {
    return found->kind != PATTERN_NONE && found->kind < PATTERN_UNDEFENDED;
}

static int material_after(const played_pv *pv, size_t plies) {
    return fpli_pv_gain(pv, 0, fpli_pv_next_quiet(pv, plies > COMPARED_PLIES ? plies : COMPARED_PLIES));
}

/* How much more material the best line has than the played one, a little after the finding. */
static int material_lost(const comparison *lines, size_t plies) {
    return material_after(&lines->best, plies) - material_after(&lines->played, plies);
}

static int32_t negated(int32_t score) {
    return score == INT32_MIN ? INT32_MAX : -score;
}

/* Sure tactics */

/* The mistake is not blamed for what the best move would have lost as well. */
static finding find_allowed(comparison *lines, int least) {
    const fpl_search_line *played = lines->played_line;
    const fpl_search_line *best = lines->best_line;
    fpl_search_line reply = {.centipawns = negated(played->centipawns), .mate = negated(played->mate)};
    finding found = fpli_coach_find(&lines->reply, &reply, FPL_EXPLANATION_ALLOWS, least);
    if (is_ending(&found)) return best->mate < 0 && played->mate <= best->mate ? nothing : found;
    bool is_lost_anyway = -material_after(&lines->best, found.end) >= fpli_pv_worth(&lines->reply, found.end);
    return is_lost_anyway || material_lost(lines, found.end) <= 0 ? nothing : found;
}

/* Nor is it said to miss what its own line wins too, now or soon. */
static finding find_missed(comparison *lines, int least) {
    finding found = fpli_coach_find(&lines->best, lines->best_line, FPL_EXPLANATION_MISSES, least);
    if (found.kind == PATTERN_NONE || is_ending(&found)) return found;
    fpl_square target = lines->best.steps[0].victim_square;
    if (found.first.square == target && lines->played.steps[0].victim_square == target) return nothing;
    int taken = worth_of(&lines->played, lines->played.steps[0].victim);
    if (found.kind == PATTERN_MATERIAL && taken >= fpli_pv_gain(&lines->best, 0, found.end)) return nothing;
    bool is_won_anyway = material_after(&lines->played, found.end) >= fpli_pv_gain(&lines->best, 0, found.end);
    return is_won_anyway || material_lost(lines, found.end) <= 0 ? nothing : found;
}

/* A win or a stalemate given, then another draw, then the most material. */
static int importance(const played_pv *pv, const finding *found) {
    enum { DRAW_WEIGHT = 1000, MATE_WEIGHT = 2000 };
    if (found->kind == PATTERN_NONE) return -1;
    if (found->kind == PATTERN_STALEMATE_GIVEN) return MATE_WEIGHT;
    if (is_ending(found)) return found->kind < PATTERN_STALEMATE ? MATE_WEIGHT : DRAW_WEIGHT;
    return found->kind == PATTERN_RECAPTURE ? worth_of(pv, found->first.piece) : fpli_pv_worth(pv, found->end);
}

/* A bare count of material misleads where the score shows compensation for it. */
static finding unless_compensated(const played_pv *pv, finding found, int64_t swing) {
    enum { LEAST_PER_PAWN = 60, MOST_PAWNS = 4 };
    int pawns = importance(pv, &found) < MOST_PAWNS ? importance(pv, &found) : MOST_PAWNS;
    bool is_plain = pv->steps[0].victim != FPL_NO_PIECE;
    return found.kind == PATTERN_MATERIAL && !is_plain && swing < pawns * LEAST_PER_PAWN ? nothing : found;
}

static reason find_tactic(comparison *lines) {
    int least = lines->swing >= MAJOR_SWING ? MAJOR_GAIN : MINOR_GAIN;
    finding allowed = unless_compensated(&lines->reply, find_allowed(lines, least), lines->swing);
    finding missed = unless_compensated(&lines->best, find_missed(lines, least), lines->swing);
    if (importance(&lines->best, &missed) > importance(&lines->reply, &allowed))
        return (reason){.kind = FPL_EXPLANATION_MISSES, .found = missed};
    return (reason){.kind = FPL_EXPLANATION_ALLOWS, .found = allowed};
}

/* Endings */

/* For the side to move. */
static bool probe(const fpl_tablebase *tables, const fpl_position *position, int32_t *result) {
    int32_t distance = 0;
    return tables && fpl_tablebase_covers(tables, position) && fpl_position_count_moves(position) > 0 &&
           tables->probe(tables->context, position, result, &distance);
}

static finding find_in_tables(comparison *lines, const fpl_tablebase *tables) {
    int32_t before = 0;
    int32_t after = 0;
    if (!probe(tables, fpli_pv_at(&lines->played, 0), &before) ||
        !probe(tables, fpli_pv_at(&lines->reply, 0), &after) || -after >= before)
        return nothing;
    return (finding){.kind = before == 0  ? PATTERN_DRAW_TO_LOSS
                             : after == 0 ? PATTERN_WIN_TO_DRAW
                                          : PATTERN_WIN_TO_LOSS};
}

/* The first ply before which only kings and pawns are left, or NEVER. */
static size_t start_of_pawn_ending(played_pv *pv) {
    enum { LATEST = 7 };
    for (size_t ply = 0; ply <= pv->given && ply <= LATEST; ply++)
        if (fpli_coach_is_pawn_ending(fpli_pv_at(pv, ply))) return ply;
    return NEVER;
}

static finding find_pawn_ending(comparison *lines) {
    enum { LOST = -300, LEVEL = 40 };
    size_t start = start_of_pawn_ending(&lines->played);
    int32_t score = lines->played_line->centipawns;
    if (start == 0 || start == NEVER || start_of_pawn_ending(&lines->best) != NEVER) return nothing;
    if (score > LOST && (score < -LEVEL || score > LEVEL)) return nothing;
    return (finding){.kind = score <= LOST ? PATTERN_LOST_PAWN_ENDING : PATTERN_LEVEL_PAWN_ENDING, .end = start - 1};
}

/* What else differs */

/* A gain that is too small or too slow to be a sure tactic. A slow one counts only as far as the line keeps it, and the
 * other line lacks it. */
static finding find_lesser_gain(comparison *lines, fpl_explanation_kind kind) {
    bool is_allowed = kind == FPL_EXPLANATION_ALLOWS;
    played_pv *pv = is_allowed ? &lines->reply : &lines->best;
    if (!pv->values->are_known || lines->played_line->mate || lines->best_line->mate) return nothing;
    finding found = is_allowed ? find_allowed(lines, MINOR_GAIN) : find_missed(lines, MINOR_GAIN);
    if (found.kind == PATTERN_RECAPTURE) found = nothing;
    int kept = is_allowed ? -material_after(&lines->played, LATER_PLIES) : material_after(&lines->best, LATER_PLIES);
    int lacking = material_lost(lines, LATER_PLIES);
    finding slow = fpli_coach_find_slow_gain(pv, LATER_PLIES, kept < lacking ? kept : lacking);
    if (importance(pv, &slow) > importance(pv, &found)) found = slow;
    return unless_compensated(pv, found, lines->swing);
}

static bool wins_a_piece(const played_pv *pv, const finding *found) {
    material_balance balance = fpli_pv_balance(pv, found->end);
    for (fpl_piece_type type = 0; type < FPL_TYPE_LIMIT; type++)
        if (balance.won[type] > 0 && pv->values->pawns[type] > MINOR_GAIN) return true;
    return false;
}

/* A reason must account for a fair part of the swing. A pawn and an advantage may do so together. */
static reason find_difference(comparison *lines, fpl_explanation_kind kind) {
    enum { PAWN_WEIGHT = 14, PIECE_WEIGHT = 24, CENTIPAWNS_PER_WEIGHT = 20 };
    bool is_allowed = kind == FPL_EXPLANATION_ALLOWS;
    played_pv *pv = is_allowed ? &lines->reply : &lines->best;
    reason made = {.kind = kind, .found = find_lesser_gain(lines, kind)};
    made.further = fpli_coach_find_advantage(is_allowed ? &lines->played : &lines->best,
                                             is_allowed ? &lines->best : &lines->played, pv->us, &made.weight);
    if (is_allowed && made.further.kind != PATTERN_NONE) made.further.end--;
    int pawns = made.found.kind == PATTERN_NONE ? 0 : fpli_pv_worth(pv, made.found.end);
    if (pawns == 0)
        made = (reason){kind, made.further, nothing, made.weight};
    else if (pawns >= MAJOR_GAIN || wins_a_piece(pv, &made.found))
        made = (reason){kind, made.found, nothing, PIECE_WEIGHT + PAWN_WEIGHT * pawns};
    else
        made.weight += PAWN_WEIGHT;
    if (!is_allowed || (made.found.kind != PATTERN_MATERIAL && made.found.kind > PATTERN_JUST_HUNG))
        made.further = nothing;
    bool is_enough = made.weight >= PIECE_WEIGHT || made.weight >= lines->swing / CENTIPAWNS_PER_WEIGHT;
    return is_enough ? made : (reason){0};
}

/* The mistake is a capture, and the exchange that it starts is nearly all that is lost. */
static finding as_bad_trade(const comparison *lines, finding found) {
    const played_pv *played = &lines->played;
    bool is_plain = found.kind == PATTERN_MATERIAL || found.kind == PATTERN_JUST_HUNG;
    if (!is_plain || played->steps[0].victim == FPL_NO_PIECE) return found;
    size_t end = 1;
    while (end < played->given && played->steps[end].victim_square == played->steps[0].to) end++;
    if (end == 1 || -fpli_pv_gain(played, 0, end) + 1 < fpli_pv_worth(&lines->reply, found.end) ||
        fpli_pv_worth(&lines->reply, end - 1) <= 0)
        return found;
    return (finding){.kind = PATTERN_BAD_TRADE, .end = found.end, .first.square = played->steps[0].to};
}

static reason choose_reason(comparison *lines, const fpl_tablebase *tables) {
    reason chosen = find_tactic(lines);
    int pawns = importance(chosen.kind == FPL_EXPLANATION_ALLOWS ? &lines->reply : &lines->best, &chosen.found);
    finding ending = is_ending(&chosen.found) ? nothing : find_in_tables(lines, tables);
    if (ending.kind != PATTERN_NONE && pawns >= MAJOR_GAIN) {
        chosen.further = ending;
        return chosen;
    }
    if (ending.kind == PATTERN_NONE && pawns < MAJOR_GAIN) ending = find_pawn_ending(lines);
    if (ending.kind != PATTERN_NONE) return (reason){.kind = FPL_EXPLANATION_ALLOWS, .found = ending};
    if (chosen.found.kind == PATTERN_NONE) {
        reason allowed = find_difference(lines, FPL_EXPLANATION_ALLOWS);
        reason missed = find_difference(lines, FPL_EXPLANATION_MISSES);
        chosen = missed.weight > allowed.weight ? missed : allowed;
    }
    if (chosen.kind == FPL_EXPLANATION_ALLOWS) chosen.found = as_bad_trade(lines, chosen.found);
    return chosen;
}

fpl_status fpli_coach_explain_mistake(const fpl_position *position, const fpl_search_line *played,
                                      const fpl_search_line *best, coach_knowledge known, fpl_explanation *explanation,
                                      char *out, size_t capacity, fpl_error *error) {
    if (played->length == 0) return FAIL(error, FPL_ERROR_ARGUMENT, "The played line has no move to explain");
    comparison lines = {
        .played_line = played, .best_line = best, .swing = (int64_t)best->centipawns - played->centipawns};
    material_values values;
    fpl_status status = fpli_coach_find_values(&values, position, known.weights, error);
    if (status == FPL_OK) status = fpli_pv_open(&lines.reply, position, played, true, &values, error);
    if (status == FPL_OK) status = fpli_pv_open(&lines.played, position, played, false, &values, error);
    if (status == FPL_OK) status = fpli_pv_open(&lines.best, position, best, false, &values, error);
    if (status == FPL_OK) {
        reason chosen = choose_reason(&lines, known.tablebase);
        *explanation = fpli_coach_put_into_words(chosen.kind == FPL_EXPLANATION_ALLOWS ? &lines.reply : &lines.best,
                                                 &chosen.found, &chosen.further, chosen.kind, out, capacity);
    }
    fpli_pv_close(&lines.played);
    fpli_pv_close(&lines.reply);
    fpli_pv_close(&lines.best);
    return status;
}

fpl_status fpl_coach_explain_mistake(const fpl_position *position, const fpl_search_line *played,
                                     const fpl_search_line *best, fpl_explanation *explanation, char *out,
                                     size_t capacity, fpl_error *error) {
    return fpli_coach_explain_mistake(position, played, best, (coach_knowledge){0}, explanation, out, capacity, error);
}
