/* One sitting of practice. */
#ifndef APP_COMMANDS_TRAIN_TRAINER_H
#define APP_COMMANDS_TRAIN_TRAINER_H

#include "commands/train/source.h"
#include "support/engine/weights.h"
#include "support/prompt/hints.h"
#include "support/term/stepped_line.h"

#include <stdatomic.h>

enum { MOST_KEPT_FAULTS = 100 };

typedef enum stage {
    STAGE_SEEKING,  /* the next exercise */
    STAGE_ASKING,   /* the board has the exercise, and any first parts of an answer */
    STAGE_REFUTING, /* it has a wrong answer, and the replies */
    STAGE_SHOWING   /* it has the right answer, and what follows */
} stage;

/* Each exercise that was asked counts once, when it is left. */
typedef struct tally_of_practice {
    size_t at_once, with_help, given_up;
} tally_of_practice;

typedef struct trainer {
    exercise_source source;
    board_prompt prompt;
    fpl_search *search;
    named_weights weights;

    stage stage;
    exercise task;
    stepped_line line; /* on the board */
    size_t due_plies;  /* the screen plays the line by itself as far as this */
    buffer verdict;    /* on the last answer, as add_styled_lines takes it */
    hint_step last_hint;
    bool has_had_help; /* a hint, or a wrong answer */

    const atomic_bool *is_interrupted; /* by a signal */
    tally_of_practice tally;
    size_t asked;
    buffer faults; /* of the file, to be printed when the screen is gone */
    size_t fault_count;
    bool has_faults, is_finished, has_ended; /* the last is of the file */
} trainer;

static inline bool has_question(const trainer *self) {
    return self->stage == STAGE_ASKING || self->stage == STAGE_REFUTING;
}

/* practice.c */

extern const prompt_hooks trainer_prompt;

/* Does a moment's work towards the next exercise, and asks it if it is found. */
void seek_exercise(trainer *self);

/* Puts the exercise on the board again. */
void ask_again(trainer *self);

/* Leaves the exercise, which counts as skipped unless it is over. */
void leave_exercise(trainer *self);

/* As add_styled_lines takes them: the verdict, and what is asked. */
void announce_exercise(buffer *out, const trainer *self);

/* A listener for the file's faults. */
void note_fault(void *context, const fpl_error *fault, bool is_warning);

/* screen.c and log.c. Both run until the practice is finished. */

void practise_on_screen(trainer *self);
void practise_in_log(trainer *self);

/* `wait` is a line to show in place of the exercise's text, or NULL. */
void draw_trainer(trainer *self, const char *wait);

#endif
