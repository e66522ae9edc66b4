/* lines.c - find the line whose edit changes an argument.
 *
 * It is the argument's own if that is written otherwise than in the base.  Else the search follows
 * each reference whose value differs: to a local, a variable's value, an output, a file.  The names
 * that it has met on the way pick the entry of a map and the nested block to look at first.
 */
#include "base/limits.h"
#include "changes/difference.h"
#include "config/blocks.h"
#include "config/reference.h"
#include "plan/edit/comparison.h"

/* Beyond these, a report names the block.  Nobody reads that many lines. */
#define MOST_TRACES 4000
#define MOST_STEPS 400

struct tracer {
    struct tfh_comparison *comparison;
    struct tfh_strs hints;
    size_t n_steps;
    struct tfh_edited_line line;
    struct tfh_edit_place follower; /* where `line.cause` is read */
};

/* The modules in which two expressions stand, and the count or for_each of their blocks. */
struct setting {
    const struct tfh_module_instance *module, *base;
    const struct tfh_attribute *repeats, *base_repeats;
};

struct piece_of_syntax {
    const struct tfh_source *source;
    const struct tfh_expr *expr; /* NULL where a side has nothing */
};

struct mentions {
    struct tfh_arena *arena;
    const struct tfh_expr **items;
    size_t len, cap;
};

static bool trace(struct tracer *tracer, struct setting setting, struct piece_of_syntax edited,
                  struct piece_of_syntax base);

static struct piece_of_syntax syntax_of(const struct tfh_attribute *attribute)
{
    return attribute != NULL ? (struct piece_of_syntax){attribute->source, attribute->expr}
                             : (struct piece_of_syntax){0};
}

static bool found(struct tracer *tracer, const struct tfh_source *source, struct tfh_span span,
                  bool is_in_base)
{
    tracer->line = (struct tfh_edited_line){.place = {source, span, is_in_base}};
    return true;
}

static bool is_hinted(const struct tracer *tracer, struct tfh_str name)
{
    TFH_EACH (hint, tracer->hints)
        if (tfh_str_eq(*hint, name))
            return true;
    return false;
}

static struct piece_of_syntax entry_of(struct piece_of_syntax object, struct tfh_str key)
{
    TFH_EACH (item, object.expr->object)
        if (tfh_str_eq(tfh_expr_string(item->key), key))
            return (struct piece_of_syntax){object.source, item->value};
    return (struct piece_of_syntax){0};
}

/* Looks only at the entries of maps that a hint names. */
static bool trace_hinted(struct tracer *tracer, struct setting setting,
                         struct piece_of_syntax edited, struct piece_of_syntax base)
{
    const struct tfh_expr *ours = edited.expr, *theirs = base.expr;
    if (ours->kind == TFH_EXPR_CALL && theirs->kind == TFH_EXPR_CALL) {
        for (size_t i = 0; i < ours->call.len && ours->call.len == theirs->call.len; i++)
            if (trace_hinted(tracer, setting,
                             (struct piece_of_syntax){edited.source, ours->call.items[i]},
                             (struct piece_of_syntax){base.source, theirs->call.items[i]}))
                return true;
    } else if (ours->kind == TFH_EXPR_OBJECT && theirs->kind == TFH_EXPR_OBJECT) {
        for (size_t i = tracer->hints.len; i-- > 0;) {
            struct tfh_str hint = tracer->hints.items[i];
            if (trace(tracer, setting, entry_of(edited, hint), entry_of(base, hint)))
                return true;
        }
    }
    return false;
}

static void add_mention(void *context, const struct tfh_expr *mention)
{
    struct mentions *mentions = context;
    TFH_PUSH(mentions->arena, mentions, mention);
}

/* A reference remembers its declaration, which is not the one that the other side has. */
static const struct tfh_value *resolve_by_name(const struct tfh_scope *scope, struct tfh_eval *eval,
                                               const struct tfh_expr *expr, size_t *used)
{
    const struct tfh_module_instance *module = ((const struct tfh_module_scope *)scope)->context;
    struct tfh_expr unbound = {
        .kind = expr->kind, .span = expr->span, .traversal = expr->traversal};
    unbound.traversal.named = NULL;
    return module->scope.scope.resolve(scope, eval, &unbound, used);
}

