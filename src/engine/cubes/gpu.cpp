#include "engine/cubes/gpu.hpp"

#include <fmt/format.h>

#include <mutex>
#include <numeric>

#include "core/wording.hpp"
#include "engine/cubes/estimates.hpp"

namespace grundy::cubes {
namespace {

// After a LimitError the oracle would try the CPU in silence, which may take hours.
[[noreturn]] void refuse(const std::string& cause) {
  throw InputError("the GPU cannot be used: " + cause, {Remedy::Kind::omit, "gpu"});
}

void require_success(const char* failure) {
  if (failure != nullptr) refuse(failure);
}

class Gpu final : public Machine {
 public:
  Gpu(const Device& device, GpuLimits limits) : device_(device), limits_(limits) {
    require_success(device.open(crews_, free_bytes_));
  }
  ~Gpu() override {
    for (void* const memory : memory_) device_.release(memory);
  }

  std::vector<Page> read_pages(const std::vector<Page*>& pages) override {
    std::vector<Page> copies(pages.size());
    for (Pile at = 0; at < std::ssize(pages); at += bundle_pages_) {
      const int count = static_cast<int>(std::min(bundle_pages_, std::ssize(pages) - at));
      copy(static_cast<void*>(bundle_list_), static_cast<const void*>(&pages[at]),
           count * sizeof(Page*));
      require_success(device_.gather(bundle_, bundle_list_, count));
      copy(&copies[at], bundle_, count * sizeof(Page));
    }
    return copies;
  }

  // None has come back yet, so they lie in order.
  std::vector<Page*> add_pages(const std::vector<Page>& pages) override {
    const Count taken = read(ring_.counts, 1).front().taken;
    require_pages(taken + pages.size());
    write(ring_.counts, {{taken + pages.size(), 0}});
    std::vector<Page*> places(pages.size());
    std::iota(places.begin(), places.end(), write(ring_.pages + taken, pages));
    return places;
  }

  // The pages get what they should need, and the layers the rest: a deeper slab has more cubes to a
  // step, and fewer steps in all. The greatest value is observed to be near columns + rows / 2.
  void shape(Slab& slab, double bytes_per_layer) override {
    constexpr double pages_of_a_job = 1 << 20;
    constexpr double bytes_per_page = sizeof(Page) + 2 * sizeof(*ring_.returned);
    const Extent extent = slab.board.extent;
    const double pages =
        std::min({value_sweep_page_bytes(extent) / sizeof(Page) + pages_of_a_job,
                  real(slab.board.group_count()) * group_pages, real(limits_.pages)});
    bundle_pages_ = 1 + static_cast<Pile>(std::min(pages / 16, 4096.0));
    bundle_ = zeros<Page>(bundle_pages_);
    bundle_list_ = static_cast<Page**>(allocate(bundle_pages_ * sizeof(Page*)));
    const double bytes_per_level = crews_ * bytes_per_layer;
    const double spare = spare_after(pages * bytes_per_page + bytes_per_level);
    const Pile levels = (extent.columns + extent.rows * 6 / 10) / side / crews_ + 1;
    slab.crews = crews_;
    slab.depth = static_cast<int>(
        std::min({1 + spare / bytes_per_level, real(levels), real(limits_.depth)}));
    const Pile capacity = static_cast<Pile>(pages);
    ring_ = {zeros<Page>(capacity), static_cast<Count>(capacity),
             zeros<std::uint32_t>(2 * capacity), zeros<PageRing::Counts>(1)};
  }

  // So many steps make the cost of starting a job slight.
  int stride() const override { return 8 * epoch; }

  Tally run(const Slab& slab, Job job, int /*worker*/) override {
    require_success(device_.start(slab, ring_, job));
    const PageRing::Counts counts = read(ring_.counts, 1).front();
    require_pages(counts.taken);
    returned_pages_ = counts.returned;
    return read(slab.tally, 1).front();
  }

 private:
  void* allocate(std::size_t bytes) override {
    spare_after(static_cast<double>(bytes));
    used_bytes_ += static_cast<double>(bytes);
    require_success(device_.allocate(memory_.emplace_back(), std::max<std::size_t>(bytes, 1)));
    return memory_.back();
  }
  void copy(void* to, const void* from, std::size_t bytes) const override {
    require_success(device_.copy(to, from, bytes));
  }

  // The driver needs some memory too, and rounds each piece up.
  double spare_after(double more_bytes) const {
    constexpr double usable = 0.98;
    const double needed = (used_bytes_ + more_bytes) / usable,
                 free = static_cast<double>(free_bytes_);
    if (needed <= free) return (free - needed) * usable * usable;
    refuse(fmt::format("the sweep needs at least {} of its memory, and {} are free",
                       describe_bytes(needed), describe_bytes(free)));
  }

  void require_pages(Count taken) const {
    if (taken - returned_pages_ > ring_.capacity)
      refuse("the sweep has outgrown its estimate of the memory");
  }

  static inline std::mutex one_at_a_time;
  std::lock_guard<std::mutex> turn_{one_at_a_time};
  Device device_;
  GpuLimits limits_;
  int crews_ = 0;
  std::size_t free_bytes_ = 0;
  double used_bytes_ = 0;
  std::vector<void*> memory_;
  PageRing ring_{};
  Count returned_pages_ = 0;  // before the present job
  Pile bundle_pages_ = 0;
  Page* bundle_ = nullptr;  // Scattered pages are gathered here, to leave the device in one copy.
  Page** bundle_list_ = nullptr;
};

}  // namespace

void require_device(const Device& device) {
  int crews = 0;
  std::size_t free_bytes = 0;
  require_success(device.open(crews, free_bytes));
}

std::unique_ptr<Machine> gpu_machine(const Device& device, GpuLimits limits) {
  return std::make_unique<Gpu>(device, limits);
}

}  // namespace grundy::cubes
