/* A position as planes. */
#include "base/error.h"
#include "encoding/encoding.h"
#include "position/position.h"
#include "rules/repetition.h"

#include <stdio.h>
#include <string.h>

enum { REPETITION_PLANES = 2 };

static void add_state(fpl_encoding *self, bool is_wanted, state_plane plane) {
    if (is_wanted && self->history > 0) self->states[self->state_count++] = plane;
}

/* AlphaZero's seven come first. A longer history shows a double step, so it needs no plane for en passant. */
void fpli_lay_out_planes(fpl_encoding *self) {
    const fpl_variant *variant = self->variant;
    add_state(self, true, (state_plane){.kind = STATE_BLACK_TO_MOVE});
    add_state(self, true, (state_plane){.kind = STATE_MOVE_NUMBER});
    for (int i = 0; i < 4; i++)
        add_state(self, true, (state_plane){.kind = i % 2 ? STATE_QUEENSIDE : STATE_KINGSIDE, i / 2});
    add_state(self, true, (state_plane){.kind = STATE_HALFMOVE_CLOCK});
    add_state(self, self->history == 1, (state_plane){.kind = STATE_EN_PASSANT});
    for (int is_theirs = 0; is_theirs < 2 && variant->has_hands && !variant->has_endless_hands; is_theirs++)
        for (size_t i = 0; i < self->type_count; i++)
            add_state(self, self->types[i] < FPL_UPGRADED, (state_plane){STATE_HAND, is_theirs, self->types[i]});
    add_state(self, variant->marks_promoted, (state_plane){.kind = STATE_PROMOTED});
    add_state(self, variant->has_walls, (state_plane){.kind = STATE_OBSTACLES});
    for (int is_theirs = 0; is_theirs < 2; is_theirs++)
        add_state(self, variant->has_counters, (state_plane){.kind = STATE_CHECKS_LEFT, is_theirs});
    add_state(self, variant->flags & RULES_KEEP_TURN, (state_plane){.kind = STATE_PARTS_PLAYED});
    add_state(self, variant->flags & RULES_KEEP_TURN, (state_plane){.kind = STATE_LAST_TARGET});
}

static size_t planes_of_a_position(const fpl_encoding *self) {
    return 2 * self->type_count + (self->history > 0 ? REPETITION_PLANES : 0);
}

static size_t first_state_plane(const fpl_encoding *self) {
    return planes_of_a_position(self) * (self->history > 0 ? self->history : 1);
}

size_t fpl_encoding_count_planes(const fpl_encoding *encoding) {
    return first_state_plane(encoding) + encoding->state_count;
}

/* Names */

static void name_piece(char *out, size_t capacity, const char *owner, fpl_piece_type type, const char *rest) {
    snprintf(out, capacity, "%s %s%c%s", owner, type & FPL_UPGRADED ? "+" : "", fpl_piece_letter(type), rest);
}

static void name_state(char *out, size_t capacity, state_plane plane) {
    static const char *const names[] = {"black to move",  "move number", "kingside castling", "queenside castling",
                                        "halfmove clock", "en passant",  " in hand",          "promoted",
                                        "obstacles",      "checks left", "parts played",      "last target"};
    const char *owner = plane.is_theirs ? "their" : "our";
    if (plane.kind == STATE_HAND)
        name_piece(out, capacity, owner, plane.type, names[STATE_HAND]);
    else if (plane.kind == STATE_KINGSIDE || plane.kind == STATE_QUEENSIDE || plane.kind == STATE_CHECKS_LEFT)
        snprintf(out, capacity, "%s %s", owner, names[plane.kind]);
    else
        snprintf(out, capacity, "%s", names[plane.kind]);
}

size_t fpl_encoding_write_plane_name(const fpl_encoding *encoding, size_t plane, char *out, size_t capacity) {
    static const char *const owners[2][2] = {{"white", "black"}, {"our", "their"}};
    char name[64] = "";
    char age[32] = "";
    size_t index = plane % planes_of_a_position(encoding);
    if (plane >= planes_of_a_position(encoding))
        snprintf(age, sizeof age, ", %zu back", plane / planes_of_a_position(encoding));
    if (plane >= first_state_plane(encoding)) {
        if (plane < fpl_encoding_count_planes(encoding))
            name_state(name, sizeof name, encoding->states[plane - first_state_plane(encoding)]);
    } else if (index < 2 * encoding->type_count) {
        name_piece(name, sizeof name, owners[encoding->history > 0][index / encoding->type_count],
                   encoding->types[index % encoding->type_count], age);
    } else {
        snprintf(name, sizeof name, "repeated %s%s", index % 2 ? "twice" : "once", age);
    }
    return (size_t)snprintf(out, capacity, "%s", name);
}

/* Writing. The planes start as zeros. */

