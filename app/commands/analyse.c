#include "players/limit_options.h"
#include "support/chess/chess_text.h"
#include "support/chess/turn_progress.h"
#include "support/cli/given_position.h"
#include "support/cli/notation_option.h"
#include "support/cli/report.h"
#include "support/engine/engine.h"
#include "support/engine/purpose.h"
#include "support/engine/tablebase.h"
#include "support/engine/weights.h"
#include "support/files/file_name.h"
#include "support/json/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { DEFAULT_MILLISECONDS = 2000 };

typedef struct subject {
    const fpl_position *position;
    fpl_notation notation;
    bool is_in_tables;
    int32_t table_result, table_distance; /* as a probe gives them */
} subject;

static void print_lines(FILE *out, const subject *self, const fpl_search_result *result) {
    const fpl_position *position = self->position;
    buffer moves = {0};
    for (const fpl_search_line *line = result->lines; line < result->lines + result->line_count; line++) {
        buffer_clear(&moves);
        add_numbered_moves(&moves, self->notation, position, line->moves, line->length);
        fprintf(out, "%7s  depth %-3" PRId32 " %s\n", line_score_text(line, fpl_position_turn(position)).text,
                line->depth, buffer_text(&moves));
    }
    buffer_free(&moves);
}

static void print_progress(void *context, const fpl_search_result *so_far) {
    print_lines(stderr, context, so_far);
}

static void print_ending(const fpl_position *position) {
    fpl_outcome outcome = fpl_position_outcome(position);
    char cause[FPL_ERROR_MESSAGE];
    if (fpl_position_write_ending(position, cause, sizeof cause) == 0) {
        snprintf(cause, sizeof cause, "%s", fpl_termination_name(outcome.termination));
        for (char *gap = cause; (gap = strchr(gap, '_'));) *gap = ' ';
    }
    printf("The game is over: %s, %s.\n", cause, fpl_outcome_result(outcome));
}

/* For White, in thousandths. */
typedef struct chances {
    int win, draw, loss;
} chances;

static chances chances_of(const fpl_position *position, const fpl_search_line *line) {
    int rest = 1000 - line->win_permille - line->draw_permille;
    return fpl_position_turn(position) == FPL_WHITE ? (chances){line->win_permille, line->draw_permille, rest}
                                                    : (chances){rest, line->draw_permille, line->win_permille};
}

static fpl_colour winner_by_tables(const subject *self) {
    fpl_colour turn = fpl_position_turn(self->position);
    return self->table_result > 0 ? turn : self->table_result < 0 ? fpl_opponent(turn) : (fpl_colour)FPL_NO_COLOUR;
}

static void print_prospects(const subject *self, const fpl_search_line *best) {
    const fpl_variant *variant = fpl_position_variant(self->position);
    chances found = chances_of(self->position, best);
    if (self->is_in_tables && self->table_result == 0)
        puts("By the endgame tables it is a draw.");
    else if (self->is_in_tables)
        printf("By the endgame tables %s wins, with a capture, pawn move or mate within %" PRId32 " plies.\n",
               fpl_variant_side_name(variant, winner_by_tables(self)), self->table_distance);
    else if (best->mate == 0)
        printf("%s wins %d%%, %s %d%%, and %d%% are drawn.\n", fpl_variant_side_name(variant, FPL_WHITE),
               (found.win + 5) / 10, fpl_variant_side_name(variant, FPL_BLACK),
               (found.win + found.loss + 5) / 10 - (found.win + 5) / 10, 100 - (found.win + found.loss + 5) / 10);
}

static void print_text(const subject *self, const fpl_search_result *result) {
    const fpl_position *position = self->position;
    if (result->line_count == 0) {
        print_ending(position);
        return;
    }
    print_lines(stdout, self, result);
    move_purpose why = purpose_of(position, result->lines);
    whole_turn best = first_turn_of(position, result->lines->moves, result->lines->length);
    if (*why.text) printf("%s %s.\n", turn_in(self->notation, position, best).text, why.text);
    print_prospects(self, result->lines);
    printf("%" PRIu64 " nodes in %" PRIu64 " ms\n", result->nodes, result->milliseconds);
}

#ifdef HAVE_JANSSON
static json_t *json_line(fpl_notation notation, const fpl_position *position, const fpl_search_line *line) {
    json_t *moves = json_array();
    fpl_position *walker = NULL;
    fpl_status status = fpl_position_clone(&walker, position, NULL);
    for (size_t i = 0; status == FPL_OK && i < line->length;) {
        whole_turn next = first_turn_of(walker, line->moves + i, line->length - i);
        json_array_append_new(moves, json_turn(notation, walker, next));
        i += play_parts(walker, next);
    }
    fpl_position_free(walker);
    int sign = fpl_position_turn(position) == FPL_WHITE ? 1 : -1;
    move_purpose why = purpose_of(position, line);
    chances found = chances_of(position, line);
    return json_pack("{so so s[iii] si so ss?}", "centipawns",
                     line->mate ? json_null() : json_integer(sign * line->centipawns), "mate",
                     line->mate ? json_integer(sign * line->mate) : json_null(), "wdl", found.win, found.draw,
                     found.loss, "depth", line->depth, "moves", moves, "explanation", *why.text ? why.text : NULL);
}

