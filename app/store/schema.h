/* The tables, and how a database comes to have them. docs/store.md describes them. */
#ifndef APP_STORE_SCHEMA_H
#define APP_STORE_SCHEMA_H

#include "store/database.h"

typedef struct migration {
    const char *scripts[DIALECT_COUNT];
    bool is_optional_to_read; /* a database without it can still be read, copied and removed from */
} migration;

/* A database of version N has had the first N migrations. */
typedef struct schema {
    const migration *migrations;
    int64_t version;
} schema;

extern const schema store_schema;

/* Refuses a database that is newer or not ours, untouched. To serve, applies all that it lacks or nothing. */
fpl_status schema_open(database *db, const schema *wanted, store_purpose purpose, fpl_error *error);

#endif
