/* The running log that a script gets, and a terminal that cannot move its cursor. */
#include "commands/play/session.h"

#include <stdlib.h>

static int compare_pieces(const void *a, const void *b) {
    static const char worth[FPL_TYPE_LIMIT] = {
        [FPL_QUEEN] = 5, [FPL_ROOK] = 4, [FPL_BISHOP] = 3, [FPL_KNIGHT] = 2, [FPL_PAWN] = 1};
    fpl_piece first = *(const fpl_piece *)a;
    fpl_piece second = *(const fpl_piece *)b;
    int order = worth[fpl_piece_type_of(second)] - worth[fpl_piece_type_of(first)];
    return order != 0 ? order : first - second;
}

static void draw_captures(buffer *out, const session *self, fpl_colour taker) {
    enum { MOST_SHOWN = 20 };
    const fpl_position *position = fpl_game_position(self->game);
    if (fpl_variant_traits_of(fpl_position_variant(position)) & FPL_VARIANT_HANDS) return; /* the hands show them */
    fpl_piece pieces[MOST_SHOWN];
    size_t count = 0;
    for (size_t ply = 0; ply < fpl_position_plies(position) && count < MOST_SHOWN; ply++) {
        pieces[count] = fpl_position_captured_at(position, ply);
        count += fpl_piece_colour(pieces[count]) == fpl_opponent(taker);
    }
    qsort(pieces, count, sizeof *pieces, compare_pieces);
    draw_pieces(out, fpl_position_variant(position), pieces, count, &self->prompt.look);
}

static void draw_player(buffer *out, const session *self, fpl_colour colour) {
    enum { NAME_COLUMNS = 42 };
    if (fpl_game_clock_state(self->game) == FPL_CLOCK_NONE) return;
    bool is_to_move = is_ongoing(self) && side_to_move(self) == colour;
    bool is_running = is_to_move && fpl_game_clock_state(self->game) == FPL_CLOCK_RUNNING;
    bool is_low = fpl_game_time_left(self->game, colour, game_time(self)) < TENTHS_BELOW;
    draw_name(out, shown_name(self, colour), is_to_move, NAME_COLUMNS, &self->prompt.look);
    buffer_printf(out, "  %s %s %s ",
                  styled(&self->prompt.look, !is_running ? ""
                                             : is_low    ? "\x1b[1;7;31m"
                                                         : "\x1b[1;7m"),
                  clock_text_of(self, colour).text, styled(&self->prompt.look, STYLE_RESET));
    draw_captures(out, self, colour);
    buffer_add(out, "\n");
}

void show_log(session *self) {
    buffer out = {0};
    if (self->prompt.needs_drawing) {
        board_view view;
        view_prompt(&view, &self->prompt);
        draw_player(&out, self, far_side(&view));
        draw_board(&out, &view, &self->prompt.look);
        draw_player(&out, self, fpl_opponent(far_side(&view)));
        announce(&out, self);
    }
    fputs(buffer_text(&out), stdout);
    buffer_free(&out);
    print_notes(&self->prompt);
    self->prompt.needs_drawing = false;
}
