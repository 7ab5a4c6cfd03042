/* The pieces of chess, the duck and a plaque for a letter, in block elements, drawn cell by cell for squares that are
 * too small for a good silhouette.
 */
#ifndef APP_SUPPORT_TERM_SPRITES_H
#define APP_SUPPORT_TERM_SPRITES_H

#include "support/term/canvas.h"

/* The area is twice as wide as high. False if there is no sprite of that name and size. */
bool draw_sprite(canvas *out, area where, uint8_t ink, const char *name);

#endif
