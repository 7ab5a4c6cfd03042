#include "server/variant_json.h"

#include "server/definition.h"
#include "server/position_json.h"
#include "server/position_question.h"
#include "server/variant_keys.h"
#include "support/chess/variant_guide.h"

#include <stdlib.h>
#include <string.h>

/* Both free the text. */
static json_t *json_taking(char *text) {
    json_t *value = json_string(text);
    free(text);
    return value;
}

static json_t *json_lines(char *text) {
    json_t *list = json_array();
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        json_array_append_new(list, json_string(line));
    free(text);
    return list;
}

/* Pieces */

static json_t *json_picture(const fpl_variant *variant, fpl_piece piece, fpl_diagram_flags flags) {
    size_t length = fpl_diagram_write_piece_with(variant, piece, flags, NULL, 0);
    char *text = resize_array(NULL, length + 1, 1);
    fpl_diagram_write_piece_with(variant, piece, flags, text, length + 1);
    return json_taking(text);
}

static json_t *json_pictures(const fpl_variant *variant, fpl_piece_type type, fpl_diagram_flags flags) {
    return json_by_colour(json_picture(variant, fpl_piece_of(FPL_WHITE, type), flags),
                          json_picture(variant, fpl_piece_of(FPL_BLACK, type), flags));
}

/* On an empty board, as release 0.1 gave it. */
static json_t *json_reach(const fpl_variant *variant, fpl_piece piece) {
    fpl_example_square origin = {0};
    fpl_diagram_example(variant, piece, 0, &origin, 1);
    json_t *list = json_array();
    for (int i = 0; i < FPL_MAX_SQUARES; i++) {
        fpl_square to = fpl_square_at(i % FPL_MAX_FILES, i / FPL_MAX_FILES);
        fpl_reach reach =
            fpl_variant_has_square(variant, to) ? fpl_variant_reach(variant, piece, origin.square, to) : 0;
        if (!reach) continue;
        json_array_append_new(list,
                              json_pack("{so sb sb sb sb}", "square", json_square(to), "moves", reach & FPL_REACH_MOVE,
                                        "captures", reach & FPL_REACH_CAPTURE, "hop_moves", reach & FPL_REACH_HOP_MOVE,
                                        "hop_captures", reach & FPL_REACH_HOP_CAPTURE));
    }
    return json_pack("{so so}", "square", json_square(origin.square), "reach", list);
}

static json_t *json_marked(const fpl_example_square *squares, size_t count, fpl_example_marks mark) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        if (squares[i].marks & mark) json_array_append_new(list, json_square(squares[i].square));
    return list;
}

static json_t *json_diagrams(const fpl_variant *variant, fpl_piece piece) {
    json_t *list = json_array();
    fpl_example_square squares[FPL_MAX_SQUARES];
    for (size_t count = 0;
         (count = fpl_diagram_example(variant, piece, json_array_size(list), squares, FPL_MAX_SQUARES)) > 0;)
        json_array_append_new(list, json_pack("{so so so so so so so}", "piece", json_piece(piece), "square",
                                              json_square(squares[0].square), "enemies",
                                              json_marked(squares, count, FPL_EXAMPLE_ENEMY), "moves",
                                              json_marked(squares, count, FPL_EXAMPLE_MOVE), "captures",
                                              json_marked(squares, count, FPL_EXAMPLE_CAPTURE), "first_moves",
                                              json_marked(squares, count, FPL_EXAMPLE_FIRST_MOVE), "blocked",
                                              json_marked(squares, count, FPL_EXAMPLE_BLOCKED)));
    return list;
}

static json_t *json_piece_types(const fpl_position *start) {
    const fpl_variant *variant = fpl_position_variant(start);
    json_t *list = json_array();
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        const char *name = fpl_variant_piece_name(variant, type);
        if (!name) continue;
        bool has_latin =
            fpl_variant_tradition(variant) != FPL_TRADITION_CHESS || fpl_diagram_piece_character(variant, type);
        json_array_append_new(
            list, json_pack("{so ss ss sb so so? so so so}", "piece", json_piece(type), "name", name, "betza",
                            fpl_variant_piece_betza(variant, type), "royal", fpl_variant_is_royal(variant, type), "svg",
                            json_pictures(variant, type, 0), "latin_svg",
                            has_latin ? json_pictures(variant, type, FPL_DIAGRAM_LATIN) : NULL, "example",
                            json_reach(variant, type), "movement", json_lines(movement_in_words(variant, type)),
                            "diagrams", json_diagrams(variant, piece_to_explain(start, type))));
    }
    return list;
}

