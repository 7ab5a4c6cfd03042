/* Advantages other than material. Each is measured in both lines, and counts only where one line has more of it. */
#include "base/compiler.h"
#include "coach/board.h"
#include "coach/finding.h"

#include <stdlib.h>

/* How far a line is read. A pawn's run takes longer than the rest. */
enum { HORIZON = 8, LONG_HORIZON = 12, LASTING_PLIES = 3, LEAST_PLIES = 4 };

/* What a line does for one side. `weight` is roughly in tenths of a pawn, and 0 for nothing. */
typedef struct advantage {
    int weight;
    finding found;
} advantage;

/* The later it comes, the less it has to do with the first move. */
static advantage advantage_at(int weight, pattern_kind kind, size_t end, fpl_square square) {
    int delay = end > LEAST_PLIES ? (int)end - LEAST_PLIES : 0;
    return (advantage){weight - weight * delay / LONG_HORIZON, {.kind = kind, .end = end, .first.square = square}};
}

/* The ply of that side's first move. */
static size_t first_ply_of(const played_pv *pv, fpl_colour side) {
    return side != pv->us;
}

static int relative_rank(fpl_colour side, fpl_square square) {
    return side == FPL_WHITE ? fpl_square_rank(square) : 7 - fpl_square_rank(square);
}

static bool stands_on(const fpl_position *position, fpl_colour side, fpl_piece_type type, fpl_square square) {
    fpl_piece piece = fpl_position_piece_at(position, square);
    return fpl_piece_colour(piece) == side && fpl_piece_type_of(piece) == type;
}

/* Between two ranks as `viewer` counts them. The file may be off the board. */
static int count_on_file(const fpl_position *position, fpl_colour side, fpl_piece_type type, int file,
                         fpl_colour viewer, int first, int last) {
    int count = 0;
    for (int rank = first; file >= 0 && file < 8 && rank <= last && rank < 8; rank++)
        count += stands_on(position, side, type, fpl_square_at(file, viewer == FPL_WHITE ? rank : 7 - rank));
    return count;
}

static int pawns_on_file(const fpl_position *position, fpl_colour side, int file) {
    return count_on_file(position, side, FPL_PAWN, file, side, 0, 7);
}

/* The opponent's pawns that are still ahead of the square, that many files aside. */
static int pawns_ahead(const fpl_position *position, fpl_colour side, fpl_square square, int aside) {
    return count_on_file(position, fpl_opponent(side), FPL_PAWN, fpl_square_file(square) + aside, side,
                         relative_rank(side, square) + 1, 7);
}

static bool has_queen(const fpl_position *position, fpl_colour side) {
    for (int file = 0; file < 8; file++)
        if (count_on_file(position, side, FPL_QUEEN, file, side, 0, 7) > 0) return true;
    return false;
}

/* Whether the piece that the ply moves is still on the board a little later. */
static bool survives(const played_pv *pv, size_t ply) {
    return ply + 1 < pv->given && fpli_pv_capture_of(pv, pv->steps[ply].to, ply + 1) > ply + LASTING_PLIES;
}

/* Pawns */

/* FPL_NO_SQUARE for none. */
static fpl_square leading_passer(const fpl_position *position, fpl_colour side) {
    for (int rank = 6; rank > 0; rank--)
        for (int file = 0; file < 8; file++) {
            fpl_square square = fpl_square_at(file, side == FPL_WHITE ? rank : 7 - rank);
            if (stands_on(position, side, FPL_PAWN, square) && !pawns_ahead(position, side, square, -1) &&
                !pawns_ahead(position, side, square, 0) && !pawns_ahead(position, side, square, 1))
                return square;
        }
    return FPL_NO_SQUARE;
}

static int passer_rank(played_pv *pv, size_t ply, fpl_colour side) {
    fpl_square passer = leading_passer(fpli_pv_at(pv, at_most(ply, pv->length)), side);
    return passer == FPL_NO_SQUARE ? 0 : relative_rank(side, passer);
}

static advantage measure_passer(played_pv *pv, fpl_colour side) {
    static const int weights[] = {0, 0, 0, 8, 12, 24, 36};
    advantage best = {0};
    int furthest = passer_rank(pv, 0, side);
    for (size_t ply = 1; ply <= at_most(pv->given, LONG_HORIZON); ply++) {
        int rank = passer_rank(pv, ply, side);
        fpl_square passer = leading_passer(fpli_pv_at(pv, ply), side);
        if (rank <= furthest || fpli_pv_capture_of(pv, passer, ply) < ply + LASTING_PLIES ||
            (rank < 6 && passer_rank(pv, ply + LASTING_PLIES, side) < rank))
            continue;
        furthest = rank;
        bool has_run = pv->steps[ply - 1].to == passer;
        advantage made = advantage_at(weights[rank], has_run ? PATTERN_PASSER_RUNS : PATTERN_PASSER, ply, passer);
        if (made.weight > best.weight) best = made;
    }
    return best;
}

