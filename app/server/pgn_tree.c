#include "server/pgn_tree.h"

#include "server/position_json.h"
#include "support/base/error.h"
#include "support/pgn/games.h"
#include "support/pgn/move_times.h"

#include <strings.h>

bool is_derived_tag(const char *name) {
    static const char *const names[] = {"Variant", "SetUp", "FEN", "Format", "PlyCount"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(name, names[i]) == 0) return true;
    return false;
}

fpl_pgn_node first_part_of(const fpl_pgn_game *game, fpl_pgn_node node) {
    fpl_pgn_node before = fpl_pgn_turn_parent(game, node);
    while (fpl_pgn_node_parent(game, node) != before) node = fpl_pgn_node_parent(game, node);
    return node;
}

fpl_status refuse_large_tree(line_request *self) {
    return set_error(&self->error, FPL_ERROR_LIMIT,
                     "A game on the analysis board may have %d turns, and %d in one line", MOST_TREE_TURNS,
                     MOST_LINE_TURNS);
}

json_t *json_tags(const fpl_pgn_game *game) {
    json_t *tags = json_object();
    const char *name = NULL;
    const char *value = NULL;
    for (size_t i = 0; fpl_pgn_game_tag_at(game, i, &name, &value); i++)
        json_object_set_new(tags, name, json_string(value));
    return tags;
}

static void set_text(json_t *fields, const char *name, const char *text) {
    if (*text) json_object_set_new(fields, name, json_string(text));
}

static void set_time(json_t *fields, const char *name, fpl_time time) {
    if (time != FPL_NEVER) json_object_set_new(fields, name, json_integer(time));
}

/* The notes on all of a turn's parts become the turn's. */
static json_t *json_node(fpl_pgn_game *game, fpl_pgn_node node) {
    fpl_pgn_node before = fpl_pgn_turn_parent(game, node);
    fpl_pgn_node parts[FPL_MAX_TURN_PARTS];
    fpl_move moves[FPL_MAX_TURN_PARTS];
    size_t count = 0;
    for (fpl_pgn_node part = node; part != before && count < COUNT_OF(parts); part = fpl_pgn_node_parent(game, part))
        parts[count++] = part;
    buffer comment = {0};
    json_t *signs = json_array();
    for (size_t i = 0; i < count; i++) {
        fpl_pgn_node part = parts[count - 1 - i];
        moves[i] = fpl_pgn_node_move(game, part);
        const char *texts[] = {i > 0 ? fpl_pgn_node_comment(game, part, FPL_PGN_BEFORE) : "",
                               fpl_pgn_node_comment(game, part, FPL_PGN_AFTER)};
        for (size_t j = 0; j < COUNT_OF(texts); j++)
            if (*texts[j]) buffer_printf(&comment, "%s%s", comment.length > 0 ? " " : "", texts[j]);
        uint8_t nags[UINT8_MAX];
        for (size_t j = 0, total = fpl_pgn_node_nags(game, part, nags, COUNT_OF(nags)); j < total; j++)
            json_array_append_new(signs, json_integer(nags[j]));
    }
    json_t *fields = json_turn_names(position_at(game, before), (whole_turn){moves, count});
    set_text(fields, "before", fpl_pgn_node_comment(game, first_part_of(game, node), FPL_PGN_BEFORE));
    set_text(fields, "comment", buffer_text(&comment));
    if (json_array_size(signs) > 0) json_object_set(fields, "nags", signs);
    set_time(fields, "clock", fpl_pgn_node_clock(game, node));
    set_time(fields, "spent", time_spent_on(game, node));
    json_decref(signs);
    buffer_free(&comment);
    return fields;
}

/* Depth first, so that the game's position has least to move. */
static fpl_status list_nodes(line_request *self, json_t *list) {
    size_t path[MOST_LINE_TURNS + 1] = {0}; /* the place in the list of the latest node at each depth */
    size_t depth = 1;
    fpl_pgn_node node = fpl_pgn_turn_child(self->game, FPL_PGN_ROOT);
    while (node != FPL_PGN_NO_NODE) {
        if (depth > MOST_LINE_TURNS || json_array_size(list) > MOST_TREE_TURNS) return refuse_large_tree(self);
        if (check_deadline(self) != FPL_OK) return FPL_ERROR_LIMIT;
        json_t *fields = json_node(self->game, node);
        json_object_set_new(fields, "parent", json_integer((json_int_t)path[depth - 1]));
        path[depth++] = json_array_size(list);
        json_array_append_new(list, fields);
        fpl_pgn_node next = fpl_pgn_turn_child(self->game, node);
        for (; next == FPL_PGN_NO_NODE && node != FPL_PGN_ROOT; node = fpl_pgn_turn_parent(self->game, node), depth--)
            next = fpl_pgn_turn_sibling(self->game, node);
        node = next;
    }
    return FPL_OK;
}

fpl_status describe_tree(line_request *self, json_t **out) {
    json_t *root = json_object();
    set_text(root, "comment", fpl_pgn_node_comment(self->game, FPL_PGN_ROOT, FPL_PGN_AFTER));
    json_t *list = json_pack("[o]", root);
    fpl_status status = list_nodes(self, list);
    const fpl_position *start = position_at(self->game, FPL_PGN_ROOT);
    if (status == FPL_OK)
        *out = json_pack("{ss so so sI so ss sO}", "variant", fpl_variant_name(fpl_position_variant(start)), "fen",
                         json_fen(start, 0), "turn", json_colour(fpl_position_turn(start)), "move_number",
                         (json_int_t)fpl_position_move_number(start), "tags", json_tags(self->game), "result",
                         fpl_pgn_game_result(self->game), "nodes", list);
    json_decref(list);
    return status;
}