/* The board */

static json_t *json_goals(const fpl_variant *variant, fpl_colour colour) {
    json_t *list = json_array();
    for (int i = 0; i < FPL_MAX_SQUARES; i++) {
        fpl_square square = fpl_square_at(i % FPL_MAX_FILES, i / FPL_MAX_FILES);
        if (fpl_variant_has_square(variant, square) && fpl_variant_is_goal(variant, colour, square))
            json_array_append_new(list, json_square(square));
    }
    return list;
}

static json_t *json_castling_rooks(const fpl_position *start) {
    json_t *list = json_array();
    for (int i = 0; i < 4; i++) {
        fpl_square rook = fpl_position_castling_rook(start, (fpl_colour)(i / 2), i % 2 ? FPL_QUEENSIDE : FPL_KINGSIDE);
        if (rook != FPL_NO_SQUARE) json_array_append_new(list, json_square(rook));
    }
    return list;
}

static json_t *json_board_picture(const fpl_position *start, fpl_diagram_flags flags) {
    fpl_diagram_options options = {.size = sizeof options,
                                   .flags = flags | FPL_DIAGRAM_NO_COORDINATES | FPL_DIAGRAM_NO_CHECK};
    size_t length = 0;
    fpl_diagram_write(start, &options, NULL, 0, &length, NULL);
    char *text = resize_array(NULL, length + 1, 1);
    fpl_diagram_write(start, &options, text, length + 1, &length, NULL);
    return json_taking(text);
}

static json_t *json_obstacle(fpl_obstacle obstacle) {
    size_t length = fpl_diagram_write_obstacle(obstacle, NULL, 0);
    char *text = resize_array(NULL, length + 1, 1);
    fpl_diagram_write_obstacle(obstacle, text, length + 1);
    return json_taking(text);
}

/* What play can put on the board besides pieces. */
static json_t *json_walls(const fpl_variant *variant) {
    if (key_is(variant, "wallingRule", "duck")) return json_string("duck");
    bool has_none = key_is(variant, "wallingRule", "none") && key_is(variant, "petrifyOnCaptureTypes", "-");
    return has_none ? json_null() : json_string("wall");
}

static json_t *json_labels(const fpl_variant *variant, fpl_edge edge, fpl_diagram_flags flags) {
    json_t *list = json_array();
    const char *label = NULL;
    for (int i = 0; (label = fpl_diagram_label(variant, edge, i, flags)) != NULL; i++)
        json_array_append_new(list, json_string(label));
    return list;
}

static json_t *json_board(const fpl_position *start, fpl_diagram_flags flags) {
    const fpl_variant *variant = fpl_position_variant(start);
    fpl_diagram_flags empty = flags | FPL_DIAGRAM_NO_PIECES;
    return json_pack("{sb so so so so so}", "chequered", fpl_diagram_board_features(variant, 0) == 0, "svg",
                     json_board_picture(start, empty), "latin_svg",
                     json_board_picture(start, empty | FPL_DIAGRAM_LATIN), "top",
                     json_labels(variant, FPL_EDGE_TOP, flags), "right", json_labels(variant, FPL_EDGE_RIGHT, flags),
                     "bottom", json_labels(variant, FPL_EDGE_BOTTOM, flags));
}

/* The whole */

static json_t *json_summary(const char *name, const fpl_variant_summary *about) {
    return json_pack("{ss ss% ss% ss% si si}", "name", name, "title", about->title, about->title_length, "family",
                     about->family, about->family_length, "description", about->description, about->description_length,
                     "files", about->files, "ranks", about->ranks);
}

static json_t *json_variant_list(const fpl_catalog *catalog) {
    size_t count = 0;
    listed_variant *listed = list_variants(catalog, &count);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, json_summary(listed[i].name, &listed[i].summary));
    free(listed);
    return json_pack("{so}", "variants", list);
}

static fpl_position *start_of(const fpl_variant *variant) {
    fpl_position *start = NULL;
    fpl_position_options options = {.size = sizeof options, .waivers = FPL_WAIVE_ALL};
    if (fpl_position_new(&start, variant, &options, NULL) != FPL_OK) run_out_of_memory();
    return start;
}

