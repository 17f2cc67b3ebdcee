#include "export/periods.hpp"

#include <fmt/format.h>

namespace grundy {
namespace {

// Print has no brackets around a list, and true minus signs.
Field block_field(const std::vector<std::int64_t>& block, Format format) {
  if (block.empty() || format != Format::latex) return only_if(!block.empty(), block);
  std::string text;
  for (const std::int64_t term : block)
    text += fmt::format("{}{}{}", text.empty() ? "" : ", ", term < 0 ? "−" : "", std::abs(term));
  return text;
}

}  // namespace

PeriodSubject subject_of(const Game& game, const PeriodRequest& request) {
  PeriodSubject subject{game.name(), labels_of(game), game->least_pile};
  if (!request.of_outcomes) return subject;
  subject.name = "the outcomes of " + subject.name;
  subject.labels.value = "N";
  return subject;
}

std::vector<std::int64_t> repeating_block(const LinePeriod& line) {
  const Period& law = line.period;
  std::vector<std::int64_t> block;
  for (Pile n = law.preperiod; n < law.preperiod + law.period && !line.block.empty(); ++n)
    block.push_back(line.block.at(n - line.block_start) - (law.shift == law.period ? n : 0));
  return block;
}

PeriodListing::PeriodListing(Destination& to, const PeriodSubject& subject,
                             const PeriodRequest& request)
    : to_(to),
      axis_(request.axis),
      first_term_(subject.first_term),
      least_preperiod_(request.least_preperiod) {
  if (is_bfile_of_block_) {
    if (request.lines.size() > 1) throw InputError("a b-file holds the block of one line only");
    records_ = to.records({"n", "block", "status"});
    return;
  }
  std::vector<Column> columns{"axis",
                              {"line", 4, std::string(to_string(axis_))},
                              {"preperiod", 9},
                              {"period", 8},
                              {"shift", 8},
                              {"status", 12},
                              {"checked_to", 10, "checked to"},
                              {"last_exception", 0, "last exception"},
                              {"periodic_from", 15, "periodic from"},
                              {"saltus", 8},
                              "block"};
  RecordOptions options{.flush_each = true,
                        .title = fmt::format("Periods of {}", subject.name),
                        .of_bfile = {"line", "period"},
                        .not_in_print = {"axis", "status", "checked_to"},
                        .only_if_named = {"saltus", "block"}};
  // Books differ by one on where a one-pile game's period starts, so people get the last exception
  // as well as the preperiod.
  if (axis_ != Axis::heap || to.format() != Format::text || !least_preperiod_)
    options.only_if_named.emplace_back("last_exception");
  if (least_preperiod_) options.only_if_named.emplace_back("periodic_from");
  if (!least_preperiod_) options.not_in_print.emplace_back("preperiod");
  if (axis_ == Axis::heap) options.not_in_print.emplace_back("line");
  records_ = to.records(columns, options);
}

void PeriodListing::add(const LinePeriod& line) {
  const Period& law = line.period;
  const bool has_law = is_periodic(law), is_least = has_law && least_preperiod_;
  const std::vector block = shows_blocks() ? repeating_block(line) : std::vector<std::int64_t>{};
  is_empty_ = false;
  if (!is_bfile_of_block_) {
    return records_->write({to_string(axis_), line.line, only_if(is_least, law.preperiod),
                            only_if(has_law, law.period), only_if(has_law, law.shift),
                            to_string(law.status), only_if(law.checked_to >= 0, law.checked_to),
                            only_if(is_least && law.preperiod > first_term_, law.preperiod - 1),
                            only_if(has_law, law.preperiod), only_if(has_law, law.shift),
                            block_field(block, to_.format())});
  }
  if (block.empty()) throw InputError("no repeating block was found, so there is no b-file of it");
  for (Pile n = law.preperiod; const std::int64_t term : block)
    records_->write({n++, term, to_string(law.status)});
}

void PeriodListing::finish(bool is_whole) {
  if (is_empty_) return;
  records_->finish();
  to_.commit(is_whole);
}

}  // namespace grundy
