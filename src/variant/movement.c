#include "variant/movement.h"

/* What lies between two squares along one step. */
typedef struct route {
    bool arrives;
    bool lacks_screen;
    fpl_square blocker;
} route;

unsigned fpli_privileges(const fpl_variant *variant, fpl_colour colour, fpl_square square) {
    const rule_set *rules = &variant->rules;
    bool is_initial = rules->has_double_step && region_has(&rules->double_step_zone[colour], square);
    bool is_advanced = rank_for(variant, colour, fpl_square_rank(square)) >= rules->soldier_rank;
    return (is_initial ? STEP_INITIAL : 0U) | (is_advanced ? STEP_ADVANCED : 0U);
}

static bool may_start(const fpl_variant *variant, fpl_colour colour, step way, fpl_square from) {
    unsigned needed = way.flags & (STEP_INITIAL | STEP_ADVANCED);
    return needed == 0 || (needed & ~fpli_privileges(variant, colour, from)) == 0;
}

/* How many leaps lead from one square to the other, whatever the range; 0 if none do. */
static int leaps_between(const fpl_variant *variant, step way, fpl_square from, fpl_square to) {
    int files = fpl_square_file(to) - fpl_square_file(from) - way.lead_file;
    int ranks = fpl_square_rank(to) - fpl_square_rank(from) - way.lead_rank;
    int leaps = way.file != 0 ? files / way.file : ranks / way.rank;
    if (leaps < 1 || leaps * way.file != files || leaps * way.rank != ranks) return 0;
    return shifted(variant, from, way.lead_file, way.lead_rank) != FPL_NO_SQUARE ? leaps : 0;
}

static void note_blocker(const fpl_setup *setup, fpl_square square, route *found) {
    if (found->blocker == FPL_NO_SQUARE && setup->cells[square] != FPL_NO_PIECE) found->blocker = square;
}

static route follow_hop(const fpl_setup *setup, step way, fpl_square from, int leaps) {
    if (leaps > way.range) leaps = 0;
    route found = {false, leaps > 1, FPL_NO_SQUARE};
    for (int taken = 1; taken < leaps; taken++) {
        from = shifted(setup->variant, from, way.file, way.rank);
        if (!found.lacks_screen) {
            note_blocker(setup, from, &found);
        } else if (setup->cells[from] != FPL_NO_PIECE) {
            found.lacks_screen = false;
            found.arrives = leaps == taken + 1 || !(way.flags & STEP_STOPS_BEHIND);
        }
    }
    return found;
}

static route follow(const fpl_setup *setup, step way, fpl_square from, fpl_square to) {
    const fpl_variant *variant = setup->variant;
    fpl_colour colour = fpl_piece_colour(setup->cells[from]);
    way = step_for(colour, way);
    int leaps = may_start(variant, colour, way, from) ? leaps_between(variant, way, from, to) : 0;
    if (way.flags & STEP_HOPS) return follow_hop(setup, way, from, leaps);
    route found = {leaps > 0 && leaps <= way.range, false, FPL_NO_SQUARE};
    fpl_square at = shifted(variant, from, way.lead_file, way.lead_rank);
    for (int taken = 0; found.arrives && taken < leaps; taken++) {
        if (taken > 0 || is_bent(way)) note_blocker(setup, at, &found);
        offset gate = {0, 0};
        for (int i = 0; i < gate_count(way); i++) {
            gate = further_along(way, gate);
            note_blocker(setup, shifted(variant, at, gate.file, gate.rank), &found);
        }
        at = shifted(variant, at, way.file, way.rank);
    }
    return found;
}

static bool takes_en_passant(const fpl_setup *setup, fpl_square from, fpl_square to) {
    const rule_set *rules = &setup->variant->rules;
    if (setup->en_passant == FPL_NO_SQUARE || region_has(&rules->no_en_passant[setup->turn], to) ||
        !piece_is_among(setup->variant, setup->cells[from], setup->turn, rules->en_passant_takers[setup->turn]))
        return false;
    fpl_square passer = fpli_passer(setup);
    for (fpl_square passed = setup->en_passant; passed != passer; passed = square_towards(passed, passer))
        if (passed == to) return true;
    return false;
}

