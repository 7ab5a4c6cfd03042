/* The opening explorer. Each position is a question to the whole file, or to its index, so transpositions count. */
#include "commands/pgn/view/viewer.h"
#include "support/base/words.h"
#include "support/chess/turn_progress.h"
#include "support/files/input.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOVE_COLUMNS = 9, FULL_COLUMNS = 44 };

static const move_branch *branch_at(const viewer *self, uint32_t number) {
    return &self->tree.found.tree.branches[number];
}

static const fpl_position *explored_position(const viewer *self) {
    return position_at(self->shown.game, self->node);
}

/* The tree has its moves in UCI. */
static whole_turn turn_of(const viewer *self, uint32_t branch, fpl_move room[FPL_MAX_TURN_PARTS]) {
    const char *text = branch_move(&self->tree.found.tree, branch);
    whole_turn found = {room, 0};
    (void)fpl_turn_read(explored_position(self), text, strlen(text), 0, room, &found.count, NULL);
    return found;
}

static void say_while_waiting(viewer *self, const char *text) {
    buffer_add(&self->notice, text);
    draw_viewer(self);
    buffer_clear(&self->notice);
}

/* Chooses the move that was last taken back from here, or else the commonest. */
static void count_moves(viewer *self) {
    explorer *tree = &self->tree;
    say_while_waiting(self, "Counting... 'fairply pgn index' makes this quick");
    summary_free(&tree->found);
    explore_position(&self->chosen, explored_position(self), &tree->found);
    buffer known = {0};
    add_next_turn(&known, FPL_NOTATION_UCI, self->shown.game, self->node);
    tree->branch = branch_at(self, TREE_ROOT)->child;
    for (uint32_t each = tree->branch; each != TREE_ROOT; each = branch_at(self, each)->sibling)
        if (strcmp(branch_move(&tree->found.tree, each), buffer_text(&known)) == 0) tree->branch = each;
    buffer_free(&known);
    show_panel(self, PANEL_EXPLORER);
}

void open_explorer(viewer *self) {
    uint64_t bytes = 0;
    if (strcmp(self->path, "-") == 0 || !input_size(self->path, &bytes) || self->chosen.is_inverted) {
        buffer_add(&self->notice, self->chosen.is_inverted ? "Games that are chosen with --invert cannot be explored"
                                                           : "A pipe cannot be read again, so it cannot be explored");
        return;
    }
    fpl_pgn_game *line = NULL;
    require_memory(fpl_pgn_game_new(&line, explored_position(self), NULL));
    self->tree = (explorer){.game = self->shown, .node = self->node};
    self->shown = (cached_game){.game = line};
    self->node = fpl_pgn_game_end(line);
    summary_start(&self->tree.found, &(summary_request){0});
    show_panel(self, PANEL_EXPLORER);
    count_moves(self);
}

void close_explorer(viewer *self) {
    if (!self->tree.game.game) return;
    fpl_pgn_game_free(self->shown.game);
    summary_free(&self->tree.found);
    self->shown = self->tree.game;
    self->node = self->tree.node;
    self->tree = (explorer){0};
    show_panel(self, PANEL_MOVES);
}

static void play_branch(viewer *self, uint32_t branch) {
    if (branch == TREE_ROOT) return;
    fpl_move room[FPL_MAX_TURN_PARTS];
    whole_turn chosen = turn_of(self, branch, room);
    require_memory(fpl_pgn_node_truncate(self->shown.game, self->node, NULL));
    for (size_t i = 0; i < chosen.count; i++)
        require_memory(fpl_pgn_node_add_move(self->shown.game, self->node, chosen.parts[i], &self->node, NULL));
    count_moves(self);
}

static void take_back(viewer *self) {
    if (self->node == FPL_PGN_ROOT) return;
    self->node = fpl_pgn_turn_parent(self->shown.game, self->node);
    count_moves(self);
}

static void choose_neighbour(viewer *self, bool is_next) {
    uint32_t *chosen = &self->tree.branch;
    for (uint32_t each = branch_at(self, TREE_ROOT)->child; each != TREE_ROOT; each = branch_at(self, each)->sibling) {
        uint32_t next = branch_at(self, each)->sibling;
        if (next == TREE_ROOT || (is_next ? each : next) != *chosen) continue;
        *chosen = is_next ? next : each;
        break;
    }
    self->follows_node = true;
}

static void show_games(viewer *self) {
    if (self->tree.found.all.games == 0) return;
    say_while_waiting(self, "Finding these games...");
    close_explorer(self);
    (void)open_chosen_games(self);
    if (!self->shown.game) open_game(self, 1);
}

bool explore(viewer *self, event next) {
    switch (next.key) {
    case KEY_DOWN:
    case 'j':
    case MOUSE_WHEEL_DOWN: choose_neighbour(self, true); break;
    case KEY_UP:
    case 'k':
    case MOUSE_WHEEL_UP: choose_neighbour(self, false); break;
    case KEY_RIGHT:
    case 'l':
    case ' ': play_branch(self, self->tree.branch); break;
    case MOUSE_PRESS:
        play_branch(self, next.target.kind == HOTSPOT_TEXT ? (uint32_t)next.target.value : TREE_ROOT);
        break;
    case KEY_LEFT:
    case 'h':
    case KEY_BACKSPACE: take_back(self); break;
    case KEY_ENTER: show_games(self); break;
    case 'e':
    case KEY_ESCAPE: close_explorer(self); break;
    case 'f':
    case KEY_PAGE_UP:
    case KEY_PAGE_DOWN: return false;
    default: close_explorer(self); return false;
    }
    return true;
}

/* The figures are one word, so that their columns hold. A narrow panel goes without the rating and the date. */
static void typeset_row(page *out, const char *move, const char *figures, typeface face, uint32_t link) {
    start_paragraph(out, 0);
    add_word(out, move, face == FACE_FAINT ? face : FACE_STRONG, link);
    hang_indent(out, MOVE_COLUMNS);
    char shown[64];
    snprintf(shown, sizeof shown, "%.*s", out->width < FULL_COLUMNS ? 15 : (int)sizeof shown - 1, figures);
    add_word(out, shown, face, NO_LINK);
}

void typeset_explorer(page *out, const viewer *self) {
    const summary *found = &self->tree.found;
    char text[64];
    if (self->notice.length > 0) return; /* the counts are still those of the last position */
    snprintf(text, sizeof text, "%" PRIu64 " game%s reach%s this position", found->all.games, plural(found->all.games),
             found->all.games == 1 ? "es" : "");
    add_prose(out, text, FACE_PLAIN);
    if (self->tree.branch == TREE_ROOT) return;
    typeset_row(out, "Move", "   Games  Score  Rating  Last", FACE_FAINT, NO_LINK);
    for (uint32_t each = branch_at(self, TREE_ROOT)->child; each != TREE_ROOT; each = branch_at(self, each)->sibling) {
        const move_branch *branch = branch_at(self, each);
        fpl_move room[FPL_MAX_TURN_PARTS];
        char score[16] = "-";
        if (tally_score(&branch->results) >= 0)
            snprintf(score, sizeof score, "%.1f%%", 100 * tally_score(&branch->results));
        snprintf(text, sizeof text, "%8" PRIu64 " %6s  %6.0u  %s", branch->results.games, score,
                 branch_mean_rating(branch), branch_last_date(branch).text);
        typeset_row(out, turn_in(self->notation, explored_position(self), turn_of(self, each, room)).text, text,
                    FACE_PLAIN, each);
    }
}
