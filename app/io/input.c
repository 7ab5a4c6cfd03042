#include "io/input.h"

#include "io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef HAVE_ZLIB
#include <zlib.h>
#endif
#ifdef HAVE_LIBZSTD
#include <zstd.h>
#endif

enum { RAW_BYTES = 64 << 10, SIGNATURE_BYTES = 6 };

struct input {
    int descriptor;
    bool owns_descriptor;
    uint64_t bytes_read;
    fpl_error failure;
    bool has_ended;

    const char *format;
    /* Unpacks some of `raw`, and returns how many bytes that gave. NULL for plain text. */
    size_t (*unpack)(input *self, char *out, size_t capacity);
    bool is_between_members; /* files may be joined end to end */
#ifdef HAVE_ZLIB
    z_stream gzip;
#endif
#ifdef HAVE_LIBZSTD
    ZSTD_DStream *zstd;
#endif
    size_t raw_start, raw_end;
    unsigned char raw[RAW_BYTES];
};

static size_t read_some(input *self, void *out, size_t capacity) {
    ssize_t got = 0;
    if (self->has_ended) return 0;
    do got = read(self->descriptor, out, capacity);
    while (got < 0 && errno == EINTR);
    if (got < 0) set_error(&self->failure, FPL_ERROR_IO, "Cannot read it: %s", strerror(errno));
    self->has_ended = got <= 0;
    if (got <= 0) return 0;
    self->bytes_read += (size_t)got;
    return (size_t)got;
}

#ifdef HAVE_ZLIB
static size_t unpack_gzip(input *self, char *out, size_t capacity) {
    z_stream *gzip = &self->gzip;
    if (self->is_between_members) {
        /* Archives are padded with zeros. */
        while (self->raw_start < self->raw_end && self->raw[self->raw_start] == 0) self->raw_start++;
        if (self->raw_start == self->raw_end) return 0;
        inflateReset(gzip);
    }
    gzip->next_in = self->raw + self->raw_start;
    gzip->avail_in = (uInt)(self->raw_end - self->raw_start);
    gzip->next_out = (Bytef *)out;
    gzip->avail_out = capacity < UINT_MAX ? (uInt)capacity : UINT_MAX;
    int status = inflate(gzip, Z_NO_FLUSH);
    self->raw_start = self->raw_end - gzip->avail_in;
    self->is_between_members = status == Z_STREAM_END;
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
        set_error(&self->failure, FPL_ERROR_IO, "The gzip data is damaged: %s", gzip->msg ? gzip->msg : zError(status));
    return (size_t)((char *)gzip->next_out - out);
}

static fpl_status start_gzip(input *self, fpl_error *error) {
    enum { GZIP_ONLY = 16 };
    self->unpack = unpack_gzip;
    if (inflateInit2(&self->gzip, GZIP_ONLY + MAX_WBITS) == Z_OK) return FPL_OK;
    return set_error(error, FPL_ERROR_MEMORY, "Out of memory");
}
#else
static fpl_status start_gzip(input *self, fpl_error *error) {
    (void)self;
    return set_error(error, FPL_ERROR_IO, "This build lacks gzip: install pkgconf and zlib1g-dev, then run make again");
}
#endif

#ifdef HAVE_LIBZSTD
static size_t unpack_zstd(input *self, char *out, size_t capacity) {
    if (self->is_between_members && self->raw_start == self->raw_end) return 0;
    /* A failing call does not say what it wrote. So first drain the last block, then give it at most one more,
     * without the header of the next, which it also asks for. */
    enum { BLOCK_HEADER_BYTES = 3 };
    ZSTD_inBuffer from = {self->raw, self->raw_start, self->raw_start};
    ZSTD_outBuffer to = {out, capacity, 0};
    size_t wanted = ZSTD_decompressStream(self->zstd, &to, &from);
    if (!ZSTD_isError(wanted) && wanted > 0 && to.pos == 0 && self->raw_start < self->raw_end) {
        if (wanted > BLOCK_HEADER_BYTES) wanted -= BLOCK_HEADER_BYTES;
        from.size += wanted < self->raw_end - self->raw_start ? wanted : self->raw_end - self->raw_start;
        wanted = ZSTD_decompressStream(self->zstd, &to, &from);
    }
    self->raw_start = from.pos;
    self->is_between_members = wanted == 0;
    if (ZSTD_isError(wanted))
        set_error(&self->failure, FPL_ERROR_IO, "The zstd data cannot be unpacked: %s", ZSTD_getErrorName(wanted));
    return to.pos;
}

