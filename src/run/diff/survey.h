/* survey.h - which folders an edit may reach, found without parsing any.
 *
 * It searches the text of each configuration file for module sources and file functions, so it may
 * name too many folders, and never too few.  Only those are then loaded.
 */
#ifndef TFH_SURVEY_H
#define TFH_SURVEY_H

#include "run/run.h"

struct tfh_surveyed {
    struct tfh_str path, real; /* as shown, and absolute with no links */
    bool is_within;            /* of the paths that were asked for */
    bool has_configuration;    /* in the working tree */
    bool reads_files, reads_markdown, may_call_anything;
    struct tfh_strs sources;    /* as absolute names */
    struct tfh_strs links;      /* what its linked files really are */
    struct tfh_strs subfolders; /* as shown */
    struct tfh_strs differing;  /* without git: its files that differ in the base */

    /* tfh_survey_mark fills these in. */
    bool is_edited;            /* in a configuration file */
    bool has_edited_inputs;    /* a variable file that it loads by itself, or its lock file */
    bool may_read_edit;        /* it has file functions, and some other file has changed */
    bool may_call_edit;        /* one of the sources in its text leads to an edited folder */
    bool is_candidate;         /* it may call a folder with one of those, or has one itself */
    struct tfh_strs var_files; /* edited ones, in it or below it, that it loads only when asked */
    struct TFH_VEC(struct tfh_surveyed *) callers;
};

struct tfh_survey {
    struct TFH_VEC(struct tfh_surveyed *) folders;
    struct tfh_table by_real_name;
    bool is_recursive;
};

bool tfh_is_configuration_file(struct tfh_str name);

/* Looks at `paths`, at all below them if `recursive`, and at the modules that they call.  With a
 * `base`, it also compares each file with that. */
struct tfh_survey tfh_survey_take(const struct tfh_run *run, struct tfh_strs paths, bool recursive,
                                  const struct tfh_fs *base);
/* `changed` has real names.  With `is_shared`, the edit may reach every folder. */
void tfh_survey_mark(const struct tfh_run *run, struct tfh_survey *survey, struct tfh_strs changed,
                     bool is_shared);
/* The folder of a module that is loaded, or NULL. */
const struct tfh_surveyed *tfh_survey_find(const struct tfh_run *run,
                                           const struct tfh_survey *survey,
                                           const struct tfh_module *module);

#endif
