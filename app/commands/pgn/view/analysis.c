/* The engine's score and line for the position on the board. */
#include "commands/pgn/view/viewer.h"
#include "support/engine/engine.h"

#include <inttypes.h>

void follow_analysis(viewer *self) {
    analysis *engine = &self->engine;
    const fpl_position *position = position_on_board(self);
    bool is_wanted = self->panel_kind != PANEL_EXPLORER && (engine->is_on || is_trying(self)) &&
                     fpl_position_count_moves(position) > 0;
    fpl_error error;
    fpl_status status = is_wanted && !engine->live ? live_analysis_new(&engine->live, self->weights, &error) : FPL_OK;
    if (is_wanted && status == FPL_OK)
        status = analyse_live(engine->live, position, &engine->line, &engine->is_deepening, &error);
    if (is_wanted && status == FPL_OK) return;
    if (status != FPL_OK && self->notice.length == 0) buffer_add(&self->notice, error.message);
    live_analysis_free(engine->live);
    *engine = (analysis){.is_on = engine->is_on && status == FPL_OK};
}

void typeset_analysis(page *out, const viewer *self) {
    const fpl_position *position = position_on_board(self);
    fpl_search_line line = line_in(&self->engine.line);
    add_word(out, "Engine", FACE_FAINT, NO_LINK);
    if (line.length == 0) {
        add_word(out, self->engine.is_deepening ? "thinks" : "has no move", FACE_FAINT, NO_LINK);
        return;
    }
    buffer text = {0};
    add_word(out, line_score_text(&line, fpl_position_turn(position)).text, FACE_STRONG, NO_LINK);
    buffer_printf(&text, "depth %" PRId32, line.depth);
    add_word(out, text.data, FACE_FAINT, NO_LINK);
    buffer_clear(&text);
    start_paragraph(out, 0);
    add_numbered_moves(&text, self->notation, position, line.moves, line.length);
    add_prose(out, text.data, FACE_PLAIN);
    buffer_free(&text);
}
