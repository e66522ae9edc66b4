/* file.h - the file that keeps keyed digests of write-only values between runs. */
#ifndef TFH_FINGERPRINT_FILE_H
#define TFH_FINGERPRINT_FILE_H

#include "base/table.h"
#include "syntax/diag.h"

/* Digests are in hexadecimal. */
struct tfh_fingerprint {
    struct tfh_str address, path, digest;
    struct tfh_str version_digest; /* of the argument that makes Terraform send it; may be empty */
};

struct tfh_fingerprints {
    struct tfh_fingerprint *items;
    size_t len, cap;
    struct tfh_str key_check; /* tells a wrong key from a changed value */
};

/* Each workspace has its own. */
struct tfh_str tfh_fingerprints_file_name(struct tfh_arena *arena, struct tfh_str folder,
                                          struct tfh_str workspace);
/* False after an error. */
bool tfh_fingerprints_read(struct tfh_arena *arena, struct tfh_diags *diags,
                           const struct tfh_source *source, struct tfh_fingerprints *fingerprints);
struct tfh_str tfh_fingerprints_format(struct tfh_arena *arena,
                                       const struct tfh_fingerprints *fingerprints);

#endif
