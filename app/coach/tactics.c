/* Each pattern is first seen on the board, and then must be what makes a capture in the line. */
#include "coach/board.h"
#include "coach/finding.h"

enum { SQUARES = 64, PAWN_VALUE = 1, LONGEST_WAIT = 6 };

/* The ply at which the hero takes the piece that stands on the square after `ply`: at once, or after moves that leave
 * the opponent no time. Otherwise NEVER. */
static size_t prompt_capture(const story *tale, size_t ply, fpl_square square) {
    size_t capture = story_capture_of(tale, square, ply + 1);
    if (capture > ply + LONGEST_WAIT || capture >= tale->given) return NEVER;
    for (size_t between = ply + 2; between < capture; between += 2)
        if (!is_forcing(&tale->steps[between]) && !is_forcing(&tale->steps[between - 1])) return NEVER;
    return capture;
}

/* Whether the attacker takes the target where it stands, or the target sells itself because it cannot be saved. */
static bool falls_to(const story *tale, size_t capture, fpl_square attacker, fpl_square target) {
    if (capture == NEVER) return false;
    const step *taking = &tale->steps[capture];
    const step *before = taking - 1;
    if (taking->victim_square == target) return taking->from == attacker;
    return before->from == target && before->victim != FPL_NO_PIECE;
}

/* What the exchange that holds the capture brings in, not counting the move at `ply` unless that is the capture. */
static int profit_of(const story *tale, size_t ply, size_t capture) {
    size_t start = capture;
    size_t end = capture + 1;
    while (start > ply + 1 && tale->steps[start - 1].victim_square == tale->steps[capture].to) start--;
    while (end < tale->length && tale->steps[end].victim_square == tale->steps[capture].to) end++;
    return story_gain(tale, start, end);
}

static finding found_at(story *tale, pattern kind, size_t ply, size_t capture, fpl_square first, fpl_square second) {
    if (profit_of(tale, ply, capture) <= 0) return nothing;
    const fpl_position *after = story_at(tale, ply + 1);
    return (finding){kind, ply, story_settled(tale, capture + 1), placed_at(after, first), placed_at(after, second)};
}

/* The dearest piece but one that the attacker threatens. A threat to a pawn does not make a fork. */
static fpl_square other_target(const fpl_position *position, fpl_square attacker, fpl_square known) {
    fpl_square dearest = FPL_NO_SQUARE;
    for (fpl_square square = 0; square < SQUARES; square++) {
        int value = value_at(position, square);
        if (square != known && value > PAWN_VALUE && value > value_at(position, dearest) &&
            threatens(position, attacker, square))
            dearest = square;
    }
    return dearest;
}

/* Also true of a piece that is defended, but not often enough. */
static bool is_in_danger(story *tale, size_t ply, fpl_square attacker, fpl_square target) {
    const fpl_position *after = story_at(tale, ply + 1);
    if (threatens(after, attacker, target)) return true;
    fpl_colour owner = fpl_opponent(tale->hero);
    return fpl_piece_colour(fpl_position_piece_at(after, target)) == owner && attacks(after, attacker, target) &&
           fpl_position_attackers(after, target, tale->hero, NULL, 0) >
               fpl_position_attackers(after, target, owner, NULL, 0);
}

static finding find_fork(story *tale, size_t ply, fpl_square target) {
    fpl_square forker = tale->steps[ply].to;
    const fpl_position *after = story_at(tale, ply + 1);
    if (value_at(after, target) == PAWN_VALUE || !is_in_danger(tale, ply, forker, target)) return nothing;
    size_t capture = prompt_capture(tale, ply, target);
    fpl_square other = other_target(after, forker, target);
    if (other == FPL_NO_SQUARE || !falls_to(tale, capture, forker, target)) return nothing;
    bool is_other_dearer = value_at(after, other) >= value_at(after, target);
    return found_at(tale, PATTERN_FORK, ply, capture, is_other_dearer ? other : target,
                    is_other_dearer ? target : other);
}

