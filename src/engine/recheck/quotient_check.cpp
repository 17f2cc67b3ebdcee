// The checker first tests that the products form a commutative monoid which the heaps generate,
// that any two elements are told apart by a third, that 1 is not in P, and that a heap without a
// move is 1. By induction on the play, two more facts then prove the winner of every sum.
//
// 1. No move leads from P to P. For each heap, each of its options and each element x, the products
//    of x with the heap and with the option are not both in P.
// 2. Every other sum with a move has one into P. The checker tries to build a counterexample, heap
//    by heap. Whether a heap has a move into P depends only on that heap and on the product of all
//    the others. So it is enough to remember two elements: the product of the heaps so far, and the
//    product that those to come must have. There are finitely many such pairs. The checker tries
//    them all, and finds that no counterexample can be completed.
//
// The period. Let k be the most that a move takes. Suppose that the elements have the period p from
// the heap n₀ ≥ 1 up to the heap 2n₀ + 2p + k, or up to n₀ + p + k if no move splits. Continue them
// with that period. In any option of a later heap, the larger part is at least n₀ + p, and may give
// up p with no change of element; likewise, that of an option of the heap p before may gain p. So
// the two heaps have the same element and the same elements as options, and both facts hold for all
// heaps.
#include "engine/recheck/quotient_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/limits.hpp"
#include "core/remedies.hpp"
#include "games/heap_moves.hpp"

namespace grundy {
namespace {

struct Objection {
  std::string reason;
};

class QuotientCheck {
 public:
  QuotientCheck(const Game& game, const MisereQuotient& claim, const Run& run)
      : game_(game), claim_(claim), run_(run), order_(claim.is_p.size()) {
    check_shape();
    multiply_out();
    check_reduced();
    for (Pile heap = 0; heap <= claim.heaps(); ++heap) check_heap(heap);
    for (Element total = 0; total < order_; ++total) {
      if (!claim.is_p[total]) check_that_a_move_wins(total);
    }
    if (claim.period != 0) check_period();
  }

 private:
  using Element = MisereQuotient::Element;

  // The heaps of one element.
  struct Kind {
    // For each element x, the elements whose product with this one is x.
    std::vector<std::vector<Element>> cofactors{};
    // By the element of the rest of a sum: whether one of these heaps has no move into P.
    std::vector<bool> may_be_stuck{};
  };

  static void demand(bool holds, const char* reason) {
    if (!holds) throw Objection{reason};
  }

  Element product(Element x, Element y) const { return table_[x * order_ + y]; }

  void check_shape() const {
    const auto is_element = [&](Element x) { return x < order_; };
    demand(game_.piles() == 1, "the game has more than one pile");
    demand(
        order_ > 0 && claim_.order() <= MisereQuotient::largest_order && !claim_.pretended.empty(),
        "it has no elements or heaps, or too many");
    demand(std::ranges::all_of(claim_.pretended, is_element), "a heap has no element");
    for (const std::vector<Element>& by : claim_.times)
      demand(by.size() == order_ && std::ranges::all_of(by, is_element), "a product is no element");
    demand(claim_.times.size() < order_, "it has too many generators");
    demand(!claim_.is_p[0], "the empty sum is called P");
    require_memory("the check of this quotient", 3 * real(order_ * order_), run_.memory_budget());
  }

  // Maps that commute, and that lead from the identity to every element, make a commutative monoid.
  void multiply_out() {
    for (const std::vector<Element>& a : claim_.times) {
      run_.check_interrupt();
      for (const std::vector<Element>& b : claim_.times) {
        for (Element x = 0; x < order_; ++x)
          demand(a[b[x]] == b[a[x]], "the product is not commutative");
      }
    }
    table_.resize(order_ * order_);
    for (Element y = 0; y < order_; ++y) table_[y] = static_cast<std::uint16_t>(y);
    std::vector<Element> reached{0};
    std::vector<bool> is_reached(order_);
    is_reached[0] = true;
    auto generator = claim_.times.begin();
    for (const Element heap : claim_.pretended) {
      if (is_reached[heap]) continue;
      demand(generator != claim_.times.end() && generator->front() == heap,
             "the generators are not those of the heaps");
      for (std::size_t i = 0; i < reached.size(); ++i) {
        const Element x = reached[i], next = (*generator)[x];
        if (is_reached[next]) continue;
        is_reached[next] = true;
        reached.push_back(next);
        for (Element y = 0; y < order_; ++y)
          table_[next * order_ + y] = static_cast<std::uint16_t>((*generator)[product(x, y)]);
      }
      ++generator;
    }
    demand(reached.size() == order_ && generator == claim_.times.end(),
           "the heaps do not generate it");
  }

