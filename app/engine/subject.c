#include "engine/subject.h"

#include "cli/report.h"

#include <string.h>

static int play_operands(const arguments *given, fpl_position *position) {
    for (size_t i = 0; i < given->operand_count; i++) {
        const char *text = given->operands[i];
        fpl_move move;
        fpl_error error;
        if (fpl_move_read(position, text, strlen(text), 0, &move, &error) != FPL_OK ||
            fpl_position_play(position, move, &error) != FPL_OK)
            return report("move %zu: %s", i + 1, error.message);
    }
    return EXIT_DONE;
}

int with_subject(const arguments *given, int (*use)(const arguments *given, const fpl_position *position)) {
#ifndef HAVE_JANSSON
    if (option_given(given, "json")) return report_missing_package("--json", "libjansson-dev");
#endif
    position_choice choice;
    fpl_position *position = NULL;
    fpl_error error;
    int status = choose_position(given, &choice);
    if (status == EXIT_DONE && open_position(&choice, "--fen", &position, &error) != FPL_OK) status = EXIT_BAD_INPUT;
    if (status == EXIT_DONE) status = play_operands(given, position);
    if (status == EXIT_DONE) status = use(given, position);
    fpl_position_free(position);
    position_choice_free(&choice);
    return status;
}
