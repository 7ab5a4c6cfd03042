/* PGN: a game as a tree of moves, a streaming reader and a writer. All text given out is UTF-8. */
#ifndef FAIRPLY_PGN_H
#define FAIRPLY_PGN_H

#include <fairply/catalog.h>
#include <fairply/clock.h>
#include <fairply/game.h>
#include <fairply/position.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A game past one of these is refused with FPL_ERROR_LIMIT. */
enum {
    FPL_PGN_MAX_GAME_BYTES = 64 << 20,
    FPL_PGN_MAX_TAG_BYTES = 1 << 20,
    FPL_PGN_MAX_TAGS = 1024,
    FPL_PGN_MAX_PLIES = 1000000,         /* nodes, variations included */
    FPL_PGN_MAX_PLY_SQUARES = 100000000, /* those plies times the squares of the board */
    FPL_PGN_MAX_NESTING = 10000
};

/* Games */

/* The strings that a game gives out live until it next changes. Text given to it that is not UTF-8 is taken for
 * Windows-1252. */
typedef struct fpl_pgn_game fpl_pgn_game;

/* A game whose main line is the position's history. Its only tags are the Variant, SetUp and FEN that it needs. */
FPL_API fpl_status fpl_pgn_game_new(fpl_pgn_game **out, const fpl_position *line, fpl_error *error);
FPL_API void fpl_pgn_game_free(fpl_pgn_game *game);

/* NULL if there is no such tag. */
FPL_API const char *fpl_pgn_game_tag(const fpl_pgn_game *game, const char *name);

/* The tags in order. False past the last. */
FPL_API bool fpl_pgn_game_tag_at(const fpl_pgn_game *game, size_t index, const char **name, const char **value);

/* NULL removes the tag, and a line break becomes a space. Setting FEN or Variant does not change the position. */
FPL_API fpl_status fpl_pgn_game_set_tag(fpl_pgn_game *game, const char *name, const char *value, fpl_error *error);

/* "1-0", "0-1", "1/2-1/2" or "*": the Result tag or, where that gives none, what followed the moves. The
 * scores 0-0, 1/2-0 and 0-1/2 stay in the tag, and are "*" here. */
FPL_API const char *fpl_pgn_game_result(const fpl_pgn_game *game);

/* The WhiteElo or BlackElo tag as a number, or 0. */
FPL_API uint32_t fpl_pgn_game_rating(const fpl_pgn_game *game, fpl_colour colour);

/* The Date tag, or else UTCDate, as the number YYYYMMDD. What is unknown or ambiguous in it is 0. */
FPL_API uint32_t fpl_pgn_game_date(const fpl_pgn_game *game);

/* How it ended, as far as the board shows, or else the Termination tag, or else the result. The name is one of
 * fpl_termination_name's, or "abandoned", "adjudication", "rules_infraction", "death", "emergency" or "other". */
FPL_API fpl_status fpl_pgn_game_ending(fpl_pgn_game *game, const char **name, fpl_error *error);

/* Records of games under the Laws */

/* The game's moves with their clocks, and all the tags below that it has values for. */
FPL_API fpl_status fpl_pgn_game_from_game(fpl_pgn_game **out, const fpl_game *game, fpl_error *error);

typedef uint32_t fpl_pgn_tag_groups;
enum {
    FPL_PGN_NAME_TAGS = 1,         /* White and Black, where the names are not the default */
    FPL_PGN_TIME_CONTROL_TAGS = 2, /* TimeControl, Delay and BronsteinDelay; at odds, WhiteTimeControl and so on */
    FPL_PGN_ENDING_TAGS = 4        /* Result, Termination and Ending */
};

/* Brings those tags of a record up to date, and removes any that no longer applies. A failure may leave some changed.
 */
FPL_API fpl_status fpl_pgn_game_set_tags_from(fpl_pgn_game *record, const fpl_game *game, fpl_pgn_tag_groups groups,
                                              fpl_error *error);

