#include "commands/annotate/json_notes.h"

#include "support/chess/chess_text.h"
#include "support/review/review_text.h"

void add_notes_as_json(buffer *out, uint64_t number, const game_review *reviewed) {
#ifdef HAVE_JANSSON
    json_t *notes = json_array();
    for (size_t i = 0; i < reviewed->count; i++) {
        if (!is_noteworthy(reviewed, i)) continue;
        fpl_position *before = position_after(reviewed->game, reviewed->turns[i].ply);
        json_t *note = json_pack("{sI}", "ply", (json_int_t)i + 1);
        json_object_update_new(note, json_review(before, reviewed->turns[i].review));
        json_array_append_new(notes, note);
        fpl_position_free(before);
    }
    buffer_add_json(out, json_pack("{sI so so so}", "game", (json_int_t)number, "white",
                                   json_report_card(reviewed, FPL_WHITE), "black",
                                   json_report_card(reviewed, FPL_BLACK), "notes", notes));
    buffer_add(out, "\n");
#else
    (void)out, (void)number, (void)reviewed;
#endif
}
