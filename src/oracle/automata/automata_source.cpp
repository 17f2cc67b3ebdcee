// Values at any size from proved automata: all of them if the whole function is proved, and else
// the cells of small ones. If no other source can answer, it searches briefly for an automaton.
#include <fmt/format.h>

#include <set>

#include "core/integer.hpp"
#include "engine/automata/members.hpp"
#include "oracle/automata/game_automata.hpp"
#include "oracle/automata/row_counts.hpp"
#include "oracle/oracles.hpp"

namespace grundy {
namespace {

constexpr Value highest_sought = 8;   // no automaton is sought for a larger value
constexpr Value highest_guessed = 2;  // nor for a larger one than this, in an open search
constexpr std::size_t most_listed_in_a_row = 1 << 16;
constexpr double work_of_loading = 2 * slight_work;
constexpr double work_per_row_digit = 500;

// About how many digits n has in the Fibonacci numeration.
double digits_in(const Integer& n) {
  return 1.5 * static_cast<double>(mpz_sizeinbase(n.get_mpz_t(), 2));
}

class AutomataSource final : public Source {
 public:
  using Source::Source;

  std::optional<Offer> value(ValueOf& question) override {
    const Search& search = question.search;
    if (automata().is_at_hand(all_values) || game_->splits ||
        (!search.is_open && !search.highest)) {
      return offer(all_values, question, 0, [&question](ProvedSets& sets) {
        question.known =
            Knowledge::exactly(value_by(sets, question.position.piles), Status::theorem);
        question.known.basis = "automaton";
        return true;
      });
    }
    const Value highest = search.highest ? std::min(clamped_value(*search.highest), no_position - 1)
                                         : highest_guessed;
    std::optional<double> work = price(highest, question.budget);
    if (!work || *work > question.budget.work) work = price(0, question.budget);
    if (!work) return {};
    const auto answer = [=, this, &question] {
      std::map<std::string, DigitWord> words;
      for (Value value = 0;
           value <= highest || (!question.search.highest && automata().is_at_hand(value));
           ++value) {
        ProvedSets* const sets = sets_of(value, question.budget);
        if (sets == nullptr) return false;
        const auto [word, is_new] = words.try_emplace(sets->numeration().name());
        if (is_new) word->second = word_of(sets->numeration(), as_listed(question.position.piles));
        if (accepts(*sets->at(value), word->second)) {
          question.known = {value, value, Status::theorem, "automaton"};
          return true;
        }
        if (question.known.least <= value)
          question.known = {value + 1, {}, Status::theorem, "automaton"};
      }
      return question.search.highest.has_value();
    };
    return Offer{work, Status::theorem, answer};
  }

  std::optional<Offer> options(OptionsOf& question) override {
    Value value = clamped_value(question.target);
    if (automata().is_at_hand(all_values) ||
        (value > highest_sought && !automata().is_at_hand(value)))
      value = all_values;
    return offer(value, question, 0, [=, this, &question](ProvedSets& sets) {
      list_options(question, sets);
      return true;
    });
  }

  std::optional<Offer> region(ValuesIn& question) override {
    if (question.by_mex || game_.piles() > 2) return {};
    const double work = 4 * work_per_listed_cell * question.area.cells();
    return offer(all_values, question, work, [this, &question](ProvedSets& sets) {
      const auto value_of = [this, &sets](Cell cell) {
        return narrowed(value_by(sets, position_at(game_, cell).piles));
      };
      question.reading = Reading::cell_by_cell(game_, run_, Status::theorem, value_of);
      return true;
    });
  }

  std::optional<Offer> cells(CellsOfValue& question) override {
    if (const LargeRows* const rows = question.rows()) return cells_in(*rows, question);
    if (game_.piles() != 2) return {};
    if (question.nth() != nullptr) return nth_cell(question);
    if (!automata().is_at_hand(question.value)) return {};
    if (question.first() != nullptr) return first_cells(question);
    const auto [rows, columns] = *question.region();
    return cells_in({{rows.first, rows.last}, {{columns.first, columns.last}}}, question);
  }

  std::optional<Offer> few(FewPositions& question) override {
    return offer(question.value, question, 0, [this, &question](ProvedSets& sets) {
      Logic& logic = sets.logic();
      const Variables piles = variables_for(Role::pile, game_.piles());
      const std::vector<Term> terms = as_terms(piles);
      Predicate is_listed = call(sets.names().value_set(question.value), terms);
      for (std::size_t i = 1; game_.symmetric() && i < terms.size(); ++i)
        is_listed = std::move(is_listed) && terms[i - 1] <= terms[i];
      const SharedAutomaton set = logic.automaton_of(piles, is_listed);
      const Predicate has_one = exists({piles.begin() + 1, piles.end()}, is_listed);
      for (Integer x = 0; std::ssize(question.found) < question.count; ++x) {
        const auto row =
            first_member(*logic.automaton_of({0}, has_one && x <= terms[0]), sets.numeration());
        if (!row) break;
        x = row->front();
        Members rests{{LargePiles()}};
        if (piles.size() > 1)
          rests = completions(*set, 1, word_of(sets.numeration(), {x}), nullptr,
                              most_listed_in_a_row, logic);
        if (!rests.are_all) return false;
        for (LargePiles& rest : rests.found) {
          rest.insert(rest.begin(), x);
          question.found.push_back(std::move(rest));
        }
      }
      return true;
    });
  }

