/* in_broken.c - go through a broken file by lines, and hide the values that are not surely
 * harmless. */
#include "secrets/quotes/in_broken.h"

#include "base/ascii.h"
#include "schema/address.h"
#include "secrets/signs.h"
#include "syntax/tree.h"

enum secrecy {
    HARMLESS,
    IF_TEXT, /* nothing says, so quoted text is hidden and other expressions are not */
    SECRET
};

struct line_reader {
    struct tfh_arena *arena;
    struct tfh_catalog *catalog;
    const struct tfh_rules *rules;
    struct tfh_source *source;

    bool is_in_block;
    const struct tfh_shape *shape; /* of that top-level block, or NULL */
    enum secrecy secrecy;          /* of the latest argument */

    bool is_in_secret; /* a hidden value may go on in the next line */
    size_t indent;     /* of the line that it started on */
    struct tfh_str heredoc;
};

static const char *const language_words[] = {"alias",
                                             "condition",
                                             "count",
                                             "create_before_destroy",
                                             "depends_on",
                                             "description",
                                             "ephemeral",
                                             "error_message",
                                             "from",
                                             "ignore_changes",
                                             "nullable",
                                             "prevent_destroy",
                                             "provider",
                                             "providers",
                                             "region",
                                             "replace_triggered_by",
                                             "required_version",
                                             "sensitive",
                                             "source",
                                             "to",
                                             "type",
                                             "version",
                                             NULL};

static struct tfh_str after(struct tfh_str text, const char *bytes)
{
    while (text.len > 0 && tfh_is_among(text.ptr[0], bytes))
        text = tfh_str_slice(text, 1, text.len);
    return text;
}

static bool starts_with_one_of(struct tfh_str text, const char *bytes)
{
    return text.len > 0 && tfh_is_among(text.ptr[0], bytes);
}

/* Curly quotes are not ASCII, and a heredoc starts with "<". */
static bool holds_text(struct tfh_str line)
{
    for (size_t i = 0; i < line.len; i++)
        if (tfh_is_among(line.ptr[i], "\"'`<") || (unsigned char)line.ptr[i] >= 0x80)
            return true;
    return false;
}

static void hide(struct line_reader *reader, struct tfh_str text)
{
    uint32_t start = (uint32_t)(text.ptr - reader->source->text.ptr);
    TFH_PUSH(reader->arena, &reader->source->secrets,
             (struct tfh_span){start, start + (uint32_t)text.len});
}

/* Counts the members of that name at any depth, and notes in `*flags` all that they have. */
static size_t find_members(const struct tfh_shape *shape, struct tfh_str name, unsigned *flags)
{
    size_t count = 0;
    TFH_EACH (member, *shape) {
        if (tfh_str_eq(member->name, name)) {
            *flags |= member->flags;
            count++;
        }
        if (member->shape != NULL && count == 0)
            count += find_members(member->shape, name, flags);
        else if (member->shape != NULL && member->shape->deep_flags & TFH_MEMBER_SENSITIVE)
            find_members(member->shape, name, flags);
    }
    return count;
}

static bool is_hidden_by_rule(const struct tfh_rules *rules, struct tfh_str name)
{
    TFH_EACH (rule, rules->rules)
        TFH_EACH (path, rule->paths)
            if ((path->effect == TFH_EFFECT_HIDE || path->effect == TFH_EFFECT_WRITE_ONLY) &&
                (path->path.len == 0 || tfh_str_eq(path->path.items[0].text, name)))
                return true;
    return false;
}

static enum secrecy secrecy_of(const struct line_reader *reader, struct tfh_str name)
{
    unsigned flags = 0;
    bool is_member = reader->shape != NULL && find_members(reader->shape, name, &flags) > 0;
    if (flags & (TFH_MEMBER_SENSITIVE | TFH_MEMBER_WRITE_ONLY) || tfh_sounds_secret(name) ||
        (reader->rules != NULL && is_hidden_by_rule(reader->rules, name)))
        return SECRET;
    return is_member || !reader->is_in_block || tfh_str_among(name, language_words) ? HARMLESS
                                                                                    : IF_TEXT;
}

/* With no sound module to ask, the type's prefix names its provider. */
static const struct tfh_shape *shape_of(const struct line_reader *reader, enum tfh_mode mode,
                                        struct tfh_str type)
{
    struct tfh_str rest = type;
    struct tfh_provider_need need = {tfh_provider_source(reader->arena, tfh_str_cut(&rest, '_'))};
    if (reader->catalog == NULL || need.source.len == 0)
        return NULL;
    const struct tfh_provider *provider =
        tfh_catalog_choose(reader->catalog, reader->arena, &(struct tfh_diags){reader->arena}, need)
            .provider;
    const struct tfh_resource_schema *schema =
        provider != NULL ? tfh_provider_schema(provider, mode, type) : NULL;
    return schema != NULL ? schema->shape : NULL;
}

