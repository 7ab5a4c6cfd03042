/* Small questions that the commands ask of a game. */
#ifndef APP_SUPPORT_PGN_GAMES_H
#define APP_SUPPORT_PGN_GAMES_H

#include "support/base/buffer.h"
#include "support/pgn/openings.h"

#include <fairply/notation.h>
#include <fairply/pgn.h>

/* For a call that can fail only for lack of memory, which ends the program. */
void require_memory(fpl_status status);

/* The game's one position, moved to a node or to the end of the main line. */
const fpl_position *position_at(fpl_pgn_game *game, fpl_pgn_node node);
const fpl_position *final_position(fpl_pgn_game *game);

/* Adds the moves from just after a node to the end of that turn, joined by commas. Nothing at the end of a line. */
void add_next_turn(buffer *out, fpl_notation notation, fpl_pgn_game *game, fpl_pgn_node node);

/* Adds the whole turn that a node ends. */
void add_turn(buffer *out, fpl_notation notation, fpl_pgn_game *game, fpl_pgn_node node);

const fpl_variant *variant_of(fpl_pgn_game *game);

/* NULL also for a tag that is empty or "?". */
const char *known_tag(const fpl_pgn_game *game, const char *name);

/* By its exact name, or else in any letter case. */
const char *find_tag(const fpl_pgn_game *game, const char *wanted);

enum { RESULT_WHITE, RESULT_BLACK, RESULT_DRAW, RESULT_NONE };
unsigned result_of(const fpl_pgn_game *game);

/* As from fpl_pgn_game_ending and fpl_name_key. */
const char *ending_of(fpl_pgn_game *game);
void add_name_key(buffer *out, const char *name);

typedef struct opening_source {
    opening_book *book;
    bool overrides_tags; /* the user named the book */
} opening_source;

/* From the game's ECO and Opening tags, and from the book for what they lack. Both texts may be empty. */
fpl_opening opening_of(const opening_source *source, const fpl_pgn_game *game, const fpl_position *last);

#endif
