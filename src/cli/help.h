/* help.h - the text of --help. */
#ifndef TFH_HELP_H
#define TFH_HELP_H

#include "cli/cli.h"

void tfh_help_overview(struct tfh_buf *out, const struct tfh_command *const *commands, size_t len);
void tfh_help_command(struct tfh_buf *out, const struct tfh_command *command);

#endif
