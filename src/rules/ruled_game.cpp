// Rules → the options of a position.
#include "rules/ruled_game.hpp"

#include <algorithm>
#include <array>

#include "grundy/error.hpp"
#include "rules/identity.hpp"
#include "rules/normal_form.hpp"
#include "rules/simple_moves.hpp"
#include "rules/solutions.hpp"
#include "rules/target_game.hpp"

namespace grundy {
namespace {

bool meets_any(const std::vector<Formula>& conditions, Cell cell) {
  return std::ranges::any_of(conditions, [&](const Formula& condition) {
    return meets(condition, std::array{cell.x, cell.y});
  });
}

class OptionLister {
 public:
  explicit OptionLister(std::shared_ptr<const MoveRules> rules) : rules_(std::move(rules)) {
    for (const Moves& moves : rules_->moves) {
      const bool is_reusable = moves.kind == Moves::Kind::any && !moves.depends_on_piles();
      known_.push_back(is_reusable ? std::make_shared<KnownMoves>() : nullptr);
    }
  }

  void operator()(Cell cell, Options& options) const {
    if (meets_any(rules_->terminal, cell) || meets_any(rules_->forced_p, cell)) return;
    const Region takeable{{0, cell.x - rules_->least_pile}, {0, cell.y - rules_->least_pile}};
    for (std::size_t i = 0; i < known_.size(); ++i) {
      const Moves& moves = rules_->moves[i];
      if (moves.kind == Moves::Kind::any) {
        add_solutions(*moves.condition, known_[i].get(), cell, takeable, options);
      } else {
        add_multiples(moves, cell, takeable, options);
      }
    }
  }

 private:
  static void add_multiples(const Moves& moves, Cell cell, const Region& takeable,
                            Options& options) {
    const auto [p, q] = moves.step;
    const auto allows = [&](Pile k, Pile l) {
      return !moves.condition || meets(*moves.condition, std::array{cell.x, cell.y, k, l});
    };
    if (!contains(takeable, {p, q})) return;
    const bool all_alike = !moves.depends_on_amounts();
    if (all_alike && !allows(p, q)) return;
    for (Pile k = p, l = q; contains(takeable, {k, l}); k += p, l += q) {
      if (all_alike || allows(k, l)) options.add({cell.x - k, cell.y - l});
      if (moves.kind == Moves::Kind::leap) return;
    }
  }

  static void add_solutions(const Formula& condition, KnownMoves* known, Cell cell,
                            const Region& takeable, Options& options) {
    const auto add = [&](const Region& box) {
      for (Pile k = box.rows.first; k <= box.rows.last; ++k) {
        for (Pile l = box.columns.first; l <= box.columns.last; ++l) {
          options.add({cell.x - k, cell.y - l});
        }
      }
    };
    if (known == nullptr) return void(for_each_solution({condition, cell}, takeable, add));
    const auto boxes = known->up_to(condition, {takeable.rows.last, takeable.columns.last});
    for (const Region& box : *boxes) {
      if (box.rows.first > takeable.rows.last) return;
      add(intersection(box, takeable));
    }
  }

  std::shared_ptr<const MoveRules> rules_;
  std::vector<std::shared_ptr<KnownMoves>> known_;  // for each family of moves; may be null
};

bool has_few_fixed_cells(const LineStructure& lines) {
  constexpr double largest_listed = 1 << 20;
  return lines.fixed_extent && cell_count(lines.fixed_extent->region()) <= largest_listed;
}

// Where the special cells are few, their list shows a symmetry that their conditions may hide.
bool has_symmetric_cells(const MoveRules& rules, const LineStructure& lines) {
  if (is_symmetric(MoveRules{{}, rules.terminal, rules.forced_p})) return true;
  if (!has_few_fixed_cells(lines)) return false;
  const std::vector<FixedCell> fixed = lines.fixed_cells(lines.fixed_extent->region());
  return std::ranges::all_of(fixed, [&](const FixedCell& one) {
    const auto image = std::ranges::lower_bound(fixed, mirrored(one.cell), {}, &FixedCell::cell);
    return image != fixed.end() && image->cell == mirrored(one.cell) && image->value == one.value;
  });
}

// Rules may be symmetric although their text is not.
bool has_symmetric_structure(const MoveRules& rules) try {
  // Misère play tells terminal cells from forced ones, so its symmetry holds for both.
  const Structure structure = structure_of(rules, true);
  const LineStructure* const lines = plain_lines(structure);
  return lines != nullptr &&
         identity_of({rules.moves}) == identity_of(mirrored(MoveRules{rules.moves})) &&
         has_symmetric_cells(rules, *lines);
} catch (const Error&) {  // a faulty condition is reported when its cell is asked for
  return false;
}

}  // namespace

Ruleset ruled_game(const MoveRules& stated) {
  const auto shared = std::make_shared<const MoveRules>(simplified(stated));
  const MoveRules& rules = *shared;
  Ruleset game{.definition = to_text(stated),
               .identity = identity_of(rules),
               .least_pile = rules.least_pile,
               .symmetric = is_symmetric(stated) || is_symmetric(as_targets(rules)),
               .options = OptionLister(shared),
               .move_rules = shared};
  if (!rules.forced_p.empty()) {
    game.forced_p = [shared](Cell cell) { return meets_any(shared->forced_p, cell); };
  }
  game.structure = structure_of(rules, false);
  game.symmetric = game.symmetric || has_symmetric_structure(rules);
  game.moves_by_targets = [shared] {
    GeneralMoves moves = *target_game(as_quick_targets(*shared)).general;
    moves.stated_rules = std::make_shared<const TargetRules>(as_targets(*shared));
    return std::make_shared<const GeneralMoves>(std::move(moves));
  };
  if (plain_lines(game.structure) != nullptr) return game;
  game = as_general(std::move(game));
  game.move_rules = shared;
  return game;
}

}  // namespace grundy
