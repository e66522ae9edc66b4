/* relations_test.c - every name in the table of relations is in some bundled schema. */
#include "unit.h"

#include <stdlib.h>

#include "base/disk.h"
#include "lint/causes/relations.h"
#include "schema/catalog.h"

struct check {
    struct tfh_arena *arena;
    struct tfh_providers releases;
    struct tfh_buf faults;
};

static bool has_path(const struct tfh_shape *shape, struct tfh_str path)
{
    const struct tfh_member *member = tfh_shape_member(shape, tfh_str_cut(&path, '.'));
    return member != NULL && (path.len == 0 || member->type->kind == TFH_MAP ||
                              (member->shape != NULL && has_path(member->shape, path)));
}

static void add_words(struct tfh_arena *arena, struct tfh_strs *words, const char *text)
{
    for (struct tfh_str rest = tfh_str_of(text != NULL ? text : ""); rest.len > 0;) {
        struct tfh_str word = tfh_str_cut(&rest, ' ');
        TFH_PUSH(arena, words, word);
    }
}

static struct tfh_str leading_path(struct tfh_str text)
{
    size_t len = 0;
    while (len < text.len && strchr("=<#?[}", text.ptr[len]) == NULL)
        len++;
    return tfh_str_slice(text, 0, len);
}

static struct tfh_strs paths_of(struct tfh_arena *arena, const struct tfh_relation *relation,
                                bool is_rival)
{
    const struct tfh_party *party = is_rival ? &relation->rival : &relation->holder;
    struct tfh_strs paths = {0}, keys = {0}, tests = {0};
    add_words(arena, &paths, is_rival ? relation->listed : relation->argument);
    add_words(arena, &paths, relation->same);
    add_words(arena, &keys, party->keys);
    add_words(arena, &tests, party->when);
    TFH_EACH (key, keys) {
        if (tfh_str_find(*key, TFH_STR("{")) == TFH_NOT_FOUND && !tfh_str_is(*key, "*"))
            TFH_PUSH(arena, &paths, leading_path(*key));
        for (tfh_str_cut(key, '{'); key->len > 0; tfh_str_cut(key, '{'))
            TFH_PUSH(arena, &paths, leading_path(*key));
    }
    TFH_EACH (test, tests) {
        TFH_PUSH(arena, &paths, leading_path(tfh_str_slice(*test, *test->ptr == '!', test->len)));
        tfh_str_cut(test, '<');
        if (test->len > 0)
            TFH_PUSH(arena, &paths, *test);
    }
    return paths;
}

/* Whether one release has the type with all the paths.  The project's family stands for google's.
 */
static bool is_bundled(const struct check *check, enum tfh_mode mode, struct tfh_str type,
                       struct tfh_strs paths)
{
    if (tfh_str_starts(type, TFH_STR("google_*")))
        type = tfh_format(check->arena, "google_project%.*s", (int)type.len - 8, type.ptr + 8);
    TFH_EACH (release, check->releases) {
        const struct tfh_resource_schema *schema = tfh_provider_schema(*release, mode, type);
        bool has_all = schema != NULL;
        TFH_EACH (path, paths)
            has_all = has_all && has_path(schema->shape, *path);
        if (has_all)
            return true;
    }
    return false;
}

/* A pattern such as aws_kms_alias.arn names an attribute. */
static void check_patterns(struct check *check, const char *when)
{
    struct tfh_strs tests = {0};
    add_words(check->arena, &tests, when);
    TFH_EACH (test, tests) {
        for (tfh_str_cut(test, '='); test->len > 0;) {
            struct tfh_str name = tfh_str_cut(test, '|'), type = tfh_str_cut(&name, '.');
            struct tfh_strs path = {&name, 1};
            if (tfh_str_starts(type, TFH_STR("aws_")) &&
                !is_bundled(check, TFH_MODE_MANAGED, type, path) &&
                !is_bundled(check, TFH_MODE_DATA, type, path))
                tfh_buf_format(&check->faults, "%.*s.%.*s\n", TFH_ARG(type), TFH_ARG(name));
        }
    }
}

