/* What a rule of the game is. Each is one file, which defines `fpli_rule_NAME` and has a line in list.h. It owns its
 * keys, its words, its state, the moves that it adds or forbids with their reasons, its effects and its endings. A
 * variant runs only the rules that it uses. */
#ifndef FPLI_RULES_RULE_H
#define FPLI_RULES_RULE_H

#include "base/error.h"
#include "board/board.h"
#include "rules/key.h"
#include "rules/wording.h"

/* What an ending means for the player whom it befalls. */
typedef enum game_value { GAME_GOES_ON, GAME_WON, GAME_LOST, GAME_DRAWN } game_value;

static inline fpl_colour winner_by(game_value value, fpl_colour player) {
    return value == GAME_WON ? player : value == GAME_LOST ? fpl_opponent(player) : (fpl_colour)FPL_NO_COLOUR;
}

/* As a variant file has it. */
static inline const char *result_name(game_value value) {
    return (const char *const[]){"none", "win", "loss", "draw"}[value];
}

static inline const char *result_verb(game_value value) {
    return value == GAME_WON ? "wins" : value == GAME_LOST ? "loses" : "draws";
}

typedef struct ending {
    fpl_outcome outcome;
    phrase *cause; /* of a FPL_VARIANT_END; NULL if it is not wanted */
} ending;

/* Sets a FPL_VARIANT_END, and returns true. */
PRINTF_LIKE(3) bool fpli_end(ending *out, fpl_colour winner, const char *format, ...);

/* Whether such an ending would count before the one found so far. */
static inline bool outranks(fpl_termination termination, const ending *found) {
    return found->outcome.termination == FPL_ONGOING || termination < found->outcome.termination;
}

/* If several endings hold at once, the first of these counts. Likewise for what material proves. */
typedef enum precedence {
    BY_DESTRUCTION,
    BY_EXTINCTION,
    BY_GOAL,
    BY_CASTLING,
    BY_STALEMATE,
    BY_CHECKS,
    BY_CONNECTION,
    BY_PASSES,
    BY_HOOKS
} precedence;

/* What a piece may do besides taking its steps. */
typedef struct piece_options {
    region promotion_zone; /* on arriving there, it may become one of `promotions` */
    type_set promotions;
    region upgrade_on_arrival, upgrade_on_departure;
    bool must_promote, must_upgrade;
    bool demotes;          /* an upgraded piece of this role turns back where another would be upgraded */
    bool turns_on_capture; /* only */
    bool turns_on_entry;   /* from within the zone, only by a capture or by arriving on `last_chance` */
    region last_chance;
    region stranded; /* it may not end a move there unchanged, nor be dropped there */
    region drop_zone;
    bool drops_upgraded;
    bool has_restricted_drops; /* so `restrict_drops` is asked */
    bool spares_kin;           /* so `test` is asked about a capture of its own role */
    bool gives_no_check;
} piece_options;

/* What the rules say of all the moves in one position. */
typedef struct move_limits {
    unsigned omitted_kinds; /* a KIND_BIT for each that is illegal, or not wanted anyway */

    /* The roles whose moves must pass `test`, or with ALL_TOGETHER every move; and those whose capture must. */
    type_set doubted_movers, doubted_victims;
} move_limits;

/* Takes the moves that a rule adds. A rule may pass over those that are not wanted. */
typedef struct move_sink {
    const board *board;
    const uint64_t *occupied; /* the words of a square_set; NULL if castling is omitted */
    fpl_square from;          /* the only origin wanted, or ANY_SQUARE */
    unsigned omitted_kinds;   /* a KIND_BIT for each */
    bool has_moves;           /* some legal move is known already */

    /* Keeps the move if it passes every rule's `test`. */
    void (*offer)(struct move_sink *self, fpl_move move);

    /* These keep moves that are known to be legal. The target of `model` is 0, and each square takes its place. */
    void (*add)(struct move_sink *self, fpl_move move);
    void (*add_all)(struct move_sink *self, fpl_move model, const square_set *targets);
} move_sink;

/* When a rule may have moves to add. Within a move there are no others, and no other rule is asked to explain. */
enum { WITH_CASTLING_RIGHT = 1, AFTER_FIRST_MOVE = 2, AT_ANY_TIME = 4, WITHIN_MOVE = 8 };

/* A side's pieces other than its royal ones. */
typedef struct army {
    int total, royals;
    int of_kind[KIND_COUNT]; /* whatever can promote counts as a pawn */
    unsigned bishop_shades;  /* a bit for each colour of square */
    int dark_bishops;
    bool has_promoted;  /* a piece that would be a pawn again in the hand */
    int harmless;       /* confined where the enemy king never comes */
    bool has_odd_royal; /* one that could give check, or promote */
} army;

typedef enum material_verdict { NO_VERDICT, CAN_WIN, CANNOT_WIN } material_verdict;

