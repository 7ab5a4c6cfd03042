#include "store/game_pgn.h"

#include "support/chess/game_record.h"

fpl_status add_game_pgn(buffer *out, const game_card *card, const fpl_game *game, fpl_error *error) {
    fpl_pgn_game *pgn = NULL;
    fpl_status status = fpl_pgn_game_from_game(&pgn, game, error);
    if (status == FPL_OK) status = tag_date(pgn, (time_t)(card->created / 1000), error);
    if (status == FPL_OK) status = fpl_pgn_game_set_tag(pgn, "GameId", card->id.text, error);
    if (status == FPL_OK && card->is_aborted) status = fpl_pgn_game_set_tag(pgn, "Termination", "abandoned", error);
    if (status == FPL_OK) status = add_pgn(out, pgn, 0, error);
    fpl_pgn_game_free(pgn);
    return status;
}
