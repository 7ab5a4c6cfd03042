#include "support/engine/weights.h"

#include "support/base/error.h"
#include "support/files/files.h"

#include <stdlib.h>
#include <string.h>

static bool is_derived(const named_weights *self) {
    return self->name && strcmp(self->name, "none") == 0;
}

static fpl_status blame_file(const char *path, fpl_status status, fpl_error *error) {
    return status == FPL_OK ? status : set_error(error, status, "%s: %s", path, error->message);
}

fpl_status read_weights_file(const char *path, fpl_weights **out, fpl_error *error) {
    buffer bytes = {0};
    fpl_status status = read_file(path, FPL_MAX_WEIGHTS_BYTES, &bytes, error);
    if (status == FPL_OK) status = fpl_weights_read(out, bytes.data, bytes.length, NULL, error);
    buffer_free(&bytes);
    return blame_file(path, status, error);
}

fpl_status weights_open(named_weights *self, const char *name, fpl_error *error) {
    *self = (named_weights){.name = name ? copy_text(name) : NULL};
    return name && !is_derived(self) ? read_weights_file(name, &self->weights, error) : FPL_OK;
}

static void forget_weights(named_weights *self) {
    fpl_weights_free(self->weights);
    fpl_variant_release(self->variant);
    *self = (named_weights){.name = self->name};
}

void weights_close(named_weights *self) {
    forget_weights(self);
    free(self->name);
    self->name = NULL;
}

fpl_status weights_for(named_weights *self, const fpl_variant *variant, const fpl_weights **out, fpl_error *error) {
    bool is_file = self->name && !is_derived(self);
    fpl_status status =
        is_file ? blame_file(self->name, fpl_weights_test_variant(self->weights, variant, error), error) : FPL_OK;
    if (!is_file && self->variant != variant) {
        forget_weights(self);
        status = (self->name ? fpl_weights_derive : fpl_weights_new)(&self->weights, variant, NULL, error);
        if (status == FPL_OK) fpl_variant_retain(self->variant = variant);
    }
    *out = self->weights;
    return status;
}
