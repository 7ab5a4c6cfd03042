#include "commands/uci/go.h"

#include "commands/uci/perft.h"
#include "support/chess/chess_text.h"
#include "support/chess/turn_progress.h"
#include "support/engine/engine.h"
#include "support/engine/uci_words.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum go_number { WTIME, BTIME, WINC, BINC, MOVESTOGO, DEPTH, NODES, MATE, MOVETIME, GO_NUMBERS } go_number;

static const char *const number_names[GO_NUMBERS] = {"wtime", "btime", "winc", "binc",    "movestogo",
                                                     "depth", "nodes", "mate", "movetime"};

typedef struct go_limits {
    uint64_t numbers[GO_NUMBERS]; /* 0 if not given */
    bool is_infinite, is_ponder;
    fpl_move *parts; /* of the turns after `searchmoves` */
    size_t *turn_lengths;
    size_t part_count, turn_count;
} go_limits;

/* A clock that has run out, or a depth of 0, still asks for a move: the quickest. */
static void read_number(go_limits *go, go_number which, const char **text) {
    const char *after = *text;
    int64_t number = 0;
    if (word_number(take_word(&after), &number)) {
        *text = after;
    } else {
        uci_say("info string error: %s needs a number", number_names[which]);
        number = 0;
    }
    if (go->numbers[which] > 0) uci_say("info string warning: the later %s holds", number_names[which]);
    int64_t least = which == WINC || which == BINC || which == MOVESTOGO ? 0 : 1;
    go->numbers[which] = (uint64_t)(number > least ? number : least);
}

static void read_search_move(go_limits *go, const fpl_position *position, uci_word word) {
    fpl_move parts[FPL_MAX_TURN_PARTS];
    size_t count = 0;
    fpl_error error;
    if (fpl_turn_read(position, word.text, word.length, 0, parts, &count, &error) != FPL_OK) {
        uci_say("info string error: searchmoves %.*s: %s", shown_length(word), word.text, error.message);
        return;
    }
    go->parts = resize_array(go->parts, go->part_count + count, sizeof *parts);
    memcpy(go->parts + go->part_count, parts, count * sizeof *parts);
    go->part_count += count;
    go->turn_lengths = resize_array(go->turn_lengths, go->turn_count + 1, sizeof count);
    go->turn_lengths[go->turn_count++] = count;
}

static go_limits read_order(const fpl_position *position, const char *text) {
    go_limits go = {0};
    bool takes_moves = false;
    for (uci_word word; (word = take_word(&text)).length > 0;) {
        go_number which = 0;
        while (which < GO_NUMBERS && !word_is(word, number_names[which])) which++;
        if (which < GO_NUMBERS)
            read_number(&go, which, &text);
        else if (word_is(word, "infinite"))
            go.is_infinite = true;
        else if (word_is(word, "ponder"))
            go.is_ponder = true;
        else if (word_is(word, "searchmoves"))
            takes_moves = true;
        else if (takes_moves)
            read_search_move(&go, position, word);
        else /* the protocol says to pass over it */
            uci_say("info string warning: go has no '%.*s'", shown_length(word), word.text);
    }
    bool is_white = fpl_position_turn(position) == FPL_WHITE;
    if (go.is_infinite && (go.numbers[MOVETIME] || go.numbers[WTIME] || go.numbers[BTIME]))
        uci_say("info string warning: go infinite has no limit of time");
    else if (go.numbers[is_white ? BTIME : WTIME] && !go.numbers[is_white ? WTIME : BTIME])
        uci_say("info string warning: %s is missing, so the side to move has no clock", is_white ? "wtime" : "btime");
    return go;
}

/* UCI_Chess960 spells castling as king takes rook in every variant. */
static move_name spell(const uci_session *session, fpl_move move) {
    move_name name = uci_of(session->position, move);
    if (session->is_chess960 && fpl_move_kind_of(move) == FPL_MOVE_CASTLING)
        snprintf(name.text, sizeof name.text, "%s%s", fpl_square_name(fpl_move_from(move)).text,
                 fpl_square_name(fpl_move_to(move)).text);
    return name;
}

/* Adds a line's first turns. Each has a space before it, and the second has `between` too. */
static void add_turns(buffer *out, const uci_session *session, const fpl_search_line *line, size_t most,
                      const char *between) {
    fpl_position *walker = copy_position(session->position);
    size_t turns = 0;
    for (size_t i = 0; i < line->length; i++) {
        bool starts_turn = i == 0 || fpl_position_parts_played(walker) == 0;
        if (starts_turn && turns++ == most) break;
        if (starts_turn && turns == 2) buffer_add(out, between);
        buffer_printf(out, "%s%s", starts_turn ? " " : ",", spell(session, line->moves[i]).text);
        play_parts(walker, (whole_turn){&line->moves[i], 1});
    }
    fpl_position_free(walker);
}

