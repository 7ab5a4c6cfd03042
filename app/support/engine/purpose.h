/* The coach's words for an engine's line, as hints and analyses show them. */
#ifndef APP_SUPPORT_ENGINE_PURPOSE_H
#define APP_SUPPORT_ENGINE_PURPOSE_H

#include <fairply/search.h>

typedef struct move_purpose {
    char text[256];
} move_purpose;

/* "mates in two". Empty if the coach has nothing to say, or lacks the memory. */
move_purpose purpose_of(const fpl_position *position, const fpl_search_line *line);

/* "Look for a fork.": the first step of a hint, which gives away neither the piece nor the move. */
move_purpose idea_of(const fpl_position *position, const fpl_search_line *line);

#endif
