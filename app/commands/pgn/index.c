#include "commands/pgn/commands.h"
#include "support/base/words.h"
#include "support/cli/report.h"
#include "support/index/build.h"

#include <inttypes.h>
#include <stdio.h>

static int index_each_file(const scan_settings *settings, const opening_source *openings) {
    int status = EXIT_DONE;
    for (size_t i = 0; i < settings->path_count; i++) {
        scan_settings one = *settings;
        one.paths += i;
        one.path_count = 1;
        uint64_t bytes = 0;
        scan_totals totals = build_index(&one, openings, &bytes);
        if (totals.exit_status != EXIT_DONE) status = totals.exit_status;
        if (bytes == 0) continue;
        buffer path = {0};
        buffer_add_printable(&path, one.paths[0]);
        uint64_t games = totals.games - totals.broken_games;
        printf("%s: %" PRIu64 " game%s in an index of %.1f MB\n", path.data, games, plural(games), (double)bytes / 1e6);
        buffer_free(&path);
    }
    return status;
}

static int run_index(const arguments *given) {
    if (given->operand_count == 0) return report_usage(given, "give a FILE");
    if (option_given(given, "encoding"))
        return report_usage(given, "a file that needs --encoding cannot have an index: export it first");
    scan_settings settings;
    opening_source openings = {.overrides_tags = option_given(given, "openings")};
    int status = choose_scan(given, &settings);
    if (status == EXIT_DONE) status = choose_openings(given, &openings.book);
    if (status == EXIT_DONE && has_openings(openings.book)) status = require_openings(openings.book);
    if (status == EXIT_DONE) status = index_each_file(&settings, &openings);
    opening_book_free(openings.book);
    scan_settings_free(&settings);
    return status;
}

const command pgn_index_command = {
    .name = "index",
    .operands = "FILE...",
    .summary = "Write an index beside each file, so that its positions are found at once.",
    .details = "The index is FILE.fpi. While the file is unchanged, stats, filter and export use it by themselves, and "
               "give the same answers as without it. It may be deleted at any time. A file that is compressed, or "
               "needs --encoding, cannot have one.",
    .examples = "fairply pgn index games.pgn\n"
                "fairply pgn stats --line '1. e4 c5' --depth 3 games.pgn",
    .options = {scan_options, catalog_options, opening_options},
    .run = run_index,
};
