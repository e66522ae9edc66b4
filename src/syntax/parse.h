/* parse.h - turn text into a syntax tree.
 *
 * No function returns NULL.  After a syntax error the result holds what could be read, and the
 * caller asks tfh_diags_failed.  Any number of threads may parse at once.
 */
#ifndef TFH_PARSE_H
#define TFH_PARSE_H

#include "syntax/diag.h"
#include "syntax/tree.h"

/* JSON syntax if the source's name ends in ".json", else native syntax. */
const struct tfh_body *tfh_parse_file(struct tfh_arena *arena, struct tfh_diags *diags,
                                      const struct tfh_source *source);
const struct tfh_body *tfh_parse_json_file(struct tfh_arena *arena, struct tfh_diags *diags,
                                           const struct tfh_source *source);
const struct tfh_expr *tfh_parse_expression(struct tfh_arena *arena, struct tfh_diags *diags,
                                            const struct tfh_source *source);
/* The whole text is a template, as for templatefile. */
const struct tfh_expr *tfh_parse_template(struct tfh_arena *arena, struct tfh_diags *diags,
                                          const struct tfh_source *source);

/* Parses the text of `string`, a TFH_EXPR_STRING or TFH_EXPR_JSON_STRING, as an expression.  The
 * spans of the result lie within the string's own. */
const struct tfh_expr *tfh_parse_quoted(struct tfh_arena *arena, struct tfh_diags *diags,
                                        const struct tfh_source *source,
                                        const struct tfh_expr *string);
/* An expression that is read and not evaluated: tfh_parse_quoted for a JSON string, else itself. */
const struct tfh_expr *tfh_expr_static(struct tfh_arena *arena, struct tfh_diags *diags,
                                       const struct tfh_source *source,
                                       const struct tfh_expr *expr);

/* Reads a property of a JSON body as blocks with `n_labels` labels each, and appends them. */
void tfh_json_blocks(struct tfh_arena *arena, struct tfh_diags *diags,
                     const struct tfh_attribute *property, size_t n_labels,
                     struct tfh_blocks *blocks);

#endif
