/* The commands of the game's prompt. */
#include "commands/play/session.h"
#include "support/files/files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void undo(board_prompt *prompt, const char *operand) {
    (void)operand;
    take_back(prompt->owner);
}

static void redo(board_prompt *prompt, const char *operand) {
    (void)operand;
    play_again(prompt->owner);
}

static void cancel(board_prompt *prompt, const char *operand) {
    (void)operand;
    cancel_turn(prompt->owner);
}

static void resign(board_prompt *prompt, const char *operand) {
    (void)operand;
    resign_game(prompt->owner);
}

static void draw(board_prompt *prompt, const char *operand) {
    (void)operand;
    propose_draw(prompt->owner);
}

static void accept_draw(board_prompt *prompt, const char *operand) {
    (void)operand;
    answer_offer(prompt->owner, FPL_COMMAND_ACCEPT_DRAW);
}

static void decline_draw(board_prompt *prompt, const char *operand) {
    (void)operand;
    answer_offer(prompt->owner, FPL_COMMAND_DECLINE_DRAW);
}

static void resume(board_prompt *prompt, const char *operand) {
    session *self = prompt->owner;
    (void)operand;
    if (is_engines_turn(self) && self->holds_engines)
        hurry_engine(self);
    else
        apply(self, (fpl_command){.kind = FPL_COMMAND_RESUME});
}

static void toggle_pause(board_prompt *prompt, const char *operand) {
    session *self = prompt->owner;
    fpl_clock_state state = fpl_game_clock_state(self->game);
    if (state == FPL_CLOCK_PAUSED || (is_engines_turn(self) && self->holds_engines)) {
        resume(prompt, operand);
    } else if (state == FPL_CLOCK_NONE && is_engines_turn(self)) {
        stop_thinking(self);
        self->holds_engines = true;
    } else {
        apply(self, (fpl_command){.kind = FPL_COMMAND_PAUSE});
    }
}

static void hint(board_prompt *prompt, const char *step) {
    give_hint(prompt->owner, step);
}

static void review(board_prompt *prompt, const char *operand) {
    (void)operand;
    review_game(prompt->owner);
}

static void go(board_prompt *prompt, const char *operand) {
    (void)operand;
    hurry_engine(prompt->owner);
}

/* White's column is wider where turns are long. */
static void show_history(board_prompt *prompt, const char *operand) {
    session *self = prompt->owner;
    enum { COLUMNS = 3, COLUMN_BYTES = 24 };
    (void)operand;
    size_t count = 0;
    history_row *moves = last_moves(self, SIZE_MAX, &count);
    bool is_long = fpl_variant_traits_of(variant_of(self)) & FPL_VARIANT_LONG_TURNS;
    size_t rows = self->prompt.is_interactive && !is_long ? (count + COLUMNS - 1) / COLUMNS : count;
    if (count == 0) say(prompt, "No move has been played.");
    for (size_t row = 0; row < rows; row++) {
        buffer text = {0};
        for (size_t i = row; i < count; i += rows) {
            while (text.length < i / rows * COLUMN_BYTES) buffer_add(&text, " ");
            const char *black = moves[i].turns[FPL_BLACK].text;
            buffer_printf(&text, "%3" PRIu32 ". %-*s%s%s", moves[i].number, is_long ? 10 : 7,
                          moves[i].turns[FPL_WHITE].text, *black ? " " : "", black);
        }
        say(prompt, "%s", buffer_text(&text));
        buffer_free(&text);
    }
    free(moves);
}

static void save_over(board_prompt *prompt, const char *path) {
    session *self = prompt->owner;
    if (*path && !(self->file.path && is_same_file(path, self->file.path))) {
        save_copy(self, path);
    } else if (!self->file.path && !self->picks_save_path) {
        refuse(prompt, "Name a file: save FILE");
    } else {
        save_game(self);
        if (!self->has_failed_to_save) say(prompt, "Saved in %s", self->file.path);
    }
}

static void save(board_prompt *prompt, const char *path) {
    session *self = prompt->owner;
    if (file_has_content(path) && !(self->file.path && is_same_file(path, self->file.path)))
        refuse(prompt, "%s exists. To replace it: save! %s", path, path);
    else
        save_over(prompt, path);
}

