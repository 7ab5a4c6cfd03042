#include "support/chess/random.h"
#include "support/fuzz.h"

const fpl_catalog *shared_catalog(void) {
    static fpl_catalog *catalog;
    fpl_error error;
    if (!catalog) REQUIRE_OK(fpl_catalog_new(&catalog, NULL, &error), &error);
    return catalog;
}

const fpl_variant *next_variant(span *rest) {
    span name = next_line(rest);
    const fpl_variant *variant = NULL;
    fpl_status status = fpl_catalog_find(shared_catalog(), name.text, name.length, &variant, NULL);
    return status == FPL_OK ? variant : fpl_variant_standard();
}

static void add_definition(buffer *out, const fpl_variant *variant) {
    size_t length = fpl_variant_write_definition(variant, NULL, 0);
    REQUIRE(fpl_variant_write_definition(variant, buffer_reserve(out, length), length + 1) == length);
    out->length += length;
}

/* Any hook makes the generator try every move, where it would trust its masks of checks and pins. */
static void check_shortcuts(const fpl_variant *variant, size_t plies, uint64_t seed) {
    fpl_variant_builder *builder = NULL;
    const fpl_variant *hooked = NULL;
    fpl_position *quick = NULL, *thorough = NULL;
    fpl_rule_def idle = {.size = sizeof idle, .name = "idle"};
    fpl_error error;
    REQUIRE_OK(fpl_variant_builder_new(&builder, variant, NULL, &error), &error);
    REQUIRE_OK(fpl_variant_builder_add_rule(builder, &idle, &error), &error);
    REQUIRE_OK(fpl_variant_builder_finish(builder, "hooked", &hooked, &error), &error);
    REQUIRE_OK(fpl_position_new(&quick, variant, NULL, &error), &error);
    REQUIRE_OK(fpl_position_new(&thorough, hooked, NULL, &error), &error);
    check_same_position(quick, thorough);
    check_same_play(quick, thorough, plies, seed);
    fpl_position_free(quick);
    fpl_position_free(thorough);
    fpl_variant_release(hooked);
    fpl_variant_builder_free(builder);
}

/* Every piece can be drawn and explained. */
static void check_pictures(const fpl_position *start) {
    const fpl_variant *variant = fpl_position_variant(start);
    size_t length = 0;
    REQUIRE(fpl_diagram_write(start, NULL, NULL, 0, &length, NULL) == FPL_OK);
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        if (!fpl_variant_piece_name(variant, type)) continue;
        REQUIRE(fpl_diagram_write_movement(variant, type, NULL, 0) > 0);
        fpl_example_square squares[FPL_MAX_SQUARES];
        size_t count = fpl_diagram_example(variant, type, 0, squares, FPL_MAX_SQUARES);
        for (size_t i = 0; i < count; i++) REQUIRE(fpl_variant_has_square(variant, squares[i].square));
    }
}

/* No legal move lacks an action, and no two share one. */
static void check_actions(const fpl_position *start, size_t plies, uint64_t seed) {
    fpl_encoding *encoding = NULL;
    REQUIRE(fpl_encoding_new(&encoding, fpl_position_variant(start), seed % 2, NULL, NULL) == FPL_OK);
    fpl_position *position = position_after(start, 0);
    for (size_t count = 1; count > 0 && fpl_position_plies(position) < plies;) {
        fpl_move *moves = sorted_moves(position, &count);
        bool *is_taken = allocate_zeroed(fpl_encoding_count_actions(encoding) + 1);
        for (size_t i = 0; i < count; i++) {
            int32_t action = FPL_NO_ACTION;
            fpl_encoding_write_actions(encoding, fpl_position_turn(position), &moves[i], 1, &action);
            REQUIRE(action != FPL_NO_ACTION && !is_taken[action]);
            is_taken[action] = true;
        }
        if (count > 0) REQUIRE(fpl_position_play(position, moves[next_random(&seed) % count], NULL) == FPL_OK);
        free(is_taken);
        free(moves);
    }
    fpl_position_free(position);
    fpl_encoding_free(encoding);
}

void check_variant(const fpl_variant *variant, size_t plies, uint64_t seed) {
    buffer definitions[2] = {{0}, {0}};
    add_definition(&definitions[0], variant);
    failure_context = definitions[0].data;
    fpl_catalog *catalog = NULL;
    fpl_error error;
    REQUIRE_OK(fpl_catalog_new(&catalog, NULL, &error), &error);
    REQUIRE_OK(fpl_catalog_read(catalog, definitions[0].data, definitions[0].length, NULL, &error), &error);
    const char *name = fpl_variant_name(variant);
    const fpl_variant *again = NULL;
    REQUIRE_OK(fpl_catalog_find(catalog, name, strlen(name), &again, &error), &error);
    add_definition(&definitions[1], again);
    /* A definition with a built-in variant's name and rules finds that variant, with its own description. */
    if (fpl_catalog_names(catalog, NULL, 0) > fpl_catalog_names(shared_catalog(), NULL, 0))
        REQUIRE_SAME(definitions[0].data, definitions[1].data);
    REQUIRE(fpl_variant_fingerprint(again) == fpl_variant_fingerprint(variant));

    fpl_position *starts[2] = {NULL, NULL};
    REQUIRE_OK(fpl_position_new(&starts[0], variant, NULL, &error), &error);
    REQUIRE_OK(fpl_position_new(&starts[1], again, NULL, &error), &error);
    check_same_position(starts[0], starts[1]);
    check_pictures(starts[0]);
    check_actions(starts[0], plies, seed);
    check_play(starts[0], plies, seed);
    check_same_play(starts[0], starts[1], plies, seed);
    check_shortcuts(variant, plies, ~seed);
    failure_context = NULL;
    for (size_t i = 0; i < 2; i++) {
        fpl_position_free(starts[i]);
        buffer_free(&definitions[i]);
    }
    fpl_catalog_free(catalog);
}
