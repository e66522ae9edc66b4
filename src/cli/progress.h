/* progress.h - a line of progress on a terminal, once a run has lasted a second. */
#ifndef TFH_PROGRESS_H
#define TFH_PROGRESS_H

#include "base/pool.h"

/* Reports nothing unless standard error is a terminal. */
struct tfh_progress tfh_progress_start(struct tfh_arena *arena);
/* Wipes the line, if it is showing.  Call it before printing anything else. */
void tfh_progress_clear(struct tfh_progress progress);

#endif
