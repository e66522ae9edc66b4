/* subject.h - the resource that a path at the cursor is about. */
#ifndef TFH_LSP_SUBJECT_H
#define TFH_LSP_SUBJECT_H

#include "lsp/cursor.h"
#include "lsp/workspace.h"

enum tfh_list_kind {
    TFH_NO_LIST,
    TFH_IGNORE_LIST,
    TFH_TRIGGER_LIST,
    TFH_RULE_LIST
};

struct tfh_subject {
    const struct tfh_resource *resource;      /* NULL for a type that only a rule names */
    const struct tfh_resource_schema *schema; /* never NULL */
    struct tfh_resolver resolver;
};

/* A question about one offset in an open file. */
struct tfh_question {
    struct tfh_arena *arena;
    const struct tfh_document *document;
    uint32_t offset;
    struct tfh_caret cursor;
    enum tfh_list_kind list;
    const struct tfh_module *module; /* of the document; may be NULL */
    uint32_t path_start; /* of the entry's path: in a trigger, after the resource's address */
    struct TFH_VEC(
        struct tfh_subject) subjects; /* a rule may be about several, and any about none */
};

struct tfh_question tfh_question_at(const struct tfh_workspace *workspace, struct tfh_arena *arena,
                                    const struct tfh_document *document, uint32_t offset);
/* The path from the start of the entry's up to `end`; false if that is none.  It may be empty. */
bool tfh_question_path(const struct tfh_question *question, uint32_t end, struct tfh_path *path);

/* Where `step` leads.  A rule's steps are loose, and of many elements the first stands for all. */
struct tfh_place tfh_question_step(const struct tfh_question *question,
                                   const struct tfh_place *place, struct tfh_step step);

#endif
