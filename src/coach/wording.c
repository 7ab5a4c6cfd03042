/* Puts a finding into words. */
#include "base/text.h"
#include "coach/board.h"
#include "coach/finding.h"

#include <fairply/notation.h>

/* In a phrase, $1 and $2 are the finding's pieces with their squares, $n and $s the first one's name and square, $p and
 * $t the piece that moves and where it lands, $x that move, $f the first one's file, $g what is won, $m the number of
 * moves, $c the finding's count, and $a the moves that lead up to the tactic. The phrases are arrays, not pointers, so
 * that loading the library has none to relocate. */
typedef struct phrasing {
    fpl_motif motif;
    char achieves[80], misses[80], allows[80];
} phrasing;

static const phrasing phrasings[PATTERN_COUNT] = {
    [PATTERN_NONE] = {FPL_MOTIF_NONE, "", "", ""},
    [PATTERN_MATE] = {FPL_MOTIF_MATE, "mates in $m", "misses mate in $m", "allows mate in $m"},
    [PATTERN_BACK_RANK_MATE] = {FPL_MOTIF_BACK_RANK_MATE, "gives a back-rank mate in $m",
                                "misses a back-rank mate in $m", "allows a back-rank mate in $m"},
    [PATTERN_SMOTHERED_MATE] = {FPL_MOTIF_SMOTHERED_MATE, "gives a smothered mate in $m",
                                "misses a smothered mate in $m", "allows a smothered mate in $m"},
    [PATTERN_VARIANT_WIN] = {FPL_MOTIF_VARIANT_WIN, "wins the game in $m", "misses a win in $m", "allows a win in $m"},
    [PATTERN_LOST_AT_ONCE] = {FPL_MOTIF_VARIANT_WIN, "", "", "loses the game at once"},
    [PATTERN_STALEMATE] = {FPL_MOTIF_STALEMATE, "draws by stalemate", "misses a draw by stalemate",
                           "allows a draw by stalemate"},
    [PATTERN_STALEMATE_GIVEN] = {FPL_MOTIF_STALEMATE, "", "", "gives stalemate"},
    [PATTERN_PERPETUAL_CHECK] = {FPL_MOTIF_PERPETUAL_CHECK, "draws by perpetual check",
                                 "misses a draw by perpetual check", "allows a draw by perpetual check"},
    [PATTERN_REPETITION] = {FPL_MOTIF_REPETITION, "draws by repetition", "misses a draw by repetition",
                            "allows a draw by repetition"},
    [PATTERN_UNDEFENDED] = {FPL_MOTIF_HANGING_PIECE, "takes the undefended $n on $s",
                            "fails to take the undefended $n on $s", "leaves $1 undefended"},
    [PATTERN_HANGING] = {FPL_MOTIF_HANGING_PIECE, "takes the hanging $n on $s", "fails to take the hanging $n on $s",
                         "leaves $1 hanging"},
    [PATTERN_JUST_HUNG] = {FPL_MOTIF_HANGING_PIECE, "takes the undefended $n on $s",
                           "fails to take the undefended $n on $s", "hangs $1"},
    [PATTERN_FORK] = {FPL_MOTIF_FORK, "forks $1 and $2$a, and wins $g", "misses a $p fork on $t$a, which wins $g",
                      "allows a $p fork on $t$a, and loses $g"},
    [PATTERN_PIN] = {FPL_MOTIF_PIN, "pins $1 to $2$a, and wins $g", "misses a pin of $1 to $2$a, which wins $g",
                     "allows a pin of $1 to $2$a, and loses $g"},
    [PATTERN_PINNED_TARGET] = {FPL_MOTIF_PIN, "attacks the pinned $n on $s$a, and wins $g",
                               "misses an attack on the pinned $n on $s$a, which wins $g",
                               "allows an attack on the pinned $n on $s$a, and loses $g"},
    [PATTERN_PINNED_DEFENDER] = {FPL_MOTIF_PIN, "wins $g$a, as $1 is pinned to $2",
                                 "misses the chance to win $g$a, as $1 is pinned to $2",
                                 "loses $g$a, as $1 is pinned to $2"},
    [PATTERN_SKEWER] = {FPL_MOTIF_SKEWER, "skewers $1 and $2$a, and wins $g",
                        "misses a skewer of $1 and $2$a, which wins $g",
                        "allows a skewer of $1 and $2$a, and loses $g"},
    [PATTERN_DISCOVERED_ATTACK] = {FPL_MOTIF_DISCOVERED_ATTACK, "wins $g with a discovered attack on $1$a",
                                   "misses a discovered attack on $1$a, which wins $g",
                                   "allows a discovered attack on $1$a, and loses $g"},
    [PATTERN_DISCOVERED_CHECK] = {FPL_MOTIF_DISCOVERED_ATTACK, "wins $g with a discovered check$a",
                                  "misses a discovered check$a, which wins $g",
                                  "allows a discovered check$a, and loses $g"},
    [PATTERN_DOUBLE_CHECK] = {FPL_MOTIF_DISCOVERED_ATTACK, "wins $g with a double check$a",
                              "misses a double check$a, which wins $g", "allows a double check$a, and loses $g"},
    [PATTERN_TRAP] = {FPL_MOTIF_TRAPPED_PIECE, "traps $1$a", "misses the chance to trap $1$a", "lets $1 be trapped$a"},
    [PATTERN_MATE_THREAT] = {FPL_MOTIF_MATE_THREAT, "threatens mate on $s$a, and wins $g",
                             "misses a threat of mate on $s$a, which wins $g",
                             "allows a threat of mate on $s$a, and loses $g"},
    [PATTERN_REMOVED_DEFENDER] = {FPL_MOTIF_REMOVED_DEFENDER, "takes the defender of $2$a, and wins $g",
                                  "misses the chance to take the defender of $2$a, which wins $g",
                                  "lets the defender of $2 be taken$a, and loses $g"},
    [PATTERN_CHASED_DEFENDER] = {FPL_MOTIF_REMOVED_DEFENDER, "drives away the defender of $2$a, and wins $g",
                                 "misses the chance to drive away the defender of $2$a, which wins $g",
                                 "lets the defender of $2 be driven away$a, and loses $g"},
    [PATTERN_OVERLOADED_DEFENDER] = {FPL_MOTIF_OVERLOADED_DEFENDER, "wins $g$a, as $1 cannot guard both $t and $2",
                                     "misses the chance to win $g$a, as $1 cannot guard both $t and $2",
                                     "loses $g$a, as $1 cannot guard both $t and $2"},
    [PATTERN_IN_BETWEEN] = {FPL_MOTIF_IN_BETWEEN_MOVE, "wins $g with the in-between move $x$a",
                            "misses the in-between move $x$a, which wins $g",
                            "allows the in-between move $x$a, and loses $g"},
    [PATTERN_PROMOTION] = {FPL_MOTIF_PROMOTION, "gets $1 promoted", "misses the chance to promote $1",
                           "lets $1 promote"},
    [PATTERN_RECAPTURE] = {FPL_MOTIF_RECAPTURE, "takes back on $s", "fails to take back on $s", ""},
    [PATTERN_MATERIAL] = {FPL_MOTIF_MATERIAL, "wins $g", "misses the chance to win $g", "loses $g"},

    /* These are said only of a mistake. */
    [PATTERN_BAD_TRADE] = {FPL_MOTIF_BAD_TRADE, "", "", "makes a bad trade on $s, and loses $g"},
    [PATTERN_LOST_PAWN_ENDING] = {FPL_MOTIF_BAD_TRADE, "", "", "leads to a trade into a lost pawn ending"},
    [PATTERN_LEVEL_PAWN_ENDING] = {FPL_MOTIF_BAD_TRADE, "", "", "leads to a trade into a level pawn ending"},
    [PATTERN_WIN_TO_DRAW] = {FPL_MOTIF_ENDGAME_TABLES, "", "", "turns a won ending into a drawn one, by the tables"},
    [PATTERN_WIN_TO_LOSS] = {FPL_MOTIF_ENDGAME_TABLES, "", "", "turns a won ending into a lost one, by the tables"},
    [PATTERN_DRAW_TO_LOSS] = {FPL_MOTIF_ENDGAME_TABLES, "", "", "turns a drawn ending into a lost one, by the tables"},
    [PATTERN_PASSER] = {FPL_MOTIF_PASSED_PAWN, "", "misses the chance of a passed pawn on $s",
                        "allows a passed pawn on $s"},
    [PATTERN_PASSER_RUNS] = {FPL_MOTIF_PASSED_PAWN, "", "misses the chance to get a passed pawn to $s",
                             "lets a passed pawn through to $s"},
    [PATTERN_DOUBLED_PAWNS] = {FPL_MOTIF_WEAK_PAWNS, "", "misses the chance to double the opponent's $f-pawns",
                               "leads to doubled pawns on the $f-file"},
    [PATTERN_ISOLATED_PAWN] = {FPL_MOTIF_WEAK_PAWNS, "", "misses the chance to isolate the opponent's $f-pawn",
                               "leads to an isolated pawn on the $f-file"},
    [PATTERN_OUTPOST] = {FPL_MOTIF_OUTPOST, "", "misses the chance to put a knight on the outpost $s",
                         "gives a knight the outpost on $s"},
    [PATTERN_ROOK_ENTERS] = {FPL_MOTIF_OPEN_FILE, "", "misses the chance to get a rook in on $s",
                             "lets a rook in on $s"},
    [PATTERN_OPEN_FILE] = {FPL_MOTIF_OPEN_FILE, "", "misses the chance to take the open $f-file",
                           "gives a rook the open $f-file"},
    [PATTERN_TEMPO] = {FPL_MOTIF_TEMPO, "", "misses the chance to gain time by attacking $1",
                       "lets the opponent gain time by attacking $1"},
    [PATTERN_LASTING_PIN] = {FPL_MOTIF_PIN, "", "misses a pin of $1 to $2", "allows a pin of $1 to $2"},
    [PATTERN_CHECKS] = {FPL_MOTIF_EXPOSED_KING, "", "misses an attack on the king with checks",
                        "exposes the king to checks"},
    [PATTERN_SHELTER] = {FPL_MOTIF_EXPOSED_KING, "", "misses the chance to break the pawn cover of the king on $s",
                         "costs the king on $s some of its pawn cover"},
    [PATTERN_CASTLING_LOST] = {FPL_MOTIF_EXPOSED_KING, "", "misses the chance to stop the opponent from castling",
                               "costs the right to castle"},
    [PATTERN_MATE_THREATENED] = {FPL_MOTIF_MATE_THREAT, "", "misses the chance to threaten mate on $s",
                                 "allows a threat of mate on $s"},
    [PATTERN_WIN_THREATENED] = {FPL_MOTIF_VARIANT_GOAL, "", "misses the chance to threaten a win on $s",
                                "allows a threat to win on $s"},
    [PATTERN_COUNTED_CHECKS] = {FPL_MOTIF_VARIANT_GOAL, "", "misses the chance to bring the checks needed down to $c",
                                "lets the opponent bring the checks needed down to $c"},
    [PATTERN_FORCED_CAPTURES] = {FPL_MOTIF_VARIANT_GOAL, "", "misses the chance to force $c captures in a row",
                                 "lets the opponent force $c captures in a row"},
};

