/* Whole games of standard chess as they were written, to be replayed side by side from the usual start. */
#ifndef FPLI_BOARD_WRITTEN_GAMES_H
#define FPLI_BOARD_WRITTEN_GAMES_H

#include <fairply/board.h>

enum { MOST_WRITTEN_GAMES = 256, MOST_WRITTEN_PLIES = 1000, MOST_WRITTEN_MOVES = 16 << 10 };

enum { FEWEST_PLIES_TO_FIVEFOLD = 16, SEVENTY_FIVE_MOVES_IN_PLIES = 150 };

/* Unusual is a word that is not plain SAN with at most two of ! and ?, a move that is not the only legal one to fit, a
 * false or missing x, a false + or #, and any game that the Laws may have drawn at some time without a claim. */
typedef enum game_verdict { GAME_UNUSUAL, GAME_ONGOING, GAME_MATED } game_verdict;

/* Each array of moves has a spare last entry, for lanes whose game has ended. */
typedef struct written_games {
    size_t count;
    uint32_t starts[MOST_WRITTEN_GAMES + 1]; /* of each game's moves, and the end of the last game's */
    uint64_t texts[MOST_WRITTEN_MOVES +
                   1]; /* eight bytes from the start of each move, the first of them lowest. The replay uses them up */

    /* What the replay fills in. The moves of an unusual game mean nothing. */
    fpl_move moves[MOST_WRITTEN_MOVES + 1];
    uint8_t verdicts[MOST_WRITTEN_GAMES];
} written_games;

void fpli_replay_games_bmi2(written_games *games);
void fpli_replay_games_avx512(written_games *games);

#endif
