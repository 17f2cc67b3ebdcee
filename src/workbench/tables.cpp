// Tables, sequences and summaries.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/tables/sequences.hpp"
#include "analysis/tables/statistics.hpp"
#include "analysis/tables/table_rows.hpp"
#include "export/grid.hpp"
#include "export/results.hpp"
#include "games/slice.hpp"
#include "notation/formula_text.hpp"
#include "oracle/formulas/statement.hpp"
#include "workbench/state.hpp"

namespace grundy {
namespace {

// How a caption ends that is about one line: `, row 3`.
std::string line_name(std::optional<Axis> axis, Pile line) {
  if (!axis) return ", by antidiagonals";
  return axis == Axis::heap ? "" : fmt::format(", {} {}", to_string(*axis), line);
}

Grid grid_of(const TableRequest& request, Format format, const Catalogue& catalogue) {
  const auto refuse = [](bool is_given, const char* setting, const std::string& reason) {
    if (is_given) throw InputError(reason, omitting(setting));
  };
  const Game& game = request.game;
  refuse(request.minus_column && game.piles() == 1, "minus_column", game.name() + " has one pile");
  refuse(request.triangle && game.piles() == 1, "triangle", game.name() + " has one pile");
  refuse(request.triangle && !game.symmetric(), "triangle",
         game.name() +
             " is not symmetric as far as its rules show; if it is, state it with mirror(…)");
  refuse(request.triangle && request.region.rows.first > request.region.columns.last, "triangle",
         "no cell of this region has x <= y");
  refuse(!request.mark.empty() && !is_for_people(format), "mark",
         "only text, markdown and latex can highlight a value");
  refuse(request.minus_column && game->is_formula(), "minus_column",
         "a formula can subtract y itself");
  const auto [rows, columns] = request.region;
  refuse(request.wrap != 0 &&
             (std::min(rows.size(), columns.size()) > 1 || request.transpose || request.bottom_up),
         "wrap", "only one row or one column is wrapped, and it cannot be turned");
  Labels labels = is_for_people(format) ? own_labels(game, catalogue) : labels_of(game);
  if (request.wrap != 0 && game.piles() == 2)
    labels.game += rows.size() == 1 ? line_name(Axis::row, rows.first)
                                    : line_name(Axis::column, columns.first);
  return {.game = game.name(),
          .region = request.region,
          .one_pile = game.piles() == 1,
          .transposed = request.transpose,
          .bottom_up = request.bottom_up,
          .triangle = request.triangle,
          .minus_column = request.minus_column,
          .marks = request.mark,
          .labels = labels,
          .blank = game->blank(),
          .wrap = request.wrap};
}

// The term, as a heading in LaTeX.
std::string tex_term(const SequenceRequest& request) {
  const std::string g = labels_of(request.game).value;
  if (!request.axis) return fmt::format("${}$", g);
  if (request.axis == Axis::heap) return fmt::format("${}(n)$", g);
  if (request.axis == Axis::row) return fmt::format("${}({},n)$", g, request.line);
  if (request.axis == Axis::column) return fmt::format("${}(n,{})$", g, request.line);
  return request.line == 0 ? fmt::format("${}(n,n)$", g)
                           : fmt::format("${}(n,n{:+})$", g, request.line);
}

// The terms are laid out as the heaps of a one-pile game would be.
Status write_wrapped(const SequenceRequest& request, Destination& to, Oracles& oracles) {
  Grid grid{.game = request.game.name(),
            .region = {terms_of(request), {0, 0}},
            .one_pile = true,
            .labels = labels_of(request.game),
            .blank = request.game->blank(),
            .wrap = request.wrap};
  grid.labels.x = "n";
  grid.labels.game += line_name(request.axis, request.line);
  require_writable(to.file(), to.format(), grid);
  const auto writer = grid_writer(to.file(), to.document(), grid);
  const Status status = for_each_term(
      request, [&](Pile n, std::int64_t value) { writer->write_row(n, {&value, 1}); }, oracles);
  writer->finish();
  return status;
}

Status write_terms(const SequenceRequest& request, Destination& to, Oracles& oracles) {
  // A term takes at least a digit for its index, one for its value, a space and a line break.
  constexpr double least_term_bytes = 4;
  const Range terms = terms_of(request);
  to.file().require_room(least_term_bytes * real(request.count));
  if (to.format() == Format::latex) require_typesettable(2 * real(request.count));
  const Labels labels = labels_of(request.game);
  const auto records =
      to.records({{"n", std::to_string(terms.last).size()}, {"value", 0, tex_term(request)}},
                 {.title = fmt::format("{} of {}{}.", labels.values, labels.game,
                                       line_name(request.axis, request.line))});
  Pile next = terms.first;
  const auto write = [&](Pile n, std::int64_t value) {
    if (n != next++ && to.format() == Format::bfile) {
      throw InputError(fmt::format("the term {} is no position of {}, and a b-file can have no gap",
                                   next - 1, request.game.name()));
    }
    records->write({n, value});
  };
  const Status status = for_each_term(request, write, oracles);
  records->finish();
  return status;
}

Game table_of_formula(const std::string& name, Proposition formula, int piles,
                      Pile least_pile = 0) {
  std::string identity = "formula " + name;
  for (const GameCall& asked : formula.calls) identity += '\n' + asked.game->identity;
  return make_game(
      {.name = name,
       .identity = fmt::format("{}\n{} {}", identity, unordered_key(formula.claim), piles),
       .piles = piles,
       .least_pile = least_pile,
       .table = FormulaTable{std::make_shared<const Proposition>(std::move(formula))}});
}

}  // namespace

Labels own_labels(const Game& game, const Catalogue& catalogue) {
  Labels labels = labels_of(game);
  const Game& whole = whole_game(game);
  const std::vector<std::string> own = catalogue.own_pile_names(whole),
                                 usual = pile_names(whole.piles());
  if (own.empty()) return labels;
  for (std::string* const name : {&labels.x, &labels.y}) {
    const auto pile = std::ranges::find(usual, *name);
    if (pile != usual.end()) *name = own[pile - usual.begin()];
  }
  if (!game->is_slice()) return labels;
  std::vector<std::string> fixed;
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (const std::optional<Pile> size = game->as_slice()->piles[i])
      fixed.push_back(fmt::format("{}={}", own[i], *size));
  }
  labels.game = fmt::format("{} at {}", slice_text(labels.game).whole, fmt::join(fixed, ","));
  return labels;
}

