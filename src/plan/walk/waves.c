/* waves.c - run the tasks of a walk on all threads, and keep their diagnostics in one order. */
#include "plan/walk/walk.h"

/* With fewer, handing a job to a thread would cost more than doing it. */
#define PIECES_PER_JOB 8
/* Likewise for making room for the instances of a wave. */
#define INSTANCES_FOR_THREADS 1000

/* One unit of work: a declaration in a module instance, or a resource instance. */
struct piece {
    struct tfh_task_notes *task; /* NULL for an object whose block is gone */
    struct tfh_module_instance *module;
    struct tfh_instance *instance;
};

struct job_report {
    struct tfh_diags diags;
    struct tfh_strs places; /* the address that each diagnostic is about, or empty */
};

struct runner {
    struct tfh_walk *walk;
    struct tfh_eval_cache **caches; /* by worker */
    struct tfh_table reported;
    bool is_validating; /* the pieces are variables whose validations come last */

    struct TFH_VEC(struct piece) pieces; /* waiting to run */
    struct TFH_VEC(struct job_report) reports;
};

static struct tfh_str place_of(const struct piece *piece)
{
    if (piece->instance == NULL)
        return piece->module->text;
    const struct tfh_change *change = &piece->instance->change;
    bool is_plain = change->module_address.len == 0 && change->index == NULL;
    return is_plain ? (struct tfh_str){0} : change->address;
}

/* A symbolic count may be zero, so errors in its instance are not reported. */
static void soften_if_unsure(const struct piece *piece, struct tfh_diags *diags, size_t first)
{
    bool may_not_exist =
        (piece->module != NULL && piece->module->n_symbolic_callers > 0) ||
        (piece->instance != NULL && piece->instance->group->expansion.layout != NULL);
    for (size_t i = first; may_not_exist && i < diags->len; i++)
        if (diags->items[i].severity == TFH_ERROR)
            diags->items[i].severity = TFH_WARNING;
}

static void run_job(void *context, size_t index, struct tfh_worker *worker)
{
    struct runner *runner = context;
    struct job_report *report = &runner->reports.items[index];
    report->diags.arena = worker->arena;
    if (runner->caches[worker->index] == NULL) {
        runner->caches[worker->index] = tfh_eval_cache_new();
        runner->caches[worker->index]->keeps_results = true;
    }
    const struct tfh_eval base = {.arena = worker->arena,
                                  .diags = &report->diags,
                                  .phase = TFH_PHASE_PLAN,
                                  .cache = runner->caches[worker->index],
                                  .plan_time = runner->walk->request->time};

    size_t start = index * PIECES_PER_JOB;
    for (size_t i = start; i < start + PIECES_PER_JOB && i < runner->pieces.len; i++) {
        const struct piece *piece = &runner->pieces.items[i];
        if (piece->instance != NULL)
            tfh_instance_plan(runner->walk, &base, piece->instance);
        else if (runner->is_validating)
            tfh_variable_validate(&base, piece->module, piece->task->decl);
        else
            tfh_declaration_evaluate(runner->walk, &base, piece->module, piece->task);

        if (runner->walk->request->is_symbolic)
            soften_if_unsure(piece, &report->diags, report->places.len);
        else if (piece->task != NULL && tfh_diags_failed(&report->diags, report->places.len))
            piece->task->has_failed = true;
        while (report->places.len < report->diags.len)
            TFH_PUSH(worker->arena, &report->places, place_of(piece));
    }
}

/* A fault in a block is reported for the first of its instances that has it. */
static void take_diagnostic(struct runner *runner, struct tfh_diag diag, struct tfh_str place)
{
    struct tfh_walk *walk = runner->walk;
    struct tfh_str key = tfh_format(walk->arena, "%p %u %.*s", (const void *)diag.source,
                                    (unsigned)diag.span.start, TFH_ARG(diag.detail));
    if (tfh_table_add(walk->arena, &runner->reported, key, runner) != NULL)
        return;
    if (place.len > 0 && tfh_str_find(diag.detail, place) == TFH_NOT_FOUND)
        diag.detail =
            tfh_format(walk->arena, "%.*s\nThis is in %.*s.", TFH_ARG(diag.detail), TFH_ARG(place));
    TFH_PUSH(walk->diags->arena, walk->diags, diag);
}

