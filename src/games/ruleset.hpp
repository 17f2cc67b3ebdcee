// A game is its moves. Listing the options of a position is enough for tables, sums, periods,
// storage and export; a structure and theorems only make some of these faster.
#pragma once

#include <array>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/box.hpp"
#include "core/tile.hpp"
#include "games/structure.hpp"
#include "games/theorems.hpp"
#include "grundy/game.hpp"

namespace grundy {

/// One of the positions that a move leaves.
struct Component {
  Cell cell;
  bool passed = false;  ///< It is a position of Ruleset::after_pass, not of the game itself.

  auto operator<=>(const Component&) const = default;
};

/// The options of one position. Each is a list of positions, since a move may split a heap.
/// Taking a whole heap leaves the heap 0. An option may be listed twice.
class Options {
 public:
  void add(Cell cell) {
    components_.push_back({cell});
    ends_.push_back(components_.size());
  }
  void add_sum(std::span<const Component> components) {
    components_.insert(components_.end(), components.begin(), components.end());
    ends_.push_back(components_.size());
  }
  void add_sum(std::initializer_list<Component> components) {
    add_sum(std::span(components.begin(), components.size()));
  }
  void clear() {
    components_.clear();
    ends_.clear();
  }

  bool empty() const { return ends_.empty(); }
  std::size_t size() const { return ends_.size(); }
  std::span<const Component> operator[](std::size_t i) const {
    const std::size_t begin = i == 0 ? 0 : ends_[i - 1];
    return {components_.data() + begin, ends_[i] - begin};
  }

 private:
  std::vector<Component> components_;
  std::vector<std::size_t> ends_;
};

using Sentences = std::vector<std::string>;
/// The options of a position that have the value 0.
using WinningMoves = std::function<std::vector<std::vector<Position>>(const Position&)>;

struct MoveRules;
struct Proposition;
struct TargetRules;
struct PiecePlan;
class Lister;

/// Plans how to solve a corner by linear pieces of the moves. It gives null if they have none.
using PiecePlanner = std::function<std::shared_ptr<const PiecePlan>(const Box& corner)>;

/// The moves of a game that no sweep of two piles can take: it has more piles or a domain, or a
/// move may raise a pile, or its values are no plain mex. Any thread may call these.
struct GeneralMoves {
  /// Without a pass. An option may come twice.
  std::function<std::vector<Option>(const Piles&)> options{};
  std::function<bool(PileSpan)> domain{};    ///< Null if Ruleset::least_pile says all.
  std::function<bool(PileSpan)> forced_p{};  ///< As Ruleset::forced_p.
  /// A faster way to the same options. It may be null.
  std::function<std::unique_ptr<Lister>()> lister{};
  std::shared_ptr<const TargetRules> rules{};  ///< Null unless they are in the rule language.
  /// The rules as they were stated, if `rules` have been rewritten for speed.
  std::shared_ptr<const TargetRules> stated_rules{};
  PiecePlanner pieces{};  ///< Null unless the moves are in the rule language.
  /// Makes a lister of the positions within a corner that can move to the given piles. Null unless
  /// the moves only take, by amounts that can be read backwards.
  std::function<std::unique_ptr<Lister>(const Box& corner)> predecessors{};
  bool is_known_to_end = false;  ///< From every position.
  bool has_nim_moves = false;    ///< Everywhere, so that a position leads to all of its corner.
  /// In place of `options`, if a move may lead into another game. `played` has these moves.
  std::function<std::vector<std::vector<Position>>(const Game& played, const Piles&)> successors{};
  /// Of such a game: one with more piles that holds all those games, so that the general solver can
  /// take it. The positions of `played` are those of the host whose first piles are 0.
  std::function<Game(const Game& played)> host{};
  std::shared_ptr<const TargetRules> linked_rules{};  ///< Its own, with their exits.
  std::vector<Game> hosted{};                         ///< Of a host: its games, by its first pile.
  std::vector<std::uint8_t>
      hexadecimal_digits{};  ///< From digit 0, if such a code states the moves.
};

/// A table of one or two piles of a game or a formula whose other piles are fixed. The
/// GeneralMoves of a slice have only a domain.
struct Slice {
  Game whole;
  std::vector<std::optional<Pile>> piles;  ///< Nothing for a free pile.
};

/// The table of a formula. It has no moves.
struct FormulaTable {
  std::shared_ptr<const Proposition> statement;
};

/// Games side by side. A move is made in one part, in some, in all, or in the first that has one.
struct Compound {
  enum class Kind { disjunctive, selective, conjunctive, sequential };

