/* A UCI program as a player. */
#include "players/driver.h"
#include "players/uci_text.h"
#include "support/base/error.h"
#include "support/chess/chess_text.h"
#include "support/chess/turn_progress.h"
#include "support/engine/uci_words.h"
#include "support/system/clocks.h"
#include "support/system/process.h"

#include <fairply/notation.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPTION_BYTES = 1 << 20, ABANDON_MS = 1000, TIMEOUTS_PER_SEARCH = 30 };

typedef struct uci_program {
    const player_spec *spec;
    process *child; /* NULL after a failure */
    char name[96];
    buffer declared;
    buffer variant; /* the name of the one that it is set to */
    size_t lines;   /* what MultiPV is set to */
    buffer outbox;

    const fpl_position *position;
    uci_info found;
    int64_t began, due, heard_at; /* `due` is FPL_NEVER without a limit of time */
    bool was_pinged;
} uci_program;

static int64_t end_of_patience(const uci_program *self) {
    return steady_time() + (int64_t)self->spec->patience_ms;
}

static void end_child(uci_program *self, buffer *fate) {
    if (self->child) process_write(self->child, "stop\nquit\n", 0);
    process_end(self->child, fate);
    self->child = NULL;
    buffer_clear(&self->outbox);
}

/* Ends the program, and puts its name before the message. */
static fpl_status fail_program(uci_program *self, fpl_error *error) {
    end_child(self, NULL);
    return set_error(error, error->status, "%s %s", self->spec->name ? self->spec->name : self->name, error->message);
}

static fpl_status fail(uci_program *self, process_status cause, const char *awaited, fpl_error *error) {
    buffer fate = {0};
    if (cause == PROCESS_ENDED) end_child(self, &fate);
    if (cause == PROCESS_FLOODED) buffer_add(&fate, "floods its output");
    if (cause == PROCESS_LATE)
        buffer_printf(&fate, "hangs: it did not %s within the timeout of %g s", awaited,
                      (double)self->spec->patience_ms / 1000);
    set_error(error, FPL_ERROR_IO, "%s", buffer_text(&fate));
    buffer_free(&fate);
    return fail_program(self, error);
}

static fpl_status send_outbox(uci_program *self, fpl_error *error) {
    process_status status = process_write(self->child, buffer_text(&self->outbox), end_of_patience(self));
    buffer_clear(&self->outbox);
    return status == PROCESS_OK ? FPL_OK : fail(self, status, "read its input", error);
}

static void note_identity(uci_program *self, const char *line) {
    uci_word verb = take_word(&line);
    if (word_is(verb, "option") && self->declared.length < MOST_OPTION_BYTES)
        buffer_add_bytes(&self->declared, line, strlen(line) + 1);
    if (!word_is(verb, "id") || !word_is(take_word(&line), "name")) return;
    uci_word name = take_words_until(&line, NULL);
    if (name.length == 0) return;
    buffer shown = {0};
    snprintf(self->name, sizeof self->name, "%.*s", (int)name.length, name.text);
    buffer_add_printable(&shown, self->name);
    snprintf(self->name, sizeof self->name, "%s", buffer_text(&shown));
    buffer_free(&shown);
}

/* Reads on to the line that starts with `word`. */
static process_status skip_to(uci_program *self, const char *word, int64_t deadline) {
    for (;;) {
        const char *line = NULL;
        process_status status = process_read(self->child, &line, deadline);
        if (status != PROCESS_OK) return status;
        if (strcmp(word, "uciok") == 0) note_identity(self, line);
        if (word_is(take_word(&line), word)) return PROCESS_OK;
        if (steady_time() > deadline + ABANDON_MS) return PROCESS_LATE;
    }
}

static fpl_status ask(uci_program *self, const char *question, const char *answer, fpl_error *error) {
    buffer_printf(&self->outbox, "%s\n", question);
    if (send_outbox(self, error) != FPL_OK) return error->status;
    char awaited[32];
    snprintf(awaited, sizeof awaited, "answer '%s'", question);
    process_status status = skip_to(self, answer, end_of_patience(self));
    return status == PROCESS_OK ? FPL_OK : fail(self, status, awaited, error);
}

