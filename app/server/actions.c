#include "server/actions.h"

#include "server/computer.h"
#include "server/game_json.h"
#include "server/journal.h"
#include "server/rematch.h"
#include "server/rooms.h"
#include "server/seats.h"
#include "support/base/error.h"
#include "support/chess/turn_progress.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Limits on a game's events. Past the first it takes only moves, right claims and resignation, so that one player
 * cannot fill the log and stop the other from moving. Past the second it takes only resignation. */
enum { MANY_EVENTS = 10000, MOST_EVENTS = 50000 };

typedef enum action_kind {
    ACTION_MOVE,
    ACTION_CANCEL,
    ACTION_RESIGN,
    ACTION_ABORT,
    ACTION_HINT,
    ACTION_OFFER_DRAW,
    ACTION_ACCEPT_DRAW,
    ACTION_DECLINE_DRAW,
    ACTION_CLAIM_DRAW,
    ACTION_REQUEST_TAKEBACK,
    ACTION_ACCEPT_TAKEBACK,
    ACTION_DECLINE_TAKEBACK,
    ACTION_REOPEN,
    ACTION_OFFER_REMATCH,
    ACTION_DECLINE_REMATCH
} action_kind;

typedef struct action {
    room_request request;
    action_kind kind;
    bool names_revision;
    uint64_t revision;
    bool has_move;
    char move[FPL_TURN_TEXT_SIZE];
    fpl_error refusal;
} action;

/* Takebacks */

static fpl_status refuse_action(fpl_error *error, fpl_reason reason, const char *predicate, fpl_colour side) {
    set_error(error, FPL_ERROR_ILLEGAL, "%s %s", fpl_colour_name(side), predicate);
    error->reason = reason;
    return FPL_ERROR_ILLEGAL;
}

static fpl_status require_play(const room *at, fpl_error *error) {
    if (!is_play_over(at)) return FPL_OK;
    set_error(error, FPL_ERROR_ILLEGAL, "The game is over");
    error->reason = FPL_REASON_GAME_OVER;
    return FPL_ERROR_ILLEGAL;
}

/* A takeback goes back to before the asker's last finished turn. 0 if there is none. */
static size_t moves_to_take_back(room *at, fpl_colour asker) {
    const fpl_position *position = fpl_game_position(at->game);
    score_sheet_update(&at->sheet, position);
    size_t played = score_sheet_turns(&at->sheet);
    size_t undone = (fpl_position_turn(position) == asker ? 2U : 1U) + (parts_to_cancel(position) > 0);
    return undone > played ? 0 : at->sheet.count - score_sheet_moves_in(&at->sheet, played - undone);
}

/* The endings up to fivefold repetition come with a move, and so go when it is taken back. */
static bool may_reopen(const room *at, fpl_colour asker) {
    fpl_termination ending = fpl_game_outcome(at->game).termination;
    return at->card.seats[fpl_opponent(asker)].level > 0 && !*at->card.rematch.text && ending != FPL_ONGOING &&
           ending <= FPL_FIVEFOLD_REPETITION;
}

static fpl_status check_takeback(room *at, action_kind kind, fpl_colour side, fpl_error *error) {
    fpl_colour asker = at->progress.takeback_asker;
    if (kind == ACTION_REOPEN && !may_reopen(at, side))
        return refuse_action(error, FPL_REASON_NOTHING_TO_UNDO,
                             "can reopen only a game against the computer that a move has ended", side);
    if (kind != ACTION_REOPEN && require_play(at, error) != FPL_OK) return FPL_ERROR_ILLEGAL;
    bool is_answer = kind == ACTION_ACCEPT_TAKEBACK || kind == ACTION_DECLINE_TAKEBACK;
    if (is_answer && asker != fpl_opponent(side))
        return refuse_action(error, FPL_REASON_NO_OFFER, "has not asked to take a move back", fpl_opponent(side));
    if (is_answer) return FPL_OK;
    if (asker == side) return refuse_action(error, FPL_REASON_NO_CHANGE, "has already asked", side);
    if (moves_to_take_back(at, side) > 0) return FPL_OK;
    return refuse_action(error, FPL_REASON_NOTHING_TO_UNDO, "has no move to take back", side);
}

