/* Going from mistake to mistake of the main line: by the game's own signs, or else by the coach. */
#include "commands/pgn/view/viewer.h"
#include "support/pgn/games.h"
#include "support/review/review_text.h"

#include <stdlib.h>

static bool has_sign_of_mistake(const fpl_pgn_game *game, fpl_pgn_node node) {
    enum { MISTAKE = 2, BLUNDER = 4, DUBIOUS = 6 };
    uint8_t nags[UINT8_MAX];
    size_t count = fpl_pgn_node_nags(game, node, nags, sizeof nags);
    return memchr(nags, MISTAKE, count) || memchr(nags, BLUNDER, count) || memchr(nags, DUBIOUS, count);
}

static void list_turns(viewer *self) {
    mistake_finder *finder = &self->mistakes;
    fpl_pgn_game *game = self->shown.game;
    finder->reviewed = game_review_new(final_position(game));
    finder->turns = resize_array(NULL, finder->reviewed.count + 1, sizeof *finder->turns);
    fpl_pgn_node node = FPL_PGN_ROOT;
    for (size_t i = 0; i < finder->reviewed.count; i++) {
        bool is_signed = false;
        for (size_t part = 0; part < finder->reviewed.turns[i].parts; part++) {
            node = fpl_pgn_node_child(game, node);
            is_signed |= has_sign_of_mistake(game, node);
        }
        finder->turns[i] = (listed_turn){node, is_signed};
        finder->has_signs |= is_signed;
    }
}

void forget_mistakes(viewer *self) {
    background_review_stop(&self->mistakes.running);
    game_review_free(&self->mistakes.reviewed);
    free(self->mistakes.turns);
    self->mistakes = (mistake_finder){0};
}

/* The turns of the main line up to the node, or up to where its variation leaves that. */
static size_t turns_before(const viewer *self, bool *is_on_main_line) {
    const fpl_pgn_game *game = self->shown.game;
    size_t count = 0;
    *is_on_main_line = true;
    for (fpl_pgn_node node = self->node; node != FPL_PGN_ROOT; node = fpl_pgn_turn_parent(game, node)) {
        bool is_eldest = fpl_pgn_turn_child(game, fpl_pgn_turn_parent(game, node)) == node;
        count = is_eldest ? count + 1 : 0;
        *is_on_main_line &= is_eldest;
    }
    return count < self->mistakes.reviewed.count ? count : self->mistakes.reviewed.count;
}

/* Whether a repeated miss is news depends on the mover's turn before, so the review starts two turns early. */
void seek_mistake_in_game(viewer *self, bool is_forward) {
    mistake_finder *finder = &self->mistakes;
    if (!finder->turns) list_turns(self);
    bool is_on_main_line = true;
    size_t before = turns_before(self, &is_on_main_line);
    finder->origin = is_forward || before == 0 ? before : before - is_on_main_line;
    finder->direction = is_forward ? 1 : -1;
    size_t first = is_forward && before > 2 ? before - 2 : 0;
    if (finder->has_signs || (finder->running && finder->first <= first && first <= finder->judged)) return;
    fpl_error error;
    background_review_stop(&finder->running);
    finder->first = finder->judged = first;
    if (background_review_start(&finder->running, &finder->reviewed, first, self->weights, &error) == FPL_OK) return;
    buffer_add(&self->notice, error.message);
    finder->direction = 0;
}

static bool is_mistake(const mistake_finder *finder, size_t index) {
    if (finder->has_signs) return finder->turns[index].is_signed;
    return index < finder->judged && (finder->first == 0 || index >= finder->first + 2) &&
           is_noteworthy(&finder->reviewed, index);
}

/* SIZE_MAX if there is none among the turns that are known. */
static size_t nearest_mistake(const mistake_finder *finder, size_t known) {
    if (finder->direction > 0) {
        for (size_t i = finder->origin; i < known; i++)
            if (is_mistake(finder, i)) return i;
    } else if (known >= finder->origin) {
        for (size_t i = finder->origin; i-- > 0;)
            if (is_mistake(finder, i)) return i;
    }
    return SIZE_MAX;
}

void follow_mistakes(viewer *self) {
    mistake_finder *finder = &self->mistakes;
    fpl_error error;
    if (finder->running && count_judged(finder->running, &finder->judged, &error) != FPL_OK) {
        buffer_add(&self->notice, error.message);
        forget_mistakes(self);
    }
    if (finder->direction == 0) return;
    size_t count = finder->reviewed.count;
    size_t known = finder->has_signs ? count : finder->judged;
    size_t found = nearest_mistake(finder, known);
    buffer_clear(&self->notice);
    if (found == SIZE_MAX && known < (finder->direction > 0 ? count : finder->origin)) {
        buffer_printf(&self->notice, "The coach is at move %zu of %zu. Any key stops", known / 2 + 1, (count + 1) / 2);
        return;
    }
    if (found != SIZE_MAX)
        go_to_node(self, finder->turns[found].node, "");
    else
        buffer_printf(&self->notice, "%s no %s mistake",
                      finder->has_signs ? "The game's signs mark" : "The coach finds",
                      finder->direction > 0 ? "later" : "earlier");
    finder->direction = 0;
}

void typeset_verdict(page *out, const viewer *self) {
    const mistake_finder *finder = &self->mistakes;
    for (size_t i = finder->first; i < finder->judged; i++) {
        if (finder->turns[i].node != self->node || !is_mistake(finder, i)) continue;
        buffer text = {0};
        fpl_position *before = position_after(finder->reviewed.game, finder->reviewed.turns[i].ply);
        add_verdict_and_better(&text, self->notation, before, finder->reviewed.turns[i].review);
        add_prose(out, text.data, FACE_COMMENT);
        fpl_position_free(before);
        buffer_free(&text);
    }
}