static finding find_skewer(story *tale, size_t ply, fpl_square front) {
    fpl_square attacker = tale->steps[ply].to;
    const fpl_position *after = story_at(tale, ply + 1);
    fpl_square back = piece_behind(after, attacker, front);
    if (back == FPL_NO_SQUARE || !threatens(after, attacker, front)) return nothing;
    if (value_at(after, back) == PAWN_VALUE || value_at(after, back) > value_at(after, front)) return nothing;
    size_t capture = prompt_capture(tale, ply, back);
    if (capture == NEVER || capture % 2 != 0) return nothing;
    if (tale->steps[capture].from != attacker || tale->steps[capture].to != back) return nothing;
    return found_at(tale, PATTERN_SKEWER, ply, capture, front, back);
}

/* The move pins the target, or attacks it while it is pinned, and the target never gets off the line. */
static finding find_pin(story *tale, size_t ply, fpl_square target) {
    fpl_square attacker = tale->steps[ply].to;
    const fpl_position *after = story_at(tale, ply + 1);
    pin held = pin_on(after, target);
    if (held.pinner == FPL_NO_SQUARE || value_at(after, target) == PAWN_VALUE || !attacks(after, attacker, target))
        return nothing;
    size_t capture = story_capture_of(tale, target, ply + 1);
    if (capture > ply + LONGEST_WAIT || capture >= tale->given || !keeps_to_pin(held, tale->steps[capture].to)) {
        capture = prompt_capture(tale, ply, held.shielded);
        if (capture == NEVER || tale->steps[capture].from != held.pinner || tale->steps[capture].to != held.shielded)
            return nothing;
    } else if (tale->steps[ply].gives_check) {
        return nothing;
    }
    if (profit_of(tale, ply, capture) <= PAWN_VALUE) return nothing;
    return found_at(tale, held.pinner == attacker ? PATTERN_PIN : PATTERN_PINNED_TARGET, ply, capture, target,
                    held.shielded);
}

/* The hero's piece whose line to the target the move has opened, or FPL_NO_SQUARE. */
static fpl_square uncovered_attacker(story *tale, size_t ply, fpl_square target) {
    const step *move = &tale->steps[ply];
    for (fpl_square square = 0; square < SQUARES; square++)
        if (piece_behind(story_at(tale, ply), square, move->from) == target &&
            fpl_piece_colour(fpl_position_piece_at(story_at(tale, ply), square)) == tale->hero)
            return threatens(story_at(tale, ply + 1), square, target) ? square : FPL_NO_SQUARE;
    return FPL_NO_SQUARE;
}

/* Either the uncovered piece takes its target, or its threat lets the piece that moved get away with a capture. */
static finding find_discovery(story *tale, size_t ply, fpl_square target) {
    const step *move = &tale->steps[ply];
    if (value_at(story_at(tale, ply + 1), target) == PAWN_VALUE) return nothing;
    fpl_square attacker = uncovered_attacker(tale, ply, target);
    if (attacker == FPL_NO_SQUARE) return nothing;
    size_t capture = prompt_capture(tale, ply, target);
    if (falls_to(tale, capture, attacker, target))
        return found_at(tale, PATTERN_DISCOVERED_ATTACK, ply, capture, target, FPL_NO_SQUARE);

    bool takes_next = ply + 2 < tale->given && move[2].from == move->to && move[2].victim != FPL_NO_PIECE;
    const fpl_position *after = story_at(tale, ply + 1);
    bool is_spared = move->victim != FPL_NO_PIECE && story_capture_of(tale, move->to, ply + 1) != ply + 1 &&
                     fpl_position_attackers(after, move->to, fpl_opponent(tale->hero), NULL, 0) > 0;
    if (!takes_next && !is_spared) return nothing;
    pattern kind = PATTERN_DISCOVERED_ATTACK;
    if (target == fpl_position_king(after, fpl_opponent(tale->hero)))
        kind = fpl_position_checkers(after, NULL, 0) > 1 ? PATTERN_DOUBLE_CHECK : PATTERN_DISCOVERED_CHECK;
    return found_at(tale, kind, ply, takes_next ? ply + 2 : ply, target, FPL_NO_SQUARE);
}

