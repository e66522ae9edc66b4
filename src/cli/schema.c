/* schema.c - `tfhush schema`: list, show and import providers' schemas. */
#include "cli/cli.h"
#include "config/lock_file.h"
#include "report/diagnostics.h"
#include "report/schemas.h"
#include "schema/cache.h"

#define VERSION_OPTION "provider-version"

/* A value of --provider-version.  Without a source it is for any provider. */
struct wanted_version {
    struct tfh_str source, version;
};

/* Where the versions of the user's providers come from. */
struct versions {
    struct TFH_VEC(struct wanted_version) wanted;
    struct tfh_lock_file lock;
};

static bool read_versions(struct tfh_cli *cli, struct versions *versions)
{
    *versions = (struct versions){
        .lock = tfh_lock_file_read(cli->run->fs, cli->arena, cli->diags, TFH_STR("."))};
    TFH_EACH (given, cli->options) {
        if (strcmp(given->option->name, VERSION_OPTION) != 0)
            continue;
        struct wanted_version wanted = {.version = given->value};
        bool has_source = tfh_str_find(wanted.version, TFH_STR("=")) != TFH_NOT_FOUND;
        if (has_source)
            wanted.source = tfh_provider_source(cli->arena, tfh_str_cut(&wanted.version, '='));
        if ((has_source && wanted.source.len == 0) ||
            tfh_version_parse(wanted.version) == TFH_NO_VERSION)
            tfh_fail(cli->diags, "Invalid option",
                     "--" VERSION_OPTION " takes a version such as 6.2.0 or hashicorp/aws=6.2.0, "
                     "not \"%s\".",
                     given->value.ptr);
        TFH_PUSH(cli->arena, &versions->wanted, wanted);
    }
    return !tfh_diags_failed(cli->diags, 0);
}

/* Empty when nothing says. */
static struct tfh_str version_of(const struct versions *versions, struct tfh_str source)
{
    struct tfh_str version = tfh_lock_file_version(&versions->lock, source);
    TFH_EACH (wanted, versions->wanted)
        if (wanted->source.len == 0 || tfh_str_eq(wanted->source, source))
            version = wanted->version;
    return version;
}

/* Prints the schema if there is one, and else the releases. */
static enum tfh_status report(struct tfh_cli *cli, struct tfh_providers releases,
                              const struct tfh_resource_schema *schema)
{
    if (cli->format == TFH_FORMAT_JSON) {
        struct tfh_json_writer json = {.out = cli->out};
        tfh_write_open(&json, '{');
        tfh_report_verdict_members(&json, tfh_run_diags(cli->run));
        if (schema != NULL)
            tfh_report_schema_json(&json, schema);
        else
            tfh_report_releases_json(&json, releases);
        tfh_write_close(&json, '}');
        tfh_buf_char(cli->out, '\n');
    } else {
        if (schema != NULL)
            tfh_report_schema(cli->out, schema);
        else
            tfh_report_releases(cli->out, releases);
        tfh_cli_warn(cli);
    }
    return tfh_diags_failed(cli->diags, 0) ? TFH_EXIT_ERROR : TFH_EXIT_OK;
}

static enum tfh_status list(struct tfh_cli *cli, struct tfh_str source)
{
    struct tfh_catalog *catalog = tfh_run_catalog(cli->run);
    if (catalog == NULL)
        return tfh_cli_fail(cli);
    struct tfh_providers all = tfh_catalog_releases(catalog, cli->arena, TFH_STR(""));
    struct tfh_providers listed = {0};
    struct tfh_str address = tfh_provider_source(cli->arena, source);
    TFH_EACH (release, all) {
        bool is_wanted = source.len == 0 || tfh_str_eq((*release)->source, address) ||
                         tfh_str_eq(tfh_provider_name((*release)->source), source);
        if (is_wanted && tfh_provider_open(*release, cli->diags))
            TFH_PUSH(cli->arena, &listed, *release);
    }
    if (listed.len > 0)
        return report(cli, listed, NULL);
    if (cli->diags->len == 0)
        tfh_fail(cli->diags, "Unknown provider",
                 "There is no schema for \"%.*s\". `tfhush schema import` adds one.",
                 TFH_ARG(source));
    return tfh_cli_fail(cli);
}

/* The search for the type that `show` is asked for. */
struct type_search {
    enum tfh_mode first_mode, last_mode;
    struct tfh_suggestion near; /* holds its name */
    const struct tfh_resource_schema *found;
    const struct tfh_provider *namesake; /* the release looked at whose name the type starts with */
};

