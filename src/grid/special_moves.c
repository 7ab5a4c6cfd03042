/* Where castling, en passant and drops are possible, before their trial. */
#include "grid/targets.h"

#include <string.h>

static bool is_free(const fpl_piece *cells, int from, int to, int king, int partner) {
    for (int cell = from < to ? from : to; cell <= (from < to ? to : from); cell++)
        if (cells[cell] != FPL_NO_PIECE && cell != king && cell != partner) return false;
    return true;
}

static bool king_crosses_attack(const grid *tables, const grid_frame *at, int king, int goal) {
    fpl_colour us = at->header.turn;
    bool is_sole_king = king == at->kings[us];
    if (!is_sole_king &&
        !set_has(fpli_frame_last_types(tables, at, us), gait_of(tables, cells_of(tables, at)[king])->role))
        return false;
    /* A sheltered royal piece may stand attacked, so the rays through its first cell must be seen. */
    spare_frame lifted;
    const grid_frame *seen = at;
    if (!is_sole_king || tables->variant->rules.has_blasts) {
        memcpy(&lifted, at, tables->frame_size);
        fpli_frame_put(tables, &lifted.frame, king, FPL_NO_PIECE);
        seen = &lifted.frame;
    }
    for (int cell = king;; cell += goal > king ? 1 : -1) {
        if (cell == goal && cell != king && seen != at) return false;
        bool is_attacked = is_sole_king ? fpli_frame_is_unsafe(tables, seen, cell, fpl_opponent(us))
                                        : fpli_frame_is_attacked(tables, seen, cell, fpl_opponent(us));
        if (is_attacked && !fpli_frame_is_sheltered(tables, at, cell, us)) return true;
        if (cell == goal) return false;
    }
}

fpl_move fpli_frame_castling(const grid *tables, const grid_frame *at, fpl_wing wing) {
    fpl_colour us = at->header.turn;
    int king = at->castlers[us];
    int partner = at->partners[us][wing];
    if (partner == NO_CELL) return FPL_NO_MOVE;
    fpl_square origin = tables->square_of[king];
    int king_goal = tables->cell_of[castled_king(tables->variant, origin, wing)];
    int partner_goal = tables->cell_of[castled_rook(tables->variant, origin, wing)];
    const fpl_piece *cells = cells_of(tables, at);
    if (!is_free(cells, king, king_goal, king, partner) || !is_free(cells, partner, partner_goal, king, partner))
        return FPL_NO_MOVE;
    int sole_king = at->kings[us];
    if (sole_king != NO_CELL && sole_king != king && fpli_frame_is_attacked(tables, at, sole_king, fpl_opponent(us)))
        return FPL_NO_MOVE;
    if (king_crosses_attack(tables, at, king, king_goal)) return FPL_NO_MOVE;
    return fpl_move_of(FPL_MOVE_CASTLING, origin, tables->square_of[partner], FPL_NO_TYPE);
}

static NOINLINE bool walks_to(const grid *tables, const grid_frame *at, int from, int to) {
    uint16_t targets[MOST_TARGETS];
    const side_tables *side = &tables->sides[at->header.turn];
    const fpl_piece *cells = cells_of(tables, at);
    size_t count = find_targets(side, cells, gait_of(tables, cells[from]), from, side->cells[from].zones, targets);
    for (size_t i = 0; i < count; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): each counted entry was written */
        if (targets[i] == to) return true;
    return false;
}

/* A piece that can simply move to the passed cell does that instead. */
void fpli_frame_en_passant_origins(const grid *tables, const grid_frame *at, int passed, uint64_t *origins) {
    for (size_t word = 0; word < tables->words; word++) origins[word] = 0;
    bool is_allowed = tables->sides[at->header.turn].cells[passed].zones & ZONE_EN_PASSANT;
    if (!is_allowed || cells_of(tables, at)[passed] != FPL_NO_PIECE ||
        at->passer == at->kings[fpl_opponent(at->header.turn)])
        return;
    fpli_frame_en_passant_takers(tables, at, passed, origins);
    for (size_t word = 0; word < tables->words; word++) {
        for (uint64_t bits = origins[word]; bits;) {
            int from = take_cell(&bits, word);
            if (walks_to(tables, at, from, passed)) remove_cell(origins, from);
        }
    }
}

bool fpli_frame_can_take_en_passant(const grid *tables, const grid_frame *at) {
    uint64_t origins[MOST_WORDS];
    for (int passed = at->passed; passed != at->passer; passed += at->passage) {
        fpli_frame_en_passant_origins(tables, at, passed, origins);
        move_request request = {.mask = fpl_move_of(7, 0, 0, FPL_NO_TYPE),
                                .value = fpl_move_of(FPL_MOVE_EN_PASSANT, 0, 0, FPL_NO_TYPE),
                                .origins = origins,
                                .only_captures = true};
        if (list_squares(tables, origins, NULL, 0) > 0 && fpli_frame_moves(tables, at, &request) > 0) return true;
    }
    return false;
}

static void close_doubled_files(const grid *tables, const grid_frame *at, fpl_piece_type type, uint64_t *cells) {
    for (size_t word = 0; word < tables->words; word++) {
        for (uint64_t men = men_of(tables, at, at->header.turn)[word]; men;) {
            int cell = take_cell(&men, word);
            if (gait_of(tables, cells_of(tables, at)[cell])->role != type) continue;
            int bottom = cell - fpl_square_rank(tables->square_of[cell]) * tables->width;
            for (int rank = 0; rank < tables->variant->ranks; rank++) remove_cell(cells, bottom + rank * tables->width);
        }
    }
}

void fpli_frame_drop_cells(const grid *tables, const grid_frame *at, fpl_piece_type type, uint64_t *cells) {
    const uint64_t *allowed = tables->sides[at->header.turn].drop_cells + type * tables->words;
    for (size_t word = 0; word < tables->words; word++)
        cells[word] = allowed[word] & ~(men_of(tables, at, FPL_WHITE)[word] | men_of(tables, at, FPL_BLACK)[word]);
    if (set_has(tables->variant->rules.never_doubled, type)) close_doubled_files(tables, at, type, cells);
}
