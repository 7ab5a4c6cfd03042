#include "commands/pgn/commands.h"
#include "support/base/words.h"
#include "support/chess/chess_text.h"
#include "support/cli/notation_option.h"
#include "support/cli/report.h"
#include "support/json/json.h"
#include "support/selection/summarise.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOST_DEPTH = 100 };

typedef struct statistics {
    selection chosen;
    summary_request request;
    summary found;
} statistics;

/* Text. The name comes last in a row, so that no length or script can put the numbers out of line. */

static size_t rows_shown(const statistics *self, const tally_table *table) {
    return self->request.top == 0 || table->count < self->request.top ? table->count : self->request.top;
}

/* All the first moves are shown, and the commonest answers to each move. `rank` counts from 0. */
static bool is_shown(const statistics *self, uint32_t branch, size_t rank) {
    return branch != TREE_ROOT && (self->found.tree.branches[branch].parent == TREE_ROOT || self->request.top == 0 ||
                                   rank < self->request.top);
}

static void print_tally_heading(void) {
    printf("\n%9s %9s %9s %9s %7s  ", "Games", "Won", "Drawn", "Lost", "Score");
}

static void print_tally(const tally *sum) {
    char score[16] = "-";
    if (tally_score(sum) >= 0) snprintf(score, sizeof score, "%.1f%%", 100 * tally_score(sum));
    printf("%9" PRIu64 " %9" PRIu64 " %9" PRIu64 " %9" PRIu64 " %7s  ", sum->games, sum->counts[TALLY_WINS],
           sum->counts[TALLY_DRAWS], sum->counts[TALLY_LOSSES], score);
}

static void print_name(int indent, const char *name) {
    buffer shown = {0};
    buffer_add_printable(&shown, name);
    printf("%*s%s\n", indent, "", buffer_text(&shown));
    buffer_free(&shown);
}

static void print_table(const statistics *self, const tally_table *table, const char *heading) {
    size_t shown = rows_shown(self, table);
    if (shown == 0) return;
    print_tally_heading();
    fputs(heading, stdout);
    if (shown < table->count + table->omitted) printf(", %zu of %zu", shown, table->count + table->omitted);
    putchar('\n');
    for (const tally_row *row = table->rows; shown-- > 0; row++) {
        print_tally(&row->sum);
        print_name(0, row->name);
    }
}

static void print_branches(const statistics *self, uint32_t parent, int depth) {
    const move_tree *tree = &self->found.tree;
    uint32_t number = tree->branches[parent].child;
    for (size_t rank = 0; is_shown(self, number, rank); rank++, number = tree->branches[number].sibling) {
        const move_branch *branch = &tree->branches[number];
        char rating[16] = "-";
        if (branch_mean_rating(branch) > 0) snprintf(rating, sizeof rating, "%u", branch_mean_rating(branch));
        print_tally(&branch->results);
        printf("%6s  %-10s  ", rating, branch->last_date > 0 ? branch_last_date(branch).text : "-");
        print_name(2 * depth, branch_move(tree, number));
        print_branches(self, number, depth + 1);
    }
}

static void print_tree(const statistics *self) {
    if (self->found.tree.branches[TREE_ROOT].child == TREE_ROOT) return;
    print_tally_heading();
    printf("%6s  %-10s  Move (for %s)\n", "Rating", "Last",
           self->request.depth > 1
               ? "its side"
               : fpl_colour_name(self->found.tree.branches[self->found.tree.branches[TREE_ROOT].child].mover));
    print_branches(self, TREE_ROOT, 0);
}

static void print_share(const tally *all, unsigned kind, const char *label) {
    printf("%9" PRIu64 " %5.1f%%  %s\n", all->counts[kind], 100.0 * (double)all->counts[kind] / (double)all->games,
           label);
}

static void print_text(const statistics *self) {
    const tally *all = &self->found.all;
    printf("%" PRIu64 " game%s", all->games, plural(all->games));
    if (all->games > 0) printf(", of %.1f moves on average", (double)self->found.plies / 2 / (double)all->games);
    putchar('\n');
    if (all->games == 0) return;
    print_share(all, TALLY_WINS, "won by White");
    print_share(all, TALLY_DRAWS, "drawn");
    print_share(all, TALLY_LOSSES, "won by Black");
    if (all->counts[TALLY_UNFINISHED] > 0) print_share(all, TALLY_UNFINISHED, "without a result");
    print_tree(self);
    print_table(self, &self->found.players, "Player");
    print_table(self, &self->found.openings, "Opening (for White)");
}

