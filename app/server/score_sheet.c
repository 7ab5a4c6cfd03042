#include "server/score_sheet.h"

#include <stdlib.h>
#include <string.h>

fpl_notation traditional_notation(const fpl_variant *variant) {
    if (fpl_variant_has_notation(variant, FPL_NOTATION_USI)) return FPL_NOTATION_USI;
    bool is_xiangqi = fpl_variant_tradition(variant) == FPL_TRADITION_XIANGQI;
    return is_xiangqi && fpl_variant_has_notation(variant, FPL_NOTATION_CHINESE) ? FPL_NOTATION_CHINESE
                                                                                 : FPL_NOTATION_SAN;
}

void score_sheet_update(score_sheet *self, const fpl_position *position) {
    size_t plies = fpl_position_plies(position);
    size_t kept = 0;
    while (kept < self->count && self->moves[kept].move == fpl_position_move_at(position, kept)) kept++;
    self->count = kept;
    if (kept == plies && self->start_fen.data) return;

    fpl_position *walked = position_after(position, kept);
    if (!self->start_fen.data) {
        add_fen(&self->start_fen, walked, 0);
        self->first_turn = fpl_position_turn(walked);
        self->first_number = fpl_position_move_number(walked);
        self->tradition = traditional_notation(fpl_position_variant(walked));
    }
    if (plies > self->capacity) {
        self->capacity = plies + plies / 2 + 8;
        self->moves = resize_array(self->moves, self->capacity, sizeof *self->moves);
        if (self->tradition != FPL_NOTATION_SAN)
            self->traditional = resize_array(self->traditional, self->capacity, sizeof *self->traditional);
    }
    for (; self->count < plies; self->count++) {
        fpl_move move = fpl_position_move_at(position, self->count);
        bool begins_turn = self->count == 0 || fpl_position_parts_played(walked) == 0;
        self->moves[self->count] = (written_move){move, begins_turn, uci_of(walked, move), san_of(walked, move)};
        if (self->traditional) self->traditional[self->count] = name_in(self->tradition, walked, move);
        if (fpl_position_play_unchecked(walked, move) != FPL_OK) run_out_of_memory();
    }
    fpl_position_free(walked);
}

const char *score_sheet_text(const score_sheet *self, size_t index, sheet_column column) {
    if (column == COLUMN_TRADITIONAL) return self->traditional[index].text;
    return column == COLUMN_SAN ? self->moves[index].san.text : self->moves[index].uci.text;
}

bool score_sheet_has_usual_start(const score_sheet *self, const fpl_variant *variant) {
    if (variant == fpl_variant_chess960()) return strstr(self->start_fen.data, "/pppppppp/8/8/8/8/PPPPPPPP/") != NULL;
    fpl_position *usual = NULL;
    if (fpl_position_new(&usual, variant, NULL, NULL) != FPL_OK) return false;
    buffer fen = {0};
    add_fen(&fen, usual, 0);
    bool is_usual = strcmp(fen.data, self->start_fen.data) == 0;
    buffer_free(&fen);
    fpl_position_free(usual);
    return is_usual;
}

size_t score_sheet_turns(const score_sheet *self) {
    size_t turns = 0;
    for (size_t i = 0; i < self->count; i++) turns += self->moves[i].begins_turn;
    return turns;
}

size_t score_sheet_moves_in(const score_sheet *self, size_t turns) {
    size_t begun = 0;
    for (size_t i = 0; i < self->count; i++)
        if (self->moves[i].begins_turn && begun++ == turns) return i;
    return self->count;
}

void score_sheet_free(score_sheet *self) {
    buffer_free(&self->start_fen);
    free(self->moves);
    free(self->traditional);
    *self = (score_sheet){0};
}
