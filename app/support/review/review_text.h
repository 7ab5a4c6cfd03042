/* Reviews as people read them, and as JSON. A `position` is the one before the reviewed turn. */
#ifndef APP_SUPPORT_REVIEW_REVIEW_TEXT_H
#define APP_SUPPORT_REVIEW_REVIEW_TEXT_H

#include "support/json/json.h"
#include "support/review/game_review.h"

/* "Blunder" */
const char *grade_title(fpl_grade grade);

/* "??" */
const char *grade_sign(fpl_grade grade);

/* "Blunder (+0.30 to -2.50): allows mate in one (12. Qh7#)." It does not give the better move away. */
void add_verdict(buffer *out, fpl_notation notation, const fpl_position *position, const fpl_review *review);

/* The same, with "h6 was better." */
void add_verdict_and_better(buffer *out, fpl_notation notation, const fpl_position *position, const fpl_review *review);

/* "accuracy 74%; 1 inaccuracy, 0 mistakes, 1 blunder in 31 moves; worst 3... Nf6??" */
void add_report_card(buffer *out, fpl_notation notation, const game_review *reviewed, fpl_colour side);

#ifdef HAVE_JANSSON
/* {"san", "grade", "best", "refutation", "reason"}, as docs/coach.md describes them. */
json_t *json_review(const fpl_position *position, const fpl_review *review);

/* {"accuracy", "moves", "inaccuracies", "mistakes", "blunders"}, or null for a side that was not judged. */
json_t *json_report_card(const game_review *reviewed, fpl_colour side);
#endif

#endif
