#include "support/blocked.h"

#include <stdio.h>

fpl_position *random_blocked_position(uint64_t *seed) {
    static const char *const fens[] = {
        "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w",
        "3k4/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/R3K2R w",
        "6k1/8/8/8/p1p1p1p1/P1P1P1Pp/7P/1K6 b",
        "5k2/2b5/p1p2p2/P1P2Pp1/6P1/7B/8/2K5 w",
        "8/8/3k4/8/8/1p1p4/1P1P4/K1B5 w",
        "8/5k2/8/8/p1p5/P1Pp4/1P1P4/RKB5 w",
        "2b5/8/4b3/6k1/1p1p4/1P1P4/8/K7 w",
        "5b2/p7/P1p5/2p2k2/KpP5/1P6/8/8 w",
        "7k/8/8/8/8/1p1p1p1p/1P1PpP1P/BRK1B3 b",
        "8/8/8/8/8/2k5/p7/K7 w",
        "r7/K1k5/8/8/8/8/8/8 w",
    };
    return position_in(fpl_variant_chess960(), fens[random_below(seed, COUNT_OF(fens))], FPL_BACKEND_AUTO);
}

/* `cells` holds FEN letters and spaces. */
static void change(char *cells, uint64_t *seed) {
    static const char letters[] = "PPPPppppBBBbbbNnRrQq";
    size_t at = random_below(seed, 64);
    size_t kind = random_below(seed, 7);
    if (kind == 0) {
        cells[at] = letters[random_below(seed, sizeof letters - 1)];
    } else if (kind == 1) {
        cells[at % 56] = 'P';
        cells[at % 56 + 8] = 'p';
    } else {
        const char *movable = kind < 5 ? "KkBbNnRrQq" : "KkBbNnRrQqPp";
        while (!strchr(movable, cells[at])) at = random_below(seed, 64);
        size_t to =
            (at + (kind < 5 ? random_below(seed, 64) : 55 + random_below(seed, 3) * 8 + random_below(seed, 3))) % 64;
        char moved = cells[at];
        cells[at] = ' ';
        if (kind < 6) cells[to] = moved;
    }
}

/* The reader drops the rights that cannot be used. */
static long_text fen_of_cells(const char *cells, uint64_t *seed) {
    long_text fen = {{0}};
    size_t length = 0;
    for (size_t i = 0; i < 64; i++) {
        char cell = cells[i ^ 56];
        if (cell == ' ' && i % 8 > 0 && fen.text[length - 1] <= '8')
            fen.text[length - 1]++;
        else
            fen.text[length++] = (char)(cell == ' ' ? '1' : cell);
        if (i % 8 == 7) fen.text[length++] = i < 63 ? '/' : ' ';
    }
    size_t turn = random_below(seed, 2);
    const char *castling = random_below(seed, 2) ? "KQkq" : "-";
    snprintf(fen.text + length, sizeof fen.text - length, "%c %s %c%c", "wb"[turn], castling,
             "abcdefgh"[random_below(seed, 8)], "63"[turn]);
    return fen;
}

fpl_position *random_neighbour(const fpl_position *position, uint64_t *seed) {
    for (;;) {
        char cells[64];
        size_t mirror = 7 * random_below(seed, 2);
        size_t flip = 56 * random_below(seed, 2);
        for (fpl_square at = 0; at < 64; at++) {
            char letter = fpl_piece_letter(fpl_position_piece_at(position, at));
            cells[at ^ mirror ^ flip] = (char)(flip && letter != ' ' ? letter ^ ('a' - 'A') : letter);
        }
        do change(cells, seed);
        while (random_below(seed, 4) == 0 && memchr(cells, 'K', sizeof cells));
        long_text fen = fen_of_cells(cells, seed);
        fpl_position *next = NULL;
        if (fpl_position_from_fen(&next, fpl_variant_chess960(), fen.text, strlen(fen.text), NULL, NULL) == FPL_OK)
            return next;
    }
}
