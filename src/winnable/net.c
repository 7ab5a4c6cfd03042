/* Looks for a mating net within the bounds of reachability: a check, and each flight of the king attacked or blocked,
 * with every piece on one square of its range. Only fixed pieces are taken to block a line. */
#include "winnable/reachability.h"
#include "winnable/steps.h"

/* Past this many placements in one call, a net is taken to exist. */
enum { MOST_PLACEMENTS = 2000 };

typedef struct weaver {
    const army *hunters, *blockers;
    fpl_colour winner;
    unsigned king;
    bitboard fixed;
    bitboard reach; /* all that the hunters may attack, their king aside */
    int placements_left;
} weaver;

/* What is still to do, and who is no longer free to do it: a bit for each unit. */
typedef struct net {
    bitboard open;  /* the king's square and flights */
    bitboard taken; /* by the king and its blockers */
    uint64_t busy_hunters, busy_blockers;
} net;

static bool can_close(weaver *self, net so_far);

static bool is_twin(const unit *a, const unit *b) {
    return a->code == b->code && a->squares == b->squares && a->as_queen == b->as_queen && a->as_knight == b->as_knight;
}

static bool can_close_from(weaver *self, net so_far, unsigned target, unsigned code, bitboard range) {
    if (!range) return false;
    bitboard stations = range & ~so_far.taken & attacks_from(code, fpl_opponent(self->winner), target, self->fixed);
    bitboard tried = ~(bitboard)0;
    while (stations) {
        unsigned station = take_first(&stations);
        net next = so_far;
        next.open &= ~attacks_from(code, self->winner, station, self->fixed);
        if (next.open == tried) continue;
        tried = next.open;
        if (can_close(self, next)) return true;
    }
    return false;
}

static bool can_close_by_attack(weaver *self, net so_far, unsigned target) {
    const unit *tried = NULL;
    for (size_t i = 0; i < self->hunters->count; i++) {
        const unit *hunter = &self->hunters->units[i];
        if (so_far.busy_hunters >> i & 1 || !(hunter->attacks & bit_of(target)) || (tried && is_twin(tried, hunter)))
            continue;
        tried = hunter;
        net next = so_far;
        next.busy_hunters |= (uint64_t)1 << i;
        if (can_close_from(self, next, target, hunter->code, hunter->squares) ||
            can_close_from(self, next, target, CODE_QUEEN, hunter->as_queen) ||
            can_close_from(self, next, target, CODE_KNIGHT, hunter->as_knight))
            return true;
    }
    return false;
}

static bool can_close_by_block(weaver *self, net so_far, unsigned target) {
    const unit *tried = NULL;
    for (size_t i = 0; i < self->blockers->count; i++) {
        const unit *blocker = &self->blockers->units[i];
        if (so_far.busy_blockers >> i & 1 || !(range_of(blocker) & bit_of(target)) ||
            (tried && is_twin(tried, blocker)))
            continue;
        tried = blocker;
        net next = so_far;
        next.busy_blockers |= (uint64_t)1 << i;
        next.open ^= bit_of(target);
        next.taken |= bit_of(target);
        if (can_close(self, next)) return true;
    }
    return false;
}

static bool can_close(weaver *self, net so_far) {
    enum { KING_BIT = 63 };
    if (!so_far.open || --self->placements_left < 0) return true;
    if (so_far.open & bit_of(self->king)) return can_close_by_attack(self, so_far, self->king);
    bitboard hardest = so_far.open & ~self->reach;
    unsigned target = first_square(hardest ? hardest : so_far.open);
    if (!(so_far.busy_hunters >> KING_BIT)) {
        net next = so_far;
        next.busy_hunters |= (uint64_t)1 << KING_BIT;
        if (can_close_from(self, next, target, CODE_KING, self->hunters->king & ~king_attacks(self->king))) return true;
    }
    return can_close_by_block(self, so_far, target) || can_close_by_attack(self, so_far, target);
}

static bitboard find_nets(const reachability *bounds, fpl_colour winner, bool wants_all, uint64_t *nodes) {
    weaver self = {
        .hunters = &bounds->sides[winner],
        .blockers = &bounds->sides[fpl_opponent(winner)],
        .winner = winner,
        .placements_left = MOST_PLACEMENTS,
    };
    for (size_t i = 0; i < self.hunters->count; i++) self.reach |= self.hunters->units[i].attacks;
    bitboard closable = self.reach | steps_from(CODE_KING, self.hunters->king);
    for (size_t i = 0; i < self.blockers->count; i++) closable |= range_of(&self.blockers->units[i]);
    bitboard roomy = ~bounds->fixed & ~self.hunters->guarded;
    bitboard found = 0;
    bitboard candidates = self.blockers->king & self.reach & ~steps_from(CODE_KING, roomy & ~closable);
    while (candidates && (wants_all || !found)) {
        self.king = take_first(&candidates);
        self.fixed = bounds->fixed & ~bit_of(self.king);
        net empty = {.open = (king_attacks(self.king) & roomy) | bit_of(self.king), .taken = bit_of(self.king)};
        if (can_close(&self, empty)) found |= bit_of(self.king);
    }
    *nodes += (uint64_t)(MOST_PLACEMENTS - self.placements_left) / 2;
    return found;
}

bool fpli_admits_mate(const reachability *bounds, fpl_colour winner, uint64_t *nodes) {
    return find_nets(bounds, winner, false, nodes);
}

bitboard fpli_mating_squares(const reachability *bounds, fpl_colour winner, uint64_t *nodes) {
    return find_nets(bounds, winner, true, nodes);
}
