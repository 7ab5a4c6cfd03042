#include "commands/play/seats.h"

#include "commands/play/engine_tags.h"
#include "players/limit_options.h"
#include "support/base/error.h"
#include "support/chess/random.h"
#include "support/cli/report.h"
#include "support/engine/weights.h"

#include <inttypes.h>

const option_spec seat_options[] = {
    {"white", 0, "PLAYER",
     "A person's name, 'engine', or 'uci:PROGRAM'. Settings follow after commas, as in engine,level=3.",
     CHOICES("engine")},
    {"black", 0, "PLAYER", "The same for Black.", CHOICES("engine")},
    {"level", 0, "N", "The engine's strength, from 1 to 10 (the default). Given alone, it seats the engine as Black."},
    {"movetime", 0, "MS", "How long an engine may think. Without a clock, the default is 1000."},
    {"book", 0, "FILE", "Let engines play from this Polyglot opening book."},
    WEIGHTS_OPTION,
    {"seed", 0, "N", "Repeat the random choices of the engine and of --chess960."},
    {0},
};

static bool has_only_people(const player_spec specs[2]) {
    return specs[FPL_WHITE].kind == PLAYER_PERSON && specs[FPL_BLACK].kind == PLAYER_PERSON;
}

/* A failure leaves the seat vacant. */
static fpl_status read_saved_spec(seats *taken, const fpl_pgn_game *resumed, fpl_colour side, fpl_error *error) {
    buffer text = {0};
    fpl_status status = FPL_OK;
    if (is_vacant(taken, side) && tagged_player(resumed, side, &text) == PLAYER_ENGINE) {
        status = player_spec_read(&taken->specs[side], text.data, error);
        if (status == FPL_OK) {
            buffer_add(&taken->settings[side], text.data);
        } else {
            player_spec_free(&taken->specs[side]);
            set_error(error, status, "The saved game's engine for %s: %s", fpl_colour_name(side), error->message);
        }
    }
    buffer_free(&text);
    return status;
}

/* --level and --movetime replace what the file says. */
static int read_saved_specs(const arguments *given, const fpl_pgn_game *resumed, seats *taken) {
    fpl_error error;
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
        if (read_saved_spec(taken, resumed, side, &error) != FPL_OK) return report("%s", error.message);
        if (option_given(given, "level")) {
            taken->specs[side].has_level = false;
            taken->specs[side].elo = 0;
        }
        if (option_given(given, "movetime")) taken->specs[side].move_ms = 0;
    }
    return EXIT_DONE;
}

static int read_specs(const arguments *given, const fpl_pgn_game *resumed, seats *taken) {
    const char *texts[2] = {option_text(given, "white"), option_text(given, "black")};
    player_spec *specs = taken->specs;
    fpl_error error;
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
        if (texts[side] && player_spec_read(&specs[side], texts[side], &error) != FPL_OK)
            return report_usage(given, "%s", error.message);
        if (specs[side].kind == PLAYER_ENGINE) buffer_add(&taken->settings[side], texts[side]);
    }
    int status = resumed && has_only_people(specs) ? read_saved_specs(given, resumed, taken) : EXIT_DONE;
    fpl_colour vacant = texts[FPL_BLACK] ? FPL_WHITE : FPL_BLACK;
    if ((option_given(given, "level") || option_given(given, "weights")) && !texts[vacant] && has_only_people(specs))
        player_spec_read(&specs[vacant], "engine", &error);
    return status;
}

