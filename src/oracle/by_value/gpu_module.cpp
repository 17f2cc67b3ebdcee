#include "oracle/by_value/gpu_module.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "engine/cubes/gpu.hpp"
#include "engine/cubes/value_sweep.hpp"
#include "engine/sweep.hpp"
#include "engine/tile_totals.hpp"

namespace grundy {
namespace {

// It lies beside Python's part of the library, or else in the program's lib/grundy.
std::filesystem::path path_of_module() {
  namespace fs = std::filesystem;
  const char* const named = std::getenv("GRUNDY_GPU_MODULE");
  if (named != nullptr && *named != '\0') return fs::absolute(named);
  std::error_code unknown;
  const fs::path program = fs::read_symlink("/proc/self/exe", unknown);
  Dl_info own{};
  if (dladdr(reinterpret_cast<void*>(path_of_module), &own) != 0) {
    const fs::path library = own.dli_fname;
    if (library.extension() == ".so") return fs::absolute(library).replace_filename("cuda.so");
  }
  return (program.parent_path() / "../lib/grundy/cuda.so").lexically_normal();
}

const cubes::Device& loaded_device() {
  static const cubes::Device* const device = [] {
    void* const module = dlopen(path_of_module().c_str(), RTLD_NOW);
    const void* const found = module != nullptr ? dlsym(module, "grundy_device") : nullptr;
    if (found != nullptr) return static_cast<const cubes::Device*>(found);
    throw InputError(
        fmt::format("there is no module for a GPU, which is built only where nvcc is found: {}",
                    dlerror()),
        {Remedy::Kind::omit, "gpu"});
  }();
  return *device;
}

// In a smaller table the survey leaves out little, and a fault may stay hidden. The sweep has
// several slabs, and more than one layer to a crew.
bool agrees_with_line_sweep(const cubes::Device& device) {
  constexpr Pile size = 8192, far = 7000, patch = 50, patches = divide_up(size - far, patch);
  constexpr Region corner{{far, size - 1}, {far, size - 1}};
  ValueSweepTask task{.extent = {size, size},
                      .summed = {0, size - 1},
                      .patches = {corner, {patch, patch}, {patches, patches}}};
  for (Pile x = far; x < size; ++x) task.cells.push_back({x, x});

  ValueSweepResult truth{.values = std::vector<Value>(size - far),
                         .patch_sums = std::vector<cubes::Count>(patches * patches)};
  const auto add = [&](const Tile& tile, int /*worker*/) {
    const TileTotals more = totals_of(tile);
    truth.totals.add({more.positions, more.zeros, more.max, more.sum});
    for_each_position(clipped(tile, corner), [&](Pile x, Pile y, Value value) {
      truth.patch_sums[(x - far) / patch * patches + (y - far) / patch] += value;
      if (x == y) truth.values[x - far] = value;
    });
  };
  const Run run{.threads = 1};
  sweep(Game("wythoff"), task.extent, with_both_halves(task.extent, add), run);

  ValueSweep by_value(task, strip_rows(task.extent, 0, 1), run,
                      cubes::gpu_machine(device, {.depth = 2}));
  Progress progress(run, "", 1);
  by_value.advance(2 * size, {}, [] { return false; }, progress);
  const ValueSweepResult found = by_value.result();
  return found.totals == truth.totals && found.values == truth.values &&
         found.patch_sums == truth.patch_sums;
}

}  // namespace

void require_gpu() { cubes::require_device(loaded_device()); }

std::unique_ptr<cubes::Machine> checked_gpu() {
  static const bool is_right = agrees_with_line_sweep(loaded_device());
  if (is_right) return cubes::gpu_machine(loaded_device());
  throw InputError("the GPU and the CPU disagree on Wythoff's table of size 8192",
                   {Remedy::Kind::omit, "gpu"});
}

}  // namespace grundy
