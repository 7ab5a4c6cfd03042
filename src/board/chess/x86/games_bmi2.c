/* Four games at a time. */
#include "board/chess/games.h"

void fpli_replay_games_bmi2(written_games *games) {
    replay_games(games);
}
