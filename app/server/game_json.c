#include "server/game_json.h"

#include "support/system/clocks.h"

#include <string.h>

static void set(json_t *fields, const char *name, json_t *value) {
    json_object_set_new_nocheck(fields, name, value);
}

static json_t *json_seat(const room *at, fpl_colour colour) {
    uint32_t level = at->card.seats[colour].level;
    return json_pack("{ss so ss?}", "name", fpl_game_player_name(at->game, colour), "level",
                     level > 0 ? json_integer(level) : json_null(), "invitation",
                     invitation_name(at->card.seats[colour].invitation));
}

static json_t *json_clock(const room *at) {
    const fpl_game *game = at->game;
    if (fpl_game_clock_state(game) == FPL_CLOCK_NONE) return json_null();
    char control[FPL_TIME_CONTROL_TEXT_SIZE];
    fpl_time_control_write(fpl_game_time_control(game, FPL_WHITE), control, sizeof control);
    fpl_time now = room_time(at, store_thread_time(at->owner->store_thread));
    fpl_time deadline = fpl_game_deadline(game);
    bool is_running = is_clock_running(at);
    return json_pack("{ss sI sI so so}", "pgn_control", control, "white",
                     (json_int_t)fpl_game_time_left(game, FPL_WHITE, now), "black",
                     (json_int_t)fpl_game_time_left(game, FPL_BLACK, now), "running",
                     json_colour(is_running ? fpl_position_turn(fpl_game_position(game)) : FPL_NO_COLOUR), "flag_in",
                     is_running ? json_integer(deadline > now ? deadline - now : 0) : json_null());
}

static void set_board(json_t *fields, const room *at) {
    const fpl_position *position = fpl_game_position(at->game);
    const score_sheet *sheet = &at->sheet;
    set(fields, "start",
        json_pack("{ss so sI}", "fen", sheet->start_fen.data, "turn", json_colour(sheet->first_turn), "move_number",
                  (json_int_t)sheet->first_number));
    set(fields, "fen", json_fen(position, 0));
    set(fields, "turn", json_colour(fpl_position_turn(position)));
    set(fields, "parts_played", json_integer((json_int_t)fpl_position_parts_played(position)));
}

static json_t *json_rematch(const room *at) {
    return json_pack("{so ss? sb}", "offer", json_colour(rematch_offer(&at->card)), "game",
                     *at->card.rematch.text ? at->card.rematch.text : NULL, "swaps_sides",
                     score_sheet_has_usual_start(&at->sheet, fpl_position_variant(fpl_game_position(at->game))));
}

static void set_ending(json_t *fields, const room *at) {
    const fpl_game *game = at->game;
    bool is_over = is_play_over(at);
    char sentence[2 * FPL_MAX_NAME_BYTES + FPL_ERROR_MESSAGE] = "The game was aborted before both sides had moved";
    if (!at->card.is_aborted) fpl_game_write_outcome(game, sentence, sizeof sentence);
    set(fields, "abortable", json_boolean(!is_over && awaits_first_turns(at)));
    set(fields, "claimable", json_claims(fpl_game_position(game), is_over));
    set(fields, "result", json_string(fpl_outcome_result(fpl_game_outcome(game))));
    set(fields, "termination", is_over ? json_string(ending_name(&at->card, game)) : json_null());
    set(fields, "outcome", is_over ? json_string(sentence) : json_null());
    set(fields, "rematch", is_over ? json_rematch(at) : json_null());
}

static json_t *json_game(const room *at) {
    json_t *fields = json_object();
    set(fields, "id", json_string(at->card.id.text));
    set(fields, "created", json_string(date_of(at->card.created).text));
    set(fields, "variant", json_string(fpl_variant_name(fpl_position_variant(fpl_game_position(at->game)))));
    set(fields, "white", json_seat(at, FPL_WHITE));
    set(fields, "black", json_seat(at, FPL_BLACK));
    set(fields, "hints", json_boolean(at->card.allows_hints));
    set(fields, "revision", json_integer((json_int_t)fpl_game_revision(at->game)));
    set(fields, "last_event", json_integer((json_int_t)at->progress.last_event));
    set_board(fields, at);
    set(fields, "clock", json_clock(at));
    set(fields, "draw_offer", json_colour(fpl_game_offer(at->game)));
    set(fields, "takeback_request", json_colour(at->progress.takeback_asker));
    set_ending(fields, at);
    return fields;
}

/* Every answer to a move repeats all the moves, and jansson would spend most of a long game's time on them. No move's
 * text needs escaping. */
static void add_move_list(buffer *out, const char *field, const score_sheet *sheet, sheet_column column) {
    buffer_printf(out, ",\"%s\":[", field);
    for (size_t i = 0; i < sheet->count; i++) {
        buffer_add(out, i == 0 ? "\"" : sheet->moves[i].begins_turn ? "\",\"" : ",");
        buffer_add(out, score_sheet_text(sheet, i, column));
    }
    buffer_add(out, sheet->count > 0 ? "\"]" : "]");
}

void answer_with_game(exchange *asked, int status, room *at, json_t *more) {
    score_sheet_update(&at->sheet, fpl_game_position(at->game));
    json_t *fields = json_game(at);
    if (more) json_object_update_new(fields, more);
    buffer text = {0};
    buffer_add_json(&text, fields);
    text.length -= strlen("}");
    add_move_list(&text, "moves", &at->sheet, COLUMN_UCI);
    add_move_list(&text, "san", &at->sheet, COLUMN_SAN);
    if (at->sheet.tradition != FPL_NOTATION_SAN) add_move_list(&text, "traditional", &at->sheet, COLUMN_TRADITIONAL);
    buffer_add(&text, "}\n");
    answer(asked, status, "application/json", text.data, text.length);
    buffer_free(&text);
}
