#pragma once

#include <memory>

#include "grundy/check.hpp"
#include "grundy/error.hpp"
#include "grundy/family.hpp"
#include "grundy/output.hpp"
#include "grundy/plot.hpp"
#include "grundy/positions.hpp"
#include "grundy/proof.hpp"
#include "grundy/quotient.hpp"
#include "grundy/sequences.hpp"
#include "grundy/store.hpp"
#include "grundy/sum.hpp"

namespace grundy {

/// All that the command `grundy` does, one method for each of its commands. It keeps what it has
/// computed for later calls. For one thread at a time, and not from within its own callbacks.
///
/// A method returns its result, and also writes it if it is given an Output. A result that may be
/// too large to hold goes to a sink or to an Output, in order and on the caller's thread.
class Workbench {
 public:
  explicit Workbench(const Settings& settings = {});
  Workbench(Workbench&& other) noexcept;
  Workbench& operator=(Workbench&& other) noexcept;
  ~Workbench();

  /// In bytes: Settings::max_memory, or else what is free.
  double memory_budget() const;

  // Games.

  /// Adds the games of a rule file's text; `origin` names it in errors.
  void add_rules(std::string_view text, std::string_view origin = "rules");
  /// Lets spellings, sums and statements name a game that is defined in code. As in a rule file,
  /// the name hides an earlier one.
  void add_game(GameDefinition definition);
  Game game(std::string_view spelling) const;
  /// A formula of `check`, such as `wythoff(x,y) % 3`, to stand in place of a game in tables,
  /// sequences, summaries and figures. It has the piles that it names, and at least so many. True
  /// is 1, and false is 0.
  Game formula(std::string_view text, int piles = 1) const;
  /// The formula for a game's values less one of its piles, which count from 0: by default G − y.
  static Game minus_pile(const Game& game, int pile = 1);
  /// The parts of `wythoff(3,4) + *3` or `wythoff 3 4`; or, with a game, of bare piles.
  std::vector<Position> sum(std::string_view text, const std::optional<Game>& game = {}) const;
  /// All named games, or the one that a name or a spelling stands for.
  std::vector<GameEntry> games(std::string_view spelling = {}, const Output& output = {});
  /// What each move leaves, each once: one position or, if the move splits a heap, several.
  std::vector<std::vector<Position>> options(const Position& position);
  /// Writes every option of a sum with its value, as records. Gives the reason if the winner of one
  /// is out of reach.
  std::optional<LimitError> list_options(const std::vector<Position>& sum, const Output& output);

  // Values.

  Solution value(const std::vector<Position>& sum, const SumOptions& options = {},
                 const Output& output = {});
  /// A file with a sum on each line or, with a game, bare piles. `-` is standard input. A bad line
  /// goes to the sink with its error, and the others are still answered.
  void value_file(const std::string& path, const std::optional<Game>& game,
                  const SumOptions& options, const std::function<void(const LineAnswer&)>& sink,
                  const Output& output = {});

  Status table(const TableRequest& request, const RowSink& sink);
  Status table(const TableRequest& request, const Output& output);
  /// Into an array of the caller's, row by row. `allocate` is called once the array is known to
  /// fit.
  Status fill_table(const Game& game, const Region& region,
                    const std::function<std::int64_t*()>& allocate);
  /// The values of many positions, whose piles follow one another. Piles that are no position get
  /// −1.
  Status values(const Game& game, std::span<const Pile> piles, std::span<std::int64_t> values);
  Status sequence(const SequenceRequest& request, const TermSink& sink);
  Status sequence(const SequenceRequest& request, const Output& output);
  /// The genus symbols of the terms, such as `4^146`; empty where a cell is no position.
  std::vector<std::string> genus(const SequenceRequest& request, const Output& output = {});
  Statistics stats(const Game& game, const Box& region, const Output& output = {});

  // Patterns.

  void positions(const PositionsRequest& request, const PositionSink& sink);
  void positions(const PositionsRequest& request, const Output& output);
  /// The least-squares line through those positions.
  FittedLine fit(const PositionsRequest& request, const Output& output = {});

  /// Each gives what a recheck rejects, if anything.
  std::optional<Refutation> period(const Game& game, const PeriodRequest& request,
                                   const PeriodSink& sink);
  std::optional<Refutation> period(const Game& game, const PeriodRequest& request,
                                   const Output& output);
  /// What the terms suggest, which is never more than `observed`.
  LinePeriod period(const TermList& list, const Output& output = {}, bool explain = false);

  /// If it is interrupted, it still writes and saves the heaps so far.
  Quotient quotient(const QuotientRequest& request, const Output& output = {});

  /// How many piles the statement and its condition speak of: 1 for x alone, 2 with y, and so on.
  int piles_of(const CheckRequest& request) const;
  CheckResult check(const CheckRequest& request, const Output& output = {});
  /// Each gives `undetermined`, and does not throw, if it finds no proof.
  Description describe(const DescribeRequest& request, const Output& output = {});
  ProveResult prove(const ProveRequest& request, const Output& output = {});
  void plot(const PlotRequest& request, const Output& output);

  /// Runs a task for each member of a family, several at once and on other threads. Each borrows a
  /// workbench with these settings and rules, and must give the Output to one of its methods.
  /// All results go into one table, in order. An Error ends only its own member. If
  /// the task's text is given, it refuses a parameter that the text does not use, or uses for
  /// something else.
  std::vector<Member> family(
      const std::vector<Parameter>& parameters,
      const std::function<void(Workbench bench, const Member& member, const Output& result)>& task,
      const Output& output, const std::optional<TaskText>& text = {});

  /// On a rank other than 0: takes part in that rank's sweeps, until it sends an empty message.
  void serve();

  // The store of the settings.

  ComputeReport compute(const Game& game, const Box& region, const Output& output = {});
  std::vector<MergeReport> merge(const std::vector<std::string>& paths, const Output& output = {});
  std::vector<StoredEntry> tables(const Output& output = {});
  /// Takes a stored name, or any spelling of it.
  void remove(const std::string& game);
  /// One read-only query. Each gives the names of its columns.
  std::vector<std::string> sql(const std::string& query, const SqlSink& sink);
  std::vector<std::string> sql(const std::string& query, const Output& output);
  std::vector<Finding> verify(const VerifyRequest& request = {}, const Output& output = {});

 private:
  class State;
  explicit Workbench(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace grundy
