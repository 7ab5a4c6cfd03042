/* The table of operations, for one file to compile with its own size of set and instruction set. */
#ifndef FPLI_BOARD_GENERAL_OPERATIONS_H
#define FPLI_BOARD_GENERAL_OPERATIONS_H

#include "board/general/generate.h"
#include "board/general/map_attacks.h"
#include "board/general/play.h"
#include "rules/material.h"
#include "rules/two_boards.h"

/* The pieces */

static fpl_piece op_piece_at(const board *self, fpl_square square) {
    return piece_on(self->tables, top_frame(self), square);
}

static void op_pieces(const board *self, fpl_colour colour, type_set roles, square_set *out) {
    store_set(out->words, pieces_of(self->tables, top_frame(self), colour, roles));
}

static int op_count_pieces(const board *self, fpl_colour colour, fpl_piece_type role) {
    set pieces = side_set(top_frame(self), colour);
    if (role != ALL_TOGETHER) pieces = both(pieces, slot_set(top_frame(self), self->tables->slot_of[role]));
    return (int)size_of(pieces);
}

static void op_vacant(const board *self, square_set *out) {
    store_set(out->words, without(set_at(self->tables->squares.words, 0), occupancy(top_frame(self))));
}

static void op_walls(const board *self, square_set *out) {
    store_set(out->words, set_at(top_frame(self)->sets, SET_OF_WALLS));
}

static int op_in_hand(const board *self, fpl_colour colour, fpl_piece_type type) {
    return self->variant->has_hands ? hand_of(self->tables, top_frame(self), colour)[self->tables->slot_of[type]] : 0;
}

static type_set op_types_in_hand(const board *self, fpl_colour colour) {
    type_set types = 0;
    for (uint64_t slots = top_frame(self)->slots_in_hand[colour]; slots;)
        types |= only_type(self->tables->sides[colour].pieces[take_first(&slots)].role);
    return types;
}

static fpl_square op_king(const board *self, fpl_colour colour) {
    set king = only_king(self->tables, top_frame(self), colour);
    return any(king) ? self->tables->square_of[take(&king)] : (fpl_square)FPL_NO_SQUARE;
}

static void op_royals(const board *self, fpl_colour colour, square_set *out) {
    store_set(out->words, royals_of(self->tables, top_frame(self), colour));
}

static castling_rights op_castling(const board *self, fpl_colour colour) {
    return top_frame(self)->castling[colour];
}

static passage op_passage(const board *self) {
    return top_frame(self)->passage;
}

static size_t op_turns(const board *self) {
    return top_frame(self)->turns;
}

static unsigned op_parts(const board *self) {
    return top_frame(self)->parts;
}

static size_t op_changes(const board *self, fpl_piece_change *out, size_t capacity) {
    const general_tables *tables = self->tables;
    const frame *earlier = (const frame *)(const void *)ply_after(self, self->top, -1);
    size_t total = 0;
    for (set squares = either(occupancy(earlier), occupancy(top_frame(self))); any(squares);) {
        unsigned index = take(&squares);
        fpl_piece_change change = {tables->square_of[index], cells_of(tables, earlier)[index],
                                   cells_of(tables, top_frame(self))[index]};
        if (change.before != change.after && total++ < capacity) out[total - 1] = change;
    }
    return total;
}

static const piece_sets *op_sets(const board *self) {
    (void)self;
    return NULL;
}

/* Attacks */

static void op_reach(const board *self, fpl_square from, square_set *moves, square_set *captures) {
    const general_tables *tables = self->tables;
    fpl_piece mover = op_piece_at(self, from);
    const piece_tables *piece = &tables->sides[owner_of(mover)].pieces[tables->slot_of[mover]];
    set occupied = occupancy(top_frame(self));
    set open = mask_of(piece, MASK_UNCONFINED);
    unsigned index = tables->index_of[from];
    store_set(moves->words, both(targets_of(tables, top_frame(self), piece, index, occupied, STEP_MOVES, NULL), open));
    store_set(captures->words,
              both(targets_of(tables, top_frame(self), piece, index, occupied, STEP_CAPTURES, NULL), open));
}

