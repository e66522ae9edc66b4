/* lock_file.h - the provider releases that .terraform.lock.hcl selects. */
#ifndef TFH_LOCK_FILE_H
#define TFH_LOCK_FILE_H

#include "syntax/diag.h"

#define TFH_LOCK_FILE ".terraform.lock.hcl"

struct tfh_locked {
    struct tfh_str source; /* as tfh_provider_source gives it */
    struct tfh_str version;
};

struct tfh_lock_file {
    struct tfh_locked *items;
    size_t len, cap;
    bool is_opentofu; /* OpenTofu wrote it */
};

/* Empty when `folder` has no lock file. */
struct tfh_lock_file tfh_lock_file_read(const struct tfh_fs *fs, struct tfh_arena *arena,
                                        struct tfh_diags *diags, struct tfh_str folder);
/* Empty when `source` is not locked. */
struct tfh_str tfh_lock_file_version(const struct tfh_lock_file *lock, struct tfh_str source);

#endif