static void print_as_json(const subject *self, const fpl_search_result *result) {
    const fpl_position *position = self->position;
    json_t *lines = json_array();
    for (size_t i = 0; i < result->line_count; i++)
        json_array_append_new(lines, json_line(self->notation, position, &result->lines[i]));
    json_t *tables =
        !self->is_in_tables
            ? json_null()
            : json_pack("{ss si}", "result", fpl_outcome_result((fpl_outcome){FPL_AGREEMENT, winner_by_tables(self)}),
                        "dtz", self->table_distance);
    print_json(json_pack("{so so so sI sI}", "fen", json_fen(position, 0), "lines", lines, "tablebase", tables, "nodes",
                         (json_int_t)result->nodes, "milliseconds", (json_int_t)result->milliseconds));
}
#endif

static bool read_limits(const arguments *given, fpl_search_limits *limits) {
    player_limits chosen = {0};
    uint64_t lines = 1;
    if (!choose_limits(given, NULL, 0, &chosen) || !option_number(given, "lines", 1, MOST_LINES, &lines)) return false;
    limits->depth = (uint32_t)chosen.depth;
    limits->nodes = chosen.nodes;
    limits->move_ms = (chosen.depth | chosen.nodes | chosen.move_ms) == 0 ? DEFAULT_MILLISECONDS : chosen.move_ms;
    limits->lines = (size_t)lines;
    return true;
}

static int analyse(const arguments *given, const fpl_position *position) {
    subject self = {.position = position};
    fpl_search_limits limits = {.size = sizeof limits, .context = &self};
    uint64_t threads = 1;
    uint64_t megabytes = DEFAULT_HASH_MEGABYTES;
    if (!choose_notation(given, fpl_position_variant(position), &self.notation) || !read_limits(given, &limits) ||
        !option_number(given, "threads", 1, FPL_MAX_THREADS, &threads) ||
        !option_number(given, "hash", 1, MOST_HASH_MEGABYTES, &megabytes))
        return EXIT_USAGE;
    if (option_given(given, "progress")) limits.progress = print_progress;

    fpl_search *search = NULL;
    const fpl_search_result *result = &(fpl_search_result){0};
    fpl_error error;
    named_weights weights;
    tablebase *tables = NULL;
    fpl_status status = weights_open(&weights, option_text(given, "weights"), &error);
    if (status == FPL_OK) status = weights_for(&weights, fpl_position_variant(position), &limits.weights, &error);
    if (status == FPL_OK) status = tablebase_open(&tables, option_text(given, "syzygy"), &error);
    if (status == FPL_OK) status = open_search(&search, (size_t)megabytes, (size_t)threads, &error);
    if (status == FPL_OK && fpl_position_outcome(position).termination == FPL_ONGOING) {
        limits.tablebase = tablebase_for_search(tables);
        self.is_in_tables = tablebase_probe(tables, position, &self.table_result, &self.table_distance);
        status = think(search, position, &limits, &result, &error);
    }
    if (tablebase_take_fault(tables, &error)) status = error.status;
    tablebase_close(tables);
    weights_close(&weights);
    if (status == FPL_OK && !option_given(given, "json")) print_text(&self, result);
#ifdef HAVE_JANSSON
    if (status == FPL_OK && option_given(given, "json")) print_as_json(&self, result);
#endif
    fpl_search_free(search);
    return status == FPL_OK ? EXIT_DONE : report("%s", error.message);
}

static int run_analyse(const arguments *given) {
    if (given->operand_count > 0 && has_ending(given->operands[0], ".pgn"))
        return report("%s is a file, not a move: 'fairply annotate' goes through games", given->operands[0]);
    return with_given_position(given, analyse);
}

static const option_spec options[] = {
    {"movetime", 0, "MS", "Think for this many milliseconds. With no other limit, the default is 2000."},
    {"depth", 0, "N", "Look N plies ahead."},
    {"nodes", 0, "N", "Look at N positions."},
    {"lines", 0, "N", "Show the N best moves."},
    {"threads", 0, "N", "Think on N threads. The default is 1."},
    {"hash", 0, "MB", "The size of the hash table. The default is 16."},
    WEIGHTS_OPTION,
    {"syzygy", 0, "PATH", "Use the Syzygy endgame tables in these folders, with colons between them."},
    {"progress", 0, NULL, "Show each finished depth on standard error."},
    NOTATION_OPTION("Write moves"),
    {"json", 0, NULL, "Print one JSON object."},
    {0},
};

const command analyse_command = {
    .name = "analyse",
    .operands = "[MOVE...]",
    .summary = "Find the best moves in a position.",
    .details = "Scores are in pawns, and positive when White is better. #3 means that White wins in three moves, and "
               "#-3 that Black does.",
    .examples = "fairply analyse e4 e5 Nf3 --lines 3\n"
                "fairply analyse --depth 20 --fen '8/8/4k3/8/8/4K3/4P3/8 w - -'",
    .options = {options, position_options},
    .run = run_analyse,
};
