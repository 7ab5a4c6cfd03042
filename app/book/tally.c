#include "book/tally.h"

#include "book/book.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 1024 };

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_key_and_move(const void *a, const void *b) {
    const tallied_move *first = a;
    const tallied_move *second = b;
    return first->key != second->key ? compare(first->key, second->key) : compare(first->move, second->move);
}

static int by_key_and_weight(const void *a, const void *b) {
    const tallied_move *first = a;
    const tallied_move *second = b;
    if (first->key != second->key || first->half_points == second->half_points) return by_key_and_move(a, b);
    return compare(second->half_points, first->half_points);
}

static uint32_t sum_within_range(uint32_t a, uint32_t b) {
    return a > UINT32_MAX - b ? UINT32_MAX : a + b;
}

static void merge_repeats(move_tally *tally) {
    if (tally->count == 0) return;
    qsort(tally->moves, tally->count, sizeof *tally->moves, by_key_and_move);
    tallied_move *last = tally->moves;
    for (const tallied_move *each = last + 1; each < tally->moves + tally->count; each++) {
        if (by_key_and_move(last, each) != 0) {
            *++last = *each;
        } else {
            last->games = sum_within_range(last->games, each->games);
            last->half_points = sum_within_range(last->half_points, each->half_points);
        }
    }
    tally->count = (size_t)(last + 1 - tally->moves);
}

void tally_book_move(move_tally *tally, uint64_t key, uint16_t move, uint32_t half_points) {
    if (tally->count == tally->capacity) {
        merge_repeats(tally);
        if (tally->capacity < 2 * tally->count + FIRST_CAPACITY) tally->capacity = 2 * tally->count + FIRST_CAPACITY;
        tally->moves = resize_array(tally->moves, tally->capacity, sizeof *tally->moves);
    }
    tally->moves[tally->count++] = (tallied_move){key, 1, half_points, move};
}

static void add_big_endian(buffer *out, uint64_t number, int bytes) {
    while (bytes-- > 0) buffer_add_bytes(out, &(char){(char)(number >> 8 * bytes)}, 1);
}

/* Weights are scaled down position by position, where the heaviest needs more than 16 bits. */
void write_tallied_book(move_tally *tally, uint64_t least_games, buffer *out) {
    merge_repeats(tally);
    size_t count = 0;
    for (size_t i = 0; i < tally->count; i++)
        if (tally->moves[i].games >= least_games && tally->moves[i].half_points > 0)
            tally->moves[count++] = tally->moves[i];
    if (count > 0) qsort(tally->moves, count, sizeof *tally->moves, by_key_and_weight);
    uint64_t heaviest = UINT16_MAX;
    for (size_t i = 0; i < count; i++) {
        const tallied_move *each = &tally->moves[i];
        if (i == 0 || each->key != each[-1].key)
            heaviest = each->half_points > UINT16_MAX ? each->half_points : UINT16_MAX;
        add_big_endian(out, each->key, 8);
        add_big_endian(out, each->move, 2);
        add_big_endian(out, ((uint64_t)each->half_points * UINT16_MAX + heaviest - 1) / heaviest, 2);
        add_big_endian(out, 0, 4);
    }
    free(tally->moves);
    *tally = (move_tally){0};
}