static void add_after(text_writer *out, const char *before, const char *text) {
    write_text(out, before);
    write_text(out, text);
}

static void add_number(text_writer *out, size_t number) {
    static const char words[][6] = {"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"};
    if (number < COUNT_OF(words))
        write_text(out, words[number]);
    else
        fpli_write_number(out, number);
}

static void add_name(text_writer *out, const played_pv *pv, fpl_piece piece) {
    const char *name = fpl_variant_piece_name(fpl_position_variant(pv->position), fpl_piece_type_of(piece));
    fpli_write_printable(out, slice_of(name ? name : "piece"));
}

static void add_placed(text_writer *out, const played_pv *pv, placed one) {
    write_text(out, "the ");
    add_name(out, pv, one.piece);
    if (worth_of(pv, one.piece) != KING_VALUE) add_after(out, " on ", fpl_square_name(one.square).text);
}

/* Of the types that we have won (a sign of 1) or given (-1). */
static size_t count_types(const material_balance *balance, int sign) {
    size_t count = 0;
    for (fpl_piece_type type = 0; type < FPL_TYPE_LIMIT; type++) count += sign * balance->won[type] > 0;
    return count;
}

static void add_counted(text_writer *out, const played_pv *pv, fpl_piece_type type, int count) {
    const char *name = fpl_variant_piece_name(fpl_position_variant(pv->position), type);
    if (count > 1)
        add_number(out, (size_t)count);
    else
        write_text(out, name && strcmp(name, "queen") == 0 ? "the" : name && strchr("aeiou", *name) ? "an" : "a");
    write_char(out, ' ');
    add_name(out, pv, type);
    if (count > 1) write_char(out, 's');
}

