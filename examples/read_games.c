#include <fairply/pgn.h>

#include <stdio.h>
#include <string.h>

static void print_without_clocks(const fpl_pgn_game *game) {
    char text[1024];
    size_t length = 0;
    if (fpl_pgn_game_write(game, FPL_PGN_NO_CLOCKS, text, sizeof text, &length, NULL) == FPL_OK) fputs(text, stdout);
    printf("The last mover has %d ms left\n", (int)fpl_pgn_node_clock(game, fpl_pgn_game_end(game)));
}

int main(void) {
    const char *text = "1. e4 e5 2. Ke3 *\n"
                       "[Event \"Blitz\"] 1.d4!? (1.♘f3) d5 {Solid [%clk 0:04:58]} ½-½\n";
    fpl_pgn_reader *reader = NULL;
    fpl_error error;
    if (fpl_pgn_reader_from_memory(&reader, text, strlen(text), NULL, &error) != FPL_OK) return 1;
    fpl_pgn_game *game = NULL;
    for (fpl_status status; (status = fpl_pgn_reader_next(reader, &game, &error)) != FPL_END;) {
        if (status == FPL_OK)
            print_without_clocks(game);
        else
            printf("line %d: %s\n", (int)error.line, error.message);
    }
    fpl_pgn_game_free(game);
    fpl_pgn_reader_free(reader);
    return 0;
}
