/* git.c - the git commands that we run, and what their failures mean. */
#include "base/git.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/process.h"

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct git_command {
    struct tfh_process process;
    struct tfh_buf out, err;
    int error; /* why it did not start */
};

/* One `git cat-file`, which starts with the first read and serves them all. */
struct tfh_git_reader {
    pthread_mutex_t lock;
    struct tfh_arena *arena;
    struct git_command *command;
    struct tfh_str end_name, end_line;
};

static struct git_command *start(struct tfh_arena *arena, const char *folder,
                                 const char *const *arguments)
{
    /* A hook gets these for its own folder, and they would mislead git in any other. */
    static const char *const environment[] = {"GIT_DIR",   "GIT_WORK_TREE", "GIT_INDEX_FILE",
                                              "GIT_FLUSH", "LC_ALL=C",      NULL};
    struct TFH_VEC(const char *) all = {0};
    const char *const first[] = {"git", "-C", folder};
    for (size_t i = 0; i < TFH_COUNT(first); i++)
        TFH_PUSH(arena, &all, first[i]);
    do
        TFH_PUSH(arena, &all, *arguments);
    while (*arguments++ != NULL);

    struct git_command *command = TFH_NEW(arena, struct git_command);
    command->out.arena = command->err.arena = arena;
    command->process = (struct tfh_process){all.items, environment, &command->out, &command->err,
                                            .has_input = true};
    command->error = tfh_process_start(arena, &command->process);
    return command;
}

static bool succeeds(struct git_command *command)
{
    return command->error == 0 && tfh_process_finish(&command->process) == 0;
}

/* Empty if it fails. */
static struct tfh_str answer(const struct tfh_git *git, const char *const *arguments)
{
    struct git_command *command = start(git->arena, git->root.ptr, arguments);
    bool is_well = succeeds(command);
    return tfh_str_copy(git->arena,
                        is_well ? tfh_str_trim(tfh_buf_str(&command->out)) : TFH_STR(""));
}

TFH_PRINTF(3, 4)
static void fail(const struct tfh_git *git, const char *summary, const char *detail, ...)
{
    va_list args;
    va_start(args, detail);
    *git->failure = (struct tfh_git_failure){summary, tfh_vformat(git->arena, detail, args)};
    va_end(args);
}

static void report(const struct tfh_git *git, struct git_command *command)
{
    struct tfh_str words = tfh_str_trim(tfh_buf_str(&command->err));
    if (command->error != 0)
        fail(git, "Cannot run git", "%s. Install git, and have it in PATH.",
             command->error == ENOENT ? "It was not found" : tfh_file_error(command->error));
    else if (tfh_str_starts(words, TFH_STR("fatal: not a git repository (or any")))
        fail(git, "Not in a git repository",
             "\"%s\" has no history to compare with. Run this in a clone, with its .git folder.",
             git->root.ptr);
    else
        fail(git, "Git failed", "In \"%s\", git says:\n%.*s", git->root.ptr, TFH_ARG(words));
}

struct tfh_git *tfh_git_open(struct tfh_arena *arena, const char *folder,
                             struct tfh_git_failure *failure)
{
    struct tfh_git *git = TFH_NEW(arena, struct tfh_git);
    *git = (struct tfh_git){arena, tfh_str_of(folder), .failure = failure};
    struct git_command *command =
        start(arena, folder, ARGUMENTS("rev-parse", "--is-shallow-repository", "--show-toplevel"));
    if (!succeeds(command)) {
        report(git, command);
        return NULL;
    }
    struct tfh_str lines = tfh_buf_str(&command->out);
    git->is_shallow = tfh_str_is(tfh_str_cut(&lines, '\n'), "true");
    lines.len -= lines.len > 0;
    git->root = tfh_disk.real_name(&tfh_disk, arena, tfh_cstr(arena, lines));
    git->reader = TFH_NEW(arena, struct tfh_git_reader);
    git->reader->arena = tfh_arena_child(arena);
    pthread_mutex_init(&git->reader->lock, NULL);
    return git;
}

