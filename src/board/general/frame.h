/* Reading a frame: the questions that need no attack. */
#ifndef FPLI_BOARD_GENERAL_FRAME_H
#define FPLI_BOARD_GENERAL_FRAME_H

#include "board/general/tables.h"
#include "board/set.h"

enum { NO_INDEX = 0xFFFF };

ALWAYS_INLINE const frame *top_frame(const board *self) {
    return (const frame *)(const void *)self->top;
}

ALWAYS_INLINE set side_set(const frame *at, fpl_colour colour) {
    return set_at(at->sets, colour);
}

ALWAYS_INLINE set slot_set(const frame *at, size_t slot) {
    return set_at(at->sets, SET_OF_SLOT_0 + slot);
}

ALWAYS_INLINE set occupancy(const frame *at) {
    return either(either(side_set(at, FPL_WHITE), side_set(at, FPL_BLACK)), set_at(at->sets, SET_OF_WALLS));
}

ALWAYS_INLINE const fpl_piece *cells_of(const general_tables *tables, const frame *at) {
    return (const fpl_piece *)at + tables->cells_offset;
}

/* Only where the variant has hands. */
ALWAYS_INLINE const uint16_t *hand_of(const general_tables *tables, const frame *at, fpl_colour colour) {
    return (const uint16_t *)(const void *)((const char *)at + tables->hands_offset) +
           colour * (tables->role_count + 1);
}

ALWAYS_INLINE size_t slot_on(const general_tables *tables, const frame *at, unsigned index) {
    return tables->slot_of[cells_of(tables, at)[index]];
}

ALWAYS_INLINE set mask_of(const piece_tables *piece, piece_mask which) {
    return set_at(piece->masks, which);
}

ALWAYS_INLINE const uint64_t *sets_of_part(const part *each, unsigned from) {
    return each->sets + (size_t)from * SETS_OF_PART * SET_WORDS;
}

/* Empty unless the side has exactly one. */
ALWAYS_INLINE set only_king(const general_tables *tables, const frame *at, fpl_colour colour) {
    set kings = both(slot_set(at, tables->king_slot), side_set(at, colour));
    return is_single(kings) ? kings : NO_SQUARES;
}

SET_INLINE set pieces_of(const general_tables *tables, const frame *at, fpl_colour colour, type_set roles) {
    if (set_has(roles, ALL_TOGETHER)) return side_set(at, colour);
    set found = NO_SQUARES;
    while (roles) found = either(found, slot_set(at, tables->slot_of[take_first(&roles)]));
    return both(found, side_set(at, colour));
}

SET_INLINE set royals_of(const general_tables *tables, const frame *at, fpl_colour colour) {
    set royals = only_king(tables, at, colour);
    for (type_set roles = tables->variant->pseudo_royals; UNLIKELY(roles); roles = without_first(roles)) {
        set last = pieces_of(tables, at, colour, roles & -roles);
        if (size_of(last) <= (size_t)tables->variant->pseudo_royal_limit) royals = either(royals, last);
    }
    return royals;
}

/* The squares from which a blast would reach one of these. The variant must have blasts. */
SET_INLINE set around(const general_tables *tables, set squares) {
    set area = NO_SQUARES;
    while (any(squares)) area = either(area, set_at(tables->blast_areas, take(&squares)));
    return area;
}

SET_INLINE set shelter_of(const general_tables *tables, const frame *at, fpl_colour colour) {
    return tables->blast_areas ? around(tables, royals_of(tables, at, fpl_opponent(colour))) : NO_SQUARES;
}

#endif
