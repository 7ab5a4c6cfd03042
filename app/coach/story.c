#include "coach/story.h"

#include "coach/board.h"

/* How long a gain must last to be called one. */
enum { LASTING_PLIES = 4 };

static bool add_step(story *tale, fpl_move move) {
    fpl_position *position = story_at(tale, tale->length);
    if (tale->length == STORY_PLIES || fpl_position_test_move(position, move, NULL) != FPL_OK) return false;
    step next = {.move = move, .from = fpl_move_from(move), .to = fpl_position_landing(position, move)};
    next.piece = fpl_position_piece_at(position, next.from);
    next.victim = fpl_position_victim(position, move);
    next.victim_square = next.victim == FPL_NO_PIECE ? FPL_NO_SQUARE : next.to;
    if (fpl_move_kind_of(move) == FPL_MOVE_EN_PASSANT)
        next.victim_square = fpl_square_at(fpl_square_file(next.to), fpl_square_rank(next.from));
    if (fpl_position_play_unchecked(position, move) != FPL_OK) return false;
    next.gives_check = fpl_position_in_check(position, fpl_position_turn(position));
    tale->steps[tale->length++] = next;
    return true;
}

/* The hero may only take back, lest a gain be claimed that the line never showed. The opponent may take anything. */
static fpl_move pending_capture(story *tale) {
    fpl_position *position = story_at(tale, tale->length);
    fpl_square last_capture = tale->steps[tale->length - 1].victim_square;
    fpl_move best = FPL_NO_MOVE;
    int most = 0;
    for (fpl_square square = 0; square < 64; square++) {
        if (fpl_position_turn(position) == tale->hero && square != last_capture) continue;
        fpl_move move = FPL_NO_MOVE;
        int gain = exchange_gain(position, square, &move);
        if (gain <= most) continue;
        most = gain;
        best = move;
    }
    return best;
}

bool story_open(story *tale, const fpl_position *position, const fpl_search_line *line, size_t skipped) {
    *tale = (story){.is_orthodox = fpl_variant_traits_of(fpl_position_variant(position)) & FPL_VARIANT_ORTHODOX};
    if (skipped > line->length || fpl_position_clone(&tale->position, position, NULL) != FPL_OK ||
        fpl_position_reserve(tale->position, skipped + STORY_PLIES + EXCHANGE_PLIES, NULL) != FPL_OK)
        return false;
    for (size_t i = 0; i < skipped; i++)
        if (fpl_position_play(tale->position, line->moves[i], NULL) != FPL_OK) return false;
    tale->start = fpl_position_plies(tale->position);
    tale->hero = fpl_position_turn(tale->position);
    while (skipped + tale->given < line->length && add_step(tale, line->moves[skipped + tale->given])) tale->given++;
    while (tale->is_orthodox && tale->given > 0 && add_step(tale, pending_capture(tale))) {
    }
    return true;
}

void story_close(story *tale) {
    fpl_position_free(tale->position);
}

fpl_position *story_at(story *tale, size_t ply) {
    size_t now = fpl_position_plies(tale->position) - tale->start;
    for (; now > ply; now--) fpl_position_undo(tale->position);
    for (; now < ply; now++) fpl_position_play_unchecked(tale->position, tale->steps[now].move);
    return tale->position;
}

fpl_square story_last_square(const story *tale) {
    return tale->start == 0 ? FPL_NO_SQUARE : fpl_move_to(fpl_position_move_at(tale->position, tale->start - 1));
}

size_t story_capture_of(const story *tale, fpl_square square, size_t from) {
    for (size_t ply = from; ply < tale->length; ply++) {
        const step *next = &tale->steps[ply];
        if (next->victim_square == square) return ply;
        if (next->from == square)
            square = next->to;
        else if (fpl_move_to(next->move) == square)
            return NEVER; /* a rook that has castled */
    }
    return NEVER;
}

