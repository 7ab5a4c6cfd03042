#include "server/rematch.h"

#include "server/game_json.h"
#include "server/guard.h"
#include "server/new_game.h"
#include "server/secrets.h"
#include "support/system/clocks.h"

#include <string.h>

static bool make_rematch(room *at, exchange *asked) {
    if (!has_room_for_game(asked) || !may_make_game(asked)) return false;
    const fpl_position *position = fpl_game_position(at->game);
    const fpl_variant *variant = fpl_position_variant(position);
    score_sheet_update(&at->sheet, position);
    bool swaps = score_sheet_has_usual_start(&at->sheet, variant);
    game_card card = {new_game_id(), unix_time(), .allows_hints = at->card.allows_hints,
                      .waits_for_both = at->card.waits_for_both};
    fpl_game_options options = {.size = sizeof options};
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
        fpl_colour earlier = swaps ? fpl_opponent(side) : side;
        const char *name = fpl_game_player_name(at->game, earlier);
        card.seats[side] = at->card.seats[earlier];
        options.names[side] = strcmp(name, fpl_colour_name(earlier)) == 0 ? NULL : name;
        options.clocks[side] = fpl_game_time_control(at->game, earlier);
    }
    fpl_game *game = NULL;
    fpl_error error;
    if (start_game(&game, variant, swaps ? NULL : at->sheet.start_fen.data, &options, &error) != FPL_OK)
        return refuse_by_rules(asked, STATUS_REFUSED, &error);

    /* It has no room yet. If the computer is to move, it is due at once, and the next heartbeat gives it one. */
    bool is_due = is_computers_turn(&(room){.card = card, .game = game});
    at->rematch = allocate_zeroed(sizeof *at->rematch);
    *at->rematch = (unwritten_rematch){
        {&at->rematch->card, true, game, {.takeback_asker = FPL_NO_COLOUR, .due = is_due ? 0 : FPL_NEVER}}, card, game};
    at->card.rematch = card.id;
    return true;
}

static bool answer_unchanged(room *at, exchange *asked) {
    answer_with_game(asked, STATUS_OK, at, NULL);
    return false;
}

bool offer_rematch(room *at, exchange *asked, const event_cause *cause) {
    fpl_colour other = fpl_opponent(cause->side);
    if (!is_play_over(at)) return answer_error(asked, STATUS_FORBIDDEN, "forbidden", "The game is not over");
    if (*at->card.rematch.text || at->card.offers_rematch[cause->side]) return answer_unchanged(at, asked);
    bool is_agreed = at->card.offers_rematch[other] || at->card.seats[other].level > 0;
    if (is_agreed && !make_rematch(at, asked)) return false;
    at->card.offers_rematch[other] = false;
    at->card.offers_rematch[cause->side] = !is_agreed;
    journal_event(at, is_agreed ? REMATCH_AGREED : REMATCH_OFFERED, cause, NULL);
    return true;
}

bool decline_rematch(room *at, exchange *asked, const event_cause *cause) {
    fpl_colour offer = rematch_offer(&at->card);
    if (offer == FPL_NO_COLOUR) return answer_unchanged(at, asked);
    at->card.offers_rematch[offer] = false;
    journal_event(at, REMATCH_DECLINED, cause, NULL);
    return true;
}
