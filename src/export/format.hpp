#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/detail/formats.hpp"

namespace grundy {

/// The usual extension, with its dot.
std::string_view extension_of(Format format);

/// Whether people read a table in this format, and not programs.
constexpr bool is_for_people(Format format) {
  return format == Format::text || format == Format::markdown || format == Format::latex;
}

/// The rule under a Markdown heading needs two dashes and a colon.
constexpr std::size_t narrowest_markdown_column = 3;

constexpr int max_latex_cells = 250'000;

/// Throws LimitError past max_latex_cells.
void require_typesettable(double cells);

/// In characters. A longer caption would leave its table no room on the page.
constexpr std::size_t max_caption_length = 1000;

/// How a result is to be written, whatever it holds: an Output, once it is open.
struct Document {
  Format format = Format::text;
  std::string command{};
  std::string caption{};
  std::string label{};
  bool caption_is_tex = false;
  bool standalone = false;
  double memory_budget = INFINITY;  ///< In bytes.
  bool colour = false;              ///< Text only: the reader is a terminal that shows colour.
  std::vector<std::string> fields{};
  bool transpose = false;
  RecordSink on_record{};  ///< If it is set, the format is JSON, and nothing is written.
  std::vector<std::string> further_fields{};
  bool bare = false;
  std::vector<std::string> pivot{};
  std::optional<std::int64_t> offset{};
};

}  // namespace grundy
