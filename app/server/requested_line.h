/* Moves that a request brings with it, and that belong to no game of the server's. */
#ifndef APP_SERVER_REQUESTED_LINE_H
#define APP_SERVER_REQUESTED_LINE_H

#include "server/request_jobs.h"
#include "server/requested_variant.h"

#include <fairply/pgn.h>

enum { MOST_LINE_TURNS = 1000, MOST_TREE_TURNS = 4000 };

typedef struct line_request {
    request_job job;
    const struct line_route *route;
    const fpl_catalog *catalog;
    const fpl_variant *variant;
    bool is_listed;
    json_t *body;
    int64_t deadline;

    fpl_pgn_game *game; /* NULL until the work makes one */
    json_t *warnings;   /* of its FEN */
    void *made;         /* what the work hands to `respond` if it succeeds */
    fpl_error error;    /* why it did not */
} line_request;

typedef struct line_route {
    fpl_status (*work)(line_request *self);               /* on any thread */
    void (*respond)(exchange *asked, line_request *self); /* on the loop. With NULL, `made` is the JSON to answer */
    bool is_quick;                                        /* for a short line in a listed variant */
} line_route;

/* Reads a body with these fields, checks "fen" and "moves", and goes on as with_requested_variant does. */
void read_line_request(exchange *asked, const char *const *fields, variant_handler *handler);

/* For that handler. If the work fails, the request is refused. */
void start_line_request(exchange *asked, const fpl_variant *variant, json_t *body, const line_route *route);

/* For the work */

/* FPL_ERROR_LIMIT once the request has had its time. */
fpl_status check_deadline(line_request *self);

/* Makes the game, from the body's "fen". */
fpl_status make_requested_game(line_request *self);

/* Adds a turn or its start after the node, which becomes the last part. */
fpl_status add_turn_text(line_request *self, const char *text, fpl_pgn_node *node);

/* Makes the game, with the body's "moves". The caller frees the position at their end. */
fpl_status play_requested_line(line_request *self, fpl_position **out);

#endif
