#include "store/archive.h"
#include "store/rows.h"
#include "support/base/error.h"

#include <stdio.h>
#include <string.h>

#define SELECT_LISTED(db, rest)                                                                                        \
    SELECT_CARD(db, ", variant, white, black, revision, plies, last_event, result, termination FROM games " rest)

enum { GAMES_IN_A_PAGE = 256 };

static void read_listed_game(void *context, const char *const *columns) {
    listed_game *game = context;
    const char *const *rest = columns + CARD_COLUMN_COUNT;
    game->card = column_card(columns);
    snprintf(game->variant, sizeof game->variant, "%s", rest[0]);
    snprintf(game->names[FPL_WHITE], sizeof game->names[0], "%s", rest[1]);
    snprintf(game->names[FPL_BLACK], sizeof game->names[0], "%s", rest[2]);
    game->revision = (uint64_t)column_number(rest[3]);
    game->plies = (uint64_t)column_number(rest[4]);
    game->last_event = (uint64_t)column_number(rest[5]);
    snprintf(game->result, sizeof game->result, "%s", rest[6]);
    snprintf(game->termination, sizeof game->termination, "%s", rest[7]);
}

fpl_status find_listed_game(database *db, game_id id, listed_game *out, fpl_error *error) {
    out->card.id.text[0] = '\0';
    database_send(db, &(sql_statement){.sql = SELECT_LISTED(db, "WHERE id = $1"),
                                       .values = {sql_text(id.text)},
                                       .read = read_listed_game,
                                       .context = out});
    return database_wait(db) && out->card.id.text[0] ? FPL_OK : set_error(error, FPL_END, "There is no such game");
}

fpl_status store_find(store *self, game_id id, listed_game *out, fpl_error *error) {
    database_begin(self->db, TRANSACTION_READ);
    fpl_status status = find_listed_game(self->db, id, out, error);
    return database_commit(self->db, error) == FPL_OK ? status : error->status;
}

typedef struct game_page {
    listed_game games[GAMES_IN_A_PAGE];
    size_t count;
} game_page;

static void add_to_page(void *context, const char *const *columns) {
    game_page *page = context;
    read_listed_game(&page->games[page->count++], columns);
}

/* False if damage would make the pages go round for ever. */
static bool advance(game_card *last, const game_card *next) {
    bool is_later =
        next->created == last->created ? strcmp(next->id.text, last->id.text) > 0 : next->created > last->created;
    *last = *next;
    return is_later;
}

/* No transaction is open during a callback, so a slow reader of the output holds nothing up. */
fpl_status store_list(store *self, bool (*callback)(void *context, const listed_game *game), void *context,
                      fpl_error *error) {
    game_page *page = resize_array(NULL, 1, sizeof *page);
    game_card last = {.created = INT64_MIN};
    fpl_status status = FPL_OK;
    for (bool has_more = true; has_more;) {
        sql_statement query = {
            .sql = SELECT_LISTED(self->db, "WHERE (created, id) > ($1, $2) ORDER BY created, id LIMIT $3"),
            .values = {sql_number(last.created), sql_text(last.id.text), sql_number(GAMES_IN_A_PAGE)},
            .read = add_to_page,
            .context = page};
        page->count = 0;
        status = database_read(self->db, &query, error);
        size_t done = 0;
        while (done < page->count && callback(context, &page->games[done])) done++;
        has_more = status == FPL_OK && done == GAMES_IN_A_PAGE;
        if (has_more && !advance(&last, &page->games[GAMES_IN_A_PAGE - 1].card)) {
            status = set_error(error, FPL_ERROR_SYNTAX, "%s: the list of games is out of order", store_name(self));
            has_more = false;
        }
    }
    free(page);
    return status;
}
