// Sets of sums of heaps, each heap taken any number of times, and the P-positions among them.
//
// A set *of level n* holds sums of the heaps 1..n. Its *slice* j is the set of level n − 1 that
// remains if heap n occurs just j times. Only sets whose slices repeat in the end are kept, each
// once, so two are equal just if they have one number. sum_sets.cpp says why that is enough.
#pragma once

#include <boost/container_hash/hash.hpp>
#include <cstdint>
#include <deque>
#include <unordered_map>
#include <vector>

#include "core/meter.hpp"

namespace grundy {

/// Heaps by their numbers, from 1.
using HeapSum = std::vector<std::uint32_t>;

/// It keeps what it has found, whatever is thrown. For one thread at a time.
class SumSets {
 public:
  using Set = std::uint32_t;  ///< Among those of its level. 0 is empty.
  using Level = std::uint32_t;

  /// Its functions call one another once for each level.
  static constexpr Level most_levels = 1500;

  explicit SumSets(const Run& run);

  /// From now on, throws LimitError past this much more work, or past the memory budget.
  void allow(double work) { meter_.allow(work); }
  double work() const { return meter_.spent(); }
  double bytes() const { return bytes_; }

  Level heaps() const { return static_cast<Level>(levels_.size() - 1); }

  /// Its options are sums of earlier heaps.
  void add_heap(std::vector<HeapSum> options);

  /// The sums that have no move.
  Set ends(Level level) const { return levels_[level].ends; }

  /// The *kernel* of some barred sets: the sums that lie in none of them, and have no option in the
  /// kernel.
  Set kernel(Level level, std::vector<Set> barred);

  /// The sums X for which X + heap lies in the set.
  Set less(Level level, Set set, Level heap);

  bool contains(Level level, Set set, const HeapSum& sum) const;

 private:
  static constexpr Set not_yet = ~Set{0};

  /// A kernel, with the barred sets that were needed to find it. Barring further sets gives the
  /// same kernel, as long as they have no sum in common with it.
  struct Reason {
    Set kernel;
    std::vector<Set> barred;
  };

  struct Node {
    std::vector<Set> slices;  // to the end of their first period
    std::size_t preperiod;
    std::vector<Set> less{};               // by heap
    std::vector<std::int8_t> misses{};     // by a set of a smaller number: 1, −1, or 0 if not known
    std::vector<const Reason*> reasons{};  // those whose last barred set this is
    std::vector<Set> less_next_options{};  // for the options of the heap of the next level
    bool knows_next_options = false;

    std::size_t period() const { return slices.size() - preperiod; }
    Set operator[](std::size_t j) const {
      return slices[j < slices.size() ? j : preperiod + (j - preperiod) % period()];
    }
  };

  struct SetsOfLevel {
    std::vector<HeapSum> options{};
    Set ends = 0;
    std::deque<Node> nodes{};
    std::unordered_map<std::vector<Set>, Set, boost::hash<std::vector<Set>>> numbers{};
    std::deque<Reason> reasons{};
  };

  Set set_of(Level level, std::vector<Set> slices, std::size_t preperiod);
  bool misses(Level level, Set a, Set b);
  const std::vector<Set>& less_next_options(Level level, Set set);
  const Reason& reason_for(Level level, const std::vector<Set>& barred);
  const Reason& solve(Level level, const std::vector<Set>& barred);
  void spend(double work, double bytes = 0);

  Meter meter_;
  std::deque<SetsOfLevel> levels_;
  double bytes_ = 0;
};

}  // namespace grundy
