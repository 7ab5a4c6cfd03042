/* Holding a game's moves against a query. */
#include "pgn/ending.h"
#include "pgn/tree.h"
#include "query/query.h"

static bool has_same_pieces(const fpl_position *position, const fpl_position *other) {
    const fpl_variant *variant = fpl_position_variant(other);
    if (fpl_position_turn(position) != fpl_position_turn(other)) return false;
    for (int rank = 0; rank < fpl_variant_ranks(variant); rank++) {
        for (int file = 0; file < fpl_variant_files(variant); file++) {
            fpl_square square = fpl_square_at(file, rank);
            if (fpl_position_piece_at(position, square) != fpl_position_piece_at(other, square)) return false;
        }
    }
    return true;
}

/* Two catalogs may each have a copy of one variant. */
static bool is_same_variant(const fpl_variant *one, const fpl_variant *other) {
    return one == other || (fpl_variant_fingerprint(one) == fpl_variant_fingerprint(other) &&
                            strcmp(fpl_variant_name(one), fpl_variant_name(other)) == 0);
}

static bool is_wanted_position(const test_list *targets, const fpl_position *position) {
    uint64_t hash = fpl_position_hash(position);
    for (const game_test *test = targets->items; test < targets->items + targets->count; test++) {
        if (!test->is_pieces_only && test->hash != hash) continue;
        if (is_same_variant(fpl_position_variant(position), fpl_position_variant(test->position)) &&
            (!test->is_pieces_only || has_same_pieces(position, test->position)))
            return true;
    }
    return false;
}

/* From the end, since taking a move back costs least. */
static fpl_status find_position(const test_list *targets, fpl_pgn_game *game, fpl_pgn_node *first, fpl_error *error) {
    *first = targets->count > 0 ? FPL_PGN_NO_NODE : FPL_PGN_ROOT;
    uint64_t low_bits = 0; /* a bit for each value of a wanted hash's last six, which rules out most positions */
    for (size_t i = 0; i < targets->count; i++)
        low_bits |= targets->items[i].is_pieces_only ? UINT64_MAX : UINT64_C(1) << (targets->items[i].hash & 63);
    for (fpl_pgn_node node = low_bits ? game->end : FPL_PGN_NO_NODE; node; node = game->nodes[node].parent) {
        fpl_status status = fpli_pgn_seek(game, node, error);
        if (status != FPL_OK) return status;
        if ((low_bits >> (fpl_position_hash(game->position) & 63) & 1) && is_wanted_position(targets, game->position))
            *first = node;
    }
    return FPL_OK;
}

static bool had_material(const fpl_query *query, const fpl_position *last) {
    const test_list *tests = &query->tests[TEST_MATERIAL];
    for (size_t i = 0; i < tests->count; i++)
        if (fpli_query_had_material(tests->items[i].material, last, query->lasting)) return true;
    return tests->count == 0;
}

static bool had_pattern(const test_list *tests, const fpl_position *last) {
    for (size_t i = 0; i < tests->count; i++)
        if (fpli_query_had_pattern(tests->items[i].pattern, last)) return true;
    return tests->count == 0;
}

static bool has_opening(const fpl_query *query, fpl_pgn_game *game) {
    const test_list *codes = &query->tests[TEST_ECO];
    if (codes->count == 0 && query->tests[TEST_OPENING].count == 0) return true;
    const char *eco = NULL;
    const char *name = NULL;
    if (query->options.name_opening) {
        query->options.name_opening(query->options.context, game, &eco, &name);
    } else {
        eco = fpl_pgn_game_tag(game, "ECO");
        name = fpl_pgn_game_tag(game, "Opening");
    }
    range code;
    if (codes->count > 0 && !(eco && fpli_query_read_eco_tag(eco, &code) && fpli_query_has_range(codes, code)))
        return false;
    return fpli_query_has_part(&query->tests[TEST_OPENING], name, false);
}

static fpl_status match_moves(const fpl_query *query, fpl_pgn_game *game, fpl_pgn_node *found, fpl_error *error) {
    const fpl_position *last = NULL;
    fpl_status status = fpl_pgn_node_position(game, fpl_pgn_game_end(game), &last, error);
    if (status != FPL_OK) return status;
    uint64_t plies = fpl_position_turns_played(last);
    uint64_t moves = (plies + 1) / 2;
    bool passes = fpli_query_has_range(&query->tests[TEST_MOVES], (range){moves, moves}) &&
                  fpli_query_has_range(&query->tests[TEST_PLIES], (range){plies, plies}) &&
                  (!query->endings || (query->endings >> fpli_pgn_ending(game, last) & 1)) &&
                  had_material(query, last) && had_pattern(&query->tests[TEST_PATTERN], last) &&
                  has_opening(query, game);
    return passes ? find_position(&query->tests[TEST_POSITION], game, found, error) : FPL_OK;
}

fpl_status fpl_query_match(const fpl_query *query, fpl_pgn_game *game, fpl_pgn_node *found, fpl_error *error) {
    fpl_pgn_node node = FPL_PGN_NO_NODE;
    match_verdict verdict = fpli_query_match_tags(query, game, true, NULL);
    fpl_status status = verdict == MATCH_FAILS ? FPL_OK : match_moves(query, game, &node, error);
    if (status != FPL_OK) return status;
    if (node && verdict == MATCH_IN_DOUBT) {
        fpli_query_match_tags(query, game, true, error);
        return FPL_ERROR_AMBIGUOUS;
    }
    *found = node;
    return FPL_OK;
}
