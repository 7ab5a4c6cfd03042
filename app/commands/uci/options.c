#include "commands/uci/options.h"

#include "support/cli/report.h"
#include "support/engine/engine.h"
#include "support/engine/uci_words.h"
#include "support/files/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    int64_t usual, least, most;
} spins[SPIN_COUNT] = {
    [SPIN_HASH] = {"Hash", DEFAULT_HASH_MEGABYTES, 1, MOST_HASH_MEGABYTES},
    [SPIN_THREADS] = {"Threads", 1, 1, FPL_MAX_THREADS},
    [SPIN_LINES] = {"MultiPV", 1, 1, MOST_LINES},
    [SPIN_LEVEL] = {"Skill Level", FPL_MAX_LEVEL, 1, FPL_MAX_LEVEL},
    [SPIN_ELO] = {"UCI_Elo", 1500, FPL_MIN_ELO, FPL_MAX_ELO},
    [SPIN_SEED] = {"Seed", 0, 0, INT32_MAX},
    [SPIN_OVERHEAD] = {"Move Overhead", 20, 0, 10000},
};

void uci_default_options(uci_session *session) {
    for (size_t i = 0; i < SPIN_COUNT; i++) session->spins[i] = spins[i].usual;
    buffer_add(&session->variant_name, "chess");
}

/* GUIs know two variants by other names. */
static const char *protocol_name(const char *name) {
    return strcmp(name, "standard") == 0 ? "chess" : strcmp(name, "threecheck") == 0 ? "3check" : name;
}

static void list_variants(const uci_session *session) {
    size_t count = fpl_catalog_names(session->catalog, NULL, 0);
    const char **names = resize_array(NULL, count, sizeof *names);
    fpl_catalog_names(session->catalog, names, count);
    buffer choices = {0};
    for (size_t i = 0; i < count; i++) buffer_printf(&choices, " var %s", protocol_name(names[i]));
    uci_say("option name UCI_Variant type combo default chess%s", buffer_text(&choices));
    buffer_free(&choices);
    free(names);
}

void uci_list_options(const uci_session *session) {
    for (size_t i = 0; i < SPIN_COUNT; i++)
        uci_say("option name %s type spin default %" PRId64 " min %" PRId64 " max %" PRId64, spins[i].name,
                spins[i].usual, spins[i].least, spins[i].most);
    uci_say("option name Clear Hash type button");
    uci_say("option name Ponder type check default false");
    uci_say("option name UCI_Chess960 type check default false");
    uci_say("option name UCI_LimitStrength type check default false");
    uci_say("option name UCI_ShowWDL type check default false");
    list_variants(session);
    uci_say("option name VariantPath type string default <empty>");
    uci_say("option name EvalFile type string default <empty>");
    uci_say("option name SyzygyPath type string default <empty>");
}

static void set_spin(uci_session *session, uci_spin which, uci_word value) {
    int64_t number = 0;
    if (!word_number(value, &number) || number < spins[which].least || number > spins[which].most) {
        uci_say("info string error: %s takes a number from %" PRId64 " to %" PRId64, spins[which].name,
                spins[which].least, spins[which].most);
        return;
    }
    if ((which == SPIN_HASH || which == SPIN_THREADS) && number != session->spins[which]) {
        fpl_search_free(session->search);
        session->search = NULL;
    }
    session->spins[which] = number;
}

static void set_check(const char *name, uci_word value, bool *is_on) {
    if (word_is(value, "true") || word_is(value, "false"))
        *is_on = word_is(value, "true");
    else
        uci_say("info string error: %s is true or false", name);
}

static void find_variant(uci_session *session) {
    const buffer *name = &session->variant_name;
    fpl_error error;
    if (fpl_catalog_find(session->catalog, buffer_text(name), name->length, &session->variant, &error) == FPL_OK) {
        uci_set_position(session, "startpos");
        return;
    }
    uci_say("info string error: %s", error.message);
    session->variant = NULL;
    uci_forget_position(session);
}

static void set_variant(uci_session *session, uci_word name) {
    buffer_clear(&session->variant_name);
    buffer_add_bytes(&session->variant_name, name.text, name.length);
    find_variant(session);
}

