#ifndef APP_CLI_HELP_H
#define APP_CLI_HELP_H

#include "cli/command.h"

void print_help(const command *topic, const char *title);

#endif
