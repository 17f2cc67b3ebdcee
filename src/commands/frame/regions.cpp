// --size, --rows, --columns and --at → a region, or a slice of a game.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "frame/call.hpp"

namespace grundy::commands {
namespace {

// The number, from 0, of the pile that `z=5` or `x3=5` names; max_piles if it names none.
std::size_t pile_named(const std::string& item) {
  std::string name;
  for (const char c : item.substr(0, item.find('='))) {
    if (c != ' ') name += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  const std::vector<std::string> names = pile_names(name.size() == 1 ? 3 : max_piles);
  const auto found = std::ranges::find(names, name);
  return found != names.end() ? found - names.begin() : max_piles;
}

// What --at gives for each pile.
std::vector<std::optional<Range>> ranges_at(const Call& call, int piles) {
  std::vector<std::optional<Range>> ranges(piles);
  for (const std::string& item : call.words("at")) {
    const std::size_t pile = pile_named(item);
    if (pile >= ranges.size() || item.find('=') == std::string::npos) {
      throw call.misread(
          "at", fmt::format("a pile and its size, as in {}=5", pile_names(piles).back()), item,
          fmt::format("; here the piles are {}", fmt::join(pile_names(piles), ", ")));
    }
    if (ranges[pile])
      throw call.fault(fmt::format("`at` gives the pile {} twice", pile_names(piles)[pile]));
    ranges[pile] = parse_range(item.substr(item.find('=') + 1), call.spelled("at"));
  }
  return ranges;
}

// --rows and --columns give the first two ranges that are missing, and --size the rest.
Box box_from(const Call& call, std::vector<std::optional<Range>> ranges) {
  const auto first_missing = [&] { return std::ranges::find(ranges, std::optional<Range>()); };
  const auto rows = first_missing();
  const auto columns =
      rows == ranges.end() ? rows : std::find(rows + 1, ranges.end(), std::nullopt);
  for (const auto& [side, option] : {std::pair(rows, "rows"), std::pair(columns, "columns")}) {
    if (!call.has(option)) continue;
    if (ranges.size() == 1 && side == columns)
      throw call.fault("a one-pile game has no columns; give `size N` or `rows A..B`");
    if (side == ranges.end()) throw call.fault(fmt::format("`at` leaves no pile for `{}`", option));
    *side = call.range(option);
  }
  const std::optional<Pile> size = call.number("size");
  if (size && first_missing() == ranges.end())
    throw call.fault("the region is given twice; leave out `size`");
  if (!size && first_missing() != ranges.end()) {
    throw call.fault(fmt::format("give a region: `size N`, or `rows A..B`{}",
                                 ranges.size() == 1 ? ""
                                 : ranges.size() == 2
                                     ? " and `columns A..B`"
                                     : ", `columns A..B` and `at` for the other piles"));
  }
  Box box;
  for (const std::optional<Range>& range : ranges)
    box.sides.push_back(range.value_or(Range{0, size.value_or(0) - 1}));
  return box;
}

}  // namespace

std::vector<std::optional<Pile>> fixed_piles(const Call& call, const Game& game) {
  std::vector<std::optional<Pile>> piles;
  for (const std::optional<Range>& range : ranges_at(call, game.piles())) {
    if (range && range->size() > 1)
      throw call.fault("here `at` gives a pile one size, and no range");
    piles.push_back(range ? std::optional(range->first) : std::nullopt);
  }
  return piles;
}

int column_pile(const Call& call, int piles) {
  const std::vector<std::optional<Range>> ranges = ranges_at(call, piles);
  for (int pile = 0, free = 0; pile < piles; ++pile) {
    if (piles == 2 ? pile == 1 : !ranges[pile] && ++free == 2) return pile;
  }
  return piles;
}

Game table_of(const Call& call, const Game& game) {
  if (game.piles() <= 2) return game;
  const std::vector<std::optional<Pile>> piles = fixed_piles(call, game);
  if (std::ranges::count(piles, std::optional<Pile>()) <= 2) return game.slice(piles);
  const std::vector<std::string> names = pile_names(game.piles());
  throw call.fault(
      fmt::format("{} has {} piles, and a table shows two; fix the others, as in `at {}=0`",
                  game.name(), game.piles(), fmt::join(names.begin() + 2, names.end(), "=0,")));
}

OptionSpec at_option() {
  return {"at", Kind::piles, "PILE=N",
          "Fix a pile, as in z=5; this makes a slice of a game with more piles"};
}

OptionSpecs region_options() {
  return {
      {"size", Kind::number, "N", "The region of piles 0 to N-1", "", {1, max_pile}},
      {"rows", Kind::range, "A..B", "The region's first piles, x"},
      {"columns", Kind::range, "A..B", "The region's second piles, y"},
      at_option(),
  };
}

bool has_region(const Call& call) {
  return call.has("size") || call.has("rows") || call.has("columns");
}

int piles_of_region(const Call& call) {
  std::size_t piles = call.has("columns") ? 2 : 1;
  for (const std::string& item : call.words("at"))
    piles = std::max(piles, (pile_named(item) + 1) % (max_piles + 1));
  return static_cast<int>(piles);
}

Box box_of(const Call& call, int piles) { return box_from(call, ranges_at(call, piles)); }

Region region_of(const Call& call, const Game& game) {
  const int piles = table_of(call, game).piles();
  const Box box = game.piles() > 2 ? box_from(call, std::vector<std::optional<Range>>(piles))
                                   : box_of(call, piles);
  return {box.sides.front(), piles == 1 ? Range{0, 0} : box.sides.back()};
}

}  // namespace grundy::commands
