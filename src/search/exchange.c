/* Static exchange evaluation. */
#include "search/candidates.h"

enum { MOST_CHANGES = 32, NO_TAKER = 0xFFFF };

/* A blast leaves nothing to recapture, so the exchange is all that the move destroys. */
static int gain_of_blast(const move_facts *facts, const board *at, fpl_move move) {
    board after = *at;
    fpl_piece_change changes[MOST_CHANGES];
    (void)after.ops->play(&after, move);
    int gain = 0;
    for (size_t i = (size_t)least((int)after.ops->changes(&after, changes, MOST_CHANGES), MOST_CHANGES); i-- > 0;) {
        const fpl_piece pieces[2] = {changes[i].before, changes[i].after};
        for (int is_after = 0; is_after < 2; is_after++) {
            int value = pieces[is_after] == FPL_NO_PIECE ? 0 : facts->exchanged[facts->role_of[pieces[is_after]]];
            gain += (owner_of(pieces[is_after]) == at->top->turn) == is_after ? value : -value;
        }
    }
    return gain;
}

/* The index of that side's cheapest piece among the attackers. */
static unsigned cheapest_taker(const move_facts *facts, const attack_map *map, const square_set *attackers,
                               fpl_colour side) {
    const uint64_t *pieces = set_in(facts, map, map_of_side(side, SIDE_PIECES));
    unsigned cheapest = UINT32_MAX;
    for (unsigned word = 0; word < facts->words; word++) {
        for (uint64_t left = attackers->words[word] & pieces[word]; left;) {
            unsigned index = 64 * word + take_first(&left);
            unsigned ranked = (unsigned)facts->role_of[map->cells[index]] << 16 | index;
            cheapest = ranked < cheapest ? ranked : cheapest;
        }
    }
    return cheapest & NO_TAKER;
}

/* The swap algorithm: each side in turn captures with its least valuable attacker, while that changes who is ahead.
 * Pins are ignored. */
static bool survives_swaps(const move_facts *facts, const board *at, const attack_map *map, fpl_move move, int surplus,
                           int exposed) {
    unsigned to = facts->index_of[fpl_move_to(move)];
    unsigned taker = fpl_move_from(move) == FPL_NO_SQUARE ? to : facts->index_of[fpl_move_from(move)];
    square_set standing;
    square_set attackers;
    for (size_t word = 0; word < facts->words; word++)
        standing.words[word] = set_in(facts, map, map_of_side(FPL_WHITE, SIDE_PIECES))[word] |
                               set_in(facts, map, map_of_side(FPL_BLACK, SIDE_PIECES))[word];
    fpl_colour ahead = at->top->turn;
    while (surplus < exposed) {
        standing.words[taker / 64] &= ~bit_of(taker % 64);
        at->ops->attackers_among(at, to, &standing, &attackers);
        taker = cheapest_taker(facts, map, &attackers, fpl_opponent(ahead));
        if (taker == NO_TAKER) break;
        ahead = fpl_opponent(ahead);
        surplus = exposed - surplus - 1;
        exposed = facts->exchanged[facts->role_of[map->cells[taker]]];
    }
    return ahead == at->top->turn;
}

bool fpli_exchange_at_least(const move_facts *facts, const board *at, const attack_map *map, const candidate *move,
                            int threshold) {
    unsigned flags = at->variant->flags;
    if (UNLIKELY(flags & RULES_SPOIL_EXCHANGES))
        return !(flags & RULES_DESTROY_ROYALS) || (flags & (RULES_COMPEL_CAPTURES | RULES_REWARD_LOSSES)) ||
               !move->gain || gain_of_blast(facts, at, move->move) >= threshold;
    int surplus = move->gain - threshold;
    if (surplus < 0) return false;
    if (move->role == NO_ROLE || move->role == facts->king || surplus >= facts->exchanged[move->role]) return true;
    /* An attack through the square that the piece leaves is one on that square now. */
    const uint64_t *attacked = set_in(facts, map, map_of_side(fpl_opponent(at->top->turn), SIDE_ATTACKS));
    if (!bit_in(attacked, facts->index_of[fpl_move_to(move->move)]) && !at->variant->has_hoppers &&
        (fpl_move_from(move->move) == FPL_NO_SQUARE || !bit_in(attacked, facts->index_of[fpl_move_from(move->move)])))
        return true;
    return survives_swaps(facts, at, map, move->move, surplus, facts->exchanged[move->role]);
}