/* A side's time control as the tags give it, with no period if they give none. */
FPL_API fpl_status fpl_pgn_game_time_control(const fpl_pgn_game *game, fpl_colour colour, fpl_time_control *out,
                                             fpl_error *error);

/* The tree */

/* A move of a game and the position after it; the root is the start. A node's number holds until it is removed. */
typedef uint32_t fpl_pgn_node;
enum { FPL_PGN_NO_NODE = 0, FPL_PGN_ROOT = 1 };

/* The last node of the main line. */
FPL_API fpl_pgn_node fpl_pgn_game_end(const fpl_pgn_game *game);

/* A node's child continues its line, and that child's siblings start the variations. All four answer 0 for none. */
FPL_API fpl_pgn_node fpl_pgn_node_parent(const fpl_pgn_game *game, fpl_pgn_node node);
FPL_API fpl_pgn_node fpl_pgn_node_child(const fpl_pgn_game *game, fpl_pgn_node node);
FPL_API fpl_pgn_node fpl_pgn_node_sibling(const fpl_pgn_game *game, fpl_pgn_node node);
FPL_API fpl_move fpl_pgn_node_move(const fpl_pgn_game *game, fpl_pgn_node node);

/* The first three again, by turns. Each part of a turn is a node, and the last stands for the turn. A piece that
 * a hand receives, as in bughouse, is a part of the running turn. */
FPL_API fpl_pgn_node fpl_pgn_turn_parent(const fpl_pgn_game *game, fpl_pgn_node node);
FPL_API fpl_pgn_node fpl_pgn_turn_child(const fpl_pgn_game *game, fpl_pgn_node node);
FPL_API fpl_pgn_node fpl_pgn_turn_sibling(const fpl_pgn_game *game, fpl_pgn_node node);

/* Lends the game's one position, moved to the node and with the moves that lead there as its history. It holds until
 * the game is next passed to a call without const. The cost is the distance from the node last asked for. */
FPL_API fpl_status fpl_pgn_node_position(fpl_pgn_game *game, fpl_pgn_node node, const fpl_position **out,
                                         fpl_error *error);

/* Finds the child with that move, or adds it as the last. FPL_PASS is the null move. `child` may be NULL. */
FPL_API fpl_status fpl_pgn_node_add_move(fpl_pgn_game *game, fpl_pgn_node node, fpl_move move, fpl_pgn_node *child,
                                         fpl_error *error);

/* Makes the node its parent's first child. */
FPL_API fpl_status fpl_pgn_node_promote(fpl_pgn_game *game, fpl_pgn_node node, fpl_error *error);

/* Removing takes the node and all that follows it; truncating takes only what follows. */
FPL_API fpl_status fpl_pgn_node_remove(fpl_pgn_game *game, fpl_pgn_node node, fpl_error *error);
FPL_API fpl_status fpl_pgn_node_truncate(fpl_pgn_game *game, fpl_pgn_node node, fpl_error *error);

/* Annotations */

/* The root's comment, which opens the game, is an FPL_PGN_AFTER. */
typedef int32_t fpl_pgn_comment_side;
enum { FPL_PGN_AFTER = 0, FPL_PGN_BEFORE = 1 };

/* The empty text for none. Comments in a row are joined, and white space is one space, or "\n\n" for a blank line. */
FPL_API const char *fpl_pgn_node_comment(const fpl_pgn_game *game, fpl_pgn_node node, fpl_pgn_comment_side side);
FPL_API fpl_status fpl_pgn_node_set_comment(fpl_pgn_game *game, fpl_pgn_node node, fpl_pgn_comment_side side,
                                            const char *text, fpl_error *error);

/* Numeric annotation glyphs, 1 to 255, each at most once: `!` is 1. */
FPL_API size_t fpl_pgn_node_nags(const fpl_pgn_game *game, fpl_pgn_node node, uint8_t *out, size_t capacity);
FPL_API fpl_status fpl_pgn_node_set_nags(fpl_pgn_game *game, fpl_pgn_node node, const uint8_t *nags, size_t count,
                                         fpl_error *error);

