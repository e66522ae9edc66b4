/* arguments.c - walk a path through blocks, dynamic blocks and values. */
#include "lint/causes/arguments.h"

#include <fnmatch.h>

#include "config/blocks.h"
#include "lint/causes/identity.h"
#include "lint/causes/premise.h"
#include "lint/causes/trail.h"

struct reading {
    const struct tfh_sketch_instance *instance;
    struct tfh_arena *arena;
    struct tfh_written_arguments found;
};

/* Where the walk has got to.  `at` has the bindings of the dynamic blocks so far. */
struct position {
    struct tfh_written_argument written;
    const struct tfh_shape *shape; /* may be NULL */
    struct tfh_str path;           /* the rest of it */
};

static void read_body(struct reading *reading, struct position position,
                      const struct tfh_body *body);

static struct tfh_written_argument with_value(struct tfh_written_argument written,
                                              const struct tfh_value *value)
{
    written.at = (struct tfh_sketch_expr){written.at.in, .value = value};
    return written;
}

static void read_value(struct reading *reading, struct tfh_written_argument written,
                       struct tfh_str path)
{
    const struct tfh_value *value = written.at.value;
    if (value == NULL || tfh_is_null(value))
        return;
    if (path.len == 0) {
        TFH_PUSH(reading->arena, &reading->found, written);
    } else if (tfh_is_unknown(value)) {
        reading->found.is_unsure = true;
    } else if (tfh_kind_is_sequence(value->kind)) {
        TFH_EACH (item, *value)
            read_value(reading, with_value(written, *item), path);
    } else if (tfh_kind_is_keyed(value->kind)) {
        /* The key of a map may have dots in it. */
        const struct tfh_value *item = tfh_value_get(value, path);
        if (item != NULL)
            path.len = 0;
        else
            item = tfh_value_get(value, tfh_str_cut(&path, '.'));
        read_value(reading, with_value(written, item), path);
    }
}

static void read_block(struct reading *reading, struct position position,
                       const struct tfh_body *body)
{
    if (position.path.len > 0) {
        read_body(reading, position, body);
        return;
    }
    position.written.at = (struct tfh_sketch_expr){0};
    TFH_PUSH(reading->arena, &reading->found, position.written);
}

static void read_dynamic(struct reading *reading, struct position position,
                         const struct tfh_dynamic *dynamic)
{
    static const struct tfh_str names[] = {TFH_STR_INIT("key"), TFH_STR_INIT("value")};
    struct tfh_arena *arena = reading->arena;
    const struct tfh_binding *outer = position.written.at.bindings;
    const struct tfh_premise *before = position.written.premises;
    struct tfh_sketch_expr each = tfh_sketch_attribute(reading->instance, dynamic->for_each);
    each.bindings = outer;
    if (!tfh_assume_some(&position.written.premises, &each, TFH_NOT_EMPTY))
        return;
    bool is_listed = tfh_is_present(each.value) && !tfh_kind_is_primitive(each.value->kind);
    reading->found.is_unsure |= !is_listed || position.written.premises != before;

    for (size_t i = 0; i < (is_listed ? each.value->len : 1); i++) {
        const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, 2);
        items[0] = is_listed ? tfh_value_key_at(arena, each.value, i) : &tfh_unknown_value;
        items[1] = is_listed ? each.value->items[i] : &tfh_unknown_value;
        struct tfh_binding iterator = {dynamic->iterator, tfh_object(arena, names, items, 2),
                                       outer};
        position.written.at.bindings = tfh_copy(arena, &iterator, sizeof iterator);
        read_block(reading, position, &dynamic->content->body);
    }
}

