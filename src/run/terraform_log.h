/* terraform_log.h - read what `terraform plan -json` prints, one JSON object to a line. */
#ifndef TFH_TERRAFORM_LOG_H
#define TFH_TERRAFORM_LOG_H

#include "run/run.h"

struct tfh_log_progress {
    struct tfh_str block; /* "type.name" of what is being read, or empty.  It holds no value. */
    bool is_done;
};

struct tfh_log_progress tfh_log_progress(struct tfh_arena *arena, struct tfh_str line);

/* Adds its errors and warnings to the run's, with their places in `folder`, so that they are masked
 * as ours are.  Returns the lines that are no JSON. */
struct tfh_str tfh_run_take_log(struct tfh_run *run, struct tfh_str folder, struct tfh_str log);

#endif
