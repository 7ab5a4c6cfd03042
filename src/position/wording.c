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

static void write_type(text_writer *writer, const fpl_variant *variant, fpl_piece_type type, type_set *left,
                       const char *last_joint) {
    if (!set_has(*left, type) || !variant_has_type(variant, type)) return;
    *left &= ~only_type(type);
    if (writer->length > 0) write_text(writer, *left ? ", " : last_joint);
    write_text(writer, piece_name(variant, type));
}

phrase fpli_types_phrase(const fpl_variant *variant, type_set types, const char *last_joint) {
    phrase result;
    text_writer writer = writer_on(result.text, sizeof result.text);
    for (const fpl_piece_type *type = variant->promotions; *type != FPL_NO_TYPE; type++)
        write_type(&writer, variant, *type, &types, last_joint);
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) write_type(&writer, variant, type, &types, last_joint);
    finish_text(&writer);
    return result;
}

const char *fpli_article(const char *noun) {
    return noun[0] != '\0' && strchr("aeiou", to_lower(noun[0])) ? "an" : "a";
}