static void say_fault(void *path, const fpl_error *fault, bool is_warning) {
    buffer text = {0};
    describe_error(&text, path, fault);
    uci_say("info string %s: %s", is_warning ? "warning" : "error", buffer_text(&text));
    buffer_free(&text);
}

/* Returns it from the buffer; NULL if it is empty. Here "-" is a file of that name, as standard input is the GUI's. */
static char *path_in(uci_word value, buffer *path) {
    if (value.length == 0 || word_is(value, "<empty>")) return NULL;
    if (word_is(value, "-")) buffer_add(path, "./");
    buffer_add_bytes(path, value.text, value.length);
    return path->data;
}

static void set_weights(uci_session *session, uci_word value) {
    buffer path = {0};
    weights_close(&session->weights);
    session->weights_fault.status = weights_open(&session->weights, path_in(value, &path), &session->weights_fault);
    if (session->weights_fault.status != FPL_OK) uci_say("info string error: %s", session->weights_fault.message);
    buffer_free(&path);
}

static void set_tables(uci_session *session, uci_word value) {
    buffer path = {0};
    fpl_error error;
    tablebase_close(session->tables);
    if (tablebase_open(&session->tables, path_in(value, &path), &error) != FPL_OK)
        uci_say("info string error: %s", error.message);
    buffer_free(&path);
}

static void read_variants(fpl_catalog *catalog, char *path) {
    buffer text = {0};
    fpl_error error;
    if (read_text_file(path, FPL_MAX_VARIANT_FILE_BYTES, &text, &error) != FPL_OK)
        say_fault(path, &error, false);
    else if (fpl_catalog_read(catalog, buffer_text(&text), text.length, &(fpl_diagnostics){say_fault, path}, &error) ==
             FPL_ERROR_MEMORY)
        uci_say("info string error: %s", error.message);
    buffer_free(&text);
}

/* The file replaces any earlier one. The variant is looked up again, since GUIs send options in any order. */
static void set_variant_path(uci_session *session, uci_word value) {
    fpl_catalog *catalog = NULL;
    fpl_error error;
    if (fpl_catalog_new(&catalog, NULL, &error) != FPL_OK) {
        uci_say("info string error: %s", error.message);
        return;
    }
    buffer path = {0};
    if (path_in(value, &path)) read_variants(catalog, path.data);
    buffer_free(&path);
    uci_forget_position(session);
    fpl_catalog_free(session->catalog);
    session->catalog = catalog;
    find_variant(session);
}

void uci_set_option(uci_session *session, const char *text) {
    take_words_until(&text, "name");
    uci_word name = take_words_until(&text, "value");
    uci_word value = take_words_until(&text, NULL);
    for (uci_spin which = 0; which < SPIN_COUNT; which++) {
        if (!word_is(name, spins[which].name)) continue;
        set_spin(session, which, value);
        return;
    }
    if (word_is(name, "UCI_Chess960")) {
        set_check("UCI_Chess960", value, &session->is_chess960);
    } else if (word_is(name, "UCI_LimitStrength")) {
        set_check("UCI_LimitStrength", value, &session->limits_strength);
    } else if (word_is(name, "UCI_ShowWDL")) {
        set_check("UCI_ShowWDL", value, &session->shows_chances);
    } else if (word_is(name, "EvalFile")) {
        set_weights(session, value);
    } else if (word_is(name, "SyzygyPath")) {
        set_tables(session, value);
    } else if (word_is(name, "UCI_Variant")) {
        set_variant(session, value);
    } else if (word_is(name, "VariantPath")) {
        set_variant_path(session, value);
    } else if (word_is(name, "Clear Hash")) {
        if (session->search) fpl_search_clear(session->search);
    } else if (word_is(name, "Ponder")) {
        set_check("Ponder", value, &(bool){false}); /* only `go ponder` matters */
    } else if (name.length == 0) {
        uci_say("info string error: expected 'setoption name NAME', then perhaps 'value VALUE'");
    } else {
        uci_say("info string error: there is no option '%.*s'", shown_length(name), name.text);
    }
}
