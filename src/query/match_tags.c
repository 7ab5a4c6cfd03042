/* Holding a game's tags against a query. */
#include "base/error.h"
#include "base/folding.h"
#include "pgn/tree.h"
#include "query/query.h"

static match_verdict verdict_of(bool passes) {
    return passes ? MATCH_PASSES : MATCH_FAILS;
}

static match_verdict worse_of(match_verdict one, match_verdict other) {
    return one < other ? one : other;
}

static match_verdict doubt_tag(const char *name, const char *value, const char *why, fpl_error *doubt) {
    fpli_error_set(doubt, FPL_ERROR_AMBIGUOUS, FPL_REASON_NONE, "The %.40s tag %s %s", name,
                   fpli_quote(value, strlen(value)).text, why);
    return MATCH_IN_DOUBT;
}

static bool has_part(const game_test *part, const char *text, bool as_whole_words) {
    if (!part->is_of_name) return as_whole_words ? strcmp(text, part->text) == 0 : strstr(text, part->text) != NULL;
    return (as_whole_words ? fpli_folded_has_words : fpli_folded_contains)(folded_name(text), folded_name(part->text));
}

bool fpli_query_has_part(const test_list *parts, const char *text, bool as_whole_words) {
    for (size_t i = 0; text && i < parts->count; i++)
        if (has_part(&parts->items[i], text, as_whole_words)) return true;
    return parts->count == 0;
}

bool fpli_query_has_range(const test_list *ranges, range value) {
    for (size_t i = 0; i < ranges->count; i++)
        if (lies_within(value, ranges->items[i].wanted)) return true;
    return ranges->count == 0;
}

/* Players */

static match_verdict has_rating(const fpl_query *query, const fpl_pgn_game *game, fpl_colour colour, fpl_error *doubt) {
    if (query->tests[TEST_RATING].count == 0) return MATCH_PASSES;
    const char *name = colour == FPL_WHITE ? "WhiteElo" : "BlackElo";
    const char *text = fpl_pgn_game_tag(game, name);
    range rating;
    if (!text || !says_something(text)) return MATCH_FAILS;
    if (!fpli_query_read_rating_tag(text, &rating)) return doubt_tag(name, text, "is no number", doubt);
    return verdict_of(rating.least > 0 && fpli_query_has_range(&query->tests[TEST_RATING], rating));
}

static bool has_name(const fpl_query *query, const fpl_pgn_game *game, fpl_colour colour, test_kind kind) {
    const test_list *names = &query->tests[kind];
    return names->count == 0 ||
           fpli_query_has_part(names, fpl_pgn_game_tag(game, fpl_colour_name(colour)), query->wants_whole_names);
}

static bool has_result(const fpl_query *query, const fpl_pgn_game *game, fpl_colour player, bool is_whole) {
    static const unsigned wants[] = {[RESULT_UNKNOWN] = WANTS_NO_RESULT,
                                     [RESULT_WHITE_WINS] = WANTS_WHITE_WIN,
                                     [RESULT_BLACK_WINS] = WANTS_BLACK_WIN,
                                     [RESULT_DRAW] = WANTS_DRAW};
    if (query->results == 0) return true;
    unsigned result = wants[fpli_pgn_result(game)];
    uint32_t bits = 1U << result;
    if (result < WANTS_DRAW && player != FPL_NO_COLOUR) bits |= 1U << (result == player ? WANTS_WIN : WANTS_LOSS);
    return (query->results & bits) || (!is_whole && result == WANTS_NO_RESULT);
}

static match_verdict has_players(const fpl_query *query, const fpl_pgn_game *game, bool is_whole, fpl_error *doubt) {
    const test_list *tests = query->tests;
    if (!has_name(query, game, FPL_WHITE, TEST_WHITE) || !has_name(query, game, FPL_BLACK, TEST_BLACK))
        return MATCH_FAILS;
    if (tests[TEST_PLAYER].count == 0 && tests[TEST_OPPONENT].count == 0) {
        if (!has_result(query, game, FPL_NO_COLOUR, is_whole)) return MATCH_FAILS;
        match_verdict white = has_rating(query, game, FPL_WHITE, doubt);
        return worse_of(white, has_rating(query, game, FPL_BLACK, doubt));
    }
    match_verdict best = MATCH_FAILS;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK && best != MATCH_PASSES; colour++) {
        if (query->sides == 1U << fpl_opponent(colour) || !has_name(query, game, colour, TEST_PLAYER) ||
            !has_name(query, game, fpl_opponent(colour), TEST_OPPONENT) || !has_result(query, game, colour, is_whole))
            continue;
        match_verdict verdict = has_rating(query, game, colour, doubt);
        if (verdict > best) best = verdict;
    }
    return best;
}

/* Dates */

