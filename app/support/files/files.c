#define _GNU_SOURCE /* NOLINT: F_SETPIPE_SZ needs it */
#include "support/files/files.h"

#include "support/base/error.h"
#include "support/base/words.h"
#include "support/files/file_name.h"
#include "support/files/input.h"
#include "support/files/temporary_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static fpl_status refuse_size(size_t limit, fpl_error *error) {
    return set_error(error, FPL_ERROR_LIMIT, "It is larger than the limit of %zu MiB", limit >> 20);
}

fpl_status read_file(const char *path, size_t limit, buffer *text, fpl_error *error) {
    enum { CHUNK = 65536 };
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) return set_error(error, FPL_ERROR_IO, "Cannot read it: %s", strerror(errno));
    size_t total = 0;
    for (size_t got = 1; got > 0 && total <= limit; total += got) {
        got = fread(buffer_reserve(text, CHUNK), 1, CHUNK, file);
        text->length += got;
        text->data[text->length] = '\0';
    }
    fpl_status status = FPL_OK;
    if (ferror(file)) status = set_error(error, FPL_ERROR_IO, "Cannot read it: %s", strerror(errno));
    if (total > limit) status = refuse_size(limit, error);
    if (file != stdin) fclose(file);
    return status;
}

fpl_status read_encoded_file(const char *path, const char *encoding, size_t limit, buffer *text, fpl_error *error) {
    enum { CHUNK = 65536 };
    uint64_t size = 0;
    input *stream = NULL;
    buffer_reserve(text, 0);
    if (input_size(path, &size) && size > limit) return refuse_size(limit, error);
    fpl_status status = input_open(&stream, path, encoding, error);
    for (size_t got = 1; status == FPL_OK && got > 0;) {
        status = input_read(stream, buffer_reserve(text, CHUNK), CHUNK, &got, error);
        if (status == FPL_OK) text->length += got;
        text->data[text->length] = '\0';
        if (text->length > limit) status = refuse_size(limit, error);
    }
    input_close(stream);
    size_t mark = byte_order_mark_length(text->data);
    text->length -= mark;
    if (mark > 0) memmove(text->data, text->data + mark, text->length + 1);
    return status;
}

fpl_status read_text_file(const char *path, size_t limit, buffer *text, fpl_error *error) {
    return read_encoded_file(path, NULL, limit, text, error);
}

/* These return an errno value. */

static int write_all(int descriptor, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t written = write(descriptor, bytes, length);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) return errno;
        bytes += written;
        length -= (size_t)written;
    }
    return 0;
}

static int open_replacement(output_file *file, const char *path, const struct stat *old) {
    char *target = realpath(path, NULL);
    buffer_add(&file->target, target ? target : path);
    free(target);
    file->descriptor = open_temporary(file->target.data, old ? 0600 : 0666, &file->temporary_name);
    if (file->descriptor < 0) return errno;
    if (old) fchmod(file->descriptor, old->st_mode & 0777);
    return 0;
}

static int open_output(output_file *file, const char *path) {
    struct stat old;
    bool is_standard = strcmp(path, "-") == 0;
    bool exists = !is_standard && stat(path, &old) == 0;
    *file = (output_file){.descriptor = -1};
    if (is_standard) fflush(stdout);
    if (is_standard || (exists && !S_ISREG(old.st_mode))) {
        file->descriptor = is_standard ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_WRONLY | O_CLOEXEC);
        return file->descriptor < 0 ? errno : 0;
    }
    if (exists && access(path, W_OK) != 0) return errno;
    return open_replacement(file, path, exists ? &old : NULL);
}

/* The temporary file that a fatal signal removes. */
static const char *_Atomic guarded_path;

/* Keeps the file unless there is a fault. */
static int close_output(output_file *file, int fault) {
    bool is_temporary = file->descriptor >= 0 && file->target.length > 0;
    if (fault == 0 && is_temporary && fsync(file->descriptor) != 0 && errno != EINVAL) fault = errno;
    if (fault == 0 && is_temporary)
        fault = rename_temporary(file->descriptor, &file->temporary_name, file->target.data);
    if (fault != 0 && file->temporary_name.length > 0) unlink(file->temporary_name.data);
    if (guarded_path == file->temporary_name.data) guarded_path = NULL;
    if (file->descriptor >= 0 && close(file->descriptor) != 0 && fault == 0 && !is_temporary) fault = errno;
    buffer_free(&file->temporary_name);
    buffer_free(&file->target);
    file->descriptor = -1;
    return fault;
}

