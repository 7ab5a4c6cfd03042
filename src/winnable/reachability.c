/* Starts from the belief that nothing ever moves, and gives up a part of it whenever one move would refute it. What is
 * left when no move does is true by induction. */
#include "winnable/reachability.h"

#include "winnable/steps.h"

/* A rook or queen that shares more squares with the enemy king all but surely has a mate. */
enum { MOST_SHARED_SQUARES = 4 };

typedef struct fixpoint {
    reachability *bounds;
    const state *at;
    bitboard file_bound;  /* pawns that never leave their file, promote or are taken */
    bitboard presence[2]; /* where a piece that can be taken may stand */
    bitboard threats[2];  /* where that side may take */
    bitboard stops[2];    /* where file-bound pawns stop that side's pawns that are still on their own file */
} fixpoint;

static bitboard guarded_by(const state *at, fpl_colour colour, bitboard fixed) {
    const piece_sets *pieces = &at->pieces;
    fixed &= pieces->sides[colour];
    bitboard guarded = pawn_strikes(colour, fixed & pieces->pawns);
    if (!(fixed & ~pieces->pawns)) return guarded;
    return guarded | steps_from(CODE_KNIGHT, fixed & pieces->knights) |
           steps_from(CODE_BISHOP, fixed & pieces->diagonal) | steps_from(CODE_ROOK, fixed & pieces->straight) |
           steps_from(CODE_KING, fixed & kings_in(at));
}

static bitboard advance(fpl_colour colour, bitboard from, bitboard open) {
    for (bitboard fresh = from; fresh; from |= fresh) fresh = forward(colour, fresh) & open & ~from;
    return from;
}

/* A pawn on its own file stays behind each file-bound pawn ahead of it, so it stops short of the furthest square that
 * one ever holds. `stops` has those squares for the pawns that were grown before this one. */
static void grow_pawn(fixpoint *self, unit *pawn, fpl_colour colour) {
    bitboard open = ~self->bounds->fixed;
    bitboard origin = bit_of(pawn->origin);
    bitboard on_file = advance(colour, origin, open & ~self->stops[colour]);
    bitboard strayed = 0;
    for (bitboard fresh = on_file; fresh;) {
        fresh = pawn_strikes(colour, fresh) & self->presence[fpl_opponent(colour)] & ~strayed;
        fresh = advance(colour, fresh, open);
        strayed |= fresh;
    }
    bitboard promoted = (on_file | strayed) & BACK_RANKS;
    if (strayed || promoted) self->file_bound &= ~origin;
    if (self->file_bound & origin) self->stops[colour] |= on_file & ~forward(fpl_opponent(colour), on_file);
    pawn->squares |= (on_file | strayed) & ~BACK_RANKS;
    pawn->attacks = pawn_strikes(colour, pawn->squares);
    if (!promoted) return;
    pawn->as_queen = flood(CODE_QUEEN, pawn->as_queen | promoted, open);
    pawn->as_knight = flood(CODE_KNIGHT, pawn->as_knight | promoted, open);
    pawn->attacks |= steps_from(CODE_QUEEN, pawn->as_queen) | steps_from(CODE_KNIGHT, pawn->as_knight);
}

static void grow_officer(fixpoint *self, unit *piece, fpl_colour colour) {
    unsigned king = self->at->kings[colour];
    if (self->at->castling & bit_of(piece->origin) && !(castling_path(king, piece->origin) & self->bounds->fixed)) {
        piece->squares |= bit_of(rook_landing(king, piece->origin));
        self->bounds->sides[colour].king |= bit_of(king_landing(king, piece->origin));
    }
    piece->squares = flood(piece->code, piece->squares, ~self->bounds->fixed);
    piece->attacks = steps_from(piece->code, piece->squares);
}

/* Returns where the side's queens and rooks, present or to come, may stand. */
static bitboard grow_army(fixpoint *self, fpl_colour colour) {
    reachability *bounds = self->bounds;
    army *own = &bounds->sides[colour];
    fpl_colour enemy = fpl_opponent(colour);
    bitboard heavy = 0;
    self->stops[colour] = self->file_bound & self->at->pieces.sides[enemy];
    for (unit *piece = own->units; piece < own->units + own->count; piece++) {
        if (piece->code == CODE_PAWN)
            grow_pawn(self, piece, colour);
        else
            grow_officer(self, piece, colour);
        bitboard range = range_of(piece);
        bitboard origin = bit_of(piece->origin);
        bool may_be_taken = range & self->threats[enemy];
        if (may_be_taken) self->file_bound &= ~origin;
        if (may_be_taken || range != origin) bounds->fixed &= ~origin;
        self->presence[colour] |= range;
        self->threats[colour] |= piece->attacks;
        heavy |= piece->code & CODE_ROOK ? piece->squares : piece->as_queen;
    }
    bounds->sides[enemy].guarded = guarded_by(self->at, enemy, bounds->fixed);
    bitboard safe = ~bounds->sides[enemy].guarded;
    own->king = flood(CODE_KING, own->king, safe & ~bounds->fixed);
    if (without_first(own->king)) bounds->fixed &= ~bit_of(self->at->kings[colour]);
    self->threats[colour] |= steps_from(CODE_KING, own->king) & safe;
    return heavy;
}

/* Lists the foremost pieces first, so that a pawn is grown after those ahead of it. */
static void list_units(army *out, const state *at, fpl_colour colour) {
    bitboard pieces = at->pieces.sides[colour] & ~kings_in(at);
    out->king = bit_of(at->kings[colour]);
    out->count = count_bits(pieces);
    for (size_t i = 0; pieces; i++) {
        unsigned square = take_first(&pieces);
        out->units[colour == FPL_WHITE ? out->count - 1 - i : i] =
            (unit){.squares = bit_of(square), .code = (uint8_t)code_on(at, square), .origin = (uint8_t)square};
    }
}

/* Each of these sets only grows or only shrinks, so nothing has changed while their sizes add up the same. */
static unsigned progress_of(const fixpoint *self) {
    unsigned sum = count_bits(~self->bounds->fixed) + count_bits(~self->file_bound);
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
        sum += count_bits(self->presence[colour]) + count_bits(self->threats[colour]);
    return sum;
}

bool fpli_find_reachability(reachability *out, const state *at, fpl_colour winner) {
    if (at->passed) return false;
    fpl_colour loser = fpl_opponent(winner);
    fixpoint self = {.bounds = out, .at = at, .file_bound = at->pieces.pawns};
    out->fixed = occupied_in(at);
    list_units(&out->sides[winner], at, winner);
    list_units(&out->sides[loser], at, loser);
    for (unsigned before = 0;;) {
        if (count_bits(grow_army(&self, winner) & out->sides[loser].king) > MOST_SHARED_SQUARES) return false;
        grow_army(&self, loser);
        unsigned now = progress_of(&self);
        if (now == before) return true;
        before = now;
    }
}

bool fpli_is_out_of_reach(const state *at, fpl_colour winner, uint64_t *nodes) {
    reachability bounds;
    *nodes += count_bits(occupied_in(at)) / 8;
    return fpli_find_reachability(&bounds, at, winner) && !fpli_admits_mate(&bounds, winner, nodes);
}
