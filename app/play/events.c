/* `--events FILE` */
#include "cli/report.h"
#include "io/chess_text.h"
#include "play/session.h"
#include "json/json.h"

#include <errno.h>
#include <string.h>

#ifdef HAVE_JANSSON

int open_events(session *self, const char *path) {
    if (!path) return EXIT_DONE;
    self->events_path = path;
    self->events = fopen(strcmp(path, "-") == 0 ? "/dev/stdout" : path, "ae");
    return self->events ? EXIT_DONE : report("cannot write %s: %s", path, strerror(errno));
}

static void append(session *self, json_t *line) {
    if (json_dumpf(line, self->events, 0) != 0 || fputc('\n', self->events) == EOF || fflush(self->events) != 0)
        refuse(self, "Cannot write %s: %s", self->events_path, strerror(errno));
    json_decref(line);
}

static void log_event(void *context, const fpl_game *game, const fpl_event *event) {
    append(context, json_event(game, event));
}

void follow_events(session *self) {
    if (!self->events) return;
    buffer snapshot = {0};
    fpl_error error;
    add_snapshot(&snapshot, self->game);
    append(self, json_pack("{ss sI ss}", "event", "game", "revision", (json_int_t)fpl_game_revision(self->game),
                           "snapshot", snapshot.data));
    if (fpl_game_add_listener(self->game, log_event, self, &error) != FPL_OK) refuse(self, "%s", error.message);
    buffer_free(&snapshot);
}

#else

int open_events(session *self, const char *path) {
    (void)self;
    return path ? report_missing_package("JSON", "libjansson-dev") : EXIT_DONE;
}

void follow_events(session *self) {
    (void)self;
}

#endif
