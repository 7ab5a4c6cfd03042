/* The moves that games played from one position, several plies deep, with what came of each. A branch is a series of
 * moves, so two orders that reach one position are counted apart. A turn of several parts is one ply. */
#ifndef APP_SUPPORT_PGN_MOVE_TREE_H
#define APP_SUPPORT_PGN_MOVE_TREE_H

#include "support/pgn/tally.h"

#include <fairply/notation.h>
#include <fairply/pgn.h>

/* What statistics take from a game, apart from its names and moves. An index stores it. */
typedef struct game_facts {
    uint32_t date; /* as from fpl_pgn_game_date */
    uint32_t plies;
    uint16_t ratings[2]; /* by colour; 0 for none */
    uint32_t result;     /* as from result_of */
} game_facts;

game_facts facts_of(const fpl_pgn_game *game, const fpl_position *last);

/* A branch's number. The root stands for the position, and as a child or sibling it means none. */
enum { TREE_ROOT = 0 };

typedef struct move_branch {
    uint32_t parent, child, sibling; /* children come by games, and then by their text */
    fpl_colour mover;
    uint32_t last_date;
    tally results; /* for the mover */
    uint64_t rating_sums[2], rated_games[2];
} move_branch;

typedef struct move_tree {
    name_table paths; /* of each branch: its parent's number, and its move */
    move_branch *branches;
    size_t capacity;
} move_tree;

/* `turn` is the side to move in the position. */
void move_tree_start(move_tree *tree, fpl_colour turn);
void move_tree_free(move_tree *tree);

/* The branch for that move after `parent`, made if need be. */
uint32_t move_tree_branch(move_tree *tree, uint32_t parent, const char *move);

/* Counts a game at the end of its path. */
void move_tree_count(move_tree *tree, uint32_t branch, const game_facts *facts);

/* The same in two steps, of which any thread may take the first. It adds the texts of up to `depth` turns after the
 * node, each with a zero byte, and then one more zero byte. */
void add_tree_path(buffer *out, fpl_notation notation, fpl_pgn_game *game, fpl_pgn_node node, size_t depth);
void move_tree_count_path(move_tree *tree, const char *path, const game_facts *facts);

/* Sums each branch into those above it, and links them. Only the calls below may follow. */
void move_tree_finish(move_tree *tree);

const char *branch_move(const move_tree *tree, uint32_t branch);

/* Of the players who made the move; 0 if none had a rating. */
unsigned branch_mean_rating(const move_branch *branch);

typedef struct day_text {
    char text[16];
} day_text;

/* "1972.07.11" or "1972.??.??"; empty if no game has a date. */
day_text branch_last_date(const move_branch *branch);

#endif
