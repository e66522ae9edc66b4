/* catalog_test.c - choosing among the bundled releases, and judging their objections. */
#include "unit.h"

#include <stdlib.h>

#include "base/disk.h"
#include "base/pool.h"
#include "schema/doubt.h"

/* `need` is constraints, or "@" and a locked version. */
static struct tfh_provider_choice choose(struct tfh_catalog *catalog, struct tfh_arena *arena,
                                         const char *source, const char *need)
{
    struct tfh_diags diags = {.arena = arena};
    bool is_locked = need[0] == '@';
    struct tfh_provider_choice choice = tfh_catalog_choose(
        catalog, arena, &diags,
        (struct tfh_provider_need){tfh_str_of(source), tfh_str_of(is_locked ? need + 1 : ""),
                                   tfh_str_of(is_locked ? "" : need)});
    assert_int_equal(diags.len, 0);
    return choice;
}

static void sources_have_one_spelling(void **state)
{
    static const char *const cases[][2] = {
        {"aws", "hashicorp/aws"},
        {"HashiCorp/AWS", "hashicorp/aws"},
        {"registry.terraform.io/hashicorp/aws", "hashicorp/aws"},
        {"registry.opentofu.org/hashicorp/aws", "hashicorp/aws"},
        {"registry.terraform.io/-/aws", "hashicorp/aws"},
        {"example.com:8443/acme/shop", "example.com:8443/acme/shop"},
        {"terraform", TFH_BUILTIN_PROVIDER},
        {TFH_BUILTIN_PROVIDER, TFH_BUILTIN_PROVIDER},
        {"", ""},
        {"a/b/c/d", ""},
        {"acme/", ""},
        {"../../x", ""},
        {"acme/sh op", ""},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++)
        assert_str(*state, tfh_provider_source(*state, tfh_str_of(cases[i][0])), cases[i][1]);
}

static void constraints_allow_what_terraform_allows(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        /* constraints, a version inside, one outside */
        {"~> 5.1", "5.100.0", "6.0.0"},
        {"~> 5.1", "5.1.0", "5.0.9"},
        {"~>5.1.2", "5.1.30", "5.2.0"},
        {"~> 5", "5.9.0", "6.0.0-beta1"},
        {"5.1", "5.1.0", "5.1.1"},
        {"= v5.1.0", "5.1.0", "5.1.0-rc1"},
        {"> 5.1.0", "5.1.1", "5.1.0"},
        {">= 4, < 6", "5.999.0", "6.0.0-beta1"},
        {"<= 5.9, != 5.1", "5.9.0", "5.10.0"},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++) {
        assert_true(tfh_constraints_valid(tfh_str_of(cases[i][0])));
        struct tfh_version_range range = tfh_constraints_range(tfh_str_of(cases[i][0]));
        for (size_t j = 1; j <= 2; j++) {
            tfh_version version = tfh_version_parse(tfh_str_of(cases[i][j]));
            assert_int_equal(version >= range.lowest && version <= range.highest, j == 1);
        }
    }
    static const char *const invalid[] = {"latest", "5.x", "^5.0",    "=> 5", ">= 4 < 6",
                                          "5.",     ">=",  "1.2.3.4", "5,",   ",5"};
    for (size_t i = 0; i < TFH_COUNT(invalid); i++)
        assert_false(tfh_constraints_valid(tfh_str_of(invalid[i])));
}

