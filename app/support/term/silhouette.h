/* The outline of a drawing, filled, in Unicode's block elements. */
#ifndef APP_SUPPORT_TERM_SILHOUETTE_H
#define APP_SUPPORT_TERM_SILHOUETTE_H

#include "support/term/canvas.h"

/* Fits the picture to the area, and leaves the cells around it as they are. It is SVG as the library writes a piece:
 * paths in a box of 100 by 100, each perhaps in a group with a matrix. */
void draw_silhouette(canvas *out, area where, uint8_t ink, const char *picture);

#endif