static struct type_search start_search(struct tfh_str operand)
{
    static const char *const prefixes[] = {"resource", "data", "ephemeral", "provider"};
    struct tfh_str name = operand, prefix = tfh_str_cut(&name, '.');
    for (size_t mode = 0; mode < TFH_COUNT(prefixes) && name.len > 0; mode++)
        if (tfh_str_is(prefix, prefixes[mode]))
            return (struct type_search){(enum tfh_mode)mode, (enum tfh_mode)mode, {.given = name}};
    return (struct type_search){TFH_MODE_MANAGED, TFH_MODE_EPHEMERAL, {.given = operand}};
}

static void search_release(struct type_search *search, const struct tfh_provider *release)
{
    struct tfh_str name = search->near.given;
    if (search->first_mode == TFH_MODE_PROVIDER &&
        !tfh_str_eq(name, tfh_provider_name(release->source)))
        return;
    for (enum tfh_mode mode = search->first_mode; mode <= search->last_mode; mode++) {
        if (search->found == NULL)
            search->found = tfh_provider_schema(release, mode, name);
        if (search->found == NULL)
            tfh_provider_suggest(release, mode, &search->near);
    }
}

/* Looks at the providers whose name the type starts with, or at all the others. */
static void search_providers(struct tfh_cli *cli, struct tfh_catalog *catalog,
                             const struct versions *versions, struct type_search *search,
                             bool among_namesakes)
{
    struct tfh_str rest = search->near.given, prefix = tfh_str_cut(&rest, '_');
    struct tfh_providers all = tfh_catalog_releases(catalog, cli->arena, TFH_STR(""));
    for (size_t i = 0; i < all.len && search->found == NULL; i++) {
        struct tfh_str source = all.items[i]->source;
        if ((i > 0 && tfh_str_eq(source, all.items[i - 1]->source)) ||
            tfh_str_eq(tfh_provider_name(source), prefix) != among_namesakes)
            continue;
        struct tfh_provider_need need = {source, version_of(versions, source)};
        struct tfh_provider_choice choice =
            tfh_catalog_choose(catalog, cli->arena, cli->diags, need);
        if (choice.provider == NULL)
            continue;
        if (among_namesakes && need.locked.len > 0)
            search->namesake = choice.provider;
        search_release(search, choice.provider);
        TFH_EACH (alternative, choice.alternatives)
            search_release(search, *alternative);
    }
}

static enum tfh_status show(struct tfh_cli *cli, struct tfh_str type)
{
    struct tfh_catalog *catalog = tfh_run_catalog(cli->run);
    struct versions versions;
    if (catalog == NULL || !read_versions(cli, &versions))
        return tfh_cli_fail(cli);
    struct type_search search = start_search(type);
    search_providers(cli, catalog, &versions, &search, true);
    if (!tfh_diags_failed(cli->diags, 0))
        search_providers(cli, catalog, &versions, &search, false);
    if (search.found != NULL)
        return report(cli, (struct tfh_providers){0}, search.found);

    struct tfh_str where = TFH_STR("any schema; `tfhush schema list` shows which there are");
    if (search.namesake != NULL)
        where = tfh_format(cli->arena, "%.*s %.*s", TFH_ARG(search.namesake->source),
                           TFH_ARG(tfh_provider_version_text(search.namesake)));
    if (!tfh_diags_failed(cli->diags, 0))
        tfh_fail(cli->diags, "Unknown type", "\"%.*s\" is not in %.*s.%s", TFH_ARG(type),
                 TFH_ARG(where), tfh_suggestion_text(cli->arena, &search.near));
    return tfh_cli_fail(cli);
}

/* A version that is given for no provider of the file, or for several, is a mistake. */
static bool check_wanted(struct tfh_cli *cli, const struct versions *versions,
                         const struct tfh_imported_list *imports)
{
    TFH_EACH (wanted, versions->wanted) {
        size_t count = 0;
        TFH_EACH (import, *imports)
            count += wanted->source.len == 0 || tfh_str_eq(wanted->source, import->release.source);
        if (count == 0)
            tfh_fail(cli->diags, "Invalid option", "The file holds no schema of %.*s.",
                     TFH_ARG(wanted->source));
        else if (count > 1 && wanted->source.len == 0)
            tfh_fail(cli->diags, "Invalid option",
                     "The file holds %zu providers, so say whose version this is, as in "
                     "--" VERSION_OPTION " %.*s=%.*s.",
                     count, TFH_ARG(imports->items[0].release.source), TFH_ARG(wanted->version));
    }
    return !tfh_diags_failed(cli->diags, 0);
}

