#include "support/testing.h"

enum { LINE_ROOM = 80, WINNING = 500 };

typedef struct written_line {
    fpl_move moves[LINE_ROOM];
    fpl_search_line line;
} written_line;

static const fpl_search_line *read_line(written_line *out, const fpl_position *start, const char *text,
                                        int32_t centipawns, int32_t mate) {
    fpl_position *position = NULL;
    assert_ok(fpl_position_clone(&position, start, NULL));
    play_all(position, text);
    out->line = (fpl_search_line){.moves = out->moves, .centipawns = centipawns, .mate = mate};
    for (size_t ply = fpl_position_plies(start); ply < fpl_position_plies(position); ply++)
        out->moves[out->line.length++] = fpl_position_move_at(position, ply);
    fpl_position_free(position);
    return &out->line;
}

typedef struct explanation {
    fpl_explanation facts;
    char text[256];
} explanation;

static void check_facts(const explanation *told) {
    assert_int_equal(told->facts.text_length, strlen(told->text));
    assert_int_equal(told->facts.motif == FPL_MOTIF_NONE, told->text[0] == '\0');
    assert_int_equal(told->facts.kind == FPL_EXPLANATION_NONE, told->text[0] == '\0');
}

static explanation explain_line(const fpl_position *position, const fpl_search_line *line) {
    explanation told = {.text = "unset"};
    assert_ok(fpl_coach_explain_line(position, line, &told.facts, told.text, sizeof told.text, NULL));
    check_facts(&told);
    return told;
}

static explanation explain_mistake(const fpl_position *position, const fpl_search_line *played,
                                   const fpl_search_line *best) {
    explanation told = {.text = "unset"};
    assert_ok(fpl_coach_explain_mistake(position, played, best, &told.facts, told.text, sizeof told.text, NULL));
    check_facts(&told);
    return told;
}

typedef struct example {
    const char *fen, *before, *moves;
    int32_t centipawns, mate;
    const char *text;
} example;

static void check_examples(const example *examples, size_t count) {
    for (const example *one = examples; one < examples + count; one++) {
        fpl_position *position = position_of(one->fen);
        play_all(position, one->before);
        written_line room;
        const fpl_search_line *line = read_line(&room, position, one->moves, one->centipawns, one->mate);
        assert_string_equal(explain_line(position, line).text, one->text);
        fpl_position_free(position);
    }
}

#define FORK "r3k3/7p/8/3N4/8/8/7P/4K3 w - -"
#define BACK_RANK "6k1/5ppp/8/8/8/8/8/R3K3 w - -"

