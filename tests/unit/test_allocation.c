/* Every call that allocates, with each allocation failing in turn. */
#include "support/pgn_testing.h"
#include "support/shortage.h"

#include <fairply/encoding.h>
#include <fairply/learn.h>

#include <stdio.h>
#include <stdlib.h>

#define TEXT(literal) literal, strlen(literal)
#define NEARLY_DRAWN "4k3/8/8/8/8/8/8/R3K3 w - - 98 80"

enum { LONG_GAME = 70 }; /* plies enough to outgrow the first room of every list */

static const char *const variants[] = {"standard", "chess960", "crazyhouse", "xiangqi"};

static void for_each_variant(void (*script)(stage *, const void *)) {
    for (size_t i = 0; i < COUNT_OF(variants); i++) fail_each_allocation(script, variants[i]);
}

/* Making a variant again for each failure would take most of the time. Catalogs have scripts of their own. */
static fpl_catalog *ready_made;

static const fpl_variant *start(stage *on, const char *name) {
    const fpl_variant *variant = NULL;
    STEP(on, fpl_catalog_new(&on->catalog, &on->allocator, &on->error));
    assert_ok(fpl_catalog_find(ready_made, TEXT(name), &variant, NULL));
    STEP(on, fpl_position_new(&on->position, variant, &on->options, &on->error));
    return variant;
}

static void start_from(stage *on, const char *fen) {
    STEP(on, fpl_position_from_fen(&on->position, fpl_variant_standard(), TEXT(fen), &on->options, &on->error));
}

static void play_randomly(stage *on, fpl_position *position, int plies) {
    uint64_t seed = 1;
    for (fpl_move move; plies-- > 0 && (move = random_move(position, &seed)) != FPL_NO_MOVE;)
        STEP(on, fpl_position_play(position, move, &on->error));
}

/* Positions */

static void use_positions(stage *on, const void *name) {
    start(on, name);
    play_randomly(on, on->position, LONG_GAME);
    STEP(on, fpl_position_clone(&on->other, on->position, &on->error));
    uint64_t seed = 2;
    for (int ply = 0; ply < LONG_GAME && fpl_position_count_moves(on->other) > 0; ply++) {
        fpl_move move = random_move(on->other, &seed);
        STEP(on, fpl_position_play_unchecked(on->other, move));
    }
    STEP(on, fpl_position_reserve(on->position, 1000, &on->error));
    STEP(on, fpl_setup_from_position(&on->setup, on->position, &on->error));
    while (fpl_position_undo(on->position)) witness(on, fpl_position_hash(on->position));
}

static void use_setups(stage *on, const void *name) {
    const fpl_variant *variant = start(on, name);
    STEP(on, fpl_setup_new(&on->setup, variant, &on->allocator, &on->error));
    STEP(on, fpl_setup_read_fen(on->setup, TEXT(fpl_variant_start_fen(variant)), &on->error));
    EXPECT(on, FPL_ERROR_SYNTAX, fpl_setup_read_fen(on->setup, TEXT("8/8/?"), &on->error));
    if (variant == fpl_variant_chess960()) STEP(on, fpl_setup_set_chess960(on->setup, 7, &on->error));
    fpl_setup *clone = NULL;
    STEP(on, fpl_setup_clone(&clone, on->setup, &on->error));
    STEP(on, fpl_position_from_setup(&on->other, clone, &on->options, &on->error));
    fpl_setup_free(clone);
}

static void use_lists_of_pieces(stage *on, const void *unused) {
    (void)unused;
    const fpl_placed_piece pieces[] = {{fpl_piece_from_letter('K'), square("e1"), FPL_NO_SQUARE},
                                       {fpl_piece_from_letter('P'), square("e4"), square("e2")},
                                       {fpl_piece_from_letter('k'), square("e8"), FPL_NO_SQUARE}};
    EXPECT(on, FPL_ERROR_POSITION,
           fpl_position_from_pieces(&on->position, pieces, 2, FPL_BLACK, &on->options, &on->error));
    STEP(on, fpl_position_from_pieces(&on->position, pieces, 3, FPL_BLACK, &on->options, &on->error));
    fpl_count_options options = {.size = sizeof options, .allocator = on->allocator};
    fpl_move_counts counts;
    STEP(on, fpl_count_board_moves((fpl_piece[]){FPL_ROOK, 0}, 1, 2, &options, &counts, &on->error));
    assert_int_equal(counts.total, 1);
    on->options.backend = FPL_BACKEND_GRID;
    STEP(on, fpl_position_new(&on->other, fpl_variant_standard(), &on->options, &on->error));
}

