/* The library's objects other than positions reach Python as handles, which the package's classes hold. */
#ifndef FAIRPLY_PYTHON_HANDLES_H
#define FAIRPLY_PYTHON_HANDLES_H

#include "core.h"

typedef struct handle_kind {
    const char *name;
    void (*free_object)(void *object);
    bool changes; /* if not, threads need no lock to share it */
} handle_kind;

typedef struct handle_object {
    PyObject ob_base;
    module_state *state;
    const handle_kind *kind;
    void *object;
    const fpl_variant *variant; /* of any position in the object */
    bool has_hooks;             /* the library may run Python code while it uses the object */
    PyObject *borrowed;         /* what the object points into, or NULL */
    /* Of two linked games, the first frees both, and its lock serves both. */
    PyObject *first;
    void *second;
} handle_object;

extern PyType_Spec handle_spec;

/* NULL, with no exception, for anything else. */
handle_object *as_handle(PyObject *object);

/* Takes `object`, even on failure. `variant` is that of any position in it, and `borrowed` may be NULL. */
PyObject *new_handle(const module_state *state, const handle_kind *kind, void *object, const fpl_variant *variant,
                     PyObject *borrowed);

/* NULL and a TypeError unless it is a handle of that kind. */
void *open_handle(PyObject *handle, const handle_kind *kind);

enum { NEVER_CHANGES, CHANGES };

/* Defines NAME_kind, and the converter to_NAME. */
#define DEFINE_HANDLE(name, free_function, changes)                                                                    \
    static void free_##name(void *object) {                                                                            \
        free_function(object);                                                                                         \
    }                                                                                                                  \
    static const handle_kind name##_kind = {#name, free_##name, changes};                                              \
    int to_##name(PyObject *object, void *out) {                                                                       \
        void *opened = open_handle(object, &name##_kind);                                                              \
        memcpy(out, &opened, sizeof opened);                                                                           \
        return opened != NULL;                                                                                         \
    }

typedef int converter(PyObject *object, void *out);
converter to_variant, to_catalog, to_game, to_tree, to_reader, to_book, to_book_builder, to_setup, to_openings,
    to_query, to_encoding, to_games, to_environments;

PyObject *from_variant(const module_state *state, const fpl_variant *variant);

/* A converter to the fpl_query in a handle, or to NULL for None. */
converter to_optional_query;

/* As fpl_query_match, but a lack of memory in naming the opening fails it too. It needs no GIL. */
fpl_status match_game(const fpl_query *query, fpl_pgn_game *game, fpl_pgn_node *found, fpl_error *error);

/* Takes the game, even on failure. */
PyObject *from_tree(const module_state *state, fpl_pgn_game *game);

#endif
