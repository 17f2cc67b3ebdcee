#include "export/descriptions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "core/automaton_text.hpp"
#include "core/integer.hpp"
#include "core/wording.hpp"

namespace grundy {
namespace {

// The sentences of a description, as plain text or as LaTeX.
class DescriptionWords {
 public:
  DescriptionWords(const Description& description, bool is_tex)
      : description_(description), is_tex_(is_tex) {}

  std::string subject() const {
    const std::string game =
        is_tex_ ? "\\texttt{" + tex_paragraph(description_.game).source + '}' : description_.game;
    return fmt::format("{} of {}{}",
                       description_.all_values ? "Grundy values"
                       : description_.value == 0
                           ? "P-positions"
                           : fmt::format("positions of the value {}", description_.value),
                       game, description_.is_half ? " with " + math("x <= y") : "");
  }

  std::string automaton() const {
    return fmt::format("accepted by an automaton with {}, which reads the piles{} in {}",
                       counted(description_.states, "state"),
                       description_.all_values ? " and the value" : "",
                       digits(description_.numeration));
  }

  std::string digits(const std::string& name) const {
    const Numeration numeration(name);
    if (numeration.is_base()) return "base " + name;
    if (name == "fib") return "Fibonacci digits";
    if (name == "trib") return "Tribonacci digits";
    if (name == "m2") return "Pell digits";
    const std::span weights = std::span(numeration.weights()).first(5);
    return fmt::format("digits of the weights {}, {}", fmt::join(weights, ", "),
                       is_tex_ ? "\\dots" : "…");
  }

  /// Its families, and then its further positions.
  std::vector<std::string> formula_parts() const {
    std::vector<std::string> parts;
    for (const auto& [x, y, first] : description_.formula->families) {
      parts.push_back(math(fmt::format("({}, {})", x, y)) + " for " +
                      math(fmt::format("n >= {}", first)));
    }
    if (!description_.formula->also.empty()) parts.push_back(positions(description_.formula->also));
    return parts.empty() ? std::vector<std::string>{"none"} : parts;
  }

  std::string exceptions() const {
    return description_.formula->except.empty()
               ? ""
               : "except for " + positions(description_.formula->except);
  }

  std::string formula() const {
    std::vector<std::string> parts = formula_parts();
    if (parts.size() > 1) parts.back().insert(0, "and ");
    if (!exceptions().empty()) parts.push_back(exceptions());
    return fmt::format("{}", fmt::join(parts, parts.size() > 2 ? "; " : ", "));
  }

  /// Whether the cases are shown, and not the families.
  bool prefers_cases() const {
    if (description_.cases.empty() || !description_.formula) return !description_.cases.empty();
    const DescriptionWords plain(description_, false);
    return fmt::formatted_size("{}", fmt::join(plain.case_lines(), " or ")) <=
           plain.formula().size();
  }

  std::string piles() const { return fmt::format("({})", fmt::join(description_.pile_names, ",")); }

  /// Each is one way to be in the case.
  std::vector<std::string> ways(const Description::Case& one) const {
    std::vector<std::string> all;
    for (const std::vector<Description::Condition>& clause : one.clauses) {
      std::vector<std::string> parts(clause.size());
      std::ranges::transform(clause, parts.begin(),
                             [&](const auto& part) { return condition(part); });
      all.push_back(parts.empty() ? "any piles" : prose_list(parts, "and"));
    }
    std::vector<std::string> points;
    points.reserve(one.points.size());
    const bool is_heap = description_.piles == 1;
    for (const Piles& point : one.points)
      points.push_back(
          math(fmt::format(fmt::runtime(is_heap ? "{}" : "({})"), fmt::join(point, ","))));
    if (!points.empty()) {
      all.push_back(math((is_heap ? description_.pile_names[0] : piles()) + " ==") + ' ' +
                    prose_list(points, "or"));
    }
    return all;
  }

