#include "support/term/player_card.h"

#include "support/base/words.h"
#include "support/chess/piece_order.h"
#include "support/term/character_board.h"
#include "support/term/piece_view.h"
#include "support/term/screen_board.h"

#include <stdio.h>

enum { DIGIT_ROWS = 3, MARKER_COLUMNS = 2, TRAY_PAPER = 102 };

static bool has_hands(const fpl_variant *variant) {
    return fpl_variant_traits_of(variant) & FPL_VARIANT_HANDS;
}

/* Both clocks stand at the right, and return the columns taken. */
static int put_small_clock(canvas *out, area where, const player_card *card, const style *look) {
    static const pen pens[] = {
        [CLOCK_STOPPED] = {252, 239}, [CLOCK_TICKING] = {16, 150, EFFECT_BOLD}, [CLOCK_LOW] = {231, 160, EFFECT_BOLD}};
    char text[40];
    int columns = smaller(snprintf(text, sizeof text, " %s ", card->time), where.width);
    pen plain = {.effects = card->clock == CLOCK_STOPPED ? 0 : EFFECT_REVERSE};
    return put_text(out, (area){where.x + where.width - columns, where.y, columns, where.height},
                    look->has_colour ? pens[card->clock] : plain, text);
}

static int put_large_clock(canvas *out, area where, const player_card *card) {
    static const char signs[] = "0123456789:.";
    static const char *const glyphs[DIGIT_ROWS][sizeof signs] = {
        {"┏━┓", "╺┓ ", "╺━┓", "╺━┓", "╻ ╻", "┏━╸", "┏━╸", "╺━┓", "┏━┓", "┏━┓", " ", " "},
        {"┃ ┃", " ┃ ", "┏━┛", " ━┫", "┗━┫", "┗━┓", "┣━┓", "  ┃", "┣━┫", "┗━┫", ":", " "},
        {"┗━┛", "╺┻╸", "┗━╸", "╺━┛", "  ╹", "╺━┛", "┗━┛", "  ╹", "┗━┛", "╺━┛", " ", "╹"},
    };
    static const pen pens[] = {
        [CLOCK_STOPPED] = {244}, [CLOCK_TICKING] = {71, 0, EFFECT_BOLD}, [CLOCK_LOW] = {167, 0, EFFECT_BOLD}};
    int x = where.x + where.width;
    for (size_t i = strlen(card->time); i-- > 0;) {
        size_t sign = strcspn(signs, (char[]){card->time[i], '\0'});
        int columns = sign < 10 ? 3 : 1;
        x -= columns;
        for (int row = 0; row < DIGIT_ROWS && signs[sign]; row++)
            put_text(out, (area){x, where.y + row, columns, 1}, pens[card->clock], glyphs[row][sign]);
    }
    return where.x + where.width - x;
}

typedef struct tray {
    fpl_piece pieces[FPL_TYPE_LIMIT];
    uint32_t counts[FPL_TYPE_LIMIT];
    int length;
} tray;

/* The side's hand, or else what it has captured, the strongest first. */
static tray tray_of(const fpl_position *position, fpl_colour side) {
    const fpl_variant *variant = fpl_position_variant(position);
    uint32_t captured[FPL_TYPE_LIMIT] = {0};
    for (size_t ply = 0; ply < fpl_position_plies(position); ply++) {
        fpl_piece piece = fpl_position_captured_at(position, ply);
        captured[fpl_piece_type_of(piece)] += fpl_piece_colour(piece) == fpl_opponent(side);
    }
    tray found = {0};
    fpl_piece_type types[FPL_TYPE_LIMIT];
    for (size_t i = 0, count = types_by_reach(variant, types); i < count; i++) {
        fpl_piece piece = fpl_piece_of(has_hands(variant) ? side : fpl_opponent(side), types[i]);
        found.pieces[found.length] = piece;
        found.counts[found.length] = has_hands(variant) ? fpl_position_in_hand(position, piece) : captured[types[i]];
        found.length += found.counts[found.length] > 0;
    }
    return found;
}

