#include "board/general/tables.h"

static const board_operations *operations_for(size_t words, fpl_backend instructions) {
#ifdef FPLI_X86_BACKENDS
    if (instructions >= FPL_BACKEND_BMI2 && words <= 2)
        return words == 1 ? &fpli_general_64_bmi2 : &fpli_general_128_bmi2;
    if (instructions >= FPL_BACKEND_POPCNT)
        return BY_WORDS(words, &fpli_general_64_popcnt, &fpli_general_128_popcnt, &fpli_general_256_popcnt,
                        &fpli_general_wide_popcnt);
#endif
    (void)instructions;
    return BY_WORDS(words, &fpli_general_64, &fpli_general_128, &fpli_general_256, &fpli_general_wide);
}

board fpli_general_board(const general_tables *tables, fpl_backend instructions) {
    return (board){.ops = operations_for(tables->variant->set_words, instructions),
                   .ply_size = tables->frame_size,
                   .variant = tables->variant,
                   .tables = tables};
}
