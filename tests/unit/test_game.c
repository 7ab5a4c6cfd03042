#include "support/games.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Everything that can be asked of a game, its revision aside. */
static long_text state_of(const fpl_game *game, fpl_time now) {
    const fpl_position *position = fpl_game_position(game);
    long_text state;
    snprintf(state.text, sizeof state.text, "%.200s %zu %zu|%d %d %d|%" PRId64 " %" PRId64 " %" PRId64,
             fen_of(position).text, fpl_position_plies(position), fpl_position_repetitions(position),
             fpl_game_outcome(game).termination, fpl_game_outcome(game).winner, fpl_game_offer(game),
             fpl_game_time_left(game, FPL_WHITE, now), fpl_game_time_left(game, FPL_BLACK, now),
             fpl_game_time_after(game, fpl_position_plies(position) - 1));
    return state;
}

static fpl_status load(fpl_game **game, const char *text, const fpl_position_options *options, fpl_error *error) {
    return fpl_game_from_snapshot(game, NULL, text, strlen(text), options, error);
}

TEST(time_controls_are_read_and_written) {
    static const char *const cases[][2] = {
        {"5+3", "300+3"},        {" 5 | 3 ", "300+3"},
        {"0.5+0.05", "30+0.05"}, {"90s+1", "90+1"},
        {"25 d5", "1500d5"},     {"1h b30", "3600b30"},
        {"*3", "*180"},          {"?", "-"},
        {"300m", "18000"},       {"40/90+30:30min+30", "40/5400+30:1800+30"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fpl_time_control control;
        fpl_time_control again;
        char text[FPL_TIME_CONTROL_TEXT_SIZE];
        assert_ok(fpl_time_control_read(&control, cases[i][0], strlen(cases[i][0]), FPL_MINUTES, NULL));
        size_t length = fpl_time_control_write(&control, text, sizeof text);
        assert_string_equal(text, cases[i][1]);
        assert_ok(fpl_time_control_read(&again, text, length, FPL_SECONDS, NULL));
        assert_memory_equal(&control, &again, sizeof control);
    }
}

TEST(a_nonsensical_time_control_names_its_fault) {
    static const char *const cases[][2] = {
        {"", "a number is missing"},
        {"5+", "a number is missing"},
        {"0+0", "no time for the first move"},
        {"0/5", "from 1 to 9999 moves"},
        {"5:5", "must be the last"},
        {"10:00", "write 10m"},
        {" 1:30:00+5", "has no colon"},
        {"300+3", "minutes or seconds"},
        {"99999999999999999999s", "1000 days"},
        {"30000h", "1000 days"},
        {"-5", "write one like"},
        {"5.0001", "three decimals"},
        {"1/1:1/1:1/1:1/1:1/1:1/1:1/1:1/1:1", "at most 8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fpl_time_control control;
        fpl_error error;
        assert_int_not_equal(fpl_time_control_read(&control, cases[i][0], strlen(cases[i][0]), FPL_MINUTES, &error),
                             FPL_OK);
        if (!strstr(error.message, cases[i][1])) fail_msg("%s", error.message);
    }
}

TEST(a_clock_waits_runs_and_pauses_at_odds) {
    fpl_time_control controls[2] = {{1, {{.time = 60000}}}, {1, {{.time = 10000}}}};
    fpl_game_options options = {.size = sizeof options, .clocks = {&controls[0], &controls[1]}};
    fpl_position *start = position_of(START_FEN);
    fpl_game *game = NULL;
    assert_ok(fpl_game_new(&game, start, &options, NULL));
    assert_int_equal(fpl_game_deadline(game), FPL_NEVER);
    assert_done(order(game, FPL_COMMAND_MOVE, FPL_WHITE, 500000, "e4"));
    assert_int_equal(fpl_game_time_after(game, 0), 60000);
    assert_done(order(game, FPL_COMMAND_PAUSE, 0, 504000, NULL));
    assert_refused(order(game, FPL_COMMAND_MOVE, FPL_BLACK, 600000, "e5"), FPL_REASON_PAUSED);
    assert_int_equal(fpl_game_time_left(game, FPL_BLACK, 700000), 6000);
    assert_done(order(game, FPL_COMMAND_RESUME, 0, 800000, NULL));
    assert_int_equal(fpl_game_deadline(game), 806000);
    fpl_game_free(game);
    options.clocks[FPL_BLACK] = NULL;
    assert_int_equal(fpl_game_new(&game, start, &options, NULL), FPL_ERROR_ARGUMENT);
    fpl_position_free(start);
}

TEST(bad_times_and_stale_revisions_change_nothing) {
    fpl_game *game = game_of(START_FEN, "60", 0);
    assert_done(order(game, FPL_COMMAND_MOVE, FPL_WHITE, 1000, "e4"));
    assert_int_equal(order(game, FPL_COMMAND_MOVE, FPL_BLACK, 999, "e5").status, FPL_ERROR_ARGUMENT);
    assert_int_equal(order(game, FPL_COMMAND_TICK, 0, INT64_MIN, NULL).status, FPL_ERROR_ARGUMENT);
    assert_int_equal(order(game, FPL_COMMAND_TICK, 0, INT64_MAX, NULL).status, FPL_ERROR_LIMIT);
    fpl_command undo = {
        .size = sizeof undo, .kind = FPL_COMMAND_UNDO, .names_revision = true, .revision = 2, .time = 1000};
    assert_ok(fpl_game_apply(game, &undo, NULL));
    assert_int_equal(fpl_game_apply(game, &undo, NULL), FPL_ERROR_STALE);
    assert_int_equal(fpl_game_revision(game), 3);
    fpl_game_free(game);
}

static void write_down(void *context, const fpl_game *game, const fpl_event *event) {
    (void)game;
    long_text *heard = context;
    size_t used = strlen(heard->text);
    const char *detail = event->refusal ? fpl_reason_name(event->refusal->reason) : event->san;
    snprintf(heard->text + used, sizeof heard->text - used, "%s:%s ", fpl_event_name(event->kind), detail);
}

static void meddle_once(void *context, const fpl_game *game, const fpl_event *event) {
    (void)game;
    assert_int_equal(fpl_game_apply(context, event->command, NULL), FPL_ERROR_ARGUMENT);
    fpl_game_remove_listener(context, meddle_once, context);
}

TEST(every_listener_hears_every_event) {
    fpl_game *game = game_of(START_FEN, "60", 0);
    long_text heard[2] = {{""}, {""}};
    assert_ok(fpl_game_add_listener(game, write_down, &heard[0], NULL));
    assert_ok(fpl_game_add_listener(game, meddle_once, game, NULL));
    assert_ok(fpl_game_add_listener(game, write_down, &heard[1], NULL));
    order(game, FPL_COMMAND_MOVE, FPL_WHITE, 0, "Ra3");
    order(game, FPL_COMMAND_OFFER_DRAW, FPL_WHITE, 0, NULL);
    play_game(game, "f3 e5 g4 Qh4");
    order(game, FPL_COMMAND_UNDO, 0, 0, NULL);
    order(game, FPL_COMMAND_REDO, 0, 0, NULL);
    order(game, FPL_COMMAND_UNDO, 0, 0, NULL);
    order(game, FPL_COMMAND_TICK, 0, 60000, NULL);
    assert_string_equal(heard[0].text, "rejected:blocked offer: move:f3 move:e5 offer_lapsed:e5 move:g4 move:Qh4# "
                                       "check:Qh4# checkmate:Qh4# undo:Qh4# redo:Qh4# undo:Qh4# timeout: ");
    assert_string_equal(heard[1].text, heard[0].text);
    fpl_game_free(game);
}

static fpl_command random_command(const fpl_game *game, fpl_time now, uint64_t *seed) {
    const fpl_position *position = fpl_game_position(game);
    fpl_command command = {
        .size = sizeof command, .kind = FPL_COMMAND_MOVE, .side = fpl_position_turn(position), .time = now};
    if (random_below(seed, 2)) command.kind = (fpl_command_kind)(1 + random_below(seed, FPL_COMMAND_SET_CLOCK));
    if (random_below(seed, 8) == 0) command.side = fpl_opponent(command.side);
    if (random_below(seed, 8) > 0) command.move = random_move(position, seed);
    if (fpl_game_outcome(game).termination != FPL_ONGOING && random_below(seed, 2)) command.kind = FPL_COMMAND_UNDO;
    if (now >= fpl_game_deadline(game) && random_below(seed, 2)) command.kind = FPL_COMMAND_TICK;
    command.amount = 1 + (fpl_time)random_below(seed, 20000);
    return command;
}

static void check_snapshot(const fpl_game *game, fpl_time now) {
    size_t length = fpl_game_write_snapshot(game, NULL, 0);
    char *texts = test_malloc(2 * (length + 1));
    fpl_game *copy = NULL;
    fpl_error error;
    assert_int_equal(fpl_game_write_snapshot(game, texts, length + 1), length);
    if (load(&copy, texts, NULL, &error) != FPL_OK) fail_msg("line %" PRIu64 ": %s", error.line, error.message);
    fpl_game_write_snapshot(copy, texts + length + 1, length + 1);
    assert_string_equal(texts + length + 1, texts);
    assert_string_equal(state_of(copy, now).text, state_of(game, now).text);
    assert_string_equal(fpl_game_player_name(copy, FPL_WHITE), fpl_game_player_name(game, FPL_WHITE));
    assert_int_equal(fpl_game_deadline(copy), fpl_game_deadline(game));
    fpl_game_free(copy);
    test_free(texts);
}

TEST(random_commands_undo_replay_and_load) {
    uint64_t seed = 11;
    fpl_time_control control = {2, {{3, FPL_SIMPLE_DELAY, 9000, 500}, {0, FPL_INCREMENT, 4000, 900}}};
    for (int round = 0; round < 200; round++) {
        fpl_game_options options = {sizeof options, {" 100%\n\xFF", ""}, {NULL, NULL}, (fpl_rule_flags)(round & 1)};
        if (round & 2) options.clocks[FPL_WHITE] = options.clocks[FPL_BLACK] = &control;
        fpl_position *start = random_start(&seed);
        fpl_position_play(start, random_move(start, &seed), NULL);
        fpl_game *game = NULL;
        fpl_game *follower = NULL;
        assert_ok(fpl_game_new(&game, start, &options, NULL));
        assert_ok(fpl_game_new(&follower, start, &options, NULL));
        fpl_time now = 0;
        for (int step = 0; step < 150; step++) {
            now += (fpl_time)random_below(&seed, 1500);
            long_text before = state_of(game, now);
            uint64_t revision = fpl_game_revision(game);
            fpl_command command = random_command(game, now, &seed);
            if (fpl_game_apply(game, &command, NULL) != FPL_OK) assert_int_equal(fpl_game_revision(game), revision);
            if (fpl_game_revision(game) == revision) assert_string_equal(state_of(game, now).text, before.text);
            before = state_of(game, now);
            if (command.kind == FPL_COMMAND_MOVE && fpl_game_revision(game) > revision) {
                assert_done(order(game, FPL_COMMAND_UNDO, 0, now, NULL));
                if (order(game, FPL_COMMAND_REDO, 0, now, NULL).reason != FPL_REASON_FLAG_FELL)
                    assert_string_equal(state_of(game, now).text, before.text);
            }
            for (char line[FPL_LOG_LINE_SIZE]; revision < fpl_game_revision(game);)
                assert_ok(fpl_game_replay(follower, line, fpl_game_write_log_line(game, ++revision, line, sizeof line),
                                          NULL));
            assert_string_equal(state_of(follower, now).text, state_of(game, now).text);
        }
        check_snapshot(game, now);
        fpl_game_free(game);
        fpl_game_free(follower);
        fpl_position_free(start);
    }
}

TEST(a_snapshot_of_any_variant_loads_with_no_catalog) {
    fpl_catalog *catalog = NULL;
    const char *names[MOST_VARIANTS];
    uint64_t seed = 12;
    assert_ok(fpl_catalog_new(&catalog, NULL, NULL));
    for (size_t i = fpl_catalog_names(catalog, names, COUNT_OF(names)); i-- > 0;) {
        const fpl_variant *variant = NULL;
        assert_ok(fpl_catalog_find(catalog, names[i], strlen(names[i]), &variant, NULL));
        fpl_position *start = position_in(variant, fpl_variant_start_fen(variant), FPL_BACKEND_AUTO);
        fpl_game *game = NULL;
        assert_ok(fpl_game_new(&game, start, NULL, NULL));
        for (int ply = 0; ply < 300 && fpl_game_outcome(game).termination == FPL_ONGOING; ply++) {
            assert_ok(fpl_game_play(game, random_move(fpl_game_position(game), &seed), NULL));
            if (ply < 8 && fpl_position_parts_played(fpl_game_position(game)) > 0) check_snapshot(game, 0);
        }
        check_snapshot(game, 0);
        fpl_game *continued = NULL;
        assert_ok(fpl_game_new(&continued, fpl_game_position(game), NULL, NULL));
        check_snapshot(continued, 0);
        fpl_game_free(continued);
        fpl_game_free(game);
        fpl_position_free(start);
    }
    fpl_catalog_free(catalog);
}

TEST(undo_gives_back_clocks_and_offers) {
    fpl_game *game = game_of(KIWIPETE_FEN, "2/60+1:30", 0);
    fpl_time now = 0;
    play_timed(game, "a3 Kf8", &now, 3000);
    assert_done(order(game, FPL_COMMAND_OFFER_DRAW, FPL_BLACK, now, NULL));
    long_text before = state_of(game, now);
    play_timed(game, "axb4", &now, 7000);
    assert_done(order(game, FPL_COMMAND_RESIGN, FPL_BLACK, now += 5000, NULL));
    assert_done(order(game, FPL_COMMAND_UNDO, 0, now, NULL));
    assert_done(order(game, FPL_COMMAND_UNDO, 0, now, NULL));
    assert_string_equal(state_of(game, now).text, before.text);
    fpl_game_free(game);
}

/* The verdict in its last line is one that a search would not give. */
static const char first_format[] =
    "fairply-game 1\nrules 1\nvariant standard\nstart " START_FEN "\nmoves 1 e2e4\ndead 0\n"
    "white Host%0A\nclock 300+3\nblack Guest\nclock 60\ncommands 3\n"
    "1000 move black e7e5\n3000 claim_draw white either g1f3\n200000 tick unwinnable\nend\n";

TEST(a_stored_game_keeps_its_verdicts) {
    fpl_game *game = NULL;
    assert_ok(load(&game, first_format, NULL, NULL));
    assert_outcome(game, FPL_TIMEOUT, FPL_NO_COLOUR);
    assert_string_equal(fpl_game_player_name(game, FPL_WHITE), "Host\n");
    assert_int_equal(fpl_game_time_after(game, 2), 301000);
    fpl_game_free(game);
}

TEST(a_damaged_or_newer_snapshot_is_refused_by_line) {
    char text[sizeof first_format];
    fpl_game *game = NULL;
    fpl_error error;
    for (int length = 0; length < (int)sizeof text - 2; length++) {
        snprintf(text, sizeof text, "%.*s", length, first_format);
        assert_int_not_equal(load(&game, text, NULL, &error), FPL_OK);
    }
    memcpy(text, first_format, sizeof text);
    strstr(text, "e7e5")[3] = '4';
    assert_int_equal(load(&game, text, NULL, &error), FPL_ERROR_ILLEGAL);
    assert_int_equal(error.line, 12);
    strstr(text, "rules 1")[6] = '3';
    load(&game, text, NULL, &error);
    assert_non_null(strstr(error.message, "rule set version 3"));
}

TEST(a_new_name_is_in_the_outcome_and_not_in_the_log) {
    fpl_game *game = game_of(START_FEN, "-", 0);
    char text[FPL_MAX_NAME_BYTES + 2] = {0};
    memset(text, 'x', FPL_MAX_NAME_BYTES + 1);
    play_game(game, "f3 e5 g4 Qh4");
    assert_ok(fpl_game_set_player_name(game, FPL_BLACK, "Second", NULL));
    assert_int_equal(fpl_game_set_player_name(game, FPL_BLACK, text, NULL), FPL_ERROR_LIMIT);
    assert_int_equal(fpl_game_set_player_name(game, FPL_NO_COLOUR, "Third", NULL), FPL_ERROR_ARGUMENT);
    fpl_game_write_outcome(game, text, sizeof text);
    assert_string_equal(text, "Second wins by checkmate");
    assert_int_equal(fpl_game_revision(game), 4);
    assert_ok(fpl_game_set_player_name(game, FPL_BLACK, NULL, NULL));
    assert_string_equal(fpl_game_player_name(game, FPL_BLACK), "Black");
    fpl_game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_controls_are_read_and_written),
        cmocka_unit_test(a_nonsensical_time_control_names_its_fault),
        cmocka_unit_test(a_clock_waits_runs_and_pauses_at_odds),
        cmocka_unit_test(bad_times_and_stale_revisions_change_nothing),
        cmocka_unit_test(every_listener_hears_every_event),
        cmocka_unit_test(random_commands_undo_replay_and_load),
        cmocka_unit_test(a_snapshot_of_any_variant_loads_with_no_catalog),
        cmocka_unit_test(undo_gives_back_clocks_and_offers),
        cmocka_unit_test(a_stored_game_keeps_its_verdicts),
        cmocka_unit_test(a_damaged_or_newer_snapshot_is_refused_by_line),
        cmocka_unit_test(a_new_name_is_in_the_outcome_and_not_in_the_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
