#include "rules/second_leg.h"

#include "rules/pass.h"
#include "rules/rules.h"

static const second_leg_settings defaults = {0};

static bool compile(fpl_variant *variant, void *settings) {
    second_leg_settings *self = settings;
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++)
        if (variant->pieces[type].leg_count > 0) self->roles |= only_type(role_of(variant, type));
    if (!self->roles) return false;
    self->from = fpli_reserve_state(variant, 1, true);
    self->to = fpli_reserve_state(variant, 1, true);
    self->victim = fpli_reserve_state(variant, 1, true);
    variant->flags |= RULES_KEEP_TURN | RULES_SPLIT_MOVES | RULES_DEFER_CHECK | RULES_SPOIL_EXCHANGES;
    variant->most_parts = 2;
    return true;
}

static void describe(const fpl_variant *variant, rule_text *text) {
    type_set roles = SETTINGS(variant, second_leg)->roles;
    if (!roles) return;
    fpli_say(text, "%s has moves of two legs. After a capture by the first leg it may go on, and may capture again.",
             fpli_any_of(variant, roles).text);
    fpli_say(text, "The legs are joined by a comma, and a pass in place of the second leaves the piece where it is.");
    type_set passers = 0;
    for (type_set left = roles; left; left = without_first(left))
        FOR_EACH_LEG (way, &variant->pieces[first_square(left)]) passers |= way->flags & STEP_PASSES ? left & -left : 0;
    if (passers)
        fpli_say(text, "%s may also step to an empty square and back, which is written as a pass.",
                 fpli_any_of(variant, passers).text);
}

static bool captures_directly(const piece_rules *piece, int file, int rank) {
    FOR_EACH_STEP (way, piece)
        if (way->file == file && way->rank == rank && (way->flags & ~STEP_MOVES) == STEP_CAPTURES && !way->lead_file &&
            !way->lead_rank)
            return true;
    return false;
}

static void validate(const fpl_variant *variant, fault_list *faults) {
    for (type_set roles = has_royalty(variant) ? SETTINGS(variant, second_leg)->roles : 0; roles;) {
        const piece_rules *piece = &variant->pieces[take_first(&roles)];
        bool is_covered = true;
        FOR_EACH_LEG (way, piece)
            is_covered &= !(way->flags & STEP_CAPTURES) ||
                          captures_directly(piece, way->lead_file + way->file, way->lead_rank + way->rank);
        if (!is_covered)
            fpli_refuse_keys(faults,
                             "The second leg of the %s captures where no single leap of it does, so check "
                             "would be unclear: add those leaps, or make the king a commoner",
                             piece->name);
    }
}

/* State */

static void write_field(const fpl_setup *setup, text_writer *value) {
    const second_leg_settings *self = SETTINGS(setup->variant, second_leg);
    if (setup->parts == 0) return;
    write_text(value, fpl_square_name(setup->state[self->from]).text);
    write_text(value, fpl_square_name(setup->state[self->to]).text);
    if (setup->state[self->victim] & FPL_UPGRADED) write_char(value, '+');
    write_char(value, fpl_piece_letter((fpl_piece)setup->state[self->victim]));
}

static bool read_field(fpl_setup *setup, slice value) {
    const second_leg_settings *self = SETTINGS(setup->variant, second_leg);
    fpl_square from = fpli_take_named_square(setup->variant, &value);
    fpl_square to = fpli_take_named_square(setup->variant, &value);
    fpl_piece upgraded = take_prefix(&value, "+") ? FPL_UPGRADED : 0;
    fpl_piece victim = value.length == 1 ? fpl_piece_from_letter(value.text[0]) | upgraded : FPL_NO_PIECE;
    setup->parts = 1;
    setup->state[self->from] = from;
    setup->state[self->to] = to;
    setup->state[self->victim] = victim;
    return from != FPL_NO_SQUARE && to != FPL_NO_SQUARE && variant_has_piece(setup->variant, victim) &&
           piece_is_among(setup->variant, setup->cells[to], setup->turn, self->roles);
}

static void prepare(fpl_setup *setup) {
    const second_leg_settings *self = SETTINGS(setup->variant, second_leg);
    if (setup->parts > 0 &&
        piece_is_among(setup->variant, setup->cells[setup->state[self->to]], setup->turn, self->roles))
        return;
    setup->parts = setup->state[self->from] = setup->state[self->to] = setup->state[self->victim] = 0;
}

/* Moves */

static fpl_square stepped(const board *at, fpl_square from, int file, int rank) {
    int sign = at->top->turn == FPL_WHITE ? 1 : -1;
    return shifted(at->variant, from, sign * file, sign * rank);
}

static bool continues(const board *before, fpl_move move, board *after) {
    const second_leg_settings *self = SETTINGS(before->variant, second_leg);
    fpl_square from = fpl_move_from(move);
    fpl_square to = fpl_move_to(move);
    bool is_within = is_within_move(before);
    bool goes_on = false;
    if (!is_within && after->top->captured != FPL_NO_PIECE && fpl_move_kind_of(move) == FPL_MOVE_NORMAL &&
        piece_at(after, to) == piece_at(before, from))
        FOR_EACH_LEG (way, rules_of(before->variant, piece_at(before, from)))
            goes_on |= (way->flags & STEP_AFTER_CAPTURE) && stepped(before, from, way->lead_file, way->lead_rank) == to;
    if (!goes_on && !is_within) return false;
    set_state(after, self->from, goes_on ? from : 0);
    set_state(after, self->to, goes_on ? to : 0);
    set_state(after, self->victim, goes_on ? after->top->captured & ~(unsigned)FPL_WAS_PAWN : 0);
    return goes_on;
}