/* The most valuable first. */
static void add_pieces(text_writer *out, const played_pv *pv, material_balance balance, int sign) {
    for (const char *joint = ""; count_types(&balance, sign) > 0; joint = " and ") {
        fpl_piece_type best = FPL_NO_TYPE;
        for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++)
            if (sign * balance.won[type] > 0 && (best == FPL_NO_TYPE || worth_of(pv, type) > worth_of(pv, best)))
                best = type;
        write_text(out, joint);
        add_counted(out, pv, best, sign * balance.won[best]);
        balance.won[best] = 0;
    }
}

static bool has_promotion(const played_pv *pv, size_t end) {
    for (size_t ply = 0; ply < end; ply++)
        if (fpl_move_kind_of(pv->steps[ply].move) == FPL_MOVE_PROMOTION &&
            fpl_move_new_type(pv->steps[ply].move) < FPL_UPGRADED &&
            fpli_pv_capture_of(pv, pv->steps[ply].to, ply + 1) >= end)
            return true;
    return false;
}

/* "a rook for a pawn", "the exchange", or "material" where the list would be long. */
static void add_gain(text_writer *out, const played_pv *pv, size_t end) {
    material_balance balance = fpli_pv_balance(pv, end);
    while (pv->is_orthodox && balance.won[FPL_BISHOP] * balance.won[FPL_KNIGHT] < 0) {
        int sign = balance.won[FPL_BISHOP] > 0 ? 1 : -1;
        count_won(&balance, FPL_BISHOP, -sign);
        count_won(&balance, FPL_KNIGHT, sign);
    }
    size_t won = count_types(&balance, 1);
    size_t given = count_types(&balance, -1);
    if (pv->is_orthodox && balance.won[FPL_ROOK] == 1 && balance.won[FPL_BISHOP] + balance.won[FPL_KNIGHT] == -1 &&
        balance.won[FPL_QUEEN] == 0) {
        material_balance pawns = {.won[FPL_PAWN] = balance.won[FPL_PAWN]};
        int sign = pawns.won[FPL_PAWN] > 0 ? 1 : -1;
        write_text(out, "the exchange");
        if (pawns.won[FPL_PAWN] != 0) write_text(out, sign > 0 ? " and " : " for ");
        add_pieces(out, pv, pawns, sign);
    } else if (won > 2 || won + given > 3 || has_promotion(pv, end)) {
        write_text(out, "material");
    } else {
        add_pieces(out, pv, balance, 1);
        if (given > 0) write_text(out, " for ");
        add_pieces(out, pv, balance, -1);
    }
}

