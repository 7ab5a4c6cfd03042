#include "server/event_loop.h"
#include "support/cli/position_options.h"
#include "support/cli/report.h"
#include "support/engine/weights.h"
#include "support/files/input.h"
#include "support/index/index.h"
#include "support/system/threads.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_PORT = 8064, MOST_DEFAULT_ENGINES = 4 };

static bool read_numbers(const arguments *given, server_settings *settings) {
    return option_number(given, "port", 0, 65535, &settings->port) &&
           option_number(given, "engines", 1, FPL_MAX_THREADS, &settings->engines) &&
           option_number(given, "max-body", 256, 1 << 20, &settings->body_bytes) &&
           option_number(given, "max-pgn", 256, 1 << 24, &settings->pgn_bytes) &&
           option_number(given, "max-headers", 256, 1 << 20, &settings->header_bytes) &&
           option_number(given, "max-idle", 1, 86400, &settings->idle_seconds) &&
           option_number(given, "max-connections", 1, 1000000, &settings->connections) &&
           option_number(given, "max-per-address", 2, 1000000, &settings->share.most) &&
           option_number(given, "max-new-games", 1, 1000000, &settings->new_games_per_hour.most) &&
           option_number(given, "max-games", 0, UINT32_MAX, &settings->games) &&
           option_number(given, "expire-unplayed", 1, UINT32_MAX, &settings->expiry_seconds) &&
           option_number(given, "max-rate", 1, 1000000, &settings->requests_per_second);
}

#ifndef MISSING_PACKAGES
/* Each file must be for a variant that is served, and for another than the files before it. */
static int read_weights(const arguments *given, server_settings *settings) {
    settings->weights = allocate_zeroed((given->option_count + 1) * sizeof(fpl_weights *));
    const char *path = NULL;
    for (size_t i = 0; (path = option_text_at(given, "weights", i)) != NULL; i++) {
        fpl_error error;
        if (read_weights_file(path, &settings->weights[i], &error) != FPL_OK) return report("%s", error.message);
        const char *name = fpl_weights_summarise(settings->weights[i])->variant;
        const fpl_variant *variant = NULL;
        if (fpl_catalog_find(settings->catalog, name, strlen(name), &variant, &error) != FPL_OK ||
            fpl_weights_test_variant(settings->weights[i], variant, &error) != FPL_OK)
            return report_error(path, &error);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (fpl_weights_test_variant(settings->weights[earlier], variant, NULL) == FPL_OK)
                return report("%s and %s are both for %s", option_text_at(given, "weights", earlier), path, name);
    }
    return EXIT_DONE;
}

/* The file is read again for each question, so it cannot be a pipe. A stale index is reported now, and only now. */
static int open_collection(const arguments *given, const fpl_catalog *catalog, char **path, scan_settings *out) {
    input *trial = NULL;
    fpl_error error;
    if (strcmp(*path, "-") == 0 || (access(*path, F_OK) == 0 && !input_size(*path, &(uint64_t){0})))
        return report("--games needs a file that can be read again, and %s is none", *path);
    if (input_open(&trial, *path, NULL, &error) != FPL_OK) return report_error(*path, &error);
    input_close(trial);
    *out = (scan_settings){
        given,
        path,
        1,
        .threads = 1,
        .choice.variant = fpl_variant_standard(),
        .reading = {.size = sizeof out->reading, .catalog = catalog, .variant = fpl_variant_standard()}};
    index_close(index_open(*path, out));
    out->is_silent = true;
    return EXIT_DONE;
}
#endif

