/* With AVX2. */
#include "pgn/x86/scan_games.h"

void fpli_pgn_read_plain_games_bmi2(plain_games *found, slice text) {
    scan_plain_games(found, text);
    fpli_replay_games_bmi2(&found->lines);
}
