/* The fast path through the moves. It works on a run of them in three short loops, which keeps each loop's state in
 * registers and lets the CPU overlap their cache misses: scan the text, play the moves, make the nodes. */
#include "pgn/parser.h"

enum { RUN_MOVES = 128 };

typedef struct move_run {
    size_t count;
    const char *end; /* of the last move, with its comment */
    written_move moves[RUN_MOVES];
    struct run_text {
        uint32_t start;
        text_id comment;
    } texts[RUN_MOVES];
} move_run;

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
static inline const char *read_short_comment(pgn_parser *self, const char *brace, text_id *comment) {
    const char *end = find_either_or_control(brace + 1, '}', '}');
    if (UNLIKELY(*end != '}')) return brace;
    self->last_comment = brace;
    if (!self->keeps_comments) return end + 1;
    slice text = {brace + 1, (size_t)(end - brace - 1)};
    unsigned flags = self->is_legacy ? COMMENT_IS_LEGACY : 0;
    return fpli_pgn_add_comment(self->game, comment, text, flags) ? end + 1 : brace;
}

static NOINLINE void scan_run(pgn_parser *self, const char *at, size_t most, move_run *run) {
    plain_san *known = self->store->known_moves;
    const char *start = self->start;
    written_move *move = run->moves;
    struct run_text *text = run->texts;
    for (const written_move *end = move + most; move < end;) {
        if (*at >= '1' && *at <= '9') at = skip_number(at);
        if (UNLIKELY((unsigned char)*at <= ' ')) {
            if (*at != ' ' && !is_line_break(*at)) break;
            bool ends_line = *at != ' ';
            at += 1 + (*at == '\r' && at[1] == '\n');
            while (*at == ' ') at++;
            if (ends_line && is_line_break(*at)) break; /* a blank line may end the game */
            continue;
        }
        size_t length = recall_plain_san(known, at, move++);
        if (UNLIKELY(length == 0)) break;
        *text++ = (struct run_text){(uint32_t)(at - start), 0};
        run->end = at += length;
        if (UNLIKELY(*at != ' ')) continue;
        if (*++at != '{') continue;
        const char *after = read_short_comment(self, at, &text[-1].comment);
        if (LIKELY(after > at)) run->end = after;
        at = LIKELY(*after == ' ') ? after + 1 : after;
    }
    run->count = (size_t)(text - run->texts);
}

/* The position stands after the run. */
static void add_nodes(fpl_pgn_game *game, const move_run *run) {
    const board *on = &game->position->board;
    const char *reached = (const char *)ply_after(on, on->top, -(ptrdiff_t)run->count);
    fpl_pgn_node id = (fpl_pgn_node)game->node_count;
    pgn_node *node = &game->nodes[id];
    uint32_t depth = game->nodes[game->cursor].depth;
    size_t ply_size = on->ply_size;
    const written_move *move = run->moves;
    for (const struct run_text *text = run->texts, *end = text + run->count; text < end; text++, move++, node++, id++) {
        reached += ply_size;
        node->move = ((const ply *)(const void *)reached)->move;
        node->parent = id - 1;
        node->child = id + 1;
        node->sibling = node->last_child = FPL_PGN_NO_NODE;
        node->depth = ++depth;
        node->source = text->start;
        node->comments[0] = text->comment;
        node->comments[1] = node->nags = 0;
        node->keeps_turn = false;
        bool names_no_rival = (move->origins == ALL_SQUARES) | (move->kind == WRITTEN_PAWN + MARK_CAPTURE);
        bool is_unrivalled = names_no_rival & (fpl_move_kind_of(node->move) == FPL_MOVE_NORMAL);
        node->unrivalled = is_unrivalled ? move->pattern.type : FPL_NO_TYPE;
    }
    fpli_pgn_link_line(game, run->count);
}

const char *fpli_pgn_read_plain_moves(pgn_parser *self, const char *at) {
    fpl_pgn_game *game = self->game;
    move_run run;
    do {
        text_pool before = game->text;
        const char *last_comment = self->last_comment;
        scan_run(self, at, RUN_MOVES, &run);
        if (run.count == 0) break;
        fpl_status room = fpli_pgn_reserve_moves(game, run.count, NULL);
        if (room == FPL_ERROR_MEMORY) fpli_pgn_fail_memory(self);
        board *on = &game->position->board;
        size_t played = room == FPL_OK ? on->ops->play_written(on, run.moves, run.count) : 0;
        if (played < run.count) { /* the rest will be read again, so its comments must go */
            game->text = (text_pool){game->text.data, before.length, game->text.capacity, before.newest};
            self->last_comment = last_comment;
            scan_run(self, at, played, &run);
            if (played == 0) break;
        }
        add_nodes(game, &run);
        self->awaits_move = self->line_is_empty = self->opens_paragraph = false;
        at = self->last_text = run.end;
    } while (run.count == RUN_MOVES && !self->is_skimming);
    return at;
}
