#include "commands/match/standings.h"

#include "support/base/words.h"
#include "support/json/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LOSS, DRAW, WIN };

bool is_test_decided(const standings *table) {
    return table->has_test && fabs(table->ratio) >= SPRT_BOUND;
}

uint64_t count_games(const standings *table) {
    return table->results[WIN] + table->results[DRAW] + table->results[LOSS];
}

static int compare_keys(const void *first, const void *second) {
    return memcmp(first, second, sizeof(uint64_t));
}

uint64_t count_distinct_games(const standings *table) {
    const buffer *keys = &table->keys;
    uint64_t distinct = keys->length > 0;
    if (distinct) qsort(keys->data, keys->length / sizeof(uint64_t), sizeof(uint64_t), compare_keys);
    for (size_t at = sizeof(uint64_t); at < keys->length; at += sizeof(uint64_t))
        distinct += compare_keys(keys->data + at - sizeof(uint64_t), keys->data + at) != 0;
    return distinct;
}

void standings_add(standings *table, const match_game *played) {
    int result = played->winner == FPL_NO_COLOUR ? DRAW : player_with(played->winner, played->round) == 0 ? WIN : LOSS;
    table->results[result]++;
    table->by_winner[played->winner]++;
    buffer_add_bytes(&table->keys, (const char *)&played->key, sizeof played->key);
    table->forfeits[played->forfeit][player_with(played->culprit, played->round)]++;
    size_t pair = (size_t)(played->round - 1) / 2;
    while (table->halves.length <= pair) buffer_add_bytes(&table->halves, "", 1);
    char *other = &table->halves.data[pair];
    if (*other) table->pairs[*other - 1 + result]++;
    *other = (char)(result + 1);
    if (table->has_test && !is_test_decided(table)) table->ratio = log_likelihood_ratio(table->test, table->pairs);
}

void standings_free(standings *table) {
    free(table->names[0]);
    free(table->names[1]);
    buffer_free(&table->halves);
    buffer_free(&table->keys);
}

static void print_score(FILE *out, uint64_t wins, uint64_t draws, uint64_t losses) {
    fprintf(out, "+%" PRIu64 " =%" PRIu64 " -%" PRIu64 ", %.1f%%", wins, draws, losses,
            50 * (double)(2 * wins + draws) / (double)(wins + draws + losses));
}

void print_result(FILE *out, const standings *table, const match_game *played) {
    fprintf(out, "%4" PRIu64 "  %s - %s  %-7s  ", played->round, played->names[FPL_WHITE], played->names[FPL_BLACK],
            fpl_pgn_game_result(played->record));
    for (const char *letter = played->ending; *letter; letter++) fputc(*letter == '_' ? ' ' : *letter, out);
    fprintf(out, "%*s", 23 - (int)strlen(played->ending), "");
    print_score(out, table->results[WIN], table->results[DRAW], table->results[LOSS]);
    if (table->has_test) fprintf(out, ", LLR %+.2f", table->ratio);
    fputc('\n', out);
    fflush(out);
}

static void print_elo(FILE *out, const standings *table) {
    elo_estimate found = estimate_elo(table->pairs);
    const uint64_t *pairs = table->pairs;
    if (!isfinite(found.low) && !isfinite(found.high)) return;
    fputs("Elo difference: ", out);
    if (isfinite(found.elo))
        fprintf(out, "%+.0f +/- %.0f (from %+.0f to %+.0f", found.elo, (found.high - found.low) / 2, found.low,
                found.high);
    else
        fprintf(out, "%s %+.0f (%s", found.elo > 0 ? "above" : "below", found.elo > 0 ? found.low : found.high,
                found.elo > 0 ? "every pair won" : "every pair lost");
    fprintf(out, ", 95%% confidence)\nPairs with 0, 0.5, 1, 1.5 and 2 points:");
    for (int i = 0; i < PAIR_SCORES; i++) fprintf(out, " %" PRIu64, pairs[i]);
    fputc('\n', out);
}

static const char *verdict_of(const standings *table) {
    return !is_test_decided(table) ? NULL : table->ratio > 0 ? "H1" : "H0";
}

void print_standings(FILE *out, const standings *table) {
    static const char *const titles[FORFEIT_KINDS] = {NULL, "Out of time", "Illegal moves", "Crashes and hangs"};
    uint64_t games = count_games(table);
    if (games == 0) return;
    fprintf(out, "\n%s against %s in %" PRIu64 " game%s: ", table->names[0], table->names[1], games, plural(games));
    print_score(out, table->results[WIN], table->results[DRAW], table->results[LOSS]);
    fputc('\n', out);
    print_elo(out, table);
    fputs("White against Black: ", out);
    print_score(out, table->by_winner[FPL_WHITE], table->by_winner[FPL_NO_COLOUR], table->by_winner[FPL_BLACK]);
    fputc('\n', out);
    for (forfeit kind = FORFEIT_TIME; kind < FORFEIT_KINDS; kind++)
        fprintf(out, "%s: %" PRIu64 " by %s, %" PRIu64 " by %s\n", titles[kind], table->forfeits[kind][0],
                table->names[0], table->forfeits[kind][1], table->names[1]);
    if (table->has_test)
        fprintf(out, "SPRT of H0 = %g Elo against H1 = %g: LLR %+.2f, bounds +/- %.2f, %s accepted\n", table->test.elo0,
                table->test.elo1, table->ratio, SPRT_BOUND, verdict_of(table) ? verdict_of(table) : "neither");
    fprintf(out, "Seed: %" PRIu64 "\n", table->seed);
}

#ifdef HAVE_JANSSON

static json_t *json_finite(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *json_player(const standings *table, size_t index) {
    return json_pack("{ss sI sI sI}", "name", table->names[index], "timeouts",
                     (json_int_t)table->forfeits[FORFEIT_TIME][index], "illegal_moves",
                     (json_int_t)table->forfeits[FORFEIT_ILLEGAL_MOVE][index], "failures",
                     (json_int_t)table->forfeits[FORFEIT_FAILURE][index]);
}

void print_standings_as_json(const standings *table) {
    elo_estimate found = estimate_elo(table->pairs);
    json_t *pairs = json_array();
    for (int i = 0; i < PAIR_SCORES; i++) json_array_append_new(pairs, json_integer((json_int_t)table->pairs[i]));
    json_t *test = !table->has_test ? json_null()
                                    : json_pack("{sf sf sf ss?}", "elo0", table->test.elo0, "elo1", table->test.elo1,
                                                "llr", table->ratio, "accepted", verdict_of(table));
    print_json(json_pack("{s[oo] sI sI sI so so so so so sI sI sI sI}", "players", json_player(table, 0),
                         json_player(table, 1), "wins", (json_int_t)table->results[WIN], "draws",
                         (json_int_t)table->results[DRAW], "losses", (json_int_t)table->results[LOSS], "pairs", pairs,
                         "elo", json_finite(found.elo), "elo_low", json_finite(found.low), "elo_high",
                         json_finite(found.high), "sprt", test, "seed", (json_int_t)table->seed, "white_wins",
                         (json_int_t)table->by_winner[FPL_WHITE], "black_wins", (json_int_t)table->by_winner[FPL_BLACK],
                         "distinct_games", (json_int_t)count_distinct_games(table)));
}

#else

void print_standings_as_json(const standings *table) {
    (void)table;
}

#endif
