#include "base/compiler.h"

#include <fairply/coach.h>

enum { SHORT_MATE = 3, LOPSIDED = 700 };

/* The winning chances that a move must lose to earn each grade. */
static const double least_loss[] = {[FPL_GRADE_INACCURACY] = 7, [FPL_GRADE_MISTAKE] = 14, [FPL_GRADE_BLUNDER] = 22};

/* e to the power of -centipawns / 250, by repeated squaring, since the library does without libm. */
static double odds_against(int32_t centipawns) {
    enum { DECISIVE = 100000 }; /* a power that a double still holds */
    uint32_t exponent = centipawns < 0 ? 0U - (uint32_t)centipawns : (uint32_t)centipawns;
    if (exponent > DECISIVE) exponent = DECISIVE;
    double base = 1.0040080106773419; /* e to the power of 1 / 250 */
    double power = 1;
    for (; exponent > 0; exponent >>= 1) {
        if (exponent & 1) power *= base;
        base *= base;
    }
    return centipawns < 0 ? power : 1 / power;
}

/* The logistic curve. */
double fpl_coach_winning_chances(const fpl_search_line *line) {
    if (line->mate != 0) return line->mate > 0 ? 100 : 0;
    return 100 / (1 + odds_against(line->centipawns));
}

/* Engines differ most over how far a won game is won, so that earns no blame. */
static double chances_for_grade(const fpl_search_line *line) {
    return fpl_coach_winning_chances(
        &(fpl_search_line){.centipawns = clamp(line->centipawns, -LOPSIDED, LOPSIDED), .mate = line->mate});
}

/* This is an inaccuracy even where the game is decided either way. */
static bool overlooks_short_mate(const fpl_search_line *played, const fpl_search_line *best) {
    if (best->mate > 0) return best->mate <= SHORT_MATE && (played->mate <= 0 || (best->mate == 1 && played->mate > 1));
    return best->mate == 0 && played->mate == -1;
}

fpl_grade fpl_coach_grade(const fpl_search_line *played, const fpl_search_line *best) {
    if (played->length == 0 || best->length == 0 || played->moves[0] == best->moves[0]) return FPL_GRADE_SOUND;
    double loss = chances_for_grade(best) - chances_for_grade(played);
    for (fpl_grade grade = FPL_GRADE_BLUNDER; grade > FPL_GRADE_SOUND; grade--)
        if (loss >= least_loss[grade]) return grade;
    return overlooks_short_mate(played, best) ? FPL_GRADE_INACCURACY : FPL_GRADE_SOUND;
}