TEST(each_motif_is_named) {
    static const example examples[] = {
        {FORK, "", "Nc7+ Kd7 Nxa8 h5", WINNING, 0, "forks the king and the rook on a8, and wins a rook"},
        {"3q3k/6p1/8/6N1/8/8/8/K6R b - -", "Kg8", "Rh8+ Kxh8 Nf7+ Kg8 Nxd8 g6", WINNING, 0,
         "sets up a knight fork on f7 after Rh8+ Kxh8, which wins the queen for a rook"},
        {"4k3/8/2q5/8/P7/8/8/4KB2 w - -", "", "Bb5 Qxb5 axb5 Kd7", WINNING, 0,
         "pins the queen on c6 to the king, and wins the queen for a bishop"},
        {"4k3/8/3p4/4n3/8/8/5P2/K3R3 w - -", "", "f4 Kd7 fxe5 dxe5 Rxe5", WINNING, 0,
         "attacks the pinned knight on e5, and wins a knight"},
        {"4k3/8/4p3/3n4/8/8/8/K2QR3 w - -", "", "Qxd5 Ke7 Kb1", WINNING, 0,
         "wins a knight, as the pawn on e6 is pinned to the king"},
        {"4q3/8/8/4k3/8/8/8/K6R w - -", "", "Re1+ Kd4 Rxe8 Kd5", WINNING, 0,
         "skewers the king and the queen on e8, and wins the queen"},
        {"3q2k1/5ppp/8/8/8/3B4/8/K2R4 w - -", "", "Bxh7+ Kxh7 Rxd8 g6", WINNING, 0,
         "wins the queen and a pawn for a bishop with a discovered attack on the queen on d8"},
        {"4k3/q7/8/4N3/8/8/8/4RK2 w - -", "", "Nc6+ Kd7 Nxa7 Kc7", WINNING, 0,
         "wins the queen with a discovered check"},
        {"4k3/8/8/8/8/8/bPP5/2K5 w - -", "", "b3 Bxb3 cxb3 Kd7", WINNING, 0, "wins a bishop for a pawn"},
        {"4k3/8/8/8/8/1P6/b1P5/2K5 w - -", "", "Kb2 Bxb3 cxb3 Kd7", WINNING, 0, "traps the bishop on a2"},
        {"r5k1/5ppp/8/8/n7/3B4/8/1K1Q4 w - -", "", "Qh5 g6 Qb5 Kg7", WINNING, 0, ""},
        {"5rk1/5ppp/8/n7/8/3B4/8/1K1Q4 w - -", "", "Qh5 g6 Qxa5 Kg7", WINNING, 0,
         "threatens mate on h7, and wins a knight"},
        {"4k3/8/8/3b4/8/8/7P/3RK3 w - -", "", "Rxd5 Ke7", WINNING, 0, "takes the undefended bishop on d5"},
        {"8/8/8/P7/8/8/8/K6k w - -", "", "a6 Kg2 a7 Kf3 a8=Q+ Ke3", WINNING, 0, "gets the pawn on a5 promoted"},
        {"6k1/6pp/5n2/3b2B1/8/8/7P/3R2K1 w - -", "", "Bxf6 gxf6 Rxd5 Kf7", WINNING, 0,
         "takes the defender of the bishop on d5, and wins a knight"},
        {"6k1/6pp/5n2/3b4/6P1/8/7P/3R2K1 w - -", "", "g5 Ne8 Rxd5 Kf7", WINNING, 0,
         "drives away the defender of the bishop on d5, and wins a bishop"},
        {"7k/1b1r2pp/8/3n4/8/2N5/7P/1R4K1 w - -", "", "Nxd5 Rxd5 Rxb7 h6", WINNING, 0,
         "wins a bishop, as the rook on d7 cannot guard both d5 and the bishop on b7"},
        {"5rk1/5pPp/8/8/1p6/2P5/4N2P/6K1 b - -", "bxc3", "gxf8=Q+ Kxf8 Nxc3 h6", WINNING, 0,
         "wins a rook for a pawn with the in-between move gxf8=Q+"},
        {BACK_RANK, "", "Ra8#", 0, 1, "gives a back-rank mate in one"},
        {"6rk/6pp/8/6N1/8/8/8/K7 w - -", "", "Nf7#", 0, 1, "gives a smothered mate in one"},
        {"7k/8/8/8/8/8/R7/1R2K3 w - -", "", "Ra7 Kg8 Rb8#", 0, 2, "mates in two"},
        {"6rk/6pp/8/8/5N2/8/8/K6R w - -", "", "Ng6#", 0, 1,
         "gives a smothered mate in one, as the pawn on h7 is pinned"},
        {"6k1/3q2p1/8/8/4N3/8/8/K5R1 w - -", "", "Nf6+ Kf7 Nxd7 Ke7", WINNING, 0,
         "forks the king and the queen on d7, and wins the queen, as the pawn on g7 is pinned"},
        {"6k1/6p1/8/7Q/8/8/qr6/7K w - -", "", "Qe8+ Kh7 Qh5+ Kg8", 0, 0, "draws by perpetual check"},
        {"7k/8/8/8/8/6q1/R7/7K w - -", "", "Rh2+ Kg7 Rh7+ Kxh7", 0, 0, "draws by stalemate"},
        {START_FEN, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "dxc6 O-O", 0, 0, "takes back on c6"},
    };
    check_examples(examples, COUNT_OF(examples));
}