/* A command in the comment after a move: in `[%cal Ge2e4]` the name is "cal" and the value "Ge2e4". The empty text for
 * none. Setting NULL removes it. */
FPL_API size_t fpl_pgn_node_command(const fpl_pgn_game *game, fpl_pgn_node node, const char *name, char *out,
                                    size_t capacity);
FPL_API fpl_status fpl_pgn_node_set_command(fpl_pgn_game *game, fpl_pgn_node node, const char *name, const char *value,
                                            fpl_error *error);

/* `[%clk 0:04:55.2]`. FPL_NEVER is none. */
FPL_API fpl_time fpl_pgn_node_clock(const fpl_pgn_game *game, fpl_pgn_node node);
FPL_API fpl_status fpl_pgn_node_set_clock(fpl_pgn_game *game, fpl_pgn_node node, fpl_time shown, fpl_error *error);

/* Reading */

typedef struct fpl_pgn_reader fpl_pgn_reader;

/* Gives up to `capacity` bytes, and a `length` of 0 at the end. A failure may describe itself in `error`. */
typedef fpl_status fpl_pgn_source(void *context, char *out, size_t capacity, size_t *length, fpl_error *error);

typedef uint32_t fpl_pgn_read_flags;
enum {
    FPL_PGN_STRICT = 1,        /* what the PGN standard does not allow is an error */
    FPL_PGN_SKIP_COMMENTS = 2, /* they are not kept, which is faster */
    FPL_PGN_SKIP_REVIEW = 4,   /* the only warnings are of games that may be lost or invented, which is faster */
    FPL_PGN_READ_ICCS = 8      /* a game of xiangqi's family with no Format tag is read with FPL_READ_ICCS */
};

/* What it points to must outlive the reader, and the variants must outlive the games. */
typedef struct fpl_pgn_reader_options {
    size_t size;
    fpl_allocator allocator;
    fpl_diagnostics diagnostics; /* hears of a game's warnings and its error once the game is filled in */
    const fpl_catalog *catalog;  /* for Variant tags; without one, only standard chess and Chess960 are known */
    const fpl_variant *variant;  /* of games with no Variant tag */
    const char *piece_letters;   /* of king, queen, rook, bishop and knight, if not English: "K D T L S" */
    /* Shown a game that has only its tags, perhaps more than once. False leaves the moves unread and unchecked. */
    bool (*wants_moves)(void *context, const fpl_pgn_game *game);
    void *context;
    fpl_pgn_read_flags flags;
    fpl_backend backend;
} fpl_pgn_reader_options;

/* A reader also takes shogi's KIF and CSA records, which it knows by their lines, and gives them as games with tags. It
 * holds one game's text at a time. Text in memory is borrowed until the reader is freed. */
FPL_API fpl_status fpl_pgn_reader_new(fpl_pgn_reader **out, fpl_pgn_source *read, void *context,
                                      const fpl_pgn_reader_options *options, fpl_error *error);
FPL_API fpl_status fpl_pgn_reader_from_memory(fpl_pgn_reader **out, const char *text, size_t length,
                                              const fpl_pgn_reader_options *options, fpl_error *error);
FPL_API void fpl_pgn_reader_free(fpl_pgn_reader *reader);

/* Reads the next game and replays its moves; FPL_END if there is none. `*game` is made if it is NULL and reused if not,
 * and is the caller's to free whatever the status. After a fault it holds what came before the fault, and the next call
 * reads the next game. Only FPL_ERROR_IO and FPL_ERROR_MEMORY end the input. */
FPL_API fpl_status fpl_pgn_reader_next(fpl_pgn_reader *reader, fpl_pgn_game **game, fpl_error *error);

/* Games as flat arrays. Game `i` has the main line from `moves[starts[i]]` up to `moves[starts[i + 1]]`, with an entry
 * for each part of a turn. Later releases may add fields. */
