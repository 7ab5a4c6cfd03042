/* The process that calls libfathom. It first writes a line with the most pieces that its tables have. Then it answers
 * each request with a line that has the result and the distance, or one of the words below. */
#ifndef APP_SUPPORT_ENGINE_FATHOM_H
#define APP_SUPPORT_ENGINE_FATHOM_H

/* A request is a line of these numbers, in hexadecimal. The first eight are bitboards. */
typedef enum fathom_field {
    FATHOM_WHITE,
    FATHOM_BLACK,
    FATHOM_KINGS,
    FATHOM_QUEENS,
    FATHOM_ROOKS,
    FATHOM_BISHOPS,
    FATHOM_KNIGHTS,
    FATHOM_PAWNS,
    FATHOM_HALFMOVES,
    FATHOM_EN_PASSANT, /* 0 for none */
    FATHOM_IS_WHITES_TURN,
    FATHOM_WANTS_DISTANCE,
    FATHOM_FIELDS
} fathom_field;

#define FATHOM_UNKNOWN "unknown"
#define FATHOM_CONTRADICTION "contradiction"

/* Runs until its standard input ends. The argument is the path of the tables. */
void serve_fathom(const char *path);

#endif
