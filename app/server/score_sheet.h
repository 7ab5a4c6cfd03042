/* A game's moves as text, each worked out once. */
#ifndef APP_SERVER_SCORE_SHEET_H
#define APP_SERVER_SCORE_SHEET_H

#include "support/chess/chess_text.h"

/* A move is one part of a turn. */
typedef struct written_move {
    fpl_move move;
    bool begins_turn;
    move_name uci, san;
} written_move;

/* All zero is empty. */
typedef struct score_sheet {
    buffer start_fen;
    fpl_colour first_turn;
    uint32_t first_number;
    written_move *moves;
    size_t count, capacity;
    fpl_notation tradition; /* USI or Chinese, where the variant has one; else SAN */
    move_name *traditional; /* each move in that notation, unless it is SAN */
} score_sheet;

/* Makes it show the position's history. */
void score_sheet_update(score_sheet *self, const fpl_position *position);

typedef enum sheet_column { COLUMN_UCI, COLUMN_SAN, COLUMN_TRADITIONAL } sheet_column;

const char *score_sheet_text(const score_sheet *self, size_t index, sheet_column column);

/* Whether it begins as the variant does, or as any game of Chess960 might. */
bool score_sheet_has_usual_start(const score_sheet *self, const fpl_variant *variant);

/* An unfinished turn counts as one. */
size_t score_sheet_turns(const score_sheet *self);

/* How many moves the first `turns` turns have. */
size_t score_sheet_moves_in(const score_sheet *self, size_t turns);

void score_sheet_free(score_sheet *self);

/* The notation that the variant's players use, or else SAN. */
fpl_notation traditional_notation(const fpl_variant *variant);

#endif