 private:
  GameAutomata& automata() { return oracles_.automata_of(game_); }

  static Integer value_by(ProvedSets& sets, const LargePiles& piles) {
    const DigitWord word = word_of(sets.numeration(), piles);
    const auto tracks = static_cast<int>(piles.size());
    return completions(*sets.of(all_values), tracks, word, nullptr, 1, sets.logic()).found.at(0)[0];
  }

  // Who wins is worth a longer search than the other values.
  static double search_work(Value value, const Budget& budget) {
    return budget.work / (value == 0 ? 4 : value == all_values ? 32 : 8);
  }

  // A search is priced so that it comes after every other proof within the budget.
  std::optional<double> price(Value value, const Budget& budget) {
    if (automata().is_searching()) return {};
    if (automata().is_at_hand(value) ||
        (value <= highest_sought && automata().is_at_hand(all_values)))
      return work_of_loading;
    if ((value > highest_sought && value != all_values) ||
        !automata().is_worth_a_search(value, search_work(value, budget)))
      return {};
    return std::max(budget.work, work_of_reach(default_reach));
  }

  ProvedSets* sets_of(Value value, const Budget& budget, bool wants_counts = false) try {
    const std::optional<double> work = price(value, budget);
    if (!work || (*work > budget.work && !budget.may_overrun)) return nullptr;
    AutomatonRequest request{
        .value = value, .work = search_work(value, budget), .wants_counts = wants_counts};
    return &automata().find(request);
  } catch (const LimitError&) {
    return nullptr;
  }

  // An offer to get the automata of a value and then `read` the answer from them.
  std::optional<Offer> offer(Value value, Question& question, double reading_work,
                             const std::function<bool(ProvedSets&)>& read,
                             bool wants_counts = false) {
    const std::optional<double> work = price(value, question.budget);
    if (!work) return {};
    const auto answer = [=, this, &question] {
      ProvedSets* const sets = sets_of(value, question.budget, wants_counts);
      return sets != nullptr && read(*sets);
    };
    return Offer{std::max(*work, reading_work), Status::theorem, answer};
  }

  // The automaton of a symmetric game holds only the positions with x ≤ y.
  LargePiles as_listed(LargePiles piles) const {
    if (is_halved(game_)) std::ranges::sort(piles);
    return piles;
  }

  static SharedAutomaton whole_set(ProvedSets& sets, const std::string& name, int tracks) {
    const Variables all = variables_for(Role::pile, tracks);
    return sets.logic().automaton_of(all, call(name, as_terms(all)));
  }

  void list_options(OptionsOf& question, ProvedSets& sets) const {
    constexpr double fewest = 10, most = 1000;
    const Position& position = question.position;
    const int piles = game_.piles();
    const DigitWord word = word_of(sets.numeration(), position.piles);
    const double affordable =
        question.budget.work / 4 / (piles * work_of_digits(1 + static_cast<double>(word.size())));
    const Induction& names = sets.names();
    const auto listed = static_cast<std::size_t>(std::clamp(affordable, fewest, most));
    const Value value = clamped_value(question.target);
    const Variables from = variables_for(Role::pile, piles);
    const SharedAutomaton wanted =
        names.has_function()
            ? sets.logic().automaton_of(from, names.has_value(from, question.target))
            : whole_set(sets, names.value_set(value), piles);
    const Members options = completions(*whole_set(sets, names.set("move"), 2 * piles), piles, word,
                                        wanted.get(), listed, sets.logic());
    question.answer(options.found, Status::theorem);
    question.list.complete = options.are_all;
    for (const int count : names.splits()) {
      const Variables parts = variables_for(Role::target, count * piles);
      const SharedAutomaton splits = sets.logic().automaton_of(
          side_by_side(from, parts), names.splits_to_value(parts, question.target));
      add_splits(completions(*splits, piles, word, nullptr, listed, sets.logic()), question.list);
    }
    if (game_->after_pass && accepts(*whole_set(sets, names.set("can_move"), piles), word) &&
        accepts(*whole_set(sets, names.value_set(value, true), piles), word))
      question.list.options.push_back({{*game_->after_pass, position.piles}});
  }

