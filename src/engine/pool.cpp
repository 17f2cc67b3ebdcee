#include "engine/pool.hpp"

#include <cstdlib>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "core/limits.hpp"

namespace grundy {
namespace {

constexpr std::size_t small_slab = std::size_t{1} << 17;
constexpr std::size_t huge_page = std::size_t{1} << 21;

std::byte* new_slab(std::size_t bytes) {
  void* const slab = std::aligned_alloc(bytes % huge_page == 0 ? huge_page : small_slab, bytes);
  if (slab == nullptr) throw std::bad_alloc();
  prefer_huge_pages(slab, bytes);
  return static_cast<std::byte*>(slab);
}

}  // namespace

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr)
    madvise(memory, bytes - bytes % huge_page, MADV_HUGEPAGE);
#endif
}

void Arena::Free::operator()(std::byte* slab) const { std::free(slab); }

std::byte* Arena::take(std::size_t bytes) {
  const std::lock_guard lock(taking_);
  if (left_ < bytes) {
    const auto fits = [&](std::size_t more) {
      return static_cast<double>(total_ + more) <= budget_;
    };
    // A slab has room for several large pieces, so that little of it is left over.
    const auto whole = [](std::size_t size, std::size_t unit) {
      return (size + unit - 1) / unit * unit;
    };
    const std::size_t ample = whole(4 * bytes, huge_page);
    const std::size_t size =
        total_ + bytes >= huge_page && fits(ample) ? ample : whole(bytes, small_slab);
    if (!fits(size)) throw past_memory("the sweep has outgrown its estimate, and", budget_);
    slabs_.push_back(std::unique_ptr<std::byte, Free>(new_slab(size)));
    total_ += size;
    next_ = slabs_.back().get();
    left_ = size;
  }
  std::byte* const taken = next_;
  next_ += bytes;
  left_ -= bytes;
  return taken;
}

}  // namespace grundy
