/* A piece is worth what it can expect to reach on a board that is partly full. The constants are chosen so that the
 * orthodox pieces come out near their schoolbook values. */
#include "eval/piece_values.h"

#include "rules/drops.h"
#include "rules/flipping.h"
#include "rules/goal.h"
#include "rules/rules.h"
#include "variant/movement.h"

enum { WHOLE = 256 /* one square, or certainty */, FAR = 99, LEAST_VALUE = 40, MOST_VALUE = 3000, HOOK_VALUE = 300 };

static int chance_of_empty(const fpl_variant *variant) {
    return clamp(WHOLE - 19 * WHOLE / (variant->files * variant->ranks), WHOLE * 6 / 10, WHOLE * 9 / 10);
}

/* Each target counts by how likely its way is clear. Capturing counts twice as much as moving, and first moves are too
 * rare to count. */
static int reach_of_step(const fpl_variant *variant, fpl_piece piece, fpl_square from, step way) {
    if (way.flags & STEP_INITIAL) return 0;
    int empty = chance_of_empty(variant);
    int power = (way.flags & STEP_MOVES ? 1 : 0) + (way.flags & STEP_CAPTURES ? 2 : 0);
    int clear = WHOLE;
    int screened = 0; /* the chance of exactly one piece on the way */
    int reach = 0;
    for (path at = path_from(variant, owner_of(piece), way, from); path_next(&at);) {
        if (at.has_landed && !is_barred(variant, piece, path_square(&at)))
            reach += (way.flags & STEP_HOPS ? screened : clear) * power / 3;
        screened = (screened * empty + clear * (WHOLE - empty)) / WHOLE;
        clear = clear * empty / WHOLE;
    }
    return reach;
}

/* Fills in how much better than average each square is, and returns the average reach. */
static int derive_piece_square_values(const fpl_variant *variant, fpl_piece piece, square_values out) {
    int reaches[FPL_NO_SQUARE] = {0};
    int sum = 0;
    int squares = 0;
    FOR_EACH_SQUARE (square, variant) {
        FOR_EACH_STEP (way, rules_of(variant, piece)) reaches[square] += reach_of_step(variant, piece, square, *way);
        if (!is_barred(variant, piece, square)) sum += reaches[square], squares++;
    }
    int average = sum / most(squares, 1);
    FOR_EACH_SQUARE (square, variant)
        out[square] = (int16_t)clamp(40 * (reaches[square] - average) / (average + 2 * WHOLE), -60, 60);
    return average;
}

/* Value grows faster than reach, so one strong piece is worth more than two with half its reach. Drops flatten the
 * curve. */
static int value_of_reach(const fpl_variant *variant, fpl_piece_type type, int reach) {
    int tenths = least(reach * 10 / WHOLE, 400);
    int value = tenths * 11 / 2 + tenths * tenths / 110 + (variant->pieces[type].hook ? HOOK_VALUE : 0);
    if (SETTINGS(variant, drops)->captures_to_hand) value = value * 1000 / (value + 700);
    return clamp(value, LEAST_VALUE, MOST_VALUE);
}

static int moves_after_a_step(const fpl_variant *variant, fpl_piece piece, fpl_square from, const square_values moves) {
    int fewest = FAR;
    FOR_EACH_STEP (way, rules_of(variant, piece))
        for (path at = path_from(variant, owner_of(piece), *way, from); !(way->flags & STEP_INITIAL) && path_next(&at);)
            if (at.has_landed && !is_barred(variant, piece, path_square(&at)))
                fewest = least(fewest, moves[path_square(&at)]);
    return fewest;
}

/* How many moves the piece needs to get into the zone on an empty board; FAR if it cannot. */
static void count_moves_to(const fpl_variant *variant, fpl_piece piece, const region *zone, square_values moves) {
    FOR_EACH_SQUARE (square, variant) moves[square] = region_has(zone, square) ? 0 : FAR;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_EACH_SQUARE (square, variant) {
            int needed = 1 + moves_after_a_step(variant, piece, square, moves);
            if (needed >= moves[square]) continue;
            moves[square] = (int16_t)needed;
            has_changed = true;
        }
    }
}

