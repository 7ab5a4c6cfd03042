#include "players/limit_options.h"

#include "support/cli/report.h"

#include <string.h>

static bool would_use(const player_spec *spec, const char *name) {
    if (spec->kind == PLAYER_PERSON) return false;
    if (strcmp(name, "level") == 0) return spec->kind == PLAYER_ENGINE && !spec->has_level && spec->elo == 0;
    if (strcmp(name, "weights") == 0) return spec->kind == PLAYER_ENGINE && !spec->weights;
    if (strcmp(name, "book") == 0) return !spec->book;
    if (strcmp(name, "depth") == 0) return spec->depth == 0;
    if (strcmp(name, "nodes") == 0) return spec->nodes == 0;
    return spec->move_ms == 0;
}

void warn_of_unused_settings(const arguments *given, const char *const *names, const player_spec *specs, size_t count) {
    for (; *names && count > 0; names++) {
        bool is_used = !option_given(given, *names);
        for (size_t i = 0; i < count; i++) is_used = is_used || would_use(&specs[i], *names);
        if (!is_used) report("warning: --%s does nothing, as every engine has its own %s=", *names, *names);
    }
}

bool choose_limits(const arguments *given, const player_spec *specs, size_t count, player_limits *limits) {
    warn_of_unused_settings(given, CHOICES("depth", "nodes", "movetime"), specs, count);
    return option_number(given, "depth", 1, FPL_MAX_SEARCH_DEPTH, &limits->depth) &&
           option_number(given, "nodes", 1, INT64_MAX, &limits->nodes) &&
           option_number(given, "movetime", 1, LONGEST_MOVE_MS, &limits->move_ms);
}