static fpl_status start(uci_program *self, fpl_error *error) {
    self->child = process_start(self->spec->words);
    if (!self->child)
        return set_error(error, FPL_ERROR_IO, "%s cannot be started: %s", self->spec->words[0], strerror(errno));
    buffer_clear(&self->declared);
    buffer_clear(&self->variant);
    self->lines = 1;
    if (ask(self, "uci", "uciok", error) != FPL_OK) return error->status;
    if (add_settings(&self->outbox, &self->declared, self->spec, error) != FPL_OK) return fail_program(self, error);
    return ask(self, "isready", "readyok", error);
}

static fpl_status open_program(void **out, const player_spec *spec, fpl_error *error) {
    uci_program *self = *out = resize_array(NULL, 1, sizeof *self);
    *self = (uci_program){.spec = spec};
    snprintf(self->name, sizeof self->name, "%s", spec->words[0]);
    return start(self, error);
}

static void close_program(void *state) {
    uci_program *self = state;
    end_child(self, NULL);
    uci_info_free(&self->found);
    buffer_free(&self->declared);
    buffer_free(&self->variant);
    buffer_free(&self->outbox);
    free(self);
}

static const char *name_of(const void *state) {
    return ((const uci_program *)state)->name;
}

static bool is_set_to(const uci_program *self, const fpl_variant *variant) {
    return self->child && strcmp(buffer_text(&self->variant), fpl_variant_name(variant)) == 0;
}

static fpl_status new_game(void *state, const fpl_variant *variant, fpl_error *error) {
    uci_program *self = state;
    if (!self->child && start(self, error) != FPL_OK) return error->status;
    if (!is_set_to(self, variant) && add_variant(&self->outbox, &self->declared, self->spec, variant, error) != FPL_OK)
        return fail_program(self, error);
    buffer_clear(&self->variant);
    buffer_add(&self->variant, fpl_variant_name(variant));
    buffer_add(&self->outbox, "ucinewgame\n");
    return ask(self, "isready", "readyok", error);
}

static size_t ask_for_lines(uci_program *self, size_t wanted) {
    char number[24];
    wanted = wanted == 0 ? 1 : wanted < MOST_LINES ? wanted : MOST_LINES;
    snprintf(number, sizeof number, "%zu", wanted);
    if (wanted != self->lines) add_option(&self->outbox, &self->declared, "MultiPV", number);
    self->lines = wanted;
    return wanted;
}

static int64_t due_time(const uci_program *self, const player_limits *limits) {
    fpl_colour turn = fpl_position_turn(self->position);
    uint64_t allowed =
        limits->clock_ms[turn] > 0 ? limits->clock_ms[turn] + limits->increment_ms[turn] : limits->move_ms;
    return allowed > 0 ? end_of_patience(self) + (int64_t)allowed : FPL_NEVER;
}

/* The engine must first say that it is ready, so that nothing left from an earlier search is taken for the answer. */
static fpl_status begin(void *state, const search_request *asked, fpl_error *error) {
    uci_program *self = state;
    const fpl_variant *variant = fpl_position_variant(asked->position);
    if (!is_set_to(self, variant) && new_game(self, variant, error) != FPL_OK) return error->status;
    uci_info_reset(&self->found, ask_for_lines(self, asked->limits.lines));
    if (ask(self, "isready", "readyok", error) != FPL_OK ||
        add_position(&self->outbox, asked->position, error) != FPL_OK)
        return error->status;
    add_go(&self->outbox, asked->position, &asked->limits);
    self->position = asked->position;
    self->began = self->heard_at = steady_time();
    self->due = due_time(self, &asked->limits);
    self->was_pinged = false;
    return send_outbox(self, error);
}

static bool finishes_turn(const fpl_position *position, whole_turn played) {
    fpl_position *after = copy_position(position);
    play_parts(after, played);
    bool is_whole = fpl_position_turn(after) != fpl_position_turn(position) || fpl_position_count_moves(after) == 0;
    fpl_position_free(after);
    return is_whole;
}