static void undo_moves(room *at, size_t count, fpl_time time) {
    fpl_error error;
    for (size_t i = 0; i < count; i++)
        journal_command(at, (fpl_command){.kind = FPL_COMMAND_UNDO, .time = time}, &error);
}

static void perform_takeback(room *at, action *self, const event_cause *cause) {
    fpl_colour other = fpl_opponent(cause->side);
    if (check_takeback(at, self->kind, cause->side, &self->refusal) != FPL_OK) {
        journal_event(at, fpl_event_name(FPL_EVENT_REJECTED), cause, &self->refusal);
    } else if (self->kind == ACTION_ACCEPT_TAKEBACK) {
        undo_moves(at, moves_to_take_back(at, other), cause->time);
    } else if (self->kind == ACTION_DECLINE_TAKEBACK) {
        journal_event(at, TAKEBACK_DECLINED, cause, NULL);
    } else {
        journal_event(at, TAKEBACK_REQUESTED, cause, NULL);
        if (at->card.seats[other].level > 0) undo_moves(at, moves_to_take_back(at, cause->side), cause->time);
    }
}

static void cancel_turn(room *at, action *self, const event_cause *cause) {
    size_t parts = parts_to_cancel(fpl_game_position(at->game));
    if (require_play(at, &self->refusal) == FPL_OK && parts == 0)
        refuse_action(&self->refusal, FPL_REASON_NOTHING_TO_UNDO, "has no unfinished turn to cancel", cause->side);
    if (self->refusal.status == FPL_OK)
        undo_moves(at, parts, cause->time);
    else
        journal_event(at, fpl_event_name(FPL_EVENT_REJECTED), cause, &self->refusal);
}

/* Acting */

static void abort_game(room *at, action *self, const event_cause *cause) {
    if (require_play(at, &self->refusal) == FPL_OK && !awaits_first_turns(at))
        refuse_action(&self->refusal, FPL_REASON_NO_CHANGE, "can resign this game, but not abort it", cause->side);
    at->card.is_aborted = self->refusal.status == FPL_OK;
    if (at->card.is_aborted)
        journal_event(at, GAME_ABORTED, cause, NULL);
    else
        journal_event(at, fpl_event_name(FPL_EVENT_REJECTED), cause, &self->refusal);
}

static void command_game(room *at, action *self, fpl_colour side, fpl_time time) {
    static const fpl_command_kind kinds[] = {
        [ACTION_MOVE] = FPL_COMMAND_MOVE,
        [ACTION_RESIGN] = FPL_COMMAND_RESIGN,
        [ACTION_OFFER_DRAW] = FPL_COMMAND_OFFER_DRAW,
        [ACTION_ACCEPT_DRAW] = FPL_COMMAND_ACCEPT_DRAW,
        [ACTION_DECLINE_DRAW] = FPL_COMMAND_DECLINE_DRAW,
        [ACTION_CLAIM_DRAW] = FPL_COMMAND_CLAIM_DRAW,
    };
    fpl_command command = {.kind = kinds[self->kind], .side = side, .time = time};
    if (self->has_move) {
        command.move_text = self->move;
        command.move_text_length = strlen(self->move);
    }
    self->refusal.status = journal_command(at, command, &self->refusal);
    fpl_error error;
    if (fpl_game_offer(at->game) == side && at->card.seats[fpl_opponent(side)].level > 0)
        journal_command(at, (fpl_command){.kind = FPL_COMMAND_DECLINE_DRAW, fpl_opponent(side), .time = command.time},
                        &error);
}

