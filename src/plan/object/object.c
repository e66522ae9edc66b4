/* object.c - the order of the steps that plan one object, and the action that they come to. */
#include "plan/object/planner.h"

static struct tfh_planner new_planner(struct tfh_arena *arena,
                                      const struct tfh_object_request *request)
{
    const struct tfh_resource_schema *schema = request->schema;
    const struct tfh_facts *facts = schema != NULL ? schema->facts : &tfh_no_facts;
    return (struct tfh_planner){
        .arena = arena,
        .request = request,
        .of_type = facts,
        .is_legacy = facts->is_legacy,
        .is_measured = (facts->is_measured && !facts->doubts.all) ||
                       (schema != NULL && tfh_is_builtin(schema)),
    };
}

static struct tfh_cursor root_of(const struct tfh_planner *planner, const struct tfh_value *config)
{
    const struct tfh_resource_schema *schema = planner->request->schema;
    return (struct tfh_cursor){.shape = schema != NULL ? schema->shape : NULL,
                               .config = config,
                               .prior = planner->is_create ? NULL : planner->request->prior};
}

/* What the configuration itself changes, before anything follows from that. */
static const struct tfh_value *plan_edits(struct tfh_planner *planner,
                                          const struct tfh_value *config)
{
    if (planner->request->schema == NULL)
        return tfh_plan_schemaless(planner, config);
    struct tfh_cursor root = root_of(planner, config);
    if (tfh_is_builtin(planner->request->schema))
        return tfh_plan_builtin(planner, &root);
    const struct tfh_value *planned = tfh_plan_body(planner, &root);
    if (root.prior != NULL)
        tfh_find_replacements(planner, &root, planned);
    return planned;
}

/* Whether `planned` differs from the prior object in a member that triggers an update. */
static bool is_update(const struct tfh_object_request *request, const struct tfh_value *planned)
{
    const struct tfh_value *prior = request->prior;
    const struct tfh_member *members = request->schema->shape->items;
    for (size_t i = 0; planned != prior && i < planned->len; i++)
        if (planned->items[i] != prior->items[i] && !members[i].facts->is_passive &&
            (tfh_holds_unknown(planned->items[i]) || members[i].type->kind == TFH_DYNAMIC ||
             !tfh_value_same(planned->items[i], prior->items[i])))
            return true;
    return false;
}

static const struct tfh_value *plan_consequences(struct tfh_planner *planner,
                                                 const struct tfh_value *config,
                                                 const struct tfh_value *edited,
                                                 size_t n_unknowable)
{
    struct tfh_cursor root = root_of(planner, config);
    const struct tfh_value *planned = edited;
    if (is_update(planner->request, edited) && !tfh_is_builtin(planner->request->schema)) {
        planner->unsure.len = n_unknowable; /* the rest are found again */
        planner->edited = edited;
        planned = tfh_plan_body(planner, &root);
    }
    const struct tfh_value *underived = planned;
    planned = tfh_derive(planner, &root, planned);
    planner->has_derived = planned != underived;
    /* Terraform does not trust the older SDK to leave ignored values alone. */
    if (planner->is_legacy && planned != planner->request->prior)
        planned = tfh_ignore_apply(planner, planned);
    if (planner->has_derived)
        tfh_find_replacements(planner, &root, planned);
    return is_update(planner->request, planned) ? planned : planner->request->prior;
}

static const struct tfh_value *with_schema_marks(const struct tfh_planner *planner,
                                                 const struct tfh_value *object)
{
    const struct tfh_resource_schema *schema = planner->request->schema;
    return schema != NULL ? tfh_shape_mark_sensitive(planner->arena, schema->shape, object)
                          : object;
}

static const struct tfh_value *plan_new(struct tfh_planner *planner, struct tfh_change *change)
{
    const struct tfh_value *config = planner->request->configured;
    planner->is_create = true;
    tfh_set_aside_unsure(planner, config);
    change->unsure = planner->unsure;
    if (planner->request->schema == NULL) {
        /* Any attribute may be referred to, and none can be listed. */
        change->after = config;
        return tfh_marked(planner->arena, &tfh_unknown_value, config->deep & TFH_SENSITIVE);
    }
    struct tfh_cursor root = root_of(planner, config);
    const struct tfh_value *planned = tfh_derive(planner, &root, plan_edits(planner, config));
    change->unsure = planner->unsure;
    change->after = with_schema_marks(planner, tfh_copy_marks(planner->arena, planned, config));
    return change->after;
}

