/* What the keys and the mouse do. */
#include "commands/pgn/view/viewer.h"
#include "support/cli/report.h"

#include <inttypes.h>

const char *const key_help[][2] = {
    {"Right, Left", "Next and previous move (l, h)"},
    {"Home, End", "Start, and end of line (g, G)"},
    {"Down", "Into a variation (j)"},
    {"Up", "Out of it (k)"},
    {"m, M", "Next, previous mistake"},
    {"a", "The engine's line"},
    {"Enter", "Try your own moves"},
    {"n, p", "Next and previous game"},
    {"12 Enter", "Game 12"},
    {"f", "Flip the board"},
    {"t", "Tags"},
    {"q", "Quit"},
    {"PgUp, PgDn", "Scroll the text"},
    {"Mouse", "Click a move or a piece; the wheel steps"},
    {"e", "Explore the moves played from here. The arrows choose and play them, and Enter shows those games"},
    {"?", "This help"},
    {NULL, NULL},
};

void show_panel(viewer *self, panel_kind kind) {
    page_free(&self->panel);
    self->panel_kind = kind;
    self->top_line = 0;
    self->follows_node = kind == PANEL_MOVES || kind == PANEL_EXPLORER;
}

static void toggle_panel(viewer *self, panel_kind kind) {
    show_panel(self, self->panel_kind == kind ? PANEL_MOVES : kind);
}

static void scroll(viewer *self, bool is_down) {
    size_t step = self->panel_rows > 1 ? self->panel_rows - 1 : 1;
    self->top_line = is_down ? self->top_line + step : self->top_line > step ? self->top_line - step : 0;
    self->follows_node = false;
}

fpl_status open_game(viewer *self, uint64_t number) {
    fpl_error error;
    fpl_status status = take_game(self->games, number, &self->shown, &error);
    if (status == FPL_OK) {
        forget_mistakes(self);
        self->node = FPL_PGN_NO_NODE;
        if (self->is_filtered && self->look.is_terminal && self->chosen.wanted.position_count > 0)
            (void)fpl_query_match(self->chosen.wanted.query, self->shown.game, &self->node, NULL);
        if (self->node == FPL_PGN_NO_NODE) self->node = FPL_PGN_ROOT;
        show_panel(self, self->panel_kind == PANEL_TAGS ? PANEL_TAGS : PANEL_MOVES);
    } else if (status != FPL_END) {
        describe_error(&self->notice, self->path, &error);
    } else if (games_seen(self->games) == 0) {
        describe_error(&self->notice, self->path, &(fpl_error){.message = "It holds no game"});
    } else {
        buffer_printf(&self->notice, "There is no game %" PRIu64 ": the last is game %" PRIu64, number,
                      games_seen(self->games));
    }
    return status;
}

void go_to_node(viewer *self, fpl_pgn_node node, const char *why_not) {
    if (self->panel_kind != PANEL_MOVES) show_panel(self, PANEL_MOVES);
    self->follows_node = true;
    if (node == FPL_PGN_NO_NODE)
        buffer_add(&self->notice, why_not);
    else
        self->node = node;
}

static fpl_pgn_node end_of_line(const fpl_pgn_game *game, fpl_pgn_node node) {
    while (fpl_pgn_turn_child(game, node) != FPL_PGN_NO_NODE) node = fpl_pgn_turn_child(game, node);
    return node;
}

/* An alternative to this move, or else to the first after it that has one. */
static fpl_pgn_node next_variation(const fpl_pgn_game *game, fpl_pgn_node node) {
    while (node != FPL_PGN_NO_NODE && fpl_pgn_turn_sibling(game, node) == FPL_PGN_NO_NODE)
        node = fpl_pgn_turn_child(game, node);
    return node == FPL_PGN_NO_NODE ? node : fpl_pgn_turn_sibling(game, node);
}

/* The move that the node's variation replaces. */
static fpl_pgn_node replaced_move(const fpl_pgn_game *game, fpl_pgn_node node) {
    for (; node != FPL_PGN_ROOT; node = fpl_pgn_turn_parent(game, node)) {
        fpl_pgn_node eldest = fpl_pgn_turn_child(game, fpl_pgn_turn_parent(game, node));
        if (eldest != node) return eldest;
    }
    return FPL_PGN_NO_NODE;
}

