/* Exercises from a file of games. The rest of a game is judged while its first mistakes are practised. */
#include "commands/train/source.h"
#include "support/chess/chess_text.h"
#include "support/pgn/games.h"
#include "support/pgn/player_sides.h"

#include <inttypes.h>

enum { GAMES_AT_A_TIME = 2000 };

static bool wants_moves(void *context, const fpl_pgn_game *game) {
    const exercise_source *self = context;
    if (self->place < self->first) return false;
    side_set sides = sides_of_player(game, self->player);
    return sides.has[FPL_WHITE] || sides.has[FPL_BLACK];
}

fpl_status open_games(exercise_source *self, fpl_error *error) {
    fpl_pgn_reader_options reading = self->settings.reading;
    reading.flags |= FPL_PGN_SKIP_REVIEW | FPL_PGN_SKIP_COMMENTS;
    reading.diagnostics = self->faults;
    reading.wants_moves = wants_moves;
    reading.context = self;
    return fpl_pgn_reader_new(&self->reader, input_read, self->stream, &reading, error);
}

static fpl_status start_review(exercise_source *self, fpl_error *error) {
    side_set sides = sides_of_player(self->game, self->player);
    self->has_found_player = true;
    self->reviewed = game_review_new(final_position(self->game));
    self->turn = 0;
    for (reviewed_turn *turn = self->reviewed.turns; turn < self->reviewed.turns + self->reviewed.count; turn++)
        turn->is_wanted = turn->is_wanted && sides.has[turn->mover];
    return background_review_start(&self->running, &self->reviewed, 0, option_text(self->settings.given, "weights"),
                                   error);
}

static fpl_status seek_game(exercise_source *self, fpl_error *error) {
    for (size_t games = 0; games < GAMES_AT_A_TIME; games++) {
        self->place++;
        fpl_status status = fpl_pgn_reader_next(self->reader, &self->game, error);
        self->assumed_encoding |= fpl_pgn_reader_assumed_windows_1252(self->reader);
        if (status == FPL_END) self->place--;
        if (status == FPL_END || status == FPL_ERROR_IO || status == FPL_ERROR_MEMORY) return status;
        if (status == FPL_OK && wants_moves(self, self->game)) return start_review(self, error);
    }
    return FPL_OK;
}

static void make_exercise(const exercise_source *self, const reviewed_turn *turn, exercise *made) {
    fpl_position *before = position_after(self->reviewed.game, turn->ply);
    *made = exercise_of_mistake(before, turn->review);
    made->place = self->place;
    fpl_position_free(before);
    buffer_printf(&made->title, "Game %" PRIu64 ", move %" PRIu32, self->place,
                  fpl_position_move_number(made->position));
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++)
        if (known_tag(self->game, fpl_colour_name(side)))
            buffer_add(&made->names[side], known_tag(self->game, fpl_colour_name(side)));
}

fpl_status seek_mistake(exercise_source *self, exercise *found, fpl_error *error) {
    size_t judged = 0;
    if (!self->running) return seek_game(self, error);
    if (count_judged(self->running, &judged, error) != FPL_OK) return error->status;
    for (; self->turn < judged && !found->position; self->turn++) {
        const reviewed_turn *turn = &self->reviewed.turns[self->turn];
        if (is_noteworthy(&self->reviewed, self->turn) && turn->review->grade >= self->least_grade)
            make_exercise(self, turn, found);
    }
    if (self->turn == self->reviewed.count) {
        background_review_stop(&self->running);
        game_review_free(&self->reviewed);
    }
    return FPL_OK;
}
