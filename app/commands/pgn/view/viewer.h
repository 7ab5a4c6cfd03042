/* The state of `pgn view`. */
#ifndef APP_COMMANDS_PGN_VIEW_VIEWER_H
#define APP_COMMANDS_PGN_VIEW_VIEWER_H

#include "commands/pgn/view/game_cache.h"
#include "commands/pgn/view/movetext.h"
#include "support/pgn/openings.h"
#include "support/term/events.h"
#include "support/term/style.h"

typedef enum panel_kind { PANEL_MOVES, PANEL_TAGS, PANEL_HELP } panel_kind;

typedef struct viewer {
    const char *path;
    game_cache *games;
    opening_book *openings;
    style look;
    bool is_flipped;

    fpl_notation notation;
    cached_game shown;
    fpl_pgn_node node;

    /* The text beside the board. Free `panel` to have it laid out again. */
    panel_kind panel_kind;
    page panel;
    size_t top_line, panel_rows;
    bool follows_node; /* false once the user scrolls */

    uint64_t typed_number;
    buffer notice; /* shown until the next key */
} viewer;

/* Keys and what they do. Ends with NULL. */
extern const char *const key_help[][2];

/* Goes to the start of that game, or says in the notice why not. */
fpl_status open_game(viewer *self, uint64_t number);

/* False if the event ends the program. */
bool handle_event(viewer *self, event next);

void draw_viewer(viewer *self);

/* The whole game at once, with its last position, for a file or pipe. */
void print_game(viewer *self);

#endif