static bool store(struct tfh_cli *cli, const struct tfh_imported *import)
{
    struct tfh_str path = tfh_cache_path(cli->run->fs, cli->arena, &import->release);
    if (path.len == 0) {
        tfh_fail(cli->diags, "No cache folder", "Set TFHUSH_CACHE, XDG_CACHE_HOME or HOME.");
        return false;
    }
    int error = tfh_folder_make(cli->arena, tfh_filename_folder(cli->arena, path).ptr);
    if (error == 0)
        error = tfh_file_write(cli->arena, path.ptr,
                               tfh_image_finish(import->writer, &import->release, 1), 0666);
    if (error != 0)
        tfh_fail(cli->diags, "Cannot store the schema",
                 "%s: %s. TFHUSH_CACHE names another folder.", path.ptr, tfh_file_error(error));
    return error == 0;
}

/* What the file holds, less Terraform's own provider, which is always the bundled one. */
static struct tfh_imported_list read_imports(struct tfh_cli *cli, struct tfh_str path)
{
    struct tfh_imported_list imports = {0};
    struct tfh_imported_list all =
        tfh_schema_import_file(cli->run->fs, cli->arena, cli->diags, path);
    TFH_EACH (import, all)
        if (!tfh_str_is(import->release.source, TFH_BUILTIN_PROVIDER))
            TFH_PUSH(cli->arena, &imports, *import);
    return imports;
}

static enum tfh_status import(struct tfh_cli *cli, struct tfh_str path)
{
    struct versions versions;
    struct tfh_imported_list imports = read_imports(cli, path);
    if (!read_versions(cli, &versions) || !check_wanted(cli, &versions, &imports))
        return tfh_cli_fail(cli);

    TFH_EACH (import, imports) {
        struct tfh_release_draft *release = &import->release;
        release->version = version_of(&versions, release->source);
        if (tfh_version_parse(release->version) == TFH_NO_VERSION) {
            release->version = TFH_STR("");
            tfh_diag(cli->diags, TFH_WARNING, NULL, (struct tfh_span){0}, "Version not known",
                     "No " TFH_LOCK_FILE " here and no --" VERSION_OPTION " gives the version of "
                     "%.*s. Its schema is kept, but one with a version is chosen before it.",
                     TFH_ARG(release->source));
        }
        if (!store(cli, import))
            return tfh_cli_fail(cli);
    }

    struct tfh_catalog *catalog = tfh_catalog_open(cli->run->fs, cli->arena);
    struct tfh_providers stored = {0};
    TFH_EACH (import, imports) {
        struct tfh_providers releases =
            tfh_catalog_releases(catalog, cli->arena, import->release.source);
        TFH_EACH (release, releases)
            if ((*release)->origin == TFH_ORIGIN_IMPORTED &&
                tfh_str_eq((*release)->version, import->release.version) &&
                tfh_provider_open(*release, cli->diags))
                TFH_PUSH(cli->arena, &stored, *release);
    }
    return report(cli, stored, NULL);
}

static enum tfh_status run(struct tfh_cli *cli)
{
    static const struct {
        const char *name;
        const char *needs; /* NULL if the operand may be left out */
        enum tfh_status (*run)(struct tfh_cli *cli, struct tfh_str operand);
    } actions[] = {
        {"list", NULL, list},
        {"show", "a type, such as aws_instance or data.aws_ami", show},
        {"import", "a file, or - for standard input", import},
    };
    struct tfh_suggestion near = {.given = cli->operands.items[0]};
    struct tfh_str operand = cli->operands.len > 1 ? cli->operands.items[1] : TFH_STR("");
    for (size_t i = 0; i < TFH_COUNT(actions); i++) {
        tfh_suggest(&near, tfh_str_of(actions[i].name));
        if (!tfh_str_is(near.given, actions[i].name))
            continue;
        if (operand.len > 0 || actions[i].needs == NULL)
            return actions[i].run(cli, operand);
        tfh_fail(cli->diags, "Missing operand", "`tfhush schema %s` needs %s.", actions[i].name,
                 actions[i].needs);
        return tfh_cli_fail(cli);
    }
    tfh_fail(cli->diags, "Unknown command",
             "`tfhush schema` takes list, show or import, not \"%.*s\".%s", TFH_ARG(near.given),
             tfh_suggestion_text(cli->arena, &near));
    return tfh_cli_fail(cli);
}

static const struct tfh_option options[] = {
    {VERSION_OPTION, "V", "6.2.0 or hashicorp/aws=6.2.0 (default: from the lock file)"},
    {"schema", "FILE", "List or show from this output of `terraform providers schema -json`"},
    {0},
};

const struct tfh_command tfh_schema_command = {
    .name = "schema",
    .operands = "list [PROVIDER] | show TYPE | import FILE",
    .summary = "List, show or import provider schemas",
    .example = "terraform providers schema -json | tfhush schema import -",
    .min_operands = 1,
    .max_operands = 2,
    .formats = TFH_FORMAT_TEXT | TFH_FORMAT_JSON,
    .groups = {options},
    .run = run,
};
