/* The parts of fairply variants. */
#ifndef APP_COMMANDS_VARIANTS_VARIANTS_H
#define APP_COMMANDS_VARIANTS_VARIANTS_H

#include "support/base/buffer.h"
#include "support/cli/command.h"
#include "support/term/style.h"

#include <fairply/position.h>

enum { PAGE_COLUMNS = 80 };

/* list.c */
int run_variants_list(const arguments *given);

/* balance.c */
extern const command variants_balance_command;

/* show.c */
extern const command variants_show_command;

/* piece_guide.c: each piece's name, its moves in words, and diagrams of them. */
void add_piece_guide(buffer *out, const fpl_position *start, const style *look);

#endif
