/* A prompt on the full screen. */
#include "support/prompt/board_prompt.h"
#include "support/term/character_board.h"
#include "support/term/page.h"
#include "support/term/piece_view.h"

#include <stdio.h>
#include <string.h>

void put_buttons(canvas *out, area where, const style *look, const char *const *names,
                 bool (*offers)(const void *owner, const char *button), const void *owner) {
    static const pen on_light = {236, 253};
    static const pen on_dark = {252, 238};
    pen with = {0};
    if (look->has_colour) with = look->is_dark ? on_dark : on_light;
    for (size_t i = 0; names[i]; i++) {
        if (!offers(owner, names[i])) continue;
        char label[16];
        area box = where;
        box.width = snprintf(label, sizeof label, look->has_colour ? " %s " : "[%s]", names[i]);
        if (box.width > where.width) return;
        put_text(out, box, with, label);
        set_hotspot(out, box, (hotspot){HOTSPOT_BUTTON, (int32_t)i});
        where.x += box.width + 1;
        where.width -= box.width + 1;
    }
}

/* The choice among moves, over the board */

static void put_choices(canvas *out, const layout *places, const board_prompt *self, const board_view *view) {
    enum { FRAME_COLOUR = 236, LABEL_INK = 253, TALLEST = 6 };
    const choice_list *asked = &self->asked;
    bool has_colour = self->look.has_colour;
    int rows = places->scale.rows < LEAST_DRAWING_ROWS ? 1 : smaller(places->scale.rows, TALLEST);
    int width = larger(2 * rows, 4);
    int step = width;
    for (size_t i = 0; i < asked->count; i++)
        step = larger(step, (int)strlen(san_of(view->position, asked->moves[i]).text));
    int across = larger(1, smaller((int)asked->count, (smaller(places->board.width, out->width) - 3) / (step + 1)));
    int down = ((int)asked->count + across - 1) / across;
    area frame = {0, 0, across * (step + 1) + 3, down * (rows + 1) + 1 + (rows > 1)};
    frame.x = larger(0, places->board.x + (places->board.width - frame.width + 2) / 2);
    frame.y = larger(0, places->board.y + (places->board.height - frame.height) / 2);
    fill_area(out, frame, has_colour ? FRAME_COLOUR : 0);
    for (int i = 0; i < (int)asked->count; i++) {
        area slot = {frame.x + 2 + i % across * (step + 1), frame.y + 1 + i / across * (rows + 1), step, rows + 1};
        area box = {slot.x + (step - width) / 2, slot.y, width, rows};
        bool is_current = (size_t)i == asked->current;
        fill_area(out, box, !has_colour ? 0 : is_current ? CURSOR_COLOUR : WOOD_COLOUR);
        put_piece(out, box, view, piece_of_choice(self, asked->moves[i]), &self->look);
        if (is_current && !has_colour) reverse_area(out, box);
        move_name name = san_of(view->position, asked->moves[i]);
        int length = (int)strlen(name.text);
        put_text(out, (area){slot.x + (step - length) / 2, slot.y + rows, length, 1}, (pen){has_colour ? LABEL_INK : 0},
                 name.text);
        set_hotspot(out, slot, (hotspot){HOTSPOT_CHOICE, i});
    }
}

/* Messages and the prompt */

static void put_prompt(canvas *out, area where, const board_prompt *self) {
    int used = put_text(out, (area){where.x, where.y, where.width * 3 / 4, where.height},
                        effect_pen(&self->look, EFFECT_BOLD), prompt_of(self).text);
    draw_line_editor(out, (area){where.x + used, where.y, where.width - used, where.height}, &self->editor);
}

static bool fits(const page *text, int rows) {
    return !text->has_split_text && (int)text->line_count <= rows;
}

/* Text that the panel cannot hold gets the window's whole width, over the board. */
static void put_sheet(canvas *out, board_prompt *self, const char *messages) {
    area window = {0, 0, out->width, out->height};
    page text = {.width = (size_t)out->width};
    add_styled_lines(&text, messages);
    area prompt = take_bottom(&window, 1);
    area sheet = take_bottom(&window, (int)text.line_count + 1);
    fill_area(out, (area){0, sheet.y, out->width, sheet.height + 1}, 0);
    area rule = take_top(&sheet, sheet.height > 1);
    size_t hidden = text.line_count - (size_t)sheet.height;
    if (self->sheet_scrolled > hidden) self->sheet_scrolled = hidden;
    pen faint = effect_pen(&self->look, EFFECT_FAINT);
    for (int x = 0; x < out->width; x++)
        put_text(out, (area){x, rule.y, 1, rule.height}, faint, self->look.has_unicode ? "─" : "-");
    put_text(out, (area){2, rule.y, rule.width - 2, rule.height}, faint,
             hidden > 0 ? " PgUp and PgDn scroll, Esc closes " : " Esc closes ");
    put_page(out, sheet, &text, self->sheet_scrolled, NO_LINK, self->look.has_colour);
    put_prompt(out, prompt, self);
    page_free(&text);
}

/* Messages stand above the prompt, and long ones grow upwards over the panel. */
static void put_foot(canvas *out, const layout *places, board_prompt *self, const char *announcement) {
    enum { LEAST_ROWS_FOR_BUTTONS = 4, LEAST_ROWS_FOR_A_GAP = 30 };
    area foot = places->foot;
    buffer messages = {0};
    if (!places->is_board_whole) buffer_add(&messages, "The window is too small for the board.\n");
    buffer_add(&messages, announcement);
    buffer_add(&messages, buffer_text(&self->notes));
    page text = {.width = (size_t)larger(foot.width, 1)};
    add_styled_lines(&text, buffer_text(&messages));
    if (foot.height >= LEAST_ROWS_FOR_BUTTONS && self->hooks->buttons)
        put_buttons(out, take_bottom(&foot, 1), &self->look, self->hooks->buttons, self->hooks->offers, self->owner);
    if (out->height >= LEAST_ROWS_FOR_A_GAP && places->is_beside) take_bottom(&foot, 1);
    area prompt = take_bottom(&foot, 1);
    area above = {foot.x, places->panel.y, foot.width, prompt.y - places->panel.y};
    self->has_sheet = self->notes.length > 0 && !fits(&text, above.height);
    if (self->has_sheet) {
        put_sheet(out, self, messages.data);
    } else {
        area lines = take_bottom(&above, (int)text.line_count);
        fill_area(out, lines, 0);
        if (lines.height > foot.height) fill_area(out, take_bottom(&above, 1), 0);
        put_page(out, lines, &text, 0, NO_LINK, self->look.has_colour);
        fill_area(out, prompt, 0);
        put_prompt(out, prompt, self);
    }
    page_free(&text);
    buffer_free(&messages);
}

void put_board_prompt(canvas *out, layout places, board_prompt *self, const board_view *view,
                      const char *announcement) {
    if (places.foot.height == 0) places.panel = places.foot = (area){0, out->height - 1, out->width, 1};
    put_foot(out, &places, self, announcement);
    if (self->asked.count > 0) put_choices(out, &places, self, view);
}
