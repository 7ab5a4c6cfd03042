/* Statistics from the rows alone, with no look at the text. */
#include "support/chess/chess_text.h"
#include "support/index/reader.h"
#include "support/index/settings.h"

#include <stdlib.h>

/* Results by the number of a name. */
typedef struct name_counts {
    const stored_groups *stored;
    uint32_t (*counts)[TALLY_KINDS];
    uint32_t *seen; /* the names that have any, so that the others cost nothing */
    size_t seen_count, name_count;
} name_counts;

typedef struct summariser {
    game_index *index;
    const summary_request *request;
    summary *out;
    name_counts players, openings;
    uint8_t kinds[2][RESULT_NONE + 1]; /* by colour and result */
    /* The last path in the tree, and how much of its line a row must share to have it too. */
    uint32_t branch;
    size_t path_end;
    buffer turn;
} summariser;

/* The system gives zeroed pages only when they are touched. */
static void *allocate_sparse(size_t count, size_t size) {
    void *items = calloc(count + 1, size);
    if (!items) run_out_of_memory();
    return items;
}

static name_counts start_counts(game_index *index, const stored_groups *stored) {
    uint64_t count = stored->names.starts.count - 1;
    if (!require_sound(index, count < index->pages[OTHER_PAGES].length)) count = 0;
    return (name_counts){stored, allocate_sparse((size_t)count, sizeof(uint32_t[TALLY_KINDS])),
                         allocate_sparse((size_t)count, sizeof(uint32_t)), 0, (size_t)count};
}

static uint32_t games_of(const name_counts *names, uint32_t number) {
    const uint32_t *counts = names->counts[number];
    return counts[TALLY_WINS] + counts[TALLY_LOSSES] + counts[TALLY_DRAWS] + counts[TALLY_UNFINISHED];
}

static inline void count_name(summariser *self, name_counts *names, uint32_t number, unsigned kind) {
    if (number >= names->name_count) require_sound(self->index, false);
    if (number == 0 || number >= names->name_count) return;
    if (games_of(names, number) == 0) names->seen[names->seen_count++] = number;
    names->counts[number][kind]++;
}

/* Plays a turn as add_next_turn writes it. Returns the place in the line after it, or 0 after damage. */
static size_t play_turn(summariser *self, row_cursor *cursor, size_t place) {
    buffer_clear(&self->turn);
    fpl_colour mover = fpl_position_turn(cursor->position);
    while (place + 1 < cursor->row.length && fpl_position_turn(cursor->position) == mover) {
        fpl_move move = read_move(cursor, ++place);
        if (move == FPL_NO_MOVE) return 0;
        if (self->turn.length > 0) buffer_add(&self->turn, ",");
        buffer_add(&self->turn, name_in(self->request->notation, cursor->position, move).text);
        require_memory(fpl_position_play_unchecked(cursor->position, move));
    }
    return place;
}

static void find_path(summariser *self, row_cursor *cursor) {
    size_t place = cursor->found;
    self->branch = TREE_ROOT;
    for (size_t depth = 0; depth < self->request->depth && place + 1 < cursor->row.length; depth++) {
        if ((place = play_turn(self, cursor, place)) == 0) break;
        self->branch = move_tree_branch(&self->out->tree, self->branch, self->turn.data);
    }
    /* Where the game ends, another may go on. */
    self->path_end = place + 1 < cursor->row.length ? place + 1 : SIZE_MAX;
    while (fpl_position_plies(cursor->position) > cursor->found) fpl_position_undo(cursor->position);
}

static void count_row(void *context, row_cursor *cursor) {
    summariser *self = context;
    const index_row *row = &cursor->row;
    uint32_t result = row->facts.result % COUNT_OF(self->kinds[0]);
    unsigned for_white = self->kinds[FPL_WHITE][result];
    self->out->plies += row->facts.plies;
    tally_add(&self->out->all, for_white, 1);
    count_name(self, &self->players, row->names[NAME_WHITE], for_white);
    count_name(self, &self->players, row->names[NAME_BLACK], self->kinds[FPL_BLACK][result]);
    count_name(self, &self->openings, row->names[NAME_OPENING], for_white);
    if (!cursor->position || self->request->depth == 0) return;
    if (cursor->is_first || row->shared < self->path_end) find_path(self, cursor);
    move_tree_count(&self->out->tree, self->branch, &row->facts);
}

/* The fewest games that put a group among the first `top`, by bisection. */
static uint64_t least_shown(const uint64_t *games, const uint32_t *groups, size_t count, size_t top) {
    uint64_t low = 1;
    for (uint64_t high = UINT64_C(1) << 33; top > 0 && high - low > 1;) {
        uint64_t middle = high > 2 * low ? 2 * low : (low + high) / 2;
        size_t above = 0;
        for (size_t i = 0; i < count && above < top; i++) above += games[groups[i]] >= middle;
        *(above == top ? &low : &high) = middle;
    }
    return low;
}

/* Only the names that may be shown are read. */
static void fill_table(summariser *self, name_counts *names, tally_table *table) {
    game_index *index = self->index;
    uint32_t *group_of =
        page_read_array(&index->pages[OTHER_PAGES], names->stored->groups, names->name_count, sizeof *group_of);
    uint64_t *games = allocate_sparse(names->name_count, sizeof *games);
    uint32_t *groups = resize_array(NULL, names->seen_count, sizeof *groups);
    size_t group_count = 0;
    for (size_t i = 0; i < names->seen_count && !is_damaged(index); i++) {
        uint32_t group = group_of[names->seen[i]];
        if (!require_sound(index, group < names->name_count)) break;
        if (games[group] == 0) groups[group_count++] = group;
        games[group] += games_of(names, names->seen[i]);
    }
    uint64_t least = least_shown(games, groups, group_count, self->request->top);
    for (size_t i = 0; i < group_count; i++) table->omitted += games[groups[i]] < least;
    buffer name = {0};
    for (size_t i = 0; i < names->seen_count && !is_damaged(index); i++) {
        uint32_t number = names->seen[i];
        if (games[group_of[number]] < least) continue;
        read_name(index, &names->stored->names, number, &name);
        tally *sum = tally_for(table, name.data);
        for (unsigned kind = 0; kind < TALLY_KINDS; kind++) tally_add(sum, kind, names->counts[number][kind]);
    }
    buffer_free(&name);
    free(groups);
    free(games);
    free(group_of);
    free(names->seen);
    free(names->counts);
}

bool index_has_summaries(const game_index *index, const opening_source *openings) {
    return index->trailer.has_every_row && index->trailer.openings == openings_checksum(openings);
}

bool index_summarise(game_index *index, const wanted_position *root, bool counts_all, const summary_request *request,
                     summary *out) {
    summariser self = {.index = index, .request = request, .out = out};
    self.players = start_counts(index, &index->trailer.players);
    self.openings = start_counts(index, &index->trailer.opening_names);
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
        for (unsigned result = 0; result <= RESULT_NONE; result++)
            self.kinds[colour][result] = (uint8_t)tally_kind(result, colour);
    search_rows(index, root, counts_all, count_row, &self);
    fill_table(&self, &self.players, &out->players);
    fill_table(&self, &self.openings, &out->openings);
    buffer_free(&self.turn);
    return !is_damaged(index);
}
