// Solves a position of any game, and first those of its followers that are not solved yet.
//
// It goes depth first, on a stack of its own. It marks nothing as open, so threads can share a
// table with no locks: at worst two of them find the same value. A loop shows all the same, since
// the stack then repeats itself; comparing each position with the one at the last power of two
// finds that (Brent).
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>

#include "core/run.hpp"
#include "engine/graph/folds.hpp"
#include "games/lister.hpp"
#include "games/ruleset.hpp"

namespace grundy {

class WholeSums;

/// What a position costs that is met only as an option of another.
constexpr double work_per_follower = 400;

/// What it costs to hand an option of a whole line to its cell, and to read it there.
constexpr double work_per_dealt_option = 3;
/// The cells of a line are solved in stretches of at most so many.
constexpr Pile longest_stretch = 1 << 12;

/// The game itself, or its host if its moves lead into other games.
inline Game host_of(const Game& game) {
  return game->leaves_itself() ? game->general->host(game) : game;
}

/// The value of a position of a game that a host has no moves for.
using GuestValues = std::function<Value(const Position&)>;

/// What all searches of one game share.
struct Findings {
  Findings(Game played, const Run& its_run);

  PositionTable& table(bool passed) { return tables[passed ? 1 : 0]; }
  double bytes() const;

  Game game;
  const Run& run;
  double most_bytes;
  GuestValues guest_values{};           ///< Null if there is no guest. For one thread at a time.
  std::array<PositionTable, 2> tables;  ///< The second is of the game that a pass leads into.
  std::shared_ptr<WholeSums> whole_sums{};  ///< For the remoteness of a position that can split.
  std::atomic<bool> has_noted_followers = false;  ///< That a corner leads far outside itself.

  /// Those of each table, for each thread. They are kept from one search to the next.
  using TableSummaries = std::array<Summaries, 2>;
  std::vector<TableSummaries> summaries = std::vector<TableSummaries>(run.threads);
};

/// What a search may spend before it throws LimitError.
struct Allowance {
  double work = INFINITY;  ///< On the whole search.
  /// On the positions that wait on the stack. Rules that grow without end soon use this up.
  double waiting_work = INFINITY;
  /// On the followers of the positions that are asked for. A multiple of the work on those
  /// positions themselves is allowed besides.
  double follower_work = INFINITY;
};

/// Where the options of one part of a series lie in a table's array.
struct Stride {
  const Value* first = nullptr;  ///< Null unless all of them do.
  Pile step = 0;
};

inline Stride stride_of(const PositionTable& table, const Progression* piles, Pile last_term) {
  const Piles &sides = table.sides(), &strides = table.strides();
  Pile index = 0, step = 0;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    if (std::max(piles[i].first, piles[i][last_term]) >= sides[i]) return {};
    index += piles[i].first * strides[i];
    if (last_term > 0) step += piles[i].step * strides[i];
  }
  return {table.array() + index, step};
}

class GraphSearch {
 public:
  /// If other threads share the findings, it writes only within the arrays of their tables.
  GraphSearch(Findings& findings, Allowance allowance, bool is_shared = false, int worker = 0);

  /// Solves a position of the game. Returns false if the findings are shared and the search would
  /// have to write outside their arrays.
  bool solve(PileSpan piles, bool passed = false);

  /// The same for the positions whose last pile lies in a range. It changes that pile.
  bool solve_line(Piles& piles, Range line, bool passed);

  /// The moves of a position to options of this value.
  std::set<Successor> successors_of_value(PileSpan piles, Value target);

  Lister& lister() { return *lister_; }
  void spend(double work) { series_.spend(work); }

  /// Called after every so much work. It may throw.
  std::function<void()> on_work{};

 private:
  struct Cursor {
    SeriesList::Place series = 0;
    Pile option = 0;
  };

  // A position that waits for its options.
  struct Frame {
    SeriesList::Place first = 0;  // of its series, which end where those of the next frame start
    Cursor next{};                // at an option that was found not to be solved
    float options = 0;
    float waiting_work = 0;  // its part of the search's
    bool passed = false;
    bool is_reordered = false;  // its one series is the same piles in order
    bool splits = false;
  };

  PileSpan piles_at(std::size_t depth) const {
    return PileSpan(stack_).subspan(depth * piles_, piles_);
  }
  bool run_stack();
  bool push(PileSpan piles, bool passed);
  void list_options(Frame& frame, PileSpan piles);
  bool reorders(PileSpan piles);
  bool copy_sorted(PileSpan piles, PositionTable& table);
  bool add_sorted(PileSpan piles, PositionTable& table);
  std::optional<Value> value_of(Frame& frame, PileSpan piles);
  void finish(Value value);
  bool push_unsolved_part(const Frame& frame);
  void look_for_loop();
  void watch(double foreseen);

  void copy_unsorted(Piles& piles, Range& line, PositionTable& table);
  bool deal_options(PileSpan piles, Range line, const PositionTable& table, double work);
  bool solve_dealt(Piles& piles, Range& line, bool passed);

  // Gives use(fold), with the game's fold for so many options and a pass.
  template <class Use>
  auto with_fold(double options, const Use& use) {
    if (rules_.remoteness_of) return use(RemotenessFold());
    if (rules_.block > 0) return use(BlockingFold(stamps_, chains_, 2 * options + 1, rules_.block));
    return use(MexFold(stamps_, 2 * options + 1));
  }
  template <class Fold>
  std::optional<Value> folded(Fold fold, Frame& frame, PileSpan piles);
  template <class Fold>
  bool take_options(Fold& given, Frame& frame);
  Summary* summary_of(const OptionSeries& series, Stride stride, bool passed);
  template <class Fold>
  bool take_sums(Fold& given, PositionTable& table, const OptionSeries& series, Pile& option);
  const Value* place_of(PositionTable& table, const OptionSeries& series, Pile option, Pile part);

  Findings& findings_;
  const Ruleset& rules_;
  std::size_t piles_;
  Allowance allowance_;
  bool is_shared_;
  int worker_;
  bool sorts_;
  std::unique_ptr<Lister> lister_;
  SeriesList series_;
  std::vector<Frame> frames_;
  Piles stack_;  // the piles of each frame
  double waiting_work_ = 0;
  double follower_work_ = 0;

  Findings::TableSummaries& summaries_;
  double summary_bytes_;
  Stamps stamps_;
  OptionChains chains_;
  Piles scratch_;
  std::vector<const Value*> places_;
  std::vector<Stride> strides_;

  std::vector<const Value*> dealt_;        // the options of some cells of a line, cell by cell
  std::vector<std::uint32_t> dealt_ends_;  // where those of each cell end
  double work_per_single_cell_ = 0;
  Pile pause_ = 1, next_pause_ = 0;
};

}  // namespace grundy
