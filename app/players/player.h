/* One interface to a person, the built-in engine and any UCI program. One thread at a time may use a player.
 *
 * A program that crashes, hangs or floods its output fails with FPL_ERROR_IO, and one that plays an illegal move with
 * FPL_ERROR_ILLEGAL. The message names it. It has then been ended, and the next request starts it again. */
#ifndef APP_PLAYERS_PLAYER_H
#define APP_PLAYERS_PLAYER_H

#include "players/limits.h"
#include "players/spec.h"
#include "support/chess/turns.h"

#include <fairply/coach.h>
#include <fairply/game.h>

typedef struct player player;

/* The spec must outlive the player. A program is started, and its options are checked and set. */
fpl_status player_open(player **out, const player_spec *spec, fpl_error *error);
void player_close(player *self);

const char *player_name(const player *self);

/* A person's moves come through the caller's own input: the calls that think refuse one. */
bool player_is_person(const player *self);

/* Forgets earlier searches, and fails if a program cannot play the variant. The seed decides a level's mistakes and
 * the choice among book moves. Analysis needs no new game. */
fpl_status player_new_game(player *self, const fpl_variant *variant, uint64_t seed, fpl_error *error);

/* The best lines, whatever the level and book. Every move in them is legal, and a line has depth 0 if it has no score.
 * The result is valid until the player next thinks. */
fpl_status player_analyse(player *self, const fpl_position *position, const player_limits *limits,
                          const fpl_search_result **out, fpl_error *error);

/* As fpl_coach_review, with this player's searches. The limits are those of the first look. It starts a new game. */
fpl_status player_review(player *self, const fpl_position *position, whole_turn played, const player_limits *limits,
                         fpl_review **out, fpl_error *error);

/* Starts to choose a move, and returns at once. The position is copied. Any earlier search is abandoned. Where a
 * turn has several parts, ask for each: an engine thinks once, and then gives the later ones at once. */
fpl_status player_begin(player *self, const fpl_position *position, const player_limits *limits, fpl_error *error);

/* Waits at most that long for the choice; `*out` is NULL while the player thinks on. A book move has no lines. */
fpl_status player_await(player *self, int milliseconds, const fpl_search_result **out, fpl_error *error);

/* Asks for the best move so far, which player_await then gives. */
void player_hurry(player *self);

/* Ends any search, and drops its result. */
void player_abandon(player *self);

/* Fills in the clocks, as they stand `now` for the side to move. */
void limit_by_clocks(player_limits *limits, const fpl_game *game, fpl_time now);

#endif
