/* Input: a value, which is given to each test of a query, and is also the value of a game's tags. */
#include "support/fuzz.h"

static void check_name_key(const char *name) {
    char key[64];
    char again[sizeof key];
    size_t length = fpl_name_key(name, key, sizeof key);
    REQUIRE(length == fpl_name_key(name, NULL, 0));
    if (length < sizeof key) REQUIRE(fpl_name_key(key, again, sizeof again) <= length);
}

/* Gives whether the game passes. */
static bool check_test(const char *name, const char *value, fpl_pgn_game *game) {
    fpl_query *query = NULL;
    fpl_pgn_node found = FPL_PGN_NO_NODE;
    fpl_error error;
    REQUIRE_OK(fpl_query_new(&query, NULL, &error), &error);
    fpl_status added = fpl_query_add(query, name, value, &error);
    REQUIRE(added == FPL_OK || added == FPL_ERROR_SYNTAX);
    if (added != FPL_OK) check_printable(error.message);
    fpl_status status = fpl_query_match(query, game, &found, &error);
    REQUIRE(status == FPL_OK || status == FPL_ERROR_AMBIGUOUS);
    if (status != FPL_OK) check_printable(error.message);
    if (found || status != FPL_OK) REQUIRE(fpl_query_may_match(query, game));
    /* A refused test leaves the query empty, and a name is part of itself. */
    if (added != FPL_OK || (strcmp(name, "white") == 0 && strcmp(fpl_pgn_game_tag(game, "White"), value) == 0))
        REQUIRE(found == FPL_PGN_ROOT);
    fpl_query_free(query);
    return found != FPL_PGN_NO_NODE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const tags[] = {"White", "WhiteElo", "Date", "ECO", "Termination", "Delay"};
    static const char *const tests[] = {"white", "black", "player", "opponent", "side", "rating",  "date",  "result",
                                        "eco",   "moves", "plies",  "ending",   "tag",  "opening", "names", "lasting"};
    static const char fen[] = "4k2r/8/8/8/8/8/P7/R3K3 w - - 0 1";
    if (size > FPL_MAX_NAME_BYTES) return 0;
    buffer value = {0};
    buffer_add_bytes(&value, (const char *)data, size);
    fpl_position *start = NULL;
    fpl_pgn_game *game = NULL;
    fpl_error error;
    REQUIRE_OK(fpl_position_from_fen(&start, fpl_variant_standard(), fen, strlen(fen), NULL, &error), &error);
    REQUIRE_OK(fpl_pgn_game_new(&game, start, &error), &error);
    REQUIRE_OK(fpl_pgn_game_set_tag(game, "TimeControl", "40/600:60", &error), &error);
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        REQUIRE_OK(fpl_pgn_game_set_tag(game, tags[i], value.data, &error), &error);
    for (size_t i = 0; i < COUNT_OF(tests); i++) check_test(tests[i], value.data, game);
    /* What holds for White also holds either way round. */
    REQUIRE(check_test("white-material", value.data, game) <= check_test("material", value.data, game));
    REQUIRE(check_test("pattern", value.data, game) <= check_test("either-pattern", value.data, game));
    check_test("date", "2024.03", game);
    check_test("tag", "WhiteElo>2000", game);
    check_test("ending", "other", game);
    check_name_key(value.data);
    fpl_time_control control;
    if (fpl_pgn_game_time_control(game, FPL_WHITE, &control, &error) != FPL_OK) check_printable(error.message);
    fpl_pgn_game_free(game);
    fpl_position_free(start);
    buffer_free(&value);
    return 0;
}