static void op_attacks(const board *self, fpl_square from, square_set *out) {
    const general_tables *tables = self->tables;
    const frame *at = top_frame(self);
    fpl_piece attacker = op_piece_at(self, from);
    const piece_tables *piece = &tables->sides[owner_of(attacker)].pieces[tables->slot_of[attacker]];
    set attacked = attacks_of(tables, at, piece, tables->index_of[from], occupancy(at));
    if (piece->flags & PIECE_IS_HOOKED)
        attacked = either(attacked, set_at(fpli_hook_targets(self, from).captures.words, 0));
    store_set(out->words, both(attacked, mask_of(piece, MASK_ATTACKS)));
}

static void op_attackers(const board *self, fpl_square square, fpl_colour by, type_set roles, square_set *out) {
    const frame *at = top_frame(self);
    set among = pieces_of(self->tables, at, by, roles);
    store_set(out->words, attackers_of(self, self->tables->index_of[square], by, among, occupancy(at), true));
}

static void op_attackers_among(const board *self, unsigned index, const square_set *standing, square_set *out) {
    set among = set_at(standing->words, 0);
    set occupied = either(among, set_at(top_frame(self)->sets, SET_OF_WALLS));
    set found = NO_SQUARES;
    for (fpl_colour by = FPL_WHITE; by <= FPL_BLACK; by++)
        found = either(found, attackers_of(self, index, by, among, occupied, true));
    store_set(out->words, found);
}

/* A hook must see the square empty, too. */
static board without_piece(const board *self, fpl_square square, spare_ply *copy) {
    board seen = board_at(self, memcpy(copy, self->top, self->ply_size));
    put(self->tables, (frame *)(void *)copy, square, FPL_NO_PIECE);
    return seen;
}

static NOINLINE bool is_attacked_on_copy(const board *self, attack_query query) {
    spare_ply copy;
    board seen = without_piece(self, query.vacated, &copy);
    return is_attacked_at(&seen, self->tables->index_of[query.square], query.by, occupancy(top_frame(&seen)),
                          query.is_on_king);
}

static bool op_is_attacked(const board *self, attack_query query) {
    const general_tables *tables = self->tables;
    set occupied = occupancy(top_frame(self));
    if (query.vacated != FPL_NO_SQUARE) {
        if (tables->has_hooked_pieces) return is_attacked_on_copy(self, query);
        occupied = without(occupied, only(tables->index_of[query.vacated]));
    }
    return is_attacked_at(self, tables->index_of[query.square], query.by, occupied, query.is_on_king);
}

static NOINLINE set threats_to(const board *self, unsigned royal, fpl_colour by, bool is_king) {
    set occupied = occupancy(top_frame(self));
    set threats = attackers_of(self, royal, by, everything(), occupied, true);
    return is_king ? either(threats, attacking_king(self, royal, by, occupied)) : threats;
}

static void op_pinned(const board *self, fpl_colour colour, square_set *out) {
    const general_tables *tables = self->tables;
    const frame *at = top_frame(self);
    fpl_colour them = fpl_opponent(colour);
    set pinned = NO_SQUARES;
    for (set royals = without(royals_of(tables, at, colour), shelter_of(tables, at, colour)); any(royals);) {
        unsigned royal = take(&royals);
        bool is_king = has(only_king(tables, at, colour), royal);
        constraints found;
        clear_constraints(&found);
        add_all_paths(&found, tables, at, them, royal, (set[]){occupancy(at)}, is_king);
        set shields = tables->has_hooked_pieces ? without(everything(), only(royal)) : found.pinned;
        for (shields = both(shields, side_set(at, colour)); any(shields);) {
            unsigned shield = take(&shields);
            spare_ply copy;
            board seen = without_piece(self, tables->square_of[shield], &copy);
            if (any(without(threats_to(&seen, royal, them, is_king), threats_to(self, royal, them, is_king))))
                pinned = either(pinned, only(shield));
        }
    }
    store_set(out->words, pinned);
}