static void ask_questions(stage *on, const void *name) {
    const fpl_variant *variant = start(on, name);
    play_randomly(on, on->position, 4);
    fpl_perft_options counting = {.size = sizeof counting, .table_bytes = 4096, .threads = 3};
    uint64_t nodes = 0;
    STEP(on, fpl_position_perft(on->position, 3, &counting, &nodes, &on->error));
    witness(on, nodes);
    size_t count = 0;
    STEP(on, fpl_position_evaluate(on->position, NULL, 0, &count, &on->error));
    witness(on, count);
    STEP(on, fpl_diagram_write(on->position, NULL, NULL, 0, &count, &on->error));
    witness(on, count);
    long_text fen = fen_of(on->position);
    STEP(on, fpl_epd_read_operations(variant, TEXT(fen.text), NULL, 0, &count, &on->error));
    fpl_move move = FPL_NO_MOVE;
    EXPECT(on, FPL_ERROR_ILLEGAL, fpl_move_read(on->position, TEXT("a1h7"), 0, &move, &on->error));
}

static bool count_turn(void *count, const fpl_move *parts, size_t length) {
    (void)parts, (void)length;
    return ++*(size_t *)count < 100;
}

static void visit_turns(stage *on, const void *name) {
    start(on, name);
    size_t count = 0;
    STEP(on, (count = 0, fpl_position_visit_turns(on->position, count_turn, &count, &on->error)));
    assert_int_equal(count, 100);
}

TEST(positions_and_setups) {
    fail_each_allocation(visit_turns, "duck");
    for_each_variant(use_positions);
    for_each_variant(use_setups);
    for_each_variant(ask_questions);
    fail_each_allocation(use_lists_of_pieces, NULL);
}

/* Whether a side can mate */

static const char *const endgames[] = {
    "5b1b/p3b1b1/P1p5/2p2k2/KpP5/1P6/8/8 w - -",
    "8/8/2n5/3k4/8/8/4B3/4K3 w - -",
    "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - -",
    "7k/6pP/6P1/5K2/8/8/8/8 w - -",
};

static void judge_endgame(stage *on, const void *fen) {
    start_from(on, fen);
    fpl_winnable_answer answer;
    fpl_outcome outcome;
    bool is_proved = false;
    STEP(on, fpl_position_winnable(on->position, FPL_WHITE, NULL, &answer, NULL, 0, &on->error));
    witness(on, (uint64_t)answer.verdict);
    STEP(on, fpl_position_cannot_win(on->position, FPL_WHITE, &is_proved, &on->error));
    witness(on, is_proved);
    STEP(on, fpl_position_is_dead(on->position, &is_proved, &on->error));
    witness(on, is_proved);
    STEP(on, fpl_position_judge(on->position, &outcome, &on->error));
    witness(on, (uint64_t)outcome.termination);
}

TEST(verdicts) {
    for (size_t i = 0; i < COUNT_OF(endgames); i++) fail_each_allocation(judge_endgame, endgames[i]);
}

/* The engine */

static void search_twice(stage *on, const void *name) {
    start(on, name);
    fpl_search_options options = {.size = sizeof options, .allocator = on->allocator, .table_bytes = 1, .threads = 2};
    fpl_search_limits limits = {.size = sizeof limits, .depth = 2};
    const fpl_search_result *result = NULL;
    STEP(on, fpl_search_new(&on->search, &options, &on->error));
    for (limits.lines = 1; limits.lines <= 3; limits.lines += 2) {
        STEP(on, fpl_search_prepare(on->search, on->position, &limits, &on->error));
        if (ENDS_SCRIPT(on, FPL_OK, fpl_search_run(on->search, &result, &on->error))) return;
        witness(on, result->line_count);
        STEP(on, fpl_position_play(on->position, result->move, &on->error));
    }
}

TEST(searches) {
    for_each_variant(search_twice);
}

static void use_weights(stage *on, const void *name) {
    const fpl_variant *variant = start(on, name);
    fpl_weights *weights[3] = {NULL};
    STEP(on, fpl_weights_new(&weights[0], variant, &on->allocator, &on->error));
    STEP(on, fpl_weights_derive(&weights[1], variant, &on->allocator, &on->error));
    size_t length = fpl_weights_write(weights[1], NULL, 0);
    static char file[1 << 16];
    assert_in_range(fpl_weights_write(weights[1], file, sizeof file), 1, sizeof file);
    STEP(on, fpl_weights_read(&weights[2], file, length, &on->allocator, &on->error));
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        fpl_evaluation_term terms[16];
        size_t count = 0;
        STEP(on, fpl_weights_evaluate(weights[i], on->position, terms, COUNT_OF(terms), &count, &on->error));
        witness(on, (uint64_t)terms[count - 1].centipawns);
        fpl_weights_free(weights[i]);
    }
    fpl_encoding *encoding = NULL;
    STEP(on, fpl_encoding_new(&encoding, variant, 2, &on->allocator, &on->error));
    play_randomly(on, on->position, 3);
    STEP(on, fpl_encoding_write_planes(encoding, on->position, (uint8_t *)file, &on->error));
    fpl_encoding_free(encoding);
}

