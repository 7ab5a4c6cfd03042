/* The commands of the game's prompt. */
#include "commands/play/session.h"
#include "support/base/words.h"
#include "support/chess/chess_text.h"
#include "support/cli/suggest.h"
#include "support/files/files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct word {
    const char *name;
    const char *operand; /* NULL if it takes none */
    const char *help;    /* NULL keeps it out of the help */
    void (*run)(session *self, const char *operand);
} word;

static void undo(session *self, const char *operand) {
    (void)operand;
    take_back(self);
}

static void redo(session *self, const char *operand) {
    (void)operand;
    play_again(self);
}

static void cancel(session *self, const char *operand) {
    (void)operand;
    cancel_turn(self);
}

static void pass(session *self, const char *operand) {
    (void)operand;
    enter_move(self, "--");
}

static void resign(session *self, const char *operand) {
    (void)operand;
    resign_game(self);
}

static void draw(session *self, const char *operand) {
    (void)operand;
    propose_draw(self);
}

static void accept_draw(session *self, const char *operand) {
    (void)operand;
    answer_offer(self, FPL_COMMAND_ACCEPT_DRAW);
}

static void decline_draw(session *self, const char *operand) {
    (void)operand;
    answer_offer(self, FPL_COMMAND_DECLINE_DRAW);
}

static void resume(session *self, const char *operand) {
    (void)operand;
    if (is_engines_turn(self) && self->holds_engines)
        hurry_engine(self);
    else
        apply(self, (fpl_command){.kind = FPL_COMMAND_RESUME});
}

static void toggle_pause(session *self, const char *operand) {
    fpl_clock_state state = fpl_game_clock_state(self->game);
    if (state == FPL_CLOCK_PAUSED || (is_engines_turn(self) && self->holds_engines)) {
        resume(self, operand);
    } else if (state == FPL_CLOCK_NONE && is_engines_turn(self)) {
        stop_thinking(self);
        self->holds_engines = true;
    } else {
        apply(self, (fpl_command){.kind = FPL_COMMAND_PAUSE});
    }
}

static void hint(session *self, const char *operand) {
    (void)operand;
    give_hint(self);
}

static void go(session *self, const char *operand) {
    (void)operand;
    hurry_engine(self);
}

static void show_moves(session *self, const char *operand) {
    (void)operand;
    const fpl_position *position = fpl_game_position(self->game);
    buffer list = {0};
    size_t count = 0;
    fpl_move *moves = sorted_moves(position, &count);
    for (size_t i = 0; i < count; i++)
        buffer_printf(&list, " %s", name_in(self->shown_notation, position, moves[i]).text);
    say(self, "%zu legal move%s:%s", count, plural(count), buffer_text(&list));
    free(moves);
    buffer_free(&list);
}

/* White's column is wider where turns are long. */
static void show_history(session *self, const char *operand) {
    enum { COLUMNS = 3, COLUMN_BYTES = 24 };
    (void)operand;
    size_t count = 0;
    history_row *moves = last_moves(self, SIZE_MAX, &count);
    bool is_long = fpl_variant_traits_of(variant_of(self)) & FPL_VARIANT_LONG_TURNS;
    size_t rows = self->is_interactive && !is_long ? (count + COLUMNS - 1) / COLUMNS : count;
    if (count == 0) say(self, "No move has been played.");
    for (size_t row = 0; row < rows; row++) {
        buffer text = {0};
        for (size_t i = row; i < count; i += rows) {
            while (text.length < i / rows * COLUMN_BYTES) buffer_add(&text, " ");
            const char *black = moves[i].turns[FPL_BLACK].text;
            buffer_printf(&text, "%3" PRIu32 ". %-*s%s%s", moves[i].number, is_long ? 10 : 7,
                          moves[i].turns[FPL_WHITE].text, *black ? " " : "", black);
        }
        say(self, "%s", buffer_text(&text));
        buffer_free(&text);
    }
    free(moves);
}

static void show_fen(session *self, const char *operand) {
    (void)operand;
    buffer fen = {0};
    add_fen(&fen, fpl_game_position(self->game), self->shown_notation == FPL_NOTATION_USI ? FPL_FEN_SFEN : 0);
    say(self, "%s", buffer_text(&fen));
    buffer_free(&fen);
}

static void show_board(session *self, const char *operand) {
    (void)operand;
    self->needs_drawing = true;
}

static void flip(session *self, const char *operand) {
    self->is_flipped = !self->is_flipped;
    show_board(self, operand);
}

static void save_over(session *self, const char *path) {
    if (*path && !(self->file.path && is_same_file(path, self->file.path))) {
        save_copy(self, path);
    } else if (!self->file.path && !self->picks_save_path) {
        refuse(self, "Name a file: save FILE");
    } else {
        save_game(self);
        if (!self->has_failed_to_save) say(self, "Saved in %s", self->file.path);
    }
}

static void save(session *self, const char *path) {
    if (file_has_content(path) && !(self->file.path && is_same_file(path, self->file.path)))
        refuse(self, "%s exists. To replace it: save! %s", path, path);
    else
        save_over(self, path);
}

static void snapshot(session *self, const char *path) {
    if (!*path)
        refuse(self, "Name a file: snapshot FILE");
    else if (file_has_content(path))
        refuse(self, "%s exists. Name a new file", path);
    else
        save_snapshot(self, path);
}

