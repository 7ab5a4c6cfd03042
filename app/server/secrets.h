/* Games' ids and seats' tokens, from the system's random numbers. */
#ifndef APP_SERVER_SECRETS_H
#define APP_SERVER_SECRETS_H

#include "store/store.h"

typedef struct token {
    char text[33];
} token;

game_id new_game_id(void);

/* False if the text is not of an id's form. */
bool is_game_id(const char *text, size_t length, game_id *out);

/* Both put its hash in the seat. */
token new_token(game_seat *seat);
void set_token(game_seat *seat, const token *given);

/* False if the text is not of a token's form. */
bool is_token(const char *text, token *out);

/* Whose token it is, or FPL_NO_COLOUR. The time taken does not depend on the seats' hashes. */
fpl_colour seat_of(const game_card *card, const char *given);

#endif
