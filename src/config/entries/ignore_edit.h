/* ignore_edit.h - fixes to the lists of a lifecycle block, as byte edits in either syntax.
 *
 * Each function gives `diag`, which points into the same source, a fix.  Comments, layout and line
 * ends survive; where they could not, the fix is only described.
 */
#ifndef TFH_IGNORE_EDIT_H
#define TFH_IGNORE_EDIT_H

#include "config/entries/ignore_changes.h"

static inline bool tfh_opens_comment(struct tfh_str text)
{
    return tfh_str_starts(text, TFH_STR("#")) || tfh_str_starts(text, TFH_STR("//")) ||
           tfh_str_starts(text, TFH_STR("/*"));
}

/* A fix that is shown and never applied. */
void tfh_fix_describe(struct tfh_diags *diags, struct tfh_diag *diag, struct tfh_str description);

/* Writes `text` over `span`; in JSON, as a string. */
void tfh_fix_rewrite(struct tfh_diags *diags, struct tfh_diag *diag, enum tfh_safety safety,
                     struct tfh_span span, struct tfh_str text);
/* Writes the spelling over `expr` if it is clear, and else describes it. */
void tfh_fix_respell(struct tfh_diags *diags, struct tfh_diag *diag, enum tfh_safety safety,
                     const struct tfh_expr *expr, struct tfh_spelling spelling);
/* Makes `expr` the one entry of a list. */
void tfh_fix_bracket(struct tfh_diags *diags, struct tfh_diag *diag, const struct tfh_expr *expr);
/* Writes `all` over the whole list. */
void tfh_fix_make_all(struct tfh_diags *diags, struct tfh_diag *diag,
                      const struct tfh_ignore_list *list);

void tfh_fix_remove_entry(struct tfh_diags *diags, struct tfh_diag *diag, enum tfh_safety safety,
                          const struct tfh_ignore_list *list, const struct tfh_ignore_entry *entry);
void tfh_fix_remove_list(struct tfh_diags *diags, struct tfh_diag *diag,
                         const struct tfh_ignore_list *list);
/* Adds `path` to the list in force, and makes the list and the lifecycle block if need be. */
void tfh_fix_add_entry(struct tfh_diags *diags, struct tfh_diag *diag,
                       const struct tfh_resource *resource, struct tfh_path path);

#endif
