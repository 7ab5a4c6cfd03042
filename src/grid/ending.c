/* The endings by a variant's own rules that the board alone shows. */
#include "grid/frame.h"

static ending ended(ending_kind kind, fpl_colour winner) {
    return (ending){kind, winner, FPL_NO_COLOUR, FPL_NO_TYPE, NULL};
}

static int stock_of(const grid_frame *at, fpl_colour colour, unsigned role) {
    return at->on_board[colour][role] + at->in_hand[colour][role];
}

static ending by_extinction(const rule_set *rules, const grid_frame *at, fpl_colour colour) {
    int needed = rules->extinction_opponent_count + (rules->has_extinction_claim && colour == at->header.turn);
    for (type_set watched = rules->extinction_types; watched;) {
        unsigned role = take_first(&watched);
        if (stock_of(at, colour, role) <= rules->extinction_count && stock_of(at, fpl_opponent(colour), role) >= needed)
            return (ending){ENDED_BY_EXTINCTION, winner_by(rules->extinction, colour), colour, (fpl_piece_type)role,
                            NULL};
    }
    return ended(NOT_ENDED, FPL_NO_COLOUR);
}

static bool holds_flag(const grid *tables, const grid_frame *at, fpl_colour colour, bool needs_safety) {
    const rule_set *rules = &tables->variant->rules;
    int bearers = 0;
    for (size_t word = 0; word < tables->words; word++) {
        for (uint64_t bits = men_of(tables, at, colour)[word] & tables->sides[colour].flag_cells[word]; bits;) {
            int cell = take_cell(&bits, word);
            type_set roles = only_type(ALL_TOGETHER) | only_type(gait_of(tables, cells_of(tables, at)[cell])->role);
            bearers += (rules->flag_bearers[colour] & roles) &&
                       !(needs_safety && fpli_frame_is_attacked(tables, at, cell, fpl_opponent(colour)));
        }
    }
    return bearers >= rules->flag_count;
}

/* Whether Black's king can answer White's by reaching its own goal. */
static bool king_can_draw_level(const grid *tables, const grid_frame *at) {
    uint64_t king[MOST_WORDS] = {0};
    add_cell(king, at->kings[FPL_BLACK]);
    fpl_move moves[64];
    move_request request = {.origins = king, .ignores_ending = true, .out = moves, .capacity = COUNT_OF(moves)};
    for (size_t total = 1; request.skip < total; request.skip += COUNT_OF(moves)) {
        total = fpli_frame_moves(tables, at, &request);
        for (size_t i = 0; i < COUNT_OF(moves) && request.skip + i < total; i++)
            if (has_cell(tables->sides[FPL_BLACK].flag_cells, tables->cell_of[fpl_move_to(moves[i])])) return true;
    }
    return false;
}

static ending by_flag(const grid *tables, const grid_frame *at) {
    const fpl_variant *variant = tables->variant;
    const rule_set *rules = &variant->rules;
    fpl_colour us = at->header.turn;
    fpl_colour them = fpl_opponent(us);
    bool they_hold = holds_flag(tables, at, them, rules->needs_safe_flag);
    /* A piece that has outlived the reply need not be safe. */
    if ((rules->has_flag_reply || rules->needs_safe_flag) && holds_flag(tables, at, us, !rules->has_flag_reply))
        return ended(ENDED_BY_FLAG,
                     us == FPL_WHITE && they_hold && rules->has_flag_reply ? (fpl_colour)FPL_NO_COLOUR : us);
    if (!they_hold) return ended(NOT_ENDED, FPL_NO_COLOUR);
    bool is_kings_race = variant->king != FPL_NO_TYPE && rules->flag_bearers[us] == only_type(variant->king);
    bool may_reply = rules->has_flag_reply && !rules->needs_safe_flag;
    if (may_reply && is_kings_race)
        may_reply = us == FPL_BLACK && at->kings[us] != NO_CELL && !fpli_frame_in_check(tables, at, us) &&
                    king_can_draw_level(tables, at);
    return may_reply ? ended(NOT_ENDED, FPL_NO_COLOUR) : ended(ENDED_BY_FLAG, them);
}

static ending by_hook(const grid *tables, const grid_frame *at) {
    fpl_view view = view_of(tables, at);
    for (size_t i = 0; i < tables->variant->hook_count; i++) {
        const fpl_rule_def *hook = &tables->variant->hooks[i];
        ending found = ended(ENDED_BY_HOOK, FPL_NO_COLOUR);
        found.text = hook->outcome ? hook->outcome(hook->context, &view, &found.winner) : NULL;
        if (found.winner > FPL_BLACK) found.winner = FPL_NO_COLOUR;
        if (found.text) return found;
    }
    return ended(NOT_ENDED, FPL_NO_COLOUR);
}

ending fpli_frame_ending(const grid *tables, const grid_frame *at) {
    const rule_set *rules = &tables->variant->rules;
    fpl_colour them = fpl_opponent(at->header.turn);
    ending found = ended(NOT_ENDED, FPL_NO_COLOUR);
    /* Short of a blast, a pseudo-royal piece is mated and never lost. */
    if (rules->extinction != FATE_NONE && (!rules->has_pseudo_royals || rules->has_blasts)) {
        found = by_extinction(rules, at, them);
        if (found.kind == NOT_ENDED) found = by_extinction(rules, at, at->header.turn);
    }
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK && rules->has_blasts; colour++)
        if (tables->variant->start[colour].kings > 0 && at->on_board[colour][tables->variant->king] == 0)
            return (ending){ENDED_BY_EXTINCTION, fpl_opponent(colour), colour, tables->variant->king, NULL};
    if (found.kind == NOT_ENDED && tables->has_flags) found = by_flag(tables, at);
    if (found.kind != NOT_ENDED) return found;
    if (rules->counts_checks && at->counters[them] == 0) return ended(ENDED_BY_CHECKS, them);
    if (at->passes >= 2) return ended(ENDED_BY_PASSES, FPL_NO_COLOUR);
    return by_hook(tables, at);
}
