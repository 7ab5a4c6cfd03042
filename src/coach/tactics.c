/* Forks, pins and the like. Each must be on the board, and the line must then win material by it. */
#include "coach/board.h"
#include "coach/finding.h"

enum { SQUARES = 64, PAWN_VALUE = 1, LONGEST_WAIT = 6 };

/* The ply at which we take the piece that stands on the square after `ply`: at once, or after forcing moves
 * alone. Otherwise NEVER. */
static size_t prompt_capture(const played_pv *pv, size_t ply, fpl_square square) {
    size_t capture = fpli_pv_capture_of(pv, square, ply + 1);
    if (capture > ply + LONGEST_WAIT || capture >= pv->given) return NEVER;
    for (size_t between = ply + 2; between < capture; between += 2)
        if (!is_forcing(&pv->steps[between]) && !is_forcing(&pv->steps[between - 1])) return NEVER;
    return capture;
}

/* Whether the attacker takes the target where it stands, or the target captures something first, as a desperado. */
static bool falls_to(const played_pv *pv, size_t capture, fpl_square attacker, fpl_square target) {
    if (capture == NEVER) return false;
    const pv_step *taking = &pv->steps[capture];
    const pv_step *before = taking - 1;
    if (taking->victim_square == target) return taking->from == attacker;
    return before->from == target && before->victim != FPL_NO_PIECE;
}

/* What the exchange around the capture gains. The move at `ply` counts only if it is that capture. */
static int profit_of(const played_pv *pv, size_t ply, size_t capture) {
    size_t start = capture;
    size_t end = capture + 1;
    while (start > ply + 1 && pv->steps[start - 1].victim_square == pv->steps[capture].to) start--;
    while (end < pv->length && pv->steps[end].victim_square == pv->steps[capture].to) end++;
    return fpli_pv_gain(pv, start, end);
}

static finding found_at(played_pv *pv, pattern_kind kind, size_t ply, size_t capture, fpl_square first,
                        fpl_square second) {
    if (profit_of(pv, ply, capture) <= 0) return nothing;
    const fpl_position *after = fpli_pv_at(pv, ply + 1);
    return (finding){kind, ply, fpli_pv_settled(pv, capture + 1), placed_at(after, first), placed_at(after, second), 0};
}

static int worth_at(const played_pv *pv, const fpl_position *position, fpl_square square) {
    return worth_of(pv, fpl_position_piece_at(position, square));
}

static bool threatens_in(const played_pv *pv, const fpl_position *position, fpl_square from, fpl_square target) {
    return threatens_if(position, from, target, worth_at(pv, position, target) > worth_at(pv, position, from));
}

/* The most valuable piece, other than the known one, that the attacker threatens. A pawn does not make a fork. */
static fpl_square other_target(const played_pv *pv, const fpl_position *position, fpl_square attacker,
                               fpl_square known) {
    fpl_square most_valuable = FPL_NO_SQUARE;
    fpl_square squares[FPL_MAX_SQUARES];
    for (size_t i = fpl_position_occupied(position, fpl_opponent(pv->us), squares, FPL_MAX_SQUARES); i-- > 0;) {
        fpl_square square = squares[i];
        int value = worth_at(pv, position, square);
        if (square != known && value > PAWN_VALUE && value >= worth_at(pv, position, most_valuable) &&
            threatens_in(pv, position, attacker, square))
            most_valuable = square;
    }
    return most_valuable;
}

/* Threatened, or attacked more often than it is defended. */
static bool is_in_danger(played_pv *pv, size_t ply, fpl_square attacker, fpl_square target) {
    const fpl_position *after = fpli_pv_at(pv, ply + 1);
    if (threatens_in(pv, after, attacker, target)) return true;
    fpl_colour owner = fpl_opponent(pv->us);
    return fpl_piece_colour(fpl_position_piece_at(after, target)) == owner && attacks(after, attacker, target) &&
           fpl_position_attackers(after, target, pv->us, NULL, 0) >
               fpl_position_attackers(after, target, owner, NULL, 0);
}

static finding find_fork(played_pv *pv, size_t ply, fpl_square target) {
    fpl_square forker = pv->steps[ply].to;
    const fpl_position *after = fpli_pv_at(pv, ply + 1);
    if (worth_at(pv, after, target) == PAWN_VALUE || !is_in_danger(pv, ply, forker, target)) return nothing;
    size_t capture = prompt_capture(pv, ply, target);
    fpl_square other = other_target(pv, after, forker, target);
    if (other == FPL_NO_SQUARE || !falls_to(pv, capture, forker, target)) return nothing;
    bool is_other_worth_more = worth_at(pv, after, other) >= worth_at(pv, after, target);
    return found_at(pv, PATTERN_FORK, ply, capture, is_other_worth_more ? other : target,
                    is_other_worth_more ? target : other);
}

