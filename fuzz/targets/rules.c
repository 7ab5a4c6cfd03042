/* Input: bytes that choose the lines of a variant file, three to a line or a piece. Few changes to a file's text leave
 * it sound, so this reaches mixtures of rules that the target `ini` does not. */
#include "support/fuzz.h"

#include <ctype.h>

enum { MOST_FILES = 8, MOST_RANKS = 7 };

/* In a line, % stands for letters, @ for squares, ^ for one square, # for a small number, ! for an ending and & for a
 * piece's moves. Braces hold words to choose from, each with a space after it. */
static const char *const lines[] = {"customPiece1 = x:&",
                                    "customPiece2 = s:&",
                                    "king = k:&",
                                    "customPiece3 = p:&",
                                    "commoner = k",
                                    "soldier = s",
                                    "shogiPawn = s",
                                    "pawnTypes = %",
                                    "promotionPawnTypes = %",
                                    "enPassantTypes = %",
                                    "promotionPieceTypes = %",
                                    "promotionRegionWhite = @",
                                    "promotionRegionBlack = @",
                                    "promotionLimit = q:#",
                                    "promotedPieceType = s:x n:q",
                                    "promotedPieceType = p:r x:k",
                                    "mandatoryPawnPromotion = false",
                                    "mandatoryPiecePromotion = true",
                                    "immobilityIllegal = true",
                                    "doubleStepRegionWhite = @",
                                    "doubleStepRegionBlack = @",
                                    "enPassantRegion = @",
                                    "soldierPromotionRank = #",
                                    "chess960 = true",
                                    "castlingRank = #",
                                    "castlingKingsideFile = #",
                                    "castlingQueensideFile = #",
                                    "castlingKingPiece = %",
                                    "castlingRookPieces = %",
                                    "pieceDrops = true",
                                    "capturesToHand = true",
                                    "dropLoop = true",
                                    "dropRegionWhite = @",
                                    "dropNoDoubled = s",
                                    "dropChecks = false",
                                    "shogiPawnDropMateIllegal = true",
                                    "firstRankPawnDrops = true",
                                    "promotionZonePawnDrops = true",
                                    "checking = false",
                                    "checkCounting = true",
                                    "mustCapture = true",
                                    "blastOnCapture = true",
                                    "flyingGeneral = true",
                                    "pass = true",
                                    "passOnStalemate = true",
                                    "checkmateValue = !",
                                    "stalemateValue = !",
                                    "nMoveRule = #",
                                    "nFoldRule = #",
                                    "perpetualCheckIllegal = true",
                                    "extinctionValue = !\nextinctionPieceTypes = %",
                                    "extinctionPieceTypes = *",
                                    "extinctionPieceCount = #",
                                    "extinctionOpponentPieceCount = #",
                                    "extinctionPseudoRoyal = true",
                                    "extinctionClaim = true",
                                    "flagPiece = %",
                                    "flagRegion = @",
                                    "flagPieceCount = #",
                                    "flagMove = true",
                                    "flagPieceSafe = true",
                                    "mobilityRegionWhiteKing = @\nmobilityRegionWhiteCustomPiece1 = @",
                                    "mobilityRegionBlackPawn = @\nmobilityRegionBlackRook = @",
                                    "circe = true",
                                    "cylinder = true",
                                    "holes = ^",
                                    "diagonalLines = @",
                                    "janggiCannon = x",
                                    "fers = s\ngating = true\ncambodianMoves = true",
                                    "gating = true\nseirawanGating = true",
                                    "tripleStepRegionWhite = @",
                                    "sittuyinPromotion = true",
                                    "promotedPieceMoves = n:&",
                                    "pieceDemotion = true",
                                    "piecePromotionOnCapture = true",
                                    "piecePromotionOnEntry = true",
                                    "castlingKingFile = #",
                                    "castlingRookQueensideFile = #",
                                    "castlingRookKingsideFile = #",
                                    "castlingDroppedPiece = true",
                                    "oppositeCastling = true",
                                    "castlingWins = Kq",
                                    "pieceDrops = true\ntwoBoards = true",
                                    "pieceDrops = true\nfreeDrops = true",
                                    "dropPromoted = true",
                                    "pieceDrops = true\nmustDrop = true",
                                    "mustDropType = %",
                                    "sittuyinRookDrop = true",
                                    "dropOppositeColoredBishop = true",
                                    "dropNoDoubled = p\ndropNoDoubledCount = #",
                                    "pieceDrops = true\nenclosingDrop = {reversi ataxx snort anyside top }",
                                    "enclosingDropStart = ^",
                                    "commoner = k\nflipEnclosedPieces = {reversi ataxx quadwrangle }",
                                    "blastImmuneTypes = %",
                                    "petrifyOnCaptureTypes = %",
                                    "petrifyBlastPieces = true",
                                    "mutuallyImmuneTypes = %",
                                    "lionTypes = %\nlionWeakTypes = p",
                                    "customPiece1 = x:KNADcaKmcabK",
                                    "bikjangRule = true",
                                    "makpongRule = true",
                                    "movesPerTurn = #",
                                    "firstTurnMoves = #",
                                    "extraMovesPerTurn = #",
                                    "repeatedEnPassant = true",
                                    "wallingRule = {arrow duck edge past static }",
                                    "wallingRegion = @",
                                    "wallOrMove = true",
                                    "stalematePieceCount = true",
                                    "shatarMateRule = true",
                                    "dupleCheck = true",
                                    "flagPieceBlockedWin = true",
                                    "impassePoints = #",
                                    "connectN = #",
                                    "connectNxN = #",
                                    "collinearN = #",
                                    "connectPieceTypes = %\nconnectValue = !",
                                    "connectRegion1White = @\nconnectRegion2White = ^",
                                    "adjudicateFullBoard = true",
                                    "materialCounting = {janggi unweighted blackdrawodds }",
                                    "countingRule = {makruk cambodian asean }",
                                    "chasingRule = axf",
                                    "moveRepetitionIllegal = true",
                                    "nMoveRuleTypes = %",
                                    "connect{Horizontal Vertical Diagonal } = false",
                                    "nFoldValue = !\nnFoldValueAbsolute = {true false }",
                                    "variantTemplate = {shogi xiangqi janggi }",
                                    "{promotionRank doubleStepRank doubleStepRankMin } = #",
                                    "{whiteFlag blackFlag whiteDropRegion blackDropRegion } = @",
                                    "pieceDrops = true\ndropOnTop = true",
                                    "pieceValue{Mg Eg } = x:#000\npieceFigures = x:camel",
                                    "promotedPieceType = {k:x r:k r:q p:x b:n }",
                                    "extinctionPieceTypes = {* k r p kq }\nextinctionPseudoRoyal = true"};

