/* Keeping the session's games on disk. */
#include "commands/play/engine_tags.h"
#include "commands/play/last_game.h"
#include "commands/play/session.h"
#include "commands/play/stop_signals.h"
#include "support/base/error.h"
#include "support/chess/chess_text.h"
#include "support/chess/game_record.h"
#include "support/chess/variant_guide.h"
#include "support/files/files.h"
#include "support/term/full_screen.h"

#include <stdlib.h>
#include <string.h>

/* The screen tells the path when the program ends. */
static fpl_status start_file(session *self, buffer *path, fpl_error *error) {
    if (pick_save_path(path, error) != FPL_OK) return error->status;
    self->file.path = copy_text(path->data);
    if (!self->prompt.has_screen) say(&self->prompt, "The game is being saved in %s", path->data);
    return FPL_OK;
}

static fpl_status update_record(session *self, fpl_error *error) {
    return record_update(&self->kept, self->game, game_time(self), &self->earlier_games, error);
}

static fpl_status add_game(session *self, buffer *text, fpl_error *error) {
    fpl_status status = update_record(self, error);
    return status == FPL_OK ? add_pgn(text, self->kept.pgn, self->notation, error) : status;
}

/* Another program has changed the session's own games in the file. Neither version may be lost. */
static fpl_status save_apart(session *self, const buffer *games, fpl_error *error) {
    if (self->is_finished && self->unsaved_changes == 0 && save_file_has_moves(&self->file)) return FPL_OK;
    char *old_path = copy_text(self->file.path);
    fpl_status status = FPL_END;
    while (status == FPL_END) {
        save_file_move_aside(&self->file);
        status = save_file_write(&self->file, games, error);
    }
    fpl_error told;
    set_error(&told, FPL_ERROR_IO, "Another program has changed this game there, so yours goes on in %s",
              self->file.path);
    refuse_file(self, old_path, &told);
    free(old_path);
    return status;
}

static fpl_status write_games(session *self, fpl_error *error) {
    buffer games = {0};
    fpl_status status = update_record(self, error);
    buffer_add_bytes(&games, self->earlier_games.data, self->earlier_games.length);
    if (status == FPL_OK) status = add_pgn(&games, self->kept.pgn, self->notation, error);
    if (status == FPL_OK) status = save_file_write(&self->file, &games, error);
    if (status == FPL_END) status = save_apart(self, &games, error);
    if (status == FPL_OK && self->prompt.is_interactive && self->file.after.length == 0)
        link_last_game(self->file.path);
    buffer_free(&games);
    return status;
}

void save_in_place(session *self) {
    save_file_forget(&self->file);
    buffer_clear(&self->earlier_games);
    self->file.before = self->kept.before;
    self->file.saved = self->kept.own;
    self->file.after = self->kept.after;
    self->kept.before = self->kept.own = self->kept.after = (buffer){0};
    self->kept.guards_notes = true;
}

void save_game(session *self) {
    buffer picked = {0};
    fpl_error error;
    fpl_status status = !self->file.path && self->picks_save_path ? start_file(self, &picked, &error) : FPL_OK;
    /* Standard output cannot be replaced, so it gets the games once, at the end. */
    if (self->file.path && (self->is_finished || strcmp(self->file.path, "-") != 0)) status = write_games(self, &error);
    self->has_failed_to_save = status != FPL_OK;
    self->unsaved_changes = 0;
    if (self->has_failed_to_save) refuse_file(self, self->file.path ? self->file.path : buffer_text(&picked), &error);
    buffer_free(&picked);
}

/* Each save writes the whole file. Putting it off keeps the bytes written for one change within a bound. */
void save_change(session *self) {
    enum { BYTES_FOR_A_CHANGE = 2048 };
    const save_file *file = &self->file;
    size_t size = file->before.length + file->after.length + file->saved.length;
    self->unsaved_changes++;
    if (self->prompt.is_interactive || self->unsaved_changes * BYTES_FOR_A_CHANGE >= size)
        save_game(self);
    else
        defer_stop_signals();
}

void save_if_behind(session *self) {
    if (self->unsaved_changes > 0) save_game(self);
}

void save_copy(session *self, const char *path) {
    buffer text = {0};
    fpl_error error;
    if (add_game(self, &text, &error) == FPL_OK && replace_file(path, text.data, text.length, &error) == FPL_OK)
        say(&self->prompt, "Saved in %s", path);
    else
        refuse_file(self, path, &error);
    buffer_free(&text);
}

