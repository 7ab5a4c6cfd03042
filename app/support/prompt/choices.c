/* Asks which of several moves to one square is meant: what to promote to, to drop, or to bring in at a gate. */
#include "support/chess/piece_order.h"
#include "support/prompt/board_prompt.h"

#include <strings.h>

void ask_choice(board_prompt *self, const fpl_move *moves, size_t count, fpl_move usual) {
    choice_list *asked = &self->asked;
    *asked = (choice_list){.moves = resize_array(asked->moves, count, sizeof *moves)};
    self->needs_drawing = true;
    fpl_piece_type types[FPL_TYPE_LIMIT];
    size_t type_count = types_by_reach(prompt_variant(self), types);
    types[type_count++] = FPL_NO_TYPE;
    for (size_t rank = 0; rank < type_count; rank++)
        for (size_t i = 0; i < count; i++) {
            if (fpl_move_new_type(moves[i]) != types[rank]) continue;
            if (moves[i] == usual) asked->current = asked->count;
            asked->moves[asked->count++] = moves[i];
        }
}

fpl_piece piece_of_choice(const board_prompt *self, fpl_move move) {
    fpl_piece_type type = fpl_move_new_type(move);
    return type != FPL_NO_TYPE ? fpl_piece_of(fpl_position_turn(prompt_position(self)), type)
                               : fpl_position_piece_at(prompt_position(self), fpl_move_from(move));
}

void announce_choices(buffer *out, const board_prompt *self) {
    fpl_move move = self->asked.moves[self->asked.current];
    fpl_move_kind first = fpl_move_kind_of(self->asked.moves[0]);
    const char *name = fpl_variant_piece_name(prompt_variant(self), fpl_move_new_type(move));
    buffer_add(out, first == FPL_MOVE_PROMOTION ? "Promote to what?" : "Which move?");
    for (size_t i = 0; i < self->asked.count && !self->has_screen; i++)
        buffer_printf(out, " %s", san_of(prompt_position(self), self->asked.moves[i]).text);
    buffer_printf(out, "\nEnter plays %s", san_of(prompt_position(self), move).text);
    if (name) {
        buffer_add(out, ", with the ");
        buffer_add_printable(out, name);
    }
    buffer_add(out, ".\n");
}

void take_choice(board_prompt *self, size_t index) {
    if (index >= self->asked.count) return;
    fpl_move move = self->asked.moves[index];
    drop_selection(self);
    self->hooks->play(self->owner, (whole_turn){&move, 1});
}

/* By its name or its letter. */
static fpl_piece_type type_named(const fpl_variant *variant, const char *answer) {
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        const char *name = fpl_variant_piece_name(variant, type);
        if (name && strcasecmp(name, answer) == 0) return type;
    }
    return answer[1] == '\0' ? fpl_piece_type_of(fpl_piece_from_letter(*answer)) : FPL_NO_TYPE;
}

bool answer_choice(board_prompt *self, const char *answer) {
    const choice_list *asked = &self->asked;
    if (asked->count == 0) return false;
    if (*answer == '\0') {
        take_choice(self, asked->current);
        return true;
    }
    fpl_piece_type type = type_named(prompt_variant(self), answer);
    if (type == FPL_NO_TYPE) return false;
    for (size_t i = 0; i < asked->count; i++)
        if (fpl_piece_type_of(piece_of_choice(self, asked->moves[i])) == type) {
            take_choice(self, i);
            return true;
        }
    refuse(self, "'%s' is not among the choices", answer);
    self->needs_drawing = true;
    return true;
}
