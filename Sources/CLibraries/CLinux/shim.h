// What Swift's Glibc module leaves out.
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <unistd.h>

static const int openUnnamedFile = __O_TMPFILE;
static const int linkByDescriptor = 0x1000;  // AT_EMPTY_PATH

// The processors that this process may run on, which a container or taskset can make fewer than the machine's.
static inline int usableProcessorCount(void) {
  unsigned long mask[16] = {0};
  int count = 0;
  syscall(SYS_sched_getaffinity, 0, sizeof mask, mask);
  for (int word = 0; word < 16; word++) count += __builtin_popcountl(mask[word]);
  return count > 0 ? count : 1;
}

// A length of 0 stands for every byte from the start on.
static inline bool isFolderLockedElsewhere(int folder, long start, long length) {
  const int getLock = 36;  // F_OFD_GETLK
  struct flock lock = {.l_type = F_WRLCK, .l_start = start, .l_len = length};
  return fcntl(folder, getLock, &lock) == 0 && lock.l_type != F_UNLCK;
}

// A lock that leaves no file behind. A folder takes only shared locks, so this takes one and then asks whether anyone
// else has it too. On a file system without locks it succeeds.
static inline bool lockFolderByte(int folder, long byte) {
  const int setLock = 37;  // F_OFD_SETLK
  struct flock lock = {.l_type = F_RDLCK, .l_start = byte, .l_len = 1};
  return fcntl(folder, setLock, &lock) != 0 || !isFolderLockedElsewhere(folder, byte, 1);
}

// The kernel refuses a read lease on a file that any process has open for writing. The caller must ignore SIGIO.
static inline bool isOpenForWriting(const char *path) {
  const int setLease = 1024;
  int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  bool isRefused = file >= 0 && fcntl(file, setLease, F_RDLCK) != 0 && errno == EAGAIN;
  if (file >= 0) close(file);
  return isRefused;
}
