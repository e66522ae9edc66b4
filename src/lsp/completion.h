/* completion.h - the next steps of a path, in the spelling that works. */
#ifndef TFH_LSP_COMPLETION_H
#define TFH_LSP_COMPLETION_H

#include "lsp/subject.h"

/* Writes an array of completion items. */
void tfh_completion_write(struct tfh_json_writer *json, struct tfh_question *question);

#endif
