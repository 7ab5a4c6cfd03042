/* The commands of a prompt. */
#include "support/base/words.h"
#include "support/cli/suggest.h"
#include "support/prompt/board_prompt.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

void moves_word(board_prompt *self, const char *operand) {
    (void)operand;
    const fpl_position *position = prompt_position(self);
    buffer list = {0};
    size_t count = 0;
    fpl_move *moves = sorted_moves(position, &count);
    for (size_t i = 0; i < count; i++) buffer_printf(&list, " %s", name_in(self->notation, position, moves[i]).text);
    say(self, "%zu legal move%s:%s", count, plural(count), buffer_text(&list));
    free(moves);
    buffer_free(&list);
}

void pass_word(board_prompt *self, const char *operand) {
    (void)operand;
    enter_move(self, "--");
}

void fen_word(board_prompt *self, const char *operand) {
    (void)operand;
    buffer fen = {0};
    add_fen(&fen, prompt_position(self), self->notation == FPL_NOTATION_USI ? FPL_FEN_SFEN : 0);
    say(self, "%s", buffer_text(&fen));
    buffer_free(&fen);
}

void board_word(board_prompt *self, const char *operand) {
    (void)operand;
    self->needs_drawing = true;
}

void flip_word(board_prompt *self, const char *operand) {
    self->is_flipped = !self->is_flipped;
    board_word(self, operand);
}

void help_word(board_prompt *self, const char *operand) {
    (void)operand;
    say(self, "Type a move (e4, Nf3, g1f3, O-O, e8Q), or a square to see its piece's moves.");
    if (self->has_screen) {
        say(self, "Or click a piece and then a square, drag it, or use the arrow keys and Enter.");
        say(self, "Tab completes a word, or picks a piece from the hand. Esc puts a piece down.");
    }
    char cells[2][64];
    size_t count = 0;
    for (const prompt_word *each = self->hooks->words; each->help; each++) {
        char usage[24];
        snprintf(usage, sizeof usage, "%s %s", each->name, each->operand ? each->operand : "");
        snprintf(cells[count++ % 2], sizeof cells[0], "%-14s%s", usage, each->help);
        if (count % 2 == 0 || !each[1].help) say(self, "  %-38s%s", cells[0], count % 2 == 0 ? cells[1] : "");
    }
}

void list_words(const board_prompt *self, buffer *out) {
    const fpl_position *position = prompt_position(self);
    size_t count = 0;
    fpl_move *moves = sorted_moves(position, &count);
    for (size_t i = 0; i < count; i++) buffer_printf(out, "%s ", name_in(self->notation, position, moves[i]).text);
    for (const prompt_word *each = self->hooks->words; each->help; each++) buffer_printf(out, "%s ", each->name);
    free(moves);
}

static void refuse_unknown(board_prompt *self, const char *line, size_t first_length) {
    char first[48];
    snprintf(first, sizeof first, "%.*s", (int)first_length, line);
    suggestion guess = {.typed = first};
    for (const prompt_word *each = self->hooks->words; each->help; each++) suggest(&guess, each->name);
    if (guess.best)
        refuse(self, "'%s' is no move or command. Did you mean '%s'?", first, guess.best);
    else
        refuse(self, "'%s' is no move or command. Type 'help' to see them.", first);
}

void run_prompt_line(board_prompt *self, const char *line) {
    size_t length = strcspn(line, " \t");
    const char *operand = line + length + strspn(line + length, " \t");
    if (answer_choice(self, line)) return;
    drop_selection(self);
    if (length == 0) return;
    for (const prompt_word *each = self->hooks->words; each->name; each++) {
        if (strlen(each->name) != length || strncasecmp(each->name, line, length) != 0) continue;
        if (*operand && !each->operand)
            refuse(self, "Nothing may follow '%s'", each->name);
        else
            each->run(self, operand);
        return;
    }
    fpl_square square = fpl_square_read(line, strlen(line));
    if (fpl_position_piece_at(prompt_position(self), square) != FPL_NO_PIECE && !awaits_square(self))
        list_moves_of(self, square);
    else if (!enter_move(self, line))
        refuse_unknown(self, line, length);
}
