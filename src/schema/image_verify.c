/* image_verify.c - prove in one pass that an image from a file is safe to read. */
#include "base/limits.h"
#include "schema/image.h"

#define BIT(tag) (1U << TFH_TAG_##tag)
#define ANY_TYPE (BIT(SCALAR) | BIT(COLLECTION) | BIT(TUPLE) | BIT(SHAPE))
#define MAX_DEPTH (2 * TFH_MAX_NESTING)
/* Sharing lets a small file stand for a huge type, which walks over types would never finish. */
#define MAX_UNSHARED_RECORDS (1U << 26)

struct seen {
    uint32_t unshared_records;
    uint16_t depth;
    uint8_t tag; /* 0 where no sound record starts */
};

struct image_check {
    const struct tfh_image *image;
    struct seen *seen; /* for each word */
    tfh_ref at;
};

static bool refers(struct image_check *verifier, tfh_ref ref, unsigned tags)
{
    if (ref >= verifier->at || (tags >> verifier->seen[ref].tag & 1) == 0)
        return false;
    struct seen *self = &verifier->seen[verifier->at], *target = &verifier->seen[ref];
    if (target->depth >= self->depth)
        self->depth = (uint16_t)(target->depth + 1);
    if (target->tag != TFH_TAG_RESOURCE)
        self->unshared_records += target->unshared_records + 1;
    return self->depth <= MAX_DEPTH && self->unshared_records <= MAX_UNSHARED_RECORDS;
}

static bool is_list(struct image_check *verifier, unsigned tags, bool by_name)
{
    const struct tfh_image *image = verifier->image;
    tfh_ref list = verifier->at;
    const tfh_ref *items = tfh_image_body(image, list);
    for (size_t i = 0; i < tfh_image_len(image, list); i++) {
        if (!refers(verifier, items[i], tags))
            return false;
        if (by_name && i > 0 &&
            tfh_str_cmp(tfh_image_name(image, list, i - 1), tfh_image_name(image, list, i)) >= 0)
            return false;
    }
    return true;
}

static bool is_collection(struct image_check *verifier, const struct tfh_collection_record *record)
{
    return record->kind >= TFH_LIST && record->kind <= TFH_MAP &&
           refers(verifier, record->element, ANY_TYPE);
}

static bool is_member(struct image_check *verifier, const struct tfh_member_record *record)
{
    if (!refers(verifier, record->name, BIT(TEXT)) || !refers(verifier, record->type, ANY_TYPE))
        return false;
    if (record->form > TFH_FORM_BLOCK || record->flags >= TFH_MEMBER_UNMEASURED)
        return false;
    if (record->is_group)
        return tfh_image_tag(verifier->image, record->type) == TFH_TAG_SHAPE;
    return record->form == TFH_FORM_ATTRIBUTE ||
           tfh_image_shape(verifier->image, record->type) != 0;
}

static bool is_resource(struct image_check *verifier, const struct tfh_resource_record *record)
{
    return refers(verifier, record->name, BIT(TEXT)) && refers(verifier, record->shape, BIT(SHAPE));
}

static bool is_release(struct image_check *verifier, const struct tfh_release_record *record)
{
    for (size_t mode = 0; mode < TFH_N_MODES; mode++)
        if (!refers(verifier, record->resources[mode], BIT(RESOURCES)))
            return false;
    return refers(verifier, record->source, BIT(TEXT)) &&
           refers(verifier, record->version, BIT(TEXT)) && record->facts == 0;
}

static bool is_record(struct image_check *verifier, enum tfh_tag tag, size_t len)
{
    const void *body = tfh_image_body(verifier->image, verifier->at);
    size_t size = len * sizeof(uint32_t);
    switch (tag) {
    case TFH_TAG_TEXT:
        return ((const char *)body)[len] == '\0';
    case TFH_TAG_SCALAR:
        return len == 1 && *(const uint32_t *)body <= TFH_STRING;
    case TFH_TAG_COLLECTION:
        return size == sizeof(struct tfh_collection_record) && is_collection(verifier, body);
    case TFH_TAG_TUPLE:
        return is_list(verifier, ANY_TYPE, false);
    case TFH_TAG_MEMBER:
        return size == sizeof(struct tfh_member_record) && is_member(verifier, body);
    case TFH_TAG_SHAPE:
        return is_list(verifier, BIT(MEMBER), true);
    case TFH_TAG_RESOURCE:
        return size == sizeof(struct tfh_resource_record) && is_resource(verifier, body);
    case TFH_TAG_RESOURCES:
        return is_list(verifier, BIT(RESOURCE), true);
    case TFH_TAG_RELEASE:
        return size == sizeof(struct tfh_release_record) && is_release(verifier, body);
    case TFH_TAG_RELEASES:
        return is_list(verifier, BIT(RELEASE), false);
    default:
        return false;
    }
}

static bool has_sound_records(struct tfh_arena *scratch, const struct tfh_image *image)
{
    struct image_check verifier = {image, TFH_ZEROS(scratch, struct seen, image->n_words),
                                   sizeof *image / sizeof(uint32_t)};
    while (verifier.at < image->n_words) {
        enum tfh_tag tag = tfh_image_tag(image, verifier.at);
        size_t len = tfh_image_len(image, verifier.at);
        size_t n_words = 1 + (tag == TFH_TAG_TEXT ? len / sizeof(uint32_t) + 1 : len);
        if (n_words > image->n_words - verifier.at || !is_record(&verifier, tag, len))
            return false;
        verifier.seen[verifier.at].tag = (uint8_t)tag;
        verifier.at += (tfh_ref)n_words;
    }
    return image->releases < image->n_words &&
           verifier.seen[image->releases].tag == TFH_TAG_RELEASES;
}

enum tfh_image_state tfh_image_verify(struct tfh_arena *scratch, struct tfh_str bytes)
{
    const struct tfh_image *image = (const void *)bytes.ptr;
    if (bytes.len < sizeof *image || !tfh_str_starts(bytes, TFH_STR(TFH_IMAGE_MAGIC)))
        return TFH_IMAGE_DAMAGED;
    if (image->version > TFH_IMAGE_VERSION)
        return TFH_IMAGE_LATER;
    if (image->version != TFH_IMAGE_VERSION || image->n_words * sizeof(uint32_t) != bytes.len ||
        image->checksum != tfh_image_checksum(image, bytes.len))
        return TFH_IMAGE_DAMAGED;
    struct tfh_arena_mark mark = tfh_arena_mark(scratch);
    bool is_sound = has_sound_records(scratch, image);
    tfh_arena_rewind(scratch, mark);
    return is_sound ? TFH_IMAGE_SOUND : TFH_IMAGE_DAMAGED;
}
