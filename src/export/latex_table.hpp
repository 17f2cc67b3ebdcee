// A booktabs table. One that is too large for the page of an article is cut into panels, each of
// which is a tabular of its own.
#pragma once

#include <string>
#include <vector>

#include "core/output_file.hpp"
#include "export/format.hpp"
#include "export/latex_text.hpp"
#include "grundy/region.hpp"

namespace grundy {

/// How all LaTeX that we write begins. The command follows.
constexpr std::string_view latex_signature = "% Made by: ";

struct LatexColumn {
  TexCell heading{};
  bool flush_left = false;
  std::vector<TexCell> cells{};  ///< One for each row.
};

struct LatexTable {
  std::vector<LatexColumn> columns{};
  /// So many of the first columns are repeated in every panel, if they are narrow.
  std::size_t key_columns = 0;
  std::string title{};      ///< Plain text: the caption, if the document has none.
  std::string title_end{};  ///< LaTeX source that follows the title.

  // For a table of two axes, with one key column.
  TexCell axis{};    ///< Spans the headings of the other columns.
  TexCell corner{};  ///< Stands beside the axis, and says what the entries are.
  bool is_wrapped =
      false;  ///< Each row goes on from the one before, so a cut across would mislead.
  bool headings_below = false;
  bool drop_blank_rows = false;  ///< Of each panel; a panel that keeps no row is dropped too.

  std::string text_before{};  ///< LaTeX source of whole paragraphs.
};

/// A comment that says which command made the file, and what its preamble needs. A standalone
/// document also gets that preamble, and its last line from latex_end().
std::string latex_start(const Document& document, std::string_view needs);
std::string latex_end(const Document& document);

/// The user's caption, or else the title, which is plain text. `title_end` is LaTeX source.
TexLine caption_of(const Document& document, const std::string& title,
                   const std::string& title_end = "");
/// The lines that give a float this caption and its label, if it has either.
std::string caption_lines(const Document& document, const TexLine& caption);

/// One `table` float for each page of panels; only the first has a number.
void write_latex_table(OutputFile& file, const Document& document, const LatexTable& table);

}  // namespace grundy
