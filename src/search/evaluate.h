/* The evaluation of orthodox chess: weighted features, blended by how many pieces are left. */
#ifndef FPLI_SEARCH_EVALUATE_H
#define FPLI_SEARCH_EVALUATE_H

#include "base/keys.h"
#include "search/evaluate_endings.h"
#include "search/evaluate_pawns.h"

#define CENTRE UINT64_C(0x0000001818000000)
#define CENTRE_FILES UINT64_C(0x3C3C3C3C3C3C3C3C)
#define QUEENSIDE_FILES UINT64_C(0x0F0F0F0F0F0F0F0F)

ALWAYS_INLINE void note_attacks(survey *seen, fpl_colour us, kind which, bitboard targets) {
    seen->attacks[us][which] |= targets;
    seen->attacked_twice[us] |= seen->attacked[us] & targets;
    seen->attacked[us] |= targets;
}

ALWAYS_INLINE void begin_side(survey *seen, const piece_sets *sets, fpl_colour us) {
    seen->sides[us] = sets->sides[us];
    unsigned king = seen->kings[us] = first_square(pieces_of(seen, us, KING));
    for (kind which = PAWN; which < KINDS; which++) seen->attacks[us][which] = 0;
    seen->attacked[us] = seen->attacked_twice[us] = 0;
    seen->danger[us] = 0;
    note_attacks(seen, us, PAWN, forward_west(us, pieces_of(seen, us, PAWN)));
    note_attacks(seen, us, PAWN, forward_east(us, pieces_of(seen, us, PAWN)));
    note_attacks(seen, us, KING, king_attacks(king));
    unsigned centre = (unsigned)(clamp((int)(king >> 3), 1, 6) * 8 + clamp((int)(king & 7), 1, 6));
    seen->king_zones[us] = king_attacks(centre) | bit_of(centre);
}

ALWAYS_INLINE void begin_survey(survey *seen, const board *at) {
    const piece_sets *sets = at->ops->sets(at);
    seen->turn = at->top->turn;
    seen->occupied = sets->sides[FPL_WHITE] | sets->sides[FPL_BLACK];
    seen->kinds[PAWN] = sets->pawns;
    seen->kinds[KNIGHT] = sets->knights;
    seen->kinds[BISHOP] = sets->diagonal & ~sets->straight;
    seen->kinds[ROOK] = sets->straight & ~sets->diagonal;
    seen->kinds[QUEEN] = sets->diagonal & sets->straight;
    seen->kinds[KING] = kings_in(sets);
    begin_side(seen, sets, FPL_WHITE);
    begin_side(seen, sets, FPL_BLACK);
}

/* Bishops look through queens, and rooks through queens and each other. */
ALWAYS_INLINE bitboard targets_of(const survey *seen, fpl_colour us, kind which, unsigned square) {
    if (which == KNIGHT) return knight_attacks(square);
    if (which == QUEEN) return diagonal_attacks(square, seen->occupied) | straight_attacks(square, seen->occupied);
    bitboard solid = seen->occupied ^ seen->kinds[QUEEN];
    return which == BISHOP ? diagonal_attacks(square, solid)
                           : straight_attacks(square, solid ^ pieces_of(seen, us, ROOK));
}

ALWAYS_INLINE bitboard blocked_pawns(const survey *seen, fpl_colour us) {
    return pieces_of(seen, us, PAWN) & forward(fpl_opponent(us), seen->occupied);
}

