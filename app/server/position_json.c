#include "server/position_json.h"

#include "server/score_sheet.h"
#include "support/chess/chess_text.h"
#include "support/chess/turn_progress.h"
#include "support/engine/engine.h"
#include "support/engine/purpose.h"

#include <math.h>
#include <stdlib.h>

json_t *json_square(fpl_square square) {
    return square == FPL_NO_SQUARE ? json_null() : json_string(fpl_square_name(square).text);
}

json_t *json_piece(fpl_piece piece) {
    if (piece == FPL_NO_PIECE) return json_null();
    char text[] = {'+', fpl_piece_letter(piece), '\0'};
    return json_string(text + !(piece & FPL_UPGRADED));
}

json_t *json_by_colour(json_t *white, json_t *black) {
    return json_pack("{so so}", "white", white, "black", black);
}

static const char *kind_name(fpl_move move) {
    switch (fpl_move_kind_of(move)) {
    case FPL_MOVE_PROMOTION: return "promotion";
    case FPL_MOVE_CASTLING:
    case FPL_MOVE_CASTLING_GATING_KING:
    case FPL_MOVE_CASTLING_GATING_ROOK: return "castling";
    case FPL_MOVE_DROP: return "drop";
    case FPL_MOVE_PASS: return "pass";
    case FPL_MOVE_WALL: return "wall";
    default: return "move";
    }
}

static fpl_square gate_of(fpl_move move) {
    fpl_move_kind kind = fpl_move_kind_of(move);
    if (kind == FPL_MOVE_CASTLING_GATING_ROOK) return fpl_move_to(move);
    return kind == FPL_MOVE_GATING || kind == FPL_MOVE_CASTLING_GATING_KING ? fpl_move_from(move) : FPL_NO_SQUARE;
}

json_t *json_board_move(const fpl_position *position, fpl_move move) {
    fpl_move_kind kind = fpl_move_kind_of(move);
    fpl_square gate = gate_of(move);
    bool castles = kind == FPL_MOVE_CASTLING || (gate != FPL_NO_SQUARE && kind != FPL_MOVE_GATING);
    fpl_piece_type type = fpl_move_new_type(move);
    json_t *fields = json_move(position, move);
    json_object_update_new(
        fields,
        json_pack("{ss so so so so so sb}", "kind", kind_name(move), "from",
                  json_square(kind == FPL_MOVE_WALL ? FPL_NO_SQUARE : fpl_move_from(move)), "to",
                  json_square(kind == FPL_MOVE_PASS ? FPL_NO_SQUARE : fpl_position_landing(position, move)), "rook",
                  json_square(castles ? fpl_move_to(move) : FPL_NO_SQUARE), "piece",
                  json_piece(gate == FPL_NO_SQUARE ? type : FPL_NO_PIECE), "gate",
                  gate == FPL_NO_SQUARE ? json_null()
                                        : json_pack("{so so}", "square", json_square(gate), "piece", json_piece(type)),
                  "capture", fpl_position_victim(position, move) != FPL_NO_PIECE));
    return fields;
}

json_t *json_turn_names(const fpl_position *position, whole_turn played) {
    json_t *names = json_turn(FPL_NOTATION_SAN, position, played);
    fpl_notation own = traditional_notation(fpl_position_variant(position));
    if (own != FPL_NOTATION_SAN)
        json_object_set_new(names, "traditional", json_string(turn_in(own, position, played).text));
    return names;
}

json_t *json_scored_line(const fpl_position *position, const fpl_search_line *line, size_t plies) {
    json_t *turns = json_array();
    fpl_position *walker = copy_position(position);
    for (size_t i = 0; i < plies && i < line->length;) {
        whole_turn next = first_turn_of(walker, line->moves + i, line->length - i);
        json_t *turn = json_turn_names(walker, next);
        json_object_set_new(turn, "move", json_board_move(walker, next.parts[0]));
        json_array_append_new(turns, turn);
        i += play_parts(walker, next);
    }
    fpl_position_free(walker);
    fpl_colour mover = fpl_position_turn(position);
    int chances = (int)lround(fpl_coach_winning_chances(line));
    move_purpose why = purpose_of(position, line);
    return json_pack("{ss si ss? so}", "score", line_score_text(line, mover).text, "chances",
                     mover == FPL_WHITE ? chances : 100 - chances, "purpose", *why.text ? why.text : NULL, "turns",
                     turns);
}

