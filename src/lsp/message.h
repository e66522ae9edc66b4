/* message.h - pick values out of a client's message by their path, such as "range.start.line". */
#ifndef TFH_LSP_MESSAGE_H
#define TFH_LSP_MESSAGE_H

#include "syntax/json.h"

/* Each takes a reader that stands before a value, and leaves it there.  Text is not normalised, so
 * a buffer keeps its bytes. */

/* A reader before the member.  If there is none, or it is null, the reader has `failed`. */
struct tfh_json tfh_message_at(struct tfh_json json, const char *path);
/* `ptr` is NULL unless there is a string. */
struct tfh_str tfh_message_string(struct tfh_json json, const char *path);
/* Negative unless there is a whole number that is not. */
int64_t tfh_message_count(struct tfh_json json, const char *path);
/* Whether there is an array that holds the string `word`. */
bool tfh_message_lists(struct tfh_json json, const char *path, const char *word);

#endif
