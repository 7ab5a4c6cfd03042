/* What a store does when its database is of another version, foreign, damaged, full or lost. */
#include "app/store_testing.h"
#include "store/schema.h"
#include "support/files/files.h"

#include <signal.h>
#include <sys/resource.h>

static void assert_unopened(store_purpose purpose, const char *cause) {
    store *games = NULL;
    assert_int_not_equal(store_open(&games, address, purpose, &error), FPL_OK);
    assert_null(games);
    assert_holds(error.message, cause);
}

/* As a later release would, which has today's migrations and then these. */
static fpl_status open_later(store_purpose purpose, const char *second, const char *third) {
    migration all[16];
    memcpy(all, store_schema.migrations, (size_t)store_schema.version * sizeof *all);
    all[store_schema.version] = (migration){.scripts = {second, second}};
    all[store_schema.version + 1] = (migration){.scripts = {third, third}};
    database *db = connect_directly();
    fpl_status status = schema_open(db, &(schema){all, store_schema.version + 2}, purpose, &error);
    database_close(db);
    return status;
}

TEST(migrations_apply_in_order_once_and_all_or_none) {
    const char *add = "ALTER TABLE games ADD COLUMN rating BIGINT";
    const char *fill = "UPDATE games SET rating = coalesce(rating, 0) + 1500";
    store *games = open_to(STORE_TO_SERVE);
    table one;
    lay_table(&one, "one", NULL);
    write_table(games, &one);
    clear_table(&one);
    store_close(games);

    assert_int_not_equal(open_later(STORE_TO_READ, add, fill), FPL_OK);
    assert_holds(error.message, "run 'fairply serve' once");
    assert_int_not_equal(open_later(STORE_TO_SERVE, add, "UPDATE nothing SET x = 1"), FPL_OK);
    assert_int_equal(number_from("SELECT version FROM schema_version"), store_schema.version);
    assert_works(open_later(STORE_TO_SERVE, add, fill));
    assert_works(open_later(STORE_TO_SERVE, add, fill));
    assert_int_equal(number_from("SELECT rating FROM games"), 1500);

    assert_unopened(STORE_TO_SERVE, "has version 4, and this fairply knows only up to version 2");
    assert_unopened(STORE_TO_READ, "has version 4");
}

static void assert_refused_untouched(void) {
    buffer before = {0};
    buffer after = {0};
    if (!uses_postgresql()) assert_works(read_file(address, 1 << 20, &before, &error));
    assert_unopened(STORE_TO_SERVE, "not a database of fairply's games");
    assert_unopened(STORE_TO_READ, "not a database of fairply's games");
    if (uses_postgresql()) return;
    assert_works(read_file(address, 1 << 20, &after, &error));
    assert_int_equal(before.length, after.length);
    assert_memory_equal(before.data, after.data, before.length);
    buffer_free(&before);
    buffer_free(&after);
}

TEST(a_foreign_database_is_refused_untouched) {
    assert_unopened(STORE_TO_READ, uses_postgresql() ? "it is empty" : "there is no such file");
    if (uses_postgresql()) run_sql("CREATE SCHEMA fairply");
    run_sql("CREATE TABLE schema_version (version BIGINT); INSERT INTO schema_version VALUES (1)");
    assert_refused_untouched();
    if (uses_postgresql()) return;
    assert_works(replace_file(address, "1. e4 e5 *\n", 11, &error));
    assert_refused_untouched();
    assert_works(replace_file(address, "\n", 1, &error)); /* which SQLite takes for empty */
    assert_refused_untouched();
}

static void lay_long_game(store *games, table *self, const char *id) {
    lay_table(self, id, NULL);
    write_table(games, self);
    dither(self, 35);
    write_table(games, self); /* with a snapshot at revision 70 */
    play_game(self->game, "e4 e5 Nf3");
    write_table(games, self);
}

