/* lock_file.c - read the dependency lock file. */
#include "config/lock_file.h"

#include "base/limits.h"
#include "schema/catalog.h"
#include "syntax/parse.h"

static void read_provider(struct tfh_arena *arena, struct tfh_diags *diags,
                          const struct tfh_block *block, struct tfh_lock_file *lock)
{
    const struct tfh_attribute *version = tfh_body_attribute(&block->body, TFH_STR("version"));
    if (block->n_labels != 1 || version == NULL || version->expr->kind != TFH_EXPR_STRING) {
        tfh_error(diags, block->source, block->header, "Invalid lock file entry",
                  "An entry has the provider's address as its label, and a version.");
        return;
    }
    struct tfh_str address = block->labels[0].text;
    lock->is_opentofu |= tfh_str_find(address, TFH_STR(".opentofu.")) != TFH_NOT_FOUND;
    TFH_PUSH(arena, lock,
             (struct tfh_locked){tfh_provider_source(arena, address), version->expr->text});
}

struct tfh_lock_file tfh_lock_file_read(const struct tfh_fs *fs, struct tfh_arena *arena,
                                        struct tfh_diags *diags, struct tfh_str folder)
{
    struct tfh_lock_file lock = {0};
    struct tfh_str path = tfh_filename_join(arena, folder, TFH_STR(TFH_LOCK_FILE));
    if (tfh_file_kind(fs, arena, path.ptr) == TFH_FILE_MISSING)
        return lock;
    size_t first = diags->len;
    const struct tfh_source *source = tfh_source_read(fs, arena, diags, path, TFH_MAX_CONFIG_BYTES);
    if (source == NULL)
        return lock;
    const struct tfh_body *body = tfh_parse_file(arena, diags, source);
    if (tfh_diags_failed(diags, first))
        return lock;
    lock.is_opentofu = tfh_str_find(source->text, TFH_STR("\"tofu init\"")) != TFH_NOT_FOUND;
    TFH_EACH (block, body->blocks)
        if (tfh_str_is(block->type, "provider"))
            read_provider(arena, diags, block, &lock);
    return lock;
}

struct tfh_str tfh_lock_file_version(const struct tfh_lock_file *lock, struct tfh_str source)
{
    TFH_EACH (locked, *lock)
        if (tfh_str_eq(locked->source, source))
            return locked->version;
    return (struct tfh_str){0};
}
