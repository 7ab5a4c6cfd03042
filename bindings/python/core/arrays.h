/* What the calls that make arrays share. An array reaches Python as a bytearray, which the package gives its shape. */
#ifndef FAIRPLY_PYTHON_ARRAYS_H
#define FAIRPLY_PYTHON_ARRAYS_H

#include "handles.h"

#include <stdlib.h>

typedef struct array_encoding {
    fpl_encoding *encoding;
    const fpl_variant *variant;
    size_t plane_bytes, action_count; /* of one position */
} array_encoding;

/* A hook is Python code, so a variant that has any keeps the GIL. */
#define WITHOUT_GIL(variant, statement)                                                                                \
    do {                                                                                                               \
        PyThreadState *thread = has_hooks(variant) ? NULL : PyEval_SaveThread();                                       \
        statement;                                                                                                     \
        if (thread) PyEval_RestoreThread(thread);                                                                      \
    } while (0)

/* `*bytes` receives its contents, which are not cleared. Nobody else has it yet, so it may be filled without the GIL.
 * NULL if an exception is or gets set. */
PyObject *new_array(size_t count, size_t size, void *bytes);

/* Makes room for `count` items in a block of malloc's, which needs no GIL. */
bool reserve_items(void *items, size_t *capacity, size_t count, size_t size);

/* Legal moves, each with its action. All zero is empty. */
typedef struct legal_list {
    fpl_move *moves;
    int32_t *actions;
    size_t count, capacity;
} legal_list;

/* Appends those of the position. False for lack of memory. */
bool add_legal(legal_list *out, const fpl_encoding *encoding, const fpl_position *position);
void free_legal(legal_list *list);
void write_mask(const int32_t *actions, size_t count, size_t action_count, uint8_t *out);

#endif
