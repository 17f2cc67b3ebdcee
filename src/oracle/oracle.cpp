// The oracle tries the offers in this order:
//
// 1. Offers that are so cheap that the choice does not matter, in the order of the sources. These
//    are offers of no work, and of mex for under 2²⁶ units; for a table or a list, under 10⁹.
//    Unpriced proofs cannot be ranked, and are tried here too.
// 2. Proofs within the reach, the cheapest first.
// 3. Conjectures within the reach, if the question allows them.
// 4. All other offers, but only for a table or a list. The reach does not limit those.
//
// An offer may fail, as when a period does not settle, and then the next is tried. A region of at
// most 16 cells that mex would be slow to reach is asked for cell by cell, just as `value` would
// ask.
//
// A misère sum may span several games, so no one oracle answers it. Its methods are unpriced
// offers, which `take_first` tries in order.
//
// Sources keep what they find, and report its size. A task that goes from game to game calls
// `Oracles::turn_to`, which drops what is kept of other games once all of it takes a quarter of the
// memory budget.
#include "oracle/oracle.hpp"

#include <algorithm>
#include <cmath>

#include "oracle/bounds.hpp"
#include "oracle/oracles.hpp"
#include "oracle/periods/observed_periods.hpp"
#include "oracle/periods/stored_periods.hpp"

