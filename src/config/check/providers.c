/* providers.c - provider blocks, and how their configurations reach resources and modules. */
#include "config/check/providers.h"

#include "config/body.h"
#include "config/early.h"
#include "config/forewarning.h"
#include "config/provider_use.h"

void tfh_check_provider(struct tfh_checker *checker, const struct tfh_provider_block *provider)
{
    struct tfh_eval *eval = &checker->eval;
    const struct tfh_attribute *for_each = provider->for_each;
    if (for_each != NULL && checker->unit->is_opentofu) {
        tfh_early_evaluate(&(struct tfh_early){eval->arena, eval->diags, checker->unit->module,
                                               .is_opentofu = true},
                           for_each, "A provider's for_each");
        if (provider->alias.len == 0)
            tfh_error(eval->diags, for_each->source, for_each->name_span,
                      "Missing required argument",
                      "A provider block with for_each needs an alias.");
    }
    tfh_checker_repeat(checker, &(struct tfh_repetition){.for_each = for_each});
    size_t first = eval->diags->len;
    tfh_diags_append(eval->diags, &provider->faults);
    if (tfh_provider_is_used(eval->arena, checker->unit, provider))
        tfh_body_evaluate(eval, checker->unit, &provider->decl, NULL);
    else
        tfh_forewarn(eval->diags, first, "as soon as something uses the provider block");
}

static bool declares_alias(const struct tfh_module *module, struct tfh_provider_ref ref)
{
    size_t index = tfh_module_requirement(module, ref.name);
    if (index != TFH_NOT_FOUND)
        TFH_EACH (alias, module->requirements.items[index].aliases)
            if (tfh_str_eq(*alias, ref.alias))
                return true;
    return false;
}

/* A called module can be given an alias that it does not declare, so its caller is checked. */
void tfh_check_provider_ref(struct tfh_checker *checker, struct tfh_provider_ref ref,
                            const struct tfh_decl *user)
{
    if (ref.key == NULL && ref.alias.len == 0 && !checker->unit->is_opentofu)
        return;
    const struct tfh_module *module = checker->unit->module;
    const struct tfh_provider_block *block = tfh_module_provider(module, ref);
    if (ref.key != NULL)
        tfh_evaluate_attribute(&checker->eval, ref.key);
    if ((ref.key != NULL) != (block != NULL && block->for_each != NULL) &&
        checker->unit->is_opentofu)
        tfh_error(checker->eval.diags, user->source, user->span, "Invalid provider reference",
                  ref.key != NULL ? "%.*s gives its provider an index, but this module has no such "
                                    "provider block with for_each."
                                  : "The provider block that %.*s uses has for_each, so name one "
                                    "instance with an index.",
                  TFH_ARG(user->address));
    if (ref.alias.len > 0 && checker->unit->root == checker->unit && block == NULL &&
        !declares_alias(module, ref))
        tfh_error(checker->eval.diags, user->source, user->span, "Undeclared provider alias",
                  "%.*s uses %.*s.%.*s, but no provider block has that alias, and "
                  "configuration_aliases does not list it.",
                  TFH_ARG(user->address), TFH_ARG(ref.name), TFH_ARG(ref.alias));
}

static void require_passed(struct tfh_checker *checker, const struct tfh_module_call *call,
                           const struct tfh_module *callee, struct tfh_provider_ref inner)
{
    if (tfh_call_passes(call, inner) != NULL ||
        (inner.alias.len > 0 && tfh_module_provider(callee, inner) != NULL))
        return;
    struct tfh_str name = tfh_join_address(checker->eval.arena, inner.name, inner.alias);
    tfh_error(checker->eval.diags, call->decl.source, call->decl.span, "Provider is not passed",
              "The module needs %.*s. Add it to the \"providers\" argument of %.*s.", TFH_ARG(name),
              TFH_ARG(call->decl.address));
}

/* Whether `module` has the default configuration `outer` to pass on.  `call` leads into `module`,
 * or is NULL for a root.  To inherit one is not enough. */
static bool can_pass(struct tfh_arena *arena, const struct tfh_module *module,
                     const struct tfh_module_call *call, struct tfh_provider_ref outer)
{
    if (outer.alias.len > 0 || tfh_module_provider(module, outer) != NULL ||
        (call != NULL && tfh_call_passes(call, outer) != NULL))
        return true;
    struct tfh_str source = tfh_module_provider_source(arena, module, outer.name);
    TFH_EACH (requirement, module->requirements) {
        struct tfh_provider_ref twin = {requirement->name};
        if (requirement->is_declared && tfh_str_eq(requirement->provider_source, source) &&
            (call == NULL || tfh_module_provider(module, twin) != NULL ||
             tfh_call_passes(call, twin) != NULL))
            return true;
    }
    return false;
}