TEST(what_the_line_does_not_prove_is_not_said) {
    static const example examples[] = {
        /* The forking knight is taken; the forked rook is left alone; the line stops short. */
        {"r3k3/7p/1b6/3N4/8/8/7P/4K3 w - -", "", "Nc7+ Bxc7", -WINNING, 0, ""},
        {FORK, "", "Nc7+ Kd7 Nb5 Ra5", 0, 0, ""},
        {FORK, "", "Nc7+", WINNING, 0, ""},
        /* The line ends in the middle of an exchange. */
        {"3rk3/8/8/8/8/8/8/3RK3 w - -", "", "Rxd8+", 30, 0, ""},
        /* A skewer that only trades rooks, and a pin from which the piece gets away. */
        {"4r3/3b4/8/4k3/8/8/8/K6R w - -", "", "Re1+ Kd4 Rxe8 Bxe8", -30, 0, ""},
        {"4k3/3p4/4n3/8/8/8/8/K6R w - -", "", "Re1 Kd8 Kb1 Nc5", 30, 0, ""},
        /* The rook is won by the first move; the fork that it also makes only trades queens. */
        {"6k1/6pp/1q6/8/6n1/8/3Q1RPP/6K1 b - -", "", "Qxf2+ Qxf2 Nxf2 Kxf2 Kf7", WINNING, 0, "wins the exchange"},
        /* A mate that is claimed but not shown, or shown but not forced. */
        {BACK_RANK, "", "Ra7 h6", 0, 2, ""},
        {BACK_RANK, "", "Ra7 Kh8 Ra8#", WINNING, 0, ""},
        /* A capture on the way to being mated. */
        {"r5k1/8/8/8/3p4/2B5/5PPP/6K1 w - -", "", "Bxd4", 0, -3, ""},
    };
    check_examples(examples, COUNT_OF(examples));
}

static explanation mistake(const char *fen, const char *played, int32_t after, const char *best, int32_t before) {
    fpl_position *position = position_of(fen);
    written_line rooms[2];
    explanation told = explain_mistake(position, read_line(&rooms[0], position, played, after, 0),
                                       read_line(&rooms[1], position, best, before, 0));
    fpl_position_free(position);
    return told;
}

TEST(a_mistake_allows_or_misses) {
    static const struct {
        const char *fen, *played, *best, *text;
        uint32_t plies;
    } allowed[] = {
        {"4k3/8/8/8/8/1n6/7P/R3K3 w - -", "h3 Nxa1 Kd2 Nb3+", "Rb1", "leaves the rook on a1 hanging", 1},
        {"r3k3/8/8/8/8/1N6/8/R3K3 w - -", "Nd2 Rxa1+ Ke2 Ra8", "Ke2", "leaves the rook on a1 undefended", 1},
        {"rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -", "Qg4 Bxg4 Be2", "e5", "hangs the queen on g4", 1},
        {"r3k3/7p/8/3N4/8/8/7P/4K3 b - -", "h6 Nc7+ Kd7 Nxa8 h5", "Kd7", "allows a knight fork on c7, and loses a rook",
         3},
    };
    for (size_t i = 0; i < COUNT_OF(allowed); i++) {
        explanation told = mistake(allowed[i].fen, allowed[i].played, -WINNING, allowed[i].best, 0);
        assert_string_equal(told.text, allowed[i].text);
        assert_int_equal(told.facts.kind, FPL_EXPLANATION_ALLOWS);
        assert_int_equal(told.facts.plies, allowed[i].plies);
    }
    assert_string_equal(mistake("7k/8/5K2/6Q1/8/8/8/8 w - -", "Qg6", 0, "Qg4", WINNING).text, "gives stalemate");
    const char *exchange = "r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq -";
    assert_string_equal(mistake(exchange, "Bxc6 dxc6 O-O", -100, "Ba4", 0).text, "");

    fpl_position *position = position_of("7k/8/8/8/8/8/R7/1R2K3 w - -");
    written_line rooms[2];
    explanation told = explain_mistake(position, read_line(&rooms[0], position, "Ke2", WINNING, 0),
                                       read_line(&rooms[1], position, "Ra7 Kg8 Rb8#", 0, 2));
    assert_string_equal(told.text, "misses mate in two");
    assert_int_equal(told.facts.kind, FPL_EXPLANATION_MISSES);
    assert_int_equal(told.facts.plies, 3);
    fpl_position_free(position);
}

