/* Writes files of weights as strings in C, which compile far faster than lists of numbers.
 * usage: embed_weights OUTPUT.c FILE... */
#include <stdio.h>
#include <stdlib.h>

static int embed(FILE *out, const char *path, int number) {
    FILE *in = fopen(path, "rb");
    if (!in) return EXIT_FAILURE;
    fprintf(out, "static const uint8_t weights_%d[] = \"", number);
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
    for (int i = 2; i < count; i++) fprintf(out, "{weights_%d, sizeof weights_%d - 1},\n", i, i);
    fputs("{NULL, 0}};\n", out);
    return ferror(out) | fclose(out) ? EXIT_FAILURE : status;
}
