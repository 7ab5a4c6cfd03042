#include "support/term/layout.h"

#include "support/term/player_card.h"

enum { GUTTER = 2, MARGIN = 2, NARROWEST_PANEL = 20, LARGE_CARD_COLUMNS = 42 };

/* From these heights on, a window has a heading; blank rows around the body; and margins and large cards. */
enum { HEADED_ROWS = 16, ROOMY_ROWS = 23, TALL_ROWS = 38 };

/* Spare columns go to the margins first, and then to the panel. */
static void place_beside(layout *self, area window, const board_view *view, const style *look, panel_needs needs) {
    int spare = window.width - self->board.width - GUTTER;
    int margins = spare > needs.least_columns + 2 * MARGIN ? 2 * MARGIN : spare > NARROWEST_PANEL;
    int width = smaller(spare - margins, needs.most_columns);
    int left = (spare - width) / 3;
    self->is_beside = true;
    self->board.x = window.x + left;
    self->board.y = window.y + larger(0, window.height - self->board.height + 1) / 2;
    self->panel =
        (area){self->board.x + self->board.width + GUTTER + smaller(left, MARGIN), window.y, width, window.height};
    take_top(&self->panel, window.height >= TALL_ROWS);
    take_bottom(&self->panel, window.height >= TALL_ROWS);
    bool is_large = look->has_colour && look->has_unicode && width >= LARGE_CARD_COLUMNS && window.height >= TALL_ROWS;
    int rows = is_large ? LARGE_CARD_ROWS : SMALL_CARD_ROWS;
    int gap = window.height >= ROOMY_ROWS;
    self->body = self->panel;
    self->foot = take_bottom(&self->body, smaller(needs.foot_rows, larger(2, window.height / 3)));
    take_bottom(&self->body, is_large);
    self->heading = take_top(&self->body, window.height >= HEADED_ROWS ? needs.heading_rows : 0);
    take_top(&self->body, is_large && self->heading.height > 0);
    self->cards[far_side(view)] = take_top(&self->body, rows);
    self->cards[fpl_opponent(far_side(view))] = take_bottom(&self->body, rows);
    take_top(&self->body, gap);
    take_bottom(&self->body, gap);
}

/* The cards shrink before the foot does, unless they hold hands. */
static void place_under(layout *self, area window, const board_view *view, panel_needs needs) {
    enum { LEAST_FOOT_ROWS = 4 };
    bool has_hands = fpl_variant_traits_of(fpl_position_variant(view->position)) & FPL_VARIANT_HANDS;
    int width = smaller(window.width, larger(self->board.width, needs.most_columns));
    area rest = {window.x + (window.width - width) / 2, window.y, width, window.height};
    int spare = window.height - self->board.height;
    int rows = SMALL_CARD_ROWS;
    if (spare < 2 * rows + (has_hands ? 1 : needs.foot_rows)) rows = spare > 2;
    self->cards[far_side(view)] = take_top(&rest, rows);
    self->board.x = rest.x + larger(0, width - self->board.width) / 2;
    self->board.y = take_top(&rest, self->board.height).y;
    self->cards[fpl_opponent(far_side(view))] = take_top(&rest, rows);
    self->panel = self->body = rest;
    self->foot = take_bottom(&self->body, smaller(needs.foot_rows, larger(LEAST_FOOT_ROWS, rest.height / 2)));
}

layout lay_out(area window, const board_view *view, const style *look, panel_needs needs) {
    enum { ROWS_UNDER_BOARD = 9 };
    layout self = {0};
    bool fits_beside = false;
    bool fits_under = false;
    for (int rows = MOST_RANK_ROWS; rows > 0 && !fits_beside && !fits_under; rows--)
        for (int labels = LABELS_OWN; labels >= LABELS_INSIDE && !fits_beside && !fits_under; labels--) {
            self.scale = (board_scale){rows, (board_labels)labels};
            if (!measure_board(view, look, self.scale, &self.board)) continue;
            int columns = window.width - self.board.width;
            int spare_rows = window.height - self.board.height;
            fits_beside = rows > 1 ? columns >= GUTTER + needs.least_columns && spare_rows >= 0
                                   : columns >= GUTTER + NARROWEST_PANEL;
            fits_under = columns >= 0 && spare_rows >= ROWS_UNDER_BOARD;
        }
    self.is_board_whole = self.board.width <= window.width && self.board.height <= window.height;
    if (fits_beside)
        place_beside(&self, window, view, look, needs);
    else
        place_under(&self, window, view, needs);
    return self;
}

area room_for_text(canvas *out, const layout *places, int rows, int kept_rows) {
    if (rows <= places->body.height) return places->body;
    area room = places->panel;
    take_bottom(&room, kept_rows);
    fill_area(out, room, 0);
    return room;
}