static void say_line(const uci_session *session, const fpl_search_result *result, size_t index) {
    const fpl_search_line *line = &result->lines[index];
    buffer moves = {0};
    add_turns(&moves, session, line, SIZE_MAX, "");
    char chances[32] = "";
    char hits[32] = "";
    if (session->shows_chances)
        snprintf(chances, sizeof chances, " wdl %d %d %d", line->win_permille, line->draw_permille,
                 1000 - line->win_permille - line->draw_permille);
    if (session->tables) snprintf(hits, sizeof hits, " tbhits %" PRIu64, result->tablebase_hits);
    uci_say("info depth %" PRId32 " seldepth %" PRId32 " multipv %zu score %s %" PRId32 "%s%s nodes %" PRIu64
            " nps %" PRIu64 " hashfull %" PRIu32 "%s time %" PRIu64 " pv%s",
            line->depth, result->selective_depth, index + 1, line->mate ? "mate" : "cp",
            line->mate ? line->mate : line->centipawns, line->is_lower_bound ? " lowerbound" : "", chances,
            result->nodes, nodes_per_second(result->nodes, result->milliseconds), result->table_permille, hits,
            result->milliseconds, buffer_text(&moves));
    buffer_free(&moves);
}

static void say_lines(void *session, const fpl_search_result *result) {
    for (size_t i = 0; i < result->line_count; i++) say_line(session, result, i);
}

static void say_answer(uci_session *session, const fpl_search_result *result) {
    const fpl_position *position = session->position;
    if (result->line_count == 0) {
        bool is_lost = fpl_position_outcome(position).winner == fpl_opponent(fpl_position_turn(position));
        uci_say("info depth 0 score %s 0", is_lost ? "mate" : "cp");
    }
    say_lines(session, result);
    buffer choice = {0};
    if (result->line_count > 0) add_turns(&choice, session, result->lines, 2, " ponder");
    uci_say("bestmove%s", result->line_count > 0 ? buffer_text(&choice) : " 0000");
    buffer_free(&choice);
}

static uint32_t narrowed(uint64_t number) {
    return number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

static fpl_search_limits limits_of(uci_session *session, const go_limits *go) {
    bool is_white = fpl_position_turn(session->position) == FPL_WHITE;
    return (fpl_search_limits){
        .size = sizeof(fpl_search_limits),
        .depth = narrowed(go->numbers[DEPTH]),
        .mate = narrowed(go->numbers[MATE]),
        .nodes = go->numbers[NODES],
        .move_ms = go->is_infinite ? 0 : go->numbers[MOVETIME],
        .clock_ms = go->is_infinite ? 0 : go->numbers[is_white ? WTIME : BTIME],
        .increment_ms = go->numbers[is_white ? WINC : BINC],
        .moves_to_go = narrowed(go->numbers[MOVESTOGO]),
        .overhead_ms = (uint32_t)session->spins[SPIN_OVERHEAD],
        .root_moves = go->parts,
        .root_move_count = go->turn_count,
        .root_turn_lengths = go->turn_lengths,
        .lines = (size_t)session->spins[SPIN_LINES],
        .level = (uint32_t)session->spins[SPIN_LEVEL],
        .seed = session->spins[SPIN_SEED] > 0 ? (uint64_t)session->spins[SPIN_SEED] : session->game_seed,
        .ponder = go->is_ponder,
        .progress = say_lines,
        .context = session,
        .tablebase = tablebase_for_search(session->tables),
        .elo = session->limits_strength ? (uint32_t)session->spins[SPIN_ELO] : 0,
    };
}

static bool has_limit(const fpl_search_limits *limits) {
    return limits->depth || limits->mate || limits->nodes || limits->move_ms || limits->clock_ms ||
           limits->level < FPL_MAX_LEVEL || limits->elo;
}

static void give_up(const char *reason) {
    uci_say("info string error: %s", reason);
    uci_say("bestmove 0000");
}

void uci_go(uci_session *session, const char *text) {
    if (!session->position || !uci_ensure_search(session)) {
        command_queue_begin_search(&session->queue, NULL, false, false);
        command_queue_end_search(&session->queue);
        give_up(session->position ? "Out of memory" : "there is no position to search");
        return;
    }
    const char *rest = text;
    if (word_is(take_word(&rest), "perft")) {
        command_queue_begin_search(&session->queue, NULL, false, false);
        uci_perft(session->position, rest);
        command_queue_end_search(&session->queue);
        return;
    }
    go_limits go = read_order(session->position, text);
    fpl_search_limits limits = limits_of(session, &go);
    const fpl_search_result *result = NULL;
    fpl_error error = session->weights_fault;
    fpl_status status = error.status;
    if (status == FPL_OK)
        status = weights_for(&session->weights, fpl_position_variant(session->position), &limits.weights, &error);
    if (status == FPL_OK) status = fpl_search_prepare(session->search, session->position, &limits, &error);
    free(go.parts);
    free(go.turn_lengths);
    command_queue_begin_search(&session->queue, session->search, go.is_infinite || !has_limit(&limits), go.is_ponder);
    if (status == FPL_OK) status = fpl_search_run(session->search, &result, &error);
    command_queue_end_search(&session->queue);
    if (tablebase_take_fault(session->tables, &error))
        uci_say("info string error: %s: going on without tables", error.message);
    if (status == FPL_OK)
        say_answer(session, result);
    else
        give_up(error.message);
}