static bool is_isolated(const fpl_position *position, fpl_colour owner, int file) {
    return pawns_on_file(position, owner, file) > 0 && !pawns_on_file(position, owner, file - 1) &&
           !pawns_on_file(position, owner, file + 1);
}

/* 2 for doubled pawns, and 1 more for isolated ones. */
static int weakness_of_file(const fpl_position *position, fpl_colour owner, int file) {
    return 2 * (pawns_on_file(position, owner, file) > 1) + is_isolated(position, owner, file);
}

static advantage measure_weak_pawns(played_pv *pv, fpl_colour side) {
    fpl_colour owner = fpl_opponent(side);
    size_t last = fpli_pv_settled(pv, at_most(pv->given, HORIZON - 2));
    advantage best = {0};
    for (int file = 0; file < 8 && last <= at_most(pv->given, LONG_HORIZON); file++) {
        int before = weakness_of_file(fpli_pv_at(pv, 0), owner, file);
        int after = weakness_of_file(fpli_pv_at(pv, last), owner, file);
        if (after <= before) continue;
        size_t end = last;
        while (weakness_of_file(fpli_pv_at(pv, end - 1), owner, file) == after) end--;
        bool is_doubling = after >= 2 && before < 2;
        advantage made = advantage_at(6 * (after - before), is_doubling ? PATTERN_DOUBLED_PAWNS : PATTERN_ISOLATED_PAWN,
                                      end, fpl_square_at(file, 0));
        if (made.weight > best.weight) best = made;
    }
    return best;
}

/* Pieces */

/* In the opponent's half, guarded by a pawn, and where no pawn could ever attack it. */
static bool is_outpost(const fpl_position *position, fpl_colour side, fpl_square square) {
    int file = fpl_square_file(square);
    int behind = relative_rank(side, square) - 1;
    return behind >= 3 && !pawns_ahead(position, side, square, -1) && !pawns_ahead(position, side, square, 1) &&
           (count_on_file(position, side, FPL_PAWN, file - 1, side, behind, behind) ||
            count_on_file(position, side, FPL_PAWN, file + 1, side, behind, behind));
}

static advantage measure_outpost(played_pv *pv, fpl_colour side) {
    for (size_t ply = first_ply_of(pv, side); ply < at_most(pv->given, HORIZON); ply += 2) {
        const pv_step *move = &pv->steps[ply];
        if (fpl_piece_type_of(move->piece) == FPL_KNIGHT && survives(pv, ply) &&
            !stands_on(fpli_pv_at(pv, 0), side, FPL_KNIGHT, move->to) &&
            is_outpost(fpli_pv_at(pv, ply + 1), side, move->to))
            return advantage_at(15, PATTERN_OUTPOST, ply + 1, move->to);
    }
    return (advantage){0};
}

/* The file has no pawn, and the rook has it to itself for a while. */
static bool takes_open_file(played_pv *pv, size_t ply, fpl_colour side) {
    int file = fpl_square_file(pv->steps[ply].to);
    if (count_on_file(fpli_pv_at(pv, 0), side, FPL_ROOK, file, side, 0, 7) > 0) return false;
    for (size_t later = ply + 1; later <= at_most(ply + LASTING_PLIES, pv->given); later++) {
        const fpl_position *position = fpli_pv_at(pv, later);
        if (pawns_on_file(position, FPL_WHITE, file) || pawns_on_file(position, FPL_BLACK, file) ||
            count_on_file(position, fpl_opponent(side), FPL_ROOK, file, side, 0, 7))
            return false;
    }
    return true;
}

static int rooks_on_seventh(const fpl_position *position, fpl_colour side) {
    int count = 0;
    for (int file = 0; file < 8; file++) count += count_on_file(position, side, FPL_ROOK, file, side, 6, 6);
    return count;
}

static advantage measure_rooks(played_pv *pv, fpl_colour side) {
    advantage best = {0};
    int already_in = rooks_on_seventh(fpli_pv_at(pv, 0), side);
    for (size_t ply = first_ply_of(pv, side); ply < at_most(pv->given, HORIZON); ply += 2) {
        const pv_step *move = &pv->steps[ply];
        if (fpl_piece_type_of(move->piece) != FPL_ROOK || !survives(pv, ply)) continue;
        if (relative_rank(side, move->to) == 6 && relative_rank(side, move->from) < 6 &&
            rooks_on_seventh(fpli_pv_at(pv, ply + 1), side) > already_in)
            return advantage_at(20, PATTERN_ROOK_ENTERS, ply + 1, move->to);
        if (best.weight == 0 && ply < LEAST_PLIES && takes_open_file(pv, ply, side))
            best = advantage_at(9, PATTERN_OPEN_FILE, ply + 1, move->to);
    }
    return best;
}

