/* Measures how often the coach names the theme of a Lichess puzzle. The engine gets the position after the opponent's
 * move, and never sees the solution.
 *
 * usage: fairply_puzzles CSV odd|even|all NODES [list] */
#include "support/base/error.h"
#include "support/chess/puzzle_file.h"
#include "support/cli/report.h"
#include "support/engine/engine.h"

#include <fairply/coach.h>
#include <fairply/notation.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const measured[] = {"mate", "fork", "pin", "skewer", "hangingPiece"};

/* The motifs that a puzzle's tag can bear out. */
enum { MOTIFS = FPL_MOTIF_PROMOTION + 1 };

static const char *const tags[MOTIFS] = {
    [FPL_MOTIF_MATE] = "mate",
    [FPL_MOTIF_BACK_RANK_MATE] = "backRankMate",
    [FPL_MOTIF_SMOTHERED_MATE] = "smotheredMate",
    [FPL_MOTIF_HANGING_PIECE] = "hangingPiece",
    [FPL_MOTIF_FORK] = "fork",
    [FPL_MOTIF_PIN] = "pin",
    [FPL_MOTIF_SKEWER] = "skewer",
    [FPL_MOTIF_DISCOVERED_ATTACK] = "discoveredAttack",
    [FPL_MOTIF_TRAPPED_PIECE] = "trappedPiece",
    [FPL_MOTIF_PROMOTION] = "promotion",
};

typedef struct explanation {
    fpl_motif theme; /* FPL_MOTIF_NONE for one that has no tag */
    bool names_pin;
    char text[256];
} explanation;

typedef struct tally {
    size_t puzzles, named, other_tag, untagged;
} tally;

typedef struct trial {
    fpl_search *search;
    fpl_search_limits limits;
    bool lists;
    tally by_theme[COUNT_OF(measured)], overall;
    size_t said[MOTIFS], borne_out[MOTIFS];
} trial;

static const char *motif_name(fpl_motif theme) {
    return tags[theme] ? tags[theme] : "other or none";
}

static bool has_word(const char *words, const char *word) {
    return has_theme(words, word, strlen(word));
}

static bool bears_out(const char *themes, fpl_motif theme) {
    if (theme == FPL_MOTIF_DISCOVERED_ATTACK &&
        (has_word(themes, "discoveredCheck") || has_word(themes, "doubleCheck")))
        return true;
    return tags[theme] && has_word(themes, tags[theme]);
}

static bool names(const explanation *told, const char *tag) {
    if (told->names_pin && strcmp(tag, tags[FPL_MOTIF_PIN]) == 0) return true;
    fpl_motif theme = told->theme;
    if (theme == FPL_MOTIF_BACK_RANK_MATE || theme == FPL_MOTIF_SMOTHERED_MATE) theme = FPL_MOTIF_MATE;
    return tags[theme] && strcmp(tags[theme], tag) == 0;
}

static void add_to(tally *row, bool is_named, const char *themes, const explanation *told) {
    row->puzzles++;
    row->named += is_named;
    row->other_tag += !is_named && bears_out(themes, told->theme);
    row->untagged += (tags[told->theme] && !bears_out(themes, told->theme)) ||
                     (told->names_pin && !bears_out(themes, FPL_MOTIF_PIN));
}

static void list(const puzzle *given, const fpl_position *position, const fpl_search_line *line,
                 const explanation *told) {
    buffer moves = {0};
    add_numbered_moves(&moves, FPL_NOTATION_SAN, position, line->moves, line->length);
    printf("%s\t%s\t%s\t%s\t%s\n", given->id, given->themes, motif_name(told->theme), told->text, buffer_text(&moves));
    buffer_free(&moves);
}

static fpl_status explain(const fpl_position *position, const fpl_search_line *line, explanation *told,
                          fpl_error *error) {
    fpl_explanation found = {0};
    fpl_status status = fpl_coach_explain_line(position, line, &found, told->text, sizeof told->text, error);
    told->theme = found.motif < MOTIFS && tags[found.motif] ? found.motif : FPL_MOTIF_NONE;
    told->names_pin = found.supporting_motif == FPL_MOTIF_PIN;
    return status;
}

