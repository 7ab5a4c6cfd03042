/* The subcommands of `fairply pgn`. */
#ifndef APP_PGN_COMMANDS_H
#define APP_PGN_COMMANDS_H

#include "cli/command.h"

extern const command pgn_check_command, pgn_export_command, pgn_filter_command, pgn_stats_command, pgn_view_command;

#endif
