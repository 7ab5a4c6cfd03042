#include "learn/self_play.h"

#include "base/memory.h"
#include "search/step.h"

enum { TABLE_BYTES = 512 << 10, MOST_LISTED = 1024 };

/* A game is cut short once it is clear, but some are played out so that won endings are learnt too. */
enum { WON_SCORE = 6 * LOGIT, WON_PLIES = 4, LEVEL_SCORE = LOGIT / 16, LEVEL_PLIES = 16, PLAYED_OUT_ONE_IN = 4 };

/* In every other game, one quiet move in so many is random. */
enum { EXPLORING_ONE_IN = 32 };

typedef struct game_in_play {
    self_player *owner;
    const play_order *order;
    fpl_colour first_side; /* that the first weights play */
    bool explores, is_played_out;
    byte_writer record;
    int plies, pieces;
    int won_plies, level_plies; /* in a row; the first is negative for Black */
    int score;                  /* the latest, for White */
} game_in_play;

bool fpli_self_player_open(self_player *self, const fpl_position *start, const fpl_learner_options *options,
                           size_t number) {
    *self = (self_player){.options = options, .random_state = scramble(scramble(options->seed) + number)};
    fpl_search_options small = {.size = sizeof small, .allocator = options->allocator, .table_bytes = TABLE_BYTES};
    return fpl_position_clone(&self->position, start, NULL) == FPL_OK &&
           fpl_position_reserve(self->position, MOST_GAME_PLIES + 1, NULL) == FPL_OK &&
           fpl_search_new(&self->searches[0], &small, NULL) == FPL_OK &&
           fpl_search_new(&self->searches[1], &small, NULL) == FPL_OK;
}

void fpli_self_player_close(self_player *self) {
    fpl_position_free(self->position);
    fpl_search_free(self->searches[0]);
    fpl_search_free(self->searches[1]);
    if (self->options) fpli_free(&self->options->allocator, self->games);
}

static fpl_move random_move(const board *at, uint64_t *state) {
    fpl_move moves[MOST_LISTED];
    size_t count = at->ops->moves(at, moves, MOST_LISTED);
    return count > 0 ? moves[random_below(state, count < MOST_LISTED ? count : MOST_LISTED)] : FPL_NO_MOVE;
}

static game_result result_for(fpl_colour winner) {
    return winner == FPL_WHITE ? WHITE_WON : winner == FPL_BLACK ? BLACK_WON : DRAWN;
}

static game_result result_by_rules(const fpl_position *position) {
    fpl_outcome outcome = fpl_position_outcome(position);
    if (outcome.termination != FPL_ONGOING) return result_for(outcome.winner);
    bool can_claim =
        fpl_position_can_claim(position, FPL_FIFTY_MOVES) || fpl_position_can_claim(position, FPL_THREEFOLD_REPETITION);
    return can_claim ? DRAWN : UNFINISHED;
}

static void play(game_in_play *self, scored_ply next) {
    board *now = &self->owner->position->board;
    put_ply(&self->record, next);
    (void)now->ops->play(now, next.move);
    self->plies++;
}

/* The move is FPL_NO_MOVE if the search failed. */
static scored_ply think(game_in_play *self) {
    self_player *owner = self->owner;
    fpl_colour turn = fpl_position_turn(owner->position);
    size_t player = self->order->weights[0] != self->order->weights[1] && turn != self->first_side;
    fpl_search *search = owner->searches[player];
    fpl_search_limits limits = {.size = sizeof limits, .weights = self->order->weights[player]};
    if (self->order->is_exact) limits.nodes = self->order->nodes_per_move;
    const fpl_search_result *found = NULL;
    owner->status = fpl_search_prepare(search, owner->position, &limits, NULL);
    search->handicap.nodes = self->order->nodes_per_move;
    if (owner->status == FPL_OK) owner->status = fpl_search_run(search, &found, NULL);
    if (owner->status != FPL_OK || found->move == FPL_NO_MOVE) return (scored_ply){0};
    owner->nodes += found->nodes;
    const root_move *best = search->workers[0]->roots;
    bool is_noisy = best->first.gain || root_entry(search->workers[0])->in_check;
    return (scored_ply){found->move, is_noisy ? PLY_NOISY : PLY_QUIET, turn == FPL_WHITE ? best->score : -best->score};
}

