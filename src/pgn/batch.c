/* Reading in batches: a run of plain games where there is one, and otherwise one game through the parser. */
#include "base/cpu.h"
#include "base/memory.h"
#include "pgn/reader.h"

typedef void plain_reader(plain_games *found, slice text);

/* NULL if the options or the CPU leave every game to the parser. */
static plain_reader *choose_plain_reader(const fpl_pgn_reader_options *options) {
    bool is_usual = !(options->flags & FPL_PGN_STRICT) && !options->piece_letters && !options->wants_moves &&
                    (!options->variant || options->variant == fpl_variant_standard());
    fpl_backend set = options->backend == FPL_BACKEND_AUTO ? fpli_cpu_fastest() : options->backend;
    if (!is_usual || !fpli_cpu_supports(set)) return NULL;
#ifdef FPLI_X86_BACKENDS
    if (set == FPL_BACKEND_BMI2) return fpli_pgn_read_plain_games_bmi2;
    if (set == FPL_BACKEND_AVX512) return fpli_pgn_read_plain_games_avx512;
#endif
    return NULL;
}

/* Scans what lies ahead, unless that has been done. False for lack of memory. */
static bool scan_ahead(fpl_pgn_reader *reader, plain_reader *read) {
    batch_store *batch = &reader->batch;
    text_window *window = &reader->window;
    if (!batch->plain) {
        batch->plain = fpli_resize(&window->allocator, NULL, 1, sizeof *batch->plain);
        if (!batch->plain) return false;
        batch->plain->scanned = batch->plain->prefix_count = 0;
    }
    if (window->place.offset < batch->origin + batch->plain->scanned) return true;
    fpli_window_fill(window, USUAL_GAME_BYTES);
    if (window->failure.status == FPL_ERROR_MEMORY) return false;
    /* Offsets in UTF-16 do not count the window's bytes, so none of it is scanned. */
    size_t start = window->input.encoding == ENCODING_BYTES ? window->start : window->end;
    read(batch->plain, (slice){window->data + start, window->end - start});
    batch->origin = window->place.offset;
    batch->next = 0;
    return true;
}

/* Whether the replay found nothing to say of it. */
static bool is_sound(const plain_games *plain, size_t index) {
    const written_games *lines = &plain->lines;
    pgn_result result = plain->games[index].result;
    bool white_moved_last = (lines->starts[index + 1] - lines->starts[index]) % 2;
    if (lines->verdicts[index] != GAME_MATED) return lines->verdicts[index] == GAME_ONGOING;
    return result == RESULT_UNKNOWN || result == (white_moved_last ? RESULT_WHITE_WINS : RESULT_BLACK_WINS);
}

static void point_at_plain_game(fpl_pgn_reader *reader, size_t index) {
    const batch_store *batch = &reader->batch;
    const text_window *window = &reader->window;
    const plain_game *game = &batch->plain->games[index];
    reader->place = (fpl_pgn_place){batch->origin + game->start, batch->origin + game->end, batch->lines[index], 1};
    reader->text =
        (slice){window->data + window->start - (window->place.offset - reader->place.start), game->end - game->start};
}

/* Takes the sound games that follow one another from where the reader stands. False if there is none. */
static bool take_plain_games(fpl_pgn_reader *reader) {
    batch_store *batch = &reader->batch;
    text_window *window = &reader->window;
    const plain_games *plain = batch->plain;
    size_t index = batch->next;
    while (index < plain->lines.count && batch->origin + plain->games[index].start < window->place.offset) index++;
    for (batch->first = index; index < plain->lines.count && is_sound(plain, index); index++) {
        const plain_game *game = &plain->games[index];
        if (batch->origin + game->start != window->place.offset) break;
        batch->lines[index] = window->place.line;
        window->place.line += game->lines;
        window->place.offset += game->next - game->start;
        window->start += game->next - game->start;
    }
    batch->next = index;
    if (index == batch->first) return false;
    batch->given = (fpl_pgn_batch){index - batch->first, plain->lines.moves, plain->lines.starts + batch->first};
    point_at_plain_game(reader, index - 1);
    reader->follows_result = true;
    reader->was_bare = reader->was_legacy = false;
    return true;
}

/* False for lack of memory. */
static bool flatten_game(batch_store *batch) {
    const fpl_pgn_game *game = batch->game;
    uint32_t plies = game->nodes[game->end].depth;
    fpl_move *moves = fpli_grow(&game->allocator, batch->moves, &batch->move_capacity, plies + 1, sizeof *moves);
    if (!moves) return false;
    for (const pgn_node *node = &game->nodes[game->end]; node->parent; node = &game->nodes[node->parent])
        moves[node->depth - 1] = node->move;
    batch->moves = moves;
    batch->starts[1] = plies;
    batch->given = (fpl_pgn_batch){1, moves, batch->starts};
    return true;
}

static fpl_status run_out(fpl_pgn_reader *reader, fpl_error *error) {
    reader->is_finished = true;
    return FAIL_MEMORY(error);
}

fpl_status fpl_pgn_reader_next_batch(fpl_pgn_reader *reader, const fpl_pgn_batch **out, fpl_error *error) {
    batch_store *batch = &reader->batch;
    batch->given = (fpl_pgn_batch){.starts = batch->starts};
    *out = &batch->given;
    bool is_between_games = !reader->is_finished && !reader->seeks_tag && reader->window.place.column == 1;
    plain_reader *read = is_between_games ? choose_plain_reader(&reader->store.options) : NULL;
    if (read && !scan_ahead(reader, read)) return run_out(reader, error);
    if (read && take_plain_games(reader)) return FPL_OK;
    batch->first = batch->next;
    fpl_status status = fpl_pgn_reader_next(reader, &batch->game, error);
    if (status == FPL_END || status == FPL_ERROR_IO || status == FPL_ERROR_MEMORY) return status;
    return flatten_game(batch) ? status : run_out(reader, error);
}

fpl_status fpl_pgn_reader_batch_game(fpl_pgn_reader *reader, size_t index, fpl_pgn_game **out, fpl_error *error) {
    batch_store *batch = &reader->batch;
    if (index >= batch->given.count) return FAIL(error, FPL_ERROR_ARGUMENT, "The batch has no such game");
    fpl_status status = FPL_OK;
    if (batch->first == batch->next) {
        fpli_pgn_game_clear_moves(batch->game);
    } else {
        point_at_plain_game(reader, batch->first + index);
        status = fpli_pgn_read_plain_header(reader, reader->text.text, &batch->game, error);
    }
    if (status == FPL_OK) *out = batch->game;
    return status;
}