static const struct tfh_value *value_in(struct tracer *tracer,
                                        const struct tfh_module_instance *module,
                                        const struct tfh_source *source,
                                        const struct tfh_expr *expr)
{
    struct tfh_frame frame;
    tfh_frame_open(&frame, &tracer->comparison->eval, module);
    frame.scope.scope.resolve = resolve_by_name;
    frame.eval.source = source;
    return tfh_evaluate_or_null(&frame.eval, expr);
}

static const struct tfh_attribute *input_of(const struct tfh_module_instance *module,
                                            struct tfh_str name)
{
    return tfh_body_attribute(&(struct tfh_body){module->site->call->inputs}, name);
}

static const struct tfh_attribute *repeats_of_call(const struct tfh_module_instance *module)
{
    return tfh_repeats(&module->site->call->repetition);
}

static void add_key_hint(struct tracer *tracer, const struct tfh_value *key)
{
    if (key != NULL && key->kind == TFH_STRING && tfh_is_present(key))
        TFH_PUSH(tracer->comparison->arena, &tracer->hints, tfh_text(key));
}

static bool trace_variable(struct tracer *tracer, struct setting setting,
                           const struct tfh_variable *variable, const struct tfh_variable *base)
{
    const struct tfh_module_instance *module = setting.module;
    const struct tfh_attribute *given = NULL, *base_given = NULL;
    struct setting outer = setting;
    if (module->call == NULL && setting.base->call == NULL) {
        given = tracer->comparison->given[variable->decl.index].attribute;
        base_given = tracer->comparison->base_given[base->decl.index].attribute;
    } else if (module->call != NULL && setting.base->call != NULL) {
        given = input_of(module, variable->decl.name);
        base_given = input_of(setting.base, variable->decl.name);
        outer = (struct setting){module->call->module, setting.base->call->module,
                                 repeats_of_call(module), repeats_of_call(setting.base)};
        add_key_hint(tracer, tfh_address_last(module->address)->key);
    }
    return trace(tracer, outer, syntax_of(given), syntax_of(base_given)) ||
           trace(tracer, setting, syntax_of(variable->default_attribute),
                 syntax_of(base->default_attribute)) ||
           trace(tracer, setting, syntax_of(variable->type), syntax_of(base->type));
}

static bool trace_outputs(struct tracer *tracer, const struct tfh_instance_group *call,
                          const struct tfh_instance_group *base_call, struct tfh_str only)
{
    for (size_t i = 0; i < call->expansion.len && i < base_call->expansion.len; i++) {
        struct setting inner = {&call->children[i], &base_call->children[i]};
        TFH_EACH (each, inner.module->site->unit->module->outputs) {
            const struct tfh_output *output = *each;
            if (only.len > 0 && !tfh_str_eq(only, output->decl.name))
                continue;
            const struct tfh_output *base = (const struct tfh_output *)tfh_table_get(
                &inner.base->site->unit->module->by_address, output->decl.address);
            if (base != NULL &&
                !tfh_sides_same(inner.module->slots[output->decl.index].value,
                                inner.base->slots[base->decl.index].value) &&
                trace(tracer, inner, syntax_of(output->value), syntax_of(base->value)))
                return true;
        }
        if (tracer->n_steps++ > MOST_STEPS)
            break;
    }
    return false;
}

static bool trace_declaration(struct tracer *tracer, struct setting setting,
                              const struct tfh_meaning *meaning, struct piece_of_syntax mention)
{
    const struct tfh_decl *decl = meaning->decl;
    const struct tfh_decl *base =
        tfh_table_get(&setting.base->site->unit->module->by_address, decl->address);
    const struct tfh_slot *slot = &setting.module->slots[decl->index];
    if (base == NULL)
        return found(tracer, decl->source, decl->span, false);
    const struct tfh_slot *base_slot = &setting.base->slots[base->index];
    if (decl->kind == TFH_DECL_VARIABLE || decl->kind == TFH_DECL_LOCAL) {
        if (tfh_sides_same(slot->value, base_slot->value))
            return false;
        if (decl->kind == TFH_DECL_VARIABLE)
            return trace_variable(tracer, setting, (const struct tfh_variable *)decl,
                                  (const struct tfh_variable *)base);
        return trace(tracer, (struct setting){setting.module, setting.base},
                     syntax_of(((const struct tfh_local *)decl)->value),
                     syntax_of(((const struct tfh_local *)base)->value));
    }
    const struct tfh_instance_group *group = slot->group, *base_group = base_slot->group;
    if (group->children != NULL && base_group->children != NULL &&
        trace_outputs(tracer, group, base_group, meaning->output))
        return true;
    if (tracer->line.cause.len == 0 &&
        !tfh_sides_same(tfh_walk_value_of(&setting.module->scope, &tracer->comparison->eval, decl,
                                          meaning->output),
                        tfh_walk_value_of(&setting.base->scope, &tracer->comparison->eval, base,
                                          meaning->output))) {
        tracer->line.cause = group->text;
        tracer->follower = (struct tfh_edit_place){mention.source, mention.expr->span};
    }
    return false;
}

