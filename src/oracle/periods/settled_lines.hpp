// Proves the periods of lines whose moves repeat far out, and of hexadecimal games.
//
// It takes the first terms of a line from mex, and the period that they suggest. A finite test then
// shows that the period goes on for ever. settled_lines.cpp has the argument.
#pragma once

#include <map>

#include "core/line_law.hpp"
#include "core/meter.hpp"
#include "oracle/oracles.hpp"
#include "rules/settled_moves.hpp"

namespace grundy {

/// The lines of a game along one of its piles. For one thread at a time.
class SettledLines {
 public:
  /// The game is no slice.
  SettledLines(Game game, int along, Oracles& oracles)
      : game_(std::move(game)), along_(along), oracles_(oracles) {}

  // A line is named by the piles of any of its positions.

  /// Whether the rules of the line itself allow a proof. This computes no value.
  bool may_prove(const Piles& line) { return entry(key_of(line)).may_prove; }

  /// Proves as many of the lines as it can, for this much work and from at most so many terms.
  void prove(const std::vector<Piles>& lines, double work, Pile most_terms = max_pile);

  /// Null unless the line is proved.
  const LineLaw* law(const Piles& line) const;

  /// The options of column y of a proved line that have the target value. Nothing if y is so small
  /// that the moves have not settled.
  std::optional<OptionList> options_of_value(const Piles& line, const Integer& y,
                                             const Integer& target) const;

  double bytes() const { return bytes_; }

 private:
  struct Key {
    bool passed;
    Piles piles;  // with 0 for the pile that varies

    auto operator<=>(const Key&) const = default;
  };
  struct Line {
    bool may_prove = false;
    SettledMoves moves{};
    bool is_explored = false;
    std::set<Key> targets{};  // the other lines that its far moves lead to
    std::optional<LineLaw> law{};
  };

  Key key_of(Piles piles, bool passed = false) const;
  const Game& game_of(const Key& key) const { return key.passed ? *game_->after_pass : game_; }
  std::span<const std::uint8_t> digits() const;
  Line& entry(const Key& key);
  /// The line and the column of each option.
  std::vector<std::pair<Key, Pile>> options_of(const Key& key, Pile y) const;
  Position position_at(const Key& key, const Integer& y) const;

  bool explore(const Key& key, std::vector<Key>& order, std::set<Key>& path, Meter& meter);
  void try_terms(const std::vector<Key>& order, Pile count, Meter& meter);
  std::optional<Pile> terms_that_prove(const Key& key, const LineLaw& law, Meter& meter) const;
  OptionList splits_of_value(const Key& key, const Integer& heap, const Integer& target) const;

  Game game_;
  int along_;
  Oracles& oracles_;
  std::map<Key, Line> lines_;
  double bytes_ = 0;
};

}  // namespace grundy