/* False if it has answered, and there is nothing to commit. */
static bool perform(room *at, action *self, fpl_colour side) {
    fpl_time time = room_time(at, self->request.time);
    self->refusal.status = FPL_OK;
    switch (self->kind) {
    case ACTION_OFFER_REMATCH: return offer_rematch(at, self->request.asked, &(event_cause){"rematch", side, time});
    case ACTION_DECLINE_REMATCH: return decline_rematch(at, self->request.asked, &(event_cause){"rematch", side, time});
    case ACTION_REOPEN:
    case ACTION_REQUEST_TAKEBACK:
    case ACTION_ACCEPT_TAKEBACK:
    case ACTION_DECLINE_TAKEBACK: perform_takeback(at, self, &(event_cause){"takeback", side, time}); break;
    case ACTION_CANCEL: cancel_turn(at, self, &(event_cause){fpl_command_name(FPL_COMMAND_UNDO), side, time}); break;
    case ACTION_ABORT: abort_game(at, self, &(event_cause){"abort", side, time}); break;
    default: command_game(at, self, side, time);
    }
    return true;
}

static void confirm_action(room *at, room_request *request) {
    const action *self = (action *)request;
    if (self->refusal.status == FPL_OK)
        answer_with_game(request->asked, STATUS_OK, at, NULL);
    else
        refuse_by_rules(request->asked, STATUS_REFUSED, &self->refusal);
}

static bool fits_log(const room *at, const action *self) {
    const fpl_position *position = fpl_game_position(at->game);
    bool is_right_claim =
        self->kind == ACTION_CLAIM_DRAW && (fpl_position_can_claim(position, FPL_THREEFOLD_REPETITION) ||
                                            fpl_position_can_claim(position, FPL_FIFTY_MOVES));
    if (self->kind == ACTION_RESIGN || self->kind == ACTION_HINT || at->progress.last_event < MANY_EVENTS) return true;
    return (self->kind == ACTION_MOVE || is_right_claim) && at->progress.last_event < MOST_EVENTS;
}

static bool may_act(const room *at, const action *self, fpl_colour side) {
    exchange *asked = self->request.asked;
    fpl_colour turn = fpl_position_turn(fpl_game_position(at->game));
    if (!require_seat(asked, side)) return false;
    if (self->names_revision && self->revision != at->stored_revision)
        return answer_error(asked, STATUS_STALE, "stale",
                            "The request is for revision %" PRIu64 ", and the game is at %" PRIu64, self->revision,
                            at->stored_revision);
    if (side != turn && (self->kind == ACTION_MOVE || self->kind == ACTION_CANCEL || self->kind == ACTION_CLAIM_DRAW ||
                         self->kind == ACTION_HINT))
        return answer_error(asked, STATUS_FORBIDDEN, "forbidden", "It is %s's move", fpl_colour_name(turn));
    if (self->kind == ACTION_HINT && !at->card.allows_hints)
        return answer_error(asked, STATUS_FORBIDDEN, "forbidden", "This game is played without hints");
    return fits_log(at, self) || answer_error(asked, STATUS_REFUSED, "limit",
                                              "After %d events a game takes only moves, and after %d only resignation",
                                              MANY_EVENTS, MOST_EVENTS);
}

/* A move of the right seat and revision is committed even if it is illegal, as a rejection. */
static bool is_expected_move(const room *at, const room_request *request) {
    const action *self = (const action *)request;
    return self->kind == ACTION_MOVE && self->revision == at->stored_revision && !at->card.is_aborted &&
           at->progress.last_event < MANY_EVENTS &&
           seat_of_client(at, request->asked) == fpl_position_turn(fpl_game_position(at->game));
}

static void act(room *at, room_request *request) {
    action *self = (action *)request;
    fpl_colour side = seat_of_client(at, request->asked);
    if (!may_act(at, self, side)) return;
    /* The library takes an aborted game for one that goes on, so no command may reach it. */
    if (self->kind == ACTION_HINT || (at->card.is_aborted && self->kind < ACTION_OFFER_REMATCH)) {
        if (require_play(at, &self->refusal) == FPL_OK)
            answer_with_hint(at, request->asked);
        else
            confirm_action(at, request);
        return;
    }
    if (!perform(at, self, side)) return;
    if (self->refusal.status == FPL_OK || at->progress.last_event < MANY_EVENTS) {
        room_commit(at, request);
        return;
    }
    event_list_free(&at->unwritten);
    confirm_action(at, request);
}

/* Reading requests */

typedef struct action_form {
    const char *fields[4];
    const char *actions[5]; /* the values of "action", for the kinds from `first` on */
    const char *actions_in_words;
    action_kind first;
} action_form;