static finding find_skewer(played_pv *pv, size_t ply, fpl_square front) {
    fpl_square attacker = pv->steps[ply].to;
    const fpl_position *after = fpli_pv_at(pv, ply + 1);
    fpl_square back = fpli_coach_xray(after, attacker, front);
    if (back == FPL_NO_SQUARE || !threatens(after, attacker, front)) return nothing;
    if (value_at(after, back) == PAWN_VALUE || value_at(after, back) > value_at(after, front)) return nothing;
    size_t capture = prompt_capture(pv, ply, back);
    if (capture == NEVER || capture % 2 != 0) return nothing;
    if (pv->steps[capture].from != attacker || pv->steps[capture].to != back) return nothing;
    return found_at(pv, PATTERN_SKEWER, ply, capture, front, back);
}

/* The move pins the target, or attacks it while it is pinned, and the target never gets off the line. */
static finding find_pin(played_pv *pv, size_t ply, fpl_square target) {
    fpl_square attacker = pv->steps[ply].to;
    const fpl_position *after = fpli_pv_at(pv, ply + 1);
    pin pinned = fpli_coach_pin_on(after, target);
    if (pinned.pinner == FPL_NO_SQUARE || value_at(after, target) == PAWN_VALUE || !attacks(after, attacker, target))
        return nothing;
    size_t capture = fpli_pv_capture_of(pv, target, ply + 1);
    if (capture > ply + LONGEST_WAIT || capture >= pv->given ||
        !fpli_coach_is_on_pin_ray(pinned, pv->steps[capture].to)) {
        capture = prompt_capture(pv, ply, pinned.shielded);
        if (capture == NEVER || pv->steps[capture].from != pinned.pinner || pv->steps[capture].to != pinned.shielded)
            return nothing;
    } else if (pv->steps[ply].gives_check) {
        return nothing;
    }
    if (profit_of(pv, ply, capture) <= PAWN_VALUE) return nothing;
    return found_at(pv, pinned.pinner == attacker ? PATTERN_PIN : PATTERN_PINNED_TARGET, ply, capture, target,
                    pinned.shielded);
}

/* Our piece whose line to the target the move has opened, or FPL_NO_SQUARE. */
static fpl_square uncovered_attacker(played_pv *pv, size_t ply, fpl_square target) {
    const pv_step *move = &pv->steps[ply];
    for (fpl_square square = 0; square < SQUARES; square++)
        if (fpli_coach_xray(fpli_pv_at(pv, ply), square, move->from) == target &&
            fpl_piece_colour(fpl_position_piece_at(fpli_pv_at(pv, ply), square)) == pv->us)
            return threatens(fpli_pv_at(pv, ply + 1), square, target) ? square : FPL_NO_SQUARE;
    return FPL_NO_SQUARE;
}

/* Either the uncovered piece takes its target, or its threat lets the piece that moved get away with a capture. */
static finding find_discovery(played_pv *pv, size_t ply, fpl_square target) {
    const pv_step *move = &pv->steps[ply];
    if (value_at(fpli_pv_at(pv, ply + 1), target) == PAWN_VALUE) return nothing;
    fpl_square attacker = uncovered_attacker(pv, ply, target);
    if (attacker == FPL_NO_SQUARE) return nothing;
    size_t capture = prompt_capture(pv, ply, target);
    if (falls_to(pv, capture, attacker, target))
        return found_at(pv, PATTERN_DISCOVERED_ATTACK, ply, capture, target, FPL_NO_SQUARE);

    bool takes_next = ply + 2 < pv->given && move[2].from == move->to && move[2].victim != FPL_NO_PIECE;
    const fpl_position *after = fpli_pv_at(pv, ply + 1);
    bool is_spared = move->victim != FPL_NO_PIECE && fpli_pv_capture_of(pv, move->to, ply + 1) != ply + 1 &&
                     fpl_position_attackers(after, move->to, fpl_opponent(pv->us), NULL, 0) > 0;
    if (!takes_next && !is_spared) return nothing;
    pattern_kind kind = PATTERN_DISCOVERED_ATTACK;
    if (target == fpl_position_king(after, fpl_opponent(pv->us)))
        kind = fpl_position_checkers(after, NULL, 0) > 1 ? PATTERN_DOUBLE_CHECK : PATTERN_DISCOVERED_CHECK;
    return found_at(pv, kind, ply, takes_next ? ply + 2 : ply, target, FPL_NO_SQUARE);
}

