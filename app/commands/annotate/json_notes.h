#ifndef APP_COMMANDS_ANNOTATE_JSON_NOTES_H
#define APP_COMMANDS_ANNOTATE_JSON_NOTES_H

#include "support/base/buffer.h"
#include "support/review/game_review.h"

/* One game's line of `annotate --json`. Adds nothing in a build without jansson. */
void add_notes_as_json(buffer *out, uint64_t number, const game_review *reviewed);

#endif
