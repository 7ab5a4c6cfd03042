#include "engine/engine.h"
#include "uci/session.h"

#include <inttypes.h>

static const struct {
    const char *name;
    int64_t usual, least, most;
} spins[SPIN_COUNT] = {
    [SPIN_HASH] = {"Hash", DEFAULT_HASH_MEGABYTES, 1, MOST_HASH_MEGABYTES},
    [SPIN_THREADS] = {"Threads", 1, 1, FPL_MAX_THREADS},
    [SPIN_LINES] = {"MultiPV", 1, 1, MOST_LINES},
    [SPIN_LEVEL] = {"Skill Level", FPL_MAX_LEVEL, 1, FPL_MAX_LEVEL},
    [SPIN_SEED] = {"Seed", 0, 0, INT32_MAX},
    [SPIN_OVERHEAD] = {"Move Overhead", 20, 0, 10000},
};

void uci_default_options(uci_session *session) {
    for (size_t i = 0; i < SPIN_COUNT; i++) session->spins[i] = spins[i].usual;
}

static void list_variants(const uci_session *session) {
    (void)session;
    uci_say("option name UCI_Variant type combo default chess var chess");
}

void uci_list_options(const uci_session *session) {
    for (size_t i = 0; i < SPIN_COUNT; i++)
        uci_say("option name %s type spin default %" PRId64 " min %" PRId64 " max %" PRId64, spins[i].name,
                spins[i].usual, spins[i].least, spins[i].most);
    uci_say("option name Clear Hash type button");
    uci_say("option name Ponder type check default false");
    uci_say("option name UCI_Chess960 type check default false");
    list_variants(session);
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

static void set_chess960(uci_session *session, uci_word value) {
    if (word_is(value, "true") || word_is(value, "false"))
        session->is_chess960 = word_is(value, "true");
    else
        uci_say("info string error: UCI_Chess960 is true or false");
}

static void set_variant(uci_session *session, uci_word name) {
    fpl_error error;
    if (fpl_catalog_find(session->catalog, name.text, name.length, &session->variant, &error) != FPL_OK) {
        session->variant = NULL;
        uci_say("info string error: %s", error.message);
    }
    uci_set_position(session, "startpos");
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
        set_chess960(session, value);
    } else if (word_is(name, "UCI_Variant")) {
        set_variant(session, value);
    } else if (word_is(name, "Clear Hash")) {
        if (session->search) fpl_search_clear(session->search);
    } else if (!word_is(name, "Ponder")) {
        uci_say("info string error: there is no option '%.*s'", shown_length(name), name.text);
    }
}
