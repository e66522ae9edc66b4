/* lsp.c - fuzz the language server: its framing, its messages, and the cursor in any text. */
#include <stdlib.h>

#include "lsp/server.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Nothing is there, so a URI that the fuzzer makes up reaches no real file. */
static int read_nothing(const struct tfh_fs *fs, const char *path, size_t limit,
                        struct tfh_buf *into)
{
    (void)fs, (void)path, (void)limit, (void)into;
    return ENOENT;
}

static int list_nothing(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path,
                        struct tfh_folder *folder)
{
    (void)fs, (void)arena, (void)path;
    *folder = (struct tfh_folder){0};
    return ENOENT;
}

static struct tfh_file_info find_nothing(const struct tfh_fs *fs, struct tfh_arena *arena,
                                         const char *path)
{
    (void)fs, (void)arena, (void)path;
    return (struct tfh_file_info){TFH_FILE_MISSING, .error = ENOENT};
}

static struct tfh_str same_name(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path)
{
    (void)fs;
    return tfh_format(arena, "%s", path[0] == '/' ? path : "/");
}

static char *no_variable(const char *name)
{
    (void)name;
    return NULL;
}

static const struct tfh_fs empty = {read_nothing, list_nothing, find_nothing, same_name,
                                    .variable = no_variable};

static struct tfh_str serve(struct tfh_arena *arena, struct tfh_str input, size_t piece)
{
    struct tfh_buf out = {.arena = arena};
    struct tfh_server server = {&out, {arena, {&empty}, 1}, {.pending.arena = arena}};
    for (size_t at = 0; at < input.len; at += piece)
        tfh_server_receive(
            &server, tfh_str_slice(input, at, at + piece < input.len ? at + piece : input.len));
    tfh_server_publish(&server);
    tfh_server_close(&server);
    return tfh_buf_str(&out);
}

static void check_output(struct tfh_arena *arena, struct tfh_str output)
{
    struct tfh_framing framing = {.pending.arena = arena};
    tfh_framing_feed(&framing, output);
    struct tfh_str body;
    while (tfh_framing_next(&framing, &body) == TFH_FRAME_MESSAGE) {
        struct tfh_json json =
            tfh_json_open(arena, NULL, tfh_source_new(arena, TFH_STR("out"), body));
        tfh_json_skip(&json);
        if (!tfh_json_close(&json))
            abort();
    }
    if (framing.at != output.len)
        abort();
}

/* Mutations seldom keep a length right, so each line that starts with "{" is framed here. */
static struct tfh_str with_frames(struct tfh_arena *arena, struct tfh_str rest)
{
    struct tfh_buf framed = {.arena = arena};
    while (rest.len > 0) {
        struct tfh_str line = tfh_str_cut(&rest, '\n');
        if (tfh_str_starts(line, TFH_STR("{"))) {
            tfh_framing_write(&framed, line);
        } else {
            tfh_buf_add(&framed, line);
            tfh_buf_char(&framed, '\n');
        }
    }
    return tfh_buf_str(&framed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_str input = with_frames(arena, (struct tfh_str){(const char *)data, size});
    struct tfh_str output = serve(arena, input, input.len);
    check_output(arena, output);
    /* How the bytes arrive makes no difference. */
    if (!tfh_str_eq(output, serve(arena, input, 1 + size % 7)))
        abort();
    tfh_arena_free(arena);
    return 0;
}
