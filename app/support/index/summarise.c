/* Statistics from the rows alone, with no look at the text. */
#include "support/chess/chess_text.h"
#include "support/index/reader.h"
#include "support/index/settings.h"

#include <stdlib.h>

/* Results by the number of a name. Each count has a byte of its own, so that those of many names fit in the cache, and
 * moves to `carried` when that is full. */
typedef struct name_counts {
    const stored_groups *stored;
    uint8_t (*counts)[TALLY_KINDS];
    uint32_t (*carried)[TALLY_KINDS];
    uint32_t *carried_games; /* their sum */
    size_t name_count;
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
    if (!require_sound(index, count <= MOST_NAMES)) count = 0;
    name_counts names = {.stored = stored, .name_count = (size_t)count};
    names.counts = allocate_sparse(names.name_count, sizeof *names.counts);
    names.carried = allocate_sparse(names.name_count, sizeof *names.carried);
    names.carried_games = allocate_sparse(names.name_count, sizeof *names.carried_games);
    return names;
}

static uint32_t games_of(const name_counts *names, size_t number) {
    const uint8_t *counts = names->counts[number];
    return names->carried_games[number] + counts[TALLY_WINS] + counts[TALLY_LOSSES] + counts[TALLY_DRAWS] +
           counts[TALLY_UNFINISHED];
}

static inline void count_name(summariser *self, name_counts *names, uint32_t number, unsigned kind) {
    if (number >= names->name_count) {
        require_sound(self->index, false);
    } else if (++names->counts[number][kind] == 0) {
        names->carried[number][kind] += UINT8_MAX + 1;
        names->carried_games[number] += UINT8_MAX + 1;
    }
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

/* The fewest games that put a group among the first `top`. Counts past the last class share it. */
static uint32_t least_shown(const uint32_t *games, size_t count, size_t top) {
    enum { CLASSES = 1 << 12 };
    uint32_t groups[CLASSES] = {0};
    for (size_t i = 0; i < count; i++) groups[games[i] < CLASSES ? games[i] : CLASSES - 1]++;
    uint32_t least = CLASSES - 1;
    for (size_t above = groups[least]; least > 1 && (top == 0 || above < top);) above += groups[--least];
    return least;
}

/* The games of each group. Free them. NULL after damage. */
static uint32_t *count_groups(game_index *index, const name_counts *names, const uint32_t *group_of) {
    uint32_t *games = allocate_sparse(names->name_count, sizeof *games);
    for (size_t number = 1; number < names->name_count; number++) {
        if (group_of[number] >= names->name_count) {
            require_sound(index, false);
            free(games);
            return NULL;
        }
        games[group_of[number]] += games_of(names, number);
    }
    return games;
}

/* Only the names that may be shown are read, and never the empty one. It frees the counts. */
static void fill_table(summariser *self, name_counts *names, tally_table *table) {
    game_index *index = self->index;
    uint32_t *group_of =
        page_read_array(&index->pages[OTHER_PAGES], names->stored->groups, names->name_count, sizeof *group_of);
    uint32_t *games = group_of ? count_groups(index, names, group_of) : NULL;
    size_t count = games ? names->name_count : 0;
    uint32_t least = least_shown(games, count, self->request->top);
    for (size_t i = 0; i < count; i++) table->omitted += games[i] > 0 && games[i] < least;
    buffer name = {0};
    for (size_t number = 1; number < count; number++) {
        if (games[group_of[number]] < least || games_of(names, number) == 0) continue;
        read_name(index, &names->stored->names, number, &name);
        tally *sum = tally_for(table, name.data);
        for (unsigned kind = 0; kind < TALLY_KINDS; kind++)
            tally_add(sum, kind, (uint64_t)names->carried[number][kind] + names->counts[number][kind]);
    }
    buffer_free(&name);
    free(games);
    free(group_of);
    free(names->carried_games);
    free(names->carried);
    free(names->counts);
}

bool index_has_summaries(const game_index *index, const opening_source *openings) {
    return index->trailer.has_every_row && (!openings || index->trailer.openings == openings_checksum(openings));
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
