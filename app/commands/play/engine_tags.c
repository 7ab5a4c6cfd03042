#include "commands/play/engine_tags.h"

#include "support/base/words.h"

#include <strings.h>

#define DIGITS "0123456789"

/* The first is the PGN standard's. */
static const char *const type_tags[] = {"WhiteType", "BlackType"};
static const char *const engine_tags[] = {"WhiteEngine", "BlackEngine"};

/* The last setting with that key whose value is all digits, or NULL. */
static const char *find_number_setting(const char *spec, const char *key) {
    const char *found = NULL;
    while ((spec = strchr(spec, ','))) {
        spec += 1 + strspn(spec + 1, " ");
        size_t length = strlen(key);
        if (strncasecmp(spec, key, length) == 0 && length + strspn(spec + length, DIGITS) == strcspn(spec, ","))
            found = spec;
    }
    return found;
}

static void add_storable_settings(buffer *out, const char *spec) {
    static const char *const keys[] = {"level=", "elo=", "depth=", "nodes=", "movetime="};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *setting = find_number_setting(spec, keys[i]);
        if (setting) buffer_printf(out, ",%.*s", (int)strcspn(setting, ","), setting);
    }
}

fpl_status tag_player(fpl_pgn_game *pgn, fpl_colour side, player_kind kind, const char *settings, fpl_error *error) {
    buffer spec = {0};
    if (kind == PLAYER_ENGINE) {
        buffer_add(&spec, "engine");
        add_storable_settings(&spec, settings);
    }
    const char *type = fpl_pgn_game_tag(pgn, type_tags[side]);
    fpl_status status = fpl_pgn_game_set_tag(pgn, engine_tags[side], spec.data, error);
    if (status == FPL_OK && (kind != PLAYER_PERSON || (type && strcmp(type, "program") == 0)))
        status = fpl_pgn_game_set_tag(pgn, type_tags[side], kind == PLAYER_PERSON ? NULL : "program", error);
    buffer_free(&spec);
    return status;
}

/* Release 0.1 and scripts save only the engine's name, which has its level. */
static bool read_engine_name(const char *name, buffer *settings) {
    static const char with_level[] = "fairply level ";
    if (starts_with(name, with_level)) buffer_printf(settings, ",level=%s", name + strlen(with_level));
    return starts_with(name, with_level) || strcmp(name, "fairply") == 0;
}

player_kind tagged_player(const fpl_pgn_game *pgn, fpl_colour side, buffer *spec) {
    const char *name = fpl_pgn_game_tag(pgn, fpl_colour_name(side));
    const char *type = fpl_pgn_game_tag(pgn, type_tags[side]);
    const char *saved = fpl_pgn_game_tag(pgn, engine_tags[side]);
    bool is_tagged = saved && (strcmp(saved, "engine") == 0 || starts_with(saved, "engine,"));
    buffer settings = {0};
    bool has_own_name = name && read_engine_name(name, &settings);
    if (is_tagged || has_own_name) {
        buffer_add(spec, "engine");
        add_storable_settings(spec, is_tagged ? saved : buffer_text(&settings));
    }
    buffer_free(&settings);
    if (!is_tagged && !has_own_name) return type && strcmp(type, "program") == 0 ? PLAYER_PROGRAM : PLAYER_PERSON;
    if (name && *name && !starts_with(name, "fairply")) {
        buffer_add(spec, ",name=");
        for (; *name; name++) buffer_printf(spec, *name == ',' ? "%c," : "%c", *name); /* two commas stand for one */
    }
    return PLAYER_ENGINE;
}