static void op_checking_squares(const board *self, fpl_piece_type role, square_set *out) {
    const general_tables *tables = self->tables;
    const frame *at = top_frame(self);
    fpl_colour us = at->header.turn;
    set king = only_king(tables, at, fpl_opponent(us));
    set squares = NO_SQUARES;
    if (any(king)) {
        unsigned target = take(&king);
        constraints found;
        clear_constraints(&found);
        add_all_paths(&found, tables, at, us, target, (set[]){occupancy(at)}, false);
        squares = either(found.doubtful, without(everything(), found.allowed));
        squares = either(squares, set_at(row_of(tables, tables->sides[us].origins, target), tables->slot_of[role]));
    }
    store_set(out->words, tables->has_hooked_pieces ? everything() : squares);
}

static void op_shelter(const board *self, fpl_colour colour, square_set *out) {
    store_set(out->words, shelter_of(self->tables, top_frame(self), colour));
}

/* Legal moves */

static size_t op_moves(const board *self, fpl_move *out, size_t capacity) {
    return find_moves(self, NULL, (move_list){out, 0, capacity});
}

static set squares_named(const board *self, fpl_square square) {
    return square == ANY_SQUARE      ? everything()
           : square == FPL_NO_SQUARE ? NO_SQUARES
                                     : only(self->tables->index_of[square]);
}

static request request_for(const board *self, move_filter filter) {
    request wanted = {squares_named(self, filter.from),
                      squares_named(self, filter.to),
                      filter.from,
                      filter.omitted_kinds,
                      ANY_NEW_TYPE,
                      filter.only_captures,
                      filter.ignores_ending,
                      filter.ignores_must_capture};
    if (filter.only_quiet) {
        wanted.targets = without(wanted.targets, side_set(top_frame(self), fpl_opponent(self->top->turn)));
        wanted.omitted_kinds |= KIND_BIT(FPL_MOVE_EN_PASSANT);
    }
    if (filter.origins) wanted.origins = both(wanted.origins, set_at(filter.origins->words, 0));
    if (filter.from < FPL_NO_SQUARE) wanted.omitted_kinds |= KIND_BIT(FPL_MOVE_DROP) | KIND_BIT(FPL_MOVE_PASS);
    if (filter.to < FPL_NO_SQUARE) wanted.omitted_kinds |= KIND_BIT(FPL_MOVE_PASS);
    return wanted;
}

static size_t op_find(const board *self, move_filter filter, fpl_move *out, size_t capacity) {
    request wanted = request_for(self, filter);
    return find_moves(self, &wanted, (move_list){out, 0, capacity});
}

static size_t op_match(const board *self, move_pattern pattern, fpl_move *out, size_t capacity) {
    const general_tables *tables = self->tables;
    const frame *at = top_frame(self);
    unsigned omitted = KIND_BIT(FPL_MOVE_CASTLING) | GATED_CASTLING_KINDS | KIND_BIT(FPL_MOVE_DROP);
    if (at->parts == 0) omitted |= KIND_BIT(FPL_MOVE_WALL);
    request wanted = request_for(self, (move_filter){ANY_SQUARE, pattern.to, .omitted_kinds = omitted});
    wanted.new_type = pattern.promotion;
    wanted.origins = NO_SQUARES;
    for (set pieces = both(slot_set(at, tables->slot_of[pattern.type]), side_set(at, at->header.turn)); any(pieces);) {
        unsigned index = take(&pieces);
        fpl_square from = tables->square_of[index];
        if (fpl_piece_type_of(cells_of(tables, at)[index]) == pattern.type &&
            (pattern.from_file == ANY_LINE || pattern.from_file == fpl_square_file(from)) &&
            (pattern.from_rank == ANY_LINE || pattern.from_rank == fpl_square_rank(from)))
            toggle_at(wanted.origins.words, 0, index);
    }
    return any(wanted.origins) ? find_moves(self, &wanted, (move_list){out, 0, capacity}) : 0;
}