/* The learner's searches allocate at every move, so the game is one that ends at once. */
static void learn_briefly(stage *on, const void *fen) {
    start_from(on, fen);
    fpl_weights *derived = NULL;
    STEP(on, fpl_weights_derive(&derived, fpl_variant_standard(), &on->allocator, &on->error));
    fpl_learner_options options = {
        .size = sizeof options, .allocator = on->allocator, .game_bytes = 1, .width = 32, .weights = derived};
    fpl_learner *learner = NULL;
    STEP(on, fpl_learner_new(&learner, on->position, &options, &on->error));
    fpl_weights_free(derived);
    const fpl_learner_result *result = NULL;
    if (!ENDS_SCRIPT(on, FPL_OK, fpl_learner_run(learner, 1, 0, &result, &on->error))) witness(on, result->games);
    fpl_learner_free(learner);
}

/* The games are those of a learner with memory to spare. */
static void resume_learning(stage *on, const void *teacher) {
    size_t length = 0;
    const void *games = fpl_learner_games(*(fpl_learner *const *)teacher, &length);
    start_from(on, NEARLY_DRAWN);
    fpl_learner_options options = {.size = sizeof options, .allocator = on->allocator, .game_bytes = 1, .width = 32};
    fpl_learner *learner = NULL;
    STEP(on, fpl_learner_new(&learner, on->position, &options, &on->error));
    STEP(on, fpl_learner_read_games(learner, games, length, &on->error));
    size_t kept = 0;
    assert_memory_equal(fpl_learner_games(learner, &kept), games, length);
    fpl_learner_free(learner);
}

TEST(resumed_learning) {
    fpl_position *position = position_of(NEARLY_DRAWN);
    fpl_learner_options options = {.size = sizeof options, .game_bytes = 1, .width = 32};
    fpl_learner *teacher = NULL;
    assert_ok(fpl_learner_new(&teacher, position, &options, NULL));
    assert_ok(fpl_learner_run(teacher, 1, 0, &(const fpl_learner_result *){NULL}, NULL));
    fail_each_allocation(resume_learning, &teacher);
    fpl_learner_free(teacher);
    fpl_position_free(position);
}

TEST(weights_and_learning) {
    for_each_variant(use_weights);
    fail_each_allocation(use_weights, "seirawan");
    fail_each_allocation(learn_briefly, NEARLY_DRAWN);
}

/* Variants */

static void count_release(void *context) {
    ((stage *)context)->releases++;
}

static void read_variants(stage *on, const void *unused) {
    (void)unused;
    static const char text[] = "[mine:atomic]\nmustCapture = true\n[bad:chess]\nqueen = 7\n[heir:mine]\n"
                               "[horde:chess]\ncastling = false\n";
    const fpl_variant *variant = NULL;
    STEP(on, fpl_catalog_new(&on->catalog, &on->allocator, &on->error));
    EXPECT(on, FPL_ERROR_VARIANT, fpl_catalog_read(on->catalog, TEXT(text), NULL, &on->error));
    EXPECT(on, FPL_ERROR_VARIANT, fpl_catalog_find(on->catalog, TEXT("bad"), &variant, &on->error));
    witness(on, on->error.line);
    for (int i = 0; i < 3; i++) {
        char more[64];
        snprintf(more, sizeof more, "[next%d:heir]\n[other%d:horde]\n", i, i);
        STEP(on, fpl_catalog_read(on->catalog, TEXT(more), NULL, &on->error));
    }
    STEP(on, fpl_catalog_find(on->catalog, TEXT("other2"), &variant, &on->error));
    witness(on, fpl_variant_fingerprint(variant));
    STEP(on, fpl_variant_with_chess960(variant, &variant, &on->error));
    witness(on, fpl_variant_fingerprint(variant));
    fpl_variant_summary summary = {0};
    STEP(on, fpl_catalog_summarise(on->catalog, TEXT("heir960"), &summary, &on->error));
    assert_int_equal(summary.files, 8);
}

