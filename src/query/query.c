/* Making a query from text. */
#include "query/query.h"

#include "base/error.h"
#include "base/memory.h"
#include "pgn/ending.h"
#include "pgn/tree.h"

fpl_status fpl_query_new(fpl_query **out, const fpl_query_options *options, fpl_error *error) {
    fpl_query_options chosen;
    fpl_status status = READ_OPTIONS(fpl_query_options, context, &chosen, options, error);
    if (status != FPL_OK) return status;
    fpl_query *query = fpli_allocate_zeroed(&chosen.allocator, 1, sizeof *query);
    if (!query) return FAIL_MEMORY(error);
    if (!chosen.variant) chosen.variant = fpl_variant_standard();
    query->options = chosen;
    *out = query;
    return FPL_OK;
}

static void free_test(const fpl_query *query, const game_test *test) {
    fpli_free(&query->options.allocator, test->text);
    fpli_free(&query->options.allocator, test->material);
    fpli_free(&query->options.allocator, test->pattern);
    fpl_position_free(test->position);
}

void fpl_query_free(fpl_query *query) {
    if (!query) return;
    fpl_allocator allocator = query->options.allocator;
    for (size_t kind = 0; kind < TEST_KINDS; kind++) {
        for (size_t i = 0; i < query->tests[kind].count; i++) free_test(query, &query->tests[kind].items[i]);
        fpli_free(&allocator, query->tests[kind].items);
    }
    fpli_free(&allocator, query);
}

/* Takes over what the test owns, even when it fails. */
static fpl_status keep(fpl_query *query, test_kind kind, const game_test *test, fpl_error *error) {
    test_list *list = &query->tests[kind];
    game_test *items =
        fpli_grow(&query->options.allocator, list->items, &list->capacity, list->count + 1, sizeof *items);
    if (!items) {
        free_test(query, test);
        return FAIL_MEMORY(error);
    }
    list->items = items;
    items[list->count++] = *test;
    return FPL_OK;
}

static fpl_status refuse(slice value, const char *wanted, fpl_error *error) {
    return FAIL(error, FPL_ERROR_SYNTAX, "%s is not %s", fpli_quote(value.text, value.length).text, wanted);
}

static fpl_status add_name(fpl_query *query, test_kind kind, const char *value, fpl_error *error) {
    /* As a name, mere spaces and full stops would be part of every name. */
    game_test test = {.text = fpli_copy_text(&query->options.allocator, value, strlen(value)),
                      .is_of_name = fpl_name_key(value, NULL, 0) > 0};
    return test.text ? keep(query, kind, &test, error) : FAIL_MEMORY(error);
}

/* Lists */

/* Takes the next item off a list with commas, which is NULL after the last. */
static slice take_item(const char **list) {
    const char *start = *list + strspn(*list, " ");
    size_t length = strcspn(start, ",");
    *list = start[length] ? start + length + 1 : NULL;
    while (length > 0 && start[length - 1] == ' ') length--;
    return (slice){start, length};
}

/* Counts have no lists, since 2,400 would pass for one. */
static fpl_status add_ranges(fpl_query *query, test_kind kind, value_reader *read_value, const char *list,
                             const char *wanted, fpl_error *error) {
    size_t before = query->tests[kind].count;
    fpl_status status =
        read_value == fpli_query_read_count && strchr(list, ',') ? refuse(slice_of(list), wanted, error) : FPL_OK;
    while (list && status == FPL_OK) {
        slice item = take_item(&list);
        game_test test = {0};
        bool is_read = fpli_query_read_range(item, read_value, &test.wanted);
        /* A range may run to the 31st of any month, but a day alone must exist. */
        if (is_read && kind == TEST_DATE && test.wanted.least == test.wanted.most)
            is_read = fpli_query_is_in_calendar(test.wanted.least);
        status = is_read ? keep(query, kind, &test, error) : refuse(item, wanted, error);
    }
    if (status != FPL_OK) query->tests[kind].count = before;
    return status;
}

static const char *side_word(size_t bit) {
    return bit == FPL_WHITE ? "white" : bit == FPL_BLACK ? "black" : NULL;
}

static const char *result_word(size_t bit) {
    static const char *const words[] = {"1-0", "0-1", "draw", "*", "win", "loss"};
    return bit < COUNT_OF(words) ? words[bit] : NULL;
}

static fpl_status refuse_word(slice item, const char *(*word_at)(size_t), fpl_error *error) {
    char words[FPL_ERROR_MESSAGE];
    text_writer writer = writer_on(words, sizeof words);
    for (size_t bit = 0; word_at(bit); bit++) {
        write_text(&writer, bit == 0 ? "" : word_at(bit + 1) ? ", " : " or ");
        write_text(&writer, word_at(bit));
    }
    finish_text(&writer);
    return refuse(item, words, error);
}

