#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

#include "engine/learning/clauses.hpp"

namespace grundy {
namespace {

// The first factor that is not 0 is positive, and they have no common divisor.
bool is_primitive(const Piles& factors) {
  const auto first = std::ranges::find_if(factors, [](Pile factor) { return factor != 0; });
  return first != factors.end() && *first > 0 &&
         std::accumulate(first, factors.end(), Pile{0}, std::gcd<Pile, Pile>) == 1;
}

std::string linear_text(const Piles& factors, const std::vector<std::string>& names) {
  std::string text;
  for (const bool is_positive : {true, false}) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if ((factors[i] > 0) == is_positive) add_multiple(text, factors[i], names[i]);
    }
  }
  return text;
}

}  // namespace

void add_multiple(std::string& sum, Pile times, std::string_view term) {
  if (times == 0) return;
  sum += sum.empty() ? (times < 0 ? "-" : "") : (times < 0 ? " - " : " + ");
  const Pile size = std::abs(times);
  sum += term.empty() ? std::to_string(size)
         : size == 1  ? std::string(term)
                      : fmt::format("{}*{}", size, term);
}

std::string as_a_factor(const std::string& sum) {
  int depth = 0;
  for (const char c : sum) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (c == ' ' && depth == 0) return '(' + sum + ')';
  }
  return sum;
}

// A side grows only while cells lie near its end, so a pile that is bounded leaves room to others.
CellSample::CellSample(std::vector<std::string> pile_names, Pile size, std::size_t wanted,
                       const SampleValues& value_at, const Run& run)
    : names(std::move(pile_names)) {
  const auto piles = static_cast<int>(names.size());
  constexpr double bytes_per_cell = 4000, share_of_memory = 0.1;  // with all features
  wanted = std::min(
      wanted, static_cast<std::size_t>(share_of_memory * run.memory_budget() / bytes_per_cell));
  std::vector<std::pair<Piles, Pile>> found;
  for (Box next = Box::cube(piles, std::min<Pile>(size, piles <= 4 ? 8 : 4));
       next != box && found.size() < wanted && cell_count(next) < 64 * real(wanted);) {
    box = next;
    found.clear();
    Piles cell(piles);
    do {
      const std::optional<Pile> value = value_at(cell);
      if (!value) continue;
      found.emplace_back(cell, *value);
      for (int i = 0; i < piles; ++i) {
        const Pile last = box.sides[i].last;
        if (cell[i] + 1 >= last) next.sides[i].last = std::min(size - 1, last + 1 + last / piles);
      }
    } while (next_cell(cell, box));
  }
  std::ranges::stable_sort(found, {}, [](const auto& one) { return std::ranges::max(one.first); });
  if (box.sides.empty()) box = Box::cube(piles, 1);
  numbers_.resize(static_cast<std::size_t>(cell_count(box)));
  for (auto& [cell, value] : found) {
    numbers_[offset_of(cell)] = cells.size();
    cells.push_back(std::move(cell));
    values.push_back(value);
  }
}

std::size_t CellSample::offset_of(PileSpan piles) const {
  Pile offset = 0;
  for (std::size_t i = 0; i < piles.size(); ++i) offset = offset * box.sides[i].size() + piles[i];
  return offset;
}

std::optional<std::size_t> CellSample::cell_at(PileSpan piles) const {
  return numbers_[offset_of(piles)];
}

Feature CellSample::feature(std::string text, double cost,
                            const std::function<Pile(PileSpan)>& of) const {
  Feature made{std::move(text), cost, std::vector<Pile>(cells.size())};
  std::ranges::transform(cells, made.at.begin(), of);
  return made;
}

std::vector<Feature> CellSample::linear_forms() const {
  const auto piles = std::ssize(names);
  const Pile largest = piles == 2 ? 7 : piles == 3 ? 2 : 1;
  const Pile heaviest = piles == 2 ? 8 : piles > 6 ? 2 : 4;
  std::vector<Feature> forms;
  Piles factors;
  // The sum of all piles may be of any weight.
  const auto extend = [&](const auto& self, Pile weight) -> void {
    if (weight > heaviest && std::ranges::count(factors, 1) < std::ssize(factors)) return;
    for (Pile factor = -largest; factor <= largest && std::ssize(factors) < piles; ++factor) {
      factors.push_back(factor);
      self(self, weight + std::abs(factor));
      factors.pop_back();
    }
    if (std::ssize(factors) < piles || weight == 0 || !is_primitive(factors)) return;
    forms.push_back(feature(linear_text(factors, names), real(weight), [&](PileSpan cell) {
      return std::inner_product(cell.begin(), cell.end(), factors.begin(), Pile{0});
    }));
  };
  extend(extend, 0);
  std::ranges::stable_sort(forms, {}, &Feature::cost);
  return forms;
}

std::vector<Feature> CellSample::other_forms() const {
  const auto piles = std::ssize(names);
  if (piles == 1) return {};
  const std::string all = fmt::format("({})", fmt::join(names, ", "));
  std::vector forms{feature("min" + all, 2.5, std::ranges::min),
                    feature("max" + all, 2.5, std::ranges::max)};
  if (piles == 2) {
    forms.push_back(feature(fmt::format("abs({})", fmt::join(names, " - ")), 2.2,
                            [](PileSpan cell) { return std::abs(cell[0] - cell[1]); }));
  }
  return forms;
}

std::vector<Feature> CellSample::xors() const {
  const auto piles = std::ssize(names);
  std::vector<Feature> forms;
  for (Pile m = 2; m <= 32 && piles > 1; ++m) {
    std::vector<std::string> terms = names;
    for (std::string& name : terms) name = fmt::format("({} % {})", name, m);
    forms.push_back(
        feature(fmt::format("{}", fmt::join(terms, " xor ")), 2 * real(piles), [=](PileSpan cell) {
          return std::accumulate(cell.begin(), cell.end(), Pile{0},
                                 [=](Pile sum, Pile pile) { return sum ^ pile % m; });
        }));
  }
  constexpr Pile left_out = 2;
  const Box choices(std::vector(piles, piles <= 3 ? Range{-1, left_out} : Range{0, 0}));
  Piles shifts = first_piles(choices);
  do {
    std::vector<std::string> terms;
    double cost = 0;
    for (int i = 0; i < piles; ++i) {
      if (shifts[i] == left_out) continue;
      add_multiple(terms.emplace_back(names[i]), shifts[i], "");
      terms.back() = as_a_factor(terms.back());
      cost += shifts[i] == 0 ? 1.3 : 2.3;
    }
    if (terms.size() < 2) continue;
    forms.push_back(feature(fmt::format("{}", fmt::join(terms, " xor ")), cost, [&](PileSpan cell) {
      Pile sum = 0;
      for (int i = 0; i < piles; ++i) sum ^= shifts[i] == left_out ? 0 : cell[i] + shifts[i];
      return sum;
    }));
  } while (next_cell(shifts, choices));
  std::ranges::stable_sort(forms, {}, &Feature::cost);
  return forms;
}

}  // namespace grundy
