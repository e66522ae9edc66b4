/* doubt.c - how sure we are that what our schema refuses, the user's provider refuses too.
 *
 * The rules rest on how providers change: within a major they add names and relax demands, and
 * they mostly take things away from one major to the next.  docs/schemas.md lists them.
 */
#include "schema/doubt.h"

/* What one release has at the place in question. */
struct sighting {
    bool has_parent; /* the type, and each block on the way */
    bool is_free;    /* something on the way takes any key */
    const struct tfh_member *member;
};

static struct sighting look_up(const struct tfh_provider *release, const struct tfh_doubt *doubt)
{
    const struct tfh_resource_schema *schema =
        tfh_provider_schema(release, doubt->mode, doubt->type);
    if (schema == NULL)
        return (struct sighting){0};
    const struct tfh_member *member = NULL;
    const struct tfh_shape *shape = schema->shape;
    for (size_t i = 0; i < doubt->n_names; i++) {
        member = tfh_shape_member(shape, doubt->names[i]);
        if (i + 1 == doubt->n_names)
            break;
        if (member == NULL || member->shape == NULL)
            return (struct sighting){.is_free = member != NULL &&
                                                !tfh_kind_is_primitive(member->type->kind)};
        shape = member->shape;
    }
    return (struct sighting){.has_parent = true, .member = member};
}

static uint32_t least_items(const struct tfh_member *member)
{
    if (member == NULL)
        return 0;
    return member->min_items > 0 ? member->min_items : (member->flags & TFH_MEMBER_REQUIRED) != 0;
}

static bool is_used_alike(const struct tfh_member *a, const struct tfh_member *b)
{
    return a->form == b->form && a->nesting == b->nesting && a->max_items == b->max_items &&
           tfh_member_is_settable(a) == tfh_member_is_settable(b) &&
           (a->form == TFH_FORM_BLOCK || tfh_type_equal(a->type, b->type));
}

/* Whether `release`, which may be NULL, might not make the objection that the chosen one makes. */
static bool may_accept(const struct tfh_provider *release, const struct tfh_doubt *doubt)
{
    if (release == NULL)
        return false;
    struct sighting theirs = look_up(release, doubt);
    if (theirs.is_free)
        return true;
    if (doubt->objection == TFH_LACKS_TYPE)
        return theirs.has_parent;
    if (doubt->objection == TFH_LACKS_NAME || doubt->objection == TFH_LACKS_IGNORED)
        return theirs.member != NULL;
    const struct tfh_member *ours = look_up(doubt->choice->provider, doubt).member;
    if (doubt->objection == TFH_NEEDS_NAME)
        return theirs.has_parent && least_items(theirs.member) < least_items(ours);
    return theirs.member != NULL && (ours == NULL || !is_used_alike(ours, theirs.member));
}

/* A release that the user may have, or that the user's may have caught up with, and may accept. */
static const struct tfh_provider *find_dissent(const struct tfh_doubt *doubt)
{
    const struct tfh_provider_choice *choice = doubt->choice;
    TFH_EACH (alternative, choice->alternatives)
        if (may_accept(*alternative, doubt))
            return *alternative;
    if (may_accept(choice->later, doubt))
        return choice->later;
    return choice->is_other_major && may_accept(choice->earlier, doubt) ? choice->earlier : NULL;
}

/* Whether the user's release is older, and we can tell what it accepts.  What a provider drops in
 * the middle of a major, the major before it still has, so that one must be at hand.  The small
 * providers, of which one release is bundled, drop nothing. */
static bool knows_older_release(struct tfh_catalog *catalog, struct tfh_arena *arena,
                                const struct tfh_provider_choice *choice)
{
    if (choice->fit != TFH_FIT_OLDER)
        return false;
    struct tfh_providers releases = tfh_catalog_releases(catalog, arena, choice->provider->source);
    size_t n_bundled = 0;
    TFH_EACH (release, releases)
        n_bundled += (*release)->origin == TFH_ORIGIN_BUNDLED;
    return choice->earlier != NULL || n_bundled == 1;
}

