/* Keeping the session's games on disk. */
#include "io/files.h"
#include "play/session.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* In the state folder of the XDG Base Directory Specification. */
static fpl_status pick_save_path(session *self, buffer *path, fpl_error *error) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state && state[0] == '/')
        buffer_printf(path, "%s/fairply", state);
    else
        buffer_printf(path, "%s/.local/state/fairply", home && *home ? home : ".");
    if (make_folders(path->data, error) != FPL_OK) return error->status;

    char stamp[32] = "game";
    time_t now = time(NULL);
    struct tm local;
    if (localtime_r(&now, &local)) strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", &local);
    buffer_printf(path, "/%s-%ld.pgn", stamp, (long)getpid());
    self->save_path = copy_text(path->data);
    say(self, "The game is being saved in %s", path->data);
    return FPL_OK;
}

static fpl_status write_games(session *self, const char *path, const buffer *earlier, fpl_error *error) {
    buffer text = {0};
    buffer_add_bytes(&text, earlier->data, earlier->length);
    fpl_status status = record_write(&self->kept, self->game, self->notation, &text, error);
    if (status == FPL_OK) status = replace_file(path, text.data, text.length, error);
    buffer_free(&text);
    return status;
}

void save_game(session *self) {
    buffer picked = {0};
    fpl_error error;
    fpl_status status = !self->save_path && self->picks_save_path ? pick_save_path(self, &picked, &error) : FPL_OK;
    /* Standard output cannot be replaced, so it gets the games once, at the end. */
    if (self->save_path && (self->is_finished || strcmp(self->save_path, "-") != 0))
        status = write_games(self, self->save_path, &self->earlier_games, &error);
    self->has_failed_to_save = status != FPL_OK;
    if (self->has_failed_to_save) refuse_file(self, self->save_path ? self->save_path : buffer_text(&picked), &error);
    buffer_free(&picked);
}

void save_copy(session *self, const char *path) {
    fpl_error error;
    if (write_games(self, path, &(buffer){0}, &error) == FPL_OK)
        say(self, "Saved in %s", path);
    else
        refuse_file(self, path, &error);
}

fpl_status switch_game(session *self, record *next, fpl_error *error) {
    fpl_game *game = NULL;
    fpl_status status = record_resume(next, self->names, &game, error);
    if (status == FPL_OK && self->game && fpl_position_plies(fpl_game_position(self->game)) > 0)
        status = record_write(&self->kept, self->game, self->notation, &self->earlier_games, error);
    if (status != FPL_OK) {
        fpl_game_free(game);
        record_free(next);
        return status;
    }
    fpl_game_free(self->game);
    record_free(&self->kept);
    self->game = game;
    self->kept = *next;
    self->needs_drawing = true;
    return FPL_OK;
}
