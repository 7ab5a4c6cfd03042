/* Input: what a GUI tells our engine. Every search is stopped at once, and VariantPath is never set. */
#include "commands/uci/go.h"
#include "commands/uci/options.h"
#include "support/engine/uci_words.h"
#include "support/fuzz.h"

#include <unistd.h>

/* Sends a standard stream to a file that holds the text. */
static FILE *divert(FILE *stream, FILE *file, span text) {
    file = refill(file, text);
    REQUIRE(dup2(fileno(file), fileno(stream)) >= 0);
    clearerr(stream);
    return file;
}

/* Takes all that the engine has said since the last call. */
static void take_output(buffer *out) {
    off_t length = lseek(STDOUT_FILENO, 0, SEEK_CUR);
    REQUIRE(length >= 0 && pread(STDOUT_FILENO, buffer_reserve(out, (size_t)length), (size_t)length, 0) == length);
    out->length = (size_t)length;
    out->data[length] = '\0';
    REQUIRE(lseek(STDOUT_FILENO, 0, SEEK_SET) == 0);
}

static void check_best_move(const fpl_position *position, uci_word word) {
    if (!position || fpl_position_count_moves(position) == 0) {
        REQUIRE(word_is(word, "0000"));
        return;
    }
    fpl_move move = FPL_NO_MOVE;
    fpl_error error;
    REQUIRE_OK(fpl_move_read(position, word.text, word.length, 0, &move, &error), &error);
}

/* Each line is printable, and is an `info` but for the one legal `bestmove` that answers a `go`. */
static void check_answer(const uci_session *session, uci_verb verb) {
    buffer said = {0};
    take_output(&said);
    size_t best_moves = 0;
    for (char *line = said.data, *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        check_printable(line);
        const char *rest = line;
        uci_word first = take_word(&rest);
        if (word_is(first, "info")) continue;
        REQUIRE(word_is(first, "bestmove"));
        check_best_move(session->position, take_word(&rest));
        best_moves++;
    }
    REQUIRE(best_moves == (verb == VERB_GO));
    buffer_free(&said);
}

static bool names_a_file(const char *text) {
    for (uci_word word; (word = take_word(&text)).length > 0;)
        if (word_is(word, "VariantPath")) return true;
    return false;
}

static void obey(uci_session *session, const uci_request *request) {
    if (request->verb == VERB_SETOPTION && !names_a_file(request->text)) uci_set_option(session, request->text);
    session->spins[SPIN_HASH] = session->spins[SPIN_THREADS] = 1;
    if (request->verb == VERB_POSITION) uci_set_position(session, request->text);
    if (request->verb == VERB_GO) uci_go(session, request->text);
    check_answer(session, request->verb);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MOST_REQUESTS = 8 };
    static FILE *input, *output;
    static fpl_catalog *catalog;
    static fpl_search *search; /* kept, since making one costs more than all the rest */
    fpl_error error;
    if (!catalog) REQUIRE_OK(fpl_catalog_new(&catalog, NULL, &error), &error);
    /* After a `quit`, the rest of the last input is still in the stream. */
    if (input)
        while (getchar() != EOF) {
        }
    input = divert(stdin, input, (span){(const char *)data, size});
    if (!output) output = divert(stdout, NULL, (span){"", 0});

    uci_session session = {.catalog = catalog, .variant = fpl_variant_standard(), .search = search};
    uci_default_options(&session);
    uci_set_position(&session, "startpos");
    REQUIRE(command_queue_open(&session.queue));
    uci_request *requests[MOST_REQUESTS];
    size_t count = 0;
    for (uci_request *request; (request = command_queue_take(&session.queue)) != NULL;) {
        if (count < MOST_REQUESTS)
            requests[count++] = request;
        else
            free(request);
    }
    session.queue.stopped = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        obey(&session, requests[i]);
        free(requests[i]);
    }
    command_queue_close(&session.queue);
    search = session.search;
    fpl_position_free(session.position);
    weights_close(&session.weights);
    tablebase_close(session.tables);
    buffer_free(&session.variant_name);
    return 0;
}
