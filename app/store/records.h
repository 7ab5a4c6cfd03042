/* The values that go into a store and come out of it. */
#ifndef APP_STORE_RECORDS_H
#define APP_STORE_RECORDS_H

#include "support/base/buffer.h"

#include <fairply/game.h>

typedef enum store_purpose {
    STORE_TO_READ, /* makes and changes nothing, and works beside a running server */
    STORE_TO_EDIT, /* the same, but may remove games */
    STORE_TO_FILL, /* makes or upgrades the schema, for a copy of another store */
    STORE_TO_SERVE /* makes or upgrades the schema. A file has one server at a time */
} store_purpose;

static inline bool may_create(store_purpose purpose) {
    return purpose == STORE_TO_FILL || purpose == STORE_TO_SERVE;
}

/* What a notice may have in place of a game's last event. */
#define GAME_REMOVED UINT64_MAX
#define PLAYER_SEEN(side) (UINT64_MAX - 1 - (side))

enum { GAME_ID_SIZE = 13, TOKEN_HASH_SIZE = 65, EVENT_KIND_SIZE = 24 };

typedef struct game_id {
    char text[GAME_ID_SIZE];
} game_id;

/* Whether the seat was made for somebody else, who may replace its token and name once. */
typedef enum seat_invitation { NO_INVITATION, INVITATION_OPEN, INVITATION_TAKEN } seat_invitation;

/* "open", "taken" or NULL. */
const char *invitation_name(seat_invitation invitation);

typedef struct game_seat {
    char token_hash[TOKEN_HASH_SIZE]; /* in hexadecimal; empty for the computer */
    uint32_t level;                   /* the computer's; 0 for a person */
    seat_invitation invitation;
} game_seat;

/* What is stored of a game outside the Laws. It changes only with an event for which changes_card holds. */
typedef struct game_card {
    game_id id;
    int64_t created; /* Unix milliseconds */
    game_seat seats[2];
    bool allows_hints;
    bool waits_for_both; /* until each side has finished a turn, no clock runs and either may abort */
    bool is_aborted;
    bool offers_rematch[2];
    game_id rematch; /* empty until one is agreed */
} game_card;

/* Whose offer of a rematch stands, or FPL_NO_COLOUR. */
static inline fpl_colour rematch_offer(const game_card *card) {
    return card->offers_rematch[FPL_WHITE] ? FPL_WHITE : card->offers_rematch[FPL_BLACK] ? FPL_BLACK : FPL_NO_COLOUR;
}

/* What an fpl_game does not hold. */
typedef struct game_progress {
    uint64_t last_event;
    fpl_colour takeback_asker; /* FPL_NO_COLOUR for nobody */
    fpl_time due;              /* when a server must next look at the game, by the store's clock; or FPL_NEVER */
} game_progress;

/* A game's events are numbered from 1 with no gaps, and never change. */
typedef struct stored_event {
    uint64_t number;
    uint64_t revision; /* the game's, after it */
    char kind[EVENT_KIND_SIZE];
    fpl_colour side;
    char log_line[FPL_LOG_LINE_SIZE]; /* of the command that made the revision, in its first event; else empty */
    char *json;                       /* one line */
} stored_event;

#define SEAT_TAKEN "seat_taken"
#define GAME_ABORTED "aborted"
#define REMATCH_OFFERED "rematch_offered"
#define REMATCH_DECLINED "rematch_declined"
#define REMATCH_AGREED "rematch_agreed"

bool is_rejection(const stored_event *event);

/* All zero is empty. It owns each event's JSON. */
typedef struct event_list {
    stored_event *items;
    size_t count;
} event_list;

void event_list_add(event_list *list, stored_event event);
void event_list_free(event_list *list);
bool changes_card(const event_list *events);

/* "checkmate" or "aborted"; NULL while play goes on. */
const char *ending_name(const game_card *card, const fpl_game *game);

enum { LISTED_WORD_SIZE = 128 };

/* What is known of a game without replaying it. */
typedef struct listed_game {
    game_card card;
    char variant[LISTED_WORD_SIZE];
    char names[2][FPL_MAX_NAME_BYTES + 1];
    uint64_t revision, plies, last_event;
    char result[LISTED_WORD_SIZE];
    char termination[LISTED_WORD_SIZE]; /* empty while play goes on */
} listed_game;

#endif
