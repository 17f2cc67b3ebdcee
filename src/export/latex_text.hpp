// Text and numbers as LaTeX source that pdflatex sets with no package, and the room that they take.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace grundy {

struct TexLine {
  std::string source{};
  double width = 0;  ///< In em; at least the true width in Computer Modern or Times.
};

/// The lines of one cell of a table; none if it is blank.
using TexCell = std::vector<TexLine>;

/// Plain text, broken into lines that fit a column. A character that pdflatex has no glyph for is
/// shown by its code, as U+4E2D.
TexCell tex_text(std::string_view text);

/// A number as fmt writes it. A long one is broken into lines of equally many digits.
TexCell tex_number(std::string_view number);

TexCell tex_bold_number(std::int64_t number);

/// Short LaTeX source, trusted to compile.
TexCell tex_source(std::string_view source);

/// The name of a variable, for mathematics mode: `x`, `x_{12}` or `\mathit{left}`.
std::string tex_variable(std::string_view name);

/// A label such as `y ≈ 1.6 x and its mirror image`. What is no word is set as mathematics.
std::string tex_formula(std::string_view text);

/// Plain text for a paragraph, and its width on one line. A long word may break anywhere.
TexLine tex_paragraph(std::string_view text);

}  // namespace grundy
