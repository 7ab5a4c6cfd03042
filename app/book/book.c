#include "book/book.h"

#include "book/key.h"
#include "io/chance.h"
#include "io/chess_text.h"
#include "io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct polyglot_book {
    int descriptor;
    uint64_t count;
};

typedef struct entry {
    uint64_t key;
    uint16_t move, weight;
} entry;

static uint64_t big_endian(const unsigned char *bytes, size_t count) {
    uint64_t number = 0;
    for (size_t i = 0; i < count; i++) number = number << 8 | bytes[i];
    return number;
}

/* What cannot be read sorts last and has no move. */
static entry entry_at(const polyglot_book *book, uint64_t index) {
    unsigned char bytes[BOOK_ENTRY_BYTES];
    if (pread(book->descriptor, bytes, sizeof bytes, (off_t)(index * sizeof bytes)) != (ssize_t)sizeof bytes)
        return (entry){.key = UINT64_MAX};
    return (entry){big_endian(bytes, 8), (uint16_t)big_endian(bytes + 8, 2), (uint16_t)big_endian(bytes + 10, 2)};
}

/* The format has no signature, but hardly any other file has this sample in order. */
static bool looks_sorted(const polyglot_book *book) {
    enum { SAMPLES = 256 };
    uint64_t last = 0;
    for (uint64_t index = 0; index < book->count; index += book->count / SAMPLES + 1) {
        uint64_t key = entry_at(book, index).key;
        if (key < last) return false;
        last = key;
    }
    return true;
}

static fpl_status check_file(polyglot_book *book, fpl_error *error) {
    struct stat facts;
    if (book->descriptor < 0 || fstat(book->descriptor, &facts) != 0)
        return set_error(error, FPL_ERROR_IO, "Cannot read it: %s", strerror(errno));
    if (!S_ISREG(facts.st_mode)) return set_error(error, FPL_ERROR_IO, "A book must be a plain file");
    book->count = (uint64_t)facts.st_size / BOOK_ENTRY_BYTES;
    if (!looks_sorted(book))
        return set_error(error, FPL_ERROR_SYNTAX,
                         "It is no Polyglot book: its keys are out of order. 'fairply book make' makes one from PGN");
    if (facts.st_size % BOOK_ENTRY_BYTES == 0) return FPL_OK;
    return set_error(error, FPL_ERROR_SYNTAX, "It is no Polyglot book, or is cut short: its size is no multiple of 16");
}

fpl_status book_open(polyglot_book **out, const char *path, fpl_error *error) {
    polyglot_book *book = resize_array(NULL, 1, sizeof *book);
    *book = (polyglot_book){.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    fpl_status status = check_file(book, error);
    if (status != FPL_OK) book_close(book);
    *out = status == FPL_OK ? book : NULL;
    return status;
}

void book_close(polyglot_book *book) {
    if (book && book->descriptor >= 0) close(book->descriptor);
    free(book);
}

static uint64_t first_index_of(const polyglot_book *book, uint64_t key) {
    uint64_t low = 0;
    for (uint64_t high = book->count; low < high;) {
        uint64_t middle = low + (high - low) / 2;
        if (entry_at(book, middle).key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void insert_by_weight(book_move *moves, size_t count, book_move added) {
    for (; count > 0 && moves[count - 1].weight < added.weight; count--) moves[count] = moves[count - 1];
    moves[count] = added;
}

size_t book_moves(const polyglot_book *book, const fpl_position *position, book_move out[MOST_BOOK_MOVES]) {
    if (!has_polyglot_keys(fpl_position_variant(position))) return 0;
    uint64_t key = polyglot_key(position);
    uint64_t first = first_index_of(book, key);
    size_t legal_count = 0;
    fpl_move *legal = sorted_moves(position, &legal_count);
    size_t count = 0;
    for (uint64_t index = first; index < book->count && index < first + MOST_BOOK_MOVES; index++) {
        entry found = entry_at(book, index);
        if (found.key != key) break;
        for (size_t i = 0; i < legal_count; i++)
            if (polyglot_move(legal[i]) == found.move)
                insert_by_weight(out, count++, (book_move){legal[i], found.weight});
    }
    free(legal);
    return count;
}

fpl_move book_choose(const polyglot_book *book, const fpl_position *position, uint64_t *chance) {
    book_move moves[MOST_BOOK_MOVES];
    size_t count = book_moves(book, position, moves);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) total += moves[i].weight;
    uint64_t lot = total > 0 ? next_random(chance) % total : 0;
    for (size_t i = 0; i < count; i++) {
        if (lot < moves[i].weight) return moves[i].move;
        lot -= moves[i].weight;
    }
    return FPL_NO_MOVE;
}
