/* The fast path through the moves. It works on a run of them in three short loops, which keeps each loop's state in
 * registers and lets the CPU overlap their cache misses: scan the text, play the moves, make the nodes. */
#include "pgn/parser.h"

enum { RUN_MOVES = 128 };

typedef struct move_run {
    size_t count;
    written_move moves[RUN_MOVES];
    struct run_text {
        uint32_t start, end; /* with its comment */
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

static void scan_run(pgn_parser *self, const char *at, move_run *run) {
    plain_san *known = self->store->known_moves;
    const char *start = self->start;
    size_t count = 0;
    while (count < RUN_MOVES) {
        if (*at >= '1' && *at <= '9') at = skip_number(at);
        if (UNLIKELY((unsigned char)*at <= ' ')) {
            if (*at != ' ' && !is_line_break(*at)) break;
            at += 1 + (at[1] == '\n');
            continue;
        }
        size_t length = 0;
        const written_move *move = recall_plain_san(known, at, &length);
        if (UNLIKELY(!move)) break;
        struct run_text *text = &run->texts[count];
        run->moves[count++] = *move;
        *text = (struct run_text){(uint32_t)(at - start), (uint32_t)(at + length - start), 0};
        at += length;
        if (UNLIKELY(*at != ' ')) continue;
        if (*++at != '{') continue;
        const char *after = read_short_comment(self, at, &text->comment);
        if (LIKELY(after > at)) text->end = (uint32_t)(after - start);
        at = LIKELY(*after == ' ') ? after + 1 : after;
    }
    run->count = count;
}

/* The moves that were not played will be read again, and their comments stored again. */
static void cut_run(fpl_pgn_game *game, move_run *run, size_t count) {
    while (run->count > count) {
        text_id comment = run->texts[--run->count].comment;
        if (comment != 0) game->text = (text_pool){game->text.data, comment, game->text.capacity, 0};
    }
}

/* The position stands after the run. */
static void add_nodes(pgn_parser *self, const move_run *run) {
    fpl_pgn_game *game = self->game;
    board *on = &game->position->board;
    ply *top = on->top;
    ply *reached = ply_after(on, top, -(ptrdiff_t)run->count);
    pgn_node *nodes = &game->nodes[game->node_count];
    uint8_t doubtful[RUN_MOVES] = {0};
    size_t doubts = 0;
    for (size_t i = 0, size = on->ply_size; i < run->count; i++) {
        reached = (ply *)(void *)((char *)reached + size);
        nodes[i] =
            (pgn_node){.move = reached->move, .source = run->texts[i].start, .comments = {run->texts[i].comment}};
        doubtful[doubts] = (uint8_t)i;
        doubts += run->moves[i].marks > (reached->captured != FPL_NO_PIECE);
    }
    for (size_t doubt = 0; self->warns && doubt < doubts; doubt++) {
        size_t i = doubtful[doubt];
        on->top = ply_after(on, top, (ptrdiff_t)(i + 1) - (ptrdiff_t)run->count);
        fpli_pgn_review_marks(self, self->start + run->texts[i].start, run->moves[i].length, run->moves[i].marks);
    }
    on->top = top;
    fpli_pgn_link_line(game, run->count);
}

const char *fpli_pgn_read_plain_moves(pgn_parser *self, const char *at) {
    fpl_pgn_game *game = self->game;
    move_run run;
    do {
        scan_run(self, at, &run);
        fpl_status room = fpli_pgn_reserve_moves(game, run.count, NULL);
        if (room == FPL_ERROR_MEMORY) fpli_pgn_fail_memory(self);
        cut_run(game, &run, room == FPL_OK ? fpli_play_written(&game->position->board, run.moves, run.count) : 0);
        if (run.count == 0) break;
        add_nodes(self, &run);
        self->awaits_move = self->line_is_empty = self->opens_paragraph = false;
        at = self->last_text = self->start + run.texts[run.count - 1].end;
    } while (run.count == RUN_MOVES && !self->is_skimming);
    return at;
}