static fpl_status add_words(uint32_t *bits, const char *(*word_at)(size_t), const char *list, fpl_error *error) {
    uint32_t found = 0;
    while (list) {
        slice item = take_item(&list);
        if (word_at == result_word && (slice_is(item, "1/2-1/2") || slice_is(item, "½-½"))) item = slice_of("draw");
        size_t bit = 0;
        while (word_at(bit) && !is_named(item, word_at(bit))) bit++;
        if (!word_at(bit)) return refuse_word(item, word_at, error);
        found |= UINT32_C(1) << bit;
    }
    *bits |= found;
    return FPL_OK;
}

/* Tags */

/* What the tag is decides how it is compared. */
static tag_relation comparison_for(slice name) {
    bool is_date = name.length >= 4 && is_named((slice){name.text + name.length - 4, 4}, "date");
    return is_date ? TAG_DATE_IN : is_named(name, "eco") ? TAG_ECO_IN : TAG_NUMBER_IN;
}

static value_reader *reader_of(tag_relation comparison) {
    return comparison == TAG_DATE_IN  ? fpli_query_read_date
           : comparison == TAG_ECO_IN ? fpli_query_read_eco
                                      : fpli_query_read_number;
}

static bool read_comparison(slice name, char sign, slice rest, game_test *test) {
    bool allows_equal = take_prefix(&rest, "=");
    while (take_prefix(&rest, " ")) continue;
    test->relation = comparison_for(name);
    range bound;
    if (!reader_of(test->relation)(rest, &bound)) return false;
    if (sign == '>')
        test->wanted = (range){allows_equal ? bound.least : bound.most + 1, UINT64_MAX};
    else
        test->wanted = allows_equal      ? (range){0, bound.most}
                       : bound.least > 0 ? (range){0, bound.least - 1}
                                         : (range){1, 0};
    return true;
}

/* Whether what follows = makes =>, =< or =~ of it. <unknown> is a value. */
static bool is_miswritten_sign(slice name, slice rest) {
    if (take_prefix(&rest, "~")) return true;
    return is_one_of(*rest.text, "<>") && read_comparison(name, *rest.text, slice_of(rest.text + 1), &(game_test){0});
}

/* Leaves `value` in the text. */
static bool read_relation(slice name, const char *text, game_test *test) {
    slice rest = slice_of(text);
    bool is_spaced = take_prefix(&rest, " ");
    while (take_prefix(&rest, " ")) continue;
    test->value = rest.text + rest.length;
    if (rest.length == 0) return true;
    if (*rest.text == '<' || *rest.text == '>') return read_comparison(name, *rest.text, slice_of(rest.text + 1), test);
    test->is_negated = take_prefix(&rest, "!");
    test->relation = take_prefix(&rest, "==") || take_prefix(&rest, "=") ? TAG_EQUALS
                     : take_prefix(&rest, "~")                           ? TAG_CONTAINS
                                                                         : TAG_EXISTS;
    bool is_miswritten = test->relation == TAG_EQUALS && is_miswritten_sign(name, rest);
    test->value = rest.text + (is_spaced ? strspn(rest.text, " ") : 0);
    return test->relation != TAG_EXISTS && !is_miswritten;
}

static fpl_status add_tag(fpl_query *query, const char *value, fpl_error *error) {
    slice name = {value, 0};
    while (value[name.length] != '=' && is_tag_name_byte(value[name.length])) name.length++;
    game_test test = {.is_of_name = is_named(name, "white") || is_named(name, "black")};
    if (name.length == 0 || !read_relation(name, value + name.length, &test))
        return refuse(slice_of(value),
                      "NAME, NAME=VALUE, NAME!=VALUE, NAME~PART, NAME!~PART, or a comparison such as "
                      "WhiteElo>2000, Date>=2020.05 or ECO<B20",
                      error);
    range meant;
    if (test.relation == TAG_EQUALS && strstr(test.value, "..") &&
        fpli_query_read_range(slice_of(test.value), reader_of(comparison_for(name)), &meant))
        return FAIL(error, FPL_ERROR_SYNTAX,
                    "%s gives a range: write it as two tests, with >= and <=", fpli_quote(value, strlen(value)).text);
    test.text = fpli_copy_text(&query->options.allocator, value, strlen(value));
    if (!test.text) return FAIL_MEMORY(error);
    test.text[name.length] = '\0';
    test.value = test.text + (test.value - value);
    return keep(query, TEST_TAG, &test, error);
}

/* The board */