static int run_serve(const arguments *given) {
    size_t spare_cores = count_cores() > 1 ? count_cores() - 1 : 1;
    server_settings settings = {
        .listen = option_given(given, "listen") ? option_text(given, "listen") : "127.0.0.1",
        .public_url = option_text(given, "public-url"),
        .database = option_text(given, "db"),
        .is_behind_proxy = option_given(given, "behind-proxy"),
        .is_quiet = option_given(given, "quiet"),
        .has_workshop = !option_given(given, "no-workshop"),
        .port = DEFAULT_PORT,
        .engines = spare_cores < MOST_DEFAULT_ENGINES ? spare_cores : MOST_DEFAULT_ENGINES,
        .body_bytes = 16 << 10,
        .pgn_bytes = 256 << 10,
        .header_bytes = 16 << 10,
        .idle_seconds = 60,
        .connections = 10000,
        .games = 1000000,
        .requests_per_second = 500,
        .share = {0, !option_given(given, "max-per-address")},
        .new_games_per_hour = {200, !option_given(given, "max-new-games")},
    };
    if (!read_numbers(given, &settings)) return EXIT_USAGE;
    settings.analysis_engines =
        settings.engines + (!option_given(given, "engines") && settings.engines < count_cores());
#ifdef MISSING_PACKAGES
    return report_missing_package("the server", MISSING_PACKAGES);
#else
    fpl_catalog *catalog = NULL;
    int status = choose_catalog_with_warnings(given, &catalog);
    settings.catalog = catalog;
    if (status == EXIT_DONE) status = read_weights(given, &settings);
    char *games = option_given(given, "games") ? copy_text(option_text(given, "games")) : NULL;
    scan_settings collection;
    settings.collection = games ? &collection : NULL;
    if (status == EXIT_DONE && games) status = open_collection(given, catalog, &games, &collection);
    if (status == EXIT_DONE) status = run_server(&settings);
    free(games);
    for (fpl_weights **each = settings.weights; each && *each; each++) fpl_weights_free(*each);
    free(settings.weights);
    fpl_catalog_free(catalog);
    return status;
#endif
}

static const option_spec options[] = {
    {"port", 0, "N", "Listen on this port; 0 takes a free one. The default is 8064."},
    {"listen", 0, "ADDRESS", "Listen here instead of on 127.0.0.1. With 0.0.0.0, other machines can join."},
    {"public-url", 0, "URL", "The address at which players find the page, for their links."},
    {"behind-proxy", 0, NULL, "Take a client's address from the proxy's X-Forwarded-For header."},
    {"db", 0, "FILE|URL", "Keep games in this SQLite file, or in PostgreSQL, by its URL or settings."},
    {"engines", 0, "N",
     "Threads for the computer's moves, hints and reviews. By default one for each spare core, up to 4."},
    {"games", 0, "FILE", "Show on the analysis board what these games played. 'fairply pgn index' makes it quick."},
    {"weights", 0, "FILE", "Play one variant with these weights from 'fairply learn'. May be repeated.",
     .repeat = REPEAT_ADDS},
    {"no-workshop", 0, NULL, "Take no variants from players. Games that were made in the workshop go on."},
    {"quiet", 'q', NULL, "Do not log each request."},
    {"max-body", 0, "BYTES", "Refuse a longer request body. The default is 16384."},
    {"max-pgn", 0, "BYTES", "The same for a body that holds a game to analyse. The default is 262144."},
    {"max-headers", 0, "BYTES", "Refuse longer headers. The default is 16384."},
    {"max-idle", 0, "SECONDS", "Drop a client that takes longer to ask, or to read. The default is 60."},
    {"max-connections", 0, "N", "Refuse more connections. Watchers may take three quarters. The default is 10000."},
    {"max-per-address", 0, "N", "Connections from one address. By default a tenth of all, and no limit for loopback."},
    {"max-new-games", 0, "N", "New games an hour from one address. By default 200, and no limit for loopback."},
    {"max-games", 0, "N", "Make no new game once the store has N. The default is 1000000."},
    {"expire-unplayed", 0, "SECONDS", "Remove a game in which no person has moved this long after it was made."},
    {"max-rate", 0, "N", "Requests a second from one address, averaged over ten seconds. The default is 500."},
    {0},
};

const command serve_command = {
    .name = "serve",
    .summary = "Play in the browser: serve the page, and games over HTTP.",
    .details = "Prints the page's URL, and logs to standard error. A move is answered only once it is on disk. Without "
               "--db, games are kept in your data folder. /api/openapi.json describes the routes.",
    .examples = "fairply serve\n"
                "fairply serve --listen 0.0.0.0 --variants mine.ini\n"
                "fairply serve --games games.pgn\n"
                "fairply serve --db postgresql:///chess --public-url https://chess.example.org --behind-proxy",
    .options = {options, catalog_options},
    .run = run_serve,
};
