/* Turns a definition into an immutable variant. */
#include "base/memory.h"
#include "catalog/definition.h"
#include "catalog/rule_set.h"
#include "notation/fen.h"
#include "position/position.h"
#include "rules/en_passant.h"
#include "variant/betza.h"

#include <stdio.h>

typedef struct made_variant {
    variant_owner owner;
    fpl_allocator allocator;
    fpl_variant variant;
    _Atomic(const fpl_variant *) with_chess960; /* NULL until it is asked for */
    definition source;
    piece_rules pieces[FPL_TYPE_LIMIT];
    fpl_rule_def hooks[FPL_MAX_RULES];
    all_settings settings; /* compiled */
    void *settings_by_rule[RULE_COUNT];
    rule_list_room rules;
    char name[FPL_MAX_VARIANT_NAME_BYTES + 1];
    char piece_names[FPL_TYPE_LIMIT][PIECE_NAME_SIZE + sizeof "promoted"];
    char start_fen[START_FEN_SIZE - sizeof " w" + 1]; /* as we write it, with every field */
    fpl_piece start_cells[FPL_NO_SQUARE + 1];
    step steps[];
} made_variant;

const definition *fpli_definition_of(const fpl_variant *variant) {
    return variant->owner ? &((const made_variant *)(const void *)variant->owner)->source : NULL;
}

static void destroy(variant_owner *owner) {
    made_variant *made = (made_variant *)(void *)owner;
    fpl_allocator allocator = made->allocator;
    fpl_variant_release(made->with_chess960);
    fpli_definition_release(&made->source);
    fpli_detach_tables(&made->variant, &allocator);
    fpli_free(&allocator, made);
}

/* Two threads may both make it; the slower one drops its copy. */
fpl_status fpl_variant_with_chess960(const fpl_variant *variant, const fpl_variant **out, fpl_error *error) {
    made_variant *made = (made_variant *)(void *)variant->owner;
    if (variant->is_chess960 || !made) {
        *out = variant->is_chess960 ? variant : fpl_variant_chess960();
        return FPL_OK;
    }
    if (!made->with_chess960) {
        const fpl_variant *twin = NULL;
        fpl_status status = fpli_make_with_chess960(variant, &made->allocator, &twin, error);
        if (status != FPL_OK) return status;
        const fpl_variant *absent = NULL;
        if (!atomic_compare_exchange_strong(&made->with_chess960, &absent, twin)) fpl_variant_release(twin);
    }
    *out = made->with_chess960;
    return FPL_OK;
}

static fpl_piece_type type_in(const definition *source, size_t index) {
    return fpl_piece_type_of(fpl_piece_from_letter(source->slots[index].letter));
}

/* The text was checked when it was set. */
static void read_steps(const char *betza, step_list *list) {
    fpli_betza_read(slice_of(betza), list, NULL);
}

static piece_kind kind_in(const definition *source, size_t index) {
    const named_piece *usual = &fpli_slots[index];
    const char *betza = source->slots[index].betza;
    if (index == KING_SLOT && strcmp(betza, "W") == 0) return KIND_WAZIR;
    return usual->betza && strcmp(usual->betza, betza) == 0 ? usual->kind : KIND_FAIRY;
}

/* Gives a piece the steps of its `betza`, the second legs last, and returns the room after them. */
static step *add_steps(const fpl_variant *variant, piece_rules *piece, step *room) {
    step_list list;
    read_steps(piece->betza, &list);
    for (size_t id = 0; id < RULE_COUNT && piece->kind != KIND_FAIRY; id++)
        if (fpli_rules[id]->amend_steps) fpli_rules[id]->amend_steps(variant, piece->kind, &list);
    piece->steps = room;
    for (size_t i = 0; i < list.count; i++)
        if (!(list.steps[i].flags & (STEP_AFTER_CAPTURE | STEP_PASSES))) room[piece->step_count++] = list.steps[i];
    room += piece->step_count;
    for (size_t i = 0; i < list.count; i++)
        if (list.steps[i].flags & (STEP_AFTER_CAPTURE | STEP_PASSES)) room[piece->leg_count++] = list.steps[i];
    return room + piece->leg_count;
}

static bool is_confined(const slot *piece) {
    static const region nowhere[2];
    return memcmp(piece->barred, nowhere, sizeof nowhere) != 0;
}

