/* version.c - version numbers, and constraints on them. */
#include "schema/version.h"

#include "base/ascii.h"

/* A version holds, from the top: its three numbers, a bit for a release, and a bit that is set. */
#define PART_BITS 20
#define PART_MAX ((1U << PART_BITS) - 1)
#define MAJOR_SHIFT (2 * PART_BITS + 2)
#define MINOR_SHIFT (PART_BITS + 2)
#define RELEASE_BIT 2U

static const struct tfh_version_range every_version = {0, UINT64_MAX};

static bool is_label(struct tfh_str text)
{
    for (size_t i = 1; i < text.len; i++)
        if (!tfh_is_ascii_alphanumeric(text.ptr[i]) && !tfh_is_among(text.ptr[i], ".-+"))
            return false;
    return text.len > 1 && (text.ptr[0] == '-' || text.ptr[0] == '+');
}

static tfh_version parse(struct tfh_str rest, size_t *n_parts)
{
    tfh_version version = 1;
    *n_parts = 0;
    do {
        int64_t part;
        if (tfh_take_digits(&rest, &part) == 0)
            return TFH_NO_VERSION;
        version |= (tfh_version)(part > PART_MAX ? PART_MAX : part)
                   << (MAJOR_SHIFT - PART_BITS * *n_parts);
    } while (++*n_parts < 3 && tfh_take(&rest, "."));
    if (rest.len > 0 && !is_label(rest))
        return TFH_NO_VERSION;
    return tfh_take(&rest, "-") ? version : version | RELEASE_BIT;
}

tfh_version tfh_version_parse(struct tfh_str text)
{
    size_t n_parts;
    return parse(text, &n_parts);
}

uint32_t tfh_version_major(tfh_version version)
{
    return (uint32_t)(version >> MAJOR_SHIFT);
}

struct constraint {
    struct tfh_str sign, number;
    tfh_version version;
    size_t n_parts;
};

static struct constraint take_constraint(struct tfh_str *rest)
{
    struct tfh_str text = tfh_str_trim(tfh_str_cut(rest, ','));
    size_t len = 0;
    while (len < text.len && tfh_is_among(text.ptr[len], "=!<>~"))
        len++;
    struct constraint one = {tfh_str_slice(text, 0, len),
                             tfh_str_trim(tfh_str_slice(text, len, text.len))};
    tfh_take(&one.number, "v");
    one.version = parse(one.number, &one.n_parts);
    return one;
}

static bool read_constraint(struct constraint one, struct tfh_version_range *range)
{
    struct tfh_str sign = one.sign;
    tfh_version version = one.version;
    if (version == TFH_NO_VERSION)
        return false;

    *range = every_version;
    if (sign.len == 0 || tfh_str_is(sign, "=")) {
        range->lowest = range->highest = version;
    } else if (tfh_str_is(sign, ">=") || tfh_str_is(sign, ">")) {
        range->lowest = version + (sign.len == 1);
    } else if (tfh_str_is(sign, "<=")) {
        range->highest = version;
    } else if (tfh_str_is(sign, "<")) {
        /* Below its prereleases too, which only an exact constraint selects. */
        tfh_version first = version & ~(tfh_version)(RELEASE_BIT | 1);
        range->highest = first - (first > 0);
    } else if (tfh_str_is(sign, "~>")) {
        range->lowest = version;
        range->highest =
            version | (((tfh_version)1 << (one.n_parts == 3 ? MINOR_SHIFT : MAJOR_SHIFT)) - 1);
    } else {
        return tfh_str_is(sign, "!=");
    }
    return true;
}

static bool read_constraints(struct tfh_str text, struct tfh_version_range *range)
{
    *range = every_version;
    text = tfh_str_trim(text);
    if (tfh_str_ends(text, TFH_STR(",")))
        return false;
    while (text.len > 0) {
        struct tfh_version_range one;
        if (!read_constraint(take_constraint(&text), &one))
            return false;
        range->lowest = one.lowest > range->lowest ? one.lowest : range->lowest;
        range->highest = one.highest < range->highest ? one.highest : range->highest;
    }
    return true;
}

bool tfh_constraints_valid(struct tfh_str text)
{
    struct tfh_version_range range;
    return read_constraints(text, &range);
}

struct tfh_version_range tfh_constraints_range(struct tfh_str text)
{
    struct tfh_version_range range;
    return read_constraints(text, &range) && range.lowest <= range.highest ? range : every_version;
}

static struct tfh_str prerelease_of(struct tfh_str number)
{
    number = tfh_str_cut(&number, '+');
    tfh_str_cut(&number, '-');
    return number;
}

static bool meets(struct constraint one, tfh_version version, struct tfh_str prerelease,
                  enum tfh_versioned what)
{
    bool is_same = version == one.version && tfh_str_eq(prerelease, prerelease_of(one.number));
    if (one.sign.len == 0 || tfh_str_is(one.sign, "=") || tfh_str_is(one.sign, "!="))
        return is_same != tfh_str_is(one.sign, "!=");
    /* Prereleases of one version are not ordered here.  A module's meets no other bound. */
    if (prerelease.len > 0 && (version == one.version || what == TFH_OF_MODULE))
        return version == one.version;
    struct tfh_version_range range;
    if (what == TFH_OF_MODULE && tfh_str_is(one.sign, "~>") && one.n_parts == 1)
        return version >= one.version;
    return !read_constraint(one, &range) || (version >= range.lowest && version <= range.highest);
}

static bool meets_all(struct tfh_str text, tfh_version version, struct tfh_str prerelease,
                      enum tfh_versioned what)
{
    for (text = tfh_str_trim(text); text.len > 0;)
        if (!meets(take_constraint(&text), version, prerelease, what))
            return false;
    return true;
}

bool tfh_constraints_allow(struct tfh_str text, struct tfh_str version, enum tfh_versioned what)
{
    tfh_take(&version, "v");
    tfh_version number = tfh_version_parse(version);
    return number == TFH_NO_VERSION || meets_all(text, number, prerelease_of(version), what);
}

bool tfh_constraints_conflict(struct tfh_str text)
{
    struct tfh_version_range range;
    if (!read_constraints(text, &range) || tfh_str_find(text, TFH_STR("-")) != TFH_NOT_FOUND)
        return false;
    return range.lowest > range.highest ||
           (range.lowest == range.highest &&
            !meets_all(text, range.lowest, TFH_STR(""), TFH_OF_PROVIDER));
}
