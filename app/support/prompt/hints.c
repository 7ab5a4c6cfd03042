#include "support/prompt/hints.h"

#include "support/engine/engine.h"
#include "support/engine/purpose.h"

#include <strings.h>

enum { HINT_PLIES = 6 };

hint_step choose_hint_step(board_prompt *prompt, const char *operand, hint_step last) {
    static const char *const names[] = {[HINT_IDEA] = "idea", [HINT_PIECE] = "piece", [HINT_MOVE] = "move"};
    if (!*operand) return last == HINT_MOVE ? last : last + 1;
    for (hint_step step = HINT_IDEA; step <= HINT_MOVE; step++)
        if (strcasecmp(operand, names[step]) == 0) return step;
    refuse(prompt, "Only idea, piece or move may follow 'hint'");
    return HINT_NONE;
}

static const char *piece_name(const board_prompt *prompt, fpl_piece piece) {
    return fpl_variant_piece_name(prompt_variant(prompt), fpl_piece_type_of(piece));
}

/* Where a move has no piece to choose, its file narrows the choice instead. */
static void tell_piece(board_prompt *prompt, fpl_move move) {
    const fpl_position *position = prompt_position(prompt);
    fpl_move_kind kind = fpl_move_kind_of(move);
    fpl_piece piece = fpl_position_piece_at(position, fpl_move_from(move));
    if (kind == FPL_MOVE_PASS) {
        say(prompt, "No piece needs to move.");
    } else if (kind == FPL_MOVE_DROP && !next_part_of(position).is_placing) {
        say(prompt, "Drop the %s.", piece_name(prompt, piece_dropped(position, move)));
        if (prompt->has_screen) prompt->held = piece_dropped(position, move);
    } else if (kind == FPL_MOVE_DROP || kind == FPL_MOVE_WALL || piece == FPL_NO_PIECE) {
        say(prompt, "Choose a square on the %c-file.", *fpl_square_name(fpl_move_to(move)).text);
    } else {
        say(prompt, "Move the %s on %s.", piece_name(prompt, piece), fpl_square_name(fpl_move_from(move)).text);
        if (prompt->has_screen && takes_moves(prompt)) prompt->selected = fpl_move_from(move);
    }
}

static void tell_move(board_prompt *prompt, const fpl_search_line *line) {
    const fpl_position *position = prompt_position(prompt);
    buffer moves = {0};
    whole_turn first = first_turn_of(position, line->moves, line->length);
    size_t shown = first.count > HINT_PLIES ? first.count : HINT_PLIES;
    add_numbered_moves(&moves, prompt->notation, position, line->moves, line->length < shown ? line->length : shown);
    say(prompt, "Hint: %s (%s after %s)", turn_in(prompt->notation, position, first).text,
        line_score_text(line, fpl_position_turn(position)).text, buffer_text(&moves));
    move_purpose why = purpose_of(position, line);
    if (*why.text) say(prompt, "It %s.", why.text);
    buffer_free(&moves);
}

void tell_hint(board_prompt *prompt, const fpl_search_line *line, hint_step step) {
    if (step == HINT_IDEA) say(prompt, "%s", idea_of(prompt_position(prompt), line).text);
    if (step == HINT_PIECE) tell_piece(prompt, line->moves[0]);
    if (step == HINT_MOVE)
        tell_move(prompt, line);
    else if (prompt->is_interactive)
        say(prompt, "Another hint names the %s.", step == HINT_IDEA ? "piece" : "move");
}
