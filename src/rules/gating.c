#include "rules/gating.h"

#include "rules/drops.h"
#include "rules/promotion.h"
#include "rules/rules.h"

/* FEN's K and Q would be files too on a wider board. */
enum { MOST_GATED_FILES = 10 };

static const rule_key keys[] = {
    {KEY("gating", VALUE_SWITCH, gating_settings, has_gates)},
    {KEY("seirawanGating", VALUE_SWITCH, gating_settings, lets_pieces_enter), .needs = "gating"},
};
static const gating_settings defaults = {.has_gates = false};

static bool compile(fpl_variant *variant, void *settings) {
    gating_settings *self = settings;
    if (!has_gates(variant)) return false;
    self->gates = fpli_reserve_state(variant, 2, true);
    variant->has_hands |= self->lets_pieces_enter;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK && self->lets_pieces_enter; colour++) {
        int rank = castling_rank(variant, colour);
        for (fpl_piece_type type = 1; type < LETTER_LIMIT; type++) {
            const region *barred = variant->pieces[type].barred;
            uint32_t files = fpli_drop_zone(variant, fpl_piece_of(colour, type)).ranks[rank];
            self->open_files[colour][type] = (uint16_t)(barred ? files & ~barred[colour].ranks[rank] : files);
        }
    }
    return true;
}

static void describe(const fpl_variant *variant, rule_text *text) {
    if (has_gates(variant)) fpli_say(text, "FEN records which pieces of the back rank have not yet moved.");
    if (!lets_pieces_enter(variant)) return;
    fpli_say(text, "When a piece of the back rank first moves, a piece from the hand may enter on the square that it "
                   "left, as in Nf3/H. That is called gating.");
    fpli_say(
        text,
        "Castling may gate on the king's square or the rook's, but not on both. A gated piece cannot block a check.");
}

/* FEN shows a right to castle as two gates, and so cannot say which of several kings has it. */
static bool starts_with_rival_kings(const fpl_variant *variant) {
    int kings[2] = {0, 0};
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
        for (int file = 0; file < variant->files; file++) {
            fpl_piece piece = variant->start_cells[fpl_square_at(file, castling_rank(variant, colour))];
            kings[colour] += is_castling_king(variant, piece, colour);
        }
    return kings[FPL_WHITE] > 1 || kings[FPL_BLACK] > 1;
}

static void validate(const fpl_variant *variant, fault_list *faults) {
    if (has_gates(variant) && SETTINGS(variant, castling)->is_allowed && starts_with_rival_kings(variant))
        fpli_refuse_keys(faults, "gating cannot go with castling if a side starts with two pieces that could lead it");
    if (has_gates(variant) && variant->files > MOST_GATED_FILES)
        fpli_refuse_keys(faults, "gating needs a board of at most %d files, since FEN's K is the kingside",
                         MOST_GATED_FILES);
    if (lets_pieces_enter(variant) && variant->has_endless_hands)
        fpli_refuse_keys(faults, "seirawanGating cannot go with freeDrops");
}

/* State */

static bool may_refill(const fpl_variant *variant) {
    return !SETTINGS(variant, gating)->lets_pieces_enter || SETTINGS(variant, drops)->captures_to_hand ||
           (variant->traits & FPL_VARIANT_TWO_BOARDS);
}

bool fpli_gates_matter(const fpl_setup *setup, fpl_colour colour) {
    bool holds_piece = false;
    for (fpl_piece_type type = 1; type < LETTER_LIMIT && has_gates(setup->variant); type++)
        holds_piece |= setup->hands[colour][type] > 0;
    return has_gates(setup->variant) && (holds_piece || may_refill(setup->variant));
}

/* A right to castle implies its two gates. */
static void prepare(fpl_setup *setup) {
    const fpl_variant *variant = setup->variant;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        unsigned gates = setup->state[word_of_gates(variant, colour)];
        for (fpl_wing wing = FPL_KINGSIDE; wing <= FPL_QUEENSIDE; wing++)
            if (setup->castling[colour][wing] != FPL_NO_SQUARE)
                gates |= 1U << fpl_square_file(setup->castling[colour][wing]) |
                         1U << fpl_square_file(fpli_back_rank_king(setup, colour));
        for (int file = 0; file < variant->files; file++)
            if (fpl_piece_colour(setup->cells[fpl_square_at(file, castling_rank(variant, colour))]) != colour)
                gates &= ~(1U << file);
        setup->state[word_of_gates(variant, colour)] = (uint16_t)(fpli_gates_matter(setup, colour) ? gates : 0);
    }
}

