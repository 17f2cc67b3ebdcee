#include "export/chosen_fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "export/pivot.hpp"

namespace grundy {
namespace {

// Passes the chosen fields of each record on to another writer.
class ChosenFields : public RecordWriter {
 public:
  ChosenFields(OutputFile& file, const Document& document, const std::vector<Column>& columns,
               std::vector<std::size_t> places, const RecordOptions& options, const Run& run)
      : file_(file),
        run_(run),
        is_bfile_(document.format == Format::bfile),
        places_(std::move(places)),
        next_index_(document.offset) {
    std::vector<Column> chosen;
    chosen.reserve(places_.size());
    for (const std::size_t place : places_) chosen.push_back(columns[place]);
    if (std::ranges::count(chosen, "status", &Column::name) == 0)
      hidden_status_ = std::ranges::find(columns, "status", &Column::name) - columns.begin();
    writer_ = (document.pivot.empty() ? record_writer : pivot_writer)(file, document,
                                                                      std::move(chosen), options);
  }

  void finish() override { writer_->finish(); }

 private:
  void add(std::span<const Field> record) override {
    record_.clear();
    for (const std::size_t place : places_) record_.push_back(record[place]);
    if (is_bfile_) require_term();
    if (hidden_status_ < record.size() && is_unsure(record[hidden_status_])) {
      const std::string status = to_string(record[hidden_status_]);
      if (is_bfile_)
        file_.write(fmt::format("# not proved: the status of the next term is {}\n", status));
      if (noted_.insert(status).second)
        run_.note(
            fmt::format("the status is left out, but some records have the status '{}'", status));
    }
    writer_->write(record_);
  }

  void require_term() {
    const auto is_whole = [](const Field& field) {
      return field.as<std::int64_t>() != nullptr || field.as<Integer>() != nullptr;
    };
    if (!std::ranges::all_of(record_, is_whole)) {
      throw InputError(
          fmt::format("a b-file holds whole numbers, and '{} {}' would be one of its lines",
                      to_string(record_[0]), to_string(record_[1])));
    }
    const auto* const small = record_[0].as<std::int64_t>();
    if (small != nullptr) {
      index_ = *small;
    } else {
      index_ = *record_[0].as<Integer>();
    }
    if (last_index_ && index_ != ++*last_index_) {
      throw InputError(fmt::format("a b-file can have no gap, and the index {} would follow {}",
                                   index_.get_str(), Integer(*last_index_ - 1).get_str()));
    }
    last_index_ = index_;
    if (next_index_) record_[0] = (*next_index_)++;
  }

  OutputFile& file_;
  const Run& run_;
  bool is_bfile_;
  std::vector<std::size_t> places_;
  std::optional<std::int64_t> next_index_;  // if the terms are numbered anew
  std::size_t hidden_status_ = -1;          // the place of the status, if it is left out
  std::unique_ptr<RecordWriter> writer_;
  std::vector<Field> record_;
  std::set<std::string> noted_;
  Integer index_;  // a member, so that a term needs no allocation
  std::optional<Integer> last_index_;
};

}  // namespace

std::vector<std::size_t> places_of_fields(const std::vector<std::string>& fields,
                                          const std::vector<std::string>& names) {
  std::vector<std::size_t> places;
  for (const std::string& field : fields) {
    const auto found = std::ranges::find(names, field);
    if (found == names.end()) {
      throw InputError("'" + field + "' is no column", {Remedy::Kind::choose, "fields", 0,
                                                        fmt::format("{}", fmt::join(names, ", "))});
    }
    places.push_back(found - names.begin());
  }
  return places;
}

std::unique_ptr<RecordWriter> chosen_fields(OutputFile& file, const Document& document,
                                            std::vector<Column> columns,
                                            const RecordOptions& options, const Run& run) {
  std::vector<std::string> fields = document.fields, names(columns.size());
  std::ranges::transform(columns, names.begin(), &Column::name);
  if (document.format == Format::bfile) {
    if (fields.empty()) fields = options.of_bfile;
    if (fields.empty() && names.size() == 2)  // by place, since a query may repeat a name
      return std::make_unique<ChosenFields>(file, document, columns, std::vector<std::size_t>{0, 1},
                                            options, run);
    if (fields.size() == 1)
      fields.insert(fields.begin(), options.of_bfile.empty() ? names[0] : options.of_bfile[0]);
    if (fields.size() != 2)
      throw InputError("a b-file has an index and one term, so name one field or two");
  }
  if (fields.empty() && !options.only_if_named.empty()) {
    std::ranges::copy_if(names, std::back_inserter(fields), [&](const std::string& name) {
      return std::ranges::count(options.only_if_named, name) <=
             std::ranges::count(document.further_fields, name);
    });
  }
  if (!document.pivot.empty())
    fields = pivot_fields(document.pivot, fields.empty() ? names : fields);
  if (fields.empty()) return record_writer(file, document, std::move(columns), options);
  return std::make_unique<ChosenFields>(file, document, columns, places_of_fields(fields, names),
                                        options, run);
}

}  // namespace grundy