  // Keeps the list in order, and each sum once.
  void add_splits(const Members& splits, OptionList& list) const {
    std::set<std::vector<LargePiles>> sums;
    for (const std::vector<Position>& option : list.options) {
      std::vector<LargePiles> parts(option.size());
      std::ranges::transform(option, parts.begin(), &Position::piles);
      sums.insert(parts);
    }
    for (const LargePiles& all : splits.found) {
      std::vector<LargePiles> parts;
      for (auto part = all.begin(); part != all.end(); part += game_.piles())
        parts.emplace_back(part, part + game_.piles());
      std::ranges::sort(parts);
      sums.insert(parts);
    }
    list = {.status = list.status, .complete = list.complete && splits.are_all};
    for (const std::vector<LargePiles>& parts : sums) {
      list.options.emplace_back();
      for (const LargePiles& piles : parts) list.options.back().push_back({game_, piles});
    }
  }

  static double work_of_rows(const LargeRows& wanted) {
    const double digits = digits_in(wanted.rows.last);
    return std::min(Integer(wanted.rows.last - wanted.rows.first + 1), Integer(max_pile)).get_d() *
           (work_per_row_digit * digits + 2 * work_of_digits(digits));
  }

  template <class Take>
  void list_rows(const LargeRows& wanted, ProvedSets& sets, Value value, const Take& take) const {
    const Term x = Term::variable(0), y = Term::variable(1);
    const auto& [rows, columns] = wanted;
    announce_work("reading these rows", work_of_rows(wanted), ask_for_fewer_positions, run_);
    const SharedAutomaton set =
        sets.logic().automaton_of({0, 1}, !columns ? call(sets.names().value_set(value), {x, y})
                                                   : call(sets.names().listed_set(value), {x, y}) &&
                                                         columns->first <= y && y <= columns->last);
    for (Integer row = rows.first; row <= rows.last; ++row) {
      run_.check_interrupt();
      const Members found = completions(*set, 1, word_of(sets.numeration(), {row}), nullptr,
                                        most_listed_in_a_row, sets.logic());
      if (!found.are_all) {
        throw LimitError(fmt::format(
            "the row {} holds more than {} positions of the value {}; ask for fewer columns",
            abbreviated(row), most_listed_in_a_row, value));
      }
      for (const LargePiles& column : found.found) take({row, column.front()});
    }
  }

  std::optional<Offer> cells_in(const LargeRows& rows, CellsOfValue& question) {
    const auto answer = [=, this, &question](ProvedSets& sets) {
      list_rows(rows, sets, question.value,
                [&](const LargePiles& piles) { question.give_large(piles, Status::theorem); });
      return true;
    };
    return offer(question.value, question, work_of_rows(rows), answer);
  }

  std::optional<Offer> nth_cell(CellsOfValue& question) {
    const auto answer = [this, &question](ProvedSets& sets) {
      const Integer& n = question.nth()->n;
      const SharedAutomaton counts = sets.at(question.value, AutomatonKey::Part::counts);
      if (!counts) return false;
      const auto found = nth_member(*sets.at(question.value), *counts, n, sets.logic());
      if (!found) {
        throw InputError(fmt::format("{} has fewer than {} positions of the value {}", game_.name(),
                                     abbreviated(n + 1), question.value));
      }
      question.give_large(*found, Status::theorem);
      return true;
    };
    return offer(question.value, question, 0, answer, true);
  }

  // The first positions of a value. The automaton of row counts shows that every row holds finitely
  // many, and in which row the last one lies.
  std::optional<Offer> first_cells(CellsOfValue& question) {
    const Pile count = question.first()->count;
    const auto answer = [=, this, &question](ProvedSets& sets) {
      const SharedAutomaton counts = sets.at(question.value, AutomatonKey::Part::counts);
      if (!counts || count == 0) return false;
      const auto last = nth_member(*sets.at(question.value), *counts, count - 1, sets.logic());
      if (!last || std::ranges::max(*last) > max_pile) return false;
      Pile given = 0;
      list_rows({{0, last->front()}, {{0, max_pile}}}, sets, question.value,
                [&](const LargePiles& piles) {
                  if (given++ < count) question.give_large(piles, Status::theorem);
                });
      return true;
    };
    return offer(question.value, question, 2 * work_of_rows({{0, count}}), answer, true);
  }
};

}  // namespace

std::unique_ptr<Source> automata_source(const Game& game, Oracles& oracles) {
  const bool has_rules =
      game->general ? game->general->rules != nullptr : bool(game->moves_by_targets);
  if (!has_rules || game->is_misere_and_splits() || game->is_slice() || game->remoteness_of ||
      game->theorems.value || game->structure_as<ChainStructure>() != nullptr)
    return nullptr;
  return std::make_unique<AutomataSource>(game, oracles);
}

}  // namespace grundy
