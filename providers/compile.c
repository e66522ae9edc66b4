/* compile.c - the build's step that makes one image of the bundled schemas and facts.
 *
 * usage: compile IMAGE NAME-VERSION.json.gz... NAME-VERSION.tsv...
 */
#include <stdio.h>
#include <zlib.h>

#include "base/disk.h"
#include "base/limits.h"
#include "schema/facts_file.h"
#include "schema/import.h"
#include "schema/version.h"

#define CHUNK_BYTES (1U << 20)

struct compiler {
    struct tfh_arena *arena, *scratch;
    struct tfh_diags diags;
    struct tfh_image_writer writer;
    struct tfh_release_drafts releases;
    struct tfh_strs stems; /* NAME-VERSION, for each release */
};

static struct tfh_str stem_of(struct tfh_str path, const char *suffix)
{
    struct tfh_str name = tfh_filename_base(path);
    return tfh_str_slice(name, 0, name.len - strlen(suffix));
}

static struct tfh_str version_in(struct tfh_str stem)
{
    while (stem.len > 0 && tfh_version_parse(stem) == TFH_NO_VERSION)
        tfh_str_cut(&stem, '-');
    return stem;
}

static const struct tfh_source *read_gzip(struct compiler *compiler, struct tfh_str path)
{
    struct tfh_buf text = {.arena = compiler->scratch};
    gzFile file = gzopen(path.ptr, "rb");
    int len = -1;
    while (file != NULL &&
           (len = gzread(file, tfh_buf_reserve(&text, CHUNK_BYTES), CHUNK_BYTES)) > 0)
        text.len += (size_t)len;
    if (gzclose(file) != Z_OK || len < 0) {
        tfh_fail(&compiler->diags, "Cannot unpack", "%s is missing or damaged.", path.ptr);
        return NULL;
    }
    return tfh_source_new(compiler->scratch, path, tfh_buf_str(&text));
}

static void add_schema(struct compiler *compiler, struct tfh_str path)
{
    struct tfh_arena_mark mark = tfh_arena_mark(compiler->scratch);
    const struct tfh_source *source = read_gzip(compiler, path);
    if (source == NULL)
        return;
    struct tfh_imported_list imports =
        tfh_schema_import(compiler->scratch, &compiler->diags, source, &compiler->writer);
    struct tfh_str stem = stem_of(path, ".json.gz");
    if (imports.len != 1 || version_in(stem).len == 0) {
        tfh_fail(&compiler->diags, "Not one release",
                 "%s must hold one provider, and be named NAME-VERSION.json.gz.", path.ptr);
        return;
    }
    struct tfh_release_draft release = imports.items[0].release;
    release.source = tfh_str_copy(compiler->arena, release.source);
    release.version = version_in(stem);
    TFH_PUSH(compiler->arena, &compiler->releases, release);
    TFH_PUSH(compiler->arena, &compiler->stems, stem);
    tfh_arena_rewind(compiler->scratch, mark);
}

static void add_facts(struct compiler *compiler, struct tfh_str path)
{
    for (size_t i = 0; i < compiler->stems.len; i++) {
        if (!tfh_str_eq(compiler->stems.items[i], stem_of(path, ".tsv")))
            continue;
        const struct tfh_source *source = tfh_source_read(
            &tfh_disk, compiler->arena, &compiler->diags, path, TFH_MAX_STATE_BYTES);
        if (source != NULL)
            tfh_facts_import(&compiler->writer, &compiler->diags, source,
                             &compiler->releases.items[i].record);
        return;
    }
    tfh_fail(&compiler->diags, "Facts without a schema", "No schema is named like %s.", path.ptr);
}

static void print_errors(struct compiler *compiler)
{
    struct tfh_lines lines = {.arena = compiler->arena};
    TFH_EACH (diag, compiler->diags) {
        if (diag->source != NULL)
            fprintf(stderr, "%s:%u: ", diag->source->path.ptr,
                    tfh_source_position(&lines, diag->source, diag->span.start).line);
        fprintf(stderr, "error: %.*s: %.*s\n", TFH_ARG(diag->summary), TFH_ARG(diag->detail));
    }
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: compile IMAGE NAME-VERSION.json.gz... NAME-VERSION.tsv...\n", stderr);
        return 1;
    }
    struct tfh_arena *arena = tfh_arena_new();
    struct compiler compiler = {
        arena, tfh_arena_child(arena), {.arena = arena}, tfh_image_writer_open(arena)};
    for (int i = 2; i < argc && compiler.diags.len == 0; i++) {
        struct tfh_str path = tfh_str_of(argv[i]);
        if (tfh_str_ends(path, TFH_STR(".json.gz")))
            add_schema(&compiler, path);
        else if (tfh_str_ends(path, TFH_STR(".tsv")))
            add_facts(&compiler, path);
        else
            tfh_fail(&compiler.diags, "Unknown kind of file", "%s is no schema or facts.", argv[i]);
    }
    if (compiler.diags.len == 0) {
        struct tfh_str image =
            tfh_image_finish(&compiler.writer, compiler.releases.items, compiler.releases.len);
        int error = tfh_file_write(arena, argv[1], image, 0666);
        if (error != 0)
            tfh_fail(&compiler.diags, "Cannot write", "%s: %s.", argv[1], tfh_file_error(error));
    }
    print_errors(&compiler);
    int status = compiler.diags.len > 0;
    tfh_arena_free(arena);
    return status;
}