ALWAYS_INLINE pair weigh_post(const survey *seen, fpl_colour us, kind which, unsigned square) {
    bitboard pawns = pieces_of(seen, us, PAWN);
    if (which == BISHOP) {
        bitboard colour = bit_of(square) & DARK_SQUARES ? DARK_SQUARES : ~DARK_SQUARES;
        return weigh_each(seen, us, W_PAWNS_ON_BISHOP_COLOUR, pawns & colour) +
               weigh_each(seen, us, W_PAWNS_ON_BISHOP_COLOUR + 1, blocked_pawns(seen, us) & colour & CENTRE_FILES) +
               weigh_each(seen, us, W_BISHOP_ON_CENTRE, diagonal_attacks(square, seen->kinds[PAWN]) & CENTRE);
    }
    if (which != ROOK) return 0;
    bitboard file = file_of(square);
    unsigned state = file & pawns ? 2 : (file & seen->kinds[PAWN]) != 0;
    return weigh(seen, us, W_ROOK_FILE + state, !(file & pawns) | ((file & blocked_pawns(seen, us)) != 0));
}

ALWAYS_INLINE pair weigh_kind(survey *seen, fpl_colour us, kind which, unsigned mobility, bitboard pinned) {
    fpl_colour them = fpl_opponent(us);
    unsigned column = which - KNIGHT;
    bitboard ours = pieces_of(seen, us, which);
    bitboard room = ~(seen->attacks[them][PAWN] | blocked_pawns(seen, us) | pieces_of(seen, us, KING));
    pair score =
        weigh(seen, us, W_PIECE_WITH_PAWNS + column, size_of(ours) * (size_of(pieces_of(seen, us, PAWN)) - 5)) +
        weigh(seen, us, W_SECOND_OF_KIND + column, which != BISHOP && without_first(ours));
    while (ours) {
        unsigned square = take_first(&ours);
        bitboard targets = targets_of(seen, us, which, square);
        note_attacks(seen, us, which, targets);
        if (UNLIKELY(pinned & bit_of(square))) targets &= between(square, seen->kings[us]);
        score += weigh_placement(seen, us, which, square) + weigh(seen, us, mobility + count_bits(targets & room), 1) +
                 weigh(seen, us, W_FROM_OWN_KING + column, distance(square, seen->kings[us]) - 3) +
                 weigh(seen, us, W_FROM_OTHER_KING + column, distance(square, seen->kings[them]) - 5) +
                 weigh_post(seen, us, which, square);
        seen->danger[us] += weigh(seen, us, W_DANGER_ATTACKER + column, (targets & seen->king_zones[them]) != 0) +
                            weigh_each(seen, us, W_DANGER_HITS, targets & seen->attacks[them][KING]);
    }
    return score;
}

ALWAYS_INLINE bitboard pinned_pieces(const survey *seen, fpl_colour us) {
    unsigned king = seen->kings[us];
    bitboard snipers = (fpli_tables.reach[GAIT_DIAGONAL][king] & (seen->kinds[BISHOP] | seen->kinds[QUEEN])) |
                       (fpli_tables.reach[GAIT_STRAIGHT][king] & (seen->kinds[ROOK] | seen->kinds[QUEEN]));
    bitboard pinned = 0;
    for (snipers &= ~seen->sides[us]; snipers;) {
        bitboard shields = between(king, take_first(&snipers)) & seen->occupied;
        pinned |= without_first(shields) ? 0 : shields;
    }
    return pinned & seen->sides[us];
}

