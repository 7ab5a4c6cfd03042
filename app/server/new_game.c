#include "server/new_game.h"

#include "server/game_json.h"
#include "server/guard.h"
#include "server/requested_variant.h"
#include "server/rooms.h"
#include "server/seats.h"
#include "server/secrets.h"
#include "support/cli/position_options.h"
#include "support/system/clocks.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const char *const seat_fields[] = {"white", "black"};

typedef struct game_terms {
    exchange *asked;
    json_t *body;
    game_card card;
    const fpl_variant *variant;
    const char *fen, *clock, *names[2];
    char computers_name[32];
} game_terms;

typedef struct creation {
    room_request request;
    token tokens[2];
} creation;

static bool read_seat(game_terms *self, fpl_colour colour) {
    json_t *seat = field_of(self->body, seat_fields[colour]);
    if (seat && (!json_is_object(seat) || unknown_field(seat, (const char *const[]){"name", "level", "invited", NULL})))
        return answer_error(self->asked, STATUS_MALFORMED, "malformed",
                            "\"%s\" must be an object with a \"name\" or a \"level\"", seat_fields[colour]);
    const char **name = &self->names[colour];
    bool is_invited = false;
    if (!read_player_name(self->asked, seat, name) || !read_flag_field(self->asked, seat, "invited", &is_invited))
        return false;

    const json_t *level = field_of(seat, "level");
    if (!level && is_invited) self->card.seats[colour].invitation = INVITATION_OPEN;
    if (!level) return true;
    if (json_integer_value(level) < 1 || json_integer_value(level) > FPL_MAX_LEVEL)
        return answer_error(self->asked, STATUS_MALFORMED, "malformed", "\"level\" must be from 1 to %d",
                            FPL_MAX_LEVEL);
    if (self->card.seats[fpl_opponent(colour)].level > 0)
        return answer_error(self->asked, STATUS_MALFORMED, "malformed", "The computer takes one seat at most");
    self->card.seats[colour].level = (uint32_t)json_integer_value(level);
    self->card.allows_hints = true;
    snprintf(self->computers_name, sizeof self->computers_name, "fairply level %d", (int)json_integer_value(level));
    if (!*name) *name = self->computers_name;
    return true;
}

static bool read_terms(game_terms *self) {
    exchange *asked = self->asked;
    return read_text_field(asked, self->body, "fen", &self->fen) &&
           read_text_field(asked, self->body, "clock", &self->clock) && read_seat(self, FPL_WHITE) &&
           read_seat(self, FPL_BLACK) && read_flag_field(asked, self->body, "hints", &self->card.allows_hints) &&
           read_flag_field(asked, self->body, "wait_for_both", &self->card.waits_for_both);
}

fpl_status start_game(fpl_game **out, const fpl_variant *variant, const char *fen, const fpl_game_options *options,
                      fpl_error *error) {
    position_choice choice = {
        .variant = variant, .options.size = sizeof choice.options, .fen = fen, .chess960_number = -1};
    if (variant == fpl_variant_chess960() && !fen) choice.chess960_number = (int)randombytes_uniform(960);
    fpl_position *start = NULL;
    fpl_status status = open_position(&choice, NULL, &start, error);
    if (status == FPL_OK) status = fpl_game_new(out, start, options, error);
    fpl_position_free(start);
    return status;
}

static fpl_status make_game(const game_terms *self, fpl_game **out, fpl_error *error) {
    fpl_status status = FPL_OK;
    fpl_time_control control = {0};
    if (self->clock) status = fpl_time_control_read(&control, self->clock, strlen(self->clock), FPL_MINUTES, error);
    fpl_game_options options = {.size = sizeof options, .names = {self->names[FPL_WHITE], self->names[FPL_BLACK]}};
    if (control.period_count > 0) options.clocks[FPL_WHITE] = options.clocks[FPL_BLACK] = &control;
    return status == FPL_OK ? start_game(out, self->variant, self->fen, &options, error) : status;
}

static void answer_with_seats(room *at, room_request *request) {
    const creation *self = (creation *)request;
    const char *site_url = buffer_text(&at->owner->site.url);
    json_t *tokens = json_object();
    json_t *links = json_pack("{so}", "watch", json_sprintf("%s?game=%s", site_url, at->card.id.text));
    for (size_t i = 0; i < COUNT_OF(seat_fields); i++) {
        const char *secret = self->tokens[i].text;
        json_object_set_new(tokens, seat_fields[i], *secret ? json_string(secret) : json_null());
        json_object_set_new(links, seat_fields[i],
                            *secret
                                ? json_sprintf("%s?game=%s#%s=%s", site_url, at->card.id.text, seat_fields[i], secret)
                                : json_null());
    }
    answer_with_game(request->asked, STATUS_CREATED, at, json_pack("{so so}", "tokens", tokens, "links", links));
}

static void create_game(game_terms *self) {
    server *owner = self->asked->owner;
    fpl_game *game = NULL;
    fpl_error error;
    if (!has_room_for_game(self->asked)) return;
    if (make_game(self, &game, &error) != FPL_OK) {
        refuse_by_rules(self->asked, STATUS_REFUSED, &error);
    } else if (!may_make_game(self->asked)) {
        fpl_game_free(game);
    } else {
        creation *request = new_room_request(sizeof *request, self->asked, NULL);
        request->request.confirm = answer_with_seats;
        for (size_t i = 0; i < COUNT_OF(self->card.seats); i++)
            if (self->card.seats[i].level == 0) request->tokens[i] = new_token(&self->card.seats[i]);
        create_room(owner, self->card, game, &request->request);
    }
}

static void create_game_in(exchange *asked, const fpl_variant *variant, json_t *body) {
    game_terms self = {asked, body, .card.created = unix_time(), .variant = variant};
    if (read_terms(&self)) create_game(&self);
}

/* The terms are read here too, since a request's form is checked before its variant. */
void post_game(exchange *asked) {
    static const char *const fields[] = {"variant", "definition", "fen",           "white", "black",
                                         "clock",   "hints",      "wait_for_both", NULL};
    game_terms self = {asked};
    if (read_body(asked, fields, &self.body) && read_terms(&self))
        with_requested_variant(asked, self.body, create_game_in);
    json_decref(self.body);
}
