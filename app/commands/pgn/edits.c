#include "commands/pgn/edits.h"

#include "support/chess/chess_text.h"

#include <stdio.h>
#include <stdlib.h>

void name_opening_in_tags(fpl_pgn_game *game, const opening_source *openings) {
    fpl_opening played = opening_of(openings, game, final_position(game));
    char *name = copy_text(played.name); /* it may be the game's own, which setting a tag moves */
    /* A game that has no room for more tags goes without. */
    if (*played.eco) fpl_pgn_game_set_tag(game, "ECO", played.eco, NULL);
    if (*name) fpl_pgn_game_set_tag(game, "Opening", name, NULL);
    free(name);
}

/* Walks the whole tree by turns, a line before its variations, and keeps count of the depth. */
static fpl_pgn_node next_turn(const fpl_pgn_game *game, fpl_pgn_node node, uint64_t *depth) {
    fpl_pgn_node next = fpl_pgn_turn_child(game, node);
    *depth += next != FPL_PGN_NO_NODE;
    for (; !next && node != FPL_PGN_ROOT; node = fpl_pgn_turn_parent(game, node)) {
        next = fpl_pgn_turn_sibling(game, node);
        *depth -= next == FPL_PGN_NO_NODE;
    }
    return next;
}

void limit_plies(fpl_pgn_game *game, uint64_t most) {
    uint64_t depth = 0;
    for (fpl_pgn_node node = FPL_PGN_ROOT; node; node = next_turn(game, node, &depth))
        if (depth == most) fpl_pgn_node_truncate(game, node, NULL);
    if (!fpl_pgn_game_tag(game, "PlyCount")) return;
    char count[24];
    snprintf(count, sizeof count, "%zu", fpl_position_turns_played(final_position(game)));
    require_memory(fpl_pgn_game_set_tag(game, "PlyCount", count, NULL));
}

static void add_fen_comment(fpl_pgn_game *game, fpl_pgn_node node, buffer *comment) {
    buffer_clear(comment);
    buffer_add(comment, fpl_pgn_node_comment(game, node, FPL_PGN_AFTER));
    if (comment->length > 0) buffer_add(comment, " ");
    add_fen(comment, position_at(game, node), 0);
    require_memory(fpl_pgn_node_set_comment(game, node, FPL_PGN_AFTER, comment->data, NULL));
}

void add_fen_comments(fpl_pgn_game *game, bool is_final_only) {
    buffer comment = {0};
    uint64_t depth = 0;
    if (is_final_only) add_fen_comment(game, fpl_pgn_game_end(game), &comment);
    for (fpl_pgn_node node = FPL_PGN_ROOT; !is_final_only && (node = next_turn(game, node, &depth));)
        add_fen_comment(game, node, &comment);
    buffer_free(&comment);
}
