/* arguments.c - pick out the arguments that concern us, and pass on the rest as they are. */
#include "cli/terraform/arguments.h"

#include "base/disk.h"
#include "plan/inputs/cli_args.h"

static bool is_on(const struct tfh_cli_arg *flag)
{
    static const char *const untruths[] = {"0", "f", "F", "false", "FALSE", "False", NULL};
    return !tfh_str_among(flag->value, untruths);
}

static bool asks_help(const struct tfh_cli_arg *flag)
{
    return tfh_str_is(flag->name, "help") || tfh_str_is(flag->name, "h");
}

static void take_flag(struct tfh_arena *arena, struct tfh_terraform_arguments *into,
                      const struct tfh_cli_arg *flag)
{
    bool has_value = flag->value.len > 0, is_file = tfh_str_is(flag->name, "var-file");
    if (has_value && (is_file || tfh_str_is(flag->name, "var")))
        TFH_PUSH(arena, &into->variables, (struct tfh_variable_option){flag->value, is_file});
    if (tfh_str_is(flag->name, "out") &&
        (has_value || flag->words.len > 1 || tfh_str_ends(flag->words.items[0], TFH_STR("="))))
        into->out = flag->value;
    else if (has_value && tfh_str_is(flag->name, "generate-config-out"))
        into->generate_config_out = flag->value;
    else if (tfh_str_is(flag->name, "json"))
        into->wants_json = is_on(flag);
    else if (tfh_str_is(flag->name, "no-color"))
        into->wants_no_color = true;
    else if (tfh_str_is(flag->name, "detailed-exitcode"))
        into->wants_detailed_status = is_on(flag);
    else if (asks_help(flag))
        into->wants_help = true;
    else
        TFH_EACH (word, flag->words)
            TFH_PUSH(arena, &into->passed, *word);
}

struct tfh_terraform_arguments tfh_terraform_arguments_read(struct tfh_arena *arena,
                                                            struct tfh_diags *diags,
                                                            struct tfh_strs words)
{
    struct tfh_terraform_arguments arguments = {0};
    struct tfh_cli_args given = {0}, inherited = tfh_cli_args_read(&tfh_disk, arena, diags);
    tfh_cli_args_add(arena, &given, words, NULL);
    TFH_EACH (flag, inherited)
        take_flag(arena, &arguments, flag);
    TFH_EACH (flag, given) {
        if (arguments.command.ptr != NULL || asks_help(flag))
            take_flag(arena, &arguments, flag);
        else if (tfh_str_is(flag->name, "chdir") && flag->value.len > 0)
            arguments.chdir = flag->value;
        else
            arguments.command = flag->words.items[0];
    }
    return arguments;
}
