/* Walks the tree of moves through the public calls, as a client of the library would.
 * usage: bench_walk list|count DEPTH FEN [BACKEND] */
#include <fairply/fairply.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t walk(fpl_position *position, long depth, bool lists_leaves) {
    fpl_move moves[512];
    if (depth == 1 && !lists_leaves) return fpl_position_count_moves(position);
    size_t count = fpl_position_moves(position, moves, sizeof moves / sizeof *moves);
    if (depth == 1) return count;
    uint64_t leaves = 0;
    for (const fpl_move *move = moves; move < moves + count; move++) {
        fpl_position_play_unchecked(position, *move);
        leaves += walk(position, depth - 1, lists_leaves);
        fpl_position_undo(position);
    }
    return leaves;
}

int main(int argc, char **argv) {
    long depth = argc == 4 || argc == 5 ? strtol(argv[2], NULL, 10) : 0;
    if (depth < 1 || depth > FPL_MAX_PERFT_DEPTH) {
        fputs("usage: bench_walk list|count DEPTH FEN [BACKEND]\n", stderr);
        return 2;
    }
    fpl_position_options options = {.size = sizeof options};
    while (argc == 5 && fpl_backend_name(options.backend) && strcmp(fpl_backend_name(options.backend), argv[4]) != 0)
        options.backend++;
    fpl_position *position = NULL;
    fpl_error error;
    fpl_status status =
        fpl_position_from_fen(&position, fpl_variant_standard(), argv[3], strlen(argv[3]), &options, &error);
    if (status == FPL_OK) status = fpl_position_reserve(position, (size_t)depth, &error);
    if (status == FPL_OK)
        printf("%" PRIu64 "\n", walk(position, depth, strcmp(argv[1], "list") == 0));
    else
        fprintf(stderr, "%s\n", error.message);
    fpl_position_free(position);
    return status != FPL_OK;
}
