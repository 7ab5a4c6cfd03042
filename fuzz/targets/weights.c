/* Input: a variant's name on a line, then changes to the file of its weights. Each is two bytes for a place and one to
 * put there. The checksum is then mended, as a forger would. Weights that are accepted must play legal moves. */
#include "base/bytes.h"
#include "support/fuzz.h"

static void check_search(const fpl_variant *variant, const fpl_weights *weights, uint64_t seed) {
    enum { MOST_PLIES = 6 };
    fpl_error error;
    fpl_position *position = NULL;
    fpl_search *search = NULL;
    fpl_search_options options = {.size = sizeof options, .table_bytes = 1 << 16};
    fpl_search_limits limits = {.size = sizeof limits, .nodes = 1 + seed % 300, .weights = weights};
    REQUIRE_OK(fpl_position_new(&position, variant, NULL, &error), &error);
    REQUIRE_OK(fpl_search_new(&search, &options, &error), &error);
    for (size_t ply = 0, terms = 0; ply < MOST_PLIES && fpl_position_count_moves(position) > 0; ply++) {
        const fpl_search_result *result = NULL;
        REQUIRE_OK(fpl_weights_evaluate(weights, position, NULL, 0, &terms, &error), &error);
        REQUIRE_OK(fpl_search_prepare(search, position, &limits, &error), &error);
        REQUIRE_OK(fpl_search_run(search, &result, &error), &error);
        REQUIRE(result->lines->win_permille + result->lines->draw_permille <= 1000);
        REQUIRE_OK(fpl_position_play(position, result->move, &error), &error);
    }
    fpl_search_free(search);
    fpl_position_free(position);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    span rest = {(const char *)data, size};
    const fpl_variant *variant = next_variant(&rest);
    fpl_error error;
    fpl_weights *weights = NULL;
    REQUIRE_OK((size % 2 ? fpl_weights_new : fpl_weights_derive)(&weights, variant, NULL, &error), &error);
    size_t length = fpl_weights_write(weights, NULL, 0);
    uint8_t *file = malloc(length);
    REQUIRE(file && fpl_weights_write(weights, file, length) == length);
    fpl_weights_free(weights);
    for (const uint8_t *change = data + size - rest.length; change + 3 <= data + size; change += 3)
        file[(change[0] < 128 ? change[1] : change[0] % 128U << 8 | change[1]) % length] = change[2];
    size_t end = length - CHECKSUM_BYTES;
    put_integer(&(byte_writer){file, end, 0}, checksum_of(file, end), CHECKSUM_BYTES);

    fpl_status status = fpl_weights_read(&weights, file, length, NULL, &error);
    free(file);
    if (status == FPL_OK) {
        REQUIRE(fpl_weights_write(weights, NULL, 0) == length);
        if ((status = fpl_weights_test_variant(weights, variant, &error)) == FPL_OK)
            check_search(variant, weights, seed_of(rest));
        fpl_weights_free(weights);
    }
    if (status != FPL_OK) check_refusal(status, &error, 0);
    return 0;
}
