/* Chooses what to say of a line, or of a mistake beside the best line. */
#include "base/error.h"
#include "coach/board.h"
#include "coach/finding.h"

enum {
    MINOR_GAIN = 1,
    MAJOR_GAIN = 2,
    MAJOR_SWING = 300, /* centipawns that the loss of a pawn does not explain */
    RECAPTURE_PLIES = 4,
    COMPARED_PLIES = 4
};

/* What the move before the line captured counts against the line if that move is the mistake being explained, or if the
 * line soon recaptures. */
static void count_deficit(played_pv *pv, fpl_explanation_kind kind) {
    if (pv->start == 0) return;
    if (kind == FPL_EXPLANATION_ALLOWS || fpli_pv_capture_of(pv, fpli_pv_last_square(pv), 0) <= RECAPTURE_PLIES)
        fpli_pv_count_deficit(pv);
}

static finding find_recapture(played_pv *pv) {
    if (pv->given == 0 || fpli_balance_value(&pv->deficit) == 0 ||
        pv->steps[0].victim_square != fpli_pv_last_square(pv))
        return nothing;
    return (finding){.kind = PATTERN_RECAPTURE, .end = 1, .first = {pv->steps[0].victim, pv->steps[0].to}};
}

/* Material is not mentioned where the score is a mate. */
static finding find(played_pv *pv, const fpl_search_line *line, fpl_explanation_kind kind, int least) {
    finding found = fpli_coach_find_ending(pv, line);
    if (found.kind != PATTERN_NONE || line->mate != 0) return found;
    count_deficit(pv, kind);
    found = fpli_coach_find_gain(pv, least);
    return found.kind == PATTERN_NONE && kind != FPL_EXPLANATION_ALLOWS && pv->is_orthodox ? find_recapture(pv) : found;
}

fpl_status fpl_coach_explain_line(const fpl_position *position, const fpl_search_line *line,
                                  fpl_explanation *explanation, char *out, size_t capacity, fpl_error *error) {
    played_pv pv;
    fpl_status status = fpli_pv_open(&pv, position, line, false, error);
    if (status == FPL_OK) {
        finding found = find(&pv, line, FPL_EXPLANATION_ACHIEVES, MAJOR_GAIN);
        if (found.kind == PATTERN_NONE || found.kind == PATTERN_RECAPTURE)
            found = find(&pv, line, FPL_EXPLANATION_ACHIEVES, MINOR_GAIN);
        *explanation = fpli_coach_put_into_words(&pv, &found, FPL_EXPLANATION_ACHIEVES, out, capacity);
    }
    fpli_pv_close(&pv);
    return status;
}

/* The mistake's line, the same line from the opponent's reply on, and the best line. */
typedef struct comparison {
    played_pv played, reply, best;
} comparison;

static bool is_ending(const finding *found) {
    return found->kind != PATTERN_NONE && found->kind < PATTERN_UNDEFENDED;
}

static int material_after(const played_pv *pv, size_t plies) {
    return fpli_pv_gain(pv, 0, fpli_pv_settled(pv, plies > COMPARED_PLIES ? plies : COMPARED_PLIES));
}

/* How much more material the best line has than the played one, a little after the finding. */
static int material_lost(const comparison *lines, size_t plies) {
    return material_after(&lines->best, plies) - material_after(&lines->played, plies);
}

static int32_t negated(int32_t score) {
    return score == INT32_MIN ? INT32_MAX : -score;
}

/* The mistake is not blamed for what the best move would have lost as well. */
static finding find_allowed(comparison *lines, const fpl_search_line *played, const fpl_search_line *best, int least) {
    fpl_search_line reply = {.centipawns = negated(played->centipawns), .mate = negated(played->mate)};
    finding found = find(&lines->reply, &reply, FPL_EXPLANATION_ALLOWS, least);
    if (is_ending(&found)) return best->mate < 0 && played->mate <= best->mate ? nothing : found;
    if (!lines->reply.is_orthodox) return found;
    material_balance balance = fpli_pv_balance(&lines->reply, found.end);
    bool is_lost_anyway = -material_after(&lines->best, found.end) >= fpli_balance_value(&balance);
    return is_lost_anyway || material_lost(lines, found.end) <= 0 ? nothing : found;
}

