/* A program written against this release. It must always compile, and print client.out. Never change it. */
#include <fairply/fairply.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEXT(literal) (literal), strlen(literal)

static fpl_error error;
static fpl_catalog *catalog;
static char text[4096];

static void must(fpl_status status) {
    if (status == FPL_OK) return;
    printf("failed: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static fpl_position *position_after(const char *name, const char *moves) {
    const fpl_variant *variant = NULL;
    fpl_position *position = NULL;
    must(fpl_catalog_find(catalog, TEXT(name), &variant, &error));
    must(fpl_position_new(&position, variant, NULL, &error));
    for (size_t start = 0, end = 0; fpl_pgn_next_move(TEXT(moves), &start, &end);) {
        fpl_move move = FPL_NO_MOVE;
        must(fpl_move_read(position, moves + start, end - start, 0, &move, &error));
        must(fpl_position_play(position, move, &error));
    }
    return position;
}

static void write_turn(const char *variant, const char *turn, fpl_notation notation) {
    fpl_position *position = position_after(variant, "");
    fpl_move parts[FPL_MAX_TURN_PARTS];
    size_t count = 0;
    must(fpl_turn_read(position, TEXT(turn), 0, parts, &count, &error));
    fpl_turn_write(position, parts, count, notation, text, sizeof text);
    must(fpl_position_play(position, parts[0], &error));
    printf("%s %zu %d\n", text, count, (int)fpl_position_parts_played(position));
    fpl_position_free(position);
}

static void use_positions(void) {
    write_turn("duck", "e2e4,e4d5", FPL_NOTATION_SAN);
    write_turn("shogi", "c3c4", FPL_NOTATION_USI);
    write_turn("xiangqi", "h3e3", FPL_NOTATION_WXF);
    fpl_position *position = position_after("chess", "d4 e6 Nc3 Bb4");
    fpl_square_set pinned = fpl_position_pinned(position, FPL_WHITE);
    fpl_square square = fpl_square_set_take(&pinned);
    fpl_square_set attacks = fpl_position_attacks(position, square);
    printf("%s %zu %zu %llx\n", fpl_square_name(square).text, fpl_square_set_count(&attacks),
           fpl_position_changes(position, NULL, 0), (unsigned long long)fpl_position_polyglot_key(position));
    fpl_position_free(position);
}

static void use_collections(void) {
    static const char games[] = "[White \"Tal, M\"]\n[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
    fpl_pgn_reader *reader = NULL;
    const fpl_pgn_batch *batch = NULL;
    fpl_pgn_game *header = NULL;
    fpl_query *query = NULL;
    must(fpl_pgn_reader_from_memory(&reader, TEXT(games), NULL, &error));
    must(fpl_pgn_reader_next_batch(reader, &batch, &error));
    must(fpl_pgn_reader_batch_game(reader, 0, &header, &error));
    must(fpl_query_new(&query, NULL, &error));
    must(fpl_query_add(query, "player", "tal", &error));
    printf("%zu game, %d plies, %d\n", batch->count, (int)batch->starts[1], fpl_query_may_match(query, header));
    fpl_query_free(query);
    fpl_pgn_reader_free(reader);
}

static void use_encodings(void) {
    static uint8_t planes[119 * 64];
    fpl_position *position = position_after("chess", "");
    fpl_encoding *encoding = NULL;
    fpl_move move = FPL_NO_MOVE;
    int32_t action = FPL_NO_ACTION;
    must(fpl_encoding_new(&encoding, fpl_variant_standard(), 8, NULL, &error));
    must(fpl_encoding_write_planes(encoding, position, planes, &error));
    must(fpl_move_read(position, TEXT("Nf3"), 0, &move, &error));
    fpl_encoding_write_actions(encoding, FPL_WHITE, &move, 1, &action);
    size_t checksum = 0;
    for (size_t i = 0; i < sizeof planes; i++) checksum += i * planes[i];
    printf("%zu %zu %d %zu\n", fpl_encoding_count_planes(encoding), fpl_encoding_count_actions(encoding), (int)action,
           checksum);
    fpl_encoding_free(encoding);
    fpl_position_free(position);
}

static void use_learning(void) {
    fpl_position *start = position_after("micro", "");
    fpl_learner *learner = NULL;
    const fpl_learner_result *result = NULL;
    must(fpl_learner_new(&learner, start, &(fpl_learner_options){.size = sizeof(fpl_learner_options)}, &error));
    must(fpl_learner_run(learner, 20000, 0, &result, &error));
    size_t length = fpl_weights_write(fpl_learner_weights(learner), NULL, 0);
    void *file = malloc(length);
    fpl_weights *weights = NULL;
    fpl_weights_write(fpl_learner_weights(learner), file, length);
    must(fpl_weights_read(&weights, file, length, NULL, &error));
    printf("%s %d %s\n", fpl_weights_summarise(weights)->variant, result->games > 0,
           fpl_status_name(fpl_weights_test_variant(weights, fpl_variant_standard(), &error)));
    fpl_weights_free(weights);
    free(file);
    fpl_learner_free(learner);
    fpl_position_free(start);
}

static void use_the_coach(void) {
    fpl_position *position = position_after("chess", "f3 e5");
    fpl_review_options options = {.size = sizeof options, .nodes = 2000};
    fpl_review *review = NULL;
    fpl_move move = FPL_NO_MOVE;
    must(fpl_search_new(&options.search, NULL, &error));
    must(fpl_move_read(position, TEXT("g4"), 0, &move, &error));
    must(fpl_coach_review(&review, position, &move, 1, &options, &error));
    printf("%d %d %zu\n", review->grade == FPL_GRADE_BLUNDER, review->explanation.motif == FPL_MOTIF_MATE,
           review->refutation_plies);
    fpl_review_free(review);
    fpl_search_free(options.search);
    fpl_position_free(position);
}

int main(void) {
    must(fpl_catalog_new(&catalog, NULL, &error));
    use_positions();
    use_collections();
    use_encodings();
    use_learning();
    use_the_coach();
    fpl_catalog_free(catalog);
    return 0;
}
