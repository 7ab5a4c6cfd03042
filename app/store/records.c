#include "store/records.h"

#include <stdlib.h>
#include <string.h>

const char *invitation_name(seat_invitation invitation) {
    return invitation == INVITATION_OPEN ? "open" : invitation == INVITATION_TAKEN ? "taken" : NULL;
}

bool is_rejection(const stored_event *event) {
    return strcmp(event->kind, fpl_event_name(FPL_EVENT_REJECTED)) == 0;
}

/* The capacity doubles whenever the count reaches a power of two. */
void event_list_add(event_list *list, stored_event event) {
    if ((list->count & (list->count - 1)) == 0)
        list->items = resize_array(list->items, list->count > 0 ? 2 * list->count : 1, sizeof event);
    list->items[list->count++] = event;
}

void event_list_free(event_list *list) {
    for (size_t i = 0; i < list->count; i++) free(list->items[i].json);
    free(list->items);
    *list = (event_list){0};
}

bool changes_card(const event_list *events) {
    static const char *const kinds[] = {SEAT_TAKEN, GAME_ABORTED, REMATCH_OFFERED, REMATCH_DECLINED, REMATCH_AGREED};
    for (size_t i = 0; i < events->count; i++)
        for (size_t j = 0; j < COUNT_OF(kinds); j++)
            if (strcmp(events->items[i].kind, kinds[j]) == 0) return true;
    return false;
}

const char *ending_name(const game_card *card, const fpl_game *game) {
    fpl_termination termination = fpl_game_outcome(game).termination;
    return card->is_aborted ? GAME_ABORTED : termination == FPL_ONGOING ? NULL : fpl_termination_name(termination);
}
