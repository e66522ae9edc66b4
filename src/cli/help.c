/* help.c - help, written from the tables that the commands are run from. */
#include "cli/help.h"

#include "cli/options.h"

void tfh_help_overview(struct tfh_buf *out, const struct tfh_command *const *commands, size_t len)
{
    tfh_buf_text(out, "Usage: tfhush COMMAND [OPTION...] [OPERAND...]\n\n"
                      "Shows what Terraform and OpenTofu lifecycle rules really do, with no init,\n"
                      "provider or credentials.\n\nCommands:\n");
    for (size_t i = 0; i < len; i++)
        tfh_buf_format(out, "  %-12s %s\n", commands[i]->name, commands[i]->summary);
    tfh_buf_text(out,
                 "\nSee \"tfhush COMMAND --help\", \"tfhush --version\" and \"man tfhush\".\n");
}

static void describe_option(struct tfh_buf *out, const struct tfh_command *command,
                            const struct tfh_option *option)
{
    const char *letter =
        option->letter != '\0' ? tfh_format(out->arena, "-%c,", option->letter).ptr : "";
    const char *name =
        tfh_format(out->arena, "--%s %s", option->name, option->value != NULL ? option->value : "")
            .ptr;
    tfh_buf_format(out, "  %-3s %-23s %s", letter, name, option->help);
    if (strcmp(option->name, "format") == 0)
        tfh_buf_format(out, ": %s", tfh_format_names(out->arena, command->formats));
    tfh_buf_char(out, '\n');
}

void tfh_help_command(struct tfh_buf *out, const struct tfh_command *command)
{
    tfh_buf_format(out,
                   command->is_wrapper ? "Usage: tfhush [OPTION...] %s %s\n\n%s.\n\nOptions:\n"
                                       : "Usage: tfhush %s [OPTION...] %s\n\n%s.\n\nOptions:\n",
                   command->name, command->operands, command->summary);
    struct tfh_option_list options = tfh_options_of(out->arena, command);
    TFH_EACH (option, options)
        describe_option(out, command, *option);
    tfh_buf_format(out, "\nExample:\n  %s\n", command->example);
}
