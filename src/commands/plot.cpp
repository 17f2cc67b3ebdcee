#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "frame/call.hpp"

namespace grundy::commands {
namespace {

struct FigureKind {
  std::string name;
  Figure figure;
  std::vector<std::string> options;
};

const std::vector<FigureKind>& kinds() {
  const auto chart = [](std::vector<std::string> options) {
    options.insert(options.end(),
                   {"count", "at", "remoteness", "x-range", "y-range", "x-label", "y-label"});
    return options;
  };
  static const std::vector<FigureKind> all{
      {"heatmap",
       Figure::heatmap,
       {"size", "rows", "columns", "outcome", "log", "at", "remoteness", "formula", "minus-column",
        "transpose", "x-label", "y-label"}},
      {"positions", Figure::positions, chart({"size", "rows", "columns", "value", "where", "fit"})},
      {"ratio", Figure::ratio, chart({"size", "rows", "columns", "value", "where"})},
      {"distance", Figure::distance, chart({"size", "rows", "columns", "value", "where"})},
      {"row", Figure::row,
       chart({"row", "column", "diagonal", "rows", "columns", "diagonals", "formula",
              "minus-column"})},
      {"periods", Figure::periods, chart({"rows", "columns", "diagonals", "file", "formula"})},
      {"tiling", Figure::tiling, {}},
      {"tree", Figure::tree, {"depth", "once"}},
  };
  return all;
}

const FigureKind& kind_of(const Call& call) {
  const std::string name = call.arguments.operands.empty() ? "" : call.arguments.operands.front();
  std::vector<std::string> known;
  for (const FigureKind& kind : kinds()) {
    if (kind.name == name) return kind;
    known.push_back(kind.name);
  }
  const std::string list = fmt::format("{}", fmt::join(known, ", "));
  if (name.empty()) throw InputError("name a kind of figure: " + list);
  const std::string near = suggestion(name, known);
  throw InputError(fmt::format("'{}' is no kind of figure{}", name,
                               near.empty() ? "; the kinds are " + list : near));
}

void refuse_options_of_other_kinds(const Call& call, const FigureKind& kind) {
  for (const FigureKind& other : kinds()) {
    for (const std::string& option : other.options) {
      if (std::ranges::find(kind.options, option) != kind.options.end()) continue;
      call.refuse({option},
                  fmt::format("it is for 'plot {}', not 'plot {}'", other.name, kind.name));
    }
  }
}

Formats figure_formats(bool with_dot, bool with_latex) {
  Formats formats{Format::png, Format::svg, Format::pdf};
  if (with_latex) formats.push_back(Format::latex);
  if (with_dot) formats.push_back(Format::dot);
  return formats;
}

// Here --rows and --columns may also list lines.
OptionSpecs region_or_lines_options() {
  OptionSpecs specs = region_options();
  for (OptionSpec& spec : specs) {
    if (spec.kind != Kind::range) continue;
    spec.kind = Kind::values;
    spec.help += "; row, periods: these lines, such as 3,5";
  }
  return specs;
}

// What the figure is of.
void read_subject(const Call& call, PlotRequest& request) {
  const Figure figure = request.figure;
  if (figure == Figure::tiling || figure == Figure::tree) {
    const Arguments& given = call.arguments;
    request.sum = given.operands.size() > 1 ? call.bench.sum(operand_text(given, 1)) : given.sum;
    return;
  }
  if (!request.file.empty()) {
    call.refuse({"rows", "columns", "diagonals", "count", "at", "remoteness", "formula"},
                "the file says which lines are meant");
    if (!has_subject(call, 1)) return;
    throw call.fault("give a game or `file`, not both; `title` can name the game");
  }
  const Game whole = shown_game(call, 1);
  const bool has_cells = figure == Figure::heatmap ||
                         (figure != Figure::periods && figure != Figure::row && has_region(call));
  const Game& game =
      request.game.emplace(has_cells ? table_of(call, whole) : table_of_lines(call, whole));
  const bool has_lines = call.has("rows") || call.has("columns") || call.has("diagonals");
  if (figure == Figure::row && !has_lines) {
    const SequenceRequest line = line_of(call, game, {"row", "column", "diagonal"});
    request.axis = *line.axis;
    request.lines = {line.line, line.line};
  } else if (figure == Figure::periods || figure == Figure::row) {
    call.refuse({"row", "column", "diagonal"}, "the lines are given twice");
    const PeriodRequest lines =
        game.piles() == 1 && figure == Figure::periods ? PeriodRequest{} : lines_of(call, game);
    request.axis = lines.axis;
    request.lines = lines.lines;
    request.chosen = lines.chosen;
  } else if (has_cells) {
    request.region = region_of(call, whole);
  }
}

Outcome run_plot(Call& call) {
  const FigureKind& kind = kind_of(call);
  refuse_options_of_other_kinds(call, kind);
  if (call.has("title")) call.refuse({"no-title"}, "`title` gives one");
  if (!call.is_written() && !call.is_held())
    throw call.fault(
        fmt::format("name the figure's file: `output {0}.png`, {0}.svg or {0}.pdf", kind.name));
  const Output output =
      call.output(figure_formats(kind.figure == Figure::tree, is_chart(kind.figure)));
  if (output.format == Format::latex)
    call.refuse({"dpi", "serif"}, "LaTeX draws the chart, in the paper's type");
  if (output.bare || !output.caption.empty())
    call.refuse({"title"}, "in LaTeX the caption takes its place");
  PlotRequest request{.figure = kind.figure,
                      .count = call.number("count"),
                      .file = call.text("file").value_or(""),
                      .depth = call.number("depth"),
                      .outcome = call.has("outcome"),
                      .log = call.has("log"),
                      .fit = call.has("fit"),
                      .title = call.has("no-title") ? "" : call.text("title"),
                      .where = call.text("where"),
                      .once = call.has("once"),
                      .x_range = call.interval("x-range"),
                      .y_range = call.interval("y-range"),
                      .x_label = call.text("x-label"),
                      .y_label = call.text("y-label"),
                      .serif = call.has("serif"),
                      .transpose = call.has("transpose")};
  request.values = call.values("value");
  request.width = *call.real("width");
  request.dpi = *call.real("dpi");
  read_subject(call, request);
  call.bench.plot(request, output);
  return {};
}

}  // namespace

Command plot_command() {
  return {
      .name = "plot",
      .summary = "Draw a figure, as PNG, SVG, PDF or pgfplots",
      .usage = {"heatmap GAME REGION [--outcome | --log] -o FILE",
                "positions GAME [--value VALUES] [--count N | REGION] -o FILE",
                "ratio GAME [--value VALUES] [--count N | REGION] -o FILE",
                "distance GAME [--value VALUES] [--count N | REGION] -o FILE",
                "row GAME (--row X | --rows X,X...) [--count N] -o FILE",
                "periods (GAME --rows A..B | --file CSV) -o FILE", "tiling POSITION -o FILE",
                "tree POSITION [--depth N] -o FILE"},
      .description =
          "heatmap colours a table, with x across and y up; a large one is reduced to blocks as it "
          "streams. positions scatters the positions of some values beside the beams that they "
          "follow. ratio shows their y/x against their number, and distance their height above the "
          "nearest beam.\n\n"
          "row shows a line of a table less its steady growth, or the values of a one-pile game, "
          "with the preperiod and period marked. periods shows both against the row.\n\n"
          "tiling cuts a position of Euclid's game into squares, and colours each run by who faces "
          "it under best play. tree shows a small game tree with its values and winning moves, and "
          "can also be written for Graphviz, as dot. The other kinds but heatmap are charts, and "
          "can also be written as LaTeX, for pgfplots.",
      .options = joined(
          {region_or_lines_options(),
           {{"outcome", Kind::flag, "", "heatmap: show who wins, not the values"},
            {"log", Kind::flag, "", "heatmap: colour by log(1 + G)"},
            {"value",
             Kind::values,
             "VALUES",
             "positions, ratio, distance: the values, such as 0,1",
             "0",
             {1, 8}},
            {"where", Kind::notation, "CONDITION",
             "positions, ratio, distance: only the positions that meet it"},
            {"count",
             Kind::number,
             "N",
             "How many positions of each value (default: 100), or terms of a line",
             "",
             {1, max_pile}},
            {"fit", Kind::flag, "", "positions: add the least-squares line"},
            {"row", Kind::number, "X", "row: the cells (X, y)"},
            {"column", Kind::number, "Y", "row: the cells (x, Y) instead"},
            {"diagonal",
             Kind::number,
             "D",
             "row: the cells (x, x+D) instead",
             "",
             {-max_pile, max_pile}},
            {"diagonals", Kind::values, "A..B",
             "row, periods: these diagonals, instead of --rows or --columns"},
            {"file", Kind::path, "CSV",
             "periods: draw what 'grundy period' wrote; - is standard input"},
            {"depth", Kind::number, "N", "tree: show only this many moves", "", {1, max_pile}},
            {"once", Kind::flag, "", "tree: show each position once, as a large tree does"},
            {"transpose", Kind::flag, "", "heatmap: y across and x up, so that rows lie as rows"},
            {"title", Kind::text, "TEXT", "The title, as plain text"},
            {"x-range", Kind::interval, "A..B", "The part of the axis across to show"},
            {"y-range", Kind::interval, "A..B", "The part of the upright axis to show"},
            {"x-label", Kind::text, "TEXT", "The label of the axis across"},
            {"y-label", Kind::text, "TEXT", "The label of the upright axis"},
            {"serif", Kind::flag, "", "Set the type in a face that suits a LaTeX page"},
            {"dpi",
             Kind::real,
             "N",
             "Pixels to the inch",
             fmt::format("{}", PlotRequest().dpi),
             {50, 1200}}},
           shown_value_options(),
           figure_options(),
           output_options(figure_formats(true, true))}),
      .examples = {{"Wythoff's table", "grundy plot heatmap wythoff --size 1024 -o wythoff.png"},
                   {"Euclid's wedge of P-positions",
                    "grundy plot heatmap euclid --size 200 --outcome -o wedge.pdf"},
                   {"The positions of values 0 and 1",
                    "grundy plot positions wythoff --value 0,1 --count 40 -o positions.svg"},
                   {"How row 7 settles", "grundy plot row wythoff --row 7 -o row.pdf"},
                   {"A game tree, for Graphviz", "grundy plot tree 'euclid(7,3)' -o tree.dot"}},
      .run = run_plot,
  };
}

}  // namespace grundy::commands
