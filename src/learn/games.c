#include "learn/games.h"

#include "base/memory.h"

#include <fairply/notation.h>

#include <string.h>

#define SIGNATURE "fairply self-play\n"

/* After the signature come the version, and a hash of the variant and start. */
enum { FORMAT_VERSION = 1, VERSION_AT = sizeof SIGNATURE - 1, START_AT = VERSION_AT + 4 };
enum { HEADER_BYTES = START_AT + 8, LONGEST_HASHED_FEN = 4096 };

static uint64_t hash_of_start(const fpl_position *start) {
    char fen[LONGEST_HASHED_FEN];
    fpl_position_write_fen(start, 0, fen, sizeof fen);
    uint64_t hash = start->board.variant->fingerprint;
    for (const char *letter = fen; *letter; letter++) hash = add_to_checksum(hash, (uint8_t)*letter);
    return hash;
}

bool fpli_games_open(game_store *self, const fpl_position *start, size_t bytes, const fpl_allocator *allocator) {
    *self = (game_store){.allocator = *allocator, .length = HEADER_BYTES, .capacity = bytes - CHECKSUM_BYTES};
    self->file = fpli_resize(allocator, NULL, bytes, 1);
    if (!self->file) return false;
    memcpy(self->file, SIGNATURE, VERSION_AT);
    byte_writer header = {self->file, VERSION_AT, 0};
    put_integer(&header, FORMAT_VERSION, 4);
    put_integer(&header, hash_of_start(start), 8);
    return true;
}

void fpli_games_close(game_store *self) {
    fpli_free(&self->allocator, self->file);
    fpli_free(&self->allocator, self->starts);
}

static size_t size_of_game(const uint8_t *game) {
    return bytes_of_game(game_at(game).length);
}

/* An index counts against the limit too, twice over as its array doubles. */
static size_t room_for(size_t length, size_t count) {
    return length + 2 * count * sizeof(size_t);
}

static void drop_oldest(game_store *self, size_t count) {
    if (count == 0) return;
    size_t gap = (count < self->count ? self->starts[count] : self->length) - HEADER_BYTES;
    self->plies -= (gap - count * GAME_HEADER_BYTES) / PLY_BYTES;
    self->length -= gap;
    self->count -= count;
    memmove(self->file + HEADER_BYTES, self->file + HEADER_BYTES + gap, self->length - HEADER_BYTES);
    for (size_t i = 0; i < self->count; i++) self->starts[i] = self->starts[i + count] - gap;
}

/* With `replaces`, all that it held are dropped. */
static bool add_games(game_store *self, const uint8_t *games, size_t length, bool replaces) {
    size_t count = 0;
    for (size_t at = 0; at < length; at += size_of_game(games + at)) count++;
    for (; room_for(HEADER_BYTES + length, count) > self->capacity; count--) {
        length -= size_of_game(games);
        games += size_of_game(games);
    }
    size_t dropped = replaces ? self->count : 0;
    while (dropped < self->count && room_for(HEADER_BYTES + self->length - self->starts[dropped] + length,
                                             self->count - dropped + count) > self->capacity)
        dropped++;
    size_t *starts = fpli_grow(&self->allocator, self->starts, &self->starts_capacity,
                               self->count - dropped + count + 1, sizeof *starts);
    if (!starts) return false;
    self->starts = starts;
    drop_oldest(self, dropped);
    for (size_t at = 0; at < length; at += size_of_game(games + at)) {
        starts[self->count++] = self->length + at;
        self->plies += game_at(games + at).length;
    }
    if (length > 0) memcpy(self->file + self->length, games, length);
    self->length += length;
    return true;
}

bool fpli_games_add(game_store *self, const uint8_t *games, size_t length) {
    return add_games(self, games, length, false);
}

const uint8_t *fpli_games_write(game_store *self, size_t *length) {
    put_integer(&(byte_writer){self->file, self->length, 0}, checksum_of(self->file, self->length), CHECKSUM_BYTES);
    *length = self->length + CHECKSUM_BYTES;
    return self->file;
}

static bool is_sound(stored_game game, fpl_position *start) {
    size_t played = 0;
    while (played < game.length && fpl_position_play(start, ply_of(game, played).move, NULL) == FPL_OK) played++;
    start->board.top = ply_after(&start->board, start->board.top, -(ptrdiff_t)played);
    return played == game.length && game.result <= UNFINISHED;
}

fpl_status fpli_games_read(game_store *self, fpl_position *start, const uint8_t *file, size_t length,
                           fpl_error *error) {
    if (length < START_AT || memcmp(file, SIGNATURE, VERSION_AT) != 0)
        return FAIL(error, FPL_ERROR_SYNTAX, "This is not a file of games that fairply has learnt from");
    if (memcmp(file, self->file, START_AT) != 0)
        return FAIL(error, FPL_ERROR_SYNTAX, "These games are in a format that this release does not read");
    if (length < HEADER_BYTES + CHECKSUM_BYTES || !ends_with_its_checksum(file, length))
        return FAIL(error, FPL_ERROR_SYNTAX, "The games are damaged: their checksum is wrong");
    if (memcmp(file, self->file, HEADER_BYTES) != 0)
        return FAIL(error, FPL_ERROR_VARIANT, "These games are of another variant, or from another start");
    size_t end = length - CHECKSUM_BYTES;
    for (size_t at = HEADER_BYTES, number = 1; at < end; at += size_of_game(file + at), number++) {
        stored_game game = game_at(file + at);
        if (at + bytes_of_game(game.length) > end || game.length > MOST_GAME_PLIES || !is_sound(game, start))
            return FAIL(error, FPL_ERROR_SYNTAX, "The games are damaged: game %zu cannot be played", number);
    }
    return add_games(self, file + HEADER_BYTES, end - HEADER_BYTES, true) ? FPL_OK : FAIL_MEMORY(error);
}
