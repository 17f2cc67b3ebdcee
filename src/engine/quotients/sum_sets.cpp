// Call a set S of sums *regular* if its slices repeat from some j on, and each of them is regular
// too. A finite list of slices then describes S. For example, a sum of Nim heaps of 1 is a misère
// P-position if their number is odd, so the slices are "no, yes, no, yes, …". The P-positions of a
// game are regular just if its quotient is finite.
//
// To find the slices, the program solves a slightly wider problem. Suppose that some sums are
// *barred*: they may not be P-positions. The *kernel* then holds each sum that is not barred and
// has no option in the kernel. If the barred sums are those without a move, the kernel is the set
// of misère P-positions.
//
// Slice j of a kernel is itself a kernel, with one size of heap less. In it a sum is barred for one
// of two reasons:
//
// 1. It lies in slice j of the barred set.
// 2. A move in one of the j heaps of the size n leads into slice j − 1 of the kernel.
//
// So the slices are found one after another, by recursion on n. Once both reasons are the same as
// for an earlier slice, the slices repeat. Nothing is guessed. To save work, each kernel records
// which barred sets mattered to it. It is reused whenever those are barred again, and nothing in
// the kernel itself is.
#include "engine/quotients/sum_sets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "core/remedies.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

// The work of reading a set that is not in the cache, and of finding a set by its slices.
constexpr double work_per_look = 40, work_per_search = 300;

// In order, each once, and without the empty set.
void tidy_sets(std::vector<SumSets::Set>& sets) {
  std::ranges::sort(sets);
  sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
  if (!sets.empty() && sets.front() == 0) sets.erase(sets.begin());
}

}  // namespace

// Level 0 has only the empty sum, so its sets are 0 and 1.
// The rest of the memory is for a search of whole sums, and for the sets of a quotient.
SumSets::SumSets(const Run& run)
    : meter_(run, "the search for a pattern in the misère sums of these heaps", 1.0 / 3),
      levels_(1) {
  SetsOfLevel& bottom = levels_.front();
  bottom.ends = 1;
  bottom.nodes.resize(2, Node{{0}, 0});
  bottom.nodes[0].reasons = {&bottom.reasons.emplace_back(Reason{1, {}})};
  bottom.nodes[1].reasons = {&bottom.reasons.emplace_back(Reason{0, {1}})};
}

void SumSets::spend(double work, double bytes) {
  bytes_ += bytes;
  meter_.spend(work + bytes, bytes_);
}

void SumSets::add_heap(std::vector<HeapSum> options) {
  constexpr double bytes_per_option = 64, work_per_option = 300;
  if (heaps() == most_levels)
    throw LimitError(
        fmt::format("misère sums are solved for at most {} kinds of heap", most_levels));
  spend(work_per_option * static_cast<double>(options.size()),
        bytes_per_option * static_cast<double>(options.size()));
  const Set earlier_ends = levels_.back().ends;
  SetsOfLevel& sets = levels_.emplace_back(SetsOfLevel{std::move(options)});
  set_of(heaps(), {0}, 0);
  sets.ends = set_of(heaps(), {earlier_ends, sets.options.empty() ? earlier_ends : 0}, 1);
}

// The number of the set that has these slices. It checks no limit, so that add_heap cannot be
// stopped with a level half made.
SumSets::Set SumSets::set_of(Level level, std::vector<Set> slices, std::size_t preperiod) {
  constexpr double bytes_per_set = 300;
  const auto loop = slices.begin() + static_cast<std::ptrdiff_t>(preperiod);
  std::ptrdiff_t period = 1;
  while ((slices.end() - loop) % period != 0 || !std::equal(loop + period, slices.end(), loop))
    ++period;
  slices.resize(preperiod + period);
  for (; preperiod > 0 && slices[preperiod - 1] == slices.back(); --preperiod) slices.pop_back();

  SetsOfLevel& sets = levels_[level];
  slices.push_back(static_cast<Set>(preperiod));
  const auto [entry, is_new] = sets.numbers.try_emplace(slices, sets.nodes.size());
  slices.pop_back();
  meter_.add(work_per_search + static_cast<double>(slices.size()));
  if (!is_new) return entry->second;
  bytes_ += bytes_per_set + static_cast<double>(2 * sizeof(Set) * slices.size());
  sets.nodes.push_back({std::move(slices), preperiod});
  return entry->second;
}

SumSets::Set SumSets::less(Level level, Set set, Level heap) {
  Node& node = levels_[level].nodes[set];
  if (node.less.empty()) {
    spend(0, static_cast<double>(sizeof(Set) * (level + 1)));
    node.less.assign(level + 1, not_yet);
  }
  if (node.less[heap] != not_yet) return node.less[heap];
  spend(work_per_look * static_cast<double>(node.slices.size()));
  std::vector<Set> slices(node.slices.size());
  for (std::size_t j = 0; j < slices.size(); ++j)
    slices[j] = heap == level ? node[j + 1] : less(level - 1, node[j], heap);
  return node.less[heap] = set_of(level, std::move(slices), node.preperiod);
}

