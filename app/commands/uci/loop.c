#include "commands/uci/loop.h"

#include "commands/uci/go.h"
#include "commands/uci/options.h"
#include "support/chess/random.h"
#include "support/cli/report.h"
#include "support/engine/uci_words.h"

#include <stdlib.h>

static void start_game(uci_session *session) {
    session->game_seed = fresh_seed();
    if (session->search) fpl_search_clear(session->search);
}

static void refuse_line(const char *text) {
    uci_word word = take_word(&text);
    if (word.length > 0)
        uci_say("info string error: '%.*s' is no UCI command: try uci, position, go or quit", shown_length(word),
                word.text);
}

static void obey(uci_session *session, const uci_request *request) {
    if (request->is_too_long) uci_say("info string error: the line is longer than 1 MiB");
    switch (request->verb) {
    case VERB_UCI:
        uci_say("id name fairply %s", fpl_version());
        uci_say("id author the fairply authors");
        uci_list_options(session);
        uci_say("uciok");
        break;
    case VERB_ISREADY:
        uci_ensure_search(session);
        uci_say("readyok");
        break;
    case VERB_SETOPTION: uci_set_option(session, request->text); break;
    case VERB_UCINEWGAME: start_game(session); break;
    case VERB_POSITION: uci_set_position(session, request->text); break;
    case VERB_GO: uci_go(session, request->text); break;
    case VERB_UNKNOWN: refuse_line(request->text); break;
    default: break;
    }
}

int serve_uci(void) {
    uci_session session = {.variant = fpl_variant_standard()};
    fpl_error error;
    if (fpl_catalog_new(&session.catalog, NULL, &error) != FPL_OK) return report("%s", error.message);
    uci_default_options(&session);
    start_game(&session);
    uci_set_position(&session, "startpos");
    bool is_open = command_queue_open(&session.queue);
    for (uci_request *request; is_open && (request = command_queue_take(&session.queue)); free(request))
        obey(&session, request);
    if (is_open) command_queue_close(&session.queue);
    fpl_search_free(session.search);
    weights_close(&session.weights);
    tablebase_close(session.tables);
    fpl_position_free(session.position);
    fpl_catalog_free(session.catalog);
    buffer_free(&session.variant_name);
    return is_open ? EXIT_DONE : report("cannot start a thread");
}
