#include "support/term/piece_view.h"

#include "support/term/character_board.h"
#include "support/term/silhouette.h"
#include "support/term/sprites.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DOT_INK = 65 };

#define PICTURE(path) "<path d=\"" path "\"/>"

static bool holds_drawing(area box, const style *look) {
    return look->has_unicode && box.height >= LEAST_DRAWING_ROWS;
}

static area middle_of(area box, int columns) {
    return (area){box.x + (box.width - columns) / 2, box.y + box.height / 2, columns, 1};
}

/* A wedge, disc or octagon under the piece's character. */
static void put_tile(canvas *out, area box, const board_view *view, fpl_piece piece, const style *look) {
    static const char *const pictures[][2] = {
        [FPL_TRADITION_SHOGI] = {PICTURE("M50 4L75 22V88H25V22Z"), PICTURE("M50 96L75 78V12H25V78Z")},
        [FPL_TRADITION_XIANGQI] = {PICTURE("M8 50A42 42 0 0 1 92 50A42 42 0 0 1 8 50Z")},
        [FPL_TRADITION_JANGGI] = {PICTURE("M30 8H70L92 30V70L70 92H30L8 70V30Z")},
    };
    const fpl_variant *variant = fpl_position_variant(view->position);
    fpl_tradition tradition = fpl_variant_tradition(variant);
    bool points_down = tradition == FPL_TRADITION_SHOGI && fpl_piece_colour(piece) == far_side(view);
    uint8_t colour = tile_colour(variant, piece);
    const cell *ground = cell_at(out, box.x, box.y);
    area label = middle_of(box, 2);
    label.y -= points_down && box.height % 2 == 0;
    if (box.height > 1)
        draw_silhouette(out, box, colour, pictures[tradition][points_down]);
    else if (ground && ground->drawn_with.paper == WOOD_COLOUR) /* a wide tile would hide a mark */
        put_text(out, middle_of(box, 4), (pen){colour}, "▐  ▌");
    else
        put_text(out, middle_of(box, 4), (pen){0}, "    ");
    buffer text = {0};
    buffer_add(&text, styled(look, STYLE_BOLD));
    draw_character_piece(&text, variant, piece, look);
    put_styled(out, label, text.data);
    buffer_free(&text);
}

static void put_drawing(canvas *out, area box, const fpl_variant *variant, fpl_piece piece) {
    if (draw_sprite(out, box, piece_ink(piece), fpl_variant_piece_name(variant, fpl_piece_type_of(piece)))) return;
    size_t size = fpl_diagram_write_piece(variant, piece, NULL, 0) + 1;
    char *picture = resize_array(NULL, size, 1);
    fpl_diagram_write_piece(variant, piece, picture, size);
    draw_silhouette(out, box, piece_ink(piece), picture);
    free(picture);
}

/* An unusual piece shows the letter that its moves are typed with. In the smallest box that is all it can be told by.
 */
void put_piece(canvas *out, area box, const board_view *view, fpl_piece piece, const style *look) {
    const fpl_variant *variant = fpl_position_variant(view->position);
    if (has_character_board(variant, look)) {
        put_tile(out, box, view, piece, look);
        return;
    }
    const char *figurine = piece_figurine(variant, piece, look);
    bool is_drawn = holds_drawing(box, look);
    char letter[] = {fpl_piece_letter(is_drawn ? fpl_piece_type_of(piece) : piece), '\0'};
    const char *blank = is_drawn ? "" : " ";
    char label[16];
    snprintf(label, sizeof label, "%s%s%s", piece & FPL_UPGRADED ? "+" : blank,
             !figurine  ? letter
             : is_drawn ? ""
                        : figurine,
             piece & FPL_WAS_PAWN ? "~" : blank);
    uint8_t colour = look->has_colour ? piece_ink(piece) : 0;
    pen on_square = {colour};
    pen on_piece = {colour == WHITE_INK ? BLACK_INK : WHITE_INK, colour, EFFECT_BOLD};
    if (!is_drawn) {
        put_text(out, middle_of(box, 3), figurine || !look->has_colour ? on_square : on_piece, label);
    } else if (!figurine && draw_sprite(out, box, colour, "plaque")) {
        put_text(out, middle_of(box, larger(2, (int)strlen(label))), on_piece, label);
    } else {
        put_drawing(out, box, variant, piece);
        put_text(out, box, (pen){colour, .effects = EFFECT_BOLD}, label);
    }
}

void put_obstacle(canvas *out, area box, fpl_obstacle obstacle, const style *look) {
    enum { MORTAR = 138 };
    if (obstacle == FPL_WALL) {
        static const char *const courses[2][4] = {{"┬", "─", "┴", "─"}, {"#", "#", "#", "#"}};
        for (int y = 0; y < box.height; y++)
            for (int x = 0; x < box.width; x++)
                put_text(out, (area){box.x + x, box.y + y, 1, 1}, (pen){MORTAR, WALL_COLOUR},
                         courses[!look->has_unicode][(box.x + x + 2 * (box.y + y)) % 4]);
    } else if (obstacle == FPL_DUCK && holds_drawing(box, look)) {
        char picture[4096];
        fpl_diagram_write_obstacle(obstacle, picture, sizeof picture);
        if (!draw_sprite(out, box, DUCK_COLOUR, "duck")) draw_silhouette(out, box, DUCK_COLOUR, picture);
    } else if (obstacle == FPL_DUCK) {
        put_text(out, middle_of(box, 3), (pen){BLACK_INK, DUCK_COLOUR, EFFECT_BOLD}, " @ ");
    }
}

void put_dot(canvas *out, area box, const style *look) {
    if (holds_drawing(box, look))
        draw_silhouette(out, box, DOT_INK, PICTURE("M34 50A16 16 0 0 1 66 50A16 16 0 0 1 34 50Z"));
    else
        put_text(out, middle_of(box, 1), (pen){DOT_INK, .effects = EFFECT_BOLD}, look->has_unicode ? "●" : "*");
}