/* Nor is it said to miss what its own line wins too, now or soon. */
static finding find_missed(comparison *lines, const fpl_search_line *best, int least) {
    finding found = find(&lines->best, best, FPL_EXPLANATION_MISSES, least);
    if (found.kind == PATTERN_NONE || is_ending(&found)) return found;
    fpl_square target = lines->best.steps[0].victim_square;
    if (found.first.square == target && fpli_pv_capture_of(&lines->played, target, 0) <= 2) return nothing;
    if (!lines->best.is_orthodox) return found;
    int taken = value_of(lines->played.steps[0].victim);
    if (found.kind == PATTERN_MATERIAL && taken >= fpli_pv_gain(&lines->best, 0, found.end)) return nothing;
    bool is_won_anyway = material_after(&lines->played, found.end) >= fpli_pv_gain(&lines->best, 0, found.end);
    return is_won_anyway || material_lost(lines, found.end) <= 0 ? nothing : found;
}

/* Which finding to tell: a win or a stalemate given, then another draw, then the most material. */
static int importance(const played_pv *pv, const finding *found) {
    enum { DRAW_WEIGHT = 1000, MATE_WEIGHT = 2000 };
    if (found->kind == PATTERN_NONE) return -1;
    if (found->kind == PATTERN_STALEMATE_GIVEN) return MATE_WEIGHT;
    if (is_ending(found)) return found->kind < PATTERN_STALEMATE ? MATE_WEIGHT : DRAW_WEIGHT;
    if (!pv->is_orthodox) return 0;
    if (found->kind == PATTERN_RECAPTURE) return value_of(found->first.piece);
    material_balance balance = fpli_pv_balance(pv, found->end);
    return fpli_balance_value(&balance);
}

/* A bare count of material misleads where the score shows compensation for it. */
static finding unless_compensated(const played_pv *pv, finding found, int64_t swing) {
    enum { LEAST_PER_PAWN = 60, MOST_PAWNS = 4 };
    int pawns = importance(pv, &found) < MOST_PAWNS ? importance(pv, &found) : MOST_PAWNS;
    bool is_plain = pv->steps[0].victim != FPL_NO_PIECE;
    return found.kind == PATTERN_MATERIAL && !is_plain && swing < pawns * LEAST_PER_PAWN ? nothing : found;
}

static fpl_explanation compare(comparison *lines, const fpl_search_line *played, const fpl_search_line *best, char *out,
                               size_t capacity) {
    int64_t swing = (int64_t)best->centipawns - played->centipawns;
    int least = swing >= MAJOR_SWING ? MAJOR_GAIN : MINOR_GAIN;
    finding allowed = unless_compensated(&lines->reply, find_allowed(lines, played, best, least), swing);
    finding missed = unless_compensated(&lines->best, find_missed(lines, best, least), swing);
    if (importance(&lines->best, &missed) > importance(&lines->reply, &allowed))
        return fpli_coach_put_into_words(&lines->best, &missed, FPL_EXPLANATION_MISSES, out, capacity);
    return fpli_coach_put_into_words(&lines->reply, &allowed, FPL_EXPLANATION_ALLOWS, out, capacity);
}

fpl_status fpl_coach_explain_mistake(const fpl_position *position, const fpl_search_line *played,
                                     const fpl_search_line *best, fpl_explanation *explanation, char *out,
                                     size_t capacity, fpl_error *error) {
    if (played->length == 0) return FAIL(error, FPL_ERROR_ARGUMENT, "The played line has no move to explain");
    comparison lines = {0};
    fpl_status status = fpli_pv_open(&lines.reply, position, played, true, error);
    if (status == FPL_OK) status = fpli_pv_open(&lines.played, position, played, false, error);
    if (status == FPL_OK) status = fpli_pv_open(&lines.best, position, best, false, error);
    if (status == FPL_OK) *explanation = compare(&lines, played, best, out, capacity);
    fpli_pv_close(&lines.played);
    fpli_pv_close(&lines.reply);
    fpli_pv_close(&lines.best);
    return status;
}

fpl_status fpli_coach_explain(const fpl_position *position, const fpl_search_line *played, const fpl_search_line *best,
                              coach_knowledge known, fpl_explanation *explanation, char *out, size_t capacity,
                              fpl_error *error) {
    (void)known;
    return best ? fpl_coach_explain_mistake(position, played, best, explanation, out, capacity, error)
                : fpl_coach_explain_line(position, played, explanation, out, capacity, error);
}
