/* What a game must be like to be chosen. */
#ifndef APP_PGN_CRITERIA_H
#define APP_PGN_CRITERIA_H

#include "cli/position_options.h"
#include "pgn/games.h"

extern const option_spec criteria_options[];

typedef struct number_range {
    bool is_given;
    uint64_t least, most;
} number_range;

/* Any one of them will do. */
typedef struct text_list {
    const char **items;
    size_t count;
} text_list;

typedef struct tag_test {
    char *name;
    char relation; /* '=', '~' for "contains", or 0 for "exists" */
    const char *value;
} tag_test;

typedef struct material {
    uint16_t counts[2][FPL_TYPE_LIMIT];
    size_t total;
} material;

enum { RESULT_WHITE, RESULT_BLACK, RESULT_DRAW, RESULT_NONE, RESULT_WIN, RESULT_LOSS };

typedef struct criteria {
    text_list players, names[2], opening_names;
    fpl_colour colour; /* of the player */
    number_range rating, date, moves, eco;
    uint32_t results, endings; /* a bit for each that is allowed, or 0 */
    tag_test *tags;
    size_t tag_count;
    material forces;
    fpl_position *position;
    bool ignores_rights; /* of that position, to castle and to take en passant */
    bool is_inverted;
    opening_source openings;
} criteria;

/* Returns an exit status, having reported any fault. Free the criteria in either case. */
int choose_criteria(const arguments *given, const position_choice *choice, criteria *wanted);
void criteria_free(criteria *wanted);

/* Returns an exit status, having reported a book of openings that cannot be read. */
int check_openings(criteria *wanted);

/* These two take a partial "2020.05" or "B2" for its first day or code, or with `is_upper` its last. */
bool read_date(const char *text, bool is_upper, uint64_t *date);
bool read_eco(const char *text, bool is_upper, uint64_t *code);
bool read_count(const char *text, bool is_upper, uint64_t *count);

/* matching.c */

bool looks_at_tags(const criteria *wanted);

/* False if the tags alone rule the game out. */
bool tags_may_match(const criteria *wanted, const fpl_pgn_game *game);
bool game_matches(const criteria *wanted, fpl_pgn_game *game);

/* The first node of the main line that has the wanted position, if any has. */
fpl_pgn_node find_position(const criteria *wanted, fpl_pgn_game *game);

/* One of the first four results. */
unsigned result_of(const fpl_pgn_game *game);

#endif