static void run_pieces(struct runner *runner)
{
    size_t n_jobs = (runner->pieces.len + PIECES_PER_JOB - 1) / PIECES_PER_JOB;
    if (n_jobs == 0)
        return;
    for (runner->reports.len = 0; runner->reports.len < n_jobs;)
        TFH_PUSH(runner->walk->arena, &runner->reports, (struct job_report){0});
    tfh_pool_run(runner->walk->request->project->pool, "Planning", n_jobs, run_job, runner);
    TFH_EACH (report, runner->reports)
        for (size_t i = 0; i < report->diags.len; i++)
            take_diagnostic(runner, report->diags.items[i], report->places.items[i]);
    runner->pieces.len = 0;
}

static void add_declarations(struct runner *runner, struct tfh_task_notes *task)
{
    struct tfh_walk *walk = runner->walk;
    TFH_EACH (module, walk->sites[task->site->index].instances)
        TFH_PUSH(walk->arena, &runner->pieces, (struct piece){task, *module});
}

static void fill_group(void *context, size_t index, struct tfh_worker *worker)
{
    struct tfh_instance_group *group = ((struct tfh_instance_group **)context)[index];
    if (!tfh_address_last(group->address)->is_module)
        tfh_group_fill(worker->arena, group);
}

/* Those of the groups from number `first` on. */
static void add_instances(struct runner *runner, size_t first)
{
    struct tfh_walk *walk = runner->walk;
    size_t n_groups = walk->groups.len - first, n_declared = 0;
    for (size_t i = first; i < walk->groups.len; i++)
        n_declared += walk->groups.items[i]->expansion.len;
    if (n_declared >= INSTANCES_FOR_THREADS)
        tfh_pool_run(walk->request->project->pool, "Planning", n_groups, fill_group,
                     walk->groups.items + first);
    for (size_t i = first; i < walk->groups.len; i++) {
        struct tfh_instance_group *group = walk->groups.items[i];
        if (n_declared < INSTANCES_FOR_THREADS)
            fill_group(walk->groups.items, i, &(struct tfh_worker){walk->arena});
        for (struct tfh_instance *instance = group->instances;
             group->n_instances > 0 && instance < group->instances + group->n_instances;
             instance++) {
            if (!tfh_instance_is_left_out(walk, instance))
                TFH_PUSH(walk->arena, &runner->pieces,
                         (struct piece){group->task, group->module, instance});
            else if (instance->prior != NULL)
                instance->value = tfh_instance_recorded(
                    walk, &(struct tfh_eval){.arena = walk->arena, .diags = walk->diags}, instance);
        }
    }
}

static bool has_groups(const struct tfh_task_notes *task)
{
    return task->decl != NULL && !task->has_failed &&
           (task->decl->kind == TFH_DECL_RESOURCE || task->decl->kind == TFH_DECL_CALL);
}

static bool admit_task(struct tfh_walk *walk, const struct tfh_task_notes *task)
{
    if (has_groups(task))
        TFH_EACH (module, walk->sites[task->site->index].instances)
            if (!tfh_group_admit(walk, (*module)->slots[task->decl->index].group))
                return false;
    return true;
}

static void open_task(struct tfh_walk *walk, struct tfh_task_notes *task)
{
    if (task->decl == NULL || task->has_failed)
        return;
    TFH_EACH (module, walk->sites[task->site->index].instances) {
        const struct tfh_slot *slot = &(*module)->slots[task->decl->index];
        if (task->decl->kind == TFH_DECL_IMPORT)
            tfh_walk_add_import_targets(walk, task, slot->import_targets);
        else if (has_groups(task))
            tfh_group_open(walk, slot->group);
    }
    if (task->resource != NULL)
        TFH_EACH (resource_state, task->resource->states)
            if (!(*resource_state)->is_claimed)
                tfh_group_open(walk, tfh_group_of_orphans(walk, *resource_state, task));
}

