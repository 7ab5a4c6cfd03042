/* fairply variants, and its check of a file. */
#include "commands/variants/variants.h"
#include "support/base/words.h"
#include "support/cli/position_options.h"
#include "support/cli/report.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct diagnostic {
    fpl_error fault;
    size_t order;
} diagnostic;

typedef struct diagnostic_list {
    diagnostic *items;
    size_t count, warnings;
} diagnostic_list;

static void note_diagnostic(void *context, const fpl_error *fault, bool is_warning) {
    enum { BATCH = 256 };
    diagnostic_list *found = context;
    if (found->count % BATCH == 0)
        found->items = resize_array(found->items, found->count + BATCH, sizeof *found->items);
    diagnostic *added = &found->items[found->count];
    *added = (diagnostic){*fault, found->count++};
    if (is_warning) snprintf(added->fault.message, sizeof added->fault.message, "warning: %.300s", fault->message);
    found->warnings += is_warning;
}

static int by_place(const void *first, const void *second) {
    const diagnostic *a = first;
    const diagnostic *b = second;
    if (a->fault.offset != b->fault.offset) return a->fault.offset < b->fault.offset ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static int check_file(fpl_catalog *catalog, const char *path) {
    diagnostic_list found = {0};
    fpl_error error;
    size_t before = fpl_catalog_names(catalog, NULL, 0);
    fpl_status status = read_variant_file(catalog, path, &(fpl_diagnostics){note_diagnostic, &found}, &error);
    if (found.count > 0) qsort(found.items, found.count, sizeof *found.items, by_place);
    for (size_t i = 0; i < found.count; i++) report_error(path, &found.items[i].fault);
    free(found.items);
    if (status != FPL_OK && status != FPL_ERROR_VARIANT) return report_error(path, &error);
    size_t after = fpl_catalog_names(catalog, NULL, 0);
    size_t added = after > before ? after - before : 0;
    size_t faults = found.count - found.warnings;
    buffer name = {0};
    buffer_add_printable(&name, path);
    printf("%s: %zu new variant%s, %zu fault%s, %zu warning%s\n", buffer_text(&name), added, plural(added), faults,
           plural(faults), found.warnings, plural(found.warnings));
    buffer_free(&name);
    return status == FPL_OK ? EXIT_DONE : EXIT_BAD_INPUT;
}

static int run_check(const arguments *given) {
    if (given->operand_count == 0) return report_usage(given, "give a FILE");
    fpl_catalog *catalog = NULL;
    int status = choose_catalog(given, &catalog);
    bool has_faults = false;
    for (size_t i = 0; i < given->operand_count && status == EXIT_DONE; i++)
        has_faults |= check_file(catalog, given->operands[i]) != EXIT_DONE;
    fpl_catalog_free(catalog);
    return has_faults ? EXIT_BAD_INPUT : status;
}

static const command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Report every fault of a variant file, with its place.",
    .details = "Warnings leave the exit status at 0.",
    .examples = "fairply variants check mine.ini",
    .options = {catalog_options},
    .run = run_check,
};

static const option_spec list_options[] = {
    {"search", 's', "WORDS", "List only those with every word in their name, size, family or description."}, {0}};

const command variants_command = {
    .name = "variants",
    .summary = "List the variants, explain one, check a file of your own, or see if one is fair.",
    .examples = "fairply variants\n"
                "fairply variants --search 'shogi 5x5'\n"
                "fairply variants show crazyhouse\n"
                "fairply --variant crazyhouse",
    .options = {list_options, catalog_options},
    .run = run_variants_list,
    .subcommands = (const command *const[]){&variants_show_command, &check_command, &variants_balance_command, NULL},
};
