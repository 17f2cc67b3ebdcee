// A device that runs on the CPU all that a GPU runs, but for cuda_module.cu. It takes crews and
// their items in a scrambled order, so that a test fails if the order matters. It is also built as
// a module, in which GRUNDY_GPU_FAULT makes it skip a step.
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <numeric>
#include <random>

#include "engine/cubes/device.hpp"
#include "engine/cubes/machine.hpp"

namespace grundy::cubes {
namespace {

template <class F>
void scrambled(int count, const F& f) {
  static std::minstd_rand random(31);
  if (count == 0) return;
  Pile stride = random() % count, i = random() % count;
  while (std::gcd(stride, count) != 1) ++stride;
  for (int left = count; left > 0; --left, i = (i + stride) % count) f(static_cast<int>(i));
}

struct Crew : PlainCrew {
  const Slab* slab;
  const PageRing* ring;

  template <class F>
  static void each(int n, int m, const F& f) {
    scrambled(n * m, [&](int i) { f(i / m, i % m); });
  }
  Page* take_page() { return ring->take(*this); }
  void give_back(Page* page) { ring->give_back(*this, page); }
  void solve(const Cube* list, int count) {
    Tray tray{};
    scrambled(count, [&](int i) {
      solve_and_bury(*slab, *this, PlainTeam(), tray, list[i], list[i].has_wanted_cells);
    });
  }
};

// As on a GPU, the memory is out of reach but for the device's own functions.
std::map<void*, std::size_t> blocks;

struct Access {
  Access() { allow(PROT_READ | PROT_WRITE); }
  ~Access() { allow(PROT_NONE); }

  static void allow(int rights) {
    for (const auto& [memory, bytes] : blocks) mprotect(memory, bytes, rights);
  }
};

const char* open(int& crews, std::size_t& free_bytes) {
  crews = 7;
  free_bytes = 60'000'000;
  return nullptr;
}

const char* allocate(void*& memory, std::size_t bytes) {
  memory = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  blocks[memory] = bytes;
  return nullptr;
}

void release(void* memory) { munmap(memory, blocks.extract(memory).mapped()); }

const char* start(const Slab& slab, const PageRing& ring, Job job) {
  const Access access;
  const int skipped = std::getenv("GRUNDY_GPU_FAULT") != nullptr ? 301 : -1;
  std::vector<Crew> crews;
  crews.reserve(slab.crews);
  for (int number = 0; number < slab.crews; ++number) crews.push_back({{number}, &slab, &ring});
  // Each crew in turn gets as far ahead as it may.
  std::vector<int> times(slab.crews, job.first);
  while (std::ranges::min(times) < job.end) {
    scrambled(slab.crews, [&](int i) {
      const int before = times[(i + slab.crews - 1) % slab.crews];
      for (int& time = times[i]; time <= before && time < job.end; ++time) {
        if (time != skipped) work(slab, crews[i], job.kind, time);
      }
    });
  }
  return nullptr;
}

const char* copy(void* to, const void* from, std::size_t bytes) {
  const Access access;
  std::memcpy(to, from, bytes);
  return nullptr;
}

const char* gather(Page* to, Page* const* pages, int count) {
  const Access access;
  for (int i = 0; i < count; ++i) to[i] = *pages[i];
  return nullptr;
}

}  // namespace

extern "C" const Device grundy_device{open, allocate, release, start, copy, gather};

}  // namespace grundy::cubes