/* Quiet moves that each threaten a piece, which then has to move. The finding names the first. */
static advantage measure_tempi(played_pv *pv, fpl_colour side) {
    advantage made = {0};
    for (size_t ply = first_ply_of(pv, side); ply + 1 < at_most(pv->given, HORIZON); ply += 2) {
        const pv_step *move = &pv->steps[ply];
        if (is_forcing(move) || is_forcing(&move[1]) || value_of(move[1].piece) < value_of(FPL_KNIGHT) ||
            !threatens(fpli_pv_at(pv, ply + 1), move->to, move[1].from) ||
            fpli_coach_static_exchange(fpli_pv_at(pv, ply), move[1].from, NULL) > 0)
            continue;
        advantage one = advantage_at(10, PATTERN_TEMPO, ply + 2, move[1].from);
        one.found.first.piece = move[1].piece;
        if (made.weight == 0) made.found = one.found;
        made.weight += one.weight;
    }
    return made;
}

static bool is_pinned(const fpl_position *position, placed one) {
    return fpl_position_piece_at(position, one.square) == one.piece &&
           fpli_coach_pin_on(position, one.square).pinner != FPL_NO_SQUARE;
}

/* A piece that the move newly pins, and that is still pinned after the reply. */
static advantage measure_pin(played_pv *pv, fpl_colour side) {
    for (size_t ply = first_ply_of(pv, side); ply + 1 < at_most(pv->given, HORIZON - 2); ply += 2) {
        for (fpl_square square = 0; square < 64 && survives(pv, ply); square++) {
            placed target = placed_at(fpli_pv_at(pv, ply + 1), square);
            if (fpl_piece_colour(target.piece) != fpl_opponent(side) || value_of(target.piece) < value_of(FPL_KNIGHT) ||
                is_pinned(fpli_pv_at(pv, 0), target) ||
                fpli_coach_pin_on(fpli_pv_at(pv, ply + 1), square).pinner != pv->steps[ply].to ||
                fpl_position_piece_at(fpli_pv_at(pv, ply + 2), square) != target.piece)
                continue;
            pin pinned = fpli_coach_pin_on(pv->position, square);
            if (pinned.pinner != pv->steps[ply].to) continue;
            advantage made = advantage_at(13, PATTERN_LASTING_PIN, ply + 2, square);
            made.found.first = target;
            made.found.second = placed_at(pv->position, pinned.shielded);
            return made;
        }
    }
    return (advantage){0};
}

/* The king. Nothing here counts once the attacker's queen is gone. */

static advantage measure_checks(played_pv *pv, fpl_colour side) {
    enum { MOST_CHECKS = 3 };
    int checks = 0;
    size_t end = 0;
    for (size_t ply = first_ply_of(pv, side); ply < at_most(pv->given, HORIZON + 2) && checks < MOST_CHECKS; ply += 2) {
        if (!pv->steps[ply].gives_check || !has_queen(fpli_pv_at(pv, at_most(ply + 2, pv->length)), side)) continue;
        checks++;
        end = ply + 1;
    }
    return advantage_at(checks > 1 ? 10 * checks : 0, PATTERN_CHECKS, end, FPL_NO_SQUARE);
}

/* The owner's pawns on the two ranks before that square, on its file and the two beside it. */
static int count_shelter(const fpl_position *position, fpl_colour owner, fpl_square king) {
    int rank = relative_rank(owner, king);
    int count = 0;
    for (int file = fpl_square_file(king) - 1; file <= fpl_square_file(king) + 1; file++)
        count += count_on_file(position, owner, FPL_PAWN, file, owner, rank + 1, rank + 2);
    return count;
}

static advantage measure_shelter(played_pv *pv, fpl_colour side) {
    fpl_colour owner = fpl_opponent(side);
    fpl_square king = fpl_position_king(fpli_pv_at(pv, 0), owner);
    size_t last = at_most(pv->given, HORIZON);
    if (king == FPL_NO_SQUARE || relative_rank(owner, king) > 1 || abs(2 * fpl_square_file(king) - 7) == 1 ||
        !has_queen(fpli_pv_at(pv, last), side))
        return (advantage){0};
    int before = count_shelter(fpli_pv_at(pv, 0), owner, king);
    int after = count_shelter(fpli_pv_at(pv, last), owner, king);
    if (after >= before) return (advantage){0};
    while (count_shelter(fpli_pv_at(pv, last - 1), owner, king) <= after) last--;
    return advantage_at(16 * (before - after), PATTERN_SHELTER, last, king);
}