static step *make_piece(made_variant *made, size_t index, step *steps) {
    const slot *piece = &made->source.slots[index];
    const named_piece *usual = &fpli_slots[index];
    fpl_piece_type type = type_in(&made->source, index);
    snprintf(made->piece_names[type], PIECE_NAME_SIZE, "%c-piece", to_upper(piece->letter));
    made->pieces[type] = (piece_rules){
        .name = piece->names[0][0] ? piece->names[0]
                : usual->name      ? usual->name
                                   : made->piece_names[type],
        .betza = piece->betza,
        .figure = piece->figures[0][0] ? piece->figures[0] : NULL,
        .kind = kind_in(&made->source, index),
        .role = type,
        .limit = piece->limit,
        .stated_values = {piece->stated_values[0], piece->stated_values[1]},
        .barred = is_confined(piece) ? piece->barred : NULL,
        .hook = piece->code && piece->code->piece.targets ? &piece->code->piece : NULL,
    };
    return add_steps(&made->variant, &made->pieces[type], steps);
}

static step *make_upgrade(made_variant *made, size_t index, step *steps) {
    const slot *piece = &made->source.slots[index];
    fpl_piece_type plain = type_in(&made->source, index);
    fpl_piece_type role = type_in(&made->source, piece->upgrade);
    if (plain == FPL_NO_TYPE || (role == FPL_NO_TYPE && !piece->upgraded_betza[0]) || index == KING_SLOT) return steps;
    fpl_piece_type type = plain | FPL_UPGRADED;
    piece_rules *upgraded = &made->pieces[type];
    text_writer writer = writer_on(made->piece_names[type], sizeof made->piece_names[type]);
    write_text(&writer, "promoted ");
    write_text(&writer, made->pieces[plain].name);
    finish_text(&writer);
    made->variant.has_upgrades = true;
    *upgraded = role != FPL_NO_TYPE ? made->pieces[role] : (piece_rules){.betza = piece->upgraded_betza, .role = type};
    upgraded->name = piece->names[1][0] ? piece->names[1] : made->piece_names[type];
    if (piece->figures[1][0]) upgraded->figure = piece->figures[1];
    return role != FPL_NO_TYPE ? steps : add_steps(&made->variant, upgraded, steps);
}

static void make_rules(made_variant *made) {
    const definition *source = &made->source;
    uint8_t type_of_slot[64] = {0};
    for (size_t index = 1; index < SLOT_LIMIT; index++) type_of_slot[index] = type_in(source, index);
    for (size_t i = 0; i < source->hook_count; i++) made->hooks[i] = source->hooks[i]->rule;
    made->settings = source->settings;
    if (source->rule_set != 1) {
        en_passant_settings *en_passant = fpli_settings_in(&made->settings, RULE_en_passant);
        for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
            if (!en_passant->are_stated[colour]) en_passant->takers[colour] |= fpli_slots_with_e(source);
    }
    fpli_renumber_sets(&made->settings, type_of_slot);
    for (rule_id id = 0; id < RULE_COUNT; id++) made->settings_by_rule[id] = fpli_settings_in(&made->settings, id);
    start_facts unknown = {.castler = FPL_NO_SQUARE, .partners = {FPL_NO_SQUARE, FPL_NO_SQUARE}};
    made->variant = (fpl_variant){
        .name = made->name,
        .description = source->description,
        .start_fen = source->start_fen,
        .tradition = source->states_tradition ? source->tradition : fpli_tradition_of_pieces(source),
        .files = source->files,
        .ranks = source->ranks,
        .rule_set = source->rule_set,
        .pieces = made->pieces,
        .king = type_of_slot[KING_SLOT],
        .start = {unknown, unknown},
        .start_cells = made->start_cells,
        .hooks = made->hooks,
        .hook_count = source->hook_count,
        .settings = made->settings_by_rule,
        .owner = &made->owner,
    };
    step *steps = made->steps;
    for (size_t index = 1; index < SLOT_LIMIT; index++)
        if (type_of_slot[index] != FPL_NO_TYPE) steps = make_piece(made, index, steps);
    for (size_t index = 1; index < SLOT_LIMIT; index++) steps = make_upgrade(made, index, steps);
    made->variant.has_hoppers = types_with_step(&made->variant, STEP_HOPS) != 0;
    fpli_number_squares(&made->variant);
    fpli_compile_rules(&made->variant, &made->rules);
}

static bool starts_as_chess_may(const start_facts *facts) {
    return facts->kings == 1 && !facts->has_pawn_on_first_rank && !facts->has_pawn_on_last_rank;
}

