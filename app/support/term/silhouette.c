/* A cell is taken as 8 by 8 dots. The picture is filled in dots, and each cell gets the block that is most like them.
 */
#include "support/term/silhouette.h"

#include "support/base/words.h"
#include "support/term/svg_path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DOTS = 8, PICTURE_SIDE = 100 };

typedef struct raster {
    int width, height; /* in dots */
    double matrix[6];  /* as SVG has it */
    int *crossings;    /* for each dot, the present path's edges just before it: down less up */
    uint64_t *cells;   /* a byte for each row of dots, from the top; the low bit is the left */
} raster;

static point to_dots(const raster *self, point at) {
    const double *m = self->matrix;
    return (point){(m[0] * at.x + m[2] * at.y + m[4]) * self->width / PICTURE_SIDE,
                   (m[1] * at.x + m[3] * at.y + m[5]) * self->height / PICTURE_SIDE};
}

static void add_edge(void *context, point from, point to) {
    raster *self = context;
    from = to_dots(self, from);
    to = to_dots(self, to);
    int end = smaller((int)lround(fmax(from.y, to.y)), self->height);
    for (int y = larger((int)lround(fmin(from.y, to.y)), 0); y < end; y++) {
        int x = larger((int)lround(from.x + (to.x - from.x) * (y + 0.5 - from.y) / (to.y - from.y)), 0);
        if (x < self->width) self->crossings[y * self->width + x] += to.y > from.y ? 1 : -1;
    }
}

/* By the nonzero winding rule. */
static void fill_path(raster *self, const char *data) {
    memset(self->crossings, 0, (size_t)self->width * (size_t)self->height * sizeof *self->crossings);
    flatten_path(data, add_edge, self);
    for (int y = 0; y < self->height; y++)
        for (int x = 0, winding = 0; x < self->width; x++)
            if ((winding += self->crossings[y * self->width + x]) != 0)
                self->cells[y / DOTS * (self->width / DOTS) + x / DOTS] |= (uint64_t)1 << (y % DOTS * DOTS + x % DOTS);
}

static void fill_picture(raster *self, const char *picture) {
    static const char group[] = "<g transform=\"matrix(";
    static const char path[] = "<path d=\"";
    static const double identity[6] = {1, 0, 0, 1, 0, 0};
    memcpy(self->matrix, identity, sizeof identity);
    for (const char *tag = picture; (tag = strchr(tag, '<')); tag++) {
        if (starts_with(tag, "</g>")) {
            memcpy(self->matrix, identity, sizeof identity);
        } else if (starts_with(tag, group)) {
            char *end = NULL;
            for (size_t i = 0; i < COUNT_OF(identity); i++)
                self->matrix[i] = strtod(end ? end : tag + strlen(group), &end);
        } else if (starts_with(tag, path) && !starts_with(strchr(tag + strlen(path), '"'), "\" fill=\"none\"")) {
            fill_path(self, tag + strlen(path));
        }
    }
}

#define LOWER(eighths) (UINT64_MAX << DOTS * (DOTS - (eighths)))
#define LEFT(eighths) (UINT64_C(0x0101010101010101) * ((1U << (eighths)) - 1))

/* With ink and paper exchanged, these give all the block elements that common fonts have. */
static const struct block {
    const char *text;
    uint64_t dots;
} blocks[] = {
    {" ", 0},
    {"▄", LOWER(4)},
    {"▌", LEFT(4)},
    {"▖", LOWER(4) & LEFT(4)},
    {"▗", LOWER(4) & ~LEFT(4)},
    {"▘", ~LOWER(4) & LEFT(4)},
    {"▝", ~LOWER(4) & ~LEFT(4)},
    {"▂", LOWER(2)},
    {"▆", LOWER(6)},
    {"▃", LOWER(3)},
    {"▅", LOWER(5)},
    {"▁", LOWER(1)},
    {"▇", LOWER(7)},
    {"▎", LEFT(2)},
    {"▊", LEFT(6)},
    {"▍", LEFT(3)},
    {"▋", LEFT(5)},
};

static int count_dots(uint64_t dots) {
    int count = 0;
    for (; dots; dots &= dots - 1) count++;
    return count;
}

static void draw_dots(canvas *out, int x, int y, uint8_t ink, uint64_t dots) {
    const struct block *best = blocks;
    bool is_inverse = false;
    int least_wrong = DOTS * DOTS;
    for (const struct block *each = blocks; each < blocks + COUNT_OF(blocks) && least_wrong > 0; each++) {
        int wrong = count_dots(dots ^ each->dots);
        if (smaller(wrong, DOTS * DOTS - wrong) >= least_wrong) continue;
        least_wrong = smaller(wrong, DOTS * DOTS - wrong);
        is_inverse = least_wrong < wrong;
        best = each;
    }
    const cell *place = cell_at(out, x, y);
    if (!place || (best == blocks && !is_inverse)) return;
    uint8_t paper = place->drawn_with.paper;
    put_text(out, (area){x, y, 1, 1}, is_inverse ? (pen){paper, ink} : (pen){ink, paper}, best->text);
}

void draw_silhouette(canvas *out, area where, uint8_t ink, const char *picture) {
    size_t count = (size_t)where.width * (size_t)where.height;
    raster dots = {.width = where.width * DOTS,
                   .height = where.height * DOTS,
                   .crossings = allocate_zeroed(count * DOTS * DOTS * sizeof *dots.crossings),
                   .cells = allocate_zeroed(count * sizeof *dots.cells)};
    fill_picture(&dots, picture);
    for (int i = 0; i < (int)count; i++)
        draw_dots(out, where.x + i % where.width, where.y + i / where.width, ink, dots.cells[i]);
    free(dots.crossings);
    free(dots.cells);
}