static fpl_status add_material(fpl_query *query, const char *value, bool is_either_way, fpl_error *error) {
    game_test test = {.material = fpli_resize(&query->options.allocator, NULL, 1, sizeof *test.material)};
    if (!test.material) return FAIL_MEMORY(error);
    if (!fpli_query_read_material(query->options.variant, value, test.material)) {
        free_test(query, &test);
        return refuse(slice_of(value), "each side's pieces, as in KRPvKR or KR+P*vKR+P*", error);
    }
    test.material->is_either_way = is_either_way;
    return keep(query, TEST_MATERIAL, &test, error);
}

static fpl_status add_pattern(fpl_query *query, const char *value, bool is_either_way, fpl_error *error) {
    game_test test = {.pattern = fpli_resize(&query->options.allocator, NULL, 1, sizeof *test.pattern)};
    if (!test.pattern) return FAIL_MEMORY(error);
    fpl_status status = fpli_query_read_pattern(query->options.variant, value, test.pattern, error);
    if (status != FPL_OK) {
        free_test(query, &test);
        return status;
    }
    test.pattern->is_either_way = is_either_way;
    return keep(query, TEST_PATTERN, &test, error);
}

static fpl_status set_lasting(fpl_query *query, const char *value, fpl_error *error) {
    range plies;
    if (!fpli_query_read_count(slice_of(value), &plies)) return refuse(slice_of(value), "a number of plies", error);
    query->lasting = plies.least;
    return FPL_OK;
}

static fpl_status set_names(fpl_query *query, const char *value, fpl_error *error) {
    bool is_whole = is_named(slice_of(value), "whole");
    if (!is_whole && !is_named(slice_of(value), "part")) return refuse(slice_of(value), "whole or part", error);
    query->wants_whole_names = is_whole;
    return FPL_OK;
}

fpl_status fpl_query_add_position(fpl_query *query, const fpl_position *position, fpl_query_position_flags flags,
                                  fpl_error *error) {
    game_test test = {.is_pieces_only = flags & FPL_QUERY_PIECES_ONLY, .hash = fpl_position_hash(position)};
    fpl_status status = fpl_position_clone(&test.position, position, error);
    return status == FPL_OK ? keep(query, TEST_POSITION, &test, error) : status;
}

fpl_status fpl_query_add(fpl_query *query, const char *name, const char *value, fpl_error *error) {
    static const struct {
        const char *name;
        test_kind kind;
        value_reader *read_value; /* NULL for part of a name */
        const char *wanted;
    } simple[] = {
        {"player", TEST_PLAYER, NULL, NULL},
        {"opponent", TEST_OPPONENT, NULL, NULL},
        {"white", TEST_WHITE, NULL, NULL},
        {"black", TEST_BLACK, NULL, NULL},
        {"opening", TEST_OPENING, NULL, NULL},
        {"rating", TEST_RATING, fpli_query_read_count, "a rating or a rising range, such as 1500..1800"},
        {"moves", TEST_MOVES, fpli_query_read_count, "a number of moves or a rising range, such as 20..40"},
        {"plies", TEST_PLIES, fpli_query_read_count, "a number of plies or a rising range, such as 40..80"},
        {"eco", TEST_ECO, fpli_query_read_eco, "an ECO code or a rising range, such as B20..B99"},
        {"date", TEST_DATE, fpli_query_read_date,
         "a date with its year first or a rising range, such as 1990..1999.06.30"},
    };
    for (size_t i = 0; i < COUNT_OF(simple); i++)
        if (strcmp(name, simple[i].name) == 0)
            return simple[i].read_value
                       ? add_ranges(query, simple[i].kind, simple[i].read_value, value, simple[i].wanted, error)
                       : add_name(query, simple[i].kind, value, error);
    if (strcmp(name, "side") == 0) return add_words(&query->sides, side_word, value, error);
    if (strcmp(name, "result") == 0) return add_words(&query->results, result_word, value, error);
    if (strcmp(name, "ending") == 0) return add_words(&query->endings, fpli_pgn_ending_name, value, error);
    if (strcmp(name, "tag") == 0) return add_tag(query, value, error);
    if (strcmp(name, "names") == 0) return set_names(query, value, error);
    if (strcmp(name, "material") == 0) return add_material(query, value, true, error);
    if (strcmp(name, "white-material") == 0) return add_material(query, value, false, error);
    if (strcmp(name, "lasting") == 0) return set_lasting(query, value, error);
    if (strcmp(name, "pattern") == 0) return add_pattern(query, value, false, error);
    if (strcmp(name, "either-pattern") == 0) return add_pattern(query, value, true, error);
    return FAIL(error, FPL_ERROR_ARGUMENT, "No test is named %s", fpli_quote(name, strlen(name)).text);
}
