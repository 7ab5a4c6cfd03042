#include "server/routes.h"

#include "server/actions.h"
#include "server/assets.h"
#include "server/collection.h"
#include "server/definition.h"
#include "server/engine_lines.h"
#include "server/guard.h"
#include "server/new_game.h"
#include "server/pgn_download.h"
#include "server/pgn_reading.h"
#include "server/pgn_writing.h"
#include "server/position_check.h"
#include "server/practice.h"
#include "server/queries.h"
#include "server/requested_line.h"
#include "server/requested_variant.h"
#include "server/review.h"
#include "server/seats.h"
#include "server/secrets.h"
#include "server/variant_json.h"
#include "support/base/words.h"

#include <stdlib.h>
#include <string.h>

#define GAMES "/api/games/"
#define VARIANTS "/api/variants/"
#define PICTURES "/api/pictures/"

static const char *path_of(const exchange *asked) {
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(asked->request));
    return path ? path : "";
}

static const asset *asset_at(const char *path) {
    if (strcmp(path, "/") == 0) path = "/index.html";
    for (const asset *each = all_assets; each->path; each++)
        if (strcmp(each->path, path) == 0) return each;
    return NULL;
}

static void get_asset(exchange *asked) {
    const asset *found = asset_at(path_of(asked));
    add_answer_header(asked, "Content-Security-Policy",
                      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
                      "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
    add_answer_header(asked, "Referrer-Policy", "same-origin");
    answer(asked, STATUS_OK, found->type, (const char *)found->bytes, found->length);
}

static void get_health(exchange *asked) {
    if (store_thread_status(asked->owner->store_thread).is_healthy)
        answer_json(asked, STATUS_OK, json_pack("{ss}", "status", "ok"));
    else
        refuse_for_store(asked);
}

static void get_metrics(exchange *asked) {
    buffer text = {0};
    add_metrics(&text, &asked->owner->metrics, store_thread_status(asked->owner->store_thread));
    answer(asked, STATUS_OK, "text/plain; version=0.0.4; charset=utf-8", text.data, text.length);
    buffer_free(&text);
}

static void get_server(exchange *asked) {
    const site *own = &asked->owner->site;
    json_t *ratings = json_array();
    for (uint32_t level = 1; level <= FPL_MAX_LEVEL; level++)
        json_array_append_new(ratings, json_integer(fpl_level_elo(level)));
    json_t *workshop = asked->owner->settings.has_workshop ? json_pack("{si si}", "max_bytes", MOST_DEFINITION_BYTES,
                                                                       "max_squares", MOST_WORKSHOP_SQUARES)
                                                           : json_null();
    json_t *analysis = json_pack("{sI si si sb}", "max_bytes", (json_int_t)asked->owner->settings.pgn_bytes, "max_line",
                                 MOST_LINE_TURNS, "max_turns", MOST_TREE_TURNS, "collection",
                                 asked->owner->settings.collection != NULL);
    answer_json(asked, STATUS_OK,
                json_pack("{ss ss sb si so so so}", "version", fpl_version(), "url", buffer_text(&own->url),
                          "local_only", own->is_local_only, "max_level", FPL_MAX_LEVEL, "level_ratings", ratings,
                          "workshop", workshop, "analysis", analysis));
}

/* For the variant whose name follows `prefix` in the path. */
static void answer_by_variant(exchange *asked, const char *prefix,
                              void (*answer_with)(exchange *, const fpl_variant *)) {
    size_t length = 0;
    char *name = evhttp_uridecode(path_of(asked) + strlen(prefix), 0, &length);
    const fpl_variant *variant = NULL;
    fpl_error error;
    if (fpl_catalog_find(asked->owner->settings.catalog, name, length, &variant, &error) == FPL_OK)
        answer_with(asked, variant);
    else
        answer_error(asked, STATUS_NOT_FOUND, "not_found", "%s", error.message);
    free(name);
}

static void get_variant(exchange *asked) {
    answer_by_variant(asked, VARIANTS, answer_with_variant);
}

static void get_picture(exchange *asked) {
    answer_by_variant(asked, PICTURES, answer_with_start_picture);
}

typedef struct route {
    const char *path;
    void (*get)(exchange *asked);
    void (*post)(exchange *asked);
    bool is_for_monitors; /* which may know the server by any name, and do not wait in the backlog */
    bool takes_game;      /* so its body may be longer */
} route;

static const route routes[] = {
    {"/api/collection", .post = post_collection, .takes_game = true},
    {"/api/games", .post = post_game},
    {"/api/lines", .post = post_lines, .takes_game = true},
    {"/api/pgn/read", .post = post_pgn_to_read, .takes_game = true},
    {"/api/pgn/write", .post = post_pgn_to_write, .takes_game = true},
    {"/api/position", .post = post_position, .takes_game = true},
    {"/api/practice", .post = post_practice, .takes_game = true},
    {"/api/review", .post = post_review, .takes_game = true},
    {"/api/server", .get = get_server},
    {"/api/variants", .get = answer_with_variant_list},
    {"/api/workshop", .post = post_workshop},
    {"/health", get_health, .is_for_monitors = true},
    {"/metrics", get_metrics, .is_for_monitors = true},
};

/* These follow a game's id. */
typedef struct game_route {
    const char *path;
    void (*get)(exchange *asked, game_id id);
    void (*post)(exchange *asked, game_id id);
} game_route;

static const game_route game_routes[] = {
    {"", .get = get_game},
    {"/variant", .get = get_game_variant},
    {"/position", .get = get_position},
    {"/pgn", .get = get_pgn},
    {"/events", .get = get_events},
    {"/moves", get_moves, post_move},
    {"/cancel", .post = post_cancellation},
    {"/resign", .post = post_resignation},
    {"/abort", .post = post_abort},
    {"/rematch", .post = post_rematch},
    {"/seat", .post = post_seat},
    {"/draw", .post = post_draw},
    {"/takeback", .post = post_takeback},
    {"/hint", .post = post_hint},
};

typedef struct destination {
    route plain;
    game_route in_game;
    game_id id;
} destination;

static destination find_destination(const char *path) {
    destination found = {0};
    if (starts_with(path, GAMES)) {
        const char *id = path + strlen(GAMES);
        size_t length = strcspn(id, "/");
        for (size_t i = 0; i < COUNT_OF(game_routes) && is_game_id(id, length, &found.id); i++)
            if (strcmp(id + length, game_routes[i].path) == 0)
                return (destination){.in_game = game_routes[i], found.id};
        return found;
    }
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        if (strcmp(path, routes[i].path) == 0) return (destination){.plain = routes[i]};
    if (starts_with(path, VARIANTS)) found.plain = (route){VARIANTS "{name}", .get = get_variant};
    if (starts_with(path, PICTURES)) found.plain = (route){PICTURES "{name}", .get = get_picture};
    if (asset_at(path)) found.plain = (route){path, .get = get_asset};
    return found;
}

static void refuse_route(exchange *asked, const destination *to) {
    bool can_get = to->plain.get || to->in_game.get;
    bool can_post = to->plain.post || to->in_game.post;
    if (can_get || can_post) {
        const char *allowed = !can_get ? "POST" : can_post ? "GET, HEAD, POST" : "GET, HEAD";
        add_answer_header(asked, "Allow", allowed);
        answer_error(asked, STATUS_WRONG_METHOD, "method", "This route takes %s", allowed);
    } else if (starts_with(path_of(asked), GAMES) && !*to->id.text) {
        refuse_unknown_game(asked);
    } else {
        answer_error(asked, STATUS_NOT_FOUND, "not_found", "There is no such route. /api/openapi.json lists them");
    }
}

static void dispatch(exchange *asked, const destination *to) {
    bool is_post = strcmp(asked->method, "POST") == 0;
    bool is_get = strcmp(asked->method, "GET") == 0 || strcmp(asked->method, "HEAD") == 0;
    void (*plain)(exchange *) = is_get ? to->plain.get : is_post ? to->plain.post : NULL;
    void (*in_game)(exchange *, game_id) = is_get ? to->in_game.get : is_post ? to->in_game.post : NULL;
    if (plain && to->plain.is_for_monitors)
        plain(asked);
    else if (plain)
        exchange_defer(asked, plain);
    else if (in_game)
        in_game(asked, to->id);
    else
        refuse_route(asked, to);
}

static const char *method_of(const struct evhttp_request *request) {
    switch (evhttp_request_get_command(request)) {
    case EVHTTP_REQ_GET: return "GET";
    case EVHTTP_REQ_HEAD: return "HEAD";
    case EVHTTP_REQ_POST: return "POST";
    default: return "-";
    }
}

void route_request(struct evhttp_request *request, void *context) {
    server *owner = context;
    exchange *asked = exchange_begin(owner, request);
    destination to = find_destination(path_of(asked));
    asked->method = method_of(request);
    if (to.plain.path || to.in_game.path)
        snprintf(asked->known_path, sizeof asked->known_path, "%s", to.plain.path ? to.plain.path : path_of(asked));
    if (!is_well_formed(asked)) return;
    bool is_action = to.in_game.post && evhttp_request_get_command(request) == EVHTTP_REQ_POST;
    if (owner->is_stopping)
        answer_error(asked, STATUS_UNAVAILABLE, "unavailable", "The server is stopping");
    else if (is_within_limits(asked, is_action, to.plain.takes_game) &&
             (to.plain.is_for_monitors || is_from_this_site(asked)))
        dispatch(asked, &to);
}
