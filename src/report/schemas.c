/* schemas.c - print releases of providers, and the schema of one type. */
#include "report/schemas.h"

#include "report/escape.h"
#include "value/value_json.h"

#define FLAG_WORD(name, word) {word, TFH_MEMBER_##name},

static const struct {
    const char *word;
    unsigned bit;
} flags[] = {TFH_SCHEMA_FLAGS(FLAG_WORD){"unmeasured", TFH_MEMBER_UNMEASURED}};
static const char *const origin_words[] = {"bundled", "imported", "given"};
static const char *const mode_words[] = {"resource", "data", "ephemeral", "provider"};
static const char *const form_words[] = {"attribute", "nested", "block"};

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static void add_padded(struct tfh_buf *out, struct tfh_str text, size_t width)
{
    tfh_escape_terminal(out, text);
    tfh_buf_repeat(out, ' ', width - text.len + 2);
}

void tfh_report_releases(struct tfh_buf *out, struct tfh_providers releases)
{
    size_t source_width = strlen("PROVIDER"), version_width = strlen("VERSION");
    TFH_EACH (release, releases) {
        source_width = larger(source_width, (*release)->source.len);
        version_width = larger(version_width, tfh_provider_version_text(*release).len);
    }
    add_padded(out, TFH_STR("PROVIDER"), source_width);
    add_padded(out, TFH_STR("VERSION"), version_width);
    tfh_buf_text(out, "FROM      RESOURCES  DATA  EPHEMERAL  WITH FACTS\n");
    TFH_EACH (item, releases) {
        const struct tfh_provider *release = *item;
        size_t n_types = tfh_provider_count(release, TFH_MODE_MANAGED);
        size_t n_measured = tfh_provider_count_measured(release);
        add_padded(out, release->source, source_width);
        add_padded(out, tfh_provider_version_text(release), version_width);
        tfh_buf_format(out, "%-8s  %9zu  %4zu  %9zu  %4zu  %3zu%%\n", origin_words[release->origin],
                       n_types, tfh_provider_count(release, TFH_MODE_DATA),
                       tfh_provider_count(release, TFH_MODE_EPHEMERAL), n_measured,
                       100 * n_measured / larger(n_types, 1));
    }
}

static void write_release(struct tfh_json_writer *json, const struct tfh_provider *release)
{
    tfh_write_string(tfh_write_key(json, "source"), release->source);
    tfh_write_string_or_null(tfh_write_key(json, "version"), release->version);
    tfh_write_text(tfh_write_key(json, "origin"), origin_words[release->origin]);
}

void tfh_report_releases_json(struct tfh_json_writer *json, struct tfh_providers releases)
{
    static const char *const keys[] = {"resources", "data_sources", "ephemeral_resources"};
    tfh_write_open(tfh_write_key(json, "providers"), '[');
    TFH_EACH (release, releases) {
        tfh_write_open(json, '{');
        write_release(json, *release);
        for (size_t mode = 0; mode < TFH_COUNT(keys); mode++)
            tfh_write_integer(tfh_write_key(json, keys[mode]),
                              (int64_t)tfh_provider_count(*release, (enum tfh_mode)mode));
        tfh_write_integer(tfh_write_key(json, "resources_with_facts"),
                          (int64_t)tfh_provider_count_measured(*release));
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, ']');
}

static void end_with_facts(struct tfh_buf *out, const struct tfh_facts *facts)
{
    if (facts->words.len > 0)
        tfh_buf_text(out, "; facts:");
    for (size_t i = 0; i < facts->words.len; i++)
        tfh_buf_format(out, " %s", tfh_fact_word(facts->words.ptr[i]));
    if (facts->detail.len > 0) {
        tfh_buf_char(out, ' ');
        tfh_escape_terminal(out, facts->detail);
    }
    tfh_buf_char(out, '\n');
}

static void describe_member(struct tfh_buf *out, const struct tfh_member *member)
{
    if (member->form == TFH_FORM_BLOCK)
        tfh_buf_format(out, "%s block", tfh_nesting_name(member->nesting));
    else
        tfh_buf_text(out, tfh_type_name(out->arena, member->type));
    if (member->min_items > 0)
        tfh_buf_format(out, ", at least %u", member->min_items);
    if (member->max_items > 0)
        tfh_buf_format(out, ", at most %u", member->max_items);
}

