#include "server/definition.h"

#include "server/variant_keys.h"
#include "support/base/error.h"
#include "support/base/words.h"

#include <string.h>

enum { MOST_SECTIONS = 8, MOST_REACH = 8192, MOST_MOVES = 2000 };

/* Cost */

static int count_squares(const fpl_variant *variant) {
    return fpl_variant_files(variant) * fpl_variant_ranks(variant);
}

static fpl_square square_number(const fpl_variant *variant, int number) {
    return fpl_square_at(number % fpl_variant_files(variant), number / fpl_variant_files(variant));
}

/* The most squares that a piece reaches on an empty board, from its centre or a corner. */
static int widest_reach(const fpl_variant *variant) {
    int files = fpl_variant_files(variant);
    int squares = count_squares(variant);
    int origins[] = {0, files - 1, squares - files, squares - 1, fpl_variant_ranks(variant) / 2 * files + files / 2};
    int widest = 0;
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        for (size_t i = 0; i < 2 * COUNT_OF(origins) && fpl_variant_piece_name(variant, type); i++) {
            fpl_piece piece = fpl_piece_of((fpl_colour)(i % 2), type);
            fpl_square from = square_number(variant, origins[i / 2]);
            int reach = 0;
            for (int to = 0; to < squares; to++)
                reach += fpl_variant_reach(variant, piece, from, square_number(variant, to)) != 0;
            if (reach > widest) widest = reach;
        }
    }
    return widest;
}

/* The most that can come to stand on the board. */
static int count_pieces(const fpl_position *position) {
    const fpl_variant *variant = fpl_position_variant(position);
    int count = (int)fpl_position_occupied(position, FPL_NO_COLOUR, NULL, 0);
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++)
        count += (int)(fpl_position_in_hand(position, fpl_piece_of(FPL_WHITE, type)) +
                       fpl_position_in_hand(position, fpl_piece_of(FPL_BLACK, type)));
    return count > count_squares(variant) || key_is(variant, "freeDrops", "true") ? count_squares(variant) : count;
}

fpl_status test_cost(const fpl_position *position, fpl_error *error) {
    const fpl_variant *variant = fpl_position_variant(position);
    if (count_squares(variant) > MOST_WORKSHOP_SQUARES)
        return set_error(error, FPL_ERROR_LIMIT, "A board in the workshop may have %d squares, and this has %d",
                         MOST_WORKSHOP_SQUARES, count_squares(variant));
    int pieces = count_pieces(position);
    int reach = widest_reach(variant);
    if (pieces * reach > MOST_REACH)
        return set_error(
            error, FPL_ERROR_LIMIT,
            "There are %d pieces, and the strongest reaches %d squares. In the workshop, the one times the "
            "other may be at most %d",
            pieces, reach, MOST_REACH);
    size_t moves = fpl_position_count_moves(position);
    if (moves > MOST_MOVES)
        return set_error(error, FPL_ERROR_LIMIT, "A start in the workshop may have %d legal moves, and this has %zu",
                         MOST_MOVES, moves);
    return FPL_OK;
}

/* Sections */

typedef struct reading {
    const fpl_catalog *served;
    const fpl_diagnostics *diagnostics;
    fpl_catalog *own;
    size_t sections;

    /* Of the last heading so far. */
    const char *name;
    size_t name_length;
    uint64_t line;
} reading;

/* Returns false. */
static bool report_at_heading(const reading *self, fpl_error *fault) {
    fault->line = self->line;
    fault->column = self->line > 0;
    self->diagnostics->report(self->diagnostics->context, fault, false);
    return false;
}

/* A game's PGN names its variant, so that name must not be one that means other rules here. */
static bool take_heading(reading *self, const char *after_bracket) {
    self->name = after_bracket + strspn(after_bracket, " \t");
    self->name_length = strcspn(self->name, ":]\r\n");
    const char *parent = self->name[self->name_length] == ':' ? self->name + self->name_length + 1 : "";
    while (self->name_length > 0 && strchr(" \t", self->name[self->name_length - 1])) self->name_length--;
    const fpl_variant *known = NULL;
    fpl_error fault;
    if (++self->sections > MOST_SECTIONS) {
        set_error(&fault, FPL_ERROR_LIMIT, "A file in the workshop may have %d variants", MOST_SECTIONS);
        return report_at_heading(self, &fault);
    }
    if (fpl_catalog_find(self->served, self->name, self->name_length, &known, NULL) == FPL_OK) {
        set_error(&fault, FPL_ERROR_VARIANT, "This server has a variant %s already: give yours another name",
                  fpl_variant_name(known));
        return report_at_heading(self, &fault);
    }
    if (fpl_catalog_find(self->served, parent, strcspn(parent, "]\r\n"), &known, NULL) != FPL_OK) return true;
    return fpl_catalog_add(self->own, known, &fault) == FPL_OK || report_at_heading(self, &fault);
}

/* Reading a section is work, so they are counted first. */
static bool take_headings(reading *self, const char *text) {
    for (uint64_t line = 1; *text; line++) {
        size_t length = strcspn(text, "\r\n");
        size_t indent = strcspn(text, "[#;=\r\n");
        if (text[indent] == '[') {
            self->line = line;
            if (!take_heading(self, text + indent + 1)) return false;
        }
        text += length + (starts_with(text + length, "\r\n") ? 2 : text[length] != '\0');
    }
    return true;
}

static const fpl_variant *take_last_variant(const reading *self) {
    const fpl_variant *variant = NULL;
    fpl_position *start = NULL;
    fpl_error fault;
    fpl_status status =
        self->sections > 0
            ? fpl_catalog_find(self->own, self->name, self->name_length, &variant, &fault)
            : set_error(&fault, FPL_ERROR_VARIANT, "A variant begins with a heading such as [mine:chess]");
    if (status == FPL_OK) status = fpl_position_new(&start, variant, NULL, &fault);
    if (status == FPL_OK) status = test_cost(start, &fault);
    fpl_position_free(start);
    if (status == FPL_OK) return fpl_variant_retain(variant);
    report_at_heading(self, &fault);
    return NULL;
}

const fpl_variant *read_definition(const fpl_catalog *catalog, const char *text, const fpl_diagnostics *diagnostics) {
    reading self = {catalog, diagnostics};
    size_t length = strlen(text);
    if (length > MOST_DEFINITION_BYTES) {
        fpl_error fault;
        set_error(&fault, FPL_ERROR_LIMIT, "A file in the workshop may have %d bytes", MOST_DEFINITION_BYTES);
        report_at_heading(&self, &fault);
        return NULL;
    }
    if (fpl_catalog_new(&self.own, NULL, NULL) != FPL_OK) run_out_of_memory();
    fpl_status status =
        take_headings(&self, text) ? fpl_catalog_read(self.own, text, length, diagnostics, NULL) : FPL_ERROR_VARIANT;
    if (status == FPL_ERROR_MEMORY) run_out_of_memory();
    const fpl_variant *variant = status == FPL_OK ? take_last_variant(&self) : NULL;
    fpl_catalog_free(self.own);
    return variant;
}

bool is_listed(const fpl_catalog *catalog, const fpl_variant *variant) {
    const char *name = fpl_variant_name(variant);
    const fpl_variant *listed = NULL;
    return fpl_catalog_find(catalog, name, strlen(name), &listed, NULL) == FPL_OK && listed == variant;
}
