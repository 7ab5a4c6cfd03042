/* The games of a balance report. */
#include "commands/variants/balance.h"
#include "support/chess/random.h"
#include "support/engine/engine.h"
#include "support/system/interruption.h"
#include "support/system/threads.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Games must differ, but a random move could throw away the very advantage that is measured. So the first plies are
 * drawn from among the moves whose expected score is within NEARLY_BEST thousandths of the best. */
enum { VARIED_PLIES = 20, VARIED_LINES = 4, NEARLY_BEST = 25, TABLE_MEGABYTES = 1 };

static atomic_bool is_interrupted;

typedef struct schedule {
    const balance_report *report;
    bool shows_progress;
    balance_game *games;  /* `ending` is NULL in one that did not end */
    pthread_mutex_t lock; /* guards what follows */
    uint64_t begun, ended;
    fpl_error error;
} schedule;

static int expected_permille(const fpl_search_line *line) {
    return line->win_permille + line->draw_permille / 2;
}

static fpl_move choose_move(const fpl_search_result *found, uint64_t *random_state) {
    const fpl_search_line *best = found->lines;
    size_t count = 1;
    while (count < found->line_count && best[count].depth > 0 && best[count].mate == best->mate &&
           expected_permille(best) - expected_permille(&best[count]) <= NEARLY_BEST &&
           best->centipawns - best[count].centipawns <= 100)
        count++;
    return best[next_random(random_state) % count].moves[0];
}

static void judge(balance_game *game, const fpl_position *position) {
    static const fpl_termination claims[] = {FPL_THREEFOLD_REPETITION, FPL_FIFTY_MOVES};
    fpl_outcome outcome = fpl_position_outcome(position);
    for (size_t i = 0; i < COUNT_OF(claims) && outcome.termination == FPL_ONGOING; i++)
        if (fpl_position_can_claim(position, claims[i])) outcome.termination = claims[i];
    game->winner = outcome.winner;
    game->ending = outcome.termination != FPL_ONGOING ? fpl_termination_name(outcome.termination)
                   : game->turns >= MOST_TURNS        ? "too_long"
                                                      : NULL;
}

static fpl_status play_game(const balance_report *report, fpl_search *search, uint64_t number, balance_game *game,
                            fpl_error *error) {
    uint64_t random_state = report->seed << 32 ^ number;
    fpl_position *position = NULL;
    fpl_status status = fpl_position_clone(&position, report->start, error);
    fpl_search_clear(search);
    while (status == FPL_OK && !game->ending && !is_interrupted) {
        fpl_search_limits limits = {
            .size = sizeof limits, .lines = game->plies < VARIED_PLIES ? VARIED_LINES : 1, .weights = report->weights};
        limits.nodes = report->nodes * limits.lines;
        const fpl_search_result *found = NULL;
        if ((status = think(search, position, &limits, &found, error)) != FPL_OK) break;
        fpl_move move = choose_move(found, &random_state);
        game->choices += fpl_position_count_moves(position);
        game->key = next_random(&(uint64_t){game->key + move});
        status = fpl_position_play(position, move, error);
        game->plies++;
        game->turns += fpl_position_parts_played(position) == 0;
        judge(game, position);
    }
    fpl_position_free(position);
    return status;
}

static void play_games(void *argument, size_t thread) {
    (void)thread;
    schedule *self = argument;
    fpl_search *search = NULL;
    fpl_error error;
    fpl_status status = open_search(&search, TABLE_MEGABYTES, 1, &error);
    pthread_mutex_lock(&self->lock);
    while (status == FPL_OK && self->error.status == FPL_OK && self->begun < self->report->games && !is_interrupted) {
        uint64_t number = self->begun++;
        pthread_mutex_unlock(&self->lock);
        status = play_game(self->report, search, number, &self->games[number], &error);
        pthread_mutex_lock(&self->lock);
        if (self->shows_progress)
            fprintf(stderr, "\r%" PRIu64 " of %" PRIu64 " games", ++self->ended, self->report->games);
    }
    if (status != FPL_OK) self->error = error;
    pthread_mutex_unlock(&self->lock);
    fpl_search_free(search);
}

/* Summing up */

static int by_length(const void *first, const void *second) {
    const balance_game *a = first;
    const balance_game *b = second;
    if (a->turns != b->turns) return a->turns < b->turns ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

/* Leaves each game that ended once, the shortest first. */
static void keep_distinct(balance_report *report, balance_game *games) {
    uint64_t planned = report->games;
    qsort(games, (size_t)planned, sizeof *games, by_length);
    report->games = report->distinct = 0;
    for (const balance_game *game = games; game < games + planned; game++) {
        if (!game->ending) continue;
        report->games++;
        if (report->distinct == 0 || by_length(game, &games[report->distinct - 1]) != 0)
            games[report->distinct++] = *game;
    }
}

static void count_ending(balance_report *report, const balance_game *game) {
    ending_count *each = report->endings;
    while (each < report->endings + report->ending_count && each->name != game->ending) each++;
    if (each == report->endings + report->ending_count) report->endings[report->ending_count++].name = game->ending;
    each->by_winner[game->winner]++;
    each->total++;
    for (; each > report->endings && each->total > each[-1].total; each--) {
        ending_count commoner = *each;
        *each = each[-1];
        each[-1] = commoner;
    }
}

static uint32_t moves_in(const balance_game *game) {
    return (game->turns + 1) / 2;
}

static void sum_up(balance_report *report, const balance_game *games) {
    uint64_t plies = 0;
    uint64_t choices = 0;
    report->shortest = moves_in(games);
    report->median = moves_in(&games[report->distinct / 2]);
    report->longest = moves_in(&games[report->distinct - 1]);
    report->bin_width = report->longest / LENGTH_BINS + 1;
    if (report->bin_width > 2) report->bin_width = (report->bin_width + 4) / 5 * 5;
    for (const balance_game *game = games; game < games + report->distinct; game++) {
        report->by_winner[game->winner]++;
        report->bins[moves_in(game) / report->bin_width]++;
        report->mean_length += (double)moves_in(game) / (double)report->distinct;
        plies += game->plies;
        choices += game->choices;
        count_ending(report, game);
    }
    report->branching = (double)choices / (double)plies;
    const uint64_t *won = report->by_winner;
    report->white_score =
        estimate_score((const uint64_t[PAIR_SCORES]){won[FPL_BLACK], 0, won[FPL_NO_COLOUR], 0, won[FPL_WHITE]});
}

fpl_status measure_balance(balance_report *report, size_t threads, bool shows_progress, fpl_error *error) {
    schedule plan = {.report = report,
                     .shows_progress = shows_progress,
                     .games = allocate_zeroed((size_t)report->games * sizeof *plan.games)};
    pthread_mutex_init(&plan.lock, NULL);
    catch_interruptions(&is_interrupted);
    thread_executor().run(NULL, threads < report->games ? threads : (size_t)report->games, play_games, &plan);
    pthread_mutex_destroy(&plan.lock);
    if (shows_progress) fprintf(stderr, "\r%40s\r", "");
    keep_distinct(report, plan.games);
    if (report->distinct > 0) sum_up(report, plan.games);
    free(plan.games);
    *error = plan.error;
    return error->status;
}
