/* The weights that a user names: a file, or the word `none` for those with no learning in them. */
#ifndef APP_SUPPORT_ENGINE_WEIGHTS_H
#define APP_SUPPORT_ENGINE_WEIGHTS_H

#include <fairply/weights.h>

/* The row for a command's table of options. */
#define WEIGHTS_OPTION                                                                                                 \
    { "weights", 0, "FILE", "Use these weights from 'fairply learn', or none, and not the built-in ones." }

/* All zero stands for the built-in weights. */
typedef struct named_weights {
    char *name;
    fpl_weights *weights;
    const fpl_variant *variant; /* that they were made for, unless they are a file's */
} named_weights;

/* Reads a file now. `name` may be NULL. A message names the file. Close it in either case. */
fpl_status weights_open(named_weights *self, const char *name, fpl_error *error);
void weights_close(named_weights *self);

/* What a search of that variant takes, valid until the next call. A file for another variant is refused. */
fpl_status weights_for(named_weights *self, const fpl_variant *variant, const fpl_weights **out, fpl_error *error);

fpl_status read_weights_file(const char *path, fpl_weights **out, fpl_error *error);

#endif
