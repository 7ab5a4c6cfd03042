/* Comparing all that is stored of a game with a replay of its log. */
#include "store/archive.h"
#include "store/rows.h"
#include "support/base/error.h"
#include "support/chess/chess_text.h"
#include "support/json/json.h"

#include <inttypes.h>
#include <string.h>

enum { EVENTS_IN_A_PAGE = 1024 };

typedef struct verification {
    database *db;
    listed_game listed;
    fpl_game *replayed;
    uint64_t last_event; /* that was replayed */
    fpl_game *snapshot;  /* the one that the replay is to reach next; NULL after the last */
    int64_t snapshot_revision, snapshot_last_event;
    fpl_error damage; /* the first */
} verification;

static bool is_sound(const verification *self) {
    return self->damage.status == FPL_OK && !database_has_failed(self->db);
}

static void report_event(verification *self, uint64_t number, const char *fault) {
    set_error(&self->damage, FPL_ERROR_SYNTAX, "Event %" PRIu64 " %s", number, fault);
}

static void report_snapshot(verification *self, const char *fault) {
    set_error(&self->damage, FPL_ERROR_SYNTAX, "The snapshot of revision %" PRId64 " %s", self->snapshot_revision,
              fault);
}

#ifdef HAVE_JANSSON
/* Takes `expected`. A field that the event lacks is no difference. */
static bool agrees(const json_t *object, const char *name, json_t *expected) {
    json_t *found = json_object_get(object, name);
    bool is_same = !found || json_equal(found, expected);
    json_decref(expected);
    return is_same;
}

static bool json_agrees(const stored_event *event, const fpl_game *game) {
    char line[FPL_LOG_LINE_SIZE];
    fpl_game_write_log_line(game, event->revision, line, sizeof line);
    json_t *fields = json_loads(event->json, JSON_ALLOW_NUL, NULL);
    bool is_same = json_object_get(fields, "event") && agrees(fields, "event", json_string(event->kind)) &&
                   agrees(fields, "id", json_integer((json_int_t)event->number)) &&
                   agrees(fields, "revision", json_integer((json_int_t)event->revision)) &&
                   agrees(fields, "side", json_colour(event->side)) && agrees(fields, "log", json_string(line)) &&
                   agrees(fields, "fen", json_fen(fpl_game_position(game), 0));
    json_decref(fields);
    return is_same;
}
#endif

static void replay_event(void *context, const char *const *columns) {
    verification *self = context;
    stored_event event = column_event(columns);
    fpl_error refusal;
    if (!is_sound(self)) return;
    if (event.number != ++self->last_event)
        report_event(self, self->last_event, "is missing");
    else if (*event.log_line &&
             fpl_game_replay(self->replayed, event.log_line, strlen(event.log_line), &refusal) != FPL_OK)
        set_error(&self->damage, refusal.status, "Event %" PRIu64 " cannot be replayed: %s", event.number,
                  refusal.message);
    else if (event.revision != fpl_game_revision(self->replayed))
        report_event(self, event.number, "has another revision than the log leads to");
#ifdef HAVE_JANSSON
    else if (!json_agrees(&event, self->replayed))
        report_event(self, event.number, "has JSON that differs from the log");
#endif
}

static void replay_up_to(verification *self, int64_t last_event) {
    while (is_sound(self)) {
        uint64_t before = self->last_event;
        database_send(self->db,
                      &(sql_statement){.sql = "SELECT " EVENT_COLUMNS " FROM events WHERE game = $1"
                                              " AND number > $2 AND number <= $3 ORDER BY number LIMIT $4",
                                       .values = {sql_text(self->listed.card.id.text), sql_number((int64_t)before),
                                                  sql_number(last_event), sql_number(EVENTS_IN_A_PAGE)},
                                       .read = replay_event,
                                       .context = self});
        database_wait(self->db);
        if (self->last_event - before < EVENTS_IN_A_PAGE) return;
    }
}

