/* Input: a PGN file. The commands must say the same of it with an index as without, and the same again once the index
 * is damaged. An index that is damaged and then given true checksums may mislead them, but must do no other harm. */
#include "support/cli/command.h"
#include "support/files/files.h"
#include "support/fuzz.h"
#include "support/index/format.h"
#include "support/index/page_file.h"

#include <fcntl.h>
#include <unistd.h>

#ifdef FPLI_SANITIZED
#include <sanitizer/common_interface_defs.h>
#endif

typedef struct trial {
    buffer games, index, said; /* paths */
    buffer fen, variant;       /* of a position in the games */
    uint64_t seed;
} trial;

static size_t below(trial *self, size_t limit) {
    self->seed = self->seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(self->seed >> 33) % limit;
}

/* Adds all that a command prints but its warnings about the index, and its exit status. */
static void run(const trial *self, const char *const *words, buffer *out) {
    const char *line[16] = {"fairply", "pgn", words[0], self->games.data, "--threads", "1"};
    int count = 6;
    while (*++words) line[count++] = *words;
    int kept[] = {dup(STDOUT_FILENO), dup(STDERR_FILENO)};
    int said = open(self->said.data, O_WRONLY | O_CREAT | O_TRUNC, 0600);
#ifdef FPLI_SANITIZED
    __sanitizer_set_report_fd((void *)(intptr_t)kept[1]); /* NOLINT(performance-no-int-to-ptr) */
#endif
    dup2(said, STDOUT_FILENO);
    dup2(said, STDERR_FILENO);
    optind = 0; /* starts getopt anew */
    int status = run_command_line(count, (char **)(void *)line);
    fflush(stdout);
    dup2(kept[0], STDOUT_FILENO);
    dup2(kept[1], STDERR_FILENO);
#ifdef FPLI_SANITIZED
    __sanitizer_set_report_fd((void *)STDERR_FILENO); /* NOLINT(performance-no-int-to-ptr) */
#endif
    close(kept[0]), close(kept[1]), close(said);
    buffer text = {0};
    REQUIRE(read_file(self->said.data, 16 << 20, &text, &(fpl_error){0}) == FPL_OK);
    for (span rest = {buffer_text(&text), text.length}; rest.length > 0;) {
        span printed = next_line(&rest);
        const char *warning = "fairply: warning: ";
        if (strncmp(printed.text, warning, strlen(warning)) != 0)
            buffer_printf(out, "%.*s\n", (int)printed.length, printed.text);
    }
    buffer_printf(out, "status %d\n", status);
    buffer_free(&text);
}

static buffer answers(const trial *self) {
    const char *fen = self->fen.data;
    const char *variant = self->variant.data;
    buffer out = {0};
    run(self, CHOICES("stats", "--depth", "3", "--top", "2"), &out);
    run(self, CHOICES("stats", "--depth", "2", "--fen", fen, "--variant", variant), &out);
    run(self, CHOICES("export", "--fen", fen, "--variant", variant), &out);
    run(self, CHOICES("filter", "--fen", fen, "--variant", variant, "--tag", "Event"), &out);
    return out;
}

static void require_answers(const trial *self, const buffer *expected) {
    buffer given = answers(self);
    REQUIRE_SAME(given.data, expected->data);
    buffer_free(&given);
}

/* Each position of a sound game's main line has the same chance. */
static void choose_position(trial *self, span text) {
    fpl_pgn_reader_options options = {.size = sizeof options, .catalog = shared_catalog()};
    fpl_pgn_reader *reader = NULL;
    fpl_pgn_game *game = NULL;
    REQUIRE(fpl_pgn_reader_from_memory(&reader, text.text, text.length, &options, NULL) == FPL_OK);
    buffer_add(&self->fen, fpl_variant_start_fen(fpl_variant_standard()));
    buffer_add(&self->variant, "standard");
    size_t seen = 0;
    for (fpl_status status; (status = fpl_pgn_reader_next(reader, &game, NULL)) != FPL_END;) {
        for (fpl_pgn_node node = FPL_PGN_ROOT; status == FPL_OK && node; node = fpl_pgn_node_child(game, node)) {
            if (below(self, ++seen) > 0) continue;
            buffer_clear(&self->fen);
            buffer_clear(&self->variant);
            add_fen(&self->fen, position_at(game, node), 0);
            buffer_add(&self->variant, fpl_variant_name(variant_of(game)));
        }
    }
    if (below(self, 4) == 0) self->fen.data[strcspn(self->fen.data, " ") + 2] = '\0'; /* only the pieces count */
    fpl_pgn_game_free(game);
    fpl_pgn_reader_free(reader);
}

static void write_file(const buffer *path, const char *bytes, size_t length) {
    FILE *file = fopen(path->data, "wb");
    REQUIRE(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

static void mend_checksums(buffer *index) {
    index_prefix prefix;
    memcpy(&prefix, index->data, sizeof prefix);
    for (size_t at = 0; at < index->length; at += PAGE_BYTES) {
        size_t content = (index->length - at < PAGE_BYTES ? index->length - at : PAGE_BYTES) - sizeof(uint64_t);
        uint64_t sum = checksum_of(prefix.seed + at / PAGE_BYTES, index->data + at, content);
        memcpy(index->data + at + content, &sum, sizeof sum);
    }
}

static void try_damage(trial *self, const buffer *sound, const buffer *expected) {
    buffer index = {0};
    buffer_add_bytes(&index, sound->data, sound->length);
    ((uint8_t *)index.data)[below(self, index.length)] ^= (uint8_t)(1 + below(self, 255));
    write_file(&self->index, index.data, below(self, 8) == 0 ? below(self, index.length) : index.length);
    require_answers(self, expected);
    mend_checksums(&index);
    write_file(&self->index, index.data, index.length);
    buffer misled = answers(self);
    buffer_free(&misled);
    buffer_free(&index);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    span text = {(const char *)data, size};
    char folder[] = "/tmp/fairply-fuzz-XXXXXX";
    REQUIRE(mkdtemp(folder) && setenv("FAIRPLY_OPENINGS", "", 1) == 0);
    trial self = {.seed = seed_of(text)};
    buffer_printf(&self.games, "%s/games.pgn", folder);
    buffer_printf(&self.index, "%s" INDEX_ENDING, self.games.data);
    buffer_printf(&self.said, "%s/said", folder);
    write_file(&self.games, text.text, text.length);
    choose_position(&self, text);
    buffer expected = answers(&self);
    buffer ignored = {0};
    buffer index = {0};
    run(&self, CHOICES("index", "--variant", below(&self, 2) ? self.variant.data : "standard"), &ignored);
    require_answers(&self, &expected);
    if (read_file(self.index.data, 16 << 20, &index, &(fpl_error){0}) == FPL_OK) try_damage(&self, &index, &expected);
    buffer *const owned[] = {&self.games,   &self.index, &self.said, &self.fen,
                             &self.variant, &expected,   &ignored,   &index};
    for (size_t i = 0; i < 3; i++) unlink(owned[i]->data);
    rmdir(folder);
    for (size_t i = 0; i < COUNT_OF(owned); i++) buffer_free(owned[i]);
    return 0;
}
