/* options.h - read a command's options and operands from the command line. */
#ifndef TFH_OPTIONS_H
#define TFH_OPTIONS_H

#include "cli/cli.h"

struct tfh_option_list TFH_VEC(const struct tfh_option *);

/* The command's own options, then those of every command. */
struct tfh_option_list tfh_options_of(struct tfh_arena *arena, const struct tfh_command *command);
/* Such as "text, json". */
const char *tfh_format_names(struct tfh_arena *arena, unsigned formats);

/* The index of the first word after `argv[0]` that is no option of `command`, nor a value of one.
 */
int tfh_options_end(struct tfh_arena *arena, const struct tfh_command *command, int argc,
                    char **argv);
/* Fills in the options, operands and format, and reports each mistake.  `argv[0]` is skipped. */
void tfh_options_read(struct tfh_cli *cli, int argc, char **argv);

#endif
