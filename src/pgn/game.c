/* Making, clearing and freeing a PGN game. */
#include "base/memory.h"
#include "pgn/tree.h"

#include <fairply/notation.h>

enum { FIRST_NODES = 256, FIRST_TEXT_BYTES = 64 };

bool fpli_pgn_pool_grow(const fpl_allocator *allocator, text_pool *pool, size_t more) {
    if (more > UINT32_MAX / 2 || pool->length > UINT32_MAX / 2 - more) return false;
    char *data = fpli_grow(allocator, pool->data, &pool->capacity, pool->length + more + POOL_SLACK, 1);
    if (data) pool->data = data;
    return data != NULL;
}

static void clear_pool(text_pool *pool) {
    pool->length = 0;
    pool_finish(pool, pool->data);
}

void fpli_pgn_game_clear_moves(fpl_pgn_game *game) {
    rewind_position(game->position);
    game->nodes[FPL_PGN_NO_NODE] = game->nodes[FPL_PGN_ROOT] = (pgn_node){0};
    game->node_count = FPL_PGN_ROOT + 1;
    game->cursor = game->end = FPL_PGN_ROOT;
}

void fpli_pgn_game_clear(fpl_pgn_game *game) {
    fpli_pgn_game_clear_moves(game);
    game->tag_count = 0;
    game->marker = RESULT_UNKNOWN;
    clear_pool(&game->text);
    clear_pool(&game->nags);
}

/* Each ply keeps a copy of the board, so a large board allows fewer. */
void fpli_pgn_game_set_start(fpl_pgn_game *game, fpl_position *start) {
    const fpl_variant *variant = fpl_position_variant(start);
    size_t plies = (size_t)(FPL_PGN_MAX_PLY_SQUARES / (fpl_variant_files(variant) * fpl_variant_ranks(variant)));
    game->node_limit = (plies < FPL_PGN_MAX_PLIES ? plies : FPL_PGN_MAX_PLIES) + NODES_WITHOUT_MOVE;
    fpl_position_free(game->position);
    game->position = start;
}

fpl_status fpli_pgn_game_from(fpl_pgn_game **out, fpl_position *start, fpl_error *error) {
    fpl_pgn_game *game = fpli_allocate_zeroed(&start->allocator, 1, sizeof *game);
    if (!game) {
        fpl_position_free(start);
        return FAIL_MEMORY(error);
    }
    game->allocator = start->allocator;
    fpli_pgn_game_set_start(game, start);
    game->nodes = fpli_grow(&game->allocator, NULL, &game->node_capacity, FIRST_NODES, sizeof *game->nodes);
    if (!game->nodes || !pool_reserve(game, &game->text, FIRST_TEXT_BYTES) ||
        !pool_reserve(game, &game->nags, FIRST_TEXT_BYTES)) {
        fpl_pgn_game_free(game);
        return FAIL_MEMORY(error);
    }
    fpli_pgn_game_clear(game);
    *out = game;
    return FPL_OK;
}

/* Lichess takes any other spelling of these for standard chess. Letter case does not matter to it. */
const char *fpli_pgn_variant_tag(const char *name) {
    static const char *const spellings[][2] = {{"chess960", "Chess960"},
                                               {"kingofthehill", "King of the Hill"},
                                               {"racingkings", "Racing Kings"},
                                               {"threecheck", "Three-check"},
                                               {"3check", "Three-check"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strcmp(name, spellings[i][0]) == 0) return spellings[i][1];
    return name;
}

static fpl_status describe_start(fpl_pgn_game *game, fpl_error *error) {
    const fpl_variant *variant = game->position->board.variant;
    size_t size = fpl_position_write_fen(game->position, 0, NULL, 0) + 1;
    char *fen = fpli_resize(&game->allocator, NULL, 1, size);
    if (!fen) return FAIL_MEMORY(error);
    fpl_position_write_fen(game->position, 0, fen, size);
    fpl_status status = FPL_OK;
    if (variant != fpl_variant_standard())
        status = fpl_pgn_game_set_tag(game, "Variant", fpli_pgn_variant_tag(fpl_variant_name(variant)), error);
    if (variant == fpl_variant_chess960() || strcmp(fen, variant->start_fen) != 0) {
        if (status == FPL_OK) status = fpl_pgn_game_set_tag(game, "SetUp", "1", error);
        if (status == FPL_OK) status = fpl_pgn_game_set_tag(game, "FEN", fen, error);
    }
    fpli_free(&game->allocator, fen);
    return status;
}

fpl_status fpl_pgn_game_new(fpl_pgn_game **out, const fpl_position *line, fpl_error *error) {
    fpl_position *start = NULL;
    fpl_pgn_game *game = NULL;
    fpl_status status = fpl_position_clone(&start, line, error);
    if (status == FPL_OK) status = fpli_pgn_game_from(&game, start, error);
    if (status == FPL_OK) status = describe_start(game, error);
    for (size_t i = 0; status == FPL_OK && i < fpl_position_plies(line); i++)
        status = fpli_pgn_play(game, fpl_position_move_at(line, i), error);
    if (status == FPL_OK)
        *out = game;
    else
        fpl_pgn_game_free(game);
    return status;
}

void fpl_pgn_game_free(fpl_pgn_game *game) {
    if (!game) return;
    fpl_allocator allocator = game->allocator;
    fpl_position_free(game->position);
    fpli_free(&allocator, game->nodes);
    fpli_free(&allocator, game->tags);
    fpli_free(&allocator, game->text.data);
    fpli_free(&allocator, game->nags.data);
    fpli_free(&allocator, game->path);
    fpli_free(&allocator, game);
}
