#include "pgn/pgn_game.h"

#include "base/memory.h"
#include "base/text.h"

#include <fairply/notation.h>

const fpl_position *fpl_pgn_game_line(const fpl_pgn_game *game) {
    return game->line;
}

static fpl_status describe_start(fpl_pgn_game *game, fpl_position *start, fpl_error *error) {
    while (fpl_position_plies(start) > 0) fpl_position_undo(start);
    char fen[256];
    fpl_fen_write(start, 0, fen, sizeof fen);
    const fpl_variant *variant = start->board.variant;
    bool is_usual = !variant->is_chess960 && strcmp(fen, variant->start_fen) == 0;
    fpl_status status = variant->is_chess960 ? fpl_pgn_game_set_tag(game, "Variant", "Chess960", error) : FPL_OK;
    if (status == FPL_OK) status = fpl_pgn_game_set_tag(game, "SetUp", is_usual ? NULL : "1", error);
    return status == FPL_OK ? fpl_pgn_game_set_tag(game, "FEN", is_usual ? NULL : fen, error) : status;
}

fpl_status fpl_pgn_game_set_line(fpl_pgn_game *game, const fpl_position *line, fpl_error *error) {
    fpl_position *copy = NULL;
    fpl_position *start = NULL;
    fpl_status status = fpl_position_clone(&copy, line, error);
    if (status == FPL_OK) status = fpl_position_clone(&start, line, error);
    if (status == FPL_OK) status = describe_start(game, start, error);
    fpl_position_free(start);
    fpl_position_free(status == FPL_OK ? game->line : copy);
    if (status == FPL_OK) game->line = copy;
    return status;
}

fpl_status fpl_pgn_game_new(fpl_pgn_game **out, const fpl_position *line, fpl_error *error) {
    fpl_pgn_game *game = fpli_allocate_zeroed(&line->board.allocator, 1, sizeof *game);
    if (!game || fpl_position_clone(&game->line, line, error) != FPL_OK) {
        fpli_free(&line->board.allocator, game);
        return FAIL_MEMORY(error);
    }
    fpl_status status = fpl_pgn_game_set_line(game, line, error);
    if (status == FPL_OK)
        *out = game;
    else
        fpl_pgn_game_free(game);
    return status;
}

void fpl_pgn_game_free(fpl_pgn_game *game) {
    if (!game) return;
    fpl_allocator allocator = game->line->board.allocator;
    for (size_t i = 0; i < game->tag_count; i++) fpli_free(&allocator, game->tags[i].name);
    fpli_free(&allocator, game->tags);
    fpl_position_free(game->line);
    fpli_free(&allocator, game);
}

static size_t tag_index(const fpl_pgn_game *game, const char *name) {
    size_t index = 0;
    while (index < game->tag_count && strcmp(game->tags[index].name, name) != 0) index++;
    return index;
}

const char *fpl_pgn_game_tag(const fpl_pgn_game *game, const char *name) {
    size_t index = tag_index(game, name);
    return index < game->tag_count ? game->tags[index].value : NULL;
}

fpl_status fpl_pgn_game_set_tag(fpl_pgn_game *game, const char *name, const char *value, fpl_error *error) {
    const fpl_allocator *allocator = &game->line->board.allocator;
    size_t index = tag_index(game, name);
    if (!value) {
        if (index == game->tag_count) return FPL_OK;
        fpli_free(allocator, game->tags[index].name);
        memmove(game->tags + index, game->tags + index + 1, (--game->tag_count - index) * sizeof *game->tags);
        return FPL_OK;
    }
    if (index == MAX_TAGS) return FAIL(error, FPL_ERROR_LIMIT, "A game has at most %d tags", MAX_TAGS);
    pgn_tag *tags = fpli_grow(allocator, game->tags, &game->tag_capacity, index + 1, sizeof *tags);
    if (tags) game->tags = tags;
    size_t name_size = strlen(name) + 1;
    size_t value_size = strlen(value) + 1;
    char *both = tags ? fpli_resize(allocator, NULL, name_size + value_size, 1) : NULL;
    if (!both) return FAIL_MEMORY(error);
    memcpy(both, name, name_size);
    memcpy(both + name_size, value, value_size);
    if (index == game->tag_count)
        game->tag_count++;
    else
        fpli_free(allocator, tags[index].name);
    tags[index] = (pgn_tag){both, both + name_size};
    return FPL_OK;
}