TEST(what_is_not_material_is_named_where_only_one_line_has_it) {
    static const struct {
        const char *fen, *played, *best, *text;
    } examples[] = {
        {"4k3/5p2/4n3/8/8/8/7P/4R1K1 w - -", "Rxe6+ fxe6 h4 Ke7", "h4 Ke7 h5 Kf6",
         "makes a bad trade on e6, and loses the exchange"},
        {"r5k1/6pp/8/1P6/8/8/6PP/1R4K1 b - -", "h6 b6 Kh7 b7 Rb8 h3", "Rb8 h3 Kf7 h4 Ke7",
         "lets a passed pawn through to b7"},
        {"6k1/pp3ppp/3p1n2/4p3/4P3/2N5/PP3PPP/6K1 b - -", "Ng4 Nd5 Kf8 h3 Nh6", "Kf8 Kf1 Ke7 Ke2 Ke6",
         "gives a knight the outpost on d5"},
        {"r5k1/pp3ppp/8/8/8/8/PP3PPP/3R2K1 b - -", "h6 Rd7 Rb8 g3 g6", "Kf8 g3 Ke7 Kg2 h6", "lets a rook in on d7"},
        {"r5k1/pp3ppp/8/8/8/8/PP3PPP/R5K1 b - -", "h6 Rd1 Kf8 g3 Ke7", "Rd8 Kf1 g6 Ke2 Kg7",
         "gives a rook the open d-file"},
        {"r5k1/ppp2ppp/5n2/6B1/8/8/PPP2PPP/R5K1 b - -", "a6 Bxf6 gxf6 Kf1 Kg7", "Nd7 Kf1 f6 Be3 Kf7",
         "leads to doubled pawns on the f-file"},
        {"3q2k1/6pp/8/8/8/8/6PP/1Q4K1 b - -", "Qh4 Qb8+ Kf7 Qb7+ Kg6 g3", "h6 h3 Kh8 Kh2 Qe7",
         "exposes the king to checks"},
        {"3r2k1/5ppp/8/8/8/3B4/5PPP/3Q2K1 b - -", "Rf8 Qh5 g6 Qh4 Re8", "g6 h3 Kg7 Kh2 h6",
         "allows a threat of mate on h7"},
        {"8/3r1k2/8/8/8/4K3/1P1R4/8 b - -", "Rxd2 Kxd2 Ke6 Kc3", "Rb7 Kd4 Ke6 Kc5",
         "leads to a trade into a level pawn ending"},
        /* What was there at the start is no news when it comes back. */
        {"r5k1/p2R1ppp/1p6/8/8/8/PP3PPP/6K1 b - -", "h6 Rd6 g6 Rd7 h5 g3 Kg7", "Kf8 g3 h6 Kg2 g6", ""},
        {"6k1/pp3ppp/3p4/3Np3/4P3/8/PP3PPP/6K1 b - -", "h6 Nc3 g6 Nd5 h5 g3 Kg7", "Kf8 g3 h6 Kg2 g6", ""},
        /* The rook comes in either way. */
        {"r5k1/pp3ppp/8/8/8/8/PP3PPP/3R2K1 b - -", "h6 Rd7 Rb8 g3 g6", "g6 Rd7 Rb8 g3 Kg7", ""},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        assert_string_equal(mistake(examples[i].fen, examples[i].played, -30, examples[i].best, 120).text,
                            examples[i].text);
    /* A file does not explain a swing of five. */
    assert_string_equal(mistake(examples[4].fen, examples[4].played, -WINNING, examples[4].best, 0).text, "");
}

TEST(a_variants_own_goal_is_a_reason) {
    static const struct {
        const char *variant, *fen, *played, *best, *text;
    } examples[] = {
        {"threecheck", "4k3/8/8/8/8/8/7P/R5K1 b - - 3+3 0 1", "Kd8 Ra8+ Kd7 h3 Kd6", "Kf7 h3 Kg6 h4 Kh6",
         "lets the opponent bring the checks needed down to two"},
        {"kingofthehill", "8/7p/k7/8/8/8/3K3P/8 b - -", "h6 Kd3 h5 h3 h4", "Kb5 h3 h6 h4 h5",
         "allows a threat to win on "},
        {"antichess", "r7/8/8/8/8/8/1R5P/2R5 b - -", "Ra7 Ra2 Rxa2 Rc2 Rxc2", "Ra6 h3 Ra5 h4 Ra6",
         "lets the opponent force two captures in a row"},
    };
    fpl_catalog *catalog = NULL;
    assert_ok(fpl_catalog_new(&catalog, NULL, NULL));
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const fpl_variant *variant = NULL;
        assert_ok(fpl_catalog_find(catalog, examples[i].variant, strlen(examples[i].variant), &variant, NULL));
        fpl_position *position = position_in(variant, examples[i].fen, FPL_BACKEND_AUTO);
        written_line rooms[2];
        explanation told = explain_mistake(position, read_line(&rooms[0], position, examples[i].played, -150, 0),
                                           read_line(&rooms[1], position, examples[i].best, 0, 0));
        assert_int_equal(told.facts.motif, FPL_MOTIF_VARIANT_GOAL);
        assert_memory_equal(told.text, examples[i].text, strlen(examples[i].text));
        fpl_position_free(position);
    }
    fpl_catalog_free(catalog);
}

