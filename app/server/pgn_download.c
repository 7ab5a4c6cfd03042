#include "server/pgn_download.h"

#include "server/rooms.h"
#include "store/game_pgn.h"

#include <stdlib.h>

/* A shorter game's PGN takes the loop under a millisecond. */
enum { LONG_GAME_PLIES = 256 };

typedef struct pgn_query {
    room_request request;
    uint64_t last_event; /* the least that will do; 0 until the query has first run */
} pgn_query;

typedef struct pgn_job {
    task task;
    room *at;
    game_card card;
    const fpl_catalog *catalog;
    uint64_t last_event;
    buffer snapshot, text;
    fpl_status status;
    fpl_error error;
} pgn_job;

static void answer_with_pgn(exchange *asked, game_id id, const buffer *text) {
    char disposition[64];
    snprintf(disposition, sizeof disposition, "attachment; filename=\"%s.pgn\"", id.text);
    add_answer_header(asked, "Content-Disposition", disposition);
    answer(asked, STATUS_OK, "application/x-chess-pgn; charset=utf-8", text->data, text->length);
}

static void write_pgn(task *given, size_t worker) {
    (void)worker;
    pgn_job *self = (pgn_job *)given;
    fpl_game *game = NULL;
    self->status =
        fpl_game_from_snapshot(&game, self->catalog, self->snapshot.data, self->snapshot.length, NULL, &self->error);
    if (self->status == FPL_OK) self->status = add_game_pgn(&self->text, &self->card, game, &self->error);
    fpl_game_free(game);
}

static void finish_pgn(task *done) {
    pgn_job *self = (pgn_job *)done;
    room *at = self->at;
    task_queue waiting = at->pgn.waiting;
    buffer_free(&at->pgn.text);
    at->pgn = (pgn_cache){self->text, self->status == FPL_OK ? self->last_event : 0};
    for (room_request *each = NULL; (each = (room_request *)queue_take(&waiting)) != NULL;) {
        if (self->status == FPL_OK) {
            submit_to_room(at->owner, self->card.id, each);
        } else {
            refuse_by_rules(each->asked, STATUS_DAMAGED, &self->error);
            free(each);
        }
    }
    buffer_free(&self->snapshot);
    free(self);
}

static void start_pgn_job(room *at) {
    pgn_job *self = allocate_zeroed(sizeof *self);
    *self = (pgn_job){
        {.work = write_pgn, .finish = finish_pgn}, at, at->card, at->owner->settings.catalog, at->progress.last_event};
    add_snapshot(&self->snapshot, at->game);
    pool_add(at->owner->pgn_writer, 0, &self->task);
}

static void show_short_game(const room *at, exchange *asked) {
    buffer text = {0};
    fpl_error error;
    if (add_game_pgn(&text, &at->card, at->game, &error) == FPL_OK)
        answer_with_pgn(asked, at->card.id, &text);
    else
        refuse_by_rules(asked, STATUS_DAMAGED, &error);
    buffer_free(&text);
}

static void show_pgn(room *at, room_request *request) {
    pgn_query *self = (pgn_query *)request;
    if (self->last_event == 0) self->last_event = at->progress.last_event;
    if (fpl_position_plies(fpl_game_position(at->game)) < LONG_GAME_PLIES) {
        show_short_game(at, request->asked);
    } else if (at->pgn.last_event >= self->last_event) {
        answer_with_pgn(request->asked, at->card.id, &at->pgn.text);
    } else {
        if (!at->pgn.waiting.first) start_pgn_job(at);
        pgn_query *later = allocate_zeroed(sizeof *later); /* the room frees `self` */
        *later = *self;
        queue_add(&at->pgn.waiting, &later->request.task);
    }
}

void get_pgn(exchange *asked, game_id id) {
    submit_to_room(asked->owner, id, new_room_request(sizeof(pgn_query), asked, show_pgn));
}
