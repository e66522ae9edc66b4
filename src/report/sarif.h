/* sarif.h - diagnostics as a SARIF 2.1.0 log, for code scanning. */
#ifndef TFH_REPORT_SARIF_H
#define TFH_REPORT_SARIF_H

#include "report/repository.h"
#include "secrets/diagnostics.h"

void tfh_report_sarif(struct tfh_buf *out, struct tfh_repository *repository,
                      struct tfh_masked_diags diags);

#endif
