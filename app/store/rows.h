/* Converting between the store's records and SQL rows. */
#ifndef APP_STORE_ROWS_H
#define APP_STORE_ROWS_H

#include "store/database.h"

struct store {
    database *db;
    const fpl_catalog *catalog;
    bool has_sent_heartbeat;
};

/* "white", "black" or NULL. */
sql_value sql_side(fpl_colour side);
fpl_colour column_side(const char *column);
game_id column_id(const char *column);

#define FIRST_CARD_COLUMNS "id, created, white_token_hash, white_level, black_token_hash, black_level, allows_hints"
#define CARD_COLUMNS                                                                                                   \
    FIRST_CARD_COLUMNS ", waits_for_both, is_aborted, white_invitation, black_invitation, rematch_offer, rematch"
enum { CARD_COLUMN_COUNT = 13 };
game_card column_card(const char *const *columns);

/* A query that starts with the card's columns. A database or backup of version 1 is read as if it were upgraded. */
#define SELECT_CARD(db, rest)                                                                                          \
    ((db)->schema_version > 1 ? "SELECT " CARD_COLUMNS rest                                                            \
                              : "SELECT " FIRST_CARD_COLUMNS ", 0, 0, NULL, NULL, NULL, NULL" rest)

/* Whoever takes a seat gives a name, which is in the game's row and in no earlier snapshot. */
fpl_status name_taken_seats(fpl_game *game, const game_card *card, const char *const names[2], fpl_error *error);

/* As store_find, within a transaction. Committing tells whether the database failed. */
fpl_status find_listed_game(database *db, game_id id, listed_game *out, fpl_error *error);

#define EVENT_COLUMNS "number, revision, kind, side, log_line, json"

/* The event borrows its JSON from the row. */
stored_event column_event(const char *const *columns);

#endif
