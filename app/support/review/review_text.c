#include "support/review/review_text.h"

#include "support/base/words.h"
#include "support/chess/chess_text.h"
#include "support/chess/turn_progress.h"
#include "support/engine/engine.h"

#include <math.h>

static const struct {
    const char *title, *sign, *name, *plural;
} grades[GRADES] = {{"Sound", "", "sound", ""},
                    {"Inaccuracy", "?!", "inaccuracy", "inaccuracies"},
                    {"Mistake", "?", "mistake", "mistakes"},
                    {"Blunder", "??", "blunder", "blunders"}};

const char *grade_title(fpl_grade grade) {
    return grades[grade].title;
}

const char *grade_sign(fpl_grade grade) {
    return grades[grade].sign;
}

static fpl_position *after_played(const fpl_position *position, const fpl_review *review) {
    fpl_position *after = copy_position(position);
    play_parts(after, (whole_turn){review->played.moves, review->played_parts});
    return after;
}

static void add_refutation(buffer *out, fpl_notation notation, const fpl_position *position, const fpl_review *review,
                           const char *before, const char *after) {
    if (review->refutation_plies == 0) return;
    fpl_position *start = after_played(position, review);
    buffer_add(out, before);
    add_numbered_moves(out, notation, start, review->played.moves + review->played_parts, review->refutation_plies);
    buffer_add(out, after);
    fpl_position_free(start);
}

static turn_name better_turn(fpl_notation notation, const fpl_position *position, const fpl_review *review) {
    return turn_in(notation, position, (whole_turn){review->best.moves, review->best_parts});
}

/* The refutation stands beside the reason if it shows it, and otherwise at the end. */
static void add_sentences(buffer *out, fpl_notation notation, const fpl_position *position, const fpl_review *review,
                          bool names_better) {
    fpl_colour mover = fpl_position_turn(position);
    bool shows_reason = review->explanation.kind == FPL_EXPLANATION_ALLOWS;
    buffer_printf(out, "%s (%s to %s)", grade_title(review->grade), line_score_text(&review->best, mover).text,
                  line_score_text(&review->played, mover).text);
    if (*review->text) buffer_printf(out, ": %s", review->text);
    if (shows_reason) add_refutation(out, notation, position, review, " (", ")");
    buffer_add(out, ".");
    if (names_better) buffer_printf(out, " %s was better.", better_turn(notation, position, review).text);
    if (!shows_reason) add_refutation(out, notation, position, review, " Now ", " follows.");
}

void add_verdict(buffer *out, fpl_notation notation, const fpl_position *position, const fpl_review *review) {
    add_sentences(out, notation, position, review, false);
}

void add_verdict_and_better(buffer *out, fpl_notation notation, const fpl_position *position,
                            const fpl_review *review) {
    add_sentences(out, notation, position, review, true);
}

void add_report_card(buffer *out, fpl_notation notation, const game_review *reviewed, fpl_colour side) {
    report_card card = report_card_of(reviewed, side);
    if (card.moves > 0) buffer_printf(out, "accuracy %.0f%%; ", card.accuracy);
    for (fpl_grade grade = FPL_GRADE_INACCURACY; grade < GRADES; grade++)
        buffer_printf(out, "%zu %s%s", card.grades[grade],
                      card.grades[grade] == 1 ? grades[grade].name : grades[grade].plural,
                      grade + 1 < GRADES ? ", " : " in ");
    buffer_printf(out, "%zu move%s", card.moves, plural(card.moves));
    if (card.worst == SIZE_MAX) return;
    const reviewed_turn *worst = &reviewed->turns[card.worst];
    fpl_position *before = position_after(reviewed->game, worst->ply);
    buffer_add(out, "; worst ");
    add_numbered_moves(out, notation, before, worst->review->played.moves, worst->parts);
    buffer_add(out, grade_sign(worst->review->grade));
    fpl_position_free(before);
}

#ifdef HAVE_JANSSON
static json_t *json_refutation(const fpl_position *position, const fpl_review *review) {
    json_t *turns = json_array();
    fpl_position *walker = after_played(position, review);
    const fpl_move *moves = review->played.moves + review->played_parts;
    for (size_t i = 0; i < review->refutation_plies;) {
        whole_turn next = first_turn_of(walker, moves + i, review->refutation_plies - i);
        json_array_append_new(turns, json_string(turn_in(FPL_NOTATION_SAN, walker, next).text));
        i += play_parts(walker, next);
    }
    fpl_position_free(walker);
    return turns;
}

json_t *json_review(const fpl_position *position, const fpl_review *review) {
    turn_name played = turn_in(FPL_NOTATION_SAN, position, (whole_turn){review->played.moves, review->played_parts});
    return json_pack("{ss ss ss so ss?}", "san", played.text, "grade", grades[review->grade].name, "best",
                     better_turn(FPL_NOTATION_SAN, position, review).text, "refutation",
                     json_refutation(position, review), "reason", *review->text ? review->text : NULL);
}

json_t *json_report_card(const game_review *reviewed, fpl_colour side) {
    report_card card = report_card_of(reviewed, side);
    if (card.moves == 0) return json_null();
    json_t *made = json_pack("{si sI}", "accuracy", (int)lround(card.accuracy), "moves", (json_int_t)card.moves);
    for (fpl_grade grade = FPL_GRADE_INACCURACY; grade < GRADES; grade++)
        json_object_set_new(made, grades[grade].plural, json_integer((json_int_t)card.grades[grade]));
    return made;
}
#endif