static bool op_is_legal(const board *self, fpl_move move) {
    if (is_receipt(move)) return fpli_test_receipt(self, move, NULL) == FPL_OK;
    if (fpl_move_kind_of(move) > FPL_MOVE_CASTLING_GATING_ROOK) return false;
    move_filter filter = {fpl_move_from(move), fpl_move_to(move), .omitted_kinds = ~KIND_BIT(fpl_move_kind_of(move))};
    request wanted = request_for(self, filter);
    wanted.new_type = fpl_move_new_type(move);
    return find_moves(self, &wanted, (move_list){0}) > 0;
}

static fpl_move op_castling_move(const board *self, fpl_wing wing) {
    castling_rights rights = op_castling(self, self->top->turn);
    fpl_move move = fpl_move_of(FPL_MOVE_CASTLING, rights.king, rights.partners[wing], FPL_NO_TYPE);
    return rights.partners[wing] != FPL_NO_SQUARE && op_is_legal(self, move) ? move : FPL_NO_MOVE;
}

/* Playing */

static fpl_status op_play(board *self, fpl_move move) {
    /* After a hook has changed its answer, a move that was legal may not fit the board, and would corrupt it. */
    if (UNLIKELY(self->variant->traits & FPL_VARIANT_HOOKS) && !op_is_legal(self, move)) move = FPL_PASS;
    ply *next = ply_after(self, self->top, 1);
    play_onto(self, (frame *)(void *)next, move, true);
    self->top = next;
    return FPL_OK;
}

static void op_try_move(const board *self, fpl_move move, spare_ply *out) {
    play_onto(self, (frame *)(void *)out, move, false);
}

static board_editor op_edit_copy(const board *self, spare_ply *out) {
    return editor_of(self, memcpy(out, self->top, self->ply_size));
}

static size_t op_play_written(board *self, const written_move *moves, size_t count) {
    (void)self, (void)moves, (void)count;
    return 0;
}

/* Takes the moves a batch at a time, since no list is long enough for every board. */
static uint64_t op_perft(board *self, int depth) {
    if (depth == 1) return count_moves(self);
    fpl_move moves[512];
    board after = board_at(self, ply_after(self, self->top, 1));
    uint64_t nodes = 0;
    for (size_t total = 1, skip = 0; skip < total; skip += COUNT_OF(moves)) {
        total = find_moves(self, NULL, (move_list){moves, skip, COUNT_OF(moves)});
        for (size_t i = 0; i < COUNT_OF(moves) && skip + i < total; i++) {
            play_onto(self, (frame *)(void *)after.top, moves[i], false);
            nodes += depth == 2 ? count_moves(&after) : op_perft(&after, depth - 1);
        }
    }
    return nodes;
}

#define GENERAL_OPERATIONS                                                                                             \
    {                                                                                                                  \
        .id = FPL_BACKEND_GRID, .load = load, .piece_at = op_piece_at, .pieces = op_pieces,                            \
        .count_pieces = op_count_pieces, .vacant = op_vacant, .walls = op_walls, .parts = op_parts,                    \
        .edit_copy = op_edit_copy, .in_hand = op_in_hand, .types_in_hand = op_types_in_hand, .king = op_king,          \
        .royals = op_royals, .castling = op_castling, .passage = op_passage, .turns = op_turns, .changes = op_changes, \
        .sets = op_sets, .reach = op_reach, .attackers = op_attackers, .is_attacked = op_is_attacked,                  \
        .attacks = op_attacks, .pinned = op_pinned, .checking_squares = op_checking_squares, .shelter = op_shelter,    \
        .in_check = is_in_check, .has_mating_material = fpli_can_win, .moves = op_moves, .count = count_moves,         \
        .find = op_find, .match = op_match, .castling_move = op_castling_move, .is_legal = op_is_legal,                \
        .check_after = fpli_check_after, .play = op_play, .try_move = op_try_move, .play_written = op_play_written,    \
        .perft = op_perft, .attackers_among = op_attackers_among, .map_attacks = op_map_attacks                        \
    }

#endif