/* The attributes of an object type have no flags of their own. */
static void print_members(struct tfh_buf *out, const struct tfh_shape *shape, size_t indent,
                          bool have_flags)
{
    size_t width = 0;
    TFH_EACH (member, *shape)
        width = larger(width, member->name.len);
    TFH_EACH (member, *shape) {
        tfh_buf_repeat(out, ' ', indent);
        tfh_buf_char(out, '.');
        add_padded(out, member->name, width);
        describe_member(out, member);
        for (size_t i = 0; have_flags && i < TFH_COUNT(flags); i++)
            if (member->flags & flags[i].bit)
                tfh_buf_format(out, ", %s", flags[i].word);
        end_with_facts(out, member->facts);
        if (member->shape != NULL)
            print_members(out, member->shape, indent + 2, member->form != TFH_FORM_ATTRIBUTE);
    }
}

void tfh_report_schema(struct tfh_buf *out, const struct tfh_resource_schema *schema)
{
    tfh_buf_format(out, "%s ", mode_words[schema->mode]);
    tfh_escape_terminal(out, schema->name);
    tfh_buf_text(out, " in ");
    tfh_escape_terminal(out, schema->provider->source);
    tfh_buf_format(out, " %.*s", TFH_ARG(tfh_provider_version_text(schema->provider)));
    end_with_facts(out, schema->facts);
    print_members(out, schema->shape, 2, true);
}

static void write_facts(struct tfh_json_writer *json, const struct tfh_facts *facts)
{
    if (facts->words.len > 0) {
        tfh_write_open(tfh_write_key(json, "facts"), '[');
        for (size_t i = 0; i < facts->words.len; i++)
            tfh_write_text(json, tfh_fact_word(facts->words.ptr[i]));
        tfh_write_close(json, ']');
    }
    if (facts->detail.len > 0)
        tfh_buf_add(tfh_write_raw(tfh_write_key(json, "detail")), facts->detail);
}

static void write_members(struct tfh_json_writer *json, const struct tfh_shape *shape,
                          bool have_flags)
{
    tfh_write_open(tfh_write_key(json, "members"), '{');
    TFH_EACH (member, *shape) {
        tfh_write_open(tfh_write_user_key(json, member->name), '{');
        tfh_write_text(tfh_write_key(json, "form"), form_words[member->form]);
        if (member->shape == NULL)
            tfh_type_write(tfh_write_raw(tfh_write_key(json, "type")), member->type);
        else
            tfh_write_text(tfh_write_key(json, "nesting"), tfh_nesting_name(member->nesting));
        if (member->min_items > 0)
            tfh_write_integer(tfh_write_key(json, "min_items"), member->min_items);
        if (member->max_items > 0)
            tfh_write_integer(tfh_write_key(json, "max_items"), member->max_items);
        for (size_t i = 0; have_flags && i < TFH_COUNT(flags); i++)
            if (member->flags & flags[i].bit)
                tfh_write_bool(tfh_write_key(json, flags[i].word), true);
        write_facts(json, member->facts);
        if (member->shape != NULL)
            write_members(json, member->shape, member->form != TFH_FORM_ATTRIBUTE);
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, '}');
}

void tfh_report_schema_json(struct tfh_json_writer *json, const struct tfh_resource_schema *schema)
{
    tfh_write_open(tfh_write_key(json, "schema"), '{');
    tfh_write_text(tfh_write_key(json, "mode"), mode_words[schema->mode]);
    tfh_write_string(tfh_write_key(json, "type"), schema->name);
    tfh_write_open(tfh_write_key(json, "provider"), '{');
    write_release(json, schema->provider);
    tfh_write_close(json, '}');
    tfh_write_integer(tfh_write_key(json, "schema_version"), schema->version);
    write_facts(json, schema->facts);
    write_members(json, schema->shape, true);
    tfh_write_close(json, '}');
}
