#include "support/files/input.h"

#include "support/base/error.h"
#include "support/files/raw_input.h"

#include <fairply/text.h>

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIGNATURE_BYTES = 6, RECODED_BYTES = 16 << 10 };

/* iconv's pending input and output. */
typedef struct recoder {
    iconv_t converter;
    const char *encoding;
    bool needs_more, has_ended;
    size_t in_left, out_start, out_end;
    char *in;
    char taken[RECODED_BYTES], given[RECODED_BYTES];
} recoder;

struct input {
    bool owns_descriptor;
    const decompressor *format; /* NULL for plain text */
    void *unpacking;
    recoder *recoding;     /* NULL unless an encoding was named */
    fpl_text_reader *text; /* of the present file, if none was */
    size_t line_breaks_due;
    buffer peeked;
    size_t peeked_taken;
    fpl_error peek_failure;
    raw_input raw;
};

/* Compression */

static bool has_signature(const raw_input *raw, size_t offset, const char *bytes) {
    return raw->end >= offset + strlen(bytes) && memcmp(raw->bytes + offset, bytes, strlen(bytes)) == 0;
}

static void choose_format(input *self) {
    static const struct {
        const char *signature, *name;
        const decompressor *format;
    } formats[] = {{"\x1F\x8B", "gzip", &gzip_decompressor},
                   {"\x28\xB5\x2F\xFD", "zstd", &libarchive_decompressor},
                   {"\xFD\x37zXZ", "xz", &libarchive_decompressor},
                   {"BZh", "bzip2", &libarchive_decompressor},
                   {"PK\3\4", "zip", &libarchive_decompressor},
                   {"PK\5\6", "zip", &libarchive_decompressor},
                   {"7z\xBC\xAF\x27\x1C", "7-Zip", NULL},
                   {"Rar!\x1A\x07", "RAR", NULL},
                   {"\x04\x22M\x18", "LZ4", NULL}};
    raw_input *raw = &self->raw;
    while (raw->end < SIGNATURE_BYTES && !raw->has_ended)
        raw->end += raw_read(raw, raw->bytes + raw->end, RAW_BYTES - raw->end);
    /* pzstd starts with a skippable frame. */
    bool has_skippable_frame = has_signature(raw, 1, "*M\x18") && raw->bytes[0] >> 4 == 5;
    for (size_t i = 0; i < COUNT_OF(formats) && raw->failure.status == FPL_OK && !self->format; i++) {
        if (!has_signature(raw, 0, formats[i].signature) &&
            !(has_skippable_frame && strcmp(formats[i].name, "zstd") == 0))
            continue;
        self->format = formats[i].format;
        if (self->format)
            self->unpacking = self->format->open(raw, formats[i].name);
        else
            set_error(&raw->failure, FPL_ERROR_IO, "It is packed with %s: unpack it first", formats[i].name);
    }
}

static size_t read_plain(raw_input *raw, char *out, size_t capacity) {
    size_t waiting = raw->end - raw->start;
    if (waiting == 0) return raw_read(raw, out, capacity);
    size_t length = waiting < capacity ? waiting : capacity;
    memcpy(out, raw->bytes + raw->start, length);
    raw->start += length;
    return length;
}

static fpl_status read_unpacked(void *context, char *out, size_t capacity, size_t *length, fpl_error *error) {
    input *self = context;
    raw_input *raw = &self->raw;
    *length = raw->failure.status != FPL_OK ? 0
              : self->format                ? self->format->read(self->unpacking, out, capacity)
                                            : read_plain(raw, out, capacity);
    if (*length > 0 || raw->failure.status == FPL_OK) return FPL_OK;
    *error = raw->failure;
    return error->status;
}

/* A named encoding */

static bool open_converter(iconv_t *out, const char *name) {
    /* To iconv, no name is the locale's encoding, and //IGNORE asks it to drop text. */
    if (!*name || strchr(name, '/')) return false;
    *out = iconv_open("UTF-8", name);
    return (intptr_t)*out != -1;
}

bool is_known_encoding(const char *name) {
    iconv_t converter = NULL;
    return open_converter(&converter, name) && iconv_close(converter) == 0;
}

/* Fills `given`, which is empty, unless the file has ended. */
static fpl_status recode(input *self, fpl_error *error) {
    recoder *state = self->recoding;
    char *out = state->given;
    size_t room = RECODED_BYTES;
    for (state->out_start = state->out_end = 0; state->out_end == 0 && !state->has_ended;) {
        if (state->needs_more) {
            size_t length = 0;
            state->in = memmove(state->taken, state->in, state->in_left);
            if (read_unpacked(self, state->in + state->in_left, RECODED_BYTES - state->in_left, &length, error) !=
                FPL_OK)
                return error->status;
            state->has_ended = length == 0;
            state->in_left += length;
        }
        /* With no input, iconv gives any character that it held back. */
        bool flushes = state->has_ended && state->in_left == 0;
        size_t count = iconv(state->converter, flushes ? NULL : &state->in, &state->in_left, &out, &room);
        int fault = count == (size_t)-1 ? errno : 0;
        state->out_end = RECODED_BYTES - room;
        state->needs_more = fault == 0 || fault == EINVAL;
        if (state->out_end == 0 && (fault == EILSEQ || (fault == EINVAL && state->has_ended))) {
            set_error(&self->raw.failure, FPL_ERROR_IO, "The text here is not %s", state->encoding);
            *error = self->raw.failure;
            return FPL_ERROR_IO;
        }
    }
    return FPL_OK;
}

