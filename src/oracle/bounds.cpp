#include "oracle/bounds.hpp"

#include <algorithm>

namespace grundy {

std::optional<Integer> value_ceiling(const Position& position) {
  const Game& game = position.game;
  if (game->splits || (game->general && !game->move_rules)) return std::nullopt;
  const Integer x = position.piles.front();
  if (game.piles() == 1) return x + (game->misere || game->after_pass ? 1 : 0);
  const Integer y = position.piles.back();
  const auto* lines = game->structure_as<LineStructure>();
  if (lines == nullptr) return (x + 1) * (y + 1);
  Integer options = lines->leaps.size();
  for (const auto [p, q] : lines->rays) {
    options += p == 0 ? Integer(y / q) : q == 0 ? Integer(x / p) : std::min<Integer>(x / p, y / q);
  }
  return std::max<Integer>(options, 1);
}

std::optional<Integer> option_bound(const Position& position) {
  const auto& theorem = position.game->theorems.option_ceiling;
  return theorem ? theorem(position.piles) : value_ceiling(position);
}

Knowledge value_bounds(const Position& position) {
  const Theorems& theorems = position.game->theorems;
  Knowledge known{0, value_ceiling(position)};
  if (theorems.bounds) {
    auto [least, most] = theorems.bounds(position.piles);
    known = {std::move(least), std::move(most), Status::theorem};
  }
  if (theorems.is_p_position && known.least == 0) known = {1, known.most, Status::theorem};
  return known;
}

}  // namespace grundy
