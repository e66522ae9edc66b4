/* targets.c - narrow a walk to what -target names, and what that needs. */
#include "plan/walk/walk.h"

static bool is_same_block(const struct tfh_address_part *a, const struct tfh_address_part *b)
{
    return a->is_module == b->is_module && tfh_str_eq(a->name, b->name) &&
           (a->is_module || (a->mode == b->mode && tfh_str_eq(a->type, b->type)));
}

/* A target's last part stands for all its instances if it has no key.  No other part does. */
static bool covers(struct tfh_address target, struct tfh_address block, const struct tfh_value *key)
{
    for (size_t i = 0; i < target.len; i++) {
        const struct tfh_address_part *part = &target.items[i];
        if (i == block.len || !is_same_block(part, &block.items[i]))
            return false;
        if ((part->key != NULL || i + 1 < target.len) &&
            tfh_key_compare(part->key, i + 1 == block.len ? key : block.items[i].key) != 0)
            return false;
    }
    return true;
}

static bool is_named(const struct tfh_walk *walk, struct tfh_address block,
                     const struct tfh_value *key)
{
    TFH_EACH (target, walk->targets)
        if (covers(*target, block, key))
            return true;
    return false;
}

static void keep(struct tfh_walk *walk, struct tfh_indices *open, size_t index)
{
    if (walk->tasks[index].is_left_out)
        TFH_PUSH(walk->arena, open, (uint32_t)index);
    walk->tasks[index].is_left_out = false;
}

static void keep_block(struct tfh_walk *walk, struct tfh_indices *open, const struct tfh_site *site,
                       const struct tfh_decl *decl)
{
    const struct tfh_site *child =
        decl->kind == TFH_DECL_CALL ? site->children[((const struct tfh_module_call *)decl)->index]
                                    : NULL;
    if (decl->kind != TFH_DECL_CALL && decl->kind != TFH_DECL_RESOURCE)
        return;
    keep(walk, open, site->first_task + decl->index);
    tfh_walk_task(walk, site, decl)->is_targeted = true;
    for (size_t i = 0; child != NULL && i < child->unit->module->decls.len; i++)
        keep_block(walk, open, child, child->unit->module->decls.items[i]);
}

static bool has_state(const struct tfh_walk *walk, struct tfh_address target)
{
    TFH_EACH (state, walk->placement.resource_states)
        TFH_EACH (placed, (*state)->objects)
            if (covers(target, (*state)->address, placed->key))
                return true;
    return false;
}

static void keep_target(struct tfh_walk *walk, struct tfh_indices *open, struct tfh_str text)
{
    struct tfh_address target;
    if (!tfh_address_parse(walk->arena, text, &target)) {
        tfh_fail(walk->diags, "Invalid option",
                 "--target takes the address of a resource or a module, such as "
                 "'module.web[\"a\"].aws_instance.this'. \"%.*s\" is none.",
                 TFH_ARG(text));
        return;
    }
    TFH_PUSH(walk->arena, &walk->targets, target);
    size_t depth;
    const struct tfh_site *site = tfh_site_along(
        walk->order->sites.items[0], tfh_address_slice(target, 0, target.len - 1), &depth);
    const struct tfh_decl *decl = tfh_address_declaration(site->unit->module, &target.items[depth]);
    if (decl != NULL)
        keep_block(walk, open, site, decl);
    else if (!has_state(walk, target))
        tfh_diag(walk->diags, TFH_WARNING, NULL, (struct tfh_span){0, 0}, "Nothing to target",
                 "--target names %.*s, but neither the configuration nor the state has it.",
                 TFH_ARG(text));
}

static void keep_needs(struct tfh_walk *walk, struct tfh_indices *open)
{
    while (open->len > 0) {
        uint32_t index = open->items[--open->len];
        const struct tfh_task_notes *task = &walk->tasks[index];
        TFH_EACH (needed, walk->order->needs[index])
            keep(walk, open, *needed);
        if (task->decl == NULL || task->decl->kind != TFH_DECL_VARIABLE)
            continue;
        TFH_EACH (reference, task->decl->references) { /* those of its validations */
            const struct tfh_decl *target = reference->target;
            const struct tfh_site *child =
                target->kind == TFH_DECL_CALL
                    ? task->site->children[((const struct tfh_module_call *)target)->index]
                    : NULL;
            keep(walk, open,
                 child != NULL ? walk->sites[child->index].gathering_task
                               : task->site->first_task + target->index);
        }
    }
}

