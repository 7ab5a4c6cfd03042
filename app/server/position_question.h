/* An answer about one position, which may be slow to describe in a variant that a client defined. */
#ifndef APP_SERVER_POSITION_QUESTION_H
#define APP_SERVER_POSITION_QUESTION_H

#include "server/exchange.h"

typedef struct position_question {
    fpl_position *position;
    json_t *(*describe)(const struct position_question *self);
    json_t *more; /* further fields of the answer; may be NULL */

    /* For `describe`. */
    size_t ply;
    bool is_over;
    fpl_colour waiting;
} position_question;

/* Takes the position and the fields. It answers at once if the variant is listed, and else from the thread. */
void answer_about_position(exchange *asked, position_question question);

#endif
