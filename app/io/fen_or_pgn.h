#ifndef APP_IO_FEN_OR_PGN_H
#define APP_IO_FEN_OR_PGN_H

#include <stdbool.h>

/* Whether a file's text starts as FEN or EPD does, or is empty. Otherwise it is taken for PGN. */
bool looks_like_fen(const char *text);

#endif