ALWAYS_INLINE pair weigh_pieces(survey *seen, fpl_colour us) {
    fpl_colour them = fpl_opponent(us);
    bitboard pinned = pinned_pieces(seen, us);
    bitboard bishops = pieces_of(seen, us, BISHOP);
    bitboard knights = pieces_of(seen, us, KNIGHT);
    bitboard their_reach = seen->attacks[them][PAWN] | ahead_of(them, seen->attacks[them][PAWN]);
    bitboard outposts = seen->attacks[us][PAWN] & ~their_reach & ahead_of(us, relative_rank(us, 2));
    bitboard covered = forward(them, seen->kinds[PAWN]);
    pair score = weigh_kind(seen, us, KNIGHT, W_KNIGHT_MOBILITY, pinned);
    score += weigh_kind(seen, us, BISHOP, W_BISHOP_MOBILITY, pinned);
    score += weigh_kind(seen, us, ROOK, W_ROOK_MOBILITY, pinned);
    score += weigh_kind(seen, us, QUEEN, W_QUEEN_MOBILITY, pinned);
    return score + weigh(seen, us, W_BISHOP_PAIR, (bishops & DARK_SQUARES) && (bishops & ~DARK_SQUARES)) +
           weigh_each(seen, us, W_OUTPOST, knights & outposts) +
           weigh_each(seen, us, W_OUTPOST + 1, bishops & outposts) +
           weigh_each(seen, us, W_BEHIND_PAWN, knights & covered) +
           weigh_each(seen, us, W_BEHIND_PAWN + 1, bishops & covered) +
           weigh_each(seen, us, W_PINNED, pinned & seen->kinds[PAWN]) +
           weigh_each(seen, us, W_PINNED + 1, pinned & ~seen->kinds[PAWN]);
}

/* The functions from here on need both sides' attacks. */

ALWAYS_INLINE pair weigh_king_attack(const survey *seen, fpl_colour us) {
    fpl_colour them = fpl_opponent(us);
    unsigned king = seen->kings[them];
    const bitboard *ours = seen->attacks[us];
    const bitboard *theirs = seen->attacks[them];
    bitboard weak =
        seen->attacked[us] & ~seen->attacked_twice[them] & (~seen->attacked[them] | theirs[KING] | theirs[QUEEN]);
    bitboard safe = ~seen->sides[us] & (~seen->attacked[them] | (weak & seen->attacked_twice[us]));
    bitboard diagonals = diagonal_attacks(king, seen->occupied);
    bitboard lines = straight_attacks(king, seen->occupied);
    bitboard knight_checks = knight_attacks(king) & ours[KNIGHT];
    bitboard checks = knight_checks | (diagonals & ours[BISHOP]) | (lines & ours[ROOK]);
    bitboard zone = seen->king_zones[them];
    pair danger =
        seen->danger[us] + weigh(seen, us, W_DANGER_BASE + (pieces_of(seen, us, QUEEN) != 0), 1) +
        weigh_each(seen, us, W_DANGER_WEAK_SQUARES, weak & zone) +
        weigh(seen, us, W_DANGER_SAFE_CHECK, (knight_checks & safe) != 0) +
        weigh(seen, us, W_DANGER_SAFE_CHECK + 1, (diagonals & ours[BISHOP] & safe) != 0) +
        weigh(seen, us, W_DANGER_SAFE_CHECK + 2, (lines & ours[ROOK] & safe) != 0) +
        weigh(seen, us, W_DANGER_SAFE_CHECK + 3, ((lines | diagonals) & ours[QUEEN] & safe & ~theirs[QUEEN]) != 0) +
        weigh_each(seen, us, W_DANGER_OTHER_CHECKS, checks & ~safe & ~seen->sides[us]) +
        weigh_each(seen, us, W_DANGER_OPEN_LINES, (lines | diagonals) & ~relative_rank(them, 0) & ~seen->sides[them]) +
        weigh_each(seen, us, W_DANGER_COVER, zone & pieces_of(seen, them, PAWN)) +
        weigh_each(seen, us, W_DANGER_COVER + 1, zone & (theirs[KNIGHT] | theirs[BISHOP])) +
        weigh_each(seen, us, W_DANGER_FLIGHTS, theirs[KING] & ~seen->attacked[us] & ~seen->sides[them]) +
        weigh(seen, us, W_DANGER_TO_MOVE, seen->turn == us);
    bitboard flank = (king & 4 ? ~QUEENSIDE_FILES : QUEENSIDE_FILES) & ahead_of(us, relative_rank(us, 2));
    return danger_penalty(danger) +
           weigh(seen, us, W_FLANK_CONTROL,
                 size_of(flank & seen->attacked[us]) + size_of(flank & seen->attacked_twice[us])) +
           weigh_each(seen, them, W_FLANK_CONTROL + 1, flank & seen->attacked[them]) * -1;
}