static json_t *json_variant(const fpl_variant *variant) {
    static const char *const traditions[] = {"chess", "shogi", "xiangqi", "janggi"};
    const char *name = fpl_variant_name(variant);
    fpl_variant_summary about;
    fpl_variant_summarise(variant, &about);
    fpl_position *start = start_of(variant);
    json_t *fields = json_summary(name, &about);
    json_object_update_new(
        fields,
        json_pack("{so so sb so ss so so so so}", "rules", json_lines(rules_in_words(variant, FPL_RULES_UNLIKE_CHESS)),
                  "all_rules", json_lines(rules_in_words(variant, 0)), "hands",
                  fpl_variant_traits_of(variant) & FPL_VARIANT_HANDS, "goals",
                  json_by_colour(json_goals(variant, FPL_WHITE), json_goals(variant, FPL_BLACK)), "tradition",
                  traditions[fpl_variant_tradition(variant)], "sides",
                  json_by_colour(json_string(fpl_variant_side_name(variant, FPL_WHITE)),
                                 json_string(fpl_variant_side_name(variant, FPL_BLACK))),
                  "board", json_by_colour(json_board(start, 0), json_board(start, FPL_DIAGRAM_FLIPPED)), "pieces",
                  json_piece_types(start), "start", json_position(start, 0, false)));
    json_object_set_new(fields, "obstacle_svg",
                        json_pack("{so so}", "wall", json_obstacle(FPL_WALL), "duck", json_obstacle(FPL_DUCK)));
    json_object_set_new(fields, "castling_rooks", json_castling_rooks(start));
    json_object_set_new(fields, "cylinder", json_boolean(fpl_variant_traits_of(variant) & FPL_VARIANT_CYLINDER));
    json_object_set_new(fields, "walls", json_walls(variant));
    bool lacks_board = fpl_variant_traits_of(variant) & FPL_VARIANT_TWO_BOARDS;
    json_object_set_new(fields, "warning", lacks_board ? json_string(NO_SECOND_BOARD) : json_null());
    fpl_position_free(start);
    return fields;
}

json_t *json_unlisted_variant(const fpl_variant *variant) {
    size_t length = fpl_variant_write_definition(variant, NULL, 0);
    char *text = resize_array(NULL, length + 1, 1);
    fpl_variant_write_definition(variant, text, length + 1);
    json_t *fields = json_variant(variant);
    json_object_set_new(fields, "definition", json_taking(text));
    return fields;
}

/* An answer takes milliseconds, so it is kept under the variant's name. Without a variant it is the list. */
static void answer_from_memory(exchange *asked, const fpl_variant *variant) {
    const server *owner = asked->owner;
    const fpl_catalog *catalog = owner->settings.catalog;
    const char *name = variant ? fpl_variant_name(variant) : "";
    if (!json_object_get(owner->variant_answers, name)) {
        buffer text = {0};
        buffer_add_json(&text, variant ? json_variant(variant) : json_variant_list(catalog));
        buffer_add(&text, "\n");
        json_object_set_new_nocheck(owner->variant_answers, name, json_stringn_nocheck(text.data, text.length));
        buffer_free(&text);
    }
    const json_t *kept = json_object_get(owner->variant_answers, name);
    answer(asked, STATUS_OK, "application/json", json_string_value(kept), json_string_length(kept));
}

void answer_with_start_picture(exchange *asked, const fpl_variant *variant) {
    fpl_position *start = start_of(variant);
    json_t *picture = json_board_picture(start, 0);
    add_answer_header(asked, "Content-Security-Policy", "default-src 'none'");
    answer(asked, STATUS_OK, "image/svg+xml", json_string_value(picture), json_string_length(picture));
    json_decref(picture);
    fpl_position_free(start);
}

void answer_with_variant_list(exchange *asked) {
    answer_from_memory(asked, NULL);
}

static json_t *describe_variant(const position_question *asked) {
    return json_unlisted_variant(fpl_position_variant(asked->position));
}

void answer_with_variant(exchange *asked, const fpl_variant *variant) {
    if (is_listed(asked->owner->settings.catalog, variant))
        answer_from_memory(asked, variant);
    else
        answer_about_position(asked, (position_question){start_of(variant), describe_variant});
}