/* An output stays if it reads some resource, and none that is left out. */
static void keep_outputs(struct tfh_walk *walk, struct tfh_indices *open)
{
    enum {
        READS_KEPT = 1 << 0,
        READS_LEFT_OUT = 1 << 1
    };
    unsigned char *reads = TFH_ZEROS(walk->arena, unsigned char, walk->order->tasks.len);
    for (size_t i = 0; i < walk->order->tasks.len; i++) {
        uint32_t index = walk->order->sequence[i];
        const struct tfh_task_notes *task = &walk->tasks[index];
        TFH_EACH (needed, walk->order->needs[index])
            reads[index] |= reads[*needed];
        if (tfh_as_resource(task->decl) != NULL)
            reads[index] |= task->is_left_out ? READS_LEFT_OUT : READS_KEPT;
        else if (task->decl != NULL && task->decl->kind == TFH_DECL_OUTPUT &&
                 task->site->parent == NULL && reads[index] == READS_KEPT)
            keep(walk, open, index);
    }
}

/* Terraform cannot record half of a move. */
static void check_moves(struct tfh_walk *walk)
{
    TFH_EACH (state, walk->placement.resource_states) {
        TFH_EACH (placed, (*state)->objects) {
            struct tfh_address from = placed->recorded_in->address;
            if (!placed->has_moved || (is_named(walk, (*state)->address, placed->key) &&
                                       is_named(walk, from, placed->object->key)))
                continue;
            tfh_fail(walk->diags, "A move is not targeted",
                     "%s moves to %s, and Terraform refuses a plan that leaves a move out. Add "
                     "--target for both.",
                     tfh_address_format(walk->arena, from, TFH_WITHOUT_KEYS).ptr,
                     tfh_address_format(walk->arena, (*state)->address, TFH_WITHOUT_KEYS).ptr);
            break;
        }
    }
}

void tfh_walk_narrow(struct tfh_walk *walk)
{
    const struct tfh_site *root = walk->order->sites.items[0];
    struct tfh_indices open = {0};
    for (size_t i = 0; i < walk->order->tasks.len; i++)
        walk->tasks[i].is_left_out = true;
    TFH_EACH (text, walk->request->targets)
        keep_target(walk, &open, *text);
    /* Masking looks for copies of these. */
    TFH_EACH (variable, root->unit->module->variables)
        if (((*variable)->marks & TFH_SECRET) != 0)
            keep(walk, &open, root->first_task + (*variable)->decl.index);
    keep_needs(walk, &open);
    keep_outputs(walk, &open);
    keep_needs(walk, &open);
    for (size_t i = 0; i < walk->order->tasks.len; i++)
        walk->tasks[i].has_failed = walk->tasks[i].is_left_out;
    check_moves(walk);
}

bool tfh_walk_reaches(const struct tfh_walk *walk, const struct tfh_resource_state *state)
{
    const struct tfh_site *site = walk->order->sites.items[0];
    for (size_t i = 0; walk->targets.len > 0 && site != NULL && i < state->address.len; i++) {
        const struct tfh_decl *decl =
            tfh_address_declaration(site->unit->module, &state->address.items[i]);
        if (decl == NULL)
            break;
        if (tfh_walk_task(walk, site, decl)->is_left_out)
            return false;
        site = decl->kind == TFH_DECL_CALL
                   ? site->children[((const struct tfh_module_call *)decl)->index]
                   : NULL;
    }
    return true;
}

bool tfh_instance_is_left_out(const struct tfh_walk *walk, const struct tfh_instance *instance)
{
    const struct tfh_instance_group *group = instance->group;
    if (walk->targets.len == 0 || (group->task != NULL && !group->task->is_targeted))
        return false;
    size_t index = (size_t)(instance - group->instances);
    return !is_named(walk, group->address,
                     index < group->expansion.len
                         ? tfh_expansion_key(walk->arena, &group->expansion, index)
                         : instance->prior->key);
}
