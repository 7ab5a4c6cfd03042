#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>

fpl_square square(const char *name) {
    return fpl_square_read(name, strlen(name));
}

fpl_position *position_in(const fpl_variant *variant, const char *fen, fpl_backend backend) {
    fpl_position *position = NULL;
    fpl_position_options options = {.size = sizeof options, .backend = backend};
    fpl_error error;
    if (fpl_position_from_fen(&position, variant, fen, strlen(fen), &options, &error) != FPL_OK)
        fail_msg("%s: %s", fen, error.message);
    return position;
}

fpl_position *position_of(const char *fen) {
    return position_in(fpl_variant_standard(), fen, FPL_BACKEND_AUTO);
}

fpl_move move_of(const fpl_position *position, const char *text) {
    fpl_move move = FPL_NO_MOVE;
    fpl_error error;
    if (fpl_move_read(position, text, strlen(text), 0, &move, &error) != FPL_OK)
        fail_msg("%s in %s: %s", text, fen_of(position).text, error.message);
    return move;
}

void play_all(fpl_position *position, const char *moves) {
    char word[32];
    for (int used = 0; sscanf(moves, "%31s%n", word, &used) == 1; moves += used)
        assert_ok(fpl_position_play(position, move_of(position, word), NULL));
}

long_text fen_of(const fpl_position *position) {
    long_text fen;
    fpl_position_write_fen(position, 0, fen.text, sizeof fen.text);
    return fen;
}

long_text names_of(const fpl_square *squares, size_t count) {
    long_text names = {""};
    for (size_t i = 0, used = 0; i < count; i++, used = strlen(names.text))
        snprintf(names.text + used, sizeof names.text - used, "%s%s", i > 0 ? " " : "",
                 fpl_square_name(squares[i]).text);
    return names;
}

static int compare_moves(const void *a, const void *b) {
    return (*(const fpl_move *)a > *(const fpl_move *)b) - (*(const fpl_move *)a < *(const fpl_move *)b);
}

void sort_moves(fpl_move *moves, size_t count) {
    qsort(moves, count, sizeof *moves, compare_moves);
}

size_t moves_in_order(const fpl_position *position, fpl_move *out) {
    size_t count = fpl_position_moves(position, out, MOVES_ROOM);
    assert_true(count <= MOVES_ROOM);
    sort_moves(out, count);
    return count;
}

size_t random_below(uint64_t *seed, size_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)((*seed >> 33) * limit >> 31);
}

fpl_move random_move(const fpl_position *position, uint64_t *seed) {
    fpl_move moves[MOVES_ROOM];
    size_t count = moves_in_order(position, moves);
    return count > 0 ? moves[random_below(seed, count)] : FPL_NO_MOVE;
}

static void strew(fpl_setup *setup, uint64_t *seed) {
    static const char letters[] = "PPPNBRRQpppnbrrq";
    static const char empty[] = "8/8/8/8/8/8/8/8 w";
    assert_ok(fpl_setup_read_fen(setup, empty, strlen(empty), NULL));
    for (size_t left = random_below(seed, 40); left > 0; left--) {
        fpl_piece piece = fpl_piece_from_letter(letters[random_below(seed, 16)]);
        size_t place = fpl_piece_type_of(piece) == FPL_PAWN ? 8 + random_below(seed, 48) : random_below(seed, 64);
        assert_ok(fpl_setup_put(setup, (fpl_square)place, piece, NULL));
    }
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        bool may_castle = random_below(seed, 2);
        int rank = may_castle ? 7 * colour : (int)random_below(seed, 8);
        for (fpl_wing wing = FPL_KINGSIDE; may_castle && wing <= FPL_QUEENSIDE; wing++) {
            fpl_square rook = fpl_square_at((int)random_below(seed, 8), rank);
            assert_ok(fpl_setup_put(setup, rook, fpl_piece_of(colour, FPL_ROOK), NULL));
            assert_ok(fpl_setup_set_castling(setup, colour, wing, rook, NULL));
        }
        fpl_square king = fpl_square_at((int)random_below(seed, 8), rank);
        assert_ok(fpl_setup_put(setup, king, fpl_piece_of(colour, FPL_KING), NULL));
    }
    fpl_colour turn = (fpl_colour)random_below(seed, 2);
    assert_ok(fpl_setup_set_turn(setup, turn, NULL));
    assert_ok(fpl_setup_set_en_passant(setup, fpl_square_at((int)random_below(seed, 8), turn ? 2 : 5), NULL));
}

fpl_position *random_start(uint64_t *seed) {
    size_t kind = random_below(seed, 6);
    if (kind == 0) return position_of(START_FEN);
    fpl_setup *setup = NULL;
    fpl_position *position = NULL;
    assert_ok(fpl_setup_new(&setup, fpl_variant_chess960(), NULL, NULL));
    assert_ok(fpl_setup_set_chess960(setup, (int)random_below(seed, 960), NULL));
    do {
        if (kind > 1) strew(setup, seed);
    } while (fpl_position_from_setup(&position, setup, NULL, NULL) != FPL_OK);
    fpl_setup_free(setup);
    return position;
}

static void *resize_on_account(void *context, void *block, size_t size) {
    ledger *account = context;
    if (size == 0) {
        account->live_blocks--;
        free(block);
        return NULL;
    }
    if (++account->calls == account->fail_at || (account->stays_dry && account->refusals > 0)) {
        account->refusals++;
        return NULL;
    }
    account->live_blocks += block == NULL;
    account->bytes_asked += size;
    return realloc(block, size);
}

fpl_allocator allocator_of(ledger *account) {
    return (fpl_allocator){resize_on_account, account};
}

fpl_status read_odd(const char *file, const fpl_variant **variant, fpl_error *error) {
    fpl_catalog *catalog = NULL;
    assert_ok(fpl_catalog_new(&catalog, NULL, NULL));
    fpl_status status = fpl_catalog_read(catalog, file, strlen(file), NULL, error);
    if (status == FPL_OK) assert_ok(fpl_catalog_find(catalog, "odd", 3, variant, NULL));
    if (status == FPL_OK) fpl_variant_retain(*variant);
    fpl_catalog_free(catalog);
    return status;
}

fpl_position *start_of_odd(const char *file) {
    const fpl_variant *variant = NULL;
    fpl_error error;
    if (read_odd(file, &variant, &error) != FPL_OK) fail_msg("%s", error.message);
    fpl_position *position = position_in(variant, fpl_variant_start_fen(variant), FPL_BACKEND_AUTO);
    fpl_variant_release(variant);
    return position;
}
