/* configuration.h - what we need from the "configuration" member of a plan's JSON. */
#ifndef TFH_PLAN_JSON_CONFIG_H
#define TFH_PLAN_JSON_CONFIG_H

#include <stdatomic.h>

#include "base/table.h"
#include "syntax/json_ahead.h"
#include "value/value.h"

struct tfh_plan_block {
    struct tfh_str address; /* within its module */
    struct tfh_span expressions;
    _Atomic(const struct tfh_value *)
        outline; /* built on demand; threads that race build equal ones */
};

/* The zero value is a plan without that member. */
struct tfh_plan_config {
    struct tfh_table constraints;      /* provider's full name -> struct tfh_buf, comma-joined */
    struct tfh_table expressions;      /* "module.a.type.name" -> struct tfh_plan_block */
    struct tfh_table foreign_calls;    /* "module.a", where the source is no local path */
    struct tfh_table secret_variables; /* of the root module: name -> unsigned marks */
};

extern const struct tfh_element_reader tfh_plan_block_reader;

void tfh_plan_config_read(struct tfh_json *json, struct tfh_ahead *ahead,
                          struct tfh_plan_config *config);

#endif
