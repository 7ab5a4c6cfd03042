/* One sitting at the board. */
#ifndef APP_PLAY_SESSION_H
#define APP_PLAY_SESSION_H

#include "play/record.h"
#include "term/line_input.h"
#include "term/style.h"

typedef struct session {
    position_choice choice;
    const char *names[2]; /* from the command line, or NULL */
    fpl_game *game;
    record kept;

    char *save_path; /* NULL while the game is saved nowhere */
    bool picks_save_path;
    fpl_pgn_write_flags notation;
    buffer earlier_games; /* stay in the file when a new game begins */

    style look;
    line_input *input;
    bool is_interactive;
    bool is_flipped;
    bool needs_drawing;
    fpl_square selected;
    buffer notes; /* shown once, under the next board */

    size_t line_number;
    bool has_refused, has_failed_to_save, is_finished;
} session;

/* screen.c */

FORMAT_OF(2, 3) void say(session *self, const char *format, ...);

/* Tells why the last line was refused. */
FORMAT_OF(2, 3) void refuse(session *self, const char *format, ...);
void refuse_file(session *self, const char *path, const fpl_error *error);

/* The board if it changed, and what there is to say. */
void show(session *self);

/* history.c */

/* Fills `lines` with the last numbered moves, and returns how many it used. */
size_t write_last_moves(const fpl_position *position, buffer *lines, size_t capacity);

/* saving.c */

/* Saves to the session's file, if it has or may pick one. A failure is told. */
void save_game(session *self);
void save_copy(session *self, const char *path);

/* Takes the record over, and goes on with its game. The game so far stays in the session's file. */
fpl_status switch_game(session *self, record *next, fpl_error *error);

/* words.c */

/* Acts on a move, a square or a command. */
void obey(session *self, const char *line);

/* For completion: a line_hooks function. */
void list_words(void *context, buffer *out);

/* moves.c */

/* Gives the game a command, and saves and shows the result. False if it was refused. */
bool apply(session *self, fpl_command order);

/* Returns FPL_ERROR_SYNTAX, with nothing told, if the text is no move at all. */
fpl_status enter_move(session *self, const char *text, fpl_error *error);
void list_moves_of(session *self, fpl_square square);

#endif
