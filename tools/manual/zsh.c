/* Completions for zsh: a function for each command, which hands over to its subcommand's. */
#include "manual.h"

#include <string.h>

static void write_action(FILE *out, offer offered) {
    bool is_list = offered.kind != OFFER_FILES;
    fputs(is_list ? ":(" : ":_files", out);
    write_offered_words(out, offered);
    if (is_list) fputc(')', out);
}

/* For the inside of single quotes. */
static void write_description(FILE *out, const char *text) {
    for (size_t i = 0, length = first_sentence_length(text); i < length; i++) {
        if (text[i] == '\'') fputs("'\\'", out);
        if (strchr("[]:\\", text[i])) fputc('\\', out);
        fputc(text[i] == '\n' ? ' ' : text[i], out);
    }
}

static void write_option(FILE *out, const option_spec *spec) {
    if (spec->letter)
        fprintf(out, "        '*'{-%c%s,--%s%s}'[", spec->letter, spec->value ? "+" : "", spec->name,
                spec->value ? "=" : "");
    else
        fprintf(out, "        '*--%s%s[", spec->name, spec->value ? "=" : "");
    write_description(out, spec->help);
    fputc(']', out);
    if (spec->value) {
        fputc(':', out);
        write_description(out, spec->value);
        write_action(out, offer_for_option(spec));
    }
    fputs("' \\\n", out);
}

static void write_subcommands(FILE *out, const topic *subject) {
    fputs("    local -a subcommands=(\n", out);
    for (const command *const *each = subject->entry->subcommands; *each; each++) {
        fprintf(out, "        '%s:", (*each)->name);
        write_description(out, (*each)->summary);
        fputs("'\n", out);
    }
    fprintf(out,
            "    )\n"
            "    if ((CURRENT > 2 && $+functions[_fairply:%s-$words[2]])); then\n"
            "        shift words\n"
            "        ((CURRENT--))\n"
            "        _fairply:%s-$words[1]\n"
            "        return\n"
            "    fi\n"
            "    ((CURRENT == 2)) && _describe command subcommands && failed=0\n",
            subject->page, subject->page);
}

static void write_function(FILE *out, const topic *subject) {
    fprintf(out, "_fairply:%s() {\n    local failed=1\n", subject->page);
    if (subject->entry->subcommands) write_subcommands(out, subject);
    fputs("    _arguments -s -S \\\n", out);
    for (const option_spec **spec = subject->options; *spec; spec++) write_option(out, *spec);
    if (subject->entry->operands) {
        fprintf(out, "        '*:%s", subject->entry->operands);
        write_action(out, offer_for_operands(subject));
        fputs("' \\\n", out);
    }
    fputs("        && failed=0\n    return failed\n}\n\n", out);
}

void write_zsh(FILE *out, const topic *program) {
    fputs("#compdef fairply\n# Generated from fairply's table of commands.\n\n", out);
    for (const topic *each = program; each; each = each->next) write_function(out, each);
    fputs("_fairply() {\n"
          "    if ((CURRENT > 2)) && [[ $words[2] == help ]]; then\n"
          "        shift words\n"
          "        ((CURRENT--))\n"
          "    fi\n"
          "    _fairply:fairply\n"
          "}\n\n"
          "_fairply \"$@\"\n",
          out);
}
