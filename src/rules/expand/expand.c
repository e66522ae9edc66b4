/* expand.c - gather each resource block's entries from its instances, and check them against all.
 *
 * An override is written once for a block, and reaches every instance of it, in every call of its
 * module.  So an entry stands only if the rules cover it in each of them.
 */
#include "rules/expand/expand.h"

#include <errno.h>

#include "base/file.h"
#include "base/limits.h"
#include "rules/expand/callers.h"
#include "rules/expand/override_file.h"
#include "rules/expand/spell.h"
#include "rules/filter.h"
#include "rules/use.h"

struct instance {
    const struct tfh_change *change;
    struct tfh_matcher matcher;
    struct tfh_str other_root; /* the folder of the root module that it belongs to, if not ours */
};
struct instances TFH_VEC(struct instance);

struct entry {
    struct tfh_str text; /* empty for `all` */
    struct tfh_path path;
    const struct tfh_rule_path *by; /* NULL for one that an earlier run wrote */
};
struct entries TFH_VEC(struct entry);

struct block {
    const struct tfh_resource *resource;
    const struct tfh_resource_schema *schema;
    struct instances instances;
};

/* A module, however many units and sites it has. */
struct folder {
    const struct tfh_unit *unit;
    struct TFH_VEC(const struct tfh_site *) sites;
    struct block *blocks; /* by decl index */
};

struct expander {
    struct tfh_arena *arena, *scratch;
    struct tfh_diags *diags;
    const struct tfh_expand_request *request;
    struct tfh_matcher matcher;
    struct tfh_table by_name;
    struct TFH_VEC(struct folder *) folders;
    enum tfh_rule_use *uses;
    const struct tfh_callers *callers; /* by unit index; NULL until needed */
};

static const char *const obstacles[] = {
    [TFH_OBSTACLE_SET] = "is a set, and an entry cannot step into one",
    [TFH_OBSTACLE_TEXT] = "is JSON or YAML text, and an entry cannot step into a string",
    [TFH_OBSTACLE_NO_SCHEMA] = "has no schema here, and the spelling depends on its type",
    [TFH_OBSTACLE_ONE_SIDED] = "has that part only in state, and an entry needs it configured too",
    [TFH_OBSTACLE_ODD_NAME] =
        "is an object, and an entry can name only its plainly named attributes",
    [TFH_OBSTACLE_SECRET_KEY] =
        "has keys that are secret, which are written only if a rule names them",
};

static struct folder *folder_of(struct expander *expander, const struct tfh_unit *unit)
{
    void **slot = tfh_table_slot(expander->arena, &expander->by_name, unit->module->folder);
    if (*slot == NULL) {
        struct folder *folder = *slot = TFH_NEW(expander->arena, struct folder);
        folder->unit = unit;
        folder->blocks = TFH_ZEROS(expander->arena, struct block, unit->module->decls.len);
        TFH_EACH (resource, unit->module->resources)
            folder->blocks[(*resource)->decl.index] =
                (struct block){*resource, unit->schemas[(*resource)->decl.index]};
        TFH_PUSH(expander->arena, &expander->folders, folder);
    }
    return *slot;
}

/* A rule that may ignore something in the module at `address`, or NULL.  None of those is
 * reported as unmatched. */
static const struct tfh_rule *rule_within(struct expander *expander, struct tfh_str address)
{
    const struct tfh_rule *found = NULL;
    TFH_EACH (compiled, expander->matcher) {
        const struct tfh_rule *rule = compiled->rule;
        struct tfh_str pattern = rule->address, start = tfh_str_cut(&pattern, '*');
        start = tfh_address_without_keys(tfh_alloc(expander->arena, start.len), start).without_any;
        if (tfh_rule_has(rule, TFH_EFFECT_IGNORE) &&
            (tfh_str_starts(address, start) || tfh_str_starts(start, address))) {
            expander->uses[compiled->index] = TFH_RULE_REACHES_VALUE;
            found = rule;
        }
    }
    return found;
}

