/* references.c - list what each declaration mentions, and report mentions that cannot be right.
 *
 * This needs no evaluation, so it also reaches into try() and the arm of a conditional that is not
 * taken, as Terraform's own check does.
 */
#include "base/ascii.h"
#include "config/blocks.h"
#include "config/decode/top_level.h"
#include "config/forewarning.h"
#include "config/reference.h"
#include "syntax/parse.h"

enum allowance {
    MAY_COUNT = 1 << 0,
    MAY_EACH = 1 << 1,
    MAY_SELF = 1 << 2,
    ONLY_OWN = 1 << 3, /* a destroy provisioner runs when other objects may be gone */
    NOT_OWN_ADDRESS = 1 << 4,
};

struct collector {
    struct tfh_decoder *decoder;
    const struct tfh_decl *decl;
    struct tfh_references found;
    const struct tfh_attribute *within;
    const struct tfh_binding *bindings; /* only their names are set */
    unsigned allowed;
    size_t n_mentions;
    bool is_dormant, is_input;
};

static void add_reference(struct collector *collector, const struct tfh_expr *traversal,
                          const struct tfh_meaning *meaning, bool orders_only)
{
    /* Where self exists, naming the resource itself adds no dependency. */
    if (meaning->decl == collector->decl && (collector->allowed & MAY_SELF))
        return;
    struct tfh_reference reference = {meaning->decl,   collector->within, traversal,
                                      meaning->output, orders_only,       collector->is_dormant};
    TFH_PUSH(collector->decoder->scratch, &collector->found, reference);
}

static bool is_allowed(const struct collector *collector, enum tfh_subject subject)
{
    unsigned needed = subject == TFH_SUBJECT_COUNT  ? MAY_COUNT
                      : subject == TFH_SUBJECT_EACH ? MAY_EACH
                      : subject == TFH_SUBJECT_SELF ? MAY_SELF
                                                    : 0;
    return (collector->allowed & needed) == needed;
}

static void check_resource_use(struct collector *collector, const struct tfh_expr *traversal,
                               const struct tfh_meaning *meaning)
{
    const struct tfh_resource *resource = (const struct tfh_resource *)meaning->decl;
    const struct tfh_attribute *repeats = tfh_repeats(&resource->repetition);
    struct tfh_diags *diags = collector->decoder->diags;
    const struct tfh_source *source = collector->within->source;
    struct tfh_str address = resource->decl.address;

    if (resource->check != NULL && &resource->check->decl != collector->decl &&
        meaning->decl != collector->decl)
        tfh_error(diags, source, traversal->span, "Reference out of place",
                  "%.*s exists only inside its check block.", TFH_ARG(address));
    if (meaning->used == traversal->traversal.len)
        return;
    const struct tfh_access *next = &traversal->traversal.items[meaning->used];
    if (repeats != NULL && next->kind == TFH_ACCESS_NAME)
        tfh_error(diags, source, traversal->span, "Missing instance key",
                  "%.*s sets \"%.*s\", so name an instance, as in %.*s[%s].%.*s.", TFH_ARG(address),
                  TFH_ARG(repeats->name), TFH_ARG(address),
                  repeats == resource->repetition.count ? "0" : "\"key\"", TFH_ARG(next->name));
    else if (repeats == NULL && tfh_access_is_literal(next))
        tfh_error(diags, source, traversal->span, "Unexpected instance key",
                  "%.*s sets neither \"count\" nor \"for_each\", so it takes no index.",
                  TFH_ARG(address));
}

static void report_faulty(struct collector *collector, const struct tfh_expr *traversal,
                          const struct tfh_meaning *meaning)
{
    struct tfh_decoder *decoder = collector->decoder;
    if (decoder->module->first_faulty.len < TFH_MAX_ADVISED)
        TFH_PUSH(decoder->arena, &decoder->module->first_faulty, traversal);
    tfh_reference_report(decoder->diags, decoder->module, collector->within->source, traversal,
                         meaning);
}

