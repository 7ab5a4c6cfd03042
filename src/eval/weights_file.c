/* The file of weights: a header, the tables, the outputs, the rows and a checksum. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/text.h"
#include "eval/weights.h"

#include <stdlib.h>

#define SIGNATURE "fairply weights\n"

enum { FORMAT_VERSION = 1, SIGNATURE_BYTES = sizeof SIGNATURE - 1 };
enum { STARTS_TIER = 1, IS_GROUPED = 2, IS_DIVERGENT = 4 };

static void put_role(byte_writer *file, const fpl_weights *weights, size_t role) {
    const role_order *order = &weights->shape.order;
    put_integer(file, order->types[role], 1);
    put_integer(file,
                (order->tier_starts >> role & 1) * STARTS_TIER + (order->grouped >> role & 1) * IS_GROUPED +
                    (order->divergent >> role & 1) * IS_DIVERGENT,
                1);
    put_integer(file, weights->shape.phases[role], 1);
    put_integer(file, weights->roles[role].movement, 4);
    put_integer(file, (uint16_t)weights->roles[role].derived, 2);
    put_integer(file, (uint16_t)weights->roles[role].value, 2);
}

static void put_header(byte_writer *file, const fpl_weights *weights) {
    const shape *inputs = &weights->shape;
    for (size_t i = 0; i < SIGNATURE_BYTES; i++) put_integer(file, (uint8_t)SIGNATURE[i], 1);
    put_integer(file, FORMAT_VERSION, 4);
    put_integer(file, weights->fingerprint, 8);
    put_integer(file, weights->kinship, 8);
    put_integer(file, strlen(weights->name), 1);
    for (const char *letter = weights->name; *letter; letter++) put_integer(file, (uint8_t)*letter, 1);
    put_integer(file, (uint64_t)weights->summary.origin, 1);
    put_integer(file, weights->summary.games, 8);
    put_integer(file, weights->summary.nodes, 8);
    put_integer(file, weights->summary.width, 2);
    put_integer(file, (uint64_t)weights->scale, 2);
    put_integer(file, (uint64_t)weights->scales.middle, 2);
    put_integer(file, (uint64_t)weights->scales.end, 2);
    put_integer(file, (uint64_t)weights->draw_odds, 2);
    put_integer(file, (uint64_t)inputs->files, 1);
    put_integer(file, (uint64_t)inputs->ranks, 1);
    put_integer(file, inputs->flags, 2);
    put_integer(file, (uint64_t)inputs->full_phase, 2);
    put_integer(file, inputs->pawn, 1);
    put_integer(file, inputs->order.king, 1);
    put_integer(file, inputs->order.count, 1);
    for (size_t role = 0; role < inputs->order.count; role++) put_role(file, weights, role);
}

/* All but the checksum. */
static byte_writer put_weights(const fpl_weights *weights, uint8_t *out) {
    byte_writer file = {out, 0, EMPTY_CHECKSUM};
    size_t width = weights->summary.width;
    put_header(&file, weights);
    for (size_t i = 0; i < weights->layout.count; i++) {
        put_integer(&file, (uint16_t)weights->tables[i].middle, 2);
        put_integer(&file, (uint16_t)weights->tables[i].end, 2);
    }
    for (size_t i = 0; i < count_outputs(width); i++) put_integer(&file, (uint16_t)weights->outputs[i], 2);
    for (size_t i = 0; i < weights->layout.count * width; i++) put_integer(&file, (uint8_t)weights->rows[i], 1);
    return file;
}

uint64_t fpli_weights_checksum(const fpl_weights *weights) {
    return put_weights(weights, NULL).checksum;
}

size_t fpl_weights_write(const fpl_weights *weights, void *out, size_t capacity) {
    size_t length = put_weights(weights, NULL).length + CHECKSUM_BYTES;
    if (length > capacity) return length;
    byte_writer file = put_weights(weights, out);
    put_integer(&file, file.checksum, CHECKSUM_BYTES);
    return length;
}

static void take_role(byte_reader *file, fpl_weights *out, size_t role) {
    role_order *order = &out->shape.order;
    order->types[role] = (fpl_piece_type)take_integer(file, 1);
    uint64_t flags = take_integer(file, 1);
    order->tier_starts |= (uint64_t)((flags & STARTS_TIER) != 0) << role;
    order->grouped |= (uint64_t)((flags & IS_GROUPED) != 0) << role;
    order->divergent |= (uint64_t)((flags & IS_DIVERGENT) != 0) << role;
    out->shape.phases[role] = (uint8_t)take_integer(file, 1);
    out->roles[role].movement = (uint32_t)take_integer(file, 4);
    out->roles[role].derived = take_int16(file);
    out->roles[role].value = take_int16(file);
}

static bool is_role_or_none(const shape *inputs, size_t role) {
    return role < inputs->order.count || role == NO_ROLE;
}

static bool is_scale(int number) {
    return number > 0 && number <= MOST_SCALE;
}

