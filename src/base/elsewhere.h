/* elsewhere.h - a file system in which one folder stands in for another. */
#ifndef TFH_ELSEWHERE_H
#define TFH_ELSEWHERE_H

#include "base/file.h"

/* `under`, with `copy` in the place of `folder`, and so its neighbours in the place of the
 * folder's. Paths keep their names, so path.cwd and abspath() are the same for both.  What
 * `terraform init` made is still that of `folder`. */
const struct tfh_fs *tfh_fs_elsewhere(struct tfh_arena *arena, const struct tfh_fs *under,
                                      struct tfh_str folder, struct tfh_str copy);

#endif
