/* The files of opening names that a command uses. They are read when a name is first asked for. Any thread may ask. */
#ifndef APP_SUPPORT_PGN_OPENINGS_H
#define APP_SUPPORT_PGN_OPENINGS_H

#include "support/cli/command.h"

#include <fairply/openings.h>

extern const option_spec opening_options[];

typedef struct opening_book opening_book;

/* Notes the files of --openings, or else of FAIRPLY_OPENINGS, or else pgn-extract's if it is installed. Returns an exit
 * status, having reported a file that cannot be opened. Free the book in either case. */
int choose_openings(const arguments *given, opening_book **book);
void opening_book_free(opening_book *book);

/* Whether there is any file to read. */
bool has_openings(const opening_book *book);

/* NULL past the last. */
const char *opening_book_path(const opening_book *book, size_t index);

/* Reads the files now, for a command that cannot do without names. Returns an exit status, having reported a fault or
 * the lack of a file. To other commands, a book with a fault names nothing. */
int require_openings(opening_book *book);

/* As fpl_openings_find_last. No file is read for another variant, or for the start of chess. */
const fpl_opening *last_opening(opening_book *book, const fpl_position *position);

#endif
