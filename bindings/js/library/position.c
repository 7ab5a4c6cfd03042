/* Making positions, their moves, and their endings. */
#include "common/claims.h"
#include "exchange.h"

EXPORT fpl_position *position_new(const fpl_variant *variant, const char *fen, size_t length, bool lenient) {
    fpl_position *position = NULL;
    fpl_position_options options = {.size = sizeof options, .waivers = lenient ? FPL_WAIVE_ALL : 0};
    check(fen ? fpl_position_from_fen(&position, variant, fen, length, &options, &failure)
              : fpl_position_new(&position, variant, &options, &failure));
    return position;
}

void put_start_fen(const char *key, const fpl_position *position) {
    fpl_position *start = NULL;
    check(fpl_position_clone(&start, position, &failure));
    while (fpl_position_undo(start)) continue;
    PUT_WRITTEN(key, fpl_position_write_fen, start, FPL_FEN_ALWAYS_EN_PASSANT);
    fpl_position_free(start);
}

EXPORT void epd_operations(const fpl_variant *variant, const char *epd, size_t length) {
    size_t count = 0;
    do
        check(fpl_epd_read_operations(variant, epd, length, room.data, room.size / sizeof(fpl_epd_operation), &count,
                                      &failure));
    while (widen(&room, count, sizeof(fpl_epd_operation)));
    const fpl_epd_operation *found = room.data;
    open_list(NULL);
    for (size_t i = 0; i < count; i++) {
        open_record(NULL);
        put_slice("opcode", found[i].opcode, found[i].opcode_length);
        put_slice("operands", found[i].operands, found[i].operands_length);
        close_value();
    }
    close_value();
}

/* Moves */

/* The history of a position from PGN may hold null moves. */
EXPORT void position_play(fpl_position *position, fpl_move move) {
    if (move != FPL_PASS || fpl_position_in_check(position, fpl_position_turn(position)))
        check(fpl_position_play(position, move, &failure));
    else if (fpl_position_play_unchecked(position, move) != FPL_OK)
        refuse(FPL_ERROR_MEMORY, "Out of memory");
}

EXPORT void position_replay(fpl_position *position, const fpl_move *moves, size_t count) {
    check(fpl_position_reserve(position, count, &failure));
    for (size_t i = 0; i < count; i++) position_play(position, moves[i]);
}

EXPORT bool position_play_if_legal(fpl_position *position, fpl_move move) {
    return fpl_position_play(position, move, NULL) == FPL_OK;
}

EXPORT bool position_is_legal(const fpl_position *position, fpl_move move) {
    return fpl_position_test_move(position, move, NULL) == FPL_OK;
}

EXPORT void position_undo(fpl_position *position) {
    fpl_position_undo(position);
}

EXPORT void position_moves(const fpl_position *position) {
    PUT_LISTED(put_moves, fpl_move, fpl_position_moves, position);
}

EXPORT void position_moves_from(const fpl_position *position, const char *name, size_t length) {
    fpl_square from = square_named(fpl_position_variant(position), name, length);
    PUT_LISTED(put_moves, fpl_move, fpl_position_moves_from, position, from);
}

EXPORT void position_captures(const fpl_position *position) {
    PUT_LISTED(put_moves, fpl_move, fpl_position_captures, position);
}

EXPORT void position_quiet_moves(const fpl_position *position) {
    PUT_LISTED(put_moves, fpl_move, fpl_position_quiet_moves, position);
}

EXPORT fpl_move position_read_move(const fpl_position *position, const char *text, size_t length, bool iccs) {
    fpl_move move = FPL_NO_MOVE;
    check(fpl_move_read(position, text, length, iccs ? FPL_READ_ICCS : 0, &move, &failure));
    return move;
}

EXPORT void position_read_turn(const fpl_position *position, const char *text, size_t length) {
    fpl_move parts[FPL_MAX_TURN_PARTS];
    size_t count = 0;
    check(fpl_turn_read(position, text, length, 0, parts, &count, &failure));
    put_moves(NULL, parts, count);
}

