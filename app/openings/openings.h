/* The names of openings, by position. The files are read when a name is first asked for. Any thread may ask. */
#ifndef APP_OPENINGS_OPENINGS_H
#define APP_OPENINGS_OPENINGS_H

#include "cli/command.h"

#include <fairply/position.h>

extern const option_spec opening_options[];

/* UTF-8 without control characters. It lives as long as its book. */
typedef struct opening {
    const char *eco;  /* "C65"; may be empty */
    const char *name; /* "Ruy Lopez: Berlin Defense" */
} opening;

typedef struct opening_book opening_book;

/* Notes the files of --openings, or else of FAIRPLY_OPENINGS, or else pgn-extract's if it is installed. Returns an exit
 * status, having reported a file that cannot be opened. Free the book in either case. */
int choose_openings(const arguments *given, opening_book **book);
void opening_book_free(opening_book *book);

/* Whether there is any file to read. */
bool has_openings(const opening_book *book);

/* These two read the files now. A book with a fault names nothing. */

/* "file:line:column: cause", or NULL. */
const char *opening_book_fault(opening_book *book);

/* For a command that cannot do without names. Returns an exit status, having reported a fault or the lack of a file. */
int require_openings(opening_book *book);

/* NULL if the position has no name. Only standard chess has names, and its start has none. */
const opening *opening_at(opening_book *book, const fpl_position *position);

/* The name of the last position in its history that has one, or NULL. */
const opening *last_opening(opening_book *book, const fpl_position *position);

#endif
