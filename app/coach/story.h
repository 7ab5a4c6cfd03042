/* A line played out, so that any of its positions can be looked at. The side that starts it is the hero, whose moves
 * have the even plies. */
#ifndef APP_COACH_STORY_H
#define APP_COACH_STORY_H

#include <fairply/search.h>

enum { STORY_PLIES = 64, NEVER = STORY_PLIES + 1 };

typedef struct step {
    fpl_move move;
    fpl_square from, to, victim_square;
    fpl_piece piece, victim;
    bool gives_check;
} step;

/* How many pieces of each type the hero has taken, less those lost. A promotion trades a pawn for the new
 * piece. */
typedef struct spoils {
    int won[FPL_TYPE_LIMIT];
} spoils;

typedef struct story {
    fpl_position *position; /* at whichever ply was last asked for */
    size_t start;           /* the plies of its history before the line */
    fpl_colour hero;
    bool is_orthodox;
    step steps[STORY_PLIES];
    size_t given;  /* plies from the line */
    size_t length; /* with the captures that finish an exchange in which it broke off */
    spoils debt;   /* what the hero has lost in an exchange that was under way at the start */
} story;

/* Starts after the first `skipped` moves of the line. False if they are not legal or memory is short. Close it in
 * either case. */
bool story_open(story *tale, const fpl_position *position, const fpl_search_line *line, size_t skipped);
void story_close(story *tale);

/* The position before that ply. It holds until the next call. */
fpl_position *story_at(story *tale, size_t ply);

/* Where the move before the line went; FPL_NO_SQUARE if there was none. */
fpl_square story_last_square(const story *tale);

/* The ply that captures the piece which stands on the square before ply `from`, wherever it has gone; or NEVER. */
size_t story_capture_of(const story *tale, fpl_square square, size_t from);

/* A capture, check or promotion. */
bool is_forcing(const step *move);

/* Sets the debt from the captures that led to the start. */
void story_count_debt(story *tale);

/* The first ply from this one on before which the captures are over, or a little later if the hero then has to give
 * something back. */
size_t story_settled(const story *tale, size_t ply);

/* What has changed hands from the one ply to before the other, in pawns, for the hero. */
int story_gain(const story *tale, size_t from, size_t to);

/* The same from the start, with the debt. */
spoils story_spoils(const story *tale, size_t to);
int spoils_value(const spoils *tally);

#endif
