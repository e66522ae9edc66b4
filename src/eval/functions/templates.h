/* templates.h - what a template may not call. */
#ifndef TFH_FUNCTIONS_TEMPLATES_H
#define TFH_FUNCTIONS_TEMPLATES_H

#include "eval/eval.h"

/* Why the template in hand, if any, cannot use the function `name`; else NULL. */
const char *tfh_template_forbids(const struct tfh_eval *eval, struct tfh_str name);

#endif
