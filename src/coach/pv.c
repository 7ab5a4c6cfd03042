#include "coach/pv.h"

#include "coach/board.h"

/* How long a gain must last to be called one. */
enum { LASTING_PLIES = 4 };

/* What the last move took off the board or promoted. A piece that is dropped or turned over is no gain. */
static material_balance material_of_last_move(const played_pv *pv) {
    enum { MOST_CHANGES = 32 };
    const fpl_position *position = pv->position;
    fpl_move move = fpl_position_move_at(position, fpl_position_plies(position) - 1);
    fpl_piece_change changes[MOST_CHANGES];
    material_balance balance = {0};
    fpl_move_kind kind = fpl_move_kind_of(move);
    if (fpl_position_captured_at(position, fpl_position_plies(position) - 1) == FPL_NO_PIECE &&
        (kind != FPL_MOVE_PROMOTION || fpl_move_new_type(move) >= FPL_UPGRADED))
        return balance;
    size_t count = at_most(fpl_position_changes(position, changes, MOST_CHANGES), MOST_CHANGES);
    for (size_t i = 0; i < 2 * count; i++) {
        bool is_arrival = i % 2;
        fpl_piece piece = is_arrival ? changes[i / 2].after : changes[i / 2].before;
        fpl_piece_type type = fpl_piece_type_of(piece);
        if (is_arrival && kind == FPL_MOVE_PROMOTION && type == fpl_move_new_type(move)) type &= FPL_UPGRADED - 1;
        int change = (fpl_piece_colour(piece) == pv->us) == is_arrival ? 1 : -1;
        if (piece != FPL_NO_PIECE) count_won(&balance, type, change);
    }
    return balance;
}

static void add_balance(material_balance *total, const material_balance *more) {
    for (fpl_piece_type type = 0; type < FPL_TYPE_LIMIT; type++) count_won(total, type, more->won[type]);
}

static int value_of_balance(const played_pv *pv, const material_balance *balance) {
    int total = 0;
    for (fpl_piece_type type = 0; type < FPL_TYPE_LIMIT; type++) total += balance->won[type] * pv->values->pawns[type];
    return total;
}

static bool add_step(played_pv *pv, fpl_move move) {
    fpl_position *position = fpli_pv_at(pv, pv->length);
    if (pv->length == PV_PLIES || fpl_position_test_move(position, move, NULL) != FPL_OK) return false;
    pv_step next = {.move = move, .from = fpl_move_from(move), .to = fpl_position_landing(position, move)};
    next.piece = fpl_position_piece_at(position, next.from);
    next.victim = fpl_position_victim(position, move);
    next.victim_square = next.victim == FPL_NO_PIECE ? FPL_NO_SQUARE : next.to;
    if (fpl_move_kind_of(move) == FPL_MOVE_EN_PASSANT)
        next.victim_square = fpl_square_at(fpl_square_file(next.to), fpl_square_rank(next.from));
    fpl_colour mover = fpl_position_turn(position);
    if (fpl_position_play_unchecked(position, move) != FPL_OK) return false;
    next.ends_turn = fpl_position_turn(position) != mover;
    next.gives_check = fpl_position_in_check(position, fpl_position_turn(position));
    next.material = material_of_last_move(pv);
    pv->steps[pv->length++] = next;
    return true;
}

/* The capture that would follow the line. We may only recapture, so that no gain is claimed that the line never showed.
 * The opponent may take anything. */
static fpl_move pending_capture(played_pv *pv) {
    fpl_position *position = fpli_pv_at(pv, pv->length);
    fpl_square last_capture = pv->steps[pv->length - 1].victim_square;
    fpl_move best = FPL_NO_MOVE;
    int most = 0;
    for (fpl_square square = 0; square < 64; square++) {
        if (fpl_position_turn(position) == pv->us && square != last_capture) continue;
        fpl_move move = FPL_NO_MOVE;
        int gain = fpli_coach_static_exchange(position, square, &move);
        if (gain <= most) continue;
        most = gain;
        best = move;
    }
    return best;
}

fpl_status fpli_pv_open(played_pv *pv, const fpl_position *position, const fpl_search_line *line, bool skips_turn,
                        const material_values *values, fpl_error *error) {
    *pv = (played_pv){.is_orthodox = fpl_variant_traits_of(fpl_position_variant(position)) & FPL_VARIANT_ORTHODOX,
                      .values = values};
    fpl_status status = fpl_position_clone(&pv->position, position, error);
    size_t skipped = 0;
    while (status == FPL_OK && skips_turn && skipped < line->length &&
           fpl_position_turn(pv->position) == fpl_position_turn(position))
        status = fpl_position_play(pv->position, line->moves[skipped++], error);
    if (status == FPL_OK) status = fpl_position_reserve(pv->position, PV_PLIES + EXCHANGE_PLIES, error);
    if (status != FPL_OK) return status;
    pv->start = fpl_position_plies(pv->position);
    pv->us = fpl_position_turn(pv->position);
    while (skipped + pv->given < line->length && add_step(pv, line->moves[skipped + pv->given])) pv->given++;
    while (pv->is_orthodox && pv->given > 0 && add_step(pv, pending_capture(pv))) {
    }
    return FPL_OK;
}

