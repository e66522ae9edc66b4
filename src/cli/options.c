/* options.c - the command line, with one dash or two before a name, as Terraform takes it. */
#include "cli/options.h"

static const struct tfh_option common_options[] = {
    {"format", "FORMAT", "Write the report as"},
    {"json", NULL, "The same as --format json"},
    {"color", "WHEN", "always, never or auto (default: on a terminal, unless NO_COLOR is set)"},
    {"no-color", NULL, "The same as --color never"},
    {"chdir", "DIR", "Change to DIR first"},
    {"jobs", "N", "Use N threads (default: one for each core)", 'j'},
    {"help", NULL, "Show this help", 'h'},
    {0},
};

/* In the order of enum tfh_format. */
static const char *const format_names[] = {"text",     "json",    "sarif", "github",
                                           "markdown", "compact", "junit"};

static void add_group(struct tfh_arena *arena, struct tfh_option_list *list,
                      const struct tfh_option *group)
{
    for (; group != NULL && group->name != NULL; group++)
        TFH_PUSH(arena, list, group);
}

struct tfh_option_list tfh_options_of(struct tfh_arena *arena, const struct tfh_command *command)
{
    struct tfh_option_list list = {0};
    for (size_t i = 0; i < TFH_COUNT(command->groups); i++)
        add_group(arena, &list, command->groups[i]);
    add_group(arena, &list, common_options);
    return list;
}

const char *tfh_format_names(struct tfh_arena *arena, unsigned formats)
{
    struct tfh_buf names = {.arena = arena};
    for (size_t i = 0; i < TFH_COUNT(format_names); i++)
        if (formats & 1U << i)
            tfh_buf_format(&names, "%s%s", names.len > 0 ? ", " : "", format_names[i]);
    return tfh_buf_str(&names).ptr;
}

static void choose_format(struct tfh_cli *cli, struct tfh_str name)
{
    for (size_t i = 0; i < TFH_COUNT(format_names); i++) {
        if (tfh_str_is(name, format_names[i]) && cli->command->formats & 1U << i) {
            cli->format = 1U << i;
            return;
        }
    }
    tfh_fail(cli->diags, "Unknown format", "%s has no format \"%.*s\". It writes: %s.",
             cli->command->name, TFH_ARG(name),
             tfh_format_names(cli->arena, cli->command->formats));
}

static struct tfh_str option_name(const char *word)
{
    struct tfh_str rest = tfh_str_of(word + strspn(word, "-"));
    return tfh_str_cut(&rest, '=');
}

/* Only the name is repeated: what follows "=" may be a secret. */
static void report_bad_option(struct tfh_cli *cli, struct tfh_option_list known, const char *word)
{
    struct tfh_suggestion near = {.given = option_name(word)};
    TFH_EACH (entry, known) {
        const struct tfh_option *option = *entry;
        struct tfh_str name = tfh_str_of(option->name);
        if (tfh_str_eq(near.given, name) ||
            (near.given.len == 1 && *near.given.ptr == option->letter)) {
            tfh_fail(cli->diags, "Invalid option", "--%s takes %s.", option->name,
                     option->value != NULL ? option->value : "no value");
            return;
        }
        tfh_suggest(&near, name);
        if (near.best.len == 0 && tfh_str_starts(name, near.given))
            near = (struct tfh_suggestion){near.given, name, name.len};
    }
    if (near.best.len > 0)
        near.best = tfh_format(cli->arena, "--%.*s", TFH_ARG(near.best));
    tfh_fail(cli->diags, "Unknown option", "%s has no option \"%.*s\".%s See \"tfhush %s --help\".",
             cli->command->name, (int)strcspn(word, "="), word,
             tfh_suggestion_text(cli->arena, &near), cli->command->name);
}

/* An abbreviation is refused, so that a new option never changes what a script means. */
static const struct tfh_option *find_option(struct tfh_option_list known, struct tfh_str name)
{
    TFH_EACH (option, known)
        if (tfh_str_is(name, (*option)->name) || (name.len == 1 && *name.ptr == (*option)->letter))
            return *option;
    return NULL;
}

static void take_option(struct tfh_cli *cli, const struct tfh_option *option, const char *value)
{
    struct tfh_given given = {option, tfh_str_of(value != NULL ? value : "")};
    TFH_PUSH(cli->arena, &cli->options, given);
    if (strcmp(option->name, "format") == 0)
        choose_format(cli, given.value);
    else if (strcmp(option->name, "json") == 0)
        choose_format(cli, TFH_STR("json"));
}

static void check_operands(struct tfh_cli *cli)
{
    const struct tfh_command *command = cli->command;
    bool too_few = cli->operands.len < command->min_operands;
    if (too_few || cli->operands.len > command->max_operands)
        tfh_fail(cli->diags, too_few ? "Missing operand" : "Too many operands",
                 "Usage: tfhush %s [OPTION...] %s", command->name, command->operands);
}

/* Standard input, "-", is one, and so is an expression such as `-1 + 2`. */
static bool is_operand(const char *word)
{
    return word[0] != '-' || strchr("0123456789( ", word[1]) != NULL;
}

/* Reads the option at `**words`, and moves on to its value if that is the next word.  getopt would
 * do, but musl's and glibc's disagree about words with one dash. */
static bool read_option(struct tfh_cli *cli, struct tfh_option_list known, char ***words,
                        char **end)
{
    const char *word = **words, *value = strchr(word, '=');
    const struct tfh_option *option = find_option(known, option_name(word));
    if (option != NULL) {
        value = value != NULL ? value + 1 : NULL;
    } else {
        /* Letters may run together, and the last may have its value attached: -rj4. */
        for (value = word + 1;; take_option(cli, option, NULL)) {
            option = find_option(known, (struct tfh_str){value++, 1});
            if (option == NULL || option->value != NULL || *value == '\0')
                break;
        }
        if (option == NULL)
            return false;
        value = *value != '\0' ? value : NULL;
    }
    if (option->value != NULL && value == NULL && *words + 1 < end)
        value = *++*words;
    if ((option->value == NULL) != (value == NULL))
        return false;
    take_option(cli, option, value);
    return true;
}

int tfh_options_end(struct tfh_arena *arena, const struct tfh_command *command, int argc,
                    char **argv)
{
    struct tfh_diags unheard = {.arena = arena};
    struct tfh_cli trial = {arena, command, .diags = &unheard};
    struct tfh_option_list known = tfh_options_of(arena, command);
    char **word = argv + 1;
    for (; word < argv + argc && !is_operand(*word); word++)
        read_option(&trial, known, &word, argv + argc);
    return (int)(word - argv);
}

void tfh_options_read(struct tfh_cli *cli, int argc, char **argv)
{
    struct tfh_option_list known = tfh_options_of(cli->arena, cli->command);
    bool are_options_over = false;
    for (char **word = argv + 1; word < argv + argc; word++) {
        const char *first = *word;
        if (are_options_over || is_operand(first))
            TFH_PUSH(cli->arena, &cli->operands, tfh_str_of(first));
        else if (strcmp(first, "--") == 0)
            are_options_over = true;
        else if (!read_option(cli, known, &word, argv + argc))
            report_bad_option(cli, known, first);
    }
    if (cli->diags->len == 0 && !tfh_cli_has(cli, "help"))
        check_operands(cli);
}