  Kind kind = Kind::disjunctive;
  std::vector<Game> parts{};
  std::function<Game(std::size_t part)> in_misere_play{};
  std::string text{};  ///< `selective(nim, wythoff)`

  /// The positions of the parts, from all their piles in order.
  std::vector<Position> split(const LargePiles& piles) const;
};

/// `selective`, `conjunctive` or `sequential`.
std::optional<Compound::Kind> compound_named(std::string_view word);
/// `selective(A, B)` or `A + B`.
std::string compound_text(Compound::Kind kind, const std::vector<std::string>& parts);

struct Ruleset {
  std::string name{};        ///< The canonical spelling.
  std::string definition{};  ///< The exact rules, as a store records them. Empty if it cannot.
  std::string identity{};    ///< The normalised rules. Games with one identity are the same game.
  std::string words{};       ///< The rules in words.

  int piles = 2;
  Pile least_pile = 0;  ///< The domain: a cell with a smaller pile is no position.
  bool symmetric = false;
  bool misere = false;  ///< A position without options has the value 1, and values do not xor.
  bool splits = false;  ///< An option may be a sum.
  Pile block = 0;       ///< The value is the least that at most so many options have.
  /// Its name stands for a game of any number of piles, as `nim[pass]` does.
  bool takes_any_piles = false;

  /// If this is set, `options` and `forced_p` are not, and there is no structure and no theorem.
  std::shared_ptr<const GeneralMoves> general{};
  std::optional<Game> remoteness_of{};  ///< The game whose remoteness this one's values are.

  /// Set if it has only values, and cannot be played.
  std::variant<std::monostate, Slice, FormulaTable> table{};

  /// Adds the options of a position to an empty list. No option raises a pile, and all but a pass
  /// lower one. Any thread may call it.
  std::function<void(Cell, Options&)> options{};

  /// Whether a cell is forced to be P: it has no options, and the value 0 even in misère play.
  /// Null if there are no such cells.
  std::function<bool(Cell)> forced_p{};

  std::optional<Game> after_pass{};            ///< The game that a pass leads into.
  std::optional<Game> normal_play{};           ///< Of a misère game, without any pass.
  std::shared_ptr<const Compound> compound{};  ///< Null unless it is one.

  Structure structure{};
  Theorems theorems{};
  /// Why a position is won or lost when played alone. It may be null.
  Sentences (*explain)(const Position&, const WinningMoves&) = nullptr;

  /// The moves in the rule language, so that other rules can build on them. Null if they are not
  /// expressed in it.
  std::shared_ptr<const MoveRules> move_rules{};

  /// Makes the same moves for the general solver, if they are in the rule language.
  std::function<std::shared_ptr<const GeneralMoves>()> moves_by_targets{};

  /// Null unless it is a slice.
  const Slice* as_slice() const { return std::get_if<Slice>(&table); }
  bool is_slice() const { return as_slice() != nullptr; }
  /// Whether it is the table of a formula, or a slice of one.
  bool is_formula() const {
    return std::holds_alternative<FormulaTable>(is_slice() ? as_slice()->whole->table : table);
  }

  /// What stands in its table where a cell has no value.
  std::int64_t blank() const { return is_formula() ? no_signed_value : no_value; }

  /// A move may then leave a sum, whose value is no xor. No sweep can take such a game.
  bool is_misere_and_splits() const { return misere && splits; }

  /// Whether a move may lead into another game.
  bool leaves_itself() const { return general && general->successors; }
  /// Whether it is a compound whose parts do not keep their piles, so that it has no table.
  bool is_searched_whole() const { return leaves_itself() && !general->host; }