  /// Of a set, its ways. Of the function, each value and when it applies, with `joint` between.
  std::vector<std::string> case_lines(std::string_view joint = " ") const {
    const std::vector<Description::Case>& cases = description_.cases;
    if (cases.empty()) return {};
    if (!description_.all_values) {
      const std::vector<std::string> all = ways(cases.front());
      return all.empty() ? std::vector{math("0 == 1")} : all;
    }
    std::vector<std::string> lines;
    lines.reserve(cases.size());
    for (const Description::Case& one : cases) {
      const std::string when = &one == &cases.back()
                                   ? "otherwise"
                                   : fmt::format("{} {}", &one == cases.data() ? "if" : "else if",
                                                 fmt::join(ways(one), ", or "));
      lines.push_back(math(one.value) + (cases.size() > 1 ? std::string(joint) + when : ""));
    }
    return lines;
  }

  /// An item for each state: whether it accepts, and where each letter leads. A table could not run
  /// over a page.
  std::string transitions() const {
    const Automaton automaton = parse_automaton(description_.automaton).automaton;
    std::string rows;
    for (Automaton::State state = 1; state <= automaton.states(); ++state) {
      std::vector<std::string> edges;
      for (const auto [letter, to] : automaton.edges_of(state)) {
        std::string digits;
        for (int track = 0; track < automaton.tracks; ++track)
          digits += fmt::format("{:X}", automaton.digit(letter, track));
        edges.push_back(fmt::format("\\mbox{{$\\mathtt{{{}}}\\to {}$}}", digits, to - 1));
      }
      rows += fmt::format("\\item[State ${}${}] {}\n", state - 1,
                          automaton.accepts[state] != 0 ? ", accepting" : "",
                          edges.empty() ? "none" : fmt::format("{}", fmt::join(edges, ", ")));
    }
    std::vector<std::string> tracks(description_.pile_names.size());
    std::ranges::transform(description_.pile_names, tracks.begin(),
                           [&](const std::string& name) { return math(name); });
    if (description_.all_values) tracks.emplace_back("the value");
    const Numeration numeration(description_.numeration);
    const std::string weights =
        numeration.is_base()
            ? ""
            : fmt::format("The digits have the weights ${}, \\dots$, and are chosen greedily.\n",
                          fmt::join(std::span(numeration.weights()).first(5), ", "));
    return fmt::format(
        "{}The automaton starts in the state $0$, and reads the most significant digits first. "
        "Each "
        "transition\n"
        "shows a digit of {}{}. It rejects where it has no transition.\n"
        "\\begin{{description}}\\raggedright\n{}\\end{{description}}\n",
        weights, prose_list(tracks, "and"), tracks.size() > 1 ? ", in that order" : "", rows);
  }

  std::string band(const Description::Band& band) const {
    const bool is_sum = band.beam.find(' ') != std::string::npos && !band.beam.ends_with(')');
    std::string text =
        fmt::format("{}{} takes exactly {}",
                    band.where.empty() ? "On them, " : "Where " + condition(band.where) + ", ",
                    math(fmt::format(fmt::runtime(is_sum ? "y - ({})" : "y - {}"), band.beam)),
                    numbers(band.offsets));
    if (band.later_offsets.size() < band.offsets.size() && !band.later_offsets.empty()) {
      text += fmt::format(", and for {} only {}", math("x >= " + band.later_from.get_str()),
                          numbers(band.later_offsets));
    }
    return text + '.';
  }

  std::string math_inside(std::string_view formula) const {
    const std::string text = math(formula);
    return text.substr(1, text.size() - 2);
  }

 private:
  std::string positions(const std::vector<std::vector<Integer>>& all) const {
    std::vector<std::string> parts(all.size());
    std::ranges::transform(all, parts.begin(), [&](const std::vector<Integer>& piles) {
      return math(fmt::format("({})", fmt::join(piles, ",")));
    });
    return fmt::format("{}", fmt::join(parts, ", "));
  }

