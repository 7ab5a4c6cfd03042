/* A search, and the state of each thread in it. */
#ifndef FPLI_SEARCH_WORKER_H
#define FPLI_SEARCH_WORKER_H

#include "position/position.h"
#include "rules/rule.h"
#include "search/candidates.h"
#include "search/margins.h"
#include "search/transposition_table.h"

#include <fairply/search.h>

typedef struct variation {
    int length;
    fpl_move moves[MAX_HEIGHT + 1];
} variation;

typedef struct root_move {
    candidate first;
    int score, depth; /* from when it last was best among the moves not yet given a line */
    int table_score;  /* if the root is in the endgame tables */
    bool is_lower_bound;
    size_t given_parts; /* the first moves of its line that the limits prescribe */
    uint64_t nodes;
    variation line;
} root_move;

enum { CORRECTION_KEYS = 3, CORRECTION_ENTRIES = 1 << 14, STACK_BELOW_ROOT = 4 };

/* The search stack has one of these for each ply of the current line. */
typedef struct stack_entry {
    int height;     /* plies from the root */
    int turns;      /* how often the turn has passed since the root */
    int evaluation; /* NO_SCORE in check, or where a capture is compulsory */
    int plies_since_null;
    int double_extensions;
    int reduction; /* in plies, while `played` is searched with one */
    int cutoffs;   /* among this ply's recent nodes */
    bool in_check, has_list, has_map;
    fpl_move killer;
    candidate played;
    bool keeps_turn;       /* the same side moves again after `played` */
    int16_t *continuation; /* the row of continuation history for `played`, by piece-to index */

    attack_map *map;
    int16_t *corrections[CORRECTION_KEYS + 1]; /* its entries in the correction history, once it has been probed */
    fpl_move *moves;
    candidate *candidates;
    size_t move_count, capacity;
    variation line;
} stack_entry;

/* The history heuristics, which order moves, and the correction history, which adjusts the evaluation. */
typedef struct history {
    int16_t butterfly[BUTTERFLY_INDICES];
    int16_t captures[MOST_PIECE_TO_INDICES][VICTIM_KINDS];
    int16_t corrections[CORRECTION_KEYS][CORRECTION_ENTRIES][2];
    int16_t move_corrections[MOST_PIECE_TO_INDICES];
    int16_t continuation[]; /* a row for each piece-to index, and one that follows a null move and the root */
} history;

typedef struct worker {
    fpl_search *search;
    fpl_position *position;
    bool is_main; /* the main thread keeps the time and gives the result */
    bool is_stopped, is_orthodox, has_long_turns;
    bool needs_moves_to_stand; /* having no move is a usual way to lose or win, so a leaf must look for one */
    uint64_t unhashed_words;   /* as in the variant */
    uint64_t nodes, nodes_shared, next_poll;
    uint64_t quiescence_start; /* `nodes` when the present quiescence search began */
    int root_depth, selective_depth;
    int halfmove_limit;                       /* the halfmove clock at which the game is drawn */
    const rule *adjudicators[RULE_COUNT + 1]; /* that may end the game while there are moves; ends with NULL */
    root_move *roots;
    stack_entry stack[STACK_BELOW_ROOT + MAX_HEIGHT + 3];
    const int *margins;

    /* These three are made for the search's weights. */
    evaluator *evaluator;
    history *history;
    move_facts facts;
} worker;

/* How a level falls short of full strength. All zero for none. */
typedef struct handicap {
    uint32_t nodes;      /* after which it starts no new depth */
    uint16_t misjudging; /* the most centipawns by which an evaluation is off */
    uint8_t overlooking; /* the replies that it does not see, in 256ths */
} handicap;

/* In milliseconds; NO_TIME_LIMIT where there is none. */
typedef struct time_manager {
    uint64_t started, clock_started; /* they differ after pondering */
    uint64_t soft_limit, hard_limit;
    bool is_pondering;
    fpl_move best;
    int stable_depths, score;
} time_manager;

#define NO_TIME_LIMIT UINT64_MAX

struct fpl_search {
    fpl_search_options options;
    transposition_table table;
    worker **workers;
    uint64_t contents_key; /* a hash of the weights and level that filled the tables; 0 while they are empty */

    fpl_weights *own_weights; /* for a search that is given none; may be NULL */
    uint64_t own_weights_key; /* of the variant that they were chosen for */
    uint64_t equipment_key;   /* of the weights that the workers' evaluators were made for; 0 for none */
    const int *margins;       /* NULL, unless a tuner sets them */

    bool is_prepared;
    fpl_search_limits limits;
    handicap handicap;
    size_t root_count;
    bool is_root_in_tablebase;
    uint64_t root_key;
    int scale; /* of the scores that it gives out */
    time_manager time_manager;
    atomic_bool must_stop, is_ponder_hit, lacks_memory;
    atomic_size_t jobs_started;
    _Atomic uint64_t nodes, tablebase_hits;

    fpl_search_line *lines;
    fpl_search_result result;
};

static inline stack_entry *root_entry(worker *self) {
    return &self->stack[STACK_BELOW_ROOT];
}

static inline int16_t *continuation_after(const worker *self, size_t piece_to) {
    return self->history->continuation + piece_to * self->facts.piece_to_count;
}

static inline const attack_map *attacks_at(const worker *self, stack_entry *at) {
    if (!at->has_map) map_attacks(self->evaluator, &self->position->board, at->map);
    at->has_map = true;
    return at->map;
}

/* equipment.c */

/* Settles `limits.weights`, and gives that many workers an evaluator and histories that suit them. */
fpl_status fpli_equip_workers(fpl_search *search, const fpl_position *position, size_t count, fpl_error *error);
void fpli_clear_history(worker *self);
void fpli_free_equipment(const fpl_allocator *allocator, worker *self);

/* alpha_beta.c */

/* Lists the legal moves in the stack entry, unless they are there. For lack of memory it lists none, and stops the
 * search. */
void fpli_list_moves(worker *self, stack_entry *at);

/* Searches the root moves from `first` on, and brings the best to that place. */
int fpli_search_root(worker *self, size_t first, int alpha, int beta, int depth);

/* endings.c */

void fpli_list_adjudicators(worker *self);

/* Both are for a variant with endings of its own, and as in step.h. */
int fpli_score_without_variant_moves(const worker *self, const stack_entry *at);
int fpli_score_of_variant_ending(worker *self, stack_entry *at);

/* tablebase.c */

/* NO_SCORE unless the tables have the position, which follows a capture or a pawn move. */
int fpli_score_in_tablebase(worker *self, const stack_entry *at);

/* If the tables have every root move, gives them their scores and sorts them, for that many workers. */
void fpli_rank_roots_by_tablebase(fpl_search *search, size_t workers);

/* levels.c */

handicap fpli_handicap_of(uint32_t level, uint32_t elo);

/* whole_turns.c */

/* Makes a line from the root consist of whole turns: it finishes the first, and drops an unfinished later one. */
void fpli_round_to_turns(worker *self, variation *line);

/* iterative_deepening.c */

/* One job of the executor, whose argument is the search. */
void fpli_iterative_deepening(void *argument, size_t job);
void fpli_fill_result(worker *main_worker);

/* time_manager.c */

void fpli_time_manager_start(fpl_search *search);
uint64_t fpli_elapsed(const fpl_search *search);

/* Shares the node count, and sets `is_stopped` if it is time. */
void fpli_poll(worker *self);

/* Asked of the main thread after each depth. */
bool fpli_should_stop_deepening(worker *main_worker);

#endif
