/* From game to game: what lies between them, the window that holds each, and the places of faults. */
#include "pgn/reader.h"

#include "base/memory.h"
#include "pgn/skipped_text.h"

#include <fairply/notation.h>

static fpl_status read_memory(void *context, char *out, size_t capacity, size_t *length, fpl_error *error) {
    (void)error;
    slice *rest = context;
    *length = rest->length < capacity ? rest->length : capacity;
    if (*length == 0) return FPL_OK;
    memcpy(out, rest->text, *length);
    *rest = (slice){rest->text + *length, rest->length - *length};
    return FPL_OK;
}

static bool split_piece_letters(parser_store *store) {
    slice rest = {store->options.piece_letters, strlen(store->options.piece_letters)};
    for (size_t i = 0; i < FOREIGN_PIECES; i++) store->piece_letters[i] = fpli_next_word(&rest);
    return store->piece_letters[FOREIGN_PIECES - 1].length > 0 && fpli_next_word(&rest).length == 0;
}

fpl_status fpl_pgn_reader_new(fpl_pgn_reader **out, fpl_pgn_source *read, void *context,
                              const fpl_pgn_reader_options *options, fpl_error *error) {
    fpl_pgn_reader_options chosen;
    if (READ_OPTIONS(fpl_pgn_reader_options, backend, &chosen, options, error) != FPL_OK) return FPL_ERROR_ARGUMENT;
    fpl_pgn_reader *reader = fpli_allocate_zeroed(&chosen.allocator, 1, sizeof *reader);
    if (!reader) return FAIL_MEMORY(error);
    reader->store.options = chosen;
    reader->window =
        (text_window){.allocator = chosen.allocator, .place = {0, 1, 1}, .input = {.read = read, .context = context}};
    if (chosen.piece_letters && !split_piece_letters(&reader->store)) {
        fpl_pgn_reader_free(reader);
        return FAIL(error, FPL_ERROR_ARGUMENT, "Give five piece letters, such as \"K D T L S\"");
    }
    *out = reader;
    return FPL_OK;
}

fpl_status fpl_pgn_reader_from_memory(fpl_pgn_reader **out, const char *text, size_t length,
                                      const fpl_pgn_reader_options *options, fpl_error *error) {
    fpl_status status = fpl_pgn_reader_new(out, read_memory, NULL, options, error);
    if (status != FPL_OK) return status;
    (*out)->memory = (slice){text, length};
    (*out)->window.input.context = &(*out)->memory;
    return FPL_OK;
}

void fpl_pgn_reader_free(fpl_pgn_reader *reader) {
    if (!reader) return;
    fpl_allocator allocator = reader->store.options.allocator;
    fpli_free(&allocator, reader->window.data);
    fpli_free(&allocator, reader->store.resumes);
    fpli_free(&allocator, reader->store.warnings);
    fpl_pgn_game_free(reader->batch.game);
    fpli_free(&allocator, reader->batch.plain);
    fpli_free(&allocator, reader->batch.moves);
    fpli_free(&allocator, reader);
}

fpl_pgn_place fpl_pgn_reader_place(const fpl_pgn_reader *reader) {
    return reader->place;
}

const char *fpl_pgn_reader_text(const fpl_pgn_reader *reader, size_t *length) {
    *length = reader->text.length;
    return *length > 0 ? reader->text.text : "";
}

bool fpl_pgn_reader_assumed_windows_1252(const fpl_pgn_reader *reader) {
    return reader->was_legacy;
}

static pgn_parser parser_for(fpl_pgn_reader *reader, fpl_pgn_game *game, bool is_legacy) {
    const text_window *window = &reader->window;
    const fpl_pgn_reader_options *options = &reader->store.options;
    const char *start = window->data + window->start;
    return (pgn_parser){.store = &reader->store,
                        .game = game,
                        .start = start,
                        .end = window->data + window->end,
                        .furthest = start,
                        .last_text = start,
                        .is_legacy = is_legacy,
                        .is_strict = options->flags & FPL_PGN_STRICT,
                        .keeps_comments = !(options->flags & FPL_PGN_SKIP_COMMENTS),
                        .warns = options->diagnostics.report && !(options->flags & FPL_PGN_SKIP_REVIEW)};
}

