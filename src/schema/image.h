/* image.h - schemas as one block of bytes that is read where it lies.
 *
 * An image is a header and then records, all in 32-bit words.  A record starts with a word that
 * holds its tag and length.  It refers to others by word offset, and only to earlier ones, so there
 * are no cycles; equal records are stored once.  0 refers to nothing.
 *
 * Users' caches hold images, so a change to anything here needs a new TFH_IMAGE_VERSION and a way
 * to read the old one.  Facts are exempt: only the bundled image has any.
 */
#ifndef TFH_IMAGE_H
#define TFH_IMAGE_H

#include "schema/schema.h"

#define TFH_IMAGE_MAGIC "tfhushSC"
#define TFH_IMAGE_VERSION 1
#define TFH_IMAGE_MAX_LEN 0xffffffU /* of one record */
#define TFH_DATA_PREFIX "data."
#define TFH_N_MODES (TFH_MODE_PROVIDER + 1)

typedef uint32_t tfh_ref;

enum tfh_tag {
    TFH_TAG_TEXT = 1,   /* its length counts bytes, and a NUL follows them */
    TFH_TAG_SCALAR,     /* an enum tfh_kind */
    TFH_TAG_COLLECTION, /* struct tfh_collection_record */
    TFH_TAG_TUPLE,      /* a list of types: scalars, collections, tuples and shapes */
    TFH_TAG_MEMBER,     /* struct tfh_member_record */
    TFH_TAG_SHAPE,      /* a list of members, by name; also the type of its objects */
    TFH_TAG_RESOURCE,   /* struct tfh_resource_record */
    TFH_TAG_RESOURCES,  /* a list of them, by name */
    TFH_TAG_RELEASE,    /* struct tfh_release_record */
    TFH_TAG_RELEASES,   /* a list of them */
    TFH_TAG_FACT,       /* struct tfh_fact_record */
    TFH_TAG_FACTS,      /* a list of them, by name */
};

struct tfh_image {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* CRC-32 of all that follows it */
    uint32_t n_words;  /* with this header */
    tfh_ref releases;
};

struct tfh_collection_record {
    uint32_t kind;
    tfh_ref element;
};

/* The type of a block or nested attribute is a shape, or a collection of one. */
struct tfh_member_record {
    tfh_ref name, type;
    uint8_t form, flags, is_group, unused;
    uint32_t min_items, max_items;
};

struct tfh_resource_record {
    tfh_ref name, shape;
    uint32_t version;
};

struct tfh_release_record {
    tfh_ref source, version;
    tfh_ref resources[TFH_N_MODES]; /* the provider's own block has the empty name */
    tfh_ref facts;                  /* by type, where a data source is "data.TYPE"; may be 0 */
};

/* Facts form a tree of their own, by name, so that shapes are shared whatever their facts. */
struct tfh_fact_record {
    tfh_ref name, words, detail, members; /* the last three may be 0 */
};

/* The schemas in the binary.  It is defined in libtfhush.a. */
const struct tfh_image *tfh_bundled_image(void);

static inline const uint32_t *tfh_image_words(const struct tfh_image *image)
{
    return (const uint32_t *)(const void *)image;
}

static inline enum tfh_tag tfh_image_tag(const struct tfh_image *image, tfh_ref ref)
{
    return (enum tfh_tag)(tfh_image_words(image)[ref] & 0xff);
}

static inline size_t tfh_image_len(const struct tfh_image *image, tfh_ref ref)
{
    return ref == 0 ? 0 : tfh_image_words(image)[ref] >> 8;
}

static inline const void *tfh_image_body(const struct tfh_image *image, tfh_ref ref)
{
    return tfh_image_words(image) + ref + 1;
}

static inline struct tfh_str tfh_image_text(const struct tfh_image *image, tfh_ref ref)
{
    return (struct tfh_str){ref == 0 ? "" : tfh_image_body(image, ref), tfh_image_len(image, ref)};
}

/* The body of a list's item. */
static inline const void *tfh_image_item(const struct tfh_image *image, tfh_ref list, size_t index)
{
    return tfh_image_body(image, tfh_image_words(image)[list + 1 + index]);
}

static inline struct tfh_str tfh_image_name(const struct tfh_image *image, tfh_ref list,
                                            size_t index)
{
    return tfh_image_text(image, *(const tfh_ref *)tfh_image_item(image, list, index));
}

/* In a list by name, which may be 0: the item's index or TFH_NOT_FOUND; and its body or NULL. */
size_t tfh_image_search(const struct tfh_image *image, tfh_ref list, struct tfh_str name);
const void *tfh_image_find(const struct tfh_image *image, tfh_ref list, struct tfh_str name);

enum tfh_kind tfh_image_kind(const struct tfh_image *image, tfh_ref type);
/* `type` if it is a shape, its element if that is one, and else 0. */
tfh_ref tfh_image_shape(const struct tfh_image *image, tfh_ref type);

/* What belongs in the header of these `size` bytes. */
uint32_t tfh_image_checksum(const struct tfh_image *image, size_t size);

enum tfh_image_state {
    TFH_IMAGE_SOUND,
    TFH_IMAGE_DAMAGED,
    TFH_IMAGE_LATER, /* of a version that we do not know */
};

/* Whether `bytes`, which are aligned, are an image without facts that is safe to read. */
enum tfh_image_state tfh_image_verify(struct tfh_arena *scratch, struct tfh_str bytes);

#endif
