/* regex.h - the part of `replace` that takes a /pattern/. */
#ifndef TFH_FUNCTIONS_REGEX_H
#define TFH_FUNCTIONS_REGEX_H

#include "eval/functions/function.h"

const struct tfh_value *tfh_regex_replace(struct tfh_function_call *call, struct tfh_str pattern);

#endif
