/* The full screen's board, for every variant and in windows of many sizes. */
#include "support/every_variant.h"
#include "support/term/layout.h"
#include "support/term/silhouette.h"
#include "support/term/svg_path.h"

#include <locale.h>
#include <math.h>

static canvas window;

static bool overlap(area one, area other) {
    return larger(one.x, other.x) < smaller(one.x + one.width, other.x + other.width) &&
           larger(one.y, other.y) < smaller(one.y + one.height, other.y + other.height);
}

/* Each square can be clicked, and each piece puts something in its own square. */
static void check_squares(const board_view *view) {
    bool is_hotspot[FPL_NO_SQUARE] = {false};
    bool has_ink[FPL_NO_SQUARE] = {false};
    for (int y = 0; y < window.height; y++)
        for (int x = 0; x < window.width; x++) {
            hotspot found = hotspot_at(&window, x, y);
            if (found.kind != HOTSPOT_SQUARE) continue;
            is_hotspot[found.value] = true;
            has_ink[found.value] |= !strchr(" []", *cell_at(&window, x, y)->text);
        }
    for (int row = 0; square_seen_at(view, row, 0) != FPL_NO_SQUARE; row++)
        for (int column = 0; square_seen_at(view, row, column) != FPL_NO_SQUARE; column++) {
            fpl_square square = square_seen_at(view, row, column);
            assert_true(is_hotspot[square]);
            assert_true(has_ink[square] || fpl_position_piece_at(view->position, square) == FPL_NO_PIECE);
        }
}

static void check_windows(const fpl_variant *variant, uint64_t *seed) {
    static const style looks[] = {{.has_colour = true, .has_unicode = true},
                                  {.has_colour = true, .has_unicode = true, .is_latin = true},
                                  {.has_colour = true},
                                  {.has_unicode = true}};
    fpl_position *position = position_in(variant, fpl_variant_start_fen(variant), FPL_BACKEND_AUTO);
    for (size_t i = 0; i < 2 * COUNT_OF(looks); i++) {
        area size = {0, 0, 1 + (int)random_below(seed, 200), 1 + (int)random_below(seed, 60)};
        const style *look = &looks[i / 2];
        board_view view;
        view_position(&view, position, i % 2);
        layout places = lay_out(size, &view, look, (panel_needs){26, 54, 1, 7});
        canvas_reset(&window, size.width, size.height);
        put_board(&window, places.board, &view, look, places.scale);
        assert_false(overlap(places.board, places.panel));
        assert_true(places.is_board_whole || places.scale.rows == 1);
        if (places.is_board_whole) check_squares(&view);
    }
    fpl_position_free(position);
}

static void every_square_is_drawn_in_any_window(void **state) {
    (void)state;
    for_each_variant(check_windows);
}

static void add_area(void *context, point from, point to) {
    *(double *)context += (from.x * to.y - to.x * from.y) / 2;
}

static double area_of(const char *path) {
    double sum = 0;
    flatten_path(path, add_area, &sum);
    return sum;
}

static void paths_enclose_their_areas(void **state) {
    (void)state;
    assert_int_equal(lround(area_of("M1 1H11v5l-10 0Z")), 50);
    assert_int_equal(lround(area_of("M0 0Q3 -6 6 0Z")), 12);
    assert_int_equal(lround(area_of("M0 0c0-4 5-4 5 0Z")), 12);
    assert_int_equal(lround(area_of("M2 0A2 2 0 0 1 0 2L0 0Z")), 3);
    assert_int_equal(lround(area_of("M2 0A2 2 0 1 0 0 2L0 0Z")), -9);
}

/* A figure with a command or an element that is not read would lose a part. */
static void check_figures(const fpl_variant *variant, uint64_t *seed) {
    (void)seed;
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        char picture[16384];
        if (fpl_variant_tradition(variant) != FPL_TRADITION_CHESS ||
            fpl_diagram_write_piece(variant, type, picture, sizeof picture) == 0)
            continue;
        for (const char *path = picture; (path = strstr(path, " d=\"")); path++)
            assert_int_equal(path[4 + strspn(path + 4, "MLHVQCZAmlhvqcza0123456789 .-")], '"');
        canvas_reset(&window, 16, 8);
        fill_area(&window, (area){0, 0, 16, 8}, WALL_COLOUR);
        draw_silhouette(&window, (area){0, 0, 16, 8}, WHITE_INK, picture);
        int solid = 0;
        for (int i = 0; i < 16 * 8; i++) solid += window.cells[i].drawn_with.paper == WHITE_INK;
        assert_in_range(solid, 10, 80);
    }
}

static void every_figure_has_a_silhouette(void **state) {
    (void)state;
    for_each_variant(check_figures);
}

static void half_of_a_wide_character_is_never_left(void **state) {
    (void)state;
    canvas_reset(&window, 5, 1);
    put_styled(&window, (area){0, 0, 9, 1}, "丁丁丁");
    put_text(&window, (area){1, 0, 2, 1}, (pen){0}, "歩");
    static const char *const expected[] = {" ", "歩", "", " ", " "};
    for (int x = 0; x < 5; x++) assert_string_equal(cell_at(&window, x, 0)->text, expected[x]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_square_is_drawn_in_any_window),
        cmocka_unit_test(paths_enclose_their_areas),
        cmocka_unit_test(every_figure_has_a_silhouette),
        cmocka_unit_test(half_of_a_wide_character_is_never_left),
    };
    return setlocale(LC_CTYPE, "C.UTF-8") ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
