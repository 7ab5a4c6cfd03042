/* A file or standard input as a stream of text. Compressed data is known by its content, and unpacked. */
#ifndef APP_SUPPORT_FILES_INPUT_H
#define APP_SUPPORT_FILES_INPUT_H

#include <fairply/base.h>

typedef struct input input;

/* A path of "-" is standard input. The text is turned from `encoding`, a name that iconv knows, into UTF-8. With NULL,
 * only UTF-16 is turned. The files of a zip archive follow one another, with a blank line between them. */
fpl_status input_open(input **out, const char *path, const char *encoding, fpl_error *error);
void input_close(input *stream);

/* An fpl_text_source, whose context is the input. Damaged data gives what precedes the damage, then fails. */
fpl_status input_read(void *context, char *out, size_t capacity, size_t *length, fpl_error *error);

/* The first `most` bytes, or all if there are fewer, with a NUL after them. Reading then starts with them, and tells of
 * any failure. Call it once, before reading. */
const char *input_peek(input *stream, size_t most, size_t *length);

/* The bytes taken from the file so far, before unpacking. */
uint64_t input_bytes_read(const input *stream);

/* False if that cannot be known, as for a pipe. */
bool input_size(const char *path, uint64_t *bytes);

bool is_known_encoding(const char *name);

/* The warning for a file in which the PGN reader has met text that is not UTF-8. */
#define ASSUMED_ENCODING_WARNING                                                                                       \
    "Text that is not UTF-8 is read as Windows-1252: name any other encoding with --encoding"

#endif
