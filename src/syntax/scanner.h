/* scanner.h - cut native HCL into tokens.
 *
 * The scanner never reports and never gives up: what is wrong becomes a token that no rule of the
 * grammar takes.  So error recovery and the search for secrets can run it over broken text.
 */
#ifndef TFH_SCANNER_H
#define TFH_SCANNER_H

#include "base/limits.h"
#include "hcl_parser.h"
#include "syntax/source.h"

enum tfh_scan_mode {
    TFH_SCAN_CODE,
    TFH_SCAN_QUOTED,
    TFH_SCAN_HEREDOC,
    TFH_SCAN_TEMPLATE, /* a whole text that is a template */
};

struct tfh_scan_level {
    enum tfh_scan_mode mode;
    uint32_t braces;        /* open in this code, to tell which "}" ends a ${ } */
    struct tfh_span marker; /* of a heredoc */
};

struct tfh_scanner {
    const char *text, *cursor, *end;
    struct tfh_scan_level level;
    uint32_t depth;
    struct tfh_span left_marker; /* of the heredoc that was found unclosed */
    bool saw_wide_name;          /* until then, no name needs normalising */
    struct tfh_scan_level outer[2 * TFH_MAX_NESTING + 2];
};

/* `text` is padded, as a source's is. */
void tfh_scanner_start(struct tfh_scanner *scanner, struct tfh_str text, enum tfh_scan_mode mode);
/* Goes on from `offset`, in code that is outside any template. */
void tfh_scanner_seek(struct tfh_scanner *scanner, uint32_t offset);
enum tfh_hcl_tokentype tfh_scan(struct tfh_scanner *scanner, struct tfh_span *span);

/* 1 for a token that opens a bracket or a template, -1 for one that closes it, and else 0. */
int tfh_token_nesting(enum tfh_hcl_tokentype token);

#endif