static void snapshot(board_prompt *prompt, const char *path) {
    session *self = prompt->owner;
    if (!*path)
        refuse(prompt, "Name a file: snapshot FILE");
    else if (file_has_content(path))
        refuse(prompt, "%s exists. Name a new file", path);
    else
        save_snapshot(self, path);
}

static void load(board_prompt *prompt, const char *path) {
    session *self = prompt->owner;
    if (!*path || strcmp(path, "-") == 0)
        refuse(prompt, "Name a file: load FILE");
    else
        load_game(self, path);
}

static void start_anew(board_prompt *prompt, const char *fen) {
    session *self = prompt->owner;
    position_choice choice = self->choice;
    game_terms given = self->terms;
    if (self->is_resumed) choice.variant = variant_of(self);
    if (self->is_resumed && given.clocks[FPL_WHITE].period_count + given.clocks[FPL_BLACK].period_count == 0)
        for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++)
            self->terms.clocks[side] = *fpl_game_time_control(self->game, side);
    if (*fen) {
        choice.fen = fen;
        choice.chess960_number = -1;
    }
    fpl_position *start = NULL;
    record next;
    fpl_error error;
    if (open_position(&choice, NULL, &start, &error) != FPL_OK || record_start(&next, start, &error) != FPL_OK ||
        switch_game(self, &next, &error) != FPL_OK)
        refuse(prompt, "%s", error.message);
    else if (self->file.path)
        save_change(self);
    memcpy(self->terms.clocks, given.clocks, sizeof given.clocks);
    fpl_position_free(start);
}

static void quit(board_prompt *prompt, const char *operand) {
    session *self = prompt->owner;
    (void)operand;
    self->is_finished = true;
}

static void claim(board_prompt *prompt, const char *move) {
    claim_draw(prompt->owner, move);
}

static const prompt_word words[] = {
    {"moves", NULL, "list the legal moves", moves_word},
    {"history", NULL, "list the moves played", show_history},
    {"hint", "[move]", "idea, piece, then move", hint},
    {"review", NULL, "go over the mistakes", review},
    {"go", NULL, "make the engine move", go},
    {"undo", NULL, "take a move back", undo},
    {"redo", NULL, "play it again", redo},
    {"cancel", NULL, "begin this turn again", cancel},
    {"pass", NULL, "pass, where rules allow", pass_word},
    {"fen", NULL, "show the FEN", fen_word},
    {"flip", NULL, "turn the board", flip_word},
    {"resign", NULL, "give up", resign},
    {"draw", NULL, "offer or accept a draw", draw},
    {"decline", NULL, "refuse the offer", decline_draw},
    {"claim", "[MOVE]", "claim a draw", claim},
    {"pause", NULL, "stop or start the clock", toggle_pause},
    {"new", "[FEN]", "start another game", start_anew},
    {"save", "[FILE]", "save the game", save},
    {"snapshot", "FILE", "save it with its log", snapshot},
    {"load", "FILE", "open a game or a FEN", load},
    {"help", NULL, "show this", help_word},
    {"quit", NULL, "leave", quit},
    {"accept", NULL, NULL, accept_draw},
    {"resume", NULL, NULL, resume},
    {"board", NULL, NULL, board_word},
    {"save!", "FILE", NULL, save_over},
    {"exit", NULL, NULL, quit},
    {"?", NULL, NULL, help_word},
    {0},
};

static const fpl_position *game_position(const void *owner) {
    return fpl_game_position(((const session *)owner)->game);
}

static bool is_persons_move(const void *owner, buffer *why_not) {
    const session *self = owner;
    if (why_not && !is_ongoing(self)) buffer_add(why_not, "The game is over");
    if (why_not && is_engines_turn(self))
        buffer_printf(why_not, "It is %s's move", shown_name(self, side_to_move(self)));
    return is_ongoing(self) && !is_engines_turn(self);
}

static void play_turn(void *owner, whole_turn played) {
    if (!refuse_for_engine(owner)) apply_turn(owner, played);
}

/* The game is given even a text that is no legal move, so that its listeners hear of the refusal. */
static void play_text(void *owner, const char *text) {
    fpl_command action = {
        .kind = FPL_COMMAND_MOVE, .side = side_to_move(owner), .move_text = text, .move_text_length = strlen(text)};
    if (!refuse_for_engine(owner)) apply_move(owner, action);
}

const prompt_hooks game_prompt = {game_position, is_persons_move, play_turn,    play_text,
                                  words,         button_commands, offers_button};