static void the_need_picks_the_release(void **state)
{
    static const struct {
        const char *source, *need;
        unsigned major;
        enum tfh_fit fit;
        size_t n_alternatives;
    } cases[] = {
        {"aws", "", 6, TFH_FIT_ANY_MAJOR, 4},
        {"aws", ">= 4.9", 6, TFH_FIT_ANY_MAJOR, 2},
        {"aws", ">= 3.0, < 5.0", 4, TFH_FIT_ANY_MAJOR, 1},
        {"aws", "~> 5.0", 5, TFH_FIT_MAYBE_NEWER, 0},
        {"aws", ">= 3, ~> 4.0, != 4.2.0", 4, TFH_FIT_MAYBE_NEWER, 0},
        {"aws", "~> 5.31.0", 5, TFH_FIT_OLDER, 0},
        {"aws", "~> 3.99", 3, TFH_FIT_NEWER, 0},
        {"aws", ">= 99.0", 6, TFH_FIT_NEWER, 0},
        {"aws", "~> 1.0", 2, TFH_FIT_ANY_MAJOR, 0},
        {"aws", "~> 4.0, ~> 5.0", 6, TFH_FIT_ANY_MAJOR, 4},
        {"aws", "4.67.0", 4, TFH_FIT_EXACT, 0},
        {"registry.opentofu.org/hashicorp/aws", "@4.67.0", 4, TFH_FIT_EXACT, 0},
        {"aws", "@4.1.0", 4, TFH_FIT_OLDER, 0},
        {"aws", "@4.67.1", 4, TFH_FIT_NEWER, 0},
        {"google", "@3.90.0", 4, TFH_FIT_ANY_MAJOR, 0},
        {"google-beta", "@4.84.0", 4, TFH_FIT_MAYBE_NEWER, 0},
        {"terraform", "", 1, TFH_FIT_EXACT, 0},
    };
    struct tfh_catalog *catalog = tfh_catalog_open(&tfh_disk, *state);
    for (size_t i = 0; i < TFH_COUNT(cases); i++) {
        struct tfh_provider_choice choice = choose(catalog, *state, cases[i].source, cases[i].need);
        assert_int_equal(tfh_version_major(choice.provider->number), cases[i].major);
        assert_int_equal(choice.fit, cases[i].fit);
        assert_int_equal(choice.alternatives.len, cases[i].n_alternatives);
    }
    assert_null(choose(catalog, *state, "acme/aws", "").provider);
    assert_null(choose(catalog, *state, "", "").provider);
}

enum hint {
    NO_HINT,
    NEAR,
    SLIP
};

/* `place` is a type and the names below it, joined with dots. */
static struct tfh_judgement judge(struct tfh_arena *arena, const char *source, const char *need,
                                  enum tfh_objection objection, const char *place, enum hint hint)
{
    struct tfh_catalog *catalog = tfh_catalog_open(&tfh_disk, arena);
    struct tfh_provider_choice choice = choose(catalog, arena, source, need);
    struct tfh_str rest = tfh_str_of(place), type = tfh_str_cut(&rest, '.');
    struct tfh_strs names = {0};
    while (rest.len > 0)
        TFH_PUSH(arena, &names, tfh_str_cut(&rest, '.'));
    return tfh_doubt_judge(catalog, arena,
                           &(struct tfh_doubt){&choice, objection, TFH_MODE_MANAGED, type,
                                               names.items, names.len, hint == NEAR, hint == SLIP});
}