namespace grundy {
namespace {

// Listing more cells than this takes many minutes.
constexpr double most_listed_cells = 1e9;
constexpr double work_per_formula_cell = 40;

}  // namespace

Oracle::Oracle(const Game& game, Oracles& oracles, std::span<const SourceMaker> makers)
    : game_(game), oracles_(oracles) {
  for (const SourceMaker make : makers) {
    if (auto source = make(game, oracles)) sources_.push_back(std::move(source));
  }
}

double Oracle::bytes() const {
  double bytes = 0;
  for (const auto& source : sources_) bytes += source->bytes();
  return bytes;
}

// Calls take(source, offer) with each offer, from the best to the worst, until it returns true. A
// proof that costs nothing, or a little mex, or that has no price, is taken as soon as it is made.
// The others are ranked in three tiers, each by work: proofs within the budget, conjectures within
// it, and offers past it.
template <class Kind, class Take>
bool Oracle::choose(Way<Kind> way, Kind& question, const Take& take) {
  const Budget& budget = question.budget;
  const double most_work = question.most_work = budget.may_overrun ? INFINITY : budget.work;
  std::multimap<std::pair<int, double>, std::pair<Source*, Offer>> ranked;
  for (const auto& source : sources_) {
    std::optional<Offer> offer = (*source.*way)(question);
    if (!offer) continue;
    const double work = offer->work.value_or(budget.work);
    if (work > most_work) continue;
    const bool is_proof = offer->status != Status::conjecture;
    if (!is_proof && budget.trust == Trust::proofs) continue;
    const double slight =
        offer->status == Status::computed ? std::min(budget.mex_work, budget.work) : 0;
    if (is_proof && (!offer->work || work <= slight)) {
      if (take(*source, *offer)) return true;
    } else {
      const int tier = work > budget.work ? 2 : is_proof ? 0 : 1;
      ranked.insert({{tier, work}, {source.get(), std::move(*offer)}});
    }
  }
  for (auto next = ranked.begin(); next != ranked.end();) {
    const auto& [source, offer] = next++->second;
    const bool has_rival = next != ranked.end() && next->second.second.status != Status::conjecture;
    question.most_work = has_rival ? next->first.second : most_work;
    if (take(*source, offer)) return true;
  }
  return false;
}

// Tries the offers until one answers. A source that meets a limit leaves the question to the next.
template <class Kind>
bool Oracle::ask(Way<Kind> way, Kind& question) {
  return choose(way, question, [&](Source& /*source*/, const Offer& offer) {
    try {
      return offer.answer();
    } catch (const LimitError& error) {
      if (question.is_begun) throw;
      if (!question.refusal) question.refusal = error;
      return false;
    }
  });
}

// As ask(), but it throws a refusal. So false means that no source has a method for the question.
template <class Kind>
bool Oracle::ask_or_throw(Way<Kind> way, Kind& question) {
  if (ask(way, question)) return true;
  if (question.refusal) throw LimitError(*question.refusal);
  return false;
}

// Nothing is computed.
template <class Kind>
Choice Oracle::first_choice(Way<Kind> way, Kind& question) {
  Choice first;
  choose(way, question, [&](Source& source, const Offer& offer) {
    first = {&source, offer.work};
    return true;
  });
  return first;
}

void Oracle::expect(std::vector<const Position*> positions, bool with_options,
                    const Budget& budget) {
  const auto choice_at = [&](const Position& position) {
    ValueOf question{{budget}, position};
    return first_choice(&Source::value, question);
  };
  // A search may find a value for less than its best offer, and the shared work is then smaller.
  for (const Position* position : positions) {
    if (positions.size() > few_positions) break;
    const auto [source, work] = choice_at(*position);
    if (source == nullptr || !work || *work <= budget.mex_work) continue;
    value(*position, {.work = std::nextafter(*work, 0)}, {.is_open = true});
  }
  std::map<Source*, std::vector<const Position*>> shares;
  const auto share_out = [&] {
    shares.clear();
    for (const Position* position : positions)
      shares[choice_at(*position).source].push_back(position);
  };
  share_out();
  // Later sources may fail, and then leave their positions to earlier ones.
  for (std::size_t i = sources_.size(); i-- > 0;) {
    const auto share = shares.find(sources_[i].get());
    if (share != shares.end() && sources_[i]->expect(share->second, with_options)) share_out();
  }
}

Knowledge Oracle::value(const Position& position, const Budget& budget, const Search& search) {
  ValueOf question{{budget}, position, search};
  if (ask(&Source::value, question) && question.known.is_exact()) return std::move(question.known);
  Knowledge known = value_bounds(position);
  if (question.known.least <= known.least) return known;
  return {question.known.least, known.most, std::max(known.status, question.known.status),
          question.known.basis};
}

Integer Oracle::exact_value(const Position& position, const Budget& budget) {
  Knowledge known = value(position, budget);
  if (!known.is_exact()) throw prefixed(to_string(position) + ": ", obstacle(position, budget));
  return std::move(known.least);
}

LimitError Oracle::obstacle(const Position& position, const Budget& budget) {
  ValueOf question{{budget}, position};
  if (!ask(&Source::value, question) && question.refusal) return *question.refusal;
  question.budget.may_overrun = true;
  LimitError found("no method covers it");
  choose(&Source::value, question, [&](Source& source, const Offer& offer) {
    const double work = offer.work.value_or(budget.work);
    const bool is_dear = work > budget.work;
    found = source.obstacle(position, work,
                            is_dear ? raising("reach", std::ceil(std::sqrt(work))) : more_reach());
    return is_dear;
  });
  return found;
}

OptionList Oracle::options_of_value(const Position& position, const Integer& target,
                                    const Budget& budget) {
  OptionsOf question{{budget}, position, target};
  if (ask(&Source::options, question)) return std::move(question.list);
  // The winner can be given without its moves, so a refusal is only noted. A source that failed may
  // have begun a list, which must not pass for all the options.
  if (question.refusal) oracles_.run().note(*question.refusal);
  return {.complete = false};
}

std::optional<Integer> Oracle::option_ceiling(const Position& position, const Budget& budget) {
  std::optional<Integer> least = option_bound(position);
  for (const auto& source : sources_) {
    const std::optional<Integer> ceiling = source->option_ceiling(position, budget);
    if (ceiling && (!least || *ceiling < *least)) least = ceiling;
  }
  return least;
}

// A few cells are each asked for as value() would ask, so that a small table and a single value
// never disagree.
std::optional<Reading> Oracle::read_one_by_one(const Area& area, Budget budget) {
  budget.may_overrun = false;
  std::vector<Position> positions;
  for (Pile i = 0; i < static_cast<Pile>(area.cells()); ++i) {
    if (game_->contains(area[i])) positions.push_back(position_at(game_, area[i]));
  }
  std::vector<const Position*> all(positions.size());
  std::ranges::transform(positions, all.begin(), [](const Position& one) { return &one; });
  expect(all, false, budget);
  std::map<Cell, std::int64_t> values;
  Status status = Status::computed;
  for (const Position& position : positions) {
    Knowledge known = value(position, budget);
    if (!known.is_exact()) known = value(position, budget, {.is_open = true});
    if (!known.is_exact()) return {};
    values[*cell_of(position)] = narrowed(known.least);
    status = std::max(status, known.status);
  }
  return Reading::cell_by_cell(game_, oracles_.run(), status,
                               [values](Cell cell) { return values.at(cell); });
}

Reading Oracle::read(const Area& area, const Budget& budget) {
  if (area.cells() <= few_positions && !game_->general && !game_->is_formula()) {
    ValuesIn by_mex{{budget}, area, true};
    if (const std::optional<double> work = first_choice(&Source::region, by_mex).work;
        work && *work > budget.mex_work) {
      if (std::optional<Reading> reading = read_one_by_one(area, budget)) return *reading;
    }
  }
  ValuesIn question{{budget}, area};
  if (ask(&Source::region, question)) return *question.reading;
  if (!question.refusal) throw LimitError("the region is out of reach", more_reach());
  if (game_->general || game_->is_formula()) throw LimitError(*question.refusal);
  throw prefixed("No theorem or proved period covers the region, and ", *question.refusal);
}

Reading Oracle::read_by_mex(const Region& region, Value highest) {
  const Area area{.region = region, .highest = highest};
  ValuesIn question{{{.may_overrun = true}}, area, true};
  if (ask(&Source::region, question)) return *question.reading;
  throw LimitError(question.refusal.value());
}

std::optional<double> Oracle::work_by_mex(const Region& region, Value highest) {
  const Area area{.region = region, .highest = highest};
  ValuesIn question{{{.may_overrun = true}}, area, true};
  return first_choice(&Source::region, question).work;
}

Reading Oracle::read_whole(const Region& region, Value highest) {
  if (cell_count(region) > most_listed_cells && !game_->is_formula())
    return read_by_mex(region, highest);
  Reading reading = read({.region = region, .highest = highest});
  if (!reading.is_by_mex()) {
    const double work =
        (game_->is_formula() ? work_per_formula_cell : work_per_listed_cell) * cell_count(region);
    oracles_.run().announce("reading " + game_.name(), seconds_of_work(work));
  }
  return reading;
}

std::optional<double> Oracle::work_of_whole(const Region& region, Value highest) {
  const Area area{.region = region, .highest = highest};
  ValuesIn question{{budget_for_cells(area.cells())}, area, area.cells() > most_listed_cells};
  const std::optional<double> work = first_choice(&Source::region, question).work;
  const bool may_be_sought = area.cells() <= few_positions;
  return work && may_be_sought ? std::min(*work, question.budget.work) : work;
}

std::vector<Value> Oracle::read_runs(ValuesOfRuns question) {
  question.budget.may_overrun = true;
  if (ask_or_throw(&Source::runs, question)) return std::move(question.values);
  throw LimitError("no method covers these cells");
}

std::optional<Statistics> Oracle::totals(const Region& region) {
  TotalsOf question{{budget_for_cells(cell_count(region))}, region};
  if (first_choice(&Source::totals, question).work > work_of_whole(region, no_position)) return {};
  if (ask_or_throw(&Source::totals, question)) return std::move(question.found);
  return {};
}

BoxReading Oracle::read_box(const Box& box, const Budget& budget, Value highest, bool may_skip) {
  ValuesInBox question{{budget}, box, highest, may_skip};
  if (ask(&Source::box, question)) return std::move(question.reading);
  throw LimitError(question.refusal.value());
}

bool Oracle::cells_of_value(CellsOfValue& question) {
  require_moves(game_);
  return ask_or_throw(&Source::cells, question);
}

std::optional<std::vector<LargePiles>> Oracle::few_first_positions(Value value,
                                                                   const Integer& count) {
  constexpr Pile most = 1000;
  FewPositions question{
      {{oracles_.run().work_budget()}}, value, count > most ? most + 1 : count.get_si()};
  if (!ask(&Source::few, question) || (count > most && question.found.size() > most))
    return std::nullopt;
  question.found.resize(std::min<std::size_t>(question.found.size(), question.count));
  return std::move(question.found);
}

bool Oracle::is_proved_to_have_fewer(Value value, const Integer& count) {
  const auto all = few_first_positions(value, count);
  return all && all->size() < count;
}

Choice Oracle::choice_for(CellsOfValue& question) { return first_choice(&Source::cells, question); }

// The period of a line, if it was proved earlier or is in the store. A stored line with no proof
// counts only if its search went at least as far as a new one would.
std::optional<LinePeriod> Oracle::known_period(const PeriodRequest& request, Pile line) {
  for (const auto& source : sources_) {
    const std::optional<Period> proved = source->proved_period(request, line);
    if (proved && !request.with_blocks) return LinePeriod{line, *proved};
  }
  const std::optional<StoredPeriod> stored = stored_period(game_, request.axis, line, oracles_);
  if (!stored) return {};
  if (stored->status != PeriodStatus::proved && stored->status != PeriodStatus::aperiodic) {
    PeriodsOf proof{{{.may_overrun = true}}, request};
    const Pile wanted = first_choice(&Source::periods, proof).source != nullptr
                            ? request.count.value_or(max_pile)
                            : terms_to_observe(game_, request);
    if (stored->checked_to.value_or(-1) < wanted - 1) return {};
  }
  return stored_line(game_, *stored, line, request.with_blocks, oracles_);
}

void Oracle::periods(PeriodRequest request, const PeriodSink& take, PeriodSaver* saver) {
  for (Range& lines = request.lines; !lines.empty(); ++lines.first) {
    oracles_.run().check_interrupt();
    if (const std::optional<LinePeriod> line = known_period(request, lines.first)) {
      take(*line);
      continue;
    }
    PeriodRequest missing = request;  // from here to the last line that is not known
    while (missing.lines.size() > 1 && known_period(request, missing.lines.last)) {
      oracles_.run().check_interrupt();
      --missing.lines.last;
    }
    PeriodsOf proof{{{.may_overrun = true}}, missing, take, saver};
    if (!ask(&Source::periods, proof) && !proof.refusal) {
      proof.budget.trust = Trust::conjectures;
      ask(&Source::periods, proof);
    }
    if (!proof.is_begun) throw LimitError(proof.refusal.value());
    lines.first = missing.lines.last;
  }
}

}  // namespace grundy
