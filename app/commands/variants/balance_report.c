/* A balance report as text and as JSON. */
#include "commands/variants/balance.h"
#include "support/base/words.h"
#include "support/engine/piece_values.h"
#include "support/json/json.h"

#include <inttypes.h>
#include <stdio.h>

enum { BAR_COLUMNS = 40 };

ending_words words_for_ending(const char *name) {
    ending_words words;
    snprintf(words.text, sizeof words.text, "%s", strcmp(name, "variant") == 0 ? "the variant's own rule" : name);
    for (char *gap = words.text; (gap = strchr(gap, '_'));) *gap = ' ';
    return words;
}

void add_origin_of_values(buffer *out, const fpl_weights *weights) {
    const fpl_weights_summary *summary = fpl_weights_summarise(weights);
    if (summary->origin == FPL_WEIGHTS_LEARNT)
        buffer_printf(out, "as learnt from %" PRIu64 " game%s", summary->games, plural(summary->games));
    else if (summary->origin == FPL_WEIGHTS_BORROWED)
        buffer_printf(out, "as borrowed from %s", summary->variant);
    else
        buffer_add(out, "as derived from their moves");
}

static void print_verdict(const balance_report *report) {
    const fpl_variant *variant = fpl_position_variant(report->start);
    score_estimate found = report->white_score;
    const char *white = fpl_variant_side_name(variant, FPL_WHITE);
    const char *black = fpl_variant_side_name(variant, FPL_BLACK);
    const char *leader = found.score > 0.5 ? white : black;
    double least_lead = found.score > 0.5 ? found.low : 1 - found.high;
    printf("%s scores %.1f%% (from %.1f%% to %.1f%%, 95%% confidence).\n", white, 100 * found.score, 100 * found.low,
           100 * found.high);
    if (least_lead <= 0.5)
        puts("These games show no advantage for either side.");
    else
        printf("%s %s.\n", leader,
               least_lead > 0.85  ? "is winning"
               : least_lead > 0.6 ? "has a large advantage"
                                  : "has an advantage");
    printf("\n%-24s %7.7s %7s %7.7s\n", "Ending", white, "Drawn", black);
}

static void print_ending(const char *name, const uint64_t by_winner[3]) {
    printf("  %-22s %7" PRIu64 " %7" PRIu64 " %7" PRIu64 "\n", name, by_winner[FPL_WHITE], by_winner[FPL_NO_COLOUR],
           by_winner[FPL_BLACK]);
}

static void print_lengths(const balance_report *report) {
    printf("\nA game has %.0f moves on average, and from %" PRIu32 " to %" PRIu32 ".\n", report->mean_length,
           report->shortest, report->longest);
    uint64_t tallest = 1;
    for (size_t i = 0; i < LENGTH_BINS; i++)
        if (report->bins[i] > tallest) tallest = report->bins[i];
    for (uint32_t i = report->shortest / report->bin_width; i <= report->longest / report->bin_width; i++) {
        printf("  %3" PRIu32 " to %3" PRIu32 "  ", i * report->bin_width, (i + 1) * report->bin_width - 1);
        for (uint64_t column = 0; column * tallest < report->bins[i] * BAR_COLUMNS; column++) putchar('#');
        printf("%s%" PRIu64 "\n", report->bins[i] > 0 ? " " : "", report->bins[i]);
    }
    printf("A player has %.1f legal moves on average.\n", report->branching);
}

void print_balance(const balance_report *report) {
    const fpl_variant *variant = fpl_position_variant(report->start);
    printf("%s: %" PRIu64 " game%s at %" PRIu64 " nodes a move, %" PRIu64 " of them different\n",
           fpl_variant_name(variant), report->games, plural(report->games), report->nodes, report->distinct);
    print_verdict(report);
    for (const ending_count *each = report->endings; each < report->endings + report->ending_count; each++)
        print_ending(words_for_ending(each->name).text, each->by_winner);
    if (report->ending_count > 1) print_ending("all", report->by_winner);
    print_lengths(report);
    buffer origin = {0};
    add_origin_of_values(&origin, report->weights);
    printf("\nThe pieces in pawns, %s:\n", origin.data);
    buffer_free(&origin);
    print_piece_values(report->weights, variant);
    if (fpl_weights_summarise(report->weights)->origin != FPL_WEIGHTS_LEARNT)
        puts("To measure them, and for stronger play, run 'fairply learn' and give its file to --weights.");
    printf("\nSeed: %" PRIu64 "\n", report->seed);
}

#ifdef HAVE_JANSSON

static json_t *json_results(const uint64_t by_winner[3]) {
    return json_pack("{sI sI sI}", "white_wins", (json_int_t)by_winner[FPL_WHITE], "draws",
                     (json_int_t)by_winner[FPL_NO_COLOUR], "black_wins", (json_int_t)by_winner[FPL_BLACK]);
}

static json_t *json_pieces(const balance_report *report) {
    piece_value values[FPL_TYPE_LIMIT];
    json_t *pieces = json_array();
    for (size_t i = 0, count = list_piece_values(report->weights, fpl_position_variant(report->start), values);
         i < count; i++) {
        const char letter[] = {'+', fpl_piece_letter(values[i].type), '\0'};
        json_array_append_new(pieces, json_pack("{ss ss si}", "piece", letter + (values[i].type < FPL_UPGRADED), "name",
                                                values[i].name, "centipawns", values[i].centipawns));
    }
    return pieces;
}

void print_balance_as_json(const balance_report *report) {
    static const char *const origins[] = {"derived", "borrowed", "learnt"};
    json_t *endings = json_object();
    for (const ending_count *each = report->endings; each < report->endings + report->ending_count; each++)
        json_object_set_new(endings, each->name, json_results(each->by_winner));
    json_t *whole =
        json_pack("{ss sI sI sf sf sf}", "variant", fpl_variant_name(fpl_position_variant(report->start)), "games",
                  (json_int_t)report->games, "distinct_games", (json_int_t)report->distinct, "white_score",
                  report->white_score.score, "low", report->white_score.low, "high", report->white_score.high);
    json_object_update_new(whole, json_results(report->by_winner));
    json_object_update_new(whole, json_pack("{so s{sf si si si} sf so ss sI sI}", "endings", endings, "moves", "mean",
                                            report->mean_length, "median", (int)report->median, "min",
                                            (int)report->shortest, "max", (int)report->longest, "branching",
                                            report->branching, "pieces", json_pieces(report), "weights",
                                            origins[fpl_weights_summarise(report->weights)->origin], "nodes",
                                            (json_int_t)report->nodes, "seed", (json_int_t)report->seed));
    print_json(whole);
}

#else

void print_balance_as_json(const balance_report *report) {
    (void)report;
}

#endif
