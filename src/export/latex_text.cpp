#include "export/latex_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "core/text.hpp"
#include "grundy/integer.hpp"

namespace grundy {
namespace {

// In em.
constexpr double digit_width = 0.5;
constexpr double bold_digit_width = 0.58;
constexpr double sign_width = 0.78;
constexpr double widest_glyph = 1.05;
constexpr double widest_line = 20;

constexpr auto digits_in_a_line = static_cast<std::size_t>(widest_line / digit_width);
constexpr std::size_t longest_unbroken_word = 20;

struct Escape {
  char32_t character;
  std::string_view source;
};

// clang-format off
constexpr auto escapes = std::to_array<Escape>({
    {'#', "\\#"}, {'$', "\\$"}, {'%', "\\%"}, {'&', "\\&"}, {'_', "\\_"}, {'{', "\\{"},
    {'}', "\\}"}, {'\\', "\\textbackslash{}"}, {'^', "\\textasciicircum{}"},
    {'~', "\\textasciitilde{}"}, {'<', "\\textless{}"}, {'>', "\\textgreater{}"},
    {'|', "\\textbar{}"}, {'"', "\\texttt{\\char34}"}, {'`', "\\`{}"},
    {U'\u00A0', "~"}, {U'–', "--{}"}, {U'—', "---{}"}, {U'‘', "{`}"}, {U'’', "{'}"},
    {U'“', "{``}"}, {U'”', "{''}"}, {U'…', "\\dots{}"}, {U'§', "\\S{}"}, {U'°', "$^\\circ$"},
    {U'−', "$-$"}, {U'×', "$\\times$"}, {U'÷', "$\\div$"}, {U'·', "$\\cdot$"}, {U'±', "$\\pm$"},
    {U'⊕', "$\\oplus$"}, {U'∗', "$*$"}, {U'≤', "$\\le$"}, {U'≥', "$\\ge$"}, {U'≠', "$\\ne$"},
    {U'≈', "$\\approx$"}, {U'≡', "$\\equiv$"}, {U'∈', "$\\in$"}, {U'∞', "$\\infty$"},
    {U'→', "$\\to$"}, {U'√', "$\\surd$"}, {U'⌊', "$\\lfloor$"}, {U'⌋', "$\\rfloor$"},
    {U'⌈', "$\\lceil$"}, {U'⌉', "$\\rceil$"}, {U'α', "$\\alpha$"}, {U'β', "$\\beta$"},
    {U'γ', "$\\gamma$"}, {U'δ', "$\\delta$"}, {U'ε', "$\\varepsilon$"}, {U'θ', "$\\theta$"},
    {U'λ', "$\\lambda$"}, {U'μ', "$\\mu$"}, {U'π', "$\\pi$"}, {U'ρ', "$\\rho$"},
    {U'σ', "$\\sigma$"}, {U'τ', "$\\tau$"}, {U'φ', "$\\varphi$"}, {U'ϕ', "$\\phi$"},
    {U'ψ', "$\\psi$"}, {U'ω', "$\\omega$"}, {U'Γ', "$\\Gamma$"}, {U'Δ', "$\\Delta$"},
    {U'Σ', "$\\Sigma$"}, {U'Φ', "$\\Phi$"}, {U'Ω', "$\\Omega$"},
});
// clang-format on

// Letters that LaTeX's own UTF-8 support can build in its default font encoding.
constexpr std::u32string_view accented_letters =
    U"ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ"
    U"ĂăĆćČčĎďĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽž";
constexpr std::u32string_view superscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹";
constexpr std::u32string_view subscripts = U"₀₁₂₃₄₅₆₇₈₉";

double ascii_width(char c) {
  const auto among = [c](std::string_view set) { return set.find(c) != std::string_view::npos; };
  if (among("il,[]'")) return 0.28;
  if (among("fjrst()-I")) return 0.4;
  if (among("cez .:;!?")) return 0.46;  // a space may be the wider one that ends a sentence
  if (among("0123456789ago*/")) return digit_width;
  if (among("mwMW")) return widest_glyph;
  return std::islower(static_cast<unsigned char>(c)) != 0 ? 0.56 : 0.8;
}

// A long number that is near a round one, as 10^{18} + 3.
std::optional<TexLine> as_power(std::string_view digits) {
  constexpr std::size_t least_exponent = 9, most_leading = 3;
  if (digits.size() <= least_exponent || digits.front() == '0' ||
      digits.find_first_not_of("0123456789") != std::string_view::npos)
    return std::nullopt;
  constexpr int unit = 10'000;
  const Integer n(std::string(digits), 10), round = (n + unit / 2) / unit * unit;
  std::string leading = round.get_str();
  const std::size_t exponent = leading.size() - 1 - leading.find_last_not_of('0');
  leading.resize(leading.size() - exponent);
  if (exponent < least_exponent || leading.size() > most_leading) return std::nullopt;
  const long rest = Integer(n - round).get_si();
  const std::string near =
      rest == 0 ? "" : fmt::format(" {} {}", rest < 0 ? '-' : '+', std::abs(rest));
  const std::string factor = leading == "1" ? "" : leading + " \\cdot ";
  return TexLine{
      fmt::format("${}10^{{{}}}{}$", factor, exponent, near),
      digit_width * static_cast<double>(2 + std::to_string(exponent).size() + near.size() +
                                        (factor.empty() ? 0 : leading.size() + 2))};
}

// The glyphs of the text, one for each character.
std::vector<TexLine> glyphs_of(std::string_view text) {
  const std::string clean = printable(text);
  std::vector<TexLine> glyphs;
  for (std::string_view rest = clean; !rest.empty();) {
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    // Only a number that stands alone: 10^9 + 3 in place of a factor would change a formula.
    const bool is_a_pile = !glyphs.empty() &&
                           (glyphs.back().source == "(" || glyphs.back().source == ",") &&
                           (digits == rest || std::string_view(",)]}").find(rest[digits.size()]) !=
                                                  std::string_view::npos);
    if (const std::optional<TexLine> power = is_a_pile ? as_power(digits) : std::nullopt) {
      glyphs.push_back(*power);
      rest.remove_prefix(digits.size());
      continue;
    }
    const auto [c, bytes] = take_character(rest);
    const std::string itself(bytes);
    const auto* const escape = std::ranges::find(escapes, c, &Escape::character);
    if (escape != escapes.end()) {
      glyphs.push_back({std::string(escape->source), c == U'…'  ? 1.4
                                                     : c == '_' ? 0.5
                                                                : widest_glyph});
    } else if (c <= '~') {
      const bool is_ligature = (c == '-' || c == '\'' || c == ',') && rest.starts_with(itself);
      glyphs.push_back({is_ligature ? itself + "{}" : itself, ascii_width(itself[0])});
    } else if (accented_letters.find(c) != std::u32string_view::npos) {
      glyphs.push_back({itself, widest_glyph});
    } else if (const auto up = superscripts.find(c); up != std::u32string_view::npos) {
      glyphs.push_back({fmt::format("$^{}$", up), digit_width});
    } else if (const auto down = subscripts.find(c); down != std::u32string_view::npos) {
      glyphs.push_back({fmt::format("$_{}$", down), digit_width});
    } else {
      const std::string code = fmt::format("U+{:04X}", static_cast<std::uint32_t>(c));
      glyphs.push_back({"{[" + code + "]}", 0.8 * static_cast<double>(code.size() + 1)});
    }
  }
  return glyphs;
}

// How many glyphs make the next line: up to a space if there is one in its second half.
std::size_t line_length(const std::vector<TexLine>& glyphs, std::size_t first) {
  double width = 0;
  std::size_t to_space = 0;
  for (std::size_t i = first; i < glyphs.size(); ++i) {
    width += glyphs[i].width;
    if (width > widest_line) return to_space > 0 ? to_space : i - first;
    if (glyphs[i].source == " " && width > widest_line / 2) to_space = i + 1 - first;
  }
  return glyphs.size() - first;
}

TexLine number_line(std::string_view digits) {
  const double width = digit_width * static_cast<double>(digits.size());
  if (!digits.starts_with('-')) return {std::string(digits), width};
  return {fmt::format("${}$", digits), width - digit_width + sign_width};
}

}  // namespace

TexCell tex_text(std::string_view text) {
  const std::vector<TexLine> glyphs = glyphs_of(text);
  TexCell lines;
  for (std::size_t next = 0; next < glyphs.size();) {
    TexLine& line = lines.emplace_back();
    for (const std::size_t end = next + line_length(glyphs, next); next < end; ++next) {
      line.source += glyphs[next].source;
      line.width += glyphs[next].width;
    }
    // At the start of a row, these would be read as arguments of the \\ before them.
    const std::size_t first = line.source.find_first_not_of(' ');
    if (first != std::string::npos && first == line.source.find_first_of("[*")) {
      line.source.insert(first, "{}");
    }
  }
  return lines;
}

TexCell tex_number(std::string_view number) {
  if (const std::size_t e = number.find('e'); e != std::string_view::npos) {
    constexpr double times_ten_width = 2.3;
    return {{fmt::format("${} \\times 10^{{{}}}$", number.substr(0, e),
                         std::stoi(std::string(number.substr(e + 1)))),
             number_line(number).width + times_ten_width}};
  }
  if (const std::optional<TexLine> power = as_power(number)) return {*power};
  // The short line comes first, so that digits keep their place value from the right.
  TexCell lines;
  while (!number.empty()) {
    const std::size_t length = (number.size() - 1) % digits_in_a_line + 1;
    lines.push_back(number_line(number.substr(0, length)));
    number.remove_prefix(length);
  }
  return lines;
}

TexCell tex_bold_number(std::int64_t number) {
  const std::string digits = std::to_string(number);
  const double width = number_line(digits).width / digit_width * bold_digit_width;
  return {{number < 0 ? fmt::format("{{\\boldmath${}$}}", digits)
                      : fmt::format("\\textbf{{{}}}", digits),
           width}};
}

TexCell tex_source(std::string_view source) {
  constexpr double operator_width = 1.35, sign_width = 0.78;
  constexpr double italic_correction = 0.05;
  double width = 0;
  for (const char c : source) {
    if (c == '-' || c == '+' || c == '=') {
      width += width == 0 ? sign_width : operator_width;
    } else if (std::string_view("${}^_\\").find(c) == std::string_view::npos) {
      width += ascii_width(c) + italic_correction;
    }
  }
  return {{std::string(source), width}};
}

std::string tex_variable(std::string_view name) {
  if (name.size() == 1) return std::string(name);
  return name.find_first_not_of("0123456789", 1) == std::string_view::npos
             ? fmt::format("{}_{{{}}}", name.front(), name.substr(1))
             : fmt::format("\\mathit{{{}}}", tex_paragraph(name).source);
}

std::string tex_formula(std::string_view text) {
  std::string source;
  bool is_open = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view word = text.substr(at, text.find(' ', at) - at);
    const auto are_letters = [](unsigned char a, unsigned char b) {
      return std::isalpha(a) != 0 && (std::isalpha(b) != 0 || b == '_');
    };
    const bool is_prose = std::ranges::adjacent_find(word, are_letters) != word.end();
    if (is_open && is_prose) source += '$';
    if (at > 0) source += ' ';
    if (!is_open && !is_prose) source += '$';
    is_open = !is_prose;
    for (TexLine& glyph : glyphs_of(word)) {
      if (is_open && glyph.source.starts_with('$'))
        glyph.source = glyph.source.substr(1, glyph.source.size() - 2) + ' ';
      source += glyph.source;
    }
    at += word.size() + 1;
  }
  return is_open ? source + '$' : source;
}

TexLine tex_paragraph(std::string_view text) {
  TexLine paragraph;
  std::size_t word_length = 0;
  for (const TexLine& glyph : glyphs_of(text)) {
    word_length = glyph.source == " " ? 0 : word_length + 1;
    if (word_length > longest_unbroken_word || glyph.width > 2 * widest_glyph) {
      paragraph.source += "\\hspace{0pt plus .1pt}";
    }
    paragraph.source += glyph.source;
    paragraph.width += glyph.width;
  }
  return paragraph;
}

}  // namespace grundy
