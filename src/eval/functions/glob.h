/* glob.h - find the files that a pattern of `fileset` names. */
#ifndef TFH_FUNCTIONS_GLOB_H
#define TFH_FUNCTIONS_GLOB_H

#include "eval/functions/function.h"

/* Appends the names of the regular files that match, as seen from `folder`; one may come twice.
 * The pattern may hold *, **, ?, [a-z], {a,b} and backslash escapes.  False after an error. */
bool tfh_glob(struct tfh_function_call *call, struct tfh_str folder, struct tfh_str pattern,
              struct tfh_values *names);

#endif
