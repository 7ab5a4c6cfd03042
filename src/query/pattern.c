#include "query/pattern.h"

#include "query/pieces.h"

#define EMPTY_BIT UINT64_C(1)
#define PIECE_BITS (~EMPTY_BIT)

/* Reading */

/* A piece; or all of one side's, as A-Z or a-z, or as A or a where no piece has that letter. */
static bool take_pieces(const fpl_variant *variant, const char **text, pattern_cell *cell) {
    bool is_range = strncmp(*text, "A-Z", 3) == 0 || strncmp(*text, "a-z", 3) == 0;
    fpl_piece piece = is_range ? FPL_NO_PIECE : take_lettered_piece(variant, text);
    if (piece != FPL_NO_PIECE) {
        cell->types[fpl_piece_colour(piece)] |= UINT64_C(1) << fpl_piece_type_of(piece);
        return true;
    }
    if (to_lower(**text) != 'a') return false;
    cell->types[**text == 'a'] |= PIECE_BITS;
    *text += is_range ? 3 : 1;
    return true;
}

/* After its bracket. Within it, 1 is a square with no piece. */
static bool take_choice(const fpl_variant *variant, const char **text, pattern_cell *cell) {
    bool is_negated = **text == '^';
    *text += is_negated;
    do {
        if (**text == '1') {
            cell->types[FPL_WHITE] |= EMPTY_BIT;
            ++*text;
        } else if (!take_pieces(variant, text, cell)) {
            return false;
        }
    } while (**text != ']');
    ++*text;
    if (is_negated) *cell = (pattern_cell){.types = {~cell->types[FPL_WHITE], ~cell->types[FPL_BLACK]}};
    return true;
}

/* Returns how many squares the cell stands for, or 0 if there is none here. */
static int take_cell(const fpl_variant *variant, const char **text, pattern_cell *cell) {
    char sign = **text;
    if (is_digit(sign) && sign != '0') {
        cell->types[FPL_WHITE] = EMPTY_BIT;
        return variant->files > 9 ? take_small_number(text) : *(*text)++ - '0';
    }
    if (sign != '?' && sign != '!' && sign != '[') return take_pieces(variant, text, cell);
    ++*text;
    if (sign == '[') return take_choice(variant, text, cell);
    *cell = (pattern_cell){.types = {sign == '?' ? UINT64_MAX : PIECE_BITS, PIECE_BITS}};
    return 1;
}

static fpl_status take_rank(const fpl_variant *variant, const char **text, int rank, pattern_rank *row,
                            fpl_error *error) {
    int squares = 0;
    bool has_run = false;
    while (**text && **text != '/' && squares <= variant->files) {
        pattern_cell cell = {.is_run = **text == '*'};
        if (cell.is_run) {
            *text += strspn(*text, "*");
            row->cells[row->count++] = cell;
            has_run = true;
            continue;
        }
        int count = take_cell(variant, text, &cell);
        if (count == 0 && !**text) return FAIL(error, FPL_ERROR_SYNTAX, "The pattern has a [ that is never closed");
        if (count == 0)
            return FAIL(error, FPL_ERROR_SYNTAX, "Rank %d of the pattern has %s, which is no piece or wildcard here",
                        rank + 1, fpli_quote_character(*text, strlen(*text)).text);
        for (squares += count; squares <= variant->files && count > 0; count--) row->cells[row->count++] = cell;
    }
    if (squares == variant->files || (has_run && squares < variant->files)) return FPL_OK;
    return FAIL(error, FPL_ERROR_SYNTAX, "Rank %d of the pattern has too %s squares: the board has %d files", rank + 1,
                squares < variant->files ? "few" : "many", variant->files);
}

fpl_status fpli_query_read_pattern(const fpl_variant *variant, const char *text, board_pattern *out, fpl_error *error) {
    *out = (board_pattern){.files = variant->files, .ranks = variant->ranks};
    for (int rank = out->ranks; rank-- > 0; text++) {
        fpl_status status = take_rank(variant, &text, rank, &out->rows[rank], error);
        if (status != FPL_OK) return status;
        if (*text != (rank > 0 ? '/' : '\0'))
            return FAIL(error, FPL_ERROR_SYNTAX,
                        "A pattern has %d ranks with / between them, and * stands for any rank", out->ranks);
    }
    return FPL_OK;
}

/* Matching */

static bool allows(const pattern_cell *cell, fpl_piece piece, bool is_swapped) {
    bool is_black = piece != FPL_NO_PIECE && (fpl_piece_colour(piece) == FPL_BLACK) != is_swapped;
    return cell->types[is_black] >> fpl_piece_type_of(piece) & 1;
}

/* As a shell matches a file name: after a mismatch, the last run takes one more square. */
static bool rank_fits(const pattern_rank *row, const fpl_position *position, int rank, bool is_swapped) {
    int files = position->board.variant->files;
    size_t after_run = 0;
    int run_end = 0;
    size_t next = 0;
    for (int file = 0; file < files;) {
        if (next < row->count && row->cells[next].is_run) {
            after_run = ++next;
            run_end = file;
            if (next == row->count) return true;
        } else if (next < row->count &&
                   allows(&row->cells[next], piece_on(position, fpl_square_at(file, rank)), is_swapped)) {
            next++, file++;
        } else if (after_run > 0) {
            next = after_run;
            file = ++run_end;
        } else {
            return false;
        }
    }
    return next + (next < row->count && row->cells[next].is_run) == row->count;
}

static bool fits(const board_pattern *pattern, const fpl_position *position, bool is_swapped) {
    for (int rank = 0; rank < pattern->ranks; rank++)
        if (!rank_fits(&pattern->rows[rank], position, is_swapped ? pattern->ranks - 1 - rank : rank, is_swapped))
            return false;
    return true;
}

bool fpli_query_had_pattern(const board_pattern *pattern, const fpl_position *last) {
    const fpl_variant *variant = last->board.variant;
    if (variant->files != pattern->files || variant->ranks != pattern->ranks) return false;
    for (size_t index = 0, plies = fpl_position_plies(last); index <= plies; index++) {
        fpl_position then = position_at_ply(last, index);
        if (fits(pattern, &then, false) || (pattern->is_either_way && fits(pattern, &then, true))) return true;
    }
    return false;
}
