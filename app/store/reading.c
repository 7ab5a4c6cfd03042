/* Loading a game, and reading its events. */
#include "store/rows.h"
#include "store/store.h"
#include "support/base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void read_event(void *list, const char *const *columns) {
    stored_event event = column_event(columns);
    event.json = copy_text(event.json);
    event_list_add(list, event);
}

static sql_value sql_count(uint64_t count) {
    return sql_number(count > INT64_MAX ? INT64_MAX : (int64_t)count);
}

/* Ends the transaction. */
static fpl_status read_events(database *db, game_id id, uint64_t after, size_t limit, event_list *out,
                              fpl_error *error) {
    size_t earlier_count = out->count;
    database_send(db, &(sql_statement){.sql = "SELECT " EVENT_COLUMNS " FROM events WHERE game = $1 AND number > $2"
                                              " ORDER BY number LIMIT $3",
                                       .values = {sql_text(id.text), sql_count(after), sql_count(limit)},
                                       .read = read_event,
                                       .context = out});
    fpl_status status = database_commit(db, error);
    while (status != FPL_OK && out->count > earlier_count) free(out->items[--out->count].json);
    return status;
}

fpl_status store_read_events(store *self, game_id id, uint64_t after, size_t limit, event_list *out, fpl_error *error) {
    database_begin(self->db, TRANSACTION_READ);
    return read_events(self->db, id, after, limit, out, error);
}

fpl_status store_catch_up(store *self, game_id id, uint64_t after, size_t limit, event_list *out, fpl_time *due,
                          fpl_error *error) {
    *due = INT64_MIN;
    database_begin(self->db, TRANSACTION_READ);
    database_send(self->db, &(sql_statement){.sql = "SELECT coalesce(due, $2) FROM games WHERE id = $1",
                                             .values = {sql_text(id.text), sql_number(FPL_NEVER)},
                                             .read = read_number,
                                             .context = due});
    fpl_status status = read_events(self->db, id, after, limit, out, error);
    return status == FPL_OK && *due == INT64_MIN ? set_error(error, FPL_END, "There is no such game") : status;
}

struct fetched_game {
    stored_game stored; /* without its game */
    const fpl_catalog *catalog;
    bool is_found, is_in_catalog;
    uint64_t revision;
    char names[2][FPL_MAX_NAME_BYTES + 1];
    buffer snapshot;
    buffer log; /* lines, each with a zero byte after it */
};

static void read_game(void *context, const char *const *columns) {
    fetched_game *load = context;
    const char *const *rest = columns + CARD_COLUMN_COUNT;
    load->is_found = true;
    load->stored.card = column_card(columns);
    load->stored.progress = (game_progress){.last_event = (uint64_t)column_number(rest[0]),
                                            .takeback_asker = column_side(rest[1]),
                                            .due = *rest[2] ? column_number(rest[2]) : FPL_NEVER};
    load->revision = (uint64_t)column_number(rest[3]);
    for (size_t side = 0; side < 2; side++) snprintf(load->names[side], sizeof load->names[side], "%s", rest[4 + side]);
    load->is_in_catalog = load->catalog && fpl_catalog_find(load->catalog, rest[6], strlen(rest[6]),
                                                            &(const fpl_variant *){NULL}, NULL) == FPL_OK;
}

static void read_snapshot(void *context, const char *const *columns) {
    buffer_add(&((fetched_game *)context)->snapshot, columns[0]);
}

static void read_log_line(void *context, const char *const *columns) {
    buffer_add_bytes(&((fetched_game *)context)->log, columns[0], strlen(columns[0]) + 1);
}

static void free_fetched(fetched_game *self) {
    buffer_free(&self->snapshot);
    buffer_free(&self->log);
    free(self);
}

#define OF_LATEST_SNAPSHOT " FROM snapshots WHERE game = $1 ORDER BY revision DESC LIMIT 1"

fpl_status store_fetch(store *self, game_id id, fetched_game **out, fpl_error *error) {
    const struct {
        const char *sql;
        row_reader *read;
    } steps[] = {
        {SELECT_CARD(self->db,
                     ", last_event, takeback_asker, due, revision, white, black, variant FROM games WHERE id = $1"),
         read_game},
        {"SELECT snapshot" OF_LATEST_SNAPSHOT, read_snapshot},
        {"SELECT log_line FROM events WHERE game = $1 AND log_line IS NOT NULL"
         " AND number > (SELECT last_event" OF_LATEST_SNAPSHOT ") ORDER BY number",
         read_log_line},
    };
    fetched_game *load = allocate_zeroed(sizeof *load);
    load->catalog = self->catalog;
    database_begin(self->db, TRANSACTION_READ);
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        database_send(self->db,
                      &(sql_statement){
                          .sql = steps[i].sql, .values = {sql_text(id.text)}, .read = steps[i].read, .context = load});
    fpl_status status = database_commit(self->db, error);
    if (status == FPL_OK && !load->is_found) status = set_error(error, FPL_END, "There is no such game");
    if (status != FPL_OK) free_fetched(load);
    *out = status == FPL_OK ? load : NULL;
    return status;
}

bool is_in_catalog(const fetched_game *fetched) {
    return fetched->is_in_catalog;
}

static fpl_status replay_fetched(const fetched_game *self, fpl_game **game, fpl_error *error) {
    if (!self->snapshot.data) return set_error(error, FPL_ERROR_SYNTAX, "It has no snapshot");
    fpl_status status =
        fpl_game_from_snapshot(game, self->catalog, self->snapshot.data, self->snapshot.length, NULL, error);
    for (size_t at = 0; status == FPL_OK && at < self->log.length; at += strlen(self->log.data + at) + 1)
        status = fpl_game_replay(*game, self->log.data + at, strlen(self->log.data + at), error);
    if (status != FPL_OK || fpl_game_revision(*game) == self->revision) return status;
    return set_error(error, FPL_ERROR_SYNTAX, "Its log leads to revision %" PRIu64 ", not %" PRIu64,
                     fpl_game_revision(*game), self->revision);
}

fpl_status rebuild_game(fetched_game *fetched, stored_game *out, fpl_error *error) {
    *out = fetched->stored;
    fpl_status status = replay_fetched(fetched, &out->game, error);
    if (status == FPL_OK)
        status = name_taken_seats(out->game, &out->card, (const char *[]){fetched->names[0], fetched->names[1]}, error);
    if (status != FPL_OK) {
        fpl_game_free(out->game);
        out->game = NULL;
    }
    free_fetched(fetched);
    return status;
}

fpl_status store_load(store *self, game_id id, stored_game *out, fpl_error *error) {
    fetched_game *fetched = NULL;
    *out = (stored_game){0};
    fpl_status status = store_fetch(self, id, &fetched, error);
    return fetched ? rebuild_game(fetched, out, error) : status;
}
