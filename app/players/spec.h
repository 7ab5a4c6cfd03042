/* Who a player is, as the command line spells it: a name, `engine,level=3` or `uci:stockfish,Hash=64`. */
#ifndef APP_PLAYERS_SPEC_H
#define APP_PLAYERS_SPEC_H

#include <fairply/base.h>

typedef enum player_kind { PLAYER_PERSON, PLAYER_ENGINE, PLAYER_PROGRAM } player_kind;

enum { LEVEL_RANDOM = 0, LONGEST_MOVE_MS = 1000 * 1000 * 1000 };

typedef struct program_option {
    const char *name, *value;
} program_option;

/* Owns all that it points to. */
typedef struct player_spec {
    player_kind kind;
    const char *name;               /* NULL leaves it to the player */
    const char *book;               /* the path of a Polyglot book, or NULL */
    uint64_t depth, nodes, move_ms; /* the player's own limits, which replace the caller's; 0 for none */

    uint64_t level, threads, megabytes; /* of the built-in engine */
    bool has_level;
    uint64_t elo;                 /* in place of a level; 0 for none */
    const char *weights, *syzygy; /* as weights_open and tablebase_open take them */

    char **words; /* a program and its arguments, then NULL */
    program_option *options;
    size_t option_count;
    uint64_t patience_ms; /* how long a program may keep us waiting */

    char *storage;
} player_spec;

/* Whether the built-in engine plays below its full strength. */
bool is_weakened(const player_spec *spec);

/* A text that starts with none of `engine`, `uci:` and `person:` is a person's name. Free the spec in either case. */
fpl_status player_spec_read(player_spec *spec, const char *text, fpl_error *error);

/* Where no person can be meant, a bare word or path is a program too. */
fpl_status player_spec_read_engine(player_spec *spec, const char *text, fpl_error *error);
void player_spec_free(player_spec *spec);

/* The value that the user gave a program's option, or NULL. */
const char *player_spec_option(const player_spec *spec, const char *name);

#endif
