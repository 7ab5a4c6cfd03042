#include "support/cli/notation_option.h"

#include "support/cli/report.h"

#include <strings.h>

bool choose_notation(const arguments *given, const fpl_variant *variant, fpl_notation *notation) {
    size_t index = FPL_NOTATION_SAN;
    if (!option_choice(given, "notation", &index)) return false;
    *notation = (fpl_notation)index;
    if (!variant || fpl_variant_has_notation(variant, *notation)) return true;
    report_usage(given, "--notation %s is for %s and its family, not %s", notation_name(index),
                 index == FPL_NOTATION_USI ? "shogi" : "xiangqi", fpl_variant_name(variant));
    return false;
}

fpl_read_flags operand_read_flags(const arguments *given) {
    const char *name = option_text(given, "notation");
    return name && strcasecmp(name, notation_name(FPL_NOTATION_ICCS)) == 0 ? FPL_READ_ICCS : 0;
}

fpl_pgn_write_flags pgn_flag_of(fpl_notation notation) {
    static const fpl_pgn_write_flags flags[] = {
        0, FPL_PGN_LONG_ALGEBRAIC, FPL_PGN_USI, FPL_PGN_WXF, FPL_PGN_CHINESE, FPL_PGN_ICCS, FPL_PGN_UCI};
    return flags[notation];
}
