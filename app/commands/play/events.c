/* `--events FILE` */
#include "commands/play/session.h"
#include "support/chess/chess_text.h"
#include "support/cli/report.h"
#include "support/json/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_JANSSON

int open_events(session *self, const char *path) {
    if (!path) return EXIT_DONE;
    int fault = line_log_open(&self->events, strcmp(path, "-") == 0 ? "/dev/stdout" : path);
    if (fault) return report("cannot write %s: %s", path, strerror(fault));
    self->events_path = path;
    return EXIT_DONE;
}

static void append(session *self, json_t *line) {
    char *text = json_dumps(line, 0);
    int fault = ENOMEM;
    if (text) {
        size_t length = strlen(text);
        text[length] = '\n';
        fault = line_log_append(&self->events, text, length + 1);
    }
    if (fault) refuse(&self->prompt, "Cannot write %s: %s", self->events_path, strerror(fault));
    free(text);
    json_decref(line);
}

static void log_event(void *context, const fpl_game *game, const fpl_event *happened) {
    append(context, json_event(game, happened));
}

void follow_events(session *self) {
    if (!self->events_path) return;
    buffer snapshot = {0};
    fpl_error error;
    add_snapshot(&snapshot, self->game);
    append(self, json_pack("{ss sI ss}", "event", "game", "revision", (json_int_t)fpl_game_revision(self->game),
                           "snapshot", snapshot.data));
    if (fpl_game_add_listener(self->game, log_event, self, &error) != FPL_OK)
        refuse(&self->prompt, "%s", error.message);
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
