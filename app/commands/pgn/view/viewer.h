/* The state of `pgn view`. */
#ifndef APP_COMMANDS_PGN_VIEW_VIEWER_H
#define APP_COMMANDS_PGN_VIEW_VIEWER_H

#include "commands/pgn/view/game_cache.h"
#include "commands/pgn/view/movetext.h"
#include "support/engine/live_analysis.h"
#include "support/pgn/openings.h"
#include "support/prompt/board_prompt.h"
#include "support/review/background_review.h"
#include "support/selection/summarise.h"
#include "support/term/stepped_line.h"

typedef enum panel_kind { PANEL_MOVES, PANEL_TAGS, PANEL_HELP, PANEL_EXPLORER } panel_kind;

/* The moves that the file's games played from the position on the board. Meanwhile the viewer shows the line that has
 * been explored, as a game of its own. */
typedef struct explorer {
    cached_game game; /* that was left for it; NULL while it is closed */
    fpl_pgn_node node;
    summary found;
    uint32_t branch; /* the chosen move; TREE_ROOT if there is none */
} explorer;

typedef struct analysis {
    bool is_on;          /* it is also shown while moves are tried */
    live_analysis *live; /* NULL while nothing is analysed */
    kept_line line;
    bool is_deepening;
} analysis;

enum { FIRST_TRIED_LINK = 1 };

/* The line has no position while the board shows the game. */
typedef struct trial {
    stepped_line line;
    board_prompt prompt;
    bool is_over;
} trial;

typedef struct listed_turn {
    fpl_pgn_node node;
    bool is_signed; /* with ?!, ? or ?? */
} listed_turn;

/* It is all zero until a mistake of the shown game is asked for. */
typedef struct mistake_finder {
    game_review reviewed;
    listed_turn *turns;
    bool has_signs;
    background_review *running;
    size_t first, judged; /* the turns whose reviews may be read */
    size_t origin;        /* the search goes on from this turn, or back from the one before */
    int direction;        /* 1 or -1 while a mistake is sought */
} mistake_finder;

typedef struct viewer {
    const char *path;
    const char *weights; /* as weights_open takes it */
    game_cache *games;
    selection chosen;
    bool is_filtered; /* `games` has the chosen ones only */
    explorer tree;
    analysis engine;
    trial tried;
    mistake_finder mistakes;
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
    bool is_finished;
} viewer;

static inline bool is_trying(const viewer *self) {
    return self->tried.line.position != NULL;
}

/* Keys and what they do. Ends with NULL. */
extern const char *const key_help[][2];

/* Goes to the start of that game, or says in the notice why not. */
fpl_status open_game(viewer *self, uint64_t number);

/* Goes on to show the games of the selection alone. Returns an exit status. With none, all stays as it is. */
int open_chosen_games(viewer *self);

/* Changes the text beside the board. */
void show_panel(viewer *self, panel_kind kind);

/* Shows `why_not` if there is no such node. */
void go_to_node(viewer *self, fpl_pgn_node node, const char *why_not);

/* analysis.c */

/* Takes the engine's latest line, and starts or stops it as the board requires. It never waits. */
void follow_analysis(viewer *self);
void typeset_analysis(page *out, const viewer *self);

/* trial.c */

void open_trial(viewer *self);
void close_trial(viewer *self);
void try_moves(viewer *self, event next);

/* mistakes.c */

/* The first starts a search, and the second goes to the mistake once it is known. Neither waits. */
void seek_mistake_in_game(viewer *self, bool is_forward);
void follow_mistakes(viewer *self);

/* Call it when another game is shown. */
void forget_mistakes(viewer *self);

/* The coach's sentence, if it has found the move on the board to be a mistake. */
void typeset_verdict(page *out, const viewer *self);

/* explorer.c */

void open_explorer(viewer *self);
void close_explorer(viewer *self);

/* False if it has no use for the event. */
bool explore(viewer *self, event next);
void typeset_explorer(page *out, const viewer *self);

void handle_event(viewer *self, event next);

/* The game's, or that of the moves which are tried. */
const fpl_position *position_on_board(const viewer *self);

void draw_viewer(viewer *self);

/* The whole game at once, with its last position, for a file or pipe. */
void print_game(viewer *self);

#endif