/* Adds a share of `prize` that grows steeply near the zone, and `pull` for each move nearer to it. */
static void add_approach(const fpl_variant *variant, fpl_piece piece, const region *zone, int prize, int pull,
                         square_values out) {
    square_values moves = {0};
    count_moves_to(variant, piece, zone, moves);
    FOR_EACH_SQUARE (square, variant) {
        int needed = most(moves[square], 1);
        out[square] =
            (int16_t)(out[square] + prize / (needed * needed + 1) + pull * most(variant->ranks - moves[square], 0));
    }
}

static void add_promotion_bonus(piece_values *out, const fpl_variant *variant, fpl_piece piece) {
    piece_options options = fpli_piece_options(variant, piece);
    int best = out->middle[upgrade_of(variant, piece)];
    while (options.promotions) best = most(best, out->middle[take_first(&options.promotions)]);
    int gain = best - out->middle[fpl_piece_type_of(piece)];
    region_include(&options.promotion_zone, &options.upgrade_on_arrival);
    if (gain > 0 && !(variant->flags & RULES_REWARD_LOSSES))
        add_approach(variant, piece, &options.promotion_zone, gain / 3, 2,
                     out->placement[owner_of(piece)][fpl_piece_type_of(piece)]);
}

static void add_goal_bonus(piece_values *out, const fpl_variant *variant, fpl_piece piece) {
    const goal_settings *goal = SETTINGS(variant, goal);
    fpl_colour colour = owner_of(piece);
    int16_t *values = out->placement[colour][fpl_piece_type_of(piece)];
    if (fpli_region_is_empty(variant, &goal->zone[colour])) return;
    if (set_has(goal->runners[colour], ALL_TOGETHER))
        add_approach(variant, piece, &goal->zone[colour], 240, 3, values);
    else if (piece_is_among(variant, piece, colour, goal->runners[colour]))
        add_approach(variant, piece, &goal->zone[colour], 900, 25, values);
}

/* Where enclosed rows change sides, a piece is safe along each line that ends at it. It is worth most if all do. */
static void add_stability_bonus(const fpl_variant *variant, int value, square_values out) {
    static const offset lines[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    FOR_EACH_SQUARE (square, variant) {
        size_t safe = 0;
        for (const offset *way = lines; way < lines + COUNT_OF(lines); way++)
            safe += shifted(variant, square, way->file, way->rank) == FPL_NO_SQUARE ||
                    shifted(variant, square, -way->file, -way->rank) == FPL_NO_SQUARE;
        out[square] = (int16_t)(out[square] + (safe == COUNT_OF(lines) ? 10 * value : (int)safe * value / 2));
    }
}

/* Fairy-Stockfish's scale has a rook at 1276 in the middlegame and 1380 in the endgame. */
static void take_stated_values(piece_values *out, const fpl_variant *variant, fpl_piece_type type) {
    const int *stated = variant->pieces[type].stated_values;
    int middle = clamp(stated[0] * 500 / 1276, 1, MOST_VALUE);
    int end = clamp(stated[1] * 500 / 1380, 1, MOST_VALUE);
    out->middle[type] = stated[0] ? middle : out->by_moves[type];
    out->end[type] = stated[1] ? end : out->middle[type];
}

void fpli_derive_piece_values(piece_values *out, const fpl_variant *variant) {
    for (fpl_piece_type type = 0; type < FPL_TYPE_LIMIT; type++) {
        out->by_moves[type] = out->middle[type] = out->end[type] = 0;
        if (!variant_has_type(variant, type)) continue;
        int reach =
            derive_piece_square_values(variant, fpl_piece_of(FPL_WHITE, type), out->placement[FPL_WHITE][type]) +
            derive_piece_square_values(variant, fpl_piece_of(FPL_BLACK, type), out->placement[FPL_BLACK][type]);
        out->by_moves[type] = value_of_reach(variant, type, reach / 2);
        take_stated_values(out, variant, type);
    }
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        for (fpl_colour colour = FPL_WHITE; is_role(variant, type) && colour <= FPL_BLACK; colour++) {
            add_promotion_bonus(out, variant, fpl_piece_of(colour, type));
            add_goal_bonus(out, variant, fpl_piece_of(colour, type));
            if (SETTINGS(variant, flipping)->way == ENCLOSING_REVERSI)
                add_stability_bonus(variant, out->middle[type], out->placement[colour][type]);
        }
    }
}