static int settle_specs(const arguments *given, player_spec specs[2]) {
    uint64_t level = FPL_MAX_LEVEL;
    if (!option_number(given, "level", LEVEL_RANDOM, FPL_MAX_LEVEL, &level)) return EXIT_USAGE;
    if (option_given(given, "level") && specs[FPL_WHITE].kind != PLAYER_ENGINE &&
        specs[FPL_BLACK].kind != PLAYER_ENGINE)
        return report_usage(given, "--level is for the built-in engine; a program has options of its own, as in "
                                   "'uci:stockfish,Skill Level=3'");
    if ((option_given(given, "book") || option_given(given, "movetime")) && has_only_people(specs))
        return report_usage(given, "--book and --movetime need an engine, as with --black engine");
    if (option_given(given, "seed") && !option_given(given, "chess960") && has_only_people(specs))
        report("warning: --seed does nothing without an engine or --chess960");
    warn_of_unused_settings(given, CHOICES("level", "weights", "book", "movetime"), specs, 2);
    for (player_spec *spec = specs; spec < specs + 2; spec++) {
        if (spec->kind == PLAYER_ENGINE && !spec->has_level && spec->elo == 0) spec->level = level;
        if (spec->kind == PLAYER_ENGINE && !spec->weights) spec->weights = option_text(given, "weights");
        if (spec->kind != PLAYER_PERSON && !spec->book) spec->book = option_text(given, "book");
    }
    return EXIT_DONE;
}

/* They go last, and so replace what a saved game said. */
static void store_options(const arguments *given, seats *taken) {
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
        const player_spec *spec = &taken->specs[side];
        if (option_given(given, "level") && !spec->has_level && spec->elo == 0)
            buffer_printf(&taken->settings[side], ",level=%" PRIu64, spec->level);
        if (taken->move_ms > 0 && spec->move_ms == 0)
            buffer_printf(&taken->settings[side], ",movetime=%" PRIu64, taken->move_ms);
    }
}

int choose_seats(const arguments *given, const fpl_pgn_game *resumed, seats *taken) {
    *taken = (seats){.weights = option_text(given, "weights"), .random_state = fresh_seed()};
    if (!option_number(given, "movetime", 1, LONGEST_MOVE_MS, &taken->move_ms) ||
        !option_number(given, "seed", 0, UINT32_MAX, &taken->random_state))
        return EXIT_USAGE;
    int status = read_specs(given, resumed, taken);
    if (status == EXIT_DONE) status = settle_specs(given, taken->specs);
    store_options(given, taken);
    fpl_error error;
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK && status == EXIT_DONE; side++)
        if (player_open(&taken->players[side], &taken->specs[side], &error) != FPL_OK)
            status = report("%s", error.message);
    return status;
}

fpl_status seat_saved_engines(seats *taken, const fpl_pgn_game *resumed, fpl_error *error) {
    if (!has_only_people(taken->specs)) return FPL_OK;
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
        if (read_saved_spec(taken, resumed, side, error) != FPL_OK) return error->status;
        if (taken->specs[side].kind != PLAYER_ENGINE) continue;
        player *engine = NULL;
        if (player_open(&engine, &taken->specs[side], error) != FPL_OK) {
            player_spec_free(&taken->specs[side]);
            return error->status;
        }
        player_close(taken->players[side]);
        taken->players[side] = engine;
    }
    return FPL_OK;
}

void seats_free(seats *taken) {
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
        player_close(taken->players[side]);
        player_spec_free(&taken->specs[side]);
        buffer_free(&taken->settings[side]);
    }
}

fpl_status seats_new_game(seats *taken, const fpl_variant *variant, fpl_error *error) {
    fpl_status status = FPL_OK;
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK && status == FPL_OK; side++)
        status = player_new_game(taken->players[side], variant, next_random(&taken->random_state), error);
    return status;
}

bool is_vacant(const seats *taken, fpl_colour side) {
    return taken->specs[side].kind == PLAYER_PERSON && !taken->specs[side].name;
}

bool is_engine(const seats *taken, fpl_colour side) {
    return !player_is_person(taken->players[side]);
}

unsigned rating_of_level(const seats *taken, fpl_colour side) {
    const player_spec *spec = &taken->specs[side];
    bool has_level = spec->kind == PLAYER_ENGINE && spec->elo == 0 && spec->level < FPL_MAX_LEVEL;
    return has_level ? fpl_level_elo((uint32_t)spec->level) : 0;
}

fpl_colour lone_person(const seats *taken) {
    if (is_engine(taken, FPL_WHITE) == is_engine(taken, FPL_BLACK)) return FPL_NO_COLOUR;
    return is_engine(taken, FPL_WHITE) ? FPL_BLACK : FPL_WHITE;
}
