/* link.c - find the module that each call leads to, from one root down. */
#include "base/limits.h"
#include "config/early.h"
#include "config/load/loader.h"

struct link_descent {
    struct tfh_loader *loader;
    struct tfh_diags *diags;
    const struct tfh_module_folder *root;
    size_t depth, n_computed;
};

/* A module on the way down. */
struct stop {
    struct tfh_module_folder *folder;
    struct tfh_str key; /* in the root's manifest */
    bool is_listed;     /* there */
    struct tfh_early early;
    struct tfh_call_source *sources; /* by call index */
};

bool tfh_is_opentofu(const struct tfh_loader *loader, const struct tfh_module_folder *root,
                     const struct tfh_module_folder *folder)
{
    enum tfh_dialect dialect = loader->request->dialect;
    if (dialect != TFH_DIALECT_DETECT)
        return dialect == TFH_DIALECT_OPENTOFU;
    return folder->has_tofu_files || folder->lock.is_opentofu || root->has_tofu_files ||
           root->lock.is_opentofu;
}

bool tfh_needs_notice(struct tfh_loader *loader, struct tfh_str about, const struct tfh_decl *at)
{
    if (tfh_table_get(&loader->noticed, about) != NULL)
        return false;
    struct tfh_notice notice = {tfh_str_copy(loader->arena, about), at->source, at->span,
                                loader->rank};
    tfh_table_add(loader->arena, &loader->noticed, notice.about, loader);
    TFH_PUSH(loader->arena, &loader->notices, notice);
    return true;
}

static void notice_not_installed(const struct link_descent *descent,
                                 const struct tfh_module_call *call, struct tfh_str source,
                                 bool is_stale)
{
    if ((source.len == 0 && !call->is_computed) ||
        !tfh_needs_notice(descent->loader, source, &call->decl))
        return;
    tfh_diag(descent->diags, TFH_NOTICE, call->decl.source, call->decl.span,
             "Module is not installed",
             "%s, so the inputs of %.*s and of other calls with its source are not checked, and "
             "their outputs are unknown. %s",
             source.len == 0 ? "Its source is not known"
             : is_stale      ? "The copy in .terraform is of another source or version"
                             : "There is no copy in .terraform",
             TFH_ARG(call->decl.address),
             source.len == 0 ? "Give its variables a value." : "\"terraform get\" installs it.")
        ->rule = TFH_RULE_NOT_INSTALLED;
}

static struct tfh_module_folder *find_callee(const struct link_descent *descent,
                                             struct stop *caller,
                                             const struct tfh_module_call *call,
                                             const struct tfh_installed *installed)
{
    struct tfh_loader *loader = descent->loader;
    size_t first = descent->diags->len;
    struct tfh_call_source source =
        call->is_computed ? tfh_early_source(&caller->early, call) : call->written;
    caller->sources[call->index] = source;
    if (source.is_local)
        return call->is_computed
                   ? tfh_read_callee(loader, descent->diags, caller->folder, call, source.text)
                   : caller->folder->targets[call->index].folder;
    bool has_copy = installed != NULL && installed->folder != NULL;
    if (has_copy && tfh_installed_suits(loader->arena, installed, source.text, source.constraints))
        return installed->folder;
    if (!tfh_diags_failed(descent->diags, first))
        notice_not_installed(descent, call, source.text, has_copy);
    return NULL;
}

static bool may_enter(const struct link_descent *descent, const struct tfh_module_call *call,
                      const struct tfh_module_folder *callee)
{
    if (descent->n_computed > TFH_MAX_MODULE_CALLS)
        tfh_fail(descent->diags, "Too many module calls",
                 "With every call written out, \"%s\" passes the limit of %d calls.",
                 descent->root->module.folder.ptr, TFH_MAX_MODULE_CALLS);
    else if (descent->depth >= TFH_MAX_NESTING || (callee->link != NULL && callee->link->is_open))
        tfh_error(descent->diags, call->decl.source, call->decl.span, "Module calls never end",
                  descent->depth >= TFH_MAX_NESTING
                      ? "Modules are nested more than %d deep here."
                      : "This call leads back to a module that made it, so "
                        "the nesting would pass its limit of %d.",
                  TFH_MAX_NESTING);
    else
        return true;
    return false;
}

static struct tfh_link *link_stop(struct link_descent *descent, struct stop *stop);

static struct tfh_link *link_call(struct link_descent *descent, struct stop *caller,
                                  const struct tfh_module_call *call)
{
    struct stop callee = {.early = {.caller = &caller->early, .call = call}};
    const struct tfh_installed *installed = NULL;
    if (caller->is_listed) {
        callee.key = tfh_join_address(descent->loader->arena, caller->key, call->decl.name);
        installed = tfh_table_get(&descent->root->manifest.by_key, callee.key);
        callee.is_listed = installed != NULL;
    }
    callee.folder = find_callee(descent, caller, call, installed);
    if (callee.folder == NULL || !may_enter(descent, call, callee.folder))
        return NULL;
    descent->depth++;
    struct tfh_link *link = link_stop(descent, &callee);
    descent->depth--;
    return link;
}

static struct tfh_link *link_stop(struct link_descent *descent, struct stop *stop)
{
    struct tfh_loader *loader = descent->loader;
    struct tfh_module_folder *folder = stop->folder;
    if (!stop->is_listed && folder->link != NULL)
        return folder->link;
    stop->early =
        (struct tfh_early){loader->arena,   descent->diags,
                           &folder->module, tfh_is_opentofu(loader, descent->root, folder),
                           loader->request, stop->early.caller,
                           stop->early.call};
    stop->sources = TFH_ZEROS(loader->arena, struct tfh_call_source, folder->module.calls.len);
    struct tfh_link *link = TFH_NEW(loader->arena, struct tfh_link);
    *link = (struct tfh_link){folder,
                              TFH_ZEROS(loader->arena, struct tfh_link *, folder->module.calls.len),
                              stop->sources, .is_open = true};
    if (!stop->is_listed)
        folder->link = link;
    TFH_EACH (call, folder->module.calls) {
        struct tfh_link *callee = link->callees[(*call)->index] = link_call(descent, stop, *call);
        link->is_computed |= (*call)->is_computed || (callee != NULL && callee->is_computed);
    }
    link->is_open = false;
    folder->is_linked = true;
    descent->n_computed += link->is_computed;
    if (link->is_computed && !stop->is_listed)
        folder->link = NULL;
    return link;
}

struct tfh_link *tfh_link_root(struct tfh_loader *loader, struct tfh_diags *diags,
                               struct tfh_module_folder *root)
{
    return link_stop(&(struct link_descent){loader, diags, root},
                     &(struct stop){root, .is_listed = root->manifest.entries.len > 0});
}
