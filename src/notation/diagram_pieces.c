/* The pieces' shapes, and the only place that knows them. Each fills a box of SQUARE_SIDE, lit from the left. */
#include "notation/diagram.h"

#include "variant/variant.h"

/* SVG paths, a part to a line or two. */
typedef struct shape {
    const char *name;
    const char *body;  /* filled and outlined; its parts touch, but do not overlap */
    const char *shade; /* filled */
    const char *shine; /* stroked, on Black's pieces only */
    const char *face;  /* stroked; may be NULL */
} shape;

static const shape shapes[] = {
    {
        .name = "king",
        .body = "M53.5 7L53.5 13.5L60.5 13.5L60.5 20.5L53.5 20.5L53.5 28H46.5L46.5 20.5L39.5 20.5L39.5 13.5"
                "L46.5 13.5L46.5 7Z"
                "M53.5 28C58 29.5 60.5 33 60.5 38C60.5 47 55.5 57 55 71H45C44.5 57 39.5 47 39.5 38"
                "C39.5 33 42 29.5 46.5 28Z"
                "M60.5 38C71 30 87 34 87 48C87 58 74 62 70 71H55C55.5 57 60.5 47 60.5 38Z"
                "M39.5 38C29 30 13 34 13 48C13 58 26 62 30 71H45C44.5 57 39.5 47 39.5 38Z"
                "M30 71H70a4 4 0 0 1 0 8H30a4 4 0 0 1 0 -8Z"
                "M28 79H72q7 0 7 7v3H21v-3q0-7 7-7Z",
        .shade = "M72 34.3C80 34.5 87 39 87 48C87 58 74 62 70 71H63C66 60 79 56 79 46C79 40 76 36 72 34.3Z"
                 "M53.5 28C58 29.5 60.5 33 60.5 38C60.5 47 55.5 57 55 71H51.5C52 55 58 38 53.5 28Z"
                 "M39.5 38C39.5 47 44.5 57 45 71H40.5C40 58 34 47 34 35Z"
                 "M64 71h6a4 4 0 0 1 0 8h-6q3 -4 0 -8Z"
                 "M63 79h9q7 0 7 7v3h-11v-3q0-5-5-7Z",
        .shine = "M28 39.5C21 39.5 17.5 45 19.5 51"
                 "M46.5 34Q44 37 45 43"
                 "M31 75H46"
                 "M27 84h21",
    },
    {
        .name = "queen",
        .body = "M50 19L57 46L67.5 23.5L69.5 49.5L84 33.5C81 48 73 59 70 71H30C27 59 19 48 16 33.5L30.5 49.5"
                "L32.5 23.5L43 46L50 19Z"
                "M45 14a5 5 0 0 1 10 0a5 5 0 0 1 -10 0Z"
                "M63.7 18.6a5 5 0 0 1 10 0a5 5 0 0 1 -10 0Z"
                "M26.3 18.6a5 5 0 0 1 10 0a5 5 0 0 1 -10 0Z"
                "M80.6 28.7a5 5 0 0 1 10 0a5 5 0 0 1 -10 0Z"
                "M9.4 28.7a5 5 0 0 1 10 0a5 5 0 0 1 -10 0Z"
                "M30 71H70a4 4 0 0 1 0 8H30a4 4 0 0 1 0 -8Z"
                "M28 79H72q7 0 7 7v3H21v-3q0-7 7-7Z",
        .shade = "M84 33.5C81 48 73 59 70 71H61C63 62 66 55 69.5 49.5Z"
                 "M67.5 23.5L69.5 49.5L64.5 58Z"
                 "M50 19L57 46L52.5 54Z"
                 "M32.5 23.5L43 46L40 54Z"
                 "M64 71h6a4 4 0 0 1 0 8h-6q3 -4 0 -8Z"
                 "M63 79h9q7 0 7 7v3h-11v-3q0-5-5-7Z",
        .shine = "M29 55.5Q32 60.5 34 66"
                 "M31 75H46"
                 "M27 84h21",
    },
    {
        .name = "rook",
        .body = "M56 15L56 23L63.5 23L63.5 15L75 15L75 31Q75 33 73.5 34L66 39H34L26.5 34Q25 33 25 31L25 15"
                "L36.5 15L36.5 23L44 23L44 15Z"
                "M66 39C66 51 67 62 69.5 71H30.5C33 62 34 51 34 39Z"
                "M30 71H70a4 4 0 0 1 0 8H30a4 4 0 0 1 0 -8Z"
                "M28 79H72q7 0 7 7v3H21v-3q0-7 7-7Z",
        .shade = "M68 15H75V31Q75 33 73.5 34L66 39C66 51 67 62 69.5 71H60.5C59 62 58.5 52 58.5 44L34 42V39H60"
                 "L68 31Z"
                 "M64 71h6a4 4 0 0 1 0 8h-6q3 -4 0 -8Z"
                 "M63 79h9q7 0 7 7v3h-11v-3q0-5-5-7Z",
        .shine = "M30 20V30"
                 "M39 46Q38.5 57 36.5 66"
                 "M31 75H46"
                 "M27 84h21",
    },
    {
        .name = "bishop",
        .body = "M45 12.5a5 5 0 0 1 10 0a5 5 0 0 1 -10 0Z"
                "M50 17.5Q54.5 20.5 58.5 25L48.5 41L53.5 44L63 30.5C67 36 69.5 41.5 69.5 47"
                "C69.5 54 65 59 60 62H40C35 59 30.5 54 30.5 47C30.5 35 41 24 50 17.5Z"
                "M37 62H63a3.5 3.5 0 0 1 0 7H37a3.5 3.5 0 0 1 0 -7Z"
                "M58.5 69C59 74 63 77.5 69 79H31C37 77.5 41 74 41.5 69Z"
                "M30 79H70q7 0 7 7v3H23v-3q0-7 7-7Z",
        .shade = "M63 30.5C67 36 69.5 41.5 69.5 47C69.5 54 65 59 60 62H50C60 57 63 47 59.5 35.5Z"
                 "M41.5 69H58.5C59 74 63 77.5 69 79H58Q54 76 53.5 72.5H40.5Z"
                 "M57 62h6a3.5 3.5 0 0 1 0 7h-6q3 -3.5 0 -7Z"
                 "M61 79h9q7 0 7 7v3h-11v-3q0-5-5-7Z",
        .shine = "M44 29.5C38 36 34.5 44 36.5 51"
                 "M38 65.5H47"
                 "M29 84h19",
    },
    {
        .name = "knight",
        .body = "M28.5 79C27.5 66 41 61 46 49C42 52 38 52.5 34 53.5C30.5 55 29 60.5 24 61"
                "C19 61.5 12.5 57.5 12.5 52C12.5 47 20 41 23.5 34C26 28 30 23.5 35.5 21L35 9.5"
                "Q43.5 11.5 47 21C65 25 73 50 66.5 79Z"
                "M45.5 17Q56 14.5 64.5 19.5L63.5 23.5Q71 25 76 33L73.5 36.5Q79.5 40 81.5 49L78 51.5"
                "Q82 56 81 65L77.5 66.5Q78.5 73 74 79H66.5C73 50 65 25 47 21Z"
                "M28 79H72q7 0 7 7v3H21v-3q0-7 7-7Z",
        .shade = "M45.5 17Q56 14.5 64.5 19.5L63.5 23.5Q71 25 76 33L73.5 36.5Q79.5 40 81.5 49L78 51.5"
                 "Q82 56 81 65L77.5 66.5Q78.5 73 74 79H66.5C73 50 65 25 47 21Z"
                 "M46 49Q51 45 52 38C57 51 47 60 36.5 62.5Q43.5 56 46 49Z"
                 "M63 79h9q7 0 7 7v3h-11v-3q0-5-5-7Z",
        .shine = "M43 63Q36.5 68 34.5 74"
                 "M52 29Q59 34 61.5 45"
                 "M27 84h21",
        .face = "M32.5 35.5Q34 32.5 38 32Q37 35.5 32.5 35.5Z"
                "M19 51l1-1.5",
    },
    {
        .name = "pawn",
        .body = "M41.5 45A14.5 14.5 0 1 1 58.5 45Z"
                "M37 45H63a3.75 3.75 0 0 1 0 7.5H37a3.75 3.75 0 0 1 0 -7.5Z"
                "M58.5 52.5C58.5 64 63 73.5 69 79H31C37 73.5 41.5 64 41.5 52.5Z"
                "M31 79H69q7 0 7 7v3H24v-3q0-7 7-7Z",
        .shade = "M55 19.6A14.5 14.5 0 0 1 58.5 45H46C58 42 62 30 55 19.6Z"
                 "M41.5 52.5H58.5C58.5 64 63 73.5 69 79H59.5C55 72 52.5 65 52.5 57.5L41.3 56.5Z"
                 "M57 45h6a3.75 3.75 0 0 1 0 7.5h-6q3 -3.75 0 -7.5Z"
                 "M60 79h9q7 0 7 7v3h-11v-3q0-5-5-7Z",
        .shine = "M48 24Q41 26 40.5 33.5"
                 "M45.5 62Q44 69 40 74.5"
                 "M30 84h18",
    },
    {
        .name = "disc",
        .body = "M11 50a39 39 0 0 1 78 0a39 39 0 0 1 -78 0Z",
        .shade = "M71 17.1A39 39 0 1 1 17.1 71A41 41 0 0 0 71 17.1Z",
        .shine = "M18.5 42A32.5 32.5 0 0 1 38 19.8",
    },
};

