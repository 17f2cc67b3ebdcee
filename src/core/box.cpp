#include "core/box.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/wording.hpp"

namespace grundy {

std::vector<std::string> pile_names(int piles) {
  std::vector<std::string> names(std::max(piles, 0));
  for (int i = 0; i < piles; ++i)
    names[i] = piles <= 3 ? std::string(1, "xyz"[i]) : fmt::format("x{}", i + 1);
  return names;
}

double cell_count(const Box& box) {
  double cells = 1;
  for (const Range side : box.sides) cells *= static_cast<double>(side.size());
  return cells;
}

Box bounding(const Box& a, const Box& b) {
  if (is_empty(a) || is_empty(b)) return is_empty(a) ? b : a;
  Box both = a;
  for (std::size_t i = 0; i < both.sides.size(); ++i)
    both.sides[i] = bounding(a.sides[i], b.sides[i]);
  return both;
}

Box corner_box(const Box& box) {
  Box corner = box;
  for (Range& side : corner.sides) side.first = 0;
  return corner;
}

Box box_at(PileSpan piles) {
  Box box;
  for (const Pile pile : piles) box.sides.push_back({pile, pile});
  return box;
}

Box box_of(const Region& region, int piles) { return piles == 1 ? Box{region.rows} : Box(region); }

Region region_of(const Box& box) {
  return {box.sides.front(), box.sides.size() == 1 ? Range{0, 0} : box.sides[1]};
}

Piles first_piles(const Box& box) {
  Piles piles(box.sides.size());
  std::ranges::transform(box.sides, piles.begin(), &Range::first);
  return piles;
}

std::string describe(const Box& box) {
  if (box.sides.size() == 1) return "heaps " + describe(box.sides.front());
  if (box.sides.size() == 2) return describe(region_of(box));
  std::vector<std::string> sides = pile_names(static_cast<int>(box.sides.size()));
  for (std::size_t i = 0; i < sides.size(); ++i) sides[i] += " = " + describe(box.sides[i]);
  return fmt::format("{}", fmt::join(sides, ", "));
}

std::string describe(PileSpan piles) { return fmt::format("({})", fmt::join(piles, ",")); }

Piles strides_of(const Box& corner) {
  Piles strides(corner.sides.size(), 1);
  for (std::size_t i = strides.size() - 1; i > 0; --i)
    strides[i - 1] = strides[i] * corner.sides[i].size();
  return strides;
}

}  // namespace grundy
