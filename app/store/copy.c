#include "store/copy.h"

#include "store/rows.h"

/* `select` gives the page of rows after a key, which is the first two columns. */
typedef struct table {
    const char *select, *insert;
    size_t column_count;
    uint32_t nullable; /* a bit for each column in which the empty text stands for NULL */
} table;

#define AFTER_CARD ", takeback_asker, due, termination, last_event, variant, white, black, revision, plies, result"
#define SNAPSHOT_COLUMNS "game, revision, last_event, snapshot"

static table games_in(const database *source) {
    return (table){SELECT_CARD(source, AFTER_CARD " FROM games WHERE id > $1 ORDER BY id LIMIT 1024"),
                   "INSERT INTO games (" CARD_COLUMNS AFTER_CARD ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10,"
                   " $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23)",
                   23, 0x7F << 9}; /* from white_invitation to termination */
}

static const table events = {
    "SELECT game, " EVENT_COLUMNS " FROM events WHERE (game, number) > ($1, $2) ORDER BY game, number LIMIT 1024",
    "INSERT INTO events (game, " EVENT_COLUMNS ") VALUES ($1, $2, $3, $4, $5, $6, $7)", 7, 1 << 4 | 1 << 5};

static const table snapshots = {"SELECT " SNAPSHOT_COLUMNS
                                " FROM snapshots WHERE (game, revision) > ($1, $2) ORDER BY game, revision LIMIT 64",
                                "INSERT INTO snapshots (" SNAPSHOT_COLUMNS ") VALUES ($1, $2, $3, $4)", 4, 0};

typedef struct table_copy {
    const table *table;
    database *target;
    uint64_t row_count;
    game_id last_id;
    int64_t last_number;
} table_copy;

static void copy_row(void *context, const char *const *columns) {
    table_copy *self = context;
    sql_statement insert = {.sql = self->table->insert};
    for (size_t i = 0; i < self->table->column_count; i++)
        insert.values[i] = sql_text(!*columns[i] && self->table->nullable >> i & 1 ? NULL : columns[i]);
    database_send(self->target, &insert);
    self->row_count++;
    self->last_id = column_id(columns[0]);
    self->last_number = column_number(columns[1]);
}

/* Returns the number of rows. */
static uint64_t copy_table(database *source, database *target, const table *copied) {
    table_copy copy = {copied, target};
    for (bool has_more = true; has_more;) {
        table_copy before = copy;
        database_send(source,
                      &(sql_statement){.sql = copied->select,
                                       .values = {sql_text(before.last_id.text), sql_number(before.last_number)},
                                       .read = copy_row,
                                       .context = &copy});
        has_more = database_wait(source) && database_wait(target) && copy.row_count > before.row_count;
    }
    return copy.row_count;
}

static void require_unused(database *target) {
    int64_t count = 0;
    if (target->driver->register_server && target->driver->register_server(target))
        database_fail(target, FPL_ERROR_IO, "a server is using it: stop the servers first");
    database_send(target,
                  &(sql_statement){.sql = "SELECT count(*) FROM games", .read = read_number, .context = &count});
    if (database_wait(target) && count > 0)
        database_fail(target, FPL_ERROR_ARGUMENT, "it holds games already: restore into a new database");
}

static fpl_status copy_database(database *source, database *target, uint64_t *game_count, fpl_error *error) {
    int64_t elapsed = 0;
    database_begin(target, TRANSACTION_SCHEMA);
    require_unused(target);
    database_begin(source, TRANSACTION_LONG_READ);
    database_send(source,
                  &(sql_statement){.sql = "SELECT elapsed FROM clock", .read = read_number, .context = &elapsed});
    table games = games_in(source);
    *game_count = copy_table(source, target, &games);
    copy_table(source, target, &events);
    copy_table(source, target, &snapshots);
    database_send(target, &(sql_statement){.sql = "UPDATE clock SET elapsed = $1", .values = {sql_number(elapsed)}});
    database_send(
        target, &(sql_statement){.sql = "UPDATE totals SET games = $1", .values = {sql_number((int64_t)*game_count)}});
    if (database_commit(source, error) != FPL_OK) target->failure = *error;
    return database_commit(target, error);
}

fpl_status store_copy(store *source, const char *address, uint64_t *game_count, fpl_error *error) {
    store *target = NULL;
    fpl_status status = store_open(&target, address, STORE_TO_FILL, error);
    if (status == FPL_OK) status = copy_database(source->db, target->db, game_count, error);
    store_close(target);
    return status;
}
