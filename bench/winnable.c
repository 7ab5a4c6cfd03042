/* Times one of the questions of winnable.h over the FEN or EPD lines of standard input, in CPU time.
 * usage: bench_winnable dead|cannot-win|winnable [NODES] */
#include <fairply/fairply.h>
#include <fairply/winnable.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The test for deadness is too quick to time alone. */
enum { DEAD_BATCH = 256 };

typedef enum question { DEAD, CANNOT_WIN, WINNABLE, QUESTIONS } question;

typedef struct totals {
    size_t positions;
    size_t verdicts[3]; /* a dead position counts as unwinnable, once */
    double seconds, slowest_batch;
} totals;

static double cpu_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static fpl_status ask(question asked, const fpl_position *position, const fpl_winnable_options *options, totals *sum) {
    fpl_status status = FPL_OK;
    for (int side = 0; side < (asked == DEAD ? 1 : 2) && status == FPL_OK; side++) {
        fpl_move line[1024];
        fpl_winnable_answer answer = {0};
        bool is_proved = false;
        if (asked == DEAD)
            status = fpl_position_is_dead(position, &is_proved, NULL);
        else if (asked == CANNOT_WIN)
            status = fpl_position_cannot_win(position, (fpl_colour)side, &is_proved, NULL);
        else
            status = fpl_position_winnable(position, (fpl_colour)side, options, &answer, line, 1024, NULL);
        sum->verdicts[is_proved ? FPL_UNWINNABLE : answer.verdict]++;
    }
    return status;
}

static size_t read_batch(fpl_position **batch, size_t capacity) {
    char text[4096];
    size_t count = 0;
    while (count < capacity && fgets(text, sizeof text, stdin)) {
        fpl_error error;
        if (text[strspn(text, " \r\n")] == '\0') continue;
        if (fpl_position_from_fen(&batch[count], fpl_variant_standard(), text, strlen(text), NULL, &error) == FPL_OK)
            count++;
        else
            fprintf(stderr, "skipped: %s\n", error.message);
    }
    return count;
}

int main(int argc, char **argv) {
    static const char *const names[] = {"dead", "cannot-win", "winnable"};
    question asked = DEAD;
    while (argc > 1 && asked < QUESTIONS && strcmp(names[asked], argv[1]) != 0) asked++;
    if (argc < 2 || argc > 3 || asked == QUESTIONS) {
        fputs("usage: bench_winnable dead|cannot-win|winnable [NODES] < FENS\n", stderr);
        return 2;
    }
    fpl_winnable_options options = {.size = sizeof options, .node_limit = argc > 2 ? strtoull(argv[2], NULL, 10) : 0};
    totals sum = {0};
    fpl_position *batch[DEAD_BATCH];
    fpl_status status = FPL_OK;
    for (size_t count = 0; status == FPL_OK && (count = read_batch(batch, asked == DEAD ? DEAD_BATCH : 1)) > 0;) {
        double start = cpu_seconds();
        for (size_t i = 0; i < count && status == FPL_OK; i++) status = ask(asked, batch[i], &options, &sum);
        double spent = cpu_seconds() - start;
        sum.seconds += spent;
        sum.positions += count;
        if (spent > sum.slowest_batch) sum.slowest_batch = spent;
        for (size_t i = 0; i < count; i++) fpl_position_free(batch[i]);
    }
    if (status != FPL_OK || sum.positions == 0) {
        fprintf(stderr, "stopped: %s\n", status != FPL_OK ? fpl_status_name(status) : "no position");
        return 1;
    }
    printf("%zu positions: %zu winnable, %zu unwinnable, %zu undetermined\n", sum.positions, sum.verdicts[FPL_WINNABLE],
           sum.verdicts[FPL_UNWINNABLE], sum.verdicts[FPL_UNDETERMINED]);
    printf("%.3f microseconds a position; the slowest %s took %.3f ms\n", 1e6 * sum.seconds / (double)sum.positions,
           asked == DEAD ? "batch" : "position", 1e3 * sum.slowest_batch);
    return 0;
}
