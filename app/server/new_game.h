#ifndef APP_SERVER_NEW_GAME_H
#define APP_SERVER_NEW_GAME_H

#include "server/exchange.h"

/* With no `fen`, from the variant's start, which in Chess960 is drawn at random. */
fpl_status start_game(fpl_game **out, const fpl_variant *variant, const char *fen, const fpl_game_options *options,
                      fpl_error *error);

void post_game(exchange *asked);

#endif
