// The device of the value sweep, in CUDA. A crew is a block of threads, one on each multiprocessor,
// and a team is some neighbouring threads of a warp.
#include <cuda/atomic>

#include "engine/cubes/device.hpp"

namespace grundy::cubes {
namespace {

// With more, a thread would lack registers.
constexpr int most_threads = 512, warp_teams = 32 / team_size;

// The teams of a warp keep together, even those that have no cube. Otherwise they would drift
// apart at their first branch, and then run one after another.
struct Team {
  static constexpr int held = 1;
  bool has_cube;

  template <class F>
  GRUNDY_PORTABLE void each(const F& f) const {
    if (has_cube) f(static_cast<int>(threadIdx.x % team_size));
    __syncwarp();
  }
};

struct Crew {
  const Slab& slab;
  const PageRing& ring;
  int number;
  int &leads, &cubes;

  template <class F>
  GRUNDY_PORTABLE void each(int n, int m, const F& f) {
    for (int i = threadIdx.x; i < n * m; i += blockDim.x) f(n == 1 ? 0 : i / m, n == 1 ? i : i % m);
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
    extern __shared__ Tray trays[];
    const int team = threadIdx.x / team_size;
    for (int i = team; i - team % warp_teams < count; i += blockDim.x / team_size) {
      const Cube cube = list[min(i, count - 1)];
      solve_and_bury(slab, *this, Team{i < count}, trays[team], cube,
                     __any_sync(~0U, cube.has_wanted_cells));
    }
    __syncthreads();
  }
};

// The steps that each crew has ever finished, each on a cache line of its own.
__device__ Count steps_done[1024][16];

__global__ void __launch_bounds__(most_threads, 1)
    run_job(const __grid_constant__ Slab slab, const __grid_constant__ PageRing ring, Job job) {
  __shared__ int leads, cubes;
  Crew crew{slab, ring, static_cast<int>(blockIdx.x), leads, cubes};
  using Steps = cuda::atomic_ref<Count, cuda::thread_scope_device>;
  const Steps own(steps_done[crew.number][0]),
      before(steps_done[(crew.number + slab.crews - 1) % slab.crews][0]);
  Count done = own.load(cuda::memory_order_relaxed);
  for (int time = job.first; time < job.end; ++time) {
    work(slab, crew, job.kind, time);
    if (threadIdx.x == 0) {
      own.store(++done, cuda::memory_order_release);
      while (before.load(cuda::memory_order_acquire) < done) continue;
    }
    __syncthreads();
  }
}

__global__ void gather_faces(Page* to, Page* const* pages) {
  to[blockIdx.x].faces[threadIdx.y][threadIdx.x] =
      pages[blockIdx.x]->faces[threadIdx.y][threadIdx.x];
}

const char* reason(cudaError_t error) {
  return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
}

// Each needs a tray in shared memory, of which the crew's own counts take a little too.
int crew_teams() {
  int bytes = 0;
  cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  const int warps = (bytes - 256) / (warp_teams * sizeof(Tray));
  return min(warps * warp_teams, most_threads / team_size);
}

const char* open(int& crews, std::size_t& free_bytes) {
  std::size_t all = 0;
  if (const char* failure = reason(cudaMemGetInfo(&free_bytes, &all))) return failure;
  cudaDeviceGetAttribute(&crews, cudaDevAttrMultiProcessorCount, 0);
  return reason(cudaFuncSetAttribute(run_job, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                     crew_teams() * sizeof(Tray)));
}

const char* allocate(void*& memory, std::size_t bytes) {
  if (const char* failure = reason(cudaMalloc(&memory, bytes))) return failure;
  return reason(cudaMemset(memory, 0, bytes));
}

void release(void* memory) { cudaFree(memory); }

const char* start(const Slab& slab, const PageRing& ring, Job job) {
  static const int teams = crew_teams();
  void* arguments[] = {const_cast<Slab*>(&slab), const_cast<PageRing*>(&ring), &job};
  return reason(cudaLaunchCooperativeKernel(run_job, slab.crews, teams * team_size, arguments,
                                            teams * sizeof(Tray)));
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