ALWAYS_INLINE pair weigh_victims(const survey *seen, fpl_colour us, unsigned table, bitboard victims) {
    pair score = 0;
    if (!victims) return 0;
    for (kind which = PAWN; which < KING; which++)
        score += weigh_each(seen, us, table + (seen->turn == us) * 5U + which, victims & seen->kinds[which]);
    return score;
}

ALWAYS_INLINE pair weigh_queen_harassment(const survey *seen, fpl_colour us, bitboard safe) {
    bitboard queens = pieces_of(seen, fpl_opponent(us), QUEEN);
    if (!queens || without_first(queens)) return 0;
    unsigned queen = first_square(queens);
    const bitboard *ours = seen->attacks[us];
    bitboard backed = safe & seen->attacked_twice[us];
    return weigh_each(seen, us, W_QUEEN_HARASSED, knight_attacks(queen) & ours[KNIGHT] & safe) +
           weigh_each(seen, us, W_QUEEN_HARASSED + 1, diagonal_attacks(queen, seen->occupied) & ours[BISHOP] & backed) +
           weigh_each(seen, us, W_QUEEN_HARASSED + 2, straight_attacks(queen, seen->occupied) & ours[ROOK] & backed);
}

ALWAYS_INLINE pair weigh_threats(const survey *seen, fpl_colour us) {
    fpl_colour them = fpl_opponent(us);
    const bitboard *ours = seen->attacks[us];
    unsigned to_move = seen->turn == us;
    bitboard pieces = seen->sides[them] & ~seen->kinds[PAWN];
    bitboard held = seen->attacks[them][PAWN] | (seen->attacked_twice[them] & ~seen->attacked_twice[us]);
    bitboard weak = seen->sides[them] & ~held & seen->attacked[us];
    bitboard hanging = weak & (~seen->attacked[them] | (pieces & seen->attacked_twice[us]));
    bitboard pushes = forward(us, pieces_of(seen, us, PAWN)) & ~seen->occupied;
    pushes |= forward(us, pushes & relative_rank(us, 2)) & ~seen->occupied;
    pushes &= ~seen->attacks[them][PAWN] & (seen->attacked[us] | ~seen->attacked[them]);
    bitboard behind_pawns = ahead_of(them, pieces_of(seen, us, PAWN)) & ~relative_rank(us, 0);
    return weigh_victims(seen, us, W_THREAT_BY_PAWN, pieces & ours[PAWN]) +
           weigh_victims(seen, us, W_THREAT_BY_MINOR, (pieces | weak) & (ours[KNIGHT] | ours[BISHOP])) +
           weigh_victims(seen, us, W_THREAT_BY_ROOK, (weak | pieces_of(seen, them, QUEEN)) & ours[ROOK]) +
           weigh_each(seen, us, W_THREAT_BY_KING + to_move, weak & ours[KING]) +
           weigh_each(seen, us, W_HANGING + to_move * 2, hanging & ~pieces) +
           weigh_each(seen, us, W_HANGING + to_move * 2 + 1, hanging & pieces) +
           weigh_each(seen, us, W_THREAT_BY_PUSH + to_move, pawn_targets(us, pushes) & pieces) +
           weigh_queen_harassment(seen, us, ~held & ~pieces_of(seen, us, PAWN)) +
           weigh_each(seen, us, W_PAWN_MOBILITY, pushes) +
           weigh_each(seen, us, W_CONTESTED, seen->attacked[us] & seen->attacked[them] & ~held) +
           weigh_each(seen, us, W_SPACE, behind_pawns & CENTRE_FILES & ~seen->attacked[them]);
}

