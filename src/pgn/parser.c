/* The parser's faults and white space. */
#include "pgn/parser.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>

enum { DOS_END_OF_FILE = 0x1A };

void fpli_pgn_fail_with(pgn_parser *self, const char *at, const fpl_error *error) {
    self->is_skimming = true;
    if (self->status != FPL_OK) return;
    self->status = error->status;
    self->store->error = *error;
    self->store->error.offset = (uint64_t)(at - self->start);
}

void fpli_pgn_fail(pgn_parser *self, const char *at, fpl_status status, const char *format, ...) {
    if (self->status != FPL_OK) return;
    fpl_error error = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    fpli_pgn_fail_with(self, at, &error);
}

void fpli_pgn_fail_memory(pgn_parser *self) {
    self->status = FPL_OK;
    fpli_pgn_fail(self, self->start, FPL_ERROR_MEMORY, "Out of memory");
}

void fpli_pgn_warn(pgn_parser *self, const char *at, const char *format, ...) {
    parser_store *store = self->store;
    if (!self->warns || self->is_skimming || self->warning_count == MAX_WARNINGS) return;
    fpl_error *warnings = fpli_grow(&store->options.allocator, store->warnings, &store->warning_capacity,
                                    self->warning_count + 1, sizeof *warnings);
    if (!warnings) {
        fpli_pgn_fail_memory(self);
        return;
    }
    store->warnings = warnings;
    char message[2 * FPL_ERROR_MESSAGE] = "The game has more warnings, which are not listed";
    if (self->warning_count + 1 < MAX_WARNINGS) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
    }
    fpli_error_set(&warnings[self->warning_count], FPL_OK, FPL_REASON_NONE, "%s", message);
    warnings[self->warning_count++].offset = (uint64_t)(at - self->start);
}

void fpli_pgn_tolerate(pgn_parser *self, const char *at, const char *rule) {
    if (self->is_strict && !self->is_skimming) fpli_pgn_fail(self, at, FPL_ERROR_SYNTAX, "The PGN standard %s", rule);
}

quoted_text fpli_pgn_move_number(const fpl_position *position) {
    quoted_text number;
    text_writer writer = writer_on(number.text, sizeof number.text);
    fpli_write_number(&writer, fpl_position_move_number(position));
    write_text(&writer, fpl_position_turn(position) == FPL_WHITE ? "." : "...");
    finish_text(&writer);
    return number;
}

const char *fpli_pgn_skip_blanks(pgn_parser *self, const char *at) {
    for (;;) {
        if (is_ascii(*at)) {
            if (!is_blank(*at) && *at != '\f' && *at != '\v' && *at != DOS_END_OF_FILE) return look_at(self, at);
            at++;
        } else {
            character next = fpli_pgn_character(at);
            bool marks_direction = next.code == 0x200E || next.code == 0x200F;
            if (!fpli_is_space(next.code) && !marks_direction) return look_at(self, at);
            at += next.size;
        }
    }
}

const char *fpli_pgn_skip_space(pgn_parser *self, const char *at) {
    do {
        while (is_line_break(*at)) at++;
        at = fpli_pgn_skip_blanks(self, at);
    } while (is_line_break(*at));
    return at;
}

const char *fpli_pgn_line_end(pgn_parser *self, const char *at) {
    for (;; at++) {
        at = find_either_or_control(at, '\n', '\n');
        if (is_line_break(*at) || at == self->end) return look_at(self, at);
    }
}