static json_t *json_pieces(const fpl_position *position) {
    fpl_square squares[FPL_MAX_SQUARES];
    size_t count = fpl_position_occupied(position, FPL_NO_COLOUR, squares, COUNT_OF(squares));
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        fpl_piece piece = fpl_position_piece_at(position, squares[i]);
        json_array_append_new(list,
                              json_pack("{so so so*}", "square", json_square(squares[i]), "piece", json_piece(piece),
                                        "was_pawn", piece & FPL_WAS_PAWN ? json_true() : NULL));
    }
    return list;
}

/* The king may ask to castle by any square on the way to its rook. */
static bool leads_to_castling(const fpl_position *position, fpl_colour side, fpl_square from, fpl_square to) {
    if (from != fpl_position_king(position, side) || fpl_square_rank(from) != fpl_square_rank(to)) return false;
    bool is_kingside = to > from;
    fpl_square rook = fpl_position_castling_rook(position, side, is_kingside ? FPL_KINGSIDE : FPL_QUEENSIDE);
    return rook != FPL_NO_SQUARE && (is_kingside ? to <= rook : to >= rook);
}

json_t *json_premoves(const fpl_position *position, fpl_colour side) {
    const fpl_variant *variant = fpl_position_variant(position);
    fpl_square origins[FPL_MAX_SQUARES];
    size_t origin_count = fpl_position_occupied(position, side, origins, COUNT_OF(origins));
    json_t *fields = json_object();
    for (size_t i = 0; i < origin_count; i++) {
        fpl_square from = origins[i];
        fpl_piece piece = fpl_position_piece_at(position, from);
        json_t *targets = json_array();
        for (int j = 0, files = fpl_variant_files(variant); j < files * fpl_variant_ranks(variant); j++) {
            fpl_square to = fpl_square_at(j % files, j / files);
            if (to != from &&
                (fpl_variant_reach(variant, piece, from, to) || leads_to_castling(position, side, from, to)))
                json_array_append_new(targets, json_square(to));
        }
        json_object_set_new(fields, fpl_square_name(from).text, targets);
    }
    return fields;
}

/* The squares that a capture has emptied, if they are more than its origin and a pawn taken en passant. */
static json_t *json_blast(const fpl_position *position) {
    size_t plies = fpl_position_plies(position);
    if (plies == 0 || fpl_position_captured_at(position, plies - 1) == FPL_NO_PIECE) return json_array();
    fpl_move move = fpl_position_move_at(position, plies - 1);
    fpl_piece_change changes[FPL_MAX_SQUARES];
    fpl_square emptied[FPL_MAX_SQUARES];
    size_t count = 0;
    bool is_en_passant = false;
    for (size_t i = 0, total = fpl_position_changes(position, changes, COUNT_OF(changes)); i < total; i++) {
        fpl_square square = changes[i].square;
        is_en_passant |= square == fpl_move_to(move) && changes[i].before == FPL_NO_PIECE;
        if (changes[i].after == FPL_NO_PIECE && square != fpl_move_from(move) &&
            fpl_position_obstacle_at(position, square) == FPL_NO_OBSTACLE)
            emptied[count++] = square;
    }
    return json_squares(emptied, is_en_passant && count == 1 ? 0 : count);
}

/* The first move with which a draw may be claimed (articles 9.2.1.1 and 9.3.1). Any such move gives the same result. */
static json_t *json_claiming_move(fpl_position *position) {
    size_t count = 0;
    fpl_move *moves = sorted_moves(position, &count);
    json_t *found = NULL;
    for (size_t i = 0; i < count && !found; i++) {
        if (fpl_position_play_unchecked(position, moves[i]) != FPL_OK) run_out_of_memory();
        json_t *draws = json_claims(position, fpl_position_parts_played(position) > 0);
        bool is_claim = json_array_size(draws) > 0 && fpl_position_outcome(position).termination == FPL_ONGOING;
        fpl_position_undo(position);
        if (is_claim) found = json_pack("{so sO}", "move", json_board_move(position, moves[i]), "claimable", draws);
        json_decref(draws);
    }
    free(moves);
    return found ? found : json_null();
}