static struct tfh_str text_of_file(struct tfh_arena *arena,
                                   const struct tfh_module_instance *module, struct tfh_str path)
{
    struct tfh_str text = {0};
    tfh_file_read(module->scope.root->module->fs, arena, path.ptr, TFH_MAX_CONFIG_BYTES, &text);
    return text;
}

static bool trace_file(struct tracer *tracer, struct setting setting, struct piece_of_syntax call)
{
    struct tfh_arena *arena = tracer->comparison->arena;
    struct tfh_str function = call.expr->call.name;
    if (call.expr->call.len == 0 ||
        !(tfh_str_starts(function, TFH_STR("file")) || tfh_str_is(function, "templatefile")))
        return false;
    const struct tfh_value *name =
        value_in(tracer, setting.module, call.source, call.expr->call.items[0]);
    if (name == NULL || name->kind != TFH_STRING || !tfh_is_present(name) || name->marks != 0)
        return false;
    struct tfh_str path =
        tfh_filename_join(arena, setting.module->scope.root_folder, tfh_text(name));
    struct tfh_str text = text_of_file(arena, setting.module, path);
    struct tfh_str old = text_of_file(arena, setting.base, path);
    if (text.len == 0 || tfh_str_eq(text, old))
        return false;
    uint32_t at = 0;
    while (at + 1 < text.len && at < old.len && text.ptr[at] == old.ptr[at])
        at++;
    struct tfh_source *source = tfh_source_new(arena, path, text);
    source->is_secret = true;
    at = at < source->text.len ? at : 0;
    return found(tracer, source, (struct tfh_span){at, at}, false);
}

static bool trace_mention(struct tracer *tracer, struct setting setting,
                          struct piece_of_syntax mention)
{
    const struct tfh_expr *expr = mention.expr;
    if (expr->kind == TFH_EXPR_CALL)
        return trace_file(tracer, setting, mention);
    struct tfh_meaning meaning = tfh_reference_meaning(setting.module->site->unit->module, expr);
    if (!meaning.is_valid || (meaning.decl == NULL && meaning.subject != TFH_SUBJECT_EACH))
        return false;
    if (meaning.decl != NULL && expr->traversal.len > meaning.used) {
        const struct tfh_value *value = value_in(tracer, setting.module, mention.source, expr);
        if (value != NULL &&
            tfh_sides_same(value, value_in(tracer, setting.base, mention.source, expr)))
            return false;
    }
    size_t n_hints = tracer->hints.len;
    for (size_t i = expr->traversal.len; i-- > meaning.used;) {
        const struct tfh_access *step = &expr->traversal.items[i];
        if (step->kind == TFH_ACCESS_NAME || step->kind == TFH_ACCESS_INDEX)
            TFH_PUSH(tracer->comparison->arena, &tracer->hints,
                     step->kind == TFH_ACCESS_NAME ? step->name : tfh_expr_string(step->key));
    }
    bool is_found = meaning.decl != NULL
                        ? trace_declaration(tracer, setting, &meaning, mention)
                        : tfh_str_is(meaning.name, "value") &&
                              trace(tracer, (struct setting){setting.module, setting.base},
                                    syntax_of(setting.repeats), syntax_of(setting.base_repeats));
    tracer->hints.len = n_hints;
    return is_found;
}

static bool trace(struct tracer *tracer, struct setting setting, struct piece_of_syntax edited,
                  struct piece_of_syntax base)
{
    struct tfh_arena *arena = tracer->comparison->arena;
    if (edited.expr == NULL)
        return base.expr != NULL && found(tracer, base.source, base.expr->span, true);
    if (base.expr == NULL)
        return found(tracer, edited.source, edited.expr->span, false);
    if (tracer->n_steps++ > MOST_STEPS)
        return false;
    if (trace_hinted(tracer, setting, edited, base))
        return true;
    const struct tfh_expr *departure = tfh_expr_departure(arena, edited.expr, base.expr);
    if (departure != NULL)
        return found(tracer, edited.source, departure->span, false);
    struct mentions mentions = {arena};
    tfh_mentions_visit((struct tfh_mention_visitor){add_mention, &mentions}, edited.expr);
    TFH_EACH (mention, mentions)
        if (tracer->n_steps++ <= MOST_STEPS &&
            trace_mention(tracer, setting, (struct piece_of_syntax){edited.source, *mention}))
            return true;
    return false;
}