static void only_what_is_certain_or_a_slip_is_an_error(void **state)
{
    static const struct {
        enum tfh_severity severity;
        enum tfh_objection objection;
        const char *source, *need, *place;
        enum hint hint;
    } cases[] = {
        {TFH_ERROR, TFH_LACKS_NAME, "aws", "@5.100.0", "aws_vpc.nonsense"},
        {TFH_ERROR, TFH_LACKS_NAME, "aws", "@5.1.0", "aws_vpc.nonsense"},
        {TFH_NOTICE, TFH_LACKS_NAME, "aws", "~> 5.0", "aws_vpc.nonsense"},
        {TFH_NOTICE, TFH_LACKS_NAME, "aws", "", "aws_vpc.nonsense"},
        {TFH_NOTICE, TFH_LACKS_NAME, "aws", "@5.999.0", "aws_vpc.nonsense"},
        {TFH_NOTICE, TFH_LACKS_NAME, "azurerm", "@2.1.0", "azurerm_subnet.nonsense"},
        {TFH_ERROR, TFH_LACKS_NAME, "random", "@3.1.0", "random_id.nonsense"},
        {TFH_ERROR, TFH_LACKS_NAME, "terraform", "", "terraform_data.nonsense"},

        {TFH_ERROR, TFH_LACKS_NAME, "aws", "~> 6.0", "aws_vpc.tagz", NEAR},
        {TFH_ERROR, TFH_LACKS_NAME, "aws", "", "aws_vpc.tagz", NEAR},
        {TFH_WARNING, TFH_LACKS_NAME, "aws", ">= 6.999", "aws_vpc.tagz", NEAR},
        {TFH_ERROR, TFH_LACKS_IGNORED, "aws", "@6.999.0", "aws_vpc.count", SLIP},

        /* aws 4 has the name, and 5 lacks it; `region` came with 6. */
        {TFH_NOTICE, TFH_LACKS_NAME, "aws", "", "aws_db_instance.name", NEAR},
        {TFH_ERROR, TFH_LACKS_NAME, "aws", ">= 5.0", "aws_db_instance.name", NEAR},
        {TFH_WARNING, TFH_LACKS_NAME, "aws", "@5.1.0", "aws_db_instance.name"},
        {TFH_NOTICE, TFH_LACKS_NAME, "aws", "~> 5.0", "aws_vpc.region", NEAR},
        {TFH_ERROR, TFH_LACKS_NAME, "aws", "~> 5.1.0", "aws_vpc.region"},

        {TFH_ERROR, TFH_LACKS_IGNORED, "aws", "~> 6.0", "aws_vpc.nonsense"},
        {TFH_WARNING, TFH_LACKS_IGNORED, "aws", "@6.999.0", "aws_vpc.nonsense"},
        {TFH_NOTICE, TFH_LACKS_IGNORED, "aws", "~> 6.0", "aws_db_instance.name"},

        {TFH_ERROR, TFH_LACKS_TYPE, "aws", "@6.1.0", "aws_nonsense"},
        {TFH_NOTICE, TFH_LACKS_TYPE, "aws", "~> 6.0", "aws_nonsense"},
        {TFH_ERROR, TFH_LACKS_TYPE, "aws", "", "aws_instanse", NEAR},
        {TFH_NOTICE, TFH_LACKS_TYPE, "aws", "", "aws_opsworks_stack", NEAR},
        {TFH_WARNING, TFH_LACKS_TYPE, "aws", "@6.1.0", "aws_opsworks_stack"},

        /* A VPC's cidr_block is required in aws 2 alone. */
        {TFH_ERROR, TFH_NEEDS_NAME, "aws", "", "aws_subnet.vpc_id"},
        {TFH_ERROR, TFH_NEEDS_NAME, "aws", "~> 6.0", "aws_codepipeline.stage.action"},
        {TFH_NOTICE, TFH_NEEDS_NAME, "aws", "@6.999.0", "aws_subnet.vpc_id"},
        {TFH_NOTICE, TFH_NEEDS_NAME, "google-beta", "~> 7.0",
         "google_container_node_pool.node_config.sandbox_config.type"},
        {TFH_NOTICE, TFH_NEEDS_NAME, "aws", "~> 1.0", "aws_subnet.vpc_id"},
        {TFH_NOTICE, TFH_NEEDS_NAME, "aws", "~> 2.0", "aws_vpc.cidr_block"},
        {TFH_WARNING, TFH_NEEDS_NAME, "aws", "@2.60.0", "aws_vpc.cidr_block"},
        {TFH_ERROR, TFH_NEEDS_NAME, "aws", "@3.1.0", "aws_subnet.vpc_id"},
        {TFH_NOTICE, TFH_NEEDS_NAME, "azurerm", "", "azurerm_firewall.sku_name"},

        /* `set` is a block in helm 2 and an attribute in 3. */
        {TFH_ERROR, TFH_REFUSES_USE, "helm", "~> 3.0", "helm_release.set"},
        {TFH_NOTICE, TFH_REFUSES_USE, "helm", ">= 2.0", "helm_release.set"},
        {TFH_ERROR, TFH_REFUSES_USE, "aws", "", "aws_vpc.arn"},
        {TFH_WARNING, TFH_REFUSES_USE, "aws", "@3.1.0", "aws_s3_bucket.region"},
        {TFH_ERROR, TFH_REFUSES_USE, "aws", "@3.74.1", "aws_s3_bucket.region"},

        {TFH_NOTICE, TFH_LACKS_NAME, "google-beta", "@4.84.0", "google_project.nonsense"},
        {TFH_WARNING, TFH_LACKS_IGNORED, "google-beta", "~> 4.0", "google_project.nonsense"},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++) {
        struct tfh_judgement judgement = judge(*state, cases[i].source, cases[i].need,
                                               cases[i].objection, cases[i].place, cases[i].hint);
        if (judgement.severity != cases[i].severity)
            fail_msg("%s with \"%s\": severity %d", cases[i].place, cases[i].need,
                     judgement.severity);
        assert_int_equal(judgement.caveat[0] == '\0', judgement.severity == TFH_ERROR);
    }
}

