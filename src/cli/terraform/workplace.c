/* workplace.c - lock module folders, and lay overrides that cannot outlive us. */
#include "cli/terraform/workplace.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/process.h"
#include "report/escape.h"

#define SCRATCH_PREFIX "tfhush-plan-"
/* Terraform's error shows only this name, so the name says what to do. */
#define GUARD_NAME TFH_RUNNING_PREFIX "remove_me_and_the_override_too.tf"
#define MOST_OPEN_FILES 10240
/* So high that a later process with our id is unlikely to have it open. */
#define FIRST_DESCRIPTOR 100
#define RETRY_NS 50000000

static void close_all(struct tfh_descriptors *descriptors)
{
    TFH_EACH (fd, *descriptors)
        close(*fd);
    descriptors->len = 0;
}

static bool fail(const struct tfh_workplace *place, const char *summary, struct tfh_str path)
{
    tfh_fail(place->cli->diags, summary, "\"%s\": %s.", path.ptr, tfh_file_error(errno));
    return false;
}

struct claim {
    struct tfh_str folder;
    bool is_exclusive;
};
struct claims TFH_VEC(struct claim);

enum attempt {
    LOCKED,
    BUSY,
    FAILED
};

/* Some network file systems cannot lock a folder.  There, a live override is the only sign. */
static enum attempt try_lock(struct tfh_workplace *place, struct tfh_descriptors *locks,
                             struct claim claim)
{
    struct tfh_arena *arena = place->cli->arena;
    int fd = open(claim.folder.ptr, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return FAILED;
    TFH_PUSH(arena, locks, fd);
    if (flock(fd, (claim.is_exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0) {
        struct stat link, target;
        if (errno == EWOULDBLOCK ||
            (fstatat(fd, TFH_RUNNING_OVERRIDE_NAME, &link, AT_SYMLINK_NOFOLLOW) == 0 &&
             S_ISLNK(link.st_mode) && fstatat(fd, TFH_RUNNING_OVERRIDE_NAME, &target, 0) == 0))
            return BUSY;
    }
    /* No living run has a file here, so these are a killed run's. */
    unlinkat(fd, TFH_RUNNING_OVERRIDE_NAME, 0);
    unlinkat(fd, GUARD_NAME, 0);
    return LOCKED;
}

/* All at once or none, so that two runs never wait for each other. */
static bool lock_all(struct tfh_workplace *place, struct tfh_descriptors *locks,
                     struct claims claims)
{
    for (bool has_told = false; tfh_signal_caught() == 0; has_told = true) {
        enum attempt attempt = LOCKED;
        size_t i = 0;
        while (i < claims.len && (attempt = try_lock(place, locks, claims.items[i])) == LOCKED)
            i++;
        if (attempt != BUSY)
            return attempt == LOCKED || fail(place, "Cannot open a folder", claims.items[i].folder);
        close_all(locks);
        if (!has_told) {
            tfh_buf_text(place->cli->err, "Waiting for another tfhush that plans with \"");
            tfh_escape_terminal(place->cli->err, claims.items[i].folder);
            tfh_buf_text(place->cli->err, "\".\n");
            tfh_buf_flush(place->cli->err);
        }
        nanosleep(&(struct timespec){0, RETRY_NS + getpid() % 1000 * 1000L}, NULL);
    }
    return false;
}

static void remove_scratch(struct tfh_arena *arena, struct tfh_str folder)
{
    struct tfh_folder listing = {0};
    tfh_disk.list(&tfh_disk, arena, folder.ptr, &listing);
    TFH_EACH (entry, listing)
        unlink(tfh_filename_join(arena, folder, entry->name).ptr);
    rmdir(folder.ptr);
}

/* Each run holds a lock on its scratch folder, so one without belongs to a run that was killed. */
static void sweep_scratch(struct tfh_arena *arena, struct tfh_str top)
{
    struct tfh_folder listing = {0};
    tfh_disk.list(&tfh_disk, arena, top.ptr, &listing);
    TFH_EACH (entry, listing) {
        if (!tfh_str_starts(entry->name, TFH_STR(SCRATCH_PREFIX)) ||
            entry->name.len != strlen(SCRATCH_PREFIX "XXXXXX"))
            continue;
        struct tfh_str folder = tfh_filename_join(arena, top, entry->name);
        int fd = open(folder.ptr, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        struct stat info;
        if (fd >= 0 && fstat(fd, &info) == 0 && info.st_uid == geteuid() &&
            flock(fd, LOCK_EX | LOCK_NB) == 0)
            remove_scratch(arena, folder);
        if (fd >= 0)
            close(fd);
    }
}

static bool make_scratch(struct tfh_workplace *place)
{
    struct tfh_arena *arena = place->cli->arena;
    const char *chosen = getenv("TMPDIR");
    struct tfh_str top = tfh_filename_absolute(
        &tfh_disk, arena, tfh_str_of(chosen != NULL && *chosen != '\0' ? chosen : "/tmp"));
    sweep_scratch(arena, top);
    /* Another run may sweep it away before we have locked it. */
    for (;;) {
        struct tfh_str folder = tfh_filename_join(arena, top, TFH_STR(SCRATCH_PREFIX "XXXXXX"));
        if (mkdtemp((char *)folder.ptr) == NULL)
            return fail(place, "Cannot make a temporary folder", top);
        int fd = open(folder.ptr, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (fd >= 0) {
            TFH_PUSH(arena, &place->run_locks, fd);
            flock(fd, LOCK_EX);
        }
        if (access(folder.ptr, F_OK) == 0) {
            place->scratch = folder;
            return true;
        }
    }
}

bool tfh_workplace_open(struct tfh_workplace *place, struct tfh_str root)
{
    /* Each module's lock is an open file, and macOS starts with room for 256. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < MOST_OPEN_FILES) {
        limit.rlim_cur = limit.rlim_max < MOST_OPEN_FILES ? limit.rlim_max : MOST_OPEN_FILES;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
    place->root = tfh_disk.info(&tfh_disk, place->cli->arena, root.ptr).id;
    return lock_all(place, &place->run_locks, (struct claims){&(struct claim){root, true}, 1}) &&
           make_scratch(place);
}

/* A descriptor of a file that has no name, or -1. */
static int hold_text(struct tfh_workplace *place, struct tfh_str text, int duplication)
{
    struct tfh_arena *arena = place->cli->arena;
    const char *name = tfh_filename_join(arena, place->scratch, TFH_STR("override")).ptr;
    int low = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (low < 0)
        return -1;
    unlink(name);
    int error = tfh_write_all(low, text);
    int fd = error == 0 ? fcntl(low, duplication, FIRST_DESCRIPTOR) : -1;
    error = error == 0 && fd < 0 ? errno : error;
    close(low);
    errno = error;
    if (fd >= 0)
        TFH_PUSH(arena, &place->override_texts, fd);
    return fd;
}

static bool lay_link(struct tfh_workplace *place, struct tfh_str target, struct tfh_str path)
{
    if (symlink(target.ptr, path.ptr) != 0)
        return false;
    TFH_PUSH(place->cli->arena, &place->overrides, path);
    return true;
}

/* Without /proc, the override is a plain file.  Beside it goes a link to an empty file that only
 * our child can open. */
static bool lay_with_guard(struct tfh_workplace *place, const struct tfh_override_file *file)
{
    struct tfh_arena *arena = place->cli->arena;
    int fd = hold_text(place, TFH_STR(""), F_DUPFD);
    struct tfh_str guard =
        tfh_filename_join(arena, tfh_filename_folder(arena, file->path), TFH_STR(GUARD_NAME));
    if (fd < 0 || !lay_link(place, tfh_format(arena, "/dev/fd/%d", fd), guard))
        return false;
    errno = tfh_file_write(arena, file->path.ptr, file->text, 0600);
    if (errno != 0)
        return false;
    TFH_PUSH(arena, &place->overrides, file->path);
    return true;
}

static bool lay_override(struct tfh_workplace *place, const struct tfh_override_file *file)
{
    struct tfh_arena *arena = place->cli->arena;
    struct tfh_str self = tfh_disk.real_name(&tfh_disk, arena, "/proc/self/fd");
    if (tfh_file_kind(&tfh_disk, arena, self.ptr) != TFH_FILE_FOLDER)
        return lay_with_guard(place, file);
    int fd = hold_text(place, file->text, F_DUPFD_CLOEXEC);
    return fd >= 0 && lay_link(place, tfh_format(arena, "%s/%d", self.ptr, fd), file->path);
}

/* Each folder once, and not the root, which we hold already. */
static struct claims claims_on(const struct tfh_workplace *place, const struct tfh_project *project,
                               struct tfh_override_files files)
{
    struct tfh_arena *arena = place->cli->arena;
    struct claims wanted = {0}, distinct = {0};
    TFH_EACH (file, files)
        TFH_PUSH(arena, &wanted, (struct claim){tfh_filename_folder(arena, file->path), true});
    for (size_t i = 0; project != NULL && i < project->modules.len; i++)
        TFH_PUSH(arena, &wanted, (struct claim){project->modules.items[i]->folder, false});
    struct tfh_table seen = {0};
    tfh_table_add(arena, &seen, TFH_KEY(place->root), place);
    TFH_EACH (claim, wanted) {
        struct tfh_folder_id id = tfh_disk.info(&tfh_disk, arena, claim->folder.ptr).id;
        if (id.node != 0 &&
            tfh_table_add(arena, &seen, tfh_str_copy(arena, TFH_KEY(id)), place) == NULL)
            TFH_PUSH(arena, &distinct, *claim);
    }
    return distinct;
}

bool tfh_workplace_prepare(struct tfh_workplace *place, const struct tfh_project *project,
                           struct tfh_override_files files)
{
    if (!lock_all(place, &place->module_locks, claims_on(place, project, files)))
        return false;
    TFH_EACH (file, files)
        if (!lay_override(place, file))
            return fail(place, "Cannot write an override file", file->path);
    return true;
}

/* Last first, so that a guard outlasts its override. */
void tfh_workplace_restore(struct tfh_workplace *place)
{
    while (place->overrides.len > 0) {
        struct tfh_str path = place->overrides.items[--place->overrides.len];
        if (unlink(path.ptr) != 0 && errno != ENOENT)
            fail(place, "Cannot remove an override file", path);
    }
    close_all(&place->override_texts);
    close_all(&place->module_locks);
}

void tfh_workplace_close(struct tfh_workplace *place)
{
    tfh_workplace_restore(place);
    if (place->scratch.len > 0)
        remove_scratch(place->cli->arena, place->scratch);
    close_all(&place->run_locks);
}