TEST(verifying_names_each_kind_of_damage) {
    static const struct {
        const char *sql, *finding;
        bool stops_loading;
    } damages[] = {
        {"DELETE FROM events WHERE number = 5", "Event 5 is missing", false},
        {"DELETE FROM events WHERE number = 70", "Event 70 is missing", false},
        {"DELETE FROM events WHERE number = 73", "Event 73 is missing", true},
        {"UPDATE events SET log_line = '0 move white e2e5' WHERE number = 71", "Event 71 cannot be replayed", true},
        {"UPDATE events SET log_line = NULL WHERE number = 1", "Event 1 has another revision", false},
#ifdef HAVE_JANSSON
        {"UPDATE events SET log_line = '0 move white b1c3' WHERE number = 73", "Event 73 has JSON that differs", false},
        {"UPDATE events SET json = '{' WHERE number = 2", "Event 2 has JSON that differs", false},
        {"UPDATE events SET kind = 'draw' WHERE number = 2", "Event 2 has JSON that differs", false},
#endif
        {"UPDATE snapshots SET snapshot = replace(snapshot, 'g1f3', 'b1c3')", "revision 70 differs from the log",
         false},
        {"UPDATE snapshots SET snapshot = 'x' WHERE revision = 70", "revision 70 cannot be read", true},
        {"UPDATE snapshots SET revision = 69 WHERE revision = 70", "holds another revision", false},
        {"UPDATE snapshots SET last_event = 72 WHERE revision = 70", "differs from the log", true},
        {"DELETE FROM snapshots WHERE revision = 0", "first snapshot is missing", false},
        {"DELETE FROM snapshots", "first snapshot is missing", true},
        {"UPDATE games SET last_event = 72", "listed last event", false},
        {"UPDATE games SET revision = 74", "listed revision", true},
        {"UPDATE games SET plies = 2", "listed number of plies", false},
        {"UPDATE games SET result = '1-0'", "listed result", false},
        {"UPDATE games SET termination = 'timeout'", "listed termination", false},
        {"UPDATE games SET variant = 'atomic'", "listed variant", false},
        {"UPDATE games SET white = 'x'", "name for White", false},
        {"UPDATE games SET black = 'x'", "name for Black", false},
    };
    store *games = open_to(STORE_TO_SERVE);
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        table one;
        stored_game loaded;
        run_sql("DELETE FROM games; DELETE FROM events; DELETE FROM snapshots");
        lay_long_game(games, &one, "one");
        assert_stored(games, &one);
        run_sql(damages[i].sql);
        assert_int_not_equal(store_verify_game(games, one.card.id, &error), FPL_OK);
        assert_holds(error.message, damages[i].finding);
        fpl_status status = store_load(games, one.card.id, &loaded, &error);
        assert_int_equal(status != FPL_OK, damages[i].stops_loading);
        assert_true(status != FPL_END && status != FPL_ERROR_IO);
        fpl_game_free(loaded.game);
        clear_table(&one);
    }
    store_close(games);
}

static void collect(void *faults, const char *fault) {
    buffer_printf(faults, "%s\n", fault);
}

TEST(verifying_finds_what_no_listed_game_shows) {
    store *games = open_to(STORE_TO_SERVE);
    buffer faults = {0};
    table one;
    lay_long_game(games, &one, "one");
    assert_works(store_verify_tables(games, collect, &faults, &error));
    assert_string_equal(buffer_text(&faults), "");
    run_sql("DELETE FROM games; DELETE FROM clock");
    assert_works(store_verify_tables(games, collect, &faults, &error));
    assert_string_equal(buffer_text(&faults), "The tables clock and totals must have one row each\n"
                                              "Game one has snapshots, but is missing from the list of games\n");
    assert_int_equal(store_heartbeat(games, &(heartbeat_result){0}, &error), FPL_ERROR_IO);
    buffer_free(&faults);
    clear_table(&one);
    store_close(games);
}

