/* forewarning.h - faults that pass `terraform validate`, and fail only later. */
#ifndef TFH_FOREWARNING_H
#define TFH_FOREWARNING_H

#include "syntax/diag.h"

#define TFH_WHEN_DORMANT "as soon as the dynamic block makes a block"

/* Turns the errors from index `first` on into warnings that say `when` Terraform fails. */
void tfh_forewarn(struct tfh_diags *diags, size_t first, const char *when);
/* Drops each warning whose fault has also been met, and reported as an error. */
void tfh_forewarnings_settle(struct tfh_diags *diags);

#endif
