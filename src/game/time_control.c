/* Time controls as text, and what makes one sound. */
#include "base/error.h"
#include "base/text.h"
#include "game/clock.h"

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, MOST_HOURS = 24000, MOST_MOVES = 9999 };

#define LONGEST_PERIOD ((fpl_time)MOST_HOURS * HOUR)

static const char *fault_of_period(const fpl_period *period, bool is_first, bool is_last) {
    if (period->bonus_kind < FPL_INCREMENT || period->bonus_kind > FPL_HOURGLASS) return "the kind of bonus is unknown";
    if (period->time < 0 || period->bonus < 0) return "a time is negative";
    if (period->time > LONGEST_PERIOD || period->bonus > LONGEST_PERIOD) return "a time is over 1000 days";
    if (period->moves > MOST_MOVES) return "a period has at most 9999 moves";
    if (period->moves == 0 && !is_last) return "a period for the rest of the game must be the last";
    if (period->bonus_kind == FPL_HOURGLASS && (period->bonus > 0 || period->moves > 0))
        return "an hourglass has no bonus and no number of moves";
    return is_first && period->time == 0 && period->bonus == 0 ? "there is no time for the first move" : NULL;
}

fpl_status fpli_check_time_control(const fpl_time_control *control, fpl_error *error) {
    if (control->period_count > FPL_MAX_PERIODS)
        return FAIL(error, FPL_ERROR_LIMIT, "Time control: there are at most %d periods", FPL_MAX_PERIODS);
    for (size_t i = 0; i < control->period_count; i++) {
        const char *fault = fault_of_period(&control->periods[i], i == 0, i + 1 == control->period_count);
        if (fault) return FAIL(error, FPL_ERROR_ARGUMENT, "Time control, period %zu: %s", i + 1, fault);
    }
    return FPL_OK;
}

typedef struct control_reader {
    const char *text;
    size_t at, length;
    fpl_error *error;
} control_reader;

static fpl_status fault_at(const control_reader *reader, size_t offset, fpl_status status, const char *cause) {
    fpli_error_set(reader->error, status, FPL_REASON_NONE, "Time control %s: %s",
                   fpli_quote(reader->text, reader->length).text, cause);
    fpl_error_locate(reader->error, reader->text, offset);
    return status;
}

static void skip_spaces(control_reader *reader) {
    reader->at += fpli_space_length(reader->text + reader->at, reader->length - reader->at);
}

/* Takes the word, in either case, if it comes next. */
static bool take(control_reader *reader, const char *word) {
    skip_spaces(reader);
    size_t length = strlen(word);
    for (size_t i = 0; i < length; i++)
        if (reader->at + i >= reader->length || to_lower(reader->text[reader->at + i]) != word[i]) return false;
    reader->at += length;
    return true;
}

static slice take_digits(control_reader *reader) {
    size_t start = reader->at;
    while (reader->at < reader->length && is_digit(reader->text[reader->at])) reader->at++;
    return (slice){reader->text + start, reader->at - start};
}

/* `unit` is the one to assume. */
static fpl_status read_time(control_reader *reader, fpl_time unit, fpl_time *time) {
    enum { DOUBTFUL_MINUTES = 180 };
    skip_spaces(reader);
    size_t start = reader->at;
    slice whole = take_digits(reader);
    slice decimals = take(reader, ".") ? take_digits(reader) : (slice){"0", 1};
    uint64_t number = 0;
    uint64_t thousandths = 0;
    if (whole.length == 0) return fault_at(reader, start, FPL_ERROR_SYNTAX, "a number is missing; write one like 5+3");
    if (!fpli_read_number(whole.text, whole.length, LONGEST_PERIOD / SECOND, &number))
        return fault_at(reader, start, FPL_ERROR_LIMIT, "a time is over 1000 days");
    if (decimals.length > 3 || !fpli_read_number(decimals.text, decimals.length, 999, &thousandths))
        return fault_at(reader, start, FPL_ERROR_SYNTAX, "a time has one to three decimals");
    for (size_t i = decimals.length; i < 3; i++) thousandths *= 10;

    if (take(reader, "h"))
        unit = HOUR;
    else if (take(reader, "min") || take(reader, "m"))
        unit = MINUTE;
    else if (take(reader, "sec") || take(reader, "s"))
        unit = SECOND;
    else if (unit == MINUTE && number >= DOUBTFUL_MINUTES)
        return fault_at(reader, start, FPL_ERROR_AMBIGUOUS, "that could be minutes or seconds; add m or s");
    *time = (fpl_time)(number * 1000 + thousandths) * (unit / 1000);
    return FPL_OK;
}