static const char *const movements[] = {"",     "W",   "fF", "nN",   "NN",  "mRcpR", "gQ",  "t[FR]", "ifmnD",
                                        "imR3", "fmW", "K2", "fceF", "ceW", "mK",    "icN", "nA",    "imfnA",
                                        "sW",   "pNN", "D",  "cB",   "caW", "mcabF", "aF"};
static const char letters[] = "pnbrqkxs";

typedef struct draft {
    int files, ranks;
    char cells[MOST_RANKS][MOST_FILES];
    buffer hands, text;
} draft;

static void add_value(draft *self, char sign, unsigned one, unsigned other) {
    buffer *text = &self->text;
    unsigned files = (unsigned)self->files, ranks = (unsigned)self->ranks;
    switch (sign) {
    case '%': buffer_printf(text, "%c%c", letters[other % 8], letters[other / 8 % 8]); break;
    case '@': buffer_printf(text, "*%u %c*", 1 + one % ranks, 'a' + other % files); break;
    case '^': buffer_printf(text, "%c%u", 'a' + other % files, 1 + one % ranks); break;
    case '#': buffer_printf(text, "%u", 1 + one % 4); break;
    case '!': buffer_add(text, one % 3 == 0 ? "win" : one % 3 == 1 ? "loss" : "draw"); break;
    case '&':
        buffer_printf(text, "%s %s", movements[one % COUNT_OF(movements)], movements[other % COUNT_OF(movements)]);
        break;
    default: buffer_add_bytes(text, &sign, 1);
    }
}

