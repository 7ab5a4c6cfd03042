#include "position/wording.h"

#include "base/text.h"

static void write_piece(text_writer *writer, const fpl_setup *setup, fpl_square square) {
    write_text(writer, piece_name(setup->variant, setup->cells[square]));
    write_text(writer, " on ");
    write_text(writer, fpl_square_name(square).text);
}

phrase fpli_piece_phrase(const fpl_setup *setup, fpl_square square) {
    phrase result;
    text_writer writer = writer_on(result.text, sizeof result.text);
    write_piece(&writer, setup, square);
    finish_text(&writer);
    return result;
}

phrase fpli_pieces_phrase(const fpl_setup *setup, const fpl_square *squares, size_t total) {
    enum { MOST_NAMED = 4 };
    phrase result;
    text_writer writer = writer_on(result.text, sizeof result.text);
    size_t named = total <= MOST_NAMED ? total : MOST_NAMED - 1;
    for (size_t i = 0; i < named; i++) {
        write_text(&writer, i == 0 ? "the " : i + 1 == total ? " and the " : ", the ");
        write_piece(&writer, setup, squares[i]);
    }
    if (named < total) {
        write_text(&writer, " and ");
        fpli_write_number(&writer, total - named);
        write_text(&writer, " more");
    }
    finish_text(&writer);
    return result;
}

const char *fpli_article(const char *noun) {
    return noun[0] != '\0' && strchr("aeiou", to_lower(noun[0])) ? "an" : "a";
}
