/* source.h - one file's text, and byte ranges in it.
 *
 * Nothing counts lines until a diagnostic is printed.  Offsets count from the file's first byte,
 * a byte order mark included, so that a fix can use them as they are.
 */
#ifndef TFH_SOURCE_H
#define TFH_SOURCE_H

#include "base/file.h"

/* Half-open. */
struct tfh_span {
    uint32_t start, end;
};
struct tfh_spans TFH_VEC(struct tfh_span);

struct tfh_source {
    struct tfh_str path;      /* as shown to the user; ends in a NUL */
    struct tfh_str text;      /* followed by TFH_FILE_PADDING NULs */
    bool is_secret;           /* variable files, state and plans: no line of it is ever quoted */
    bool is_lasting;          /* a module's file, which outlasts its batch (config/batches.h) */
    struct tfh_spans secrets; /* masked wherever a line is quoted */
};

/* Lines and columns count from 1; a column counts characters. */
struct tfh_position {
    uint32_t line, column;
};

/* The line starts of the sources asked about so far.  Start with `{.arena = arena}`. */
struct tfh_lines {
    struct tfh_arena *arena;
    struct tfh_line_index *index;
};

struct tfh_diags;

/* Reports what went wrong, naming `limit` if it was passed, and returns NULL.  An operand may be
 * a pipe, or "-" for standard input.  A source named like a variable file, a state or a plan
 * starts as secret. */
struct tfh_source *tfh_source_read(const struct tfh_fs *fs, struct tfh_arena *arena,
                                   struct tfh_diags *diags, struct tfh_str path, size_t limit);
struct tfh_source *tfh_source_read_operand(const struct tfh_fs *fs, struct tfh_arena *arena,
                                           struct tfh_diags *diags, struct tfh_str path,
                                           size_t limit);
/* Copies `text`, to pad it. */
struct tfh_source *tfh_source_new(struct tfh_arena *arena, struct tfh_str path,
                                  struct tfh_str text);
/* A copy that can be a source's text. */
struct tfh_str tfh_source_pad(struct tfh_arena *arena, struct tfh_str text);

/* The offset of the first byte after any byte order mark. */
uint32_t tfh_source_start(const struct tfh_source *source);
/* Whether it ends in .tf or .tofu, with or without .json. */
bool tfh_is_configuration_name(struct tfh_str name);
/* Whether its name ends in ".json". */
bool tfh_source_is_json(const struct tfh_source *source);

struct tfh_position tfh_source_position(struct tfh_lines *lines, const struct tfh_source *source,
                                        uint32_t offset);
/* Such as "main.tf:12". */
struct tfh_str tfh_source_place(struct tfh_arena *arena, struct tfh_lines *lines,
                                const struct tfh_source *source, uint32_t offset);
/* The index of the last of the rising `starts` that is not after `offset`, or 0. */
size_t tfh_line_at(const uint32_t *starts, size_t len, uint32_t offset);
/* The line that holds `offset`, without its line end. */
struct tfh_span tfh_source_line(struct tfh_lines *lines, const struct tfh_source *source,
                                uint32_t offset);

static inline struct tfh_str tfh_source_text(const struct tfh_source *source, struct tfh_span span)
{
    return tfh_str_slice(source->text, span.start, span.end);
}

#endif
