/* The built-in engine's line for a position, which deepens on a thread while the caller goes on reading keys. */
#ifndef APP_SUPPORT_ENGINE_LIVE_ANALYSIS_H
#define APP_SUPPORT_ENGINE_LIVE_ANALYSIS_H

#include "support/engine/kept_line.h"

/* A position is searched no longer, so that an idle screen costs nothing. */
enum { LIVE_ANALYSIS_MS = 20000 };

typedef struct live_analysis live_analysis;

/* `weights` is as weights_open takes it. Free it in either case. */
fpl_status live_analysis_new(live_analysis **out, const char *weights, fpl_error *error);
void live_analysis_free(live_analysis *self);

/* Starts on the position, unless it is the last one given, and returns at once. `line` receives the best so far, which
 * may be empty. */
fpl_status analyse_live(live_analysis *self, const fpl_position *position, kept_line *line, bool *is_deepening,
                        fpl_error *error);

#endif