static void build_variant(stage *on, const void *unused) {
    (void)unused;
    fpl_piece_def piece = {
        .size = sizeof piece, .letter = 'w', .name = "wazir", .betza = "W", .context = on, .release = count_release};
    fpl_rule_def rule = {.size = sizeof rule, .name = "idle", .context = on, .release = count_release};
    STEP(on, fpl_variant_builder_new(&on->builder, fpl_variant_standard(), &on->allocator, &on->error));
    STEP(on, fpl_variant_builder_add_piece(on->builder, &piece, &on->error));
    STEP(on, fpl_variant_builder_add_rule(on->builder, &rule, &on->error));
    STEP(on, fpl_variant_builder_set(on->builder, "startFen", "4k3/8/8/8/8/8/8/W3K3 w - - 0 1", &on->error));
    STEP(on, fpl_variant_builder_finish(on->builder, "mine", &on->built, &on->error));
    STEP(on, fpl_catalog_new(&on->catalog, &on->allocator, &on->error));
    STEP(on, fpl_catalog_add(on->catalog, on->built, &on->error));
    STEP(on, fpl_position_new(&on->position, on->built, &on->options, &on->error));
    play_randomly(on, on->position, 4);
}

TEST(catalogs_and_builders) {
    fail_each_allocation(read_variants, NULL);
    fail_each_allocation(build_variant, NULL);
}

/* Games */

static void count_event(void *context, const fpl_game *game, const fpl_event *event) {
    (void)game;
    ((stage *)context)->events += event->kind != FPL_EVENT_REJECTED;
}

static void start_game(stage *on) {
    fpl_time_control control;
    assert_ok(fpl_time_control_read(&control, TEXT("300+3"), FPL_SECONDS, NULL));
    fpl_game_options options = {.size = sizeof options, .names = {"Host", "Guest"}, .clocks = {&control, &control}};
    STEP(on, fpl_game_new(&on->game, on->position, &options, &on->error));
    STEP(on, fpl_game_add_listener(on->game, count_event, on, &on->error));
}

static void command(stage *on, fpl_command_kind kind, fpl_move move, fpl_time delay) {
    fpl_command given = {.size = sizeof given,
                         .kind = kind,
                         .side = fpl_position_turn(fpl_game_position(on->game)),
                         .time = fpl_game_changed_at(on->game) + delay,
                         .amount = 60000,
                         .move = move};
    STEP(on, fpl_game_apply(on->game, &given, &on->error));
}

static void reload_game(stage *on, const fpl_catalog *catalog) {
    char text[8192];
    size_t length = fpl_game_write_snapshot(on->game, text, sizeof text);
    fpl_game_free(on->game);
    on->game = NULL;
    STEP(on, fpl_game_from_snapshot(&on->game, catalog, text, length, &on->options, &on->error));
}

/* A round has an odd number of commands, so that each kind in turn meets a full list. */
static void give_commands(stage *on, const void *name) {
    static const fpl_command_kind round[] = {FPL_COMMAND_MOVE,       FPL_COMMAND_UNDO,      FPL_COMMAND_REDO,
                                             FPL_COMMAND_CLAIM_DRAW, FPL_COMMAND_SET_CLOCK, FPL_COMMAND_PAUSE,
                                             FPL_COMMAND_RESUME,     FPL_COMMAND_MOVE,      FPL_COMMAND_MOVE};
    uint64_t seed = 6;
    start(on, name);
    play_randomly(on, on->position, 3);
    start_game(on);
    for (size_t i = 0; i < 10 * COUNT_OF(round); i++) {
        fpl_command_kind kind = round[i % COUNT_OF(round)];
        bool has_move = kind == FPL_COMMAND_MOVE || kind == FPL_COMMAND_CLAIM_DRAW;
        command(on, kind, has_move ? random_move(fpl_game_position(on->game), &seed) : FPL_NO_MOVE, 10);
    }
    fpl_move move = random_move(fpl_game_position(on->game), &seed);
    STEP(on, fpl_game_play(on->game, move, &on->error));
    STEP(on, fpl_game_set_player_name(on->game, FPL_BLACK, "A guest with a longer name", &on->error));
    reload_game(on, NULL);
    STEP(on, fpl_game_replay(on->game, TEXT("2000 undo"), &on->error));
    STEP(on, fpl_game_replay(on->game, TEXT("2000 redo"), &on->error));
}

/* Each of these commands searches for a mate. */
static void end_games(stage *on, const void *fen) {
    uint64_t seed = 4;
    start_from(on, fen);
    start_game(on);
    if (fpl_game_outcome(on->game).termination != FPL_ONGOING) return;
    command(on, FPL_COMMAND_RESUME, FPL_NO_MOVE, 0);
    command(on, FPL_COMMAND_RESIGN, FPL_NO_MOVE, 10);
    command(on, FPL_COMMAND_UNDO, FPL_NO_MOVE, 10);
    command(on, FPL_COMMAND_MOVE, random_move(on->position, &seed), 10);
    if (fpl_game_outcome(on->game).termination == FPL_ONGOING) command(on, FPL_COMMAND_TICK, FPL_NO_MOVE, 1000000);
    reload_game(on, NULL);
}

