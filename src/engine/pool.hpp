// Memory for the many small pieces of state that come and go during a sweep.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <new>
#include <vector>

namespace grundy {

/// A hint for memory that is not touched yet and will be read all over. Small pages would cost a
/// fault each, and miss the TLB.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// Raw memory that lasts until the sweep ends. Any thread may take some.
class Arena {
 public:
  explicit Arena(double budget) : budget_(budget) {}

  /// The memory is aligned to a cache line, provided that every size asked for is a whole number of
  /// lines. Throws LimitError past the budget.
  std::byte* take(std::size_t bytes);

 private:
  struct Free {
    void operator()(std::byte* slab) const;
  };

  double budget_;
  std::mutex taking_;
  std::vector<std::unique_ptr<std::byte, Free>> slabs_;
  std::size_t total_ = 0;
  std::byte* next_ = nullptr;
  std::size_t left_ = 0;
};

/// Spare pieces of one kind. They pass to and from the threads in bundles, since the thread that
/// gives one back is seldom the one that took it.
template <class Piece>
class Pool {
 public:
  explicit Pool(Arena& arena) : arena_(arena) {}

  /// One thread's share of the pool. A piece comes as it was given back, or else newly constructed.
  class Share {
   public:
    explicit Share(Pool& pool) : pool_(pool) {}

    Piece* take() {
      if (spare_.empty()) pool_.hand_out(spare_);
      Piece* const piece = spare_.back();
      spare_.pop_back();
      return piece;
    }

    void give_back(Piece* piece) {
      spare_.push_back(piece);
      if (spare_.size() > 4 * bundle) pool_.take_back(spare_);
    }

   private:
    Pool& pool_;
    std::vector<Piece*> spare_;
  };

 private:
  static constexpr std::size_t bundle_bytes = 1 << 15;
  static constexpr std::size_t bundle = bundle_bytes / sizeof(Piece);

  static void move_bundle(std::vector<Piece*>& from, std::vector<Piece*>& to) {
    to.insert(to.end(), from.end() - bundle, from.end());
    from.resize(from.size() - bundle);
  }

  void hand_out(std::vector<Piece*>& share) {
    if (const std::lock_guard lock(moving_); !spare_.empty()) return move_bundle(spare_, share);
    std::byte* const memory = arena_.take(bundle * sizeof(Piece));
    for (std::size_t i = bundle; i-- > 0;) share.push_back(new (memory + i * sizeof(Piece)) Piece);
  }

  void take_back(std::vector<Piece*>& share) {
    const std::lock_guard lock(moving_);
    move_bundle(share, spare_);
  }

  Arena& arena_;
  std::mutex moving_;
  std::vector<Piece*> spare_;
};

}  // namespace grundy