TEST(a_hint_gives_the_idea_and_not_the_move) {
    static const example examples[] = {
        {FORK, "", "Nc7+ Kd7 Nxa8 h5", WINNING, 0, "Look for a fork: one piece that attacks two."},
        {BACK_RANK, "", "Ra8#", 0, 1, "Look for a mate on the back rank."},
        {START_FEN, "e4 e5 Nf3 Nc6 Bb5 a6", "Ba4 Nf6", 0, 0, "One of your pieces is attacked."},
        {START_FEN, "e4 e5 Bc4 Nc6 Qh5", "g6 Qf3", 0, 0, "Your opponent threatens to win at once."},
        {START_FEN, "e4 e5", "Nf3 Nc6", 0, 0, "Bring a piece off your back rank."},
        {START_FEN, "", "", 0, 0, ""},
    };
    for (const example *one = examples; one < examples + COUNT_OF(examples); one++) {
        fpl_position *position = position_of(one->fen);
        play_all(position, one->before);
        written_line room;
        char text[128];
        size_t length = 0;
        assert_ok(fpl_coach_hint(position, read_line(&room, position, one->moves, one->centipawns, one->mate), text,
                                 sizeof text, &length, NULL));
        assert_string_equal(text, one->text);
        assert_int_equal(length, strlen(one->text));
        fpl_position_free(position);
    }
}

