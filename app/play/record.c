#include "play/record.h"

#include "io/files.h"

#include <string.h>
#include <time.h>

fpl_status record_start(record *made, const fpl_position *start, fpl_error *error) {
    char date[32] = "????.??.??";
    time_t now = time(NULL);
    struct tm today;
    if (localtime_r(&now, &today)) strftime(date, sizeof date, "%Y.%m.%d", &today);
    *made = (record){0};
    fpl_status status = fpl_pgn_game_new(&made->pgn, start, error);
    return status == FPL_OK ? fpl_pgn_game_set_tag(made->pgn, "Date", date, error) : status;
}

/* A FEN's first word has ranks between slashes. In PGN, only the drawn result looks like that. */
static bool looks_like_fen(const char *text) {
    text += strspn(text, " \t\r\n");
    size_t length = strcspn(text, " \t\r\n{;");
    return *text == '\0' || (*text != '[' && memchr(text, '/', length) && strncmp(text, "1/2-", 4) != 0);
}

static bool has_annotations(const fpl_pgn_game *pgn) {
    for (fpl_pgn_node node = FPL_PGN_ROOT; node; node = fpl_pgn_node_child(pgn, node))
        if (fpl_pgn_node_sibling(pgn, node) || fpl_pgn_node_nags(pgn, node, NULL, 0) > 0 ||
            *fpl_pgn_node_comment(pgn, node, FPL_PGN_AFTER) || *fpl_pgn_node_comment(pgn, node, FPL_PGN_BEFORE))
            return true;
    return false;
}

static fpl_status read_first_game(record *made, const buffer *text, const position_choice *choice, fpl_error *error) {
    fpl_pgn_reader *reader = NULL;
    fpl_pgn_reader_options options = {.size = sizeof options, .catalog = choice->catalog};
    fpl_status status = fpl_pgn_reader_from_memory(&reader, text->data, text->length, &options, error);
    if (status == FPL_OK) status = fpl_pgn_reader_next(reader, &made->pgn, error);
    if (status == FPL_END) {
        status = FPL_ERROR_SYNTAX;
        *error = (fpl_error){.status = status, .line = 1, .column = 1, .message = "This is neither a FEN nor a game"};
    } else if (status == FPL_OK) {
        fpl_pgn_place place = fpl_pgn_reader_place(reader);
        size_t around = strspn(text->data, " \t\r\n") + strspn(text->data + place.end, " \t\r\n");
        made->keeps_its_file = place.end - place.start + around == text->length && !has_annotations(made->pgn);
    }
    fpl_pgn_reader_free(reader);
    return status;
}

fpl_status record_load(record *made, const char *path, const position_choice *choice, fpl_error *error) {
    buffer text = {0};
    *made = (record){0};
    fpl_status status = read_text_file(path, MAX_GAME_FILE_BYTES, &text, error);
    if (status == FPL_OK && looks_like_fen(text.data)) {
        fpl_position *start = NULL;
        status = fpl_position_from_fen(&start, choice->variant, text.data, text.length, &choice->options, error);
        if (status == FPL_OK) status = record_start(made, start, error);
        fpl_position_free(start);
    } else if (status == FPL_OK) {
        status = read_first_game(made, &text, choice, error);
    }
    buffer_free(&text);
    return status;
}

void record_free(record *kept) {
    fpl_pgn_game_free(kept->pgn);
    *kept = (record){0};
}

fpl_status record_resume(record *kept, const char *const names[2], fpl_game **game, fpl_error *error) {
    fpl_game_options options = {.size = sizeof options};
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        const char *tag = fpl_colour_name(colour);
        if (names[colour] && fpl_pgn_game_set_tag(kept->pgn, tag, names[colour], error) != FPL_OK) return error->status;
    }
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        const char *name = fpl_pgn_game_tag(kept->pgn, fpl_colour_name(colour));
        options.names[colour] = name && *name && strcmp(name, "?") != 0 ? name : NULL;
    }
    const fpl_position *line = NULL;
    fpl_status status = fpl_pgn_node_position(kept->pgn, fpl_pgn_game_end(kept->pgn), &line, error);
    if (status == FPL_OK) status = fpl_game_new(game, line, &options, error);
    const char *result = fpl_pgn_game_result(kept->pgn);
    if (status != FPL_OK || fpl_game_outcome(*game).termination != FPL_ONGOING) return status;
    if (strcmp(result, "1/2-1/2") == 0) kept->keeps_its_file = false;
    if (strcmp(result, "1-0") != 0 && strcmp(result, "0-1") != 0) return FPL_OK;
    fpl_command resignation = {
        .size = sizeof resignation, .kind = FPL_COMMAND_RESIGN, .side = result[0] == '0' ? FPL_WHITE : FPL_BLACK};
    return fpl_game_apply(*game, &resignation, error);
}

/* Moves that were taken back go, with whatever followed them. */
static fpl_status follow_line(fpl_pgn_game *pgn, const fpl_position *line, fpl_error *error) {
    fpl_pgn_node node = FPL_PGN_ROOT;
    fpl_status status = FPL_OK;
    for (size_t i = 0; status == FPL_OK && i < fpl_position_plies(line); i++) {
        fpl_move move = fpl_position_move_at(line, i);
        if (fpl_pgn_node_move(pgn, fpl_pgn_node_child(pgn, node)) != move)
            status = fpl_pgn_node_truncate(pgn, node, error);
        if (status == FPL_OK) status = fpl_pgn_node_add_move(pgn, node, move, &node, error);
    }
    return status == FPL_OK ? fpl_pgn_node_truncate(pgn, node, error) : status;
}

fpl_status record_write(record *kept, const fpl_game *game, fpl_pgn_write_flags flags, buffer *out, fpl_error *error) {
    fpl_outcome outcome = fpl_game_outcome(game);
    const char *ending = outcome.termination == FPL_ONGOING ? NULL : fpl_termination_name(outcome.termination);
    size_t length = 0;
    fpl_status status = follow_line(kept->pgn, fpl_game_position(game), error);
    if (status == FPL_OK) status = fpl_pgn_game_set_tag(kept->pgn, "Result", fpl_outcome_result(outcome), error);
    if (status == FPL_OK) status = fpl_pgn_game_set_tag(kept->pgn, "Ending", ending, error);
    if (status == FPL_OK) status = fpl_pgn_game_write(kept->pgn, flags, NULL, 0, &length, error);
    if (status == FPL_OK)
        status = fpl_pgn_game_write(kept->pgn, flags, buffer_reserve(out, length), length + 1, &length, error);
    if (status == FPL_OK) out->length += length;
    return status;
}
