#include "encoding/encoding.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

/* The letters of chess come first, in the order that python-chess has them. */
static void order_types(fpl_encoding *self) {
    static const fpl_piece_type usual[] = {FPL_PAWN, FPL_KNIGHT, FPL_BISHOP, FPL_ROOK, FPL_QUEEN, FPL_KING};
    for (size_t i = 0; i < COUNT_OF(usual) + FPL_TYPE_LIMIT; i++) {
        fpl_piece_type type = i < COUNT_OF(usual) ? usual[i] : (fpl_piece_type)(i - COUNT_OF(usual));
        if (type == FPL_NO_TYPE || !variant_has_type(self->variant, type) ||
            memchr(self->types, type, self->type_count))
            continue;
        self->plane_of_type[type] = (uint8_t)self->type_count;
        self->types[self->type_count++] = type;
    }
}

/* With a history, Black sees the ranks reversed. */
static void number_squares(fpl_encoding *self) {
    const fpl_variant *variant = self->variant;
    for (fpl_colour mover = FPL_WHITE; mover <= FPL_BLACK; mover++) {
        FOR_EACH_SQUARE (square, variant) {
            offset at = place_of(square);
            int own_rank = mover == FPL_WHITE ? at.rank : variant->ranks - 1 - at.rank;
            self->places[mover][square] =
                (uint16_t)((self->history > 0 ? own_rank : at.rank) * variant->files + at.file);
            self->coordinates[mover][square] = (int16_t)(own_rank * (2 * variant->files - 1) + at.file);
        }
    }
}

fpl_status fpl_encoding_new(fpl_encoding **out, const fpl_variant *variant, uint32_t history,
                            const fpl_allocator *allocator, fpl_error *error) {
    if (history > FPL_MAX_HISTORY)
        return FAIL(error, FPL_ERROR_ARGUMENT, "A history has at most %d positions", FPL_MAX_HISTORY);
    fpl_allocator chosen = allocator ? *allocator : (fpl_allocator){0};
    fpl_encoding *self =
        fpli_allocate_zeroed(&chosen, 1, sizeof *self + SLOT_COUNT * count_displacements(variant) * sizeof(int32_t));
    if (!self) return FAIL_MEMORY(error);
    self->allocator = chosen;
    fpl_variant_retain(self->variant = variant);
    self->history = history;
    self->squares = (size_t)variant->files * (size_t)variant->ranks;
    order_types(self);
    number_squares(self);
    fpli_lay_out_planes(self);
    fpli_lay_out_actions(self);
    *out = self;
    return FPL_OK;
}

void fpl_encoding_free(fpl_encoding *encoding) {
    if (!encoding) return;
    fpl_variant_release(encoding->variant);
    fpli_free((fpl_allocator[]){encoding->allocator}, encoding);
}
