#include "commands/match/match.h"

#include "support/chess/random.h"
#include "support/cli/report.h"
#include "support/system/interruption.h"
#include "support/system/threads.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static atomic_bool is_called_off;

typedef struct match_state {
    match *match;
    player *(*boards)[2]; /* a pair of players for each thread */
    pthread_mutex_t lock; /* guards what follows, and the match's standings and output */
    uint64_t rounds_begun;
    bool has_failed;
} match_state;

static fpl_status enter_result(match_state *self, const match_game *played, fpl_error *error) {
    match *held = self->match;
    fpl_status status = game_file_add(&held->saved, played->record, error);
    standings_add(&held->table, played);
    if (played->forfeit > FORFEIT_TIME) report("game %" PRIu64 ": %s", played->round, played->complaint.message);
    if (held->progress) print_result(held->progress, &held->table, played);
    if (is_test_decided(&held->table)) is_called_off = true;
    return status;
}

/* The lock is held, except during play. */
static fpl_status play_round(match_state *self, player *const players[2], uint64_t round, fpl_error *error) {
    const match *held = self->match;
    uint64_t random_state = ~held->table.seed;
    match_game game = {.terms = &held->terms, .round = round, .seed = next_random(&random_state) + round};
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        size_t index = player_with(colour, round);
        game.players[colour] = players[index];
        game.names[colour] = held->table.names[index];
        game.clocks[colour] = &held->clocks[held->is_at_odds ? index : 0];
    }
    fpl_position *start = NULL;
    fpl_status status = start_of_pair(&held->starts, (round - 1) / 2, held->table.seed, &start, error);
    pthread_mutex_unlock(&self->lock);
    if (status == FPL_OK) status = play_match_game(&game, start, error);
    pthread_mutex_lock(&self->lock);
    if (status == FPL_OK) status = enter_result(self, &game, error);
    fpl_pgn_game_free(game.record);
    fpl_position_free(start);
    return status;
}

static void run_board(void *argument, size_t index) {
    match_state *self = argument;
    pthread_mutex_lock(&self->lock);
    while (!is_called_off && self->rounds_begun < self->match->games) {
        fpl_error error;
        fpl_status status = play_round(self, self->boards[index], ++self->rounds_begun, &error);
        if (status == FPL_OK || status == FPL_END) continue;
        if (!self->has_failed) report("%s", error.message);
        is_called_off = self->has_failed = true;
    }
    pthread_mutex_unlock(&self->lock);
}

static void enter_names(standings *table, player *const players[2]) {
    bool are_namesakes = strcmp(player_name(players[0]), player_name(players[1])) == 0;
    for (size_t i = 0; i < 2; i++) {
        buffer name = {0};
        buffer_add_printable(&name, player_name(players[i]));
        if (are_namesakes) buffer_printf(&name, " (%zu)", i + 1);
        table->names[i] = name.data;
    }
}

static bool has_engine_faults(const standings *table) {
    for (forfeit kind = FORFEIT_ILLEGAL_MOVE; kind < FORFEIT_KINDS; kind++)
        if (table->forfeits[kind][0] + table->forfeits[kind][1] > 0) return true;
    return false;
}

int play_match(match *self) {
    size_t count = (size_t)(self->concurrency < self->games ? self->concurrency : self->games);
    match_state room = {.match = self, .boards = resize_array(NULL, count, sizeof *room.boards)};
    pthread_mutex_init(&room.lock, NULL);
    self->terms.is_called_off = &is_called_off;
    fpl_error error;
    size_t opened = 0;
    for (; opened < 2 * count && !room.has_failed; opened++)
        if (player_open(&room.boards[opened / 2][opened % 2], &self->specs[opened % 2], &error) != FPL_OK)
            room.has_failed = report("%s", error.message);
    if (!room.has_failed) {
        enter_names(&self->table, room.boards[0]);
        catch_interruptions(&is_called_off);
        thread_executor().run(NULL, count, run_board, &room);
    }
    while (opened-- > 0) player_close(room.boards[opened / 2][opened % 2]);
    free(room.boards);
    pthread_mutex_destroy(&room.lock);
    return status_after_interruption(room.has_failed || has_engine_faults(&self->table) ? EXIT_BAD_INPUT : EXIT_DONE);
}
