#include "support/engine/fathom.h"

#ifdef HAVE_FATHOM

#include <stdio.h>
#include <stdlib.h>
#include <tbprobe.h>
#include <unistd.h>

/* A cursed win is a draw by the fifty-move rule. */
static int result_of(unsigned outcome) {
    return outcome == TB_WIN ? 1 : outcome == TB_LOSS ? -1 : 0;
}

/* In sound tables a position is as good as its best move. A distance may be rounded, so a cursed win counts as a win.
 */
static bool agrees_with_moves(unsigned outcome, const unsigned *moves) {
    unsigned best = TB_LOSS;
    for (; *moves != TB_RESULT_FAILED; moves++)
        if (TB_GET_WDL(*moves) > best) best = TB_GET_WDL(*moves);
    return (best > TB_DRAW) == (outcome > TB_DRAW) && (best < TB_DRAW) == (outcome < TB_DRAW);
}

static void answer(const uint64_t *asked) {
#define PIECES                                                                                                         \
    asked[FATHOM_WHITE], asked[FATHOM_BLACK], asked[FATHOM_KINGS], asked[FATHOM_QUEENS], asked[FATHOM_ROOKS],          \
        asked[FATHOM_BISHOPS], asked[FATHOM_KNIGHTS], asked[FATHOM_PAWNS]
    unsigned moves[TB_MAX_MOVES] = {TB_RESULT_FAILED};
    unsigned passed = (unsigned)asked[FATHOM_EN_PASSANT];
    bool is_whites = asked[FATHOM_IS_WHITES_TURN];
    unsigned found = asked[FATHOM_WANTS_DISTANCE]
                         ? tb_probe_root(PIECES, (unsigned)asked[FATHOM_HALFMOVES], 0, passed, is_whites, moves)
                         : tb_probe_wdl(PIECES, 0, 0, passed, is_whites);
    if (found == TB_RESULT_FAILED)
        dprintf(STDOUT_FILENO, FATHOM_UNKNOWN "\n");
    else if (TB_GET_WDL(found) > TB_WIN ||
             (asked[FATHOM_WANTS_DISTANCE] && !agrees_with_moves(TB_GET_WDL(found), moves)))
        dprintf(STDOUT_FILENO, FATHOM_CONTRADICTION "\n");
    else
        dprintf(STDOUT_FILENO, "%d %u\n", result_of(TB_GET_WDL(found)), TB_GET_DTZ(found));
}

void serve_fathom(const char *path) {
    FILE *requests = fdopen(STDIN_FILENO, "r");
    if (!requests) return;
    dprintf(STDOUT_FILENO, "%u\n", tb_init(path) ? TB_LARGEST : 0);
    for (char line[FATHOM_FIELDS * 20]; fgets(line, sizeof line, requests);) {
        uint64_t asked[FATHOM_FIELDS];
        char *next = line;
        for (size_t i = 0; i < FATHOM_FIELDS; i++) asked[i] = strtoull(next, &next, 16);
        answer(asked);
    }
    fclose(requests);
}

#else

void serve_fathom(const char *path) {
    (void)path;
}

#endif