static void write_chess_pieces(const fpl_encoding *self, const piece_sets *sets, fpl_colour viewer, uint8_t *out) {
    bitboard queens = sets->diagonal & sets->straight;
    const bitboard types[] = {sets->pawns,
                              sets->knights,
                              sets->diagonal ^ queens,
                              sets->straight ^ queens,
                              queens,
                              ~(sets->pawns | sets->knights | sets->diagonal | sets->straight)};
    for (unsigned side = 0; side < 2; side++)
        for (size_t type = 0; type < COUNT_OF(types); type++, out += self->squares)
            for (bitboard left = types[type] & sets->sides[viewer ^ side]; left;)
                out[self->places[viewer][take_first(&left)]] = 1;
}

static void write_pieces(const fpl_encoding *self, const board *at, fpl_colour viewer, uint8_t *out) {
    const piece_sets *sets = is_orthodox(at->variant) && self->type_count == 6 ? at->ops->sets(at) : NULL;
    if (sets) write_chess_pieces(self, sets, viewer, out);
    for (unsigned side = 0; side < 2 && !sets; side++, out += self->type_count * self->squares) {
        square_set pieces;
        at->ops->pieces(at, (fpl_colour)(viewer ^ side), only_type(ALL_TOGETHER), &pieces);
        for (fpl_square square; (square = take_square(at->variant, &pieces)) != FPL_NO_SQUARE;)
            out[self->plane_of_type[fpl_piece_type_of(piece_at(at, square))] * self->squares +
                self->places[viewer][square]] = 1;
    }
}

/* For the planes that have one value throughout. */
static uint32_t value_of(const fpl_position *position, state_plane plane) {
    fpl_colour owner = (fpl_colour)(fpl_position_turn(position) ^ plane.is_theirs);
    switch (plane.kind) {
    case STATE_BLACK_TO_MOVE: return owner == FPL_BLACK;
    case STATE_MOVE_NUMBER: return fpl_position_move_number(position);
    case STATE_KINGSIDE: return fpl_position_castling_rook(position, owner, FPL_KINGSIDE) != FPL_NO_SQUARE;
    case STATE_QUEENSIDE: return fpl_position_castling_rook(position, owner, FPL_QUEENSIDE) != FPL_NO_SQUARE;
    case STATE_HALFMOVE_CLOCK: return fpl_position_halfmove_clock(position);
    case STATE_HAND: return fpl_position_in_hand(position, fpl_piece_of(owner, plane.type));
    case STATE_CHECKS_LEFT: return fpl_position_checks_left(position, owner);
    case STATE_PARTS_PLAYED: return (uint32_t)fpl_position_parts_played(position);
    default: return 0;
    }
}

static void write_state(const fpl_encoding *self, const fpl_position *position, state_plane plane, uint8_t *out) {
    const board *at = &position->board;
    const uint16_t *places = self->places[at->top->turn];
    uint32_t value = value_of(position, plane);
    if (value > 0) memset(out, value < UINT8_MAX ? (int)value : UINT8_MAX, self->squares);
    fpl_square marked = plane.kind == STATE_EN_PASSANT ? at->top->en_passant : (fpl_square)FPL_NO_SQUARE;
    if (plane.kind == STATE_LAST_TARGET && parts_played(at) > 0 && at->top > at->first)
        marked = fpl_move_to(at->top->move);
    if (marked != FPL_NO_SQUARE) out[places[marked]] = 1;
    if (plane.kind != STATE_PROMOTED && plane.kind != STATE_OBSTACLES) return;
    FOR_EACH_SQUARE (square, at->variant)
        out[places[square]] = plane.kind == STATE_PROMOTED
                                  ? (piece_at(at, square) & FPL_WAS_PAWN) != 0
                                  : fpl_position_obstacle_at(position, square) != FPL_NO_OBSTACLE;
}

fpl_status fpl_encoding_write_planes(const fpl_encoding *encoding, const fpl_position *position, uint8_t *out,
                                     fpl_error *error) {
    board at = position->board;
    if (at.variant->fingerprint != encoding->variant->fingerprint || at.variant->files != encoding->variant->files ||
        at.variant->ranks != encoding->variant->ranks)
        return FAIL(error, FPL_ERROR_VARIANT, "The encoding is for %s, not for %s", encoding->variant->name,
                    at.variant->name);
    size_t squares = encoding->squares;
    fpl_colour viewer = encoding->history > 0 ? at.top->turn : (fpl_colour)FPL_WHITE;
    memset(out, 0, fpl_encoding_count_planes(encoding) * squares);
    if (encoding->history == 0) write_pieces(encoding, &at, viewer, out);
    for (size_t age = 0; age < encoding->history; age++, at.top = ply_after(&at, at.top, -1)) {
        uint8_t *planes = out + age * planes_of_a_position(encoding) * squares;
        write_pieces(encoding, &at, viewer, planes);
        memset(planes + 2 * encoding->type_count * squares, 1,
               (size_t)least((int)fpli_count_repetitions(&at, 1 + REPETITION_PLANES) - 1, REPETITION_PLANES) * squares);
        if (at.top == at.first) break;
    }
    for (size_t i = 0; i < encoding->state_count; i++)
        write_state(encoding, position, encoding->states[i], out + (first_state_plane(encoding) + i) * squares);
    return FPL_OK;
}