static void mention(struct collector *collector, const struct tfh_expr *traversal)
{
    struct tfh_decoder *decoder = collector->decoder;
    struct tfh_meaning meaning = tfh_reference_meaning(decoder->module, traversal);
    ((struct tfh_expr *)traversal)->traversal.named = meaning.decl;
    collector->n_mentions++;
    if (!meaning.is_valid || !is_allowed(collector, meaning.subject)) {
        size_t first = decoder->diags->len;
        report_faulty(collector, traversal, &meaning);
        if (meaning.is_valid && meaning.subject != TFH_SUBJECT_SELF && collector->is_input)
            tfh_forewarn(decoder->diags, first, "when it plans");
        return;
    }
    bool is_each_value = meaning.subject == TFH_SUBJECT_EACH && tfh_str_is(meaning.name, "value");
    if ((collector->allowed & ONLY_OWN) && (meaning.decl != NULL || is_each_value))
        tfh_error(decoder->diags, collector->within->source, traversal->span,
                  "Reference from a destroy provisioner",
                  "A provisioner with when = destroy can use only self, count.index and each.key. "
                  "Store the value in the resource, and read it from self.");
    if (meaning.subject == TFH_SUBJECT_TERRAFORM && tfh_str_is(traversal->traversal.root, "tofu"))
        tfh_note_extension(decoder, "The tofu object", collector->within->source, traversal->span);
    if (meaning.decl == NULL)
        return;
    if (meaning.decl == collector->decl && (collector->allowed & NOT_OWN_ADDRESS)) {
        tfh_error(decoder->diags, collector->within->source, traversal->span,
                  "Condition refers to its own resource",
                  "A precondition is checked before the resource exists, and a postcondition calls "
                  "it self.");
        return;
    }
    if (meaning.decl->kind == TFH_DECL_RESOURCE)
        check_resource_use(collector, traversal, &meaning);
    add_reference(collector, traversal, &meaning, false);
}

static void check_provider_function(struct collector *collector, const struct tfh_expr *call)
{
    static const struct tfh_str prefix = TFH_STR_INIT("provider::");
    if (!tfh_str_starts(call->call.name, prefix))
        return;
    struct tfh_module *module = collector->decoder->module;
    struct tfh_str rest = tfh_str_slice(call->call.name, prefix.len, call->call.name.len);
    struct tfh_str name = tfh_str_cut(&rest, ':');
    size_t index = tfh_module_requirement(module, name);
    if (index == TFH_NOT_FOUND || !module->requirements.items[index].is_declared)
        tfh_error(collector->decoder->diags, collector->within->source, call->span,
                  "Function of an undeclared provider",
                  "List \"%.*s\" in this module's required_providers to call its functions.",
                  TFH_ARG(name));
    tfh_take(&rest, ":");
    struct tfh_str alias = tfh_str_cut(&rest, ':');
    TFH_PUSH(collector->decoder->arena, &module->function_providers,
             (struct tfh_provider_ref){name, rest.len > 0 ? alias : TFH_STR("")});
}

static void visit_mention(void *context, const struct tfh_expr *expr)
{
    struct collector *collector = context;
    size_t first = collector->decoder->diags->len;
    if (expr->kind == TFH_EXPR_TRAVERSAL)
        mention(collector, expr);
    else if (!collector->is_dormant)
        check_provider_function(collector, expr);
    if (collector->is_dormant)
        tfh_forewarn(collector->decoder->diags, first, TFH_WHEN_DORMANT);
}

static void walk_argument(struct collector *collector, const struct tfh_attribute *attribute)
{
    if (attribute == NULL)
        return;
    collector->within = attribute;
    tfh_mentions_visit((struct tfh_mention_visitor){visit_mention, collector, collector->bindings},
                       attribute->expr);
}

static void walk_body(struct collector *collector, const struct tfh_body *body);

static void walk_dynamic(struct collector *collector, const struct tfh_block *block)
{
    struct tfh_dynamic dynamic;
    if (!tfh_dynamic_read(collector->decoder->arena, collector->decoder->diags, block, &dynamic))
        return;
    bool was_dormant = collector->is_dormant;
    collector->is_dormant = false;
    walk_argument(collector, dynamic.for_each);
    struct tfh_binding iterator = {dynamic.iterator, NULL, collector->bindings};
    collector->bindings = &iterator;
    walk_argument(collector, dynamic.labels);
    collector->is_dormant = true;
    walk_body(collector, &dynamic.content->body);
    collector->is_dormant = was_dormant;
    collector->bindings = iterator.outer;
}

static void walk_json_property(struct collector *collector, const struct tfh_attribute *property)
{
    bool is_dynamic = tfh_str_is(property->name, "dynamic");
    if (is_dynamic || tfh_json_holds_dynamic(property->expr)) {
        struct tfh_diags ignored = {.arena = collector->decoder->scratch};
        struct tfh_body blocks = {0};
        tfh_json_blocks(collector->decoder->arena, &ignored, property, is_dynamic, &blocks.blocks);
        if (ignored.len == 0) {
            walk_body(collector, &blocks);
            return;
        }
    }
    walk_argument(collector, property);
}

