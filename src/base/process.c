/* process.c - posix_spawn, with pipes and signals. */
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/disk.h"

#define PIECE ((size_t)32 << 10)
#define CLOSED (-1)
#define ECHO_MS 500

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

static const int stop_signals[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
static struct sigaction old_actions[TFH_COUNT(stop_signals)];
static volatile sig_atomic_t signal_taker, taker_hears_terminal, last_signal, last_signal_ms;

static void pass_on(int number)
{
    if (signal_taker > 0)
        kill(signal_taker, number == SIGTERM ? SIGTERM : SIGINT);
}

/* timeout(1) signals us and then our process group, which is one request. */
static void note_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    int old_errno = errno;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    int now = (int)(time.tv_sec % 1000000 * 1000 + time.tv_nsec / 1000000);
    bool is_echo = last_signal != 0 && now >= last_signal_ms && now - last_signal_ms < ECHO_MS;
    bool is_from_terminal = info->si_code != SI_USER && info->si_code != SI_QUEUE;
    last_signal = number;
    last_signal_ms = now;
    if (!is_echo && !(is_from_terminal && taker_hears_terminal))
        pass_on(number);
    errno = old_errno;
}

void tfh_signals_catch(void)
{
    struct sigaction action = {.sa_sigaction = note_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigfillset(&action.sa_mask);
    last_signal = 0;
    for (size_t i = 0; i < TFH_COUNT(stop_signals); i++)
        if (sigaction(stop_signals[i], NULL, &old_actions[i]) == 0 &&
            !(stop_signals[i] == SIGHUP && old_actions[i].sa_handler == SIG_IGN)) /* nohup */
            sigaction(stop_signals[i], &action, NULL);
}

int tfh_signal_caught(void)
{
    return last_signal;
}

void tfh_signals_release(void)
{
    for (size_t i = 0; i < TFH_COUNT(stop_signals); i++)
        sigaction(stop_signals[i], &old_actions[i], NULL);
}

static bool is_in_foreground(void)
{
    int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    bool is_ours = terminal >= 0 && tcgetpgrp(terminal) == getpgrp();
    if (terminal >= 0)
        close(terminal);
    return is_ours;
}

static struct tfh_str name_of(const char *setting)
{
    return (struct tfh_str){setting, strcspn(setting, "=")};
}

static char *const *changed_environment(struct tfh_arena *arena, const char *const *changes)
{
    struct TFH_VEC(const char *) settings = {0};
    for (char **setting = environ; *setting != NULL; setting++) {
        bool is_kept = true;
        for (const char *const *change = changes; *change != NULL; change++)
            is_kept &= !tfh_str_eq(name_of(*change), name_of(*setting));
        if (is_kept)
            TFH_PUSH(arena, &settings, *setting);
    }
    for (; *changes != NULL; changes++)
        if (strchr(*changes, '=') != NULL)
            TFH_PUSH(arena, &settings, *changes);
    TFH_PUSH(arena, &settings, NULL);
    return (char *const *)settings.items;
}

static void close_pipe(int *fd)
{
    if (*fd != CLOSED)
        close(*fd);
    *fd = CLOSED;
}

static int open_pipe(int *reader, int *writer)
{
    int ends[2];
    if (pipe(ends) != 0)
        return errno;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    *reader = ends[0];
    *writer = ends[1];
    return 0;
}

static int spawn(struct tfh_arena *arena, struct tfh_process *process, const int theirs[3])
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; fd < 3; fd++)
        if (theirs[fd] != CLOSED)
            posix_spawn_file_actions_adddup2(&actions, theirs[fd], fd);

    /* We ignore these two, and a child would inherit that. */
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    sigaddset(&restored, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    /* In a group of its own, it gets a signal for our group only from us.  But then it could not
     * ask for a password, so at a terminal it stays in ours. */
    bool is_apart = process->takes_signals && !is_in_foreground();
    taker_hears_terminal = !is_apart;
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGDEF | (is_apart ? POSIX_SPAWN_SETPGROUP : 0));

    signal(SIGCHLD, SIG_DFL); /* if our parent left it ignored, there would be no exit status */
    int error = posix_spawnp(
        &process->id, process->arguments[0], &actions, &attributes,
        (char *const *)process->arguments,
        process->environment != NULL ? changed_environment(arena, process->environment) : environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int tfh_process_start(struct tfh_arena *arena, struct tfh_process *process)
{
    int *ours = process->pipes, theirs[3] = {CLOSED, CLOSED, CLOSED};
    memcpy(ours, theirs, sizeof theirs);
    int error = process->has_input ? open_pipe(&theirs[0], &ours[0]) : 0;
    if (error == 0 && process->out != NULL)
        error = open_pipe(&ours[1], &theirs[1]);
    if (error == 0 && process->err != NULL)
        error = open_pipe(&ours[2], &theirs[2]);
    if (error == 0)
        error = spawn(arena, process, theirs);
    if (error == 0 && process->takes_signals) {
        int early_signal = last_signal;
        signal_taker = process->id;
        if (early_signal != 0)
            pass_on(early_signal);
    }
    for (int fd = 0; fd < 3; fd++) {
        close_pipe(&theirs[fd]);
        if (error != 0)
            close_pipe(&ours[fd]);
    }
    return error;
}

int tfh_process_send(struct tfh_process *process, struct tfh_str text)
{
    return tfh_write_all(process->pipes[0], text);
}

static void read_piece(int *fd, struct tfh_buf *into)
{
    ssize_t got = read(*fd, tfh_buf_reserve(into, PIECE), PIECE);
    if (got > 0)
        into->len += (size_t)got;
    else if (got == 0 || errno != EINTR)
        close_pipe(fd);
    tfh_buf_flush(into);
}

bool tfh_process_receive(struct tfh_process *process)
{
    struct pollfd waits[] = {{process->pipes[1], POLLIN}, {process->pipes[2], POLLIN}};
    if (waits[0].fd == CLOSED && waits[1].fd == CLOSED)
        return false;
    if (poll(waits, 2, -1) < 0)
        return errno == EINTR;
    if (waits[0].revents != 0)
        read_piece(&process->pipes[1], process->out);
    if (waits[1].revents != 0)
        read_piece(&process->pipes[2], process->err);
    return true;
}

int tfh_process_finish(struct tfh_process *process)
{
    close_pipe(&process->pipes[0]);
    while (tfh_process_receive(process))
        continue;
    close_pipe(&process->pipes[1]);
    close_pipe(&process->pipes[2]);
    int status = 0;
    pid_t ended;
    while ((ended = waitpid(process->id, &status, 0)) < 0 && errno == EINTR)
        continue;
    if (process->takes_signals)
        signal_taker = 0;
    return ended < 0 ? 1 : WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
