/* The options that choose games, and the query that they make. */
#ifndef APP_SUPPORT_SELECTION_CRITERIA_H
#define APP_SUPPORT_SELECTION_CRITERIA_H

#include "support/cli/position_options.h"
#include "support/index/index.h"

#include <fairply/query.h>

extern const option_spec criteria_options[];

typedef struct criteria {
    fpl_query *query;
    bool looks_at_tags;
    bool looks_past_positions; /* it has some other test */
    wanted_position *positions;
    size_t position_count;
    opening_source openings;
} criteria;

/* Returns an exit status, having reported any fault. Free the criteria in either case, and do not move them. */
int choose_criteria(const arguments *given, const position_choice *choice, criteria *wanted);
void criteria_free(criteria *wanted);

/* Puts this position in the place of those that were asked for. */
void criteria_move_to(criteria *wanted, const scan_settings *settings, const fpl_position *position);

/* Returns an exit status, having reported a book of openings that cannot be read. */
int check_openings(criteria *wanted);

#endif
