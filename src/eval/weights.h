/* Weights have two parts, whose outputs are added. The tables give each feature a middlegame and an endgame value. The
 * network is an NNUE with one hidden layer: each side sums the rows of its features, and each sum is clipped, squared
 * and weighted. */
#ifndef FPLI_EVAL_WEIGHTS_H
#define FPLI_EVAL_WEIGHTS_H

#include "board/board.h"
#include "eval/features.h"

#include <fairply/extend.h>
#include <fairply/weights.h>

/* An evaluation of LOGIT means an expected score of e to 1, in every variant. */
enum { LOGIT = 200, MAX_EVALUATION = 15000 };

/* A row's weights are in 127ths, and an output's in 128ths of a logit. These limits keep one side's sum in 32 bits. */
enum { ROW_UNIT = 127, OUTPUT_UNIT = 128, MOST_OUTPUT = 255 };

/* The outputs differ by phase, from the endgame's bucket to the middlegame's. */
enum { OUTPUT_BUCKETS = 8 };

enum { SCALE_UNIT = 256, MOST_SCALE = 4 * SCALE_UNIT };

typedef struct tapered {
    int16_t middle, end;
} tapered;

typedef struct role_facts {
    uint32_t movement; /* a hash of its steps, by which another variant finds its twin */
    int16_t derived;   /* its value before any learning, in centipawns */
    int16_t value;     /* as evaluations have it */
} role_facts;

struct fpl_weights {
    fpl_allocator allocator;
    fpl_weights_summary summary;
    char name[FPL_MAX_VARIANT_NAME_BYTES + 1];
    uint64_t fingerprint;
    uint64_t kinship; /* a hash of the rules that a variant must share to borrow these */
    uint64_t key;     /* differs between weights that evaluate differently */
    shape shape;
    layout layout;
    role_facts roles[MOST_ROLES];
    int scale;      /* centipawns for each SCALE_UNIT of evaluation, over all phases */
    tapered scales; /* the same by phase: a piece decides more games in the endgame, but players count it alike */
    int draw_odds;  /* draws for each win in a level position, in SCALE_UNITs */

    tapered *tables;    /* by feature */
    int16_t *outputs;   /* in each bucket, `width` for the side to move and then as many for the other */
    const int8_t *rows; /* `width` for each feature. Built-in weights point into the library's own data */
    int8_t *own_rows;   /* the same, or NULL */
};

/* Copies all of `model` but its arrays, which are zero. NULL for lack of memory. */
fpl_weights *fpli_weights_like(const fpl_weights *model, bool owns_rows, const fpl_allocator *allocator);
fpl_weights *fpli_weights_clone(const fpl_weights *weights, const fpl_allocator *allocator);

static inline size_t count_outputs(size_t width) {
    return 2 * width * OUTPUT_BUCKETS;
}

/* Where that phase's bucket starts. */
static inline size_t first_output(const fpl_weights *weights, int phase) {
    return (size_t)(phase * OUTPUT_BUCKETS / (weights->shape.full_phase + 1)) * 2 * weights->summary.width;
}

/* Sets the key, once the numbers are final. */
void fpli_weights_seal(fpl_weights *weights);

/* NO_ROLE if they have none for that type. */
size_t fpli_role_number(const shape *inputs, fpl_piece_type type);

/* The scale for a position, and for what a search finds from it. */
int fpli_scale_at(const fpl_weights *weights, const board *at);

static inline int to_centipawns(int scale, int evaluation) {
    return clamp(evaluation * scale / SCALE_UNIT, -MAX_EVALUATION, MAX_EVALUATION);
}

/* The chances of a win and of a draw that go with an evaluation, in thousandths. */
void fpli_chances_of(const fpl_weights *weights, int evaluation, uint16_t *win, uint16_t *draw);

/* weights_file.c */

/* A hash of what fpl_weights_write writes, which ends with it. */
uint64_t fpli_weights_checksum(const fpl_weights *weights);

/* Reads all but the arrays. Returns where those start, or 0 with the error set. */
size_t fpli_read_weights_header(fpl_weights *out, const uint8_t *bytes, size_t length, fpl_error *error);

/* For a file that is trusted, and outlives the weights. NULL for lack of memory. */
fpl_weights *fpli_weights_in_place(const uint8_t *bytes, size_t length, const fpl_allocator *allocator);

/* The build makes this from weights/. It ends with a NULL. */
typedef struct weights_file {
    const uint8_t *bytes;
    size_t length;
} weights_file;

extern HIDDEN const weights_file fpli_built_in_weights[];

#endif