/* A date with unknown parts must lie in a range whatever they are. */
static match_verdict match_date(const test_list *ranges, const char *name, const char *value, const date_readings *date,
                                fpl_error *doubt) {
    if (!date->is_date) return doubt_tag(name, value, "cannot be read as a date, such as 2024.03.05", doubt);
    bool is_within = date->count > 0 && fpli_query_has_range(ranges, date->days[0]);
    if (date->count < 2 || is_within == fpli_query_has_range(ranges, date->days[1])) return verdict_of(is_within);
    return doubt_tag(name, value, "is ambiguous: it may have the day or the month first", doubt);
}

static match_verdict has_date(const fpl_query *query, const fpl_pgn_game *game, fpl_error *doubt) {
    static const char *const names[] = {"Date", "UTCDate"};
    if (query->tests[TEST_DATE].count == 0) return MATCH_PASSES;
    match_verdict so_far = MATCH_FAILS;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = fpl_pgn_game_tag(game, names[i]);
        if (!value) continue;
        date_readings date = fpli_query_read_date_tag(value);
        match_verdict verdict = match_date(&query->tests[TEST_DATE], names[i], value, &date, doubt);
        if (verdict == MATCH_IN_DOUBT)
            so_far = verdict;
        else if (date.count > 0)
            return verdict;
    }
    return so_far;
}

/* Any tag */

/* By its exact name, or else in any letter case. */
static const char *find_tag(const fpl_pgn_game *game, const char *wanted) {
    const char *value = fpl_pgn_game_tag(game, wanted);
    for (size_t i = 0; !value && i < game->tag_count; i++) {
        const char *name = text_of(game, game->tags[i].name);
        if ((*name | 0x20) == (*wanted | 0x20) && fpli_folded_equals(folded(name), folded(wanted)))
            value = text_of(game, game->tags[i].value);
    }
    return value;
}

static match_verdict compare(game_test test, const char *value, fpl_error *doubt) {
    if (test.relation == TAG_DATE_IN) {
        date_readings date = fpli_query_read_date_tag(value);
        return match_date(&(test_list){&test, 1, 1}, test.text, value, &date, doubt);
    }
    range found;
    bool is_code = test.relation == TAG_ECO_IN;
    if (is_code ? fpli_query_read_eco_tag(value, &found) : fpli_query_read_number_tag(value, &found))
        return verdict_of(lies_within(found, test.wanted));
    if (!says_something(value)) return MATCH_FAILS;
    return doubt_tag(test.text, value, is_code ? "is no ECO code" : "is no number", doubt);
}

static match_verdict match_tag(const game_test *test, const fpl_pgn_game *game, bool is_whole, fpl_error *doubt) {
    const char *value = find_tag(game, test->text);
    /* The reader adds these two once it has gone on to the moves. */
    if (!is_whole && (!value || is_one_of(*value, "*?")) &&
        (is_named(slice_of(test->text), "result") || is_named(slice_of(test->text), "variant")))
        return MATCH_IN_DOUBT;
    if (!value) return verdict_of(test->is_negated);
    if (test->relation >= TAG_NUMBER_IN) return compare(*test, value, doubt);
    folded_text text = {.at = value, .is_name = test->is_of_name};
    folded_text wanted = {.at = test->value, .is_name = test->is_of_name};
    bool holds = test->relation != TAG_EQUALS ? fpli_folded_contains(text, wanted)
                 : test->is_of_name           ? fpli_folded_equals(text, wanted)
                                              : strcmp(value, test->value) == 0;
    return verdict_of(holds != test->is_negated);
}

static bool wants_one_value(const game_test *test) {
    return test->relation == TAG_EQUALS && !test->is_negated;
}

/* A tag has one value, so of several NAME=VALUE with one name, any will do. */
static match_verdict match_alternatives(const test_list *tests, const game_test *test, const fpl_pgn_game *game,
                                        bool is_whole, fpl_error *doubt) {
    match_verdict verdict = match_tag(test, game, is_whole, doubt);
    for (size_t i = 0; verdict == MATCH_FAILS && wants_one_value(test) && i < tests->count; i++) {
        const game_test *other = &tests->items[i];
        if (other != test && wants_one_value(other) && fpli_folded_equals(folded(other->text), folded(test->text)))
            verdict = match_tag(other, game, is_whole, doubt);
    }
    return verdict;
}

match_verdict fpli_query_match_tags(const fpl_query *query, const fpl_pgn_game *game, bool is_whole, fpl_error *doubt) {
    match_verdict least = has_players(query, game, is_whole, doubt);
    if (least != MATCH_FAILS) least = worse_of(least, has_date(query, game, doubt));
    const test_list *tests = &query->tests[TEST_TAG];
    for (size_t i = 0; least != MATCH_FAILS && i < tests->count; i++)
        least = worse_of(least, match_alternatives(tests, &tests->items[i], game, is_whole, doubt));
    return least;
}

bool fpl_query_may_match(const fpl_query *query, const fpl_pgn_game *game) {
    return fpli_query_match_tags(query, game, false, NULL) != MATCH_FAILS;
}
