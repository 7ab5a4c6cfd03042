#include "commands/play/last_game.h"

#include "support/files/file_name.h"
#include "support/files/files.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

fpl_status pick_save_path(buffer *path, fpl_error *error) {
    add_user_folder(path, USER_STATE);
    if (make_folders(path->data, error) != FPL_OK) return error->status;

    char stamp[32] = "game";
    time_t now = time(NULL);
    struct tm local;
    if (localtime_r(&now, &local)) strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", &local);
    buffer_printf(path, "/%s-%ld.pgn", stamp, (long)getpid());
    return FPL_OK;
}

void link_last_game(const char *path) {
    buffer link = {0};
    buffer twin = {0};
    fpl_error error;
    char *target = file_has_content(path) ? realpath(path, NULL) : NULL;
    add_user_folder(&link, USER_STATE);
    if (target) buffer_printf(&twin, "%s%s", link.data, strrchr(target, '/'));
    if (target && !is_same_file(target, twin.data) && make_folders(link.data, &error) == FPL_OK) {
        buffer_add(&link, "/last");
        unlink(link.data);
        (void)!symlink(target, link.data);
    }
    free(target);
    buffer_free(&link);
    buffer_free(&twin);
}

static bool is_later(struct timespec one, struct timespec other) {
    return one.tv_sec != other.tv_sec ? one.tv_sec > other.tv_sec : one.tv_nsec > other.tv_nsec;
}

char *find_last_game(void) {
    buffer path = {0};
    add_user_folder(&path, USER_STATE);
    size_t folder_length = path.length;
    DIR *folder = opendir(path.data);
    char *found = NULL;
    struct timespec latest = {0};
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        path.length = folder_length;
        buffer_printf(&path, "/%s", entry->d_name);
        struct stat facts;
        if (lstat(path.data, &facts) != 0 || !(S_ISLNK(facts.st_mode) || has_ending(path.data, ".pgn")) ||
            !is_later(facts.st_mtim, latest) || !file_has_content(path.data))
            continue;
        free(found);
        found = S_ISLNK(facts.st_mode) ? realpath(path.data, NULL) : copy_text(path.data);
        latest = facts.st_mtim;
    }
    if (folder) closedir(folder);
    buffer_free(&path);
    return found;
}
