/* hover.h - what a path does, or what an edit to an argument does. */
#ifndef TFH_LSP_HOVER_H
#define TFH_LSP_HOVER_H

#include "lsp/subject.h"

/* Writes the hover as plain text, or null. */
void tfh_hover_write(struct tfh_json_writer *json, struct tfh_question *question);

#endif
