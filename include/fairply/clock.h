/* Time controls. The library reads no clock: the caller says what time it is, so a game replays exactly. */
#ifndef FAIRPLY_CLOCK_H
#define FAIRPLY_CLOCK_H

#include <fairply/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Milliseconds: a duration, or a moment counted from any origin. From 0 to FPL_MAX_TIME, which JSON holds exactly. */
typedef int64_t fpl_time;
#define FPL_MAX_TIME INT64_C(9007199254740991)
#define FPL_NEVER INT64_MAX

typedef int32_t fpl_bonus_kind;
enum {
    FPL_INCREMENT = 0,       /* is added after each move */
    FPL_SIMPLE_DELAY = 1,    /* passes before the clock runs */
    FPL_BRONSTEIN_DELAY = 2, /* the time used is given back after the move, up to this much */
    FPL_HOURGLASS = 3        /* no bonus: the time used goes to the opponent */
};

typedef struct fpl_period {
    uint32_t moves; /* 0 for the rest of the game */
    fpl_bonus_kind bonus_kind;
    fpl_time time, bonus;
} fpl_period;

enum { FPL_MAX_PERIODS = 8, FPL_TIME_CONTROL_TEXT_SIZE = 512 };

/* No period means no clock. Saved time carries over, and a last period with a number of moves repeats. */
typedef struct fpl_time_control {
    uint64_t period_count;
    fpl_period periods[FPL_MAX_PERIODS];
} fpl_time_control;

/* What a period's time means when it has no unit. A bonus with none is in seconds. */
typedef int32_t fpl_time_unit;
enum {
    FPL_SECONDS = 0, /* as in PGN's TimeControl tag */
    FPL_MINUTES = 1  /* as players say 5+3. From 180 up, FPL_ERROR_AMBIGUOUS asks for a unit */
};

/* Reads periods apart by colons, each `[MOVES/]TIME[+INCREMENT]`, with `d` or `b` in place of `+` for a simple or a
 * Bronstein delay, or `*TIME` for an hourglass. Times may have decimals and a unit: h, m or s. `-` and `?` are no
 * clock. */
FPL_API fpl_status fpl_time_control_read(fpl_time_control *out, const char *text, size_t length, fpl_time_unit unit,
                                         fpl_error *error);

/* In seconds, as PGN's TimeControl tag. */
FPL_API size_t fpl_time_control_write(const fpl_time_control *control, char *out, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