static void report_absent_modules(struct expander *expander, const struct tfh_site *site)
{
    struct tfh_expand_options options = expander->request->options;
    TFH_EACH (call, site->unit->module->calls) {
        if (site->children[(*call)->index] != NULL)
            continue;
        const struct tfh_decl *decl = &(*call)->decl;
        struct tfh_str address = tfh_join_address(expander->arena, site->address, decl->address);
        const struct tfh_rule *rule =
            rule_within(expander, tfh_format(expander->arena, "%.*s.", TFH_ARG(address)));
        if (rule != NULL)
            tfh_diag(expander->diags,
                     options.is_check || options.into_installed ? TFH_ERROR : TFH_WARNING,
                     decl->source, decl->span, "Module is not installed",
                     "Rule \"%.*s\" may reach into %.*s, which is not installed. Run \"terraform "
                     "init\" first.",
                     TFH_ARG(rule->name), TFH_ARG(address))
                ->rule = "module-not-installed";
    }
}

/* Also when the condition is false now: it may be true in another workspace. */
static void refuse_conditions(struct expander *expander, const struct tfh_change_set *changes)
{
    TFH_EACH (rule, expander->request->rules->rules) {
        if (rule->when == NULL || !tfh_rule_has(rule, TFH_EFFECT_IGNORE))
            continue;
        bool applies = false;
        struct tfh_arena_mark mark = tfh_arena_mark(expander->scratch);
        for (size_t i = 0; i < changes->resources.len && !applies; i++) {
            const struct tfh_change *change = changes->resources.items[i];
            struct tfh_candidate candidate =
                tfh_candidate(expander->scratch, change->type, change->address);
            applies = tfh_rule_applies(rule, &candidate);
            tfh_arena_rewind(expander->scratch, mark);
        }
        if (applies)
            tfh_error(expander->diags, rule->when->source, rule->when->name_span,
                      "A rule with a condition cannot be expanded",
                      "An override file would outlast the condition. Use \"tfhush terraform "
                      "plan\", or keep rule \"%.*s\" out of the rules file that expand reads.",
                      TFH_ARG(rule->name))
                ->rule = "conditional-rule";
    }
}

static void sort_instances(struct expander *expander)
{
    const struct tfh_plan *plan = expander->request->plan;
    TFH_EACH (site, plan->order->sites) {
        struct folder *folder = folder_of(expander, (*site)->unit);
        TFH_PUSH(expander->arena, &folder->sites, *site);
        report_absent_modules(expander, *site);
    }
    for (size_t i = 0; i < plan->changes.resources.len; i++) {
        const struct tfh_change *change = plan->changes.resources.items[i];
        const struct tfh_change_origin *origin = &plan->origins[i];
        struct instance instance = {change,
                                    tfh_matcher_for(expander->arena, expander->matcher, change)};
        tfh_rule_uses_note(expander->scratch, expander->uses, instance.matcher, change);
        if (origin->resource == NULL || change->mode != TFH_MODE_MANAGED ||
            change->action == TFH_ACTION_DELETE || change->action == TFH_ACTION_FORGET)
            continue;
        struct block *block =
            &folder_of(expander, origin->site->unit)->blocks[origin->resource->decl.index];
        TFH_PUSH(expander->arena, &block->instances, instance);
    }
}

static void warn_of_obstacle(struct expander *expander, const struct block *block,
                             const struct tfh_spelled_path *spelling)
{
    tfh_diag(
        expander->diags, TFH_WARNING, expander->matcher.source, spelling->by->span,
        "Terraform has no spelling for this path",
        "In %.*s, %.*s %s. It is left out, since ignoring all of that would hide more than the "
        "rule does. \"tfhush terraform plan\" can obey the rule.",
        TFH_ARG(block->resource->decl.address),
        TFH_ARG(tfh_path_format(expander->arena, spelling->path)), obstacles[spelling->obstacle])
        ->rule = "unspellable-path";
}

