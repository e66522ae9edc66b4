/* replay.c - run a fuzz target over the inputs that were kept for it, with no fuzzer. */
#include <stdio.h>
#include <stdlib.h>

#include "base/disk.h"
#include "base/limits.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A program called NAME reads $TOP/testdata/fuzz/NAME/.  A fault ends it before the last line. */
int main(int argc, char **argv)
{
    const char *top = getenv("TOP");
    if (argc != 1 || top == NULL)
        return EXIT_FAILURE;
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_str name = tfh_filename_base(tfh_str_of(argv[0]));
    struct tfh_str folder = tfh_format(arena, "%s/testdata/fuzz/%.*s", top, TFH_ARG(name));
    struct tfh_folder inputs;
    if (tfh_disk.list(&tfh_disk, arena, folder.ptr, &inputs) != 0 || inputs.len == 0)
        return EXIT_FAILURE;
    TFH_EACH (input, inputs) {
        struct tfh_str text;
        if (tfh_file_read(&tfh_disk, arena, tfh_filename_join(arena, folder, input->name).ptr,
                          TFH_MAX_CONFIG_BYTES, &text) != 0)
            return EXIT_FAILURE;
        LLVMFuzzerTestOneInput((const uint8_t *)text.ptr, text.len);
    }
    printf("%zu passed, 0 failed\n", inputs.len);
    tfh_arena_free(arena);
    return EXIT_SUCCESS;
}
