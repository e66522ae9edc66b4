/* two_owners.c - two resources that manage the same thing.  causes/ finds them. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_two_owners = {
    .id = "two-owners",
    .severity = TFH_WARNING,
    .title = "Two resources manage the same thing, so each apply undoes the last.",
    .why = "Inline rules, routes, policies, disks or subnets are the full list, so their resource "
           "removes what a separate resource adds. So does an IAM policy or binding beside a "
           "member. Two resources for what a parent has one of, such as a bucket's policy, "
           "overwrite each other. Nothing is reported when the parents, roles or directions "
           "differ, when the counts exclude each other, or when the argument is ignored.",
    .example = "resource \"aws_route_table\" \"example\" {\n"
               "  vpc_id = \"vpc-1\"\n"
               "\n"
               "  route {\n"
               "    cidr_block = \"0.0.0.0/0\"\n"
               "    gateway_id = \"igw-1\"\n"
               "  }\n"
               "}\n"
               "\n"
               "resource \"aws_route\" \"partner\" {\n"
               "  route_table_id            = aws_route_table.example.id\n"
               "  destination_cidr_block    = \"192.0.2.0/24\"\n"
               "  vpc_peering_connection_id = \"pcx-1\"\n"
               "}\n",
    .remedy = "Keep one owner. Some parents remove what others add even when the argument is not "
              "written; only there is ignore_changes the cure, and the unsafe fix adds the entry.",
};