static void add_san(text_writer *out, played_pv *pv, size_t ply) {
    char san[FPL_MOVE_TEXT_SIZE];
    fpl_move_write_san(fpli_pv_at(pv, ply), pv->steps[ply].move, san, sizeof san);
    write_text(out, san);
}

static void add_approach(text_writer *out, played_pv *pv, size_t plies) {
    if (plies > 0) write_text(out, " after");
    for (size_t ply = 0; ply < plies; ply++) {
        write_char(out, ' ');
        add_san(out, pv, ply);
    }
}

static void add_field(text_writer *out, played_pv *pv, const finding *found, char field) {
    const pv_step *move = &pv->steps[found->ply];
    switch (field) {
    case '1': add_placed(out, pv, found->first); break;
    case '2': add_placed(out, pv, found->second); break;
    case 'n': add_name(out, pv, found->first.piece); break;
    case 's': write_text(out, fpl_square_name(found->first.square).text); break;
    case 'p': add_name(out, pv, placed_at(fpli_pv_at(pv, found->ply + 1), move->to).piece); break;
    case 't': write_text(out, fpl_square_name(move->to).text); break;
    case 'x': add_san(out, pv, found->ply); break;
    case 'f': write_char(out, (char)('a' + fpl_square_file(found->first.square))); break;
    case 'c': add_number(out, found->count); break;
    case 'g': add_gain(out, pv, found->end); break;
    case 'm': add_number(out, (fpli_pv_turns(pv, found->end) + 1) / 2); break;
    default: add_approach(out, pv, found->ply); break;
    }
}