static void read_body(struct reading *reading, struct position position,
                      const struct tfh_body *body)
{
    struct tfh_str name = tfh_str_cut(&position.path, '.');
    const struct tfh_member *member =
        position.shape != NULL ? tfh_shape_member(position.shape, name) : NULL;
    const struct tfh_attribute *attribute = tfh_body_attribute(body, name);
    if (attribute != NULL && (member == NULL || member->form != TFH_FORM_BLOCK)) {
        struct tfh_written_argument written = position.written;
        written.location =
            (struct tfh_location){attribute->source, attribute->name_span, attribute};
        written.at.source = attribute->source;
        written.at.expr = attribute->expr;
        written.at.value = tfh_sketch_value(written.at);
        read_value(reading, written, position.path);
        return;
    }
    position.shape = member != NULL ? member->shape : NULL;
    struct tfh_diags unheard = {.arena = reading->arena};
    struct tfh_blocks blocks = tfh_body_blocks(reading->arena, &unheard, body, name, 0);
    TFH_EACH (block, blocks) {
        struct tfh_dynamic dynamic;
        position.written.location = (struct tfh_location){block->source, block->header};
        if (!tfh_str_is(block->type, "dynamic"))
            read_block(reading, position, &block->body);
        else if (tfh_dynamic_read(reading->arena, &unheard, block, &dynamic))
            read_dynamic(reading, position, &dynamic);
    }
}

struct tfh_written_arguments tfh_arguments_at(const struct tfh_sketch_instance *instance,
                                              struct tfh_str path)
{
    struct reading reading = {instance, instance->module->sketch->arena};
    struct position start = {
        {.at.in = instance, .premises = instance->premises}, tfh_sketch_shape(instance), path};
    read_body(&reading, start, &tfh_sketch_resource(instance)->body);
    return reading.found;
}

struct tfh_written_arguments tfh_arguments_elements(struct tfh_written_arguments arguments)
{
    struct tfh_written_arguments elements = {.is_unsure = arguments.is_unsure};
    TFH_EACH (argument, arguments) {
        const struct tfh_value *value = argument->at.value;
        if (value == NULL)
            continue;
        struct tfh_arena *arena = argument->at.in->module->sketch->arena;
        if (!tfh_is_present(value) || tfh_kind_is_primitive(value->kind)) {
            elements.is_unsure |= tfh_is_unknown(value) && value->kind != TFH_STRING;
            TFH_PUSH(arena, &elements, *argument);
            continue;
        }
        /* An element that is not known can still be identified by how it is written. */
        struct tfh_trail trail = tfh_trail_follow(argument->at);
        bool is_written = tfh_trail_is_whole(&trail) && trail.at.expr->kind == TFH_EXPR_TUPLE;
        for (size_t i = 0; i < (is_written ? trail.at.expr->list.len : value->len); i++) {
            struct tfh_written_argument element = *argument;
            if (is_written)
                element.at = tfh_sketch_beside(trail.at, trail.at.expr->list.items[i]);
            else
                element = with_value(element, tfh_kind_is_keyed(value->kind)
                                                  ? tfh_value_key_at(arena, value, i)
                                                  : value->items[i]);
            element.at.value = tfh_sketch_value(element.at);
            TFH_PUSH(arena, &elements, element);
        }
    }
    return elements;
}

/* One of the tests that relations.h describes. */
struct test {
    struct tfh_str path, operand;
    char sign; /* one of "=<#", or 0 */
    bool is_negated;
};

static struct test read_test(struct tfh_str text)
{
    size_t start = text.ptr[0] == '!', end = start;
    while (end < text.len && strchr("=<#", text.ptr[end]) == NULL)
        end++;
    struct test test = {tfh_str_slice(text, start, end), .is_negated = start > 0};
    if (end < text.len) {
        test.sign = text.ptr[end];
        test.operand = tfh_str_slice(text, end + 1, text.len);
    }
    return test;
}

static bool matches(struct tfh_arena *arena, struct tfh_str patterns, struct tfh_str text)
{
    while (patterns.len > 0)
        if (fnmatch(tfh_cstr(arena, tfh_str_cut(&patterns, '|')), tfh_cstr(arena, text), 0) == 0)
            return true;
    return false;
}