static json_t *json_obstacles(const fpl_position *position) {
    static const char *const names[] = {[FPL_HOLE] = "hole", [FPL_WALL] = "wall", [FPL_DUCK] = "duck"};
    const fpl_variant *variant = fpl_position_variant(position);
    json_t *list = json_array();
    for (int i = 0, files = fpl_variant_files(variant); i < files * fpl_variant_ranks(variant); i++) {
        fpl_square square = fpl_square_at(i % files, i / files);
        fpl_obstacle obstacle = fpl_position_obstacle_at(position, square);
        if (obstacle != FPL_NO_OBSTACLE)
            json_array_append_new(list, json_pack("{so ss}", "square", json_square(square), "kind", names[obstacle]));
    }
    return list;
}

static json_t *json_hand(const fpl_position *position, fpl_colour colour) {
    json_t *list = json_array();
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        fpl_piece piece = fpl_piece_of(colour, type);
        int count = (int)fpl_position_in_hand(position, piece);
        if (count > 0) json_array_append_new(list, json_pack("{so si}", "piece", json_piece(piece), "count", count));
    }
    return list;
}

static json_t *json_checks_left(const fpl_position *position) {
    if (!(fpl_variant_traits_of(fpl_position_variant(position)) & FPL_VARIANT_COUNTS_CHECKS)) return json_null();
    return json_by_colour(json_integer(fpl_position_checks_left(position, FPL_WHITE)),
                          json_integer(fpl_position_checks_left(position, FPL_BLACK)));
}

static json_t *json_last_turn(fpl_position *position) {
    fpl_move parts[FPL_MAX_TURN_PARTS];
    size_t count = 0;
    while (fpl_position_plies(position) > 0 && (count == 0 || fpl_position_parts_played(position) > 0)) {
        parts[count++] = fpl_position_move_at(position, fpl_position_plies(position) - 1);
        fpl_position_undo(position);
    }
    json_t *list = json_array();
    while (count > 0) {
        json_array_append_new(list, json_board_move(position, parts[--count]));
        if (fpl_position_play_unchecked(position, parts[count]) != FPL_OK) run_out_of_memory();
    }
    return list;
}

/* Takes the list. */
static json_t *json_progress(const fpl_position *position, json_t *last_turn, bool is_over) {
    static const char *const names[] = {
        [PART_MOVE] = "move", [PART_LEG] = "leg", [PART_DROP] = "drop", [PART_WALL] = "wall", [PART_DUCK] = "duck"};
    next_part next = next_part_of(position);
    return json_pack("{so sI ss? sb}", "last_turn", last_turn, "parts_played",
                     (json_int_t)fpl_position_parts_played(position), "due", is_over ? NULL : names[next.due],
                     "placing", next.is_placing && !is_over);
}

json_t *json_position(fpl_position *position, size_t ply, bool is_over) {
    json_t *last_turn = json_last_turn(position);
    size_t parts = json_array_size(last_turn);
    json_t *last_move = parts > 0 ? json_incref(json_array_get(last_turn, parts - 1)) : json_null();
    fpl_colour turn = fpl_position_turn(position);
    fpl_square checkers[FPL_MAX_SQUARES];
    size_t checker_count = fpl_position_checkers(position, checkers, COUNT_OF(checkers));
    json_t *fields = json_pack(
        "{so sI so so so so so so so so so}", "fen", json_fen(position, 0), "ply", (json_int_t)ply, "turn",
        json_colour(turn), "pieces", json_pieces(position), "obstacles", json_obstacles(position), "hands",
        json_by_colour(json_hand(position, FPL_WHITE), json_hand(position, FPL_BLACK)), "checks_left",
        json_checks_left(position), "last_move", last_move, "check",
        json_square(checker_count > 0 ? fpl_position_king(position, turn) : FPL_NO_SQUARE), "checkers",
        json_squares(checkers, checker_count), "moves", is_over ? json_array() : json_moves(position, json_board_move));
    json_object_update_new(fields, json_progress(position, last_turn, is_over));
    json_object_update_new(fields, json_pack("{so so}", "blast", json_blast(position), "claim_by_move",
                                             is_over ? json_null() : json_claiming_move(position)));
    return fields;
}
