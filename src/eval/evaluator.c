#include "eval/evaluator.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "eval/chess_endings.h"

#include <stdlib.h>
#include <string.h>

void fpli_choose_instructions(evaluator *self, fpl_backend backend) {
    size_t words = self->set_words;
    self->forward = fpli_forward_portable;
    self->find_features =
        BY_WORDS(words, fpli_find_features_64, fpli_find_features_128, fpli_find_features_256, fpli_find_features_wide);
    if (backend == FPL_BACKEND_PORTABLE || !fpli_cpu_supports(FPL_BACKEND_BMI2)) return;
#ifdef FPLI_X86_BACKENDS
    bool is_wide = backend != FPL_BACKEND_BMI2 && fpli_cpu_supports(FPL_BACKEND_AVX512);
    self->forward = is_wide ? fpli_forward_avx512 : fpli_forward_bmi2;
    self->find_features = BY_WORDS(words, fpli_find_features_64_bmi2, fpli_find_features_128_bmi2,
                                   fpli_find_features_256_bmi2, fpli_find_features_wide_bmi2);
#endif
}

static void number_pieces(evaluator *self, const fpl_variant *variant) {
    const shape *inputs = &self->weights->shape;
    const group_layout *groups = self->weights->layout.groups;
    for (unsigned piece = 1; piece <= UINT8_MAX; piece++) {
        fpl_piece_type type = fpl_piece_type_of((fpl_piece)piece);
        if (!variant_has_type(variant, type)) continue;
        size_t role = fpli_role_number(inputs, variant->pieces[type].role);
        size_t former = fpli_role_number(inputs, variant->pieces[type & ~FPL_UPGRADED].role);
        self->role_of[piece] = (uint8_t)role;
        for (fpl_colour viewer = FPL_WHITE; viewer <= FPL_BLACK; viewer++) {
            fpl_colour owner = owner_of((fpl_piece)piece);
            self->placements[viewer][piece] =
                feature_at(&groups[GROUP_PLACEMENT], placement_index(inputs, viewer, owner, role), 0, 0);
            if ((inputs->flags & SHAPE_PROMOTED) && (piece & (FPL_UPGRADED | FPL_WAS_PAWN)))
                self->promotions[viewer][piece] =
                    feature_at(&groups[GROUP_PROMOTED], 2 * former + (owner != viewer), 0, 0);
        }
    }
}

static void add_to_lines(const evaluator *self, uint64_t *sets, int first, int last, int count, unsigned index) {
    for (int line = most(first, 0); line <= least(last, count - 1); line++)
        sets[(size_t)line * self->set_words + index / 64] |= bit_of(index % 64);
}

static ring ring_around(const fpl_variant *variant, offset centre) {
    ring found = {0};
    for (int i = 0; i < 9; i++) {
        offset at = {centre.file + i % 3 - 1, centre.rank + i / 3 - 1};
        if (i == 4 || at.file < 0 || at.file >= variant->files || at.rank < 0 || at.rank >= variant->ranks) continue;
        found.indices[found.count] = (uint16_t)index_at(variant, at);
        found.files[found.count] = (int8_t)(i % 3 - 1);
        found.ranks[found.count++] = (int8_t)(i / 3 - 1);
    }
    return found;
}

static void number_squares(evaluator *self, const fpl_variant *variant) {
    FOR_EACH_SQUARE (square, variant) {
        offset at = place_of(square);
        unsigned index = index_at(variant, at);
        self->files[index] = (uint8_t)at.file;
        self->ranks[index] = (uint8_t)at.rank;
        self->rings[index] = ring_around(variant, at);
        for (unsigned view = 0; view < 4; view++) {
            offset seen = seen_by(&self->weights->shape, (fpl_colour)(view / 2), view % 2, at);
            self->squares[view / 2][view % 2][index] = (uint16_t)(seen.rank * variant->files + seen.file);
        }
        for (int span = 0; span < 3; span++) {
            add_to_lines(self, self->near_files[span], at.file - span, at.file + span, variant->files, index);
            add_to_lines(self, self->near_ranks[span], at.rank - span, at.rank + span, variant->ranks, index);
        }
        add_to_lines(self, self->ahead[FPL_WHITE], 0, at.rank - 1, variant->ranks, index);
        add_to_lines(self, self->ahead[FPL_BLACK], at.rank + 1, variant->ranks, variant->ranks, index);
    }
}

evaluator *fpli_evaluator_new(const fpl_weights *weights, const fpl_variant *variant, size_t map_count,
                              const fpl_allocator *allocator) {
    size_t cells = ((size_t)variant->stride * (size_t)variant->ranks + 31) / 32 * 32;
    size_t words = map_of_role(FPL_WHITE, weights->shape.order.count, ROLE_PIECES) * variant->set_words;
    size_t map_size = sizeof(attack_map) + words * sizeof(uint64_t) + cells * (1 + 2 * sizeof(uint16_t));
    map_size = in_whole_lines(map_size);
    size_t view_size = in_whole_lines(sizeof(side_view));
    evaluator *self = fpli_resize(allocator, NULL, 1, sizeof *self + CACHE_LINE + 4 * view_size + map_count * map_size);
    if (!self) return NULL;
    memset(self, 0, offsetof(evaluator, rings));
    self->weights = weights;
    self->set_words = variant->set_words;
    self->cell_count = cells;
    char *views = memset(line_from(self + 1), 0, 4 * view_size);
    for (size_t i = 0; i < 4; i++) self->views[i / 2][i % 2] = (side_view *)(void *)(views + i * view_size);
    self->maps = views + 4 * view_size;
    self->map_size = map_size;
    for (size_t i = 0; i < map_count; i++) {
        attack_map *map = map_at(self, i);
        *map = (attack_map){.sets = (uint64_t *)(map + 1)};
        map->cells = memset(map->sets + words, FPL_NO_PIECE, cells);
        map->mobility[FPL_WHITE] = (uint16_t *)(void *)(map->cells + cells);
        map->mobility[FPL_BLACK] = map->mobility[FPL_WHITE] + cells;
    }
    for (int moves = 0; moves <= MOST_MOBILITY; moves++) self->buckets[moves] = (uint8_t)bucket_for(moves);
    number_pieces(self, variant);
    number_squares(self, variant);
    fpli_choose_instructions(self, FPL_BACKEND_AUTO);
    return self;
}

int fpli_evaluate(evaluator *self, const board *at, const attack_map *map) {
    const fpl_weights *weights = self->weights;
    position_features features;
    self->find_features(self, at, map, 0, &features);
    int value = value_of_features(self, &features);
    const piece_sets *sets = 3 * features.phase <= weights->shape.full_phase ? at->ops->sets(at) : NULL;
    if (sets)
        value = at->top->turn == FPL_WHITE ? fpli_correct_chess_ending(sets, value)
                                           : -fpli_correct_chess_ending(sets, -value);
    return clamp(value, -MAX_EVALUATION, MAX_EVALUATION);
}

void fpli_list_features(evaluator *self, const board *at, unsigned mirrors, position_features *out) {
    attack_map *map = map_at(self, 0);
    map_attacks(self, at, map);
    self->find_features(self, at, map, mirrors, out);
    for (size_t i = 0; i < 4; i++) {
        side_view *view = self->views[i / 2][i % 2];
        memset(view->cells, FPL_NO_PIECE, self->cell_count);
        memset(view->hands, 0, sizeof view->hands);
        memset(view->walls, 0, sizeof view->walls);
    }
}
