#include "support/pgn/move_tree.h"

#include "support/pgn/games.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A parent's number is written in this many bytes, seven bits in each. */
enum { PARENT_BYTES = 5 };

game_facts facts_of(const fpl_pgn_game *game, const fpl_position *last) {
    game_facts facts = {fpl_pgn_game_date(game), (uint32_t)fpl_position_turns_played(last), {0, 0}, result_of(game)};
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        uint32_t rating = fpl_pgn_game_rating(game, colour);
        facts.ratings[colour] = rating <= UINT16_MAX ? (uint16_t)rating : 0;
    }
    return facts;
}

static uint32_t add_branch(move_tree *tree, const char *path, uint32_t parent, fpl_colour mover) {
    size_t known = tree->paths.count;
    uint32_t number = name_table_number(&tree->paths, path);
    if (number == tree->capacity) {
        tree->capacity = tree->paths.capacity / 2;
        tree->branches = resize_array(tree->branches, tree->capacity, sizeof *tree->branches);
    }
    if (number == known) tree->branches[number] = (move_branch){.parent = parent, .mover = mover};
    return number;
}

void move_tree_start(move_tree *tree, fpl_colour turn) {
    *tree = (move_tree){0};
    add_branch(tree, "", TREE_ROOT, fpl_opponent(turn));
}

void move_tree_free(move_tree *tree) {
    name_table_free(&tree->paths);
    free(tree->branches);
}

uint32_t move_tree_branch(move_tree *tree, uint32_t parent, const char *move) {
    char path[PARENT_BYTES + FPL_TURN_TEXT_SIZE];
    for (size_t i = 0; i < PARENT_BYTES; i++) path[i] = (char)(parent >> 7 * i | 0x80);
    size_t length = strnlen(move, FPL_TURN_TEXT_SIZE - 1);
    memcpy(path + PARENT_BYTES, move, length);
    path[PARENT_BYTES + length] = '\0';
    return add_branch(tree, path, parent, fpl_opponent(tree->branches[parent].mover));
}

const char *branch_move(const move_tree *tree, uint32_t branch) {
    return name_table_text(&tree->paths, branch) + PARENT_BYTES;
}

void move_tree_count(move_tree *tree, uint32_t branch, const game_facts *facts) {
    move_branch *last = &tree->branches[branch];
    tally_add(&last->results, tally_kind(facts->result, last->mover), 1);
    if (facts->date > last->last_date) last->last_date = facts->date;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        last->rating_sums[colour] += facts->ratings[colour];
        last->rated_games[colour] += facts->ratings[colour] > 0;
    }
}

void add_tree_path(buffer *out, fpl_notation notation, fpl_pgn_game *game, fpl_pgn_node node, size_t depth) {
    for (; depth > 0 && fpl_pgn_node_child(game, node); depth--, node = fpl_pgn_turn_child(game, node)) {
        add_next_turn(out, notation, game, node);
        buffer_add_bytes(out, "", 1);
    }
    buffer_add_bytes(out, "", 1);
}

void move_tree_count_path(move_tree *tree, const char *path, const game_facts *facts) {
    uint32_t branch = TREE_ROOT;
    for (; *path; path += strlen(path) + 1) branch = move_tree_branch(tree, branch, path);
    move_tree_count(tree, branch, facts);
}

/* The parent's mover is the other side. */
static void add_to_parent(move_branch *parent, const move_branch *child) {
    static const unsigned reversed[TALLY_KINDS] = {TALLY_LOSSES, TALLY_WINS, TALLY_DRAWS, TALLY_UNFINISHED};
    for (unsigned kind = 0; kind < TALLY_KINDS; kind++)
        tally_add(&parent->results, reversed[kind], child->results.counts[kind]);
    if (child->last_date > parent->last_date) parent->last_date = child->last_date;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        parent->rating_sums[colour] += child->rating_sums[colour];
        parent->rated_games[colour] += child->rated_games[colour];
    }
}

typedef struct ranked_branch {
    uint64_t games;
    const char *move;
    uint32_t number;
} ranked_branch;

static int compare_branches(const void *first, const void *second) {
    const ranked_branch *one = first;
    const ranked_branch *other = second;
    if (one->games != other->games) return one->games > other->games ? -1 : 1;
    return strcmp(one->move, other->move);
}

/* A branch has a higher number than its parent. */
void move_tree_finish(move_tree *tree) {
    move_branch *branches = tree->branches;
    size_t count = tree->paths.count - 1;
    ranked_branch *ranking = resize_array(NULL, count, sizeof *ranking);
    for (uint32_t number = (uint32_t)count; number > TREE_ROOT; number--) {
        add_to_parent(&branches[branches[number].parent], &branches[number]);
        ranking[number - 1] = (ranked_branch){branches[number].results.games, branch_move(tree, number), number};
    }
    qsort(ranking, count, sizeof *ranking, compare_branches);
    while (count-- > 0) {
        move_branch *branch = &branches[ranking[count].number];
        branch->sibling = branches[branch->parent].child;
        branches[branch->parent].child = ranking[count].number;
    }
    free(ranking);
}

unsigned branch_mean_rating(const move_branch *branch) {
    uint64_t games = branch->rated_games[branch->mover];
    return games > 0 ? (unsigned)((branch->rating_sums[branch->mover] + games / 2) / games) : 0;
}

day_text branch_last_date(const move_branch *branch) {
    day_text day = {""};
    unsigned date = branch->last_date;
    if (date > 0) snprintf(day.text, sizeof day.text, "%04u.%02u.%02u", date / 10000, date / 100 % 100, date % 100);
    for (char *unknown = day.text; (unknown = strstr(unknown, ".00")) != NULL;) unknown[1] = unknown[2] = '?';
    return day;
}