static void walk_body(struct collector *collector, const struct tfh_body *body)
{
    TFH_EACH (attribute, body->attributes) {
        if (tfh_is_json_property(body, attribute))
            walk_json_property(collector, attribute);
        else
            walk_argument(collector, attribute);
    }
    TFH_EACH (block, body->blocks) {
        if (tfh_str_is(block->type, "dynamic"))
            walk_dynamic(collector, block);
        else
            walk_body(collector, &block->body);
    }
}

static bool mentions_itself(const struct collector *collector, size_t first)
{
    for (size_t i = first; i < collector->found.len; i++)
        if (collector->found.items[i].target == collector->decl)
            return true;
    return false;
}

static void walk_conditions(struct collector *collector, const struct tfh_conditions *conditions)
{
    TFH_EACH (condition, *conditions) {
        size_t first = collector->found.len, n_mentions = collector->n_mentions;
        const struct tfh_attribute *test = condition->condition;
        walk_argument(collector, test);
        if (collector->decl->kind == TFH_DECL_VARIABLE && !mentions_itself(collector, first))
            tfh_error(collector->decoder->diags, test->source, test->expr->span,
                      "Validation ignores its variable", "The condition must refer to %.*s.",
                      TFH_ARG(collector->decl->address));
        else if (collector->n_mentions == n_mentions)
            tfh_error(collector->decoder->diags, test->source, test->expr->span,
                      "Condition checks nothing",
                      "A condition must refer to something else in the configuration.");
        walk_argument(collector, condition->error_message);
    }
}

/* What an entry may have after the name: an instance key, and for a module an output. */
static bool names_whole_object(const struct tfh_expr *entry, const struct tfh_meaning *meaning)
{
    const struct tfh_access *steps = entry->traversal.items;
    size_t at = meaning->used, len = entry->traversal.len;
    bool has_instances =
        meaning->subject == TFH_SUBJECT_RESOURCE || meaning->subject == TFH_SUBJECT_CALL;
    at += at < len && has_instances && tfh_access_is_literal(&steps[at]);
    at += at < len && meaning->subject == TFH_SUBJECT_CALL && steps[at].kind == TFH_ACCESS_NAME;
    return at == len;
}

static void walk_depends_on(struct collector *collector, const struct tfh_attribute *attribute)
{
    if (attribute == NULL)
        return;
    struct tfh_decoder *decoder = collector->decoder;
    collector->within = attribute;
    if (attribute->source != collector->decl->source && attribute->expr->list.len > 0)
        tfh_error(decoder->diags, attribute->source, attribute->name_span,
                  "Argument cannot be overridden", "depends_on belongs in the original block.");
    TFH_EACH (item, attribute->expr->list) {
        const struct tfh_expr *entry = *item;
        bool is_named = tfh_expr_is_reference(entry);
        struct tfh_meaning meaning =
            is_named ? tfh_reference_meaning(decoder->module, entry) : (struct tfh_meaning){0};
        if (is_named && !meaning.is_valid)
            report_faulty(collector, entry, &meaning);
        else if (entry->kind != TFH_EXPR_INVALID &&
                 (!is_named || !names_whole_object(entry, &meaning)))
            tfh_error(decoder->diags, attribute->source, entry->span, "Invalid depends_on entry",
                      "An entry names a whole resource or module: no attribute, computed index or "
                      "other expression.");
        else if (meaning.decl != NULL &&
                 (meaning.decl != collector->decl || meaning.decl->kind == TFH_DECL_CALL))
            add_reference(collector, entry, &meaning, true);
        if (meaning.decl != NULL && meaning.decl->kind == TFH_DECL_RESOURCE &&
            names_whole_object(entry, &meaning))
            check_resource_use(collector, entry, &meaning);
    }
}

/* Afterwards, the rest of the block may use count or each. */
static void walk_repetition(struct collector *collector, const struct tfh_repetition *repetition)
{
    walk_argument(collector, repetition->count);
    walk_argument(collector, repetition->for_each);
    walk_argument(collector, repetition->enabled);
    collector->allowed =
        (repetition->count != NULL ? MAY_COUNT : 0) | (repetition->for_each != NULL ? MAY_EACH : 0);
}

/* Terraform validates no trigger's target; lint does. */
static void walk_triggers(struct collector *collector, const struct tfh_attributes *triggers)
{
    TFH_EACH (trigger, *triggers) {
        struct tfh_meaning meaning =
            tfh_reference_meaning(collector->decoder->module, trigger->expr);
        collector->within = trigger;
        if (meaning.decl != NULL && meaning.decl != collector->decl)
            add_reference(collector, trigger->expr, &meaning, true);
    }
}

