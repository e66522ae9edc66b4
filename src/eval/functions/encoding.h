/* encoding.h - base64, as the functions of several families take and give it. */
#ifndef TFH_FUNCTIONS_ENCODING_H
#define TFH_FUNCTIONS_ENCODING_H

#include "eval/functions/function.h"

/* NULL if it is too big. */
const struct tfh_value *tfh_call_base64(struct tfh_function_call *call, struct tfh_str bytes);
/* Line ends are skipped, and padding is required. */
bool tfh_base64_decode(struct tfh_arena *arena, struct tfh_str text, struct tfh_str *bytes);
/* Decodes the first argument, or reports that it is no base64. */
bool tfh_call_unbase64(struct tfh_function_call *call, struct tfh_str *bytes);

#endif