static bool saw_enough(const fpl_pgn_reader *reader, const pgn_parser *parser) {
    return reader->window.has_ended || parser->end - parser->furthest > LOOKAHEAD_BYTES;
}

static void consume(text_window *window, const char *until) {
    window->place = fpli_window_walk(window, window->place, window->data + window->start, until, NULL);
    window->start = (size_t)(until - window->data);
}

static void set_place(fpl_error *fault, text_place place) {
    fault->offset = place.offset;
    fault->line = place.line;
    fault->column = place.column;
}

/* Between games */

/* Where the line's comment, if it has one, ends. */
static const char *skip_leading_comment(pgn_parser *parser, const char *at) {
    const char *end = *at == ';' ? fpli_pgn_line_end(parser, at) : *at == '{' ? fpli_pgn_comment_end(parser, at) : NULL;
    return !end || *at == ';' ? end : *end == '}' ? end + 1 : NULL;
}

/* Prose runs to the end of its line, or to a tag that a missing line break has glued to it. */
static const char *skip_prose_line(pgn_parser *parser, const char *at) {
    const char *end = fpli_pgn_line_end(parser, at);
    if (*at == '%' || end - at < 2 || !starts_with(end - 2, "\"]")) return end;
    for (const char *tag = at + 1; tag < end; tag++)
        if (starts_with(tag, "[Event \"")) return tag;
    return end;
}

static void warn_at(const fpl_pgn_reader *reader, fpl_error *warning, text_place place) {
    fpl_diagnostics listener = reader->store.options.diagnostics;
    set_place(warning, place);
    if (listener.report) listener.report(listener.context, warning, true);
}

/* It may be a game's damaged start. */
static void warn_of_skipped_line(fpl_pgn_reader *reader, const char *at, const char *end, text_place place) {
    const char *resembled = place.offset >= reader->warned_till ? fpli_pgn_prose_looks_like(at, end) : NULL;
    if (!resembled) return;
    fpl_error warning;
    fpli_error_set(&warning, FPL_OK, FPL_REASON_NONE, "This line is skipped as prose, though it looks like %s",
                   resembled);
    warn_at(reader, &warning, place);
    reader->warned_till = place.offset + 1;
}

/* Returns where the next game starts, with the comments straight above it; or where the search has to stop. */
static const char *find_game(fpl_pgn_reader *reader, pgn_parser *parser, bool *is_found, const char **foreign) {
    const char *start = parser->start;
    bool has_comments = false;
    const char *known = start;
    text_place place = reader->window.place; /* of `known` */
    for (const char *at = start;;) {
        at = fpli_pgn_skip_space(parser, at);
        if (!has_comments) start = at;
        if (at == parser->end) return reader->window.has_ended ? at : start;
        bool is_game = reader->seeks_tag ? *at == '[' && fpli_pgn_is_whole_tag(parser, at)
                                         : fpli_pgn_opens_tag(parser, at) || fpli_pgn_starts_with_move(parser, at);
        reader->format = is_game || reader->seeks_tag ? FORMAT_PGN : fpli_record_format_at(parser, at);
        if (reader->format != FORMAT_PGN && saw_enough(reader, parser)) {
            *is_found = true;
            return at;
        }
        const char *comment_end = is_game || reader->seeks_tag ? NULL : skip_leading_comment(parser, at);
        bool is_prose = !is_game && !comment_end && *at != '%';
        if (is_prose && parser->is_strict && !reader->seeks_tag) is_game = true;
        const char *line = at;
        if (!is_game) at = look_at(parser, comment_end ? comment_end : skip_prose_line(parser, at));
        if (!saw_enough(reader, parser)) return start;
        *is_found = is_game;
        if (is_game) return start;
        has_comments |= comment_end != NULL;
        if (!is_prose || reader->seeks_tag) continue;
        *foreign = fpli_pgn_foreign_data(line, at);
        *is_found = *foreign != NULL;
        if (*foreign) return line;
        place = fpli_window_walk(&reader->window, place, known, line, NULL);
        known = line;
        warn_of_skipped_line(reader, line, at, place);
    }
}

/* Keeps the comments above a game, and skips the prose among them. */
static const char *read_preface(pgn_parser *parser) {
    for (const char *at = parser->start;;) {
        at = fpli_pgn_skip_space(parser, at);
        if (at == parser->end || fpli_pgn_opens_tag(parser, at) || fpli_pgn_starts_with_move(parser, at)) return at;
        if (skip_leading_comment(parser, at)) {
            at = fpli_pgn_read_comment(parser, at);
        } else {
            if (*at != '%') fpli_pgn_tolerate(parser, at, "has no text outside games");
            at = parser->last_text = skip_prose_line(parser, at);
        }
    }
}

