#include "engine/reference/reference_solver.hpp"

#include <algorithm>
#include <boost/dynamic_bitset.hpp>

namespace grundy {
namespace {

// Cells further out have more options, so progress is weighed by distance.
double weight(Cell cell) { return real(cell.x + cell.y + 1); }

double total_weight(Extent extent) {
  return cell_count(extent.region()) * real(extent.rows + extent.columns) / 2;
}

// A table, and that of the game after a pass.
class Filling {
 public:
  Filling(const Game& game, Extent extent, Progress& progress)
      : table{extent, std::vector<Value>(extent.rows * extent.columns, no_position)},
        game_(game),
        progress_(progress),
        after_pass_(game->after_pass
                        ? std::make_unique<Filling>(*game->after_pass, extent, progress)
                        : nullptr) {
    require_xor(game);
  }

  void solve(const Region& region) {
    if (after_pass_) after_pass_->solve(region);
    Options options;
    boost::dynamic_bitset<> unused;
    for (Pile x = region.rows.first; x <= region.rows.last; ++x) {
      for (Pile y = region.columns.first; y <= region.columns.last; ++y) {
        const Cell cell{x, y};
        if (!game_->contains(cell)) continue;
        const Piles piles{x, y};
        list(piles, options);
        at(cell) = options.empty() ? game_->terminal_value(piles) : mex(options, unused);
        progress_.advance(weight(cell));
      }
    }
  }

  ReferenceTable table;

 private:
  Value& at(Cell cell) { return table.values[cell.x * table.extent.columns + cell.y]; }

  void list(const Piles& piles, Options& options) const {
    options.clear();
    if (!game_->general) return game_->options(cell_of(piles), options);
    for (const Successor& move : successors_of(game_, piles))
      options.add_sum({{cell_of(move.parts.front()), move.passed}});
  }

  Value mex(const Options& options, boost::dynamic_bitset<>& unused) {
    unused.resize(options.size() + 1);  // n options leave one of the values 0..n unused
    unused.set();
    for (std::size_t i = 0; i < options.size(); ++i) {
      Value sum = 0;
      for (const auto& [cell, passed] : options[i]) sum ^= (passed ? *after_pass_ : *this).at(cell);
      if (sum < unused.size()) unused.reset(sum);
    }
    return static_cast<Value>(unused.find_first());
  }

  const Game& game_;
  Progress& progress_;
  std::unique_ptr<Filling> after_pass_;
};

}  // namespace

ReferenceTable reference_table(const Game& game, Extent extent, const Run& run) {
  Progress progress(run, game.name(), total_weight(extent) * game->tables());
  Filling filling(game, extent, progress);
  filling.solve(extent.region());
  return std::move(filling.table);
}

}  // namespace grundy
