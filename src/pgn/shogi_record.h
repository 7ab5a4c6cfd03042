/* Reads shogi's two formats of record, KIF and CSA, into a PGN game. Both go line by line: headers, the start, the
 * moves, and a word for the ending. After an error the lines are only skimmed for the record's end. */
#ifndef FPLI_PGN_SHOGI_RECORD_H
#define FPLI_PGN_SHOGI_RECORD_H

#include "notation/dialects.h"
#include "pgn/parser.h"
#include "pgn/shogi_names.h"

typedef enum record_format { FORMAT_PGN, FORMAT_KIF, FORMAT_CSA, FORMAT_KIF_IN_SHIFT_JIS } record_format;

/* What a line outside any game says of a format. */
typedef enum line_evidence { NOT_OF_FORMAT, MAY_OPEN_RECORD, MAY_BE_WITHIN_RECORD, PROVES_FORMAT } line_evidence;

typedef struct shogi_record {
    pgn_parser *parser;
    const fpl_variant *variant; /* NULL until it is needed or named */
    const char *variant_place;  /* where it is named, if it is */
    fpl_setup setup;
    const char *setup_place; /* NULL while the start is the variant's own */
    int rows;                /* of a diagram, so far */
    int other_headers;
    bool has_started;  /* the moves have */
    bool has_ended;    /* the present line of play has */
    bool in_variation; /* the main line is over */
    bool has_comment;  /* the last move has, besides its time */
    slice foul;        /* an illegal move, which is no error if the ending says that it lost the game */
    fpl_error foul_error;
} shogi_record;

/* shogi_record.c */

/* FORMAT_PGN unless a record starts on this line. */
record_format fpli_record_format_at(pgn_parser *parser, const char *at);

/* Reads the record that starts the parser's text. */
void fpli_read_shogi_record(pgn_parser *parser, record_format format);

/* Whether a line that the format has no place for follows the record, and is no fault in it. */
bool fpli_record_is_over(shogi_record *self, const char *at, record_format other);

#define RECORD_FAULT(record, at, ...) fpli_pgn_fail((record)->parser, at, FPL_ERROR_SYNTAX, __VA_ARGS__)

/* Whether a header is kept whole, in a numbered tag. `header` is NULL for one that has no tag of its own. */
bool fpli_is_other_header(const record_header *header, slice name, slice value);

/* False if it belongs to the next record, since this one has it with another value. */
bool fpli_record_header(shogi_record *self, const record_header *header, slice name, slice value);

/* Settles the variant, if `name` is NULL as the reader's or else shogi, and sets up its start. False after an error. */
bool fpli_record_choose_variant(shogi_record *self, const char *at, const char *name);

/* Settles the variant, and notes that the start is about to be changed. False after an error. */
bool fpli_record_edit_start(shogi_record *self, const char *at);
void fpli_record_clear_board(shogi_record *self);
void fpli_record_add_to_hand(shogi_record *self, const char *at, fpl_piece piece, int count);

/* Makes the start position, once. False after an error. */
bool fpli_record_start_moves(shogi_record *self, const char *at);

/* Whether a move may come now. It may not after an ending or an illegal move. */
bool fpli_record_expects_move(shogi_record *self, const char *at);

/* A move to FPL_NO_SQUARE is a pass. */
void fpli_record_play(shogi_record *self, slice text, shogi_move move);
void fpli_record_time(shogi_record *self, uint64_t milliseconds);
void fpli_record_comment(shogi_record *self, slice text);
void fpli_record_end(shogi_record *self, const char *at, const record_ending *ending);

/* Unless an ending has given one. */
void fpli_record_result(shogi_record *self, const char *at, pgn_result result);

/* An illegal move that no ending excused becomes the error. */
void fpli_record_close_line(shogi_record *self);

/* read_kif.c and read_csa.c. A line has no white space at either end. */

line_evidence fpli_kif_evidence(slice line);
line_evidence fpli_csa_evidence(slice line);

/* Whether the line would be read as a header that is kept whole. */
bool fpli_is_other_kif_header(slice line);

/* Gives the record's next line. False at the end of the text, and at a PGN tag. */
bool fpli_record_next_line(pgn_parser *parser, const char **at, slice *line);

void fpli_read_kif(shogi_record *record);
void fpli_read_csa(shogi_record *record);

#endif
