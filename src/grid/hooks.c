/* What hooks see and do. */
#include "grid/frame.h"

struct fpl_targets {
    const grid *tables;
    uint64_t *moves, *captures; /* sets of cells */
};

void fpl_targets_add(fpl_targets *targets, fpl_square square, fpl_reach how) {
    if (!variant_has_square(targets->tables->variant, square)) return;
    if (how & FPL_REACH_MOVE) add_cell(targets->moves, targets->tables->cell_of[square]);
    if (how & FPL_REACH_CAPTURE) add_cell(targets->captures, targets->tables->cell_of[square]);
}

typedef struct named_cells {
    uint64_t moves[MOST_WORDS], captures[MOST_WORDS];
} named_cells;

/* False if the piece has no hook. */
static bool ask_piece(const grid *tables, const grid_frame *at, int from, named_cells *named) {
    const fpl_piece_def *hook = tables->variant->pieces[fpl_piece_type_of(cells_of(tables, at)[from])].hook;
    if (!hook) return false;
    *named = (named_cells){0};
    fpl_view view = {tables, at, NULL, true};
    hook->targets(hook->context, &view, tables->square_of[from], &(fpl_targets){tables, named->moves, named->captures});
    return true;
}

bool fpli_frame_hook_attacks(const grid *tables, const grid_frame *at, int from, int cell) {
    named_cells named;
    return cell != from && ask_piece(tables, at, from, &named) && has_cell(named.captures, cell) &&
           !is_barred(tables->variant, cells_of(tables, at)[from], tables->square_of[cell]);
}

void fpli_frame_hook_targets(const grid *tables, const grid_frame *at, int from, uint64_t *found) {
    named_cells named;
    if (!ask_piece(tables, at, from, &named)) return;
    const uint64_t *ours = men_of(tables, at, at->header.turn);
    const uint64_t *theirs = men_of(tables, at, fpl_opponent(at->header.turn));
    for (size_t word = 0; word < tables->words; word++)
        found[word] |= (named.moves[word] & ~ours[word] & ~theirs[word]) | (named.captures[word] & theirs[word]);
}

void fpli_frame_proposals(const grid *tables, const grid_frame *at, int from, uint64_t *found) {
    const fpl_variant *variant = tables->variant;
    if (variant->hook_count == 0) return;
    named_cells named = {0};
    fpl_view view = view_of(tables, at);
    fpl_targets targets = {tables, named.moves, named.captures};
    for (size_t i = 0; i < variant->hook_count; i++)
        if (variant->hooks[i].propose)
            variant->hooks[i].propose(variant->hooks[i].context, &view, tables->square_of[from], &targets);
    remove_cell(named.moves, from);
    const uint64_t *theirs = men_of(tables, at, fpl_opponent(at->header.turn));
    for (size_t word = 0; word < tables->words; word++)
        found[word] |= (named.moves[word] & ~theirs[word]) | (named.captures[word] & theirs[word]);
}

const fpl_variant *fpl_view_variant(const fpl_view *view) {
    return view->tables->variant;
}

fpl_colour fpl_view_turn(const fpl_view *view) {
    return view->at->header.turn;
}

fpl_piece fpl_view_piece_at(const fpl_view *view, fpl_square square) {
    if (!variant_has_square(view->tables->variant, square)) return FPL_NO_PIECE;
    return cells_of(view->tables, view->at)[view->tables->cell_of[square]];
}

uint32_t fpl_view_in_hand(const fpl_view *view, fpl_piece piece) {
    return fits_in_hand(view->tables->variant, piece)
               ? view->at->in_hand[fpl_piece_colour(piece)][fpl_piece_type_of(piece)]
               : 0;
}

uint32_t fpl_view_counter(const fpl_view *view, fpl_colour colour) {
    return colour <= FPL_BLACK ? view->at->counters[colour] : 0;
}

bool fpl_view_is_attacked(const fpl_view *view, fpl_square square, fpl_colour by) {
    return !view->is_finding_targets && by <= FPL_BLACK && variant_has_square(view->tables->variant, square) &&
           fpli_frame_is_attacked(view->tables, view->at, view->tables->cell_of[square], by);
}

bool fpl_view_in_check(const fpl_view *view, fpl_colour colour) {
    return !view->is_finding_targets && colour <= FPL_BLACK && fpli_frame_in_check(view->tables, view->at, colour);
}

bool fpl_view_put(fpl_view *view, fpl_square square, fpl_piece piece) {
    const fpl_variant *variant = view->tables->variant;
    if (!view->edited || !variant_has_square(variant, square) ||
        (piece != FPL_NO_PIECE && !variant_has_piece(variant, piece)))
        return false;
    fpli_frame_put(view->tables, view->edited, view->tables->cell_of[square], piece);
    return true;
}

bool fpl_view_set_hand(fpl_view *view, fpl_piece piece, uint32_t count) {
    if (!view->edited || !fits_in_hand(view->tables->variant, piece) || count > FPL_MAX_IN_HAND) return false;
    fpli_frame_set_hand(view->edited, (fpl_piece)(piece & ~FPL_WAS_PAWN), count);
    return true;
}

bool fpl_view_set_counter(fpl_view *view, fpl_colour colour, uint32_t count) {
    if (!view->edited || !view->tables->variant->has_counters || colour > FPL_BLACK || count > FPL_MAX_CHECKS)
        return false;
    fpli_frame_set_counter(view->edited, colour, count);
    return true;
}