static void step(viewer *self, int key) {
    const fpl_pgn_game *game = self->shown.game;
    switch (key) {
    case KEY_RIGHT:
    case 'l':
    case MOUSE_WHEEL_DOWN:
    case ' ': go_to_node(self, fpl_pgn_turn_child(game, self->node), ""); break;
    case KEY_LEFT:
    case 'h':
    case MOUSE_WHEEL_UP:
    case KEY_BACKSPACE: go_to_node(self, fpl_pgn_turn_parent(game, self->node), ""); break;
    case KEY_HOME:
    case 'g': go_to_node(self, FPL_PGN_ROOT, ""); break;
    case KEY_END:
    case 'G': go_to_node(self, end_of_line(game, self->node), ""); break;
    case KEY_DOWN:
    case 'j': go_to_node(self, next_variation(game, self->node), "No variation follows"); break;
    case KEY_UP:
    case 'k': go_to_node(self, replaced_move(game, self->node), "This is the main line"); break;
    default: break;
    }
}

/* The text stays where it is, under the pointer. A click that picks a piece up or moves starts a trial. */
static void click(viewer *self, hotspot target) {
    if (target.kind == HOTSPOT_SQUARE || target.kind == HOTSPOT_HAND) {
        open_trial(self);
        try_moves(self, (event){MOUSE_PRESS, target});
        const board_prompt *prompt = &self->tried.prompt;
        if (prompt->notes.length + prompt->asked.count + self->tried.line.length == 0) close_trial(self);
    }
    if (target.kind != HOTSPOT_TEXT) return;
    self->node = (fpl_pgn_node)target.value;
    self->follows_node = false;
}

static void seek_game(viewer *self, uint64_t number) {
    buffer_printf(&self->notice, "Looking for game %" PRIu64 "...", number);
    draw_viewer(self);
    buffer_clear(&self->notice);
    open_game(self, number);
}

/* True if the key was part of a game's number. */
static bool take_digit(viewer *self, int key) {
    uint64_t typed = self->typed_number;
    bool is_digit = key >= '0' && key <= '9';
    bool is_erasure = key == KEY_BACKSPACE;
    self->typed_number = is_erasure ? typed / 10 : 0;
    if (is_digit) self->typed_number = typed < UINT64_MAX / 10 ? typed * 10 + (uint64_t)(key - '0') : typed;
    if (typed > 0 && key == KEY_ENTER) seek_game(self, typed);
    return is_digit || (typed > 0 && (is_erasure || key == KEY_ENTER));
}

void handle_event(viewer *self, event next) {
    int key = next.key;
    self->is_finished = key == EVENT_HANGUP;
    if (key == EVENT_REDRAW || key == EVENT_TIMEOUT || key == EVENT_HANGUP) return;
    if (!is_trying(self) && (key == MOUSE_DRAG || key == MOUSE_RELEASE)) return;
    buffer_clear(&self->notice);
    self->mistakes.direction = 0;
    if (is_trying(self)) {
        try_moves(self, next);
        return;
    }
    if (self->panel_kind == PANEL_EXPLORER ? explore(self, next) : take_digit(self, key)) return;
    switch (key) {
    case 'q':
    case 'Q':
    case CONTROL_KEY('D'): self->is_finished = true; break;
    case 'a': self->engine.is_on = !self->engine.is_on; break;
    case 'm':
    case 'M': seek_mistake_in_game(self, key == 'm'); break;
    case KEY_ENTER: open_trial(self); break;
    case 'n': open_game(self, self->shown.number + 1); break;
    case 'p':
        if (self->shown.number > 1)
            open_game(self, self->shown.number - 1);
        else
            buffer_add(&self->notice, "This is the first game");
        break;
    case 'e': open_explorer(self); break;
    case 'f': self->is_flipped = !self->is_flipped; break;
    case 't': toggle_panel(self, PANEL_TAGS); break;
    case '?': toggle_panel(self, PANEL_HELP); break;
    case KEY_ESCAPE: show_panel(self, PANEL_MOVES); break;
    case KEY_PAGE_UP:
    case KEY_PAGE_DOWN: scroll(self, key == KEY_PAGE_DOWN); break;
    case MOUSE_PRESS: click(self, next.target); break;
    default: step(self, key); break;
    }
}
