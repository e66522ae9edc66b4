/* top_level.h - a decoder for each top-level block, for decode.c. */
#ifndef TFH_DECODE_TOP_LEVEL_H
#define TFH_DECODE_TOP_LEVEL_H

#include "config/decode/arguments.h"

void tfh_decode_variable(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_locals(struct tfh_decoder *decoder, const struct tfh_block *block,
                       bool is_override);
void tfh_decode_output(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_resource(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_action(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_check(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_call(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_settings(struct tfh_decoder *decoder, const struct tfh_block *block,
                         bool is_override);
void tfh_decode_provider(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_moved(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_removed(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_import(struct tfh_decoder *decoder, const struct tfh_block *block);
/* Once everything is declared. */
void tfh_collect_references(struct tfh_decoder *decoder, struct tfh_decl *decl);

#endif
