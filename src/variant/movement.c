#include "variant/movement.h"

/* Whether repeating the step leads from one square to the other; `blocker` receives the first piece between. */
static bool step_leads(const fpl_setup *setup, step way, fpl_square from, fpl_square to, fpl_square *blocker) {
    fpl_colour colour = fpl_piece_colour(setup->cells[from]);
    int file = fpl_square_file(from);
    int rank = fpl_square_rank(from);
    if ((way.flags & STEP_INITIAL) && rank_for(setup->variant, colour, rank) != 1) return false;
    *blocker = FPL_NO_SQUARE;
    for (int taken = 0; taken < way.range; taken++) {
        file += way.file;
        rank += colour == FPL_WHITE ? way.rank : -way.rank;
        fpl_square square = fpl_square_at(file, rank);
        if (square == to) return true;
        if (!variant_has_square(setup->variant, square)) break;
        if (*blocker == FPL_NO_SQUARE && setup->cells[square] != FPL_NO_PIECE) *blocker = square;
    }
    return false;
}

static trace trace_step(const fpl_setup *setup, step way, fpl_square from, fpl_square to) {
    trace result = {FPL_REASON_NONE, FPL_NO_SQUARE, false};
    fpl_piece target = setup->cells[to];
    if (!step_leads(setup, way, from, to, &result.blocker)) {
        result.obstacle = FPL_REASON_BAD_PATTERN;
    } else if (result.blocker != FPL_NO_SQUARE) {
        result.obstacle = FPL_REASON_BLOCKED;
    } else if (target != FPL_NO_PIECE && !(way.flags & STEP_CAPTURES)) {
        result = (trace){FPL_REASON_BLOCKED, to, false};
    } else if (fpl_piece_colour(target) == fpl_piece_colour(setup->cells[from])) {
        result.obstacle = FPL_REASON_OWN_PIECE;
    } else if (target == FPL_NO_PIECE && !(way.flags & STEP_MOVES)) {
        result.is_en_passant = (way.flags & STEP_EN_PASSANT) && to == setup->en_passant;
        if (!result.is_en_passant) result.obstacle = FPL_REASON_NOTHING_TO_CAPTURE;
    }
    return result;
}

trace fpli_trace(const fpl_setup *setup, fpl_square from, fpl_square to) {
    const piece_rules *rules = &setup->variant->pieces[fpl_piece_type_of(setup->cells[from])];
    trace furthest = {FPL_REASON_BAD_PATTERN, FPL_NO_SQUARE, false};
    for (size_t i = 0; i < rules->step_count; i++) {
        trace result = trace_step(setup, rules->steps[i], from, to);
        if (result.obstacle == FPL_REASON_NONE) return result;
        if (result.obstacle > furthest.obstacle) furthest = result;
    }
    return furthest;
}

static bool attacks(const fpl_setup *setup, fpl_square from, fpl_square square) {
    const piece_rules *rules = &setup->variant->pieces[fpl_piece_type_of(setup->cells[from])];
    for (size_t i = 0; i < rules->step_count; i++) {
        fpl_square blocker = FPL_NO_SQUARE;
        step way = rules->steps[i];
        if ((way.flags & STEP_CAPTURES) && step_leads(setup, way, from, square, &blocker) && blocker == FPL_NO_SQUARE)
            return true;
    }
    return false;
}

size_t fpli_setup_attackers(const fpl_setup *setup, fpl_square square, fpl_colour by, fpl_square *out,
                            size_t capacity) {
    size_t total = 0;
    for (fpl_square from = 0; from != FPL_NO_SQUARE; from = next_square(setup->variant, from)) {
        if (fpl_piece_colour(setup->cells[from]) != by || !attacks(setup, from, square)) continue;
        if (total < capacity) out[total] = from;
        total++;
    }
    return total;
}
