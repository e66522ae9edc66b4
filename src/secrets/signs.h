/* signs.h - guess what is secret from names and text, where no mark or schema says so. */
#ifndef TFH_SECRETS_SIGNS_H
#define TFH_SECRETS_SIGNS_H

#include "schema/schema.h"

/* Whether a name such as db_password or accountKey usually holds a secret. */
bool tfh_sounds_secret(struct tfh_str name);

/* Whether it only says where something is, as secretName and tokenArn do. */
bool tfh_only_refers(struct tfh_str key);
/* The first, and not the second. */
bool tfh_names_secret(struct tfh_str name);

/* The passwords of the URLs in `text`, and what it sets under names that sound secret, as in a
 * connection string, a shell script or XML. */
struct tfh_strs tfh_credentials_in(struct tfh_arena *arena, struct tfh_str text);

/* The length of the "Bearer " or the like that `text` starts with, or 0. */
size_t tfh_scheme_length(struct tfh_str text);

/* Whether the id of an import may be a secret, as it is for random_password.  An id has to supply
 * what the provider cannot read back.  `schema` may be NULL. */
bool tfh_import_id_may_be_secret(const struct tfh_resource_schema *schema);

#endif
