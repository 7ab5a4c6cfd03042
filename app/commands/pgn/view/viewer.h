/* The state of `pgn view`. */
#ifndef APP_COMMANDS_PGN_VIEW_VIEWER_H
#define APP_COMMANDS_PGN_VIEW_VIEWER_H

#include "commands/pgn/summarise.h"
#include "commands/pgn/view/game_cache.h"
#include "commands/pgn/view/movetext.h"
#include "support/pgn/openings.h"
#include "support/term/events.h"
#include "support/term/style.h"

typedef enum panel_kind { PANEL_MOVES, PANEL_TAGS, PANEL_HELP, PANEL_EXPLORER } panel_kind;

/* The moves that the file's games played from the position on the board. Meanwhile the viewer shows the line that has
 * been explored, as a game of its own. */
typedef struct explorer {
    cached_game game; /* that was left for it; NULL while it is closed */
    fpl_pgn_node node;
    summary found;
    uint32_t branch; /* the chosen move; TREE_ROOT if there is none */
} explorer;

typedef struct viewer {
    const char *path;
    game_cache *games;
    selection chosen;
    bool is_filtered; /* `games` has the chosen ones only */
    explorer tree;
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

/* Goes on to show the games of the selection alone. Returns an exit status. With none, all stays as it is. */
int open_chosen_games(viewer *self);

/* Changes the text beside the board. */
void show_panel(viewer *self, panel_kind kind);

/* explorer.c */

void open_explorer(viewer *self);
void close_explorer(viewer *self);

/* False if it has no use for the event. */
bool explore(viewer *self, event next);
void typeset_explorer(page *out, const viewer *self);

/* False if the event ends the program. */
bool handle_event(viewer *self, event next);

void draw_viewer(viewer *self);

/* The whole game at once, with its last position, for a file or pipe. */
void print_game(viewer *self);

#endif