static void check_party(struct check *check, const struct tfh_relation *relation, bool is_rival)
{
    const struct tfh_party *party = is_rival ? &relation->rival : &relation->holder;
    struct tfh_strs types = {0}, paths = paths_of(check->arena, relation, is_rival);
    add_words(check->arena, &types, party->types);
    TFH_EACH (type, types)
        if (!is_bundled(check, TFH_MODE_MANAGED, *type, paths))
            tfh_buf_format(&check->faults, "%.*s (%s)\n", TFH_ARG(*type), relation->thing);
    check_patterns(check, party->when);
}

static struct check start(struct tfh_arena *arena, const char *source)
{
    struct tfh_catalog *catalog = tfh_catalog_open(&tfh_disk, arena);
    return (struct check){arena, tfh_catalog_releases(catalog, arena, tfh_str_of(source)), {arena}};
}

static void each_row_fits_a_bundled_release(void **state)
{
    struct check check = start(*state, "");
    TFH_EACH (relation, tfh_relations) {
        check_party(&check, relation, false);
        check_party(&check, relation, true);
    }
    assert_string_equal(tfh_buf_str(&check.faults).ptr, "");
}

static void both_parties_have_as_many_keys(void **state)
{
    TFH_EACH (relation, tfh_relations) {
        struct tfh_strs ours = {0}, theirs = {0};
        add_words(*state, &ours, relation->holder.keys);
        add_words(*state, &theirs, relation->rival.keys);
        if (relation->rival.types != NULL && ours.len != theirs.len)
            fail_msg("%s and %s", relation->holder.types, relation->rival.types);
    }
}

/* The settable attributes that are no part of the grant. */
static struct tfh_str parent_arguments(struct tfh_arena *arena, const struct tfh_shape *shape)
{
    static const char *const grant[] = {"id", "role", "member", "members", "policy_data", NULL};
    struct tfh_buf names = {arena};
    TFH_EACH (member, *shape)
        if (member->form != TFH_FORM_BLOCK && tfh_member_is_settable(member) &&
            !tfh_str_among(member->name, grant))
            tfh_buf_format(&names, "%.*s ", TFH_ARG(member->name));
    return tfh_buf_str(&names);
}

static void each_iam_family_names_its_parent_alike(void **state)
{
    struct check check = start(*state, "hashicorp/google");
    size_t n_checked = 0;
    TFH_EACH (release, check.releases) {
        for (size_t i = 0; i < tfh_provider_count(*release, TFH_MODE_MANAGED); i++) {
            struct tfh_str type = tfh_provider_type(*release, TFH_MODE_MANAGED, i);
            struct tfh_str family = tfh_iam_family(type);
            if (family.len == 0 || tfh_str_ends(type, TFH_STR("_audit_config")))
                continue;
            const struct tfh_resource_schema *member = tfh_provider_schema(
                *release, TFH_MODE_MANAGED, tfh_format(*state, "%.*s_iam_member", TFH_ARG(family)));
            const struct tfh_resource_schema *own =
                tfh_provider_schema(*release, TFH_MODE_MANAGED, type);
            if (tfh_roles_of(type) == NULL || member == NULL ||
                !tfh_str_eq(parent_arguments(*state, own->shape),
                            parent_arguments(*state, member->shape)))
                tfh_buf_format(&check.faults, "%.*s\n", TFH_ARG(type));
            n_checked++;
        }
    }
    assert_string_equal(tfh_buf_str(&check.faults).ptr, "");
    assert_true(n_checked > 0);
}

int main(void)
{
    setenv("TFHUSH_CACHE", "/dev/null", 1);
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_row_fits_a_bundled_release),
        ARENA_TEST(both_parties_have_as_many_keys),
        ARENA_TEST(each_iam_family_names_its_parent_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
