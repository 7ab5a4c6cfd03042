/* What a prompt says. */
#include "support/base/error.h"
#include "support/cli/report.h"
#include "support/prompt/board_prompt.h"

#include <stdio.h>
#include <stdlib.h>

board_prompt board_prompt_new(const prompt_hooks *hooks, void *owner) {
    return (board_prompt){.hooks = hooks, .owner = owner, .selected = FPL_NO_SQUARE, .cursor = FPL_NO_SQUARE};
}

void board_prompt_free(board_prompt *self) {
    line_editor_free(&self->editor);
    free(self->asked.moves);
    buffer_free(&self->notes);
}

void say(board_prompt *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    add_styled_line(&self->notes, &self->look, "", format, values);
    va_end(values);
}

void refuse(board_prompt *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (self->is_interactive) {
        add_styled_line(&self->notes, &self->look, STYLE_ALERT, format, values);
    } else {
        buffer raw = {0};
        fpl_error error;
        buffer_vprintf(&raw, format, values);
        set_error(&error, FPL_ERROR_ILLEGAL, "%s", buffer_text(&raw));
        error.line = self->line_number;
        error.column = 1;
        report_error("-", &error);
        buffer_free(&raw);
        self->has_refused = true;
    }
    va_end(values);
}

bool may_move(board_prompt *self) {
    buffer why_not = {0};
    bool may = self->hooks->takes_moves(self->owner, &why_not);
    if (!may) refuse(self, "%s", buffer_text(&why_not));
    buffer_free(&why_not);
    return may;
}

void clear_notes(board_prompt *self) {
    buffer_clear(&self->notes);
    self->sheet_scrolled = self->moves_scrolled = 0;
    self->has_sheet = false;
}

void print_notes(board_prompt *self) {
    fputs(buffer_text(&self->notes), stdout);
    fflush(stdout);
    buffer_clear(&self->notes);
}

/* What the unfinished turn asks for, such as "duck" or "move 2". Empty at the start of a turn. */
typedef struct due_name {
    char text[16];
} due_name;

static due_name name_due_part(const board_prompt *self) {
    static const char *const names[] = {[PART_LEG] = "second leg", [PART_WALL] = "wall", [PART_DUCK] = "duck"};
    const fpl_position *position = prompt_position(self);
    size_t played = fpl_position_parts_played(position);
    due_name name = {""};
    if (played == 0) return name;
    const char *known = names[next_part_of(position).due];
    if (known)
        snprintf(name.text, sizeof name.text, "%s", known);
    else
        snprintf(name.text, sizeof name.text, "move %d", (uint8_t)(played + 1));
    return name;
}

prompt_text prompt_of(const board_prompt *self) {
    prompt_text prompt = {"> "};
    due_name due = name_due_part(self);
    if (takes_moves(self))
        snprintf(prompt.text, sizeof prompt.text, "%s%s%s> ",
                 fpl_variant_side_name(prompt_variant(self), fpl_position_turn(prompt_position(self))),
                 *due.text ? ", " : "", due.text);
    return prompt;
}

static void announce_due_part(buffer *out, const board_prompt *self) {
    const fpl_position *position = prompt_position(self);
    part_kind due = next_part_of(position).due;
    const char *verb = self->has_screen ? "choose" : "type";
    buffer_printf(out, "%s ", fpl_variant_side_name(prompt_variant(self), fpl_position_turn(prompt_position(self))));
    if (due == PART_WALL || due == PART_DUCK)
        buffer_printf(out, "places the %s: %s its square", name_due_part(self).text, verb);
    else if (due == PART_LEG)
        buffer_printf(out, "has a second leg: %s its square, or pass to stop there", verb);
    else
        buffer_printf(out, "moves again: %s move %zu of the turn", verb, fpl_position_parts_played(position) + 1);
    buffer_add(out, parts_to_cancel(position) > 0 ? ", or cancel.\n" : ".\n");
}

bool announce_question(buffer *out, const board_prompt *self) {
    if (self->asked.count > 0)
        announce_choices(out, self);
    else if (fpl_position_parts_played(prompt_position(self)) > 0 && takes_moves(self))
        announce_due_part(out, self);
    else
        return false;
    return true;
}
