/* Chooses what to say of one line. */
#include "coach/finding.h"

enum { RECAPTURE_PLIES = 4 };

/* What the move before the line captured counts against the line if that move is the mistake being explained, or if the
 * line soon recaptures. */
static void count_deficit(played_pv *pv, fpl_explanation_kind kind) {
    if (pv->start == 0 || !pv->values->are_known) return;
    if (kind == FPL_EXPLANATION_ALLOWS || fpli_pv_capture_of(pv, fpli_pv_last_square(pv), 0) <= RECAPTURE_PLIES)
        fpli_pv_count_deficit(pv, kind == FPL_EXPLANATION_ALLOWS);
}

static finding find_recapture(played_pv *pv) {
    if (pv->given == 0 || fpli_pv_worth(pv, 0) == 0 || pv->steps[0].victim_square != fpli_pv_last_square(pv))
        return nothing;
    return (finding){.kind = PATTERN_RECAPTURE, .end = 1, .first = {pv->steps[0].victim, pv->steps[0].to}};
}

/* Material is not mentioned where the score is a mate. */
finding fpli_coach_find(played_pv *pv, const fpl_search_line *line, fpl_explanation_kind kind, int least) {
    finding found = fpli_coach_find_ending(pv, line);
    if (found.kind != PATTERN_NONE || line->mate != 0) return found;
    count_deficit(pv, kind);
    found = fpli_coach_find_gain(pv, least);
    return found.kind == PATTERN_NONE && kind != FPL_EXPLANATION_ALLOWS ? find_recapture(pv) : found;
}

fpl_status fpli_coach_explain_line(const fpl_position *position, const fpl_search_line *line, coach_knowledge known,
                                   fpl_explanation *explanation, char *out, size_t capacity, fpl_error *error) {
    material_values values;
    fpl_status status = fpli_coach_find_values(&values, position, known.weights, error);
    if (status != FPL_OK) return status;
    played_pv pv;
    status = fpli_pv_open(&pv, position, line, false, &values, error);
    if (status == FPL_OK) {
        finding found = fpli_coach_find(&pv, line, FPL_EXPLANATION_ACHIEVES, MAJOR_GAIN);
        if (found.kind == PATTERN_NONE || found.kind == PATTERN_RECAPTURE)
            found = fpli_coach_find(&pv, line, FPL_EXPLANATION_ACHIEVES, MINOR_GAIN);
        *explanation = fpli_coach_put_into_words(&pv, &found, &nothing, FPL_EXPLANATION_ACHIEVES, out, capacity);
    }
    fpli_pv_close(&pv);
    return status;
}

fpl_status fpl_coach_explain_line(const fpl_position *position, const fpl_search_line *line,
                                  fpl_explanation *explanation, char *out, size_t capacity, fpl_error *error) {
    return fpli_coach_explain_line(position, line, (coach_knowledge){0}, explanation, out, capacity, error);
}
