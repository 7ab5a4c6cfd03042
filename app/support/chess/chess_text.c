#include "support/chess/chess_text.h"

#include <stdlib.h>
#include <string.h>

const char *notation_name(size_t notation) {
    static const char *const names[] = {"san", "long", "usi", "wxf", "chinese", "iccs", "uci"};
    return notation < COUNT_OF(names) ? names[notation] : NULL;
}

move_name name_in(fpl_notation notation, const fpl_position *position, fpl_move move) {
    move_name name;
    fpl_move_write(position, move, notation, name.text, sizeof name.text);
    return name;
}

move_name san_of(const fpl_position *position, fpl_move move) {
    return name_in(FPL_NOTATION_SAN, position, move);
}

move_name uci_of(const fpl_position *position, fpl_move move) {
    move_name name;
    fpl_move_write_uci(fpl_position_variant(position), move, name.text, sizeof name.text);
    return name;
}

void add_fen(buffer *out, const fpl_position *position, fpl_fen_flags flags) {
    size_t length = fpl_position_write_fen(position, flags, NULL, 0);
    fpl_position_write_fen(position, flags, buffer_reserve(out, length), length + 1);
    out->length += length;
}

void add_snapshot(buffer *out, const fpl_game *game) {
    size_t length = fpl_game_write_snapshot(game, NULL, 0);
    fpl_game_write_snapshot(game, buffer_reserve(out, length), length + 1);
    out->length += length;
}

typedef struct named_move {
    move_name name;
    fpl_move move;
} named_move;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const named_move *)a)->name.text, ((const named_move *)b)->name.text);
}

fpl_move *legal_moves(const fpl_position *position, size_t *count) {
    *count = fpl_position_count_moves(position);
    fpl_move *moves = resize_array(NULL, *count, sizeof *moves);
    fpl_position_moves(position, moves, *count);
    return moves;
}

fpl_move *sorted_moves(const fpl_position *position, size_t *count) {
    fpl_move *moves = legal_moves(position, count);
    named_move *named = resize_array(NULL, *count, sizeof *named);
    for (size_t i = 0; i < *count; i++) named[i] = (named_move){uci_of(position, moves[i]), moves[i]};
    qsort(named, *count, sizeof *named, compare_names);
    for (size_t i = 0; i < *count; i++) moves[i] = named[i].move;
    free(named);
    return moves;
}

fpl_position *copy_position(const fpl_position *position) {
    fpl_position *copy = NULL;
    if (fpl_position_clone(&copy, position, NULL) != FPL_OK) run_out_of_memory();
    return copy;
}

fpl_position *position_after(const fpl_position *position, size_t ply) {
    fpl_position *copy = copy_position(position);
    while (fpl_position_plies(copy) > ply) fpl_position_undo(copy);
    return copy;
}
