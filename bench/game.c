/* Times moves played through the game object, with its test for a dead position.
 * usage: bench_game FILE.pgn */
#include <fairply/fairply.h>

#include <stdio.h>
#include <time.h>

static fpl_status read_more(void *context, char *out, size_t capacity, size_t *length, fpl_error *error) {
    (void)error;
    *length = fread(out, 1, capacity, context);
    return ferror(context) ? FPL_ERROR_IO : FPL_OK;
}

static double cpu_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Returns the moves played; the time includes making and freeing the game. */
static size_t replay(fpl_pgn_game *record, double *seconds) {
    const fpl_position *start = NULL;
    fpl_game *game = NULL;
    size_t played = 0;
    if (fpl_pgn_node_position(record, FPL_PGN_ROOT, &start, NULL) != FPL_OK) return 0;
    *seconds -= cpu_seconds();
    fpl_status status = fpl_game_new(&game, start, NULL, NULL);
    for (fpl_pgn_node node = FPL_PGN_ROOT; status == FPL_OK && (node = fpl_pgn_node_child(record, node));) {
        status = fpl_game_play(game, fpl_pgn_node_move(record, node), NULL);
        played += status == FPL_OK;
    }
    fpl_game_free(game);
    *seconds += cpu_seconds();
    return played;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("usage: bench_game FILE.pgn\n", stderr);
        return 2;
    }
    fpl_pgn_reader *reader = NULL;
    fpl_pgn_game *record = NULL;
    size_t moves = 0;
    double seconds = 0;
    fpl_error error;
    fpl_status status = fpl_pgn_reader_new(&reader, read_more, file, NULL, &error);
    while (status == FPL_OK && (status = fpl_pgn_reader_next(reader, &record, &error)) == FPL_OK)
        moves += replay(record, &seconds);
    if (status == FPL_END)
        printf("Moves: %zu\nMicroseconds a move: %.2f\n", moves, 1e6 * seconds / (double)moves);
    else
        fprintf(stderr, "%s\n", error.message);
    fpl_pgn_game_free(record);
    fpl_pgn_reader_free(reader);
    fclose(file);
    return status != FPL_END;
}