  // `the values 1 to 4, 6 and 7`
  std::string numbers(const std::vector<Pile>& all) const {
    std::vector<std::string> runs;
    for (std::size_t i = 0, last = 0; i < all.size(); i = last + 1) {
      for (last = i; last + 1 < all.size() && all[last + 1] == all[last] + 1;) ++last;
      if (last == i + 1) last = i;
      runs.push_back(math(std::to_string(all[i])) +
                     (last > i ? " to " + math(std::to_string(all[last])) : ""));
    }
    return (all.size() == 1 ? "the value " : "the values ") + prose_list(runs, "and");
  }

  std::string condition(const Description::Condition& one) const {
    if (one.modulus == 0) return math(one.text);
    const std::string remainders =
        fmt::format("{}", fmt::join(one.remainders, is_tex_ ? ",\\allowbreak " : ", "));
    std::string text = math(one.text);
    if (!is_tex_) return fmt::format("{} ≡ {} (mod {})", text, remainders, one.modulus);
    text.pop_back();
    return fmt::format("{} \\equiv {} \\pmod{{{}}}$", text, remainders, one.modulus);
  }

  std::string condition(const std::string& text) const {
    const std::size_t joint = text.find(" and ");
    return joint == std::string::npos
               ? math(text)
               : math(text.substr(0, joint)) + " and " + math(text.substr(joint + 5));
  }

  // `floor(n*phi)` as ⌊nφ⌋, or as its LaTeX.
  std::string math(std::string_view formula) const {
    struct Sign {
      std::string_view typed, plain, tex, plain_end{}, tex_end{};
    };
    static constexpr auto signs =
        std::to_array<Sign>({{"floor(", "⌊", "\\lfloor ", "⌋", "\\rfloor"},
                             {"sqrt(", "√", "\\sqrt{", "", "}"},
                             {"abs(", "|", "|", "|", "|"},
                             {"min(", "min(", "\\min(", ")", ")"},
                             {"max(", "max(", "\\max(", ")", ")"},
                             {"(", "(", "(", ")", ")"},
                             {"xor", "⊕", "\\oplus"},
                             {"%", "mod", "\\bmod"},
                             {"==", "=", "="},
                             {"phi", "φ", "\\varphi"},
                             {"*", "", ""},
                             {"-", "−", "-"},
                             {"<=", "≤", "\\le"},
                             {">=", "≥", "\\ge"}});
    std::string text;
    std::vector<std::string_view> ends;
    while (!formula.empty()) {
      const auto* const sign = std::ranges::find_if(
          signs, [&](const Sign& one) { return formula.starts_with(one.typed); });
      if (sign != signs.end()) {
        text += is_tex_ ? sign->tex : sign->plain;
        if (sign->typed.ends_with('(')) ends.push_back(is_tex_ ? sign->tex_end : sign->plain_end);
      } else if (formula.front() == ')') {
        text += ends.back();
        ends.pop_back();
      } else if (is_tex_ && text.ends_with('x') && std::isdigit(formula.front()) != 0) {
        const std::size_t digits =
            std::min(formula.find_first_not_of("0123456789"), formula.size());
        text += fmt::format("_{{{}}}", formula.substr(0, digits));
        formula.remove_prefix(digits - 1);
      } else {
        text += formula.front();
      }
      formula.remove_prefix(sign != signs.end() ? sign->typed.size() : 1);
    }
    return is_tex_ ? '$' + text + '$' : text;
  }

