#include "coach/board.h"
#include "coach/finding.h"

enum {
    MINOR_GAIN = 1,
    MAJOR_GAIN = 2,
    MAJOR_SWING = 300, /* centipawns that the loss of a pawn does not explain */
    RECAPTURE_PLIES = 4,
    COMPARED_PLIES = 4
};

/* A mistake is always credited with what it took. Another line answers for that only by taking back. */
static void count_debt(story *tale, coach_voice voice) {
    if (tale->start == 0) return;
    if (voice == VOICE_ALLOWED || story_capture_of(tale, story_last_square(tale), 0) <= RECAPTURE_PLIES)
        story_count_debt(tale);
}

static finding find_recapture(story *tale) {
    if (tale->given == 0 || spoils_value(&tale->debt) == 0 || tale->steps[0].victim_square != story_last_square(tale))
        return nothing;
    return (finding){.kind = PATTERN_RECAPTURE, .end = 1, .first = {tale->steps[0].victim, tale->steps[0].to}};
}

/* Where a mate is in sight, material is beside the point. */
static finding find(story *tale, const fpl_search_line *line, coach_voice voice, int least) {
    finding found = find_ending(tale, line);
    if (found.kind != PATTERN_NONE || line->mate != 0) return found;
    count_debt(tale, voice);
    found = find_gain(tale, least);
    return found.kind == PATTERN_NONE && voice != VOICE_ALLOWED && tale->is_orthodox ? find_recapture(tale) : found;
}

explanation explain_line(const fpl_position *position, const fpl_search_line *line, coach_voice voice) {
    story tale;
    finding found = {0};
    if (story_open(&tale, position, line, 0)) {
        found = find(&tale, line, voice, MAJOR_GAIN);
        if (found.kind == PATTERN_NONE || found.kind == PATTERN_RECAPTURE) found = find(&tale, line, voice, MINOR_GAIN);
    }
    explanation told = put_into_words(&tale, &found, voice);
    story_close(&tale);
    return told;
}

/* A mistake from both ends: its line, the same line as the opponent's, and the line that was better. */
typedef struct comparison {
    story played, reply, best;
} comparison;

static bool is_ending(const finding *found) {
    return found->kind != PATTERN_NONE && found->kind < PATTERN_UNDEFENDED;
}

static int material_after(const story *tale, size_t plies) {
    return story_gain(tale, 0, story_settled(tale, plies > COMPARED_PLIES ? plies : COMPARED_PLIES));
}

/* How much more material the best line has than the played one, a little after the finding. */
static int material_lost(const comparison *lines, size_t plies) {
    return material_after(&lines->best, plies) - material_after(&lines->played, plies);
}

/* What the best move would have lost as well is not the mistake's doing. */
static finding find_allowed(comparison *lines, const fpl_search_line *played, const fpl_search_line *best, int least) {
    fpl_search_line reply = {.centipawns = -played->centipawns, .mate = -played->mate};
    finding found = find(&lines->reply, &reply, VOICE_ALLOWED, least);
    if (is_ending(&found)) return best->mate < 0 && played->mate <= best->mate ? nothing : found;
    if (!lines->reply.is_orthodox) return found;
    spoils tally = story_spoils(&lines->reply, found.end);
    bool is_lost_anyway = -material_after(&lines->best, found.end) >= spoils_value(&tally);
    return is_lost_anyway || material_lost(lines, found.end) <= 0 ? nothing : found;
}

/* Nothing is missed that the played move takes too, or only puts off. */
static finding find_missed(comparison *lines, const fpl_search_line *best, int least) {
    finding found = find(&lines->best, best, VOICE_MISSED, least);
    if (found.kind == PATTERN_NONE || is_ending(&found)) return found;
    fpl_square target = lines->best.steps[0].victim_square;
    if (found.first.square == target && story_capture_of(&lines->played, target, 0) <= 2) return nothing;
    if (!lines->best.is_orthodox) return found;
    int taken = value_of(lines->played.steps[0].victim);
    if (found.kind == PATTERN_MATERIAL && taken >= story_gain(&lines->best, 0, found.end)) return nothing;
    bool is_won_anyway = material_after(&lines->played, found.end) >= story_gain(&lines->best, 0, found.end);
    return is_won_anyway || material_lost(lines, found.end) <= 0 ? nothing : found;
}

/* What ends the game comes before other draws, and those before material. */
static int weight(const story *tale, const finding *found) {
    enum { DRAW_WEIGHT = 1000, MATE_WEIGHT = 2000 };
    if (found->kind == PATTERN_NONE) return -1;
    if (found->kind == PATTERN_STALEMATE_GIVEN) return MATE_WEIGHT;
    if (is_ending(found)) return found->kind < PATTERN_STALEMATE ? MATE_WEIGHT : DRAW_WEIGHT;
    if (!tale->is_orthodox) return 0;
    if (found->kind == PATTERN_RECAPTURE) return value_of(found->first.piece);
    spoils tally = story_spoils(tale, found->end);
    return spoils_value(&tally);
}

/* A bare count of material misleads where the score shows that it was given for something. */
static finding unless_paid_for(const story *tale, finding found, int64_t swing) {
    enum { LEAST_PER_PAWN = 60, MOST_PAWNS = 4 };
    int pawns = weight(tale, &found) < MOST_PAWNS ? weight(tale, &found) : MOST_PAWNS;
    bool is_plain = tale->steps[0].victim != FPL_NO_PIECE;
    return found.kind == PATTERN_MATERIAL && !is_plain && swing < pawns * LEAST_PER_PAWN ? nothing : found;
}

static explanation compare(comparison *lines, const fpl_search_line *played, const fpl_search_line *best) {
    int64_t swing = (int64_t)best->centipawns - played->centipawns;
    int least = swing >= MAJOR_SWING ? MAJOR_GAIN : MINOR_GAIN;
    finding allowed = unless_paid_for(&lines->reply, find_allowed(lines, played, best, least), swing);
    finding missed = unless_paid_for(&lines->best, find_missed(lines, best, least), swing);
    if (weight(&lines->best, &missed) > weight(&lines->reply, &allowed))
        return put_into_words(&lines->best, &missed, VOICE_MISSED);
    return put_into_words(&lines->reply, &allowed, VOICE_ALLOWED);
}

explanation explain_mistake(const fpl_position *position, const fpl_search_line *played, const fpl_search_line *best) {
    comparison lines = {0};
    explanation told = {0};
    if (story_open(&lines.played, position, played, 0) && story_open(&lines.reply, position, played, 1) &&
        story_open(&lines.best, position, best, 0))
        told = compare(&lines, played, best);
    story_close(&lines.played);
    story_close(&lines.reply);
    story_close(&lines.best);
    return told;
}
