// The device of the value sweep, in CUDA. A crew is a block of threads, one on each multiprocessor,
// and a thread solves one cube at a time.
#include <cooperative_groups.h>

#include "engine/cubes/device.hpp"

namespace grundy::cubes {
namespace {

// With more, a thread would lack the registers to hold a cube's columns and diagonals.
constexpr int crew_threads = 384;

struct Crew {
  const Slab& slab;
  const PageRing& ring;
  int number;
  int &leads, &cubes;

  template <class F>
  GRUNDY_PORTABLE void each(int n, int m, const F& f) {
    for (int i = threadIdx.x; i < n * m; i += crew_threads)
      f(n == 1 ? 0 : i / m, n == 1 ? i : i % m);
    __syncthreads();
  }
  template <class T>
  GRUNDY_PORTABLE T add(T& count, T more) {
    return atomicAdd(&count, more);
  }
  GRUNDY_PORTABLE Bits clear(Bits& word, Bits bits) { return atomicAnd(&word, ~bits) & ~bits; }
  GRUNDY_PORTABLE Page* take_page() { return ring.take(*this); }
  GRUNDY_PORTABLE void give_back(Page* page) { ring.give_back(*this, page); }
  GRUNDY_PORTABLE void solve(const Cube* list, int count) {
    each(1, count, [&](int, int i) { solve_alone(slab, *this, list[i]); });
  }
};

__global__ void __launch_bounds__(crew_threads, 1)
    run_job(const __grid_constant__ Slab slab, const __grid_constant__ PageRing ring, Job job) {
  __shared__ int leads, cubes;
  Crew crew{slab, ring, static_cast<int>(blockIdx.x), leads, cubes};
  for (int time = job.first; time < job.end; ++time) {
    work(slab, crew, job.kind, time);
    cooperative_groups::this_grid().sync();
  }
}

__global__ void gather_faces(Page* to, Page* const* pages) {
  to[blockIdx.x].faces[threadIdx.y][threadIdx.x] = pages[blockIdx.x]->faces[threadIdx.y][threadIdx.x];
}

const char* reason(cudaError_t error) {
  return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
}

const char* open(int& crews, std::size_t& free_bytes) {
  std::size_t all = 0;
  if (const char* failure = reason(cudaMemGetInfo(&free_bytes, &all))) return failure;
  return reason(cudaDeviceGetAttribute(&crews, cudaDevAttrMultiProcessorCount, 0));
}

const char* allocate(void*& memory, std::size_t bytes) {
  if (const char* failure = reason(cudaMalloc(&memory, bytes))) return failure;
  return reason(cudaMemset(memory, 0, bytes));
}

void release(void* memory) { cudaFree(memory); }

const char* start(const Slab& slab, const PageRing& ring, Job job) {
  void* arguments[] = {const_cast<Slab*>(&slab), const_cast<PageRing*>(&ring), &job};
  return reason(cudaLaunchCooperativeKernel(run_job, slab.crews, crew_threads, arguments));
}

const char* copy(void* to, const void* from, std::size_t bytes) {
  return reason(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
}

const char* gather(Page* to, Page* const* pages, int count) {
  gather_faces<<<count, dim3(side, page_squares)>>>(to, pages);
  return reason(cudaGetLastError());
}

}  // namespace

extern "C" const Device grundy_device{open, allocate, release, start, copy, gather};

}  // namespace grundy::cubes