static trace trace_step(const fpl_setup *setup, step way, fpl_square from, fpl_square to) {
    route found = follow(setup, way, from, to);
    trace result = {FPL_REASON_NONE, found.blocker, false, false};
    fpl_piece target = setup->cells[to];
    if (!found.arrives) {
        result.obstacle = FPL_REASON_BAD_PATTERN;
        result.lacks_screen = found.lacks_screen && (way.flags & (target ? STEP_CAPTURES : STEP_MOVES));
    } else if (result.blocker != FPL_NO_SQUARE) {
        result.obstacle = FPL_REASON_BLOCKED;
    } else if (target != FPL_NO_PIECE && !(way.flags & STEP_CAPTURES)) {
        result = (trace){FPL_REASON_BLOCKED, to, false, false};
    } else if (fpl_piece_colour(target) == fpl_piece_colour(setup->cells[from])) {
        result.obstacle = FPL_REASON_OWN_PIECE;
    } else if (target == FPL_NO_PIECE && !(way.flags & STEP_MOVES)) {
        result.is_en_passant = takes_en_passant(setup, from, to);
        if (!result.is_en_passant) result.obstacle = FPL_REASON_NOTHING_TO_CAPTURE;
    }
    return result;
}

trace fpli_trace(const fpl_setup *setup, fpl_square from, fpl_square to) {
    const piece_rules *rules = &setup->variant->pieces[fpl_piece_type_of(setup->cells[from])];
    trace furthest = {FPL_REASON_BAD_PATTERN, FPL_NO_SQUARE, false, false};
    for (size_t i = 0; i < rules->step_count; i++) {
        trace result = trace_step(setup, rules->steps[i], from, to);
        if (result.obstacle == FPL_REASON_NONE && !result.is_en_passant) return result;
        bool lacks_screen = furthest.lacks_screen || result.lacks_screen;
        if (result.is_en_passant || (!furthest.is_en_passant && result.obstacle > furthest.obstacle)) furthest = result;
        furthest.lacks_screen = lacks_screen;
    }
    return furthest;
}

static bool attacks(const fpl_setup *setup, fpl_square from, fpl_square square) {
    const piece_rules *rules = &setup->variant->pieces[fpl_piece_type_of(setup->cells[from])];
    for (size_t i = 0; i < rules->step_count; i++) {
        if (!(rules->steps[i].flags & STEP_CAPTURES)) continue;
        route found = follow(setup, rules->steps[i], from, square);
        if (found.arrives && found.blocker == FPL_NO_SQUARE)
            return !is_barred(setup->variant, setup->cells[from], square);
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

bool fpli_is_stranded(const fpl_variant *variant, fpl_piece piece, fpl_square square) {
    const piece_rules *rules = &variant->pieces[fpl_piece_type_of(piece)];
    for (size_t i = 0; i < rules->step_count; i++) {
        step way = step_for(fpl_piece_colour(piece), rules->steps[i]);
        fpl_square bend = shifted(variant, square, way.lead_file, way.lead_rank);
        if ((way.flags & (STEP_MOVES | STEP_INITIAL)) == STEP_MOVES &&
            shifted(variant, bend, way.file, way.rank) != FPL_NO_SQUARE)
            return false;
    }
    return !rules->hook;
}

bool fpli_may_drop_on(const fpl_variant *variant, fpl_piece piece, fpl_square square) {
    const rule_set *rules = &variant->rules;
    fpl_colour colour = piece >> 6 & 1;
    if (!rules->has_drops || region_has(&rules->no_drops[colour], square)) return false;
    if (variant->pieces[fpl_piece_type_of(piece)].kind != KIND_PAWN) return true;
    return (rules->drops_pawns_on_first_rank || rank_for(variant, colour, fpl_square_rank(square)) > 0) &&
           (rules->drops_pawns_in_zone || !region_has(&rules->promotion_zone[colour], square));
}

fpl_reach fpl_variant_reach(const fpl_variant *variant, fpl_piece piece, fpl_square from, fpl_square to) {
    if (!variant_has_type(variant, fpl_piece_type_of(piece)) || !variant_has_square(variant, from) ||
        !variant_has_square(variant, to) || is_barred(variant, piece, to))
        return 0;
    const piece_rules *rules = &variant->pieces[fpl_piece_type_of(piece)];
    fpl_reach reach = 0;
    for (size_t i = 0; i < rules->step_count; i++) {
        step way = step_for(fpl_piece_colour(piece), rules->steps[i]);
        int leaps = may_start(variant, fpl_piece_colour(piece), way, from) ? leaps_between(variant, way, from, to) : 0;
        bool hops = way.flags & STEP_HOPS;
        if (leaps < 1 + hops || leaps > way.range) continue;
        if (way.flags & STEP_MOVES) reach |= hops ? FPL_REACH_HOP_MOVE : FPL_REACH_MOVE;
        if (way.flags & STEP_CAPTURES) reach |= hops ? FPL_REACH_HOP_CAPTURE : FPL_REACH_CAPTURE;
    }
    return reach;
}