/* Whether one argument or element passes.  Its premises grow by what that takes. */
static bool passes(struct tfh_arena *arena, const struct test *test,
                   struct tfh_written_argument *written)
{
    struct tfh_sketch_expr *at = &written->at;
    if (test->sign == 0)
        return at->in == NULL || tfh_assume_some(&written->premises, at, TFH_NOT_NULL);
    if (test->sign == '#')
        return at->in != NULL && !tfh_is_unknown(at->value) &&
               matches(arena, test->operand, tfh_format(arena, "%u", at->value->len));
    if (tfh_is_unknown(at->value) && at->expr != NULL && tfh_str_is(test->operand, "true"))
        return tfh_assume(&written->premises, *at, true);
    struct tfh_identity identity;
    return tfh_identify(*at, &identity) && (matches(arena, test->operand, identity.text) ||
                                            matches(arena, test->operand, identity.attribute));
}

static bool are_same(const struct tfh_sketch_instance *instance, const struct test *test)
{
    struct tfh_written_arguments a = tfh_arguments_at(instance, test->path);
    struct tfh_written_arguments b = tfh_arguments_at(instance, test->operand);
    struct tfh_identity low, high;
    return a.len == 1 && b.len == 1 && tfh_identify(a.items->at, &low) &&
           tfh_identify(b.items->at, &high) && tfh_str_eq(low.text, high.text);
}

static bool run_test(const struct tfh_sketch_instance *instance, const struct test *test,
                     const struct tfh_premise **premises, struct tfh_location *location)
{
    struct tfh_arena *arena = instance->module->sketch->arena;
    if (test->sign == '<')
        return !are_same(instance, test);
    struct tfh_written_arguments all = tfh_arguments_at(instance, test->path);
    if (test->sign == '=')
        all = tfh_arguments_elements(all);
    TFH_EACH (written, all) {
        all.is_unsure |= written->at.in != NULL && tfh_is_unknown(written->at.value);
        if (!passes(arena, test, written))
            continue;
        if (location->source == NULL)
            *location = written->location;
        return !test->is_negated && tfh_assume_all(arena, premises, written->premises);
    }
    return test->is_negated && !all.is_unsure;
}

bool tfh_arguments_pass(const struct tfh_sketch_instance *instance, const char *tests,
                        const struct tfh_premise **premises, struct tfh_location *location)
{
    for (struct tfh_str rest = tfh_str_of(tests != NULL ? tests : ""); rest.len > 0;) {
        struct test test = read_test(tfh_str_cut(&rest, ' '));
        if (!run_test(instance, &test, premises, location))
            return false;
    }
    return true;
}

static bool body_writes(const struct tfh_body *body, struct tfh_str path)
{
    struct tfh_str name = tfh_str_cut(&path, '.');
    if (body->is_json || tfh_body_attribute(body, name) != NULL)
        return true;
    TFH_EACH (block, body->blocks)
        if (tfh_str_eq(tfh_block_made_type(block), name) &&
            (path.len == 0 || !tfh_str_eq(block->type, name) || body_writes(&block->body, path)))
            return true;
    return false;
}

bool tfh_resource_writes(const struct tfh_resource *resource, struct tfh_str path)
{
    return body_writes(&resource->body, path);
}

bool tfh_resource_may_pass(const struct tfh_resource *resource, const char *tests)
{
    for (struct tfh_str rest = tfh_str_of(tests != NULL ? tests : ""); rest.len > 0;) {
        struct test test = read_test(tfh_str_cut(&rest, ' '));
        if (!test.is_negated && test.sign != '<' && !tfh_resource_writes(resource, test.path))
            return false;
    }
    return true;
}

bool tfh_resource_ignores(const struct tfh_resource *resource, struct tfh_str path)
{
    TFH_EACH (entry, resource->lifecycle.ignore_changes) {
        struct tfh_str rest = path;
        bool agrees = entry->is_valid;
        for (size_t i = 0; agrees && i < entry->path.len && rest.len > 0; i++)
            if (tfh_step_has_text(&entry->path.items[i]))
                agrees = tfh_str_eq(entry->path.items[i].text, tfh_str_cut(&rest, '.'));
        if (agrees)
            return true;
    }
    return false;
}
