/* choice.c - which of our releases stands in for the user's, and how well. */
#include "schema/catalog.h"

static struct tfh_version_range range_of(struct tfh_provider_need need)
{
    tfh_version locked = tfh_version_parse(need.locked);
    if (locked != TFH_NO_VERSION)
        return (struct tfh_version_range){locked, locked};
    return tfh_constraints_range(need.constraints);
}

/* How many majors lie between the release and the range. */
static uint32_t distance(const struct tfh_provider *release, struct tfh_version_range range)
{
    if (release->number == TFH_NO_VERSION)
        return UINT32_MAX;
    uint32_t major = tfh_version_major(release->number);
    uint32_t lowest = tfh_version_major(range.lowest), highest = tfh_version_major(range.highest);
    if (major < lowest)
        return lowest - major;
    return major > highest ? major - highest : 0;
}

/* Of the nearest major, or the newest of several that are as near: the oldest release that has all
 * that the user's can have, or else the newest. */
static const struct tfh_provider *pick(struct tfh_providers releases,
                                       struct tfh_version_range range)
{
    const struct tfh_provider *best = releases.items[0];
    TFH_EACH (item, releases) {
        const struct tfh_provider *release = *item;
        bool is_closer = release->number < best->number && release->number >= range.highest &&
                         tfh_version_major(release->number) == tfh_version_major(best->number);
        if (is_closer || distance(release, range) < distance(best, range))
            best = release;
    }
    return best;
}

/* Prereleases of one version share a number, so only the text tells them apart. */
static void match_prerelease(struct tfh_provider_choice *choice, struct tfh_providers releases)
{
    if (choice->fit != TFH_FIT_EXACT ||
        tfh_str_find(choice->provider->version, TFH_STR("-")) == TFH_NOT_FOUND)
        return;
    choice->fit = TFH_FIT_MAYBE_NEWER;
    TFH_EACH (release, releases) {
        if (choice->need.locked.len > 0 && tfh_str_eq((*release)->version, choice->need.locked)) {
            choice->provider = *release;
            choice->fit = TFH_FIT_EXACT;
        }
    }
}

static enum tfh_fit fit_of(const struct tfh_provider *chosen, struct tfh_version_range range)
{
    if (chosen->number == TFH_NO_VERSION)
        return TFH_FIT_ANY_MAJOR;
    if (range.lowest > chosen->number)
        return TFH_FIT_NEWER;
    if (distance(chosen, range) > 0 ||
        tfh_version_major(range.lowest) != tfh_version_major(range.highest))
        return TFH_FIT_ANY_MAJOR;
    if (range.highest > chosen->number)
        return TFH_FIT_MAYBE_NEWER;
    return range.lowest == chosen->number ? TFH_FIT_EXACT : TFH_FIT_OLDER;
}

static void add_others(struct tfh_arena *arena, struct tfh_provider_choice *choice,
                       struct tfh_providers releases, struct tfh_version_range range)
{
    tfh_version chosen = choice->provider->number;
    TFH_EACH (item, releases) {
        const struct tfh_provider *release = *item;
        if (release->number == chosen || (release->number > chosen && chosen >= range.highest))
            continue;
        if (release->number == TFH_NO_VERSION || distance(release, range) == 0)
            TFH_PUSH(arena, &choice->alternatives, release);
        else if (release->number > chosen)
            choice->later = release;
        else if (choice->earlier == NULL && range.lowest < chosen)
            choice->earlier = release;
    }
}

/* A bundled provider that has most of what `source` has, or nothing.  integrations/github continues
 * hashicorp/github, in releases that we lack. */
static struct tfh_str stand_in_for(struct tfh_str source)
{
    if (tfh_str_is(source, "hashicorp/google-beta"))
        return TFH_STR("hashicorp/google");
    return tfh_str_is(source, "integrations/github") ? TFH_STR("hashicorp/github") : TFH_STR("");
}

struct tfh_provider_choice tfh_catalog_choose(struct tfh_catalog *catalog, struct tfh_arena *arena,
                                              struct tfh_diags *diags,
                                              struct tfh_provider_need need)
{
    struct tfh_provider_choice choice = {.need = need, .fit = TFH_FIT_ANY_MAJOR};
    struct tfh_str source = tfh_provider_source(arena, need.source);
    if (source.len == 0)
        return choice;
    struct tfh_version_range range = range_of(need);
    struct tfh_providers releases = tfh_catalog_releases(catalog, arena, source);
    struct tfh_str stand_in = stand_in_for(source);
    if (stand_in.len > 0 && (releases.len == 0 || (releases.items[0]->origin != TFH_ORIGIN_GIVEN &&
                                                   distance(pick(releases, range), range) > 0))) {
        releases = tfh_catalog_releases(catalog, arena, stand_in);
        choice.is_stand_in = true;
    }
    if (releases.len == 0)
        return choice;

    if (releases.items[0]->origin == TFH_ORIGIN_GIVEN || tfh_str_is(source, TFH_BUILTIN_PROVIDER)) {
        choice.provider = releases.items[0];
        choice.fit = TFH_FIT_EXACT;
    } else {
        choice.provider = pick(releases, range);
        choice.fit = fit_of(choice.provider, range);
        match_prerelease(&choice, releases);
        choice.is_other_major =
            choice.provider->number != TFH_NO_VERSION && distance(choice.provider, range) > 0;
        if (choice.fit != TFH_FIT_EXACT)
            add_others(arena, &choice, releases, range);
    }
    if (choice.is_stand_in && choice.fit < TFH_FIT_MAYBE_NEWER)
        choice.fit = TFH_FIT_MAYBE_NEWER;

    TFH_EACH (alternative, choice.alternatives)
        tfh_provider_open(*alternative, diags);
    if (!tfh_provider_open(choice.provider, diags))
        choice.provider = NULL;
    return choice;
}
