#include "server/pgn_reading.h"

#include "server/definition.h"
#include "server/pgn_tree.h"
#include "support/base/error.h"
#include "support/chess/fen_or_pgn.h"
#include "support/pgn/games.h"

#include <string.h>

/* A variant that a client defines may be slow, and the reader cannot be stopped within a game. */
enum { MOST_LISTED_GAMES = 2000, MOST_UNLISTED_VARIANT_BYTES = 16 << 10 };

typedef struct reading {
    line_request *request;
    fpl_pgn_reader_options options;
    const char *text;
    size_t length;
    json_t *games, *faults;
    fpl_error first_error;
    bool wants_moves;
} reading;

static void list_fault(void *context, const fpl_error *fault, bool is_warning) {
    reading *self = context;
    if (!self->wants_moves) return;
    json_array_append_new(self->faults, json_fault(fault, is_warning));
    if (!is_warning && self->first_error.status == FPL_OK) self->first_error = *fault;
}

static bool wants_moves(void *context, const fpl_pgn_game *game) {
    (void)game;
    return ((const reading *)context)->wants_moves;
}

static fpl_status list_games(reading *self, json_int_t chosen) {
    line_request *request = self->request;
    fpl_pgn_reader *reader = NULL;
    fpl_pgn_game *game = NULL;
    fpl_status status = fpl_pgn_reader_from_memory(&reader, self->text, self->length, &self->options, &request->error);
    for (json_int_t index = 0; status == FPL_OK; index++) {
        self->wants_moves = index == chosen;
        fpl_pgn_game **read = self->wants_moves ? &request->game : &game;
        fpl_status found = fpl_pgn_reader_next(reader, read, NULL);
        if (found == FPL_END) break;
        if (found == FPL_ERROR_MEMORY) run_out_of_memory();
        json_array_append_new(self->games, json_pack("{sI so}", "line", (json_int_t)fpl_pgn_reader_place(reader).line,
                                                     "tags", json_tags(*read)));
        status = index < MOST_LISTED_GAMES
                     ? check_deadline(request)
                     : set_error(&request->error, FPL_ERROR_LIMIT, "A text may have %d games", MOST_LISTED_GAMES);
    }
    fpl_pgn_game_free(game);
    fpl_pgn_reader_free(reader);
    if (status == FPL_OK && json_array_size(self->games) == 0)
        return set_error(&request->error, FPL_ERROR_SYNTAX, "It holds no game: no line starts with a tag or a move");
    return status;
}

static fpl_status read_fen(reading *self) {
    line_request *request = self->request;
    const char *fen = self->text + skip_comment_lines(self->text);
    fpl_position_options options = {.size = sizeof options, .diagnostics = self->options.diagnostics};
    fpl_position *start = NULL;
    self->wants_moves = true;
    size_t length = strcspn(fen, "\r\n");
    if (fen[length + skip_comment_lines(fen + length)] != '\0')
        return set_error(&request->error, FPL_ERROR_SYNTAX, "It has several lines, and a FEN is one");
    fpl_status status = fpl_position_from_fen(&start, request->variant, fen, length, &options, &request->error);
    if (status == FPL_OK) status = fpl_pgn_game_new(&request->game, start, &request->error);
    if (status == FPL_OK) json_array_append_new(self->games, json_pack("{si s{}}", "line", 1, "tags"));
    fpl_position_free(start);
    return status;
}

/* After an error before the first move, as for an unknown variant, even the start is in doubt. */
static fpl_status check_start(const reading *self) {
    line_request *request = self->request;
    if (self->first_error.status != FPL_OK && fpl_pgn_turn_child(request->game, FPL_PGN_ROOT) == FPL_PGN_NO_NODE) {
        request->error = self->first_error;
        return request->error.status;
    }
    return request->is_listed ? FPL_OK : test_cost(position_at(request->game, FPL_PGN_ROOT), &request->error);
}

static fpl_status read_text(reading *self) {
    line_request *request = self->request;
    const json_t *chosen = field_of(request->body, "game");
    if (!request->is_listed && self->length > MOST_UNLISTED_VARIANT_BYTES)
        return set_error(&request->error, FPL_ERROR_LIMIT, "PGN in a variant from the workshop may have %d bytes",
                         MOST_UNLISTED_VARIANT_BYTES);
    fpl_status status =
        looks_like_fen(self->text) ? read_fen(self) : list_games(self, chosen ? json_integer_value(chosen) : -1);
    size_t count = json_array_size(self->games);
    if (status == FPL_OK && json_integer_value(chosen) >= (json_int_t)count)
        return set_error(&request->error, FPL_ERROR_ARGUMENT, "The last game has the index %zu", count - 1);
    json_t *tree = NULL;
    if (status == FPL_OK && chosen) status = check_start(self);
    if (status == FPL_OK && chosen) status = describe_tree(request, &tree);
    if (status == FPL_OK)
        request->made = json_pack("{sO so? sO}", "games", self->games, "tree", tree, "faults", self->faults);
    return status;
}

static fpl_status read_pgn(line_request *request) {
    const json_t *text = field_of(request->body, "text");
    reading self = {request,
                    {.size = sizeof self.options,
                     .diagnostics = {list_fault, &self},
                     .catalog = request->catalog,
                     .variant = request->variant,
                     .wants_moves = wants_moves,
                     .context = &self},
                    json_string_value(text),
                    json_string_length(text),
                    json_array(),
                    json_array()};
    fpl_catalog *own = NULL;
    fpl_status status = FPL_OK;
    if (!request->is_listed) {
        require_memory(fpl_catalog_new(&own, NULL, NULL));
        self.options.catalog = own;
        status = fpl_catalog_add(own, request->variant, &request->error);
    }
    if (status == FPL_OK) status = read_text(&self);
    fpl_pgn_game_free(request->game);
    request->game = NULL;
    fpl_catalog_free(own);
    json_decref(self.games);
    json_decref(self.faults);
    return status;
}

static void answer_with_games(exchange *asked, const fpl_variant *variant, json_t *body) {
    static const line_route route = {read_pgn};
    const json_t *chosen = field_of(body, "game");
    if (!json_is_string(field_of(body, "text")))
        answer_error(asked, STATUS_MALFORMED, "malformed", "\"text\" must be a text");
    else if (chosen && (!json_is_integer(chosen) || json_integer_value(chosen) < 0))
        answer_error(asked, STATUS_MALFORMED, "malformed", "\"game\" must be a whole number, from 0");
    else
        start_line_request(asked, variant, body, &route);
}

void post_pgn_to_read(exchange *asked) {
    read_line_request(asked, (const char *const[]){"variant", "definition", "text", "game", NULL}, answer_with_games);
}
