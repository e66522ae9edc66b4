/* fix_test.c - fixes on lists with random entries, layouts and comments. */
#include "module_text.h"

#include <stdlib.h>

#include "lint/fix.h"
#include "lint/lint.h"
#include "report/fix_diff.h"
#include "syntax/json.h"

static const char *const entries[] = {
    "ami",
    "tags",
    "tags[\"Name\"]",
    "tags.Name",
    "tags.Other",
    "tags[\"name\"]",
    "self.ami",
    "amj",
    "arn",
    "volume_size",
    "root_block_device[\"iops\"]",
    "root_block_device[*].iops",
    "timeouts[0].create",
    "root_block_device.0.tags.Backup",
    "root_block_device.0.tags.%",
    "user_data.x",
};

struct layout {
    const char *name, *head, *tail;
    bool is_json;
};

static const struct layout layouts[] = {
    {"main.tf",
     "resource \"aws_instance\" \"a\" { # caf\xC3\xA9\n\ttags = { Name = \"a\" }\n"
     "  root_block_device {\n    volume_size=1\n  }\n  lifecycle {\n",
     "\n    prevent_destroy = true\n  }\n}"},
    {"main.tf.json",
     "{\"resource\": {\"aws_instance\": {\"a\": {\"tags\": {\"Name\": \"a\"},\n"
     "\"root_block_device\": {\"volume_size\": 1}, \"lifecycle\": {\n",
     "\n}}}}}\n", true},
};

static void add_gap(struct tfh_buf *out, uint64_t *seed, bool is_json, size_t *n_comments)
{
    static const char *const gaps[] = {"", " ", "\n      ", "\n\t", " # @, ]\n  ", " /* @, */ "};
    size_t choice = unit_random(seed, TFH_COUNT(gaps) - (is_json ? 2 : 0));
    *n_comments += strchr(gaps[choice], '@') != NULL;
    tfh_buf_text(out, gaps[choice]);
}

static struct tfh_str random_module(struct tfh_arena *arena, uint64_t *seed,
                                    const struct layout *layout, size_t *n_comments)
{
    struct tfh_buf out = {.arena = arena};
    tfh_buf_text(&out, layout->head);
    tfh_buf_text(&out, layout->is_json ? "\"ignore_changes\": [" : "    ignore_changes = [");
    for (size_t left = 1 + unit_random(seed, 7); left > 0; left--) {
        struct tfh_str entry = tfh_str_of(entries[unit_random(seed, TFH_COUNT(entries))]);
        add_gap(&out, seed, layout->is_json, n_comments);
        if (layout->is_json || tfh_str_ends(entry, TFH_STR("%")) || unit_random(seed, 4) == 0)
            tfh_json_quote(&out, entry);
        else
            tfh_buf_add(&out, entry);
        if (unit_random(seed, 6) == 0)
            add_gap(&out, seed, layout->is_json, n_comments);
        if (left > 1 || (!layout->is_json && unit_random(seed, 2) == 0))
            tfh_buf_char(&out, ',');
    }
    add_gap(&out, seed, layout->is_json, n_comments);
    tfh_buf_format(&out, "]%s", layout->tail);
    return tfh_buf_str(&out);
}

static struct tfh_str with_crlf(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_buf out = {.arena = arena};
    for (size_t i = 0; i < text.len; i++) {
        tfh_buf_text(&out, text.ptr[i] == '\n' ? "\r" : "");
        tfh_buf_char(&out, text.ptr[i]);
    }
    return tfh_buf_str(&out);
}