static fpl_status read_period(control_reader *reader, fpl_time unit, fpl_period *period) {
    if (take(reader, "*")) {
        period->bonus_kind = FPL_HOURGLASS;
        return read_time(reader, unit, &period->time);
    }
    size_t start = reader->at;
    slice digits = take_digits(reader);
    uint64_t moves = 0;
    if (!take(reader, "/"))
        reader->at = start;
    else if (!fpli_read_number(digits.text, digits.length, MOST_MOVES, &moves) || moves == 0)
        return fault_at(reader, start, FPL_ERROR_SYNTAX, "a period has from 1 to 9999 moves");
    period->moves = (uint32_t)moves;
    fpl_status status = read_time(reader, unit, &period->time);
    if (status != FPL_OK) return status;
    if (take(reader, "d"))
        period->bonus_kind = FPL_SIMPLE_DELAY;
    else if (take(reader, "b"))
        period->bonus_kind = FPL_BRONSTEIN_DELAY;
    else if (!take(reader, "+") && !take(reader, "|"))
        return FPL_OK;
    return read_time(reader, SECOND, &period->bonus);
}

/* As a clock shows it: 10:00, or 1:30:00. */
static bool is_clock_face(const char *text, size_t start, size_t length) {
    size_t at = start + fpli_space_length(text + start, length - start);
    while (at < length && is_digit(text[at])) at++;
    return at + 2 < length && text[at] == ':' && is_digit(text[at + 1]) && is_digit(text[at + 2]);
}

fpl_status fpl_time_control_read(fpl_time_control *out, const char *text, size_t length, fpl_time_unit unit,
                                 fpl_error *error) {
    control_reader reader = {length > 0 ? text : "", 0, length, error};
    fpl_time_control control = {0};
    for (bool has_more = !take(&reader, "-") && !take(&reader, "?"); has_more;) {
        size_t start = reader.at;
        if (control.period_count == FPL_MAX_PERIODS)
            return fault_at(&reader, start, FPL_ERROR_LIMIT, "there are at most 8 periods");
        if (is_clock_face(reader.text, start, length))
            return fault_at(&reader, start, FPL_ERROR_SYNTAX,
                            "a time has no colon; write 10m for ten minutes, 90s for ninety seconds, or 1.5h");
        fpl_period *period = &control.periods[control.period_count++];
        fpl_status status = read_period(&reader, unit == FPL_MINUTES ? MINUTE : SECOND, period);
        if (status != FPL_OK) return status;
        has_more = take(&reader, ":");
        const char *fault = fault_of_period(period, control.period_count == 1, !has_more);
        if (fault) return fault_at(&reader, start, FPL_ERROR_SYNTAX, fault);
    }
    skip_spaces(&reader);
    if (reader.at < length)
        return fault_at(&reader, reader.at, FPL_ERROR_SYNTAX, "write one like 5+3, 15d5 or 40/90+30:30+30");
    *out = control;
    return FPL_OK;
}

static void write_seconds(text_writer *writer, fpl_time time) {
    fpli_write_number(writer, (uint64_t)time / SECOND);
    uint64_t rest = (uint64_t)time % SECOND;
    if (rest > 0) write_char(writer, '.');
    for (; rest > 0; rest = rest % 100 * 10) write_char(writer, (char)('0' + rest / 100));
}

size_t fpl_time_control_write(const fpl_time_control *control, char *out, size_t capacity) {
    text_writer writer = writer_on(out, capacity);
    if (control->period_count == 0) write_char(&writer, '-');
    for (size_t i = 0; i < control->period_count && i < FPL_MAX_PERIODS; i++) {
        const fpl_period *period = &control->periods[i];
        if (i > 0) write_char(&writer, ':');
        if (period->bonus_kind == FPL_HOURGLASS) write_char(&writer, '*');
        if (period->moves > 0) {
            fpli_write_number(&writer, period->moves);
            write_char(&writer, '/');
        }
        write_seconds(&writer, period->time);
        if (period->bonus == 0) continue;
        write_char(&writer, "+db+"[period->bonus_kind & 3]);
        write_seconds(&writer, period->bonus);
    }
    return finish_text(&writer);
}
