/* Completions for bash. They need nothing from the bash-completion package. */
#include "manual.h"

static const char completer[] =
    "_fairply() {\n"
    "    local title=fairply commands options choices files next=1 word=$2 before=${COMP_WORDS[COMP_CWORD - 1]}\n"
    "    [[ ${COMP_WORDS[1]} == help ]] && ((COMP_CWORD > 1)) && next=2\n"
    "    while _fairply_command \"$title\"; ((next < COMP_CWORD)) &&\n"
    "        [[ \" $commands \" == *\" ${COMP_WORDS[next]} \"* && ${COMP_WORDS[next]} ]]; do\n"
    "        title+=\" ${COMP_WORDS[next++]}\"\n"
    "    done\n"
    "    # Bash splits --name=value into three words.\n"
    "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    if ! _fairply_value \"$title $before\"; then\n"
    "        if [[ $word == -* ]]; then\n"
    "            choices=$options files=\n"
    "        elif ((next == COMP_CWORD)); then\n"
    "            choices+=$commands\n"
    "        fi\n"
    "    fi\n"
    "    [[ $files ]] && compopt -o default\n"
    "    COMPREPLY=()\n"
    "    local choice IFS=' '\n"
    "    for choice in $choices; do\n"
    "        [[ $choice != \"$word\"* ]] || COMPREPLY+=(\"$choice\")\n"
    "    done\n"
    "}\n"
    "complete -F _fairply fairply\n";

static void write_offer(FILE *out, offer offered) {
    fprintf(out, "files=%s choices='", offered.kind == OFFER_FILES ? "yes" : "");
    write_offered_words(out, offered);
    fputs("' ;;\n", out);
}

static void write_command(FILE *out, const topic *subject) {
    fprintf(out, "    '%s')\n        commands='", subject->title);
    for (const command *const *each = subject->entry->subcommands; each && *each; each++)
        fprintf(out, " %s", (*each)->name);
    fputs("'\n        options='", out);
    for (const option_spec **spec = subject->options; *spec; spec++) fprintf(out, " --%s", (*spec)->name);
    fputs("'\n        ", out);
    write_offer(out, offer_for_operands(subject));
}

static void write_values(FILE *out, const topic *subject) {
    for (const option_spec **spec = subject->options; *spec; spec++) {
        if (!(*spec)->value) continue;
        fprintf(out, "    '%s --%s'", subject->title, (*spec)->name);
        if ((*spec)->letter) fprintf(out, " | '%s -%c'", subject->title, (*spec)->letter);
        fputs(") ", out);
        write_offer(out, offer_for_option(*spec));
    }
}

void write_bash(FILE *out, const topic *program) {
    fputs("# Generated from fairply's table of commands.\n_fairply_command() {\n    case $1 in\n", out);
    for (const topic *each = program; each; each = each->next) write_command(out, each);
    fputs("    esac\n}\n\n# Fails unless the option takes a value.\n_fairply_value() {\n    case $1 in\n", out);
    for (const topic *each = program; each; each = each->next) write_values(out, each);
    fprintf(out, "    *) return 1 ;;\n    esac\n}\n\n%s", completer);
}
