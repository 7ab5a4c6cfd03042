/* Hints that give a move away step by step: the idea, the piece, and then the move. */
#ifndef APP_SUPPORT_PROMPT_HINTS_H
#define APP_SUPPORT_PROMPT_HINTS_H

#include "support/prompt/board_prompt.h"

#include <fairply/search.h>

typedef enum hint_step { HINT_NONE, HINT_IDEA, HINT_PIECE, HINT_MOVE } hint_step;

/* The step that the operand of `hint` names, or else the one after `last`. HINT_NONE after a refusal. */
hint_step choose_hint_step(board_prompt *prompt, const char *operand, hint_step last);

/* The line starts at the prompt's position. On the screen, the piece is also picked up. */
void tell_hint(board_prompt *prompt, const fpl_search_line *line, hint_step step);

#endif
