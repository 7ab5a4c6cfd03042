/* A released migration never changes: add another. */
#include "store/schema.h"

/* clang-format off */
#define FIRST_TABLES(ID, OFTEN_UPDATED) \
    "CREATE TABLE games (" \
    "  id " ID " NOT NULL PRIMARY KEY," \
    "  created BIGINT NOT NULL," \
    "  white_token_hash TEXT NOT NULL," \
    "  white_level BIGINT NOT NULL," \
    "  black_token_hash TEXT NOT NULL," \
    "  black_level BIGINT NOT NULL," \
    "  allows_hints INTEGER NOT NULL," \
    "  last_event BIGINT NOT NULL," \
    "  takeback_asker TEXT," \
    "  due BIGINT," \
    "  variant TEXT NOT NULL," \
    "  white TEXT NOT NULL," \
    "  black TEXT NOT NULL," \
    "  revision BIGINT NOT NULL," \
    "  plies BIGINT NOT NULL," \
    "  result TEXT NOT NULL," \
    "  termination TEXT)" OFTEN_UPDATED ";" \
    "CREATE INDEX games_by_age ON games (created, id);" \
    "CREATE INDEX games_by_due ON games (due) WHERE due IS NOT NULL;" \
    "CREATE TABLE events (" \
    "  game " ID " NOT NULL," \
    "  number BIGINT NOT NULL," \
    "  revision BIGINT NOT NULL," \
    "  kind TEXT NOT NULL," \
    "  side TEXT," \
    "  log_line TEXT," \
    "  json TEXT NOT NULL," \
    "  PRIMARY KEY (game, number));" \
    "CREATE TABLE snapshots (" \
    "  game " ID " NOT NULL," \
    "  revision BIGINT NOT NULL," \
    "  last_event BIGINT NOT NULL," \
    "  snapshot TEXT NOT NULL," \
    "  PRIMARY KEY (game, revision));" \
    "CREATE TABLE clock (elapsed BIGINT NOT NULL, last_beat BIGINT NOT NULL);" \
    "INSERT INTO clock VALUES (0, 0);" \
    "CREATE TABLE totals (games BIGINT NOT NULL);" \
    "INSERT INTO totals VALUES (0)"

#define INVITATIONS_AND_REMATCHES \
    "ALTER TABLE games ADD COLUMN waits_for_both INTEGER NOT NULL DEFAULT 0;" \
    "ALTER TABLE games ADD COLUMN is_aborted INTEGER NOT NULL DEFAULT 0;" \
    "ALTER TABLE games ADD COLUMN white_invitation TEXT;" \
    "ALTER TABLE games ADD COLUMN black_invitation TEXT;" \
    "ALTER TABLE games ADD COLUMN rematch_offer TEXT;" \
    "ALTER TABLE games ADD COLUMN rematch TEXT"
/* clang-format on */

static const migration migrations[] = {
    {{[DIALECT_SQLITE] = FIRST_TABLES("TEXT", ""),
      [DIALECT_POSTGRESQL] = FIRST_TABLES("TEXT COLLATE \"C\"", " WITH (fillfactor = 70)")}},
    {{INVITATIONS_AND_REMATCHES, INVITATIONS_AND_REMATCHES}, .is_optional_to_read = true},
};

const schema store_schema = {migrations, COUNT_OF(migrations)};
