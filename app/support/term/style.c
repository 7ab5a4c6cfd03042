#include "support/term/style.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const option_spec style_options[] = {
    {"color", 0, "WHEN", "auto (on a terminal, unless NO_COLOR is set), always or never.",
     CHOICES("auto", "always", "never")},
    {"background", 0, "SHADE", "dark or light. Without colour, it decides which pieces are drawn solid.",
     CHOICES("dark", "light")},
    {"ascii", 0, NULL, "Draw pieces as letters."},
    {"plain", 0, NULL, "Draw the board as a grid of letters such as [K], with no colour.", .excludes = "color"},
    {"latin", 0, NULL, "Draw shogi, xiangqi and janggi with letters and the coordinates of chess."},
    {0},
};

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

/* Some terminals publish their colours as "foreground;background". */
static bool terminal_says_light(void) {
    const char *colours = getenv("COLORFGBG");
    const char *background = colours ? strrchr(colours, ';') : NULL;
    return background && (strcmp(background, ";7") == 0 || strcmp(background, ";15") == 0);
}

bool asks_for_ascii(const arguments *given) {
    return option_given(given, "ascii") || option_given(given, "plain");
}

bool choose_style(const arguments *given, style *look) {
    enum { AUTO, ALWAYS, NEVER };
    size_t when = AUTO;
    size_t is_light = terminal_says_light();
    if (!option_choice(given, "color", &when) || !option_choice(given, "background", &is_light)) return false;
    const char *terminal = getenv("TERM");
    look->is_terminal = isatty(STDOUT_FILENO) && terminal && *terminal && strcmp(terminal, "dumb") != 0;
    if (option_given(given, "plain")) when = NEVER;
    look->has_colour = when == ALWAYS || (when == AUTO && look->is_terminal && !is_set("NO_COLOR"));
    look->has_unicode = (look->is_terminal || look->has_colour) && setlocale(LC_CTYPE, "") &&
                        strcmp(nl_langinfo(CODESET), "UTF-8") == 0 && !asks_for_ascii(given);
    look->is_latin = option_given(given, "latin");
    look->is_dark = !is_light;
    return true;
}

const char *styled(const style *look, const char *code) {
    return look->has_colour ? code : "";
}

void add_styled_line(buffer *out, const style *look, const char *code, const char *format, va_list values) {
    buffer raw = {0};
    buffer_vprintf(&raw, format, values);
    buffer_add(out, styled(look, code));
    buffer_add_printable(out, buffer_text(&raw));
    buffer_printf(out, "%s\n", styled(look, *code ? STYLE_RESET : ""));
    buffer_free(&raw);
}
