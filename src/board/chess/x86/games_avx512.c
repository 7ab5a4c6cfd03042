/* Eight games at a time. */
#define FPLI_USE_AVX512
#include "board/chess/games.h"

void fpli_replay_games_avx512(written_games *games) {
    replay_games(games);
}
