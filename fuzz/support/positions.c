#include "support/chess/random.h"
#include "support/fuzz.h"

/* Free the result. */
static fpl_move *list_moves(const fpl_position *position, size_t *count) {
    *count = fpl_position_count_moves(position);
    fpl_move *moves = resize_array(NULL, *count + 1, sizeof *moves);
    REQUIRE(fpl_position_moves(position, moves, *count + 1) == *count);
    return moves;
}

/* Unlike random_move, it spends no time on sorting. */
static fpl_move pick_move(const fpl_position *position, uint64_t *seed) {
    size_t count = 0;
    fpl_move *moves = list_moves(position, &count);
    fpl_move move = count > 0 ? moves[next_random(seed) % count] : FPL_NO_MOVE;
    free(moves);
    return move;
}

/* The same for the same moves in any order. */
static uint64_t digest_of_moves(const fpl_position *position) {
    size_t count = 0;
    fpl_move *moves = list_moves(position, &count);
    uint64_t digest = 0;
    for (size_t i = 0; i < count; i++) digest += next_random(&(uint64_t){moves[i]});
    free(moves);
    return digest;
}

void check_same_position(const fpl_position *one, const fpl_position *other) {
    buffer fens[2] = {{0}, {0}};
    add_fen(&fens[0], one, 0);
    add_fen(&fens[1], other, 0);
    REQUIRE_SAME(fens[0].data, fens[1].data);
    bool hashes_differ = fpl_position_hash(one) != fpl_position_hash(other);
    if (hashes_differ || digest_of_moves(one) != digest_of_moves(other)) {
        buffer_add(&fens[0], ", after");
        for (size_t ply = 0; ply < fpl_position_plies(one); ply++)
            buffer_printf(&fens[0], " %s", uci_of(one, fpl_position_move_at(one, ply)).text);
        fail_at(__FILE__, __LINE__, "the %s differ in %s", hashes_differ ? "hashes" : "moves", fens[0].data);
    }
    buffer_free(&fens[0]);
    buffer_free(&fens[1]);
}

/* FEN cannot show a pass, two of which end a game, nor which of several kings may castle from any file. */
static bool fits_in_fen(const fpl_position *position) {
    size_t plies = fpl_position_plies(position);
    if (plies == 0 || fpl_position_backend(position) != FPL_BACKEND_GRID) return true;
    if (fpl_position_move_at(position, plies - 1) == FPL_PASS) return false;
    if (!(fpl_variant_traits_of(fpl_position_variant(position)) & FPL_VARIANT_CHESS960)) return true;
    for (int right = 0; right < 4; right++)
        if (fpl_position_castling_rook(position, (fpl_colour)(right / 2), (fpl_wing)(right % 2)) != FPL_NO_SQUARE)
            return false;
    return true;
}

void check_fen(const fpl_position *position) {
    buffer fen = {0};
    add_fen(&fen, position, 0);
    fpl_position *again = NULL;
    fpl_error error;
    fpl_position_options options = {.size = sizeof options, .waivers = FPL_WAIVE_ALL};
    if (fpl_position_from_fen(&again, fpl_position_variant(position), fen.data, fen.length, &options, &error) != FPL_OK)
        fail_at(__FILE__, __LINE__, "%s is refused: %s", fen.data, error.message);
    if (fits_in_fen(position)) check_same_position(position, again);
    fpl_position_free(again);
    buffer_free(&fen);
}

static void check_spelling(const fpl_position *position, fpl_move move, const char *text, fpl_read_flags flags) {
    fpl_move read = FPL_NO_MOVE;
    fpl_error error = {0};
    if (fpl_move_read(position, text, strlen(text), flags, &read, &error) == FPL_OK && read == move) return;
    buffer fen = {0};
    add_fen(&fen, position, 0);
    fail_at(__FILE__, __LINE__, "%s (%x) reads as %x in %s: %s", text, move, read, fen.data, error.message);
}

void check_move(const fpl_position *position, fpl_move move) {
    fpl_error error;
    REQUIRE_OK(fpl_position_test_move(position, move, &error), &error);
    char text[FPL_MOVE_TEXT_SIZE];
    for (fpl_notation notation = FPL_NOTATION_SAN; notation <= FPL_NOTATION_UCI; notation++) {
        if (!fpl_variant_has_notation(fpl_position_variant(position), notation)) continue;
        REQUIRE(fpl_move_write(position, move, notation, text, sizeof text) < sizeof text);
        check_spelling(position, move, text, notation == FPL_NOTATION_ICCS ? FPL_READ_ICCS : 0);
    }
    REQUIRE(fpl_move_write_uci(fpl_position_variant(position), move, text, sizeof text) < sizeof text);
    check_spelling(position, move, text, 0);
}

/* A step of one of the mover's pieces to any square is legal, or has a reason. */
static void check_attempt(const fpl_position *position, uint64_t seed) {
    const fpl_variant *variant = fpl_position_variant(position);
    fpl_square ours[FPL_MAX_SQUARES];
    size_t count = fpl_position_occupied(position, fpl_position_turn(position), ours, COUNT_OF(ours));
    if (count == 0) return;
    fpl_square from = ours[next_random(&seed) % count];
    int file = (int)(next_random(&seed) % (uint64_t)fpl_variant_files(variant));
    fpl_square to = fpl_square_at(file, (int)(next_random(&seed) % (uint64_t)fpl_variant_ranks(variant)));
    fpl_move move = FPL_NO_MOVE;
    fpl_error error;
    fpl_status status = fpl_position_find_move(position, from, to, FPL_NO_TYPE, &move, &error);
    if (status == FPL_OK) {
        REQUIRE_OK(fpl_position_test_move(position, move, &error), &error);
        return;
    }
    check_refusal(status, &error, 0);
    REQUIRE(error.reason != FPL_REASON_NONE);
    REQUIRE(fpl_position_test_move(position, fpl_move_of(FPL_MOVE_NORMAL, from, to, FPL_NO_TYPE), NULL) != FPL_OK);
}

void check_same_play(fpl_position *one, fpl_position *other, size_t plies, uint64_t seed) {
    fpl_error error;
    for (fpl_move move; plies > 0 && (move = pick_move(one, &seed)) != FPL_NO_MOVE; plies--) {
        REQUIRE_OK(fpl_position_play(one, move, &error), &error);
        REQUIRE_OK(fpl_position_play(other, move, &error), &error);
        check_same_position(one, other);
    }
}

void check_play(fpl_position *position, size_t plies, uint64_t seed) {
    fpl_position *start = NULL;
    fpl_error error;
    REQUIRE_OK(fpl_position_clone(&start, position, &error), &error);
    check_fen(position);
    size_t played = 0;
    for (fpl_move move; played < plies && (move = pick_move(position, &seed)) != FPL_NO_MOVE; played++) {
        check_move(position, move);
        check_attempt(position, ~seed);
        REQUIRE_OK(fpl_position_play(position, move, &error), &error);
        check_fen(position);
        REQUIRE(fpl_position_outcome(position).winner <= FPL_NO_COLOUR);
    }
    for (; played > 0; played--) REQUIRE(fpl_position_undo(position));
    check_same_position(position, start);
    fpl_position_free(start);
}
