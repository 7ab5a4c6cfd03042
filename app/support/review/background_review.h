/* A game's review by the built-in engine, on every core, while the caller goes on reading keys. */
#ifndef APP_SUPPORT_REVIEW_BACKGROUND_REVIEW_H
#define APP_SUPPORT_REVIEW_BACKGROUND_REVIEW_H

#include "support/review/game_review.h"

/* How often a caller that waits should look. */
enum { REVIEW_GLANCE_MS = 25 };

typedef struct background_review background_review;

/* Judges the turns from `first` on, in order. Until it is stopped, read only the turns that count_judged covers.
 * `weights` is as weights_open takes it. */
fpl_status background_review_start(background_review **out, game_review *review, size_t first, const char *weights,
                                   fpl_error *error);

/* The index of the first turn, from `first` on, that is still to be judged. A failure on any thread is returned. */
fpl_status count_judged(background_review *self, size_t *count, fpl_error *error);

/* Ends the searches at once, frees it and sets it to NULL, which it may be already. Judged turns stay in the review. */
void background_review_stop(background_review **running);

#endif
