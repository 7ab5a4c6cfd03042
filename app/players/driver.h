/* What the built-in engine and a UCI program each give to player.c. */
#ifndef APP_PLAYERS_DRIVER_H
#define APP_PLAYERS_DRIVER_H

#include "players/limits.h"
#include "players/spec.h"

#include <fairply/coach.h>

typedef struct search_request {
    const fpl_position *position; /* has a legal move, and lasts until the search ends */
    player_limits limits;
    bool is_analysis;
    uint64_t seed;
} search_request;

/* As the player_ calls of the same names. `open` sets `*out` even if it fails. `begin` is followed by `await` until
 * that has a result or fails, or by `abandon`; only in between may `hurry` come. */
typedef struct player_driver {
    fpl_status (*open)(void **out, const player_spec *spec, fpl_error *error);
    void (*close)(void *state);
    const char *(*name)(const void *state);
    fpl_status (*new_game)(void *state, const fpl_variant *variant, fpl_error *error);
    fpl_status (*begin)(void *state, const search_request *asked, fpl_error *error);
    fpl_status (*await)(void *state, int milliseconds, const fpl_search_result **out, fpl_error *error);
    void (*hurry)(void *state);
    void (*abandon)(void *state);

    /* Adds the weights and tables that the player searches with. May be NULL. */
    fpl_status (*inform_coach)(void *state, const fpl_variant *variant, fpl_review_options *options, fpl_error *error);
} player_driver;

extern const player_driver built_in_driver, uci_driver;

#endif
