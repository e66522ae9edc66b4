/* guess.c - read the files, and sort modules into batches and parts by the calls that their text
 * seems to make.  Nothing is parsed, so a guess may be wrong, which only costs time. */
#include "base/lanes.h"
#include "base/limits.h"
#include "config/load/loader.h"

/* In bytes of text.  The trees of a small batch stay in the cache of one core. */
#define SMALL_BATCH ((size_t)96 << 10)
#define SMALL_PART ((size_t)384 << 10)
#define MOST_PARTS 32

#define NO_PART UINT32_MAX

/* A folder that was searched, or any other. */
struct node {
    struct tfh_module_folder *folder; /* NULL unless it has a module */
    struct TFH_VEC(struct node *) callees;
    size_t size;        /* of its text */
    struct node *group; /* leads to the one that stands for all that calls connect it with */
    size_t group_size;
    struct tfh_batch *batch; /* of the group */
    bool is_called;
};

struct guesser {
    struct tfh_loader *loader;
    struct node *nodes; /* by rank, and then one for all other folders */
};

/* Whether `before` ends in `source =` or `"source":`, and that is not in a comment. */
static bool ends_in_source(struct tfh_str before)
{
    struct tfh_str rest = tfh_str_trim(before);
    if (!tfh_str_ends(rest, TFH_STR("=")) && !tfh_str_ends(rest, TFH_STR(":")))
        return false;
    rest = tfh_str_trim(tfh_str_slice(rest, 0, rest.len - 1));
    if (tfh_str_ends(rest, TFH_STR("\"source\"")))
        return true;
    if (!tfh_str_ends(rest, TFH_STR("source")))
        return false;
    rest.len -= strlen("source");
    while (tfh_str_ends(rest, TFH_STR(" ")) || tfh_str_ends(rest, TFH_STR("\t")))
        rest.len--;
    return tfh_str_ends(rest, TFH_STR("\n")) || tfh_str_ends(rest, TFH_STR("{"));
}

static void add_callee(const struct guesser *guesser, struct tfh_worker *worker, struct node *node,
                       struct tfh_str source)
{
    const struct tfh_loader *loader = guesser->loader;
    struct tfh_table *targets = &node->folder->guessed_targets;
    if (tfh_table_get(targets, source) != NULL)
        return;
    struct tfh_target target = tfh_find_target(worker->arena, node->folder, source);
    tfh_table_add(worker->arena, targets, source, tfh_copy(worker->arena, &target, sizeof target));
    const struct tfh_module_folder *callee = tfh_table_get(&loader->by_id, TFH_KEY(target.id));
    if (target.id.node != 0)
        TFH_PUSH(worker->arena, &node->callees,
                 &guesser->nodes[callee != NULL && callee->is_queued ? callee->rank
                                                                     : loader->queue.len]);
}

static void find_calls(const struct guesser *guesser, struct tfh_worker *worker, struct node *node,
                       struct tfh_str text)
{
    for (const char *at = text.ptr; at < text.ptr + text.len; at++) {
        TFH_SKIP_UNTIL(at, (lanes == '\0') | ((lanes == '"') & (tfh_lanes_load(at + 1) == '.')))
        if (*at == '"' && ends_in_source((struct tfh_str){text.ptr, (size_t)(at - text.ptr)}))
            add_callee(guesser, worker, node, (struct tfh_str){at + 1, strcspn(at + 1, "\"\n")});
    }
}

/* A file that cannot be read is reported when its batch tries again. */
static void read_job(void *context, size_t index, struct tfh_worker *worker)
{
    const struct guesser *guesser = context;
    struct tfh_module_folder *folder = guesser->loader->queue.items[index];
    struct node *node = &guesser->nodes[folder->rank];
    struct tfh_diags unheard = {.arena = worker->scratch};
    node->folder = folder;
    folder->sources = TFH_ZEROS(worker->arena, struct tfh_source *, folder->file_names.len);
    for (size_t i = 0; i < folder->file_names.len; i++) {
        const struct tfh_source *source = tfh_read_module_file(worker, &unheard, folder, i);
        struct tfh_str text = source != NULL ? source->text : TFH_STR("");
        node->size += text.len;
        find_calls(guesser, worker, node, text);
    }
}

