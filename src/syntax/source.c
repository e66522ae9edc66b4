/* source.c - reading sources, and finding lines and columns in them. */
#include "syntax/source.h"

#include "base/table.h"
#include "syntax/diag.h"
#include "syntax/text.h"

/* Characters are counted ahead for each stretch of this many bytes, so that a column costs the
 * same on a line of any length. */
#define STRETCH 256

/* It grows as far as it is asked. */
struct source_index {
    const struct tfh_source *source;
    struct TFH_VEC(uint32_t) line_starts;
    bool has_all_lines;
    struct TFH_VEC(uint32_t) characters_before; /* for each stretch */
};

struct tfh_line_index {
    struct tfh_table by_source;
    struct source_index *latest;
};

bool tfh_is_configuration_name(struct tfh_str name)
{
    return tfh_str_ends(name, TFH_STR(".tf")) || tfh_str_ends(name, TFH_STR(".tofu")) ||
           tfh_str_ends(name, TFH_STR(".tf.json")) || tfh_str_ends(name, TFH_STR(".tofu.json"));
}

static bool is_secret_name(struct tfh_str path)
{
    static const char *const secret[] = {"tfvars", "tfstate", "tfplan"};
    struct tfh_str name = tfh_filename_base(path);
    if (tfh_is_configuration_name(name) || tfh_str_ends(name, TFH_STR(".tftest.json")) ||
        tfh_str_ends(name, TFH_STR(".hcl.json")))
        return false;
    for (size_t i = 0; i < TFH_COUNT(secret); i++)
        if (tfh_str_find(name, tfh_str_of(secret[i])) != TFH_NOT_FOUND)
            return true;
    return tfh_str_ends(name, TFH_STR(".json")); /* a state or a plan can have any such name */
}

static struct tfh_source *source_of(struct tfh_arena *arena, struct tfh_str path,
                                    struct tfh_str text)
{
    struct tfh_source *source = TFH_NEW(arena, struct tfh_source);
    *source = (struct tfh_source){.path = path, .text = text, .is_secret = is_secret_name(path)};
    return source;
}

static struct tfh_source *read_source(const struct tfh_fs *fs, struct tfh_arena *arena,
                                      struct tfh_diags *diags, struct tfh_str path, size_t limit,
                                      bool may_wait)
{
    struct tfh_buf text = {.arena = arena};
    path = tfh_str_copy(arena, path);
    bool is_input = may_wait && tfh_str_is(path, "-"), in_gibibytes = limit >> 30 > 0;
    int error = is_input || (may_wait && tfh_file_kind(fs, arena, path.ptr) == TFH_FILE_OTHER)
                    ? fs->read_stream(path.ptr, limit, &text)
                    : fs->read(fs, path.ptr, limit, &text);
    if (is_input)
        path = TFH_STR("<stdin>");
    if (error == 0)
        return source_of(arena, path, tfh_file_padded(&text));
    if (error == EFBIG)
        tfh_fail(diags, "File too large", "%s is larger than the limit of %zu %s.", path.ptr,
                 limit >> (in_gibibytes ? 30 : 20), in_gibibytes ? "GiB" : "MiB");
    else
        tfh_fail(diags, "Cannot read file", "%s: %s.", path.ptr, tfh_file_error(error));
    return NULL;
}

struct tfh_source *tfh_source_read(const struct tfh_fs *fs, struct tfh_arena *arena,
                                   struct tfh_diags *diags, struct tfh_str path, size_t limit)
{
    return read_source(fs, arena, diags, path, limit, false);
}

struct tfh_source *tfh_source_read_operand(const struct tfh_fs *fs, struct tfh_arena *arena,
                                           struct tfh_diags *diags, struct tfh_str path,
                                           size_t limit)
{
    return read_source(fs, arena, diags, path, limit, true);
}

struct tfh_source *tfh_source_new(struct tfh_arena *arena, struct tfh_str path, struct tfh_str text)
{
    return source_of(arena, tfh_str_copy(arena, path), tfh_source_pad(arena, text));
}

struct tfh_str tfh_source_pad(struct tfh_arena *arena, struct tfh_str text)
{
    char *copy = tfh_alloc(arena, text.len + TFH_FILE_PADDING);
    if (text.len > 0)
        memcpy(copy, text.ptr, text.len);
    memset(copy + text.len, 0, TFH_FILE_PADDING);
    return (struct tfh_str){copy, text.len};
}

