// The operands, and the options that say what a command is about.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "frame/call.hpp"

namespace grundy::commands {

std::string operand_text(const Arguments& arguments, std::size_t first) {
  return fmt::format("{}", fmt::join(std::span(arguments.operands).subspan(first), " "));
}

bool has_subject(const Call& call, std::size_t first) {
  return call.arguments.operands.size() > first || call.arguments.game ||
         !call.arguments.sum.empty();
}

Game game_of(const Call& call, std::size_t first) {
  if (const std::optional<std::string> formula = call.text("formula")) {
    if (has_subject(call, first)) throw call.fault("give a game or `formula`, not both");
    call.refuse({"remoteness"}, "a formula can name GAME[remoteness]");
    const auto is_given = [&](const char* option) { return call.has(option); };
    const bool has_lines =
        std::ranges::any_of(std::array{"row", "column", "diagonal", "diagonals", "antidiagonals"},
                            is_given) ||
        (call.has("rows") &&
         (call.command.name == "period" ||
          (call.command.name == "plot" && call.arguments.operands.front() != "heatmap")));
    return call.bench.formula(*formula, std::max(has_lines ? 2 : 1, piles_of_region(call)));
  }
  const Arguments& given = call.arguments;
  if (!given.game && given.operands.size() <= first)
    throw InputError("name a game, such as wythoff; 'grundy games' lists them");
  const Game named = given.game ? *given.game : call.bench.game(operand_text(given, first));
  return call.has("remoteness") ? named.remoteness() : named;
}

Game shown_game(const Call& call, std::size_t first) {
  Game game = game_of(call, first);
  if (!call.has("minus-column")) return game;
  if (call.has("formula")) call.refuse({"minus-column"}, "a formula can subtract y itself");
  call.refuse({"outcome", "genus"}, "`minus-column` asks for the values");
  const int pile = column_pile(call, game.piles());
  if (pile == game.piles())
    call.refuse({"minus-column"}, "this table has one pile, and so no columns");
  return Workbench::minus_pile(game, pile);
}

void expect_no_operands(const Call& call) {
  if (call.arguments.operands.empty()) return;
  throw InputError(fmt::format("did not expect '{}'; see 'grundy {} --help'",
                               call.arguments.operands.front(), call.command.name));
}

OptionSpec formula_option() {
  return {"formula", Kind::notation, "F",
          "In place of a game: any formula of check, such as 'wythoff(x,y) % 3'"};
}

OptionSpecs shown_value_options() {
  return {formula_option(),
          {"remoteness", Kind::flag, "", "The length of best play, in place of the value"},
          {"minus-column", Kind::flag, "", "Show G - y, in which a row's period is visible"}};
}

OptionSpec wrap_option() {
  return {"wrap", Kind::number, "N", "Fold one row or column into lines of N, such as its period",
          "",     {1, max_pile}};
}

OptionSpecs proof_options() {
  return {
      {"measure", Kind::words, "F", "A formula that every move lowers; or F,G in dictionary order"},
      {"store", Kind::flag, "", "Save the proved automata in the store"},
      {"walnut", Kind::path, "FOLDER", "Write a certificate that the prover Walnut can check"}};
}

OptionSpecs figure_options() {
  return {{"width",
           Kind::real,
           "MM",
           "A figure's width in millimetres",
           fmt::format("{}", PlotRequest().width),
           {70, 1000}},
          {"no-title", Kind::flag, "", "Leave a figure's title to the paper's caption"}};
}

}  // namespace grundy::commands
