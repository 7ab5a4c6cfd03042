#include "commands/match/match_game.h"

#include "support/chess/game_record.h"
#include "support/chess/random.h"
#include "support/cli/report.h"
#include "support/engine/engine.h"
#include "support/system/clocks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { GLANCE_MS = 50 };
enum { WON_CENTIPAWNS = 1000, WON_TURNS = 8, LEVEL_CENTIPAWNS = 10, LEVEL_TURNS = 16, LEVEL_FROM_MOVE = 40 };

typedef struct referee {
    match_game *played;
    fpl_game *game;
    fpl_time now;            /* passes only while a player thinks, so that nobody pays for the referee's work */
    fpl_pgn_node last;       /* in the record */
    const char *termination; /* PGN's word for an ending that the referee decides, rather than the rules */
    int turns, level_turns;
    int won_turns; /* in a row; negative for Black */
} referee;

static void decide(referee *self, fpl_colour winner, const char *ending, const char *termination) {
    self->played->winner = winner;
    self->played->ending = ending;
    self->termination = termination;
}

static void declare_forfeit(referee *self, fpl_colour side, const fpl_error *complaint) {
    bool is_illegal = complaint->status == FPL_ERROR_ILLEGAL;
    self->played->forfeit = is_illegal ? FORFEIT_ILLEGAL_MOVE : FORFEIT_FAILURE;
    self->played->culprit = side;
    self->played->complaint = *complaint;
    decide(self, fpl_opponent(side), is_illegal ? "illegal_move" : "engine_failure",
           is_illegal ? "rules infraction" : "abandoned");
}

static fpl_status order(referee *self, fpl_command_kind kind, fpl_move move, fpl_error *error) {
    fpl_command given = {.size = sizeof given, .kind = kind, .time = self->now, .move = move};
    given.side = fpl_position_turn(fpl_game_position(self->game));
    return fpl_game_apply(self->game, &given, error);
}

/* Leaves `*choice` NULL if the flag falls first. */
static fpl_status await_choice(referee *self, player *mover, const fpl_search_result **choice, fpl_error *error) {
    player_limits limits = self->played->terms->limits;
    limit_by_clocks(&limits, self->game, self->now);
    fpl_status status = player_begin(mover, fpl_game_position(self->game), &limits, error);
    fpl_time origin = steady_time() - self->now;
    fpl_time deadline = fpl_game_deadline(self->game);
    while (status == FPL_OK && !*choice && self->now < deadline) {
        fpl_time left = deadline - self->now;
        if (*self->played->terms->is_called_off) return FPL_END;
        status = player_await(mover, left < GLANCE_MS ? (int)left : GLANCE_MS, choice, error);
        self->now = steady_time() - origin;
    }
    if (self->now >= deadline) *choice = NULL;
    return status;
}

static bool is_mid_turn(const referee *self) {
    return fpl_position_parts_played(fpl_game_position(self->game)) > 0;
}

/* The score and the clock go with a turn's last part. */
static fpl_status record_move(referee *self, const fpl_search_result *choice, fpl_colour side, fpl_error *error) {
    fpl_pgn_game *record = self->played->record;
    fpl_time shown = fpl_game_time_after(self->game, fpl_position_plies(fpl_game_position(self->game)) - 1);
    fpl_status status = fpl_pgn_node_add_move(record, self->last, choice->move, &self->last, error);
    if (is_mid_turn(self)) return status;
    if (status == FPL_OK && choice->line_count > 0 && choice->lines->depth > 0) {
        char score[32];
        snprintf(score, sizeof score, "%s,%" PRId32, eval_text(choice->lines, side).text, choice->lines->depth);
        status = fpl_pgn_node_set_command(record, self->last, "eval", score, error);
    }
    return status == FPL_OK && shown != FPL_NEVER ? fpl_pgn_node_set_clock(record, self->last, shown, error) : status;
}

/* Counts consecutive turns, so both engines' scores must agree. */
static void adjudicate(referee *self, const fpl_search_result *choice, fpl_colour side) {
    bool has_score = choice->line_count > 0 && choice->lines->depth > 0;
    int32_t score = !has_score ? 0 : side == FPL_WHITE ? choice->lines->centipawns : -choice->lines->centipawns;
    int leader = score >= WON_CENTIPAWNS ? 1 : score <= -WON_CENTIPAWNS ? -1 : 0;
    bool is_late = fpl_position_move_number(fpl_game_position(self->game)) > LEVEL_FROM_MOVE;
    self->won_turns = leader * self->won_turns > 0 ? self->won_turns + leader : leader;
    self->level_turns = has_score && is_late && abs(score) <= LEVEL_CENTIPAWNS ? self->level_turns + 1 : 0;
    if (abs(self->won_turns) >= WON_TURNS)
        decide(self, leader > 0 ? FPL_WHITE : FPL_BLACK, "adjudication", "adjudication");
    if (self->level_turns >= LEVEL_TURNS) decide(self, FPL_NO_COLOUR, "adjudication", "adjudication");
}

