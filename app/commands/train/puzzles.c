/* Exercises from a file of puzzles, chosen by theme and rating. */
#include "commands/train/source.h"
#include "support/base/error.h"
#include "support/base/words.h"
#include "support/chess/chess_text.h"
#include "support/cli/report.h"
#include "support/cli/suggest.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS_AT_A_TIME = 20000, ROWS_FOR_THEMES = 5000, MOST_THEME_BYTES = 4096, NEAR_RATING = 100, MOST_RATING = 9999 };

/* 1200..1600, 1200-1600, 2000.., ..900, or one number for those near it. */
static bool read_range(const char *text, rating_range *range) {
    char least[8];
    size_t length = strcspn(text, ".-");
    const char *most = text + length + (starts_with(text + length, "..") ? 2 : text[length] == '-');
    *range = (rating_range){0, MOST_RATING};
    if (length >= sizeof least || (length == 0 && !*most)) return false;
    snprintf(least, sizeof least, "%.*s", (int)length, text);
    if (length > 0 && !read_whole_number(least, 0, MOST_RATING, &range->least)) return false;
    if (!text[length])
        *range =
            (rating_range){range->least > NEAR_RATING ? range->least - NEAR_RATING : 0, range->least + NEAR_RATING};
    return !*most || read_whole_number(most, range->least, MOST_RATING, &range->most);
}

int choose_ratings(exercise_source *self) {
    const arguments *given = self->settings.given;
    for (const char *text; (text = option_text_at(given, "rating", self->rating_count)); self->rating_count++) {
        self->ratings = resize_array(self->ratings, self->rating_count + 1, sizeof *self->ratings);
        if (!read_range(text, &self->ratings[self->rating_count]))
            return report_usage(given, "--rating must be such as 1500, 1200..1600 or 2000.., up to %d, not '%s'",
                                MOST_RATING, text);
    }
    return EXIT_DONE;
}

static bool has_rating(const exercise_source *self, uint32_t rating) {
    for (size_t i = 0; i < self->rating_count; i++)
        if (rating > 0 && rating >= self->ratings[i].least && rating <= self->ratings[i].most) return true;
    return self->rating_count == 0;
}

/* The first of the wanted themes that is not among them, or NULL. */
static const char *missing_theme(const char *themes, const char *wanted, size_t *length) {
    for (; *(wanted += strspn(wanted, " ,")); wanted += *length) {
        *length = strcspn(wanted, " ,");
        if (!has_theme(themes, wanted, *length)) return wanted;
    }
    return NULL;
}

static bool has_themes(const exercise_source *self, const char *themes) {
    size_t count = 0;
    size_t length = 0;
    for (const char *wanted; (wanted = option_text_at(self->settings.given, "theme", count)); count++)
        if (!missing_theme(themes, wanted, &length)) return true;
    return count == 0;
}

static void note_themes(buffer *seen, const char *themes) {
    size_t length = 0;
    while (seen->length < MOST_THEME_BYTES && (themes = missing_theme(buffer_text(seen), themes, &length)))
        buffer_printf(seen, "%.*s ", (int)length, themes);
}

static fpl_status make_exercise(const exercise_source *self, const puzzle *given, exercise *made, fpl_error *error) {
    fpl_position *end = NULL;
    size_t start = 0;
    if (play_puzzle(given, self->settings.choice.variant, &end, &start, error) != FPL_OK) return error->status;
    size_t plies = fpl_position_plies(end) - start;
    if (plies > MOST_KEPT_PLIES) {
        fpl_position_free(end);
        set_error(error, FPL_ERROR_LIMIT, "A solution has at most %d plies", MOST_KEPT_PLIES);
        error->line = given->line;
        error->column = 1;
        return FPL_ERROR_LIMIT;
    }
    *made = (exercise){position_after(end, start), {.score.length = plies}, plies, .place = given->line};
    for (size_t i = 0; i < plies; i++) made->solution.moves[i] = fpl_position_move_at(end, start + i);
    if (*given->id)
        buffer_printf(&made->title, "Puzzle %s", given->id);
    else
        buffer_printf(&made->title, "Line %" PRIu64, given->line);
    if (given->rating > 0) buffer_printf(&made->title, ", rated %" PRIu32, given->rating);
    buffer_add(&made->themes, given->themes);
    fpl_position_free(end);
    return FPL_OK;
}

fpl_status seek_puzzle(exercise_source *self, exercise *found, fpl_error *error) {
    for (size_t rows = 0; rows < ROWS_AT_A_TIME && !found->position; rows++) {
        puzzle next;
        fpl_status status = read_puzzle(self->puzzles, &next, error);
        if (status == FPL_END || status == FPL_ERROR_IO) return status;
        self->place = next.line;
        if (next.line < self->first) continue;
        self->has_seen_rating |= next.rating > 0;
        if (status == FPL_OK && next.line - self->first < ROWS_FOR_THEMES) note_themes(&self->themes_seen, next.themes);
        if (status == FPL_OK && has_rating(self, next.rating) && has_themes(self, next.themes))
            status = make_exercise(self, &next, found, error);
        if (status != FPL_OK) self->faults.report(self->faults.context, error, false);
    }
    return FPL_OK;
}

int report_no_puzzle(const exercise_source *self) {
    const arguments *given = self->settings.given;
    const char *seen = buffer_text(&self->themes_seen);
    const char *unknown = NULL;
    size_t length = 0;
    for (size_t i = 0; !unknown && option_text_at(given, "theme", i); i++)
        unknown = missing_theme(seen, option_text_at(given, "theme", i), &length);
    bool has_rows = self->place >= self->first;
    if (has_rows && ((unknown && !*seen) || (self->rating_count > 0 && !self->has_seen_rating)))
        return report("%s gives its puzzles no %s", self->path, unknown && !*seen ? "themes" : "ratings");
    if (!unknown || !*seen) {
        bool has_filter = option_given(given, "theme") || self->rating_count > 0 || self->first > 1;
        return report("%s has no puzzle%s", self->path, has_filter ? " such as the options ask for" : "");
    }
    char typed[64];
    snprintf(typed, sizeof typed, "%.*s", (int)length, unknown);
    suggestion guess = {.typed = typed};
    char *words = copy_text(seen);
    char *rest = NULL;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) suggest(&guess, word);
    if (guess.best)
        report("no puzzle was found with the theme '%s'. Did you mean '%s'?", typed, guess.best);
    else
        report("no puzzle was found with the theme '%s'. The file has: %.*s", typed, (int)strlen(seen) - 1, seen);
    free(words);
    return EXIT_BAD_INPUT;
}