void tfh_git_close(struct tfh_git *git)
{
    if (git->reader->command != NULL)
        succeeds(git->reader->command);
    pthread_mutex_destroy(&git->reader->lock);
}

static struct tfh_str commit_named(const struct tfh_git *git, const char *prefix, const char *name)
{
    if (name[0] == '-' || name[0] == '^' || name[0] == '\0')
        return TFH_STR("");
    const char *commit = tfh_format(git->arena, "%s%s^{commit}", prefix, name).ptr;
    return answer(git, ARGUMENTS("rev-parse", "--quiet", "--verify", commit));
}

static void report_shallow(const struct tfh_git *git, const char *lacking, const char *revision)
{
    fail(git, "Clone is too shallow",
         "This shallow clone lacks %s\"%s\". Fetch the whole history: \"fetch-depth: 0\" for "
         "actions/checkout, \"GIT_DEPTH: 0\" on GitLab, or\n"
         "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'",
         lacking, revision);
}

static void report_unknown(const struct tfh_git *git, const char *revision)
{
    if (commit_named(git, "origin/", revision).len > 0)
        fail(git, "Unknown revision", "There is no \"%s\" here. Did you mean \"origin/%s\"?",
             revision, revision);
    else if (git->is_shallow)
        report_shallow(git, "", revision);
    else
        fail(git, "Unknown revision",
             "Git knows no commit, branch or tag \"%s\" here. \"git branch --all\" lists the "
             "branches, and \"git fetch\" brings new ones.",
             revision);
}

struct tfh_str tfh_git_base(struct tfh_git *git, const char *revision)
{
    struct tfh_str commit = commit_named(git, "", revision);
    if (strcmp(revision, "HEAD") == 0 && commit.len == 0)
        commit = answer(git, ARGUMENTS("hash-object", "-t", "tree", "--stdin"));
    if (commit.len == 0)
        report_unknown(git, revision);
    if (commit.len == 0 || strcmp(revision, "HEAD") == 0)
        return commit;

    struct tfh_str name = answer(git, ARGUMENTS("rev-parse", "--symbolic-full-name", revision));
    if (!tfh_str_starts(name, TFH_STR("refs/heads/")) &&
        !tfh_str_starts(name, TFH_STR("refs/remotes/")))
        return commit;
    struct tfh_str base = answer(git, ARGUMENTS("merge-base", commit.ptr, "HEAD"));
    if (base.len == 0 && git->is_shallow)
        report_shallow(git, "the commit where HEAD left ", revision);
    else if (base.len == 0)
        fail(git, "No merge base",
             "HEAD and \"%s\" have no commit in common. To compare with its last commit, name "
             "that: %s",
             revision, commit.ptr);
    return base;
}

static enum tfh_git_kind kind_of_mode(struct tfh_str mode)
{
    if (tfh_str_ends(mode, TFH_STR("120000")))
        return TFH_GIT_LINK;
    if (tfh_str_ends(mode, TFH_STR("160000")))
        return TFH_GIT_SUBMODULE;
    return tfh_str_ends(mode, TFH_STR("000000")) ? TFH_GIT_NOTHING : TFH_GIT_FILE;
}

/* Each record is ":old-mode new-mode old-id new-id status", NUL, the path, NUL. */
static void read_differences(const struct tfh_git *git, struct tfh_str records,
                             struct tfh_git_changes *changes)
{
    while (records.len > 0) {
        struct tfh_str fields = tfh_str_cut(&records, '\0');
        struct tfh_git_change change = {tfh_str_cut(&records, '\0')};
        change.old = kind_of_mode(tfh_str_cut(&fields, ' '));
        bool is_file_now = kind_of_mode(tfh_str_cut(&fields, ' ')) == TFH_GIT_FILE;
        change.object = tfh_str_cut(&fields, ' ');
        /* What a sparse checkout leaves out must not look deleted. */
        const char *path = tfh_filename_join(git->arena, git->root, change.path).ptr;
        if (!is_file_now || tfh_file_kind(&tfh_disk, git->arena, path) != TFH_FILE_MISSING)
            TFH_PUSH(git->arena, changes, change);
    }
}