/* The rest take a legal move. */

EXPORT void position_write_move(const fpl_position *position, fpl_move move, fpl_notation notation) {
    PUT_WRITTEN(NULL, fpl_move_write, position, move, notation);
}

EXPORT fpl_piece position_victim(const fpl_position *position, fpl_move move) {
    return fpl_position_victim(position, move);
}

EXPORT bool move_is_castling(fpl_move move) {
    fpl_move_kind kind = fpl_move_kind_of(move);
    return kind == FPL_MOVE_CASTLING || kind == FPL_MOVE_CASTLING_GATING_KING || kind == FPL_MOVE_CASTLING_GATING_ROOK;
}

EXPORT bool move_is_en_passant(fpl_move move) {
    return fpl_move_kind_of(move) == FPL_MOVE_EN_PASSANT;
}

EXPORT bool position_gives_check(fpl_position *position, fpl_move move) {
    fpl_colour opponent = fpl_opponent(fpl_position_turn(position));
    position_play(position, move);
    bool gives_check = fpl_position_in_check(position, opponent);
    fpl_position_undo(position);
    return gives_check;
}

EXPORT double position_perft(const fpl_position *position, int depth) {
    uint64_t nodes = 0;
    check(fpl_position_perft(position, depth, NULL, &nodes, &failure));
    return (double)nodes;
}

/* Endings */

static bool can_claim(fpl_position *position, fpl_termination draw) {
    bool holds = false;
    if (find_claim(position, draw, &holds) != FPL_OK) refuse(FPL_ERROR_MEMORY, "Out of memory");
    return holds;
}

EXPORT bool position_can_claim(fpl_position *position, bool is_fifty_moves) {
    return can_claim(position, is_fifty_moves ? FPL_FIFTY_MOVES : FPL_THREEFOLD_REPETITION);
}

EXPORT void position_outcome(fpl_position *position, bool claims_draw) {
    fpl_outcome outcome;
    check(fpl_position_judge(position, &outcome, &failure));
    for (fpl_termination draw = FPL_FIFTY_MOVES; claims_draw && draw <= FPL_THREEFOLD_REPETITION; draw++)
        if (outcome.termination == FPL_ONGOING && can_claim(position, draw)) outcome.termination = draw;
    put_outcome(NULL, outcome);
}

EXPORT void position_describe_ending(const fpl_position *position) {
    PUT_WRITTEN(NULL, fpl_position_write_ending, position);
}

EXPORT bool position_is_checkmate(const fpl_position *position) {
    return fpl_position_outcome(position).termination == FPL_CHECKMATE;
}

/* The outcome of a stalemate may be insufficient material, which comes first. */
EXPORT bool position_is_stalemate(const fpl_position *position) {
    return fpl_position_count_moves(position) == 0 && !fpl_position_in_check(position, fpl_position_turn(position)) &&
           fpl_position_outcome(position).termination != FPL_VARIANT_END;
}

EXPORT size_t position_repetitions(const fpl_position *position) {
    return fpl_position_repetitions(position);
}

EXPORT bool position_has_mating_material(const fpl_position *position, fpl_colour colour) {
    return fpl_position_has_mating_material(position, colour);
}

/* A longer line than there was room for is found again, as the answer is deterministic. */
EXPORT void position_winnable(const fpl_position *position, fpl_colour colour, uint32_t nodes) {
    fpl_winnable_options options = {.size = sizeof options, .node_limit = nodes};
    fpl_winnable_answer answer;
    widen(&room, 4096, sizeof(fpl_move));
    do
        check(fpl_position_winnable(position, colour, &options, &answer, room.data, room.size / sizeof(fpl_move),
                                    &failure));
    while (widen(&room, answer.line_length, sizeof(fpl_move)));
    open_record(NULL);
    put_name("verdict", fpl_verdict_name(answer.verdict));
    put_moves("moves", room.data, answer.line_length);
    close_value();
}
