/* json_blocks.h - check an array or object 64 bytes at a time, where the processor allows it. */
#ifndef TFH_JSON_BLOCKS_H
#define TFH_JSON_BLOCKS_H

#define TFH_JSON_BLOCKS_DEPTH 62

/* `start` is a "[" or "{" in a source's text.  Returns the end of that value if it is sound.  NULL
 * says nothing: it is also the answer past TFH_JSON_BLOCKS_DEPTH levels, and on other processors.
 */
const char *tfh_json_blocks_skip(const char *start);

#endif
