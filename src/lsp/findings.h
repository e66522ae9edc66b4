/* findings.h - lint's findings in an open file, as the protocol's diagnostics and quick fixes. */
#ifndef TFH_LSP_FINDINGS_H
#define TFH_LSP_FINDINGS_H

#include "lsp/workspace.h"

/* Each writes an array.  Every open document has its analysis. */
void tfh_findings_write(struct tfh_json_writer *json, const struct tfh_workspace *workspace,
                        struct tfh_arena *arena, const struct tfh_document *document);
/* For the findings that touch `range`. */
void tfh_fixes_write(struct tfh_json_writer *json, const struct tfh_workspace *workspace,
                     struct tfh_arena *arena, const struct tfh_document *document,
                     struct tfh_span range);

#endif
