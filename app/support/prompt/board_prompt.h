/* A board with a prompt, where a person types or points out moves and gives commands. Its owner keeps the position. */
#ifndef APP_SUPPORT_PROMPT_BOARD_PROMPT_H
#define APP_SUPPORT_PROMPT_BOARD_PROMPT_H

#include "support/chess/chess_text.h"
#include "support/chess/turn_progress.h"
#include "support/term/events.h"
#include "support/term/layout.h"
#include "support/term/line_editor.h"

typedef struct board_prompt board_prompt;

/* An array of these ends with a NULL name. */
typedef struct prompt_word {
    const char *name;
    const char *operand; /* NULL if it takes none */
    const char *help;    /* NULL keeps it, and all that follow, out of the help */
    void (*run)(board_prompt *prompt, const char *operand);
} prompt_word;

/* Each function is given the prompt's `owner`. */
typedef struct prompt_hooks {
    const fpl_position *(*position)(const void *owner);

    /* False if the person may not move now. `why_not` then receives a sentence, unless it is NULL. */
    bool (*takes_moves)(const void *owner, buffer *why_not);

    /* A legal turn, or its first parts. */
    void (*play)(void *owner, whole_turn played);

    /* If set, it is given a text that is probably no legal move, and tells the refusal. */
    void (*play_text)(void *owner, const char *text);

    const prompt_word *words;

    /* The words that can be clicked, ending with NULL, and which of them are shown now. Both may be NULL. */
    const char *const *buttons;
    bool (*offers)(const void *owner, const char *button);
} prompt_hooks;

/* The moves that the person is asked to choose among. */
typedef struct choice_list {
    fpl_move *moves;
    size_t count, current;
} choice_list;

struct board_prompt {
    const prompt_hooks *hooks;
    void *owner;

    style look;
    fpl_notation notation;
    bool is_interactive;
    bool has_screen; /* the whole window; without it, output is a running log */
    bool is_flipped;
    bool needs_drawing; /* in the log */

    fpl_square selected;
    fpl_piece held; /* picked from the hand */
    choice_list asked;

    buffer notes; /* the log shows them once, and the screen until the next action */
    size_t line_number;
    bool has_refused; /* a line of a script */

    line_editor editor;
    fpl_square cursor; /* FPL_NO_SQUARE while it is hidden */
    hotspot pressed;
    bool has_sheet;                        /* the notes cover part of the board */
    size_t sheet_scrolled, moves_scrolled; /* in rows: from the start, and back from the end */
};

static inline const fpl_position *prompt_position(const board_prompt *self) {
    return self->hooks->position(self->owner);
}

static inline const fpl_variant *prompt_variant(const board_prompt *self) {
    return fpl_position_variant(prompt_position(self));
}

static inline bool takes_moves(const board_prompt *self) {
    return self->hooks->takes_moves(self->owner, NULL);
}

/* messages.c */

board_prompt board_prompt_new(const prompt_hooks *hooks, void *owner);
void board_prompt_free(board_prompt *self);

FORMAT_OF(2, 3) void say(board_prompt *self, const char *format, ...);

/* Tells why the last line was refused. In a script that goes to standard error. */
FORMAT_OF(2, 3) void refuse(board_prompt *self, const char *format, ...);

/* As takes_moves, and tells why not. */
bool may_move(board_prompt *self);

void clear_notes(board_prompt *self);

/* Prints and clears them. */
void print_notes(board_prompt *self);

/* Such as "White> " or "White, duck> ". */
typedef struct prompt_text {
    char text[64];
} prompt_text;
prompt_text prompt_of(const board_prompt *self);

/* Lines on a choice among moves, or on what an unfinished turn asks for. False if there is neither. */
bool announce_question(buffer *out, const board_prompt *self);

/* pointing.c */

/* A piece that is dropped promoted may be held unpromoted. */
fpl_piece piece_dropped(const fpl_position *position, fpl_move drop);

bool has_selection(const board_prompt *self);

/* Also withdraws a question. */
void drop_selection(board_prompt *self);

/* The position, with what is selected and where that can go. */
void view_prompt(board_view *view, const board_prompt *self);

/* Selects a piece, moves to the square, or says why neither can be. */
void point_at_square(board_prompt *self, fpl_square square);
void pick_from_hand(board_prompt *self, fpl_piece piece);

/* False if the hand is empty. */
bool pick_next_from_hand(board_prompt *self);

/* choices.c */

/* The question starts at `usual`, or else at the strongest piece. */
void ask_choice(board_prompt *self, const fpl_move *moves, size_t count, fpl_move usual);
void announce_choices(buffer *out, const board_prompt *self);
fpl_piece piece_of_choice(const board_prompt *self, fpl_move move);
void take_choice(board_prompt *self, size_t index);

/* False unless a question stands, and the line is empty or names a piece. */
bool answer_choice(board_prompt *self, const char *answer);

/* typed_moves.c */

/* Plays a turn, or some of its parts. False, with nothing told, if the text is no move at all. */
bool enter_move(board_prompt *self, const char *text);

/* Plays the text as it stands, or tells why it is refused. */
void try_move_text(board_prompt *self, const char *text);
void list_moves_of(board_prompt *self, fpl_square square);

/* Whether the turn goes on with a square alone, as for a wall. */
bool awaits_square(const board_prompt *self);

/* words.c */

/* Acts on a move, a square or a command. */
void run_prompt_line(board_prompt *self, const char *line);

/* For completion. Each is followed by a space. */
void list_words(const board_prompt *self, buffer *out);

/* Commands for any owner's table. */
void moves_word(board_prompt *self, const char *operand);
void pass_word(board_prompt *self, const char *operand);
void fen_word(board_prompt *self, const char *operand);
void board_word(board_prompt *self, const char *operand);
void flip_word(board_prompt *self, const char *operand);
void help_word(board_prompt *self, const char *operand);

/* screen_input.c */

/* True if the event completes a line. A button gives its word, and Ctrl-D gives "quit". */
bool handle_prompt_event(board_prompt *self, event next, buffer *line);

/* screen.c */

/* As many as fit. A button's hotspot has its index in `names`. */
void put_buttons(canvas *out, area where, const style *look, const char *const *names,
                 bool (*offers)(const void *owner, const char *button), const void *owner);

/* Fills the foot with the announcement, the notes, the prompt and the buttons, and puts any choice over the board. The
 * announcement is as add_styled_lines takes it. */
void put_board_prompt(canvas *out, layout places, board_prompt *self, const board_view *view, const char *announcement);

#endif
