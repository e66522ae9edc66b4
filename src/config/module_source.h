/* module_source.h - what a module block's `source` names, and its normal form. */
#ifndef TFH_MODULE_SOURCE_H
#define TFH_MODULE_SOURCE_H

#include "base/str.h"

enum tfh_source_kind {
    TFH_SOURCE_INVALID,
    TFH_SOURCE_LOCAL,
    TFH_SOURCE_REGISTRY,
    TFH_SOURCE_REMOTE,
};

struct tfh_module_source {
    enum tfh_source_kind kind;
    /* Equal for all spellings of one folder in one package, such as the one that `init` records.
     * A local path stays as it is. */
    struct tfh_str normal;
    const char *fault; /* if it is invalid */
};

struct tfh_module_source tfh_module_source_parse(struct tfh_arena *arena, struct tfh_str text);

#endif
