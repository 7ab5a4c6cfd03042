#include "support/engine/purpose.h"

#include <fairply/coach.h>

move_purpose purpose_of(const fpl_position *position, const fpl_search_line *line) {
    move_purpose purpose = {""};
    fpl_explanation explanation;
    fpl_coach_explain_line(position, line, &explanation, purpose.text, sizeof purpose.text, NULL);
    return purpose;
}

move_purpose idea_of(const fpl_position *position, const fpl_search_line *line) {
    move_purpose idea = {""};
    fpl_coach_hint(position, line, idea.text, sizeof idea.text, &(size_t){0}, NULL);
    return idea;
}
