/* Moves of the reader's own, tried from a position of the game. */
#include "commands/pgn/view/viewer.h"

static void play_parts_on(void *owner, whole_turn played) {
    viewer *self = owner;
    continue_line(&self->tried.line, played);
    drop_selection(&self->tried.prompt);
}

static const fpl_position *tried_position(const void *owner) {
    return position_on_board(owner);
}

static bool has_moves(const void *owner, buffer *why_not) {
    if (why_not) buffer_add(why_not, "No move is legal here");
    return fpl_position_count_moves(tried_position(owner)) > 0;
}

static void play_best(board_prompt *prompt, const char *operand) {
    (void)operand;
    viewer *self = prompt->owner;
    if (!may_move(prompt)) return;
    follow_analysis(self);
    const kept_line *best = &self->engine.line;
    if (best->score.length > 0)
        play_parts_on(self, first_turn_of(prompt_position(prompt), best->moves, best->score.length));
    else
        say(prompt, "The engine has no move yet.");
}

static void undo(board_prompt *prompt, const char *operand) {
    (void)operand;
    step_back(&((viewer *)prompt->owner)->tried.line);
}

static void go_back(board_prompt *prompt, const char *operand) {
    (void)operand;
    ((viewer *)prompt->owner)->tried.is_over = true;
}

static void quit(board_prompt *prompt, const char *operand) {
    (void)operand;
    ((viewer *)prompt->owner)->is_finished = true;
}

static const prompt_word words[] = {
    {"back", NULL, "return to the game", go_back},
    {"best", NULL, "play the engine's move", play_best},
    {"undo", NULL, "take a move back", undo},
    {"moves", NULL, "list the legal moves", moves_word},
    {"pass", NULL, "pass, where rules allow", pass_word},
    {"fen", NULL, "show the FEN", fen_word},
    {"flip", NULL, "turn the board", flip_word},
    {"help", NULL, "show this", help_word},
    {"quit", NULL, "leave the viewer", quit},
    {"cancel", NULL, NULL, undo},
    {"?", NULL, NULL, help_word},
    {0},
};

static const prompt_hooks hooks = {tried_position, has_moves, play_parts_on, NULL, words};

void open_trial(viewer *self) {
    board_prompt *prompt = &self->tried.prompt;
    start_line(&self->tried.line, position_on_board(self), NULL, 0);
    *prompt = board_prompt_new(&hooks, self);
    prompt->look = self->look;
    prompt->notation = self->notation;
    prompt->is_flipped = self->is_flipped;
    prompt->is_interactive = prompt->has_screen = true;
    if (self->panel_kind != PANEL_MOVES) show_panel(self, PANEL_MOVES);
}

void close_trial(viewer *self) {
    stepped_line_free(&self->tried.line);
    board_prompt_free(&self->tried.prompt);
    self->tried = (trial){0};
}

/* False if the event is left to the prompt. */
static bool step_along(viewer *self, event next) {
    board_prompt *prompt = &self->tried.prompt;
    stepped_line *line = &self->tried.line;
    if (prompt->asked.count > 0 || prompt->has_sheet) return false;
    if (next.key == KEY_ESCAPE) return self->tried.is_over = !has_selection(prompt);
    if (prompt->editor.text.length > 0) return false;
    if (next.key == MOUSE_PRESS && next.target.kind == HOTSPOT_TEXT)
        step_to(line, (size_t)(next.target.value - FIRST_TRIED_LINK));
    else if (next.key == KEY_RIGHT && line->played == line->length)
        play_best(prompt, "");
    else if (!step_by_key(line, next.key) && next.key != KEY_UP && next.key != KEY_DOWN)
        return false;
    clear_notes(prompt);
    drop_selection(prompt);
    return true;
}

void try_moves(viewer *self, event next) {
    board_prompt *prompt = &self->tried.prompt;
    buffer line = {0};
    if (!step_along(self, next) && handle_prompt_event(prompt, next, &line)) run_prompt_line(prompt, line.data);
    buffer_free(&line);
    self->is_flipped = prompt->is_flipped;
    if (self->tried.is_over) close_trial(self);
}