/* One game */

/* False if the tags already show that the game has to be read again, as Windows-1252. */
static bool parse_game(fpl_pgn_reader *reader, pgn_parser *parser) {
    const fpl_pgn_reader_options *options = &reader->store.options;
    fpl_pgn_game *game = parser->game;
    fpli_pgn_game_clear(game);
    if (UNLIKELY(reader->format != FORMAT_PGN)) {
        fpli_read_shogi_record(parser, reader->format);
        /* The result is among the moves, so only the whole record shows all the tags. */
        if (saw_enough(reader, parser) && options->wants_moves && parser->status == FPL_OK)
            parser->is_skimming = !options->wants_moves(options->context, game);
        return true;
    }
    const char *at = *parser->start == '[' && !parser->is_strict ? parser->start : read_preface(parser);
    if (parser->status != FPL_OK) return true;
    at = look_at(parser, fpli_pgn_read_tags(parser, at));
    if (!saw_enough(reader, parser)) return true;
    if (game->tag_count == 0) parser->untagged_moves = at;
    if (parser->status == FPL_OK) fpli_pgn_adopt_xiangqi_tags(parser, at);
    if (options->wants_moves && parser->status == FPL_OK) {
        if (!parser->is_legacy && !fpli_pgn_is_utf8(parser->start, (size_t)(at - parser->start))) return false;
        parser->is_skimming = !options->wants_moves(options->context, game);
        if (parser->is_skimming) parser->keeps_comments = false;
    }
    bool is_wanted = !parser->is_skimming || parser->status != FPL_OK;
    if (!parser->is_skimming) fpli_pgn_read_start(parser);
    fpli_pgn_read_movetext(parser, at);
    if (!is_wanted) parser->status = FPL_OK;
    return true;
}

/* A result in the middle of a game makes two games of it. */
static void warn_of_continued_moves(const fpl_pgn_reader *reader, const pgn_parser *parser) {
    if (LIKELY(!parser->untagged_moves || !reader->follows_result)) return;
    const char *at = parser->untagged_moves;
    size_t digits = strspn(at, "0123456789");
    uint64_t number = 0;
    bool is_first = fpli_read_number(at, digits, 1, &number) && !starts_with(at + digits, "...");
    if (digits == 0 ? reader->was_bare : is_first) return;
    fpl_error warning;
    fpli_error_set(&warning, FPL_OK, FPL_REASON_NONE,
                   "These moves go on after a result, and are read as a game of their own");
    warn_at(reader, &warning, reader->window.place);
}

static void complete_game(pgn_parser *parser) {
    fpl_pgn_game *game = parser->game;
    if (parser->warns && !parser->is_skimming) fpli_pgn_review_game(parser);
    const char *score = parser->penalty_score;
    bool is_tagged =
        parser->result_tag.bracket && !(score && is_one_of(*text_of(game, parser->result_tag.value), "*?"));
    if (is_tagged || (game->marker == RESULT_UNKNOWN && !score)) return;
    fpl_error error;
    if (fpl_pgn_game_set_tag(game, "Result", score ? score : fpli_pgn_result_text(game->marker), &error) != FPL_OK)
        fpli_pgn_fail_with(parser, parser->start, &error);
}

static fpl_status report(const fpl_pgn_reader *reader, const fpl_error *fault, fpl_error *error) {
    fpl_diagnostics listener = reader->store.options.diagnostics;
    if (listener.report) listener.report(listener.context, fault, false);
    if (error) *error = *fault;
    return fault->status;
}

static fpl_status report_faults(fpl_pgn_reader *reader, const pgn_parser *parser, fpl_error *error) {
    const text_window *window = &reader->window;
    parser_store *store = &reader->store;
    const char *known = parser->start;
    text_place place = window->place;
    for (size_t i = 0; i < parser->warning_count; i++) {
        const char *at = parser->start + store->warnings[i].offset;
        place =
            fpli_window_walk(window, at < known ? window->place : place, at < known ? parser->start : known, at, NULL);
        known = at;
        set_place(&store->warnings[i], place);
        store->options.diagnostics.report(store->options.diagnostics.context, &store->warnings[i], true);
    }
    if (parser->status == FPL_OK) return FPL_OK;
    const char *at = parser->start + store->error.offset;
    set_place(&store->error, fpli_window_walk(window, window->place, parser->start, at, NULL));
    return report(reader, &store->error, error);
}

