/* schema_image_test.c - importing schemas and facts, and reading and verifying images. */
#include "unit.h"

#include <stdlib.h>

#include "base/disk.h"
#include "base/limits.h"
#include "schema/facts_file.h"
#include "schema/import.h"
#include "schema/shaper.h"
#include "value/value_json.h"

static const struct tfh_source *testdata(struct tfh_arena *arena, const char *name)
{
    struct tfh_diags diags = {.arena = arena};
    const char *top = getenv("TOP");
    struct tfh_str path = tfh_format(arena, "%s/testdata/schema/%s", top ? top : ".", name);
    const struct tfh_source *source =
        tfh_source_read(&tfh_disk, arena, &diags, path, TFH_MAX_STATE_BYTES);
    assert_non_null(source);
    return source;
}

static struct tfh_imported import_source(struct tfh_arena *arena, const struct tfh_source *source)
{
    struct tfh_diags diags = {.arena = arena};
    struct tfh_imported_list imports = tfh_schema_import(arena, &diags, source, NULL);
    assert_int_equal(imports.len, 1);
    return imports.items[0];
}

static struct tfh_imported import_acme(struct tfh_arena *arena)
{
    return import_source(arena, testdata(arena, "acme.json"));
}

/* A document with one type, shop_order, whose block has these members. */
static const struct tfh_source *document(struct tfh_arena *arena, const char *block)
{
    return tfh_source_new(arena, TFH_STR("s.json"),
                          tfh_format(arena,
                                     "{\"provider_schemas\":{\"acme/shop\":{\"resource_schemas\":"
                                     "{\"shop_order\":{\"block\":{%s}}}}}}",
                                     block));
}

static const struct tfh_image *finish(struct tfh_imported import)
{
    return (const void *)tfh_image_finish(import.writer, &import.release, 1).ptr;
}

static const struct tfh_resource_schema *order_of_mode(struct tfh_arena *arena, enum tfh_mode mode,
                                                       const struct tfh_image *image,
                                                       const struct tfh_image *measured)
{
    struct tfh_shaper shaper = {arena, image, measured};
    const struct tfh_release_record *release = tfh_image_item(image, image->releases, 0);
    return tfh_shaper_resource(
        &shaper, mode, tfh_image_find(image, release->resources[mode], TFH_STR("shop_order")),
        measured == NULL ? NULL : tfh_image_item(measured, measured->releases, 0));
}

static const struct tfh_resource_schema *
order_in(struct tfh_arena *arena, const struct tfh_image *image, const struct tfh_image *measured)
{
    return order_of_mode(arena, TFH_MODE_MANAGED, image, measured);
}

static const struct tfh_member *member_at(const struct tfh_resource_schema *schema, const char *at)
{
    const struct tfh_member *member = NULL;
    for (struct tfh_str path = tfh_str_of(at); path.len > 0;) {
        member = tfh_shape_member(member ? member->shape : schema->shape, tfh_str_cut(&path, '.'));
        assert_non_null(member);
    }
    return member;
}

static const char *json_of(struct tfh_arena *arena, const struct tfh_value *value)
{
    struct tfh_buf out = {.arena = arena};
    tfh_value_write(&out, value);
    return tfh_buf_str(&out).ptr;
}

