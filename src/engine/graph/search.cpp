#include "engine/graph/search.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/limits.hpp"
#include "engine/graph/faults.hpp"
#include "engine/graph/whole_sums.hpp"

namespace grundy {
namespace {

constexpr double work_per_position = 30, work_per_hashed_option = 60;
constexpr double work_per_waiting_position = 1000;  // mostly for its memory

constexpr double most_summary_bytes = 1e9;  // They only save time.

// Tells only whether the options are solved.
struct SolvedFold {
  static bool take(Value value, Places /*places*/) { return value < unsolved; }
  static void take(const Summary& /*summary*/) {}
};

}  // namespace

Findings::Findings(Game played, const Run& its_run)
    : game(std::move(played)),
      run(its_run),
      most_bytes(run.memory_budget()),
      tables{PositionTable(game.piles(), game->after_pass ? most_bytes / 2 : most_bytes),
             PositionTable(game.piles(), most_bytes / 2)} {}

double Findings::bytes() const {
  return tables[0].bytes() + tables[1].bytes() + (whole_sums ? whole_sums->bytes() : 0);
}

// Solving only sorted piles relies on symmetry, which a game defined in C++ merely claims. Listing
// the options of sorted piles checks that claim in full only if there are two piles.
GraphSearch::GraphSearch(Findings& findings, Allowance allowance, bool is_shared, int worker)
    : findings_(findings),
      rules_(*findings.game),
      piles_(rules_.piles),
      allowance_(allowance),
      is_shared_(is_shared),
      worker_(worker),
      sorts_(rules_.symmetric && (rules_.general->rules || piles_ == 2)),
      lister_(lister_of(findings.game)),
      series_(rules_.piles, [this](double foreseen) { watch(foreseen); }),
      summaries_(findings.summaries.at(worker)),
      summary_bytes_(std::min(most_summary_bytes, (findings.most_bytes - findings.bytes()) / 8) /
                     findings.run.threads),
      scratch_(piles_) {}

void GraphSearch::watch(double foreseen) {
  constexpr double follower_share = 16;
  findings_.run.check_interrupt();
  if (on_work) on_work();
  const double work = series_.work();
  const double stray_work = follower_work_ - follower_share * (work - follower_work_);
  if (stray_work > work_of_seconds(seconds_worth_a_note) &&
      std::isfinite(allowance_.follower_work) && !findings_.has_noted_followers.exchange(true)) {
    announce_open_end(
        fmt::format("following the moves of {} that leave the region", findings_.game.name()),
        allowance_.follower_work - stray_work, findings_.run);
  }
  const bool lacks_work = work + foreseen > allowance_.work ||
                          waiting_work_ > std::min(allowance_.work, allowance_.waiting_work) ||
                          stray_work > allowance_.follower_work;
  const double stack_bytes = real(frames_.size() * sizeof(Frame) + stack_.size() * sizeof(Pile));
  const double bytes = findings_.tables[0].bytes() + findings_.tables[1].bytes() +
                       2 * (stack_bytes + series_.bytes()) + foreseen;
  if (!lacks_work && bytes <= findings_.most_bytes) return;
  const auto memory = lacks_work ? std::nullopt : std::optional(findings_.most_bytes);
  if (frames_.empty()) throw search_error(findings_.game, scratch_, scratch_, 0, memory);
  throw search_error(findings_.game, piles_at(0), piles_at(frames_.size() - 1), frames_.size() - 1,
                     memory);
}

// Leaves the piles in order in the scratch, if the game is symmetric and they are out of order.
bool GraphSearch::reorders(PileSpan piles) {
  if (!sorts_ || std::ranges::is_sorted(piles)) return false;
  for (std::size_t i = 0; i < piles_; ++i) {  // too few for std::sort
    scratch_[i] = piles[i];
    for (std::size_t j = i; j > 0 && scratch_[j - 1] > scratch_[j]; --j)
      std::swap(scratch_[j - 1], scratch_[j]);
  }
  return true;
}

// In a symmetric game, unsorted piles get the sorted ones as their only "option", and copy its
// value. That is not done if it would take the search out of the array. Returns whether it was.
bool GraphSearch::add_sorted(PileSpan piles, PositionTable& table) {
  if (!reorders(piles)) return false;
  if (table.array_place(scratch_) == nullptr && table.array_place(piles) != nullptr) return false;
  Progression* next = series_.add(1, 1);
  for (const Pile pile : scratch_) *next++ = {pile};
  return true;
}

// Most cells of a symmetric corner need no more than this. Returns whether it found a value to
// copy.
bool GraphSearch::copy_sorted(PileSpan piles, PositionTable& table) {
  if (findings_.guest_values || !reorders(piles)) return false;
  const Value* const sorted = table.array_place(scratch_);
  Value* const place = table.array_place(piles);
  if (sorted == nullptr || place == nullptr || PositionTable::load(sorted) >= unsolved)
    return false;
  PositionTable::store(place, PositionTable::load(sorted));
  return true;
}

void GraphSearch::list_options(Frame& frame, PileSpan piles) {
  lister_->list(piles, series_);
  double options = 0;
  for (SeriesList::Place place = frame.first; place != series_.end();
       place = series_.after(place)) {
    const OptionSeries series = series_[place];
    options += real(series.count) * real(std::max<Pile>(series.parts, 1));
    frame.splits = frame.splits || series.parts != 1;
  }
  frame.options = static_cast<float>(options);
}

bool GraphSearch::push(PileSpan piles, bool passed) {
  PositionTable& table = findings_.table(passed);
  if (is_shared_ && table.array_place(piles) == nullptr) return false;
  stack_.insert(stack_.end(), piles.begin(), piles.end());
  Frame& frame = frames_.emplace_back(
      Frame{.first = series_.end(), .next = {series_.end()}, .passed = passed});
  piles = piles_at(frames_.size() - 1);
  const double before = series_.work();
  frame.is_reordered = add_sorted(piles, table);
  if (!frame.is_reordered) list_options(frame, piles);
  const bool is_follower = frames_.size() > 1;
  const double work = (is_follower ? work_per_follower : work_per_position);
  if (is_follower) {
    look_for_loop();
    const double listing = series_.work() - before;
    frame.waiting_work = static_cast<float>(work_per_waiting_position + frame.options + listing);
    waiting_work_ += frame.waiting_work;
    follower_work_ += work + listing;
  }
  series_.spend(work);
  return !(is_shared_ && frame.splits && rules_.remoteness_of);
}

void GraphSearch::look_for_loop() {
  const std::size_t top = frames_.size() - 1, marked = std::bit_floor(top) - 1;
  if (frames_[marked].passed != frames_[top].passed ||
      !std::ranges::equal(piles_at(marked), piles_at(top)))
    return;
  if (sorts_) {  // a loop that reorders piles is no line of play, so find it again without that
    GraphSearch unsorted(findings_, allowance_, is_shared_, worker_);
    unsorted.sorts_ = false;
    unsorted.solve(piles_at(top), frames_[top].passed);
  }
  std::vector<Position> loop;
  for (std::size_t depth = marked; depth < top; ++depth)
    loop.push_back(position_at(findings_.game, piles_at(depth)));
  throw loop_error(findings_.game, loop);
}

const Value* GraphSearch::place_of(PositionTable& table, const OptionSeries& series, Pile option,
                                   Pile part) {
  for (std::size_t i = 0; i < piles_; ++i)
    scratch_[i] = series.piles[part * piles_ + i][series.term(option)];
  if (const Value* const place = table.array_place(scratch_)) return place;
  series_.spend(work_per_hashed_option);
  return table.place(scratch_);
}

// Any series: its options may be sums, and may lie outside the array.
template <class Fold>
bool GraphSearch::take_sums(Fold& given, PositionTable& table, const OptionSeries& series,
                            Pile& option) {
  places_.resize(series.parts);
  strides_.resize(series.parts);
  for (Pile part = 0; part < series.parts; ++part)
    strides_[part] = stride_of(table, series.piles + part * piles_, series.term(series.count - 1));
  Fold fold = given;
  for (; option < series.count; ++option) {
    series_.add_work(real(series.parts));
    Value sum = 0;
    for (Pile part = 0; part < series.parts; ++part) {
      const auto [first, step] = strides_[part];
      const Value* const place = first != nullptr ? first + series.term(option) * step
                                                  : place_of(table, series, option, part);
      places_[part] = place;
      const Value value = place != nullptr ? PositionTable::load(place) : unsolved;
      if (value >= unsolved) return false;
      sum ^= value;
    }
    fold.take(sum, places_);
  }
  given = fold;
  return true;
}

Summary* GraphSearch::summary_of(const OptionSeries& series, Stride stride, bool passed) {
  if (series.count < shortest_summarised || series.picked != nullptr || stride.step == 0 ||
      rules_.block > 0)
    return nullptr;
  return summaries_[passed ? 1 : 0].of(stride.first, stride.step, series.count, series.kind,
                                       !rules_.remoteness_of);
}

// Gives the fold the options from the cursor on. At an option that is not solved, it leaves the
// cursor there and returns false.
template <class Fold>
bool GraphSearch::take_options(Fold& given, Frame& frame) {
  PositionTable& table = findings_.table(frame.passed);
  Cursor& cursor = frame.next;
  for (; cursor.series != series_.end(); cursor = {series_.after(cursor.series)}) {
    const OptionSeries series = series_[cursor.series];
    const auto [first, step] = series.parts == 1
                                   ? stride_of(table, series.piles, series.term(series.count - 1))
                                   : Stride{};
    if (first == nullptr) {
      if (!take_sums(given, table, series, cursor.option)) return false;
      continue;
    }
    if constexpr (!std::is_same_v<Fold, BlockingFold>) {
      if (Summary* const summary = summary_of(series, {first, step}, frame.passed)) {
        const Pile read = summary->count;
        const bool is_whole = rules_.remoteness_of ? summary->read_to<true>(series.count)
                                                   : summary->read_to<false>(series.count);
        series_.add_work(
            real(work_per_summary + summary->count - read + std::ssize(summary->bits)));
        if (is_whole) {
          given.take(*summary);
          continue;
        }
        cursor.option = summary->step == step ? summary->count : series.count - 1 - summary->count;
        return false;
      }
    }
    const Pile from = cursor.option;
    const auto takes = [&, first = first, step = step](const auto& term) {
      Fold fold = given;
#pragma GCC unroll 4
      for (Pile i = cursor.option; i < series.count; ++i) {
        const Value* const place = first + term(i) * step;
        if (fold.take(PositionTable::load(place), {&place, 1})) continue;
        cursor.option = i;
        return false;
      }
      given = fold;
      return true;
    };
    const bool is_whole = series.picked != nullptr
                              ? takes([picked = series.picked](Pile i) { return picked[i]; })
                              : takes(std::identity());
    series_.add_work(real((is_whole ? series.count : cursor.option) - from));
    if (!is_whole) return false;
  }
  return true;
}

template <class Fold>
std::optional<Value> GraphSearch::folded(Fold fold, Frame& frame, PileSpan piles) {
  frame.next = {frame.first};
  if (!take_options(fold, frame)) return std::nullopt;
  if (rules_.after_pass && !frame.passed) {
    std::ranges::copy(piles, scratch_.begin());
    const Value* const place = findings_.table(true).place(scratch_);
    if (place == nullptr || !fold.take(PositionTable::load(place), {&place, 1}))
      return std::nullopt;
  }
  return fold.result();
}

// Nothing if an option is not solved. The frame's cursor is then at it, or at the end for a pass.
std::optional<Value> GraphSearch::value_of(Frame& frame, PileSpan piles) {
  if (findings_.guest_values && !rules_.general->hosted[piles.front()]->leaves_itself()) {
    constexpr double work_per_guest = 500;
    series_.add_work(work_per_guest);
    return findings_.guest_values(
        position_at(frame.passed ? *rules_.after_pass : findings_.game, piles));
  }
  if (frame.first == series_.end()) return rules_.terminal_value(piles);
  if (frame.is_reordered) {
    const Value* const place = place_of(findings_.table(frame.passed), series_[frame.first], 0, 0);
    const Value value = place != nullptr ? PositionTable::load(place) : unsolved;
    return value < unsolved ? std::optional(value) : std::nullopt;
  }
  if (frame.splits && rules_.remoteness_of) {
    if (!findings_.whole_sums) findings_.whole_sums = std::make_shared<WholeSums>(findings_.run);
    return findings_.whole_sums->remoteness({position_at(*rules_.remoteness_of, piles)},
                                            std::min(allowance_.work, allowance_.waiting_work));
  }
  const PositionTable& table = findings_.table(frame.passed);
  summaries_[frame.passed ? 1 : 0].keep_within(table, summary_bytes_);
  const bool is_resumed = frame.next.series != frame.first || frame.next.option > 0;
  if (SolvedFold solved; is_resumed && !take_options(solved, frame)) return std::nullopt;
  return with_fold(frame.options, [&](auto fold) { return folded(fold, frame, piles); });
}

bool GraphSearch::push_unsolved_part(const Frame& frame) {
  if (frame.next.series == series_.end()) {
    std::ranges::copy(piles_at(frames_.size() - 1), scratch_.begin());
    return push(scratch_, true);
  }
  const OptionSeries series = series_[frame.next.series];
  for (Pile part = 0; part < series.parts; ++part) {
    const Value* const place =
        place_of(findings_.table(frame.passed), series, frame.next.option, part);
    if (place == nullptr || PositionTable::load(place) >= unsolved)
      return push(scratch_, frame.passed);
  }
  return true;  // another thread has solved it meanwhile
}

void GraphSearch::finish(Value value) {
  const Frame& frame = frames_.back();
  const PileSpan piles = piles_at(frames_.size() - 1);
  PositionTable& table = findings_.table(frame.passed);
  if (Value* const place = table.array_place(piles);
      place != nullptr && (is_shared_ || frames_.size() == 1)) {
    PositionTable::store(place, value);
  } else {
    std::ranges::copy(piles, scratch_.begin());
    table.put(scratch_, value);
  }
  waiting_work_ -= frame.waiting_work;
  series_.cut_at(frame.first);
  frames_.pop_back();
  stack_.resize(stack_.size() - piles_);
}

bool GraphSearch::run_stack() {
  while (!frames_.empty()) {
    const double before = series_.work();
    const std::optional<Value> value = value_of(frames_.back(), piles_at(frames_.size() - 1));
    if (frames_.size() > 1) follower_work_ += series_.work() - before;
    if (value) {
      finish(*value);
    } else if (!push_unsolved_part(frames_.back())) {
      return false;
    }
  }
  return true;
}

bool GraphSearch::solve(PileSpan piles, bool passed) {
  if (copy_sorted(piles, findings_.table(passed))) return true;
  frames_.clear();
  stack_.clear();
  series_.cut_at(0);
  waiting_work_ = 0;
  return push(piles, passed) && run_stack();
}

std::set<Successor> GraphSearch::successors_of_value(PileSpan piles, Value target) {
  SeriesList options(rules_.piles, [this](double foreseen) {
    series_.spend(foreseen + SeriesList::work_between_watches);
  });
  lister_->list(piles, options);
  const auto solved = [&](const Piles& part, bool passed) {
    if (findings_.table(passed).at(part) >= unsolved) solve(part, passed);
    return findings_.table(passed).at(part);
  };
  std::set<Successor> found;
  Piles part(piles_);
  for (SeriesList::Place place = 0; place != options.end(); place = options.after(place)) {
    const OptionSeries series = options[place];
    for (Pile option = 0; option < series.count; ++option) {
      Value sum = 0;
      for (const Progression* next = series.piles; next != series.piles + series.parts * piles_;) {
        for (Pile& pile : part) pile = (*next++)[series.term(option)];
        sum ^= solved(part, false);
      }
      if (sum == target) found.insert({options.option(series, option)});
      series_.spend(1);
    }
  }
  part.assign(piles.begin(), piles.end());
  if (rules_.after_pass && options.end() != 0 && solved(part, true) == target)
    found.insert({{part}, true});
  return found;
}

}  // namespace grundy
