/* Finds a position's features, for one file to compile with its own size of set and instruction set. Each find_
 * function adds to a list, and returns its new end. */
#ifndef FPLI_EVAL_FIND_FEATURES_H
#define FPLI_EVAL_FIND_FEATURES_H

#include "eval/find_placed.h"
#include "eval/goals.h"

#include <stdlib.h>

enum { BARE_PIECES = 4, WINNING_PHASE = 4 };

ALWAYS_INLINE set of_side(const viewer *self, fpl_colour colour, side_map which) {
    return set_at(self->map->sets, map_of_side(colour, which));
}

ALWAYS_INLINE set of_role(const viewer *self, fpl_colour colour, size_t role, role_map which) {
    return set_at(self->map->sets, map_of_role(colour, role, which));
}

ALWAYS_INLINE feature feature_in(const viewer *self, feature_group group, size_t first, size_t second, size_t third) {
    return feature_at(&self->groups[group], first, second, third);
}

/* The squares within that many steps, the square itself too. */
ALWAYS_INLINE set area_around(const evaluator *tools, unsigned index, size_t steps) {
    return both(set_at(tools->near_files[steps], tools->files[index]),
                set_at(tools->near_ranks[steps], tools->ranks[index]));
}

ALWAYS_INLINE int steps_apart(const evaluator *tools, unsigned index, offset other) {
    return most(abs(tools->files[index] - other.file), abs(tools->ranks[index] - other.rank));
}

ALWAYS_INLINE offset place_at(const evaluator *tools, unsigned index) {
    return (offset){tools->files[index], tools->ranks[index]};
}

/* Pieces */

ALWAYS_INLINE feature *find_mobility(const viewer *self, feature *restrict out) {
    const uint16_t *entries = self->map->mobility[self->us];
    feature first = self->groups[GROUP_MOBILITY].first;
    for (size_t i = 0, count = self->map->mobility_count[self->us]; i < count; i++)
        *out++ = first + entries[i] / (MOST_MOBILITY + 1U) * BUCKETS +
                 self->tools->buckets[entries[i] % (MOST_MOBILITY + 1)];
    return out;
}

ALWAYS_INLINE feature *find_threats(const viewer *self, feature *restrict out) {
    set defended = of_side(self, self->us, SIDE_ATTACKS);
    set held = without(defended, without(of_side(self, self->them, SIDE_DOUBLE_ATTACKS),
                                         of_side(self, self->us, SIDE_DOUBLE_ATTACKS)));
    for (set victims = both(of_side(self, self->us, SIDE_PIECES), of_side(self, self->them, SIDE_ATTACKS));
         any(victims);) {
        unsigned index = take(&victims);
        size_t role = self->tools->role_of[self->map->cells[index]];
        size_t state =
            (size_t)THREAT_HANGING - has(defended, index) - has(held, index) +
            (size_t)THREAT_BY_CHEAPER * has_at(self->map->sets, map_of_role(self->us, role, ROLE_DANGERS), index);
        *out++ = self->groups[GROUP_THREAT].first + (feature)((2 * role + self->is_to_move) * THREAT_STATES + state);
    }
    return out;
}

/* The king */

/* 1 or -1 for files and for ranks, by which an offset on the board becomes one as we see it. */
ALWAYS_INLINE offset turning_of(const viewer *self) {
    offset corner = seen_by(self->inputs, self->us, self->is_mirrored, (offset){0, 0});
    return (offset){corner.file > 0 ? -1 : 1, corner.rank > 0 ? -1 : 1};
}

#if defined(FPLI_USE_AVX2) && SET_WORDS <= 2

/* All ones in each lane whose square is in the set. */
ALWAYS_INLINE __m256i lanes_in(set squares, __m256i indices) {
    __m256i words =
        _mm256_castsi128_si256(_mm_set_epi64x((long long)squares.words[SET_WORDS - 1], (long long)squares.words[0]));
    words = _mm256_permutevar8x32_epi32(words, _mm256_srli_epi32(indices, 5));
    return _mm256_srai_epi32(_mm256_sllv_epi32(words, _mm256_andnot_si256(indices, _mm256_set1_epi32(31))), 31);
}

