#include "coach/coach.h"

#include <math.h>

enum { CENTIPAWN_SCALE = 250, SHORT_MATE = 3 };

static const double least_loss[GRADE_COUNT] = {[GRADE_INACCURACY] = 7, [GRADE_MISTAKE] = 14, [GRADE_BLUNDER] = 22};

double winning_chances(const fpl_search_line *line) {
    if (line->mate != 0) return line->mate > 0 ? 100 : 0;
    return 100 / (1 + exp(-(double)line->centipawns / CENTIPAWN_SCALE));
}

/* Worth a remark even where the game is decided either way. */
static bool overlooks_short_mate(const fpl_search_line *played, const fpl_search_line *best) {
    if (best->mate > 0) return best->mate <= SHORT_MATE && (played->mate <= 0 || (best->mate == 1 && played->mate > 1));
    return best->mate == 0 && played->mate == -1;
}

grade grade_move(const fpl_search_line *played, const fpl_search_line *best) {
    if (played->length == 0 || best->length == 0 || played->moves[0] == best->moves[0]) return GRADE_SOUND;
    double loss = winning_chances(best) - winning_chances(played);
    for (grade worst = GRADE_BLUNDER; worst > GRADE_SOUND; worst--)
        if (loss >= least_loss[worst]) return worst;
    return overlooks_short_mate(played, best) ? GRADE_INACCURACY : GRADE_SOUND;
}
