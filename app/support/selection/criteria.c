#include "support/selection/criteria.h"

#include "support/chess/chess_text.h"
#include "support/chess/given_moves.h"
#include "support/cli/report.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define TESTS_OF_TAGS "player opponent white black rating date result tag"
#define TESTS_OF_MOVES "eco opening moves plies ending material white-material pattern either-pattern"

const option_spec criteria_options[] = {
    {"player", 0, "NAME", "Either player's name contains this.", .repeat = REPEAT_ADDS},
    {"opponent", 0, "NAME", "The --player's opponent's name contains this.", .repeat = REPEAT_ADDS, .needs = "player"},
    {"white", 0, "NAME", "White's name contains this.", .repeat = REPEAT_ADDS},
    {"black", 0, "NAME", "Black's name contains this.", .repeat = REPEAT_ADDS},
    {"names", 0, "HOW", "With whole, these names are whole words: Tal is not Rozentalis. The default is part.",
     CHOICES("whole", "part"), .ignored_without = "player white black"},
    {"side", 0, "SIDE", "The --player has white or black.", CHOICES("white", "black"), .repeat = REPEAT_ADDS,
     .needs = "player"},
    {"rating", 0, "RANGE", "Both ratings, or the --player's, lie in 2400.. or 1500..1800.", .repeat = REPEAT_ADDS},
    {"date", 0, "RANGE", "Played in 1972, 2020.05.. or 1990..1999.", .repeat = REPEAT_ADDS},
    {"result", 0, "LIST", "1-0, 0-1, draw or *; for the --player, win or loss. Join several with commas.",
     CHOICES("1-0", "0-1", "1/2-1/2", "draw", "*", "win", "loss"), .repeat = REPEAT_ADDS},
    {"eco", 0, "RANGE", "The opening's code is C42, B2 or B20..B99.", .repeat = REPEAT_ADDS},
    {"opening", 0, "NAME", "The opening's name contains this.", .repeat = REPEAT_ADDS},
    {"moves", 0, "RANGE", "The main line has ..25 or 40..60 moves.", .repeat = REPEAT_ADDS},
    {"plies", 0, "RANGE", "The same in half moves.", .repeat = REPEAT_ADDS},
    {"ending", 0, "LIST", "checkmate, stalemate, resignation, timeout, agreement, abandoned and so on.",
     CHOICES("ongoing", "checkmate", "variant", "insufficient_material", "stalemate", "seventy_five_moves",
             "fivefold_repetition", "fifty_moves", "threefold_repetition", "resignation", "timeout", "agreement",
             "other_board", "abandoned", "adjudication", "rules_infraction", "death", "emergency", "other"),
     .repeat = REPEAT_ADDS},
    {"tag", 0, "TEST",
     "NAME, NAME=VALUE, NAME!=VALUE, NAME~PART or 'WhiteElo>2000'. All must hold, but any one = of a name.",
     .repeat = REPEAT_ADDS},
    {"material", 0, "PIECES", "At some time the board holds just KRPvKR, or 'KR+P*vKR+P*', either way round.",
     .repeat = REPEAT_ADDS},
    {"white-material", 0, "PIECES", "The same, with White's pieces first.", .repeat = REPEAT_ADDS},
    {"lasting", 0, "N", "That material stays for N more plies.", .needs = "material white-material"},
    {"pattern", 0, "RANKS", "At some time the board fits a FEN's ranks with wildcards: '*k?/*/*/*/???P*/*/*/*K?'.",
     .repeat = REPEAT_ADDS},
    {"either-pattern", 0, "RANKS", "The same, or with the colours swapped.", .repeat = REPEAT_ADDS},
    {"fen", 0, "FEN", "The main line reaches this position, by any order of moves.", .repeat = REPEAT_ADDS},
    {"line", 0, "MOVES", "The same for the position after these moves, from the start or --fen.",
     .repeat = REPEAT_ADDS},
    {"fix-results", 0, NULL, "First give each game that ends on the board, as by mate, the board's result."},
    {"unique", 0, NULL, "Leave out a game whose players, moves and result have come before."},
    {"unique-moves", 0, NULL, "Leave out a game whose moves have come before."},
    {"invert", 0, NULL, "Choose the games that would be left out instead: with --unique, the duplicates."},
    {"limit", 0, "N", "Stop after N games."},
    {0},
};

static bool has_word(const char *words, char separator, const char *word) {
    for (size_t length = strlen(word); words; words = strchr(words, separator)) {
        words += strspn(words, (char[]){separator, ' ', '\0'});
        if (strncasecmp(words, word, length) == 0 && strchr(", ", words[length])) return true;
    }
    return false;
}