static fpl_status start_zstd(input *self, fpl_error *error) {
    self->unpack = unpack_zstd;
    self->zstd = ZSTD_createDStream();
    return self->zstd ? FPL_OK : set_error(error, FPL_ERROR_MEMORY, "Out of memory");
}
#else
static fpl_status start_zstd(input *self, fpl_error *error) {
    (void)self;
    return set_error(error, FPL_ERROR_IO,
                     "This build lacks zstd: install pkgconf and libzstd-dev, then run make again");
}
#endif

static bool has_signature(const input *self, size_t offset, const char *bytes) {
    return self->raw_end >= offset + strlen(bytes) && memcmp(self->raw + offset, bytes, strlen(bytes)) == 0;
}

static fpl_status choose_format(input *self, fpl_error *error) {
    static const char *const others[][2] = {{"\xFD\x37zXZ", "xz"},   {"BZh", "bzip2"},
                                            {"PK\3\4", "zip"},       {"7z\xBC\xAF\x27\x1C", "7-Zip"},
                                            {"Rar!\x1A\x07", "RAR"}, {"\x04\x22M\x18", "LZ4"}};
    while (self->raw_end < SIGNATURE_BYTES && !self->has_ended)
        self->raw_end += read_some(self, self->raw + self->raw_end, RAW_BYTES - self->raw_end);
    if (self->failure.status != FPL_OK) return set_error(error, FPL_ERROR_IO, "%s", self->failure.message);
    bool is_gzip = has_signature(self, 0, "\x1F\x8B");
    bool has_skippable_frame = has_signature(self, 1, "*M\x18") && self->raw[0] >> 4 == 5;
    self->format = is_gzip ? "gzip" : "zstd";
    if (is_gzip) return start_gzip(self, error);
    if (has_skippable_frame || has_signature(self, 0, "\x28\xB5\x2F\xFD")) return start_zstd(self, error);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (has_signature(self, 0, others[i][0]))
            return set_error(error, FPL_ERROR_IO, "It is packed with %s: unpack it first, or use gzip or zstd",
                             others[i][1]);
    return FPL_OK;
}

fpl_status input_open(input **out, const char *path, fpl_error *error) {
    bool is_file = strcmp(path, "-") != 0;
    int descriptor = is_file ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (descriptor < 0) return set_error(error, FPL_ERROR_IO, "Cannot read it: %s", strerror(errno));
    input *self = memset(resize_array(NULL, 1, sizeof *self), 0, offsetof(input, raw));
    self->descriptor = descriptor;
    self->owns_descriptor = is_file;
    fpl_status status = choose_format(self, error);
    if (status == FPL_OK)
        *out = self;
    else
        input_close(self);
    return status;
}

void input_close(input *stream) {
    if (!stream) return;
#ifdef HAVE_ZLIB
    if (stream->unpack == unpack_gzip) inflateEnd(&stream->gzip);
#endif
#ifdef HAVE_LIBZSTD
    ZSTD_freeDStream(stream->zstd);
#endif
    if (stream->owns_descriptor) close(stream->descriptor);
    free(stream);
}

static size_t read_plain(input *self, char *out, size_t capacity) {
    size_t waiting = self->raw_end - self->raw_start;
    if (waiting == 0) return read_some(self, out, capacity);
    size_t length = waiting < capacity ? waiting : capacity;
    memcpy(out, self->raw + self->raw_start, length);
    self->raw_start += length;
    return length;
}

static size_t read_packed(input *self, char *out, size_t capacity) {
    for (;;) {
        size_t length = self->unpack(self, out, capacity);
        if (length > 0 || self->failure.status != FPL_OK) return length;
        if (self->raw_start < self->raw_end) continue;
        self->raw_start = 0;
        self->raw_end = read_some(self, self->raw, RAW_BYTES);
        if (self->raw_end > 0) continue;
        if (!self->is_between_members && self->failure.status == FPL_OK)
            set_error(&self->failure, FPL_ERROR_IO, "The %s data is cut short", self->format);
        return 0;
    }
}

fpl_status input_read(void *context, char *out, size_t capacity, size_t *length, fpl_error *error) {
    input *self = context;
    *length = self->failure.status != FPL_OK ? 0 : (self->unpack ? read_packed : read_plain)(self, out, capacity);
    if (*length > 0 || self->failure.status == FPL_OK) return FPL_OK;
    *error = self->failure;
    return error->status;
}

uint64_t input_bytes_read(const input *stream) {
    return stream->bytes_read;
}

bool input_size(const char *path, uint64_t *bytes) {
    struct stat facts;
    int fault = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &facts) : stat(path, &facts);
    if (fault != 0 || !S_ISREG(facts.st_mode)) return false;
    *bytes = (uint64_t)facts.st_size;
    return true;
}
