/* What standard output can show. */
#ifndef APP_SUPPORT_TERM_STYLE_H
#define APP_SUPPORT_TERM_STYLE_H

#include "support/base/buffer.h"
#include "support/cli/command.h"

typedef struct style {
    bool is_terminal; /* one that can move its cursor */
    bool has_colour;
    bool has_unicode;
    bool is_latin; /* letters where a tradition has characters */
    bool is_dark;  /* the background */
} style;

extern const option_spec style_options[];

bool asks_for_ascii(const arguments *given);

/* Follows the options, NO_COLOR, TERM, COLORFGBG and the locale. False after reporting wrong usage. */
bool choose_style(const arguments *given, style *look);

/* The escape code, or the empty text without colour. */
const char *styled(const style *look, const char *code);

/* A line in that style, or in none if the code is empty. The values may be users' text. */
FORMAT_OF(4, 0)
void add_styled_line(buffer *out, const style *look, const char *code, const char *format, va_list values);

#define STYLE_BOLD "\x1b[1m"
#define STYLE_FAINT "\x1b[2m"
#define STYLE_ALERT "\x1b[1;31m"
#define STYLE_RESET "\x1b[0m"

#endif
