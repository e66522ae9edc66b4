/* read.c - read, parse and decode modules in waves: those asked for, then those that they call. */
#include "base/limits.h"
#include "config/decode/decode.h"
#include "config/load/loader.h"
#include "syntax/parse.h"

/* With fewer modules than this for each thread, the threads share out files. */
#define MODULES_PER_THREAD 4
/* Less text than this is parsed in the time that it takes to share it out. */
#define WORTH_SHARING ((size_t)192 << 10)

struct pending_file {
    struct tfh_module_folder *folder;
    size_t index;
};

struct wave {
    const struct tfh_project_request *request;
    struct tfh_str here; /* the working folder */
    struct tfh_module_folders folders;
    struct TFH_VEC(struct pending_file) files;
    struct tfh_diags *diags; /* by worker */
};

static struct tfh_diags *diags_of(const struct wave *wave, const struct tfh_worker *worker)
{
    wave->diags[worker->index].arena = worker->arena;
    return &wave->diags[worker->index];
}

static void open_folder(struct tfh_arena *arena, const struct tfh_project_request *request,
                        struct tfh_module_folder *folder)
{
    if (folder->module.files.items != NULL)
        return;
    tfh_module_folder_list(arena, request, folder);
    if (folder->sources == NULL)
        folder->sources = TFH_ZEROS(arena, struct tfh_source *, folder->file_names.len);
    folder->module.files.len = folder->module.files.cap = folder->file_names.len;
    folder->module.files.items = TFH_ZEROS(arena, struct tfh_file, folder->file_names.len);
}

struct tfh_source *tfh_read_module_file(struct tfh_worker *worker, struct tfh_diags *diags,
                                        const struct tfh_module_folder *folder, size_t index)
{
    if (folder->sources[index] != NULL)
        return folder->sources[index];
    struct tfh_str path =
        tfh_filename_entry(worker->scratch, folder->module.folder, folder->file_names.items[index]);
    struct tfh_source *source =
        tfh_source_read(folder->module.fs, worker->lasting, diags, path, TFH_MAX_CONFIG_BYTES);
    if (source != NULL)
        source->is_lasting = true;
    return folder->sources[index] = source;
}

static void parse_file(const struct wave *wave, struct tfh_worker *worker,
                       struct pending_file pending)
{
    struct tfh_module *module = &pending.folder->module;
    struct tfh_file *file = &module->files.items[pending.index];
    struct tfh_diags *diags = diags_of(wave, worker);
    struct tfh_str name = pending.folder->file_names.items[pending.index];
    size_t first = diags->len;
    file->is_override = tfh_is_override_file(name);
    file->source = tfh_read_module_file(worker, diags, pending.folder, pending.index);
    if (file->source != NULL)
        file->body = tfh_parse_file(worker->arena, diags, file->source);
    else
        *file = (struct tfh_file){
            tfh_source_new(worker->arena, tfh_filename_entry(worker->arena, module->folder, name),
                           TFH_STR("")),
            TFH_NEW(worker->arena, struct tfh_body)};
    file->is_broken = tfh_diags_failed(diags, first);
    for (size_t i = first; file->source->text.len > 0 && i < diags->len; i++)
        diags->items[i].rule = "syntax";
}

/* Reads files until there is enough text to share out.  If there is not, it leaves none to share.
 */
static void weigh_job(void *context, size_t index, struct tfh_worker *worker)
{
    (void)index;
    struct wave *wave = context;
    struct tfh_diags unheard = {.arena = worker->scratch};
    size_t size = 0;
    TFH_EACH (file, wave->files) {
        const struct tfh_source *source =
            tfh_read_module_file(worker, &unheard, file->folder, file->index);
        size += source != NULL ? source->text.len : 0;
        if (size >= WORTH_SHARING)
            return;
    }
    wave->files.len = 0;
}

static void file_job(void *context, size_t index, struct tfh_worker *worker)
{
    const struct wave *wave = context;
    parse_file(wave, worker, wave->files.items[index]);
}