static struct tfh_str entry_text(struct tfh_arena *arena, struct tfh_path path)
{
    return path.len > 0 ? tfh_path_format(arena, path) : TFH_STR("");
}

static void spell_block(struct expander *expander, const struct block *block,
                        struct entries *entries)
{
    struct tfh_arena *arena = expander->arena, *scratch = expander->scratch;
    const struct tfh_expand_request *request = expander->request;
    struct tfh_table seen = {0};
    struct tfh_arena_mark mark = tfh_arena_mark(scratch);
    TFH_EACH (instance, block->instances) {
        struct tfh_spelled_paths spellings =
            tfh_rules_spell(scratch, instance->matcher, instance->change);
        TFH_EACH (spelling, spellings) {
            struct tfh_str text = entry_text(scratch, spelling->path);
            if (spelling->obstacle == TFH_NO_OBSTACLE && tfh_table_get(&seen, text) != NULL)
                continue;
            for (size_t i = 1; i < spelling->path.len; i++)
                if (tfh_step_has_text(&spelling->path.items[i]) &&
                    request->is_secret(request->context, spelling->path.items[i].text))
                    *spelling = (struct tfh_spelled_path){tfh_path_prefix(spelling->path, i),
                                                          spelling->by, TFH_OBSTACLE_SECRET_KEY};
            if (spelling->obstacle == TFH_NO_OBSTACLE) {
                struct entry entry = {tfh_str_copy(arena, text),
                                      tfh_path_copy(arena, spelling->path), spelling->by};
                tfh_table_add(arena, &seen, entry.text, block);
                TFH_PUSH(arena, entries, entry);
            } else {
                warn_of_obstacle(expander, block, spelling);
            }
        }
        tfh_arena_rewind(scratch, mark);
    }
}

/* An override also reaches calls with no instance in this plan, so each gets an empty one. */
static void add_unseen(struct expander *expander, struct block *block, struct tfh_caller call)
{
    struct tfh_arena *arena = expander->arena;
    struct tfh_change *change = TFH_NEW(arena, struct tfh_change);
    change->type = block->resource->type;
    change->schema = block->schema;
    change->address =
        tfh_format(arena, "%.*s%s%.*s", TFH_ARG(call.address), call.address.len > 0 ? "." : "",
                   TFH_ARG(block->resource->decl.address));
    struct instance instance = {change, .other_root = call.root_folder};
    if (call.shares_rules)
        instance.matcher = tfh_matcher_for(arena, expander->matcher, change);
    TFH_PUSH(arena, &block->instances, instance);
}

static void add_unseen_calls(struct expander *expander, const struct folder *folder,
                             struct block *block, struct tfh_callers others)
{
    struct tfh_arena *arena = expander->arena;
    struct tfh_table occupied = {0};
    for (size_t i = 0; folder->sites.len > 1 && i < block->instances.len; i++) {
        struct tfh_str address = block->instances.items[i].change->module_address;
        tfh_table_add(arena, &occupied,
                      tfh_address_without_keys(tfh_alloc(arena, address.len), address).without_any,
                      block);
    }
    TFH_EACH (site, folder->sites)
        if ((folder->sites.len > 1 || block->instances.len == 0) &&
            tfh_table_get(&occupied, (*site)->address) == NULL)
            add_unseen(expander, block,
                       (struct tfh_caller){.address = (*site)->address, .shares_rules = true});
    TFH_EACH (caller, others)
        add_unseen(expander, block, *caller);
}

/* One instance for each set of rules that applies. */
static struct instances representatives(struct tfh_arena *arena, struct instances instances)
{
    struct tfh_table seen = {0};
    struct instances chosen = {0};
    TFH_EACH (instance, instances) {
        struct tfh_str rules = {(const char *)instance->matcher.items,
                                instance->matcher.len * sizeof *instance->matcher.items};
        if (tfh_table_add(arena, &seen, rules, instance) == NULL)
            TFH_PUSH(arena, &chosen, *instance);
    }
    return chosen;
}