static fpl_status write_status(int fault, fpl_error *error) {
    return fault == 0 ? FPL_OK : set_error(error, FPL_ERROR_IO, "Cannot write it: %s", strerror(fault));
}

static void remove_guarded_and_end(int number) {
    const char *path = guarded_path;
    if (path) unlink(path);
    signal(number, SIG_DFL);
    raise(number);
}

static void guard(const char *path) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    guarded_path = path;
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction old;
        if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL) signal(fatal[i], remove_guarded_and_end);
    }
}

const char *compression_of_name(const char *path) {
    static const char *const packed[][2] = {
        {".gz", "gzip"}, {".zst", "zstd"}, {".bz2", "bzip2"}, {".xz", "xz"}, {".zip", "zip"}};
    for (size_t i = 0; i < COUNT_OF(packed); i++)
        if (has_ending(path, packed[i][0])) return packed[i][1];
    return NULL;
}

fpl_status check_output_name(const char *path, fpl_error *error) {
    const char *program = compression_of_name(path);
    if (!program) return FPL_OK;
    return set_error(error, FPL_ERROR_IO, "Cannot write it compressed: drop the %s, or pipe -o - into %s",
                     strrchr(path, '.'), program);
}

fpl_status output_open(output_file *file, const char *path, fpl_error *error) {
    *file = (output_file){.descriptor = -1};
    if (check_output_name(path, error) != FPL_OK) return FPL_ERROR_IO;
    int fault = open_output(file, path);
    if (fault != 0) return write_status(close_output(file, fault), error);
    if (file->temporary_name.length > 0) guard(file->temporary_name.data);
#ifdef F_SETPIPE_SZ
    /* A larger pipe makes its two ends wake each other less often. It fails harmlessly on anything else. */
    (void)fcntl(file->descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
    return FPL_OK;
}

fpl_status output_write(output_file *file, const char *bytes, size_t length, fpl_error *error) {
    return write_status(write_all(file->descriptor, bytes, length), error);
}

fpl_status output_commit(output_file *file, fpl_error *error) {
    return write_status(close_output(file, 0), error);
}

void output_abandon(output_file *file) {
    close_output(file, ECANCELED);
}

fpl_status replace_file(const char *path, const char *bytes, size_t length, fpl_error *error) {
    if (check_output_name(path, error) != FPL_OK) return FPL_ERROR_IO;
    /* Ctrl-C waits, so that it leaves no temporary file; but not for a pipe or device, which may never answer. */
    struct stat old;
    sigset_t held;
    sigset_t before;
    sigfillset(&held);
    if (strcmp(path, "-") == 0 || (stat(path, &old) == 0 && !S_ISREG(old.st_mode))) sigemptyset(&held);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    output_file file;
    int fault = open_output(&file, path);
    fault = close_output(&file, fault == 0 ? write_all(file.descriptor, bytes, length) : fault);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return write_status(fault, error);
}

bool would_overwrite(const char *output_path, const char *input_path) {
    struct stat output;
    struct stat source;
    int output_fault = strcmp(output_path, "-") == 0 ? fstat(STDOUT_FILENO, &output) : stat(output_path, &output);
    int input_fault = strcmp(input_path, "-") == 0 ? fstat(STDIN_FILENO, &source) : stat(input_path, &source);
    return output_fault == 0 && input_fault == 0 && S_ISREG(source.st_mode) && output.st_dev == source.st_dev &&
           output.st_ino == source.st_ino;
}

bool file_has_content(const char *path) {
    struct stat facts;
    return strcmp(path, "-") != 0 && stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size > 0;
}

bool is_same_file(const char *path, const char *other) {
    struct stat first;
    struct stat second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

fpl_status make_folders(const char *path, fpl_error *error) {
    char *partial = copy_text(path);
    int fault = 0;
    for (size_t end = 1, length = strlen(path); end <= length; end++) {
        if (end < length && path[end] != '/') continue;
        partial[end] = '\0';
        fault = mkdir(partial, 0700) == 0 || errno == EEXIST ? 0 : errno;
        partial[end] = path[end];
    }
    free(partial);
    return fault == 0 ? FPL_OK : set_error(error, FPL_ERROR_IO, "Cannot make the folder: %s", strerror(fault));
}

void add_user_folder(buffer *path, user_folder folder) {
    const char *chosen = getenv(folder == USER_DATA ? "XDG_DATA_HOME" : "XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (chosen && chosen[0] == '/')
        buffer_printf(path, "%s/fairply", chosen);
    else
        buffer_printf(path, "%s/.local/%s/fairply", home && *home ? home : ".",
                      folder == USER_DATA ? "share" : "state");
}
