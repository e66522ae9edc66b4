/* schemas.h - print releases of providers, and the schema of one type. */
#ifndef TFH_REPORT_SCHEMAS_H
#define TFH_REPORT_SCHEMAS_H

#include "schema/catalog.h"
#include "syntax/json_writer.h"

/* A table, with how many types each release has, and how many of them have facts. */
void tfh_report_releases(struct tfh_buf *out, struct tfh_providers releases);
/* The "providers" member of the object being written. */
void tfh_report_releases_json(struct tfh_json_writer *json, struct tfh_providers releases);

/* Each member on a line, with its type, flags and facts. */
void tfh_report_schema(struct tfh_buf *out, const struct tfh_resource_schema *schema);
/* The "schema" member of the object being written. */
void tfh_report_schema_json(struct tfh_json_writer *json, const struct tfh_resource_schema *schema);

#endif
