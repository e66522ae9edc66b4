/* rules_file.h - .tfhush.hcl: rules that Terraform has no syntax for, and lint settings. */
#ifndef TFH_RULES_FILE_H
#define TFH_RULES_FILE_H

#include "base/table.h"
#include "path/path.h"

#define TFH_RULES_FILE_NAME ".tfhush.hcl"

enum tfh_effect {
    TFH_EFFECT_IGNORE,
    TFH_EFFECT_WRITE_ONLY,
    TFH_EFFECT_HIDE,
    TFH_EFFECT_EXCEPT
};

struct tfh_rule_path {
    enum tfh_effect effect;
    struct tfh_path path; /* no steps for `all` */
    struct tfh_span span;
};

enum tfh_rule_state {
    TFH_RULE_HOLDS,
    TFH_RULE_UNDECIDED, /* it masks and protects, but drops no difference */
    TFH_RULE_OFF,
};

struct tfh_rule {
    struct tfh_str name, reason;
    struct tfh_str type, address; /* patterns; empty matches everything */
    struct TFH_VEC(struct tfh_rule_path) paths;
    const struct tfh_attribute *when;            /* may be NULL */
    const struct tfh_attribute *prevent_destroy; /* NULL unless it is true */
    enum tfh_rule_state state; /* with `when`, it is undecided until tfh_rules_decide */
    struct tfh_span span;
};

/* Whether it has a path with that effect. */
bool tfh_rule_has(const struct tfh_rule *rule, enum tfh_effect effect);

/* One line of `lint { quoted-path = "off" }`. */
struct tfh_lint_setting {
    struct tfh_str rule;
    bool is_off;
    enum tfh_severity severity;
    struct tfh_span span;
};

struct tfh_rules {
    const struct tfh_source *source; /* NULL when there is no file */
    struct TFH_VEC(struct tfh_rule) rules;
    struct TFH_VEC(struct tfh_lint_setting) lint;
    struct tfh_strs excluded; /* from lint, by patterns that start at the file's folder */
};

/* The nearest .tfhush.hcl from `folder` up to the repository's root, or an empty name.  `found`
 * starts zeroed, and remembers the answer for each folder on the way. */
struct tfh_str tfh_rules_find(const struct tfh_fs *fs, struct tfh_arena *arena,
                              struct tfh_table *found, struct tfh_str folder);
/* Fills in `found` for a folder whose listing is at hand, which spares asking the file system. */
void tfh_rules_note_listing(const struct tfh_fs *fs, struct tfh_arena *arena,
                            struct tfh_table *found, struct tfh_str folder,
                            const struct tfh_folder *listing);
/* An empty `path` gives no rules.  Returns NULL after reporting any error.  A pipe is refused: one
 * whose writer failed would read as no rules, and so as no masks. */
const struct tfh_rules *tfh_rules_read(const struct tfh_fs *fs, struct tfh_arena *arena,
                                       struct tfh_diags *diags, struct tfh_str path);

/* Reads text that is in hand, as tfh_rules_read does a file's. */
const struct tfh_rules *tfh_rules_parse(struct tfh_arena *arena, struct tfh_diags *diags,
                                        const struct tfh_source *source);
/* As tfh_rules_read, but a broken file has no rules, and `by_file` remembers each one read. */
const struct tfh_rules *tfh_rules_read_quietly(const struct tfh_fs *fs, struct tfh_arena *arena,
                                               struct tfh_table *by_file, struct tfh_str path);

#endif
