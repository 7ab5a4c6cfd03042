#include "coach/finding.h"
#include "io/buffer.h"
#include "io/words.h"

#include <fairply/notation.h>

#include <stdio.h>
#include <string.h>

/* In a phrase, $1 and $2 are the finding's pieces with their squares, $n and $s the first one's name and square, $p and
 * $t the piece that moves and where it lands, $g what is won, $m the number of moves, and $a the moves that come before
 * the point. */
typedef struct phrasing {
    motif theme;
    const char *recommended, *missed, *allowed;
} phrasing;

static const phrasing phrasings[PATTERN_COUNT] = {
    [PATTERN_NONE] = {MOTIF_NONE, "", "", ""},
    [PATTERN_MATE] = {MOTIF_MATE, "mates in $m", "misses mate in $m", "allows mate in $m"},
    [PATTERN_BACK_RANK_MATE] = {MOTIF_BACK_RANK_MATE, "gives a back-rank mate in $m", "misses a back-rank mate in $m",
                                "allows a back-rank mate in $m"},
    [PATTERN_SMOTHERED_MATE] = {MOTIF_SMOTHERED_MATE, "gives a smothered mate in $m", "misses a smothered mate in $m",
                                "allows a smothered mate in $m"},
    [PATTERN_VARIANT_WIN] = {MOTIF_VARIANT_WIN, "wins the game in $m", "misses a win in $m", "allows a win in $m"},
    [PATTERN_LOST_AT_ONCE] = {MOTIF_VARIANT_WIN, "", "", "loses the game at once"},
    [PATTERN_STALEMATE] = {MOTIF_STALEMATE, "draws by stalemate", "misses a draw by stalemate",
                           "allows a draw by stalemate"},
    [PATTERN_STALEMATE_GIVEN] = {MOTIF_STALEMATE, "", "", "gives stalemate"},
    [PATTERN_PERPETUAL_CHECK] = {MOTIF_PERPETUAL_CHECK, "draws by perpetual check", "misses a draw by perpetual check",
                                 "allows a draw by perpetual check"},
    [PATTERN_REPETITION] = {MOTIF_REPETITION, "draws by repetition", "misses a draw by repetition",
                            "allows a draw by repetition"},
    [PATTERN_UNDEFENDED] = {MOTIF_HANGING_PIECE, "takes the undefended $n on $s",
                            "fails to take the undefended $n on $s", "leaves $1 undefended"},
    [PATTERN_HANGING] = {MOTIF_HANGING_PIECE, "takes the hanging $n on $s", "fails to take the hanging $n on $s",
                         "leaves $1 hanging"},
    [PATTERN_JUST_HUNG] = {MOTIF_HANGING_PIECE, "takes the undefended $n on $s",
                           "fails to take the undefended $n on $s", "hangs $1"},
    [PATTERN_FORK] = {MOTIF_FORK, "forks $1 and $2$a, and wins $g", "misses a $p fork on $t$a, which wins $g",
                      "allows a $p fork on $t$a, and loses $g"},
    [PATTERN_PIN] = {MOTIF_PIN, "pins $1 to $2$a, and wins $g", "misses a pin of $1 to $2$a, which wins $g",
                     "allows a pin of $1 to $2$a, and loses $g"},
    [PATTERN_PINNED_TARGET] = {MOTIF_PIN, "attacks the pinned $n on $s$a, and wins $g",
                               "misses an attack on the pinned $n on $s$a, which wins $g",
                               "allows an attack on the pinned $n on $s$a, and loses $g"},
    [PATTERN_PINNED_DEFENDER] = {MOTIF_PIN, "wins $g$a, as $1 is pinned to $2",
                                 "misses the chance to win $g$a, as $1 is pinned to $2",
                                 "loses $g$a, as $1 is pinned to $2"},
    [PATTERN_SKEWER] = {MOTIF_SKEWER, "skewers $1 and $2$a, and wins $g",
                        "misses a skewer of $1 and $2$a, which wins $g",
                        "allows a skewer of $1 and $2$a, and loses $g"},
    [PATTERN_DISCOVERED_ATTACK] = {MOTIF_DISCOVERED_ATTACK, "wins $g with a discovered attack on $1$a",
                                   "misses a discovered attack on $1$a, which wins $g",
                                   "allows a discovered attack on $1$a, and loses $g"},
    [PATTERN_DISCOVERED_CHECK] = {MOTIF_DISCOVERED_ATTACK, "wins $g with a discovered check$a",
                                  "misses a discovered check$a, which wins $g",
                                  "allows a discovered check$a, and loses $g"},
    [PATTERN_DOUBLE_CHECK] = {MOTIF_DISCOVERED_ATTACK, "wins $g with a double check$a",
                              "misses a double check$a, which wins $g", "allows a double check$a, and loses $g"},
    [PATTERN_TRAP] = {MOTIF_TRAPPED_PIECE, "traps $1$a", "misses the chance to trap $1$a", "lets $1 be trapped$a"},
    [PATTERN_MATE_THREAT] = {MOTIF_MATE_THREAT, "threatens mate on $s$a, and wins $g",
                             "misses a threat of mate on $s$a, which wins $g",
                             "allows a threat of mate on $s$a, and loses $g"},
    [PATTERN_PROMOTION] = {MOTIF_PROMOTION, "gets $1 promoted", "misses the chance to promote $1", "lets $1 promote"},
    [PATTERN_RECAPTURE] = {MOTIF_RECAPTURE, "takes back on $s", "fails to take back on $s", ""},
    [PATTERN_MATERIAL] = {MOTIF_MATERIAL, "wins $g", "misses the chance to win $g", "loses $g"},
};