static void check_can_pass(struct tfh_checker *checker, const struct tfh_module *module,
                           const struct tfh_module_call *into, const struct tfh_module_call *call)
{
    TFH_EACH (passed, call->providers)
        if (can_pass(checker->eval.arena, module, into, passed->outer))
            continue;
        else if (into != NULL)
            tfh_error(checker->eval.diags, into->decl.source, into->decl.span,
                      "Provider is not passed",
                      "The module passes %.*s on to %.*s, which it cannot do with a provider that "
                      "it only inherits. Add it to the \"providers\" argument of %.*s.",
                      TFH_ARG(passed->outer.name), TFH_ARG(call->decl.address),
                      TFH_ARG(into->decl.address));
        else
            tfh_error(checker->eval.diags, call->decl.source, call->decl.span,
                      "Undeclared provider",
                      "%.*s is passed %.*s, which has neither a provider block nor an entry in "
                      "required_providers.",
                      TFH_ARG(call->decl.address), TFH_ARG(passed->outer.name));
}

static void check_entry(struct tfh_checker *checker, const struct tfh_module_call *call,
                        const struct tfh_module *callee, const struct tfh_passed_provider *passed)
{
    struct tfh_arena *arena = checker->eval.arena;
    const struct tfh_module *module = checker->unit->module;
    struct tfh_str name = tfh_join_address(arena, passed->inner.name, passed->inner.alias);
    const struct tfh_provider_block *own = tfh_module_provider(callee, passed->inner);
    if (own != NULL && !tfh_provider_is_empty(own))
        tfh_error(checker->eval.diags, call->decl.source, call->decl.span,
                  "Module configures its own provider",
                  "%.*s has a provider block for %.*s, so it cannot be passed one.",
                  TFH_ARG(call->decl.address), TFH_ARG(name));

    struct tfh_str wanted = tfh_module_provider_source(arena, callee, passed->inner.name);
    struct tfh_str given = tfh_module_provider_source(arena, module, passed->outer.name);
    /* Terraform goes by the caller's entry for the inner name, if there is one. */
    size_t namesake = tfh_module_requirement(module, name);
    if (namesake != TFH_NOT_FOUND && module->requirements.items[namesake].is_declared &&
        tfh_str_eq(module->requirements.items[namesake].provider_source, wanted))
        return;
    if (wanted.len > 0 && given.len > 0 && !tfh_str_eq(wanted, given))
        tfh_error(checker->eval.diags, call->decl.source, call->decl.span,
                  "Another provider is passed",
                  "In %.*s, %.*s stands for %.*s, but it is passed %.*s. Give both modules the "
                  "same source in required_providers.",
                  TFH_ARG(call->decl.address), TFH_ARG(name), TFH_ARG(wanted), TFH_ARG(given));
}

void tfh_check_passed_providers(struct tfh_checker *checker, const struct tfh_module_call *call,
                                const struct tfh_unit *unit)
{
    TFH_EACH (passed, call->providers) {
        tfh_check_provider_ref(checker, passed->outer, &call->decl);
        if (unit != NULL)
            check_entry(checker, call, unit->module, passed);
    }
    if (checker->unit->root == checker->unit)
        check_can_pass(checker, checker->unit->module, NULL, call);
    if (unit == NULL)
        return;
    const struct tfh_module *callee = unit->module;
    TFH_EACH (inner, callee->calls)
        check_can_pass(checker, callee, call, *inner);
    TFH_EACH (requirement, callee->requirements)
        TFH_EACH (alias, requirement->aliases)
            require_passed(checker, call, callee,
                           (struct tfh_provider_ref){requirement->name, *alias});
    TFH_EACH (resource, callee->resources)
        if ((*resource)->provider.alias.len > 0)
            require_passed(checker, call, callee, (*resource)->provider);

    const struct tfh_attribute *needs_shared = tfh_repeats(&call->repetition);
    if (needs_shared == NULL)
        needs_shared =
            call->repetition.enabled != NULL ? call->repetition.enabled : call->depends_on;
    if (needs_shared != NULL && unit->configures_providers)
        tfh_error(checker->eval.diags, needs_shared->source, needs_shared->name_span,
                  "Module configures its own provider",
                  "\"%.*s\" cannot be used on a module that has provider blocks. Move them to "
                  "the caller, and pass them in \"providers\".",
                  TFH_ARG(needs_shared->name));
}