Game Workbench::formula(std::string_view text, int piles) const {
  const Proposition formula = read_formula(text, state_->catalogue);
  if (piles > max_piles) throw InputError(fmt::format("a table has at most {} piles", max_piles));
  return table_of_formula(std::string(text), formula, std::max(piles, formula.piles));
}

// The game may have no spelling that a catalogue knows, so Nim stands in for it while the text is
// read.
Game Workbench::minus_pile(const Game& game, int pile) {
  require_moves(game);
  if (pile < 0 || pile >= game.piles())
    throw InputError(fmt::format("{} has {}", game.name(), piles_in_words(game.piles())),
                     omitting("minus_column"));
  const std::vector<std::string> names = pile_names(game.piles());
  const std::string rest = fmt::format("({}) - {}", fmt::join(names, ","), names[pile]);
  Proposition formula =
      read_formula(fmt::format("nim[piles={},misere]{}", game.piles(), rest), Catalogue());
  formula.calls.at(0).game = game;
  return table_of_formula(bracketed_name(game.name()) + rest, std::move(formula), game.piles(),
                          game->least_pile);
}

Status Workbench::table(const TableRequest& request, const RowSink& sink) {
  return state_->call([&](Oracles& oracles) {
    require_region(request.region, request.game);
    TableRows rows(request, oracles);
    rows.for_each(sink);
    return rows.status();
  });
}

Status Workbench::table(const TableRequest& request, const Output& output) {
  return state_->call([&](Oracles& oracles) {
    require_region(request.region, request.game);
    Destination to = state_->open(output, record_formats({Format::npy}));
    Grid grid = grid_of(request, to.format(), state_->catalogue);
    require_writable(to.file(), to.format(), grid);
    TableRows rows(request, oracles);
    grid.status = rows.status();
    const auto writer = grid_writer(to.file(), to.document(), grid);
    rows.for_each(
        [&](Pile row, std::span<const std::int64_t> values) { writer->write_row(row, values); });
    writer->finish();
    to.commit();
    note_status(oracles.run(), grid.status);
    return grid.status;
  });
}

Status Workbench::fill_table(const Game& game, const Region& region,
                             const std::function<std::int64_t*()>& allocate) {
  if (region.empty()) return Status::computed;
  require_region(region, game);
  return state_->call(
      [&](Oracles& oracles) { return grundy::fill_table(game, region, allocate, oracles); });
}

Status Workbench::sequence(const SequenceRequest& request, const TermSink& sink) {
  require_table(request.game);
  return state_->call([&](Oracles& oracles) { return for_each_term(request, sink, oracles); });
}

Status Workbench::sequence(const SequenceRequest& request, const Output& output) {
  return state_->call([&](Oracles& oracles) {
    require_table(request.game);
    Destination to = state_->open(output, record_formats({Format::bfile}));
    const Status status = (request.wrap != 0 ? write_wrapped : write_terms)(request, to, oracles);
    to.commit();
    note_status(oracles.run(), status);
    return status;
  });
}

Statistics Workbench::stats(const Game& game, const Box& region, const Output& output) {
  return state_->call([&](Oracles& oracles) {
    const Box box = checked_box(region, game.piles());
    std::vector<Destination> places = state_->open_all(output);
    Statistics found = statistics(game, box, oracles);
    note_status(oracles.run(), found.status);
    for (Destination& to : places) write_statistics(to, game, box, found);
    return found;
  });
}

}  // namespace grundy
