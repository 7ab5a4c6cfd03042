#include "support/review/game_review.h"

#include "support/base/buffer.h"
#include "support/chess/chess_text.h"
#include "support/chess/turn_progress.h"
#include "support/system/threads.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* A piece that a hand receives from another board is nobody's choice, and a null move is no legal one. */
static bool is_chosen(const fpl_position *position, fpl_move move) {
    fpl_move_kind kind = fpl_move_kind_of(move);
    return kind != FPL_MOVE_WHITE_RECEIVES && kind != FPL_MOVE_BLACK_RECEIVES &&
           fpl_position_test_move(position, move, NULL) == FPL_OK;
}

game_review game_review_new(const fpl_position *game) {
    size_t plies = fpl_position_plies(game);
    game_review self = {position_after(game, plies), resize_array(NULL, plies + 1, sizeof(reviewed_turn)), 0};
    fpl_position *replay = position_after(game, 0);
    for (size_t ply = 0; ply < plies;) {
        reviewed_turn turn = {.ply = ply, .mover = fpl_position_turn(replay), .is_wanted = true};
        for (; ply < plies && fpl_position_turn(replay) == turn.mover; turn.parts++) {
            fpl_move move = fpl_position_move_at(game, ply++);
            turn.is_wanted = turn.is_wanted && is_chosen(replay, move);
            play_parts(replay, (whole_turn){&move, 1});
        }
        if (fpl_position_turn(replay) == turn.mover && fpl_position_count_moves(replay) > 0) turn.is_wanted = false;
        self.turns[self.count++] = turn;
    }
    fpl_position_free(replay);
    return self;
}

void game_review_free(game_review *self) {
    for (size_t i = 0; i < self->count; i++) fpl_review_free(self->turns[i].review);
    free(self->turns);
    fpl_position_free(self->game);
    *self = (game_review){0};
}

fpl_status game_review_judge(game_review *self, size_t index, const turn_judge *judge, size_t worker,
                             fpl_error *error) {
    reviewed_turn *turn = &self->turns[index];
    if (!turn->is_wanted || turn->review) return FPL_OK;
    fpl_move parts[FPL_MAX_TURN_PARTS];
    for (size_t i = 0; i < turn->parts; i++) parts[i] = fpl_position_move_at(self->game, turn->ply + i);
    fpl_position *before = position_after(self->game, turn->ply);
    fpl_review *made = NULL;
    fpl_status status = judge->review(judge->context, worker, before, (whole_turn){parts, turn->parts}, &made, error);
    fpl_position_free(before);
    if (status == FPL_OK && made->best.length > 0)
        turn->review = made;
    else
        fpl_review_free(made);
    return status;
}

typedef struct review_run {
    game_review *review;
    const turn_judge *judge;
    atomic_size_t next;
    atomic_bool has_failed;
    fpl_status status;
    fpl_error *error;
} review_run;

static void judge_turns(void *argument, size_t worker) {
    review_run *run = argument;
    const turn_judge *judge = run->judge;
    for (size_t index; !run->has_failed && (index = run->next++) < run->review->count;) {
        fpl_error error;
        fpl_status status = game_review_judge(run->review, index, judge, worker, &error);
        if (status == FPL_OK) {
            judge->note_judged(judge->context, worker, index);
        } else if (!atomic_exchange(&run->has_failed, true)) {
            run->status = status;
            *run->error = error;
        }
    }
}

fpl_status game_review_run(game_review *self, size_t first, const turn_judge *judge, fpl_error *error) {
    review_run run = {.review = self, .judge = judge, .next = first, .error = error};
    fpl_executor threads = thread_executor();
    threads.run(threads.context, judge->workers, judge_turns, &run);
    return run.status;
}

static bool allows_something(const fpl_review *review) {
    return review->explanation.kind == FPL_EXPLANATION_ALLOWS && review->refutation_plies > 0;
}

/* Both allow the same thing by the same reply, or both pass over the same move. */
static bool repeats(const fpl_review *later, const fpl_review *earlier) {
    if (later->grade > earlier->grade || allows_something(later) != allows_something(earlier)) return false;
    if (allows_something(later))
        return later->explanation.motif == earlier->explanation.motif &&
               later->played.moves[later->played_parts] == earlier->played.moves[earlier->played_parts];
    return later->best_parts == earlier->best_parts &&
           memcmp(later->best.moves, earlier->best.moves, later->best_parts * sizeof(fpl_move)) == 0;
}

bool is_noteworthy(const game_review *self, size_t index) {
    const fpl_review *review = self->turns[index].review;
    const fpl_review *earlier = index >= 2 ? self->turns[index - 2].review : NULL;
    return review && review->grade != FPL_GRADE_SOUND && !(earlier && repeats(review, earlier));
}

report_card report_card_of(const game_review *self, fpl_colour side) {
    const double fall_per_chance = 0.06;
    report_card card = {.worst = SIZE_MAX};
    double loss = 0;
    for (size_t i = 0; i < self->count; i++) {
        const fpl_review *review = self->turns[i].review;
        if (!review || self->turns[i].mover != side) continue;
        card.moves++;
        loss += review->loss;
        if (!is_noteworthy(self, i)) continue;
        card.grades[review->grade]++;
        bool is_worst = card.worst == SIZE_MAX || review->loss > self->turns[card.worst].review->loss;
        if (review->grade >= FPL_GRADE_MISTAKE && is_worst) card.worst = i;
    }
    card.accuracy = card.moves > 0 ? 100 * exp(-fall_per_chance * loss / (double)card.moves) : 100;
    return card;
}
