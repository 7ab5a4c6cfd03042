#include "cli/position_options.h"

#include "cli/report.h"

#include <string.h>
#include <time.h>

#define VARIANTS_OPTION "variants", 0, "FILE", "Read more variants from this INI file. May be repeated."

const option_spec position_options[] = {
    {"variant", 0, "NAME", "The rules: standard (the default), or another that 'fairply variants' lists."},
    {VARIANTS_OPTION},
    {"fen", 0, "FEN", "Start from this FEN or EPD line."},
    {"chess960", 0, "N", "Start from Chess960 position N, from 0 to 959, or 'random'."},
    {"backend", 0, "NAME", "Generate moves with portable, popcnt, bmi2 or avx512 code instead of the fastest."},
    {0},
};

const option_spec catalog_options[] = {{VARIANTS_OPTION}, {0}};

int choose_catalog(const arguments *given, fpl_catalog **catalog) {
    (void)given;
    fpl_error error;
    *catalog = NULL;
    return fpl_catalog_new(catalog, NULL, &error) == FPL_OK ? EXIT_DONE : report("%s", error.message);
}

static int choose_variant(const arguments *given, position_choice *choice) {
    const char *name = option_text(given, "variant");
    if (!name) name = option_given(given, "chess960") ? "chess960" : "standard";
    fpl_error error;
    if (fpl_catalog_find(choice->catalog, name, strlen(name), &choice->variant, &error) == FPL_OK) return EXIT_DONE;
    return report_usage(given, "unknown variant: %s", error.message);
}

static int choose_backend(const arguments *given, position_choice *choice) {
    const char *names[16] = {NULL};
    for (size_t i = 0; i + 1 < COUNT_OF(names); i++) names[i] = fpl_backend_name((fpl_backend)i);
    size_t index = FPL_BACKEND_AUTO;
    if (!option_choice(given, "backend", names, &index)) return EXIT_USAGE;
    choice->options.backend = (fpl_backend)index;
    if (fpl_backend_is_available(choice->options.backend)) return EXIT_DONE;
    return report("this machine cannot run the %s back end", names[index]);
}

static int choose_number(const arguments *given, position_choice *choice) {
    const char *text = option_text(given, "chess960");
    if (!text) return EXIT_DONE;
    if (choice->fen || choice->variant != fpl_variant_chess960())
        return report_usage(given, "--chess960 cannot go with --fen or another variant");
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t number = (uint64_t)now.tv_nsec / 1000 % 960;
    if (strcmp(text, "random") != 0 && !option_number(given, "chess960", 0, 959, &number)) return EXIT_USAGE;
    choice->chess960_number = (int)number;
    return EXIT_DONE;
}

int choose_position(const arguments *given, position_choice *choice) {
    *choice = (position_choice){
        .options.size = sizeof choice->options, .fen = option_text(given, "fen"), .chess960_number = -1};
    int status = choose_catalog(given, &choice->catalog);
    if (status == EXIT_DONE) status = choose_variant(given, choice);
    if (status == EXIT_DONE) status = choose_backend(given, choice);
    return status == EXIT_DONE ? choose_number(given, choice) : status;
}

void position_choice_free(position_choice *choice) {
    fpl_catalog_free(choice->catalog);
    *choice = (position_choice){0};
}

typedef struct fault_printer {
    const char *source;
    bool has_printed_error;
} fault_printer;

static void print_fault(void *context, const fpl_error *fault, bool is_warning) {
    fault_printer *printer = context;
    printer->has_printed_error |= !is_warning;
    if (is_warning)
        report("warning: %s", fault->message);
    else
        report_error(printer->source, fault);
}

static fpl_status open_numbered(const position_choice *choice, fpl_position **out, fpl_error *error) {
    fpl_setup *setup = NULL;
    fpl_status status = fpl_setup_new(&setup, choice->variant, NULL, error);
    if (status == FPL_OK) status = fpl_setup_set_chess960(setup, choice->chess960_number, error);
    if (status == FPL_OK) status = fpl_position_from_setup(out, setup, &choice->options, error);
    fpl_setup_free(setup);
    return status;
}

fpl_status open_position(const position_choice *choice, const char *source, fpl_position **out, fpl_error *error) {
    fault_printer printer = {source, false};
    fpl_position_options options = choice->options;
    if (source) options.diagnostics = (fpl_diagnostics){print_fault, &printer};
    const char *fen = choice->fen ? choice->fen : fpl_variant_start_fen(choice->variant);
    fpl_status status = choice->chess960_number >= 0
                            ? open_numbered(choice, out, error)
                            : fpl_position_from_fen(out, choice->variant, fen, strlen(fen), &options, error);
    if (status != FPL_OK && source && !printer.has_printed_error) report_error(source, error);
    return status;
}