/* False if a field is out of its range. */
static bool take_fields(byte_reader *file, fpl_weights *out) {
    shape *inputs = &out->shape;
    out->fingerprint = take_integer(file, 8);
    out->kinship = take_integer(file, 8);
    size_t name_length = (size_t)take_integer(file, 1);
    if (name_length >= sizeof out->name) return false;
    for (size_t i = 0; i < name_length; i++) out->name[i] = (char)take_integer(file, 1);
    out->summary.origin = (fpl_weights_origin)take_integer(file, 1);
    out->summary.games = take_integer(file, 8);
    out->summary.nodes = take_integer(file, 8);
    out->summary.width = (uint32_t)take_integer(file, 2);
    out->scale = (int)take_integer(file, 2);
    out->scales.middle = take_int16(file);
    out->scales.end = take_int16(file);
    out->draw_odds = (int)take_integer(file, 2);
    inputs->files = (int)take_integer(file, 1);
    inputs->ranks = (int)take_integer(file, 1);
    inputs->flags = (unsigned)take_integer(file, 2);
    inputs->full_phase = (int)take_integer(file, 2);
    inputs->pawn = (uint8_t)take_integer(file, 1);
    inputs->order.king = (uint8_t)take_integer(file, 1);
    inputs->order.count = (size_t)take_integer(file, 1);
    if (inputs->order.count > MOST_ROLES) return false;
    for (size_t role = 0; role < inputs->order.count; role++) take_role(file, out, role);
    return fpli_printable_length((slice){out->name, name_length}) == name_length &&
           out->summary.origin <= FPL_WEIGHTS_LEARNT && out->summary.width <= FPL_MAX_NETWORK_WIDTH &&
           out->summary.width % FPL_NETWORK_WIDTH_STEP == 0 && is_scale(out->scale) && is_scale(out->scales.middle) &&
           is_scale(out->scales.end) && inputs->files <= FPL_MAX_FILES && inputs->ranks <= FPL_MAX_RANKS &&
           inputs->flags <= SHAPE_FLAGS && inputs->full_phase > 0 && is_role_or_none(inputs, inputs->pawn) &&
           is_role_or_none(inputs, inputs->order.king);
}

static size_t refuse(fpl_error *error, const char *message) {
    fpli_error_set(error, FPL_ERROR_SYNTAX, FPL_REASON_NONE, "%s", message);
    return 0;
}

size_t fpli_read_weights_header(fpl_weights *out, const uint8_t *bytes, size_t length, fpl_error *error) {
    *out = (fpl_weights){0};
    if (length < SIGNATURE_BYTES || memcmp(bytes, SIGNATURE, SIGNATURE_BYTES) != 0)
        return refuse(error, "This is not a file of fairply's weights");
    byte_reader file = {bytes, length, SIGNATURE_BYTES};
    uint64_t version = take_integer(&file, 4);
    if (version > FORMAT_VERSION) {
        fpli_error_set(
            error, FPL_ERROR_SYNTAX, FPL_REASON_NONE,
            "These weights have format %u, but this release reads only up to format %d: a newer fairply made them",
            (unsigned)version, FORMAT_VERSION);
        return 0;
    }
    bool is_sound = take_fields(&file, out) && version == FORMAT_VERSION;
    if (!is_sound && file.at <= length) return refuse(error, "The weights are damaged: their header is not valid");
    size_t width = out->summary.width;
    size_t whole =
        is_sound ? file.at + fpli_layout_of(&out->shape).count * (4 + width) + 2 * count_outputs(width) + CHECKSUM_BYTES
                 : SIZE_MAX;
    if (length == whole) return file.at;
    return refuse(error, length < whole ? "The weights are damaged: the file is cut short"
                                        : "The weights are damaged: the file goes on past their end");
}

/* Leaves the reader at the rows. */
static void take_tables(byte_reader *file, fpl_weights *out) {
    for (size_t i = 0; i < out->layout.count; i++) {
        out->tables[i].middle = take_int16(file);
        out->tables[i].end = take_int16(file);
    }
    for (size_t i = 0; i < count_outputs(out->summary.width); i++)
        out->outputs[i] = (int16_t)clamp(take_int16(file), -MOST_OUTPUT, MOST_OUTPUT);
    out->key = take_integer(&(byte_reader){file->bytes, file->length, file->length - CHECKSUM_BYTES}, CHECKSUM_BYTES);
}

fpl_weights *fpli_weights_in_place(const uint8_t *bytes, size_t length, const fpl_allocator *allocator) {
    fpl_weights header;
    byte_reader file = {bytes, length, fpli_read_weights_header(&header, bytes, length, NULL)};
    fpl_weights *made = fpli_weights_like(&header, false, allocator);
    if (!made) return NULL;
    take_tables(&file, made);
    made->rows = (const int8_t *)bytes + file.at;
    return made;
}

fpl_status fpl_weights_read(fpl_weights **out, const void *bytes, size_t length, const fpl_allocator *allocator,
                            fpl_error *error) {
    fpl_weights header;
    byte_reader file = {bytes, length, fpli_read_weights_header(&header, bytes, length, error)};
    if (file.at == 0) return FPL_ERROR_SYNTAX;
    if (!ends_with_its_checksum(bytes, length))
        return FAIL(error, FPL_ERROR_SYNTAX, "The weights are damaged: their checksum is wrong");
    fpl_weights *made = fpli_weights_like(&header, true, allocator);
    if (!made) return FAIL_MEMORY(error);
    take_tables(&file, made);
    memcpy(made->own_rows, file.bytes + file.at, made->layout.count * made->summary.width);
    *out = made;
    return FPL_OK;
}
