#include "query/material.h"

#include "base/bits.h"
#include "query/pieces.h"

enum { ANY_NUMBER = FPL_MAX_SQUARES };

static bool is_chess(const fpl_variant *variant) {
    return variant == fpl_variant_standard() || variant == fpl_variant_chess960();
}

/* Reading */

/* A letter, or letters in brackets, where + marks an upgraded piece. 0 for anything else. */
static uint64_t take_types(const fpl_variant *variant, const char **text) {
    bool is_group = **text == '[';
    uint64_t types = 0;
    *text += is_group;
    do {
        fpl_piece piece = is_group || **text != '+' ? take_lettered_piece(variant, text) : FPL_NO_PIECE;
        if (piece == FPL_NO_PIECE) return 0;
        types |= UINT64_C(1) << fpl_piece_type_of(piece);
    } while (is_group && **text != ']');
    *text += is_group;
    return types;
}

static bool take_sign(const char **text, char sign) {
    if (**text != sign) return false;
    ++*text;
    return true;
}

/* What may follow a piece, such as 2+ or 1>=. */
static material_term take_amount(const char **text) {
    bool has_number = is_digit(**text);
    int number = has_number ? take_small_number(text) : 1;
    material_term term = {.most = ANY_NUMBER, .least_lead = -ANY_NUMBER, .most_lead = ANY_NUMBER};
    if (take_sign(text, '+')) {
        term.least = number;
    } else if (take_sign(text, '-')) {
        term.most = number;
    } else if (take_sign(text, '>')) {
        term.least_lead = number;
        if (take_sign(text, '=')) term.most_lead = number;
    } else if (take_sign(text, '<')) {
        term.most_lead = -number;
        if (take_sign(text, '=')) term.least_lead = -number;
    } else if (!has_number && take_sign(text, '=')) {
        term.least_lead = term.most_lead = 0;
    } else if (!has_number && take_sign(text, '#')) {
        term.must_differ = true;
    } else if (has_number || !take_sign(text, '*')) {
        term.least = term.most = number;
    }
    return term;
}

static bool is_relative(const material_term *term) {
    return term->must_differ || term->least_lead > -ANY_NUMBER || term->most_lead < ANY_NUMBER;
}

/* A piece that is named again adds to its count, as in KRR. */
static bool add_term(material_side *side, material_term term) {
    if (!(side->types & term.types)) {
        side->terms[side->count++] = term;
        side->types |= term.types;
        return true;
    }
    material_term *earlier = side->terms;
    while (!(earlier->types & term.types)) earlier++;
    earlier->least += term.least;
    earlier->most = least(earlier->most + term.most, ANY_NUMBER);
    return earlier->types == term.types && !is_relative(earlier) && !is_relative(&term) && earlier->least <= ANY_NUMBER;
}

/* Reads up to `end`. A question mark stands for all the types that the side does not name. */
static bool take_side(const fpl_variant *variant, const char **text, char end, material_side *side) {
    material_term others = {0};
    while (**text != end) {
        if (!others.types && take_sign(text, '?')) {
            others = take_amount(text);
            others.types = UINT64_MAX;
            continue;
        }
        uint64_t types = take_types(variant, text);
        material_term term = take_amount(text);
        term.types = types;
        if (!types || !add_term(side, term)) return false;
    }
    const char *one = "";
    material_term king = take_amount(&one);
    king.types = UINT64_C(1) << FPL_KING;
    if (is_chess(variant) && !(side->types & king.types)) add_term(side, king);
    others.types &= ~side->types;
    return !others.types || add_term(side, others);
}

bool fpli_query_read_material(const fpl_variant *variant, const char *text, material_test *out) {
    *out = (material_test){0};
    if (strcmp(text, "v") == 0 || !take_side(variant, &text, 'v', &out->sides[0])) return false;
    text++;
    if (!take_side(variant, &text, '\0', &out->sides[1])) return false;
    for (const material_side *side = out->sides; side < out->sides + 2; side++)
        for (size_t i = 0; i < side->count; i++) out->most_pieces += side->terms[i].most;
    return true;
}

/* Matching */

typedef struct census {
    uint16_t counts[2][FPL_TYPE_LIMIT];
    uint64_t types[2];
    int total;
} census;

static census census_of(const fpl_position *position) {
    fpl_square squares[FPL_MAX_SQUARES];
    census found = {.total = (int)fpl_position_occupied(position, FPL_NO_COLOUR, squares, COUNT_OF(squares))};
    for (int i = 0; i < found.total; i++) {
        fpl_piece piece = piece_on(position, squares[i]);
        bool is_black = fpl_piece_colour(piece) == FPL_BLACK;
        found.counts[is_black][fpl_piece_type_of(piece)]++;
        found.types[is_black] |= UINT64_C(1) << fpl_piece_type_of(piece);
    }
    return found;
}

static int count_types(const census *found, fpl_colour colour, uint64_t types) {
    int count = 0;
    for (types &= found->types[colour]; types;) count += found->counts[colour][take_first(&types)];
    return count;
}

static bool side_fits(const material_side *side, const census *found, fpl_colour colour) {
    if (found->types[colour] & ~side->types) return false;
    for (const material_term *term = side->terms; term < side->terms + side->count; term++) {
        int count = count_types(found, colour, term->types);
        int lead = count - count_types(found, fpl_opponent(colour), term->types);
        if (count < term->least || count > term->most || lead < term->least_lead || lead > term->most_lead ||
            (term->must_differ && lead == 0))
            return false;
    }
    return true;
}

static bool fits(const material_test *test, const census *found, fpl_colour first) {
    return (first == FPL_WHITE || test->is_either_way) && side_fits(&test->sides[0], found, first) &&
           side_fits(&test->sides[1], found, fpl_opponent(first));
}

/* From the end, since in chess the search can stop once there are too many pieces. */
bool fpli_query_had_material(const material_test *test, const fpl_position *last, uint64_t plies) {
    bool never_gains = is_chess(last->board.variant);
    bool has_changed = true;
    bool is_fit[2] = {false, false};
    uint64_t runs[2] = {0, 0}; /* of positions that fit, by the colour of the first side */
    for (size_t index = fpl_position_plies(last) + 1; index-- > 0;) {
        fpl_position then = position_at_ply(last, index);
        if (has_changed) {
            census found = census_of(&then);
            if (never_gains && found.total > test->most_pieces) return false;
            for (fpl_colour first = FPL_WHITE; first <= FPL_BLACK; first++) is_fit[first] = fits(test, &found, first);
        }
        for (fpl_colour first = FPL_WHITE; first <= FPL_BLACK; first++)
            if ((runs[first] = is_fit[first] ? runs[first] + 1 : 0) > plies) return true;
        const ply *at = then.board.top;
        has_changed = !never_gains || at->captured != FPL_NO_PIECE || fpl_move_kind_of(at->move) == FPL_MOVE_PROMOTION;
    }
    return false;
}
