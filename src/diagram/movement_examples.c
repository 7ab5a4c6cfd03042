/* Small positions that show how a piece moves. */
#include "variant/movement.h"

#include <fairply/diagram.h>

/* The steps that a piece has only on some squares. */
enum { CONDITIONS = STEP_INITIAL | STEP_TRIPLE | STEP_ADVANCED | STEP_ON_LINES };
enum { MOST_EXAMPLES = 8, MOST_ENEMIES = 4 };

typedef struct example {
    const fpl_variant *variant;
    fpl_piece piece;
    fpl_square from;
    fpl_example_marks marks[FPL_NO_SQUARE + 1]; /* FPL_NO_SQUARE has none */
} example;

static path path_of(const example *self, step way) {
    return path_from(self->variant, owner_of(self->piece), way, self->from);
}

/* The origins */

typedef struct origin {
    fpl_square square;
    unsigned conditions; /* of the steps that lead anywhere from it */
    int score;           /* for many targets, near ones above all, and then for the centre */
} origin;

static origin judge_origin(const fpl_variant *variant, fpl_piece piece, fpl_square from) {
    offset place = place_of(from);
    origin found = {from, 0, 64 - abs(2 * place.file - variant->files + 1) - abs(2 * place.rank - variant->ranks + 1)};
    FOR_EACH_STEP (way, rules_of(variant, piece)) {
        for (path at = path_from(variant, owner_of(piece), *way, from); path_next(&at) && at.leaps <= 3;) {
            if (!path_could_stop(&at) || is_barred(variant, piece, path_square(&at))) continue;
            found.conditions |= (way->flags & CONDITIONS) | STEP_MOVES;
            found.score += at.leaps == 1 ? 400 : 100;
        }
    }
    return found;
}

/* The best square for each set of conditions, from the piece's own side on. FPL_NO_SQUARE past the last. */
static fpl_square choose_origin(const fpl_variant *variant, fpl_piece piece, size_t number) {
    origin best[MOST_EXAMPLES];
    origin idle = {FPL_NO_SQUARE, 0, 0};
    size_t count = 0;
    FOR_EACH_SQUARE (seen, variant) {
        fpl_square from =
            fpl_square_at(fpl_square_file(seen), rank_for(variant, owner_of(piece), fpl_square_rank(seen)));
        if (is_barred(variant, piece, from) || is_hole(variant, from)) continue;
        origin next = judge_origin(variant, piece, from);
        size_t kind = 0;
        while (kind < count && best[kind].conditions != next.conditions) kind++;
        if (next.conditions == 0) {
            if (next.score > idle.score) idle = next;
        } else if (kind == count ? count < MOST_EXAMPLES : next.score > best[kind].score) {
            best[kind] = next;
            count += kind == count;
        }
    }
    if (count == 0) return number == 0 ? idle.square : (fpl_square)FPL_NO_SQUARE;
    for (size_t i = 0; i < count; i++) {
        size_t earlier = 0;
        int rank = rank_for(variant, owner_of(piece), fpl_square_rank(best[i].square));
        for (size_t k = 0; k < count; k++) {
            int other = rank_for(variant, owner_of(piece), fpl_square_rank(best[k].square));
            earlier += other < rank || (other == rank && k < i);
        }
        if (earlier == number) return best[i].square;
    }
    return FPL_NO_SQUARE;
}

/* The enemies */

static bool is_long(step way) {
    return abs(way.file) > 1 || abs(way.rank) > 1;
}

/* Whether one enemy can show for both steps what a piece in the way does. */
static bool are_hindered_alike(step a, step b) {
    return ((a.flags ^ b.flags) & (STEP_LAME | STEP_HOPS | STEP_STOPS_BEHIND | STEP_ON_LINES)) == 0 &&
           is_bent(a) == is_bent(b) && is_long(a) == is_long(b) && (a.range > 1) == (b.range > 1);
}

/* A square on the step's way, with a target beyond it: an enemy's, if there is one. Else FPL_NO_SQUARE. */
static fpl_square square_in_the_way(const example *self, step way) {
    bool is_ride = way.range > 1 && !is_bent(way) && !(way.flags & STEP_LAME);
    /* A leap has no squares on its way but those that would block it if it were lame. */
    if (!is_ride && !is_bent(way)) way.flags |= STEP_LAME;
    fpl_square passed = FPL_NO_SQUARE;
    fpl_square found = FPL_NO_SQUARE;
    for (path at = path_of(self, way); path_next(&at);) {
        if (at.has_landed && !is_barred(self->variant, self->piece, path_square(&at))) found = passed;
        if (self->marks[passed] & FPL_EXAMPLE_ENEMY) continue;
        if (passed == FPL_NO_SQUARE || (is_ride && at.leaps == 2) || self->marks[path_square(&at)] & FPL_EXAMPLE_ENEMY)
            passed = path_square(&at);
    }
    return found;
}

