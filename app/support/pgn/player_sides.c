#include "support/pgn/player_sides.h"

#include "support/pgn/games.h"

#include <fairply/query.h>

#include <strings.h>

side_set sides_of_player(const fpl_pgn_game *game, const char *name) {
    if (!name) return (side_set){{true, true}};
    side_set sides = {{strcasecmp(name, "white") == 0, strcasecmp(name, "black") == 0}};
    if (sides.has[FPL_WHITE] || sides.has[FPL_BLACK]) return sides;
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
        fpl_query *query = NULL;
        require_memory(fpl_query_new(&query, NULL, NULL));
        sides.has[side] = fpl_query_add(query, side == FPL_WHITE ? "white" : "black", name, NULL) == FPL_OK &&
                          fpl_query_may_match(query, game);
        fpl_query_free(query);
    }
    return sides;
}
