#include "support/pgn/summary.h"

#include <string.h>

void summary_start(summary *out, const summary_request *request) {
    *out = (summary){0};
    move_tree_start(&out->tree, request->turn);
}

void summary_finish(summary *out) {
    tally_table_rank(&out->players, add_name_key);
    tally_table_rank(&out->openings, NULL);
    move_tree_finish(&out->tree);
}

void summary_free(summary *out) {
    tally_table_free(&out->players);
    tally_table_free(&out->openings);
    move_tree_free(&out->tree);
}

static void add_name(buffer *out, const char *name) {
    buffer_add_bytes(out, name ? name : "", name ? strlen(name) + 1 : 1);
}

void add_game_names(buffer *out, const fpl_pgn_game *game, const fpl_position *last, const opening_source *openings) {
    add_name(out, known_tag(game, "White"));
    add_name(out, known_tag(game, "Black"));
    fpl_opening played = opening_of(openings, game, last);
    buffer_add(out, played.eco);
    if (*played.eco && *played.name) buffer_add(out, " ");
    add_name(out, played.name);
}

const char *summary_count(summary *out, const game_facts *facts, const char *names) {
    out->plies += facts->plies;
    tally_add(&out->all, tally_kind(facts->result, FPL_WHITE), 1);
    for (unsigned which = 0; which < GAME_NAMES; which++, names += strlen(names) + 1) {
        if (*names)
            tally_add(tally_for(which == NAME_OPENING ? &out->openings : &out->players, names),
                      tally_kind(facts->result, which == NAME_BLACK ? FPL_BLACK : FPL_WHITE), 1);
    }
    return names;
}