ALWAYS_INLINE pair weigh_passers(const survey *seen, fpl_colour us, bitboard passed) {
    fpl_colour them = fpl_opponent(us);
    bool faces_pieces = seen->sides[them] & ~(seen->kinds[PAWN] | seen->kinds[KING]);
    bool outruns_king = false;
    pair score = 0;
    for (passed &= seen->sides[us]; passed;) {
        unsigned square = take_first(&passed);
        unsigned rank = own_rank(us, square);
        bitboard stop = forward(us, bit_of(square));
        bitboard path = ahead_of(us, bit_of(square));
        bitboard rooks = straight_attacks(square, seen->occupied) & file_of(square) & ~path & seen->kinds[ROOK];
        bitboard barred = seen->occupied | (seen->attacked[them] & ~seen->attacked[us]);
        score += weigh_each(seen, us, W_PASSED_BLOCKED + rank, stop & seen->sides[them]) +
                 weigh(seen, us, W_PASSED_CAN_STEP + rank, !(stop & barred)) +
                 weigh(seen, us, W_PASSED_CAN_RUN + rank, !(path & (seen->sides[them] | seen->attacked[them]))) +
                 weigh_each(seen, us, W_PASSED_BEFORE_ROOK, rooks & seen->sides[us]) +
                 weigh_each(seen, us, W_PASSED_BEFORE_ROOK + 1, rooks & seen->sides[them]);
        if (faces_pieces || (path & seen->occupied)) continue;
        int king_steps = distance(seen->kings[them], first_square(path & relative_rank(us, 7)));
        outruns_king |= king_steps - (seen->turn == them) > least(7 - (int)rank, 5);
    }
    return score + weigh(seen, us, W_PASSED_OUTRUNS_KING, outruns_king);
}

ALWAYS_INLINE pair weigh_castling(const survey *seen, fpl_colour us, const board *at) {
    if (!(seen->sides[us] & seen->kinds[KING] & relative_rank(us, 0) & ~(FILE_H | FILE_H >> 1))) return 0;
    return weigh(seen, us, W_CASTLING_RIGHTS, at->ops->castling_rook(at, us, FPL_KINGSIDE) != FPL_NO_SQUARE) +
           weigh(seen, us, W_CASTLING_RIGHTS + 1, at->ops->castling_rook(at, us, FPL_QUEENSIDE) != FPL_NO_SQUARE);
}

ALWAYS_INLINE pair weigh_play(const survey *seen, fpl_colour us, const board *at, bitboard passed) {
    return weigh_king_attack(seen, us) + weigh_threats(seen, us) + weigh_passers(seen, us, passed) +
           weigh_castling(seen, us, at) + weigh(seen, us, W_TEMPO, seen->turn == us);
}

ALWAYS_INLINE int phase_of(const survey *seen) {
    return least(size_of(seen->kinds[KNIGHT] | seen->kinds[BISHOP]) + 2 * size_of(seen->kinds[ROOK]) +
                     4 * size_of(seen->kinds[QUEEN]),
                 FULL_PHASE);
}

ALWAYS_INLINE int blend(pair score, int phase) {
    return (middle_of(score) * phase + end_of(score) * (FULL_PHASE - phase)) / FULL_PHASE;
}

/* For White. */
ALWAYS_INLINE int evaluate_survey(survey *seen, const board *at, const pawn_entry *pawns) {
    pair score = pawns->score + weigh_pieces(seen, FPL_WHITE);
    score -= weigh_pieces(seen, FPL_BLACK);
    score += weigh_play(seen, FPL_WHITE, at, pawns->passed) - weigh_play(seen, FPL_BLACK, at, pawns->passed);
    score += PAIR(0, pursuit_by(seen, FPL_WHITE) - pursuit_by(seen, FPL_BLACK));
    score = apply_scale(score, scale_for(seen, end_of(score) > 0 ? FPL_WHITE : FPL_BLACK));
    return clamp(blend(score, phase_of(seen)), -MAX_EVALUATION, MAX_EVALUATION);
}

#endif