ALWAYS_INLINE __m256i add_where(__m256i sums, __m256i lanes, int amount) {
    return _mm256_add_epi32(sums, _mm256_and_si256(lanes, _mm256_set1_epi32(amount)));
}

ALWAYS_INLINE __m256i turned(const int8_t offsets[8], int by) {
    return _mm256_mullo_epi32(_mm256_cvtepi8_epi32(_mm_loadl_epi64((const __m128i *)(const void *)offsets)),
                              _mm256_set1_epi32(by));
}

/* The twin of the loop below, for all eight squares at once. */
ALWAYS_INLINE feature *find_ring(const viewer *self, const ring *around, offset turning, feature *out) {
    __m256i indices = _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(const void *)around->indices));
    __m256i places = _mm256_add_epi32(turned(around->files, turning.file * RING_STATES),
                                      turned(around->ranks, 3 * turning.rank * RING_STATES));
    __m256i found = _mm256_add_epi32(places, _mm256_set1_epi32((int)self->groups[GROUP_RING].first + 4 * RING_STATES));
    found = add_where(found, _mm256_cmpgt_epi32(places, _mm256_setzero_si256()), -RING_STATES);
    found = add_where(found, lanes_in(of_side(self, self->us, SIDE_PIECES), indices), RING_HAS_OURS);
    found = add_where(found, lanes_in(of_side(self, self->them, SIDE_PIECES), indices), RING_HAS_THEIRS);
    found = add_where(found, lanes_in(of_side(self, self->them, SIDE_ATTACKS), indices), RING_PER_ATTACK);
    found = add_where(found, lanes_in(of_side(self, self->them, SIDE_DOUBLE_ATTACKS), indices), RING_PER_ATTACK);
    found = _mm256_sub_epi32(found, lanes_in(of_side(self, self->us, SIDE_DOUBLE_ATTACKS), indices));
    _mm256_storeu_si256((__m256i *)(void *)out, found);
    return out + around->count;
}

#else

ALWAYS_INLINE int is_in(const viewer *self, fpl_colour colour, side_map which, unsigned index) {
    return has_at(self->map->sets, map_of_side(colour, which), index);
}

/* The king itself is one defender of each square. */
ALWAYS_INLINE feature *find_ring(const viewer *self, const ring *around, offset turning, feature *out) {
    for (size_t i = 0; i < around->count; i++) {
        unsigned index = around->indices[i];
        int place = around->files[i] * turning.file + around->ranks[i] * 3 * turning.rank;
        int state =
            is_in(self, self->us, SIDE_PIECES, index) * RING_HAS_OURS +
            is_in(self, self->them, SIDE_PIECES, index) * RING_HAS_THEIRS +
            (is_in(self, self->them, SIDE_ATTACKS, index) + is_in(self, self->them, SIDE_DOUBLE_ATTACKS, index)) *
                RING_PER_ATTACK +
            is_in(self, self->us, SIDE_DOUBLE_ATTACKS, index);
        *out++ = self->groups[GROUP_RING].first + (feature)((place + 4 - (place > 0)) * RING_STATES + state);
    }
    return out;
}

#endif

ALWAYS_INLINE feature *find_neighbours(const viewer *self, unsigned king, offset turning, feature *restrict out) {
    enum { AREA = NEIGHBOURHOOD * NEIGHBOURHOOD };
    const evaluator *tools = self->tools;
    int across = turning.rank * NEIGHBOURHOOD;
    int first = (int)self->groups[GROUP_NEIGHBOUR].first + AREA / 2 - tools->ranks[king] * across -
                tools->files[king] * turning.file;
    set pieces = either(of_side(self, FPL_WHITE, SIDE_PIECES), of_side(self, FPL_BLACK, SIDE_PIECES));
    for (set near = without(both(area_around(tools, king, 2), pieces), only(king)); any(near);) {
        unsigned index = take(&near);
        fpl_piece piece = self->map->cells[index];
        *out++ = (feature)(first + (2 * tools->role_of[piece] + (owner_of(piece) ^ self->us)) * AREA +
                           tools->ranks[index] * across + tools->files[index] * turning.file);
    }
    return out;
}

