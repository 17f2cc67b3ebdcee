#include "export/destination.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/remedies.hpp"
#include "core/text.hpp"
#include "export/chosen_fields.hpp"
#include "export/json.hpp"
#include "export/overwriting.hpp"

namespace grundy {
namespace {

void require_sound(const Document& document) {
  const auto refuse = [](bool is_wrong, const char* setting, const char* reason) {
    if (is_wrong) throw InputError(reason, omitting(setting));
  };
  const bool is_latex = document.format == Format::latex,
             is_bfile = document.format == Format::bfile;
  refuse(document.transpose && !is_latex, "transpose", "only LaTeX sets records across the page");
  refuse(document.offset && !is_bfile, "offset", "only a b-file has an offset");
  refuse(!document.pivot.empty() && (is_bfile || document.transpose), "pivot",
         "a grid can be neither a b-file nor transposed");
  refuse(document.bare && !(document.caption + document.label).empty(), "bare",
         "a caption or a label needs the float or the theorem around it");
  if (text_length(document.caption) > max_caption_length) {
    throw InputError(fmt::format("a caption has at most {} characters, and this one has {}",
                                 max_caption_length, text_length(document.caption)));
  }
  // LaTeX cannot escape a character in a label.
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view(":-_./+").find(c) != std::string_view::npos;
  };
  if (std::ranges::all_of(document.label, is_plain)) return;
  throw InputError(
      "'" + document.label + "' is no label",
      {Remedy::Kind::choose, "label", 0, "letters, digits and :-_./+ as in tab:wythoff"});
}

bool colour_is_welcome() {
  const char* const no_colour = std::getenv("NO_COLOR");
  const char* const terminal = std::getenv("TERM");
  return (no_colour == nullptr || *no_colour == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

Destination::Destination(const Output& output, const Run& run, const std::vector<std::string>& kept,
                         const std::vector<Format>& offered)
    : document_{.format = output.on_record ? Format::json
                          : output.format  ? *output.format
                                           : format_of_file(output.path, offered),
                .command = output.command,
                .caption = output.caption,
                .label = output.label,
                .caption_is_tex = output.caption_is_tex,
                .standalone = output.standalone,
                .memory_budget = run.memory_budget(),
                .fields = output.fields,
                .transpose = output.transpose,
                .on_record = output.on_record,
                .further_fields = output.further_fields,
                .bare = output.bare,
                .pivot = output.pivot,
                .offset = output.offset},
      run_(run) {
  const Format format = document_.format;
  if (std::ranges::count(offered, format) == 0) {
    throw InputError(fmt::format("this result cannot be written as {}", to_string(format)),
                     {Remedy::Kind::choose, "format", 0, listed(offered, to_string)});
  }
  require_sound(document_);
  if (output.on_record) {
    file_ = std::make_unique<OutputFile>(copy_.get());
  } else if (!output.path.empty()) {
    open_file(output, kept);
  } else if (output.text != nullptr) {
    file_ = std::make_unique<OutputFile>(output.text);
  }
  if (file_ && is_latex_document())
    file_->on_send = [copy = copy_.get()](std::string_view bytes) { *copy += bytes; };
}

void Destination::open_file(const Output& output, const std::vector<std::string>& kept) {
  const Format format = document_.format;
  if (output.path != "-") {
    for (const std::string& path : {output.path, partial_name(output.path)})
      refuse_to_replace_work(path, kept, output.standalone);
  }
  file_ = std::make_unique<OutputFile>(
      output.path, OutputHooks{run_.stop_requested, output.before_terminal_write});
  const bool is_binary = format == Format::npy || format == Format::png || format == Format::pdf;
  if (file_->is_terminal() && is_binary) {
    throw InputError(fmt::format("{} is not for a terminal", to_string(format)),
                     {Remedy::Kind::add, "output", 0, fmt::format("FILE{}", extension_of(format))});
  }
  document_.colour = file_->is_terminal() && colour_is_welcome();
}

OutputFile& Destination::file() {
  if (!file_) throw InputError("the output names neither a file nor a string");
  return *file_;
}

std::unique_ptr<RecordWriter> Destination::records(std::vector<Column> columns,
                                                   const RecordOptions& options) {
  has_records_ = true;
  if (on_layout) on_layout(columns, options);
  return chosen_fields(file(), document_, std::move(columns), options, run_);
}

void Destination::write_object(const Record& object) {
  has_records_ = true;
  Record chosen;
  if (has_fields()) {
    std::vector<std::string> keys;
    for (const auto& [key, field] : object) keys.push_back(key);
    for (const std::size_t place : places_of_fields(document_.fields, keys))
      chosen.push_back(object[place]);
  }
  const Record& shown = has_fields() ? chosen : object;
  document_.on_record ? document_.on_record(shown) : write_json(file(), shown);
}

void Destination::add_to_list(const Record& object, bool on_one_line) {
  if (document_.on_record) return document_.on_record(object);
  write(std::exchange(is_list_open_, true) ? "," : "[");
  write(on_one_line ? "\n  " : "\n");
  on_one_line ? write_json_field(file(), object) : write_json(file(), object);
}

void Destination::close_list() { write(is_list_open_ ? "\n]\n" : "[]\n"); }

void Destination::commit(bool is_whole) {
  if (has_fields() && !has_records_)
    throw InputError("in this format the result has no columns to choose from",
                     adding("format", "json"));
  if (!is_whole && on_gaps) on_gaps();
  if (is_latex_document()) {
    file().flush();
    write(checksum_line(*copy_));
  }
  if (const std::string beside = file().commit(is_whole); !beside.empty()) {
    run_.note("the result is not whole, so the older file is as it was, and the result is in " +
              beside);
  }
}

void Destination::write_records(std::vector<Column> columns,
                                const std::vector<std::vector<Field>>& list,
                                const RecordOptions& options) {
  const auto writer = records(std::move(columns), options);
  for (const std::vector<Field>& record : list) writer->write(record);
  writer->finish();
  commit();
}

}  // namespace grundy
