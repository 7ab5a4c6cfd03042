/* Writes files of weights as strings in C, which compile far faster than lists of numbers.
 * usage: embed_weights OUTPUT.c FILE... */
#include <stdio.h>
#include <stdlib.h>

/* A file ends with its rows and a checksum. It gets a margin in front, so that the rows keep to cache lines. */
enum { CACHE_LINE = 64, CHECKSUM_BYTES = 8 };

static int embed(FILE *out, const char *path, int number) {
    FILE *in = fopen(path, "rb");
    if (!in) return EXIT_FAILURE;
    int margin = fseek(in, 0, SEEK_END) == 0 ? CACHE_LINE - (int)((ftell(in) - CHECKSUM_BYTES) % CACHE_LINE) : 0;
    if (fseek(in, 0, SEEK_SET) != 0) return fclose(in), EXIT_FAILURE;
    fprintf(out, "enum { MARGIN_%d = %d };\n", number, margin);
    fprintf(out, "static _Alignas(%d) const uint8_t weights_%d[] = \"%*s", CACHE_LINE, number, margin, "");
    for (int byte, count = 1; (byte = getc(in)) != EOF; count++)
        fprintf(out, "\\%o%s", (unsigned)byte, count % 512 ? "" : "\"\n\"");
    fputs("\";\n", out);
    return ferror(in) | fclose(in) ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int count, char **words) {
    FILE *out = count > 1 ? fopen(words[1], "w") : NULL;
    if (!out) return EXIT_FAILURE;
    int status = EXIT_SUCCESS;
    fputs("#include \"eval/weights.h\"\n", out);
    for (int i = 2; i < count && status == EXIT_SUCCESS; i++)
        if ((status = embed(out, words[i], i)) != EXIT_SUCCESS) perror(words[i]);
    fputs("const weights_file fpli_built_in_weights[] = {\n", out);
    for (int i = 2; i < count; i++)
        fprintf(out, "{weights_%d + MARGIN_%d, sizeof weights_%d - MARGIN_%d - 1},\n", i, i, i, i);
    fputs("{NULL, 0}};\n", out);
    return ferror(out) | fclose(out) ? EXIT_FAILURE : status;
}