/* Beside the king, a square that only the king defends is safe for a piece that has support. */
ALWAYS_INLINE feature *find_attack(const viewer *self, unsigned king, bool has_hands, feature *restrict out) {
    set zone = area_around(self->tools, king, 1);
    set weak = without(zone, of_side(self, self->us, SIDE_DOUBLE_ATTACKS));
    set undefended = without(everything(), of_side(self, self->us, SIDE_ATTACKS));
    set safe = either(undefended, both(weak, of_side(self, self->them, SIDE_DOUBLE_ATTACKS)));
    set theirs = of_side(self, self->them, SIDE_PIECES);
    unsigned states = has_hands ? 2 * CHECK_IS_DROP : CHECK_IS_DROP;
    feature attacker = self->groups[GROUP_ATTACKER].first - 1;
    feature check = self->groups[GROUP_CHECK].first + self->is_to_move * states;
    const uint64_t *sets = self->map->sets + map_of_role(self->them, 0, ROLE_PIECES) * SET_WORDS;
    int pressure = 0;
    for (size_t role = 0, count = self->inputs->order.count; role < count; role++) {
        set attacks = set_at(sets, ROLE_ATTACKS);
        set checks = set_at(sets, ROLE_CHECKS);
        int hits = (int)size_of(both(attacks, zone));
        pressure += hits;
        *out = attacker + (feature)least(hits, MOST_HITS);
        out += hits > 0;
        set targets = without(both(checks, attacks), theirs);
        *out = check + meet(targets, safe);
        out += any(targets);
        if (has_hands && self->map->hands[self->them][role] > 0) {
            pressure++;
            targets = both(checks, set_at(self->map->sets, MAP_OF_VACANT));
            *out = check + CHECK_IS_DROP +
                   meet(targets, either(undefended, both(weak, of_side(self, self->them, SIDE_ATTACKS))));
            out += any(targets);
        }
        attacker += MOST_HITS;
        check += 2 * states;
        sets += 2 * (size_t)ROLE_MAPS * SET_WORDS;
    }
    *out++ = self->groups[GROUP_PRESSURE].first + (feature)least(pressure, BUCKETS - 1);
    return out;
}

static inline feature *find_bare_king(const viewer *self, unsigned king, feature *out) {
    const evaluator *tools = self->tools;
    offset at = place_at(tools, king);
    int steps[BARE_MEASURES] = {least(at.file, self->inputs->files - 1 - at.file) +
                                least(at.rank, self->inputs->ranks - 1 - at.rank)};
    if (self->map->kings[self->them] != NO_KING)
        steps[BARE_FROM_KING] = steps_apart(tools, self->map->kings[self->them], at);
    set hunters = of_side(self, self->them, SIDE_PIECES);
    int count = most((int)size_of(hunters), 1);
    while (any(hunters)) steps[BARE_FROM_PIECES] += steps_apart(tools, take(&hunters), at);
    steps[BARE_FROM_PIECES] /= count;
    int longest = most(most(self->inputs->files, self->inputs->ranks), MOST_STEPS_APART);
    for (size_t i = 0; i < BARE_MEASURES; i++)
        *out++ = feature_in(self, GROUP_BARE_KING, i, 0, (size_t)(steps[i] * MOST_STEPS_APART / longest));
    return out;
}

/* Pawns */

static inline feature *find_passer(const viewer *self, unsigned index, feature *out) {
    const evaluator *tools = self->tools;
    set path =
        both(set_at(tools->near_files[0], tools->files[index]), set_at(tools->ahead[self->us], tools->ranks[index]));
    offset stop = {tools->files[index], tools->ranks[index] + (self->us == FPL_WHITE ? 1 : -1)};
    size_t rank = (size_t)(self->us == FPL_WHITE ? tools->ranks[index] : self->inputs->ranks - 1 - tools->ranks[index]);
    set next = both(path, set_at(tools->near_ranks[1], tools->ranks[index]));
    set attacked = of_side(self, self->them, SIDE_ATTACKS);
    size_t state = !meet(next, set_at(self->map->sets, MAP_OF_VACANT))                    ? PASSER_IS_BLOCKED
                   : meet(next, without(attacked, of_side(self, self->us, SIDE_ATTACKS))) ? PASSER_IS_STOPPED
                   : meet(path, either(attacked, of_side(self, self->them, SIDE_PIECES))) ? PASSER_CAN_STEP
                                                                                          : PASSER_CAN_RUN;
    *out++ = feature_in(self, GROUP_PASSER, 0, rank, state);
    for (fpl_colour owner = FPL_WHITE; owner <= FPL_BLACK; owner++) {
        if (self->map->kings[owner] == NO_KING) continue;
        int steps = least(steps_apart(tools, self->map->kings[owner], stop), MOST_STEPS_APART - 3);
        *out++ = feature_in(self, GROUP_PASSER_KING, owner != self->us, rank, (size_t)steps);
    }
    return out;
}