static unsigned gate_on(fpl_square square, int rank) {
    return square != FPL_NO_SQUARE && fpl_square_rank(square) == rank ? 1U << fpl_square_file(square) : 0;
}

/* An effect may have taken a piece from a square that the move did not touch. */
static NOINLINE unsigned emptied_gates(const board *before, const board *after, unsigned gates, int rank) {
    unsigned emptied = 0;
    for (uint64_t left = gates; left;) {
        fpl_square square = fpl_square_at((int)take_first(&left), rank);
        if (piece_at(before, square) != piece_at(after, square)) emptied |= gate_on(square, rank);
    }
    return emptied;
}

static void update(const board *before, fpl_move move, board *after) {
    const fpl_variant *variant = before->variant;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        unsigned gates = rule_state(after)[word_of_gates(variant, colour)];
        if (gates == 0) continue;
        int rank = castling_rank(variant, colour);
        unsigned lost = gate_on(fpl_move_from(move), rank) | gate_on(fpl_move_to(move), rank);
        if (after->top->captured != FPL_NO_PIECE || (variant->flags & RULES_AFFECT_ALL))
            lost |= emptied_gates(before, after, gates, rank);
        if (fpl_move_new_type(move) != FPL_NO_TYPE && !may_refill(variant) &&
            after->ops->in_hand(after, colour, ALL_TOGETHER) == 0)
            lost = gates;
        if (gates & lost) set_state(after, word_of_gates(variant, colour), gates & ~lost);
    }
}

/* Moves */

static bool is_left_empty(const fpl_variant *variant, fpl_move move) {
    fpl_square king = fpl_move_from(move);
    fpl_wing wing = wing_of(king, fpl_move_to(move));
    return !is_castling(move) ||
           (gate_of(move) != castled_king(variant, king, wing) && gate_of(move) != castled_rook(variant, king, wing));
}

/* The types that the piece could become on that move. None of them may enter, as UCI would write both moves alike. */
static type_set promotions_on(const board *at, fpl_move plain) {
    const fpl_variant *variant = at->variant;
    fpl_piece piece = piece_at(at, fpl_move_from(plain));
    if (!can_promote(variant, piece) && !variant->has_upgrades && rules_of(variant, piece)->kind != KIND_PAWN) return 0;
    fpl_move moves[FPL_TYPE_LIMIT];
    move_filter filter = {fpl_move_from(plain), fpl_move_to(plain), ~KIND_BIT(FPL_MOVE_PROMOTION),
                          .ignores_ending = true};
    type_set types = 0;
    for (size_t i = at->ops->find(at, filter, moves, COUNT_OF(moves)); i > 0; i--)
        types |= only_type(fpl_move_new_type(moves[i - 1]));
    return types;
}

static void add_entries(move_sink *sink, fpl_move plain, fpl_move_kind kind, type_set held, bool needs_trial) {
    const board *at = sink->board;
    fpl_move move = fpl_move_of(kind, fpl_move_from(plain), fpl_move_to(plain), FPL_NO_TYPE);
    unsigned gate = rule_state(at)[word_of_gates(at->variant, at->top->turn)] & 1U << fpl_square_file(gate_of(move));
    if (kind != FPL_MOVE_GATING && !is_left_empty(at->variant, move)) return;
    while (held) {
        unsigned type = take_first(&held);
        if (gate & SETTINGS(at->variant, gating)->open_files[at->top->turn][type])
            (needs_trial ? sink->offer : sink->add)(sink, move | fpl_move_of(0, 0, 0, (fpl_piece_type)type));
    }
}