static void sum_up(struct tfh_instance_group *group)
{
    bool is_call = tfh_address_last(group->address)->is_module;
    if (!is_call && (group->resource == NULL || group->resource->mode != TFH_MODE_MANAGED))
        return;
    bool is_changing = false;
    for (size_t i = 0; i < group->n_instances; i++) {
        const struct tfh_change *change = &group->instances[i].change;
        is_changing |= change->action != TFH_ACTION_NONE;
        group->is_edited |= tfh_action_edits(change->action);
        group->is_doubted |= tfh_change_is_doubted(change);
    }
    if (is_changing)
        group->changes = TFH_YES;
    else if (group->is_doubted || group->unsure.len > 0)
        group->changes = TFH_MAYBE;
    group->task->changes = tfh_either(group->task->changes, group->changes);
}

/* False when the limit on instances is passed, which ends the walk. */
static bool run_wave(struct runner *runner, struct tfh_indices wave)
{
    struct tfh_walk *walk = runner->walk;
    TFH_EACH (index, wave) {
        struct tfh_task_notes *task = &walk->tasks[*index];
        tfh_task_catch_up(walk, task);
        if (task->decl != NULL && !task->has_failed)
            add_declarations(runner, task);
    }
    run_pieces(runner);

    TFH_EACH (index, wave)
        if (!admit_task(walk, &walk->tasks[*index]))
            return false;
    size_t first_group = walk->groups.len;
    TFH_EACH (index, wave)
        open_task(walk, &walk->tasks[*index]);
    add_instances(runner, first_group);
    run_pieces(runner);
    for (size_t i = first_group; i < walk->groups.len; i++)
        sum_up(walk->groups.items[i]);
    return true;
}

static void run_rest(struct runner *runner, bool has_failed)
{
    struct tfh_walk *walk = runner->walk;
    runner->is_validating = true;
    for (size_t i = 0; i < walk->order->tasks.len; i++)
        if (!walk->tasks[i].has_failed && tfh_is_validated_late(walk->tasks[i].decl))
            add_declarations(runner, &walk->tasks[i]);
    size_t first_group = walk->groups.len;
    TFH_EACH (resource_state, walk->placement.resource_states)
        if (!has_failed && !(*resource_state)->is_claimed)
            tfh_group_open(walk, tfh_group_of_orphans(walk, *resource_state, NULL));
    add_instances(runner, first_group);
    run_pieces(runner);
}

static bool is_to_run(const struct tfh_walk *walk, uint32_t task)
{
    return !walk->tasks[task].has_failed || walk->request->followed == NULL;
}

/* The tasks that are to run, by wave. */
static struct tfh_indices sort_by_wave(const struct tfh_walk *walk)
{
    size_t n_tasks = walk->order->tasks.len;
    uint32_t *starts = TFH_ZEROS(walk->arena, uint32_t, n_tasks + 1);
    struct tfh_indices tasks = {TFH_ARRAY(walk->arena, uint32_t, n_tasks)};
    for (uint32_t i = 0; i < n_tasks; i++)
        if (is_to_run(walk, i))
            starts[walk->tasks[i].wave + 1]++;
    for (size_t wave = 0; wave < n_tasks; wave++)
        starts[wave + 1] += starts[wave];
    tasks.len = starts[n_tasks];
    for (uint32_t i = 0; i < n_tasks; i++)
        if (is_to_run(walk, i))
            tasks.items[starts[walk->tasks[i].wave]++] = i;
    return tasks;
}

static bool run_waves(struct runner *runner)
{
    const struct tfh_task_notes *notes = runner->walk->tasks;
    struct tfh_indices tasks = sort_by_wave(runner->walk);
    for (size_t start = 0, end = 0; start < tasks.len; start = end) {
        while (end < tasks.len && notes[tasks.items[end]].wave == notes[tasks.items[start]].wave)
            end++;
        if (!run_wave(runner, (struct tfh_indices){tasks.items + start, end - start}))
            return false;
    }
    return true;
}

void tfh_walk_run(struct tfh_walk *walk)
{
    size_t n_workers = tfh_pool_size(walk->request->project->pool), first = walk->diags->len;
    struct runner runner = {walk, TFH_ZEROS(walk->arena, struct tfh_eval_cache *, n_workers)};
    if (run_waves(&runner))
        run_rest(&runner, !walk->request->is_symbolic && tfh_diags_failed(walk->diags, first));
    for (size_t i = 0; i < n_workers; i++)
        if (runner.caches[i] != NULL)
            tfh_eval_cache_free(runner.caches[i]);
}