void save_snapshot(session *self, const char *path) {
    buffer text = {0};
    fpl_error error;
    add_snapshot(&text, self->game);
    if (replace_file(path, text.data, text.length, &error) == FPL_OK)
        say(&self->prompt, "Saved in %s", path);
    else
        refuse_file(self, path, &error);
    buffer_free(&text);
}

/* Puts the game among the earlier ones of the file, unless it is a new one with no move. */
static fpl_status keep_finished_game(session *self, fpl_error *error) {
    if (!self->game || (!self->kept.is_from_pgn && fpl_position_plies(fpl_game_position(self->game)) == 0))
        return FPL_OK;
    fpl_status status = add_game(self, &self->earlier_games, error);
    save_file *file = &self->file;
    if (status != FPL_OK || file->after.length == 0) return status;
    /* The next game is to be the file's last, so the session takes over the text up to there. */
    buffer_add_bytes(&self->earlier_games, file->after.data, file->after.length);
    buffer_add(&self->earlier_games, "\n\n");
    buffer_add_bytes(&file->saved, file->after.data, file->after.length);
    buffer_free(&file->after);
    return FPL_OK;
}

/* A side that was not named keeps the name and the tags in a resumed game. */
static fpl_status name_players(session *self, fpl_pgn_game *pgn, fpl_error *error) {
    const seats *taken = &self->seats;
    fpl_status status = FPL_OK;
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK && status == FPL_OK; side++) {
        if (is_vacant(taken, side)) continue;
        self->terms.names[side] = player_name(taken->players[side]);
        if (self->restores_engines)
            status = tag_player(pgn, side, taken->specs[side].kind, buffer_text(&taken->settings[side]), error);
    }
    return status;
}

static void tell_of_missing_programs(session *self) {
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
        buffer spec = {0};
        if (is_vacant(&self->seats, side) && tagged_player(self->kept.pgn, side, &spec) == PLAYER_PROGRAM)
            say(&self->prompt,
                "A program played %s, and a file cannot start one. Give --%s uci:PROGRAM, or move for it.",
                side_name(self, side), side == FPL_WHITE ? "white" : "black");
        buffer_free(&spec);
    }
}

fpl_status switch_game(session *self, record *next, fpl_error *error) {
    fpl_game *game = NULL;
    stop_thinking(self);
    fpl_status status = name_players(self, next->pgn, error);
    if (status == FPL_OK) status = record_resume(next, &self->terms, &game, error);
    if (status == FPL_OK) status = seats_new_game(&self->seats, fpl_position_variant(fpl_game_position(game)), error);
    if (status == FPL_OK) status = keep_finished_game(self, error);
    if (status != FPL_OK) {
        fpl_game_free(game);
        record_free(next);
        return status;
    }
    fpl_game_free(self->game);
    record_free(&self->kept);
    self->game = game;
    self->kept = *next;
    if (next->has_lost_clocks)
        say_warning(
            self, "The game's time control is not understood, so it goes on without clocks: give --clock to set them");
    if (fpl_variant_traits_of(fpl_position_variant(fpl_game_position(game))) & FPL_VARIANT_TWO_BOARDS)
        say_warning(self, NO_SECOND_BOARD);
    if (self->restores_engines) tell_of_missing_programs(self);
    forget_advice(self);
    drop_selection(&self->prompt);
    self->prompt.cursor = FPL_NO_SQUARE;
    self->prompt.needs_drawing = true;
    self->holds_engines = false;
    follow_events(self);
    start_timing(self);
    return FPL_OK;
}

/* Loading the session's own file shows the moves that another program has added to it. */
void load_game(session *self, const char *path) {
    record next;
    fpl_error error;
    save_if_behind(self);
    bool is_own = self->file.path && !self->has_failed_to_save && is_same_file(path, self->file.path) &&
                  save_file_has_moves(&self->file);
    leave_full_screen(); /* so that the file's warnings are not drawn over */
    fpl_status status = record_load(&next, path, 0, &self->choice, &error);
    if (status == FPL_OK && self->restores_engines) status = seat_saved_engines(&self->seats, next.pgn, &error);
    if (status == FPL_OK)
        status = switch_game(self, &next, &error);
    else
        record_free(&next);
    if (status != FPL_OK) {
        refuse_file(self, path, &error);
        return;
    }
    if (is_own && self->kept.is_from_pgn) save_in_place(self);
    if (self->file.path) save_change(self);
}
