/* revision_test.c - a revision read through git, held against a copy made at the time. */
#include "unit.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/pool.h"
#include "base/process.h"
#include "base/revision.h"

#define N_SEEDS 12
#define COMMIT "git add -A; git commit -q --allow-empty -m edit\n"

static void run(struct tfh_arena *arena, const char *script)
{
    struct tfh_buf err = {.arena = arena};
    struct tfh_process shell = {(const char *const[]){"sh", "-ec", script, NULL}, .err = &err};
    assert_int_equal(tfh_process_start(arena, &shell), 0);
    if (tfh_process_finish(&shell) != 0)
        fail_msg("%s\n%s", script, tfh_buf_str(&err).ptr);
}

static struct tfh_revision *opened(struct tfh_arena *arena, const char *folder, const char *name)
{
    struct tfh_git_failure failure;
    struct tfh_revision *revision = tfh_revision_open(arena, folder, name, &failure);
    if (revision == NULL)
        fail_msg("%s: %s", failure.summary, failure.detail.ptr);
    return revision;
}

static struct tfh_str text_of(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path)
{
    struct tfh_str text;
    int error = tfh_file_read(fs, arena, path, 1000, &text);
    return error == 0 ? text : tfh_str_of(error == ENOENT ? "missing" : tfh_file_error(error));
}

static void assert_changed(struct tfh_arena *arena, const struct tfh_revision *revision,
                           const char *expected)
{
    struct tfh_buf names = {.arena = arena};
    TFH_EACH (path, revision->changed)
        tfh_buf_format(&names, "%s;", path->ptr + revision->root.len + 1);
    assert_str(arena, tfh_buf_str(&names), expected);
}

static void add_edits(struct tfh_buf *script, uint64_t *seed, size_t count)
{
    static const char *const paths[] = {"a",   "b",   "c",     "a/a",  "a/b",
                                        "b/a", "b/c", "a/b/c", "c/a/a"};
    static const char *const targets[] = {"a", "b", "../a", "../c/a", "a/b", "../b/a", "."};
    while (count-- > 0) {
        const char *path = paths[unit_random(seed, TFH_COUNT(paths))];
        size_t choice = unit_random(seed, 6);
        tfh_buf_format(script, "make_room %s\n", path);
        if (choice < 3)
            tfh_buf_format(script, "echo %d > %s\n", (int)unit_random(seed, 3), path);
        else if (choice < 5)
            tfh_buf_format(script, "ln -s %s %s\n", targets[unit_random(seed, TFH_COUNT(targets))],
                           path);
    }
}

/* All that can be seen at `path` and below it, whether listed or not. */
static void describe(struct tfh_buf *out, const struct tfh_fs *fs, const char *top,
                     const char *path)
{
    const char *whole = tfh_format(out->arena, "%s%s", top, path).ptr;
    struct tfh_folder folder;
    int error = fs->list(fs, out->arena, whole, &folder);
    tfh_buf_format(out, "%s: kind %d, listing %d, %.*s;", path,
                   (int)tfh_file_kind(fs, out->arena, whole), error,
                   TFH_ARG(text_of(fs, out->arena, whole)));
    TFH_EACH (entry, folder)
        if (entry->name.ptr[0] != '.')
            tfh_buf_format(out, " %s %d %d", entry->name.ptr, (int)entry->kind, entry->is_link);
    tfh_buf_char(out, '\n');
    for (const char *name = "abc"; *name != '\0' && strlen(path) < 6; name++)
        describe(out, fs, top, tfh_format(out->arena, "%s/%c", path, *name).ptr);
}

static void describe_job(void *context, size_t index, struct tfh_worker *worker)
{
    struct tfh_buf *outs = context;
    const struct tfh_fs *fs = outs[index].sink;
    outs[index].arena = worker->arena;
    describe(&outs[index], fs, fs == &tfh_disk ? "then" : "now", "");
}

static void test_equals_a_copy(void **state)
{
    struct tfh_arena *arena = *state;
    struct tfh_pool *pool = tfh_pool_new(arena, 3, (struct tfh_progress){0});
    for (uint64_t start = 1; start <= N_SEEDS; start++) {
        uint64_t seed = start;
        struct tfh_buf script = {.arena = arena};
        tfh_buf_text(&script, "make_room() { for up in ${1%%/*} ${1%/*}; do\n"
                              "  if [ -L $up ] || [ -f $up ]; then rm $up; fi; done\n"
                              "  rm -rf $1; mkdir -p $1; rmdir $1; }\n"
                              "rm -rf now then; git init -q now; cd now; touch .keep\n");
        add_edits(&script, &seed, 10);
        tfh_buf_text(&script, COMMIT "git tag then; git clone -q . ../then; git clean -dfq\n");
        add_edits(&script, &seed, 2);
        tfh_buf_text(&script, COMMIT);
        add_edits(&script, &seed, 3);
        /* Git does not see empty folders. */
        tfh_buf_text(&script,
                     "find . -name .git -prune -o -type d -print | sort -r | xargs rmdir || :");
        run(arena, tfh_buf_str(&script).ptr);

        struct tfh_revision *revision = opened(arena, "now", "then");
        struct tfh_buf outs[] = {
            {.sink = (void *)&tfh_disk}, {.sink = revision}, {.sink = revision}};
        tfh_pool_run(pool, "", TFH_COUNT(outs), describe_job, outs);
        for (size_t i = 1; i < TFH_COUNT(outs); i++)
            assert_string_equal(tfh_buf_str(&outs[0]).ptr, tfh_buf_str(&outs[i]).ptr);
        tfh_revision_close(revision);
    }
    tfh_pool_close(pool);
}

