#include "support/chess/chess_text.h"
#include "support/chess/divide.h"
#include "support/cli/notation_option.h"
#include "support/cli/position_options.h"
#include "support/cli/report.h"
#include "support/system/huge_pages.h"
#include "support/system/threads.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_MEGABYTES = 1 << 20 };

/* Clearing a table takes time, so a shallow count gets no more than it could use at 64 new positions for each ply. */
static size_t table_bytes_for(uint64_t depth, uint64_t megabytes) {
    uint64_t useful = 1;
    for (uint64_t plies = 4; plies < depth && useful < megabytes; plies++) useful *= 64;
    return (size_t)(useful < megabytes ? useful : megabytes) << 20;
}

typedef struct divider {
    const fpl_position *position;
    fpl_notation notation;
    bool is_uci;
} divider;

static void print_turn(void *context, whole_turn played, uint64_t nodes) {
    const divider *self = context;
    turn_name name =
        self->is_uci ? turn_as_uci(self->position, played) : turn_in(self->notation, self->position, played);
    printf("%s: %" PRIu64 "\n", name.text, nodes);
}

static void print_first_move(void *context, fpl_move move, uint64_t nodes) {
    print_turn(context, (whole_turn){&move, 1}, nodes);
}

static int count(const arguments *given, const position_choice *choice, int depth, fpl_perft_options options) {
    divider first_moves = {.is_uci = !option_given(given, "notation")};
    if (!choose_notation(given, choice->variant, &first_moves.notation)) return EXIT_USAGE;
    fpl_position *position = NULL;
    fpl_error error;
    if (open_position(choice, "--fen", &position, &error) != FPL_OK) return EXIT_BAD_INPUT;
    first_moves.position = position;
    options.context = &first_moves;
    uint64_t nodes = 0;
    bool by_turns = options.divide && depth > 0 && (fpl_variant_traits_of(choice->variant) & FPL_VARIANT_LONG_TURNS);
    fpl_status status = by_turns ? divide_by_turns(position, depth, options, print_turn, &nodes, &error)
                                 : fpl_position_perft(position, depth, &options, &nodes, &error);
    fpl_position_free(position);
    if (status != FPL_OK) return report("%s", error.message);
    printf("%" PRIu64 "\n", nodes);
    return EXIT_DONE;
}

static int run_perft(const arguments *given) {
    uint64_t depth = 0;
    uint64_t threads = count_cores();
    uint64_t megabytes = 0;
    if (given->operand_count != 1) return report_usage(given, "give one DEPTH");
    if (!operand_number(given, "DEPTH", given->operands[0], 0, FPL_MAX_PERFT_DEPTH, &depth) ||
        !option_number(given, "threads", 1, FPL_MAX_THREADS, &threads) ||
        !option_number(given, "hash", 0, SIZE_MAX >> 20 < MOST_MEGABYTES ? SIZE_MAX >> 20 : MOST_MEGABYTES, &megabytes))
        return EXIT_USAGE;
    fpl_perft_options options = {
        .size = sizeof options,
        .table_bytes = table_bytes_for(depth, megabytes),
        .threads = threads < FPL_MAX_THREADS ? (size_t)threads : FPL_MAX_THREADS,
        .executor = thread_executor(),
        .divide = option_given(given, "divide") ? print_first_move : NULL,
    };
    position_choice choice;
    int status = choose_position(given, &choice);
    choice.options.allocator.resize = resize_on_huge_pages;
    if (status == EXIT_DONE) status = count(given, &choice, (int)depth, options);
    position_choice_free(&choice);
    return status;
}

static const option_spec options[] = {
    {"divide", 0, NULL, "First give the count after each legal move."},
    NOTATION_OPTION("Write the moves of --divide, which are otherwise in UCI,"),
    {"threads", 0, "N", "Count on N threads. The default is one for each core."},
    {"hash", 0, "MB", "Remember subtrees in a table of this size. The default, 0, is no table."},
    {0},
};

const command perft_command = {
    .name = "perft",
    .operands = "DEPTH",
    .summary = "Count the sequences of legal moves.",
    .details = "The last line is the count alone. Move counters, repetition and dead positions do not stop it.",
    .examples = "fairply perft 6\n"
                "fairply perft 8 --hash 512\n"
                "fairply perft 4 --divide --fen '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -'",
    .options = {options, position_options},
    .run = run_perft,
};
