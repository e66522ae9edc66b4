/* image_writer.c - make an image, storing equal records once. */
#include "schema/image_writer.h"

struct tfh_image_writer tfh_image_writer_open(struct tfh_arena *arena)
{
    struct tfh_image_writer writer = {.arena = arena, .bytes = {.arena = arena}};
    tfh_buf_repeat(&writer.bytes, 0, sizeof(struct tfh_image));
    return writer;
}

/* A record is put together just past the end of the image, and stays there if it is new. */
static uint32_t *start_record(struct tfh_image_writer *writer, enum tfh_tag tag, size_t len,
                              size_t n_words)
{
    uint32_t *words = (void *)tfh_buf_reserve(&writer->bytes, (1 + n_words) * sizeof *words);
    writer->overflowed |= len > TFH_IMAGE_MAX_LEN;
    words[0] = (uint32_t)len << 8 | tag;
    return words + 1;
}

static tfh_ref end_record(struct tfh_image_writer *writer, size_t n_words)
{
    struct tfh_buf *bytes = &writer->bytes;
    struct tfh_str record = {bytes->ptr + bytes->len, (1 + n_words) * sizeof(uint32_t)};
    const tfh_ref *known = tfh_table_get(&writer->known, record);
    if (known != NULL)
        return *known;
    tfh_ref *entry = tfh_alloc(writer->arena, sizeof *entry + record.len);
    *entry = (tfh_ref)(bytes->len / sizeof(uint32_t));
    record.ptr = memcpy(entry + 1, record.ptr, record.len);
    tfh_table_add(writer->arena, &writer->known, record, entry);
    bytes->len += record.len;
    return *entry;
}

tfh_ref tfh_image_add(struct tfh_image_writer *writer, enum tfh_tag tag, const void *body,
                      size_t size)
{
    size_t len = tag == TFH_TAG_TEXT ? size : size / sizeof(uint32_t);
    size_t n_words = size / sizeof(uint32_t) + (tag == TFH_TAG_TEXT);
    uint32_t *words = start_record(writer, tag, len, n_words);
    if (tag == TFH_TAG_TEXT)
        words[n_words - 1] = 0;
    if (size > 0)
        memcpy(words, body, size);
    return end_record(writer, n_words);
}

tfh_ref tfh_image_add_text(struct tfh_image_writer *writer, struct tfh_str text)
{
    return tfh_image_add(writer, TFH_TAG_TEXT, text.ptr, text.len);
}

tfh_ref tfh_image_add_list(struct tfh_image_writer *writer, enum tfh_tag tag,
                           struct tfh_named_ref *items, size_t len)
{
    tfh_sort(items, len, sizeof *items, tfh_str_compare);
    uint32_t *words = start_record(writer, tag, len, len);
    for (size_t i = 0; i < len; i++) {
        if (i > 0 && tfh_str_eq(items[i - 1].name, items[i].name))
            return 0;
        words[i] = items[i].ref;
    }
    return end_record(writer, len);
}

static tfh_ref add_structure(struct tfh_image_writer *writer, const struct tfh_type *type)
{
    tfh_ref *items = TFH_ARRAY(writer->arena, tfh_ref, type->len);
    for (size_t i = 0; i < type->len; i++) {
        items[i] = tfh_image_add_type(writer, type->members[i]);
        if (type->kind == TFH_OBJECT) {
            struct tfh_member_record member = {.name = tfh_image_add_text(writer, type->names[i]),
                                               .type = items[i],
                                               .flags = TFH_MEMBER_OPTIONAL};
            items[i] = tfh_image_add(writer, TFH_TAG_MEMBER, &member, sizeof member);
        }
    }
    return tfh_image_add(writer, type->kind == TFH_OBJECT ? TFH_TAG_SHAPE : TFH_TAG_TUPLE, items,
                         type->len * sizeof *items);
}

tfh_ref tfh_image_add_type(struct tfh_image_writer *writer, const struct tfh_type *type)
{
    uint32_t kind = type->kind;
    if (kind == TFH_TUPLE || kind == TFH_OBJECT)
        return add_structure(writer, type);
    if (kind <= TFH_STRING)
        return tfh_image_add(writer, TFH_TAG_SCALAR, &kind, sizeof kind);
    struct tfh_collection_record record = {kind, tfh_image_add_type(writer, type->element)};
    return tfh_image_add(writer, TFH_TAG_COLLECTION, &record, sizeof record);
}

struct tfh_str tfh_image_finish(struct tfh_image_writer *writer,
                                const struct tfh_release_draft *releases, size_t len)
{
    tfh_ref *refs = TFH_ARRAY(writer->arena, tfh_ref, len);
    for (size_t i = 0; i < len; i++) {
        struct tfh_release_record record = releases[i].record;
        record.source = tfh_image_add_text(writer, releases[i].source);
        record.version = tfh_image_add_text(writer, releases[i].version);
        refs[i] = tfh_image_add(writer, TFH_TAG_RELEASE, &record, sizeof record);
    }
    tfh_ref list = tfh_image_add(writer, TFH_TAG_RELEASES, refs, len * sizeof *refs);

    struct tfh_image *image = (void *)writer->bytes.ptr;
    memcpy(image->magic, TFH_IMAGE_MAGIC, sizeof image->magic);
    image->version = TFH_IMAGE_VERSION;
    image->n_words = (uint32_t)(writer->bytes.len / sizeof(uint32_t));
    image->releases = list;
    image->checksum = tfh_image_checksum(image, writer->bytes.len);
    return (struct tfh_str){writer->bytes.ptr, writer->bytes.len};
}