static void test_what_git_does_not_track(void **state)
{
    run(*state,
        "git init -q loose; cd loose; echo '*.tfvars' > .gitignore; echo 1 > same.tf\n" COMMIT
        "mkdir .terraform; touch same.tf; echo 2 > ../outside\n"
        "for name in .terraform/m .terraform.lock.hcl a.tfvars new.tf; do echo 2 > $name; done");
    struct tfh_revision *revision = opened(*state, "loose", "HEAD");
    assert_changed(*state, revision, "new.tf;");
    assert_str(*state, text_of(&revision->fs, *state, "loose/new.tf"), "missing");
    assert_str(*state, text_of(&revision->fs, *state, "loose/.terraform/m"), "2\n");
    assert_str(*state, text_of(&revision->fs, *state, "loose/a.tfvars"), "2\n");
    assert_str(*state, text_of(&revision->fs, *state, "loose/../outside"), "2\n");
    tfh_revision_close(revision);
}

static void test_text_is_as_checked_out(void **state)
{
    run(*state,
        "git init -q crlf; cd crlf; echo '*.tf text eol=crlf' > .gitattributes\n"
        "printf 'a\\r\\nb\\r\\n' > 'é \"x.tf'; : > empty\n" COMMIT "rm ./*.tf; echo 1 > empty");
    struct tfh_revision *revision = opened(*state, "crlf", "HEAD");
    assert_str(*state, text_of(&revision->fs, *state, "crlf/é \"x.tf"), "a\r\nb\r\n");
    assert_str(*state, text_of(&revision->fs, *state, "crlf/empty"), "");
    tfh_revision_close(revision);
}

static void test_submodule(void **state)
{
    run(*state, "git init -q outer; cd outer; git init -q inner; cd inner; echo 1 > a\n" COMMIT
                "cd ..\n" COMMIT "cd inner; echo 2 > a\n" COMMIT "echo 3 > b");
    struct tfh_revision *revision = opened(*state, "outer", "HEAD");
    assert_changed(*state, revision, "inner/a;inner/b;");
    assert_str(*state, text_of(&revision->fs, *state, "outer/inner/a"), "1\n");
    tfh_revision_close(revision);
}

static void assert_fails(struct tfh_arena *arena, const char *folder, const char *name,
                         const char *cure)
{
    struct tfh_git_failure failure;
    assert_null(tfh_revision_open(arena, folder, name, &failure));
    if (strstr(failure.detail.ptr, cure) == NULL)
        fail_msg("%s", failure.detail.ptr);
}

static void test_choice_of_base(void **state)
{
    struct tfh_arena *arena = *state;
    run(arena, "git init -q -b main forks; cd forks; touch first");
    struct tfh_revision *revision = opened(arena, "forks", "HEAD");
    assert_changed(arena, revision, "first;");
    tfh_revision_close(revision);

    run(arena,
        "cd forks\n" COMMIT "git branch work; touch theirs\n" COMMIT
        "git tag tip; git checkout -q work; touch ours\n" COMMIT
        "git clone -q --depth 1 --no-single-branch \"file://$PWD\" ../shallow; mkdir ../plain");
    revision = opened(arena, "forks", "main");
    assert_changed(arena, revision, "ours;");
    tfh_revision_close(revision);
    revision = opened(arena, "forks", "tip");
    assert_changed(arena, revision, "ours;theirs;");
    tfh_revision_close(revision);

    assert_fails(arena, "forks", "mian", "git branch --all");
    assert_fails(arena, "forks", "--all", "git branch --all");
    assert_fails(arena, "shallow", "main", "Did you mean \"origin/main\"?");
    assert_fails(arena, "shallow", "origin/main", "fetch-depth: 0");
    assert_fails(arena, "shallow", "HEAD~1", "fetch-depth: 0");
    assert_fails(arena, "plain", "HEAD", "Run this in a clone");
    const char *path = getenv("PATH");
    path = tfh_cstr(arena, tfh_str_of(path != NULL ? path : ""));
    setenv("PATH", "plain", 1);
    assert_fails(arena, "forks", "HEAD", "Install git");
    setenv("PATH", path, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(test_equals_a_copy),          ARENA_TEST(test_what_git_does_not_track),
        ARENA_TEST(test_text_is_as_checked_out), ARENA_TEST(test_submodule),
        ARENA_TEST(test_choice_of_base),
    };
    struct tfh_arena *arena = tfh_arena_new();
    char name[] = "revision_test.XXXXXX";
    const char *above = tfh_disk.real_name(&tfh_disk, arena, ".").ptr;
    if (mkdtemp(name) == NULL || chdir(name) != 0)
        return 1;
    signal(SIGPIPE, SIG_IGN);
    unsetenv("GIT_DIR");
    unsetenv("GIT_WORK_TREE");
    unsetenv("GIT_INDEX_FILE");
    setenv("GIT_CEILING_DIRECTORIES", above, 1);
    setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
    setenv("GIT_CONFIG_GLOBAL", tfh_format(arena, "%s/%s/config", above, name).ptr, 1);
    run(arena,
        "git config --global user.name test; git config --global user.email test@example.com");
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    if (failures == 0 && chdir("..") == 0)
        run(arena, tfh_format(arena, "rm -rf %s", name).ptr);
    tfh_arena_free(arena);
    return failures;
}
