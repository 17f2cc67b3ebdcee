#include "rules/piece_plan.hpp"

#include <mutex>
#include <numeric>

#include "rules/linear_pieces.hpp"
#include "rules/taken_amounts.hpp"
#include "rules/target_game.hpp"

namespace grundy {
namespace {

using Forms = std::vector<Affine>;

constexpr std::size_t most_pieces = 4096;
constexpr int most_piles_reordered = 4;

// Coordinates for the cells, and the rules cut into pieces by them.
struct Chart {
  Forms coordinates;  // of given piles
  Forms piles;        // of given coordinates
  bool is_cut = false;
  std::vector<Piece> pieces{};
  std::vector<const Targets*> others{};  // the families that are not linear
};

Forms first_variables(int count) {
  Forms variables;
  for (int i = 0; i < count; ++i) variables.push_back(Affine::variable(i));
  return variables;
}

Targets standing_still(int piles) { return leap_targets(std::vector(piles, constant_formula(0))); }

// The sums of the piles with weights of 0, 1 or 2, the lightest first.
Forms weighted_sums(int piles) {
  if (piles > most_piles_reordered) return first_variables(piles);
  Forms sums;
  const Box all = Box::cube(piles, 3);
  for (Piles weights(piles); next_cell(weights, all);) {
    if (std::ranges::count(weights, 1) > 0)
      std::ranges::copy(weights, sums.emplace_back().coefficients.begin());
  }
  std::ranges::stable_sort(sums, {}, [](const Affine& sum) {
    return std::inner_product(sum.coefficients.begin(), sum.coefficients.end(),
                              sum.coefficients.begin(), Pile{0});
  });
  return sums;
}

// The piles in any order; or else a weighted sum, and then all piles but one.
std::vector<Chart> charts_to_try(int piles) {
  std::vector<Chart> charts{{first_variables(piles), first_variables(piles)}};
  if (piles > most_piles_reordered) return charts;
  for (const Affine& sum : weighted_sums(piles)) {
    std::vector<int> order(piles);
    std::iota(order.begin(), order.end(), 0);
    do {
      const int left_out = order.back();
      if (sum[left_out] != 1) continue;
      Chart chart{{sum}, Forms(piles)};
      chart.piles[left_out] = Affine::variable(0);
      for (int i = 1; i < piles; ++i) {
        chart.coordinates.push_back(Affine::variable(order[i - 1]));
        chart.piles[order[i - 1]] = Affine::variable(i);
        chart.piles[left_out] = chart.piles[left_out] - sum[order[i - 1]] * Affine::variable(i);
      }
      charts.push_back(std::move(chart));
    } while (std::ranges::next_permutation(order).found);
  }
  return charts;
}

// Whether each move lowers the first of the forms of the piles that it changes.
bool descends(const Piece& piece, const Forms& piles, const Forms& coordinates) {
  Polyhedron ties = piece.moves();
  for (const Affine& coordinate : coordinates) {
    const Affine fall =
        composed(composed(coordinate, piles), piece.cell) - composed(coordinate, piece.option);
    if (!implies(ties, fall)) return false;
    ties = with_equal(std::move(ties), fall, {});
  }
  return is_empty(ties);
}

Chart cut_into_pieces(const TargetRules& rules, Chart chart) {
  for (const Targets& moves : rules.moves) {
    try {
      std::ranges::move(pieces_of(rules, moves, chart.piles), std::back_inserter(chart.pieces));
    } catch (const NotTractable&) {
      if (!has_fixed_amounts(moves, rules.piles)) throw;
      chart.others.push_back(&moves);
    }
    if (chart.pieces.size() > most_pieces) throw NotTractable();
  }
  chart.is_cut = true;
  return chart;
}

Pile greatest_in(const Box& corner, const Affine& sum) {
  Forms far;
  for (const Range side : corner.sides) far.push_back(Affine{} + side.last);
  return composed(sum, far).constant;
}

// Bounds on the piles that the corner meets, and that no move breaks. Each caps a weighted sum at
// its greatest value in the corner or, if that leaves a pile free, at twice that.
Polyhedron closure_of(const Box& corner, const Chart& chart) {
  const auto piles = static_cast<int>(corner.sides.size());
  Polyhedron bounds;
  for (const Affine& pile : first_variables(piles))
    bounds.push_back(-1 * pile + greatest_in(corner, pile));
  const auto is_kept = [&](const Affine& bound) {
    return std::ranges::all_of(chart.pieces, [&](const Piece& piece) {
      Polyhedron moves = piece.moves();
      for (const Affine& one : cut(bounds, bound))
        moves = cut(std::move(moves), composed(composed(one, chart.piles), piece.cell));
      return implies(moves, composed(bound, piece.option));
    });
  };
  if (std::ranges::all_of(bounds, is_kept)) return bounds;
  bounds.clear();
  for (const Pile factor : {1, 1, 2}) {  // one bound may let another hold
    for (const Affine& sum : weighted_sums(piles)) {
      const Affine bound = -1 * sum + factor * greatest_in(corner, sum);
      Polyhedron known = first_variables(piles);
      known.insert(known.end(), bounds.begin(), bounds.end());
      if (!implies(known, bound) && is_kept(bound)) bounds = cut(std::move(bounds), bound);
    }
  }
  return bounds;
}

Box box_around(const Polyhedron& bounds, int piles) {
  Box box{std::vector<Range>(piles, {0, max_pile})};
  for (int i = 0; i < piles; ++i) {
    for (const Affine& bound : bounds) {
      if (bound[i] < 0) box.sides[i].last = std::min(box.sides[i].last, bound.constant / -bound[i]);
    }
    if (box.sides[i].last == max_pile) throw NotTractable();
  }
  return box;
}

std::vector<Piece> mirrors_within(const Polyhedron& bounds, const Chart& chart) {
  std::vector<Piece> mirrors;
  for (std::size_t i = 0; i + 1 < chart.piles.size(); ++i) {
    Piece mirror{.cell = first_variables(static_cast<int>(chart.piles.size())),
                 .where = {chart.piles[i] - chart.piles[i + 1] - 1},
                 .option = chart.piles};
    std::swap(mirror.option[i], mirror.option[i + 1]);
    for (const Affine& bound : bounds)
      mirror.where = cut(std::move(mirror.where), composed(bound, mirror.option));
    if (descends(mirror, chart.piles, chart.coordinates)) mirrors.push_back(std::move(mirror));
  }
  return mirrors;
}

PiecePlan plan_of(const TargetRules& rules, const Chart& chart, const Box& corner) {
  PiecePlan plan{.pieces = chart.pieces, .piles = chart.piles, .region = chart.piles};
  // The other families only take, so they break no bound and no order.
  const Polyhedron bounds = closure_of(corner, chart);
  plan.mirrors = mirrors_within(bounds, chart);
  plan.table = box_around(bounds, rules.piles);
  for (const Affine& bound : bounds) plan.region.push_back(composed(bound, chart.piles));
  // A domain in one piece saves looking at the rows outside it.
  const std::vector<Piece> domain = pieces_of({.piles = rules.piles, .domain = rules.domain},
                                              standing_still(rules.piles), chart.piles);
  if (domain.size() == 1 && domain.front().cell == first_variables(rules.piles))
    std::ranges::copy(domain.front().where, std::back_inserter(plan.region));
  for (const Affine& coordinate : chart.coordinates)
    plan.cells.sides.push_back({0, greatest_in(plan.table, coordinate)});
  plan.cells.sides.front().last = greatest_in(corner, chart.coordinates.front());
  for (const Targets* const moves : chart.others) {
    const auto leaps = leaps_within(*moves, plan.table, most_pieces);
    if (!leaps) throw NotTractable();
    for (const Targets& leap : *leaps)
      std::ranges::move(pieces_of(rules, leap, chart.piles), std::back_inserter(plan.pieces));
  }
  return plan;
}

// Drops the conditions on cells that are not linear.
TargetRules linear_part(TargetRules rules) {
  const auto is_curved = [&](const Formula& cells) {
    try {
      pieces_of({.piles = rules.piles}, guarded(standing_still(rules.piles), cells),
                first_variables(rules.piles));
      return false;
    } catch (const NotTractable&) {
      return true;
    }
  };
  for (auto* list : {&rules.domain, &rules.terminal, &rules.forced_p})
    std::erase_if(*list, is_curved);
  return rules;
}

class Planner {
 public:
  explicit Planner(std::shared_ptr<const TargetRules> rules) : rules_(std::move(rules)) {}

