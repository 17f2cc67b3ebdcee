#include "export/family.hpp"

#include <algorithm>

namespace grundy {

void FamilyTable::note(std::vector<Key>& keys, const Key& key) {
  const auto known = std::ranges::find(keys, key.name, &Key::name);
  if (known == keys.end()) return keys.push_back(key);
  known->is_filled = known->is_filled || key.is_filled;
  known->has_plain_field = known->has_plain_field || key.has_plain_field;
  known->has_verdict = known->has_verdict || key.has_verdict;
}

void FamilyTable::add(std::size_t member, const Record& record) {
  const auto* const failures = field_at(record, "counterexamples").as<FieldList>();
  if (failures != nullptr && record.back().first != "counterexample") {
    Record longer = record;
    longer.emplace_back("counterexample", failures->empty() ? Field() : failures->front());
    return add(member, longer);
  }
  Result& result = results_[member];
  for (const auto& [key, field] : record) {
    const bool is_of_a_list = field.as<FieldList>() != nullptr || key == "winning_moves_complete" ||
                              (field.as<Record>() != nullptr && !is_cell(field));
    const bool is_verdict = key != "status" || is_unsure(field) || to_string(field) == "proved";
    note(result.keys, {key, !field.is_null(), !is_of_a_list, is_verdict});
  }
  result.reason = to_string(field_at(record, "reason"));
  result.records.add(record, stock_);
}

void FamilyTable::finish(std::size_t member, const std::string& error) {
  Result& result = results_[member];
  if (!error.empty() && error != result.reason)
    add(member, {{"error", error.substr(0, error.find('\n'))}});
  result.records.close(stock_);
  result.is_finished = true;
}

void FamilyTable::add_layout(const std::vector<Column>& columns, const RecordOptions& options) {
  const std::lock_guard lock(layout_mutex_);
  if (!options_) {
    columns_ = columns;
    options_ = {.title = options.title,
                .not_in_print = options.not_in_print,
                .is_printed_across = options.is_printed_across};
  }
  if (options.title != options_->title) options_->title.clear();
  std::erase_if(columns_, [&](const Column& known) {
    return std::ranges::none_of(columns, [&](const Column& column) {
      return column.name == known.name && column.tex == known.tex;
    });
  });
}

// In the order in which they first appear, but `error` last.
std::vector<FamilyTable::Key> FamilyTable::all_keys() const {
  std::vector<Key> keys;
  for (const Result& result : results_) {
    if (!result.is_finished) continue;
    for (const Key& key : result.keys) note(keys, key);
  }
  std::ranges::stable_partition(keys, [](const Key& key) { return key.name != "error"; });
  return keys;
}

void FamilyTable::write(Destination& to) const {
  const std::vector<Key> keys = all_keys();
  const auto has = [&](const std::string& name) {
    return std::ranges::count(keys, name, &Key::name) > 0;
  };
  std::vector<std::string> parameters;
  for (const std::string& name : members_.front().names)
    parameters.push_back(has(name) || name == "error" ? "for_" + name : name);
  const auto for_each_record = [&](const RecordSink& take) {
    const bool has_status = has("status");
    for (std::size_t i = 0; i < members_.size(); ++i) {
      if (!results_[i].is_finished) continue;
      Record row;
      for (const std::string& name : parameters)
        row.emplace_back(name, members_[i].values[row.size()]);
      results_[i].records.for_each(stock_, [&](Record& record) {
        row.resize(parameters.size());
        if (has_status && record.front().first == "error") row.emplace_back("status", "error");
        std::ranges::move(record, std::back_inserter(row));
        take(row);
      });
    }
  };
  if (to.format() == Format::json && !to.has_fields() && to.document().pivot.empty()) {
    for_each_record([&](const Record& row) { to.add_to_list(row, true); });
    return to.close_list();
  }

  // Lists are left out, and so are empty columns in what people read, unless the user names fields.
  std::vector<std::string> names = parameters;
  RecordOptions options = options_.value_or(RecordOptions());
  for (const Key& key : keys) {
    if (!key.has_verdict) options.not_in_print.push_back(key.name);
    const bool is_shown = key.has_plain_field && (key.is_filled || to.format() == Format::csv);
    if (is_shown || to.has_fields()) names.push_back(key.name);
  }
  if (keys.empty() && to.has_fields()) names = to.document().fields;
  if (has("error") && to.has_fields()) to.add_field("error");
  std::vector<Column> columns;
  for (const std::string& name : names) {
    const auto known = std::ranges::find(columns_, name, &Column::name);
    columns.push_back(known != columns_.end() ? *known : Column(name));
  }
  options.of_bfile = {names.front(), names.back()};
  const auto writer = to.records(std::move(columns), options);
  FieldList fields(names.size());
  for_each_record([&](const Record& row) {
    for (std::size_t i = 0; i < names.size(); ++i) fields[i] = field_at(row, names[i]);
    writer->write(fields);
  });
  writer->finish();
}

}  // namespace grundy
