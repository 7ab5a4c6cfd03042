/* Binary files of little-endian numbers, which end with a checksum of all that comes before it. */
#ifndef FPLI_BASE_BYTES_H
#define FPLI_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CHECKSUM_BYTES = 8 };

/* The checksum is FNV-1a. */
#define EMPTY_CHECKSUM UINT64_C(0xCBF29CE484222325)

static inline uint64_t add_to_checksum(uint64_t checksum, uint8_t byte) {
    return (checksum ^ byte) * 0x100000001B3U;
}

typedef struct byte_writer {
    uint8_t *out; /* NULL to measure only */
    size_t length;
    uint64_t checksum;
} byte_writer;

static inline void put_integer(byte_writer *self, uint64_t number, size_t bytes) {
    for (; bytes > 0; bytes--, number >>= 8, self->length++) {
        if (self->out) self->out[self->length] = (uint8_t)number;
        self->checksum = add_to_checksum(self->checksum, (uint8_t)number);
    }
}

/* `at` goes on past `length`, where every byte reads as 0. */
typedef struct byte_reader {
    const uint8_t *bytes;
    size_t length, at;
} byte_reader;

static inline uint64_t take_integer(byte_reader *self, size_t bytes) {
    uint64_t number = 0;
    for (size_t i = 0; i < bytes; i++, self->at++)
        if (self->at < self->length) number |= (uint64_t)self->bytes[self->at] << 8 * i;
    return number;
}

static inline int16_t take_int16(byte_reader *self) {
    return (int16_t)((int32_t)(take_integer(self, 2) ^ 0x8000) - 0x8000);
}

static inline uint64_t checksum_of(const uint8_t *bytes, size_t length) {
    uint64_t checksum = EMPTY_CHECKSUM;
    for (size_t i = 0; i < length; i++) checksum = add_to_checksum(checksum, bytes[i]);
    return checksum;
}

/* The file has at least a checksum's length. */
static inline bool ends_with_its_checksum(const uint8_t *bytes, size_t length) {
    byte_reader end = {bytes, length, length - CHECKSUM_BYTES};
    return checksum_of(bytes, length - CHECKSUM_BYTES) == take_integer(&end, CHECKSUM_BYTES);
}

#endif