static void add_moves(move_sink *sink) {
    const board *at = sink->board;
    const fpl_variant *variant = at->variant;
    fpl_colour us = at->top->turn;
    uint64_t gates = rule_state(at)[word_of_gates(variant, us)];
    if (!gates || !(GATING_KINDS & ~sink->omitted_kinds) || !SETTINGS(variant, gating)->lets_pieces_enter) return;
    type_set held = at->ops->types_in_hand(at, us);
    square_set origins = {{0}};
    while (gates) add_square(variant, &origins, fpl_square_at((int)take_first(&gates), castling_rank(variant, us)));
    /* No piece has more moves than there are squares. */
    fpl_move plain[MOST_GATED_FILES * MOST_GATED_FILES * FPL_MAX_RANKS];
    unsigned kinds = KIND_BIT(FPL_MOVE_NORMAL) | KIND_BIT(FPL_MOVE_CASTLING);
    move_filter filter = {sink->from, ANY_SQUARE, ~kinds, .ignores_ending = true, .origins = &origins};
    size_t count = held ? at->ops->find(at, filter, plain, COUNT_OF(plain)) : 0;

    /* The new piece could be a screen, give a forbidden check, or be royal. */
    bool needs_trial = variant->has_hoppers || (held & royal_types(variant)) ||
                       (variant->flags & (RULES_TRY_ALL | RULES_TRY_CAPTURES | RULES_FORBID_CHECK | RULES_KEEP_TURN |
                                          RULES_DESTROY_ROYALS));
    for (const fpl_move *move = plain; move < plain + count; move++) {
        if (fpl_move_kind_of(*move) == FPL_MOVE_CASTLING) {
            add_entries(sink, *move, FPL_MOVE_CASTLING_GATING_KING, held, needs_trial);
            add_entries(sink, *move, FPL_MOVE_CASTLING_GATING_ROOK, held, needs_trial);
        } else {
            add_entries(sink, *move, FPL_MOVE_GATING, held & ~promotions_on(at, *move), needs_trial);
        }
    }
}

static void effect(const board *before, fpl_move move, board_editor *after) {
    if (!is_gating(move)) return;
    fpl_piece piece = fpl_piece_of(before->top->turn, fpl_move_new_type(move));
    after->put(after, gate_of(move), piece);
    after->set_hand(after, piece, (int)count_in_hand(&after->board, piece) - 1);
}

fpl_status fpli_explain_gating(const board *at, fpl_move move, fpl_error *error) {
    const fpl_variant *variant = at->variant;
    fpl_colour us = at->top->turn;
    fpl_piece_type type = fpl_move_new_type(move);
    fpl_square gate = gate_of(move);
    if (!lets_pieces_enter(variant))
        return REFUSE(error, FPL_REASON_BAD_GATING, "No piece enters by gating in %s", variant->name);
    if (count_in_hand(at, fpl_piece_of(us, type)) == 0)
        return REFUSE(error, FPL_REASON_BAD_GATING, "%s has no %s in hand", side_on(at, us),
                      variant_has_type(variant, type) ? piece_name(variant, type) : "such piece");
    unsigned file = rule_state(at)[word_of_gates(variant, us)] & gate_on(gate, castling_rank(variant, us));
    if (!file)
        return REFUSE(error, FPL_REASON_BAD_GATING,
                      "A piece enters only behind a first move from the back rank, and the "
                      "%s has none left",
                      fpli_piece_phrase(at, gate).text);
    if (!is_left_empty(variant, move))
        return REFUSE(error, FPL_REASON_BAD_GATING, "No piece can enter on %s, which castling fills",
                      fpl_square_name(gate).text);
    if ((file & SETTINGS(variant, gating)->open_files[us][type]) && fpli_test_move(at, move, error) != FPL_OK)
        return FPL_ERROR_ILLEGAL;
    return REFUSE(error, FPL_REASON_BAD_GATING, "The %s may not enter on %s", piece_name(variant, type),
                  fpl_square_name(gate).text);
}

static bool wins_without_material(const board *at, fpl_colour colour) {
    (void)colour;
    const uint16_t *gates = &rule_state(at)[word_of_gates(at->variant, FPL_WHITE)];
    return lets_pieces_enter(at->variant) && (gates[FPL_WHITE] | gates[FPL_BLACK]);
}

const rule fpli_rule_gating = {
    KEYS(keys),
    DEFAULTS(defaults),
    .compile = compile,
    .describe = describe,
    .validate = validate,
    .prepare = prepare,
    .adds_when = AT_ANY_TIME,
    .add_moves = add_moves,
    .effect = effect,
    .update = update,
    .wins_without_material = wins_without_material,
};