/* The new catalog has not yet read the variant. */
static void load_by_catalog(stage *on, const void *name) {
    start(on, name);
    start_game(on);
    fpl_catalog_free(on->catalog);
    on->catalog = NULL;
    STEP(on, fpl_catalog_new(&on->catalog, &on->allocator, &on->error));
    reload_game(on, on->catalog);
}

/* Each capture is also a command to the partner, whose lists grow too. */
static void feed_partner(stage *on, const void *name) {
    start(on, name);
    fpl_game_options options = {.size = sizeof options, .rules = FPL_HAS_PARTNER};
    fpl_game *partner = NULL;
    STEP(on, fpl_game_new(&on->game, on->position, &options, &on->error));
    STEP(on, fpl_game_new(&partner, on->position, &options, &on->error));
    STEP(on, fpl_game_link(on->game, partner, &on->error));
    uint64_t seed = 3;
    for (int ply = 0; ply < LONG_GAME && fpl_game_outcome(on->game).termination == FPL_ONGOING; ply++) {
        fpl_move move = random_move(fpl_game_position(on->game), &seed);
        fpl_position_captures(fpl_game_position(on->game), &move, 1);
        command(on, FPL_COMMAND_MOVE, move, 10);
        witness(on, fpl_position_hash(fpl_game_position(partner)));
    }
    assert_true(fpl_game_revision(partner) > 16);
    if (fpl_game_outcome(on->game).termination == FPL_ONGOING) command(on, FPL_COMMAND_RESIGN, FPL_NO_MOVE, 10);
    assert_int_equal(fpl_game_outcome(partner).termination, FPL_OTHER_BOARD);
    fpl_game_free(partner);
}

TEST(games) {
    fail_each_allocation(feed_partner, "bughouse");
    for_each_variant(load_by_catalog);
    for_each_variant(give_commands);
    for (size_t i = 0; i < COUNT_OF(endgames); i++) fail_each_allocation(end_games, endgames[i]);
    fail_each_allocation(end_games, "4k3/8/8/p2p2p1/P2P2P1/8/7P/4K3 w - -");
}

/* PGN */

static void write_pgn(stage *on) {
    size_t length = 0;
    STEP(on, fpl_pgn_game_write(on->pgn, 0, NULL, 0, &length, &on->error));
    witness(on, length);
    const char *ending = NULL;
    STEP(on, fpl_pgn_game_ending(on->pgn, &ending, &on->error));
    witness(on, strlen(ending));
}

static void visit(stage *on, fpl_pgn_node node, const fpl_position **position) {
    STEP(on, fpl_pgn_node_position(on->pgn, node, position, &on->error));
    witness(on, fpl_position_hash(*position));
}

static void annotate(stage *on, fpl_pgn_node node, int number) {
    char name[16];
    snprintf(name, sizeof name, "Tag%d", number % 20);
    STEP(on, fpl_pgn_game_set_tag(on->pgn, name, number < 20 ? "short" : "caf\xE9, and longer", &on->error));
    STEP(on, fpl_pgn_node_set_comment(on->pgn, node, number % 2, "caf\xE9 au lait", &on->error));
    STEP(on, fpl_pgn_node_set_nags(on->pgn, node, (const uint8_t[]){1, 14, 140}, 3, &on->error));
    STEP(on, fpl_pgn_node_set_command(on->pgn, node, "cal", "Ge2e4", &on->error));
    STEP(on, fpl_pgn_node_set_clock(on->pgn, node, 1000, &on->error));
    STEP(on, fpl_pgn_node_set_command(on->pgn, node, "cal", NULL, &on->error));
}

static void edit_pgn(stage *on, const void *name) {
    start(on, name);
    play_randomly(on, on->position, 20);
    STEP(on, fpl_pgn_game_new(&on->pgn, on->position, &on->error));
    const fpl_position *position = NULL;
    fpl_pgn_node node = fpl_pgn_node_child(on->pgn, FPL_PGN_ROOT);
    uint64_t seed = 5;
    for (int ply = 0; ply < 40; ply++) {
        visit(on, node, &position);
        fpl_move move = random_move(position, &seed);
        fpl_pgn_node child = FPL_PGN_NO_NODE;
        STEP(on, fpl_pgn_node_add_move(on->pgn, node, move, &child, &on->error));
        STEP(on, fpl_pgn_node_promote(on->pgn, child, &on->error));
        if (ply % 4 == 0) annotate(on, child, ply);
        node = child;
    }
    write_pgn(on);
    STEP(on, fpl_pgn_node_truncate(on->pgn, fpl_pgn_node_parent(on->pgn, node), &on->error));
    STEP(on, fpl_pgn_node_remove(on->pgn, fpl_pgn_game_end(on->pgn), &on->error));
    visit(on, fpl_pgn_game_end(on->pgn), &position);
}

