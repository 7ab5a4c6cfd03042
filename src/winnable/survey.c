/* Starts from the belief that nothing ever moves, and gives up a part of it whenever one move would refute it. What is
 * left when no move does is true by induction. */
#include "winnable/survey.h"

#include "winnable/steps.h"

/* A rook or queen that shares more squares with the enemy king all but surely has a mate. */
enum { MOST_SHARED_SQUARES = 4 };

typedef struct surveyor {
    survey *bounds;
    const state *at;
    bitboard posts;       /* pawns that never leave their file, promote or are taken */
    bitboard presence[2]; /* where a piece that can be taken may stand */
    bitboard threats[2];  /* where that side may take */
    bitboard stops[2];    /* where posts end the advance of that side's pawns that are still on their own file */
} surveyor;

static bitboard guarded_by(const state *at, fpl_colour colour, bitboard walls) {
    const piece_sets *pieces = &at->pieces;
    walls &= pieces->sides[colour];
    bitboard guarded = pawn_strikes(colour, walls & pieces->pawns);
    if (!(walls & ~pieces->pawns)) return guarded;
    return guarded | steps_from(CODE_KNIGHT, walls & pieces->knights) |
           steps_from(CODE_BISHOP, walls & pieces->diagonal) | steps_from(CODE_ROOK, walls & pieces->straight) |
           steps_from(CODE_KING, walls & kings_in(at));
}

static bitboard advance(fpl_colour colour, bitboard from, bitboard open) {
    for (bitboard fresh = from; fresh; from |= fresh) fresh = forward(colour, fresh) & open & ~from;
    return from;
}

/* A pawn on its own file stays behind each post ahead of it, so it stops short of the furthest square that the post
 * ever holds. `stops` has those squares for the posts that were grown before this pawn. */
static void grow_pawn(surveyor *self, unit *pawn, fpl_colour colour) {
    bitboard open = ~self->bounds->walls;
    bitboard origin = bit_of(pawn->origin);
    bitboard on_file = advance(colour, origin, open & ~self->stops[colour]);
    bitboard strayed = 0;
    for (bitboard fresh = on_file; fresh;) {
        fresh = pawn_strikes(colour, fresh) & self->presence[fpl_opponent(colour)] & ~strayed;
        fresh = advance(colour, fresh, open);
        strayed |= fresh;
    }
    bitboard promoted = (on_file | strayed) & BACK_RANKS;
    if (strayed || promoted) self->posts &= ~origin;
    if (self->posts & origin) self->stops[colour] |= on_file & ~forward(fpl_opponent(colour), on_file);
    pawn->squares |= (on_file | strayed) & ~BACK_RANKS;
    pawn->attacks = pawn_strikes(colour, pawn->squares);
    if (!promoted) return;
    pawn->as_queen = flood(CODE_QUEEN, pawn->as_queen | promoted, open);
    pawn->as_knight = flood(CODE_KNIGHT, pawn->as_knight | promoted, open);
    pawn->attacks |= steps_from(CODE_QUEEN, pawn->as_queen) | steps_from(CODE_KNIGHT, pawn->as_knight);
}

static void grow_officer(surveyor *self, unit *piece, fpl_colour colour) {
    unsigned king = self->at->kings[colour];
    if (self->at->castling & bit_of(piece->origin) && !(castling_path(king, piece->origin) & self->bounds->walls)) {
        piece->squares |= bit_of(rook_landing(king, piece->origin));
        self->bounds->sides[colour].king |= bit_of(king_landing(king, piece->origin));
    }
    piece->squares = flood(piece->code, piece->squares, ~self->bounds->walls);
    piece->attacks = steps_from(piece->code, piece->squares);
}

/* Returns where the side's queens and rooks, present or to come, may stand. */
static bitboard grow_army(surveyor *self, fpl_colour colour) {
    survey *bounds = self->bounds;
    army *own = &bounds->sides[colour];
    fpl_colour enemy = fpl_opponent(colour);
    bitboard heavy = 0;
    self->stops[colour] = self->posts & self->at->pieces.sides[enemy];
    for (unit *piece = own->units; piece < own->units + own->count; piece++) {
        if (piece->code == CODE_PAWN)
            grow_pawn(self, piece, colour);
        else
            grow_officer(self, piece, colour);
        bitboard range = range_of(piece);
        bitboard origin = bit_of(piece->origin);
        bool may_be_taken = range & self->threats[enemy];
        if (may_be_taken) self->posts &= ~origin;
        if (may_be_taken || range != origin) bounds->walls &= ~origin;
        self->presence[colour] |= range;
        self->threats[colour] |= piece->attacks;
        heavy |= piece->code & CODE_ROOK ? piece->squares : piece->as_queen;
    }
    bounds->sides[enemy].guarded = guarded_by(self->at, enemy, bounds->walls);
    bitboard safe = ~bounds->sides[enemy].guarded;
    own->king = flood(CODE_KING, own->king, safe & ~bounds->walls);
    if (without_first(own->king)) bounds->walls &= ~bit_of(self->at->kings[colour]);
    self->threats[colour] |= steps_from(CODE_KING, own->king) & safe;
    return heavy;
}

/* Lists the foremost pieces first, so that a pawn is grown after those ahead of it. */
static void enlist(army *out, const state *at, fpl_colour colour) {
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
static unsigned progress_of(const surveyor *self) {
    unsigned sum = count_bits(~self->bounds->walls) + count_bits(~self->posts);
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
        sum += count_bits(self->presence[colour]) + count_bits(self->threats[colour]);
    return sum;
}

bool fpli_survey(survey *out, const state *at, fpl_colour winner) {
    if (at->passed) return false;
    fpl_colour loser = fpl_opponent(winner);
    surveyor self = {.bounds = out, .at = at, .posts = at->pieces.pawns};
    out->walls = occupied_in(at);
    enlist(&out->sides[winner], at, winner);
    enlist(&out->sides[loser], at, loser);
    for (unsigned before = 0;;) {
        if (count_bits(grow_army(&self, winner) & out->sides[loser].king) > MOST_SHARED_SQUARES) return false;
        grow_army(&self, loser);
        unsigned now = progress_of(&self);
        if (now == before) return true;
        before = now;
    }
}

bool fpli_is_out_of_reach(const state *at, fpl_colour winner, uint64_t *nodes) {
    survey bounds;
    *nodes += count_bits(occupied_in(at)) / 8;
    return fpli_survey(&bounds, at, winner) && !fpli_admits_mate(&bounds, winner, nodes);
}
