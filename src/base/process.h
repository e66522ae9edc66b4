/* process.h - run another program, with a list of arguments and never a shell.  For base/ and cli/.
 *
 * A function that can fail returns 0 or an errno value.
 */
#ifndef TFH_PROCESS_H
#define TFH_PROCESS_H

#include <sys/types.h>

#include "base/buf.h"

/* The caller fills in the first group, and the rest starts as zero. */
struct tfh_process {
    const char *const *arguments;   /* ends in NULL; the first is looked for in PATH */
    const char *const *environment; /* changes to ours: "NAME=value" sets, "NAME" unsets; or NULL */
    /* Where its standard output and error go; NULL shares ours.  One with a drain is flushed after
     * each read. */
    struct tfh_buf *out, *err;
    bool has_input; /* its standard input comes from tfh_process_send; else it shares ours */
    /* It gets each caught signal just once: a second interrupt makes Terraform stop without
     * releasing its state lock.  For one process at a time. */
    bool takes_signals;

    pid_t id;
    int pipes[3];
};

/* ENOENT when there is no such program.  After 0, tfh_process_finish must follow. */
int tfh_process_start(struct tfh_arena *arena, struct tfh_process *process);
/* Its answer is not read meanwhile, so send little.  SIGPIPE must be ignored. */
int tfh_process_send(struct tfh_process *process, struct tfh_str text);
/* Waits for more output.  False once there can be none. */
bool tfh_process_receive(struct tfh_process *process);
/* Ends its input, takes the rest of its output, and waits for it.  Returns its exit status, or 128
 * plus the signal that ended it. */
int tfh_process_finish(struct tfh_process *process);

/* Between these two, SIGINT, SIGQUIT, SIGTERM and SIGHUP do not end us, so that we can clean up. */
void tfh_signals_catch(void);
void tfh_signals_release(void);
/* The last one, or 0. */
int tfh_signal_caught(void);

#endif
