/* ignore_changes.c - read the lists of a resource, and tell which one is in force. */
#include "config/entries/ignore_changes.h"

#include "base/file.h"
#include "config/project.h"
#include "config/reference.h"
#include "syntax/parse.h"

/* In a string, Terraform takes only dots before names, and brackets around numbers and strings. */
static bool suits_a_string(const struct tfh_expr *expr)
{
    if (expr->kind != TFH_EXPR_TRAVERSAL)
        return true;
    TFH_EACH (access, expr->traversal) {
        if (access->kind == TFH_ACCESS_LEGACY_INDEX ||
            (access->kind == TFH_ACCESS_INDEX && access->key->kind != TFH_EXPR_NUMBER &&
             access->key->kind != TFH_EXPR_STRING))
            return false;
    }
    return true;
}

struct tfh_ignore_entry tfh_ignore_entry_read(struct tfh_arena *arena,
                                              const struct tfh_source *source,
                                              const struct tfh_expr *expr)
{
    expr = tfh_template_fold(arena, source, expr);
    struct tfh_ignore_entry entry = {.source = source, .expr = expr};
    struct tfh_diags unheard = {.arena = arena};
    if (expr->kind == TFH_EXPR_STRING || expr->kind == TFH_EXPR_JSON_STRING) {
        expr = tfh_parse_quoted(arena, &unheard, source, expr);
        if (tfh_diags_failed(&unheard, 0) || !suits_a_string(expr))
            return entry;
    }
    entry.is_valid = tfh_path_read(arena, &unheard, source, expr, TFH_PATH_TERRAFORM, &entry.path);
    return entry;
}

static struct tfh_ignore_list read_list(struct tfh_arena *arena,
                                        const struct tfh_attribute *attribute)
{
    const struct tfh_expr *expr = attribute->expr;
    struct tfh_ignore_list list = {.attribute = attribute};
    if (tfh_str_is(tfh_str_trim(tfh_expr_keyword(expr)), "all")) {
        list.len = 1;
        list.items = TFH_NEW(arena, struct tfh_ignore_entry);
        *list.items =
            (struct tfh_ignore_entry){.source = attribute->source, .expr = expr, .is_valid = true};
    } else if (expr->kind == TFH_EXPR_TUPLE) {
        list.len = expr->list.len;
        list.items = TFH_ARRAY(arena, struct tfh_ignore_entry, list.len);
        for (size_t i = 0; i < list.len; i++)
            list.items[i] = tfh_ignore_entry_read(arena, attribute->source, expr->list.items[i]);
    }
    return list;
}

void tfh_ignore_changes_read(struct tfh_arena *arena, const struct tfh_attribute *attribute,
                             struct tfh_ignore_changes *into)
{
    struct tfh_ignore_list list = read_list(arena, attribute);
    TFH_PUSH(arena, &into->lists, list);

    /* An empty list does not clear an earlier one, and nothing undoes `all`. */
    struct tfh_ignore_list current = {into->items, into->len, into->attribute};
    if (into->attribute != NULL && (list.len == 0 || tfh_ignore_list_is_all(&current)))
        return;
    into->items = list.items;
    into->len = list.len;
    into->attribute = attribute;
}

struct tfh_resolver tfh_resource_resolver(struct tfh_arena *arena, const struct tfh_unit *unit,
                                          const struct tfh_resource *resource,
                                          const struct tfh_value *configured)
{
    const struct tfh_resource_schema *schema = unit->schemas[resource->decl.index];
    return (struct tfh_resolver){
        .arena = arena,
        .type = resource->type,
        .name = resource->decl.name,
        .root = tfh_place_root(schema != NULL ? schema->shape : NULL, configured),
        .is_opentofu = unit->is_opentofu,
    };
}

struct tfh_str tfh_type_provider(struct tfh_catalog *catalog, struct tfh_arena *arena,
                                 struct tfh_str type)
{
    struct tfh_str name = tfh_str_cut(&type, '_');
    struct tfh_providers known = tfh_catalog_releases(catalog, arena, (struct tfh_str){0});
    TFH_EACH (provider, known)
        if (tfh_str_eq(tfh_filename_base((*provider)->source), name))
            return (*provider)->source;
    return tfh_provider_source(arena, name);
}

size_t tfh_ignore_depth(const struct tfh_resource *resource, struct tfh_str name)
{
    size_t depth = TFH_NOT_FOUND;
    TFH_EACH (entry, resource->lifecycle.ignore_changes)
        if (entry->is_valid && entry->path.len < depth &&
            (entry->path.len == 0 || tfh_str_eq(entry->path.items[0].text, name)))
            depth = entry->path.len;
    return depth;
}