/* The files that a side's pawns stand on, and the squares before them. */
typedef struct pawn_spans {
    set files, fronts;
} pawn_spans;

ALWAYS_INLINE pawn_spans spans_of(const evaluator *tools, const attack_map *map, fpl_colour colour) {
    pawn_spans found = {NO_SQUARES, NO_SQUARES};
    for (set left = set_at(map->sets, map_of_role(colour, tools->weights->shape.pawn, ROLE_PIECES)); any(left);) {
        unsigned index = take(&left);
        set file = set_at(tools->near_files[0], tools->files[index]);
        found.files = either(found.files, file);
        found.fronts = either(found.fronts, both(file, set_at(tools->ahead[colour], tools->ranks[index])));
    }
    return found;
}

ALWAYS_INLINE set beside(const evaluator *tools, set squares) {
    set going_down = without(squares, set_at(tools->near_files[0], 0));
    set going_up = without(squares, set_at(tools->near_files[0], (size_t)tools->weights->shape.files - 1));
    set found;
    EACH_WORD (i)
        found.words[i] = going_down.words[i] >> 1 | going_up.words[i] << 1 |
                         (i + 1 < SET_WORDS ? going_down.words[(i + 1) % SET_WORDS] << 63 : 0) |
                         (i > 0 ? going_up.words[(i + SET_WORDS - 1) % SET_WORDS] >> 63 : 0);
    return found;
}

ALWAYS_INLINE feature *find_pawns(const viewer *self, const pawn_spans spans[2], feature *out) {
    set pawns = of_role(self, self->us, self->inputs->pawn, ROLE_PIECES);
    set isolated = without(pawns, beside(self->tools, spans[self->us].files));
    set doubled = both(pawns, spans[self->us].fronts);
    set opposed = spans[self->them].fronts;
    feature first = self->groups[GROUP_WEAK_PAWN].first - 1;
    for (set weak = either(isolated, doubled); any(weak);) {
        unsigned index = take(&weak);
        *out++ = first + (feature)(3 * !has(opposed, index) + has(isolated, index) * PAWN_IS_ISOLATED +
                                   has(doubled, index) * PAWN_IS_DOUBLED);
    }
    for (set passed = without(pawns, either(opposed, beside(self->tools, opposed))); any(passed);)
        out = find_passer(self, take(&passed), out);
    return out;
}

/* The commonest case has no feature: on a closed file, where pawns could attack it and none guards it. */
ALWAYS_INLINE feature *find_outposts(const viewer *self, const pawn_spans spans[2], feature *restrict out) {
    set guarded = of_role(self, self->us, self->inputs->pawn, ROLE_ATTACKS);
    set exposed = beside(self->tools, spans[self->them].fronts);
    set ordinary = both(both(spans[FPL_WHITE].files, spans[FPL_BLACK].files), without(exposed, guarded));
    set pawns = of_role(self, self->us, self->inputs->pawn, ROLE_PIECES);
    feature first = self->groups[GROUP_OUTPOST].first;
    for (set left = without(of_side(self, self->us, SIDE_PIECES), either(pawns, ordinary)); any(left);) {
        unsigned index = take(&left);
        *out++ = first + (feature)(self->tools->role_of[self->map->cells[index]] * OUTPOST_STATES +
                                   has(spans[self->us].files, index) * FILE_HAS_OURS +
                                   has(spans[self->them].files, index) * FILE_HAS_THEIRS +
                                   has(exposed, index) * OUTPOST_IS_EXPOSED + has(guarded, index) * OUTPOST_IS_GUARDED);
    }
    return out;
}

