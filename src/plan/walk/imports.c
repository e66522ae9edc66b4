/* imports.c - which instances the import blocks aim at, and with which ids. */
#include "plan/walk/walk.h"

#include "value/convert.h"

static const struct tfh_value *evaluate_id(struct tfh_eval *eval, const struct tfh_attribute *id)
{
    size_t first = eval->diags->len;
    const struct tfh_value *value = tfh_evaluate_attribute(eval, id);
    if (tfh_diags_failed(eval->diags, first))
        return NULL;
    value = tfh_convert(eval->arena, value, &tfh_string_type, NULL);
    if (value == NULL || value->marks & TFH_EPHEMERAL ||
        (value->len == 0 && !(value->marks & TFH_UNSURE)))
        tfh_error(eval->diags, id->source, id->expr->span, "Invalid import id",
                  "The id is a string that is known while planning, and neither empty nor "
                  "ephemeral.");
    return value;
}

static void add_import_target(struct tfh_eval *eval, const struct tfh_module_instance *module,
                              const struct tfh_import *block,
                              struct tfh_import_targets *import_targets)
{
    struct tfh_import_target import_target = {block};
    if (!tfh_address_evaluate(eval, &block->to, &import_target.address)) {
        import_targets->is_unsure = true;
        return;
    }
    import_target.address = tfh_address_join(eval->arena, module->address, import_target.address);
    if (block->id != NULL)
        import_target.id = evaluate_id(eval, block->id);
    TFH_PUSH(eval->arena, import_targets, import_target);
}

struct tfh_import_targets *tfh_import_evaluate(struct tfh_frame *frame,
                                               const struct tfh_module_instance *module,
                                               const struct tfh_import *block)
{
    struct tfh_eval *eval = &frame->eval;
    struct tfh_import_targets *import_targets = TFH_NEW(eval->arena, struct tfh_import_targets);
    if (block->for_each == NULL) {
        add_import_target(eval, module, block, import_targets);
        return import_targets;
    }
    /* Unlike a resource's, this for_each takes a list too. */
    size_t first = eval->diags->len;
    const struct tfh_value *each = tfh_evaluate_attribute(eval, block->for_each);
    import_targets->is_unsure = tfh_holds_unknown(each) && each->deep & TFH_UNSURE;
    if (import_targets->is_unsure || tfh_diags_failed(eval->diags, first))
        return import_targets;
    if (tfh_holds_unknown(each) || tfh_is_null(each) || tfh_kind_is_primitive(each->kind) ||
        each->marks & TFH_DECLARED_SECRET) {
        tfh_error(eval->diags, block->for_each->source, block->for_each->expr->span,
                  "Invalid for_each",
                  "An import block repeats over a collection that is wholly known while planning, "
                  "and neither null nor sensitive.");
        return import_targets;
    }
    for (size_t i = 0; i < each->len; i++) {
        frame->scope.each_key = tfh_value_key_at(eval->arena, each, i);
        frame->scope.each_value = each->items[i];
        add_import_target(eval, module, block, import_targets);
    }
    return import_targets;
}

static void doubt_target(struct tfh_walk *walk, const struct tfh_site *site,
                         const struct tfh_written_address *to)
{
    TFH_EACH (step, *to) {
        struct tfh_address_part part = {step->is_module, step->mode, step->type, step->name};
        const struct tfh_decl *decl =
            site != NULL ? tfh_address_declaration(site->unit->module, &part) : NULL;
        if (decl == NULL)
            return;
        if (step->is_module)
            site = site->children[((const struct tfh_module_call *)decl)->index];
        else
            tfh_walk_task(walk, site, decl)->may_be_imported = true;
    }
}

void tfh_walk_add_import_targets(struct tfh_walk *walk, const struct tfh_task_notes *task,
                                 struct tfh_import_targets *import_targets)
{
    if (import_targets->is_unsure)
        doubt_target(walk, task->site, &((const struct tfh_import *)task->decl)->to);
    TFH_EACH (import_target, *import_targets) {
        struct tfh_str text =
            tfh_address_format(walk->arena, import_target->address, TFH_WITH_KEYS);
        const struct tfh_written_address *to = &import_target->block->to;
        if (tfh_table_add(walk->arena, &walk->import_targets, text, import_target) != NULL)
            tfh_error(walk->diags, to->source, to->span, "Imported twice",
                      "More than one import aims at %s.", text.ptr);
    }
}

void tfh_walk_check_import_targets(struct tfh_walk *walk,
                                   const struct tfh_import_targets *import_targets)
{
    TFH_EACH (import_target, *import_targets) {
        const struct tfh_written_address *to = &import_target->block->to;
        const struct tfh_instance_group *last = NULL;
        if (tfh_walk_find(walk->root, import_target->address, false, &last) == TFH_IS_ABSENT)
            tfh_error(walk->diags, to->source, to->span, "Import has no target",
                      "The configuration has no instance %s to import into.",
                      tfh_address_format(walk->arena, import_target->address, TFH_WITH_KEYS).ptr);
    }
}
