/* With AVX-512. */
#define FPLI_USE_AVX512
#include "pgn/x86/scan_games.h"

void fpli_pgn_read_plain_games_avx512(plain_games *found, slice text) {
    scan_plain_games(found, text);
    fpli_replay_games_avx512(&found->lines);
}