static void count_fault(void *context, const fpl_error *fault, bool is_warning) {
    (void)is_warning;
    ((stage *)context)->events += fault->status != FPL_ERROR_MEMORY;
}

static const struct {
    const char *text;
    fpl_status status;
} pgn_games[] = {
    {"[Event \"plain\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n\n", FPL_OK},
    {"{a} [FEN \"1r2k3/8/8/8/8/8/8/4K3 w qK -\"] [Long \"................................................\"]"
     "1. Kd1+ $1 {b} (1. Kd2 {\xE9} ({c} 1. Ke2)) {d} O-O-O+ 1-0\n\n",
     FPL_OK},
    {"[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *\n\n", FPL_OK},
    {"[Variant \"Atomic\"]\n[FEN \"1rk5/8/8/8/8/8/8/1RK5 w Qq -\"]\n\n1. O-O-O *\n\n", FPL_OK},
    {"[Red \"a\"]\n[Black \"b\"]\n\n1. 炮二平五 H8+7 *\n\n", FPL_OK},
    {"図：a\n手合割：香落ち\n1 ３四歩(33) (0:01/0:00:01)\n*b\n2 投了\n変化：2手\n2 ７六歩(77)\n\n", FPL_OK},
    {"V2.2\nN+a\nPI82HI\n-\n-3334FU,T3\n%TORYO\n\n", FPL_OK},
    {"[Event \"illegal\"]\n\n1. e4 e5 2. Ke3 *\n\n", FPL_ERROR_ILLEGAL},
    {"[FEN \"8/8/8/8/8/8/8/8 w\"]\n\n*\n\n", FPL_ERROR_POSITION},
    {"[Event \"German\"]\n\n1. Sf3 Sf6 *\n\n", FPL_ERROR_SYNTAX},
    {"[Variant \"Chess960\"]\n[FEN \"" START_FEN "\"]\n\n1. d4 (1. c4 (1. a3 (1. b3))) ; rest\nd5!? *\n\n", FPL_OK},
};

typedef struct pgn_input {
    story text;
    bool is_streamed;
} pgn_input;

static void read_pgn(stage *on, const void *given) {
    const pgn_input *input = given;
    drip source = {.text = input->text.data, .length = input->text.length, .step = 100};
    STEP(on, fpl_catalog_new(&on->catalog, &on->allocator, &on->error));
    fpl_pgn_reader_options options = {
        .size = sizeof options, .allocator = on->allocator, .diagnostics = {count_fault, on}, .catalog = on->catalog};
    if (input->is_streamed)
        STEP(on, fpl_pgn_reader_new(&on->reader, read_drip, &source, &options, &on->error));
    else
        STEP(on, fpl_pgn_reader_from_memory(&on->reader, source.text, source.length, &options, &on->error));
    for (size_t i = 0; i <= COUNT_OF(pgn_games); i++) {
        fpl_status status = i < COUNT_OF(pgn_games) ? pgn_games[i].status : FPL_OK;
        if (ENDS_SCRIPT(on, status, fpl_pgn_reader_next(on->reader, &on->pgn, &on->error))) return;
        const fpl_position *end = NULL;
        if (status == FPL_OK) visit(on, fpl_pgn_game_end(on->pgn), &end);
        if (status == FPL_OK) write_pgn(on);
        size_t length = 0;
        if (end && fpl_variant_tradition(fpl_position_variant(end)) == FPL_TRADITION_SHOGI)
            STEP(on, fpl_pgn_game_write_kif(on->pgn, 0, NULL, 0, &length, &on->error));
        witness(on, length);
    }
    (void)ENDS_SCRIPT(on, FPL_END, fpl_pgn_reader_next(on->reader, &on->pgn, &on->error));
}

static void read_batches(stage *on, const void *given) {
    const char *text = given;
    fpl_pgn_reader_options options = {.size = sizeof options, .allocator = on->allocator};
    STEP(on, fpl_pgn_reader_from_memory(&on->reader, text, strlen(text), &options, &on->error));
    for (size_t i = 0; i < 2; i++) {
        const fpl_pgn_batch *batch = NULL;
        fpl_pgn_game *header = NULL;
        if (ENDS_SCRIPT(on, FPL_OK, fpl_pgn_reader_next_batch(on->reader, &batch, &on->error))) return;
        STEP(on, fpl_pgn_reader_batch_game(on->reader, 0, &header, &on->error));
    }
}

static void read_text(stage *on, const void *given) {
    drip source = {.text = given, .length = strlen(given), .step = 100};
    fpl_text_reader *reader = NULL;
    char text[8];
    size_t length = 0;
    STEP(on, fpl_text_reader_new(&reader, read_drip, &source, &on->allocator, &on->error));
    STEP(on, fpl_text_reader_read(reader, text, sizeof text, &length, &on->error));
    assert_int_equal(length, strlen(given));
    fpl_text_reader_free(reader);
}