static void check_order(struct tfh_arena *arena, const struct tfh_resource_schema *order)
{
    struct tfh_buf type = {.arena = arena};
    tfh_type_write(&type, order->shape->type);
    assert_string_equal(
        tfh_buf_str(&type).ptr,
        "[\"object\",{\"cards\":[\"map\",[\"object\",{\"holder\":\"string\",\"number\":\"string\"}]"
        "],"
        "\"extra\":\"dynamic\",\"id\":\"string\","
        "\"item\":[\"list\",[\"object\",{\"code\":\"string\",\"count\":\"number\"}]],"
        "\"name\":\"string\",\"options\":[\"object\",{\"gift\":\"bool\"}],"
        "\"pair\":[\"tuple\",[\"bool\",[\"map\",\"string\"]]],\"pin_wo\":\"number\","
        "\"rules\":[\"set\",[\"object\",{\"port\":\"number\"}]],\"timeouts\":[\"object\",{}]}]");
    static const struct {
        const char *path, *absent;
        unsigned form, nesting, flags;
    } cases[] = {
        {"name", "null", TFH_FORM_ATTRIBUTE, TFH_NESTING_NONE, TFH_MEMBER_REQUIRED},
        {"id", "null", TFH_FORM_ATTRIBUTE, TFH_NESTING_NONE, TFH_MEMBER_COMPUTED},
        {"pin_wo", "null", 0, 0, TFH_MEMBER_OPTIONAL | TFH_MEMBER_WRITE_ONLY},
        {"rules", "null", TFH_FORM_ATTRIBUTE, TFH_NESTING_SET, TFH_MEMBER_OPTIONAL},
        {"rules.port", "null", TFH_FORM_ATTRIBUTE, TFH_NESTING_NONE, TFH_MEMBER_OPTIONAL},
        {"cards", "null", TFH_FORM_NESTED, TFH_NESTING_MAP, TFH_MEMBER_OPTIONAL},
        {"cards.number", "null", 0, 0, TFH_MEMBER_OPTIONAL | TFH_MEMBER_SENSITIVE},
        {"item", "[]", TFH_FORM_BLOCK, TFH_NESTING_LIST, 0},
        {"options", "{\"gift\":null}", TFH_FORM_BLOCK, TFH_NESTING_GROUP, 0},
        {"timeouts", "null", TFH_FORM_BLOCK, TFH_NESTING_SINGLE, TFH_MEMBER_DEPRECATED},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++) {
        const struct tfh_member *member = member_at(order, cases[i].path);
        assert_string_equal(json_of(arena, member->absent), cases[i].absent);
        assert_int_equal(member->form, cases[i].form);
        assert_int_equal(member->nesting, cases[i].nesting);
        assert_int_equal(member->flags, cases[i].flags);
    }
    assert_int_equal(order->version, 2);
    assert_int_equal(member_at(order, "item")->min_items, 1);
    assert_int_equal(member_at(order, "item")->max_items, 3);
    assert_true(order->shape->deep_flags & TFH_MEMBER_SENSITIVE);
    assert_false(member_at(order, "options")->shape->deep_flags & TFH_MEMBER_SENSITIVE);
    assert_null(tfh_shape_member(order->shape, TFH_STR("nam")));
}

static void import_keeps_names_types_and_flags(void **state)
{
    check_order(*state, order_in(*state, finish(import_acme(*state)), NULL));
}

static void a_file_of_format_1_still_opens(void **state)
{
    struct tfh_str bytes = testdata(*state, "format-1.schema")->text;
    assert_int_equal(tfh_image_verify(*state, bytes), TFH_IMAGE_SOUND);
    check_order(*state, order_in(*state, (const void *)bytes.ptr, NULL));
}

static void malformed_schemas_are_refused(void **state)
{
    static const char *const cases[][2] = {
        {"\"attributes\":{\"a\":{}}", "has no type"},
        {"\"block_types\":{\"a\":{}}", "has no nesting_mode"},
        {"\"block_types\":{\"a\":{\"nesting_mode\":\"heap\"}}", "is not single"},
        {"\"block_types\":{\"a\":{\"min_items\":-1}}", "out of range"},
        {"\"attributes\":{\"a\":{\"type\":\"bool\"}},"
         "\"block_types\":{\"a\":{\"nesting_mode\":\"set\"}}",
         "one name twice"},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++) {
        struct tfh_diags diags = {.arena = *state};
        assert_int_equal(tfh_schema_import(*state, &diags, document(*state, cases[i][0]), NULL).len,
                         0);
        assert_int_equal(diags.len, 1);
        assert_non_null(strstr(tfh_cstr(*state, diags.items[0].detail), cases[i][1]));
    }
}

