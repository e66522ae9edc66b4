/* facts_file.c - read a file of providers/facts/ into an image. */
#include "schema/facts_file.h"

#include "syntax/json.h"

struct fact_node {
    struct tfh_str name, detail;
    struct tfh_buf words; /* one byte for each */
    struct tfh_table by_name;
    struct TFH_VEC(struct fact_node *) members;
};

struct fact_reader {
    struct tfh_image_writer *writer;
    struct tfh_diags *diags;
    const struct tfh_source *source;
    const struct tfh_release_record *release;
    struct fact_node root;
};

static struct tfh_span span_of(const struct fact_reader *reader, struct tfh_str text)
{
    uint32_t start = (uint32_t)(text.ptr - reader->source->text.ptr);
    return (struct tfh_span){start, start + (uint32_t)text.len};
}

static void complain(struct fact_reader *reader, struct tfh_str text, const char *problem)
{
    tfh_error(reader->diags, reader->source, span_of(reader, text), "Invalid fact", "\"%.*s\" %s.",
              TFH_ARG(text), problem);
}

static struct fact_node *member_of(struct tfh_arena *arena, struct fact_node *node,
                                   struct tfh_str name)
{
    void **slot = tfh_table_slot(arena, &node->by_name, name);
    if (*slot == NULL) {
        struct fact_node *member = *slot = TFH_NEW(arena, struct fact_node);
        member->name = name;
        member->words.arena = arena;
        TFH_PUSH(arena, &node->members, member);
    }
    return *slot;
}

static void add_words(struct fact_reader *reader, struct fact_node *node, struct tfh_str words)
{
    while (words.len > 0) {
        struct tfh_str word = tfh_str_cut(&words, ' ');
        int number = tfh_fact_number(word);
        if (number < 0)
            complain(reader, word, "is not a word of src/schema/facts.c");
        else if (node->words.len == 0 || memchr(node->words.ptr, number, node->words.len) == NULL)
            tfh_buf_char(&node->words, (char)number);
    }
}

static int compare_bytes(const void *a, const void *b)
{
    return memcmp(a, b, 1);
}

static struct fact_node *find_node(struct fact_reader *reader, struct tfh_str type,
                                   struct tfh_str path)
{
    const struct tfh_image *image = tfh_image_so_far(reader->writer);
    bool is_data = tfh_str_starts(type, TFH_STR(TFH_DATA_PREFIX));
    const struct tfh_resource_record *resource = tfh_image_find(
        image, reader->release->resources[is_data ? TFH_MODE_DATA : TFH_MODE_MANAGED],
        tfh_str_slice(type, is_data ? strlen(TFH_DATA_PREFIX) : 0, type.len));
    if (resource == NULL) {
        complain(reader, type, "is not a type of this release");
        return NULL;
    }
    struct fact_node *node = member_of(reader->writer->arena, &reader->root, type);
    if (tfh_str_is(path, ".")) {
        add_words(reader, node, TFH_STR("measured"));
        return node;
    }
    tfh_ref shape = resource->shape;
    struct tfh_str rest = path;
    do {
        struct tfh_str name = tfh_str_cut(&rest, '.');
        const struct tfh_member_record *member = tfh_image_find(image, shape, name);
        if (member == NULL) {
            complain(reader, path.len > 0 ? path : type, "is not a path in this type");
            return NULL;
        }
        shape = tfh_image_shape(image, member->type);
        node = member_of(reader->writer->arena, node, name);
    } while (rest.len > 0);
    return node;
}

static void read_line(struct fact_reader *reader, struct tfh_str line)
{
    struct tfh_str type = tfh_str_cut(&line, '\t');
    struct fact_node *node = find_node(reader, type, tfh_str_cut(&line, '\t'));
    if (node == NULL)
        return;
    add_words(reader, node, tfh_str_cut(&line, '\t'));
    if (line.len == 0)
        return;
    if (node->detail.len > 0)
        complain(reader, line, "is the second detail for this path");
    node->detail = line;
    struct tfh_json json = tfh_json_open_span(reader->writer->arena, reader->diags, reader->source,
                                              span_of(reader, line));
    tfh_json_skip(&json);
    tfh_json_close(&json);
}

static tfh_ref write_members(struct tfh_image_writer *writer, const struct fact_node *node)
{
    size_t len = node->members.len;
    if (len == 0)
        return 0;
    struct tfh_named_ref *items = TFH_ARRAY(writer->arena, struct tfh_named_ref, len);
    for (size_t i = 0; i < len; i++) {
        const struct fact_node *member = node->members.items[i];
        struct tfh_fact_record record = {tfh_image_add_text(writer, member->name)};
        tfh_sort(member->words.ptr, member->words.len, 1, compare_bytes);
        if (member->words.len > 0)
            record.words =
                tfh_image_add_text(writer, (struct tfh_str){member->words.ptr, member->words.len});
        record.detail = member->detail.len > 0 ? tfh_image_add_text(writer, member->detail) : 0;
        record.members = write_members(writer, member);
        items[i].name = member->name;
        items[i].ref = tfh_image_add(writer, TFH_TAG_FACT, &record, sizeof record);
    }
    return tfh_image_add_list(writer, TFH_TAG_FACTS, items, len);
}

bool tfh_facts_import(struct tfh_image_writer *writer, struct tfh_diags *diags,
                      const struct tfh_source *source, struct tfh_release_record *release)
{
    struct fact_reader reader = {writer, diags, source, release};
    size_t first = diags->len;
    for (struct tfh_str rest = source->text; rest.len > 0;) {
        struct tfh_str line = tfh_str_trim(tfh_str_cut(&rest, '\n'));
        if (line.len > 0 && line.ptr[0] != '#')
            read_line(&reader, line);
    }
    release->facts = write_members(writer, &reader.root);
    return !tfh_diags_failed(diags, first);
}
