/* The board for any variant. It keeps bit sets for each colour and role, and generates legal moves from pins and check
 * masks, as the chess board does. operations.h is compiled for sets of 64, 128 and 256 bits and any size, and for each
 * instruction set that helps. */
#ifndef FPLI_BOARD_GENERAL_GENERAL_H
#define FPLI_BOARD_GENERAL_GENERAL_H

#include "board/board.h"

typedef struct general_tables general_tables;

/* NULL for lack of memory. They serve as long as the variant lives, and are freed with the same allocator. */
general_tables *fpli_general_tables_new(const fpl_variant *variant, const fpl_allocator *allocator);
void fpli_general_tables_free(general_tables *tables, const fpl_allocator *allocator);

/* A board with no stack yet. The CPU must support `instructions`. */
board fpli_general_board(const general_tables *tables, fpl_backend instructions);

extern HIDDEN const board_operations fpli_general_64, fpli_general_128, fpli_general_256, fpli_general_wide;
extern HIDDEN const board_operations fpli_general_64_popcnt, fpli_general_128_popcnt, fpli_general_256_popcnt,
    fpli_general_wide_popcnt;
extern HIDDEN const board_operations fpli_general_64_bmi2, fpli_general_128_bmi2;

#endif
