#include "support/selection/selection.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* 128 bits, so that no two different games of any real collection share one. Never all zero. */
typedef struct fingerprint {
    uint64_t halves[2];
} fingerprint;

typedef struct fingerprint_set {
    fingerprint *slots;
    size_t count, capacity;
} fingerprint_set;

typedef struct selecting {
    const selection *chosen;
    const scan_job *job;
    fingerprint_set seen;
    uint64_t accepted;
    bool wants_warnings;
} selecting;

int choose_selection(const arguments *given, selection *chosen) {
    *chosen = (selection){.is_inverted = option_given(given, "invert"),
                          .fixes_results = option_given(given, "fix-results"),
                          .limit = UINT64_MAX};
    if (option_given(given, "unique")) chosen->duplicates = SAME_GAME;
    if (option_given(given, "unique-moves")) chosen->duplicates = SAME_MOVES;
    if (!option_number(given, "limit", 1, UINT64_MAX, &chosen->limit)) return EXIT_USAGE;
    int status = choose_scan(given, &chosen->settings);
    return status == EXIT_DONE ? choose_criteria(given, &chosen->settings.choice, &chosen->wanted) : status;
}

void selection_free(selection *chosen) {
    criteria_free(&chosen->wanted);
    scan_settings_free(&chosen->settings);
}

static void mix(fingerprint *print, uint64_t value) {
    static const uint64_t factors[] = {UINT64_C(0x9E3779B97F4A7C15), UINT64_C(0xD6E8FEB86659FD93)};
    for (size_t i = 0; i < 2; i++) {
        uint64_t output = (print->halves[i] + value + 1) * factors[i];
        print->halves[i] = output ^ output >> (29 + 3 * i);
    }
}

/* Collections differ in case, punctuation and given names, which follow the comma. */
static void mix_tag(fingerprint *print, const fpl_pgn_game *game, const char *name) {
    char key[FPL_MAX_NAME_BYTES];
    const char *at = known_tag(game, name);
    size_t plain = 0; /* only a name beyond ASCII needs the library's table */
    while (at && (signed char)at[plain] > 0 && at[plain] != ',') plain++;
    if (at && (signed char)at[plain] < 0) {
        fpl_name_key(at, key, sizeof key);
        at = key;
    }
    for (; at && *at && *at != ','; at++)
        if (!ispunct((unsigned char)*at) && *at != ' ') mix(print, (uint64_t)tolower((unsigned char)*at));
    mix(print, 0);
}

static fingerprint fingerprint_of(fpl_pgn_game *game, sameness duplicates) {
    fingerprint print = {{0, 0}};
    const fpl_position *last = final_position(game);
    size_t plies = fpl_position_plies(last);
    mix(&print, fpl_position_hash(last));
    for (const char *name = fpl_variant_name(fpl_position_variant(last)); *name; name++) mix(&print, (uint8_t)*name);
    for (size_t i = 0; i < plies; i++) mix(&print, fpl_position_move_at(last, i));
    if (duplicates == SAME_GAME) {
        mix(&print, result_of(game));
        mix_tag(&print, game, "White");
        mix_tag(&print, game, "Black");
        if (plies == 0) mix_tag(&print, game, "Date");
        if (plies == 0) mix_tag(&print, game, "Round");
    }
    print.halves[1] |= 1;
    return print;
}

static fingerprint *slot_for(const fingerprint_set *set, fingerprint print) {
    size_t index = (size_t)print.halves[0] & (set->capacity - 1);
    while (set->slots[index].halves[1] && memcmp(&set->slots[index], &print, sizeof print) != 0)
        index = (index + 1) & (set->capacity - 1);
    return &set->slots[index];
}

static void grow(fingerprint_set *set) {
    fingerprint_set old = *set;
    set->capacity = old.capacity > 0 ? 2 * old.capacity : 1024;
    set->slots = memset(resize_array(NULL, set->capacity, sizeof *set->slots), 0, set->capacity * sizeof *set->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].halves[1]) *slot_for(set, old.slots[i]) = old.slots[i];
    free(old.slots);
}

/* False if it was there already. */
static bool add_new(fingerprint_set *set, fingerprint print) {
    if (set->count >= set->capacity / 4 * 3) grow(set);
    fingerprint *slot = slot_for(set, print);
    if (slot->halves[1]) return false;
    *slot = print;
    set->count++;
    return true;
}

