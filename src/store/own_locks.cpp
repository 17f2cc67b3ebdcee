#include "store/own_locks.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sqlite3.h>
#include <sys/stat.h>

#include <array>
#include <atomic>
#include <map>
#include <mutex>

namespace grundy {
namespace {

std::atomic<int> calls_in_progress = 0;
thread_local int calls_of_this_thread = 0;

// It stays open, because closing any descriptor of a file drops all the process's locks on it.
int lasting_descriptor(const std::string& path) {
  static std::mutex opening;
  static std::map<std::pair<dev_t, ino_t>, int> descriptors;
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) return -1;
  const std::lock_guard lock(opening);
  const auto [known, is_new] = descriptors.try_emplace({file.st_dev, file.st_ino});
  if (is_new) known->second = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  return known->second;
}

// SQLite's mutexes for the whole process, in the order in which it nests them. A child would
// inherit one that another thread holds at the fork, and wait for ever. So the thread that forks
// holds them.
constexpr std::array sqlite_mutexes{SQLITE_MUTEX_STATIC_OPEN, SQLITE_MUTEX_STATIC_PRNG,
                                    SQLITE_MUTEX_STATIC_VFS1, SQLITE_MUTEX_STATIC_MAIN,
                                    SQLITE_MUTEX_STATIC_LRU,  SQLITE_MUTEX_STATIC_PMEM,
                                    SQLITE_MUTEX_STATIC_MEM};

void before_fork() {
  for (const int mutex : sqlite_mutexes) sqlite3_mutex_enter(sqlite3_mutex_alloc(mutex));
}

void after_fork() {
  for (const int mutex : sqlite_mutexes) sqlite3_mutex_leave(sqlite3_mutex_alloc(mutex));
}

void after_fork_in_child() {
  after_fork();
  calls_in_progress = calls_of_this_thread;
}

}  // namespace

CallInProgress::CallInProgress() {
  [[maybe_unused]] static const int once =
      pthread_atfork(before_fork, after_fork, after_fork_in_child);
  ++calls_in_progress;
  ++calls_of_this_thread;
}

CallInProgress::~CallInProgress() {
  --calls_in_progress;
  --calls_of_this_thread;
}

bool can_only_be_locked_here(const std::string& path) {
  struct flock whole_file{};
  whole_file.l_type = F_WRLCK;
  return calls_in_progress == 1 && fcntl(lasting_descriptor(path), F_GETLK, &whole_file) == 0 &&
         whole_file.l_type == F_UNLCK;
}

}  // namespace grundy
