#include "store/schema.h"

#include <inttypes.h>

typedef struct identity {
    bool has_content, is_ours;
} identity;

static void read_identity(void *context, const char *const *columns) {
    *(identity *)context = (identity){column_number(columns[0]) != 0, column_number(columns[1]) != 0};
}

/* 0 for an empty database. Fails the transaction for one that cannot be used. */
static int64_t read_version(database *db, const schema *wanted) {
    identity found = {0};
    int64_t version = 0;
    database_send(db, &(sql_statement){.sql = db->driver->identify, .read = read_identity, .context = &found});
    if (!database_wait(db) || !found.has_content) return 0;
    if (found.is_ours)
        database_send(db, &(sql_statement){
                              .sql = "SELECT version FROM schema_version", .read = read_number, .context = &version});
    database_wait(db);
    if (version < 1) database_fail(db, FPL_ERROR_SYNTAX, NOT_OURS);
    if (version > wanted->version)
        database_fail(db, FPL_ERROR_LIMIT,
                      "its schema has version %" PRId64 ", and this fairply knows only up to version %" PRId64
                      ": use a newer fairply",
                      version, wanted->version);
    return version;
}

static fpl_status migrate(database *db, const schema *wanted, fpl_error *error) {
    database_begin(db, TRANSACTION_SCHEMA);
    int64_t version = read_version(db, wanted); /* again, as another server may have come first */
    if (version == 0) {
        database_run_script(db, db->driver->initialise);
        database_run_script(db, "CREATE TABLE schema_version (version BIGINT NOT NULL);"
                                "INSERT INTO schema_version VALUES (0)");
    }
    for (; version < wanted->version && !database_has_failed(db); version++)
        database_run_script(db, wanted->migrations[version].scripts[db->driver->dialect]);
    database_send(db,
                  &(sql_statement){.sql = "UPDATE schema_version SET version = $1", .values = {sql_number(version)}});
    return database_commit(db, error);
}

static bool is_readable(const schema *wanted, int64_t version) {
    while (version >= 0 && version < wanted->version && wanted->migrations[version].is_optional_to_read) version++;
    return version >= wanted->version;
}

fpl_status schema_open(database *db, const schema *wanted, store_purpose purpose, fpl_error *error) {
    database_begin(db, TRANSACTION_READ);
    int64_t version = read_version(db, wanted);
    if (!may_create(purpose) && version == 0)
        database_fail(db, FPL_ERROR_SYNTAX, "it is empty: 'fairply serve' has never used it");
    if (!may_create(purpose) && !is_readable(wanted, version))
        database_fail(db, FPL_ERROR_SYNTAX,
                      "its schema has version %" PRId64 ": run 'fairply serve' once to bring it to version %" PRId64,
                      version, wanted->version);
    fpl_status status = database_commit(db, error);
    db->schema_version = may_create(purpose) ? wanted->version : version;
    if (status != FPL_OK || !may_create(purpose)) return status;
    if (purpose == STORE_TO_SERVE) status = db->driver->serve(db, error);
    return status == FPL_OK && version < wanted->version ? migrate(db, wanted, error) : status;
}
