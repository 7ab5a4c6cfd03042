/* The games that pass the filters. They are found all at once, and held as text. */
#include "commands/pgn/view/viewer.h"
#include "support/chess/game_record.h"
#include "support/cli/report.h"

#include <inttypes.h>

enum { MOST_CHOSEN_BYTES = 64 << 20 };

typedef struct chosen_text {
    buffer text;
    uint64_t count;
} chosen_text;

static bool write_game(void *context, fpl_pgn_game *game, game_notes *notes) {
    (void)context;
    require_memory(add_pgn(notes->output, game, 0, NULL));
    return true;
}

static bool keep_game(void *context, const char *output, size_t length) {
    chosen_text *kept = context;
    buffer_add_bytes(&kept->text, output, length);
    kept->count++;
    return kept->text.length < MOST_CHOSEN_BYTES;
}

int open_chosen_games(viewer *self) {
    chosen_text kept = {0};
    scan_job job = {.context = &kept, .wants_comments = true, .process_game = write_game, .accept = keep_game};
    int status = scan_selection(&self->chosen, &job).exit_status;
    if (kept.count == 0) {
        buffer_add(&self->notice, "No game passes the filters");
        return status;
    }
    if (kept.text.length >= MOST_CHOSEN_BYTES) {
        buffer_printf(&self->notice, "Only the first %" PRIu64 " of the chosen games are shown", kept.count);
        if (!self->look.is_terminal) status = report("%s", self->notice.data);
    }
    game_cache_free(self->games);
    self->games = game_cache_of_text(kept.text, kept.count, self->chosen.settings.choice.catalog);
    self->is_filtered = true;
    fpl_pgn_game_free(self->shown.game);
    self->shown = (cached_game){0};
    return status;
}
