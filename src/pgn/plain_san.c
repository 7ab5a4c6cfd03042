#include "pgn/plain_san.h"

static bool is_file(char c) {
    return c >= 'a' && c <= 'h';
}

static bool is_rank(char c) {
    return c >= '1' && c <= '8';
}

static fpl_piece_type type_of(char letter) {
    bool is_piece = letter == 'N' || letter == 'B' || letter == 'R' || letter == 'Q' || letter == 'K';
    return (fpl_piece_type)(is_piece ? letter - 'A' + 1 : FPL_NO_TYPE);
}

static const char *scan_castling(const char *at, written_move *san) {
    bool is_long = starts_with(at, "O-O-O");
    san->pattern.to = is_long ? FPL_QUEENSIDE : FPL_KINGSIDE;
    return at + (is_long ? 5 : 3);
}

static const char *scan_step(const char *at, written_move *san) {
    move_pattern *pattern = &san->pattern;
    pattern->type = type_of(*at);
    if (pattern->type != FPL_NO_TYPE) {
        at++;
        bool is_target = is_file(at[0]) && is_rank(at[1]) && !is_file(at[2]) && at[2] != 'x';
        if (!is_target && is_file(*at)) pattern->from_file = (int8_t)(*at++ - 'a');
        if (!is_target && is_rank(*at)) pattern->from_rank = (int8_t)(*at++ - '1');
    } else {
        if (!is_file(*at)) return NULL;
        pattern->type = FPL_PAWN;
        pattern->from_file = (int8_t)(*at - 'a');
        at += at[1] == 'x';
    }
    if (*at == 'x') san->marks |= MARK_CAPTURE;
    at += *at == 'x';
    if (!is_file(at[0]) || !is_rank(at[1])) return NULL;
    pattern->to = fpl_square_at(at[0] - 'a', at[1] - '1');
    at += 2;
    if (*at == '=') pattern->promotion = type_of(at[1]);
    return pattern->promotion != FPL_NO_TYPE ? at + 2 : at;
}

bool fpli_pgn_scan_plain_san(const char *text, written_move *out) {
    written_move san = {.pattern = {.from_file = ANY_LINE, .from_rank = ANY_LINE}};
    const char *at = starts_with(text, "O-O") ? scan_castling(text, &san) : scan_step(text, &san);
    if (!at) return false;
    if (*at == '+' || *at == '#') san.marks |= *at++ == '+' ? MARK_CHECK : MARK_MATE;
    if ((unsigned char)*at > ' ' && !is_one_of(*at, "){!?$")) return false;
    san.length = (uint8_t)(at - text);
    fpli_find_origins(&san);
    *out = san;
    return true;
}