/* Any operation but `compile` and `describe` may be NULL. */
typedef struct rule {
    /* Settings. Their sets of pieces hold types, and the defaults are those of chess. */
    const rule_key *keys;
    size_t key_count;
    const void *defaults;
    size_t settings_size;

    /* Changes the steps of a piece, before any rule is compiled. There is room for MOST_ADDED_STEPS more. */
    void (*amend_steps)(const fpl_variant *variant, piece_kind kind, step_list *steps);

    /* Works out what follows from the settings, into them and into the variant, whose start is not yet known. Returns
     * whether the variant uses the rule. Rules are compiled in the order of list.h, so of a later one only the keys can
     * be read. */
    bool (*compile)(fpl_variant *variant, void *settings);

    /* These two are asked of every variant, whether it uses the rule or not. `validate` refuses keys that cannot go
     * together, and warns of those that have no effect, or not the one that was likely meant. A message takes its place
     * from the first key that it names. */
    void (*describe)(const fpl_variant *variant, rule_text *text);
    void (*validate)(const fpl_variant *variant, fault_list *faults);

    /* State. A rule reserves its words when it is compiled. */

    /* Completes a setup's state, and drops what the rest of the setup rules out. */
    void (*prepare)(fpl_setup *setup);

    /* The field `NAME=VALUE` that ends a FEN, for state that no other field shows. Writing nothing leaves it out.
     * Reading returns false for a value that it does not understand. */
    const char *field_name;
    void (*write_field)(const fpl_setup *setup, text_writer *value);
    bool (*read_field)(fpl_setup *setup, slice value);

    /* Making moves */

    void (*grant)(const fpl_variant *variant, fpl_piece piece, piece_options *options);

    unsigned adds_when;
    void (*add_moves)(move_sink *sink);

    void (*restrict_moves)(const board *at, move_limits *limits);

    /* Takes squares out of `allowed`, and puts in `doubtful` those where a drop must pass `test`. */
    void (*restrict_drops)(const board *at, fpl_piece_type type, square_set *allowed, square_set *doubtful);

    /* Playing a move, in this order */

    /* A piece has just been taken off the board. This must not change whether a move is legal. */
    void (*captured)(board_editor *after, fpl_piece piece);

    /* Changes the pieces. It runs after a capture, a wall or a gating, and with RULES_AFFECT_ALL after every move. */
    void (*effect)(const board *before, fpl_move move, board_editor *after);

    /* Whether the mover has another part to play. `after` is as if the turn had passed. It may change the state. */
    bool (*continues)(const board *before, fpl_move move, board *after);

    /* False if it is plain that no legal move keeps the turn. A rule that has `continues` has this too. */
    bool (*may_continue)(const board *at);

    /* Changes the counters and the rule's own state, once the pieces are settled. */
    void (*update)(const board *before, fpl_move move, board *after);

    /* Changes the ply's clock and en passant square, which only a move that is really played needs. The chess board
     * does this for itself. */
    void (*record)(const board *before, fpl_move move, board *after);

    /* Refusing a move. Both return FPL_OK or FPL_ERROR_ILLEGAL. */

    /* Looks at the move once it is made. `error` may be NULL. A board asks only about the moves that the variant's
     * flags and `restrict_drops` put in doubt, and about those from `add_moves`. */
    fpl_status (*test)(const board *before, fpl_move move, const board *after, fpl_error *error);

    /* Gives the reason, if this rule is why no such move was generated. The move's new type is what was asked for. */
    fpl_status (*explain)(const board *at, fpl_move move, fpl_error *error);

    /* Ending the game */

    precedence precedence;

    /* Whether the position alone ends the game. There are then no moves. */
    bool (*ending)(const board *at, ending *out);

    /* An ending that leaves the moves as they are. It is set only if it outranks `found`. */
    void (*adjudicate)(const board *at, bool has_moves, ending *found);

    /* Who wins what would be a draw, or FPL_NO_COLOUR. `how` receives words such as "on points". */
    fpl_colour (*settle_draw)(const board *at, const char **how);

    /* Whether the rule gives that side a way to win that no lack of material closes. */
    bool (*wins_without_material)(const board *at, fpl_colour colour);
    material_verdict (*judge_material)(const fpl_variant *variant, const army *ours, const army *theirs);
} rule;

#define KEYS(array) .keys = (array), .key_count = COUNT_OF(array)
#define DEFAULTS(value) .defaults = &(value), .settings_size = sizeof(value)

#define RULE(name) extern HIDDEN const rule fpli_rule_##name;
#include "rules/list.h"
#undef RULE

#define RULE(name) RULE_##name,
typedef enum rule_id {
#include "rules/list.h"
    RULE_COUNT
} rule_id;
#undef RULE

/* A variant's settings for the rule of that name, whether it uses the rule or not. */
#define SETTINGS(variant, name)                                                                                        \
    ((const name##_settings *)((variant)->settings ? (variant)->settings[RULE_##name] : fpli_rule_##name.defaults))

#define FOR_EACH_RULE(each, list) for (rule_list each = (list); *(each); (each)++)

/* Sets the error and evaluates to FPL_ERROR_ILLEGAL. The message is worked out only if there is an error to set. */
#define REFUSE(error, reason, ...)                                                                                     \
    ((error) ? fpli_error_set(error, FPL_ERROR_ILLEGAL, reason, __VA_ARGS__) : (void)0, FPL_ERROR_ILLEGAL)

/* For `validate`. */
PRINTF_LIKE(2) void fpli_warn_of_keys(const fault_list *faults, const char *format, ...);
PRINTF_LIKE(2) void fpli_refuse_keys(fault_list *faults, const char *format, ...);

/* For `compile`: returns the first of so many words of state. */
size_t fpli_reserve_state(fpl_variant *variant, size_t words, bool is_hashed);

/* For a field of FEN: takes a square of the board off the front of the text. FPL_NO_SQUARE if there is none. */
fpl_square fpli_take_named_square(const fpl_variant *variant, slice *text);

static inline bool has_royalty(const fpl_variant *variant) {
    return variant->king != FPL_NO_TYPE || variant->pseudo_royals;
}

enum { MOST_ADDED_STEPS = 4 };

/* Initialises a pair that is the same for both colours. */
/* clang-format off */
#define BOTH(value) {value, value}
/* clang-format on */

#endif
