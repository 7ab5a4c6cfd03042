/* Opening a store, and what concerns all its games: the clock and the notices. */
#include "store/store.h"

#include "store/location.h"
#include "store/rows.h"
#include "store/schema.h"
#include "support/base/error.h"

/* Games that were deleted by hand leave the total when a server starts. The first statement waits for other writers. */
static fpl_status recount(database *db, fpl_error *error) {
    database_begin(db, TRANSACTION_SCHEMA);
    database_run_script(db, "UPDATE totals SET games = games; UPDATE totals SET games = (SELECT count(*) FROM games)");
    return database_commit(db, error);
}

fpl_status store_open(store **out, const char *address, store_purpose purpose, fpl_error *error) {
    database *db = NULL;
    *out = NULL;
    fpl_status status = database_open(&db, address, purpose, error);
    if (status == FPL_OK) status = schema_open(db, &store_schema, purpose, error);
    if (status == FPL_OK && purpose == STORE_TO_SERVE) status = recount(db, error);
    if (status != FPL_OK) {
        database_close(db);
        return status;
    }
    *out = resize_array(NULL, 1, sizeof **out);
    **out = (store){.db = db};
    return FPL_OK;
}

void store_close(store *self) {
    if (self) database_close(self->db);
    free(self);
}

const char *store_error_text(const fpl_error *error) {
    return database_error_text(error);
}

void store_use_catalog(store *self, const fpl_catalog *catalog) {
    self->catalog = catalog;
}

const char *store_name(const store *self) {
    return buffer_text(&self->db->name);
}

bool store_is_shared(const store *self) {
    return self->db->driver->register_server != NULL;
}

static void read_time_and_count(void *context, const char *const *columns) {
    heartbeat_result *result = context;
    result->time = column_number(columns[0]);
    result->game_count = (uint64_t)column_number(columns[1]);
}

static void read_due_game(void *context, const char *const *columns) {
    heartbeat_result *result = context;
    result->due[result->due_count++] = column_id(columns[0]);
}

fpl_status store_heartbeat(store *self, heartbeat_result *out, fpl_error *error) {
    database *db = self->db;
    out->time = -1;
    out->due_count = 0;
    database_begin(db, TRANSACTION_HEARTBEAT);
    /* This locks the clock's row, so each server reads a later time than the one before. */
    database_send(db, &(sql_statement){.sql = "UPDATE clock SET elapsed = elapsed"});
    bool has_other_servers = store_is_shared(self) && db->driver->register_server(db);
    database_send(db, &(sql_statement){.sql = "UPDATE clock SET last_beat = unix_milliseconds(), elapsed = elapsed +"
                                              " CASE WHEN unix_milliseconds() < last_beat THEN 0"
                                              " WHEN unix_milliseconds() - last_beat > $1 THEN $1"
                                              " ELSE unix_milliseconds() - last_beat END",
                                       .values = {sql_number(
                                           self->has_sent_heartbeat || has_other_servers ? MOST_CLOCK_STEP_MS : 0)}});
    database_send(db, &(sql_statement){.sql = "SELECT elapsed, games FROM clock, totals",
                                       .read = read_time_and_count,
                                       .context = out});
    database_send(db, &(sql_statement){
                          .sql = "SELECT id FROM games WHERE due <= (SELECT elapsed FROM clock) ORDER BY due LIMIT $1",
                          .values = {sql_number(MOST_DUE_GAMES)},
                          .read = read_due_game,
                          .context = out});
    fpl_status status = database_commit(db, error);
    if (status == FPL_OK && out->time < 0)
        return set_error(error, FPL_ERROR_IO, "%s: its clock is missing", store_name(self));
    if (status == FPL_OK) self->has_sent_heartbeat = true;
    return status;
}

fpl_status store_share_sightings(store *self, const sighting *seen, size_t count, fpl_error *error) {
    database_begin(self->db, TRANSACTION_HEARTBEAT);
    for (size_t i = 0; i < count; i++) self->db->driver->notify(self->db, seen[i].id, PLAYER_SEEN(seen[i].side));
    return database_commit(self->db, error);
}

int store_notice_socket(const store *self) {
    return store_is_shared(self) ? self->db->driver->notice_socket(self->db) : -1;
}

bool store_take_notices(store *self, void (*on_notice)(void *context, game_id id, uint64_t last_event), void *context) {
    return self->db->driver->take_notices(self->db, on_notice, context);
}
