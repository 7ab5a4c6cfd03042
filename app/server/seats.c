#include "server/seats.h"

#include "server/game_json.h"
#include "server/journal.h"
#include "server/rooms.h"
#include "server/secrets.h"

#include <string.h>
#include <strings.h>

enum { MOST_NAME_CHARACTERS = 100 };

fpl_colour seat_of_client(const room *at, const exchange *asked) {
    const char *given = request_header(asked, "Authorization");
    if (!given || strncasecmp(given, "Bearer ", 7) != 0) return FPL_NO_COLOUR;
    return seat_of(&at->card, given + 7 + strspn(given + 7, " "));
}

bool require_seat(exchange *asked, fpl_colour side) {
    return side != FPL_NO_COLOUR ||
           answer_error(asked, STATUS_UNAUTHORIZED, "unauthorized", "This needs the token of a seat in this game");
}

static bool is_valid_name(const char *name) {
    size_t characters = 0;
    for (const char *at = name; *at; at++) characters += (*at & 0xC0) != 0x80;
    buffer shown = {0};
    buffer_add_printable(&shown, name);
    bool is_printable = strcmp(buffer_text(&shown), name) == 0;
    buffer_free(&shown);
    return is_printable && characters <= MOST_NAME_CHARACTERS;
}

bool read_player_name(exchange *asked, const json_t *object, const char **name) {
    if (!read_text_field(asked, object, "name", name)) return false;
    if (*name && !is_valid_name(*name))
        return answer_error(asked, STATUS_MALFORMED, "malformed", "A name is one line of at most %d characters",
                            MOST_NAME_CHARACTERS);
    if (*name && (*name)[strspn(*name, " ")] == '\0') *name = NULL;
    return true;
}

void note_sighting(room *at, fpl_colour side) {
    mark_present(at, side);
    if (store_is_shared(at->owner->store))
        store_thread_share_sighting(at->owner->store_thread, (sighting){at->card.id, side});
}

/* The player chooses the new token, so that a lost answer loses no seat. */
typedef struct seat_request {
    room_request request;
    token secret;
    char name[4 * MOST_NAME_CHARACTERS + 1]; /* empty to keep the seat's */
} seat_request;

static void take_seat(room *at, room_request *request) {
    const seat_request *self = (seat_request *)request;
    fpl_colour side = seat_of_client(at, request->asked);
    if (!require_seat(request->asked, side)) return;
    game_seat *seat = &at->card.seats[side];
    if (seat->invitation != INVITATION_OPEN) {
        answer_error(request->asked, STATUS_FORBIDDEN, "forbidden", "This seat has no open invitation");
    } else if (seat_of(&at->card, self->secret.text) != FPL_NO_COLOUR) {
        answer_error(request->asked, STATUS_MALFORMED, "malformed", "\"token\" must be a new one");
    } else {
        if (*self->name && fpl_game_set_player_name(at->game, side, self->name, NULL) != FPL_OK) run_out_of_memory();
        set_token(seat, &self->secret);
        seat->invitation = INVITATION_TAKEN;
        note_sighting(at, side);
        journal_event(at, SEAT_TAKEN, &(event_cause){"seat", side, room_time(at, request->time)}, NULL);
        room_commit(at, request);
    }
}

static void confirm_seat(room *at, room_request *request) {
    answer_with_game(request->asked, STATUS_OK, at, NULL);
}

static bool read_token(exchange *asked, const json_t *value, token *out) {
    return (json_is_string(value) && is_token(json_string_value(value), out)) ||
           answer_error(asked, STATUS_MALFORMED, "malformed",
                        "\"token\" must be 32 random digits and small letters, without i, l, o and u");
}

void post_seat(exchange *asked, game_id id) {
    json_t *body = NULL;
    const char *name = NULL;
    token secret = {0};
    if (read_body(asked, (const char *const[]){"token", "name", NULL}, &body) &&
        read_token(asked, json_object_get(body, "token"), &secret) && read_player_name(asked, body, &name)) {
        seat_request *self = new_room_request(sizeof *self, asked, take_seat);
        self->request.is_action = true;
        self->request.confirm = confirm_seat;
        self->secret = secret;
        snprintf(self->name, sizeof self->name, "%s", name ? name : "");
        submit_to_room(asked->owner, id, &self->request);
    }
    json_decref(body);
}