/* Passes on a fault of the start position as one of the variant, with a place in the FEN. */
static void blame_start(void *context, const fpl_error *fault, bool is_warning) {
    fpl_error blamed;
    fpli_error_set(&blamed, FPL_ERROR_VARIANT, fault->reason, "%s: %s",
                   is_warning ? "In the start position" : "The start position does not fit", fault->message);
    blamed.line = 1;
    blamed.column = fault->column > 0 ? fault->column : 1;
    blamed.offset = fault->offset;
    if (is_warning)
        fpli_warn(context, &blamed);
    else
        fpli_fault(context, &blamed);
}

static void warn_of_upgraded_king(const slot *king, const fault_list *faults) {
    if (king->letter != 0 && (king->upgrade != 0 || king->upgraded_betza[0]))
        fpli_warn_of_keys(faults, "%s has no effect on the king. A commoner can be promoted",
                          king->upgrade != 0 ? "promotedPieceType" : "promotedPieceMoves");
}

static fpl_status settle_start(made_variant *made, fault_list *faults) {
    fpl_variant *variant = &made->variant;
    fpl_setup setup;
    fpl_error fault;
    if (fpli_fen_read_start(variant, &setup, &fault) != FPL_OK) {
        blame_start(faults, &fault, false);
        return FPL_ERROR_VARIANT;
    }
    memcpy(made->start_cells, setup.cells, sizeof made->start_cells);
    fpli_validate_rules(variant, faults);
    warn_of_upgraded_king(&made->source.slots[KING_SLOT], faults);
    if (faults->status != FPL_OK) return FPL_ERROR_VARIANT;
    if (!variant->has_walls && starts_as_chess_may(&variant->start[FPL_WHITE]) &&
        starts_as_chess_may(&variant->start[FPL_BLACK]))
        variant->likeness = fpli_likeness_of(&made->source);
    if (!fpli_attach_tables(variant, &made->allocator)) return FPL_ERROR_MEMORY;
    fpl_position *start = NULL;
    fpl_position_options options = {
        .size = sizeof options, .allocator = made->allocator, .diagnostics = {blame_start, faults}};
    fpl_status status = fpl_position_from_setup(&start, &setup, &options, NULL);
    if (status != FPL_OK) return status == FPL_ERROR_MEMORY ? status : FPL_ERROR_VARIANT;
    size_t length = fpl_position_write_fen(start, 0, made->start_fen, sizeof made->start_fen);
    variant->start_fen = made->start_fen;
    fpl_position_free(start);
    if (length < sizeof made->start_fen) return FPL_OK;
    /* The variant's written definition would be refused. */
    fpli_error_set(&fault, FPL_ERROR_LIMIT, FPL_REASON_NONE, "With all its fields, the FEN may have at most %zu bytes",
                   sizeof made->start_fen - 1);
    blame_start(faults, &fault, false);
    return FPL_ERROR_VARIANT;
}

static size_t count_steps(const char *betza) {
    step_list list;
    read_steps(betza, &list);
    return list.count + MOST_ADDED_STEPS;
}

fpl_status fpli_make_variant(const definition *source, slice name, const fpl_allocator *allocator,
                             const fpl_variant **out, fault_list *faults) {
    size_t steps = 0;
    for (const slot *piece = source->slots; piece < source->slots + SLOT_LIMIT; piece++)
        if (piece->letter != 0) steps += count_steps(piece->betza) + count_steps(piece->upgraded_betza);
    made_variant *made = fpli_allocate_zeroed(allocator, 1, sizeof *made + steps * sizeof(step));
    if (!made) return FAIL_MEMORY(faults->first);
    atomic_init(&made->owner.references, 1);
    made->owner.destroy = destroy;
    made->allocator = *allocator;
    memcpy(made->name, name.text, name.length);
    fpli_definition_copy(&made->source, source);
    make_rules(made);
    fpl_status status = settle_start(made, faults);
    if (status != FPL_OK) {
        destroy(&made->owner);
        return status == FPL_ERROR_MEMORY ? FAIL_MEMORY(faults->first) : status;
    }
    made->variant.fingerprint = fpli_work_out_fingerprint(&made->variant);
    *out = &made->variant;
    return FPL_OK;
}

fpl_status fpli_variant_of_rule_set_1(const fpl_variant *variant, const fpl_allocator *allocator,
                                      const fpl_variant **out, fpl_error *error) {
    definition *source = fpli_resize(allocator, NULL, 1, sizeof *source);
    if (!source) return FAIL_MEMORY(error);
    *source = *fpli_definition_of(variant);
    source->rule_set = 1;
    fpl_status status =
        fpli_make_variant(source, slice_of(variant->name), allocator, out, &(fault_list){.first = error});
    fpli_free(allocator, source);
    return status;
}