static bool is_clear(game_in_play *self) {
    self->won_plies = self->score >= WON_SCORE    ? most(self->won_plies, 0) + 1
                      : self->score <= -WON_SCORE ? least(self->won_plies, 0) - 1
                                                  : 0;
    self->level_plies = abs(self->score) <= LEVEL_SCORE && self->plies > 3 * self->pieces ? self->level_plies + 1 : 0;
    return !self->is_played_out && (abs(self->won_plies) >= WON_PLIES || self->level_plies >= LEVEL_PLIES);
}

static game_result play_to_end(game_in_play *self, uint64_t opening_state) {
    self_player *owner = self->owner;
    const board *now = &owner->position->board;
    int parts = least((int)most_parts_of(now->variant), 2);
    int opening = parts * (2 + (int)random_below(&opening_state, 3 + (size_t)self->pieces / 4));
    int longest = least(parts * (140 + 8 * self->pieces), MOST_GAME_PLIES);
    for (game_result result; self->plies < longest && !is_time_to_stop(owner->options, self->order->deadline);) {
        if ((result = result_by_rules(owner->position)) != UNFINISHED) return result;
        scored_ply next =
            self->plies < opening ? (scored_ply){random_move(now, &opening_state), PLY_UNSEARCHED, 0} : think(self);
        if (next.move == FPL_NO_MOVE) break;
        if (next.kind == PLY_QUIET && self->explores && random_below(&owner->random_state, EXPLORING_ONE_IN) == 0)
            next = (scored_ply){random_move(now, &owner->random_state), PLY_EXPLORING, next.score};
        play(self, next);
        self->score = next.score;
        if (is_clear(self)) break;
    }
    return UNFINISHED;
}

static int count_pieces_in_play(const board *at) {
    if (at->variant->has_endless_hands) return at->variant->files * at->variant->ranks / 2;
    int count = 0;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
        count += at->ops->count_pieces(at, colour, ALL_TOGETHER) + at->ops->in_hand(at, colour, ALL_TOGETHER);
    return count;
}

static void play_game(self_player *self, const play_order *order, fpl_colour first_side, uint64_t opening_state) {
    board *now = &self->position->board;
    ply *start = now->top;
    uint8_t *games = fpli_grow(&self->options->allocator, self->games, &self->capacity,
                               self->length + bytes_of_game(MOST_GAME_PLIES), 1);
    if (!games) {
        self->status = FPL_ERROR_MEMORY;
        return;
    }
    self->games = games;
    bool is_test = order->weights[0] != order->weights[1];
    game_in_play game = {.owner = self,
                         .order = order,
                         .first_side = first_side,
                         .explores = !is_test && random_below(&self->random_state, 2) == 0,
                         .is_played_out = order->weights[1]->summary.origin != FPL_WEIGHTS_LEARNT ||
                                          random_below(&self->random_state, PLAYED_OUT_ONE_IN) == 0,
                         .record = {games, self->length + GAME_HEADER_BYTES, 0},
                         .pieces = count_pieces_in_play(now)};
    for (size_t i = 0; i < 1U + is_test; i++) fpl_search_clear(self->searches[i]);
    game_result result = play_to_end(&game, opening_state);
    now->top = start;
    self->nodes += (uint64_t)game.plies + 1;
    byte_writer header = {games, self->length, 0};
    put_integer(&header, (uint64_t)game.plies, 2);
    put_integer(&header, result, 1);
    self->length = game.record.length;
    self->played++;
    if (result == UNFINISHED && abs(game.score) < WON_SCORE && is_time_to_stop(self->options, order->deadline)) return;
    if (result == UNFINISHED) result = game.score > 2 * LOGIT ? WHITE_WON : game.score < -2 * LOGIT ? BLACK_WON : DRAWN;
    self->results[first_side == FPL_WHITE ? result : WHITE_WON - result]++;
}

void fpli_self_play(self_player *self, const play_order *order) {
    self->length = 0;
    self->nodes = self->played = 0;
    memset(self->results, 0, sizeof self->results);
    self->status = FPL_OK;
    while (self->nodes < order->nodes && self->played < order->games && self->length < order->bytes &&
           self->status == FPL_OK && !is_time_to_stop(self->options, order->deadline)) {
        uint64_t opening_state = scramble(self->random_state++);
        play_game(self, order, FPL_WHITE, opening_state);
        if (order->weights[0] != order->weights[1] && self->status == FPL_OK)
            play_game(self, order, FPL_BLACK, opening_state);
    }
}