/* The move takes something on a square that only pinned pieces guard. */
static finding find_pinned_defender(story *tale, size_t ply, fpl_square defender) {
    const step *move = &tale->steps[ply];
    const fpl_position *after = story_at(tale, ply + 1);
    if (move->victim == FPL_NO_PIECE || !attacks(after, defender, move->to)) return nothing;
    pin held = pin_on(after, defender);
    if (held.pinner == FPL_NO_SQUARE || keeps_to_pin(held, move->to) || ply + 1 >= tale->given) return nothing;
    size_t capture = ply;
    if (move[1].victim_square == move->to) {
        capture = ply + 2;
        if (move[1].from != defender || capture >= tale->given || move[2].victim_square != held.shielded)
            return nothing;
    } else if (fpl_position_attackers(after, move->to, fpl_opponent(tale->hero), NULL, 0) > 1 &&
               exchange_gain(story_at(tale, ply + 1), move->to, NULL) > 0) {
        return nothing;
    }
    return found_at(tale, PATTERN_PINNED_DEFENDER, ply, capture, defender, held.shielded);
}

static finding find_trap(story *tale, size_t ply, fpl_square target) {
    fpl_position *after = story_at(tale, ply + 1);
    size_t capture = prompt_capture(tale, ply, target);
    if (capture == NEVER || tale->steps[ply].gives_check || value_at(after, target) == PAWN_VALUE) return nothing;
    if (!threatens(after, tale->steps[ply].to, target) || pin_on(after, target).pinner != FPL_NO_SQUARE ||
        !has_no_safe_square(after, target))
        return nothing;
    return found_at(tale, PATTERN_TRAP, ply, capture, target, FPL_NO_SQUARE);
}

/* The opponent parries a new threat of mate, and so has to let something go. */
static finding find_mate_threat(story *tale, size_t ply) {
    if (ply + 2 >= tale->given || tale->steps[ply + 2].victim == FPL_NO_PIECE) return nothing;
    fpl_move mate = threatened_mate(story_at(tale, ply + 1));
    if (mate == FPL_NO_MOVE || tale->steps[ply + 1].victim_square == tale->steps[ply].to) return nothing;
    return found_at(tale, PATTERN_MATE_THREAT, ply, ply + 2, fpl_move_to(mate), FPL_NO_SQUARE);
}

static bool pays(const story *tale, const finding *found) {
    return found->kind != PATTERN_NONE && story_gain(tale, found->ply, found->end) > 0;
}

finding find_tactic(story *tale, size_t ply) {
    static finding (*const finders[])(story *, size_t, fpl_square) = {
        find_discovery, find_fork, find_skewer, find_pin, find_pinned_defender, find_trap, NULL};
    for (size_t i = 0; finders[i]; i++)
        for (fpl_square square = 0; square < SQUARES; square++) {
            fpl_piece piece = fpl_position_piece_at(story_at(tale, ply + 1), square);
            if (fpl_piece_colour(piece) != fpl_opponent(tale->hero)) continue;
            finding found = finders[i](tale, ply, square);
            if (pays(tale, &found)) return found;
        }
    finding found = find_mate_threat(tale, ply);
    return pays(tale, &found) ? found : nothing;
}

placed find_pinned_guard(story *tale, const finding *found) {
    bool is_mate = found->kind >= PATTERN_MATE && found->kind <= PATTERN_SMOTHERED_MATE;
    if (!tale->is_orthodox || (!is_mate && found->kind != PATTERN_FORK)) return (placed){0};
    size_t ply = is_mate ? found->end - 1 : found->ply;
    fpl_square landing = tale->steps[ply].to;
    for (fpl_square square = 0; square < SQUARES; square++) {
        placed guard = placed_at(story_at(tale, 0), square);
        const fpl_position *after = story_at(tale, ply + 1);
        if (fpl_piece_colour(guard.piece) != fpl_opponent(tale->hero) ||
            fpl_position_piece_at(after, square) != guard.piece || !attacks(after, square, landing))
            continue;
        pin held = pin_on(after, square);
        if (held.shielded == fpl_position_king(after, fpl_opponent(tale->hero)) && !keeps_to_pin(held, landing) &&
            (!is_mate || (fpl_position_checkers(after, NULL, 0) == 1 && attacks(after, landing, held.shielded))))
            return guard;
    }
    return (placed){0};
}