/* The path keeps its "..", which only the system can resolve behind a link. */
struct tfh_target tfh_find_target(struct tfh_arena *arena, const struct tfh_module_folder *folder,
                                  struct tfh_str source)
{
    const struct tfh_target *known = tfh_table_get(&folder->guessed_targets, source);
    if (known != NULL)
        return *known;
    const struct tfh_module *caller = &folder->module;
    struct tfh_buf path = {.arena = arena};
    tfh_buf_add(&path, caller->folder);
    tfh_buf_char(&path, '/');
    for (size_t i = 0; i < source.len; i++)
        tfh_buf_char(&path, source.ptr[i] == '\\' ? '/' : source.ptr[i]);
    struct tfh_str text = tfh_buf_str(&path);
    return (struct tfh_target){text, caller->fs->info(caller->fs, arena, text.ptr).id};
}

static void module_job(void *context, size_t index, struct tfh_worker *worker)
{
    const struct wave *wave = context;
    struct tfh_arena *arena = worker->arena;
    struct tfh_diags *diags = diags_of(wave, worker);
    struct tfh_module_folder *folder = wave->folders.items[index];
    struct tfh_module *module = &folder->module;

    open_folder(arena, wave->request, folder);
    module->absolute_folder = tfh_filename_join(arena, wave->here, module->folder);
    if (folder->listing_error != 0) {
        module->is_broken = true;
        tfh_fail(diags, "Cannot read the folder", "\"%s\": %s.", module->folder.ptr,
                 tfh_file_error(folder->listing_error));
    }
    for (size_t i = 0; i < module->files.len; i++) {
        if (module->files.items[i].body == NULL)
            parse_file(wave, worker, (struct pending_file){folder, i});
        module->is_broken |= module->files.items[i].is_broken;
    }
    if (module->is_broken && !wave->request->leniency.salvages)
        return;
    if (module->is_broken)
        tfh_module_salvage(arena, worker->scratch, module);

    tfh_module_decode(arena, worker->scratch, diags, module);
    folder->targets = TFH_ZEROS(arena, struct tfh_target, module->calls.len);
    TFH_EACH (call, module->calls)
        if ((*call)->written.is_local)
            folder->targets[(*call)->index] = tfh_find_target(arena, folder, (*call)->written.text);
    if (folder->is_operand && tfh_module_folder_holds(folder, TFH_STR(TFH_LOCK_FILE)))
        folder->lock = tfh_lock_file_read(wave->request->fs, arena, diags, module->folder);
    if (folder->is_operand && module->calls.len > 0 &&
        (tfh_module_folder_holds(folder, TFH_STR(".terraform")) ||
         module->fs->variable("TF_DATA_DIR") != NULL))
        folder->manifest = tfh_manifest_read(arena, diags, module);
}

static struct tfh_module_folder *queue_folder(struct tfh_loader *loader,
                                              const struct tfh_module_folder *caller,
                                              struct tfh_str path, struct tfh_folder_id id,
                                              bool is_installed)
{
    const struct tfh_fs *fs = loader->request->fs;
    if (id.node == 0)
        return NULL;
    struct tfh_module_folder *folder = tfh_module_folder_at(loader, path, id);
    if (!folder->is_queued && !folder->is_listed) {
        struct tfh_str clean = tfh_filename_clean(loader->arena, path);
        bool clean_misleads = fs->info(fs, loader->arena, clean.ptr).id.node != id.node;
        folder->module.folder = clean_misleads ? fs->real_name(fs, loader->arena, path.ptr) : clean;
        folder->is_installed =
            is_installed || tfh_str_find(clean, TFH_STR(".terraform/modules/")) != TFH_NOT_FOUND;
        folder->part = folder->is_installed ? caller->part : TFH_SHARED;
    }
    loader->is_guess_wrong |=
        loader->part_pool != NULL && folder->part != TFH_SHARED && folder->part != caller->part;
    tfh_module_folder_queue(loader, folder);
    return folder;
}