TEST(the_facts_do_not_depend_on_the_room_for_the_text) {
    const char *whole = "forks the king and the queen on d7, and wins the queen, as the pawn on g7 is pinned";
    fpl_position *position = position_of("6k1/3q2p1/8/8/4N3/8/8/K5R1 w - -");
    written_line room;
    const fpl_search_line *line = read_line(&room, position, "Nf6+ Kf7 Nxd7 Ke7", WINNING, 0);
    for (size_t capacity = 0; capacity <= strlen(whole) + 1; capacity++) {
        char text[128];
        memset(text, '#', sizeof text);
        fpl_explanation facts;
        assert_ok(fpl_coach_explain_line(position, line, &facts, capacity ? text : NULL, capacity, NULL));
        assert_int_equal(facts.kind, FPL_EXPLANATION_ACHIEVES);
        assert_int_equal(facts.motif, FPL_MOTIF_FORK);
        assert_int_equal(facts.supporting_motif, FPL_MOTIF_PIN);
        assert_int_equal(facts.text_length, strlen(whole));
        assert_int_equal(text[capacity], '#');
        assert_true(capacity == 0 || (strlen(text) == capacity - 1 && memcmp(text, whole, capacity - 1) == 0));
    }
    fpl_position_free(position);
}

TEST(a_mistake_must_be_a_legal_move) {
    fpl_position *position = position_of(FORK);
    fpl_move move = fpl_move_of(FPL_MOVE_NORMAL, square("e1"), square("e3"), FPL_NO_TYPE);
    fpl_search_line illegal = {.moves = &move, .length = 1};
    fpl_search_line empty = {0};
    explanation told = {.text = "unset"};
    fpl_error error;
    assert_int_equal(
        fpl_coach_explain_mistake(position, &empty, &empty, &told.facts, told.text, sizeof told.text, NULL),
        FPL_ERROR_ARGUMENT);
    assert_int_equal(
        fpl_coach_explain_mistake(position, &illegal, &empty, &told.facts, told.text, sizeof told.text, &error),
        FPL_ERROR_ILLEGAL);
    assert_int_equal(error.reason, FPL_REASON_BAD_PATTERN);
    assert_string_equal(told.text, "unset");
    assert_string_equal(explain_line(position, &illegal).text, "");
    assert_string_equal(explain_line(position, &empty).text, "");
    fpl_position_free(position);
}

TEST(a_mistake_is_blamed_only_for_the_difference) {
    assert_string_equal(mistake(FORK, "h3 Kd7", -200, "Nc7+ Kd7 Nxa8 h5", 300).text,
                        "misses a knight fork on c7, which wins a rook");
    const char *to_parry = "r3k3/7p/8/3N4/8/8/7P/4K3 b - -";
    assert_string_equal(mistake(to_parry, "h6 Nc7+ Kd7 Nxa8 h5", -300, "Kd7 Ke2", 200).text,
                        "allows a knight fork on c7, and loses a rook");
    /* The rook is lost, or won, either way. */
    assert_string_equal(mistake(to_parry, "h6 Nc7+ Kd7 Nxa8 h5", -500, "h5 Nc7+ Kd7 Nxa8 h4", -300).text, "");
    assert_string_equal(mistake(FORK, "h3 h6 Nc7+ Kd7 Nxa8 h5", 100, "Nc7+ Kd7 Nxa8 h5", 300).text, "");
    /* A pawn does not explain a swing of five. */
    const char *pawn = "4k3/8/8/3p4/8/8/7P/3RK3 w - -";
    assert_string_equal(mistake(pawn, "h3 Ke7", 400, "Rxd5 Ke7", 500).text, "fails to take the undefended pawn on d5");
    assert_string_equal(mistake(pawn, "h3 Ke7", 0, "Rxd5 Ke7", 500).text, "");
}

