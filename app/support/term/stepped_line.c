#include "support/term/stepped_line.h"

#include "support/chess/chess_text.h"
#include "support/chess/turn_progress.h"
#include "support/engine/engine.h"
#include "support/term/events.h"

#include <stdlib.h>
#include <string.h>

static void replace_rest(stepped_line *self, const fpl_move *moves, size_t count) {
    self->length = self->played + count;
    self->moves = resize_array(self->moves, self->length + 1, sizeof *moves);
    if (count > 0) memcpy(self->moves + self->played, moves, count * sizeof *moves);
}

void start_line(stepped_line *self, const fpl_position *start, const fpl_move *moves, size_t length) {
    stepped_line next = {.position = copy_position(start)};
    replace_rest(&next, moves, length);
    stepped_line_free(self);
    *self = next;
}

void stepped_line_free(stepped_line *self) {
    fpl_position_free(self->position);
    free(self->moves);
    *self = (stepped_line){0};
}

void step_to(stepped_line *self, size_t played) {
    for (; self->played > played; self->played--) fpl_position_undo(self->position);
    size_t end = played < self->length ? played : self->length;
    self->played += play_parts(self->position, (whole_turn){self->moves + self->played, end - self->played});
}

bool step_forward(stepped_line *self) {
    size_t parts = first_turn_of(self->position, self->moves + self->played, self->length - self->played).count;
    step_to(self, self->played + parts);
    return parts > 0;
}

bool step_back(stepped_line *self) {
    if (self->played == 0) return false;
    do {
        step_to(self, self->played - 1);
    } while (self->played > 0 && fpl_position_parts_played(self->position) > 0);
    return true;
}

bool step_by_key(stepped_line *self, int key) {
    switch (key) {
    case KEY_RIGHT:
    case MOUSE_WHEEL_DOWN: step_forward(self); return true;
    case KEY_LEFT:
    case MOUSE_WHEEL_UP: step_back(self); return true;
    case KEY_HOME: step_to(self, 0); return true;
    case KEY_END: step_to(self, self->length); return true;
    default: return false;
    }
}

void continue_line(stepped_line *self, whole_turn played) {
    replace_rest(self, played.parts, played.count);
    step_to(self, self->length);
}

void typeset_line(page *out, const stepped_line *self, fpl_notation notation, uint32_t first_link) {
    fpl_position *walker = position_after(self->position, fpl_position_plies(self->position) - self->played);
    buffer text = {0};
    for (size_t done = 0; done < self->length;) {
        whole_turn next = first_turn_of(walker, self->moves + done, self->length - done);
        buffer_clear(&text);
        if (done == 0 || fpl_position_turn(walker) == FPL_WHITE)
            add_numbered_moves(&text, notation, walker, next.parts, next.count);
        else
            buffer_add(&text, turn_in(notation, walker, next).text);
        done += play_parts(walker, next);
        add_word(out, text.data, FACE_STRONG, first_link + (uint32_t)done);
    }
    buffer_free(&text);
    fpl_position_free(walker);
}
