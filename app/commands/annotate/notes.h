/* The coach's note on a move: a sign, a comment and a variation. It is signed with a `[%coach]` command that says what
 * was added and holds a checksum, so that a later run can take back exactly that. */
#ifndef APP_COMMANDS_ANNOTATE_NOTES_H
#define APP_COMMANDS_ANNOTATE_NOTES_H

#include <fairply/coach.h>
#include <fairply/pgn.h>

typedef struct note {
    fpl_grade mark;
    const char *text; /* starts with the grade's title and " (" */
    const fpl_move *better;
    size_t better_plies, better_parts; /* of the line, and of its first turn */
} note;

/* Adds no sign if the move already has one, and no variation if one already starts with the better turn. */
fpl_status add_note(fpl_pgn_game *game, fpl_pgn_node node, const note *added, fpl_error *error);

/* True if the move has no note afterwards. A note that someone has edited is kept. */
bool withdraw_note(fpl_pgn_game *game, fpl_pgn_node node);

#endif
