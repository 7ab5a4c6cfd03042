#include <fairply/fairply.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_event(void *context, const fpl_game *game, const fpl_event *event) {
    (void)context;
    printf("revision %" PRIu64 ": %s", fpl_game_revision(game), fpl_event_name(event->kind));
    if (event->refusal || *event->san) printf(" (%s)", event->refusal ? event->refusal->message : event->san);
    putchar('\n');
}

static void move_at(fpl_game *game, fpl_time time, fpl_colour side, const char *text) {
    fpl_command move = {.size = sizeof move, .kind = FPL_COMMAND_MOVE, .side = side, .time = time};
    move.move_text = text;
    move.move_text_length = strlen(text);
    fpl_game_apply(game, &move, NULL);
}

int main(void) {
    fpl_time_control bullet;
    fpl_game_options options = {.size = sizeof options, .names = {"First", "Second"}, .clocks = {&bullet, &bullet}};
    fpl_position *start = NULL;
    fpl_game *game = NULL;
    bool is_ready = fpl_time_control_read(&bullet, "1+0", 3, FPL_MINUTES, NULL) == FPL_OK &&
                    fpl_position_new(&start, fpl_variant_standard(), NULL, NULL) == FPL_OK &&
                    fpl_game_new(&game, start, &options, NULL) == FPL_OK &&
                    fpl_game_add_listener(game, print_event, NULL, NULL) == FPL_OK;
    if (is_ready) {
        move_at(game, 0, FPL_WHITE, "e4");
        move_at(game, 61000, FPL_BLACK, "e5");
        fpl_game_apply(game, &(fpl_command){.size = sizeof(fpl_command), .kind = FPL_COMMAND_TICK, .time = 61000},
                       NULL);

        char sentence[128];
        fpl_game_write_outcome(game, sentence, sizeof sentence);
        puts(sentence);
    }
    fpl_game_free(game);
    fpl_position_free(start);
    return !is_ready;
}
