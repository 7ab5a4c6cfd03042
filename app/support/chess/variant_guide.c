#include "support/chess/variant_guide.h"

#include "support/base/buffer.h"

#include <stdlib.h>
#include <string.h>

listed_variant *list_variants(const fpl_catalog *catalog, size_t *count) {
    size_t total = fpl_catalog_names(catalog, NULL, 0);
    const char **names = (const char **)resize_array(NULL, total, sizeof *names);
    fpl_catalog_names(catalog, names, total);
    listed_variant *list = resize_array(NULL, total, sizeof *list);
    *count = 0;
    for (size_t i = 0; i < total; i++) {
        list[*count].name = names[i];
        *count += fpl_catalog_summarise(catalog, names[i], strlen(names[i]), &list[*count].summary, NULL) == FPL_OK;
    }
    free((void *)names);
    return list;
}

/* Either way up. */
static bool starts_with_letter(const fpl_position *start, fpl_piece piece) {
    fpl_square squares[FPL_MAX_SQUARES];
    for (size_t i = fpl_position_occupied(start, FPL_NO_COLOUR, squares, FPL_MAX_SQUARES); i-- > 0;)
        if (fpl_piece_letter(fpl_position_piece_at(start, squares[i])) == fpl_piece_letter(piece)) return true;
    return fpl_position_in_hand(start, (fpl_piece)(piece & ~FPL_UPGRADED)) > 0;
}

fpl_piece piece_to_explain(const fpl_position *start, fpl_piece_type type) {
    const fpl_variant *variant = fpl_position_variant(start);
    const char *betza = fpl_variant_piece_betza(variant, type);
    if (!betza) return FPL_NO_PIECE;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
        if (starts_with_letter(start, fpl_piece_of(colour, type))) return fpl_piece_of(colour, type);
    for (fpl_piece_type upgraded = FPL_UPGRADED; upgraded < FPL_TYPE_LIMIT && type < FPL_UPGRADED; upgraded++) {
        const char *other = fpl_variant_piece_betza(variant, upgraded);
        if (other && strcmp(other, betza) == 0) return FPL_NO_PIECE;
    }
    return fpl_piece_of(FPL_WHITE, type);
}

char *movement_in_words(const fpl_variant *variant, fpl_piece_type type) {
    size_t size = fpl_diagram_write_movement(variant, type, NULL, 0) + 1;
    char *lines = resize_array(NULL, size, 1);
    fpl_diagram_write_movement(variant, type, lines, size);
    return lines;
}

char *rules_in_words(const fpl_variant *variant, fpl_write_rules_flags flags) {
    size_t size = fpl_variant_write_rules(variant, flags, NULL, 0) + 1;
    char *lines = resize_array(NULL, size, 1);
    fpl_variant_write_rules(variant, flags, lines, size);
    return lines;
}