static bool wants_moves(void *context, const fpl_pgn_game *game) {
    const selecting *self = context;
    return fpl_query_may_match(self->chosen->wanted.query, game);
}

static bool matches(const criteria *wanted, fpl_pgn_game *game, game_notes *notes) {
    fpl_error doubt;
    fpl_status status = fpl_query_match(wanted->query, game, &notes->found, &doubt);
    if (status == FPL_ERROR_AMBIGUOUS)
        warn_of_game(notes, "%s, so the game fails the test", doubt.message);
    else
        require_memory(status);
    return notes->found != FPL_PGN_NO_NODE;
}

/* On two boards, the other may have ended the game. A game that has no room for another tag stays as it is. */
static void fix_result(fpl_pgn_game *game) {
    fpl_outcome outcome = fpl_position_outcome(final_position(game));
    if (outcome.termination != FPL_ONGOING && !(fpl_variant_traits_of(variant_of(game)) & FPL_VARIANT_TWO_BOARDS))
        fpl_pgn_game_set_tag(game, "Result", fpl_outcome_result(outcome), NULL);
}

/* A game's fingerprint goes before its output. It is all zero for a game that fails the criteria. */
static bool process_game(void *context, fpl_pgn_game *game, game_notes *notes) {
    const selecting *self = context;
    const selection *chosen = self->chosen;
    if (chosen->fixes_results) fix_result(game);
    bool passes = matches(&chosen->wanted, game, notes);
    bool may_be_duplicate = passes && chosen->duplicates != NEVER_THE_SAME;
    if (passes == chosen->is_inverted && !may_be_duplicate) return false;
    if (chosen->duplicates != NEVER_THE_SAME) {
        fingerprint print = passes ? fingerprint_of(game, chosen->duplicates) : (fingerprint){{0, 0}};
        buffer_add_bytes(notes->output, (const char *)&print, sizeof print);
    }
    return self->job->process_game(self->job->context, game, notes);
}

static bool accept_game(void *context, const char *output, size_t length) {
    selecting *self = context;
    size_t skipped = 0;
    if (self->chosen->duplicates != NEVER_THE_SAME) {
        fingerprint print;
        skipped = sizeof print;
        memcpy(&print, output, sizeof print);
        bool passes = print.halves[1] != 0 && add_new(&self->seen, print);
        if (passes == self->chosen->is_inverted) return true;
    }
    return self->job->accept(self->job->context, output + skipped, length - skipped) &&
           ++self->accepted < self->chosen->limit;
}

static bool accept_fault(void *context, const scan_fault *fault) {
    const selecting *self = context;
    return self->job->accept_fault(self->job->context, fault);
}

static bool accept_broken(void *context, const char *text, size_t length) {
    const selecting *self = context;
    return self->job->accept_broken(self->job->context, text, length);
}

static void choose_excerpts(void *context, const char *path, excerpts *out) {
    const selecting *self = context;
    const criteria *wanted = &self->chosen->wanted;
    game_index *index = index_open(path, &self->chosen->settings);
    if (index) index_excerpts(index, wanted->positions, wanted->position_count, self->wants_warnings, out);
    index_close(index);
}

scan_totals scan_selection(const selection *chosen, const scan_job *job) {
    selecting self = {.chosen = chosen, .job = job};
    scan_job outer = *job;
    outer.context = &self;
    outer.wants_warnings |= (chosen->settings.reading.flags & FPL_PGN_STRICT) != 0;
    outer.wants_moves =
        chosen->wanted.looks_at_tags && !chosen->is_inverted && !chosen->fixes_results ? wants_moves : NULL;
    self.wants_warnings = outer.wants_warnings;
    if (chosen->wanted.position_count > 0 && !chosen->is_inverted && !chosen->skips_index)
        outer.choose_excerpts = choose_excerpts;
    outer.process_game = process_game;
    outer.accept = accept_game;
    outer.accept_fault = job->accept_fault ? accept_fault : NULL;
    outer.accept_broken = job->accept_broken ? accept_broken : NULL;
    scan_totals totals = scan_games(&chosen->settings, &outer);
    free(self.seen.slots);
    return totals;
}
