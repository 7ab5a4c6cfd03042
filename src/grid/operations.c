/* The grid as the layers above call it. */
#include "grid/frame.h"

enum { KIND_BITS = 7 << 26, ORIGIN_BITS = FPL_NO_SQUARE << 10 };

static void op_load(board *self, const fpl_setup *setup) {
    fpli_frame_load(self->grid, (grid_frame *)(void *)self->top, setup);
}

static fpl_piece op_piece_at(const board *self, fpl_square square) {
    return cells_of(self->grid, frame_of(self))[self->grid->cell_of[square]];
}

static fpl_square op_king(const board *self, fpl_colour colour) {
    uint64_t royals[MOST_WORDS];
    fpl_square square = self->grid->square_of[frame_of(self)->kings[colour]];
    if (square != FPL_NO_SQUARE) return square;
    fpli_frame_royals(self->grid, frame_of(self), colour, royals);
    return list_squares(self->grid, royals, &square, 1) == 1 ? square : (fpl_square)FPL_NO_SQUARE;
}

static fpl_square op_castling_rook(const board *self, fpl_colour colour, fpl_wing wing) {
    return self->grid->square_of[frame_of(self)->partners[colour][wing]];
}

static size_t op_attackers(const board *self, fpl_square square, fpl_colour by, fpl_square *out, size_t capacity) {
    uint64_t found[MOST_WORDS] = {0};
    fpli_frame_attackers(self->grid, frame_of(self), self->grid->cell_of[square], by, found);
    return list_squares(self->grid, found, out, capacity);
}

static bool op_in_check(const board *self, fpl_colour colour) {
    return fpli_frame_in_check(self->grid, frame_of(self), colour);
}

static bool op_has_mating_material(const board *self, fpl_colour colour) {
    return fpli_frame_can_win(self->grid, frame_of(self), colour);
}

static const piece_sets *op_sets(const board *self) {
    (void)self;
    return NULL;
}

static size_t find(const board *self, move_request request) {
    return fpli_frame_moves(self->grid, frame_of(self), &request);
}

static size_t op_moves(const board *self, fpl_move *out, size_t capacity) {
    return find(self, (move_request){.out = out, .capacity = capacity});
}

static size_t op_count(const board *self) {
    return fpli_frame_count(self->grid, frame_of(self));
}

static size_t op_match(const board *self, move_pattern pattern, fpl_move *out, size_t capacity) {
    const grid *tables = self->grid;
    const grid_frame *at = frame_of(self);
    uint64_t origins[MOST_WORDS] = {0};
    for (size_t word = 0; word < tables->words; word++) {
        for (uint64_t men = men_of(tables, at, at->header.turn)[word]; men;) {
            int cell = take_cell(&men, word);
            fpl_square from = tables->square_of[cell];
            if (fpl_piece_type_of(cells_of(tables, at)[cell]) == pattern.type &&
                (pattern.from_file == ANY_LINE || pattern.from_file == fpl_square_file(from)) &&
                (pattern.from_rank == ANY_LINE || pattern.from_rank == fpl_square_rank(from)))
                add_cell(origins, cell);
        }
    }
    return find(self, (move_request){.mask = ~(fpl_move)(KIND_BITS | ORIGIN_BITS),
                                     .value = fpl_move_of(0, 0, pattern.to, pattern.promotion),
                                     .origins = origins,
                                     .omits_castling = true,
                                     .out = out,
                                     .capacity = capacity});
}

static fpl_move op_castling_move(const board *self, fpl_wing wing) {
    fpl_move move = fpli_frame_castling(self->grid, frame_of(self), wing);
    return move != FPL_NO_MOVE && fpli_grid_is_legal(self, move) ? move : FPL_NO_MOVE;
}

/* A move that wins by one of the variant's own rules counts as a mate. */
static check_kind op_check_after(const board *self, fpl_move move) {
    spare_frame next;
    fpli_frame_play(self->grid, &next.frame, frame_of(self), move, false);
    ending found = fpli_frame_ending(self->grid, &next.frame);
    if (found.kind != NOT_ENDED && found.winner == self->top->turn) return MATE;
    if (!fpli_frame_in_check(self->grid, &next.frame, next.frame.header.turn)) return NO_CHECK;
    return found.kind != NOT_ENDED || fpli_frame_count(self->grid, &next.frame) > 0 ? CHECK : MATE;
}

static fpl_status op_play(board *self, fpl_move move) {
    const grid_frame *now = frame_of(self);
    self->top = ply_after(self, self->top, 1);
    fpli_frame_play(self->grid, (grid_frame *)(void *)self->top, now, move, true);
    return FPL_OK;
}

/* Takes the moves a batch at a time, since no list is long enough for every board. */
static uint64_t count_sequences(const grid *tables, grid_frame *at, int depth) {
    enum { BATCH = 256 };
    fpl_move moves[BATCH];
    grid_frame *next = (grid_frame *)(void *)((char *)at + tables->frame_size);
    move_request request = {.out = moves, .capacity = BATCH};
    uint64_t nodes = 0;
    for (size_t total = 1; request.skip < total; request.skip += BATCH) {
        total = fpli_frame_moves(tables, at, &request);
        for (size_t i = 0; i < BATCH && request.skip + i < total; i++) {
            fpli_frame_play(tables, next, at, moves[i], false);
            nodes += depth == 2 ? fpli_frame_count(tables, next) : count_sequences(tables, next, depth - 1);
        }
    }
    return nodes;
}

