/* Changes to a room's game, and the events that they leave for its next commit. */
#ifndef APP_SERVER_JOURNAL_H
#define APP_SERVER_JOURNAL_H

#include "server/room.h"

#define TAKEBACK_REQUESTED "takeback_requested"
#define TAKEBACK_DECLINED "takeback_declined"

/* The command's time is the game's: see room_time. A rejection leaves an event too. */
fpl_status journal_command(room *self, fpl_command command, fpl_error *error);

/* What a player asked for, as an event names it. */
typedef struct event_cause {
    const char *command;
    fpl_colour side;
    fpl_time time; /* the game's */
} event_cause;

/* For the events that are the server's own. `refusal` is NULL unless the command was rejected. */
void journal_event(room *self, const char *kind, const event_cause *cause, const fpl_error *refusal);

/* Updates the last event and the takeback request, which an fpl_game does not hold. */
void note_progress(game_progress *progress, const stored_event *event);

#endif