static story as_utf16(const story *text) {
    story wide = {0};
    add_text(&wide, "\xFF\xFE");
    for (size_t at = 0; at < text->length;) {
        uint32_t code = 0;
        size_t size = fpl_utf8_decode(text->data + at, text->length - at, &code);
        if (size == 0) code = (unsigned char)text->data[at]; /* Latin-1 */
        add_bytes(&wide, (const char[]){(char)(code & 255), (char)(code >> 8)}, 2);
        at += size > 0 ? size : 1;
    }
    return wide;
}

TEST(pgn) {
    for_each_variant(edit_pgn);
    story text = {0};
    for (size_t i = 0; i < COUNT_OF(pgn_games); i++) add_text(&text, pgn_games[i].text);
    add_text(&text, "[Event \"long\"]\n\n");
    add_repeated(&text, "Nf3 Nf6 Ng1 Ng8 ", 50);
    add_text(&text, "{");
    add_repeated(&text, "longer than the reader's window ", 5000);
    add_text(&text, "} *\n");
    story wide = as_utf16(&text);
    const pgn_input inputs[] = {{text, false}, {text, true}, {wide, false}, {wide, true}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) fail_each_allocation(read_pgn, &inputs[i]);
    fail_each_allocation(read_batches, "[Result \"*\"]\n\n1. e4 *\n\n1. d4 (1. c4) *");
    fail_each_allocation(read_text, "e4");
    free(wide.data);
    free(text.data);
}

static fpl_status read_memory(void *context, uint64_t offset, void *out, size_t length, fpl_error *error) {
    (void)error;
    memcpy(out, (const char *)context + offset, length);
    return FPL_OK;
}

static void query_record(stage *on, const void *given) {
    static const char *const tests[][2] = {
        {"white", "a"}, {"eco", "A,B,C,D,E"}, {"tag", "Delay>1"}, {"material", "KvK"}, {"pattern", "*/*/*/*/*/*/*/*"}};
    fpl_time_control control = {1, {{.bonus_kind = FPL_SIMPLE_DELAY, .time = 9000, .bonus = 2000}}};
    fpl_game_options playing = {.size = sizeof playing, .names = {"A", "B"}, .clocks = {&control, &control}};
    start_from(on, given);
    STEP(on, fpl_game_new(&on->game, on->position, &playing, &on->error));
    STEP(on, fpl_pgn_game_from_game(&on->pgn, on->game, &on->error));
    STEP(on, fpl_pgn_game_set_tag(on->pgn, "ECO", "E00", &on->error));
    fpl_query_options options = {.size = sizeof options, .allocator = on->allocator};
    fpl_query *query = NULL;
    fpl_pgn_node found = FPL_PGN_NO_NODE;
    STEP(on, fpl_query_new(&query, &options, &on->error));
    for (size_t i = 0; i < COUNT_OF(tests); i++) STEP(on, fpl_query_add(query, tests[i][0], tests[i][1], &on->error));
    STEP(on, fpl_query_add_position(query, on->position, 0, &on->error));
    STEP(on, fpl_query_match(query, on->pgn, &found, &on->error));
    assert_int_equal(found, FPL_PGN_ROOT);
    fpl_query_free(query);
}

static void update_record(stage *on, const void *name) {
    start(on, name);
    start_game(on);
    command(on, FPL_COMMAND_RESIGN, FPL_NO_MOVE, 10);
    STEP(on, fpl_pgn_game_new(&on->pgn, on->position, &on->error));
    fpl_pgn_tag_groups groups = FPL_PGN_NAME_TAGS | FPL_PGN_TIME_CONTROL_TAGS | FPL_PGN_ENDING_TAGS;
    if (ENDS_SCRIPT(on, FPL_OK, fpl_pgn_game_set_tags_from(on->pgn, on->game, groups, &on->error))) return;
    assert_string_equal(fpl_pgn_game_result(on->pgn), "0-1");
}

