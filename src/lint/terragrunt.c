/* terragrunt.c - find each terragrunt.hcl of a repository, and where its source leads. */
#include "lint/terragrunt.h"

#include "base/limits.h"
#include "syntax/parse.h"

#define UNIT_FILE "terragrunt.hcl"

static bool holds(const struct tfh_terragrunt *terragrunt, struct tfh_str folder, const char *name)
{
    const struct tfh_folder *known = tfh_table_get(&terragrunt->listings, folder);
    bool is_listed = known == NULL;
    for (size_t i = 0; known != NULL && i < known->len; i++)
        is_listed |= tfh_str_eq_nocase(known->items[i].name, tfh_str_of(name));
    return is_listed && tfh_folder_holds(terragrunt->fs, terragrunt->arena, folder, name);
}

/* The git checkout around `folder`; else the working folder, if that holds it; else itself. */
static struct tfh_str top_of(const struct tfh_terragrunt *terragrunt, struct tfh_str folder)
{
    struct tfh_str top = folder;
    for (; folder.len > 1; folder = tfh_filename_folder(terragrunt->arena, folder)) {
        if (holds(terragrunt, folder, ".git"))
            return folder;
        top = tfh_str_eq(folder, terragrunt->here) ? folder : top;
    }
    return top;
}

static void add_target(struct tfh_terragrunt *terragrunt, struct tfh_str target)
{
    tfh_table_add(terragrunt->arena, &terragrunt->targets, target, terragrunt);
}

/* Terragrunt's functions are not evaluated: "${get_repo_root()}/modules//app" is taken to lead to
 * any folder that ends in modules/app.  So is a path in a file that others include. */
static void add_source(struct tfh_terragrunt *terragrunt, struct tfh_str path,
                       const struct tfh_expr *source)
{
    struct tfh_arena *arena = terragrunt->arena;
    bool is_exact = tfh_str_is(tfh_filename_base(path), UNIT_FILE);
    if (source->kind == TFH_EXPR_TEMPLATE && source->list.len > 0) {
        const struct tfh_expr *first = source->list.items[0];
        if (first->kind == TFH_EXPR_STRING &&
            tfh_str_find(first->text, TFH_STR(":")) != TFH_NOT_FOUND)
            return;
        is_exact = source->list.len == 2 && first->kind == TFH_EXPR_CALL &&
                   tfh_str_is(first->call.name, "get_terragrunt_dir") && is_exact;
        source = source->list.items[source->list.len - 1];
        if (source->kind != TFH_EXPR_STRING)
            return;
        struct tfh_str below = tfh_format(arena, "./%.*s", TFH_ARG(source->text));
        source =
            tfh_copy(arena, &(struct tfh_expr){TFH_EXPR_STRING, .text = below}, sizeof *source);
    } else if (source->kind == TFH_EXPR_CALL &&
               source->call.len == 1) { /* find_in_parent_folders */
        source = source->call.items[0];
        is_exact = false;
    }
    if (source->kind != TFH_EXPR_STRING ||
        tfh_str_find(source->text, TFH_STR(":")) != TFH_NOT_FOUND)
        return;
    struct tfh_str rest = source->text, target = tfh_filename_clean(arena, tfh_str_cut(&rest, '?'));
    add_target(terragrunt, tfh_filename_join(arena, tfh_filename_folder(arena, path), target));
    while (tfh_str_starts(target, TFH_STR("../")))
        target = tfh_str_slice(target, strlen("../"), target.len);
    if (!is_exact)
        add_target(terragrunt, target);
}

static void read_file(struct tfh_terragrunt *terragrunt, struct tfh_str path)
{
    struct tfh_diags unheard = {.arena = terragrunt->arena};
    const struct tfh_source *source =
        tfh_source_read(terragrunt->fs, terragrunt->arena, &unheard, path, TFH_MAX_CONFIG_BYTES);
    if (source == NULL)
        return;
    const struct tfh_body *body = tfh_parse_file(terragrunt->arena, &unheard, source);
    TFH_EACH (block, body->blocks) {
        const struct tfh_attribute *attribute = tfh_body_attribute(&block->body, TFH_STR("source"));
        if (attribute != NULL && tfh_str_is(block->type, "terraform"))
            add_source(terragrunt, path, attribute->expr);
    }
}

static void search(struct tfh_terragrunt *terragrunt, struct tfh_str top)
{
    struct tfh_arena *arena = terragrunt->arena;
    struct tfh_strs open = {0}, files = {0};
    bool has_unit = false;
    for (TFH_PUSH(arena, &open, top); open.len > 0;) {
        struct tfh_str folder = open.items[--open.len];
        const struct tfh_folder *known = tfh_table_get(&terragrunt->listings, folder);
        struct tfh_folder listing = known != NULL ? *known : (struct tfh_folder){0};
        if (known == NULL)
            terragrunt->fs->list(terragrunt->fs, arena, tfh_cstr(arena, folder), &listing);
        TFH_EACH (entry, listing) {
            bool is_folder = entry->kind == TFH_FILE_FOLDER && !entry->is_link;
            if (*entry->name.ptr == '.' || tfh_str_is(entry->name, "node_modules") ||
                !(is_folder || tfh_str_ends(entry->name, TFH_STR(".hcl"))))
                continue;
            struct tfh_strs *paths = is_folder ? &open : &files;
            TFH_PUSH(arena, paths, tfh_filename_entry(arena, folder, entry->name));
            has_unit |= tfh_str_is(entry->name, UNIT_FILE);
        }
    }
    for (size_t i = 0; has_unit && i < files.len; i++)
        read_file(terragrunt, files.items[i]);
}

static bool is_run(struct tfh_terragrunt *terragrunt, struct tfh_str folder)
{
    if (holds(terragrunt, folder, UNIT_FILE))
        return true;
    struct tfh_str top = top_of(terragrunt, folder);
    if (tfh_table_add(terragrunt->arena, &terragrunt->searched, top, terragrunt) == NULL)
        search(terragrunt, top);
    for (; folder.len > 0; tfh_str_cut(&folder, '/'))
        if (tfh_table_get(&terragrunt->targets, folder) != NULL)
            return true;
    return false;
}

bool tfh_terragrunt_runs(struct tfh_terragrunt *terragrunt, struct tfh_str folder)
{
    struct tfh_arena *arena = terragrunt->arena;
    if (terragrunt->here.len == 0) {
        terragrunt->here = tfh_filename_absolute(terragrunt->fs, arena, TFH_STR("."));
        TFH_EACH (listed, terragrunt->listed)
            tfh_table_add(arena, &terragrunt->listings,
                          tfh_filename_join(arena, terragrunt->here, listed->path),
                          listed->listing);
    }
    void **answer = tfh_table_slot(arena, &terragrunt->answers, folder);
    if (*answer == NULL)
        *answer = (void *)tfh_bool(is_run(terragrunt, folder));
    return *answer == &tfh_true;
}