/* The whole */

ALWAYS_INLINE feature *find_others(const viewer *self, const board *at, const int phases[2], feature *out) {
    const attack_map *map = self->map;
    unsigned flags = self->inputs->flags;
    size_t parts = flags & SHAPE_PARTS ? (size_t)least((int)parts_played(at), MOST_PARTS - 1) : 0;
    *out++ = feature_in(self, GROUP_TURN, self->is_to_move,
                        (flags & SHAPE_HIDES_COLOUR ? 0 : 2U * self->us) + self->is_mirrored, parts);
    out = find_threats(self, find_mobility(self, out));
    if (UNLIKELY(flags & (SHAPE_CHECKS_LEFT | SHAPE_STOCK | SHAPE_ROWS)))
        out = fpli_find_goals(self->tools->weights, at, self->us, out);
    unsigned king = map->kings[self->us];
    if (king == NO_KING) return out;
    if (map->castling[self->us]) *out++ = feature_in(self, GROUP_CASTLING, 0, 0, map->castling[self->us] - 1U);
    if (phases[self->them] >= phases[self->us] + WINNING_PHASE &&
        size_of(of_side(self, self->us, SIDE_PIECES)) <= BARE_PIECES)
        out = find_bare_king(self, king, out);
    out = find_ring(self, &self->tools->rings[king], turning_of(self), out);
    if (flags & SHAPE_NEIGHBOURS) out = find_neighbours(self, king, turning_of(self), out);
    return flags & SHAPE_HANDS ? find_attack(self, king, true, out) : find_attack(self, king, false, out);
}

ALWAYS_INLINE bool sees_mirror_image(const evaluator *tools, const attack_map *map, fpl_colour us, bool otherwise) {
    const shape *inputs = &tools->weights->shape;
    if (!(inputs->flags & SHAPE_MIRRORS)) return false;
    if (map->kings[us] == NO_KING) return otherwise;
    int wing = 2 * seen_by(inputs, us, false, place_at(tools, map->kings[us])).file - (inputs->files - 1);
    return wing == 0 ? otherwise : wing > 0;
}

void FIND_FEATURES(evaluator *self, const board *at, const attack_map *map, unsigned mirrors, position_features *out) {
    const shape *inputs = &self->weights->shape;
    int phases[2] = {0};
    for (size_t role = 0; role < inputs->order.count; role++) {
        phases[FPL_WHITE] +=
            inputs->phases[role] * (int)size_of(set_at(map->sets, map_of_role(FPL_WHITE, role, ROLE_PIECES)));
        phases[FPL_BLACK] +=
            inputs->phases[role] * (int)size_of(set_at(map->sets, map_of_role(FPL_BLACK, role, ROLE_PIECES)));
    }
    out->phase = least(phases[FPL_WHITE] + phases[FPL_BLACK], inputs->full_phase);
    pawn_spans spans[2] = {0};
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK && inputs->pawn != NO_ROLE; colour++)
        spans[colour] = spans_of(self, map, colour);
    for (unsigned side = 0; side < 2; side++) {
        fpl_colour us = (fpl_colour)(at->top->turn ^ side);
        viewer seer = {self,
                       inputs,
                       self->weights->layout.groups,
                       map,
                       us,
                       fpl_opponent(us),
                       side == 0,
                       sees_mirror_image(self, map, us, mirrors >> side & 1)};
        side_view *view = self->views[us][seer.is_mirrored];
        changes ends = find_placed(&seer, view, (changes){self->added[side], self->removed[side]});
        feature *end = find_others(&seer, at, phases, self->found[side]);
        if (inputs->pawn != NO_ROLE) end = find_outposts(&seer, spans, find_pawns(&seer, spans, end));
        out->sides[side] = (side_features){&view->sums,
                                           {self->added[side], (size_t)(ends.added - self->added[side])},
                                           {self->removed[side], (size_t)(ends.removed - self->removed[side])},
                                           {self->found[side], (size_t)(end - self->found[side])}};
    }
}

#endif