void fpli_pv_close(played_pv *pv) {
    fpl_position_free(pv->position);
}

fpl_position *fpli_pv_at(played_pv *pv, size_t ply) {
    size_t now = fpl_position_plies(pv->position) - pv->start;
    for (; now > ply; now--) fpl_position_undo(pv->position);
    for (; now < ply; now++) fpl_position_play_unchecked(pv->position, pv->steps[now].move);
    return pv->position;
}

size_t fpli_pv_turns(const played_pv *pv, size_t ply) {
    size_t turns = 0;
    for (size_t i = 0; i < ply; i++) turns += pv->steps[i].ends_turn;
    return turns;
}

fpl_square fpli_pv_last_square(const played_pv *pv) {
    return pv->start == 0 ? FPL_NO_SQUARE : fpl_move_to(fpl_position_move_at(pv->position, pv->start - 1));
}

size_t fpli_pv_capture_of(const played_pv *pv, fpl_square square, size_t from) {
    for (size_t ply = from; ply < pv->length; ply++) {
        const pv_step *next = &pv->steps[ply];
        if (next->victim_square == square) return ply;
        if (next->from == square)
            square = next->to;
        else if (fpl_move_to(next->move) == square)
            return NEVER; /* a rook that has castled */
    }
    return NEVER;
}

void fpli_pv_count_deficit(played_pv *pv, bool is_last_alone) {
    enum { MOST_CAPTURES = 32 };
    fpl_position *position = fpli_pv_at(pv, 0);
    fpl_square square = fpli_pv_last_square(pv);
    material_balance exchange = {0};
    fpl_move undone[MOST_CAPTURES];
    size_t count = 0;
    for (size_t ply = pv->start; ply-- > 0 && count < (is_last_alone ? 1 : MOST_CAPTURES);) {
        fpl_move move = fpl_position_move_at(position, ply);
        bool is_capture = fpl_position_captured_at(position, ply) != FPL_NO_PIECE;
        if (fpl_move_to(move) != square || (!is_capture && fpl_move_kind_of(move) != FPL_MOVE_PROMOTION)) break;
        material_balance step = material_of_last_move(pv);
        add_balance(&exchange, &step);
        undone[count++] = move;
        fpl_position_undo(position);
    }
    while (count > 0) fpl_position_play_unchecked(position, undone[--count]);
    if (value_of_balance(pv, &exchange) < 0) pv->deficit = exchange;
}

/* Whether no capture is about to be made. Checks are skipped, as they only delay one. */
static bool is_quiet(const played_pv *pv, size_t ply) {
    if (ply > 0 && ply < pv->length && pv->steps[ply - 1].gives_check && !is_forcing(&pv->steps[ply])) ply++;
    for (; ply < pv->length; ply += 2) {
        if (changes_material(&pv->steps[ply])) return false;
        if (!pv->steps[ply].gives_check) return true;
        if (ply + 1 < pv->length && changes_material(&pv->steps[ply + 1])) return false;
    }
    return true;
}

/* A weaker test for lines that never turn quiet: no check to answer, and no capture but that of a pawn. */
static bool is_nearly_quiet(const played_pv *pv, size_t ply) {
    const pv_step *next = &pv->steps[ply];
    bool takes_back = next->victim_square == next[-1].to && next[-1].victim != FPL_NO_PIECE;
    return !next[-1].gives_check && !takes_back && worth_of(pv, next->victim) <= 1 &&
           fpl_move_kind_of(next->move) != FPL_MOVE_PROMOTION;
}

size_t fpli_pv_next_quiet(const played_pv *pv, size_t ply) {
    size_t latest = ply + LASTING_PLIES;
    while (!is_quiet(pv, ply) && !(ply >= latest && is_nearly_quiet(pv, ply))) ply++;
    return ply < pv->length ? ply : pv->length;
}

size_t fpli_pv_settled(const played_pv *pv, size_t ply) {
    size_t first = fpli_pv_next_quiet(pv, ply);
    size_t settled = first;
    int tolerance = fpli_pv_gain(pv, 0, first) >= value_of(FPL_KNIGHT) ? value_of(FPL_PAWN) : 0;
    for (size_t later = first + 1; later <= first + LASTING_PLIES; later++)
        if (fpli_pv_gain(pv, settled, fpli_pv_next_quiet(pv, later)) < -tolerance)
            settled = fpli_pv_next_quiet(pv, later);
    return settled;
}

int fpli_pv_gain(const played_pv *pv, size_t from, size_t to) {
    int total = 0;
    for (size_t ply = from; ply < to; ply++) total += value_of_balance(pv, &pv->steps[ply].material);
    return total;
}

material_balance fpli_pv_balance(const played_pv *pv, size_t to) {
    material_balance balance = pv->deficit;
    for (size_t ply = 0; ply < to; ply++) add_balance(&balance, &pv->steps[ply].material);
    return balance;
}

int fpli_pv_worth(const played_pv *pv, size_t to) {
    return value_of_balance(pv, &pv->deficit) + fpli_pv_gain(pv, 0, to);
}
