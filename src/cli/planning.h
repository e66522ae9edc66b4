/* planning.h - the options and the ending of the commands that plan or review. */
#ifndef TFH_PLANNING_H
#define TFH_PLANNING_H

#include "cli/cli.h"
#include "run/plan.h"

extern const struct tfh_option tfh_planning_options[], tfh_report_options[],
    tfh_fingerprint_options[];

/* The folder is the first operand. */
struct tfh_plan_options tfh_cli_plan_options(const struct tfh_cli *cli);
struct tfh_report_request tfh_cli_report_request(const struct tfh_cli *cli);
/* Prints the report with the diagnostics, or only them if it is NULL.  Returns the exit status. */
enum tfh_status tfh_cli_print_report(struct tfh_cli *cli, const struct tfh_report *report);

#endif