static bool trace_bodies(struct tracer *tracer, struct setting setting, const struct tfh_body *body,
                         const struct tfh_body *base);

static struct tfh_blocks blocks_named(struct tfh_arena *arena, const struct tfh_body *body,
                                      struct tfh_str name)
{
    struct tfh_blocks blocks = {0};
    TFH_EACH (block, body->blocks)
        if (tfh_str_eq(tfh_block_made_type(block), name))
            TFH_PUSH(arena, &blocks, *block);
    return blocks;
}

static bool trace_member(struct tracer *tracer, struct setting setting, const struct tfh_body *body,
                         const struct tfh_body *base, struct tfh_str name)
{
    struct tfh_arena *arena = tracer->comparison->arena;
    if (trace(tracer, setting, syntax_of(tfh_body_attribute(body, name)),
              syntax_of(tfh_body_attribute(base, name))))
        return true;
    struct tfh_blocks ours = blocks_named(arena, body, name),
                      theirs = blocks_named(arena, base, name);
    for (size_t i = 0; ours.len == theirs.len && i < ours.len; i++)
        if (trace_bodies(tracer, setting, &ours.items[i].body, &theirs.items[i].body))
            return true;
    if (ours.len == theirs.len)
        return false;
    size_t at = 0;
    while (at < ours.len && at < theirs.len &&
           tfh_bodies_alike(arena, &ours.items[at].body, &theirs.items[at].body))
        at++;
    const struct tfh_block *odd = ours.len > theirs.len ? &ours.items[at] : &theirs.items[at];
    return found(tracer, odd->source, odd->header, ours.len < theirs.len);
}

static bool trace_bodies(struct tracer *tracer, struct setting setting, const struct tfh_body *body,
                         const struct tfh_body *base)
{
    struct tfh_arena *arena = tracer->comparison->arena;
    struct tfh_strs names = {0};
    struct tfh_table seen = {0};
    for (const struct tfh_body *side = body;; side = base) {
        TFH_EACH (attribute, side->attributes)
            if (tfh_table_add(arena, &seen, attribute->name, side) == NULL)
                TFH_PUSH(arena, &names, attribute->name);
        TFH_EACH (block, side->blocks)
            if (tfh_table_add(arena, &seen, tfh_block_made_type(block), side) == NULL)
                TFH_PUSH(arena, &names, tfh_block_made_type(block));
        if (side == base)
            break;
    }
    for (int round = 0; round < 2; round++)
        TFH_EACH (name, names)
            if ((is_hinted(tracer, *name) || tfh_str_is(*name, "content")) == (round == 0) &&
                tracer->n_steps <= MOST_STEPS && trace_member(tracer, setting, body, base, *name))
                return true;
    return false;
}

struct tfh_edited_line tfh_edit_trace(struct tfh_comparison *comparison,
                                      struct tfh_written_pair pair, struct tfh_path path,
                                      const struct tfh_value *key)
{
    struct tracer tracer = {comparison};
    struct setting setting = {pair.module, pair.base_module, pair.attribute, pair.base_attribute};
    if (comparison->n_traces++ >= MOST_TRACES)
        return tracer.line;
    for (size_t i = path.len; i-- > 1;)
        if (tfh_step_has_text(&path.items[i]))
            TFH_PUSH(comparison->arena, &tracer.hints, path.items[i].text);
    add_key_hint(&tracer, key);
    bool is_found;
    if (pair.body == NULL)
        is_found = trace(&tracer, (struct setting){pair.module, pair.base_module},
                         syntax_of(pair.attribute), syntax_of(pair.base_attribute));
    else if (path.len > 0)
        is_found = trace_member(&tracer, setting, pair.body, pair.base_body, path.items[0].text);
    else
        is_found = trace_bodies(&tracer, setting, pair.body, pair.base_body);
    if (!is_found)
        tracer.line.place = tracer.follower;
    if (path.len > 0)
        tracer.line.argument = path.items[0].text;
    return tracer.line;
}