static bool changes_material(const step *move) {
    return move->victim != FPL_NO_PIECE || fpl_move_kind_of(move->move) == FPL_MOVE_PROMOTION;
}

bool is_forcing(const step *move) {
    return move->gives_check || changes_material(move);
}

static void count_move(spoils *tally, fpl_move move, fpl_piece victim, bool is_heros) {
    int sign = is_heros ? 1 : -1;
    if (victim != FPL_NO_PIECE) tally->won[fpl_piece_type_of(victim)] += sign;
    if (fpl_move_kind_of(move) != FPL_MOVE_PROMOTION) return;
    tally->won[fpl_move_new_type(move)] += sign;
    tally->won[FPL_PAWN] -= sign;
}

void story_count_debt(story *tale) {
    const fpl_position *position = story_at(tale, 0);
    spoils exchange = {0};
    for (size_t ply = tale->start; ply-- > 0;) {
        fpl_move move = fpl_position_move_at(position, ply);
        fpl_piece victim = fpl_position_captured_at(position, ply);
        if (fpl_move_to(move) != story_last_square(tale)) break;
        if (victim == FPL_NO_PIECE && fpl_move_kind_of(move) != FPL_MOVE_PROMOTION) break;
        count_move(&exchange, move, victim, (tale->start - ply) % 2 == 0);
    }
    if (spoils_value(&exchange) < 0) tale->debt = exchange;
}

/* A check only puts off a capture that follows it. */
static bool is_quiet(const story *tale, size_t ply) {
    if (ply > 0 && ply < tale->length && tale->steps[ply - 1].gives_check && !is_forcing(&tale->steps[ply])) ply++;
    for (; ply < tale->length; ply += 2) {
        if (changes_material(&tale->steps[ply])) return false;
        if (!tale->steps[ply].gives_check) return true;
        if (ply + 1 < tale->length && changes_material(&tale->steps[ply + 1])) return false;
    }
    return true;
}

/* Checks and raids on pawns can go on for ever, long after the point of a line. */
static bool is_lull(const story *tale, size_t ply) {
    const step *next = &tale->steps[ply];
    bool takes_back = next->victim_square == next[-1].to && next[-1].victim != FPL_NO_PIECE;
    return !next[-1].gives_check && !takes_back && value_of(next->victim) <= 1 &&
           fpl_move_kind_of(next->move) != FPL_MOVE_PROMOTION;
}

static size_t next_quiet(const story *tale, size_t ply) {
    size_t patience = ply + LASTING_PLIES;
    while (!is_quiet(tale, ply) && !(ply >= patience && is_lull(tale, ply))) ply++;
    return ply < tale->length ? ply : tale->length;
}

size_t story_settled(const story *tale, size_t ply) {
    size_t first = next_quiet(tale, ply);
    size_t settled = first;
    int trifle = story_gain(tale, 0, first) >= value_of(FPL_KNIGHT) ? value_of(FPL_PAWN) : 0;
    for (size_t later = first + 1; later <= first + LASTING_PLIES; later++)
        if (story_gain(tale, settled, next_quiet(tale, later)) < -trifle) settled = next_quiet(tale, later);
    return settled;
}

static void count_steps(spoils *tally, const story *tale, size_t from, size_t to) {
    for (size_t ply = from; ply < to; ply++)
        count_move(tally, tale->steps[ply].move, tale->steps[ply].victim, ply % 2 == 0);
}

int story_gain(const story *tale, size_t from, size_t to) {
    spoils tally = {0};
    count_steps(&tally, tale, from, to);
    return spoils_value(&tally);
}

spoils story_spoils(const story *tale, size_t to) {
    spoils tally = tale->debt;
    count_steps(&tally, tale, 0, to);
    return tally;
}

int spoils_value(const spoils *tally) {
    int total = 0;
    for (fpl_piece_type type = 0; type < FPL_TYPE_LIMIT; type++) total += tally->won[type] * value_of(type);
    return total;
}
