/* A PGN game from within: arrays that are reused from game to game, and indexes into them. */
#ifndef FPLI_PGN_TREE_H
#define FPLI_PGN_TREE_H

#include "pgn/characters.h"
#include "position/position.h"

#include <fairply/pgn.h>

/* Where a string starts in its pool. 0 is the empty string. */
typedef uint32_t text_id;

/* Strings end to end, each with its zero byte. Only the newest can grow in place. */
typedef struct text_pool {
    char *data;
    size_t length, capacity;
    text_id newest;
} text_pool;

/* Strings may be read and written a word at a time, this far past their end. */
enum { POOL_SLACK = 16 };

typedef struct pgn_node {
    fpl_move move;
    fpl_pgn_node parent, child;
    uint32_t depth;
    uint32_t source;     /* where the move stood in the game's text */
    text_id comments[2]; /* by fpl_pgn_comment_side */
    text_id nags;
    fpl_pgn_node sibling;
    fpl_pgn_node last_child; /* may be 0 while there is just one */
    bool keeps_turn;         /* the same side moves next */
    /* In chess, the mover's type if it is known that SAN need not tell it from another; else FPL_NO_TYPE. */
    fpl_piece_type unrivalled;
} pgn_node;

typedef struct pgn_tag {
    text_id name, value;
} pgn_tag;

typedef enum pgn_result { RESULT_UNKNOWN, RESULT_WHITE_WINS, RESULT_BLACK_WINS, RESULT_DRAW } pgn_result;

struct fpl_pgn_game {
    fpl_allocator allocator;
    fpl_position *position;
    fpl_pgn_node cursor; /* where `position` stands */
    fpl_pgn_node end;
    bool has_usual_start;
    pgn_result marker; /* what followed the moves */

    pgn_node *nodes; /* the first, and any that was removed, is all zero */
    size_t node_count, node_capacity, node_limit;
    pgn_tag *tags;
    size_t tag_count, tag_capacity;
    text_pool text, nags;
    fpl_pgn_node *path; /* scratch for moving the cursor */
    size_t path_capacity;
};

enum { ROSTER_SIZE = 7, MAX_TAG_NAME_BYTES = 255, NODES_WITHOUT_MOVE = FPL_PGN_ROOT + 1 };

/* The Seven Tag Roster: each name, and its value when unknown. */
extern const char *const fpli_pgn_roster[ROSTER_SIZE][2];

static inline bool is_tag_name_byte(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || is_one_of(c, "+#=:-./");
}

static inline bool is_named(slice name, const char *lowercase) {
    if (name.length != strlen(lowercase)) return false;
    for (size_t i = 0; i < name.length; i++)
        if (to_lower(name.text[i]) != lowercase[i]) return false;
    return true;
}

static inline bool says_something(const char *tag_value) {
    return tag_value[strspn(tag_value, " ?-")] != '\0';
}

static inline const char *text_of(const fpl_pgn_game *game, text_id id) {
    return game->text.data + id;
}

static inline bool has_node(const fpl_pgn_game *game, fpl_pgn_node node) {
    return node == FPL_PGN_ROOT || (node < game->node_count && game->nodes[node].parent != FPL_PGN_NO_NODE);
}

static inline const pgn_node *node_or_blank(const fpl_pgn_game *game, fpl_pgn_node node) {
    return &game->nodes[node < game->node_count ? node : FPL_PGN_NO_NODE];
}

#define FAIL_NO_NODE(error) FAIL(error, FPL_ERROR_ARGUMENT, "The game has no such node")

/* game.c */

/* Takes over `start`, even when it fails. */
fpl_status fpli_pgn_game_from(fpl_pgn_game **out, fpl_position *start, fpl_error *error);

/* Frees the start position, and takes over this one. */
void fpli_pgn_game_set_start(fpl_pgn_game *game, fpl_position *start);

/* The variant's name as a Variant tag has it. */
const char *fpli_pgn_variant_tag(const char *name);

/* The first leaves only the start position, and the second also the tags and the result. */
void fpli_pgn_game_clear(fpl_pgn_game *game);
void fpli_pgn_game_clear_moves(fpl_pgn_game *game);

bool fpli_pgn_pool_grow(const fpl_allocator *allocator, text_pool *pool, size_t more);

/* Makes room for `more` bytes. False if memory ran out. */
static inline bool pool_reserve(fpl_pgn_game *game, text_pool *pool, size_t more) {
    return LIKELY(more + POOL_SLACK <= pool->capacity - pool->length) ||
           fpli_pgn_pool_grow(&game->allocator, pool, more);
}

/* Ends the string that was written at the pool's end, up to `end`. */
static inline text_id pool_finish(text_pool *pool, char *end) {
    *end = '\0';
    pool->newest = (text_id)pool->length;
    pool->length = (size_t)(end + 1 - pool->data);
    return pool->newest;
}

/* tags.c */

/* Reads `1-0`, `½–½` and their like. Returns the bytes taken, or 0. The text ends with a zero byte. */
size_t fpli_pgn_read_result(const char *text, pgn_result *result);

/* "1/2-0" or "0-1/2" for any spelling of these, which an arbiter may give; else NULL. They are RESULT_UNKNOWN. */
const char *fpli_pgn_penalty_score(const char *text);
pgn_result fpli_pgn_result(const fpl_pgn_game *game);
const char *fpli_pgn_result_text(pgn_result result);

/* tree.c */

/* Makes room in the tree and in the position. */
fpl_status fpli_pgn_reserve_moves(fpl_pgn_game *game, size_t count, fpl_error *error);

/* Past the last node lies a line of `count` more, linked among themselves and with their depths. It becomes the
 * cursor's last child, and the cursor goes to its end, where the position already stands. */
void fpli_pgn_link_line(fpl_pgn_game *game, size_t count);

fpl_status fpli_pgn_test_null_move(const fpl_position *position, fpl_error *error);

/* Plays and links a legal move. */
fpl_status fpli_pgn_play(fpl_pgn_game *game, fpl_move move, fpl_error *error);

/* Moves the cursor. */
fpl_status fpli_pgn_seek(fpl_pgn_game *game, fpl_pgn_node node, fpl_error *error);

/* notes.c. False means that memory ran out. */

enum { COMMENT_IS_LEGACY = 1, COMMENT_OPENS_PARAGRAPH = 2 };

/* Adds to a comment. The text does not lie in the game's own pool, and POOL_SLACK more bytes can be read. */
bool fpli_pgn_add_comment(fpl_pgn_game *game, text_id *comment, slice text, unsigned flags);
bool fpli_pgn_add_nag(fpl_pgn_game *game, text_id *nags, uint8_t nag);

/* Makes `*comment` end with `other`. */
bool fpli_pgn_join_comments(fpl_pgn_game *game, text_id *comment, text_id other);

/* The whole of the first `[%name ...]`; its text is NULL if there is none. */
slice fpli_pgn_find_command(const char *comment, const char *name);

#endif
