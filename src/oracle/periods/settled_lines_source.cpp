// The periods of lines whose moves settle far out, and the far cells of those lines.
#include "engine/band/provable_lines.hpp"
#include "engine/heaps/heap_sequence.hpp"
#include "games/slice.hpp"
#include "oracle/oracles.hpp"
#include "oracle/periods/observed_periods.hpp"
#include "oracle/periods/settled_lines.hpp"

namespace grundy {
namespace {

// The periods of such games grow so fast that no later line is likely to be proved.
constexpr Pile last_line_tried = 255;

class SettledLinesSource final : public Source {
 public:
  using Source::Source;

  std::optional<Offer> value(ValueOf& question) override {
    return offer_for(question.position, question, [&question](const Place& place) {
      return question.answer((*place.lines.law(place.line))(place.y), Status::period);
    });
  }

  std::optional<Offer> options(OptionsOf& question) override {
    return offer_for(question.position, question, [&question](const Place& place) {
      std::optional<OptionList> list =
          place.lines.options_of_value(place.line, place.y, question.target);
      if (list) question.list = std::move(*list);
      return list.has_value();
    });
  }

  std::optional<Offer> region(ValuesIn& question) override {
    const auto [rows, columns] = question.area.region;
    const Axis axis = game_.piles() == 1         ? Axis::heap
                      : rows.last > columns.last ? Axis::column
                                                 : Axis::row;
    const Range band = axis == Axis::row ? rows : columns;
    const Pile furthest = std::max(rows.last, columns.last);
    SettledLines* const lines =
        question.by_mex || !is_far(furthest, band.last) ? nullptr : lines_for(axis, band.last);
    if (lines == nullptr) return {};
    const auto answer = [=, this, &question] {
      const std::vector<Piles> all = piles_of(axis, band);
      lines->prove(all, work_for(question));
      std::vector<const LineLaw*> laws;
      laws.reserve(all.size());
      for (const Piles& line : all) laws.push_back(lines->law(line));
      if (std::ranges::count(laws, nullptr) > 0) return false;
      question.reading = Reading::cell_by_cell(game_, run_, Status::period, [=](Cell cell) {
        const auto [line, n] = axis == Axis::row ? cell : mirrored(cell);
        const LineLaw& law = *laws[line - band.first];
        return n < Pile{1} << 32 ? law(n) : narrowed(law(Integer(n)));
      });
      return true;
    };
    constexpr double work_per_cell = 30;
    return Offer{2 * slight_work + work_per_cell * question.area.cells(), Status::period, answer};
  }

  std::optional<Offer> periods(PeriodsOf& question) override {
    const PeriodRequest& request = question.request;
    SettledLines* const lines =
        request.axis == Axis::diagonal ? nullptr : lines_for(request.axis, request.lines.first);
    if (lines == nullptr) return {};
    const auto answer = [=, this, &question, &request] {
      const std::vector<Piles> all =
          piles_of(request.axis, intersection(request.lines, {0, last_line_tried}));
      lines->prove(all, request.count ? INFINITY : question.budget.work,
                   request.count.value_or(max_pile));
      const auto law_of = [&](Pile line) {
        return line <= last_line_tried ? lines->law(all[line - request.lines.first]) : nullptr;
      };
      PeriodRequest rest = request;
      for (Pile line = request.lines.first; line <= request.lines.last; ++line) {
        if (const LineLaw* const law = law_of(line)) {
          question.give(with_block(line, law->period, law->terms, 0));
          continue;
        }
        rest.lines.first = line;
        while (line < request.lines.last && law_of(line + 1) == nullptr)
          line = line < last_line_tried ? line + 1 : request.lines.last;
        rest.lines.last = line;
        observe_lines(game_, rest, oracles_,
                      [&](const LinePeriod& found) { question.give(found); });
      }
      return true;
    };
    return Offer{unpriced, Status::period, answer};
  }

  double bytes() const override {
    double bytes = 0;
    for (const auto& [along, lines] : lines_) bytes += lines.bytes();
    return bytes;
  }

 private:
  struct Place {
    SettledLines& lines;
    Piles line;
    const Integer& y;
  };

  // The general solver names no price, and so nearer cells are left to it.
  bool is_far(const Integer& y, Pile line) const {
    return line <= last_line_tried &&
           y >= (game_->general && !whole_->splits ? 1 << 16 : 1 << 10) && y > 64 * line;
  }

  static double work_for(const Question& question) {
    return std::min(question.most_work, question.budget.work) / 2;
  }

  // Null if the rules allow no proof of this line, or if another source has a quicker one.
  SettledLines* lines_along(int along, const Piles& line) {
    const Axis axis = along == 0 ? Axis::column : Axis::row;
    if (whole_.piles() == 2 && ProvableLines(whole_, axis).obstacle() == nullptr) return nullptr;
    SettledLines& lines = lines_.try_emplace(along, whole_, along, oracles_).first->second;
    return lines.may_prove(line) ? &lines : nullptr;
  }

  SettledLines* lines_for(Axis axis, Pile line) {
    if (line > last_line_tried) return nullptr;
    const Piles near = piles_at(axis, line, 0), next = piles_at(axis, line, 1);
    return lines_along(static_cast<int>(std::ranges::mismatch(near, next).in1 - near.begin()),
                       near);
  }

  // The piles of the whole game at term n of a line.
  Piles piles_at(Axis axis, Pile line, Pile n) const {
    const Cell cell = axis == Axis::row ? Cell{line, n} : Cell{n, line};
    return first_piles(whole_box(game_, {{cell.x, cell.x}, {cell.y, cell.y}}));
  }

  std::vector<Piles> piles_of(Axis axis, Range lines) const {
    std::vector<Piles> all;
    for (Pile line = lines.first; line <= lines.last; ++line)
      all.push_back(piles_at(axis, line, 0));
    return all;
  }

  template <class Answer>
  std::optional<Offer> offer_for(const Position& position, const Question& question,
                                 const Answer& finish) {
    const auto largest = std::ranges::max_element(position.piles);
    if (game_->is_slice() || !is_far(*largest, 0)) return {};
    Piles line;
    for (const Integer& pile : position.piles)
      line.push_back(&pile == &*largest ? 0 : to_pile(pile).value_or(max_pile));
    if (!is_far(*largest, std::ranges::max(line))) return {};
    SettledLines* const lines =
        lines_along(static_cast<int>(largest - position.piles.begin()), line);
    if (lines == nullptr) return {};
    const auto answer = [this, &question, finish, place = Place{*lines, line, *largest}] {
      double& spent = spent_in_vain_[{&place.lines, place.line}];
      if (const double work = work_for(question); work > spent)
        place.lines.prove({place.line}, spent = work);
      const LineLaw* const law = place.lines.law(place.line);
      return law != nullptr && place.y >= law->period.preperiod && finish(place);
    };
    return Offer{game_->general ? unpriced : std::min(2 * slight_work, question.budget.work),
                 Status::period, answer};
  }

  Game whole_ = whole_game(game_);
  std::map<int, SettledLines> lines_;  // by the pile that varies
  std::map<std::pair<const SettledLines*, Piles>, double> spent_in_vain_;
};

}  // namespace

std::unique_ptr<Source> settled_lines_source(const Game& game, Oracles& oracles) {
  const Game& whole = whole_game(game);
  const bool has_another_way =
      whole->theorems.row_law || (whole.piles() == 1 && has_period_test(whole));
  if (whole->block > 0 || whole->remoteness_of || has_another_way) return nullptr;
  return std::make_unique<SettledLinesSource>(game, oracles);
}

}  // namespace grundy
