/* Warnings: what a game's text says and its board contradicts. */
#include "board/written_games.h"
#include "pgn/parser.h"

static const char *false_mark(const fpl_position *position, unsigned marks) {
    const board *on = &position->board;
    if ((marks & MARK_CAPTURE) && on->top->captured == FPL_NO_PIECE) return "captures nothing";
    if (!(marks & (MARK_CHECK | MARK_MATE))) return NULL;
    bool is_check = on->ops->in_check(on, on->top->turn);
    if (is_check && !(marks & MARK_MATE)) return NULL;
    /* Variants mark their own wins with either sign. */
    fpl_termination ending = fpl_position_outcome(position).termination;
    if (ending == FPL_CHECKMATE || ending == FPL_VARIANT_END) return NULL;
    return marks & MARK_MATE ? "is not checkmate" : "gives no check";
}

void fpli_pgn_review_marks(pgn_parser *self, const char *at, size_t length, unsigned marks) {
    fpl_position *position = self->game->position;
    const char *fault = false_mark(position, marks);
    if (!fault) return;
    fpl_position before = position_at_ply(position, fpl_position_plies(position) - 1);
    quoted_text number = fpli_pgn_move_number(&before);
    bool is_shown = fpli_pgn_is_utf8(at, length);
    fpli_pgn_warn(self, at, "%s %.*s %s", number.text, is_shown ? (int)length : 8, is_shown ? at : "The move", fault);
}

static const char *ending_phrase(fpl_outcome outcome) {
    switch (outcome.termination) {
    case FPL_CHECKMATE: return outcome.winner == FPL_WHITE ? "Black is checkmated" : "White is checkmated";
    case FPL_STALEMATE: return "it is stalemate";
    case FPL_INSUFFICIENT_MATERIAL: return "neither side has the material to mate";
    case FPL_SEVENTY_FIVE_MOVES: return "75 moves have passed with no capture or pawn move";
    case FPL_FIVEFOLD_REPETITION: return "the position has stood five times";
    default: return "the variant's rules end the game";
    }
}

static const ply *ply_at(const board *on, size_t index) {
    return ply_after(on, on->first, (ptrdiff_t)index);
}

static bool is_fifth_repetition(const board *on, size_t start, size_t index) {
    size_t found = 1;
    for (size_t earlier = start; earlier < index; earlier++)
        found += ply_at(on, earlier)->key == ply_at(on, index)->key;
    return found >= 5;
}

/* Within a run of quiet moves; `otherwise` if it has none. Counting the keys by their last byte spares most searches.
 */
static size_t first_draw_between(const board *on, size_t start, size_t end, size_t otherwise) {
    uint8_t seen[256] = {0};
    for (size_t index = start; index <= end; index++) {
        const ply *at = ply_at(on, index);
        if (at->halfmove_clock >= SEVENTY_FIVE_MOVES_IN_PLIES) return index;
        if (++seen[at->key & 255] >= 5 && is_fifth_repetition(on, start, index)) return index;
    }
    return otherwise;
}

/* Both draws by counting need a long run of quiet moves, which a look at every fourth half-move clock cannot miss.
 * Returns `plies` if there is no such draw before the end. */
static size_t first_counted_draw(const board *on, size_t plies) {
    enum { STRIDE = 4 };
    for (size_t index = 0; index < plies; index += STRIDE) {
        size_t clock = ply_at(on, index)->halfmove_clock;
        if (LIKELY(clock + STRIDE <= FEWEST_PLIES_TO_FIVEFOLD)) continue;
        size_t start = clock < index ? index - clock : 0;
        while (index + 1 < plies && ply_at(on, index + 1)->halfmove_clock > 0) index++;
        size_t first = first_draw_between(on, start, index, plies);
        if (first < plies) return first;
    }
    return plies;
}

/* Material never comes back, so the search runs from the end. */
static size_t first_without_material(const board *on, size_t plies) {
    for (board earlier = *on; plies > 0; plies--) {
        earlier.top = ply_after(on, earlier.top, -1);
        if (on->ops->has_mating_material(&earlier, FPL_WHITE) || on->ops->has_mating_material(&earlier, FPL_BLACK))
            break;
    }
    return plies;
}

static bool review_play_after_draw(pgn_parser *self) {
    fpl_pgn_game *game = self->game;
    const board *on = &game->position->board;
    size_t plies = game->nodes[game->end].depth;
    size_t counted = first_counted_draw(on, plies);
    size_t bare = first_without_material(on, plies);
    size_t drawn = counted < bare ? counted : bare;
    if (drawn == plies) return false;

    fpl_position then = position_at_ply(game->position, drawn);
    fpl_outcome outcome = fpl_position_outcome(&then);
    quoted_text number = fpli_pgn_move_number(&then);
    if (outcome.termination == FPL_ONGOING) return false;
    fpl_pgn_node next = game->end;
    while (game->nodes[next].depth > drawn + 1) next = game->nodes[next].parent;
    fpli_pgn_warn(self, self->start + game->nodes[next].source, "Play goes on at move %s though the game is drawn: %s",
                  number.text, ending_phrase(outcome));
    return true;
}

void fpli_pgn_review_game(pgn_parser *self) {
    fpl_pgn_game *game = self->game;
    pgn_result result = fpli_pgn_result(game);
    const char *said = fpli_pgn_result_text(result);
    const char *at = self->result ? self->result : self->result_tag.bracket;
    bool went_on = review_play_after_draw(self);
    if (self->result && game->marker != result)
        fpli_pgn_warn(self, at, "The moves end with %s, but the Result tag says %s",
                      self->penalty_score ? self->penalty_score : fpli_pgn_result_text(game->marker), said);
    else if (self->result && result != RESULT_UNKNOWN && *text_of(game, self->result_tag.value) == '*')
        fpli_pgn_warn(self, at, "The moves end with %s, but the Result tag says *", said);
    bool has_other_board = game->position->board.variant->traits & FPL_VARIANT_TWO_BOARDS;
    if (went_on || result == RESULT_UNKNOWN || has_other_board) return;
    fpl_outcome outcome = fpl_position_outcome(game->position);
    if (outcome.termination != FPL_ONGOING && strcmp(fpl_outcome_result(outcome), said) != 0)
        fpli_pgn_warn(self, at, "The result is %s, but the board gives %s: %s", said, fpl_outcome_result(outcome),
                      ending_phrase(outcome));
}
