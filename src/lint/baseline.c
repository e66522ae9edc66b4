/* baseline.c - know a finding by its rule, its block, the text that it points at, and its cause. */
#include "lint/baseline.h"

#include "base/ascii.h"

struct tfh_old_finding {
    uint64_t print;      /* of what it is, wherever it lies */
    uint64_t line;       /* of the line's text, to tell equal findings in one block apart */
    struct tfh_str path; /* of its file */
    enum tfh_severity severity;
};

/* From the closest likeness to the loosest. */
enum likeness {
    SAME_LINE,
    SAME_MODULE,
    FILE_MOVED, /* the old one's file is gone */
};

static uint64_t stir(uint64_t hash, struct tfh_str text, bool takes_digits)
{
    for (size_t i = 0; i < text.len; i++)
        if (!tfh_is_among(text.ptr[i], " \t\r\n") && (takes_digits || !tfh_is_digit(text.ptr[i])))
            hash = tfh_hash_mix(hash, (unsigned char)text.ptr[i]);
    return tfh_hash_mix(hash, 0);
}

/* The first sentence of a detail has the cause.  Later ones suggest names, which any edit may
 * change, and a number may be that of a line.  A conflict is the same whichever rival is named. */
static struct tfh_old_finding describe(const struct tfh_digest *digest, struct tfh_lines *lines,
                                       const struct tfh_diag *diag)
{
    size_t stop = tfh_str_find(diag->detail, TFH_STR(". "));
    struct tfh_str cause =
        tfh_str_slice(diag->detail, 0, stop != TFH_NOT_FOUND ? stop + 1 : diag->detail.len);
    struct tfh_old_finding finding = {
        stir(stir(0, tfh_str_of(diag->rule), true), diag->summary, true),
        .severity = diag->severity};
    if (diag->related.source == NULL)
        finding.print = stir(finding.print, cause, false);
    if (diag->source == NULL)
        return finding;
    /* An edit in the middle of a long expression leaves its fault as it was. */
    struct tfh_str text = tfh_source_text(diag->source, diag->span);
    struct tfh_str line =
        tfh_source_text(diag->source, tfh_source_line(lines, diag->source, diag->span.start));
    finding.print = stir(finding.print, tfh_str_cut(&text, '\n'), true);
    const struct tfh_file_digest *file = tfh_digest_file(digest, diag->source);
    finding.print =
        stir(finding.print,
             file != NULL ? tfh_digest_block_at(file, diag->span.start) : TFH_STR(""), true);
    finding.line = line.len < 1000 ? stir(0, line, true) : 0;
    finding.path = diag->source->path;
    return finding;
}

struct tfh_old_findings tfh_baseline_record(struct tfh_arena *arena, struct tfh_diags *diags,
                                            const struct tfh_digest *digest)
{
    struct tfh_old_findings baseline = {0};
    struct tfh_lines lines = {.arena = diags->arena};
    tfh_diags_sort(diags);
    TFH_EACH (diag, *diags) {
        struct tfh_old_finding finding = describe(digest, &lines, diag);
        finding.path = tfh_str_copy(arena, finding.path);
        TFH_PUSH(arena, &baseline.findings, finding);
    }
    return baseline;
}

static struct tfh_str key_of(struct tfh_arena *arena, const struct tfh_old_finding *finding,
                             enum likeness likeness)
{
    uint64_t key = finding->print;
    if (likeness == SAME_LINE)
        key = tfh_hash_mix(key, finding->line);
    if (likeness != FILE_MOVED)
        key = stir(key,
                   tfh_str_slice(finding->path, 0,
                                 finding->path.len - tfh_filename_base(finding->path).len),
                   true);
    return (struct tfh_str){tfh_copy(arena, &key, sizeof key), sizeof key};
}

/* Old findings that wait for a match under one key. */
struct waiting {
    size_t index;
    struct waiting *next;
};

struct subtraction {
    struct tfh_arena *arena;
    const struct tfh_fs *fs;
    const struct tfh_old_findings *baseline;
    struct TFH_VEC(struct tfh_old_finding) now;
    bool *is_spent, *is_old; /* by old finding, and by present one */
};

static void match(struct subtraction *work, enum likeness likeness)
{
    struct tfh_arena *arena = work->arena;
    struct tfh_table by_key = {0};
    for (size_t i = work->baseline->findings.len; i-- > 0;) {
        const struct tfh_old_finding *old = &work->baseline->findings.items[i];
        if (work->is_spent[i] ||
            (likeness == FILE_MOVED &&
             tfh_file_kind(work->fs, arena, old->path.ptr) != TFH_FILE_MISSING))
            continue;
        void **slot = tfh_table_slot(arena, &by_key, key_of(arena, old, likeness));
        *slot = tfh_copy(arena, &(struct waiting){i, *slot}, sizeof(struct waiting));
    }
    for (size_t i = 0; by_key.len > 0 && i < work->now.len; i++) {
        if (work->is_old[i])
            continue;
        void **slot = tfh_table_slot(arena, &by_key, key_of(arena, &work->now.items[i], likeness));
        const struct waiting *first = *slot;
        /* One that has become graver is new. */
        if (first != NULL &&
            work->baseline->findings.items[first->index].severity >= work->now.items[i].severity) {
            work->is_old[i] = work->is_spent[first->index] = true;
            *slot = first->next;
        }
    }
}

size_t tfh_baseline_subtract(struct tfh_arena *arena, const struct tfh_old_findings *baseline,
                             struct tfh_diags *diags, const struct tfh_fs *fs,
                             const struct tfh_digest *digest)
{
    tfh_diags_sort(diags);
    size_t before = diags->len;
    struct subtraction work = {arena, fs, baseline,
                               .is_spent = TFH_ZEROS(arena, bool, baseline->findings.len),
                               .is_old = TFH_ZEROS(arena, bool, before)};
    struct tfh_lines lines = {.arena = arena};
    TFH_EACH (diag, *diags)
        TFH_PUSH(arena, &work.now, describe(digest, &lines, diag));
    for (enum likeness likeness = SAME_LINE; likeness <= FILE_MOVED; likeness++)
        match(&work, likeness);
    diags->len = 0;
    for (size_t i = 0; i < before; i++)
        if (!work.is_old[i] && !baseline->is_everything)
            diags->items[diags->len++] = diags->items[i];
    return before - diags->len;
}
