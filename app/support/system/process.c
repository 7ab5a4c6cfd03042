/* The program is the child of a supervisor, which leads their process group and holds one end of a socket. When our end
 * closes, as it does even if we are killed, the supervisor ends the group. */
#include "support/system/process.h"

#include "support/system/clocks.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

enum { INPUT, OUTPUT, ERRORS, CONTROL, CHANNELS };
enum { CHUNK = 65536, LONGEST_LINE = 1 << 20, FLOOD_BYTES = 32 << 20, FLOOD_BYTES_PER_MS = 1024, GRACE_MS = 250 };

/* What comes back through the control socket. */
typedef struct last_report {
    int exec_fault;
    int wait_status;
    int was_killed;
} last_report;

struct process {
    pid_t supervisor;
    int ours[CHANNELS];
    int spare_reader; /* of its input, so that writing never raises SIGPIPE */
    buffer unread;
    size_t next;
    char complaint[160]; /* the last line of its standard error */
    size_t complaint_length;
    int64_t written_at, bytes_since;
};

/* A program's path and words, or else a function and its argument. */
typedef struct child {
    const char *text;
    char *const *words;
    void (*run)(const char *argument);
} child;

/* Between fork and exec, only calls that are safe in a signal handler may be made. */

static void close_from(int first) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, UINT_MAX, 0) == 0) return;
#endif
    for (int descriptor = first; descriptor < 65536; descriptor++) close(descriptor);
}

static void tell(last_report report) {
    while (write(CONTROL, &report, sizeof report) < 0 && errno == EINTR) continue;
}

/* The parent's exit handlers and unwritten output are not the child's. */
static void leave_at_once(void) {
    _exit(EXIT_FAILURE);
}

static _Noreturn void become_program(child wanted) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* in case the supervisor is killed along with us */
#endif
    sigset_t none;
    sigemptyset(&none);
    signal(SIGXFSZ, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    fcntl(CONTROL, F_SETFD, FD_CLOEXEC);
    if (wanted.run) {
        for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
        if (atexit(leave_at_once) == 0) wanted.run(wanted.text);
        _exit(EXIT_SUCCESS);
    }
    execv(wanted.text, wanted.words);
    tell((last_report){.exec_fault = errno});
    _exit(127);
}

static last_report reap(pid_t program) {
    last_report report = {0};
    for (int waited = 0; waited < GRACE_MS; waited += 2) {
        if (waitpid(program, &report.wait_status, WNOHANG) != 0) return report;
        poll(NULL, 0, 2);
    }
    kill(program, SIGKILL);
    waitpid(program, NULL, 0);
    return (last_report){.was_killed = true};
}

/* All signals are blocked. */
static _Noreturn void become_supervisor(int theirs[CHANNELS], child wanted) {
    if (setpgid(0, 0) != 0) _exit(127);
    for (int i = 0; i < CHANNELS; i++) theirs[i] = fcntl(theirs[i], F_DUPFD, CHANNELS);
    for (int i = 0; i < CHANNELS; i++)
        if (theirs[i] < 0 || dup2(theirs[i], i) < 0) _exit(127);
    close_from(CHANNELS);
    pid_t program = fork();
    if (program == 0) become_program(wanted);
    if (program < 0) tell((last_report){.exec_fault = errno});
    for (int i = 0; i < CONTROL; i++) close(i);
    for (char byte = 0; program > 0 && read(CONTROL, &byte, 1) < 0 && errno == EINTR;) continue;
    if (program > 0) tell(reap(program));
    kill(0, SIGKILL);
    _exit(0);
}

static bool is_program(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0) return false;
    errno = EISDIR;
    return !S_ISDIR(facts.st_mode) && access(path, X_OK) == 0;
}

/* Not execvp, which hands a file of unknown format to a shell. */
static bool find_program(const char *name, buffer *path) {
    buffer_add(path, name);
    if (strchr(name, '/')) return is_program(name);
    const char *usual = getenv("PATH");
    buffer folders = {0};
    buffer_printf(&folders, "%s:/usr/games:", usual ? usual : "/usr/bin");
    bool is_found = false;
    for (const char *folder = folders.data; *folder && !is_found; folder += strcspn(folder, ":") + 1) {
        buffer_clear(path);
        buffer_printf(path, "%.*s/%s", (int)strcspn(folder, ":"), folder, name);
        is_found = *folder != ':' && is_program(path->data);
    }
    buffer_free(&folders);
    errno = ENOENT;
    return is_found;
}

static bool open_channels(int ours[CHANNELS], int theirs[CHANNELS]) {
    for (int i = 0; i < CHANNELS; i++) {
        int ends[2];
        if ((i == CONTROL ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) != 0) return false;
        ours[i] = ends[i == INPUT];
        theirs[i] = ends[i != INPUT];
        fcntl(ours[i], F_SETFD, FD_CLOEXEC);
        if (i != CONTROL) fcntl(ours[i], F_SETFL, O_NONBLOCK);
    }
    return true;
}

static void close_all(const int *descriptors, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (descriptors[i] >= 0) close(descriptors[i]);
}

static pid_t fork_supervisor(int theirs[CHANNELS], child wanted) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pid_t supervisor = fork();
    if (supervisor == 0) become_supervisor(theirs, wanted);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return supervisor;
}

