/* Input: the games of a file from `fairply learn --games`, for Gardner's chess. The header and checksum are added.
 * Games that are accepted must be written as they were read, and be fit to learn from. */
#include "base/bytes.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fpl_error error;
    fpl_position *start = NULL;
    fpl_learner *learner = NULL;
    fpl_learner_options options = {.size = sizeof options, .game_bytes = 1, .width = FPL_NETWORK_WIDTH_STEP};
    REQUIRE_OK(fpl_position_new(&start, next_variant(&(span){"gardner\n", 8}), NULL, &error), &error);
    REQUIRE_OK(fpl_learner_new(&learner, start, &options, &error), &error);
    size_t length = 0;
    const void *empty = fpl_learner_games(learner, &length);
    size_t header = length - CHECKSUM_BYTES;
    uint8_t *file = malloc(length += size);
    REQUIRE(file);
    memcpy(file, empty, header);
    memcpy(file + header, data, size);
    put_integer(&(byte_writer){file, header + size, 0}, checksum_of(file, header + size), CHECKSUM_BYTES);

    fpl_status status = fpl_learner_read_games(learner, file, length, &error);
    if (status == FPL_OK) {
        size_t written = 0;
        const void *again = fpl_learner_games(learner, &written);
        REQUIRE(written == length && memcmp(again, file, length) == 0);
        const fpl_learner_result *result = NULL;
        REQUIRE_OK(fpl_learner_run(learner, 100, 0, &result, &error), &error);
    } else {
        check_refusal(status, &error, 0);
    }
    free(file);
    fpl_learner_free(learner);
    fpl_position_free(start);
    return 0;
}