  // It keeps the last plan, which an estimate and then a solver ask for.
  std::shared_ptr<const PiecePlan> plan_for(const Box& corner) {
    const std::lock_guard lock(planning_);
    if (corner_ != corner) {
      plan_ = new_plan(corner);
      corner_ = corner;
    }
    return plan_;
  }

 private:
  // A chart in whose order every move descends; so play ends. Each row costs some work, so of those
  // it takes the first whose rows are not short, if there is one.
  const Chart& chart_for(const Box& corner) {
    constexpr Pile short_row = 16;
    if (!linear_) {
      linear_ = linear_part(*rules_);
      charts_ = charts_to_try(rules_->piles);
      plain_ = cut_into_pieces(*linear_, charts_.front());
    }
    if (!plain_) throw NotTractable();
    const Pile wanted =
        std::min(short_row, std::ranges::max(corner.sides, {}, &Range::last).last / 2);
    for (const Pile length : {wanted, Pile{0}}) {
      for (Chart& chart : charts_) {
        const auto is_in_order = [&](const Piece& piece) {
          return descends(piece, plain_->piles, chart.coordinates);
        };
        if (greatest_in(corner, chart.coordinates.back()) < length) continue;
        if (chart.is_cut) return chart;
        if (!std::ranges::all_of(plain_->pieces, is_in_order)) continue;
        return chart = &chart == &charts_.front() ? *plain_ : cut_into_pieces(*linear_, chart);
      }
    }
    plain_.reset();
    throw NotTractable();
  }