static void list_suppressed(const struct tfh_planner *planner, const struct tfh_value *edited,
                            struct tfh_change *change)
{
    struct tfh_planner unignored = new_planner(planner->arena, planner->request);
    unignored.skips_ignore_changes = true;
    const struct tfh_value *config = tfh_set_aside_unsure(&unignored, planner->request->configured);
    const struct tfh_value *planned = plan_edits(&unignored, config);
    if (planned == planner->request->prior)
        return;
    if (planner->request->schema != NULL)
        planned = tfh_copy_marks(planner->arena, planned, config);
    tfh_list_ignored(&unignored, with_schema_marks(planner, edited),
                     with_schema_marks(planner, planned), change);
}

/* Returns NULL when the object cannot be kept. */
static const struct tfh_value *plan_kept(struct tfh_planner *planner, struct tfh_change *change)
{
    const struct tfh_object_request *request = planner->request;
    const struct tfh_value *prior = request->prior;
    const struct tfh_value *config = prior;
    const struct tfh_value *edited = prior;
    const struct tfh_value *planned = prior;
    bool has_schema = request->schema != NULL;
    bool has_ignored = true;
    if (tfh_ignore_depth(request->resource, TFH_STR("")) > 0) {
        config = has_schema ? tfh_ignore_apply(planner, request->configured) : request->configured;
        has_ignored = has_schema ? config != request->configured
                                 : request->resource->lifecycle.ignore_changes.len > 0;
        config = tfh_set_aside_unsure(planner, config);
        size_t n_unknowable = planner->unsure.len;
        planned = edited = plan_edits(planner, config);
        if (has_schema && planner->replace_paths.len == 0)
            planned = plan_consequences(planner, config, edited, n_unknowable);
    }
    if (planner->replace_paths.len > 0)
        return NULL;

    if (planned == prior && (!has_schema || ((config->deep | prior->deep) & TFH_SENSITIVE) == 0))
        change->after = change->before;
    else
        change->after = with_schema_marks(
            planner, has_schema ? tfh_copy_marks(planner->arena, planned, config) : planned);
    bool is_same = planned == prior && tfh_marks_agree(change->before, change->after);
    change->action = is_same ? TFH_ACTION_NONE : TFH_ACTION_UPDATE;
    change->may_replace = planner->may_replace && planned != prior;
    change->unsure = planner->unsure;
    if (has_ignored)
        list_suppressed(planner, edited, change);
    if (has_schema && (request->schema->shape->deep_flags & TFH_MEMBER_WRITE_ONLY))
        tfh_list_write_only(planner, change);
    return tfh_blur_unsure(planner, change->after);
}

static bool fits(const struct tfh_object_request *request, const struct tfh_value *object)
{
    return request->schema != NULL ? tfh_fits_shape(object, request->schema->shape)
                                   : tfh_is_present(object) && object->kind == TFH_OBJECT;
}

bool tfh_object_may_ignore(struct tfh_arena *arena, const struct tfh_object_request *request)
{
    struct tfh_planner planner = {arena, request};
    return request->schema == NULL || !fits(request, request->configured) ||
           !fits(request, request->prior) ||
           tfh_ignore_depth(request->resource, TFH_STR("")) == 0 ||
           tfh_ignore_apply(&planner, request->configured) != request->configured;
}

const struct tfh_value *tfh_plan_object(struct tfh_arena *arena,
                                        const struct tfh_object_request *request,
                                        struct tfh_change *change)
{
    struct tfh_object_request bare = *request;
    if (!fits(request, request->configured) ||
        (request->prior != NULL && !fits(request, request->prior))) {
        bare.schema = NULL;
        request = &bare;
    }
    struct tfh_planner planner = new_planner(arena, request);
    change->configured = request->configured;
    change->before = &tfh_null_value;
    change->action = TFH_ACTION_CREATE;
    if (request->prior == NULL)
        return plan_new(&planner, change);

    change->before = with_schema_marks(&planner, request->prior);
    const struct tfh_value *kept = request->must_replace ? NULL : plan_kept(&planner, change);
    if (kept != NULL)
        return kept;

    change->action = TFH_ACTION_DELETE_CREATE;
    change->replace_paths = planner.replace_paths;
    planner = new_planner(arena, request);
    return plan_new(&planner, change);
}