static void read_snapshot(void *context, const char *const *columns) {
    verification *self = context;
    fpl_error refusal;
    self->snapshot_revision = column_number(columns[0]);
    self->snapshot_last_event = column_number(columns[1]);
    if (fpl_game_from_snapshot(&self->snapshot, NULL, columns[2], strlen(columns[2]), NULL, &refusal) != FPL_OK)
        set_error(&self->damage, refusal.status, "The snapshot of revision %" PRId64 " cannot be read: %s",
                  self->snapshot_revision, refusal.message);
    else if (fpl_game_revision(self->snapshot) != (uint64_t)self->snapshot_revision)
        report_snapshot(self, "holds another revision");
    else
        name_taken_seats(self->snapshot, &self->listed.card,
                         (const char *[]){self->listed.names[0], self->listed.names[1]}, &self->damage);
}

static bool load_next_snapshot(verification *self) {
    fpl_game_free(self->snapshot);
    self->snapshot = NULL;
    database_send(self->db,
                  &(sql_statement){.sql = "SELECT revision, last_event, snapshot FROM snapshots"
                                          " WHERE game = $1 AND revision > $2 ORDER BY revision LIMIT 1",
                                   .values = {sql_text(self->listed.card.id.text), sql_number(self->snapshot_revision)},
                                   .read = read_snapshot,
                                   .context = self});
    return database_wait(self->db) && is_sound(self) && self->snapshot;
}

/* Both are written anew, as the stored snapshot may be in an earlier release's format. */
static bool is_same_game(const fpl_game *game, const fpl_game *other) {
    buffer text = {0};
    buffer other_text = {0};
    add_snapshot(&text, game);
    add_snapshot(&other_text, other);
    bool is_same = strcmp(text.data, other_text.data) == 0;
    buffer_free(&text);
    buffer_free(&other_text);
    return is_same;
}

static void check_snapshot(verification *self) {
    replay_up_to(self, self->snapshot_last_event);
    if (!is_sound(self)) return;
    if (self->last_event != (uint64_t)self->snapshot_last_event)
        report_event(self, self->last_event + 1, "is missing");
    else if (!is_same_game(self->replayed, self->snapshot))
        report_snapshot(self, "differs from the log");
}

/* NULL if there is none. */
static const char *wrong_field(const listed_game *listed, const fpl_game *game, uint64_t last_event) {
    const fpl_position *position = fpl_game_position(game);
    const char *ending = ending_name(&listed->card, game);
    if (listed->last_event != last_event) return "last event";
    if (listed->revision != fpl_game_revision(game)) return "revision";
    if (listed->plies != fpl_position_turns_played(position)) return "number of plies";
    if (strcmp(listed->result, fpl_outcome_result(fpl_game_outcome(game))) != 0) return "result";
    if (strcmp(listed->termination, ending ? ending : "") != 0) return "termination";
    if (strncmp(listed->variant, fpl_variant_name(fpl_position_variant(position)), LISTED_WORD_SIZE - 1) != 0)
        return "variant";
    if (strcmp(listed->names[FPL_WHITE], fpl_game_player_name(game, FPL_WHITE)) != 0) return "name for White";
    if (strcmp(listed->names[FPL_BLACK], fpl_game_player_name(game, FPL_BLACK)) != 0) return "name for Black";
    return NULL;
}

static void check_game(verification *self) {
    if (!load_next_snapshot(self) || self->snapshot_last_event != 0) {
        if (is_sound(self)) set_error(&self->damage, FPL_ERROR_SYNTAX, "Its first snapshot is missing");
        return;
    }
    self->replayed = self->snapshot;
    self->snapshot = NULL;
    while (is_sound(self) && load_next_snapshot(self)) check_snapshot(self);
    replay_up_to(self, INT64_MAX);
    if (!is_sound(self)) return;
    const char *field = wrong_field(&self->listed, self->replayed, self->last_event);
    if (self->last_event < self->listed.last_event)
        report_event(self, self->last_event + 1, "is missing");
    else if (field)
        set_error(&self->damage, FPL_ERROR_SYNTAX, "Its listed %s differs from the log", field);
}

fpl_status store_verify_game(store *self, game_id id, fpl_error *error) {
    verification check = {.db = self->db, .snapshot_revision = -1};
    database_begin(self->db, TRANSACTION_READ);
    if (find_listed_game(self->db, id, &check.listed, &check.damage) == FPL_OK) check_game(&check);
    fpl_game_free(check.replayed);
    fpl_game_free(check.snapshot);
    *error = check.damage;
    database_commit(self->db, error);
    return error->status;
}