static bool read_kind(action *self, const action_form *form, const json_t *named) {
    self->kind = form->first;
    if (!form->actions[0]) return true;
    for (size_t i = 0; form->actions[i] && json_is_string(named); i++, self->kind++)
        if (strcmp(form->actions[i], json_string_value(named)) == 0) return true;
    return answer_error(self->request.asked, STATUS_MALFORMED, "malformed", "\"action\" must be %s",
                        form->actions_in_words);
}

static bool is_short_enough(const char *turn) {
    for (const char *part = turn; *part; part += strspn(part, ",")) {
        size_t length = strcspn(part, ",");
        if (length > FPL_MAX_MOVE_BYTES) return false;
        part += length;
    }
    return true;
}

static bool read_move(action *self, const json_t *move) {
    exchange *asked = self->request.asked;
    if (!move && self->kind != ACTION_MOVE) return true;
    if (self->kind != ACTION_MOVE && self->kind != ACTION_CLAIM_DRAW)
        return answer_error(asked, STATUS_MALFORMED, "malformed", "Of the actions, only a claim takes a \"move\"");
    if (!json_is_string(move) || json_string_length(move) >= sizeof self->move ||
        !is_short_enough(json_string_value(move)))
        return answer_error(asked, STATUS_MALFORMED, "malformed",
                            "\"move\" must be a text such as \"e2e4\", of at most %d bytes, or %d for a whole turn",
                            FPL_MAX_MOVE_BYTES, FPL_TURN_TEXT_SIZE - 1);
    self->has_move = true;
    memcpy(self->move, json_string_value(move), json_string_length(move));
    return true;
}

static bool read_revision(action *self, const json_t *revision) {
    if (!revision && self->kind != ACTION_MOVE) return true;
    self->names_revision = true;
    self->revision = (uint64_t)json_integer_value(revision);
    return (json_is_integer(revision) && json_integer_value(revision) >= 0) ||
           answer_error(self->request.asked, STATUS_MALFORMED, "malformed",
                        "\"revision\" must be the game's, a whole number");
}

static void post(exchange *asked, game_id id, const action_form *form) {
    json_t *body = NULL;
    if (!read_body(asked, form->fields, &body)) return;
    action *self = new_room_request(sizeof *self, asked, act);
    self->request.is_action = true;
    self->request.will_commit = is_expected_move;
    self->request.confirm = confirm_action;
    if (read_kind(self, form, json_object_get(body, "action")) && read_move(self, json_object_get(body, "move")) &&
        read_revision(self, json_object_get(body, "revision")))
        submit_to_room(asked->owner, id, &self->request);
    else
        free(self);
    json_decref(body);
}

void post_move(exchange *asked, game_id id) {
    post(asked, id, &(action_form){{"move", "revision"}, .first = ACTION_MOVE});
}

void post_cancellation(exchange *asked, game_id id) {
    post(asked, id, &(action_form){{"revision"}, .first = ACTION_CANCEL});
}

void post_resignation(exchange *asked, game_id id) {
    post(asked, id, &(action_form){{"revision"}, .first = ACTION_RESIGN});
}

void post_abort(exchange *asked, game_id id) {
    post(asked, id, &(action_form){{"revision"}, .first = ACTION_ABORT});
}

void post_rematch(exchange *asked, game_id id) {
    post(asked, id, &(action_form){{"action"}, {"offer", "decline"}, "offer or decline", ACTION_OFFER_REMATCH});
}

void post_hint(exchange *asked, game_id id) {
    post(asked, id, &(action_form){{"revision"}, .first = ACTION_HINT});
}

void post_draw(exchange *asked, game_id id) {
    post(asked, id,
         &(action_form){{"action", "move", "revision"},
                        {"offer", "accept", "decline", "claim"},
                        "offer, accept, decline or claim",
                        ACTION_OFFER_DRAW});
}

void post_takeback(exchange *asked, game_id id) {
    post(asked, id,
         &(action_form){{"action", "revision"},
                        {"request", "accept", "decline", "reopen"},
                        "request, accept, decline or reopen",
                        ACTION_REQUEST_TAKEBACK});
}
