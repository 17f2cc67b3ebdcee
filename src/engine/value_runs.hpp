// Reading a box in runs along the last pile, from something that knows its positions' values.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/box.hpp"
#include "core/run.hpp"
#include "games/lister.hpp"
#include "games/ruleset.hpp"

namespace grundy {

using RunSink = std::function<void(const Piles& first, std::span<const Value> values)>;

/// fill(first, values) writes the values of a run of positions. Other cells get no_position.
template <class Fill>
void read_runs(const Game& game, const Box& box, const Run& run, const Fill& fill,
               const RunSink& sink) {
  constexpr Pile longest_run = 1 << 12;
  const std::unique_ptr<Lister> lister = lister_of(game);
  const Range line = box.sides.back();
  Box rows = box;
  rows.sides.back() = {0, 0};
  Piles piles = first_piles(rows);
  std::vector<Value> values;
  do {
    run.check_interrupt();
    for (Pile& y = piles.back() = line.first; y <= line.last; y += std::ssize(values)) {
      Pile length = std::min(longest_run, line.last - y + 1);
      const bool are_positions = lister->contains(piles, length);
      values.assign(length, no_position);
      if (are_positions) fill(piles, std::span(values));
      sink(piles, values);
    }
    piles.back() = 0;
  } while (next_cell(piles, rows));
}

}  // namespace grundy