static fpl_status judge(trial *run, const puzzle *given, const fpl_position *position, const fpl_search_line *line,
                        fpl_error *error) {
    explanation told;
    fpl_status status = explain(position, line, &told, error);
    if (status != FPL_OK) return status;
    const char *themes = given->themes;
    bool names_any = false;
    for (size_t i = 0; i < COUNT_OF(measured); i++) {
        if (!has_word(themes, measured[i])) continue;
        add_to(&run->by_theme[i], names(&told, measured[i]), themes, &told);
        names_any = names_any || names(&told, measured[i]);
    }
    add_to(&run->overall, names_any, themes, &told);
    run->said[told.theme]++;
    run->borne_out[told.theme] += bears_out(themes, told.theme);
    run->said[FPL_MOTIF_PIN] += told.names_pin;
    run->borne_out[FPL_MOTIF_PIN] += told.names_pin && bears_out(themes, FPL_MOTIF_PIN);
    if (run->lists) list(given, position, line, &told);
    return FPL_OK;
}

static fpl_status try_puzzle(trial *run, const puzzle *given, fpl_error *error) {
    fpl_position *position = NULL;
    const fpl_search_result *result = NULL;
    size_t start = 0;
    fpl_status status = play_puzzle(given, fpl_variant_standard(), &position, &start, error);
    while (status == FPL_OK && fpl_position_plies(position) > start) fpl_position_undo(position);
    fpl_search_clear(run->search);
    if (status == FPL_OK) status = think(run->search, position, &run->limits, &result, error);
    if (status == FPL_OK && result->line_count > 0) status = judge(run, given, position, result->lines, error);
    fpl_position_free(position);
    return status;
}

static bool is_measured(const puzzle *given) {
    for (size_t i = 0; i < COUNT_OF(measured); i++)
        if (has_word(given->themes, measured[i])) return true;
    return false;
}

static fpl_status try_file(trial *run, input *stream, const char *half, fpl_error *error) {
    puzzle_file *file = puzzle_file_open(stream);
    fpl_status status = file ? FPL_OK : set_error(error, FPL_ERROR_SYNTAX, "It holds no puzzle");
    for (puzzle next; status == FPL_OK && (status = read_puzzle(file, &next, error)) == FPL_OK;)
        if (strcmp(half, next.line % 2 ? "even" : "odd") != 0 && is_measured(&next))
            status = try_puzzle(run, &next, error);
    puzzle_file_close(file);
    return status == FPL_END ? FPL_OK : status;
}

static void print_row(const char *theme, const tally *row) {
    printf("%-14s%8zu%8zu%12zu%10zu\n", theme, row->puzzles, row->named, row->other_tag, row->untagged);
}

static void print_tables(const trial *run) {
    printf("%-14s%8s%8s%12s%10s\n", "theme", "puzzles", "named", "other tag", "untagged");
    for (size_t i = 0; i < COUNT_OF(measured); i++) print_row(measured[i], &run->by_theme[i]);
    print_row("any", &run->overall);
    printf("\n%-18s%8s%8s\n", "motif", "said", "tagged");
    for (fpl_motif theme = FPL_MOTIF_NONE; theme < MOTIFS; theme++) {
        if (run->said[theme] == 0) continue;
        printf("%-18s%8zu", motif_name(theme), run->said[theme]);
        if (tags[theme]) printf("%8zu", run->borne_out[theme]);
        putchar('\n');
    }
}

int main(int count, char **words) {
    trial run = {.limits = {.size = sizeof run.limits}, .lists = count == 5 && strcmp(words[4], "list") == 0};
    if (count == 4 || run.lists) run.limits.nodes = strtoull(words[3], NULL, 10);
    if (run.limits.nodes == 0 || !has_word("odd even all", words[2])) {
        fputs("usage: fairply_puzzles CSV odd|even|all NODES [list]\n", stderr);
        return 2;
    }
    input *stream = NULL;
    fpl_error error;
    bool is_done = input_open(&stream, words[1], NULL, &error) == FPL_OK &&
                   open_search(&run.search, DEFAULT_HASH_MEGABYTES, 1, &error) == FPL_OK &&
                   try_file(&run, stream, words[2], &error) == FPL_OK;
    fpl_search_free(run.search);
    input_close(stream);
    if (!is_done) return report_error(words[1], &error);
    print_tables(&run);
    return 0;
}
