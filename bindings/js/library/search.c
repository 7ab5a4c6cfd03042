/* The engine and the coach. */
#include "exchange.h"

IMPORT(now) double now(void);

/* Hands over the record that was last closed, while the search goes on. */
IMPORT(report_progress) void report_progress(void);

static uint64_t milliseconds(void *context) {
    (void)context;
    return (uint64_t)now();
}

/* How many of the line's moves make its first turn. */
static size_t first_turn_length(fpl_position *position, const fpl_search_line *line) {
    size_t count = 0;
    while (count < line->length && fpl_position_play(position, line->moves[count], NULL) == FPL_OK) {
        count++;
        if (fpl_position_parts_played(position) == 0) break;
    }
    for (size_t i = 0; i < count; i++) fpl_position_undo(position);
    return count;
}

static void put_line(const char *key, const fpl_search_line *line) {
    open_record(key);
    put_moves("moves", line->moves, line->length);
    put_number("centipawns", line->centipawns);
    put_number("mate", line->mate);
    put_number("depth", line->depth);
    open_list("wdl");
    put_number(NULL, line->win_permille);
    put_number(NULL, line->draw_permille);
    put_number(NULL, 1000 - line->win_permille - line->draw_permille);
    close_value();
    close_value();
}

static void put_result(fpl_position *position, const fpl_search_result *result) {
    open_record(NULL);
    put_number("parts", result->line_count > 0 ? (double)first_turn_length(position, result->lines) : 0);
    open_list("lines");
    for (size_t i = 0; i < result->line_count; i++) put_line(NULL, &result->lines[i]);
    close_value();
    put_number("nodes", (double)result->nodes);
    put_number("time", (double)result->milliseconds);
    close_value();
}

static void put_progress(void *position, const fpl_search_result *so_far) {
    put_result(position, so_far);
    report_progress();
}

/* `file` is NULL for the built-in ones. */
static fpl_weights *weights_from(const fpl_position *position, const uint8_t *file, size_t length) {
    fpl_weights *weights = NULL;
    check(file ? fpl_weights_read(&weights, file, length, NULL, &failure)
               : fpl_weights_new(&weights, fpl_position_variant(position), NULL, &failure));
    return weights;
}

/* The moves of `turns` are those of `turn_count` turns, one after another. */
EXPORT void search(fpl_position *position, uint32_t depth, double nodes, double time, uint32_t mate, double clock,
                   double increment, uint32_t moves_to_go, size_t lines, uint32_t level, uint32_t elo, double seed,
                   const fpl_move *turns, size_t move_count, const size_t *turn_lengths, size_t turn_count,
                   const uint8_t *file, size_t file_length, bool reports) {
    (void)move_count;
    fpl_weights *weights = weights_from(position, file, file_length);
    fpl_search_options options = {.size = sizeof options, .milliseconds = milliseconds};
    fpl_search_limits limits = {.size = sizeof limits,
                                .depth = depth,
                                .mate = mate,
                                .nodes = (uint64_t)nodes,
                                .move_ms = (uint64_t)time,
                                .clock_ms = (uint64_t)clock,
                                .increment_ms = (uint64_t)increment,
                                .moves_to_go = moves_to_go,
                                .root_moves = turns,
                                .root_move_count = turn_count,
                                .root_turn_lengths = turn_lengths,
                                .lines = lines,
                                .level = level,
                                .elo = elo,
                                .weights = weights,
                                .seed = (uint64_t)seed,
                                .progress = reports ? put_progress : NULL,
                                .context = position};
    fpl_search *engine = NULL;
    const fpl_search_result *result = NULL;
    check(fpl_search_new(&engine, &options, &failure));
    check(fpl_search_prepare(engine, position, &limits, &failure));
    check(fpl_search_run(engine, &result, &failure));
    put_result(position, result);
    fpl_search_free(engine);
    fpl_weights_free(weights);
}

EXPORT void evaluate(const fpl_position *position, const uint8_t *file, size_t file_length) {
    fpl_weights *weights = weights_from(position, file, file_length);
    size_t count = 0;
    do
        check(fpl_weights_evaluate(weights, position, room.data, room.size / sizeof(fpl_evaluation_term), &count,
                                   &failure));
    while (widen(&room, count, sizeof(fpl_evaluation_term)));
    fpl_weights_free(weights);
    const fpl_evaluation_term *terms = room.data;
    open_record(NULL);
    for (size_t i = 0; i < count; i++) put_number(terms[i].name, terms[i].centipawns);
    close_value();
}