/* A limit on the size of files; for PostgreSQL, the error that it would give, partway through a write. */
static void set_disk_full(bool is_full) {
    struct rlimit limit;
    if (uses_postgresql()) {
        run_sql(is_full ? "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
                          "CREATE TRIGGER no_room AFTER INSERT ON events FOR EACH ROW WHEN (NEW.number > 100)"
                          " EXECUTE FUNCTION refuse()"
                        : "DROP FUNCTION refuse CASCADE");
        return;
    }
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = is_full ? 256 << 10 : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

TEST(a_full_disk_loses_nothing_and_heals) {
    store *games = open_to(STORE_TO_SERVE);
    table one;
    lay_table(&one, "one", NULL);
    write_table(games, &one);
    set_disk_full(true);
    size_t failures = 0;
    for (size_t i = 0; i < 5000 && failures < 5; i++) {
        if (one.change.events.count == 0) dither(&one, 3);
        if (try_to_write(games, &one) != FPL_OK) {
            failures++;
        } else {
            failures = 0;
            start_next_change(&one);
        }
    }
    fpl_status failure = error.status;
    stored_game loaded;
    fpl_status loading = store_load(games, one.card.id, &loaded, &error);
    set_disk_full(false); /* before any assertion prints */

    assert_int_equal(failures, 5);
    assert_int_equal(failure, FPL_ERROR_IO);
    assert_false(one.change.is_written);
    assert_works(loading);
    assert_true(one.change.earlier_revision > 0);
    assert_int_equal(fpl_game_revision(loaded.game), one.change.earlier_revision);
    write_table(games, &one);
    assert_stored(games, &one);
    fpl_game_free(loaded.game);
    clear_table(&one);
    store_close(games);
}

TEST(nothing_is_written_to_a_file_that_is_gone) {
    if (uses_postgresql()) skip();
    store *games = open_to(STORE_TO_SERVE);
    char elsewhere[sizeof address + 8];
    table one;
    lay_table(&one, "one", NULL);
    snprintf(elsewhere, sizeof elsewhere, "%s.moved", address);
    assert_int_equal(rename(address, elsewhere), 0);
    assert_int_equal(try_to_write(games, &one), FPL_ERROR_IO);
    assert_holds(error.message, "moved or deleted");
    assert_int_equal(rename(elsewhere, address), 0);
    write_table(games, &one);
    assert_stored(games, &one);
    clear_table(&one);
    store_close(games);
}

/* Asks tests/all/test_store_postgresql.py, which answers once it has done so. */
static void have_postgresql(const char *action) {
    printf("please %s\n", action);
    fflush(stdout);
    assert_int_equal(getchar(), '\n');
}

static void hear_nothing(void *context, game_id id, uint64_t last_event) {
    (void)context;
    fail_msg("a notice of %s at %" PRIu64, id.text, last_event);
}

TEST(a_lost_database_is_found_again) {
    if (!uses_postgresql()) skip();
    store *games = open_to(STORE_TO_SERVE);
    table one;
    lay_long_game(games, &one, "one");
    have_postgresql("stop");
    play_game(one.game, "Nc6");
    assert_int_equal(try_to_write(games, &one), FPL_ERROR_IO);
    assert_int_equal(store_load(games, one.card.id, &(stored_game){0}, &error), FPL_ERROR_IO);
    assert_int_equal(store_heartbeat(games, &(heartbeat_result){0}, &error), FPL_ERROR_IO);
    assert_int_equal(store_notice_socket(games), -1);
    have_postgresql("start");
    write_table(games, &one);
    assert_false(store_take_notices(games, hear_nothing, NULL));
    assert_true(store_take_notices(games, hear_nothing, NULL));

    have_postgresql("stop"); /* and back before the store has noticed */
    have_postgresql("start");
    play_game(one.game, "Bb5");
    write_table(games, &one);
    assert_false(store_take_notices(games, hear_nothing, NULL));
    assert_stored(games, &one);
    clear_table(&one);
    store_close(games);
}

TEST(a_frozen_database_is_given_up_on) {
    if (!uses_postgresql()) skip();
    store *games = open_to(STORE_TO_SERVE);
    table one;
    lay_table(&one, "one", NULL);
    have_postgresql("freeze");
    fpl_status writing = try_to_write(games, &one);
    fpl_error connecting;
    fpl_status beating = store_heartbeat(games, &(heartbeat_result){0}, &connecting);
    have_postgresql("thaw");
    assert_int_equal(writing, FPL_ERROR_IO);
    assert_holds(error.message, "it does not answer");
    assert_int_equal(beating, FPL_ERROR_IO);
    write_table(games, &one);
    clear_table(&one);
    store_close(games);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(migrations_apply_in_order_once_and_all_or_none),
        STORE_TEST(a_foreign_database_is_refused_untouched),
        STORE_TEST(verifying_names_each_kind_of_damage),
        STORE_TEST(verifying_finds_what_no_listed_game_shows),
        STORE_TEST(a_full_disk_loses_nothing_and_heals),
        STORE_TEST(nothing_is_written_to_a_file_that_is_gone),
        STORE_TEST(a_lost_database_is_found_again),
        STORE_TEST(a_frozen_database_is_given_up_on),
    };
    return run_store_tests(tests);
}
