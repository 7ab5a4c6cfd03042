/* Completions for fish. */
#include "manual.h"

static const char conditions[] = "function __fairply_words\n"
                                 "    set -l words (commandline -opc)\n"
                                 "    test \"$words[2]\" = help; and set -e words[2]\n"
                                 "    printf '%s\\n' fairply $words[2..]\n"
                                 "end\n\n"
                                 "# Whether nothing follows this command yet.\n"
                                 "function __fairply_after\n"
                                 "    set -l words (__fairply_words)\n"
                                 "    test \"$words\" = \"$argv\"\n"
                                 "end\n\n"
                                 "# Whether the line runs this command, and none below it.\n"
                                 "function __fairply_in\n"
                                 "    set -l title\n"
                                 "    for word in (__fairply_words)\n"
                                 "        contains -- (string join -- ' ' $title $word) $__fairply_titles; or break\n"
                                 "        set -a title $word\n"
                                 "    end\n"
                                 "    test \"$title\" = \"$argv\"\n"
                                 "end\n\n"
                                 "complete -c fairply -f\n";

static void write_description(FILE *out, const char *text) {
    fputs(" -d '", out);
    for (size_t i = 0, length = first_sentence_length(text); i < length; i++) {
        if (text[i] == '\'' || text[i] == '\\') fputc('\\', out);
        fputc(text[i] == '\n' ? ' ' : text[i], out);
    }
    fputs("'\n", out);
}

static void write_offer(FILE *out, offer offered) {
    fprintf(out, " -%c -a '", offered.kind == OFFER_FILES ? 'F' : 'f');
    write_offered_words(out, offered);
    fputc('\'', out);
}

static void write_topic(FILE *out, const topic *subject) {
    fputc('\n', out);
    if (subject->parent) {
        fprintf(out, "complete -c fairply -n '__fairply_after %s' -a %s", subject->parent->title, subject->entry->name);
        write_description(out, subject->entry->summary);
    }
    offer operands = offer_for_operands(subject);
    if (operands.kind != OFFER_NOTHING) {
        fprintf(out, "complete -c fairply -n '__fairply_in %s'", subject->title);
        write_offer(out, operands);
        fputc('\n', out);
    }
    for (const option_spec **spec = subject->options; *spec; spec++) {
        fprintf(out, "complete -c fairply -n '__fairply_in %s' -l %s", subject->title, (*spec)->name);
        if ((*spec)->letter) fprintf(out, " -s %c", (*spec)->letter);
        if ((*spec)->value) {
            fputs(" -r", out);
            write_offer(out, offer_for_option(*spec));
        }
        write_description(out, (*spec)->help);
    }
}

void write_fish(FILE *out, const topic *program) {
    fputs("# Generated from fairply's table of commands.\nset -g __fairply_titles", out);
    for (const topic *each = program; each; each = each->next) fprintf(out, " '%s'", each->title);
    fprintf(out, "\n\n%s", conditions);
    for (const topic *each = program; each; each = each->next) write_topic(out, each);
}
