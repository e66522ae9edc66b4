/* workspace.c - keep the open files, and lint a folder again when an edit can reach it. */
#include "lsp/workspace.h"

#include "run/check.h"

struct tfh_document *tfh_workspace_find(const struct tfh_workspace *workspace, struct tfh_str path)
{
    TFH_EACH (document, workspace->documents)
        if (tfh_str_eq((*document)->path, path))
            return *document;
    return NULL;
}

static void drop_analysis(struct tfh_document *document)
{
    if (document->analysis != NULL && --document->analysis->n_users == 0)
        tfh_arena_free(document->analysis->run.arena);
    document->analysis = NULL;
}

void tfh_workspace_outdate(struct tfh_workspace *workspace)
{
    TFH_EACH (document, workspace->documents)
        drop_analysis(*document);
}

/* Any module may read a rules file or a template, and may call a folder that was missing. */
static bool can_reach(const struct tfh_document *edited, const struct tfh_analysis *analysis)
{
    if (edited->kind == TFH_DOCUMENT_OTHER || edited->kind == TFH_DOCUMENT_RULES ||
        analysis->run.project == NULL)
        return true;
    TFH_EACH (module, analysis->run.project->modules)
        if (tfh_str_eq((*module)->absolute_folder, edited->folder))
            return true;
    return false;
}

static void outdate_readers(struct tfh_workspace *workspace, const struct tfh_document *edited)
{
    TFH_EACH (document, workspace->documents)
        if ((*document)->analysis != NULL && can_reach(edited, (*document)->analysis))
            drop_analysis(*document);
}

static enum tfh_document_kind kind_of(struct tfh_str path)
{
    struct tfh_source named = {path};
    if (tfh_str_is(tfh_filename_base(path), TFH_RULES_FILE_NAME))
        return TFH_DOCUMENT_RULES;
    if (!tfh_is_configuration_name(named.path))
        return TFH_DOCUMENT_OTHER;
    return tfh_source_is_json(&named) ? TFH_DOCUMENT_JSON : TFH_DOCUMENT_NATIVE;
}

void tfh_workspace_put(struct tfh_workspace *workspace, struct tfh_str uri, struct tfh_str path,
                       struct tfh_str text, int64_t version)
{
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_document *document = TFH_NEW(arena, struct tfh_document);
    *document = (struct tfh_document){
        arena,
        tfh_str_copy(arena, uri),
        tfh_str_copy(arena, path),
        tfh_filename_folder(arena, path),
        kind_of(path),
        version,
        tfh_counted_text(arena, tfh_source_pad(arena, text), workspace->counts_bytes)};
    outdate_readers(workspace, document);
    TFH_EACH (old, workspace->documents) {
        if (tfh_str_eq((*old)->path, document->path)) {
            drop_analysis(*old);
            tfh_arena_free((*old)->arena);
            *old = document;
            return;
        }
    }
    TFH_PUSH(workspace->arena, &workspace->documents, document);
}

void tfh_workspace_close(struct tfh_workspace *workspace, struct tfh_document *document)
{
    outdate_readers(workspace, document);
    drop_analysis(document);
    TFH_KEEP(other, workspace->documents, *other != document);
    tfh_arena_free(document->arena);
}

struct tfh_run tfh_workspace_run(const struct tfh_workspace *workspace, struct tfh_arena *arena,
                                 const struct tfh_document *document, struct tfh_str text)
{
    struct tfh_buffers *buffers = tfh_buffers_over(workspace->settings.fs, arena);
    TFH_EACH (open, workspace->documents)
        tfh_buffers_put(buffers, (*open)->path, *open == document ? text : (*open)->counted.text);
    struct tfh_run run = workspace->settings;
    run.fs = &buffers->fs;
    run.arena = arena;
    run.diags = TFH_NEW(arena, struct tfh_diags);
    run.diags->arena = arena;
    run.pool = tfh_pool_new(arena, workspace->jobs, (struct tfh_progress){0});
    return run;
}

static struct tfh_analysis *analyse(const struct tfh_workspace *workspace,
                                    const struct tfh_document *document)
{
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_analysis *analysis = TFH_NEW(arena, struct tfh_analysis);
    struct tfh_run *run = &analysis->run;
    struct tfh_str folder = tfh_str_copy(arena, document->folder);
    *run = tfh_workspace_run(workspace, arena, NULL, TFH_STR(""));
    if (document->kind != TFH_DOCUMENT_OTHER)
        tfh_run_check(run, &(struct tfh_check_run){{&folder, 1, 1}});
    if (document->kind == TFH_DOCUMENT_RULES && run->project == NULL) {
        run->diags->len = 0; /* a rules file needs no module beside it */
        tfh_run_read_rules(run, folder);
    }
    analysis->diags = tfh_run_diags(run);
    tfh_pool_close(run->pool);
    return analysis;
}

void tfh_workspace_analyse(struct tfh_workspace *workspace, struct tfh_document *document)
{
    TFH_EACH (other, workspace->documents)
        if ((*other)->analysis != NULL && (*other)->analysis->run.project != NULL &&
            document->kind != TFH_DOCUMENT_OTHER && tfh_str_eq((*other)->folder, document->folder))
            document->analysis = (*other)->analysis;
    if (document->analysis == NULL)
        document->analysis = analyse(workspace, document);
    document->analysis->n_users++;
}
