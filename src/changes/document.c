/* document.c - open JSON and YAML text, and write it back with some of its parts exchanged. */
#include "changes/document.h"

#include "base/ascii.h"
#include "changes/difference.h"
#include "eval/functions/yaml.h"
#include "value/value_json.h"

/* YAML's parser is slow to start, and most text has none of the signs of a mapping or sequence. */
static bool may_be_yaml_collection(struct tfh_str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (tfh_is_among(text.ptr[i], "[{!") ||
            (tfh_is_among(text.ptr[i], ":-?") &&
             (i + 1 == text.len || (signed char)text.ptr[i + 1] <= ' ')))
            return true;
    return false;
}

static const struct tfh_value *open_as(struct tfh_arena *arena, const struct tfh_value *value,
                                       struct tfh_yaml_reading how)
{
    const struct tfh_value *opened = tfh_value_open_text(arena, value);
    if (opened == NULL && may_be_yaml_collection(tfh_text_or_empty(value)))
        opened = tfh_yaml_read(arena, tfh_text(value), how);
    return tfh_is_container(opened) ? opened : NULL;
}

const struct tfh_value *tfh_document_open(struct tfh_arena *arena, const struct tfh_value *value)
{
    return open_as(arena, value, (struct tfh_yaml_reading){.keeps_spelling = true});
}

const struct tfh_value *tfh_document_decode(struct tfh_arena *arena, const struct tfh_value *value)
{
    return open_as(arena, value, (struct tfh_yaml_reading){0});
}

struct yaml_text {
    const struct tfh_value *value;
    struct tfh_table places;
    struct tfh_strs lines;
};

static struct yaml_text read_with_lines(struct tfh_arena *arena, struct tfh_str text)
{
    struct yaml_text yaml = {0};
    yaml.value = tfh_yaml_read(arena, text, (struct tfh_yaml_reading){true, &yaml.places});
    while (text.len > 0)
        TFH_PUSH(arena, &yaml.lines, tfh_str_cut(&text, '\n'));
    return yaml;
}

static struct tfh_yaml_lines lines_of(const struct yaml_text *yaml, const struct tfh_value *part)
{
    const struct tfh_yaml_lines *lines =
        part != NULL ? tfh_table_get(&yaml->places, TFH_KEY(part)) : NULL;
    return lines != NULL ? *lines : (struct tfh_yaml_lines){0};
}

/* Lines of `after` that give way to lines of `before`.  Either may be empty. */
struct line_swap {
    struct tfh_yaml_lines out, in;
};

struct splicer {
    struct tfh_arena *arena;
    struct yaml_text before, after;
    struct TFH_VEC(struct line_swap) swaps;
};

static void find_swaps(struct splicer *splicer, const struct tfh_value *before,
                       const struct tfh_value *after, const struct tfh_value *blend)
{
    for (struct tfh_zip zip = {after, blend}; tfh_zip_next(&zip);) {
        if (tfh_sides_same(zip.before, zip.after))
            continue;
        struct tfh_step step = tfh_zip_step(&zip);
        const struct tfh_value *old = tfh_value_step(before, &step);
        if ((tfh_has_keys(zip.before) && tfh_has_keys(zip.after)) ||
            (tfh_has_elements(zip.before) && tfh_has_elements(zip.after))) {
            find_swaps(splicer, old, zip.before, zip.after);
            continue;
        }
        struct line_swap swap = {lines_of(&splicer->after, zip.before),
                                 lines_of(&splicer->before, zip.after != NULL ? old : NULL)};
        if (zip.before == NULL)
            swap.out.start = swap.out.end = lines_of(&splicer->after, after).end;
        TFH_PUSH(splicer->arena, &splicer->swaps, swap);
    }
}

static int compare_swaps(const void *left, const void *right)
{
    const struct line_swap *a = left, *b = right;
    if (a->out.start != b->out.start)
        return a->out.start < b->out.start ? -1 : 1;
    if (a->out.end != b->out.end)
        return a->out.end < b->out.end ? -1 : 1;
    return (a->in.start > b->in.start) - (a->in.start < b->in.start);
}

static void add_lines(struct tfh_buf *out, struct tfh_strs lines, struct tfh_yaml_lines range)
{
    for (size_t i = range.start; i < range.end && i < lines.len; i++) {
        tfh_buf_add(out, lines.items[i]);
        tfh_buf_char(out, '\n');
    }
}

/* `after`, with whole lines of `before` in the place of its own.  NULL unless that reads as
 * `blend`: parts may share a line, or be indented otherwise. */
static const struct tfh_value *splice(struct tfh_arena *arena, struct tfh_str before,
                                      struct tfh_str after, const struct tfh_value *blend)
{
    struct splicer splicer = {arena, read_with_lines(arena, before), read_with_lines(arena, after)};
    find_swaps(&splicer, splicer.before.value, splicer.after.value, blend);
    TFH_SORT(splicer.swaps, compare_swaps);
    struct tfh_buf out = {.arena = arena};
    size_t next = 0;
    TFH_EACH (swap, splicer.swaps) {
        if (swap->out.start < next || out.len > before.len + after.len)
            return NULL;
        add_lines(&out, splicer.after.lines, (struct tfh_yaml_lines){next, swap->out.start});
        add_lines(&out, splicer.before.lines, swap->in);
        next = swap->out.end;
    }
    add_lines(&out, splicer.after.lines, (struct tfh_yaml_lines){next, SIZE_MAX});
    out.len -= out.len > 0 && !tfh_str_ends(after, TFH_STR("\n"));
    const struct tfh_value *text = tfh_string(arena, tfh_buf_str(&out));
    return tfh_sides_same(tfh_document_open(arena, text), blend) ? text : NULL;
}

/* Each line from its first #.  That covers every comment, and any # in a string too. */
static struct tfh_str comments_in(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_buf comments = {.arena = arena};
    while (text.len > 0) {
        struct tfh_str line = tfh_str_cut(&text, '\n');
        size_t at = tfh_str_find(line, TFH_STR("#"));
        if (at != TFH_NOT_FOUND)
            tfh_buf_add(&comments, tfh_str_trim(tfh_str_slice(line, at, line.len)));
    }
    return tfh_buf_str(&comments);
}

const struct tfh_value *tfh_document_blend(struct tfh_arena *arena, const struct tfh_value *before,
                                           const struct tfh_value *after,
                                           const struct tfh_value *blend)
{
    bool is_undone = tfh_sides_same(tfh_document_open(arena, before), blend);
    if (tfh_value_open_text(arena, after) != NULL) {
        return is_undone ? before : tfh_string(arena, tfh_value_json(arena, blend));
    }
    /* A comment can matter: #cloud-config is one. */
    const struct tfh_value *spliced = splice(arena, tfh_text(before), tfh_text(after), blend);
    bool has_same_comments =
        tfh_str_eq(comments_in(arena, tfh_text(before)),
                   comments_in(arena, tfh_text(spliced != NULL ? spliced : after)));
    if (is_undone && has_same_comments)
        return before;
    if (spliced != NULL || !has_same_comments)
        return spliced;
    return tfh_string(arena, tfh_yaml_write(arena, blend));
}