/* The move takes something on a square that only pinned pieces guard. */
static finding find_pinned_defender(played_pv *pv, size_t ply, fpl_square defender) {
    const pv_step *move = &pv->steps[ply];
    const fpl_position *after = fpli_pv_at(pv, ply + 1);
    if (move->victim == FPL_NO_PIECE || !attacks(after, defender, move->to)) return nothing;
    pin pinned = fpli_coach_pin_on(after, defender);
    if (pinned.pinner == FPL_NO_SQUARE || fpli_coach_is_on_pin_ray(pinned, move->to) || ply + 1 >= pv->given)
        return nothing;
    size_t capture = ply;
    if (move[1].victim_square == move->to) {
        capture = ply + 2;
        if (move[1].from != defender || capture >= pv->given || move[2].victim_square != pinned.shielded)
            return nothing;
    } else if (fpl_position_attackers(after, move->to, fpl_opponent(pv->us), NULL, 0) > 1 &&
               fpli_coach_static_exchange(fpli_pv_at(pv, ply + 1), move->to, NULL) > 0) {
        return nothing;
    }
    return found_at(pv, PATTERN_PINNED_DEFENDER, ply, capture, defender, pinned.shielded);
}

static finding find_trap(played_pv *pv, size_t ply, fpl_square target) {
    fpl_position *after = fpli_pv_at(pv, ply + 1);
    size_t capture = prompt_capture(pv, ply, target);
    if (capture == NEVER || pv->steps[ply].gives_check || value_at(after, target) == PAWN_VALUE) return nothing;
    if (!threatens(after, pv->steps[ply].to, target) || fpli_coach_pin_on(after, target).pinner != FPL_NO_SQUARE ||
        !fpli_coach_has_no_safe_square(after, target))
        return nothing;
    return found_at(pv, PATTERN_TRAP, ply, capture, target, FPL_NO_SQUARE);
}

/* The opponent parries a new threat of mate, and so has to let something go. */
static finding find_mate_threat(played_pv *pv, size_t ply) {
    if (ply + 2 >= pv->given || pv->steps[ply + 2].victim == FPL_NO_PIECE) return nothing;
    fpl_move mate = fpli_coach_threatened_win(fpli_pv_at(pv, ply + 1));
    if (mate == FPL_NO_MOVE || pv->steps[ply + 1].victim_square == pv->steps[ply].to) return nothing;
    return found_at(pv, PATTERN_MATE_THREAT, ply, ply + 2, fpl_move_to(mate), FPL_NO_SQUARE);
}

static bool wins_material(const played_pv *pv, const finding *found) {
    return found->kind != PATTERN_NONE && fpli_pv_gain(pv, found->ply, found->end) > 0;
}

/* In a variant only a fork is looked for, as the others follow the lines of chess. */
finding fpli_coach_find_tactic(played_pv *pv, size_t ply) {
    static finding (*const finders[])(played_pv *, size_t, fpl_square) = {
        find_discovery, find_fork, find_skewer, find_pin, find_pinned_defender, find_trap, NULL};
    fpl_square targets[FPL_MAX_SQUARES];
    size_t count = fpl_position_occupied(fpli_pv_at(pv, ply + 1), fpl_opponent(pv->us), targets, FPL_MAX_SQUARES);
    for (size_t i = 0; finders[i]; i++)
        for (size_t target = 0; target < count && (pv->is_orthodox || finders[i] == find_fork); target++) {
            finding found = finders[i](pv, ply, targets[target]);
            if (wins_material(pv, &found)) return found;
        }
    if (!pv->is_orthodox) return nothing;
    finding found = find_mate_threat(pv, ply);
    if (!wins_material(pv, &found)) found = fpli_coach_find_against_defender(pv, ply);
    return wins_material(pv, &found) ? found : nothing;
}

placed fpli_coach_find_pinned_guard(played_pv *pv, const finding *found) {
    bool is_mate = found->kind >= PATTERN_MATE && found->kind <= PATTERN_SMOTHERED_MATE;
    if (!pv->is_orthodox || (!is_mate && found->kind != PATTERN_FORK)) return (placed){0};
    size_t ply = is_mate ? found->end - 1 : found->ply;
    fpl_square landing = pv->steps[ply].to;
    for (fpl_square square = 0; square < SQUARES; square++) {
        placed guard = placed_at(fpli_pv_at(pv, 0), square);
        const fpl_position *after = fpli_pv_at(pv, ply + 1);
        if (fpl_piece_colour(guard.piece) != fpl_opponent(pv->us) ||
            fpl_position_piece_at(after, square) != guard.piece || !attacks(after, square, landing))
            continue;
        pin pinned = fpli_coach_pin_on(after, square);
        if (pinned.shielded == fpl_position_king(after, fpl_opponent(pv->us)) &&
            !fpli_coach_is_on_pin_ray(pinned, landing) &&
            (!is_mate || (fpl_position_checkers(after, NULL, 0) == 1 && attacks(after, landing, pinned.shielded))))
            return guard;
    }
    return (placed){0};
}