static void load(session *self, const char *path) {
    if (!*path || strcmp(path, "-") == 0)
        refuse(self, "Name a file: load FILE");
    else
        load_game(self, path);
}

static void start_anew(session *self, const char *fen) {
    position_choice choice = self->choice;
    if (self->is_resumed) choice.variant = variant_of(self);
    if (*fen) {
        choice.fen = fen;
        choice.chess960_number = -1;
    }
    fpl_position *start = NULL;
    record next;
    fpl_error error;
    if (open_position(&choice, NULL, &start, &error) != FPL_OK || record_start(&next, start, &error) != FPL_OK ||
        switch_game(self, &next, &error) != FPL_OK)
        refuse(self, "%s", error.message);
    else if (self->file.path)
        save_change(self);
    fpl_position_free(start);
}

static void quit(session *self, const char *operand) {
    (void)operand;
    self->is_finished = true;
}

static void help(session *self, const char *operand);

static const word words[] = {
    {"moves", NULL, "list the legal moves", show_moves},
    {"history", NULL, "list the moves played", show_history},
    {"hint", NULL, "suggest a move", hint},
    {"go", NULL, "make the engine move now", go},
    {"undo", NULL, "take a move back", undo},
    {"redo", NULL, "play it again", redo},
    {"cancel", NULL, "begin this turn again", cancel},
    {"pass", NULL, "pass, where rules allow", pass},
    {"fen", NULL, "show the FEN", show_fen},
    {"flip", NULL, "turn the board", flip},
    {"resign", NULL, "give up", resign},
    {"draw", NULL, "offer or accept a draw", draw},
    {"decline", NULL, "refuse the offer", decline_draw},
    {"claim", "[MOVE]", "claim a draw", claim_draw},
    {"pause", NULL, "stop or start the clock", toggle_pause},
    {"new", "[FEN]", "start another game", start_anew},
    {"save", "[FILE]", "save the game", save},
    {"snapshot", "FILE", "save it with its log", snapshot},
    {"load", "FILE", "open a game or a FEN", load},
    {"help", NULL, "show this", help},
    {"quit", NULL, "leave", quit},
    {"accept", NULL, NULL, accept_draw},
    {"resume", NULL, NULL, resume},
    {"board", NULL, NULL, show_board},
    {"save!", "FILE", NULL, save_over},
    {"exit", NULL, NULL, quit},
    {"?", NULL, NULL, help},
};

static void help(session *self, const char *operand) {
    (void)operand;
    say(self, "Type a move (e4, Nf3, g1f3, O-O, e8Q), or a square to see its piece's moves.");
    if (self->has_screen) {
        say(self, "Or click a piece and then a square, drag it, or use the arrow keys and Enter.");
        say(self, "Tab completes a word, or picks a piece from the hand. Esc puts a piece down.");
    }
    char cells[2][64];
    size_t count = 0;
    for (const word *each = words; each->help; each++) {
        char usage[24];
        snprintf(usage, sizeof usage, "%s %s", each->name, each->operand ? each->operand : "");
        snprintf(cells[count++ % 2], sizeof cells[0], "%-14s%s", usage, each->help);
        if (count % 2 == 0 || !each[1].help) say(self, "  %-38s%s", cells[0], count % 2 == 0 ? cells[1] : "");
    }
}

void list_words(const session *self, buffer *out) {
    const fpl_position *position = fpl_game_position(self->game);
    size_t count = 0;
    fpl_move *moves = sorted_moves(position, &count);
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "%s ", name_in(self->shown_notation, position, moves[i]).text);
    for (const word *each = words; each->help; each++) buffer_printf(out, "%s ", each->name);
    free(moves);
}

static void refuse_unknown(session *self, const char *line, size_t first_length) {
    char first[48];
    snprintf(first, sizeof first, "%.*s", (int)first_length, line);
    suggestion guess = {.typed = first};
    for (const word *each = words; each->help; each++) suggest(&guess, each->name);
    if (guess.best)
        refuse(self, "'%s' is no move or command. Did you mean '%s'?", first, guess.best);
    else
        refuse(self, "'%s' is no move or command. Type 'help' to see them.", first);
}

bool awaits_square(const session *self) {
    part_kind due = next_part_of(fpl_game_position(self->game)).due;
    return due == PART_WALL || due == PART_DUCK || due == PART_LEG;
}

void run_prompt_line(session *self, const char *line) {
    size_t length = strcspn(line, " \t");
    const char *operand = line + length + strspn(line + length, " \t");
    if (answer_choice(self, line)) return;
    drop_selection(self);
    if (length == 0) return;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strlen(words[i].name) != length || strncasecmp(words[i].name, line, length) != 0) continue;
        if (*operand && !words[i].operand)
            refuse(self, "Nothing may follow '%s'", words[i].name);
        else
            words[i].run(self, operand);
        return;
    }
    fpl_square square = fpl_square_read(line, strlen(line));
    if (fpl_position_piece_at(fpl_game_position(self->game), square) != FPL_NO_PIECE && !awaits_square(self))
        list_moves_of(self, square);
    else if (enter_move(self, line) == FPL_ERROR_SYNTAX)
        refuse_unknown(self, line, length);
}
