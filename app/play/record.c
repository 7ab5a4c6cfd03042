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
        status = fpl_pgn_game_read(&made->pgn, text.data, text.length, &made->keeps_its_file, error);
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
        const char *name = fpl_pgn_game_tag(kept->pgn, tag);
        options.names[colour] = name && *name && strcmp(name, "?") != 0 ? name : NULL;
    }
    fpl_status status = fpl_game_new(game, fpl_pgn_game_line(kept->pgn), &options, error);
    const char *result = fpl_pgn_game_tag(kept->pgn, "Result");
    if (status != FPL_OK || !result || fpl_game_outcome(*game).termination != FPL_ONGOING) return status;
    if (strcmp(result, "1/2-1/2") == 0) kept->keeps_its_file = false;
    if (strcmp(result, "1-0") != 0 && strcmp(result, "0-1") != 0) return FPL_OK;
    fpl_command resignation = {
        .size = sizeof resignation, .kind = FPL_COMMAND_RESIGN, .side = result[0] == '0' ? FPL_WHITE : FPL_BLACK};
    return fpl_game_apply(*game, &resignation, error);
}

fpl_status record_write(record *kept, const fpl_game *game, fpl_pgn_write_flags flags, buffer *out, fpl_error *error) {
    fpl_outcome outcome = fpl_game_outcome(game);
    const char *ending = outcome.termination == FPL_ONGOING ? NULL : fpl_termination_name(outcome.termination);
    size_t length = 0;
    fpl_status status = fpl_pgn_game_set_line(kept->pgn, fpl_game_position(game), error);
    if (status == FPL_OK) status = fpl_pgn_game_set_tag(kept->pgn, "Result", fpl_outcome_result(outcome), error);
    if (status == FPL_OK) status = fpl_pgn_game_set_tag(kept->pgn, "Ending", ending, error);
    if (status == FPL_OK) status = fpl_pgn_game_write(kept->pgn, flags, NULL, 0, &length, error);
    if (status == FPL_OK)
        status = fpl_pgn_game_write(kept->pgn, flags, buffer_reserve(out, length), length + 1, &length, error);
    if (status == FPL_OK) out->length += length;
    return status;
}
