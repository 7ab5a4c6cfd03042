#include "support/selection/summarise.h"

#include "support/cli/report.h"

#include <string.h>

typedef struct summariser {
    selection *chosen;
    summary_request request;
    wanted_position root;
    bool is_from_start;
    summary *found;
} summariser;

/* From the text. A game's output is its facts, its names, and its path if it is in the tree. */

static fpl_pgn_node root_in(const summariser *self, fpl_pgn_game *game, fpl_pgn_node found) {
    if (!self->is_from_start) return found;
    const fpl_position *start = position_at(game, FPL_PGN_ROOT);
    bool is_usual = fpl_position_variant(start) == fpl_position_variant(self->root.position) &&
                    fpl_position_hash(start) == fpl_position_hash(self->root.position);
    return is_usual ? FPL_PGN_ROOT : FPL_PGN_NO_NODE;
}

static bool process_game(void *context, fpl_pgn_game *game, game_notes *notes) {
    const summariser *self = context;
    game_facts facts = facts_of(game, final_position(game));
    buffer_add_bytes(notes->output, (const char *)&facts, sizeof facts);
    if (self->request.skips_names)
        buffer_add_bytes(notes->output, (const char[GAME_NAMES]){0}, GAME_NAMES);
    else
        add_game_names(notes->output, game, final_position(game), &self->chosen->wanted.openings);
    fpl_pgn_node root = self->request.depth > 0 ? root_in(self, game, notes->found) : FPL_PGN_NO_NODE;
    if (root) add_tree_path(notes->output, self->request.notation, game, root, self->request.depth);
    return true;
}

static bool accept_game(void *context, const char *output, size_t length) {
    summariser *self = context;
    game_facts facts;
    memcpy(&facts, output, sizeof facts);
    const char *path = summary_count(self->found, &facts, output + sizeof facts);
    if (path < output + length) move_tree_count_path(&self->found->tree, path, &facts);
    return true;
}

static int summarise_text(summariser *self) {
    scan_job job = {.context = self, .process_game = process_game, .accept = accept_game};
    return scan_selection(self->chosen, &job).exit_status;
}

/* From an index */

static void give_excerpts(void *faulty, const char *path, excerpts *out) {
    (void)path;
    *out = *(const excerpts *)faulty;
}

/* False if the text has to be read. The games with faults are read in any case, for their messages. */
static bool summarise_index(summariser *self, int *status) {
    selection *chosen = self->chosen;
    const criteria *wanted = &chosen->wanted;
    if (chosen->settings.path_count > 1 || wanted->looks_past_positions || wanted->position_count > 1 ||
        chosen->is_inverted || chosen->fixes_results || chosen->duplicates != NEVER_THE_SAME ||
        chosen->limit < UINT64_MAX)
        return false;
    game_index *index = index_open(chosen->settings.paths[0], &chosen->settings);
    excerpts faulty = {0};
    scan_job job = {.context = &faulty,
                    .wants_warnings = chosen->settings.reading.flags & FPL_PGN_STRICT,
                    .choose_excerpts = give_excerpts};
    bool has_summaries = index && index_has_summaries(index, self->request.skips_names ? NULL : &wanted->openings);
    bool is_done = has_summaries &&
                   index_summarise(index, &self->root, self->is_from_start, &self->request, self->found) &&
                   index_excerpts(index, NULL, 0, job.wants_warnings, &faulty);
    chosen->skips_index = !index || has_summaries;
    index_close(index);
    if (is_done) {
        *status = scan_games(&chosen->settings, &job).exit_status;
    } else {
        summary_free(self->found);
        summary_start(self->found, &self->request);
    }
    return is_done;
}

/* An index has the names of its games' openings, so only the text needs the book. */
int summarise_selection(selection *chosen, summary_request request, summary *out, bool *is_whole) {
    summariser self = {chosen, request, .is_from_start = chosen->wanted.position_count == 0, .found = out};
    if (self.is_from_start)
        require_memory(fpl_position_new(&self.root.position, chosen->settings.choice.variant, NULL, NULL));
    else
        self.root = chosen->wanted.positions[0];
    self.request.turn = fpl_position_turn(self.root.position);
    summary_start(out, &self.request);
    int status = EXIT_DONE;
    *is_whole = summarise_index(&self, &status);
    if (!*is_whole && (request.skips_names || (status = check_openings(&chosen->wanted)) == EXIT_DONE)) {
        status = summarise_text(&self);
        *is_whole = true;
    }
    summary_finish(out);
    if (self.is_from_start) fpl_position_free(self.root.position);
    return status;
}

void explore_position(selection *chosen, const fpl_position *position, summary *out) {
    criteria_move_to(&chosen->wanted, &chosen->settings, position);
    summary_request request = {.depth = 1, .notation = FPL_NOTATION_UCI, .top = 1, .skips_names = true};
    (void)summarise_selection(chosen, request, out, &(bool){false});
}