uint32_t tfh_source_start(const struct tfh_source *source)
{
    struct tfh_str mark = TFH_STR(TFH_BYTE_ORDER_MARK);
    return tfh_str_starts(source->text, mark) ? (uint32_t)mark.len : 0;
}

bool tfh_source_is_json(const struct tfh_source *source)
{
    return tfh_str_ends(source->path, TFH_STR(".json"));
}

static uint32_t count_characters(const char *text, size_t start, size_t end)
{
    uint32_t count = 0;
    for (size_t i = start; i < end; i++)
        count += !tfh_is_continuation_byte(text[i]);
    return count;
}

static struct source_index *index_of(struct tfh_lines *lines, const struct tfh_source *source)
{
    if (lines->index == NULL)
        lines->index = TFH_NEW(lines->arena, struct tfh_line_index);
    struct tfh_line_index *all = lines->index;
    if (all->latest != NULL && all->latest->source == source)
        return all->latest;
    all->latest = tfh_table_get(&all->by_source, TFH_KEY(source));
    if (all->latest == NULL) {
        all->latest = TFH_NEW(lines->arena, struct source_index);
        all->latest->source = source;
        TFH_PUSH(lines->arena, &all->latest->line_starts, tfh_source_start(source));
        tfh_table_add(lines->arena, &all->by_source, TFH_KEY(all->latest->source), all->latest);
    }
    return all->latest;
}

size_t tfh_line_at(const uint32_t *starts, size_t len, uint32_t offset)
{
    size_t low = 0, high = len;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (starts[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* The start of the next line is then known too, if there is one. */
static size_t line_of(struct tfh_arena *arena, struct source_index *index, uint32_t offset)
{
    struct tfh_str text = index->source->text;
    for (uint32_t last = index->line_starts.items[index->line_starts.len - 1];
         last <= offset && !index->has_all_lines;) {
        const char *end = memchr(text.ptr + last, '\n', text.len - last);
        index->has_all_lines = end == NULL;
        if (end != NULL)
            TFH_PUSH(arena, &index->line_starts, last = (uint32_t)(end + 1 - text.ptr));
    }
    return tfh_line_at(index->line_starts.items, index->line_starts.len, offset);
}

static uint32_t characters_before(struct tfh_arena *arena, struct source_index *index,
                                  uint32_t offset)
{
    const char *text = index->source->text.ptr;
    for (size_t n; (n = index->characters_before.len) <= offset / STRETCH;)
        TFH_PUSH(arena, &index->characters_before,
                 n == 0 ? 0
                        : index->characters_before.items[n - 1] +
                              count_characters(text + (n - 1) * STRETCH, 0, STRETCH));
    return index->characters_before.items[offset / STRETCH] +
           count_characters(text, offset - offset % STRETCH, offset);
}

struct tfh_position tfh_source_position(struct tfh_lines *lines, const struct tfh_source *source,
                                        uint32_t offset)
{
    struct source_index *index = index_of(lines, source);
    if (offset > source->text.len)
        offset = (uint32_t)source->text.len;
    size_t line = line_of(lines->arena, index, offset);
    uint32_t start = index->line_starts.items[line];
    uint32_t before = offset < start + STRETCH ? count_characters(source->text.ptr, start, offset)
                                               : characters_before(lines->arena, index, offset) -
                                                     characters_before(lines->arena, index, start);
    return (struct tfh_position){(uint32_t)line + 1, before + 1};
}

struct tfh_span tfh_source_line(struct tfh_lines *lines, const struct tfh_source *source,
                                uint32_t offset)
{
    struct source_index *index = index_of(lines, source);
    size_t line = line_of(lines->arena, index, offset);
    struct tfh_span span = {index->line_starts.items[line], (uint32_t)source->text.len};
    if (line + 1 < index->line_starts.len) {
        span.end = index->line_starts.items[line + 1] - 1;
        if (span.end > span.start && source->text.ptr[span.end - 1] == '\r')
            span.end--;
    }
    return span;
}

struct tfh_str tfh_source_place(struct tfh_arena *arena, struct tfh_lines *lines,
                                const struct tfh_source *source, uint32_t offset)
{
    struct tfh_buf place = {.arena = arena};
    tfh_buf_add(&place, source->path);
    tfh_buf_char(&place, ':');
    tfh_buf_integer(&place, tfh_source_position(lines, source, offset).line);
    return tfh_buf_str(&place);
}
