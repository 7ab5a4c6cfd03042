#include "server/journal.h"

#include "support/system/clocks.h"

#include <string.h>

/* Any other event, except a rejection, cancels a request for a takeback. */
void note_progress(game_progress *progress, const stored_event *event) {
    progress->last_event = event->number;
    if (!is_rejection(event))
        progress->takeback_asker = strcmp(event->kind, TAKEBACK_REQUESTED) == 0 ? event->side : FPL_NO_COLOUR;
}

static void record_event(room *self, const char *kind, fpl_colour side, json_t *fields) {
    const event_list *earlier = &self->unwritten;
    stored_event event = {
        .number = self->progress.last_event + earlier->count + 1,
        .revision = fpl_game_revision(self->game),
        .side = side,
    };
    snprintf(event.kind, sizeof event.kind, "%s", kind);
    uint64_t logged = earlier->count > 0 ? earlier->items[earlier->count - 1].revision : self->stored_revision;
    if (event.revision > logged)
        fpl_game_write_log_line(self->game, event.revision, event.log_line, sizeof event.log_line);

    json_object_set_new(fields, "id", json_integer((json_int_t)event.number));
    json_object_set_new(fields, "date", json_string(date_of(unix_time()).text));
    buffer text = {0};
    buffer_add_json(&text, fields);
    event.json = text.data;
    event_list_add(&self->unwritten, event);
}

static void on_game_event(void *context, const fpl_game *game, const fpl_event *event) {
    record_event(context, fpl_event_name(event->kind), event->side, json_event(game, event));
}

fpl_status journal_command(room *self, fpl_command command, fpl_error *error) {
    command.size = sizeof command;
    if (fpl_game_add_listener(self->game, on_game_event, self, error) != FPL_OK) run_out_of_memory();
    fpl_colour turn = fpl_position_turn(fpl_game_position(self->game));
    fpl_clock_state clocks = fpl_game_clock_state(self->game);
    fpl_status status = fpl_game_apply(self->game, &command, error);
    /* Other changes do not stop the clock, or a player could gain time by offering draws or cancelling turns. */
    self->has_new_turn |=
        fpl_position_turn(fpl_game_position(self->game)) != turn || fpl_game_clock_state(self->game) != clocks;
    fpl_game_remove_listener(self->game, on_game_event, self);
    if (status == FPL_ERROR_MEMORY) run_out_of_memory();
    return status;
}

void journal_event(room *self, const char *kind, const event_cause *cause, const fpl_error *refusal) {
    json_t *fields =
        json_pack("{ss sI sI so ss}", "event", kind, "revision", (json_int_t)fpl_game_revision(self->game), "time",
                  (json_int_t)cause->time, "side", json_colour(cause->side), "command", cause->command);
    if (refusal) json_object_update_new(fields, json_refusal(NULL, refusal));
    record_event(self, kind, cause->side, fields);
}
