/* image.c - look things up in an image. */
#include "schema/image.h"

#include <zlib.h>

/* Images store these numbers. */
_Static_assert(TFH_DYNAMIC == 0 && TFH_STRING == 3 && TFH_LIST == 4 && TFH_MAP == 6, "kinds");
_Static_assert(TFH_FORM_BLOCK == 2 && TFH_MEMBER_DEPRECATED == 32 && TFH_N_MODES == 4, "members");

size_t tfh_image_search(const struct tfh_image *image, tfh_ref list, struct tfh_str name)
{
    size_t low = 0, high = tfh_image_len(image, list);
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = tfh_str_cmp(name, tfh_image_name(image, list, middle));
        if (order == 0)
            return middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return TFH_NOT_FOUND;
}

const void *tfh_image_find(const struct tfh_image *image, tfh_ref list, struct tfh_str name)
{
    size_t index = tfh_image_search(image, list, name);
    return index == TFH_NOT_FOUND ? NULL : tfh_image_item(image, list, index);
}

enum tfh_kind tfh_image_kind(const struct tfh_image *image, tfh_ref type)
{
    enum tfh_tag tag = tfh_image_tag(image, type);
    if (tag == TFH_TAG_SHAPE)
        return TFH_OBJECT;
    return tag == TFH_TAG_TUPLE ? TFH_TUPLE : (enum tfh_kind)tfh_image_words(image)[type + 1];
}

tfh_ref tfh_image_shape(const struct tfh_image *image, tfh_ref type)
{
    if (tfh_image_tag(image, type) == TFH_TAG_COLLECTION)
        type = ((const struct tfh_collection_record *)tfh_image_body(image, type))->element;
    return tfh_image_tag(image, type) == TFH_TAG_SHAPE ? type : 0;
}

uint32_t tfh_image_checksum(const struct tfh_image *image, size_t size)
{
    size_t start = offsetof(struct tfh_image, n_words);
    return (uint32_t)crc32_z(0, (const unsigned char *)image + start, size - start);
}