enum { KING_SHAPE = 0, SHAPE_COUNT = sizeof shapes / sizeof *shapes, DISC_SHAPE = SHAPE_COUNT - 1 };

typedef struct paint {
    const char *name, *body, *shade, *shine, *outline, *face, *upgraded;
} paint;

static const paint paints[] = {
    [FPL_WHITE] = {"white", "#fffdf7", "#dcd3c2", NULL, "#221f1d", "#221f1d", "#c0281c"},
    [FPL_BLACK] = {"black", "#45434a", "#2a282e", "#8e8b96", "#121113", "#efebe4", "#ff9580"},
};

/* A variant may give an orthodox letter to another piece, so shapes go by name. A king that may be taken is a commoner.
 */
static int shape_of(const fpl_variant *variant, fpl_piece piece) {
    if (piece & FPL_UPGRADED) return DISC_SHAPE;
    const char *name = piece_name(variant, piece);
    if (fpl_piece_type_of(piece) == FPL_KING && strcmp(name, "commoner") == 0) return KING_SHAPE;
    int index = 0;
    while (index < DISC_SHAPE && strcmp(name, shapes[index].name) != 0) index++;
    return index;
}

static void stroke(text_writer *out, const char *path, const char *colour, const char *width) {
    if (path && colour)
        fpli_write_markup(out, "<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%s\"/>", path, colour, width);
}