static uint64_t op_perft(board *self, int depth) {
    return depth == 1 ? op_count(self) : count_sequences(self->grid, (grid_frame *)(void *)self->top, depth);
}

const backend fpli_grid_backend = {
    .id = FPL_BACKEND_GRID,
    .load = op_load,
    .piece_at = op_piece_at,
    .king = op_king,
    .castling_rook = op_castling_rook,
    .attackers = op_attackers,
    .in_check = op_in_check,
    .has_mating_material = op_has_mating_material,
    .sets = op_sets,
    .moves = op_moves,
    .count = op_count,
    .match = op_match,
    .castling_move = op_castling_move,
    .check_after = op_check_after,
    .play = op_play,
    .perft = op_perft,
};

void fpli_grid_store(const board *self, fpl_setup *setup) {
    const grid_frame *at = frame_of(self);
    for (int colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        for (int type = 1; type < LETTER_LIMIT; type++) setup->hands[colour][type] = at->in_hand[colour][type];
        setup->counters[colour] = at->counters[colour];
    }
    setup->en_passant = self->grid->square_of[at->passed];
    setup->passer = FPL_NO_SQUARE;
    if (at->passed == NO_CELL) return;
    bool by_pawn = self->variant->pieces[fpl_piece_type_of(fpli_grid_en_passant_victim(self))].kind == KIND_PAWN;
    if (!by_pawn) setup->passer = self->grid->square_of[at->passer];
}

uint32_t fpli_grid_in_hand(const board *self, fpl_piece piece) {
    fpl_view view = view_of(self->grid, frame_of(self));
    return fpl_view_in_hand(&view, piece);
}

uint32_t fpli_grid_counter(const board *self, fpl_colour colour) {
    return frame_of(self)->counters[colour];
}

size_t fpli_grid_checkers(const board *self, fpl_colour colour, fpl_square *out, size_t capacity) {
    uint64_t royals[MOST_WORDS];
    uint64_t found[MOST_WORDS] = {0};
    fpli_frame_royals(self->grid, frame_of(self), colour, royals);
    for (size_t word = 0; word < self->grid->words; word++) {
        while (royals[word]) {
            int cell = take_cell(&royals[word], word);
            if (!fpli_frame_is_sheltered(self->grid, frame_of(self), cell, colour))
                fpli_frame_attackers(self->grid, frame_of(self), cell, fpl_opponent(colour), found);
        }
    }
    return list_squares(self->grid, found, out, capacity);
}

bool fpli_grid_was_in_check(const board *self, const ply *earlier) {
    return fpli_frame_in_check(self->grid, (const grid_frame *)(const void *)earlier, earlier->turn);
}

fpl_piece fpli_grid_en_passant_victim(const board *self) {
    const grid_frame *at = frame_of(self);
    return at->passer == NO_CELL ? (fpl_piece)FPL_NO_PIECE : cells_of(self->grid, at)[at->passer];
}

static size_t find_from(const board *self, fpl_square from, move_request request) {
    uint64_t origins[MOST_WORDS] = {0};
    add_cell(origins, self->grid->cell_of[from]);
    request.origins = from == FPL_NO_SQUARE ? NULL : origins;
    return find(self, request);
}

size_t fpli_grid_moves_from(const board *self, fpl_square from, fpl_move *out, size_t capacity) {
    return find_from(
        self, from,
        (move_request){.mask = ORIGIN_BITS, .value = fpl_move_of(0, from, 0, 0), .out = out, .capacity = capacity});
}

bool fpli_grid_is_legal(const board *self, fpl_move move) {
    return find_from(self, fpl_move_from(move), (move_request){.mask = ~(fpl_move)0, .value = move}) > 0;
}

fpl_move fpli_grid_some_capture(const board *self) {
    fpl_move move = FPL_NO_MOVE;
    find(self, (move_request){.only_captures = true, .out = &move, .capacity = 1});
    return move;
}

fpl_move fpli_grid_hooked_move(const board *self, fpl_square from, fpl_square to) {
    const grid *tables = self->grid;
    uint64_t found[MOST_WORDS] = {0};
    fpli_frame_hook_targets(tables, frame_of(self), tables->cell_of[from], found);
    if (has_cell(found, tables->cell_of[to])) return fpl_move_of(FPL_MOVE_NORMAL, from, to, FPL_NO_TYPE);
    fpli_frame_proposals(tables, frame_of(self), tables->cell_of[from], found);
    return has_cell(found, tables->cell_of[to]) ? fpl_move_of(FPL_MOVE_SPECIAL, from, to, FPL_NO_TYPE) : FPL_NO_MOVE;
}

bool fpli_grid_could_move(const board *self) {
    return find(self, (move_request){.ignores_ending = true}) > 0;
}

verdict fpli_grid_verdict(const board *self, fpl_move move) {
    spare_frame next;
    verdict result = {.royal = FPL_NO_SQUARE};
    result.kind = fpli_frame_try(self->grid, &next.frame, frame_of(self), move, &result);
    return result;
}

ending fpli_grid_ending(const board *self) {
    return fpli_frame_ending(self->grid, frame_of(self));
}