static fpl_status read_recoded(input *self, char *out, size_t capacity, size_t *length, fpl_error *error) {
    recoder *state = self->recoding;
    fpl_status status = state->out_start == state->out_end ? recode(self, error) : FPL_OK;
    size_t ready = state->out_end - state->out_start;
    *length = ready < capacity ? ready : capacity;
    memcpy(out, state->given + state->out_start, *length);
    state->out_start += *length;
    return status;
}

/* The stream */

static void start_file(input *self) {
    fpl_text_reader_free(self->text);
    if (self->recoding) {
        self->recoding->in = self->recoding->taken;
        self->recoding->needs_more = true;
        self->recoding->has_ended = false;
    } else if (fpl_text_reader_new(&self->text, read_unpacked, self, NULL, NULL) != FPL_OK) {
        run_out_of_memory();
    }
}

fpl_status input_open(input **out, const char *path, const char *encoding, fpl_error *error) {
    bool is_file = strcmp(path, "-") != 0;
    int descriptor = is_file ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (descriptor < 0) return set_error(error, FPL_ERROR_IO, "Cannot read it: %s", strerror(errno));
    input *self = memset(resize_array(NULL, 1, sizeof *self), 0, offsetof(input, raw.bytes));
    self->raw.descriptor = descriptor;
    self->owns_descriptor = is_file;
    iconv_t converter = NULL;
    if (encoding && open_converter(&converter, encoding)) {
        self->recoding = allocate_zeroed(sizeof *self->recoding);
        self->recoding->converter = converter;
        self->recoding->encoding = encoding;
    } else if (encoding) {
        set_error(&self->raw.failure, FPL_ERROR_IO, "The encoding %s is unknown", encoding);
    }
    choose_format(self);
    if (self->raw.failure.status != FPL_OK) {
        *error = self->raw.failure;
        input_close(self);
        return FPL_ERROR_IO;
    }
    start_file(self);
    *out = self;
    return FPL_OK;
}

void input_close(input *stream) {
    if (!stream) return;
    if (stream->unpacking) stream->format->close(stream->unpacking);
    if (stream->recoding) iconv_close(stream->recoding->converter);
    if (stream->owns_descriptor) close(stream->raw.descriptor);
    fpl_text_reader_free(stream->text);
    buffer_free(&stream->peeked);
    free(stream->recoding);
    free(stream);
}

static fpl_status read_on(input *self, char *out, size_t capacity, size_t *length, fpl_error *error) {
    if (self->line_breaks_due == 0) {
        fpl_status status = self->recoding ? read_recoded(self, out, capacity, length, error)
                                           : fpl_text_reader_read(self->text, out, capacity, length, error);
        if (status != FPL_OK || *length > 0 || !self->format || !self->format->next_file) return status;
        if (!self->format->next_file(self->unpacking))
            return self->raw.failure.status == FPL_OK ? FPL_OK : read_unpacked(self, out, capacity, length, error);
        start_file(self);
        self->line_breaks_due = 2;
    }
    self->line_breaks_due--;
    *out = '\n';
    *length = 1;
    return FPL_OK;
}

const char *input_peek(input *stream, size_t most, size_t *length) {
    buffer *peeked = &stream->peeked;
    char *room = buffer_reserve(peeked, most);
    for (size_t got = 1; got > 0 && peeked->length < most; peeked->length += got) {
        fpl_error *failure = &stream->peek_failure;
        failure->status = read_on(stream, room + peeked->length, most - peeked->length, &got, failure);
        if (failure->status != FPL_OK) break;
    }
    room[ *length = peeked->length] = '\0';
    return room;
}

fpl_status input_read(void *context, char *out, size_t capacity, size_t *length, fpl_error *error) {
    input *self = context;
    size_t left = self->peeked.length - self->peeked_taken;
    if (left == 0 && self->peek_failure.status == FPL_OK) return read_on(self, out, capacity, length, error);
    *length = left < capacity ? left : capacity;
    memcpy(out, self->peeked.data + self->peeked_taken, *length);
    self->peeked_taken += *length;
    if (left > 0) return FPL_OK;
    *error = self->peek_failure;
    return error->status;
}

uint64_t input_bytes_read(const input *stream) {
    return stream->raw.bytes_read;
}

bool input_size(const char *path, uint64_t *bytes) {
    struct stat facts;
    int fault = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &facts) : stat(path, &facts);
    if (fault != 0 || !S_ISREG(facts.st_mode)) return false;
    *bytes = (uint64_t)facts.st_size;
    return true;
}
