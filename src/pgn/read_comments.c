/* Comments and escape lines. */
#include "pgn/parser.h"

const char *fpli_pgn_comment_end(pgn_parser *self, const char *brace) {
    if (UNLIKELY(self->unclosed_till && brace < self->unclosed_till)) return self->unclosed_till;
    for (const char *at = brace + 1;;) {
        at = find_either_or_control(at, '}', '}');
        if (LIKELY(*at == '}')) return at;
        if (at == self->end) return self->unclosed_till = look_at(self, at);
        if (!is_line_break(*at++)) continue;
        at += byte_order_mark_length(at, 3);
        while (is_blank(*at)) at++;
        if (*at == '[' && fpli_pgn_is_whole_tag(self, at)) return self->unclosed_till = look_at(self, at);
    }
}

void fpli_pgn_keep_comment(pgn_parser *self, const char *text, const char *end) {
    if (!self->keeps_comments || self->status != FPL_OK) return;
    fpl_pgn_game *game = self->game;
    text_id *comment = self->awaits_move ? &self->waiting_comment : &game->nodes[game->cursor].comments[FPL_PGN_AFTER];
    unsigned flags =
        (self->is_legacy ? COMMENT_IS_LEGACY : 0U) | (self->opens_paragraph ? COMMENT_OPENS_PARAGRAPH : 0U);
    if (!fpli_pgn_add_comment(game, comment, (slice){text, (size_t)(end - text)}, flags)) fpli_pgn_fail_memory(self);
    self->opens_paragraph = false;
}

const char *fpli_pgn_read_comment(pgn_parser *self, const char *at) {
    if (*at == ';') {
        const char *end = fpli_pgn_line_end(self, at);
        fpli_pgn_keep_comment(self, at + 1, end);
        self->opens_paragraph = end == at + 1;
        return self->last_text = end;
    }
    const char *end = fpli_pgn_comment_end(self, at);
    if (*end == '}') {
        self->last_comment = at;
        fpli_pgn_keep_comment(self, at + 1, end);
        return self->last_text = end + 1;
    }
    fpli_pgn_fail(self, at, FPL_ERROR_SYNTAX, "This { opens a comment that is never closed");
    while (is_blank(end[-1]) || is_line_break(end[-1])) end--;
    self->last_text = end;
    return NULL;
}

const char *fpli_pgn_skip_escape(pgn_parser *self, const char *at) {
    const char *before = at;
    while (before > self->start && is_blank(before[-1])) before--;
    return before == self->start || is_line_break(before[-1]) ? fpli_pgn_line_end(self, at) : NULL;
}

void fpli_pgn_attach_waiting(pgn_parser *self, fpl_pgn_comment_side side) {
    fpl_pgn_game *game = self->game;
    pgn_node *node = &game->nodes[game->cursor];
    bool is_stored = fpli_pgn_join_comments(game, &node->comments[side], self->waiting_comment);
    for (text_id nag = self->waiting_nags; is_stored && game->nags.data[nag]; nag++)
        is_stored = fpli_pgn_add_nag(game, &node->nags, (uint8_t)game->nags.data[nag]);
    if (!is_stored) fpli_pgn_fail_memory(self);
    self->waiting_comment = self->waiting_nags = 0;
}