/* Whether instances under the same rules may differ: through a selector, or a dynamic type. */
static bool depends_on_values(const struct block *block, const struct entry *entry)
{
    if (entry->path.len < 2 || block->schema == NULL)
        return false;
    const struct tfh_member *member =
        tfh_shape_member(block->schema->shape, entry->path.items[0].text);
    return member == NULL || member->shape != NULL || tfh_type_has_dynamic(member->type);
}

static const struct instance *first_uncovered(struct expander *expander, struct instances instances,
                                              const struct entry *entry)
{
    struct tfh_arena_mark mark = tfh_arena_mark(expander->scratch);
    TFH_EACH (instance, instances) {
        bool is_covered = tfh_rules_cover_entry(expander->scratch, instance->matcher,
                                                instance->change, entry->path);
        tfh_arena_rewind(expander->scratch, mark);
        if (!is_covered)
            return instance;
    }
    return NULL;
}

static void refuse(struct expander *expander, const struct entry *entry,
                   const struct instance *stranger)
{
    struct tfh_str where = {0};
    if (stranger->other_root.len > 0)
        where = tfh_format(expander->arena, " of the root module in \"%.*s\"",
                           TFH_ARG(stranger->other_root));
    tfh_error(
        expander->diags, expander->matcher.source, entry->by->span,
        "An override would reach further than the rule",
        "An override holds for every instance and every caller, so Terraform would also ignore "
        "%.*s on %.*s%.*s, where no rule does. Widen the rule, or keep it out of the rules "
        "file that expand reads.",
        TFH_ARG(entry->text.len > 0 ? entry->text : TFH_STR("all")),
        TFH_ARG(stranger->change->address), TFH_ARG(where))
        ->rule = "override-too-wide";
}

static bool is_subsumed(struct tfh_arena *arena, const struct tfh_table *taken,
                        struct tfh_path path)
{
    for (size_t len = 0; len <= path.len; len++)
        if (tfh_table_get(taken, entry_text(arena, tfh_path_prefix(path, len))) != NULL)
            return true;
    return false;
}

/* The entries that add to the block's own, and are covered in every instance.  Sorting puts a path
 * before those that continue it. */
static struct tfh_strs choose_entries(struct expander *expander, const struct block *block,
                                      struct entries entries)
{
    struct tfh_arena *arena = expander->arena;
    struct tfh_table taken = {0};
    TFH_EACH (own, block->resource->lifecycle.ignore_changes)
        if (own->is_valid)
            tfh_table_add(arena, &taken, entry_text(arena, own->path), own);
    struct instances few = representatives(arena, block->instances);
    struct tfh_strs chosen = {0};
    TFH_SORT(entries, tfh_str_compare);
    TFH_EACH (entry, entries) {
        if (is_subsumed(arena, &taken, entry->path))
            continue;
        const struct instance *stranger = first_uncovered(
            expander, depends_on_values(block, entry) ? block->instances : few, entry);
        if (stranger != NULL && entry->by != NULL) {
            refuse(expander, entry, stranger);
            return (struct tfh_strs){0};
        }
        if (stranger == NULL) {
            tfh_table_add(arena, &taken, entry->text, entry);
            TFH_PUSH(arena, &chosen, entry->text);
        }
    }
    return chosen;
}

static struct tfh_callers other_callers(struct expander *expander, const struct tfh_unit *unit)
{
    const struct tfh_expand_request *request = expander->request;
    const struct tfh_source *rules = request->rules->source;
    if (expander->callers == NULL)
        expander->callers = tfh_other_callers(expander->arena, request->project,
                                              request->plan->order->sites.items[0]->unit,
                                              rules != NULL ? rules->path : (struct tfh_str){0});
    return expander->callers[unit->index];
}

