/* A batch of changes takes two steps: each updates its game's row if the revision still matches (optimistic locking),
 * and those that succeed add to the log. */
#include "store/rows.h"
#include "store/store.h"
#include "support/chess/chess_text.h"

#include <string.h>

enum { SHORTEST_SNAPSHOT_GAP = 64 };

/* A snapshot holds the whole game, so the gaps grow with it: all of them together are some ten times the last. */
static bool is_snapshot_due(const store_change *change) {
    uint64_t revision = fpl_game_revision(change->game);
    if (change->is_new) return true;
    if (revision == change->earlier_revision) return false;
    uint64_t next = 0;
    while (next <= change->earlier_revision)
        next += next / 8 > SHORTEST_SNAPSHOT_GAP ? next / 8 : SHORTEST_SNAPSHOT_GAP;
    return revision >= next || fpl_game_outcome(change->game).termination != FPL_ONGOING;
}

/* Both statements take the id and what changes as $1 to $8. */
static void write_game_row(database *db, store_change *change) {
    const game_card *card = change->card;
    const game_progress *progress = &change->progress;
    const fpl_position *position = fpl_game_position(change->game);
    sql_statement statement = {.values = {sql_text(card->id.text), sql_number((int64_t)progress->last_event),
                                          sql_side(progress->takeback_asker),
                                          progress->due == FPL_NEVER ? sql_text(NULL) : sql_number(progress->due),
                                          sql_number((int64_t)fpl_game_revision(change->game)),
                                          sql_number((int64_t)fpl_position_turns_played(position)),
                                          sql_text(fpl_outcome_result(fpl_game_outcome(change->game))),
                                          sql_text(ending_name(card, change->game))},
                               .has_changed_rows = &change->is_written};
    sql_value *more = &statement.values[8];
    if (change->is_new) {
        statement.sql = "INSERT INTO games (id, last_event, takeback_asker, due, revision, plies, result, termination,"
                        " created, allows_hints, waits_for_both, variant,"
                        " white, white_token_hash, white_level, white_invitation,"
                        " black, black_token_hash, black_level, black_invitation)"
                        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18,"
                        " $19, $20) ON CONFLICT DO NOTHING";
        *more++ = sql_number(card->created);
        *more++ = sql_number(card->allows_hints);
        *more++ = sql_number(card->waits_for_both);
        *more++ = sql_text(fpl_variant_name(fpl_position_variant(position)));
        for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
            *more++ = sql_text(fpl_game_player_name(change->game, side));
            *more++ = sql_text(card->seats[side].token_hash);
            *more++ = sql_number(card->seats[side].level);
            *more++ = sql_text(invitation_name(card->seats[side].invitation));
        }
    } else {
        statement.sql = "UPDATE games SET last_event = $2, takeback_asker = $3, due = $4, revision = $5, plies = $6,"
                        " result = $7, termination = $8 WHERE id = $1 AND revision = $9 AND last_event = $10";
        more[0] = sql_number((int64_t)change->earlier_revision);
        more[1] = sql_number((int64_t)(progress->last_event - change->events.count));
    }
    database_send(db, &statement);
}

static void update_card(database *db, const store_change *change) {
    const game_card *card = change->card;
    sql_statement statement = {.sql = "UPDATE games SET is_aborted = $2, rematch_offer = $3, rematch = $4,"
                                      " white = $5, white_token_hash = $6, white_invitation = $7,"
                                      " black = $8, black_token_hash = $9, black_invitation = $10 WHERE id = $1",
                               .values = {sql_text(card->id.text), sql_number(card->is_aborted),
                                          sql_side(rematch_offer(card)),
                                          sql_text(*card->rematch.text ? card->rematch.text : NULL)}};
    sql_value *more = &statement.values[4];
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
        *more++ = sql_text(fpl_game_player_name(change->game, side));
        *more++ = sql_text(card->seats[side].token_hash);
        *more++ = sql_text(invitation_name(card->seats[side].invitation));
    }
    database_send(db, &statement);
}

static void append_to_log(database *db, const store_change *change) {
    sql_value id = sql_text(change->card->id.text);
    for (size_t i = 0; i < change->events.count; i++) {
        const stored_event *event = &change->events.items[i];
        database_send(db, &(sql_statement){
                              .sql = "INSERT INTO events (game, " EVENT_COLUMNS ") VALUES ($1, $2, $3, $4, $5, $6, $7)",
                              .values = {id, sql_number((int64_t)event->number), sql_number((int64_t)event->revision),
                                         sql_text(event->kind), sql_side(event->side),
                                         sql_text(*event->log_line ? event->log_line : NULL), sql_text(event->json)}});
    }
    if (is_snapshot_due(change)) {
        buffer snapshot = {0};
        add_snapshot(&snapshot, change->game);
        database_send(db,
                      &(sql_statement){
                          .sql = "INSERT INTO snapshots (game, revision, last_event, snapshot) VALUES ($1, $2, $3, $4)",
                          .values = {id, sql_number((int64_t)fpl_game_revision(change->game)),
                                     sql_number((int64_t)change->progress.last_event), sql_text(snapshot.data)}});
        buffer_free(&snapshot);
    }
    if (change->events.count > 0 && db->driver->notify)
        db->driver->notify(db, change->card->id, change->progress.last_event);
}

static bool is_numbered_in_order(const store_change *change) {
    for (size_t i = 0; i < change->events.count; i++)
        if (change->events.items[i].number + (change->events.count - 1 - i) != change->progress.last_event)
            return false;
    return true;
}

static int compare_ids(const void *first, const void *second) {
    return strcmp((*(store_change *const *)first)->card->id.text, (*(store_change *const *)second)->card->id.text);
}

/* All servers lock rows in one order, so they cannot deadlock. */
static void write_game_rows(database *db, store_change *const *changes, size_t count) {
    store_change **sorted = resize_array(NULL, count, sizeof(store_change *));
    for (size_t i = 0; i < count; i++) sorted[i] = changes[i];
    qsort(sorted, count, sizeof(store_change *), compare_ids);
    for (size_t i = 0; i < count; i++) {
        sorted[i]->is_written = false;
        if (!is_numbered_in_order(sorted[i]))
            database_fail(db, FPL_ERROR_ARGUMENT, "game %s: the events do not lead up to its last",
                          sorted[i]->card->id.text);
        write_game_row(db, sorted[i]);
    }
    free(sorted);
}

fpl_status store_write(store *self, store_change *const *changes, size_t count, fpl_error *error) {
    database *db = self->db;
    int64_t new_games = 0;
    database_begin(db, TRANSACTION_WRITE);
    write_game_rows(db, changes, count);
    database_wait(db);
    for (size_t i = 0; i < count; i++) {
        if (!changes[i]->is_written) continue;
        append_to_log(db, changes[i]);
        if (changes_card(&changes[i]->events)) update_card(db, changes[i]);
        store_change *rematch = changes[i]->rematch;
        if (rematch) {
            write_game_row(db, rematch);
            append_to_log(db, rematch); /* fails the transaction if the id is taken */
        }
        new_games += changes[i]->is_new || rematch;
    }
    if (new_games > 0)
        database_send(
            db, &(sql_statement){.sql = "UPDATE totals SET games = games + $1", .values = {sql_number(new_games)}});
    fpl_status status = database_commit(db, error);
    for (size_t i = 0; i < count && status != FPL_OK; i++) changes[i]->is_written = false;
    return status;
}
