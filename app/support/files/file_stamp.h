/* What the system says of a file, which changes whenever its contents do. */
#ifndef APP_SUPPORT_FILES_FILE_STAMP_H
#define APP_SUPPORT_FILES_FILE_STAMP_H

#include <stdint.h>
#include <sys/stat.h>

/* The times are in nanoseconds. No program can set `changed` back. */
typedef struct file_stamp {
    uint64_t bytes, inode, modified, changed;
} file_stamp;

static inline uint64_t nanoseconds_of(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static inline file_stamp stamp_of(const struct stat *facts) {
#ifdef __APPLE__
    struct timespec times[] = {facts->st_mtimespec, facts->st_ctimespec};
#else
    struct timespec times[] = {facts->st_mtim, facts->st_ctim};
#endif
    return (file_stamp){(uint64_t)facts->st_size, facts->st_ino, nanoseconds_of(times[0]), nanoseconds_of(times[1])};
}

#endif
