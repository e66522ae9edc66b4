/* exclusion.h - the paths that --exclude and the rules file leave out.
 *
 * Patterns are as in .gitignore.  One with a slash before its end starts at the working folder, or
 * at the rules file's; any other matches a name at any depth.  `**` stands for any folders, and all
 * that lies in a folder goes with it.
 */
#ifndef TFH_EXCLUSION_H
#define TFH_EXCLUSION_H

#include "config/project.h"
#include "rules/rules_file.h"

/* The caller fills in the first group.  It belongs to one thread. */
struct tfh_exclusions {
    const struct tfh_fs *fs;
    struct tfh_arena *arena;
    struct tfh_strs patterns;
    const struct tfh_rules *rules; /* for every folder; when NULL, each takes the nearest */

    struct tfh_str here;
    struct tfh_table nearest; /* for tfh_rules_find */
    struct tfh_table by_file;
};

/* Saves looking for a rules file in folders whose entries are known. */
void tfh_exclusions_note_listings(struct tfh_exclusions *exclusions,
                                  struct tfh_listed_folders folders);
/* The rules for `folder`.  They are empty if there is no rules file, or it is broken. */
const struct tfh_rules *tfh_exclusions_rules(struct tfh_exclusions *exclusions,
                                             struct tfh_str folder);

/* A rules file that is broken excludes nothing.  Reporting it is left to lint's settings. */
bool tfh_is_excluded(struct tfh_exclusions *exclusions, struct tfh_str path);
void tfh_exclusions_apply(struct tfh_exclusions *exclusions, struct tfh_diags *diags);

#endif
