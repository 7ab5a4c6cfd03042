/* A reader from within. */
#ifndef FPLI_PGN_READER_H
#define FPLI_PGN_READER_H

#include "pgn/parser.h"
#include "pgn/plain_games.h"
#include "pgn/shogi_record.h"
#include "pgn/window.h"

/* With this much in view, few games have to be started twice. */
enum { USUAL_GAME_BYTES = 16 << 10 };

/* What reading in batches adds to a reader. */
typedef struct batch_store {
    fpl_pgn_batch given;
    fpl_pgn_game *game;

    plain_games *plain;
    uint64_t origin;                    /* the offset in the input from which theirs count */
    size_t first, next;                 /* the batch is these of them; or if they are equal, `game` */
    uint64_t lines[MOST_WRITTEN_GAMES]; /* where each starts */

    fpl_move *moves; /* of `game` */
    size_t move_capacity;
    uint32_t starts[2];
} batch_store;

struct fpl_pgn_reader {
    text_window window;
    slice memory;
    fpl_pgn_place place;
    slice text; /* at that place */
    bool is_finished;
    bool seeks_tag;       /* what is left of a huge game, or of foreign data, is being skipped */
    bool follows_result;  /* the last game ended with one */
    bool was_bare;        /* it had neither tags nor move numbers */
    bool was_legacy;      /* the last game was not UTF-8 */
    uint64_t warned_till; /* no skipped line before this offset is warned of again */
    record_format format; /* of the game that was found */
    batch_store batch;
    parser_store store;
};

/* Fills in a game, as fpl_pgn_reader_next takes it, from only the tags of a plain game that is in the window. */
fpl_status fpli_pgn_read_plain_header(fpl_pgn_reader *reader, const char *start, fpl_pgn_game **game, fpl_error *error);

#endif
