/* What the files that draw a diagram share. */
#ifndef FPLI_NOTATION_DIAGRAM_H
#define FPLI_NOTATION_DIAGRAM_H

#include "base/text.h"

#include <fairply/diagram.h>

/* The side of a square, and of a piece's box, in the picture's units. */
enum { SQUARE_SIDE = 100 };

#define FRAME_COLOUR "#43342a"
#define DIAGRAM_FONT "font-family=\"Helvetica,Arial,sans-serif\" font-weight=\"bold\" text-anchor=\"middle\""

/* The order in which players call out a position: king, queen, rook, bishop, knight, any others, pawn. */
static inline fpl_piece_type type_in_order(int index) {
    static const char letters[] = "KQRBNACDEFGHIJLMOSTUVWXYZP";
    return (fpl_piece_type)(fpl_piece_from_letter(letters[index / 2]) | (index % 2 ? 0 : FPL_UPGRADED));
}

enum { ORDERED_TYPES = 2 * 26 };

/* For markup of our own. Fractions would follow the locale, so give it none. */
PRINTF_LIKE(2) void fpli_write_markup(text_writer *out, const char *format, ...);

/* Users' text as the content of an element. What XML or a terminal would not take as text becomes U+FFFD. */
void fpli_write_escaped(text_writer *out, const char *text);

/* A figure is one of the six drawn pieces or the disc, in one colour. A set of them is a bit each. */
typedef uint32_t figure_set;

figure_set fpli_figure_of(const fpl_variant *variant, fpl_piece piece);

/* Writes the <defs> that fpli_draw_piece refers to. An id means the same in every diagram. */
void fpli_define_figures(text_writer *out, figure_set figures);

/* With the top left corner of its box at x, y. */
void fpli_draw_piece(text_writer *out, const fpl_variant *variant, fpl_piece piece, int x, int y);

/* The kinds of piece that a side holds, in that order. */
size_t fpli_pieces_in_hand(const fpl_position *position, fpl_colour colour, fpl_piece out[ORDERED_TYPES]);

/* 0 if the variant has neither hands nor counted checks. A tray is as wide as the board. */
int fpli_tray_height(const fpl_position *position);
void fpli_draw_tray(text_writer *out, const fpl_position *position, fpl_colour colour, int top);

/* Writes <title> and <desc>. The options' last move is the one shown, or FPL_NO_MOVE. */
void fpli_describe_diagram(text_writer *out, const fpl_position *position, const fpl_diagram_options *options);

#endif
