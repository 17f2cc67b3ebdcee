// The options that choose rows, columns or diagonals of a table.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "frame/call.hpp"

namespace grundy::commands {

Game table_of_lines(const Call& call, const Game& game) {
  if (game.piles() <= 2) call.refuse({"at"}, "it makes a slice of a game with three piles or more");
  return table_of(call, game);
}

SequenceRequest line_of(const Call& call, const Game& game,
                        const std::vector<std::string>& choices) {
  if (game.piles() == 1) {
    call.refuse(choices, game.name() + " has one pile, and so one sequence");
    return {game, Axis::heap};
  }
  if (std::ranges::count_if(choices, [&](const auto& name) { return call.has(name); }) != 1) {
    throw call.fault(fmt::format("give one of `{}` and `{}`, as in `row 3`",
                                 fmt::join(choices.begin(), choices.end() - 1, "`, `"),
                                 choices.back()));
  }
  if (const auto x = call.number("row")) return {game, Axis::row, *x};
  if (const auto y = call.number("column")) return {game, Axis::column, *y};
  if (const auto offset = call.number("diagonal")) return {game, Axis::diagonal, *offset};
  return {game};
}

PeriodRequest lines_of(const Call& call, const Game& game) {
  PeriodRequest request{.axis = Axis::heap, .count = call.number("count")};
  for (const Axis axis : {Axis::row, Axis::column, Axis::diagonal}) {
    const std::string option = fmt::format("{}s", to_string(axis));
    const std::optional<std::string> lines = call.text(option);
    if (!lines) continue;
    if (game.piles() == 1) {
      throw call.fault(fmt::format("{} has one pile; leave out `{}`", game.name(), option));
    }
    if (request.axis != Axis::heap) {
      throw call.fault("give only one of `rows`, `columns` and `diagonals`");
    }
    request.axis = axis;
    request.chosen = parse_ranges(*lines, call.spelled(option));
    request.lines = {request.chosen.front().first, request.chosen.back().last};
  }
  if (game.piles() != 1 && request.axis == Axis::heap) {
    throw call.fault("give the lines: `rows A..B`, `columns A..B` or `diagonals A..B`");
  }
  return request;
}

}  // namespace grundy::commands