/* Gives the closing brace. */
static const char *add_word(draft *self, const char *brace, unsigned number) {
    const char *word = brace + 1;
    for (number %= 5; number > 0; number--) {
        word = strchr(word, ' ') + 1;
        if (*word == '}') word = brace + 1;
    }
    buffer_add_bytes(&self->text, word, strcspn(word, " "));
    return strchr(word, '}');
}

static void choose(draft *self, unsigned choice, unsigned one, unsigned other) {
    char letter = (char)(choice & 8 ? toupper(letters[choice % 8]) : letters[choice % 8]);
    if (choice < COUNT_OF(lines)) {
        for (const char *at = lines[choice]; *at; at++) {
            if (*at == '{')
                at = add_word(self, at, one);
            else
                add_value(self, *at, one, other);
        }
        buffer_add(&self->text, "\n");
    } else if (choice < 240) {
        self->cells[one % (unsigned)self->ranks][other % (unsigned)self->files] = letter;
    } else {
        buffer_add_bytes(&self->hands, &letter, 1);
    }
}

static void add_start(draft *self, unsigned choice) {
    static const char *const rights[] = {"KQkq", "KQkq", "BKbk", "DCdq"};
    buffer_add(&self->text, "startFen = ");
    for (int rank = self->ranks - 1; rank >= 0; rank--) {
        for (int file = 0, run = 0; file <= self->files; file++) {
            if (file < self->files && !self->cells[rank][file]) {
                run++;
                continue;
            }
            if (run > 0) buffer_printf(&self->text, "%d", run);
            if (file < self->files) buffer_add_bytes(&self->text, &self->cells[rank][file], 1);
            run = 0;
        }
        if (rank > 0) buffer_add(&self->text, "/");
    }
    if (self->hands.length > 0) buffer_printf(&self->text, "[%s]", self->hands.data);
    buffer_printf(&self->text, " w %s - 0 1\n", rights[choice % COUNT_OF(rights)]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MOST_BYTES = 120, PLIES = 24 };
    if (size == 0 || size > MOST_BYTES) return 0;
    draft self = {.files = MOST_FILES - data[0] % 5, .ranks = MOST_RANKS - data[0] / 5 % 4};
    for (int file = 0; file < self.files; file++) {
        bool is_king = file == self.files / 2;
        if (!is_king && file > 0 && file < self.files - 1) continue;
        self.cells[0][file] = is_king ? 'K' : 'R';
        self.cells[self.ranks - 1][file] = is_king ? 'k' : 'r';
    }
    self.cells[1][1] = 'P';
    self.cells[self.ranks - 2][2] = 'p';
    buffer_printf(&self.text,
                  "[odd:chess]\nmaxFile = %d\nmaxRank = %d\ncustomPiece1 = x:WN\ncustomPiece2 = s:fW\n"
                  "promotionRegionWhite = *%d\ndoubleStepRegionBlack = *%d\ncastlingKingsideFile = %d\n",
                  self.files, self.ranks, self.ranks, self.ranks - 1, self.files - 1);
    for (size_t at = 1; at + 2 < size; at += 3) choose(&self, data[at], data[at + 1], data[at + 2]);
    add_start(&self, data[0] / 20U);

    fpl_catalog *catalog = NULL;
    const fpl_variant *variant = NULL;
    fpl_error error;
    REQUIRE_OK(fpl_catalog_new(&catalog, NULL, &error), &error);
    fpl_status status = fpl_catalog_read(catalog, self.text.data, self.text.length, NULL, &error);
    if (status == FPL_OK) {
        REQUIRE_OK(fpl_catalog_find(catalog, "odd", 3, &variant, &error), &error);
        check_variant(variant, PLIES, seed_of((span){(const char *)data, size}));
    } else {
        check_refusal(status, &error, self.text.length);
    }
    fpl_catalog_free(catalog);
    buffer_free(&self.hands);
    buffer_free(&self.text);
    return 0;
}