static struct node *group_of(struct node *node)
{
    while (node->group != node)
        node = node->group = node->group->group;
    return node;
}

static void join_groups(struct node *nodes, size_t len)
{
    for (size_t i = 0; i <= len; i++)
        nodes[i].group = &nodes[i];
    for (size_t i = 0; i < len; i++) {
        TFH_EACH (callee, nodes[i].callees) {
            (*callee)->is_called = true;
            group_of(*callee)->group = group_of(&nodes[i]);
        }
    }
    for (size_t i = 0; i < len; i++)
        group_of(&nodes[i])->group_size += nodes[i].size;
}

/* Gives `part` all that `node` leads to, and returns the size of what no part had before.  What
 * another part has is shared. */
static size_t give_to_part(struct node *node, uint32_t part, size_t depth)
{
    struct tfh_module_folder *folder = node->folder;
    if (folder == NULL || folder->part == part || folder->part == TFH_SHARED ||
        depth > TFH_MAX_NESTING)
        return 0;
    size_t size = folder->part == NO_PART ? node->size : 0;
    folder->part = folder->part == NO_PART ? part : TFH_SHARED;
    TFH_EACH (callee, node->callees)
        size += give_to_part(*callee, part, depth + 1);
    return size;
}

/* Roots go in the order of their paths, since the first to reach a module counts as its root. */
static void cut_into_parts(struct node *nodes, size_t len, struct tfh_batch *batches)
{
    for (size_t i = 0; i < len; i++)
        nodes[i].folder->part = NO_PART;
    for (size_t i = 0; i < len; i++) {
        struct tfh_batch *batch = &batches[nodes[i].folder->batch - 1];
        if (nodes[i].is_called)
            continue;
        if (batch->last_part_size > SMALL_PART &&
            batch->last_part_size > batch->size / MOST_PARTS) {
            batch->n_parts++;
            batch->last_part_size = 0;
        }
        batch->last_part_size += give_to_part(&nodes[i], batch->n_parts, 0);
    }
}

/* A large group is a batch by itself, and small ones share. */
static struct tfh_batch_list sort_into_batches(const struct tfh_loader *loader, struct node *nodes)
{
    struct tfh_batch_list batches = {TFH_ARRAY(loader->arena, struct tfh_batch, loader->queue.len)};
    struct tfh_batch *shared = NULL;
    TFH_EACH (folder, loader->queue) {
        struct node *group = group_of(&nodes[(*folder)->rank]);
        if (group->batch == NULL) {
            bool is_small = group->group_size < SMALL_BATCH;
            group->batch = shared;
            if (!is_small || shared == NULL || shared->size >= SMALL_BATCH) {
                group->batch = &batches.items[batches.len++];
                *group->batch = (struct tfh_batch){.n_parts = 1, .number = (uint32_t)batches.len};
            }
            group->batch->size += group->group_size;
            shared = is_small ? group->batch : shared;
        }
        (*folder)->batch = group->batch->number;
        TFH_PUSH(loader->arena, &group->batch->operands, *folder);
    }
    return batches;
}

static int compare_sizes(const void *a, const void *b)
{
    const struct tfh_batch *left = a, *right = b;
    return (left->size < right->size) - (left->size > right->size);
}

struct tfh_batch_list tfh_batches_guess(struct tfh_loader *loader)
{
    struct tfh_arena *arena = loader->arena;
    size_t len = loader->queue.len;
    struct tfh_module_folders by_path = {
        tfh_copy(arena, loader->queue.items, len * sizeof *by_path.items), len};
    TFH_SORT(by_path, tfh_module_folder_compare);
    for (size_t i = 0; i < len; i++)
        by_path.items[i]->rank = (uint32_t)i;
    struct node *nodes = TFH_ZEROS(arena, struct node, len + 1);
    tfh_pool_run(loader->request->pool, "Reading files", len, read_job,
                 &(struct guesser){loader, nodes});
    join_groups(nodes, len);

    struct tfh_batch_list batches = sort_into_batches(loader, nodes);
    cut_into_parts(nodes, len, batches.items);
    TFH_SORT(batches, compare_sizes);
    return batches;
}