static fpl_status conclude(uci_program *self, uci_word word, const fpl_search_result **out, fpl_error *error) {
    fpl_move parts[FPL_MAX_TURN_PARTS];
    whole_turn chosen = {parts, 0};
    bool may_pass = fpl_position_test_move(self->position, FPL_PASS, NULL) == FPL_OK;
    if (word.length == 0 || word_is(word, "(none)") || (word_is(word, "0000") && !may_pass)) {
        set_error(error, FPL_ERROR_ILLEGAL, "gave no move, though there is a legal one");
        return fail_program(self, error);
    }
    fpl_status read = fpl_turn_read(self->position, word.text, word.length, 0, parts, &chosen.count, error);
    if (read == FPL_OK && !finishes_turn(self->position, chosen))
        read = set_error(error, FPL_ERROR_ILLEGAL, "It leaves the turn unfinished");
    if (read != FPL_OK) {
        set_error(error, FPL_ERROR_ILLEGAL, "played the illegal move %.*s: %s", shown_length(word), word.text,
                  error->message);
        return fail_program(self, error);
    }
    self->found.result.milliseconds = (uint64_t)(steady_time() - self->began);
    fpl_status status = uci_info_conclude(&self->found, self->position, chosen, error);
    if (status == FPL_OK) *out = &self->found.result;
    return status;
}

static fpl_status fail_endless_search(uci_program *self, fpl_error *error) {
    set_error(error, FPL_ERROR_IO,
              "hangs: it did not move within %d times the timeout of %g s; raise timeout=MS for a longer search",
              TIMEOUTS_PER_SEARCH, (double)self->spec->patience_ms / 1000);
    return fail_program(self, error);
}

/* A search to a depth may take long, but an engine must answer `isready` even while it searches. */
static fpl_status ping_engine(uci_program *self, fpl_error *error) {
    int64_t now = steady_time();
    if (now > self->due) return fail(self, PROCESS_LATE, "move when its time was up, nor", error);
    if (self->due != FPL_NEVER) return FPL_OK;
    if (now - self->began > TIMEOUTS_PER_SEARCH * (int64_t)self->spec->patience_ms)
        return fail_endless_search(self, error);
    if (now - self->heard_at < (int64_t)self->spec->patience_ms) return FPL_OK;
    if (self->was_pinged) return fail(self, PROCESS_LATE, "move, or answer 'isready',", error);
    self->was_pinged = true;
    self->heard_at = now;
    buffer_add(&self->outbox, "isready\n");
    return send_outbox(self, error);
}

static fpl_status await(void *state, int milliseconds, const fpl_search_result **out, fpl_error *error) {
    enum { LONGEST_BURST_MS = 20 };
    uci_program *self = state;
    int64_t deadline = steady_time() + milliseconds;
    do {
        const char *line = NULL;
        process_status status = process_read(self->child, &line, deadline);
        if (status == PROCESS_LATE) break;
        if (status != PROCESS_OK) return fail(self, status, NULL, error);
        self->heard_at = steady_time();
        self->was_pinged = false;
        uci_word verb = take_word(&line);
        if (word_is(verb, "info")) uci_info_add(&self->found, line);
        if (word_is(verb, "bestmove")) return conclude(self, take_word(&line), out, error);
    } while (self->heard_at < deadline + LONGEST_BURST_MS);
    return ping_engine(self, error);
}

static void hurry(void *state) {
    uci_program *self = state;
    if (self->due > end_of_patience(self)) self->due = end_of_patience(self);
    process_write(self->child, "stop\n", 0);
}

static void abandon(void *state) {
    uci_program *self = state;
    hurry(self);
    if (skip_to(self, "bestmove", steady_time() + ABANDON_MS) != PROCESS_OK) end_child(self, NULL);
}

const player_driver uci_driver = {open_program, close_program, name_of, new_game, begin, await, hurry, abandon, NULL};
