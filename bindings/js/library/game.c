/* Games under the Laws. */
#include "exchange.h"

#include <string.h>

/* A clock that is NULL is none. */
EXPORT fpl_game *game_new(const fpl_position *start, const char *white, size_t white_length, const char *black,
                          size_t black_length, const char *white_clock, size_t white_clock_length,
                          const char *black_clock, size_t black_clock_length, bool automatic_claims, bool has_partner) {
    fpl_time_control controls[2] = {{0}, {0}};
    if (white_clock) check(fpl_time_control_read(&controls[0], white_clock, white_clock_length, FPL_MINUTES, &failure));
    if (black_clock) check(fpl_time_control_read(&controls[1], black_clock, black_clock_length, FPL_MINUTES, &failure));
    fpl_game_options options = {.size = sizeof options,
                                .names = {terminated(white, white_length), terminated(black, black_length)},
                                .clocks = {&controls[0], &controls[1]},
                                .rules = (automatic_claims ? FPL_AUTOMATIC_CLAIMS : 0) |
                                         (has_partner ? FPL_HAS_PARTNER : 0)};
    fpl_game *game = NULL;
    check(fpl_game_new(&game, start, &options, &failure));
    return game;
}

EXPORT fpl_game *game_load(const char *snapshot, size_t length) {
    fpl_game *game = NULL;
    check(fpl_game_from_snapshot(&game, built_in_catalog(), snapshot, length, NULL, &failure));
    return game;
}

/* Each line of the log ends with a newline. */
EXPORT void game_replay(fpl_game *game, const char *log, size_t length) {
    for (const char *end = log + length, *next; (next = memchr(log, '\n', (size_t)(end - log))); log = next + 1)
        check(fpl_game_replay(game, log, (size_t)(next - log), &failure));
}

EXPORT void game_snapshot(const fpl_game *game) {
    PUT_WRITTEN(NULL, fpl_game_write_snapshot, game);
}

EXPORT void game_link(fpl_game *game, fpl_game *partner) {
    check(fpl_game_link(game, partner, &failure));
}

static void put_state(const char *key, const fpl_game *game) {
    static const char *const clock_states[] = {[FPL_CLOCK_NONE] = NULL,
                                               [FPL_CLOCK_WAITING] = "waiting",
                                               [FPL_CLOCK_RUNNING] = "running",
                                               [FPL_CLOCK_PAUSED] = "paused",
                                               [FPL_CLOCK_STOPPED] = "stopped"};
    open_record(key);
    put_colour("turn", fpl_position_turn(fpl_game_position(game)));
    put_outcome("outcome", fpl_game_outcome(game));
    put_colour("drawOffer", fpl_game_offer(game));
    put_text("clockState", clock_states[fpl_game_clock_state(game)]);
    put_number("revision", (double)fpl_game_revision(game));
    put_time("changedAt", fpl_game_changed_at(game));
    put_time("deadline", fpl_game_deadline(game));
    close_value();
}

EXPORT void game_setting(const fpl_game *game) {
    open_record(NULL);
    put_text("white", fpl_game_player_name(game, FPL_WHITE));
    put_text("black", fpl_game_player_name(game, FPL_BLACK));
    put_variant("variant", fpl_position_variant(fpl_game_position(game)));
    put_start_fen("fen", fpl_game_position(game));
    put_state("state", game);
    close_value();
}

EXPORT void game_moves(const fpl_game *game) {
    const fpl_position *position = fpl_game_position(game);
    open_list(NULL);
    for (size_t i = 0; i < fpl_position_plies(position); i++) put_number(NULL, fpl_position_move_at(position, i));
    close_value();
}

EXPORT void game_time_left(const fpl_game *game, fpl_colour colour, double now) {
    put_time(NULL, fpl_game_time_left(game, colour, (fpl_time)now));
}

EXPORT void game_describe_outcome(const fpl_game *game) {
    PUT_WRITTEN(NULL, fpl_game_write_outcome, game);
}

static void put_event(void *commanded, const fpl_game *game, const fpl_event *event) {
    open_record(NULL);
    put_number("board", game != commanded);
    put_name("type", fpl_event_name(event->kind));
    put_colour("color", event->side);
    put_number("move", event->move);
    put_text("san", event->san);
    close_value();
}

static void put_change(const fpl_game *game, uint64_t revision) {
    open_record(NULL);
    open_list("log");
    while (revision++ < fpl_game_revision(game)) PUT_WRITTEN(NULL, fpl_game_write_log_line, game, revision);
    close_value();
    put_state("state", game);
    close_value();
}

/* Answers with the events, and with all that has changed on each board, since the next call may find the heap emptied.
 * The partner may be NULL. It is linked again in case both were made anew. */
EXPORT void game_apply(fpl_game *game, fpl_game *partner, const char *name, size_t name_length, fpl_colour side,
                       double time, double amount, const char *move, size_t move_length) {
    fpl_command command = {.size = sizeof command,
                           .kind = FPL_COMMAND_MOVE,
                           .side = side,
                           .time = (fpl_time)time,
                           .amount = (fpl_time)amount,
                           .move_text = move,
                           .move_text_length = move_length};
    while (command.kind < FPL_COMMAND_END_MATCH && strncmp(fpl_command_name(command.kind), name, name_length + 1) != 0)
        command.kind++;
    if (partner) fpl_game_link(game, partner, NULL);
    uint64_t revisions[2] = {fpl_game_revision(game), partner ? fpl_game_revision(partner) : 0};
    open_record(NULL);
    open_list("events");
    fpl_status status = fpl_game_add_listener(game, put_event, game, &failure);
    if (status == FPL_OK && partner) status = fpl_game_add_listener(partner, put_event, game, &failure);
    if (status == FPL_OK) status = fpl_game_apply(game, &command, &failure);
    fpl_game_remove_listener(game, put_event, game);
    if (partner) fpl_game_remove_listener(partner, put_event, game);
    close_value();
    check(status);
    open_list("changes");
    put_change(game, revisions[0]);
    if (partner) put_change(partner, revisions[1]);
    close_value();
    close_value();
}
