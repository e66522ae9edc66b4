/* causes.c - find the causes only when a report can use them, and index them by block. */
#include "run/causes.h"

#include "config/address.h"
#include "lint/causes/causes.h"
#include "plan/inputs/variables.h"

static struct tfh_str block_of(struct tfh_arena *arena, const struct tfh_change *change)
{
    return tfh_address_without_keys(tfh_alloc(arena, change->address.len), change->address)
        .without_any;
}

/* NULL if they cannot be read again, as from a pipe. */
static const struct tfh_value *const *variables_of(const struct tfh_run *run,
                                                   const struct tfh_unit *root)
{
    TFH_EACH (option, run->variables)
        if (option->is_file &&
            tfh_file_kind(run->fs, run->arena, tfh_cstr(run->arena, option->text)) !=
                TFH_FILE_REGULAR)
            return NULL;
    return tfh_variables_read(run->arena, &(struct tfh_diags){.arena = run->arena}, root->module,
                              run->variables, true, NULL);
}

struct tfh_table tfh_run_causes(const struct tfh_run *run, const struct tfh_unit *root,
                                const struct tfh_change_set *changes, bool wants_all)
{
    struct tfh_arena *arena = run->arena;
    struct tfh_table by_address = {0}, put_off = {0};
    bool has_replacement = false;
    TFH_EACH_CHANGE (change, changes->resources) {
        has_replacement |= tfh_action_replaces(change->action);
        if (change->action == TFH_ACTION_READ)
            tfh_table_add(arena, &put_off, block_of(arena, change), change);
    }
    if (root == NULL && run->project != NULL && run->project->roots.len == 1)
        root = run->project->roots.items[0];
    if (root == NULL || !(wants_all || (has_replacement && put_off.len > 0)))
        return by_address;

    struct tfh_causes found = tfh_causes_find(arena, run->project, root, variables_of(run, root));
    struct tfh_lines lines = {.arena = arena};
    struct tfh_table seen = {0};
    TFH_EACH (cause, found) {
        const struct tfh_diag *finding = &cause->finding;
        struct tfh_str place =
            tfh_source_place(arena, &lines, finding->source, finding->span.start);
        struct tfh_str key = tfh_format(arena, "%.*s %.*s %s", TFH_ARG(cause->address),
                                        TFH_ARG(cause->argument), place.ptr);
        if ((cause->data.len > 0 && tfh_table_get(&put_off, cause->data) == NULL) ||
            tfh_table_add(arena, &seen, key, cause) != NULL)
            continue;
        void **slot = tfh_table_slot(arena, &by_address, cause->address);
        struct tfh_known_cause known = {cause->argument,
                                        finding->rule,
                                        place,
                                        finding->detail,
                                        cause->data,
                                        finding->fix.description.len > 0,
                                        *slot};
        *slot = tfh_copy(arena, &known, sizeof known);
    }
    return by_address;
}

const struct tfh_known_cause *tfh_causes_of(struct tfh_arena *arena, const struct tfh_table *causes,
                                            const struct tfh_change *change)
{
    return causes->len > 0 ? tfh_table_get(causes, block_of(arena, change)) : NULL;
}

struct tfh_str tfh_replacement_cause(struct tfh_arena *arena, const struct tfh_known_cause *causes,
                                     const struct tfh_change *change)
{
    for (; causes != NULL && tfh_action_replaces(change->action); causes = causes->next)
        TFH_EACH (path, change->replace_paths)
            if (causes->data.len > 0 && path->len > 0 &&
                tfh_str_eq(path->items[0].text, causes->argument))
                return tfh_format(arena, "depends_on at %s puts off %.*s, which %.*s reads",
                                  causes->place.ptr, TFH_ARG(causes->data),
                                  TFH_ARG(causes->argument));
    return (struct tfh_str){0};
}