static void expand_block(struct expander *expander, const struct folder *folder,
                         struct block *block, const struct tfh_ignore_changes *written,
                         struct tfh_buf *text)
{
    struct tfh_arena *arena = expander->arena;
    struct entries entries = {0};
    spell_block(expander, block, &entries);
    if (entries.len == 0 && written == NULL)
        return;
    if (folder->unit->is_installed && !expander->request->options.into_installed) {
        if (entries.len > 0)
            tfh_diag(
                expander->diags, TFH_WARNING, expander->matcher.source, entries.items[0].by->span,
                "Installed module left alone",
                "%.*s lies in \"%.*s\", which \"terraform init\" may replace. With --installed, "
                "expand writes there too.",
                TFH_ARG(block->resource->decl.address), TFH_ARG(folder->unit->module->folder))
                ->rule = "installed-module";
        return;
    }

    /* Other workspaces, variable files and root modules have keys that we cannot see.  So what was
     * written stays for as long as a rule covers it. */
    for (size_t i = 0; written != NULL && i < written->len; i++)
        if (written->items[i].is_valid)
            TFH_PUSH(
                arena, &entries,
                (struct entry){entry_text(arena, written->items[i].path), written->items[i].path});
    add_unseen_calls(expander, folder, block, other_callers(expander, folder->unit));
    struct tfh_strs chosen = choose_entries(expander, block, entries);
    if (chosen.len > 0) {
        tfh_override_check_order(expander->diags, block->resource, TFH_OVERRIDE_NAME);
        tfh_override_add(text, block->resource, chosen);
    }
}

static struct tfh_override_file expand_folder(struct expander *expander, struct folder *folder)
{
    struct tfh_arena *arena = expander->arena;
    const struct tfh_module *module = folder->unit->module;
    struct tfh_override_file file = {
        tfh_filename_join(arena, module->folder, TFH_STR(TFH_OVERRIDE_NAME))};
    struct tfh_table written = {0};
    if (!folder->unit->is_installed || expander->request->options.into_installed) {
        int error =
            tfh_file_read(module->fs, arena, file.path.ptr, TFH_MAX_CONFIG_BYTES, &file.old_text);
        if (error != 0 && error != ENOENT)
            tfh_fail(expander->diags, "Cannot read a file", "\"%s\": %s.", file.path.ptr,
                     tfh_file_error(error));
        else if (error == 0 && !tfh_override_is_generated(file.old_text))
            tfh_fail(expander->diags, "A file is in the way",
                     "\"%s\" lacks the heading that expand writes, so it is not replaced. Rename "
                     "it or remove it.",
                     file.path.ptr);
        else if (error == 0)
            written = tfh_override_entries(arena, file.old_text);
    }
    struct tfh_buf text = {.arena = arena};
    TFH_EACH (resource, module->resources)
        expand_block(expander, folder, &folder->blocks[(*resource)->decl.index],
                     tfh_table_get(&written, (*resource)->decl.address), &text);
    file.text = tfh_buf_str(&text);
    return file;
}

struct tfh_override_files tfh_expand(struct tfh_arena *arena, struct tfh_diags *diags,
                                     const struct tfh_expand_request *request)
{
    struct expander expander = {arena, tfh_arena_child(arena), diags, request,
                                tfh_matcher_new(arena, request->rules)};
    expander.uses = TFH_ZEROS(arena, enum tfh_rule_use, expander.matcher.len);
    sort_instances(&expander);
    refuse_conditions(&expander, &request->plan->changes);
    tfh_rule_uses_report(diags, expander.uses, expander.matcher);

    struct tfh_override_files files = {0};
    TFH_EACH (folder, expander.folders) {
        struct tfh_override_file file = expand_folder(&expander, *folder);
        if (file.text.len > 0 || file.old_text.ptr != NULL)
            TFH_PUSH(arena, &files, file);
    }
    return files;
}