TEST(records_and_queries) {
    fail_each_allocation(update_record, "standard");
    fail_each_allocation(query_record, "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
}

static void make_book(stage *on, const void *given) {
    enum { ENTRIES = 1030 }; /* enough to outgrow the builder's first room */
    static char bytes[ENTRIES * FPL_BOOK_ENTRY_BYTES];
    start_from(on, given);
    fpl_move move = move_of(on->position, "e4");
    uint64_t key = fpl_position_polyglot_key(on->position);
    STEP(on, fpl_book_builder_new(&on->book_builder, &on->allocator, &on->error));
    for (uint64_t i = 0; i < ENTRIES; i++)
        STEP(on, fpl_book_builder_add(on->book_builder, key + i, move, 1, &on->error));
    assert_int_equal(fpl_book_builder_write(on->book_builder, 1, bytes, sizeof bytes), sizeof bytes);
    STEP(on, fpl_book_new(&on->book, read_memory, bytes, sizeof bytes, &on->allocator, &on->error));
    fpl_move chosen = FPL_NO_MOVE;
    STEP(on, fpl_book_choose(on->book, on->position, 0, &chosen, &on->error));
    assert_int_equal(chosen, move);
    size_t count = 0;
    STEP(on, fpl_book_moves(on->book, on->position, NULL, 0, &count, &on->error));
    assert_int_equal(count, 1);
}

TEST(books) {
    fail_each_allocation(make_book, START_FEN);
}

static void name_openings(stage *on, const void *given) {
    start_from(on, START_FEN);
    STEP(on, fpl_position_play(on->position, move_of(on->position, "e4"), &on->error));
    on->other = position_of(fen_of(on->position).text);
    STEP(on, fpl_position_play(on->position, move_of(on->position, "h5"), &on->error));
    STEP(on, fpl_openings_new(&on->openings, &on->allocator, &on->error));
    STEP(on, fpl_openings_read(on->openings, TEXT(given), 0, &on->error));
    const fpl_opening *found = NULL;
    STEP(on, fpl_openings_find_last(on->openings, on->position, &found, &on->error));
    assert_string_equal(found ? found->name : "", "King's Pawn");
}

TEST(openings) {
    const char *starts[] = {"B00\tKing's Pawn\te4\nA04\tLong\t", "[Opening \"King's Pawn\"] e4 *\n[Opening \"Long\"] "};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        story text = {0};
        add_text(&text, starts[i]);
        add_repeated(&text, "Nf3 Nf6 Ng1 Ng8 ", LONG_GAME / 4);
        add_text(&text, "Nf3 *");
        fail_each_allocation(name_openings, text.data);
        free(text.data);
    }
}

static void ask_coach(stage *on, const void *given) {
    start_from(on, given);
    fpl_move quiet = move_of(on->position, "h3");
    fpl_move fork[3];
    const char *names[] = {"Nc7+", "Kd7", "Nxa8"};
    for (size_t i = 0; i < COUNT_OF(fork); i++) {
        fork[i] = move_of(on->position, names[i]);
        STEP(on, fpl_position_play(on->position, fork[i], &on->error));
    }
    for (size_t i = 0; i < COUNT_OF(fork); i++) fpl_position_undo(on->position);
    fpl_search_line played = {.moves = &quiet, .length = 1, .centipawns = -200};
    fpl_search_line best = {.moves = fork, .length = COUNT_OF(fork), .centipawns = 300};
    fpl_explanation facts;
    char text[64];
    STEP(on, fpl_coach_explain_line(on->position, &best, &facts, text, sizeof text, &on->error));
    assert_string_equal(text, "forks the king and the rook on a8, and wins a rook");
    STEP(on, fpl_coach_explain_mistake(on->position, &played, &best, &facts, text, sizeof text, &on->error));
    assert_string_equal(text, "misses a knight fork on c7, which wins a rook");
    size_t length = 0;
    STEP(on, fpl_coach_hint(on->position, &best, text, sizeof text, &length, &on->error));
}

static void review_move(stage *on, const void *name) {
    start(on, name);
    fpl_search_options small = {.size = sizeof small, .allocator = on->allocator, .table_bytes = 1};
    STEP(on, fpl_search_new(&on->search, &small, &on->error));
    fpl_review_options options = {.size = sizeof options, .search = on->search, .depth = 1};
    fpl_move move = move_of(on->position, "Nh3");
    fpl_review *review = NULL;
    if (ENDS_SCRIPT(on, FPL_OK, fpl_coach_review(&review, on->position, &move, 1, &options, &on->error))) return;
    witness(on, review->best.moves[0]);
    fpl_review_free(review);
}

TEST(coach) {
    fail_each_allocation(review_move, "standard");
    fail_each_allocation(review_move, "crazyhouse");
    fail_each_allocation(ask_coach, "r3k3/7p/8/3N4/8/8/7P/4K3 w - -");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_and_setups),
        cmocka_unit_test(verdicts),
        cmocka_unit_test(searches),
        cmocka_unit_test(weights_and_learning),
        cmocka_unit_test(resumed_learning),
        cmocka_unit_test(catalogs_and_builders),
        cmocka_unit_test(games),
        cmocka_unit_test(pgn),
        cmocka_unit_test(records_and_queries),
        cmocka_unit_test(books),
        cmocka_unit_test(openings),
        cmocka_unit_test(coach),
    };
    if (fpl_catalog_new(&ready_made, NULL, NULL) != FPL_OK) return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fpl_catalog_free(ready_made);
    return failures;
}