/* A hopper gets three screens, no two in a line. The only way of a lame leap stays open, or the diagram would not show
 * the move. */
static int enemies_wanted(const example *self, step model) {
    int ways = 0;
    int met = 0;
    FOR_EACH_STEP (way, rules_of(self->variant, self->piece)) {
        fpl_square square = are_hindered_alike(model, *way) ? square_in_the_way(self, *way) : FPL_NO_SQUARE;
        ways += square != FPL_NO_SQUARE;
        met += square != FPL_NO_SQUARE && self->marks[square] & FPL_EXAMPLE_ENEMY;
    }
    step opposite = model;
    opposite.file = (int8_t)-model.file;
    opposite.rank = (int8_t)-model.rank;
    fpl_square behind = square_in_the_way(self, opposite);
    if (model.flags & STEP_HOPS) return behind != FPL_NO_SQUARE && self->marks[behind] != 0 ? 0 : 3 - met;
    return model.flags & STEP_INITIAL || (model.flags & STEP_LAME && ways < 3) ? 0 : 1 - met;
}

static void place_enemies(example *self) {
    int count = 0;
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH_STEP (way, rules_of(self->variant, self->piece)) {
            if ((pass == 0) != ((way->flags & STEP_HOPS) != 0) || count == MOST_ENEMIES) continue;
            fpl_square square = square_in_the_way(self, *way);
            if (square == FPL_NO_SQUARE || self->marks[square] != 0 || enemies_wanted(self, *way) <= 0) continue;
            self->marks[square] = FPL_EXAMPLE_ENEMY;
            count++;
        }
    }
}

/* The moves */

static void mark_step(example *self, step way) {
    for (path at = path_of(self, way); path_next(&at);) {
        fpl_example_marks *marks = &self->marks[path_square(&at)];
        bool is_occupied = *marks & FPL_EXAMPLE_ENEMY;
        if (at.may_stop && !is_barred(self->variant, self->piece, path_square(&at))) {
            fpl_example_marks added = (way.flags & STEP_MOVES && !is_occupied ? FPL_EXAMPLE_MOVE : 0) |
                                      (way.flags & STEP_CAPTURES ? FPL_EXAMPLE_CAPTURE : 0);
            *marks |= added | (way.flags & STEP_INITIAL && added & ~*marks ? FPL_EXAMPLE_FIRST_MOVE : 0);
        }
        if (is_occupied && !path_hop(&at)) break;
    }
}

static void mark_blocked(example *self, step way) {
    for (path at = path_of(self, way); path_next(&at);)
        if (at.may_stop && self->marks[path_square(&at)] == 0 &&
            !is_barred(self->variant, self->piece, path_square(&at)))
            self->marks[path_square(&at)] = FPL_EXAMPLE_BLOCKED;
}

size_t fpl_diagram_example(const fpl_variant *variant, fpl_piece piece, size_t number, fpl_example_square *out,
                           size_t capacity) {
    if (!variant_has_type(variant, fpl_piece_type_of(piece))) return 0;
    example self = {.variant = variant, .piece = piece, .from = choose_origin(variant, piece, number)};
    if (self.from == FPL_NO_SQUARE) return 0;
    place_enemies(&self);
    const piece_rules *rules = rules_of(variant, piece);
    FOR_EACH_STEP (way, rules)
        if (!(way->flags & STEP_INITIAL)) mark_step(&self, *way);
    FOR_EACH_STEP (way, rules)
        if (way->flags & STEP_INITIAL) mark_step(&self, *way);
    FOR_EACH_STEP (way, rules) mark_blocked(&self, *way);
    size_t count = 1;
    if (capacity > 0) out[0] = (fpl_example_square){self.from, FPL_EXAMPLE_ORIGIN};
    FOR_EACH_SQUARE (square, variant) {
        if (self.marks[square] == 0 || square == self.from) continue;
        if (count < capacity) out[count] = (fpl_example_square){square, self.marks[square]};
        count++;
    }
    return count;
}
