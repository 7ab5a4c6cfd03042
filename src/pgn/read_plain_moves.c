/* The fast path through the moves. */
#include "pgn/parser.h"

static inline fpl_move match_plain_san(const board *on, const plain_san *san) {
    if (UNLIKELY(san->pattern.type == FPL_NO_TYPE)) return on->ops->castling_move(on, (fpl_wing)san->pattern.to);
    fpl_move move;
    return on->ops->match(on, san->pattern, &move, 1) == 1 ? move : (fpl_move)FPL_NO_MOVE;
}

/* Past `12.` or `12...` and a space, or nowhere if the digits are something else, such as a result. */
static inline const char *skip_number(const char *at) {
    const char *dots = at + 1;
    while (is_digit(*dots)) dots++;
    if (UNLIKELY(*dots != '.')) return at;
    do dots++;
    while (*dots == '.');
    return *dots == ' ' ? dots + 1 : dots;
}

/* Only a comment on one line. Returns `brace` for any other. */
static inline const char *read_short_comment(pgn_parser *self, const char *brace, pgn_node *node) {
    const char *end = find_either_or_control(brace + 1, '}', '}');
    if (UNLIKELY(*end != '}')) return brace;
    self->last_comment = brace;
    if (!self->keeps_comments) return end + 1;
    slice text = {brace + 1, (size_t)(end - brace - 1)};
    unsigned flags = self->is_legacy ? COMMENT_IS_LEGACY : 0;
    return fpli_pgn_add_comment(self->game, &node->comments[FPL_PGN_AFTER], text, flags) ? end + 1 : brace;
}

/* Fills in nodes from `first`, all but their links. `*count` receives how many. */
static const char *read_line(pgn_parser *self, const char *at, pgn_node *first, size_t *count) {
    board *on = &self->game->position->board;
    plain_san *known = self->store->known_moves;
    const pgn_node *beyond = first + *count;
    pgn_node *node = first;
    const char *done = at;
    for (;;) {
        if (*at >= '1' && *at <= '9') at = skip_number(at);
        if (UNLIKELY((unsigned char)*at <= ' ')) {
            if (*at != ' ' && !is_line_break(*at)) break;
            at += 1 + (at[1] == '\n');
            continue;
        }
        size_t length = 0;
        const plain_san *san = recall_plain_san(known, at, &length);
        if (UNLIKELY(!san || node == beyond || on->top == on->last)) break;
        fpl_move move = match_plain_san(on, san);
        if (UNLIKELY(move == FPL_NO_MOVE)) break;
        on->ops->play(on, move);
        *node = (pgn_node){.move = move, .source = (uint32_t)(at - self->start)};
        if (UNLIKELY(san->marks > (on->top->captured != FPL_NO_PIECE)) && self->warns)
            fpli_pgn_review_marks(self, at, length, san->marks);
        done = at + length;
        at = done + (*done == ' ');
        if (*at == '{') {
            const char *after = read_short_comment(self, at, node);
            if (LIKELY(after > at)) done = after;
            at = after + (*after == ' ');
        }
        node++;
    }
    *count = (size_t)(node - first);
    return done;
}

const char *fpli_pgn_read_plain_moves(pgn_parser *self, const char *at) {
    fpl_pgn_game *game = self->game;
    size_t count = (game->node_capacity < MAX_NODES ? game->node_capacity : MAX_NODES) - game->node_count;
    const char *done = read_line(self, at, &game->nodes[game->node_count], &count);
    if (count == 0) return at;
    fpli_pgn_link_line(game, count);
    self->awaits_move = self->line_is_empty = self->opens_paragraph = false;
    return self->last_text = done;
}