static void queue_target(struct tfh_loader *loader, struct tfh_diags *diags,
                         const struct tfh_module_folder *caller, const struct tfh_module_call *call,
                         struct tfh_target *target)
{
    target->folder = queue_folder(loader, caller, target->path, target->id, caller->is_installed);
    if (target->folder != NULL)
        target->folder->is_called = true;
    else
        tfh_error(diags, call->source_attribute->source, call->source_attribute->expr->span,
                  "Module folder is missing", "There is no folder \"%s\".",
                  tfh_filename_clean(loader->arena, target->path).ptr);
}

static void queue_callees(struct tfh_loader *loader, struct tfh_module_folder *folder)
{
    TFH_EACH (call, folder->module.calls)
        if ((*call)->written.is_local)
            queue_target(loader, loader->diags, folder, *call, &folder->targets[(*call)->index]);
    /* The manifest also lists modules that nothing calls any more.  Those are not read. */
    TFH_EACH (entry, folder->manifest.entries) {
        struct tfh_installed *installed = *entry;
        struct tfh_str key = installed->key;
        if (!tfh_str_starts(installed->source, TFH_STR(".")) &&
            tfh_module_find(&folder->module, TFH_STR("module"), tfh_str_cut(&key, '.')) != NULL)
            installed->folder = queue_folder(
                loader, folder, installed->path,
                folder->module.fs->info(folder->module.fs, loader->arena, installed->path.ptr).id,
                true);
    }
}

/* The pool whose arenas will hold the module. */
static struct tfh_pool *pool_for(const struct tfh_loader *loader,
                                 const struct tfh_module_folder *folder)
{
    return loader->part_pool != NULL && folder->part != TFH_SHARED ? loader->part_pool
                                                                   : loader->request->pool;
}

/* Reads those of the modules that `pool` is for. */
static void run_wave(struct tfh_loader *loader, struct wave *wave, struct tfh_pool *pool)
{
    wave->folders.len = wave->files.len = 0;
    for (size_t i = loader->n_read; i < loader->queue.len; i++)
        if (pool_for(loader, loader->queue.items[i]) == pool)
            TFH_PUSH(loader->arena, &wave->folders, loader->queue.items[i]);
    if (wave->folders.len == 0)
        return;
    if (wave->folders.len < MODULES_PER_THREAD * tfh_pool_size(pool)) {
        TFH_EACH (folder, wave->folders) {
            open_folder(loader->arena, loader->request, *folder);
            for (size_t file = 0; file < (*folder)->file_names.len; file++)
                TFH_PUSH(loader->arena, &wave->files, (struct pending_file){*folder, file});
        }
        tfh_pool_run(pool, "Reading files", 1, weigh_job, wave);
        tfh_pool_run(pool, "Reading files", wave->files.len, file_job, wave);
    }
    tfh_pool_run(pool, "Reading modules", wave->folders.len, module_job, wave);
}

void tfh_read_queued(struct tfh_loader *loader)
{
    const struct tfh_project_request *request = loader->request;
    size_t n_workers = tfh_pool_size(request->pool);
    struct wave wave = {request, loader->here,
                        .diags = TFH_ZEROS(loader->arena, struct tfh_diags, n_workers)};
    while (loader->n_read < loader->queue.len && !loader->is_guess_wrong) {
        run_wave(loader, &wave, request->pool);
        run_wave(loader, &wave, loader->part_pool);
        for (size_t end = loader->queue.len; loader->n_read < end; loader->n_read++)
            queue_callees(loader, loader->queue.items[loader->n_read]);
    }
    for (size_t i = 0; i < n_workers; i++)
        tfh_diags_append(loader->diags, &wave.diags[i]);
}

struct tfh_module_folder *tfh_read_callee(struct tfh_loader *loader, struct tfh_diags *diags,
                                          const struct tfh_module_folder *caller,
                                          const struct tfh_module_call *call, struct tfh_str source)
{
    struct tfh_target target = tfh_find_target(loader->arena, caller, source);
    queue_target(loader, diags, caller, call, &target);
    tfh_read_queued(loader);
    return target.folder;
}