static int add_tests(const arguments *given, criteria *wanted) {
    for (size_t i = 0; i < given->option_count; i++) {
        const char *name = given->options[i].spec->name;
        const char *value = given->options[i].value;
        bool is_of_tags = has_word(TESTS_OF_TAGS, ' ', name);
        if (!is_of_tags && !has_word(TESTS_OF_MOVES " side names lasting", ' ', name)) continue;
        wanted->looks_at_tags |= is_of_tags;
        wanted->looks_past_positions = true;
        fpl_error error;
        if (fpl_query_add(wanted->query, name, value, &error) != FPL_OK)
            return report_usage(given, "--%s: %s", name, error.message);
        if (!*value) report("warning: --%s is empty, so any name passes", name);
        if (strcmp(name, "result") == 0 && (has_word(value, ',', "win") || has_word(value, ',', "loss")) &&
            !option_given(given, "player"))
            return report_usage(given, "--result win and --result loss need a --player");
    }
    return EXIT_DONE;
}

static bool has_test(const arguments *given) {
    for (size_t i = 0; i < given->option_count; i++)
        if (has_word(TESTS_OF_TAGS " " TESTS_OF_MOVES " fen line unique unique-moves", ' ',
                     given->options[i].spec->name))
            return true;
    return false;
}

static size_t count_words(const char *text) {
    size_t count = 0;
    for (; *(text += strspn(text, " ")); text += strcspn(text, " ")) count++;
    return count;
}

static void keep_position(criteria *wanted, fpl_position *position, fpl_query_position_flags flags) {
    require_memory(fpl_query_add_position(wanted->query, position, flags, NULL));
    wanted->positions = resize_array(wanted->positions, wanted->position_count + 1, sizeof *wanted->positions);
    wanted->positions[wanted->position_count++] = (wanted_position){position, flags != 0};
}

/* The line may be NULL. */
static int add_position(const position_choice *start, const char *line, criteria *wanted) {
    fpl_position *position = NULL;
    fpl_error error;
    if (open_position(start, "--fen", &position, &error) != FPL_OK) return EXIT_BAD_INPUT;
    bool is_legal = !line || play_line(position, line, strlen(line), &error) == FPL_OK;
    fpl_query_position_flags flags = start->fen && count_words(start->fen) < 3 ? FPL_QUERY_PIECES_ONLY : 0;
    keep_position(wanted, position, flags);
    return is_legal ? EXIT_DONE : report_error("--line", &error);
}

/* Each --line is played from each --fen. */
static int add_positions(const arguments *given, position_choice start, criteria *wanted) {
    int status = EXIT_DONE;
    if (!option_given(given, "fen") && !option_given(given, "line")) return status;
    for (size_t i = 0; status == EXIT_DONE && ((start.fen = option_text_at(given, "fen", i)) || i == 0); i++) {
        const char *line = NULL;
        for (size_t j = 0; status == EXIT_DONE && ((line = option_text_at(given, "line", j)) || j == 0); j++)
            status = add_position(&start, line, wanted);
    }
    return status;
}

static void name_opening(void *source, fpl_pgn_game *game, const char **eco, const char **name) {
    fpl_opening played = opening_of(source, game, final_position(game));
    *eco = played.eco;
    *name = played.name;
}

int check_openings(criteria *wanted) {
    return has_openings(wanted->openings.book) ? require_openings(wanted->openings.book) : EXIT_DONE;
}

static int make_query(const arguments *given, const position_choice *choice, criteria *wanted) {
    fpl_query_options options = {
        .size = sizeof options, .variant = choice->variant, .name_opening = name_opening, .context = &wanted->openings};
    require_memory(fpl_query_new(&wanted->query, &options, NULL));
    return add_tests(given, wanted);
}

int choose_criteria(const arguments *given, const position_choice *choice, criteria *wanted) {
    *wanted = (criteria){.openings.overrides_tags = option_given(given, "openings")};
    if (option_given(given, "invert") && !has_test(given)) report("warning: --invert with no test chooses no game");
    int status = make_query(given, choice, wanted);
    if (status == EXIT_DONE) status = choose_openings(given, &wanted->openings.book);
    if (status == EXIT_DONE && (option_given(given, "eco") || option_given(given, "opening")))
        status = check_openings(wanted);
    return status == EXIT_DONE ? add_positions(given, *choice, wanted) : status;
}

static void free_query(criteria *wanted) {
    fpl_query_free(wanted->query);
    while (wanted->position_count > 0) fpl_position_free(wanted->positions[--wanted->position_count].position);
}

void criteria_move_to(criteria *wanted, const scan_settings *settings, const fpl_position *position) {
    free_query(wanted);
    (void)make_query(settings->given, &settings->choice, wanted);
    keep_position(wanted, copy_position(position), 0);
}

void criteria_free(criteria *wanted) {
    free_query(wanted);
    free(wanted->positions);
    if (wanted->openings.book) opening_book_free(wanted->openings.book);
}