static process *start(child wanted) {
    process made = {.supervisor = -1, .ours = {-1, -1, -1, -1}, .written_at = steady_time()};
    int theirs[CHANNELS] = {-1, -1, -1, -1};
    if (open_channels(made.ours, theirs)) made.supervisor = fork_supervisor(theirs, wanted);
    int fault = errno;
    close_all(theirs + OUTPUT, CHANNELS - OUTPUT);
    made.spare_reader = theirs[INPUT];
    if (made.supervisor > 0) return memcpy(resize_array(NULL, 1, sizeof made), &made, sizeof made);
    close_all(made.ours, CHANNELS);
    close_all(&made.spare_reader, 1);
    errno = fault;
    return NULL;
}

process *process_start(char *const *words) {
    buffer path = {0};
    process *made = find_program(words[0], &path) ? start((child){path.data, words, NULL}) : NULL;
    int fault = errno;
    buffer_free(&path);
    errno = fault;
    return made;
}

process *process_fork(void (*run)(const char *argument), const char *argument) {
    return start((child){argument, NULL, run});
}

static int time_until(int64_t deadline) {
    int64_t left = deadline - steady_time();
    return left < 0 ? 0 : left < INT_MAX ? (int)left : INT_MAX;
}

process_status process_write(process *self, const char *text, int64_t deadline) {
    self->written_at = steady_time();
    self->bytes_since = 0;
    for (size_t left = strlen(text); left > 0;) {
        ssize_t written = write(self->ours[INPUT], text, left);
        if (written > 0) {
            text += written;
            left -= (size_t)written;
        } else if (steady_time() >= deadline) {
            return PROCESS_LATE;
        } else {
            poll(&(struct pollfd){.fd = self->ours[INPUT], .events = POLLOUT}, 1, time_until(deadline));
        }
    }
    return PROCESS_OK;
}

static void read_complaints(process *self) {
    char bytes[CHUNK];
    ssize_t got = read(self->ours[ERRORS], bytes, sizeof bytes);
    if (got == 0) {
        close(self->ours[ERRORS]);
        self->ours[ERRORS] = -1;
    }
    for (ssize_t i = 0; i < got; i++, self->bytes_since++) {
        if (bytes[i] == '\n' || bytes[i] == '\r') {
            self->complaint_length = 0;
        } else if (self->complaint_length + 1 < sizeof self->complaint) {
            self->complaint[self->complaint_length++] = bytes[i];
            self->complaint[self->complaint_length] = '\0';
        }
    }
}

static process_status read_more(process *self, int64_t deadline) {
    struct pollfd sources[] = {{.fd = self->ours[OUTPUT], .events = POLLIN},
                               {.fd = self->ours[ERRORS], .events = POLLIN}};
    buffer *unread = &self->unread;
    buffer_reserve(unread, CHUNK);
    unread->length -= self->next;
    memmove(unread->data, unread->data + self->next, unread->length);
    self->next = 0;
    if (unread->length > LONGEST_LINE ||
        self->bytes_since > FLOOD_BYTES + (steady_time() - self->written_at) * FLOOD_BYTES_PER_MS)
        return PROCESS_FLOODED;
    if (poll(sources, COUNT_OF(sources), time_until(deadline)) <= 0) return PROCESS_OK;
    if (sources[1].revents) read_complaints(self);
    ssize_t got = read(self->ours[OUTPUT], unread->data + unread->length, CHUNK);
    if (got < 0) return PROCESS_OK;
    unread->length += (size_t)got;
    self->bytes_since += got;
    return got > 0 ? PROCESS_OK : PROCESS_ENDED;
}

static const char *take_line(process *self) {
    if (self->next == self->unread.length) return NULL;
    char *start = self->unread.data + self->next;
    char *end = memchr(start, '\n', self->unread.length - self->next);
    if (!end) return NULL;
    self->next += (size_t)(end - start) + 1;
    end[end > start && end[-1] == '\r' ? -1 : 0] = '\0';
    return start;
}

process_status process_read(process *self, const char **line, int64_t deadline) {
    for (bool has_looked = false; !(*line = take_line(self)); has_looked = true) {
        if (has_looked && steady_time() >= deadline) return PROCESS_LATE;
        process_status status = read_more(self, deadline);
        if (status != PROCESS_OK) return status;
    }
    return PROCESS_OK;
}

static void describe_ending(buffer *out, const process *self, last_report report) {
    if (report.exec_fault != 0)
        buffer_printf(out, "cannot be started: %s", strerror(report.exec_fault));
    else if (report.was_killed)
        buffer_add(out, "closed its output");
    else if (WIFSIGNALED(report.wait_status))
        buffer_printf(out, "crashed with signal %d", WTERMSIG(report.wait_status));
    else
        buffer_printf(out, "exited with status %d", WEXITSTATUS(report.wait_status));
    if (*self->complaint) buffer_printf(out, ", saying '%s'", self->complaint);
}

void process_end(process *self, buffer *ending) {
    if (!self) return;
    last_report report = {.was_killed = true};
    close(self->ours[INPUT]);
    close(self->spare_reader);
    shutdown(self->ours[CONTROL], SHUT_WR);
    while (read(self->ours[CONTROL], &report, sizeof report) < 0 && errno == EINTR) continue;
    if (report.exec_fault == 0) kill(-self->supervisor, SIGKILL); /* the supervisor may not have lived to do it */
    while (waitpid(self->supervisor, NULL, 0) < 0 && errno == EINTR) continue;
    if (self->ours[ERRORS] >= 0) read_complaints(self);
    if (ending) describe_ending(ending, self, report);
    close_all(self->ours + OUTPUT, CHANNELS - OUTPUT);
    buffer_free(&self->unread);
    free(self);
}
