/* A game's ratings and date as numbers, read as a query reads them. */
#include "query/ranges.h"

#include <fairply/pgn.h>

uint32_t fpl_pgn_game_rating(const fpl_pgn_game *game, fpl_colour colour) {
    const char *text = fpl_pgn_game_tag(game, colour == FPL_WHITE ? "WhiteElo" : "BlackElo");
    range rating;
    return text && fpli_query_read_rating_tag(text, &rating) && rating.least <= UINT32_MAX ? (uint32_t)rating.least : 0;
}

uint32_t fpl_pgn_game_date(const fpl_pgn_game *game) {
    static const char *const names[] = {"Date", "UTCDate"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *text = fpl_pgn_game_tag(game, names[i]);
        date_readings date = text ? fpli_query_read_date_tag(text) : (date_readings){.count = 0};
        if (date.count == 0) continue;
        uint32_t first = (uint32_t)date.days[0].least;
        uint32_t last = (uint32_t)date.days[date.count - 1].most;
        return first == last ? first : first / 100 == last / 100 ? first / 100 * 100 : first / 10000 * 10000;
    }
    return 0;
}
