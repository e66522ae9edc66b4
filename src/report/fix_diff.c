/* fix_diff.c - widen each changed region to whole lines, and print them as hunks. */
#include "report/fix_diff.h"

#include "report/escape.h"
#include "secrets/quotes/in_source.h"

/* The old or the new text, and the hunk in hand in it. */
struct side {
    struct tfh_str text;
    size_t start, end;
    size_t counted, n_lines; /* the lines before offset `counted` */
};

static size_t count_lines(struct tfh_str text)
{
    size_t count = 0;
    for (; text.len > 0; count++)
        tfh_str_cut(&text, '\n');
    return count;
}

static bool at_line_start(struct tfh_str text, size_t at)
{
    return at == 0 || text.ptr[at - 1] == '\n';
}

static void print_range(struct tfh_buf *out, char sign, struct side *side)
{
    side->n_lines += count_lines(tfh_str_slice(side->text, side->counted, side->start));
    side->counted = side->start;
    size_t len = count_lines(tfh_str_slice(side->text, side->start, side->end));
    tfh_buf_format(out, " %c%zu", sign, side->n_lines + (len > 0));
    if (len != 1)
        tfh_buf_format(out, ",%zu", len);
}

/* Tabs and a last CR stay as they are, so that `patch` can apply the diff. */
static void print_line(struct tfh_buf *out, struct tfh_str line)
{
    bool has_return = tfh_str_ends(line, TFH_STR("\r"));
    line.len -= has_return;
    while (line.len > 0) {
        size_t len = line.len;
        struct tfh_str run = tfh_str_cut(&line, '\t');
        tfh_escape_terminal(out, run);
        tfh_buf_text(out, run.len < len ? "\t" : "");
    }
    tfh_buf_text(out, has_return ? "\r" : "");
}

static void print_lines(struct tfh_buf *out, char sign, const struct side *side, bool is_secret,
                        bool colour)
{
    struct tfh_str rest = tfh_str_slice(side->text, side->start, side->end);
    bool is_unended = rest.len > 0 && !tfh_str_ends(rest, TFH_STR("\n"));
    while (rest.len > 0) {
        struct tfh_str line = tfh_str_cut(&rest, '\n');
        tfh_paint(out, colour, sign == '-' ? TFH_RED : TFH_GREEN);
        tfh_buf_char(out, sign);
        print_line(out, is_secret ? TFH_STR("(not shown: the line holds a secret)") : line);
        tfh_paint(out, colour, TFH_PLAIN);
        tfh_buf_char(out, '\n');
    }
    tfh_buf_text(out, is_unended ? "\\ No newline at end of file\n" : "");
}

/* Takes in the regions from `next` on that share lines, and returns the first that is left. */
static size_t take_hunk(struct tfh_regions regions, size_t next, struct side *old, struct side *new)
{
    size_t start = regions.items[next].span.start;
    while (!at_line_start(new->text, start))
        start--;
    old->start = old->end + (start - new->end);
    old->end = old->start;
    new->start = new->end = start;
    do {
        const struct tfh_region *region = &regions.items[next++];
        old->end += region->span.end - new->end - region->growth;
        new->end = region->span.end;
        size_t limit = next < regions.len ? regions.items[next].span.start : new->text.len;
        while (new->end < limit &&
               !(at_line_start(old->text, old->end) && at_line_start(new->text, new->end))) {
            old->end++;
            new->end++;
        }
    } while (next < regions.len && regions.items[next].span.start == new->end);
    return next;
}

void tfh_report_fix_diff(struct tfh_buf *out, struct tfh_arena *arena,
                         const struct tfh_fixed_file *file, bool colour)
{
    const struct tfh_source *source = file->original;
    struct tfh_spans secrets = tfh_source_secrets(arena, source);
    for (size_t i = 0; i < 2; i++) {
        tfh_paint(out, colour, TFH_BOLD);
        tfh_buf_text(out, i == 0 ? "--- " : "+++ ");
        tfh_escape_terminal(out, source->path);
        tfh_paint(out, colour, TFH_PLAIN);
        /* `patch` needs the tab to tell where a name with blanks ends. */
        tfh_buf_text(out, strchr(source->path.ptr, ' ') != NULL ? "\t\n" : "\n");
    }
    struct side old = {source->text}, new = {file->text};
    for (size_t next = 0; next < file->regions.len;) {
        next = take_hunk(file->regions, next, &old, &new);
        size_t secret = tfh_secrets_after(&secrets, (uint32_t)old.start);
        bool is_secret = secret < secrets.len && secrets.items[secret].start < old.end;
        tfh_paint(out, colour, TFH_CYAN);
        tfh_buf_text(out, "@@");
        print_range(out, '-', &old);
        print_range(out, '+', &new);
        tfh_buf_text(out, " @@");
        tfh_paint(out, colour, TFH_PLAIN);
        tfh_buf_char(out, '\n');
        print_lines(out, '-', &old, is_secret, colour);
        print_lines(out, '+', &new, is_secret, colour);
    }
}
