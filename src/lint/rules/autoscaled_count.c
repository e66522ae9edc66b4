/* autoscaled_count.c - a count that is both configured and scaled.  causes/ finds it. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_autoscaled_count = {
    .id = "autoscaled-count",
    .severity = TFH_WARNING,
    .title = "An autoscaler owns a count that is also configured.",
    .why = "Once the autoscaler has acted, every plan has a diff, and the apply scales the service "
           "back, perhaps under load. It is found for ECS, autoscaling groups, DynamoDB, EKS, AKS "
           "and GKE pools, scale sets, instance groups and Kubernetes replicas.",
    .example = "resource \"google_container_node_pool\" \"example\" {\n"
               "  cluster    = \"shop\"\n"
               "  node_count = 2\n"
               "\n"
               "  autoscaling {\n"
               "    min_node_count = 1\n"
               "    max_node_count = 9\n"
               "  }\n"
               "}\n",
    .remedy = "Ignore the count, so that it is only the value to start with; the unsafe fix adds "
              "the entry. Or leave it out, where the provider allows that.",
};