static bool may_castle(const fpl_position *position, fpl_colour side) {
    return fpl_position_castling_rook(position, side, FPL_KINGSIDE) != FPL_NO_SQUARE ||
           fpl_position_castling_rook(position, side, FPL_QUEENSIDE) != FPL_NO_SQUARE;
}

static advantage measure_castling(played_pv *pv, fpl_colour side) {
    fpl_colour owner = fpl_opponent(side);
    for (size_t ply = first_ply_of(pv, owner); ply < at_most(pv->given, HORIZON); ply += 2) {
        const pv_step *move = &pv->steps[ply];
        bool is_forced = ply == 0 || move[-1].gives_check || move->victim != FPL_NO_PIECE;
        if (is_forced && fpl_piece_type_of(move->piece) == FPL_KING &&
            fpl_move_kind_of(move->move) != FPL_MOVE_CASTLING && may_castle(fpli_pv_at(pv, ply), owner) &&
            has_queen(fpli_pv_at(pv, ply + 1), side))
            return advantage_at(14, PATTERN_CASTLING_LOST, ply + 1, move->to);
    }
    return (advantage){0};
}

/* A variant's own goal, and mate */

static advantage measure_threat(played_pv *pv, fpl_colour side) {
    for (size_t ply = first_ply_of(pv, side); ply < at_most(pv->given, LEAST_PLIES); ply += 2) {
        fpl_move win = fpli_coach_threatened_win(fpli_pv_at(pv, ply + 1));
        if (win != FPL_NO_MOVE && fpl_move_to(win) != FPL_NO_SQUARE)
            return advantage_at(26, pv->is_orthodox ? PATTERN_MATE_THREATENED : PATTERN_WIN_THREATENED, ply + 1,
                                fpl_move_to(win));
    }
    return (advantage){0};
}

static advantage measure_counted_checks(played_pv *pv, fpl_colour side) {
    size_t end = at_most(pv->given, HORIZON);
    uint32_t before = fpl_position_checks_left(fpli_pv_at(pv, 0), side);
    uint32_t left = fpl_position_checks_left(fpli_pv_at(pv, end), side);
    if (left >= before || left == 0) return (advantage){0};
    while (fpl_position_checks_left(fpli_pv_at(pv, end - 1), side) == left) end--;
    advantage made = advantage_at(25 * (int)(before - left), PATTERN_COUNTED_CHECKS, end, FPL_NO_SQUARE);
    made.found.count = left;
    return made;
}

/* Where captures are compulsory, whoever must make them has no say in the game. */
static advantage measure_forced_captures(played_pv *pv, fpl_colour side) {
    if (!(fpl_variant_traits_of(fpl_position_variant(pv->position)) & FPL_VARIANT_MUST_CAPTURE)) return (advantage){0};
    advantage made = advantage_at(0, PATTERN_FORCED_CAPTURES, 0, FPL_NO_SQUARE);
    for (size_t ply = first_ply_of(pv, side) + 1; ply < pv->given; ply += 2) {
        if (pv->steps[ply].victim == FPL_NO_PIECE || fpl_position_quiet_moves(fpli_pv_at(pv, ply), NULL, 0) > 0) break;
        made.found.end = ply + 1;
        made.weight = ++made.found.count > 1 ? 10 * (int)made.found.count : 0;
    }
    return made;
}

finding fpli_coach_find_advantage(played_pv *pv, played_pv *other, fpl_colour side, int *weight) {
    static advantage (*const measures[])(played_pv *, fpl_colour) = {
        measure_threat,     measure_counted_checks, measure_forced_captures, measure_passer,
        measure_weak_pawns, measure_outpost,        measure_rooks,           measure_checks,
        measure_shelter,    measure_castling,       measure_tempi,           measure_pin};
    enum { FOR_VARIANTS = 3, LEAST_WEIGHT = 6 };
    finding found = nothing;
    *weight = 0;
    if (pv->given < LEAST_PLIES || other->given < LEAST_PLIES ||
        fpl_variant_traits_of(fpl_position_variant(pv->position)) & FPL_VARIANT_LONG_TURNS)
        return found;
    for (size_t i = 0; i < (pv->is_orthodox ? COUNT_OF(measures) : FOR_VARIANTS); i++) {
        advantage measured = measures[i](pv, side);
        int lead = measured.weight - measures[i](other, side).weight;
        if (lead < LEAST_WEIGHT || lead <= *weight) continue;
        *weight = lead;
        found = measured.found;
    }
    return found;
}
