/* The signs with which annotators mark a move, and their numeric annotation glyphs (NAGs) in PGN. */
#ifndef FPLI_NOTATION_SIGNS_H
#define FPLI_NOTATION_SIGNS_H

#include <stddef.h>
#include <stdint.h>

typedef struct annotation_sign {
    const char *text; /* with every dash a hyphen */
    uint8_t nag;
} annotation_sign;

/* Ends with a NULL text. */
extern const annotation_sign fpli_annotation_signs[];

#endif
