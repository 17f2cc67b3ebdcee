// The options that say where a command's result goes, and in what format.
#include <fmt/format.h>

#include <algorithm>

#include "frame/call.hpp"

namespace grundy::commands {
namespace {

bool offers(const Formats& offered, Format format) {
  return std::ranges::find(offered, format) != offered.end();
}

Format format_asked_for(const Call& call, const Formats& offered) {
  const std::string name = *call.text("format");
  const std::optional<Format> format = format_named(name);
  if (format && offers(offered, *format)) return *format;
  std::vector<std::string> known;
  for (const Format other : offered) known.emplace_back(to_string(other));
  throw call.misread("format", listed(offered, to_string) + " here", name,
                     format ? "" : suggestion(name, known));
}

OptionSpecs latex_options() {
  return {{"caption", Kind::text, "TEXT", "LaTeX: the caption, as plain text"},
          {"tex-caption", Kind::text, "TEX", "LaTeX: the caption, as LaTeX source"},
          {"label", Kind::text, "NAME", "LaTeX: the label to refer to"},
          {"standalone", Kind::flag, "", "LaTeX: a whole document that compiles"},
          {"bare", Kind::flag, "", "LaTeX: the contents alone, for a float of your own"}};
}

}  // namespace

OptionSpecs output_options(const Formats& offered) {
  return joined(
      {{{"format", Kind::text, "FORMAT",
         fmt::format("{} (default: {})", listed(offered, to_string), to_string(offered.front()))},
        {"output",
         Kind::path,
         "FILE",
         "Write to this file; its extension implies the format",
         "",
         {},
         'o'}},
       offers(offered, Format::latex) ? latex_options() : OptionSpecs{},
       offers(offered, Format::bfile) ? OptionSpecs{{"offset",
                                                     Kind::number,
                                                     "N",
                                                     "b-file: the index of the first term",
                                                     "",
                                                     {-max_pile, max_pile}}}
                                      : OptionSpecs{}});
}

OptionSpec fields_option() {
  return {"fields", Kind::words, "A,B", "Give only these columns, in this order"};
}

OptionSpecs record_options(const Formats& offered) {
  return joined({family_options(),
                 output_options(offered),
                 offers(offered, Format::latex) ? OptionSpecs{} : latex_options(),  // for a family
                 {{"transpose", Kind::flag, "", "LaTeX: set the records across the page"}}});
}

void Call::require_room(double size) const {
  constexpr double surely_free = 1e6;  // What is free takes a while to find out.
  if (!is_held() || size <= surely_free || size <= bench.memory_budget()) return;
  throw LimitError("the result would not fit in memory", {Remedy::Kind::add, "output", 0, "FILE"});
}

void Call::require_room_for_records(Pile count) const {
  require_room(bytes_per_held_record * static_cast<double>(count));
}

Output Call::output(const Formats& offered) {
  Output output = place_;
  if (has("output")) {
    output.path = *text("output");
    output.text = nullptr;
  }
  if (is_written() || !offers(offered, Format::json)) output.on_record = nullptr;
  output.format = format_ = has("format")      ? format_asked_for(*this, offered)
                            : output.on_record ? Format::json
                                               : format_of_file(output.path, offered);
  if (format_ != Format::latex) {
    refuse({"caption", "tex-caption", "label", "standalone", "bare"},
           "it is for LaTeX; add `format latex`, or `output FILE.tex`");
  }
  output.caption_is_tex = has("tex-caption");
  if (output.caption_is_tex) refuse({"caption"}, "`tex-caption` gives the caption");
  output.caption = text(output.caption_is_tex ? "tex-caption" : "caption").value_or("");
  output.label = text("label").value_or("");
  output.standalone = has("standalone");
  output.bare = has("bare");
  output.offset = number("offset");
  output.fields = words("fields");
  if (!has("for")) refuse({"pivot"}, "it lays out a family, which `for` makes");
  output.pivot = words("pivot");
  // A table and a heat map turn themselves.
  output.transpose =
      has("transpose") && offers(offered, Format::text) && !offers(offered, Format::npy);
  return output;
}

Output Call::output_of_whole(const Formats& offered) {
  Output first = output(offered);
  if (!place_.on_record || place_.text == nullptr) return first;
  if (has("output")) first.also.push_back({.on_record = place_.on_record});
  if (has("output") || (first.on_record && !has("fields")))
    first.also.push_back({.text = place_.text, .format = Format::text});
  return first;
}

}  // namespace grundy::commands