static void sensitive_parts_are_marked(void **state)
{
    const struct tfh_resource_schema *order = order_in(*state, finish(import_acme(*state)), NULL);
    const struct tfh_value *object = tfh_value_from_json_text(
        *state, TFH_STR("{\"name\":\"n\",\"unknown\":1,\"item\":[{\"code\":\"c\",\"count\":1}],"
                        "\"cards\":{\"k\":{\"holder\":\"h\",\"number\":\"4\"}}}"));
    const struct tfh_value *marked = tfh_shape_mark_sensitive(*state, order->shape, object);
    const struct tfh_value *item = tfh_value_get(marked, TFH_STR("item"))->items[0];
    const struct tfh_value *card = tfh_value_get(marked, TFH_STR("cards"))->items[0];
    assert_true(tfh_value_same(marked, object));
    assert_int_equal(marked->marks | item->marks | card->marks, 0);
    assert_int_equal(tfh_value_get(marked, TFH_STR("name"))->marks, 0);
    assert_int_equal(tfh_value_get(item, TFH_STR("code"))->marks, TFH_SENSITIVE);
    assert_int_equal(tfh_value_get(item, TFH_STR("count"))->marks, 0);
    assert_int_equal(tfh_value_get(card, TFH_STR("number"))->marks, TFH_SENSITIVE);
    assert_int_equal(tfh_value_get(card, TFH_STR("holder"))->marks, 0);

    object = tfh_value_from_json_text(*state, TFH_STR("{\"item\":{\"code\":\"one block\"}}"));
    assert_true(tfh_shape_mark_sensitive(*state, order->shape, object)->deep & TFH_SENSITIVE);
}

static const struct tfh_image *with_facts(struct tfh_diags *diags, const char *facts)
{
    struct tfh_arena *arena = diags->arena;
    struct tfh_imported import = import_acme(arena);
    const struct tfh_source *source = tfh_source_new(arena, TFH_STR("f.tsv"), tfh_str_of(facts));
    bool is_sound = tfh_facts_import(import.writer, diags, source, &import.release.record);
    return is_sound ? finish(import) : NULL;
}

#define FACTS                                \
    "# a comment\n\n"                        \
    "shop_order\t.\tlegacy\r\n"              \
    "shop_order\tname\treplace\n"            \
    "shop_order\tid\treplace\n"              \
    "shop_order\titem.count\treplace\t1\n"   \
    "shop_order\tcards.number\tnever-read\n" \
    "shop_order\trules.port\treplace never-read\t{\"a\": 1}"

static void facts_reach_every_kind_of_member(void **state)
{
    struct tfh_diags diags = {.arena = *state};
    const struct tfh_image *image = with_facts(&diags, FACTS);
    const struct tfh_resource_schema *order = order_in(*state, image, image);
    assert_true(order->facts->is_measured && order->facts->is_legacy);
    assert_true(tfh_always(member_at(order, "name")->facts->replaces));
    assert_ptr_equal(member_at(order, "item")->facts, &tfh_no_facts);
    assert_str(*state, member_at(order, "item.count")->facts->detail, "1");
    assert_true(member_at(order, "cards.number")->facts->is_never_read);
    assert_true(member_at(order, "rules.port")->facts->is_never_read);
    assert_str(*state, member_at(order, "rules.port")->facts->detail, "{\"a\": 1}");
    assert_false(order->shape->deep_flags & TFH_MEMBER_UNMEASURED);

    image = with_facts(&diags, "shop_order\tname\treplace\n");
    assert_ptr_equal(order_in(*state, image, image)->facts, &tfh_no_facts);
}

static void a_data_source_has_facts_of_its_own(void **state)
{
    struct tfh_diags diags = {.arena = *state};
    const struct tfh_image *image =
        with_facts(&diags, FACTS "\ndata.shop_order\t.\tmeasured\ndata.shop_order\tid\tdefault\t7");
    const struct tfh_resource_schema *data = order_of_mode(*state, TFH_MODE_DATA, image, image);
    assert_true(data->facts->is_measured && !data->facts->is_legacy);
    assert_str(*state, tfh_text(member_at(data, "id")->facts->fallback), "7");
    assert_str(*state, member_at(data, "id")->facts->detail, "7");
    assert_true(tfh_always(member_at(order_in(*state, image, image), "id")->facts->replaces));
}

static void faulty_facts_are_refused(void **state)
{
    static const char *const cases[] = {
        "shop_ticket\t.\tlegacy",
        "shop_order\tnam\treplace",
        "shop_order\tname.more\treplace",
        "shop_order\tname\treplacez",
        "shop_order\tname\treplace\t{",
        "shop_order",
        "shop_order\tid\t\t1\nshop_order\tid\t\t2",
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++) {
        struct tfh_diags diags = {.arena = *state};
        assert_null(with_facts(&diags, cases[i]));
        assert_int_equal(diags.len, 1);
    }
}