const char *motif_name(motif theme) {
    static const char *const names[MOTIF_COUNT] = {"none",
                                                   "mate",
                                                   "back_rank_mate",
                                                   "smothered_mate",
                                                   "variant_win",
                                                   "stalemate",
                                                   "perpetual_check",
                                                   "repetition",
                                                   "hanging_piece",
                                                   "fork",
                                                   "pin",
                                                   "skewer",
                                                   "discovered_attack",
                                                   "trapped_piece",
                                                   "mate_threat",
                                                   "promotion",
                                                   "recapture",
                                                   "material"};
    return names[theme];
}

static void add_number(buffer *out, size_t number) {
    static const char *const words[] = {"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"};
    if (number < COUNT_OF(words))
        buffer_add(out, words[number]);
    else
        buffer_printf(out, "%zu", number);
}

static const char *name_of(const story *tale, fpl_piece piece) {
    const char *name = fpl_variant_piece_name(fpl_position_variant(tale->position), fpl_piece_type_of(piece));
    return name ? name : "piece";
}

static void add_placed(buffer *out, const story *tale, placed one) {
    buffer_add(out, "the ");
    buffer_add_printable(out, name_of(tale, one.piece));
    if (!tale->is_orthodox || fpl_piece_type_of(one.piece) != FPL_KING)
        buffer_printf(out, " on %s", fpl_square_name(one.square).text);
}

static const fpl_piece_type dearest_first[] = {FPL_QUEEN, FPL_ROOK, FPL_BISHOP, FPL_KNIGHT, FPL_PAWN};

/* Of the types that the hero has won (a sign of 1) or given (-1). */
static size_t count_types(const spoils *tally, int sign) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(dearest_first); i++) count += sign * tally->won[dearest_first[i]] > 0;
    return count;
}

static void add_pieces(buffer *out, const story *tale, const spoils *tally, int sign) {
    const char *joint = "";
    for (size_t i = 0; i < COUNT_OF(dearest_first); i++) {
        int count = sign * tally->won[dearest_first[i]];
        if (count <= 0) continue;
        buffer_add(out, joint);
        if (count > 1)
            add_number(out, (size_t)count);
        else
            buffer_add(out, dearest_first[i] == FPL_QUEEN ? "the" : "a");
        buffer_printf(out, " %s%s", name_of(tale, dearest_first[i]), count > 1 ? "s" : "");
        joint = " and ";
    }
}

static bool has_promotion(const story *tale, size_t end) {
    for (size_t ply = 0; ply < end; ply++)
        if (fpl_move_kind_of(tale->steps[ply].move) == FPL_MOVE_PROMOTION &&
            story_capture_of(tale, tale->steps[ply].to, ply + 1) >= end)
            return true;
    return false;
}

