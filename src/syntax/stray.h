/* stray.h - name the likely cause of text that is neither HCL nor JSON, without quoting it. */
#ifndef TFH_STRAY_H
#define TFH_STRAY_H

#include "syntax/source.h"

struct tfh_stray {
    const char *summary; /* NULL when the text is nothing that we know */
    const char *detail;
};

/* For a file that is not UTF-8 text at all. */
struct tfh_stray tfh_stray_encoding(struct tfh_str text);
/* For a plan, state or schema whose JSON follows other text. */
struct tfh_stray tfh_stray_preamble(struct tfh_str text);
#define TFH_WRAPPER_ADVICE(side)                                                                   \
    "Something wrote a log line " side " the JSON, as a CI wrapper, Terragrunt or \"2>&1\" does. " \
    "Save only Terraform's standard output. With the setup-terraform or setup-opentofu action, "   \
    "set terraform_wrapper or tofu_wrapper to false."

struct tfh_stray tfh_stray_at(struct tfh_str text, size_t offset);
bool tfh_in_merge_marker(struct tfh_str text, size_t offset);

#endif
