/* github.h - diagnostics as workflow commands, which GitHub Actions shows as annotations. */
#ifndef TFH_REPORT_GITHUB_H
#define TFH_REPORT_GITHUB_H

#include "report/repository.h"
#include "secrets/diagnostics.h"

void tfh_report_github(struct tfh_buf *out, struct tfh_repository *repository,
                       struct tfh_masked_diags diags);

#endif
