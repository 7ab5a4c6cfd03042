#include "support/system/interruption.h"

#include "support/base/buffer.h"

#include <signal.h>
#include <stdbool.h>

enum { EXIT_BY_SIGNAL = 128 };

static atomic_bool *_Atomic watched_flag;
static atomic_int caught_signal;

static void note_signal(int number) {
    caught_signal = number;
    *watched_flag = true;
}

void catch_interruptions(atomic_bool *flag) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    watched_flag = flag;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    }
}

int status_after_interruption(int status) {
    return caught_signal != 0 ? EXIT_BY_SIGNAL + caught_signal : status;
}
