/* One sitting at the board. */
#ifndef APP_COMMANDS_PLAY_SESSION_H
#define APP_COMMANDS_PLAY_SESSION_H

#include "commands/play/record.h"
#include "commands/play/save_file.h"
#include "commands/play/seats.h"
#include "support/engine/kept_line.h"
#include "support/files/line_log.h"
#include "support/pgn/openings.h"
#include "support/prompt/hints.h"
#include "support/review/game_review.h"
#include "support/term/line_input.h"

#include <stdio.h>
#include <string.h>

typedef struct engine_turn {
    bool is_under_way;
    fpl_time earliest_end;
    const fpl_search_result *choice; /* NULL while it thinks */
    fpl_status status;
    fpl_error error;
} engine_turn;

typedef struct session {
    position_choice choice;
    game_terms terms;
    fpl_game *game;
    fpl_time epoch; /* what the system's clock read at the game's time 0 */
    line_log events;
    const char *events_path; /* NULL unless `events` is open */
    record kept;

    seats seats;
    engine_turn turn;
    bool holds_engines; /* until `go` */
    fpl_search *adviser;
    kept_line advice; /* these three are of the position as it stands */
    hint_step last_hint;
    game_review reviewed;

    save_file file;
    bool picks_save_path;
    bool is_resumed;              /* by --resume */
    bool restores_engines;        /* from the tags of a game that is resumed */
    fpl_pgn_write_flags notation; /* of the saved game */
    buffer earlier_games;         /* of this session */
    size_t unsaved_changes;

    board_prompt prompt;
    opening_book *openings;
    line_input *input;
    fpl_time stale_at; /* the tick that follows the last frame */

    bool has_failed_to_save, is_finished;
} session;

static inline const fpl_variant *variant_of(const session *self) {
    return fpl_position_variant(fpl_game_position(self->game));
}

static inline const char *side_name(const session *self, fpl_colour colour) {
    return fpl_variant_side_name(variant_of(self), colour);
}

/* A player without a name is called after the side. */
static inline const char *shown_name(const session *self, fpl_colour colour) {
    const char *name = fpl_game_player_name(self->game, colour);
    return strcmp(name, fpl_colour_name(colour)) == 0 ? side_name(self, colour) : name;
}

static inline fpl_colour side_to_move(const session *self) {
    return fpl_position_turn(fpl_game_position(self->game));
}

static inline bool is_ongoing(const session *self) {
    return fpl_game_outcome(self->game).termination == FPL_ONGOING;
}

/* messages.c */

/* In a script it goes to standard error, and leaves the exit status alone. */
void say_warning(session *self, const char *message);

void refuse_file(session *self, const char *path, const fpl_error *error);

/* Lines on check, offers, what is due and the ending. */
void announce(buffer *out, const session *self);

/* log.c */

/* Prints the board if it changed, and what there is to say. */
void show_log(session *self);

/* screen.c */

/* The game and its review ask for the same columns, so that the board keeps its place. */
#define GAME_PANEL(foot)                                                                                               \
    ((panel_needs){.least_columns = 26, .most_columns = 54, .heading_rows = 1, .foot_rows = (foot)})

extern const char *const button_commands[];
bool offers_button(const void *owner, const char *name);

void draw_screen(session *self);

/* Waits for one event, a tick of the clock or an engine's move. LINE_INTERRUPTED unless that completes a line. */
line_status read_screen_input(session *self, buffer *line);

/* timing.c */

/* A clock with less time shows tenths of a second. */
enum { TENTHS_BELOW = 20000 };

fpl_time game_time(const session *self);

/* Makes the game's time go on from its last change, and starts its clock. */
void start_timing(session *self);

/* Ends the game if a flag has fallen, and then returns true. */
bool check_flag(session *self);

/* Empty without a clock. */
typedef struct clock_text {
    char text[32];
} clock_text;
clock_text clock_text_of(const session *self, fpl_colour side);

/* When the running clock next shows another time, or FPL_NEVER. */
fpl_time next_tick(const session *self);

/* An idle_hook. It stops at a fallen flag or an engine's move. */
int watch_game(void *context);

/* engine_turn.c */

bool is_engines_turn(const session *self);

bool can_claim(const fpl_position *position);

/* Does nothing unless an engine is free to move and is not yet thinking. */
void start_thinking(session *self);
void stop_thinking(session *self);

/* Waits at most that many milliseconds. After true, finish_thinking plays the move or tells of the failure. */
bool await_engine(session *self, int wait);
void finish_thinking(session *self);

/* Makes a thinking engine move now, and a held one go on. */
void hurry_engine(session *self);

/* advice.c */

/* `step` may be empty. */
void give_hint(session *self, const char *step);

/* After a move, or any other change to the position. */
void forget_advice(session *self);

/* Answers an offer that stands, if it was made to an engine. */
void answer_as_engine(session *self);

/* review.c */

/* Returns when the person leaves the review. */
void review_game(session *self);

/* events.c */

/* Returns an exit status. */
int open_events(session *self, const char *path);

/* Logs the session's game as it stands, and its events from now on. */
void follow_events(session *self);

/* history.c */

/* A turn that is still to come is empty. */
typedef struct history_row {
    uint32_t number;
    turn_name turns[2];
} history_row;

/* The game's last numbered moves. Free the result. */
history_row *last_moves(const session *self, size_t most, size_t *count);

/* saving.c */

/* Saves to the session's file, if it has or may pick one. A failure is told. */
void save_game(session *self);

/* The same after a change to the game. A script whose file is long may have it put off, until save_if_behind. */
void save_change(session *self);
void save_if_behind(session *self);

/* Makes the PGN file that the game was read from the one to save in, with all else that it holds. */
void save_in_place(session *self);
void save_copy(session *self, const char *path);
void save_snapshot(session *self, const char *path);

/* Takes the record over, and goes on with its game. The game so far stays in the session's file. */
fpl_status switch_game(session *self, record *next, fpl_error *error);

/* Goes on with a file's last game. A failure is told. */
void load_game(session *self, const char *path);

/* prompt.c */

extern const prompt_hooks game_prompt;

/* moves.c */

/* Gives the game a command, and saves and shows the result. False if it was refused. */
bool apply(session *self, fpl_command action);

/* The same for a move or a claim, and tells the turn if a move was played. */
bool apply_move(session *self, fpl_command action);
bool apply_turn(session *self, whole_turn played);

/* Undo and redo, by whole turns. Against an engine, they go on until it is the person's turn. */
void take_back(session *self);
void play_again(session *self);

/* Takes back the parts of an unfinished turn. */
void cancel_turn(session *self);

/* These act for the person who plays an engine, or else for the side to move. `propose_draw` accepts an offer. */
void resign_game(session *self);
void propose_draw(session *self);
void answer_offer(session *self, fpl_command_kind answer);

/* `move` may be empty. */
void claim_draw(session *self, const char *move);

/* True, after telling so, if an engine is to move. */
bool refuse_for_engine(session *self);

#endif
