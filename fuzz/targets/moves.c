/* Input: a line that names a variant, a line with a FEN or else the start, then a move or a turn on each line. */
#include "support/fuzz.h"

static fpl_position *open_on(fpl_backend backend, const fpl_variant *variant, span fen) {
    fpl_position_options options = {.size = sizeof options, .backend = backend};
    fpl_position *position = NULL;
    fpl_error error;
    if (fpl_position_from_fen(&position, variant, fen.text, fen.length, &options, NULL) != FPL_OK)
        REQUIRE_OK(fpl_position_new(&position, variant, &options, &error), &error);
    return position;
}

static void check_turn(const fpl_position *position, const fpl_move *parts, size_t count) {
    char text[FPL_TURN_TEXT_SIZE];
    fpl_move again[FPL_MAX_TURN_PARTS];
    size_t recount = 0;
    fpl_error error;
    size_t length = fpl_turn_write(position, parts, count, FPL_NOTATION_SAN, text, sizeof text);
    REQUIRE_OK(fpl_turn_read(position, text, length, 0, again, &recount, &error), &error);
    REQUIRE(recount == count && memcmp(again, parts, count * sizeof *parts) == 0);
}

/* The two positions are the same, on two back ends. */
static void try_turn(fpl_position *const positions[2], span line) {
    char *text = exact_copy(line);
    fpl_read_flags flags = line.length % 2 ? FPL_READ_ASSUME_QUEEN : 0;
    if (seed_of(line) % 8 == 0 && fpl_variant_has_notation(fpl_position_variant(positions[0]), FPL_NOTATION_ICCS))
        flags |= FPL_READ_ICCS;
    fpl_move parts[2][FPL_MAX_TURN_PARTS];
    size_t counts[2] = {0, 0};
    fpl_error errors[2] = {{0}, {0}};
    fpl_status status = fpl_turn_read(positions[0], text, line.length, flags, parts[0], &counts[0], &errors[0]);
    REQUIRE(fpl_turn_read(positions[1], text, line.length, flags, parts[1], &counts[1], &errors[1]) == status);
    free(text);
    if (status != FPL_OK) {
        check_refusal(status, &errors[0], line.length);
        REQUIRE(errors[0].reason == errors[1].reason);
        return;
    }
    REQUIRE(counts[0] == counts[1]);
    check_turn(positions[0], parts[0], counts[0]);
    for (size_t part = 0; part < counts[0]; part++) {
        fpl_move move = parts[0][part];
        REQUIRE(move == parts[1][part]);
        check_move(positions[0], move);
        for (size_t i = 0; i < 2; i++) REQUIRE_OK(fpl_position_play(positions[i], move, &errors[i]), &errors[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MOST_LINES = 24 };
    span rest = {(const char *)data, size};
    const fpl_variant *variant = next_variant(&rest);
    span fen = next_line(&rest);
    fpl_position *positions[2] = {open_on(FPL_BACKEND_AUTO, variant, fen), open_on(FPL_BACKEND_GRID, variant, fen)};
    for (size_t i = 0; i < MOST_LINES && rest.length > 0; i++) try_turn(positions, next_line(&rest));
    check_same_position(positions[0], positions[1]);
    fpl_position_free(positions[0]);
    fpl_position_free(positions[1]);
    return 0;
}