/* The coach. A line arrives as its moves, its centipawns and its mate. */

EXPORT double coach_winning_chances(int32_t centipawns, int32_t mate) {
    return fpl_coach_winning_chances(&(fpl_search_line){.centipawns = centipawns, .mate = mate});
}

EXPORT fpl_grade coach_grade(fpl_position *position, const fpl_move *moves, size_t length, int32_t centipawns,
                             int32_t mate, const fpl_move *best_moves, size_t best_length, int32_t best_centipawns,
                             int32_t best_mate) {
    size_t parts = first_turn_length(position, &(fpl_search_line){.moves = moves, .length = length});
    size_t shared = 0;
    while (shared + 1 < parts && shared < best_length && moves[shared] == best_moves[shared]) shared++;
    return fpl_coach_grade(
        &(fpl_search_line){moves + shared, length - shared, centipawns, .mate = mate},
        &(fpl_search_line){best_moves + shared, best_length - shared, best_centipawns, .mate = best_mate});
}

/* Its moves come from `refutation` if it says what is allowed, and otherwise from `line`. */
static void put_explanation(const char *key, const fpl_explanation *explanation, const char *text, const fpl_move *line,
                            const fpl_move *refutation) {
    open_record(key);
    put_number("kind", explanation->kind);
    put_number("motif", explanation->motif);
    put_number("supportingMotif", explanation->supporting_motif);
    put_moves("moves", explanation->kind == FPL_EXPLANATION_ALLOWS ? refutation : line, explanation->plies);
    put_text("text", text);
    close_value();
}

EXPORT void coach_explain_line(const fpl_position *position, const fpl_move *moves, size_t length, int32_t centipawns,
                               int32_t mate) {
    fpl_search_line line = {moves, length, centipawns, .mate = mate};
    fpl_explanation explanation;
    do check(fpl_coach_explain_line(position, &line, &explanation, room.data, room.size, &failure));
    while (widen(&room, explanation.text_length + 1, 1));
    put_explanation(NULL, &explanation, room.data, moves, NULL);
}

EXPORT void coach_explain_mistake(fpl_position *position, const fpl_move *moves, size_t length, int32_t centipawns,
                                  int32_t mate, const fpl_move *best_moves, size_t best_length, int32_t best_centipawns,
                                  int32_t best_mate) {
    fpl_search_line played = {moves, length, centipawns, .mate = mate};
    fpl_search_line best = {best_moves, best_length, best_centipawns, .mate = best_mate};
    fpl_explanation explanation;
    do check(fpl_coach_explain_mistake(position, &played, &best, &explanation, room.data, room.size, &failure));
    while (widen(&room, explanation.text_length + 1, 1));
    put_explanation(NULL, &explanation, room.data, best_moves, moves + first_turn_length(position, &played));
}

EXPORT void coach_hint(const fpl_position *position, const fpl_move *moves, size_t length, int32_t centipawns,
                       int32_t mate) {
    fpl_search_line line = {moves, length, centipawns, .mate = mate};
    size_t written = 0;
    do check(fpl_coach_hint(position, &line, room.data, room.size, &written, &failure));
    while (widen(&room, written + 1, 1));
    put_text(NULL, room.data);
}

EXPORT void coach_review(const fpl_position *position, const fpl_move *turn, size_t parts, uint32_t depth, double nodes,
                         double time, const uint8_t *file, size_t file_length) {
    fpl_weights *weights = weights_from(position, file, file_length);
    fpl_search_options clock = {.size = sizeof clock, .milliseconds = milliseconds};
    fpl_review_options options = {.size = sizeof options,
                                  .depth = depth,
                                  .nodes = (uint64_t)nodes,
                                  .move_ms = (uint64_t)time,
                                  .weights = weights};
    fpl_review *review = NULL;
    check(fpl_search_new(&options.search, &clock, &failure));
    check(fpl_coach_review(&review, position, turn, parts, &options, &failure));
    open_record(NULL);
    put_number("grade", review->grade);
    put_number("loss", review->loss);
    put_line("played", &review->played);
    put_line("best", &review->best);
    put_moves("refutation", review->played.moves + parts, review->refutation_plies);
    const fpl_search_line *explained = review->grade == FPL_GRADE_SOUND ? &review->played : &review->best;
    put_explanation("explanation", &review->explanation, review->text, explained->moves, review->played.moves + parts);
    close_value();
    fpl_review_free(review);
    fpl_search_free(options.search);
    fpl_weights_free(weights);
}
