/* A connection to SQLite or PostgreSQL, for SQL that both understand.
 *
 * All work is in a transaction: begin, send statements, and commit. A statement may run at any time up to the next wait
 * or commit, so that many share a round trip. After a failure the later ones are skipped, and commit reports it. */
#ifndef APP_STORE_DATABASE_H
#define APP_STORE_DATABASE_H

#include "store/records.h"

#include <stdlib.h>

/* All zero is NULL. */
typedef struct sql_value {
    const char *text;
    int64_t number;
    bool is_number;
} sql_value;

static inline sql_value sql_text(const char *text) {
    return (sql_value){.text = text};
}

static inline sql_value sql_number(int64_t number) {
    return (sql_value){.number = number, .is_number = true};
}

enum { MOST_SQL_VALUES = 23 };

/* Each column comes as text, and NULL as the empty text. */
typedef void row_reader(void *context, const char *const *columns);

static inline int64_t column_number(const char *column) {
    return strtoll(column, NULL, 10);
}

typedef struct sql_statement {
    const char *sql;                   /* a constant: it is prepared once, and known again by its address */
    sql_value values[MOST_SQL_VALUES]; /* for $1 and so on; needed only while it is sent */
    row_reader *read;
    void *context;
    bool *has_changed_rows;
} sql_statement;

typedef enum transaction_kind {
    TRANSACTION_READ,      /* sees one moment */
    TRANSACTION_LONG_READ, /* the same, and may take long */
    TRANSACTION_WRITE,     /* is durable once committed */
    TRANSACTION_HEARTBEAT, /* is not synced, so a crash may lose it unless a durable one follows */
    TRANSACTION_SCHEMA     /* is durable, excludes others of its kind, and may take long */
} transaction_kind;

typedef enum sql_dialect { DIALECT_SQLITE, DIALECT_POSTGRESQL, DIALECT_COUNT } sql_dialect;

typedef struct database database;

typedef struct database_driver {
    sql_dialect dialect;
    const char *identify;    /* gives two numbers: whether anything is there, and whether it is marked as ours */
    const char *initialise;  /* a script that marks an empty database, and gives it the function unix_milliseconds() */
    const char *find_faults; /* gives a row for each in the database's own structures; may be NULL */

    /* Makes a database that is ours, or empty, ready for a server. */
    fpl_status (*serve)(database *self, fpl_error *error);
    void (*close)(database *self);

    void (*begin)(database *self, transaction_kind kind);
    void (*send)(database *self, const sql_statement *statement);
    void (*run_script)(database *self, const char *statements);
    void (*wait)(database *self);
    void (*end)(database *self); /* commits, or rolls back after a failure */

    bool (*take_notices)(database *self, void (*on_notice)(void *context, game_id id, uint64_t last_event),
                         void *context);

    /* The rest are NULL unless servers can share it. */

    /* Within a transaction, registers this server as running. Returns whether another is. */
    bool (*register_server)(database *self);
    void (*notify)(database *self, game_id id, uint64_t last_event);
    int (*notice_socket)(const database *self);
} database_driver;

/* The start of each driver's own structure. */
struct database {
    const database_driver *driver;
    fpl_error failure; /* the transaction's first */
    buffer name;
    int64_t schema_version;
};

void database_close(database *self);

void database_begin(database *self, transaction_kind kind);
void database_send(database *self, const sql_statement *statement);
void database_run_script(database *self, const char *statements);

/* Whether all has gone well so far. */
bool database_wait(database *self);
fpl_status database_commit(database *self, fpl_error *error);

/* A transaction of one query. */
fpl_status database_read(database *self, const sql_statement *query, fpl_error *error);

/* Makes the transaction fail. Only its first failure is kept. */
FORMAT_OF(3, 4) void database_fail(database *self, fpl_status status, const char *format, ...);

/* As store_error_text. */
const char *database_error_text(const fpl_error *error);

#define NOT_OURS "it is not a database of fairply's games"

static inline bool database_has_failed(const database *self) {
    return self->failure.status != FPL_OK;
}

/* A row_reader for the first column, into an int64_t. */
void read_number(void *number, const char *const *columns);

#endif