static void define_figure(text_writer *out, const shape *form, const paint *colours) {
    fpli_write_markup(out, "<g id=\"fpl-%s-%s\" stroke-linejoin=\"round\" stroke-linecap=\"round\">", colours->name,
                      form->name);
    fpli_write_markup(out, "<path d=\"%s\" fill=\"%s\"/>", form->body, colours->body);
    fpli_write_markup(out, "<path d=\"%s\" fill=\"%s\"/>", form->shade, colours->shade);
    stroke(out, form->shine, colours->shine, "2.4");
    stroke(out, form->body, colours->outline, "3");
    stroke(out, form->face, colours->face, "2.6");
    write_text(out, "</g>\n");
}

figure_set fpli_figure_of(const fpl_variant *variant, fpl_piece piece) {
    return piece == FPL_NO_PIECE ? 0 : 1U << (2 * shape_of(variant, piece) + fpl_piece_colour(piece));
}

void fpli_define_figures(text_writer *out, figure_set figures) {
    write_text(out, "<defs>\n");
    for (int i = 0; i < 2 * SHAPE_COUNT; i++)
        if (figures >> i & 1) define_figure(out, &shapes[i / 2], &paints[i % 2]);
    write_text(out, "</defs>\n");
}

void fpli_draw_piece(text_writer *out, const fpl_variant *variant, fpl_piece piece, int x, int y) {
    const paint *colours = &paints[fpl_piece_colour(piece) == FPL_BLACK];
    int index = shape_of(variant, piece);
    fpli_write_markup(out, "<use xlink:href=\"#fpl-%s-%s\" x=\"%d\" y=\"%d\"/>\n", colours->name, shapes[index].name, x,
                      y);
    if (index != DISC_SHAPE) return;
    bool is_upgraded = piece & FPL_UPGRADED;
    fpli_write_markup(out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"%s\" " DIAGRAM_FONT ">%s%c</text>\n",
                      x + (is_upgraded ? 48 : 50), y + (is_upgraded ? 63 : 66), is_upgraded ? 38 : 46,
                      is_upgraded ? colours->upgraded : colours->face, is_upgraded ? "+" : "",
                      to_upper(fpl_piece_letter(piece)));
}
