/* Reads games in batches, with no tree, and prints the length of each. */
#include <fairply/pgn.h>

#include <stdio.h>
#include <string.h>

static const char games[] = "[White \"Ann\"]\n[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"
                            "[White \"Bo\"]\n[Result \"*\"]\n\n1. e4 e4 *\n\n";

static void print_length(fpl_pgn_reader *reader, size_t index, uint32_t plies) {
    fpl_pgn_game *header = NULL;
    if (fpl_pgn_reader_batch_game(reader, index, &header, NULL) != FPL_OK) return;
    const char *white = fpl_pgn_game_tag(header, "White");
    printf("%s: %d plies\n", white ? white : "?", (int)plies);
}

int main(void) {
    fpl_pgn_reader *reader = NULL;
    fpl_error error;
    if (fpl_pgn_reader_from_memory(&reader, games, strlen(games), NULL, &error) != FPL_OK) return 1;
    const fpl_pgn_batch *batch = NULL;
    for (fpl_status status; (status = fpl_pgn_reader_next_batch(reader, &batch, &error)) != FPL_END;) {
        if (status != FPL_OK) printf("line %d: %s\n", (int)error.line, error.message);
        for (size_t i = 0; status == FPL_OK && i < batch->count; i++)
            print_length(reader, i, batch->starts[i + 1] - batch->starts[i]);
    }
    fpl_pgn_reader_free(reader);
    return 0;
}
