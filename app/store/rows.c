#include "store/rows.h"

#include <stdio.h>
#include <string.h>

sql_value sql_side(fpl_colour side) {
    return sql_text(side == FPL_WHITE ? "white" : side == FPL_BLACK ? "black" : NULL);
}

fpl_colour column_side(const char *column) {
    return strcmp(column, "white") == 0 ? FPL_WHITE : strcmp(column, "black") == 0 ? FPL_BLACK : FPL_NO_COLOUR;
}

game_id column_id(const char *column) {
    game_id id = {0};
    snprintf(id.text, sizeof id.text, "%s", column);
    return id;
}

static seat_invitation column_invitation(const char *column) {
    return !*column                                                ? NO_INVITATION
           : strcmp(column, invitation_name(INVITATION_OPEN)) == 0 ? INVITATION_OPEN
                                                                   : INVITATION_TAKEN;
}

game_card column_card(const char *const *columns) {
    game_card card = {.id = column_id(columns[0]),
                      .created = column_number(columns[1]),
                      .allows_hints = column_number(columns[6]) != 0,
                      .waits_for_both = column_number(columns[7]) != 0,
                      .is_aborted = column_number(columns[8]) != 0,
                      .rematch = column_id(columns[12])};
    for (size_t side = 0; side < 2; side++) {
        snprintf(card.seats[side].token_hash, TOKEN_HASH_SIZE, "%s", columns[2 + 2 * side]);
        card.seats[side].level = (uint32_t)column_number(columns[3 + 2 * side]);
        card.seats[side].invitation = column_invitation(columns[9 + side]);
        card.offers_rematch[side] = column_side(columns[11]) == side;
    }
    return card;
}

fpl_status name_taken_seats(fpl_game *game, const game_card *card, const char *const names[2], fpl_error *error) {
    fpl_status status = FPL_OK;
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK && status == FPL_OK; side++)
        if (card->seats[side].invitation == INVITATION_TAKEN)
            status = fpl_game_set_player_name(game, side, names[side], error);
    return status;
}

stored_event column_event(const char *const *columns) {
    stored_event event = {.number = (uint64_t)column_number(columns[0]),
                          .revision = (uint64_t)column_number(columns[1]),
                          .side = column_side(columns[3]),
                          .json = (char *)columns[5]};
    snprintf(event.kind, sizeof event.kind, "%s", columns[2]);
    snprintf(event.log_line, sizeof event.log_line, "%s", columns[4]);
    return event;
}
