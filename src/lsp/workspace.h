/* workspace.h - the editor's open files, and what lint last found in each of their folders. */
#ifndef TFH_LSP_WORKSPACE_H
#define TFH_LSP_WORKSPACE_H

#include "base/buffers.h"
#include "lsp/position.h"
#include "run/run.h"

/* One run of lint.  Its arena holds it, and is freed when an edit outdates it. */
struct tfh_analysis {
    struct tfh_run run;
    struct tfh_masked_diags diags;
    size_t n_users;
};

enum tfh_document_kind {
    TFH_DOCUMENT_OTHER,
    TFH_DOCUMENT_NATIVE,
    TFH_DOCUMENT_JSON,
    TFH_DOCUMENT_RULES
};

/* One version of an open file.  Its arena holds it. */
struct tfh_document {
    struct tfh_arena *arena;
    struct tfh_str uri, path, folder;
    enum tfh_document_kind kind;
    int64_t version;                 /* negative if the client gave none */
    struct tfh_counted_text counted; /* padded, as a source's text is */
    struct tfh_analysis *analysis;   /* NULL while it is due */
};

/* Start with the first four. */
struct tfh_workspace {
    struct tfh_arena *arena;
    struct tfh_run settings; /* each run starts as a copy */
    size_t jobs;
    bool counts_bytes;
    struct TFH_VEC(struct tfh_document *) documents;
};

/* NULL unless it is open. */
struct tfh_document *tfh_workspace_find(const struct tfh_workspace *workspace, struct tfh_str path);
/* Opens the file, or replaces its text.  It copies all three. */
void tfh_workspace_put(struct tfh_workspace *workspace, struct tfh_str uri, struct tfh_str path,
                       struct tfh_str text, int64_t version);
void tfh_workspace_close(struct tfh_workspace *workspace, struct tfh_document *document);
/* For when any file on the disk may have changed. */
void tfh_workspace_outdate(struct tfh_workspace *workspace);

/* Gives the document its analysis: that of another file in its folder, or a new one. */
void tfh_workspace_analyse(struct tfh_workspace *workspace, struct tfh_document *document);
/* A run that reads the open files from their buffers, and `document` as `text`.  Close its pool. */
struct tfh_run tfh_workspace_run(const struct tfh_workspace *workspace, struct tfh_arena *arena,
                                 const struct tfh_document *document, struct tfh_str text);

#endif
