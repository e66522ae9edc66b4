/* text.h - the parts of a report for people, which the terminal's format and Markdown share. */
#ifndef TFH_REPORT_CHANGES_TEXT_H
#define TFH_REPORT_CHANGES_TEXT_H

#include "report/changes/diff.h"
#include "run/report.h"

/* No line of it starts with users' text, so none can close a fence or be a CI command. */
struct tfh_text_section {
    const char *title, *language;
    struct tfh_strs pieces; /* at least one; each starts with an empty line */
};
struct tfh_text_sections TFH_VEC(struct tfh_text_section);

/* Whether the entry has a diff to show. */
bool tfh_text_shows(const struct tfh_report_entry *entry);
/* Adds all but that diff to the page's sections: what was suppressed, rotated and suggested. */
void tfh_text_add_remarks(struct tfh_page *page, const struct tfh_report_entry *entry);

/* The sections that are not empty, in order. */
struct tfh_text_sections tfh_text_sections(const struct tfh_report *report);
/* Sentences that qualify the verdict.  They are not escaped. */
struct tfh_strs tfh_text_notes(const struct tfh_report *report);
struct tfh_str tfh_text_verdict(const struct tfh_report *report);
#endif