/* These order nothing, since an action runs apart from its resource. */
static void walk_action_conditions(struct collector *collector,
                                   const struct tfh_attributes *conditions)
{
    size_t first = collector->decoder->diags->len, n_found = collector->found.len;
    TFH_EACH (condition, *conditions)
        walk_argument(collector, condition);
    tfh_forewarn(collector->decoder->diags, first, "as soon as the event occurs");
    collector->found.len = n_found;
}

static void walk_resource(struct collector *collector, const struct tfh_resource *resource)
{
    walk_argument(collector, resource->lifecycle.protection);
    walk_repetition(collector, &resource->repetition);
    walk_depends_on(collector, resource->depends_on);
    walk_triggers(collector, &resource->lifecycle.triggers);
    walk_argument(collector, resource->provider.key);
    walk_body(collector, &resource->body);
    unsigned with_self = collector->allowed | MAY_SELF;
    collector->allowed |= NOT_OWN_ADDRESS;
    walk_conditions(collector, &resource->lifecycle.preconditions);
    collector->allowed |= MAY_SELF;
    walk_conditions(collector, &resource->lifecycle.postconditions);
    collector->allowed = with_self;
    walk_action_conditions(collector, &resource->lifecycle.action_conditions);
    TFH_EACH (provisioner, resource->provisioners) {
        collector->allowed = with_self | (provisioner->on_destroy ? ONLY_OWN : 0);
        TFH_EACH (argument, provisioner->arguments)
            walk_argument(collector, argument);
    }
}

static void walk_call(struct collector *collector, const struct tfh_module_call *call)
{
    walk_repetition(collector, &call->repetition);
    walk_depends_on(collector, call->depends_on);
    TFH_EACH (passed, call->providers)
        walk_argument(collector, passed->outer.key);
    collector->is_input = true;
    TFH_EACH (input, call->inputs)
        walk_argument(collector, input);
}

static void walk_import(struct collector *collector, const struct tfh_import *import)
{
    walk_repetition(collector, &(struct tfh_repetition){.for_each = import->for_each});
    walk_argument(collector, import->id);
    walk_argument(collector, import->identity);
    TFH_EACH (step, import->to) {
        struct tfh_attribute key = {TFH_STR("to"), step->key, import->to.source, import->to.span};
        if (step->key != NULL)
            walk_argument(collector, tfh_copy(collector->decoder->arena, &key, sizeof key));
    }
}

static void walk_provider(struct collector *collector, struct tfh_provider_block *provider)
{
    struct tfh_diags *diags = collector->decoder->diags;
    walk_repetition(collector, &(struct tfh_repetition){.for_each = provider->for_each});
    provider->faults.arena = diags->arena;
    collector->decoder->diags = &provider->faults;
    walk_body(collector, &provider->body);
    collector->decoder->diags = diags;
}

static void walk_decl(struct collector *collector, const struct tfh_decl *decl)
{
    const struct tfh_output *output = (const struct tfh_output *)decl;
    switch (decl->kind) {
    case TFH_DECL_VARIABLE:
        walk_conditions(collector, &((const struct tfh_variable *)decl)->validations);
        break;
    case TFH_DECL_LOCAL:
        walk_argument(collector, ((const struct tfh_local *)decl)->value);
        break;
    case TFH_DECL_OUTPUT:
        walk_argument(collector, output->value);
        walk_depends_on(collector, output->depends_on);
        walk_conditions(collector, &output->preconditions);
        break;
    case TFH_DECL_RESOURCE:
        walk_resource(collector, (const struct tfh_resource *)decl);
        break;
    case TFH_DECL_CALL:
        walk_call(collector, (const struct tfh_module_call *)decl);
        break;
    case TFH_DECL_PROVIDER:
        walk_provider(collector, (struct tfh_provider_block *)decl);
        break;
    case TFH_DECL_ACTION:
        walk_repetition(collector, &((const struct tfh_action_block *)decl)->repetition);
        walk_body(collector, &((const struct tfh_action_block *)decl)->config);
        break;
    case TFH_DECL_IMPORT:
        walk_import(collector, (const struct tfh_import *)decl);
        break;
    case TFH_DECL_CHECK:
        walk_conditions(collector, &((const struct tfh_check *)decl)->assertions);
        break;
    }
}

void tfh_collect_references(struct tfh_decoder *decoder, struct tfh_decl *decl)
{
    struct collector collector = {
        .decoder = decoder, .decl = decl, .found = decoder->spare_references};
    walk_decl(&collector, decl);
    size_t len = collector.found.len;
    decl->references = (struct tfh_references){
        tfh_copy(decoder->arena, collector.found.items, len * sizeof *collector.found.items), len,
        len};
    decoder->spare_references = collector.found;
    decoder->spare_references.len = 0;
}