static bool any_release_accepts(struct tfh_catalog *catalog, struct tfh_arena *arena,
                                const struct tfh_doubt *doubt)
{
    struct tfh_providers releases =
        tfh_catalog_releases(catalog, arena, doubt->choice->provider->source);
    TFH_EACH (release, releases)
        if ((*release)->origin == TFH_ORIGIN_BUNDLED && may_accept(*release, doubt))
            return true;
    return false;
}

static bool is_about_use(const struct tfh_doubt *doubt)
{
    return doubt->objection == TFH_NEEDS_NAME || doubt->objection == TFH_REFUSES_USE;
}

static bool has_more_than_ours(const struct tfh_provider_choice *choice)
{
    return choice->fit == TFH_FIT_NEWER || choice->is_stand_in;
}

static bool is_plain_fault(struct tfh_catalog *catalog, struct tfh_arena *arena,
                           const struct tfh_doubt *doubt)
{
    if (is_about_use(doubt))
        return !doubt->choice->is_other_major && !has_more_than_ours(doubt->choice);
    return doubt->is_near_miss ||
           (doubt->objection == TFH_LACKS_IGNORED && !any_release_accepts(catalog, arena, doubt));
}

static struct tfh_judgement unsure(struct tfh_arena *arena, enum tfh_severity severity,
                                   const struct tfh_provider_choice *choice,
                                   const struct tfh_provider *dissent)
{
    const struct tfh_provider *ours = choice->provider;
    struct tfh_buf text = {.arena = arena};
    tfh_buf_format(&text, " That goes by the schema of %.*s %.*s, while ", TFH_ARG(ours->source),
                   TFH_ARG(tfh_provider_version_text(ours)));
    if (choice->is_stand_in)
        tfh_buf_format(&text, "this is %.*s and ",
                       TFH_ARG(tfh_provider_source(arena, choice->need.source)));
    if (choice->need.locked.len > 0)
        tfh_buf_format(&text, "the lock file has %.*s", TFH_ARG(choice->need.locked));
    else if (choice->need.constraints.len > 0)
        tfh_buf_format(&text, "yours may be any of \"%.*s\"", TFH_ARG(choice->need.constraints));
    else
        tfh_buf_text(&text, "yours may be any version");
    if (dissent != NULL)
        tfh_buf_format(&text, "; %.*s differs here", TFH_ARG(tfh_provider_version_text(dissent)));
    tfh_buf_char(&text, '.');
    return (struct tfh_judgement){severity, tfh_buf_str(&text).ptr};
}

struct tfh_judgement tfh_doubt_judge(struct tfh_catalog *catalog, struct tfh_arena *arena,
                                     const struct tfh_doubt *doubt)
{
    static const struct tfh_judgement error = {TFH_ERROR, ""};
    const struct tfh_provider_choice *choice = doubt->choice;
    if (choice->provider == NULL)
        return doubt->is_slip ? error : (struct tfh_judgement){TFH_NOTICE, ""};
    if (choice->fit == TFH_FIT_EXACT)
        return error;

    const struct tfh_provider *dissent = find_dissent(doubt);
    if (dissent != NULL)
        return unsure(arena, TFH_NOTICE, choice, dissent);
    if (doubt->is_slip)
        return error;

    bool is_known = knows_older_release(catalog, arena, choice);
    if (!is_known && !is_plain_fault(catalog, arena, doubt))
        return unsure(arena, TFH_NOTICE, choice, NULL);
    if (has_more_than_ours(choice))
        return unsure(arena, TFH_WARNING, choice, NULL);
    if (choice->fit == TFH_FIT_OLDER &&
        (is_known ? may_accept(choice->earlier, doubt) : is_about_use(doubt)))
        return unsure(arena, TFH_WARNING, choice, choice->earlier);
    return error;
}