/* "a rook for a pawn", "the exchange", or "material" where the list would be long. */
static void add_gain(buffer *out, const story *tale, size_t end) {
    spoils tally = story_spoils(tale, end);
    while (tally.won[FPL_BISHOP] * tally.won[FPL_KNIGHT] < 0) {
        int sign = tally.won[FPL_BISHOP] > 0 ? 1 : -1;
        tally.won[FPL_BISHOP] -= sign;
        tally.won[FPL_KNIGHT] += sign;
    }
    size_t won = count_types(&tally, 1);
    size_t given = count_types(&tally, -1);
    if (tally.won[FPL_ROOK] == 1 && tally.won[FPL_BISHOP] + tally.won[FPL_KNIGHT] == -1 && tally.won[FPL_QUEEN] == 0) {
        spoils pawns = {.won[FPL_PAWN] = tally.won[FPL_PAWN]};
        int sign = pawns.won[FPL_PAWN] > 0 ? 1 : -1;
        buffer_add(out, "the exchange");
        if (pawns.won[FPL_PAWN] != 0) buffer_add(out, sign > 0 ? " and " : " for ");
        add_pieces(out, tale, &pawns, sign);
    } else if (won > 2 || won + given > 3 || has_promotion(tale, end)) {
        buffer_add(out, "material");
    } else {
        add_pieces(out, tale, &tally, 1);
        if (given > 0) buffer_add(out, " for ");
        add_pieces(out, tale, &tally, -1);
    }
}

static void add_approach(buffer *out, story *tale, size_t plies) {
    if (plies > 0) buffer_add(out, " after");
    for (size_t ply = 0; ply < plies; ply++) {
        char san[FPL_MOVE_TEXT_SIZE];
        fpl_move_write_san(story_at(tale, ply), tale->steps[ply].move, san, sizeof san);
        buffer_printf(out, " %s", san);
    }
}

static void add_field(buffer *out, story *tale, const finding *found, char field) {
    const step *move = &tale->steps[found->ply];
    switch (field) {
    case '1': add_placed(out, tale, found->first); break;
    case '2': add_placed(out, tale, found->second); break;
    case 'n': buffer_add_printable(out, name_of(tale, found->first.piece)); break;
    case 's': buffer_add(out, fpl_square_name(found->first.square).text); break;
    case 'p': buffer_add(out, name_of(tale, placed_at(story_at(tale, found->ply + 1), move->to).piece)); break;
    case 't': buffer_add(out, fpl_square_name(move->to).text); break;
    case 'g': add_gain(out, tale, found->end); break;
    case 'm': add_number(out, (found->end + 1) / 2); break;
    default: add_approach(out, tale, found->ply); break;
    }
}

/* A first move that only prepares a tactic "sets up" what another would miss. */
static const char *choose_phrase(buffer *text, const finding *found, coach_voice voice) {
    const phrasing *ways = &phrasings[found->kind];
    if (voice != VOICE_RECOMMENDED) return voice == VOICE_ALLOWED ? ways->allowed : ways->missed;
    if (found->ply == 0 || !starts_with(ways->missed, "misses a")) return ways->recommended;
    buffer_add(text, "sets up");
    return ways->missed + strlen("misses");
}

explanation put_into_words(story *tale, const finding *found, coach_voice voice) {
    buffer text = {0};
    const char *phrase = choose_phrase(&text, found, voice);
    explanation told = {.voice = voice};
    if (*phrase == '\0') return told;
    for (; *phrase; phrase++) {
        if (*phrase == '$')
            add_field(&text, tale, found, *++phrase);
        else
            buffer_add_bytes(&text, phrase, 1);
    }
    placed guard = find_pinned_guard(tale, found);
    told.names_pin = guard.piece != FPL_NO_PIECE;
    if (told.names_pin) {
        buffer_add(&text, ", as ");
        add_placed(&text, tale, guard);
        buffer_add(&text, " is pinned");
    }
    told.theme = phrasings[found->kind].theme;
    told.plies = found->end < tale->given ? found->end : tale->given;
    if (told.theme == MOTIF_HANGING_PIECE) told.plies = 1;
    if (told.theme == MOTIF_TRAPPED_PIECE) told.plies = story_capture_of(tale, found->first.square, found->ply + 1) + 1;
    snprintf(told.text, sizeof told.text, "%s", buffer_text(&text));
    buffer_free(&text);
    return told;
}
