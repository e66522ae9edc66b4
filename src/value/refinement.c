/* refinement.c - what is known of unknown values. */

#include "syntax/text.h"
#include "value/number.h"

/* Terraform keeps no more of a prefix. */
#define LONGEST_PREFIX 128

#define NOT_NULL(value_kind, value_type)                                          \
    {                                                                             \
        .kind = (value_kind), .presence = TFH_UNKNOWN, .deep = TFH_HOLDS_UNKNOWN, \
        .type = &(value_type), .refinement = &only_not_null                       \
    }

static const struct tfh_refinement only_not_null = {.not_null = true, .max_len = UINT32_MAX};
static const struct tfh_value primitives_not_null[] = {NOT_NULL(TFH_BOOL, tfh_bool_type),
                                                       NOT_NULL(TFH_NUMBER, tfh_number_type),
                                                       NOT_NULL(TFH_STRING, tfh_string_type)};

static const struct tfh_value *with_refinement(struct tfh_arena *arena, const struct tfh_type *type,
                                               const struct tfh_refinement *refinement)
{
    if (type->kind == TFH_DYNAMIC)
        return &tfh_unknown_value;
    struct tfh_value *value = tfh_copy(arena, tfh_unknown(arena, type), sizeof *value);
    value->refinement = refinement;
    return value;
}

const struct tfh_value *tfh_unknown_not_null(struct tfh_arena *arena, const struct tfh_type *type)
{
    if (tfh_kind_is_primitive(type->kind))
        return &primitives_not_null[type->kind - TFH_BOOL];
    return with_refinement(arena, type, &only_not_null);
}

/* The one value that fits, or NULL.  Only a set of one cannot shrink. */
static const struct tfh_value *sole_fit(struct tfh_arena *arena, const struct tfh_type *type,
                                        const struct tfh_refinement *known)
{
    if (type->kind == TFH_NUMBER && known->lowest != NULL && known->highest != NULL &&
        tfh_number_equal(known->lowest, known->highest))
        return tfh_unmarked(arena, known->lowest, TFH_SECRET);
    size_t len = known->min_len;
    if (!tfh_kind_is_collection(type->kind) || len != known->max_len ||
        !(len == 0 || type->kind == TFH_LIST || (type->kind == TFH_SET && len == 1)))
        return NULL;
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, len);
    for (size_t i = 0; i < len; i++)
        items[i] = i > 0 ? items[0] : tfh_unknown(arena, type->element);
    return tfh_container(arena, type, NULL, items, len);
}

const struct tfh_value *tfh_unknown_refined(struct tfh_arena *arena, const struct tfh_type *type,
                                            struct tfh_refinement refinement)
{
    if (!tfh_kind_is_collection(type->kind)) {
        refinement.min_len = 0;
        refinement.max_len = UINT32_MAX;
    }
    if (refinement.prefix.len == 0 && refinement.lowest == NULL && refinement.highest == NULL &&
        refinement.min_len == 0 && refinement.max_len == UINT32_MAX)
        return refinement.not_null ? tfh_unknown_not_null(arena, type) : tfh_unknown(arena, type);
    const struct tfh_value *value = refinement.not_null ? sole_fit(arena, type, &refinement) : NULL;
    if (value != NULL)
        return value;
    return with_refinement(arena, type, tfh_copy(arena, &refinement, sizeof refinement));
}

/* The length of `text` without its last grapheme cluster. */
static size_t less_last_cluster(struct tfh_str text)
{
    size_t start = 0;
    for (size_t at = 0; at < text.len; at = tfh_grapheme_skip(text, at, 1))
        start = at;
    return start;
}

const struct tfh_value *tfh_unknown_string(struct tfh_arena *arena, struct tfh_str start)
{
    static const char delimiters[] = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";
    if (start.len > LONGEST_PREFIX)
        for (start.len = LONGEST_PREFIX; tfh_is_continuation_byte(start.ptr[start.len]);)
            start.len--;
    if (start.len > 0 && !tfh_is_among(start.ptr[start.len - 1], delimiters))
        start.len = less_last_cluster(start);
    return tfh_unknown_refined(arena, &tfh_string_type,
                               (struct tfh_refinement){.not_null = true, .prefix = start});
}

struct tfh_refinement tfh_value_range(const struct tfh_value *value)
{
    if (tfh_is_unknown(value) && value->refinement != NULL)
        return *value->refinement;
    struct tfh_refinement range = {.not_null = tfh_is_present(value), .max_len = UINT32_MAX};
    if (!range.not_null)
        return range;
    if (value->kind == TFH_STRING) {
        range.prefix = tfh_text(value);
    } else if (value->kind == TFH_NUMBER) {
        range.lowest = range.highest = value;
    } else if (tfh_kind_is_collection(value->kind)) {
        range.min_len = value->kind == TFH_SET && tfh_holds_unknown(value) ? 1 : value->len;
        range.max_len = value->len;
    }
    return range;
}