  void check_reduced() const {
    std::set<std::vector<bool>> outcomes;
    for (Element x = 0; x < order_; ++x) {
      std::vector<bool> beside(order_);
      for (Element y = 0; y < order_; ++y) beside[y] = claim_.is_p[product(x, y)];
      demand(outcomes.insert(std::move(beside)).second, "no sum tells two of its elements apart");
    }
  }

  std::set<Element> options_of(Pile heap) const {
    std::set<Element> options;
    if (!game_->contains(Cell{heap})) return options;
    for (const Successor& move : successors_of(game_, {heap})) {
      Element left = 0;
      demand(heap > 0 && !move.passed, "the game has a pass, or a move from the heap 0");
      for (const Piles& part : move.parts) {
        demand(part.front() < heap, "a move leaves a heap that is no smaller");
        left = product(left, claim_.pretended[part.front()]);
      }
      options.insert(left);
    }
    return options;
  }

  // No move leads from P to P.
  void check_heap(Pile heap) {
    run_.check_interrupt();
    const Element own = claim_.pretended[heap];
    const std::set<Element> options = options_of(heap);
    if (options.empty()) return demand(own == 0, "a heap without a move is not the identity");
    Kind& kind = kinds_[own];
    const bool is_new = kind.cofactors.empty();
    kind.cofactors.resize(order_);
    kind.may_be_stuck.resize(order_);
    for (Element rest = 0; rest < order_; ++rest) {
      const bool wins = std::ranges::any_of(
          options, [&](Element option) { return claim_.is_p[product(option, rest)]; });
      if (wins && claim_.is_p[product(own, rest)])
        throw Objection{fmt::format("a move in the heap {} leads from P to P", heap)};
      if (!wins) kind.may_be_stuck[rest] = true;
      if (is_new) kind.cofactors[product(own, rest)].push_back(rest);
    }
  }

  // Tries to build a sum of this element in which no heap has a move into P. At each step, `placed`
  // is the product of its heaps so far, and `owed` that of those to come.
  void check_that_a_move_wins(Element total) {
    run_.check_interrupt();
    is_met_.resize(order_ * order_);
    for (std::vector<std::pair<Element, Element>> open{{0, total}}; !open.empty();) {
      const auto [placed, owed] = open.back();
      open.pop_back();
      for (const auto& [own, kind] : kinds_) {
        const Element more = product(own, placed);
        for (const Element left : kind.cofactors[owed]) {
          if (!kind.may_be_stuck[product(placed, left)]) continue;
          demand(left != 0, "a sum outside P has moves, but none into P");
          if (is_met_[more * order_ + left]) continue;
          is_met_[more * order_ + left] = true;
          open.emplace_back(more, left);
        }
      }
    }
  }

  // Checks the conditions of the periodicity theorem. By it, every later heap has the same element
  // as the heap a period before, and so do their options.
  void check_period() const {
    const std::optional<HeapMoves> moves = heap_moves(*game_, claim_.heaps());
    demand(moves && moves->largest_take && !moves->unequal_parts,
           "the periodicity theorem does not apply");
    const Pile from = claim_.preperiod, period = claim_.period, last = claim_.heaps();
    demand(1 <= from && from <= last && 1 <= period && period <= last, "the period is none");
    demand((from + period) * (moves->splits() ? 2 : 1) + *moves->largest_take <= last,
           "too few heaps show the period");
    demand(std::equal(claim_.pretended.begin() + from + period, claim_.pretended.end(),
                      claim_.pretended.begin() + from),
           "the heaps do not have the period");
  }

  const Game& game_;
  const MisereQuotient& claim_;
  const Run& run_;
  std::size_t order_;
  std::vector<std::uint16_t> table_;
  std::map<Element, Kind> kinds_;
  std::vector<bool> is_met_;  // by `placed` and `owed`
};

}  // namespace

std::optional<std::string> quotient_fault(const Game& game, const MisereQuotient& claim,
                                          const Run& run) try {
  const QuotientCheck check(game, claim, run);
  return std::nullopt;
} catch (const Objection& objection) {
  return objection.reason;
}

}  // namespace grundy
