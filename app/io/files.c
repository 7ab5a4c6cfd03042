#include "io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

fpl_status set_error(fpl_error *error, fpl_status status, const char *format, ...) {
    buffer raw = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&raw, format, values);
    va_end(values);
    if (raw.length >= sizeof error->message) raw.data[sizeof error->message - 1] = '\0';
    buffer shown = {0};
    buffer_add_printable(&shown, buffer_text(&raw));
    *error = (fpl_error){.status = status};
    memcpy(error->message, buffer_text(&shown), shown.length);
    buffer_free(&raw);
    buffer_free(&shown);
    return status;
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
    if (total > limit)
        status = set_error(error, FPL_ERROR_LIMIT, "It is larger than the limit of %zu KiB", limit / 1024);
    if (file != stdin) fclose(file);
    return status;
}

static fpl_status convert_utf16(buffer *text, fpl_error *error) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) return set_error(error, FPL_ERROR_IO, "It is UTF-16: save it as UTF-8");
    buffer converted = {0};
    char *in = text->data;
    size_t in_left = text->length;
    size_t out_left = 2 * in_left;
    char *out = buffer_reserve(&converted, out_left);
    bool failed = iconv(converter, &in, &in_left, &out, &out_left) == (size_t)-1;
    iconv_close(converter);
    *out = '\0';
    converted.length = (size_t)(out - converted.data);
    buffer_free(text);
    *text = converted;
    return failed ? set_error(error, FPL_ERROR_SYNTAX, "It starts as UTF-16, but is cut short or damaged") : FPL_OK;
}

fpl_status read_text_file(const char *path, size_t limit, buffer *text, fpl_error *error) {
    fpl_status status = read_file(path, limit, text, error);
    if (status != FPL_OK) return status;
    if (strncmp(text->data, "\xFF\xFE", 2) == 0 || strncmp(text->data, "\xFE\xFF", 2) == 0)
        return convert_utf16(text, error);
    if (strncmp(text->data, "\xEF\xBB\xBF", 3) == 0) {
        text->length -= 3;
        memmove(text->data, text->data + 3, text->length + 1);
    }
    return FPL_OK;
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

static int write_and_close(int descriptor, const char *bytes, size_t length) {
    if (descriptor < 0) return errno;
    int fault = write_all(descriptor, bytes, length);
    if (fault == 0 && fsync(descriptor) != 0 && errno != EINVAL) fault = errno;
    return close(descriptor) != 0 && fault == 0 ? errno : fault;
}

static int write_aside_and_rename(const char *path, const struct stat *old, const char *bytes, size_t length) {
    buffer aside = {0};
    int descriptor = -1;
    for (int attempt = 0; attempt < 100 && descriptor < 0 && (attempt == 0 || errno == EEXIST); attempt++) {
        buffer_clear(&aside);
        buffer_printf(&aside, "%s.%ld-%d.tmp", path, (long)getpid(), attempt);
        descriptor = open(buffer_text(&aside), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
    }
    if (descriptor >= 0 && old) fchmod(descriptor, old->st_mode & 0777);
    int fault = write_and_close(descriptor, bytes, length);
    if (fault == 0 && rename(buffer_text(&aside), path) != 0) fault = errno;
    if (fault != 0 && descriptor >= 0) unlink(buffer_text(&aside));
    buffer_free(&aside);
    return fault;
}

static int replace_path(const char *path, const char *bytes, size_t length) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, length);
    if (exists && access(path, W_OK) != 0) return errno;

    /* Ctrl-C waits, so that it leaves no temporary file. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    char *target = realpath(path, NULL);
    int fault = write_aside_and_rename(target ? target : path, exists ? &old : NULL, bytes, length);
    free(target);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return fault;
}

fpl_status replace_file(const char *path, const char *bytes, size_t length, fpl_error *error) {
    bool is_output = strcmp(path, "-") == 0;
    if (is_output) fflush(stdout);
    int fault = is_output ? write_all(STDOUT_FILENO, bytes, length) : replace_path(path, bytes, length);
    return fault == 0 ? FPL_OK : set_error(error, FPL_ERROR_IO, "Cannot write it: %s", strerror(fault));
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