static square_set second_targets(const board *at) {
    const fpl_variant *variant = at->variant;
    const second_leg_settings *self = SETTINGS(variant, second_leg);
    fpl_square first = rule_state(at)[self->from];
    fpl_square from = rule_state(at)[self->to];
    fpl_piece piece = piece_at(at, from);
    square_set targets = {{0}};
    FOR_EACH_LEG (way, rules_of(variant, piece)) {
        fpl_square to = stepped(at, from, way->file, way->rank);
        if (!(way->flags & STEP_AFTER_CAPTURE) || stepped(at, first, way->lead_file, way->lead_rank) != from ||
            to == FPL_NO_SQUARE || is_barred(variant, piece, to))
            continue;
        bool captures = fpl_piece_colour(piece_at(at, to)) == fpl_opponent(at->top->turn);
        if (captures ? way->flags & STEP_CAPTURES : (way->flags & STEP_MOVES) && is_vacant(at, to))
            add_square(variant, &targets, to);
    }
    return targets;
}

/* Whether a leg of that kind has its lead on a piece of that colour, or with FPL_NO_COLOUR on an empty square. */
static bool has_lead(const board *at, unsigned kind, fpl_colour wanted) {
    square_set pieces;
    at->ops->pieces(at, at->top->turn, SETTINGS(at->variant, second_leg)->roles, &pieces);
    TAKE_EACH_SQUARE (from, at->variant, &pieces) {
        FOR_EACH_LEG (way, rules_of(at->variant, piece_at(at, from))) {
            if (!(way->flags & kind)) continue;
            fpl_square to = stepped(at, from, way->lead_file, way->lead_rank);
            if (to != FPL_NO_SQUARE && fpl_piece_colour(piece_at(at, to)) == wanted && !is_wall(at, to)) return true;
        }
    }
    return false;
}

static bool may_continue(const board *at) {
    return !is_within_move(at) && has_lead(at, STEP_AFTER_CAPTURE, fpl_opponent(at->top->turn));
}

static void add_moves(move_sink *sink) {
    const board *at = sink->board;
    bool is_within = is_within_move(at);
    if (!(sink->omitted_kinds & KIND_BIT(FPL_MOVE_PASS)) &&
        (is_within || (has_lead(at, STEP_PASSES, FPL_NO_COLOUR) && !fpli_offers_pass(at))))
        sink->offer(sink, FPL_PASS);
    if (!is_within || (sink->omitted_kinds & KIND_BIT(FPL_MOVE_SPECIAL))) return;
    fpl_square from = rule_state(at)[SETTINGS(at->variant, second_leg)->to];
    square_set targets = second_targets(at);
    TAKE_EACH_SQUARE (to, at->variant, &targets)
        sink->offer(sink, fpl_move_of(FPL_MOVE_SPECIAL, from, to, FPL_NO_TYPE));
}

static void restrict_moves(const board *at, move_limits *limits) {
    if (has_royalty(at->variant) || (at->variant->flags & RULES_FORBID_CHECK))
        limits->doubted_movers |= SETTINGS(at->variant, second_leg)->roles;
}

/* A first leg is legal if the move can be finished. If not, staying shows why. */
static fpl_status test(const board *before, fpl_move move, const board *after, fpl_error *error) {
    (void)before, (void)move;
    if (!is_within_move(after) || after->ops->count(after) > 0) return FPL_OK;
    (void)fpli_test_move(after, FPL_PASS, error);
    return FPL_ERROR_ILLEGAL;
}

static fpl_status explain(const board *at, fpl_move move, fpl_error *error) {
    if (!is_within_move(at) || move == FPL_PASS) return FPL_OK;
    fpl_square from = rule_state(at)[SETTINGS(at->variant, second_leg)->to];
    square_set targets = second_targets(at);
    if (fpl_move_from(move) != from)
        return REFUSE(error, FPL_REASON_TURN_UNFINISHED,
                      "The %s has a second leg to make: move it on, or pass to leave it there",
                      fpli_piece_phrase(at, from).text);
    if (has_square(at->variant, &targets, fpl_move_to(move)))
        return fpli_test_move(at, fpl_move_of(FPL_MOVE_SPECIAL, from, fpl_move_to(move), FPL_NO_TYPE), error);
    return REFUSE(error, FPL_REASON_BAD_PATTERN, "The second leg of the %s does not lead to %s",
                  fpli_piece_phrase(at, from).text, fpl_square_name(fpl_move_to(move)).text);
}

const rule fpli_rule_second_leg = {
    DEFAULTS(defaults),
    .compile = compile,
    .describe = describe,
    .validate = validate,
    .prepare = prepare,
    .field_name = "leg",
    .write_field = write_field,
    .read_field = read_field,
    .adds_when = AT_ANY_TIME | WITHIN_MOVE,
    .add_moves = add_moves,
    .restrict_moves = restrict_moves,
    .continues = continues,
    .may_continue = may_continue,
    .test = test,
    .explain = explain,
};