bool SumSets::contains(Level level, Set set, const HeapSum& sum) const {
  std::vector<std::size_t> counts(level + 1);
  for (const Level heap : sum) ++counts[heap];
  for (; level > 0; --level) set = levels_[level].nodes[set][counts[level]];
  return set != 0;
}

bool SumSets::misses(Level level, Set a, Set b) {
  if (a == 0 || b == 0 || a == b) return a == 0 || b == 0;
  if (a < b) std::swap(a, b);
  Node& one = levels_[level].nodes[a];
  if (one.misses.empty()) {
    spend(0, a);
    one.misses.resize(a);
  }
  if (one.misses[b] != 0) return one.misses[b] > 0;
  const Node& other = levels_[level].nodes[b];
  const std::size_t count =
      std::max(one.preperiod, other.preperiod) + std::lcm(one.period(), other.period());
  std::size_t j = 0;
  for (; j < count && misses(level - 1, one[j], other[j]); ++j) spend(work_per_look);
  one.misses[b] = j == count ? 1 : -1;
  return j == count;
}

const std::vector<SumSets::Set>& SumSets::less_next_options(Level level, Set set) {
  Node& node = levels_[level].nodes[set];
  if (node.knows_next_options) return node.less_next_options;
  std::vector<Set> sets;
  for (const HeapSum& option : levels_[level + 1].options) {
    Set& rest = sets.emplace_back(set);
    for (const Level heap : option) rest = less(level, rest, heap);
  }
  const auto work = work_per_look * static_cast<double>(sets.size());
  tidy_sets(sets);
  spend(work, static_cast<double>(sizeof(Set) * sets.size()));
  node.less_next_options.assign(sets.begin(), sets.end());
  node.knows_next_options = true;
  return node.less_next_options;
}

SumSets::Set SumSets::kernel(Level level, std::vector<Set> barred) {
  tidy_sets(barred);
  return reason_for(level, barred).kernel;
}

// To bar sums that are not in a kernel anyway does not change it.
const SumSets::Reason& SumSets::reason_for(Level level, const std::vector<Set>& barred) {
  const std::deque<Node>& nodes = levels_[level].nodes;
  for (std::size_t last = 0; last <= barred.size(); ++last) {
    const std::vector<const Reason*>& reasons = nodes[last == 0 ? 0 : barred[last - 1]].reasons;
    spend(work_per_look * static_cast<double>(1 + reasons.size()));
    for (const Reason* const reason : reasons) {
      const auto misses_it = [&](Set set) {
        meter_.add(work_per_look);
        return misses(level, set, reason->kernel);
      };
      if (std::ranges::includes(barred, reason->barred) && std::ranges::all_of(barred, misses_it))
        return *reason;
    }
  }
  return solve(level, barred);
}

// Slice j of a kernel is a kernel of the level below. There, the slices j of the barred sets are
// barred, and so are the sums from which a move in the last heap leads into slice j − 1. So the
// slices repeat as soon as one of them comes back at the same phase of the barred sets' period.
const SumSets::Reason& SumSets::solve(Level level, const std::vector<Set>& barred) {
  constexpr std::size_t longest_period = 1 << 30;
  SetsOfLevel& sets = levels_[level];
  std::size_t preperiod = 0, period = 1;
  for (const Set set : barred) {
    preperiod = std::max(preperiod, sets.nodes[set].preperiod);
    period = std::lcm(period, sets.nodes[set].period());
    if (period > longest_period)
      throw LimitError("the misère sums of these heaps show no short pattern");
  }
  std::vector<Set> slices, needed, below;
  // By phase and slice: the index of the slice that came next.
  std::map<std::pair<std::size_t, Set>, std::size_t> seen;
  const std::vector<Set> none;
  for (std::size_t j = 0;; ++j) {
    const std::vector<Set>& by_moves = j == 0 ? none : less_next_options(level - 1, slices.back());
    below = by_moves;
    for (const Set set : barred) below.push_back(sets.nodes[set][j]);
    spend(work_per_search + work_per_look * static_cast<double>(below.size()), sizeof(Set));
    tidy_sets(below);
    const Reason& reason = reason_for(level - 1, below);
    slices.push_back(reason.kernel);
    for (const Set slice : reason.barred) {
      const auto gives_it = [&](Set set) { return sets.nodes[set][j] == slice; };
      if (std::ranges::binary_search(by_moves, slice) || std::ranges::any_of(needed, gives_it))
        continue;
      needed.push_back(*std::ranges::find_if(barred, gives_it));
    }
    if (j + 1 < preperiod) continue;
    const auto [earlier, is_new] =
        seen.try_emplace({(j + 1 - preperiod) % period, slices.back()}, j + 1);
    if (is_new) continue;
    std::ranges::sort(needed);
    spend(0, static_cast<double>(sizeof(Reason) + 32 + sizeof(Set) * needed.size()));
    const Reason& found = sets.reasons.emplace_back(
        Reason{set_of(level, std::move(slices), earlier->second), needed});
    sets.nodes[needed.empty() ? 0 : needed.back()].reasons.push_back(&found);
    return found;
  }
}

}  // namespace grundy
