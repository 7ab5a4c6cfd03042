/* A query from within. */
#ifndef FPLI_QUERY_QUERY_H
#define FPLI_QUERY_QUERY_H

#include "query/material.h"
#include "query/pattern.h"
#include "query/ranges.h"

#include <fairply/query.h>

/* The first two are the colours. */
typedef enum test_kind {
    TEST_WHITE,
    TEST_BLACK,
    TEST_PLAYER,
    TEST_OPPONENT,
    TEST_RATING,
    TEST_DATE,
    TEST_TAG,
    TEST_MOVES,
    TEST_PLIES,
    TEST_ECO,
    TEST_OPENING,
    TEST_MATERIAL,
    TEST_PATTERN,
    TEST_POSITION,
    TEST_KINDS
} test_kind;

typedef enum tag_relation { TAG_EXISTS, TAG_EQUALS, TAG_CONTAINS, TAG_NUMBER_IN, TAG_DATE_IN, TAG_ECO_IN } tag_relation;

/* Each kind uses some of the fields. */
typedef struct game_test {
    char *text; /* part of a name; or a tag's name, and after it the value */
    const char *value;
    tag_relation relation;
    bool is_negated, is_of_name, is_pieces_only;
    range wanted;
    material_test *material;
    board_pattern *pattern;
    fpl_position *position;
    uint64_t hash; /* of the position */
} game_test;

typedef struct test_list {
    game_test *items;
    size_t count, capacity;
} test_list;

enum { WANTS_WHITE_WIN, WANTS_BLACK_WIN, WANTS_DRAW, WANTS_NO_RESULT, WANTS_WIN, WANTS_LOSS };

struct fpl_query {
    fpl_query_options options;
    test_list tests[TEST_KINDS];
    uint32_t sides, results, endings; /* a bit for each that is allowed, or 0 */
    uint64_t lasting;                 /* plies for which material must stay */
    bool wants_whole_names;
};

typedef enum match_verdict { MATCH_FAILS, MATCH_IN_DOUBT, MATCH_PASSES } match_verdict;

/* Until the game `is_whole`, its moves may still bring a result. `doubt` may be NULL, and receives any doubt's cause.
 */
match_verdict fpli_query_match_tags(const fpl_query *query, const fpl_pgn_game *game, bool is_whole, fpl_error *doubt);

/* Whether the text has any of the parts, or there is none. */
bool fpli_query_has_part(const test_list *parts, const char *text, bool as_whole_words);
bool fpli_query_has_range(const test_list *ranges, range value);

#endif
