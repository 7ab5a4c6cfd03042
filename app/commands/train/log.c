/* Practice in a pipe, or on a terminal that cannot move its cursor. */
#include "commands/train/trainer.h"
#include "support/engine/engine.h"
#include "support/term/line_input.h"

#include <poll.h>
#include <stdio.h>

static void print_stage(trainer *self) {
    board_view view;
    buffer out = {0};
    view_prompt(&view, &self->prompt);
    draw_board(&out, &view, &self->prompt.look);
    announce_exercise(&out, self);
    fputs(buffer_text(&out), stdout);
    buffer_free(&out);
    self->prompt.needs_drawing = false;
}

static void print_title(const exercise *task) {
    buffer out = {0};
    buffer_add_printable(&out, buffer_text(&task->title));
    for (fpl_colour side = FPL_WHITE;
         side <= FPL_BLACK && task->names[FPL_WHITE].length + task->names[FPL_BLACK].length > 0; side++) {
        buffer_add(&out, side == FPL_WHITE ? ": " : " - ");
        buffer_add_printable(&out, task->names[side].length > 0 ? task->names[side].data : "?");
    }
    printf("\n%s\n", out.data);
    buffer_free(&out);
}

/* The board is printed at the end of the line, and the log then goes on by itself. */
static void print_line(trainer *self) {
    buffer moves = {0};
    step_to(&self->line, self->due_plies > self->line.played ? self->due_plies : self->line.played);
    add_numbered_moves(&moves, self->prompt.notation, self->task.position, self->line.moves, self->line.played);
    printf("After %s:\n", buffer_text(&moves));
    print_stage(self);
    buffer_free(&moves);
    if (self->stage == STAGE_SHOWING) {
        leave_exercise(self);
    } else {
        ask_again(self);
        puts("\nTry again.");
    }
}

static int wait_for_input(void *context) {
    return *((const trainer *)context)->is_interrupted ? STOP_WAITING : WAIT_FOREVER;
}

static void take_line(trainer *self, line_input *lines, buffer *line) {
    if (self->prompt.needs_drawing) print_stage(self);
    print_notes(&self->prompt);
    line_status status = read_line(lines, prompt_of(&self->prompt).text, line);
    self->prompt.line_number++;
    if (status == LINE_READ) run_prompt_line(&self->prompt, line->data);
    if (status == LINE_TOO_LONG) refuse(&self->prompt, "A line has at most %d bytes", MAX_LINE_BYTES);
    self->is_finished |= status != LINE_READ;
}

void practise_in_log(trainer *self) {
    line_input *lines = line_input_new(self->prompt.is_interactive, wait_for_input, self);
    buffer line = {0};
    while (!self->is_finished && !*self->is_interrupted && !ferror(stdout)) {
        if (self->stage == STAGE_SEEKING) {
            fflush(stdout);
            seek_exercise(self);
            if (self->stage == STAGE_ASKING) print_title(&self->task);
            if (self->stage == STAGE_SEEKING && self->source.running) poll(NULL, 0, REVIEW_GLANCE_MS);
        } else if (self->stage == STAGE_ASKING) {
            take_line(self, lines, &line);
        } else {
            print_line(self);
        }
    }
    print_notes(&self->prompt);
    buffer_free(&line);
    line_input_free(lines);
}
