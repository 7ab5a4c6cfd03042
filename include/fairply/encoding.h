/* Positions as planes and moves as actions: the inputs and outputs of a neural network, for any variant. */
#ifndef FAIRPLY_ENCODING_H
#define FAIRPLY_ENCODING_H

#include <fairply/position.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Never changes once it is made, so any number of threads may share it. docs/python-arrays.md has the layouts. */
typedef struct fpl_encoding fpl_encoding;

enum { FPL_MAX_HISTORY = 16, FPL_NO_ACTION = -1 };

/* With a `history` of 0, the planes are only the pieces, as White sees them. Otherwise they are AlphaZero's, of that
 * many positions, as the side to move sees them: chess has 119 with a history of 8. `allocator` may be NULL. */
FPL_API fpl_status fpl_encoding_new(fpl_encoding **out, const fpl_variant *variant, uint32_t history,
                                    const fpl_allocator *allocator, fpl_error *error);
FPL_API void fpl_encoding_free(fpl_encoding *encoding);

FPL_API size_t fpl_encoding_count_planes(const fpl_encoding *encoding);
FPL_API size_t fpl_encoding_count_actions(const fpl_encoding *encoding);

/* Such as "white P" or "their kingside castling". Empty past the last plane. */
FPL_API size_t fpl_encoding_write_plane_name(const fpl_encoding *encoding, size_t plane, char *out, size_t capacity);

/* Writes a byte for each plane, rank and file, in that order. FPL_ERROR_VARIANT unless the position's variant has the
 * fingerprint of the encoding's. */
FPL_API fpl_status fpl_encoding_write_planes(const fpl_encoding *encoding, const fpl_position *position, uint8_t *out,
                                             fpl_error *error);

/* Writes the action of each move of that side. No two legal moves of a position have the same one. What is never listed
 * as legal, such as a null move in chess, may get FPL_NO_ACTION. */
FPL_API void fpl_encoding_write_actions(const fpl_encoding *encoding, fpl_colour mover, const fpl_move *moves,
                                        size_t count, int32_t *out);

#ifdef __cplusplus
}
#endif
#endif
