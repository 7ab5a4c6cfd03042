/* The subcommands of `fairply pgn`. */
#ifndef APP_COMMANDS_PGN_COMMANDS_H
#define APP_COMMANDS_PGN_COMMANDS_H

#include "support/cli/command.h"

extern const command pgn_check_command, pgn_export_command, pgn_filter_command, pgn_index_command, pgn_stats_command,
    pgn_view_command;

#endif
