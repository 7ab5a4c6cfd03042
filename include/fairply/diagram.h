/* Positions as SVG pictures. They hold no script, style sheet or outside reference, so a page may embed several. */
#ifndef FAIRPLY_DIAGRAM_H
#define FAIRPLY_DIAGRAM_H

#include <fairply/position.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t fpl_ink;
enum { FPL_INK_GREEN = 0, FPL_INK_RED = 1, FPL_INK_BLUE = 2, FPL_INK_YELLOW = 3 };

/* An arrow, or a ring round the square if `from` and `to` are the same. */
typedef struct fpl_diagram_mark {
    fpl_square from, to;
    fpl_ink ink;
} fpl_diagram_mark;

typedef uint32_t fpl_diagram_flags;
enum {
    FPL_DIAGRAM_FLIPPED = 1,        /* Black below */
    FPL_DIAGRAM_NO_COORDINATES = 2, /* nor the frame that holds them and the dot of the side to move */
    FPL_DIAGRAM_NO_LAST_MOVE = 4,
    FPL_DIAGRAM_NO_CHECK = 8
};

enum { FPL_MAX_DIAGRAM_WIDTH = 100000 };

typedef struct fpl_diagram_options {
    size_t size;
    fpl_diagram_flags flags;
    uint32_t width;     /* in pixels; 0 gives each square 50 */
    fpl_move last_move; /* only its squares count. FPL_NO_MOVE takes the position's own */
    const fpl_diagram_mark *marks;
    size_t mark_count;
    /* Plain UTF-8 for screen readers. By default the title says who is to move, and the description lists the pieces
     * and marks. */
    const char *title, *description;
} fpl_diagram_options;

/* `length` receives the length of the whole text. Refuses a square off the board, an unknown ink and a width past the
 * limit. */
FPL_API fpl_status fpl_diagram_write(const fpl_position *position, const fpl_diagram_options *options, char *out,
                                     size_t capacity, size_t *length, fpl_error *error);

/* One piece as a square picture with no background, for a board of your own. The empty text if the variant lacks it. */
FPL_API size_t fpl_diagram_write_piece(const fpl_variant *variant, fpl_piece piece, char *out, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