#ifdef HAVE_JANSSON
static json_t *json_row(const char *name, const tally *sum) {
    return json_pack("{ss sI sI sI sI so}", "name", name, "games", (json_int_t)sum->games, "wins",
                     (json_int_t)sum->counts[TALLY_WINS], "draws", (json_int_t)sum->counts[TALLY_DRAWS], "losses",
                     (json_int_t)sum->counts[TALLY_LOSSES], "score",
                     tally_score(sum) < 0 ? json_null() : json_real(tally_score(sum)));
}

static json_t *json_table(const statistics *self, const tally_table *table) {
    json_t *rows = json_array();
    for (size_t i = 0; i < rows_shown(self, table); i++)
        json_array_append_new(rows, json_row(table->rows[i].name, &table->rows[i].sum));
    return rows;
}

static json_t *json_branches(const statistics *self, uint32_t parent, size_t depth) {
    const move_tree *tree = &self->found.tree;
    json_t *rows = json_array();
    uint32_t number = tree->branches[parent].child;
    for (size_t rank = 0; is_shown(self, number, rank); rank++, number = tree->branches[number].sibling) {
        const move_branch *branch = &tree->branches[number];
        json_t *row = json_row(branch_move(tree, number), &branch->results);
        unsigned rating = branch_mean_rating(branch);
        json_object_set_new(row, "rating", rating > 0 ? json_integer(rating) : json_null());
        json_object_set_new(row, "last_date",
                            branch->last_date > 0 ? json_string(branch_last_date(branch).text) : json_null());
        if (depth + 1 < self->request.depth) json_object_set_new(row, "moves", json_branches(self, number, depth + 1));
        json_array_append_new(rows, row);
    }
    return rows;
}

static void print_as_json(const statistics *self) {
    const summary *found = &self->found;
    const uint64_t *counts = found->all.counts;
    print_json(json_pack("{sI sI s{sI sI sI sI} so so so}", "games", (json_int_t)found->all.games, "plies",
                         (json_int_t)found->plies, "results", "1-0", (json_int_t)counts[TALLY_WINS], "1/2-1/2",
                         (json_int_t)counts[TALLY_DRAWS], "0-1", (json_int_t)counts[TALLY_LOSSES], "*",
                         (json_int_t)counts[TALLY_UNFINISHED], "moves", json_branches(self, TREE_ROOT, 0), "players",
                         json_table(self, &found->players), "openings", json_table(self, &found->openings)));
}
#endif

static int choose_depth(const arguments *given, statistics *self) {
    size_t positions = self->chosen.wanted.position_count;
    uint64_t depth = positions == 1;
    if (!option_number(given, "depth", 0, MOST_DEPTH, &depth)) return EXIT_USAGE;
    self->request.depth = (size_t)depth;
    return depth > 0 && positions > 1 ? report_usage(given, "--depth needs just one position") : EXIT_DONE;
}

static int run_stats(const arguments *given) {
    statistics self = {0};
    uint64_t top = 10;
    void (*print)(const statistics *) = print_text;
#ifdef HAVE_JANSSON
    if (option_given(given, "json")) print = print_as_json;
#else
    if (option_given(given, "json")) return report_missing_package("JSON", "libjansson-dev");
#endif
    if (!option_number(given, "top", 0, UINT32_MAX, &top) || !choose_notation(given, NULL, &self.request.notation))
        return EXIT_USAGE;
    self.request.top = (size_t)top;
    int status = choose_selection(given, &self.chosen);
    if (status == EXIT_DONE) status = choose_depth(given, &self);
    if (status == EXIT_DONE) {
        bool is_whole = false;
        status = summarise_selection(&self.chosen, self.request, &self.found, &is_whole);
        if (is_whole) print(&self);
        summary_free(&self.found);
    }
    selection_free(&self.chosen);
    return status;
}

static const option_spec options[] = {
    {"depth", 0, "N", "List the moves played N plies deep, from the position or else from the start."},
    {"top", 0, "N", "List N players, openings and answers to a move instead of 10; 0 lists all."},
    NOTATION_OPTION("Write moves"),
    {"json", 0, NULL, "Write JSON."},
    {0},
};

const command pgn_stats_command = {
    .name = "stats",
    .operands = "[FILE...]",
    .summary = "Sum up results, players and openings, and the moves played from a position.",
    .details = "With one --fen or --line, each move played from that position is listed with its score, its players' "
               "mean rating and its last date. 'fairply pgn index' makes that quick.",
    .examples = "fairply pgn stats games.pgn\n"
                "fairply pgn stats --depth 3 --top 2 games.pgn\n"
                "fairply pgn stats --line '1. e4 c5 2. Nf3' --rating 2400.. games.pgn",
    .options = {options, criteria_options, scan_options, catalog_options, opening_options},
    .run = run_stats,
};
