#include "commands/status/status.h"

#include "support/chess/given_moves.h"
#include "support/cli/notation_option.h"
#include "support/cli/report.h"

static int play_moves(const status_request *request, const arguments *given, fpl_position *position) {
    if (!request->as_json) return play_given_moves(given, position);
    move_refusal refusal;
    if (try_given_moves(given, position, &refusal) == FPL_OK) return EXIT_DONE;
    return refuse_status(request, NULL, NULL, &refusal.error);
}

static void print_status(const status_request *request, const fpl_position *position) {
#ifdef HAVE_JANSSON
    if (request->as_json) {
        print_json(json_status(request, position));
        return;
    }
#endif
    board_view view;
    view_position(&view, position, false);
    print_status_text(request, &view);
}

static int describe_moves(const status_request *request, const arguments *given) {
    fpl_position *position = NULL;
    fpl_error error;
    if (open_position(&request->choice, request->as_json ? NULL : "--fen", &position, &error) != FPL_OK)
        return refuse_status(request, NULL, "position", &error);
    int status = play_moves(request, given, position);
    if (status == EXIT_DONE) print_status(request, position);
    fpl_position_free(position);
    return status;
}

static int run_status(const arguments *given) {
    const char *pieces = option_text(given, "pieces");
    status_request request = {
        .as_json = option_given(given, "json"),
        .fen_flags = (option_given(given, "shredder") ? FPL_FEN_SHREDDER : 0U) |
                     (option_given(given, "always-en-passant") ? FPL_FEN_ALWAYS_EN_PASSANT : 0U),
    };
#ifndef HAVE_JANSSON
    if (request.as_json) return report_missing_package("JSON", "libjansson-dev");
#endif
    if (!choose_style(given, &request.look)) return EXIT_USAGE;
    if (pieces && !request.look.is_terminal && !asks_for_ascii(given)) request.look.has_unicode = true;
    int status = choose_position(given, &request.choice);
    if (status == EXIT_DONE && pieces &&
        (given->operand_count > 0 || request.choice.fen || request.choice.variant != fpl_variant_standard()))
        status = report_usage(given, "--pieces cannot go with moves, --fen or a variant");
    if (status == EXIT_DONE && !choose_notation(given, request.choice.variant, &request.notation)) status = EXIT_USAGE;
    if (status == EXIT_DONE) status = pieces ? describe_pieces(&request, pieces) : describe_moves(&request, given);
    position_choice_free(&request.choice);
    return status;
}

static const option_spec options[] = {
    {"json", 0, NULL, "Answer in JSON, refusals too."},
    {"pieces", 0, "FILE", "Take the position from a JSON list of pieces, of at most 1 MiB."},
    NOTATION_OPTION("Write moves"),
    {"shredder", 0, NULL, "Write castling rights as file letters."},
    {"always-en-passant", 0, NULL, "Write the en passant square after every double step, as the PGN standard does."},
    {0},
};

const command status_command = {
    .name = "status",
    .operands = "[MOVE...]",
    .summary = "Play moves and describe the position, or say why a move is refused.",
    .examples = "fairply status 1. e4 e5 2. Nf3\n"
                "fairply status --json --fen '4k3/8/8/8/1b6/2N5/8/4K3 w - -' Nd5\n"
                "fairply status --variant xiangqi --notation wxf C2=5 H8+7\n"
                "fairply status --pieces position.json",
    .options = {options, position_options, style_options},
    .run = run_status,
};
