#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/record.hpp"

namespace grundy {

enum class Format { text, csv, json, markdown, latex, bfile, npy, png, svg, pdf, dot };

/// `latex`
std::string_view to_string(Format format);
/// The format that a name or an extension stands for, in any letter case: `latex`, `tex`, `TEX`.
std::optional<Format> format_named(std::string_view name);
/// The one of these that a file's name implies; the first, if it has no extension.
Format format_of_file(const std::string& path, std::span<const Format> offered);

using RecordSink = std::function<void(const Record&)>;

/// Where a result is written, and how. By default it is not written at all.
struct Output {
  /// A file, which appears whole or not at all; `-` is standard output.
  std::string path{};
  std::string* text = nullptr;     ///< Or else a string, which it replaces.
  std::optional<Format> format{};  ///< By default, what the path implies.
  std::string command{};           ///< What made the result, for a comment in it.

  // For LaTeX.
  std::string caption{};  ///< Plain text, unless `caption_is_tex`.
  bool caption_is_tex = false;
  std::string label{};
  bool standalone = false;  ///< A whole document.

  /// Called before a write to a terminal, so that a progress bar can make way.
  std::function<void()> before_terminal_write{};

  std::vector<std::string> fields{};  ///< Of records: only these columns, in this order.
  bool transpose = false;             ///< Of records in LaTeX: each column becomes a row.

  /// Further places for the same result. Only for one that a method returns whole.
  std::vector<Output> also{};
  /// In place of a file or a string: takes each object that the JSON would have. Of a table it
  /// takes each position, with its `value`.
  RecordSink on_record{};
  /// Columns to add, among those that a result gives only when they are named.
  std::vector<std::string> further_fields{};

  bool bare = false;  ///< LaTeX: no float around a table or a chart, and no theorem environment.
  /// Of records: two columns whose entries head the rows and the columns of a grid of a third.
  std::vector<std::string> pivot{};
  std::optional<std::int64_t> offset{};  ///< Of a b-file: the index that its first term gets.
};

}  // namespace grundy
