#include "commands/pgn/commands.h"

static const command *const subcommands[] = {&pgn_check_command,
                                             &pgn_export_command,
                                             &pgn_filter_command,
                                             &pgn_stats_command,
                                             &pgn_index_command,
                                             &pgn_view_command,
                                             NULL};

const command pgn_command = {
    .name = "pgn",
    .summary = "Check, convert, search and sum up collections of games.",
    .details = "Files may be plain, gzip, zstd, xz, bzip2 or zip. Without a FILE, or with -, standard input is "
               "read.",
    .examples = "fairply pgn check games.pgn\n"
                "fairply pgn export --to csv games.pgn.zst -o games.csv\n"
                "fairply pgn filter --player Tal --result win games.pgn\n"
                "fairply pgn stats --line '1. e4 c5' games.pgn",
    .subcommands = subcommands,
};
