/* Input: a line that names a variant, then all that an outside engine says. This file takes the place of
 * support/system/process.c in the link, so no program is started. */
#include "players/player.h"
#include "support/fuzz.h"
#include "support/system/process.h"

struct process {
    span rest;
    buffer line;
};

static process engine;

process *process_start(char *const *words) {
    (void)words;
    return &engine;
}

process *process_fork(void (*run)(const char *argument), const char *argument) {
    (void)run, (void)argument;
    return NULL;
}

process_status process_write(process *self, const char *text, int64_t deadline) {
    (void)self, (void)deadline;
    REQUIRE(*text == '\0' || text[strlen(text) - 1] == '\n');
    return PROCESS_OK;
}

process_status process_read(process *self, const char **line, int64_t deadline) {
    (void)deadline;
    if (self->rest.length == 0) return PROCESS_ENDED;
    span next = next_line(&self->rest);
    buffer_free(&self->line);
    buffer_add_bytes(&self->line, next.text, next.length);
    *line = buffer_text(&self->line);
    return PROCESS_OK;
}

void process_end(process *self, buffer *ending) {
    if (self) buffer_free(&self->line);
    if (ending) buffer_add(ending, "has left");
}

/* Every line is legal and starts with another move, and the chosen move's comes first. */
static void check_result(fpl_position *position, const fpl_search_result *result, size_t wanted) {
    REQUIRE(result->line_count >= 1 && result->line_count <= wanted);
    for (size_t i = 0; i < result->line_count; i++) {
        const fpl_search_line *line = &result->lines[i];
        REQUIRE(line->length > 0 && (line->moves[0] == result->move) == (i == 0));
        REQUIRE(line->depth >= 0 && abs(line->centipawns) <= FPL_MATE_CENTIPAWNS);
        for (size_t earlier = 0; earlier < i; earlier++) REQUIRE(result->lines[earlier].moves[0] != line->moves[0]);
        fpl_error error;
        for (size_t ply = 0; ply < line->length; ply++)
            REQUIRE_OK(fpl_position_play(position, line->moves[ply], &error), &error);
        for (size_t ply = 0; ply < line->length; ply++) fpl_position_undo(position);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    engine.rest = (span){(const char *)data, size};
    fpl_position *position = NULL;
    fpl_error error;
    REQUIRE_OK(fpl_position_new(&position, next_variant(&engine.rest), NULL, &error), &error);
    player_spec spec;
    REQUIRE_OK(player_spec_read(&spec, size % 4 == 0 ? "uci:/none,Hash=16" : "uci:/none", &error), &error);

    player *opponent = NULL;
    const fpl_search_result *result = NULL;
    player_limits limits = {.depth = 1, .lines = 3};
    fpl_status status = player_open(&opponent, &spec, &error);
    if (status == FPL_OK) {
        check_printable(player_name(opponent));
        status = player_analyse(opponent, position, &limits, &result, &error);
        if (status == FPL_OK) check_result(position, result, limits.lines);
        player_close(opponent);
    }
    REQUIRE(status == FPL_OK || (error.status == status && error.message[0] != '\0'));
    player_spec_free(&spec);
    fpl_position_free(position);
    return 0;
}