  // A condition may fail outside the corner, at a cell that no move leads to.
  std::shared_ptr<const PiecePlan> new_plan(const Box& corner) try {
    const Chart& chart = chart_for(corner);
    PiecePlan plan = plan_of(*linear_, chart, corner);
    if (linear_->size() < rules_->size()) {
      if (plan.table != corner) return nullptr;
      plan.is_held_back = [rules = rules_](PileSpan piles) {
        return !is_in_domain(*rules, piles) || has_no_moves(*rules, piles);
      };
    }
    return std::make_shared<const PiecePlan>(std::move(plan));
  } catch (const NotTractable&) {
    return nullptr;
  }

  std::shared_ptr<const TargetRules> rules_;
  std::mutex planning_;
  std::optional<TargetRules> linear_;
  std::optional<Chart> plain_;  // by the piles; nothing if the rules can have no plan
  std::vector<Chart> charts_;
  Box corner_;
  std::shared_ptr<const PiecePlan> plan_;
};

}  // namespace

std::optional<Box> corner_up_to(const TargetRules& rules, Pile last) try {
  const Forms piles = first_variables(rules.piles);
  const std::vector<Piece> domain =
      pieces_of(linear_part({.piles = rules.piles, .domain = rules.domain}),
                standing_still(rules.piles), piles);
  Box corner{std::vector<Range>(rules.piles, {0, last})};
  for (int i = 1; i < rules.piles; ++i) {
    const auto is_within = [&](const Piece& part) {
      return implies(cut(part.where, -1 * part.cell[0] + last),
                     -1 * part.cell[i] + corner.sides[i].last);
    };
    // It ends with NotTractable if there is no bound.
    while (!std::ranges::all_of(domain, is_within))
      corner.sides[i].last += corner.sides[i].last / 2 + 1;
  }
  return corner;
} catch (const NotTractable&) {
  return std::nullopt;
}

PiecePlanner piece_planner(std::shared_ptr<const TargetRules> rules) {
  if (rules->piles < 2 || rules->splits()) return nullptr;
  return [planner = std::make_shared<Planner>(std::move(rules))](const Box& corner) {
    return planner->plan_for(corner);
  };
}

}  // namespace grundy