  const Description& description_;
  bool is_tex_;
};

}  // namespace

std::string description_text(const Description& description) {
  const DescriptionWords words(description, false);
  std::string text = fmt::format(
      "{}, {}: {}\n", description.game,
      description.all_values ? "all values" : fmt::format("value {}", description.value),
      description.status == Verdict::proved ? "proved for all piles" : "undetermined");
  const auto add = [&](const std::string& sentence) { text += wrapped(sentence, 0) + '\n'; };
  if (description.status == Verdict::proved) {
    text += '\n';
    if (words.prefers_cases()) {
      add(description.all_values
              ? fmt::format("The value at {} is",
                            description.piles == 1 ? description.pile_names[0] : words.piles())
              : fmt::format("The {} are those with", words.subject()));
      const char* joint = "";
      for (const std::string& line : words.case_lines("  "))
        text += "  " +
                wrapped(std::exchange(joint, description.all_values ? "" : "or ") + line, 4) + '\n';
    } else if (description.formula) {
      add(fmt::format("The {} are", words.subject()));
      for (const std::string& part : words.formula_parts()) text += "  " + wrapped(part, 2) + '\n';
      if (!words.exceptions().empty()) add(words.exceptions() + '.');
    }
    add(fmt::format("{} are {}.",
                    (description.formula || words.prefers_cases()) && !description.all_values
                        ? "They"
                        : "The " + words.subject(),
                    words.automaton()));
    if (description.has_index) add("A second automaton gives the n-th position.");
    for (const Description::Band& band : description.bands) add(words.band(band));
  } else if (!description.states_at_least.empty()) {
    text += '\n';
    add(fmt::format(
        "If it reads the most significant digits first, an automaton for the {} would need",
        words.subject()));
    for (const auto& [numeration, states] : description.states_at_least)
      text +=
          fmt::format("  at least {} in {}\n", counted(states, "state"), words.digits(numeration));
  }
  return text;
}

std::string description_latex(const Description& description, const Document& document) {
  const DescriptionWords words(description, true);
  const bool has_formula = description.formula || words.prefers_cases();
  const std::vector<std::string> lines = words.case_lines(" & \\raggedright ");
  std::string body = fmt::format("The {} are", words.subject());
  if (!words.prefers_cases()) {
    body += fmt::format("\n{}.\n", has_formula ? words.formula() : words.automaton());
  } else if (description.all_values && lines.size() == 1) {
    body +=
        fmt::format("\n$G{} = {}.\n", words.math_inside(words.piles()), lines.front().substr(1));
  } else if (description.all_values) {
    body += fmt::format(
        "\n\\[ G{} = \\left\\{{\\begin{{tabular}}{{@{{}}lp{{0.5\\linewidth}}@{{}}}}\n{}.\n"
        "\\end{{tabular}}\\right. \\]\n",
        words.math_inside(words.piles()), fmt::join(lines, ", \\tabularnewline\n"));
  } else if (lines.size() <= 2) {
    body += fmt::format(" those with\n{}.\n", fmt::join(lines, ", or with "));
  } else {
    body += fmt::format(
        " those with one of the following:\n\\begin{{itemize}}\n\\item {}.\n"
        "\\end{{itemize}}\n",
        fmt::join(lines, ";\n\\item "));
  }
  for (const Description::Band& band : description.bands) body += words.band(band) + '\n';
  constexpr Pile most_states_shown = 40;
  if (!has_formula && description.states <= most_states_shown) body += words.transitions();
  if (document.bare) return latex_start(document, "") + body + latex_end(document);
  const std::string name = caption_of(document, "").source;
  return latex_start(document, "\\newtheorem{theorem}{Theorem}") +
         fmt::format("\\begin{{theorem}}{}{}\n{}\\end{{theorem}}\n",
                     name.empty() ? "" : "[{" + name + "}]",
                     document.label.empty() ? "" : "\\label{" + document.label + '}', body) +
         latex_end(document);
}

std::string formula_in_words(const Description& description) {
  const DescriptionWords words(description, false);
  if (description.formula) return words.formula();
  return fmt::format("{}", fmt::join(words.case_lines(), description.all_values ? "; " : ", or "));
}

std::string description_title(const Description& description) {
  const DescriptionWords words(description, false);
  return fmt::format("The {}, in {}", words.subject(), words.digits(description.numeration));
}

}  // namespace grundy
