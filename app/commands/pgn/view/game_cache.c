#include "commands/pgn/view/game_cache.h"

#include "support/base/error.h"
#include "support/files/input.h"

#include <stdlib.h>
#include <string.h>

enum { KEPT_GAMES = 256 };

struct game_cache {
    const char *path, *encoding;
    fpl_pgn_reader_options reading;
    buffer text; /* in place of a file, if `path` is NULL */
    input *source;
    fpl_pgn_reader *reader;
    fpl_error failure; /* that ended the reading */
    uint64_t passed;   /* by this reader */
    uint64_t wanted, seen;
    bool can_read_again, has_seen_all, assumed_encoding;
    cached_game spare; /* is read into, so that a failure spoils no kept game */
    cached_game kept[KEPT_GAMES];
};

game_cache *game_cache_new(const char *path, const char *encoding, fpl_pgn_reader_options reading) {
    game_cache *self = resize_array(NULL, 1, sizeof *self);
    *self = (game_cache){.path = path, .encoding = encoding, .reading = reading};
    uint64_t bytes = 0;
    self->can_read_again = strcmp(path, "-") != 0 && input_size(path, &bytes);
    return self;
}

game_cache *game_cache_of_text(buffer text, uint64_t count, const fpl_catalog *catalog) {
    game_cache *self = resize_array(NULL, 1, sizeof *self);
    *self = (game_cache){.text = text, .seen = count, .can_read_again = true, .has_seen_all = true};
    self->reading =
        (fpl_pgn_reader_options){.size = sizeof self->reading, .catalog = catalog, .flags = FPL_PGN_SKIP_REVIEW};
    return self;
}

static void stop_reading(game_cache *self) {
    fpl_pgn_reader_free(self->reader);
    input_close(self->source);
    self->reader = NULL;
    self->source = NULL;
}

void game_cache_free(game_cache *self) {
    if (!self) return;
    stop_reading(self);
    buffer_free(&self->text);
    fpl_pgn_game_free(self->spare.game);
    for (size_t i = 0; i < KEPT_GAMES; i++) fpl_pgn_game_free(self->kept[i].game);
    free(self);
}

/* The wanted game may lie past the end, so no game of a pipe is skipped. */
static bool keeps_next(const game_cache *self) {
    return !self->can_read_again || self->wanted - self->passed <= KEPT_GAMES;
}

static bool wants_moves(void *context, const fpl_pgn_game *game) {
    (void)game;
    return keeps_next(context);
}

static fpl_status start_reading(game_cache *self, fpl_error *error) {
    if (self->passed > 0 && !self->can_read_again)
        return set_error(error, FPL_ERROR_LIMIT, "Only the last %d games read are kept, and it cannot be read again",
                         KEPT_GAMES);
    stop_reading(self);
    self->passed = 0;
    self->failure.status = FPL_OK;
    self->reading.wants_moves = wants_moves;
    self->reading.context = self;
    if (!self->path)
        return fpl_pgn_reader_from_memory(&self->reader, buffer_text(&self->text), self->text.length, &self->reading,
                                          error);
    if (input_open(&self->source, self->path, self->encoding, error) != FPL_OK) return error->status;
    return fpl_pgn_reader_new(&self->reader, input_read, self->source, &self->reading, error);
}

static void read_next(game_cache *self) {
    cached_game next = self->spare;
    fpl_status status = fpl_pgn_reader_next(self->reader, &next.game, &next.fault);
    next.fault.status = status;
    self->assumed_encoding |= fpl_pgn_reader_assumed_windows_1252(self->reader);
    next.number = self->passed + 1;
    self->spare = next;
    if (status == FPL_END || status == FPL_ERROR_IO || status == FPL_ERROR_MEMORY) {
        self->failure = next.fault;
        self->has_seen_all = status == FPL_END;
        if (status == FPL_END) self->seen = self->passed;
        return;
    }
    if (keeps_next(self)) {
        self->spare = self->kept[next.number % KEPT_GAMES];
        self->kept[next.number % KEPT_GAMES] = next;
    }
    if (++self->passed > self->seen) self->seen = self->passed;
}

static fpl_status read_up_to(game_cache *self, uint64_t number, fpl_error *error) {
    if (self->has_seen_all && number > self->seen) return FPL_END;
    if ((!self->reader || number <= self->passed) && start_reading(self, error) != FPL_OK) return error->status;
    self->wanted = number;
    while (self->passed < number && self->failure.status == FPL_OK) read_next(self);
    *error = self->failure;
    return self->failure.status;
}

fpl_status take_game(game_cache *self, uint64_t number, cached_game *current, fpl_error *error) {
    if (current->number == number) return FPL_OK;
    cached_game *slot = &self->kept[number % KEPT_GAMES];
    fpl_status status = slot->number == number ? FPL_OK : read_up_to(self, number, error);
    if (status != FPL_OK) return status;
    cached_game old = *current;
    *current = *slot;
    *slot = (cached_game){0};
    slot = &self->kept[old.number % KEPT_GAMES];
    if (slot->game)
        fpl_pgn_game_free(old.game);
    else
        *slot = old;
    return FPL_OK;
}

uint64_t games_seen(const game_cache *self) {
    return self->seen;
}

bool has_assumed_encoding(const game_cache *self) {
    return self->assumed_encoding;
}

bool has_seen_all(const game_cache *self) {
    return self->has_seen_all;
}