static void a_caveat_names_both_versions(void **state)
{
    assert_string_equal(
        judge(*state, "aws", "@4.99.0", TFH_LACKS_NAME, "aws_vpc.nonsense", NO_HINT).caveat,
        " That goes by the schema of hashicorp/aws 4.67.0, while the lock file has 4.99.0.");
    assert_string_equal(
        judge(*state, "aws", ">= 4, < 6", TFH_LACKS_NAME, "aws_db_instance.name", NO_HINT).caveat,
        " That goes by the schema of hashicorp/aws 5.100.0, while yours may be any of "
        "\">= 4, < 6\"; 4.67.0 differs here.");
}

struct lookups {
    const struct tfh_provider *provider;
    const struct tfh_resource_schema **found; /* two for each type */
};

static void look_up(void *context, size_t index, struct tfh_worker *worker)
{
    (void)worker;
    struct lookups *lookups = context;
    struct tfh_str name = tfh_provider_type(lookups->provider, TFH_MODE_MANAGED, index / 2);
    lookups->found[index] = tfh_provider_schema(lookups->provider, TFH_MODE_MANAGED, name);
}

static void threads_get_one_schema_for_each_bundled_type(void **state)
{
    struct tfh_arena *arena = *state;
    struct tfh_providers releases =
        tfh_catalog_releases(tfh_catalog_open(&tfh_disk, arena), arena, TFH_STR(""));
    struct tfh_pool *pool = tfh_pool_new(arena, 4, (struct tfh_progress){0});
    assert_true(releases.len >= 26);
    TFH_EACH (release, releases) {
        size_t len = tfh_provider_count(*release, TFH_MODE_MANAGED);
        struct lookups lookups = {*release,
                                  TFH_ARRAY(arena, const struct tfh_resource_schema *, 2 * len)};
        tfh_pool_run(pool, "Looking up", 2 * len, look_up, &lookups);
        for (size_t i = 0; i < len; i++) {
            assert_ptr_equal(lookups.found[2 * i], lookups.found[2 * i + 1]);
            assert_ptr_equal(lookups.found[2 * i]->provider, *release);
            assert_true(lookups.found[2 * i]->shape->len > 0);
        }
        assert_non_null(tfh_provider_schema(*release, TFH_MODE_PROVIDER, TFH_STR("any")));
    }
    tfh_pool_close(pool);
}

static void equal_blocks_are_built_once(void **state)
{
    const struct tfh_provider *aws =
        choose(tfh_catalog_open(&tfh_disk, *state), *state, "aws", "").provider;
    const struct tfh_member *filters[2];
    for (size_t i = 0; i < 2; i++)
        filters[i] = tfh_shape_member(
            tfh_provider_schema(aws, TFH_MODE_DATA, tfh_str_of(i ? "aws_vpcs" : "aws_subnets"))
                ->shape,
            TFH_STR("filter"));
    assert_ptr_equal(filters[0]->shape, filters[1]->shape);
}

int main(void)
{
    setenv("TFHUSH_CACHE", "/dev/null", 1);
    const struct CMUnitTest tests[] = {
        ARENA_TEST(sources_have_one_spelling),
        ARENA_TEST(constraints_allow_what_terraform_allows),
        ARENA_TEST(the_need_picks_the_release),
        ARENA_TEST(only_what_is_certain_or_a_slip_is_an_error),
        ARENA_TEST(a_caveat_names_both_versions),
        ARENA_TEST(threads_get_one_schema_for_each_bundled_type),
        ARENA_TEST(equal_blocks_are_built_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