/* Returns the columns taken. */
static int put_tray(canvas *out, area where, fpl_colour side, const board_view *view, const style *look) {
    const fpl_variant *variant = fpl_position_variant(view->position);
    tray held = tray_of(view->position, side);
    bool has_tiles = has_character_board(variant, look);
    bool is_drawn = where.height >= LEAST_DRAWING_ROWS && held.length * 2 * where.height <= where.width;
    int x = where.x;
    for (int i = 0; i < held.length && where.height > 0; i++) {
        char count[16] = "";
        if (held.counts[i] > 1) snprintf(count, sizeof count, "%u", held.counts[i]);
        int digits = (int)strlen(count);
        area box = {x, where.y, 2 * where.height, where.height};
        if (!is_drawn) box = (area){x, where.y, 3 + has_tiles + larger(0, digits - 1), 1};
        if (x + box.width > where.x + where.width) break;
        bool is_chosen = has_hands(variant) && held.pieces[i] == view->chosen_in_hand;
        uint8_t paper = is_chosen ? square_colour(variant, FPL_A1, MARK_SELECTED, look) : TRAY_PAPER;
        fill_area(out, box, look->has_colour ? paper : 0);
        put_piece(out, is_drawn ? box : (area){x, box.y, has_tiles ? 4 : 3, 1}, view, held.pieces[i], look);
        put_text(out, (area){x + box.width - digits, box.y + box.height - 1, digits, 1},
                 look->has_colour ? (pen){BLACK_INK, paper, EFFECT_BOLD} : (pen){0}, count);
        if (is_chosen && !look->has_colour) reverse_area(out, box);
        if (has_hands(variant)) set_hotspot(out, box, (hotspot){HOTSPOT_HAND, held.pieces[i]});
        x += box.width;
    }
    return x - where.x;
}

/* In pawns, by the values that beginners learn. */
static int material_lead(const fpl_position *position, fpl_colour side) {
    static const int worth[FPL_TYPE_LIMIT] = {
        [FPL_QUEEN] = 9, [FPL_ROOK] = 5, [FPL_BISHOP] = 3, [FPL_KNIGHT] = 3, [FPL_PAWN] = 1};
    int lead = 0;
    for (fpl_square square = FPL_A1; square <= FPL_H8; square++) {
        fpl_piece piece = fpl_position_piece_at(position, square);
        lead += worth[fpl_piece_type_of(piece)] * (fpl_piece_colour(piece) == side ? 1 : -1);
    }
    return lead;
}

static void write_standing(buffer *out, const fpl_position *position, fpl_colour side) {
    fpl_variant_traits traits = fpl_variant_traits_of(fpl_position_variant(position));
    uint32_t checks = fpl_position_checks_left(position, side);
    if (traits & FPL_VARIANT_COUNTS_CHECKS)
        buffer_printf(out, " %u check%s to win", checks, plural(checks));
    else if (traits & FPL_VARIANT_ORTHODOX && material_lead(position, side) > 0)
        buffer_printf(out, " +%d", material_lead(position, side));
}

void put_player_card(canvas *out, area where, const player_card *card, const board_view *view, const style *look) {
    bool is_large = where.height >= LARGE_CARD_ROWS;
    area heading = take_top(&where, is_large ? DIGIT_ROWS : 1);
    if (*card->time)
        heading.width -=
            1 + (is_large ? put_large_clock(out, heading, card) : put_small_clock(out, heading, card, look));
    take_top(&heading, is_large);
    if (card->is_to_move) put_text(out, heading, (pen){0}, look->has_unicode ? "▸" : ">");
    heading.x += MARKER_COLUMNS;
    heading.width -= MARKER_COLUMNS;
    int named = put_text(out, heading, effect_pen(look, card->is_to_move ? EFFECT_BOLD : 0), card->name) + 1;
    int detail_columns = card->detail ? (int)strlen(card->detail) : 0;
    bool has_room = named + detail_columns <= heading.width;
    if (has_room && card->detail)
        put_text(out, (area){heading.x + named, heading.y, detail_columns, heading.height},
                 effect_pen(look, EFFECT_FAINT), card->detail);
    int used = put_tray(out, where, card->side, view, look) + 1;
    buffer standing = {0};
    write_standing(&standing, view->position, card->side);
    if (!has_room && card->detail) buffer_printf(&standing, " %s", card->detail);
    put_text(out, (area){where.x + used, where.y + where.height / 2, where.width - used, where.height},
             effect_pen(look, EFFECT_FAINT), buffer_text(&standing));
    buffer_free(&standing);
}