static void note_place(fpl_pgn_reader *reader, uint64_t bytes) {
    text_place start = reader->window.place;
    reader->place = (fpl_pgn_place){start.offset, start.offset + bytes, start.line, start.column};
}

/* Ends the reading, with the input's failure if it had one. */
static fpl_status finish(fpl_pgn_reader *reader, fpl_error *error) {
    text_window *window = &reader->window;
    if (window->data && window->failure.status != FPL_ERROR_MEMORY) consume(window, window->data + window->end);
    note_place(reader, 0);
    reader->is_finished = true;
    if (window->failure.status == FPL_OK) return FPL_END;
    set_place(&window->failure, window->place);
    return report(reader, &window->failure, error);
}

/* What stands here counts as a broken game. Reading goes on at the first whole tag after `skipped` bytes. */
static fpl_status refuse_unread(fpl_pgn_reader *reader, fpl_pgn_game *game, size_t skipped, fpl_error *fault,
                                fpl_error *error) {
    text_window *window = &reader->window;
    set_place(fault, window->place);
    note_place(reader, 0);
    fpli_pgn_game_clear(game);
    consume(window, window->data + window->start + skipped);
    reader->seeks_tag = true;
    return report(reader, fault, error);
}

static fpl_status refuse_huge_game(fpl_pgn_reader *reader, fpl_pgn_game *game, fpl_error *error) {
    fpl_error fault;
    fpli_error_set(&fault, FPL_ERROR_LIMIT, FPL_REASON_NONE, "A game has at most %d MiB", FPL_PGN_MAX_GAME_BYTES >> 20);
    return refuse_unread(reader, game, FPL_PGN_MAX_GAME_BYTES, &fault, error);
}

static fpl_status refuse_foreign_data(fpl_pgn_reader *reader, fpl_pgn_game *game, const char *what, fpl_error *error) {
    fpl_error fault;
    fpli_error_set(&fault, FPL_ERROR_SYNTAX, FPL_REASON_NONE,
                   "The file goes on as %s, which is not read: give the files apart instead of joining them", what);
    return refuse_unread(reader, game, 0, &fault, error);
}

/* Doubling keeps the total of all attempts linear. FPL_ERROR_LIMIT if a whole game is already in view. */
static fpl_status widen(text_window *window) {
    enum { MOST_BYTES = FPL_PGN_MAX_GAME_BYTES + 2 * LOOKAHEAD_BYTES };
    size_t in_view = window->end - window->start;
    if (in_view >= MOST_BYTES) return FPL_ERROR_LIMIT;
    size_t wanted = 2 * in_view + USUAL_GAME_BYTES;
    fpli_window_fill(window, wanted < MOST_BYTES ? wanted : MOST_BYTES);
    return window->failure.status == FPL_ERROR_MEMORY ? FPL_ERROR_MEMORY : FPL_OK;
}

/* Moves the window to the start of the next game; FPL_END if there is none. It stops at foreign data too, and then sets
 * `foreign`. */
static fpl_status reach_game(fpl_pgn_reader *reader, fpl_pgn_game *game, const char **foreign) {
    text_window *window = &reader->window;
    fpl_status status = window->end - window->start < USUAL_GAME_BYTES ? widen(window) : FPL_OK;
    while (status == FPL_OK) {
        pgn_parser parser = parser_for(reader, game, false);
        bool is_found = false;
        const char *start = find_game(reader, &parser, &is_found, foreign);
        if (start > window->data + window->start) consume(window, start);
        if (is_found) reader->seeks_tag = false;
        if (is_found || window->has_ended) return is_found ? FPL_OK : FPL_END;
        status = widen(window);
        if (status == FPL_ERROR_LIMIT && reader->seeks_tag) {
            consume(window, window->data + window->start + FPL_PGN_MAX_GAME_BYTES);
            status = FPL_OK;
        }
    }
    return status;
}