/* If `*line` starts a top-level block, this leaves in it what follows the brace. */
static bool take_header(struct line_reader *reader, struct tfh_str *line)
{
    static const char *const words[] = {"action",  "check",    "data",      "ephemeral", "import",
                                        "locals",  "module",   "moved",     "output",    "provider",
                                        "removed", "resource", "terraform", "variable",  NULL};
    struct tfh_str rest = *line, word = tfh_take_identifier(&rest), label = after(rest, " \t\"");
    if (!tfh_str_among(word, words) || !starts_with_one_of(rest, " \t\"{") ||
        starts_with_one_of(label, "=:"))
        return false;
    bool is_data = tfh_str_is(word, "data");
    reader->shape = is_data || tfh_str_is(word, "resource")
                        ? shape_of(reader, is_data ? TFH_MODE_DATA : TFH_MODE_MANAGED,
                                   tfh_take_identifier(&label))
                        : NULL;
    reader->is_in_block = true;
    reader->is_in_secret = false;
    reader->secrecy = HARMLESS;
    size_t brace = tfh_str_find(*line, TFH_STR("{"));
    if (brace != TFH_NOT_FOUND)
        *line = tfh_str_slice(*line, brace + 1, line->len);
    return true;
}

/* Only a line that is laid out like the next item ends a hidden value: the rest may be its text. */
static bool ends_secret(const struct line_reader *reader, struct tfh_str line)
{
    struct tfh_str rest = after(line, " \t");
    size_t indent = line.len - rest.len;
    if (after(rest, "}]), \t").len == 0)
        return rest.len > 0 && indent <= reader->indent;
    return indent == reader->indent && tfh_take_identifier(&rest).len > 0 &&
           starts_with_one_of(rest, " ") && starts_with_one_of(after(rest, " "), "={");
}

/* The first value in `line` that must be hidden, to the end of the line.  It may be empty. */
static struct tfh_str secret_in(struct line_reader *reader, struct tfh_str line)
{
    bool is_first = true, sets_any = false;
    for (struct tfh_str rest = line; rest.len > 0;) {
        bool is_quoted = rest.ptr > line.ptr && rest.ptr[-1] == '"';
        struct tfh_str name = tfh_take_identifier(&rest),
                       sign = after(rest, is_quoted ? "\" \t" : " \t");
        if (name.len == 0) {
            rest = tfh_str_slice(rest, 1, rest.len);
            continue;
        }
        bool is_set = starts_with_one_of(sign, "=:") && !tfh_str_starts(sign, TFH_STR("=="));
        bool lacks_sign =
            is_first && !is_quoted && sign.ptr > rest.ptr && !tfh_str_ends(line, TFH_STR("{"));
        enum secrecy secrecy = is_set || lacks_sign ? secrecy_of(reader, name) : HARMLESS;
        struct tfh_str value = after(sign, "=: \t");
        if (secrecy == SECRET ||
            (secrecy == IF_TEXT && is_set && (!is_quoted || is_first) && holds_text(value)))
            return value;
        is_set &= !is_quoted || starts_with_one_of(rest, "\"");
        if (is_set && !sets_any)
            reader->secrecy = secrecy;
        sets_any |= is_set;
        is_first = false;
    }
    bool is_text = !sets_any && reader->secrecy == IF_TEXT && holds_text(line) &&
                   !tfh_str_ends(line, TFH_STR("{"));
    return is_text ? after(line, " \t") : (struct tfh_str){0};
}

static void read_line(struct line_reader *reader, struct tfh_str line)
{
    struct tfh_str text = after(line, " \t");
    if (reader->heredoc.len > 0) {
        if (tfh_str_eq(text, reader->heredoc))
            reader->heredoc.len = 0;
        else
            hide(reader, text);
        return;
    }
    size_t indent = line.len - text.len;
    if (!take_header(reader, &line) && reader->is_in_secret && !ends_secret(reader, line)) {
        hide(reader, text);
        return;
    }
    struct tfh_str secret = secret_in(reader, line);
    reader->is_in_secret = secret.ptr != NULL;
    if (!reader->is_in_secret)
        return;
    reader->indent = indent;
    size_t opener = tfh_str_find(secret, TFH_STR("<<"));
    struct tfh_str rest = after(
        tfh_str_slice(secret, opener != TFH_NOT_FOUND ? opener : secret.len, secret.len), "<-");
    struct tfh_str marker = tfh_take_identifier(&rest);
    if (rest.len == 0)
        reader->heredoc = marker;
    if (reader->heredoc.len == 0 || opener > 0)
        hide(reader, secret);
}

/* JSON has no headers to go by, so only a line's first key and its punctuation are shown. */
static void read_json_line(struct line_reader *reader, struct tfh_str line)
{
    struct tfh_str value = after(line, " \t{}[],"), rest = after(value, "\"");
    if (tfh_take_identifier(&rest).len > 0 && tfh_take(&rest, "\"") &&
        starts_with_one_of(after(rest, " "), ":"))
        value = after(rest, " \t:{}[],");
    hide(reader, value);
}

void tfh_broken_find_secrets(struct tfh_arena *arena, struct tfh_catalog *catalog,
                             const struct tfh_rules *rules, struct tfh_source *source)
{
    struct line_reader reader = {arena, catalog, rules, source};
    struct tfh_str rest = tfh_str_slice(source->text, tfh_source_start(source), source->text.len);
    while (rest.len > 0) {
        struct tfh_str line = tfh_str_cut(&rest, '\n');
        while (line.len > 0 && tfh_is_among(line.ptr[line.len - 1], " \t\r"))
            line.len--;
        (tfh_source_is_json(source) ? read_json_line : read_line)(&reader, line);
    }
}