/* Fixes until nothing changes, and checks that no fix is left that could have been applied. */
static struct tfh_fixed_file fixed(struct tfh_arena *arena, const struct module_text *module,
                                   struct tfh_str text, enum tfh_safety least)
{
    static const struct tfh_rules no_rules;
    struct tfh_fixer fixer = {arena, least, tfh_buffers_over(&tfh_disk, arena)};
    struct tfh_fixed_file file = {text};
    for (size_t round = 0;; round++) {
        struct tfh_diags diags = {.arena = arena};
        const struct tfh_project *project = module_text_load(arena, &diags, module, file.text);
        struct tfh_digest digest = {arena};
        tfh_lint_project(&diags, project, &(struct tfh_lint_memory){arena});
        tfh_digest_add(&digest, project, &diags);
        struct tfh_lint_request request = {project->fs, &digest, .rules = &no_rules};
        assert_true(tfh_lint_settle(arena, &diags, &request));
        tfh_pool_close(project->pool);
        assert_false(project->modules.items[0]->is_broken);
        assert_in_range(round, 0, 8);
        if (!tfh_fixer_apply(&fixer, &diags)) {
            assert_int_equal(tfh_fixes_count(&diags, TFH_FIX_SAFE), 0);
            assert_int_equal(tfh_fixes_count(&diags, least), 0);
            return file;
        }
        file = *fixer.files.items[0];
    }
}

/* The old text with the diff applied. */
static struct tfh_str patched(struct tfh_arena *arena, const struct tfh_fixed_file *file)
{
    struct tfh_buf diff = {.arena = arena}, out = {.arena = arena};
    tfh_report_fix_diff(&diff, arena, file, false);
    struct tfh_str lines = tfh_buf_str(&diff), old = file->original->text;
    tfh_str_cut(&lines, '\n');
    tfh_str_cut(&lines, '\n');
    for (unsigned long taken = 0; lines.len > 0;) {
        struct tfh_str line = tfh_str_cut(&lines, '\n'), rest = tfh_str_slice(line, 1, line.len);
        if (line.ptr[0] == '@') {
            for (unsigned long first = strtoul(line.ptr + 4, NULL, 10); taken + 1 < first;
                 taken++) {
                tfh_buf_add(&out, tfh_str_cut(&old, '\n'));
                tfh_buf_char(&out, '\n');
            }
        } else if (line.ptr[0] == '-') {
            assert_true(tfh_str_eq(tfh_str_cut(&old, '\n'), rest));
            taken++;
        } else {
            tfh_buf_format(&out, "%.*s\n", TFH_ARG(rest));
        }
    }
    tfh_buf_add(&out, old);
    return tfh_buf_str(&out);
}

static size_t count_comments(struct tfh_str text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += text.ptr[i] == '@';
    return count;
}

static void a_fix_is_idempotent_and_leaves_other_bytes_alone(void **state)
{
    uint64_t seed = 4;
    size_t n_changed = 0;
    for (const struct layout *layout = layouts; layout < layouts + TFH_COUNT(layouts); layout++) {
        struct module_text module = module_text_open(*state, layout->name);
        for (size_t round = 0; round < 400; round++) {
            struct tfh_arena *arena = tfh_arena_new();
            enum tfh_safety least = round % 2 ? TFH_FIX_SAFE : TFH_FIX_UNSAFE;
            size_t n_comments = 0;
            struct tfh_str before = random_module(arena, &seed, layout, &n_comments);
            struct tfh_fixed_file after = fixed(arena, &module, before, least);

            assert_true(tfh_str_starts(after.text, tfh_str_of(layout->head)));
            assert_true(tfh_str_ends(after.text, tfh_str_of(layout->tail + 1)));
            assert_int_equal(count_comments(after.text), n_comments);
            assert_null(fixed(arena, &module, after.text, least).original);
            assert_str(arena, fixed(arena, &module, with_crlf(arena, before), least).text,
                       with_crlf(arena, after.text).ptr);
            if (after.original != NULL)
                assert_str(arena, patched(arena, &after), after.text.ptr);
            n_changed += after.original != NULL;
            tfh_arena_free(arena);
        }
    }
    assert_in_range(n_changed, 500, 800);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_fix_is_idempotent_and_leaves_other_bytes_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