/* Takes the line breaks after a game with it, so that the next place is found without a walk along the last line. */
static const char *with_line_breaks(const char *at) {
    for (int i = 0; i < LOOKAHEAD_BYTES / 2 && (is_line_break(*at) || *at == ' '); i++) at++;
    return at;
}

static fpl_status read_game(fpl_pgn_reader *reader, fpl_pgn_game *game, fpl_error *error) {
    text_window *window = &reader->window;
    for (bool is_legacy = false;;) {
        pgn_parser parser = parser_for(reader, game, is_legacy);
        if (!parse_game(reader, &parser)) {
            is_legacy = true;
            continue;
        }
        if (!saw_enough(reader, &parser)) {
            fpl_status status = widen(window);
            if (status == FPL_OK) continue;
            return status == FPL_ERROR_LIMIT ? refuse_huge_game(reader, game, error) : finish(reader, error);
        }
        if (parser.last_text - parser.start > FPL_PGN_MAX_GAME_BYTES) return refuse_huge_game(reader, game, error);
        const char *next = with_line_breaks(parser.last_text);
        if (window->failure.status != FPL_OK && !parser.result && fpli_pgn_skip_space(&parser, next) == parser.end)
            return finish(reader, error);
        bool has_only_ascii = true;
        text_place after = fpli_window_walk(window, window->place, parser.start, next, &has_only_ascii);
        if (!has_only_ascii && !is_legacy && !fpli_pgn_is_utf8(parser.start, (size_t)(next - parser.start))) {
            is_legacy = true;
            continue;
        }
        warn_of_continued_moves(reader, &parser);
        reader->follows_result = parser.result != NULL;
        reader->was_bare = parser.untagged_moves && !is_digit(*parser.untagged_moves);
        reader->was_legacy = is_legacy;
        complete_game(&parser);
        note_place(reader, window_input_bytes(window, parser.start, parser.last_text));
        reader->text = (slice){parser.start, (size_t)(parser.last_text - parser.start)};
        fpl_status status = report_faults(reader, &parser, error);
        window->place = after;
        window->start = (size_t)(next - window->data);
        reader->is_finished = status == FPL_ERROR_MEMORY;
        return status;
    }
}

static fpl_status make_game(const fpl_pgn_reader *reader, fpl_pgn_game **game, fpl_error *error) {
    const fpl_pgn_reader_options *chosen = &reader->store.options;
    fpl_position_options options = {.size = sizeof options, .allocator = chosen->allocator, .backend = chosen->backend};
    fpl_position *start = NULL;
    fpl_status status = fpl_position_new(&start, fpl_variant_standard(), &options, error);
    if (status == FPL_OK) status = fpli_pgn_game_from(game, start, error);
    if (status == FPL_OK) (*game)->has_usual_start = true;
    return status;
}

fpl_status fpli_pgn_read_plain_header(fpl_pgn_reader *reader, const char *start, fpl_pgn_game **game,
                                      fpl_error *error) {
    fpl_status status = *game ? FPL_OK : make_game(reader, game, error);
    if (status != FPL_OK) return status;
    pgn_parser parser = parser_for(reader, *game, false);
    parser.start = parser.furthest = parser.last_text = start;
    parser.keeps_comments = false;
    fpli_pgn_game_clear(*game);
    fpli_pgn_read_tags(&parser, start);
    if (parser.status == FPL_OK) fpli_pgn_read_start(&parser);
    return parser.status == FPL_OK ? FPL_OK : FAIL_MEMORY(error);
}

fpl_status fpl_pgn_reader_next(fpl_pgn_reader *reader, fpl_pgn_game **game, fpl_error *error) {
    reader->batch.given.count = 0;
    if (reader->is_finished) return FPL_END;
    fpl_status status = *game ? FPL_OK : make_game(reader, game, error);
    reader->is_finished = status != FPL_OK;
    if (status != FPL_OK) return status;
    const char *foreign = NULL;
    reader->was_legacy = false;
    reader->text.length = 0;
    status = reach_game(reader, *game, &foreign);
    if (foreign) return refuse_foreign_data(reader, *game, foreign, error);
    if (status == FPL_OK) return read_game(reader, *game, error);
    if (status == FPL_ERROR_LIMIT) return refuse_huge_game(reader, *game, error);
    if (reader->window.failure.status != FPL_OK) fpli_pgn_game_clear(*game);
    return finish(reader, error);
}
