#include "server/computer.h"

#include "players/player.h"
#include "server/engines.h"
#include "server/journal.h"
#include "server/position_json.h"
#include "server/rooms.h"
#include "support/chess/random.h"

enum { OVERHEAD_MS = 50 };

/* It names a position rather than a revision, or a stream of draw offers could keep it from ever moving. */
typedef struct computers_move {
    room_request request;
    size_t ply;
    uint64_t hash;
    chosen_turn chosen;
    int64_t thinking_ms;
} computers_move;

static void play_move(room *at, room_request *request) {
    const computers_move *self = (computers_move *)request;
    const fpl_position *position = fpl_game_position(at->game);
    if (!is_computers_turn(at) || fpl_position_plies(position) != self->ply ||
        fpl_position_hash(position) != self->hash) {
        wake_computer(at);
        return;
    }
    fpl_time time = room_time(at, request->time) + (is_clock_running(at) ? self->thinking_ms : 0);
    fpl_command command = {.kind = FPL_COMMAND_MOVE, fpl_position_turn(position), .time = time};
    fpl_error error;
    if (time >= fpl_game_deadline(at->game))
        journal_command(at, (fpl_command){.kind = FPL_COMMAND_TICK, .time = time}, &error);
    for (size_t i = 0; i < self->chosen.count && is_computers_turn(at); i++) {
        command.move = self->chosen.parts[i];
        journal_command(at, command, &error);
    }
    room_commit(at, request);
}

static void submit_move(const search_job *job) {
    room *at = job->context;
    at->is_computer_thinking = false;
    if (job->chosen.count == 0) return;
    computers_move *self = new_room_request(sizeof *self, NULL, play_move);
    self->request.is_action = true;
    self->ply = fpl_position_plies(job->position);
    self->hash = fpl_position_hash(job->position);
    self->chosen = job->chosen;
    self->thinking_ms = job->thinking_ms;
    submit_to_room(at->owner, at->card.id, &self->request);
}

void wake_computer(room *at) {
    if (!is_computers_turn(at) || at->is_computer_thinking) return;
    search_job *job =
        new_search_job(at->owner, is_clock_running(at) ? SEARCH_TIMED_GAME : SEARCH_UNTIMED_GAME, at->game);
    if (!job) return;
    fpl_colour turn = fpl_position_turn(job->position);
    player_limits clocks = {0};
    limit_by_clocks(&clocks, at->game, fpl_game_changed_at(at->game));
    job->limits.clock_ms = clocks.clock_ms[turn];
    job->limits.increment_ms = clocks.increment_ms[turn];
    job->limits.moves_to_go = clocks.moves_to_go;
    job->limits.overhead_ms = OVERHEAD_MS;
    job->limits.level = at->card.seats[turn].level;
    job->limits.seed = fresh_seed();
    at->is_computer_thinking = true;
    start_search_job(job, submit_move, at);
}

static void send_hint(const search_job *job) {
    exchange *asked = job->context;
    if (job->chosen.count == 0) {
        answer_error(asked, STATUS_UNAVAILABLE, "unavailable", "The engine has stopped");
        return;
    }
    answer_json(
        asked, STATUS_OK,
        json_pack("{sI so so ss ss?}", "revision", (json_int_t)job->revision, "move",
                  json_board_move(job->position, job->chosen.parts[0]), "turn",
                  json_turn(FPL_NOTATION_SAN, job->position, (whole_turn){job->chosen.parts, job->chosen.count}),
                  "idea", job->idea.text, "purpose", *job->why.text ? job->why.text : NULL));
}

void answer_with_hint(const room *at, exchange *asked) {
    search_job *job = new_search_job(at->owner, SEARCH_HINT, at->game);
    if (job)
        start_search_job(job, send_hint, asked);
    else
        answer_error(asked, STATUS_UNAVAILABLE, "limit", "The engine is too busy to give a hint");
}
