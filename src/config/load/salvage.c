/* salvage.c - keep the sound blocks of a file that has a syntax error.
 *
 * What the parser makes of a damaged block cannot be trusted: after a missing brace it holds all
 * that follows.  So the block's text is blanked, and the file is parsed again.
 */
#include "base/ascii.h"
#include "config/load/loader.h"
#include "syntax/parse.h"
#include "syntax/text.h"

/* After so many damaged blocks, the rest of the file is given up. */
#define MAX_DAMAGED 16

static size_t next_line(struct tfh_str text, size_t at)
{
    const char *end = memchr(text.ptr + at, '\n', text.len - at);
    return end != NULL ? (size_t)(end - text.ptr) + 1 : text.len;
}

static size_t indent_of(struct tfh_str text, size_t line)
{
    return strspn(text.ptr + line, " \t");
}

/* Whether the line reads like the header of a top-level block. */
static bool is_header(struct tfh_str text, size_t line)
{
    static const char *const labelled[] = {"resource", "data",   "ephemeral", "module",
                                           "variable", "output", "provider",  "check",
                                           "action",   NULL};
    static const char *const plain[] = {"locals", "terraform", "moved", "removed", "import", NULL};
    size_t start = line + indent_of(text, line);
    if (start == 0 && tfh_str_starts(text, TFH_STR(TFH_BYTE_ORDER_MARK)))
        start = strlen(TFH_BYTE_ORDER_MARK);
    size_t end = start + strspn(text.ptr + start, "abcdefghijklmnopqrstuvwxyz");
    size_t gap = indent_of(text, end);
    struct tfh_str word = tfh_str_slice(text, start, end);
    char next = text.ptr[end + gap];
    return next == '{' ? tfh_str_among(word, plain)
                       : (next == '"' || (gap > 0 && tfh_is_ascii_letter(next))) &&
                             tfh_str_among(word, labelled);
}

/* The line on which the block with the error starts. */
static size_t damage_start(struct tfh_str text, const struct tfh_body *body, size_t error)
{
    size_t line = tfh_text_line_start(text, (uint32_t)error), last = 0;
    TFH_EACH (block, body->blocks) {
        if (block->span.start > error)
            break;
        last = tfh_text_line_start(text, block->span.start);
        if (error <= block->span.end)
            return last;
    }
    /* A header may be damaged itself.  Anything else may be the rest of the block before it. */
    if (tfh_is_ascii_letter(text.ptr[line]))
        return line;
    while (line > last && !is_header(text, line))
        line = tfh_text_line_start(text, (uint32_t)line - 1);
    return line;
}

static size_t damage_end(struct tfh_str text, size_t start)
{
    size_t line = next_line(text, start), indent = indent_of(text, start);
    while (line < text.len && !(indent_of(text, line) <= indent && is_header(text, line)))
        line = next_line(text, line);
    return line;
}

static size_t first_error(const struct tfh_diags *diags)
{
    size_t first = TFH_NOT_FOUND;
    TFH_EACH (diag, *diags)
        if (diag->severity == TFH_ERROR && diag->span.start < first)
            first = diag->span.start;
    return first;
}

static void salvage_file(struct tfh_arena *arena, struct tfh_arena *scratch, struct tfh_file *file)
{
    struct tfh_source *source = file->source;
    struct tfh_str original = source->text;
    struct tfh_buf lost = {.arena = arena};
    /* Blocks point at their source, and quotes and fixes need its real text back afterwards. */
    source->text = tfh_source_pad(arena, original);
    for (size_t round = 0;; round++) {
        struct tfh_arena_mark mark = tfh_arena_mark(scratch);
        struct tfh_diags errors = {.arena = scratch};
        const struct tfh_body *body = tfh_parse_file(scratch, &errors, source);
        size_t error = first_error(&errors);
        size_t start = error != TFH_NOT_FOUND ? damage_start(source->text, body, error) : 0;
        tfh_arena_rewind(scratch, mark);
        if (error == TFH_NOT_FOUND)
            break;
        if (tfh_source_is_json(source) || round > MAX_DAMAGED) {
            file->lost = source->text = original;
            file->body = TFH_NEW(arena, struct tfh_body);
            return;
        }
        size_t end = round < MAX_DAMAGED ? damage_end(source->text, start) : original.len;
        tfh_buf_add(&lost, tfh_str_slice(source->text, start, end));
        for (char *at = (char *)source->text.ptr + start; at < source->text.ptr + end; at++)
            *at = *at == '\n' ? '\n' : ' ';
    }
    file->body = tfh_parse_file(arena, &(struct tfh_diags){.arena = arena}, source);
    file->lost = tfh_buf_str(&lost);
    source->text = original;
}

/* If an override of a block is lost, the block itself cannot be trusted. */
static void drop_overridden(struct tfh_arena *arena, struct tfh_file *file, struct tfh_str lost)
{
    struct tfh_body *kept = tfh_copy(arena, file->body, sizeof *kept);
    kept->blocks = (struct tfh_blocks){0};
    struct tfh_table labels = {0};
    for (tfh_str_cut(&lost, '"'); lost.len > 0;)
        tfh_table_add(arena, &labels, tfh_str_cut(&lost, '"'), file);
    TFH_EACH (block, file->body->blocks)
        if (block->n_labels == 0 ||
            tfh_table_get(&labels, block->labels[block->n_labels - 1].text) == NULL)
            TFH_PUSH(arena, &kept->blocks, *block);
    file->body = kept;
}

void tfh_module_salvage(struct tfh_arena *arena, struct tfh_arena *scratch,
                        struct tfh_module *module)
{
    TFH_EACH (file, module->files)
        if (file->is_broken)
            salvage_file(arena, scratch, file);
    TFH_EACH (override, module->files)
        for (size_t i = 0; override->is_override && override->is_broken && i < module->files.len;
             i++)
            drop_overridden(arena, &module->files.items[i], override->lost);
}