static void follow_outcome(referee *self) {
    fpl_outcome outcome = fpl_game_outcome(self->game);
    if (outcome.termination != FPL_ONGOING)
        decide(self, outcome.winner, fpl_termination_name(outcome.termination), NULL);
}

/* Right after a capture or a pawn move, the tables of distances are not needed. */
static void follow_tables(referee *self) {
    const fpl_position *position = fpl_game_position(self->game);
    fpl_colour turn = fpl_position_turn(position);
    int32_t result = 0;
    int32_t plies = 0;
    int32_t *distance = fpl_position_halfmove_clock(position) > 0 ? &plies : NULL;
    fpl_error error;
    if (tablebase_probe(self->played->terms->tables, position, &result, distance))
        decide(self,
               result > 0   ? turn
               : result < 0 ? fpl_opponent(turn)
                            : (fpl_colour)FPL_NO_COLOUR,
               "tablebase", "adjudication");
    if (tablebase_take_fault(self->played->terms->tables, &error))
        report("warning: %s: the match goes on without tables", error.message);
}

static fpl_status play_part(referee *self, fpl_error *error) {
    const game_settings *terms = self->played->terms;
    fpl_colour side = fpl_position_turn(fpl_game_position(self->game));
    const fpl_search_result *choice = NULL;
    fpl_status status = await_choice(self, self->played->players[side], &choice, error);
    if (status == FPL_ERROR_IO || status == FPL_ERROR_ILLEGAL) {
        declare_forfeit(self, side, error);
        return FPL_OK;
    }
    if (status != FPL_OK) return status;
    if (!choice) {
        self->played->forfeit = FORFEIT_TIME;
        self->played->culprit = side;
        return order(self, FPL_COMMAND_TICK, FPL_NO_MOVE, error);
    }
    status = order(self, FPL_COMMAND_MOVE, choice->move, error);
    if (status == FPL_OK) status = record_move(self, choice, side, error);
    if (is_mid_turn(self)) return status;
    if ((uint64_t)++self->turns == 2 * terms->most_moves) decide(self, FPL_NO_COLOUR, "adjudication", "adjudication");
    if (terms->adjudicates) adjudicate(self, choice, side);
    return status;
}

static fpl_status write_tags(const referee *self, fpl_error *error) {
    const match_game *played = self->played;
    char round[24];
    snprintf(round, sizeof round, "%" PRIu64, played->round);
    fpl_outcome decided = {FPL_AGREEMENT, played->winner};
    fpl_status status = tag_date(played->record, time(NULL), error);
    if (status == FPL_OK)
        status = fpl_pgn_game_set_tags_from(played->record, self->game, FPL_PGN_TIME_CONTROL_TAGS | FPL_PGN_ENDING_TAGS,
                                            error);
    const char *const tags[][2] = {
        {"Event", "Match"},
        {"Round", round},
        {"White", played->names[FPL_WHITE]},
        {"Black", played->names[FPL_BLACK]},
        {"Result", self->termination ? fpl_outcome_result(decided) : NULL},
        {"Termination", self->termination},
        {"Ending", played->ending},
        {"Complaint", played->forfeit > FORFEIT_TIME ? played->complaint.message : NULL},
    };
    for (size_t i = 0; i < COUNT_OF(tags) && status == FPL_OK; i++)
        if (tags[i][1]) status = fpl_pgn_game_set_tag(played->record, tags[i][0], tags[i][1], error);
    return status;
}

static fpl_status seat_players(referee *self, const fpl_position *start, fpl_error *error) {
    match_game *played = self->played;
    fpl_game_options options = {.size = sizeof options,
                                .clocks = {played->clocks[FPL_WHITE], played->clocks[FPL_BLACK]},
                                .rules = FPL_AUTOMATIC_CLAIMS};
    uint64_t random_state = played->seed;
    fpl_status status = fpl_game_new(&self->game, start, &options, error);
    if (status == FPL_OK) status = fpl_pgn_game_new(&played->record, start, error);
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK && status == FPL_OK; colour++)
        status =
            player_new_game(played->players[colour], fpl_position_variant(start), next_random(&random_state), error);
    if (status != FPL_OK) return status;
    self->last = fpl_pgn_game_end(played->record);
    bool has_clocks = fpl_game_clock_state(self->game) == FPL_CLOCK_WAITING;
    return has_clocks ? order(self, FPL_COMMAND_RESUME, FPL_NO_MOVE, error) : FPL_OK;
}

fpl_status play_match_game(match_game *self, const fpl_position *start, fpl_error *error) {
    referee judge = {.played = self};
    fpl_status status = seat_players(&judge, start, error);
    while (status == FPL_OK) {
        self->key = next_random(&self->key) ^ fpl_position_hash(fpl_game_position(judge.game));
        follow_outcome(&judge);
        if (!self->ending) follow_tables(&judge);
        if (self->ending) break;
        status = play_part(&judge, error);
    }
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) player_abandon(self->players[colour]);
    if (status == FPL_OK) status = write_tags(&judge, error);
    fpl_game_free(judge.game);
    return status;
}