/* Where the tactic comes after the first move, "misses a fork" gives the words for "sets up a fork". */
static const char *choose_phrase(text_writer *text, const finding *found, fpl_explanation_kind kind) {
    const phrasing *ways = &phrasings[found->kind];
    if (kind != FPL_EXPLANATION_ACHIEVES) return kind == FPL_EXPLANATION_ALLOWS ? ways->allows : ways->misses;
    if (found->ply == 0 || strncmp(ways->misses, "misses a", strlen("misses a")) != 0) return ways->achieves;
    write_text(text, "sets up");
    return ways->misses + strlen("misses");
}

static uint32_t plies_that_show(const played_pv *pv, const finding *found) {
    fpl_motif motif = phrasings[found->kind].motif;
    if (motif == FPL_MOTIF_HANGING_PIECE) return 1;
    size_t plies = found->end;
    if (motif == FPL_MOTIF_TRAPPED_PIECE) plies = fpli_pv_capture_of(pv, found->first.square, found->ply + 1) + 1;
    return (uint32_t)at_most(plies, pv->given);
}

static void add_phrase(text_writer *text, played_pv *pv, const finding *found, fpl_explanation_kind kind) {
    for (const char *phrase = choose_phrase(text, found, kind); *phrase; phrase++) {
        if (*phrase == '$')
            add_field(text, pv, found, *++phrase);
        else
            write_char(text, *phrase);
    }
}

fpl_explanation fpli_coach_put_into_words(played_pv *pv, const finding *found, const finding *further,
                                          fpl_explanation_kind kind, char *out, size_t capacity) {
    text_writer text = writer_on(out, capacity);
    add_phrase(&text, pv, found, kind);
    if (finish_text(&text) == 0) return (fpl_explanation){0};
    fpl_explanation made = {.kind = kind, .motif = phrasings[found->kind].motif, .plies = plies_that_show(pv, found)};
    placed guard = fpli_coach_find_pinned_guard(pv, found);
    if (guard.piece != FPL_NO_PIECE) {
        write_text(&text, ", as ");
        add_placed(&text, pv, guard);
        write_text(&text, " is pinned");
        made.supporting_motif = FPL_MOTIF_PIN;
    } else if (further->kind != PATTERN_NONE) {
        write_text(&text, ", and ");
        add_phrase(&text, pv, further, FPL_EXPLANATION_ALLOWS);
        made.supporting_motif = phrasings[further->kind].motif;
        if (plies_that_show(pv, further) > made.plies) made.plies = plies_that_show(pv, further);
    }
    made.text_length = finish_text(&text);
    return made;
}
