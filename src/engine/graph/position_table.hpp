#pragma once

#include <atomic>
#include <boost/container/vector.hpp>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>
#include <vector>

#include "core/box.hpp"

namespace grundy {

/// Stands for a value that is yet to be found.
constexpr Value unsolved = no_position - 1;

/// Values by position: in an array for a box at the origin, and hashed beyond it. The box grows as
/// long as a fair share of it is used. Threads may share the array, but nothing else.
class PositionTable {
 public:
  PositionTable(int piles, double most_bytes)
      : sides_(piles), strides_(piles), most_bytes_(most_bytes) {}

  /// Threads may read and write a place at once, since all write the same value.
  static Value load(const Value* place) {
    return std::atomic_ref(*const_cast<Value*>(place)).load(std::memory_order_relaxed);
  }
  static void store(Value* place, Value value) {
    std::atomic_ref(*place).store(value, std::memory_order_relaxed);
  }

  /// Null outside the box.
  Value* array_place(PileSpan piles) {
    Pile index = 0;
    for (std::size_t i = 0; i < piles.size(); ++i) {
      if (piles[i] >= sides_[i]) return nullptr;
      index += piles[i] * strides_[i];
    }
    return array_.data() + index;
  }

  /// Null if there is none for this position. No two positions have one place.
  const Value* place(const Piles& piles) {
    const Value* const found = array_place(piles);
    return found != nullptr ? found : hashed_place(piles);
  }

  Value at(const Piles& piles) {
    const Value* const found = place(piles);
    return found != nullptr ? load(found) : unsolved;
  }

  /// Records a value. The array may grow, after which no earlier place is valid.
  void put(const Piles& piles, Value value);

  /// Makes the box hold this corner, if there is room.
  bool reserve(const Box& corner, int threads = 1);

  const Value* array() const { return array_.data(); }
  std::size_t array_size() const { return array_.size(); }  ///< It grows whenever the array moves.
  Box box() const;
  const Piles& sides() const { return sides_; }
  const Piles& strides() const { return strides_; }
  double bytes() const;
  double puts() const { return puts_; }

 private:
  const Value* hashed_place(const Piles& piles) const;
  bool resize(const Piles& sides, double most_cells, int wanted);

  Piles sides_;
  Piles strides_;
  boost::container::vector<Value> array_;
  std::unordered_map<Piles, Value, boost::hash<Piles>> hashed_;
  double most_bytes_;
  double reserved_cells_ = 0;
  double puts_ = 0;
};

}  // namespace grundy
