// A device that runs on the CPU all that a GPU runs, but for cuda_module.cu. It takes crews and
// their items in a scrambled order, so that a test fails if the order matters. It is also built as
// a module, in which GRUNDY_GPU_FAULT makes it skip a step.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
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
    scrambled(count, [&](int i) { solve_alone(*slab, *this, list[i]); });
  }
};

constexpr std::align_val_t alignment{alignof(Face)};

const char* open(int& crews, std::size_t& free_bytes) {
  crews = 7;
  free_bytes = 60'000'000;
  return nullptr;
}

const char* allocate(void*& memory, std::size_t bytes) {
  memory = std::memset(operator new(bytes, alignment), 0, bytes);
  return nullptr;
}

void release(void* memory) { operator delete(memory, alignment); }

void fetch(const void* /*memory*/, std::size_t /*bytes*/) {}

const char* start(const Slab& slab, const PageRing& ring, Job job) {
  const int skipped = std::getenv("GRUNDY_GPU_FAULT") != nullptr ? 301 : -1;
  std::vector<Crew> crews;
  crews.reserve(slab.crews);
  for (int number = 0; number < slab.crews; ++number) crews.push_back({{number}, &slab, &ring});
  for (int time = job.first; time < job.end; ++time) {
    if (time != skipped)
      scrambled(slab.crews, [&](int i) { work(slab, crews[i], job.kind, time); });
  }
  return nullptr;
}

const char* read(void* to, const void* from, std::size_t bytes) {
  std::memcpy(to, from, bytes);
  return nullptr;
}

}  // namespace

extern "C" const Device grundy_device{open, allocate, release, fetch, start, read};

}  // namespace grundy::cubes
