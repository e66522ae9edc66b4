/* options.c - the command line, with one dash or two before a name, as Terraform takes it. */
#include "cli/options.h"

#include <getopt.h>

#define FIRST_OPTION_CODE 256
#define OPERAND_CODE 1

static const struct tfh_option common_options[] = {
    {"format", "FORMAT", "Write the report as"},
    {"json", NULL, "The same as --format json"},
    {"no-color", NULL, "Use no colour; setting NO_COLOR does the same"},
    {"chdir", "DIR", "Change to DIR first"},
    {"jobs", "N", "Use N threads (default: one for each core)", 'j'},
    {"help", NULL, "Show this help", 'h'},
    {0},
};

/* In the order of enum tfh_format. */
static const char *const format_names[] = {"text", "json", "sarif", "github", "markdown"};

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
static const struct tfh_option *option_for(struct tfh_option_list known, int code, const char *word)
{
    struct tfh_str name = option_name(word);
    for (size_t i = 0; i < known.len; i++) {
        const struct tfh_option *option = known.items[i];
        if (code == option->letter ||
            (code == FIRST_OPTION_CODE + (int)i && tfh_str_is(name, option->name)))
            return option;
    }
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

/* Such as the expression `-1 + 2`. */
static bool is_dashed_operand(const char *word)
{
    return word[0] == '-' && word[1] != '\0' && strchr("0123456789( ", word[1]) != NULL;
}

void tfh_options_read(struct tfh_cli *cli, int argc, char **argv)
{
    struct tfh_option_list known = tfh_options_of(cli->arena, cli->command);
    struct option *table = TFH_ZEROS(cli->arena, struct option, known.len + 1);
    struct tfh_buf letters = {.arena = cli->arena};
    tfh_buf_text(&letters, "-:"); /* keep operands in their place, and print nothing */
    for (size_t i = 0; i < known.len; i++) {
        const struct tfh_option *option = known.items[i];
        table[i] =
            (struct option){option->name, option->value != NULL, NULL, FIRST_OPTION_CODE + (int)i};
        if (option->letter != '\0')
            tfh_buf_format(&letters, "%c%s", option->letter, option->value != NULL ? ":" : "");
    }

    while (optind < argc) {
        const char *word = argv[optind];
        if (is_dashed_operand(word)) {
            TFH_PUSH(cli->arena, &cli->operands, tfh_str_of(argv[optind++]));
            continue;
        }
        int code = getopt_long_only(argc, argv, tfh_buf_str(&letters).ptr, table, NULL);
        if (code == -1)
            break;
        const struct tfh_option *option = option_for(known, code, word);
        if (code == OPERAND_CODE)
            TFH_PUSH(cli->arena, &cli->operands, tfh_str_of(word));
        else if (option != NULL)
            take_option(cli, option, optarg);
        else
            report_bad_option(cli, known, word);
    }
    for (int i = optind; i < argc; i++)
        TFH_PUSH(cli->arena, &cli->operands, tfh_str_of(argv[i]));
    if (cli->diags->len == 0 && !tfh_cli_has(cli, "help"))
        check_operands(cli);
}
