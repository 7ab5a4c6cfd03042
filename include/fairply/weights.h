/* Weights: what the engine knows of one variant, from its rules or from games that it has played. */
#ifndef FAIRPLY_WEIGHTS_H
#define FAIRPLY_WEIGHTS_H

#include <fairply/position.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Never changes once it is made, so any number of searches and threads may share it. */
typedef struct fpl_weights fpl_weights;

enum { FPL_MAX_WEIGHTS_BYTES = 128 << 20, FPL_MAX_NETWORK_WIDTH = 512, FPL_NETWORK_WIDTH_STEP = 32 };

typedef int32_t fpl_weights_origin;
enum {
    FPL_WEIGHTS_DERIVED = 0,  /* from the rules alone */
    FPL_WEIGHTS_BORROWED = 1, /* from the built-in weights of a similar variant */
    FPL_WEIGHTS_LEARNT = 2    /* from games of this variant */
};

/* The weights that a search takes when it is given none: the built-in ones of the variant or of a similar one, or else
 * derived ones. `allocator` may be NULL, here and below. */
FPL_API fpl_status fpl_weights_new(fpl_weights **out, const fpl_variant *variant, const fpl_allocator *allocator,
                                   fpl_error *error);

/* Weights with no learning in them. */
FPL_API fpl_status fpl_weights_derive(fpl_weights **out, const fpl_variant *variant, const fpl_allocator *allocator,
                                      fpl_error *error);

/* Reads the contents of a file of weights, and keeps no pointer to them. A damaged file is FPL_ERROR_SYNTAX. */
FPL_API fpl_status fpl_weights_read(fpl_weights **out, const void *bytes, size_t length, const fpl_allocator *allocator,
                                    fpl_error *error);

/* Returns the file's length, and writes it if there is room for it all. */
FPL_API size_t fpl_weights_write(const fpl_weights *weights, void *out, size_t capacity);
FPL_API void fpl_weights_free(fpl_weights *weights);

/* FPL_OK if they were made for a variant with this one's fingerprint; else FPL_ERROR_VARIANT. */
FPL_API fpl_status fpl_weights_test_variant(const fpl_weights *weights, const fpl_variant *variant, fpl_error *error);

/* Only the library makes one, so it may grow at the end. */
typedef struct fpl_weights_summary {
    fpl_weights_origin origin;
    uint32_t width;        /* the network's hidden units for each side; 0 if there is no network */
    const char *variant;   /* the name of the variant whose games or rules they come from */
    uint64_t games, nodes; /* that learning them took */
} fpl_weights_summary;

/* Valid as long as the weights. */
FPL_API const fpl_weights_summary *fpl_weights_summarise(const fpl_weights *weights);

/* In centipawns; negative where a piece is a burden. 0 for a royal piece, and for a type that moves as another. */
FPL_API int32_t fpl_weights_piece_value(const fpl_weights *weights, fpl_piece_type type);

typedef struct fpl_evaluation_term {
    const char *name;   /* static, such as "king_safety"; the set of terms may change between releases */
    int32_t centipawns; /* for White */
} fpl_evaluation_term;

/* What the engine thinks of a position without looking ahead: the sum of these terms. `count` receives their total. */
FPL_API fpl_status fpl_weights_evaluate(const fpl_weights *weights, const fpl_position *position,
                                        fpl_evaluation_term *out, size_t capacity, size_t *count, fpl_error *error);

/* The same, with the weights of fpl_weights_new. */
FPL_API fpl_status fpl_position_evaluate(const fpl_position *position, fpl_evaluation_term *out, size_t capacity,
                                         size_t *count, fpl_error *error);

#ifdef __cplusplus
}
#endif
#endif