  bool has_forced_cells() const { return forced_p || (general && general->forced_p); }
  /// How many tables it takes to solve the game. With a pass, the game after it comes first.
  int tables() const { return after_pass ? 2 : 1; }

  bool contains(PileSpan position) const {
    return std::ranges::min(position) >= least_pile &&
           (!general || !general->domain || general->domain(position));
  }

  bool contains(Cell cell) const {
    if (piles == 1 && cell.y != 0) return false;
    return contains(PileSpan(std::array{cell.x, cell.y}.data(), piles));
  }

  /// The value of a position that has no options.
  Value terminal_value(Cell cell) const { return misere && !(forced_p && forced_p(cell)) ? 1 : 0; }
  Value terminal_value(PileSpan position) const;

  /// The structure, if it is of this kind.
  template <class Kind>
  const Kind* structure_as() const {
    return std::get_if<Kind>(&structure);
  }
};

inline Game make_game(Ruleset ruleset) {
  return Game(std::make_shared<const Ruleset>(std::move(ruleset)));
}

/// The game that a pass leads into; the game itself, if it has no pass.
inline const Game& without_pass(const Game& game) {
  return game->after_pass ? *game->after_pass : game;
}

/// The piles of a position, if none is past max_pile.
std::optional<Piles> small_piles(const Position& position);

/// The cell of a position with one pile or two, if neither is past max_pile.
std::optional<Cell> cell_of(const Position& position);
inline Cell cell_of(PileSpan piles) { return {piles.front(), piles.size() == 1 ? 0 : piles[1]}; }

/// The piles of a host give a position of one of its games.
Position position_at(const Game& game, PileSpan piles);

Position position_at(const Game& game, Cell cell);
Position position_at(const Game& game, const Component& component);

/// Rules in line need brackets before piles or options can follow: (wythoff | leap(1,2))(3,4).
std::string bracketed_name(const std::string& name);

/// The name of a subtraction game lists its set. For a reader, a long run in it is `1..900`.
std::string short_name(const Game& game);
/// `(3,4)` and `wythoff(3,4)`, with long piles and names abbreviated.
std::string piles_text(const LargePiles& piles);
std::string short_text(const Position& position);
/// `x = 3, y = 4`.
std::string named_piles(const LargePiles& piles);
/// `wythoff(3,4) + nim(3)`.
std::string sum_text(const std::vector<Position>& sum);
/// Whether a part is misère, and the sum has several parts or may come to, so that no xor gives its
/// value.
bool is_misere_sum(const std::vector<Position>& sum);

/// What each option leaves, in order and each once.
std::vector<std::vector<Position>> positions_of(const Game& game,
                                                const std::set<std::vector<Component>>& options);

/// What a move leaves, in any game.
struct Successor {
  Option parts{};             ///< In order.
  bool passed = false;        ///< They are positions of Ruleset::after_pass.
  std::vector<Game> games{};  ///< Those of the parts, if the game leaves itself.

  /// `from` is the game that the move is made in.
  const Game& game_of(std::size_t part, const Game& from) const {
    return !games.empty() ? games[part] : passed ? *from->after_pass : from;
  }
  std::strong_ordering operator<=>(const Successor& other) const;
  bool operator==(const Successor& other) const { return std::is_eq(*this <=> other); }
};

Successor successor_of(std::vector<Position> sum);

/// All the moves of a position, by the plain definition of its game.
std::set<Successor> successors_of(const Game& game, const Piles& piles);
std::vector<Position> positions_of(const Game& game, const Successor& successor);

/// Throws InputError if it is only the table of a formula.
void require_moves(const Game& game);

/// Throws InputError if the game is misère and splits, so that no method takes a xor for a value.
void require_xor(const Game& game);

/// The game as the general solver takes it, without its structure and theorems.
Ruleset as_general(Ruleset game);

/// `one pile`, `two piles`, `5 piles`.
std::string piles_in_words(int piles);

/// What the sides and the entries of a game's table are called.
struct Labels {
  std::string x = "x";
  std::string y = "y";
  std::string value = "G";
  std::string values = "Grundy values";
  std::string game{};  ///< What they are of.
};
Labels labels_of(const Game& game);

}  // namespace grundy