TEST(variants_get_only_what_their_rules_prove) {
    static const struct {
        const char *variant, *fen, *moves;
        int32_t mate;
        const char *text;
    } examples[] = {
        {"kingofthehill", "k7/8/8/8/8/8/4K3/8 w - -", "Ke3 Kb8 Ke4", 2, "wins the game in two"},
        {"crazyhouse", "6k1/5ppp/8/8/8/8/8/4K3[R] w - -", "R@a8#", 1, "mates in one"},
        {"antichess", "8/8/8/8/8/r7/8/1R6 w - -", "Ra1 Rxa1", 1, "wins the game in one"},
        {"kingofthehill", "4k3/8/8/3b4/8/8/7P/3RK3 w - -", "Rxd5 Ke7 h3 Ke6", 0, "takes the undefended bishop on d5"},
        {"atomic", "4k3/8/8/3b4/8/8/7P/3RK3 w - -", "Rxd5 Ke7 h3 Ke6", 0, ""},
        {"antichess", "4k3/8/8/3b4/8/8/7P/3RK3 w - -", "Rxd5 Ke7 h3 Kf6", 0, ""},
        {"kingofthehill", FORK, "Nc7+ Kd7 Nxa8 h5", 0, "forks the king and the rook on a8, and wins a rook"},
        {"atomic", "4k3/8/3r4/3b4/8/8/7P/3RK3 w - -", "Rxd5 Ke7 h3 Ke6", 0, "wins a bishop"},
        {"capablanca", "4k5/10/10/3c6/10/10/9P/3R1K4 w - -", "Rxd5 Ke7 j3 Ke6", 0,
         "takes the hanging chancellor on d5"},
        {"crazyhouse", "r3k3/7p/8/8/8/8/7P/4K3[N] w - -", "N@c7+ Kd7 Nxa8 h5", 0,
         "forks the king and the rook on a8, and wins a rook"},
    };
    fpl_catalog *catalog = NULL;
    assert_ok(fpl_catalog_new(&catalog, NULL, NULL));
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const fpl_variant *variant = NULL;
        assert_ok(fpl_catalog_find(catalog, examples[i].variant, strlen(examples[i].variant), &variant, NULL));
        fpl_position *position = position_in(variant, examples[i].fen, FPL_BACKEND_AUTO);
        written_line room;
        const fpl_search_line *line = read_line(&room, position, examples[i].moves, WINNING, examples[i].mate);
        assert_string_equal(explain_line(position, line).text, examples[i].text);
        fpl_position_free(position);
    }
    fpl_catalog_free(catalog);
}

static fpl_grade grade_of(int32_t best, int32_t best_mate, int32_t played, int32_t played_mate) {
    const fpl_move moves[] = {1, 2};
    return fpl_coach_grade(&(fpl_search_line){.moves = moves, .length = 1, .centipawns = played, .mate = played_mate},
                           &(fpl_search_line){.moves = moves + 1, .length = 1, .centipawns = best, .mate = best_mate});
}

TEST(winning_chances_follow_the_logistic_curve) {
    static const struct {
        int32_t centipawns, mate;
        double chances;
    } points[] = {{0, 0, 50},          {250, 0, 73.10585786300048}, {-777, 0, 4.277846630765357},
                  {INT32_MAX, 0, 100}, {INT32_MIN, 0, 0},           {0, 9, 100},
                  {0, -9, 0}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        fpl_search_line line = {.centipawns = points[i].centipawns, .mate = points[i].mate};
        double excess = fpl_coach_winning_chances(&line) - points[i].chances;
        assert_true(excess > -1e-9 && excess < 1e-9);
    }
}

TEST(grades_follow_winning_chances) {
    assert_int_equal(grade_of(0, 0, -60, 0), FPL_GRADE_SOUND);
    assert_int_equal(grade_of(0, 0, -80, 0), FPL_GRADE_INACCURACY);
    assert_int_equal(grade_of(0, 0, -150, 0), FPL_GRADE_MISTAKE);
    assert_int_equal(grade_of(0, 0, -300, 0), FPL_GRADE_BLUNDER);
    assert_int_equal(grade_of(900, 0, 600, 0), FPL_GRADE_SOUND);
    assert_int_equal(grade_of(-600, 0, -900, 0), FPL_GRADE_SOUND);
    assert_int_equal(grade_of(1200, 0, 400, 0), FPL_GRADE_INACCURACY);
    assert_int_equal(grade_of(-300, 0, -1200, 0), FPL_GRADE_MISTAKE);
    assert_int_equal(grade_of(0, 2, 0, 0), FPL_GRADE_BLUNDER);
    assert_int_equal(grade_of(0, 2, 1500, 0), FPL_GRADE_INACCURACY);
    assert_int_equal(grade_of(0, 2, 0, 4), FPL_GRADE_SOUND);
    assert_int_equal(grade_of(0, -5, 0, -1), FPL_GRADE_SOUND);
}

