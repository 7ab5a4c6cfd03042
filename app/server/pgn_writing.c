#include "server/pgn_writing.h"

#include "server/pgn_tree.h"
#include "support/base/error.h"
#include "support/chess/game_record.h"

#include <stdlib.h>

#define REFUSE(self, ...) set_error(&(self)->error, FPL_ERROR_ARGUMENT, __VA_ARGS__)

/* The start and the variant have tags already, which are those that fit the moves. */
static fpl_status set_tags(line_request *self, json_t *tags) {
    fpl_status status = FPL_OK;
    for (void *at = json_object_iter(tags); at && status == FPL_OK; at = json_object_iter_next(tags, at)) {
        const char *name = json_object_iter_key(at);
        const char *value = json_string_value(json_object_iter_value(at));
        if (!value) return REFUSE(self, "The tag %.60s must be a text", name);
        if (!is_derived_tag(name)) status = fpl_pgn_game_set_tag(self->game, name, value, &self->error);
    }
    return status;
}

static fpl_status set_nags(line_request *self, fpl_pgn_node node, const json_t *list) {
    uint8_t nags[UINT8_MAX];
    size_t count = json_array_size(list);
    for (size_t i = 0; i < count; i++) {
        json_int_t nag = json_integer_value(json_array_get(list, i));
        if (nag < 1 || nag > UINT8_MAX || i == COUNT_OF(nags)) return REFUSE(self, "\"nags\" are from 1 to 255");
        nags[i] = (uint8_t)nag;
    }
    return fpl_pgn_node_set_nags(self->game, node, nags, count, &self->error);
}

/* `nodes` has the game's node for each earlier entry of the list. */
static fpl_status add_node(line_request *self, json_t *entry, size_t index, fpl_pgn_node *nodes) {
    json_int_t parent = (json_int_t)index - 1;
    const char *move = NULL;
    const char *before = NULL;
    const char *comment = NULL;
    json_t *nags = NULL;
    json_error_t fault;
    if (json_unpack_ex(entry, &fault, JSON_STRICT, "{s?I s?s s?s s?s s?o}", "parent", &parent, "uci", &move, "before",
                       &before, "comment", &comment, "nags", &nags) != 0)
        return REFUSE(self, "Node %zu is malformed: %s", index, fault.text);
    if (index == 0 ? move || before || nags : !move || parent < 0 || parent >= (json_int_t)index)
        return REFUSE(self,
                      "Node %zu is malformed: the first has only a comment, and each other a move after an earlier one",
                      index);
    if (nags && !json_is_array(nags)) return REFUSE(self, "Node %zu is malformed: \"nags\" must be a list", index);
    nodes[index] = index > 0 ? nodes[parent] : FPL_PGN_ROOT;
    fpl_status status = move ? add_turn_text(self, move, &nodes[index]) : FPL_OK;
    if (status == FPL_OK && before)
        status = fpl_pgn_node_set_comment(self->game, first_part_of(self->game, nodes[index]), FPL_PGN_BEFORE, before,
                                          &self->error);
    if (status == FPL_OK && comment)
        status = fpl_pgn_node_set_comment(self->game, nodes[index], FPL_PGN_AFTER, comment, &self->error);
    return status == FPL_OK && nags ? set_nags(self, nodes[index], nags) : status;
}

static fpl_status write_tree(line_request *self) {
    const json_t *entries = field_of(self->body, "nodes");
    size_t count = json_array_size(entries);
    if (count > MOST_TREE_TURNS + 1) return refuse_large_tree(self);
    fpl_pgn_node *nodes = resize_array(NULL, count + 1, sizeof *nodes);
    fpl_status status = make_requested_game(self);
    if (status == FPL_OK) status = set_tags(self, field_of(self->body, "tags"));
    for (size_t i = 0; i < count && status == FPL_OK; i++)
        status = add_node(self, json_array_get(entries, i), i, nodes);
    free(nodes);
    buffer text = {0};
    if (status == FPL_OK) status = add_pgn(&text, self->game, 0, &self->error);
    if (status == FPL_OK) self->made = json_pack("{ss}", "pgn", text.data);
    buffer_free(&text);
    return status;
}

static void answer_with_pgn(exchange *asked, const fpl_variant *variant, json_t *body) {
    static const line_route route = {write_tree};
    const json_t *tags = field_of(body, "tags");
    if (json_is_array(field_of(body, "nodes")) && (!tags || json_is_object(tags)))
        start_line_request(asked, variant, body, &route);
    else
        answer_error(asked, STATUS_MALFORMED, "malformed", "\"nodes\" must be a list, and \"tags\" an object");
}

void post_pgn_to_write(exchange *asked) {
    read_line_request(asked, (const char *const[]){"variant", "definition", "fen", "tags", "nodes", NULL},
                      answer_with_pgn);
}
