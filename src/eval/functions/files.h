/* files.h - read the file that a function's first argument names.  Each reports its errors. */
#ifndef TFH_FUNCTIONS_FILES_H
#define TFH_FUNCTIONS_FILES_H

#include "eval/functions/function.h"

/* Its name as the system takes it: with ~ expanded, and from the root module's folder. */
bool tfh_call_file_name(struct tfh_function_call *call, struct tfh_str *name);
/* Reports `error`, an errno value or one of tfh_file_read, and returns false. */
bool tfh_call_file_failed(struct tfh_function_call *call, int error);
/* The whole file, which must be UTF-8. */
bool tfh_call_file_text(struct tfh_function_call *call, struct tfh_str *text);

#endif
