// What an octal game costs depends on its values: on whether they have a sparse space, or a period.
// So the estimate solves a small share of the heaps first. It reads no clock, and is the same on
// every machine.
#include <bit>
#include <cmath>
#include <map>
#include <mutex>

#include "engine/heaps/far_takes.hpp"
#include "engine/heaps/heap_sequence.hpp"
#include "engine/heaps/heap_sweep.hpp"
#include "engine/heaps/sparse_space.hpp"
#include "engine/sweep.hpp"

namespace grundy {
namespace {

constexpr double seconds_per_heap = 30e-9;
constexpr double seconds_per_take = 1.5e-9;
constexpr double seconds_per_rare_split = 0.6e-9;
constexpr double seconds_per_scanned_split = 0.4e-9;
constexpr double seconds_per_value_below_the_mex = 4e-9;
constexpr double seconds_per_repeated_heap = 4e-9;

constexpr Pile least_sample = 1 << 12;
constexpr Pile largest_sample = 1 << 20;
constexpr double most_sampling_seconds = 0.3;

// Heap n takes about fixed + growth·n seconds.
struct Survey {
  double fixed = seconds_per_heap;
  double growth = 0;
  std::optional<Pile> proved_at{};

  double seconds(Pile first, Pile end) const {
    const double middle = (real(first) + real(end)) / 2;
    return real(std::max<Pile>(0, end - first)) * (fixed + growth * middle);
  }
};

// As if no space were sparse and no period came.
Survey unsurveyed(const HeapMoves& moves) {
  const double ways = real(moves.leaving_two.size());
  return {seconds_per_heap + seconds_per_take * std::ssize(moves.leaving_one),
          ways * seconds_per_scanned_split / 2};
}

Survey survey_of(const HeapMoves& moves, const HeapSequence& sample) {
  Survey survey = unsurveyed(moves);
  if (sample.period()) survey.proved_at = sample.size();
  if (!moves.splits()) return survey;
  const double ways = real(moves.leaving_two.size());
  survey.fixed += seconds_per_value_below_the_mex * value_bound(sample.prefix());
  if (const std::optional<SparseSpace> space = find_sparse_space(moves, sample.prefix())) {
    for (Pile heap = 1; heap < sample.size(); ++heap) {
      if (!space->is_common(heap, sample[heap])) survey.fixed += ways * seconds_per_rare_split;
    }
    survey.growth = 0;
  }
  return survey;
}

Survey take_survey(const Game& game, const HeapMoves& moves, Pile most_heaps) {
  constexpr Pile first_sample = 256;
  HeapSequence sample(game);
  for (Pile size = first_sample;; size *= 2) {
    sample.extend(size, {});
    const Survey survey = survey_of(moves, sample);
    if (survey.proved_at || size >= most_heaps) return survey;
    if (survey.seconds(0, 2 * size) > most_sampling_seconds) return survey;
  }
}

// A search for the largest size that fits asks many times, so what a sample shows is kept.
template <class Take>
auto once_for(const Game& game, Pile heaps, const Take& take) {
  static std::mutex taking;
  static std::map<std::pair<std::string, Pile>, decltype(take())> taken;
  const std::lock_guard lock(taking);
  const std::pair key{game->identity, heaps};
  if (!taken.contains(key)) taken[key] = take();
  return taken[key];
}

Survey survey_for(const Game& game, const HeapMoves& moves, Pile count) {
  constexpr Pile heaps_for_each_sampled = 16;
  const auto share = std::bit_floor(static_cast<std::uint64_t>(count / heaps_for_each_sampled));
  const Pile most_heaps = std::clamp(static_cast<Pile>(share), least_sample, largest_sample);
  return once_for(game, most_heaps, [&] { return take_survey(game, moves, most_heaps); });
}

// If the first values are few, the later ones are likely to be, and the amounts are taken by bits.
double seconds_per_member(const Game& game, Pile count) {
  constexpr double seconds_per_span_and_value = 2e-9;
  if (count < 16 * least_sample) return seconds_per_take;
  const Value values = once_for(game, least_sample, [&] {
    HeapSequence sample(game);
    sample.extend(least_sample, {});
    return std::ranges::max(sample.prefix()) + 1;
  });
  return 2 * values > FarTakes::most_values ? seconds_per_take
                                            : seconds_per_span_and_value * values / FarTakes::span;
}

// An endless set may be too large to list, so its first members give a power law.
double likely_members(const SubtractionStructure& set, Pile bound) {
  constexpr Pile largest_listed = 1 << 16;
  const auto members = [&](Pile last) { return 1 + real(set.members_up_to(last).size()); };
  if (bound <= largest_listed) return members(bound);
  if (set.settling) {  // Its members repeat, though perhaps only from far out.
    const auto [from, modulus] = *set.settling;
    if (bound <= from + modulus) return members(bound);
    const double before = members(from);
    return before + (members(from + modulus) - before) * real(bound - from) / real(modulus);
  }
  const double listed = members(largest_listed);
  const double exponent = std::min(1.0, std::log2(listed / members(largest_listed / 2)));
  return listed * std::pow(real(bound) / largest_listed, exponent);
}

}  // namespace

Estimate heap_solving_estimate(const Game& game, Pile count, Pile known) {
  if (game->general)
    return {sweep_estimate(game, {count, 1}, {}).seconds, bytes_per_solved_heap * count};
  if (const auto* set = without_pass(game)->structure_as<SubtractionStructure>();
      set != nullptr && !set->largest) {
    const Survey survey{seconds_per_heap +
                        seconds_per_member(game, count) * likely_members(*set, count)};
    return {survey.seconds(known, count) * game->tables(),
            bytes_per_solved_heap * std::max(known, count)};
  }
  const std::optional<HeapMoves> moves = kernel_moves(game, std::min(count, max_solved_heaps));
  if (!moves) return heap_solving_estimate(make_game(as_general(*game)), count, known);
  const bool worth_a_survey = moves->largest_take && count > least_sample;
  const Survey survey = worth_a_survey ? survey_for(game, *moves, count) : unsurveyed(*moves);
  const Pile solved = std::min(count, survey.proved_at.value_or(count));
  return {survey.seconds(known, solved), bytes_per_solved_heap * std::max(known, solved)};
}

Estimate heap_solving_estimate(const HeapSequence& sample, Pile count) {
  const std::optional<HeapMoves> moves = kernel_moves(sample.game(), count);
  if (!moves) return heap_solving_estimate(sample.game(), count);
  return {survey_of(*moves, sample).seconds(0, count), bytes_per_solved_heap * count};
}

Estimate heap_sweep_estimate(const Game& game, Pile count, Pile known) {
  Estimate cost = heap_solving_estimate(game, count, known);
  cost.seconds += seconds_per_repeated_heap * std::max<Pile>(0, count - known);
  return cost;
}

}  // namespace grundy