bool tfh_git_changes(struct tfh_git *git, struct tfh_str commit, struct tfh_git_changes *changes)
{
    struct tfh_arena *arena = git->arena;
    const char *data_folder = tfh_disk.variable("TF_DATA_DIR");
    struct tfh_str data_name = tfh_filename_base(
        tfh_filename_clean(arena, tfh_str_of(data_folder != NULL ? data_folder : "")));
    /* Each of the two walks the whole tree, so they run side by side. */
    struct git_command *commands[] = {
        start(arena, git->root.ptr,
              ARGUMENTS("-c", "diff.autoRefreshIndex=true", "diff", "--raw", "-z", "--no-abbrev",
                        "--no-renames", "--ignore-submodules=none", tfh_cstr(arena, commit), "--")),
        start(arena, git->root.ptr,
              ARGUMENTS("ls-files", "-z", "--others", "--exclude-standard", "-x", ".terraform",
                        "-x", ".terraform.lock.hcl", "-x", data_name.ptr))};
    bool is_well = true;
    for (size_t i = 0; i < TFH_COUNT(commands); i++) {
        if (!succeeds(commands[i])) {
            report(git, commands[i]);
            is_well = false;
        }
    }
    if (!is_well)
        return false;
    read_differences(git, tfh_buf_str(&commands[0]->out), changes);
    for (struct tfh_str names = tfh_buf_str(&commands[1]->out); names.len > 0;)
        TFH_PUSH(arena, changes,
                 (struct tfh_git_change){tfh_filename_clean(arena, tfh_str_cut(&names, '\0'))});
    return true;
}

/* Git states a file's size from before its filters.  So each request is followed by one for a name
 * that no file can hold beforehand, and git's answer to that marks the end. */
static void start_reader(const struct tfh_git *git)
{
    struct tfh_git_reader *reader = git->reader;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    reader->end_name = tfh_format(reader->arena, "end.%ld.%lld.%ld", (long)getpid(),
                                  (long long)now.tv_sec, now.tv_nsec);
    reader->end_line = tfh_format(reader->arena, "\n%s missing\n", reader->end_name.ptr);
    reader->command =
        start(reader->arena, git->root.ptr, ARGUMENTS("cat-file", "--batch", "--filters"));
}

static int read_object(struct tfh_git_reader *reader, const struct tfh_git_change *change,
                       size_t limit, struct tfh_buf *into)
{
    struct git_command *command = reader->command;
    struct tfh_str request =
        tfh_format(into->arena, "%.*s %.*s\n%s\n", TFH_ARG(change->object),
                   (int)strcspn(change->path.ptr, "\n"), change->path.ptr, reader->end_name.ptr);
    command->out.len = command->err.len = 0;
    if (command->error != 0 || tfh_process_send(&command->process, request) != 0)
        return EIO;
    while (!tfh_str_ends(tfh_buf_str(&command->out), reader->end_line))
        if (!tfh_process_receive(&command->process))
            return EIO;
    struct tfh_str text = {command->out.ptr, command->out.len - reader->end_line.len};
    if (tfh_str_find(tfh_str_cut(&text, '\n'), TFH_STR(" blob ")) == TFH_NOT_FOUND)
        return EIO;
    if (text.len > limit)
        return EFBIG;
    tfh_buf_add(into, text);
    return 0;
}

int tfh_git_read(struct tfh_git *git, const struct tfh_git_change *change, size_t limit,
                 struct tfh_buf *into)
{
    pthread_mutex_lock(&git->reader->lock);
    if (git->reader->command == NULL)
        start_reader(git);
    int error = read_object(git->reader, change, limit, into);
    pthread_mutex_unlock(&git->reader->lock);
    return error;
}
