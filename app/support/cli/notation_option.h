/* The option --notation, which means the same in every command that prints moves. */
#ifndef APP_SUPPORT_CLI_NOTATION_OPTION_H
#define APP_SUPPORT_CLI_NOTATION_OPTION_H

#include "support/chess/chess_text.h"
#include "support/cli/command.h"

#include <fairply/notation.h>
#include <fairply/pgn.h>

/* The row, for a help text that starts with `verb`. */
#define NOTATION_OPTION(verb)                                                                                          \
    {                                                                                                                  \
        "notation", 0, "FORM", verb " as san, long or uci; shogi's as usi; xiangqi's as wxf, chinese or iccs.",        \
            .choice_at = notation_name                                                                                 \
    }

/* SAN without the option. False after reporting wrong usage: also a notation that `variant`, if not NULL, lacks. */
bool choose_notation(const arguments *given, const fpl_variant *variant, fpl_notation *notation);

/* With --notation iccs, a command's own MOVE operands are ICCS too. */
fpl_read_flags operand_read_flags(const arguments *given);

fpl_pgn_write_flags pgn_flag_of(fpl_notation notation);

#endif
