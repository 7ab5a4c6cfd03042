#include "server/secrets.h"

#include <sodium.h>
#include <string.h>

/* Five bits each, and none that is easily taken for another. */
static const char symbols[] = "0123456789abcdefghjkmnpqrstvwxyz";

static void fill_randomly(char *text, size_t size) {
    randombytes_buf(text, size - 1);
    for (size_t i = 0; i + 1 < size; i++) text[i] = symbols[text[i] & 31];
    text[size - 1] = '\0';
}

game_id new_game_id(void) {
    game_id id;
    fill_randomly(id.text, sizeof id.text);
    return id;
}

bool is_game_id(const char *text, size_t length, game_id *out) {
    if (length + 1 != sizeof out->text || strspn(text, symbols) < length) return false;
    memcpy(out->text, text, length);
    out->text[length] = '\0';
    return true;
}

/* A token has 160 random bits, so its hash needs neither salt nor slowness. */
static void hash_token(const char *text, char hash[TOKEN_HASH_SIZE]) {
    unsigned char digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, (const unsigned char *)text, strlen(text));
    sodium_bin2hex(hash, TOKEN_HASH_SIZE, digest, sizeof digest);
}

token new_token(game_seat *seat) {
    token made;
    fill_randomly(made.text, sizeof made.text);
    set_token(seat, &made);
    return made;
}

void set_token(game_seat *seat, const token *given) {
    hash_token(given->text, seat->token_hash);
}

bool is_token(const char *text, token *out) {
    if (strlen(text) + 1 != sizeof out->text || text[strspn(text, symbols)] != '\0') return false;
    memcpy(out->text, text, sizeof out->text);
    return true;
}

fpl_colour seat_of(const game_card *card, const char *given) {
    char hash[TOKEN_HASH_SIZE];
    hash_token(given, hash);
    bool is_white = sodium_memcmp(hash, card->seats[FPL_WHITE].token_hash, sizeof hash) == 0;
    bool is_black = sodium_memcmp(hash, card->seats[FPL_BLACK].token_hash, sizeof hash) == 0;
    return is_white ? FPL_WHITE : is_black ? FPL_BLACK : FPL_NO_COLOUR;
}
