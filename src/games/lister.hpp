// The options of a position as a few series, so that a solver can run through a table in strides.
#pragma once

#include <cstring>
#include <functional>
#include <memory>
#include <vector>

#include "core/box.hpp"
#include "core/progression.hpp"

namespace grundy {

/// `count` options, each of `parts` positions. Each option has one term of every progression; those
/// of the first part come first.
struct OptionSeries {
  Pile count = 0;
  Pile parts = 1;
  const Progression* piles = nullptr;
  /// The numbers of the terms that are options, in order. Null if they are the first `count`.
  const std::uint8_t* picked = nullptr;
  Pile kind = 0;  ///< The same for the series that one rule gives at different positions.

  Pile term(Pile option) const { return picked != nullptr ? picked[option] : option; }
};

/// Series, one after another, and the work that they have cost. An option may be listed twice.
class SeriesList {
 public:
  using Place = std::size_t;

  static constexpr double work_between_watches = 1 << 18;

  /// Called after every so much work, and with the work of a step that is about to be taken. It may
  /// throw.
  using Watch = std::function<void(double foreseen)>;

  SeriesList(int piles, Watch watch) : piles_(piles), watch_(std::move(watch)) {}

  /// Gives the progressions, which the caller fills in.
  Progression* add(Pile count, Pile parts, std::uint32_t kind = 0) {
    return add_entries({count, parts + kind * kinds_from}, parts * piles_);
  }

  /// Adds a series of only the picked terms, at least one, and gives its progressions.
  Progression* add(std::span<const std::uint8_t> picked, Pile parts) {
    const Progression head{-std::ssize(picked), parts};
    Progression* const piles = add_entries(head, entries_after(head));
    std::memcpy(static_cast<void*>(piles + parts * piles_), picked.data(), picked.size());
    return piles;
  }

  OptionSeries operator[](Place place) const {
    const auto [count, both] = entries_[place];
    const Pile parts = both & (kinds_from - 1);
    const Progression* const piles = entries_.data() + place + 1;
    if (count >= 0) return {count, parts, piles, nullptr, both >> kind_shift};
    return {-count, parts, piles, reinterpret_cast<const std::uint8_t*>(piles + parts * piles_)};
  }
  Place after(Place place) const { return place + 1 + entries_after(entries_[place]); }
  Place end() const { return end_; }
  void cut_at(Place place) { end_ = place; }

  /// Option i of a series.
  Option option(const OptionSeries& series, Pile i) const;

  void spend(double work) {
    work_ += work;
    if (work_ < next_watch_) return;
    next_watch_ = work_ + work_between_watches;
    watch_(0);
  }
  /// Counts work where nothing may be thrown. The next spend() sees it.
  void add_work(double work) { work_ += work; }
  void foresee(double work) const { watch_(work); }
  double work() const { return work_; }
  double bytes() const { return static_cast<double>(entries_.size() * sizeof(Progression)); }

 private:
  static constexpr Pile kind_shift = 30, kinds_from = Pile{1} << kind_shift;

  // A head holds the count, and then the parts and the kind. A negative count says that the picked
  // terms follow the piles.
  Pile entries_after(Progression head) const {
    constexpr Pile terms_per_entry = sizeof(Progression);
    return (head.step & (kinds_from - 1)) * piles_ +
           (head.first < 0 ? (terms_per_entry - 1 - head.first) / terms_per_entry : 0);
  }

  Progression* add_entries(Progression head, Pile more) {
    const Place place = end_;
    end_ += 1 + more;
    if (end_ > entries_.size()) entries_.resize(end_ + end_ / 2);
    entries_[place] = head;
    return entries_.data() + place + 1;
  }

  int piles_;
  Watch watch_;
  std::vector<Progression> entries_;
  Place end_ = 0;
  double work_ = 0;
  double next_watch_ = work_between_watches;
};

/// Lists a game's moves, without a pass. For one thread at a time.
class Lister {
 public:
  virtual ~Lister() = default;

  /// Whether the piles are a position. It lowers `length` to a number of cells, from this one along
  /// the last pile, that are alike in this.
  virtual bool contains(PileSpan piles, Pile& length) = 0;

  /// Adds the options of a position, and spends the work of finding them.
  virtual void list(PileSpan piles, SeriesList& list) = 0;

  /// The same for the positions whose last pile lies in a range. Each series has two parts: some
  /// options, and the positions that have them. False if it cannot, or if the list's work would
  /// pass `most_work`.
  virtual bool list_along(PileSpan /*piles*/, Range /*line*/, SeriesList& /*list*/,
                          double /*most_work*/) {
    return false;
  }
};

/// The game's own lister, or else one that makes a series of each option.
std::unique_ptr<Lister> lister_of(const Game& game);

}  // namespace grundy
