#include "support/term/canvas.h"

#include "support/term/columns.h"

#include <stdlib.h>
#include <string.h>

area take_top(area *whole, int rows) {
    area taken = {whole->x, whole->y, whole->width, larger(0, smaller(rows, whole->height))};
    whole->y += taken.height;
    whole->height -= taken.height;
    return taken;
}

area take_bottom(area *whole, int rows) {
    rows = larger(0, smaller(rows, whole->height));
    whole->height -= rows;
    return (area){whole->x, whole->y + whole->height, whole->width, rows};
}

void canvas_reset(canvas *self, int width, int height) {
    size_t count = (size_t)width * (size_t)height;
    *self = (canvas){.width = width,
                     .height = height,
                     .cells = resize_array(self->cells, count, sizeof *self->cells),
                     .hotspots = resize_array(self->hotspots, count, sizeof *self->hotspots)};
    for (size_t i = 0; i < count; i++) {
        self->cells[i] = (cell){.text = " "};
        self->hotspots[i] = (hotspot){0};
    }
}

cell *cell_at(const canvas *self, int x, int y) {
    return x >= 0 && x < self->width && y >= 0 && y < self->height ? &self->cells[y * self->width + x] : NULL;
}

/* Half of a wide character cannot be shown, so its other half is blanked. */
static void replace_cell(canvas *self, int x, int y, cell next) {
    cell *old = cell_at(self, x, y);
    if (!old) return;
    if (!*old->text) old[-1] = (cell){" ", old->drawn_with};
    if (x + 1 < self->width && !*old[1].text) old[1] = (cell){" ", old->drawn_with};
    *old = next;
}

void fill_area(canvas *self, area where, uint8_t paper) {
    for (int y = where.y; y < where.y + where.height; y++)
        for (int x = where.x; x < where.x + where.width; x++) replace_cell(self, x, y, (cell){" ", {.paper = paper}});
    set_hotspot(self, where, (hotspot){0});
}

void reverse_area(canvas *self, area where) {
    for (int y = where.y; y < where.y + where.height; y++)
        for (int x = where.x; x < where.x + where.width; x++)
            if (cell_at(self, x, y)) cell_at(self, x, y)->drawn_with.effects |= EFFECT_REVERSE;
}

/* Puts the text's first character, with any of no width after it, unless it would pass `right`. */
static extent put_character(canvas *self, int x, int y, int right, pen with, const char *text) {
    extent size = first_character(text);
    for (extent next; text[size.bytes] && (next = first_character(text + size.bytes)).columns == 0;)
        size.bytes += next.bytes;
    cell *place = cell_at(self, x, y);
    if (!place || size.columns == 0 || x + (int)size.columns > smaller(right, self->width)) return size;
    cell next = {.drawn_with = with};
    if (with.paper == 0) next.drawn_with.paper = place->drawn_with.paper;
    memcpy(next.text, text, size.bytes < sizeof next.text ? size.bytes : first_character(text).bytes);
    if (size.columns == 2) replace_cell(self, x + 1, y, (cell){.text = " "});
    replace_cell(self, x, y, next);
    if (size.columns == 2) place[1] = (cell){.drawn_with = next.drawn_with};
    return size;
}

int put_text(canvas *self, area where, pen with, const char *text) {
    if (where.width <= 0 || where.height <= 0) return 0;
    buffer shown = {0};
    add_clipped(&shown, text, (size_t)where.width);
    int x = where.x;
    for (const char *rest = shown.data; *rest;) {
        extent size = put_character(self, x, where.y, where.x + where.width, with, rest);
        rest += size.bytes;
        x += (int)size.columns;
    }
    buffer_free(&shown);
    return x - where.x;
}

/* Reads ECMA-48's Select Graphic Rendition, from its first parameter, and returns what follows it. */
static const char *read_rendition(const char *code, pen *with) {
    enum { FIRST_INK = 30, PALETTE_INK = 38, PALETTE_PAPER = 48 };
    char *end = NULL;
    do {
        long number = strtol(code, &end, 10);
        if (number == PALETTE_INK || number == PALETTE_PAPER)
            *(number == PALETTE_INK ? &with->ink : &with->paper) = (uint8_t)strtol(end + strlen(";5;"), &end, 10);
        else if (number > FIRST_INK)
            with->ink = (uint8_t)(number - FIRST_INK);
        else if (number > 0)
            with->effects |= number == 1 ? EFFECT_BOLD : number == 2 ? EFFECT_FAINT : EFFECT_REVERSE;
        else
            *with = (pen){0};
        code = end + 1;
    } while (*end == ';');
    return code;
}

void put_styled(canvas *self, area where, const char *text) {
    pen with = {0};
    for (int x = where.x, y = where.y; *text && y < where.y + where.height;) {
        if (*text == '\x1b') {
            text = read_rendition(text + strlen("\x1b["), &with);
        } else if (*text == '\n') {
            text++;
            x = where.x;
            y++;
        } else {
            extent size = put_character(self, x, y, where.x + where.width, with, text);
            text += size.bytes;
            x += (int)size.columns;
        }
    }
}

void set_hotspot(canvas *self, area where, hotspot meaning) {
    for (int y = where.y; y < where.y + where.height; y++)
        for (int x = where.x; x < where.x + where.width; x++)
            if (cell_at(self, x, y)) self->hotspots[y * self->width + x] = meaning;
}

hotspot hotspot_at(const canvas *self, int x, int y) {
    return cell_at(self, x, y) ? self->hotspots[y * self->width + x] : (hotspot){0};
}
