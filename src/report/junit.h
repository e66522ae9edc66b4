/* junit.h - findings as a JUnit XML report, which most CI systems can show. */
#ifndef TFH_REPORT_JUNIT_H
#define TFH_REPORT_JUNIT_H

#include "report/repository.h"
#include "secrets/diagnostics.h"

/* An error or a warning is a test that failed, and a notice one that was skipped. */
void tfh_report_junit(struct tfh_buf *out, struct tfh_repository *repository,
                      struct tfh_masked_diags diags);

#endif
