#include "support/cli/given_position.h"
#include "support/cli/report.h"
#include "support/engine/engine.h"
#include "support/engine/weights.h"
#include "support/json/json.h"

#include <stdio.h>

enum { MOST_TERMS = 32 };

static void print_table(const fpl_evaluation_term *terms, size_t count, int32_t total) {
    for (size_t i = 0; i < count; i++) printf("%-15s %7s\n", terms[i].name, pawns_text(terms[i].centipawns).text);
    printf("%-15s %7s\n", "total", pawns_text(total).text);
}

static int evaluate(const arguments *given, const fpl_position *position) {
    fpl_evaluation_term terms[MOST_TERMS];
    size_t count = 0;
    fpl_error error;
    named_weights named;
    const fpl_weights *weights = NULL;
    fpl_status status = weights_open(&named, option_text(given, "weights"), &error);
    if (status == FPL_OK) status = weights_for(&named, fpl_position_variant(position), &weights, &error);
    if (status == FPL_OK) status = fpl_weights_evaluate(weights, position, terms, MOST_TERMS, &count, &error);
    weights_close(&named);
    if (status != FPL_OK) return report("%s", error.message);
    if (count > MOST_TERMS) count = MOST_TERMS;
    int32_t total = 0;
    for (size_t i = 0; i < count; i++) total += terms[i].centipawns;
    if (!option_given(given, "json")) {
        print_table(terms, count, total);
        return EXIT_DONE;
    }
#ifdef HAVE_JANSSON
    json_t *by_name = json_object();
    for (size_t i = 0; i < count; i++) json_object_set_new(by_name, terms[i].name, json_integer(terms[i].centipawns));
    print_json(json_pack("{so si so}", "fen", json_fen(position, 0), "centipawns", total, "terms", by_name));
#endif
    return EXIT_DONE;
}

static int run_eval(const arguments *given) {
    return with_given_position(given, evaluate);
}

static const option_spec options[] = {
    WEIGHTS_OPTION,
    {"json", 0, NULL, "Print one JSON object, in centipawns."},
    {0},
};

const command eval_command = {
    .name = "eval",
    .operands = "[MOVE...]",
    .summary = "Show the engine's opinion of a position, term by term.",
    .details = "Values are in pawns, and positive when White is better. Nothing is searched, so a piece about to be "
               "lost still counts; 'fairply analyse' looks ahead.",
    .examples = "fairply eval e4 e5 Nf3\n"
                "fairply eval --json --fen '8/5pk1/8/3P4/8/8/5PK1/8 w - -'",
    .options = {options, position_options},
    .run = run_eval,
};
