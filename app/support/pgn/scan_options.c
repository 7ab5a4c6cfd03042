#include "support/cli/report.h"
#include "support/pgn/scan.h"
#include "support/system/threads.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

const option_spec scan_options[] = {
    {"strict", 0, NULL, "Hold the files to the PGN standard, and count warnings as failure."},
    {"language", 0, "CODE", "Read piece letters of de, fr, es, ru and so on, or your own: 'K D T L S'.",
     .choice_at = language_choice},
    ENCODING_OPTION,
    ICCS_OPTION,
    {"variant", 0, "NAME", "The rules of games that have no Variant tag."},
    {"threads", 0, "N", "Read on N threads. The default is one for each core."},
    {"backend", 0, "NAME", "Replay with this back end instead of the fastest.", .choice_at = backend_choice},
    {0},
};

/* King, queen, rook, bishop and knight. */
static const char *const languages[][2] = {
    {"en", NULL},        {"cs", "K D V S J"}, {"da", "K D T L S"}, {"de", "K D T L S"},  {"es", "R D T A C"},
    {"et", "K L V O R"}, {"fi", "K D T L R"}, {"fr", "R D T F C"}, {"hu", "K V B F H"},  {"is", "K D H B R"},
    {"it", "R D T A C"}, {"nl", "K D T L P"}, {"no", "K D T L S"}, {"pl", "K H W G S"},  {"pt", "R D T B C"},
    {"ro", "R D T N C"}, {"sk", "K D V S J"}, {"sv", "K D T L S"}, {"ru", "Кр Ф Л С К"},
};

const char *language_choice(size_t index) {
    return index < COUNT_OF(languages) ? languages[index][0] : NULL;
}

/* A small letter would be taken for a file, and two pieces cannot share a letter. */
static bool are_piece_letters(const char *letters) {
    for (size_t length = 0; *(letters += strspn(letters, " ")); letters += length) {
        length = strcspn(letters, " ");
        if (!(*letters & 0x80) && (*letters < 'A' || *letters > 'Z')) return false;
        for (size_t i = 0; i < length; i++)
            if (ispunct((unsigned char)letters[i]) || isdigit((unsigned char)letters[i])) return false;
        for (const char *other = letters + length; *(other += strspn(other, " ")); other += strcspn(other, " "))
            if (strcspn(other, " ") == length && strncmp(other, letters, length) == 0) return false;
    }
    return true;
}

static int choose_language(const arguments *given, fpl_pgn_reader_options *reading) {
    const char *name = option_text(given, "language");
    if (!name) return EXIT_DONE;
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        reading->piece_letters = languages[i][1];
        if (strcasecmp(name, languages[i][0]) == 0) return EXIT_DONE;
    }
    reading->piece_letters = name;
    fpl_pgn_reader *trial = NULL;
    fpl_status status = fpl_pgn_reader_from_memory(&trial, "", 0, reading, NULL);
    fpl_pgn_reader_free(trial);
    if (status == FPL_OK && are_piece_letters(name)) return EXIT_DONE;
    buffer codes = {0};
    for (size_t i = 0; i < COUNT_OF(languages); i++) buffer_printf(&codes, "%s, ", languages[i][0]);
    report_usage(given, "--language must be %sor the letters of king, queen, rook, bishop and knight: 'K D T L S'",
                 buffer_text(&codes));
    buffer_free(&codes);
    return EXIT_USAGE;
}

int choose_scan(const arguments *given, scan_settings *settings) {
    static char dash[] = "-";
    static char *const standard_input[] = {dash};
    bool has_files = given->operand_count > 0;
    *settings = (scan_settings){.given = given,
                                .paths = has_files ? given->operands : standard_input,
                                .path_count = has_files ? given->operand_count : 1};
    if (!has_files && isatty(STDIN_FILENO)) return report_usage(given, "give a FILE, or - for standard input");
    uint64_t threads = count_cores();
    if (!option_number(given, "threads", 1, FPL_MAX_THREADS, &threads)) return EXIT_USAGE;
    settings->threads = (size_t)threads;
    int status = choose_position(given, &settings->choice);
    settings->reading = (fpl_pgn_reader_options){.size = sizeof settings->reading,
                                                 .catalog = settings->choice.catalog,
                                                 .variant = settings->choice.variant,
                                                 .backend = settings->choice.options.backend,
                                                 .flags = option_given(given, "strict") ? FPL_PGN_STRICT : 0};
    if (option_given(given, "iccs")) settings->reading.flags |= FPL_PGN_READ_ICCS;
    return status == EXIT_DONE ? choose_language(given, &settings->reading) : status;
}

void scan_settings_free(scan_settings *settings) {
    position_choice_free(&settings->choice);
}
