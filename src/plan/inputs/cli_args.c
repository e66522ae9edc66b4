/* cli_args.c - split a variable into words as a shell does, but with nothing expanded. */
#include "plan/inputs/cli_args.h"

#include "base/ascii.h"

/* False if a quote is not closed, or a backslash ends the text. */
static bool split(struct tfh_arena *arena, const char *text, struct tfh_strs *words)
{
    /* Terraform drops all that follows a shell operator. */
    while (*(text += strspn(text, " \t\r\n")) != '\0' && !tfh_is_among(*text, ";&|<>")) {
        struct tfh_buf word = {.arena = arena};
        char quote = '\0';
        for (; quote != '\0' || (*text != '\0' && !tfh_is_among(*text, " \t\r\n;&|<>")); text++) {
            bool is_escaped = *text == '\\' && quote != '\'';
            text += is_escaped;
            if (*text == '\0')
                return false;
            if (!is_escaped && *text == quote)
                quote = '\0';
            else if (!is_escaped && quote == '\0' && tfh_is_among(*text, "'\""))
                quote = *text;
            else
                tfh_buf_char(&word, *text);
        }
        TFH_PUSH(arena, words, tfh_buf_str(&word));
    }
    return true;
}

void tfh_cli_args_add(struct tfh_arena *arena, struct tfh_cli_args *args, struct tfh_strs words,
                      const char *variable)
{
    static const char *const with_value[] = {"backup",
                                             "deprecation",
                                             "exclude",
                                             "exclude-file",
                                             "generate-config-out",
                                             "invoke",
                                             "json-into",
                                             "lock-timeout",
                                             "out",
                                             "parallelism",
                                             "replace",
                                             "state",
                                             "state-out",
                                             "target",
                                             "target-file",
                                             "var",
                                             "var-file",
                                             NULL};
    for (size_t i = 0; i < words.len; i++) {
        struct tfh_str word = words.items[i];
        if (!tfh_take(&word, "--") && !tfh_take(&word, "-"))
            word = TFH_STR("");
        bool has_value = tfh_str_find(word, TFH_STR("=")) != TFH_NOT_FOUND;
        struct tfh_cli_arg arg = {
            tfh_str_cut(&word, '='), TFH_STR(""), variable, {&words.items[i], 1}};
        if (has_value) {
            arg.value = tfh_str_copy(arena, word);
        } else if (tfh_str_among(arg.name, with_value) && i + 1 < words.len) {
            arg.value = words.items[++i];
            arg.words.len++;
        }
        TFH_PUSH(arena, args, arg);
    }
}

static void read_variable(const struct tfh_fs *fs, struct tfh_arena *arena, struct tfh_diags *diags,
                          const char *variable, struct tfh_cli_args *args)
{
    const char *text = fs->variable(variable);
    struct tfh_strs words = {0};
    if (text == NULL || split(arena, text, &words))
        tfh_cli_args_add(arena, args, words, variable);
    else
        tfh_fail(diags, "Invalid environment variable",
                 "%s has a quote that is never closed, or ends in a backslash.", variable);
}

struct tfh_cli_args tfh_cli_args_read(const struct tfh_fs *fs, struct tfh_arena *arena,
                                      struct tfh_diags *diags)
{
    struct tfh_cli_args args = {0};
    read_variable(fs, arena, diags, "TF_CLI_ARGS_plan", &args);
    read_variable(fs, arena, diags, "TF_CLI_ARGS", &args);
    return args;
}