/* Mostly captures, as in a tactical line, and ending with a move that is not legal. */
static fpl_search_line wild_line(fpl_position *position, fpl_move *moves, uint64_t *seed) {
    size_t length = 0;
    for (size_t wanted = random_below(seed, LINE_ROOM - 1); length < wanted; length++) {
        moves[length] = random_move(position, seed);
        if (moves[length] == FPL_NO_MOVE) break;
        for (int i = 0; i < 6 && fpl_position_victim(position, moves[length]) == FPL_NO_PIECE; i++)
            moves[length] = random_move(position, seed);
        assert_ok(fpl_position_play(position, moves[length], NULL));
    }
    for (size_t i = 0; i < length; i++) fpl_position_undo(position);
    moves[length] = FPL_PASS - 1;
    static const int32_t scores[] = {0, 0, 200, 200, 400, 400, INT32_MIN, INT32_MAX};
    int32_t score = scores[random_below(seed, COUNT_OF(scores))];
    return (fpl_search_line){
        .moves = moves, .length = length + 1, .centipawns = score, .mate = random_below(seed, 10) == 0 ? score : 0};
}

static void assert_well_formed(explanation told, size_t length) {
    assert_true(told.facts.plies < length);
    assert_null(strpbrk(told.text, "$"));
    assert_null(strstr(told.text, "  "));
    assert_null(strstr(told.text, " ,"));
    assert_null(strstr(told.text, "the piece"));
    assert_true(told.facts.motif == FPL_MOTIF_NONE || told.text[strlen(told.text) - 1] != ' ');
}

TEST(any_line_gives_a_whole_sentence_or_none) {
    uint64_t seed = 6;
    size_t explained = 0;
    for (int trial = 0; trial < 1500; trial++) {
        fpl_position *position = random_start(&seed);
        for (size_t ply = random_below(&seed, 40); ply > 0 && fpl_position_count_moves(position) > 0; ply--)
            assert_ok(fpl_position_play(position, random_move(position, &seed), NULL));
        fpl_move moves[2][LINE_ROOM];
        fpl_search_line one = wild_line(position, moves[0], &seed);
        fpl_search_line other = wild_line(position, moves[1], &seed);
        explanation told = explain_line(position, &one);
        assert_well_formed(told, one.length);
        if (one.length > 1) assert_well_formed(explain_mistake(position, &one, &other), LINE_ROOM);
        explained += told.facts.motif != FPL_MOTIF_NONE;
        fpl_position_free(position);
    }
    assert_true(explained > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_motif_is_named),
        cmocka_unit_test(what_the_line_does_not_prove_is_not_said),
        cmocka_unit_test(a_mistake_allows_or_misses),
        cmocka_unit_test(what_is_not_material_is_named_where_only_one_line_has_it),
        cmocka_unit_test(a_variants_own_goal_is_a_reason),
        cmocka_unit_test(a_hint_gives_the_idea_and_not_the_move),
        cmocka_unit_test(the_facts_do_not_depend_on_the_room_for_the_text),
        cmocka_unit_test(a_mistake_must_be_a_legal_move),
        cmocka_unit_test(winning_chances_follow_the_logistic_curve),
        cmocka_unit_test(a_mistake_is_blamed_only_for_the_difference),
        cmocka_unit_test(variants_get_only_what_their_rules_prove),
        cmocka_unit_test(grades_follow_winning_chances),
        cmocka_unit_test(any_line_gives_a_whole_sentence_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
