#include "export/listings.hpp"

#include <fmt/format.h>

#include "core/remedies.hpp"
#include "core/wording.hpp"
#include "core/zeckendorf.hpp"
#include "export/latex_text.hpp"
#include "games/ruleset.hpp"

namespace grundy {
namespace {

std::string_view result_of(const Finding& finding) {
  return finding.faults > 0 ? "FAULT" : finding.obstacle.empty() ? "ok" : "unchecked";
}

std::string scope_of(const Finding& finding, std::uint64_t seed) {
  if (!finding.obstacle.empty()) return ": " + finding.obstacle;
  if (finding.unit.empty()) return "";
  const std::string count = counted(finding.checked, finding.unit);
  if (!finding.is_sample) return ": " + count;
  if (finding.unit == "period") return fmt::format(": {}; the rest would take long", count);
  return fmt::format(": a sample of {}, seed {}", count, seed);
}

double ratio_of(const Integer& y, const Integer& x) {
  if (!x.fits_slong_p() || !y.fits_slong_p()) return mpq_class(y, x).get_d();
  return static_cast<double>(y.get_si()) / static_cast<double>(x.get_si());
}

}  // namespace

PositionListing::PositionListing(Destination& to, const PositionsRequest& request,
                                 const std::vector<std::string>& own_names) {
  std::vector<std::string> names = request.with;
  const auto take = [&](const char* name) { return std::erase(names, name) > 0; };
  difference_ = take("difference");
  ratio_ = take("ratio");
  zeckendorf_ = take("zeckendorf");
  offset_ = take("offset");
  has_y_ = request.game.piles() >= 2;
  if (request.game.piles() > 2 && !request.with.empty())
    throw InputError("further columns take a game of one pile or two", omitting("with"));
  if (!names.empty() || (!has_y_ && (difference_ || ratio_ || offset_))) {
    throw InputError(
        names.empty() ? request.game.name() + " has one pile" : "'" + names[0] + "' is no column",
        {Remedy::Kind::choose, "with", 0,
         has_y_ ? "difference, ratio, zeckendorf and offset" : "only zeckendorf"});
  }
  if (offset_ && (request.region || request.rows)) {
    throw InputError("an offset needs a position's index among all, so leave out the region",
                     adding("count"));
  }
  const Labels labels = labels_of(request.game);
  std::vector<Column> columns{"n", "status"};
  const std::vector piles = request.game.piles() > 2
                                ? pile_names(request.game.piles())
                                : std::vector{labels.x, has_y_ ? labels.y : "y"};
  columns.insert(columns.begin() + 1, piles.begin(), piles.end());
  // Papers write the n-th position as (a_n, b_n).
  const bool is_pair = request.game.piles() <= 2 && !request.game->is_slice() && own_names.empty();
  std::vector<std::string> tex = own_names.empty() ? piles : own_names;
  std::ranges::transform(tex, tex.begin(), tex_variable);
  if (is_pair) tex = {"a_n", "b_n"};
  for (std::size_t i = 0; i < tex.size(); ++i) columns[i + 1].tex = '$' + tex[i] + '$';
  if (std::ranges::count(tex, "n") > 0) columns[0].tex = "no.";
  const auto add = [&](bool is_wanted, const char* name, std::string_view heading) {
    if (is_wanted)
      columns.emplace_back(name, 0, fmt::format(fmt::runtime(heading), tex.front(), tex.back()));
  };
  add(difference_, "difference", "${1}-{0}$");
  add(ratio_, "ratio", "${1}/{0}$");
  if (ratio_) columns.back().decimals = 4;
  add(zeckendorf_, "x_zeckendorf", "${0}$, Zeckendorf");
  add(zeckendorf_ && has_y_, "y_zeckendorf", "${1}$, Zeckendorf");
  add(offset_, "x_offset", "${0}$ offset");
  add(offset_, "y_offset", "${1}$ offset");
  // Scripts can count on the column y; a reader has no use for an empty one.
  shows_y_ = has_y_ || to.format() == Format::csv || to.format() == Format::json;
  if (!shows_y_) columns.erase(columns.begin() + 2);
  const std::string title =
      fmt::format("Positions of value {} in {}{}", request.value, request.game.name(),
                  request.where ? ", where " + *request.where : "");
  records_ = to.records(std::move(columns), {.title = title,
                                             .of_bfile = {"n", piles.front()},
                                             .not_in_print = {"status"},
                                             .is_printed_across = true});
}

void PositionListing::add(const ListedPosition& position, const std::vector<Integer>& p) {
  const Integer &x = position.piles.front(), &y = position.piles.back();
  fields_.clear();
  fields_.emplace_back(position.n);
  fields_.emplace_back(x);
  fields_.insert(fields_.end(), position.piles.begin() + 1, position.piles.end());
  if (shows_y_ && !has_y_) fields_.emplace_back();
  fields_.emplace_back(to_string(position.status));
  if (difference_) fields_.emplace_back(Integer(y - x));
  if (ratio_) fields_.push_back(x == 0 ? Field() : Field(ratio_of(y, x)));
  if (zeckendorf_) fields_.emplace_back(zeckendorf(x));
  if (zeckendorf_ && has_y_) fields_.emplace_back(zeckendorf(y));
  if (offset_) fields_.push_back(p.empty() ? Field() : Field(Integer(x - p[0])));
  if (offset_) fields_.push_back(p.empty() ? Field() : Field(Integer(y - p[1])));
  records_->write(fields_);
}

FindingListing::FindingListing(Destination& to, std::uint64_t seed) : to_(to), seed_(seed) {
  if (to.format() == Format::text && !to.has_fields()) return;
  records_ =
      to.records({"subject", "check", "result", "checked", "unit", "seed", "faults", "detail"});
}

void FindingListing::add(const Finding& finding) {
  failed_ += finding.faults > 0 ? 1 : 0;
  unchecked_ += finding.obstacle.empty() ? 0 : 1;
  if (records_) {
    return records_->write(
        {finding.subject, finding.check, result_of(finding),
         finding.unit.empty() ? Field() : finding.checked, or_null(finding.unit),
         finding.is_sample ? Field(seed_) : Field(), finding.faults,
         or_null(finding.examples.empty() ? finding.obstacle : finding.examples[0])});
  }

  if (finding.subject != subject_) to_.write(finding.subject + '\n');
  subject_ = finding.subject;
  to_.write(
      fmt::format("  {:5} {}{}\n", result_of(finding), finding.check, scope_of(finding, seed_)));
  for (const std::string& example : finding.examples) {
    to_.write(fmt::format("          {}\n", example));
  }
  if (const std::int64_t more = finding.faults - std::ssize(finding.examples); more > 0) {
    to_.write(fmt::format("          and {} more\n", more));
  }
  to_.file().flush();
}

void FindingListing::finish() {
  if (records_) {
    records_->finish();
  } else if (failed_ > 0) {
    to_.write(counted(failed_, "check") + " failed.\n");
  } else if (unchecked_ > 0) {
    to_.write(
        fmt::format("No fault found, but {} could not be made.\n", counted(unchecked_, "check")));
  } else {
    to_.write("No fault found.\n");
  }
  to_.commit(failed_ > 0 || unchecked_ == 0);
}

}  // namespace grundy
