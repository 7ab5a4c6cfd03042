/* The index of a file of games. It is a cache for one machine, so it holds these structs as they lie in memory.
 *
 * The games are cut into segments, each written as soon as it is full. Within one, games are sorted by their moves, so
 * that those which start alike stand together. A position has a posting only in the first such game: the games after it
 * have the position too, for as long as they share enough of its line.
 *
 * A game's line is an array of 16-bit numbers. The first is its start among the segment's starts, and the others are
 * its moves among the segment's moves. So a line has as many numbers as the game has positions. */
#ifndef APP_SUPPORT_INDEX_FORMAT_H
#define APP_SUPPORT_INDEX_FORMAT_H

#include "support/files/file_stamp.h"
#include "support/pgn/excerpts.h"
#include "support/pgn/summary.h"

#define INDEX_ENDING ".fpi"
#define INDEX_MAGIC "fairply pgn index\n"

/* Raise it with any change to this file, to game_facts, or to the keys and checksums. */
enum { INDEX_VERSION = 1 };

enum {
    MOST_SEGMENT_GAMES = 1 << 16,
    MOST_LINE_LENGTH = 1 << 14, /* a longer game has no row, and is always read from the text */
    MOST_BUCKET_BITS = 16,
    SPANS_PER_BLOCK = 4096
};

/* In a table. Past either, the index goes without further names, and statistics are taken from the text. */
enum { MOST_NAMES = 1 << 22, MOST_NAME_BYTES = 128 << 20 };

/* At the start. Later versions keep the first two fields. */
typedef struct index_prefix {
    char magic[20];
    uint32_t version;
    uint64_t seed; /* of the checksums */
} index_prefix;

typedef struct stored_array {
    uint64_t offset, count;
} stored_array;

typedef struct stored_names {
    stored_array starts; /* uint64_t: where each name starts in `texts`, and where the last ends */
    uint64_t texts;
} stored_names;

/* Names that count as one, such as the spellings of a player's. Name 0 is the empty one. */
typedef struct stored_groups {
    stored_names names;
    uint64_t groups; /* uint32_t for each name, and below the number of names */
} stored_groups;

typedef struct index_row {
    game_facts facts;
    uint32_t names[GAME_NAMES];
    uint32_t span;
    uint32_t line;           /* where it starts among the segment's lines */
    uint16_t length, shared; /* of its line, and how much of that the row before has too */
} index_row;

/* The highest bits of a position's key choose its bucket, and `check` is the lowest. */
typedef struct index_posting {
    uint16_t check, row;
} index_posting;

typedef struct index_segment {
    stored_array rows;
    stored_array moves;  /* fpl_move */
    stored_names starts; /* the variant's name, a tab, and a FEN unless it is the variant's own start */
    uint64_t lines, postings;
    uint64_t buckets; /* uint32_t: where each starts among the postings, and where the last ends */
    uint64_t bucket_bits;
} index_segment;

/* At the end.
 *
 * A span is a part of the text that reads the same alone as in the whole file. Nearly every one is a single game. Each
 * is stored as the file_extent before it, and one more stands for the end of the file. */
typedef struct index_trailer {
    file_stamp source;
    uint64_t reading, variant, openings; /* checksums of the options that it was made with */
    uint64_t has_variant_tags;           /* every game has one, so `variant` does not matter */
    uint64_t has_every_row;              /* with its names */
    uint64_t span_count;
    stored_array span_blocks; /* uint64_t: where each is */
    /* uint32_t: the spans that every command has something to say of, and those that only have warnings of the review
     */
    stored_array faulty_spans, reviewed_spans;
    stored_array segments;
    stored_groups players, opening_names;
    uint64_t length; /* of the whole index */
} index_trailer;

static inline uint32_t bucket_of(uint32_t key, uint64_t bucket_bits) {
    return (uint32_t)((uint64_t)key >> (32 - bucket_bits));
}

#endif
