/*
 * Loaded before the C library, this moves the time of day AHEAD seconds on. Timers keep their lengths, and a file that is
 * written after START_MS has the moved time. libfaketime deadlocks with jemalloc, and so in rustc.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* A look-up that succeeds allocates nothing, so an allocator may ask for the time while it starts. */
#define REAL(name) ({ static __typeof__(name) *real; real ? real : (real = dlsym(RTLD_NEXT, #name)); })
#define IS_MOVED(seconds) ((seconds) > START_MS / 1000 + AHEAD / 2)

int clock_gettime(clockid_t clock, struct timespec *now) {
  int result = REAL(clock_gettime)(clock, now);
  if (result == 0 && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) now->tv_sec += AHEAD;
  return result;
}

int timespec_get(struct timespec *now, int base) { return clock_gettime(CLOCK_REALTIME, now) == 0 ? base : 0; }

int gettimeofday(struct timeval *now, void *zone) {
  int result = REAL(gettimeofday)(now, zone);
  if (result == 0 && now) now->tv_sec += AHEAD;
  return result;
}

time_t time(time_t *place) {
  time_t now = REAL(time)(0) + AHEAD;
  return place ? (*place = now) : now;
}

/* The kernel waits by the real clock. A length, or a time since boot, is too small to count as moved. */
#define DEADLINE (until && IS_MOVED(until->tv_sec) ? &(struct timespec){until->tv_sec - AHEAD, until->tv_nsec} : until)
#define WAIT(name, parameters, arguments) int name parameters { return REAL(name) arguments; }
typedef const struct timespec *Until;

WAIT(pthread_cond_timedwait, (pthread_cond_t *a, pthread_mutex_t *b, Until until), (a, b, DEADLINE))
WAIT(pthread_cond_clockwait, (pthread_cond_t *a, pthread_mutex_t *b, clockid_t c, Until until), (a, b, c, DEADLINE))
WAIT(pthread_mutex_timedlock, (pthread_mutex_t *a, Until until), (a, DEADLINE))
WAIT(pthread_rwlock_timedrdlock, (pthread_rwlock_t *a, Until until), (a, DEADLINE))
WAIT(pthread_rwlock_timedwrlock, (pthread_rwlock_t *a, Until until), (a, DEADLINE))
WAIT(sem_timedwait, (sem_t *a, Until until), (a, DEADLINE))
WAIT(clock_nanosleep, (clockid_t a, int b, Until until, struct timespec *c), (a, b, DEADLINE, c))

/* Older files keep their times, or build tools would compile everything again. */
#define MOVE(t) if (!IS_MOVED(t.tv_sec) && t.tv_sec * 1000 + t.tv_nsec / 1000000 >= START_MS) t.tv_sec += AHEAD

/* Node and Rust ask for a file's times this way, and C++ waits for a future. */
long syscall(long number, ...) {
  long a[6];
  va_list rest;
  va_start(rest, number);
  for (int i = 0; i < 6; i++) a[i] = va_arg(rest, long);
  va_end(rest);
  Until until = number == SYS_futex && (a[1] & FUTEX_CLOCK_REALTIME) ? (Until)a[3] : 0;
  long result = REAL(syscall)(number, a[0], a[1], a[2], until ? (long)DEADLINE : a[3], a[4], a[5]);
  if (result == 0 && number == SYS_statx) {
    struct statx *file = (struct statx *)a[4];
    MOVE(file->stx_atime); MOVE(file->stx_btime); MOVE(file->stx_ctime); MOVE(file->stx_mtime);
  }
  return result;
}

int statx(int folder, const char *path, int flags, unsigned mask, struct statx *file) {
  return syscall(SYS_statx, folder, path, flags, mask, file);
}

static int moved_stat(int folder, const char *path, void *place, int flags) {
  struct stat *file = place;
  int result = REAL(fstatat)(folder, path, file, flags);
  if (result == 0) { MOVE(file->st_atim); MOVE(file->st_ctim); MOVE(file->st_mtim); }
  return result;
}

/* Each has a name for large files, and two more for programs that were built with an older C library. */
#define STAT(name, old_name, call, ...) \
  int name(__VA_ARGS__) { return call; } \
  int old_name(int version, __VA_ARGS__) { return call; }
#define STATS(size) \
  STAT(stat##size, __xstat##size, moved_stat(AT_FDCWD, path, file, 0), const char *path, struct stat##size *file) \
  STAT(lstat##size, __lxstat##size, moved_stat(AT_FDCWD, path, file, AT_SYMLINK_NOFOLLOW), const char *path, struct stat##size *file) \
  STAT(fstat##size, __fxstat##size, moved_stat(open, "", file, AT_EMPTY_PATH), int open, struct stat##size *file) \
  STAT(fstatat##size, __fxstatat##size, moved_stat(folder, path, file, flags), int folder, const char *path, struct stat##size *file, int flags)
STATS()
STATS(64)