static void another_release_borrows_facts_where_members_match(void **state)
{
    struct tfh_diags diags = {.arena = *state};
    const struct tfh_source *source = document(
        *state,
        "\"attributes\":{\"name\":{\"type\":\"string\",\"required\":true},"
        "\"id\":{\"type\":\"number\",\"computed\":true},\"new\":{\"type\":\"bool\"}},"
        "\"block_types\":{\"item\":{\"nesting_mode\":\"list\",\"block\":{\"attributes\":{"
        "\"count\":{\"type\":\"number\",\"computed\":true},\"new\":{\"type\":\"bool\"}}}}}");
    const struct tfh_resource_schema *order =
        order_in(*state, finish(import_source(*state, source)), with_facts(&diags, FACTS));
    assert_true(order->facts->is_measured && order->facts->is_legacy);
    assert_true(tfh_always(member_at(order, "name")->facts->replaces));
    assert_int_equal(member_at(order, "name")->flags, TFH_MEMBER_REQUIRED);
    assert_str(*state, member_at(order, "item.count")->facts->detail, "1");
    assert_ptr_equal(member_at(order, "id")->facts, &tfh_no_facts);
    assert_true(member_at(order, "id")->flags & TFH_MEMBER_UNMEASURED);
    assert_true(member_at(order, "new")->flags & TFH_MEMBER_UNMEASURED);
    assert_true(member_at(order, "item.new")->flags & TFH_MEMBER_UNMEASURED);
}

static void every_cut_and_changed_byte_is_noticed(void **state)
{
    struct tfh_str bytes = testdata(*state, "format-1.schema")->text;
    char *copy = tfh_copy(*state, bytes.ptr, bytes.len);
    for (size_t i = 0; i < bytes.len; i++) {
        assert_int_equal(tfh_image_verify(*state, (struct tfh_str){copy, i}), TFH_IMAGE_DAMAGED);
        copy[i] ^= 4;
        bool is_version = i / 4 == offsetof(struct tfh_image, version) / 4;
        assert_int_equal(tfh_image_verify(*state, (struct tfh_str){copy, bytes.len}),
                         is_version ? TFH_IMAGE_LATER : TFH_IMAGE_DAMAGED);
        copy[i] ^= 4;
    }
}

/* Of an image with a right checksum, whose last record before the releases is `depth` tuples, each
 * of `width` times the one before.  The innermost holds a bool, moved by `shift` words. */
static enum tfh_image_state verify_tower(struct tfh_arena *arena, size_t depth, size_t width,
                                         tfh_ref shift)
{
    struct tfh_image_writer writer = tfh_image_writer_open(arena);
    tfh_ref type = tfh_image_add_type(&writer, &tfh_bool_type) + shift;
    for (size_t i = 0; i < depth; i++)
        type = tfh_image_add(&writer, TFH_TAG_TUPLE, (tfh_ref[]){type, type}, width * sizeof type);
    return tfh_image_verify(arena, tfh_image_finish(&writer, NULL, 0));
}

static void wrong_offsets_cycles_and_bombs_are_noticed(void **state)
{
    assert_int_equal(verify_tower(*state, 10, 2, 0), TFH_IMAGE_SOUND);
    assert_int_equal(verify_tower(*state, 1, 1, 1), TFH_IMAGE_DAMAGED);       /* into a record */
    assert_int_equal(verify_tower(*state, 1, 1, 2), TFH_IMAGE_DAMAGED);       /* to itself */
    assert_int_equal(verify_tower(*state, 1, 1, 1 << 30), TFH_IMAGE_DAMAGED); /* past the end */
    assert_int_equal(verify_tower(*state, 5000, 1, 0), TFH_IMAGE_DAMAGED);
    assert_int_equal(verify_tower(*state, 40, 2, 0), TFH_IMAGE_DAMAGED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(import_keeps_names_types_and_flags),
        ARENA_TEST(a_file_of_format_1_still_opens),
        ARENA_TEST(malformed_schemas_are_refused),
        ARENA_TEST(sensitive_parts_are_marked),
        ARENA_TEST(facts_reach_every_kind_of_member),
        ARENA_TEST(a_data_source_has_facts_of_its_own),
        ARENA_TEST(faulty_facts_are_refused),
        ARENA_TEST(another_release_borrows_facts_where_members_match),
        ARENA_TEST(every_cut_and_changed_byte_is_noticed),
        ARENA_TEST(wrong_offsets_cycles_and_bombs_are_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