typedef struct fpl_pgn_batch {
    size_t count;
    const fpl_move *moves;
    const uint32_t *starts;
} fpl_pgn_batch;

/* As fpl_pgn_reader_next, with the same checks and messages, but for one or more games and with no tree. It is much
 * faster for plain games of chess. A game with an error or a warning is alone in its batch, and the batch is empty once
 * the input has ended. It is lent until the reader next reads. */
FPL_API fpl_status fpl_pgn_reader_next_batch(fpl_pgn_reader *reader, const fpl_pgn_batch **out, fpl_error *error);

/* Lends a game of that batch without its moves: it has the tags, the result and the start position. It holds until the
 * reader next reads or lends one, and it becomes the game last read. */
FPL_API fpl_status fpl_pgn_reader_batch_game(fpl_pgn_reader *reader, size_t index, fpl_pgn_game **out,
                                             fpl_error *error);

typedef struct fpl_pgn_place {
    uint64_t start, end;   /* in bytes of the input, from 0, without the white space around the game */
    uint64_t line, column; /* of the start, from 1 */
} fpl_pgn_place;

/* Where the game last read stands; after FPL_END, the end of the input. */
FPL_API fpl_pgn_place fpl_pgn_reader_place(const fpl_pgn_reader *reader);

/* The text at that place, whether or not the game is sound. It holds until the reader is next used, and has no zero
 * byte after it. UTF-16 has become UTF-8. It is empty for a game past FPL_PGN_MAX_GAME_BYTES. */
FPL_API const char *fpl_pgn_reader_text(const fpl_pgn_reader *reader, size_t *length);

/* Whether the game last read was not UTF-8, and so was taken for Windows-1252. */
FPL_API bool fpl_pgn_reader_assumed_windows_1252(const fpl_pgn_reader *reader);

/* The last offset at which a text can be cut in two, so that each part reads as it does in the whole; 0 if there is
 * none. The text begins at the start of a line. Threads can share a file by this. */
FPL_API size_t fpl_pgn_last_cut(const char *text, size_t length);

/* Finds the next move at or after `*end` in a line such as `1. e4 e5 2.Nf3 *`, which has no comments or variations. It
 * passes over move numbers, results and `e.p.`. The move, for fpl_move_read, is then the bytes from `*start` to `*end`.
 * False if none is left. */
FPL_API bool fpl_pgn_next_move(const char *text, size_t length, size_t *start, size_t *end);

/* Writing */

typedef uint32_t fpl_pgn_write_flags;
enum {
    FPL_PGN_LONG_ALGEBRAIC = 1,
    FPL_PGN_NO_COMMENTS = 2,
    FPL_PGN_NO_VARIATIONS = 4,
    FPL_PGN_NO_NAGS = 8,
    FPL_PGN_NO_CLOCKS = 16, /* [%clk] and [%emt] */
    /* At most one of these. A game whose variant lacks the notation is written in SAN. */
    FPL_PGN_USI = 32,
    FPL_PGN_WXF = 64, /* this and the next two also write the tags as xiangqi's programs do */
    FPL_PGN_CHINESE = 128,
    FPL_PGN_ICCS = 256,
    FPL_PGN_UCI = 512
};

/* In the standard's export format, with a blank line at the end. `length` receives the length of the whole text. */
FPL_API fpl_status fpl_pgn_game_write(const fpl_pgn_game *game, fpl_pgn_write_flags flags, char *out, size_t capacity,
                                      size_t *length, fpl_error *error);

/* The same as a KIF record in UTF-8, which has no NAGs. FPL_ERROR_VARIANT unless the game is of shogi's family, and KIF
 * can write its start and its moves. */
FPL_API fpl_status fpl_pgn_game_write_kif(const fpl_pgn_game *game, fpl_pgn_write_flags flags, char *out,
                                          size_t capacity, size_t *length, fpl_error *error);

#ifdef __cplusplus
}
#endif
#endif
