#include "export/quotients.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <regex>

#include "export/latex_table.hpp"

namespace grundy {
namespace {

using Words = std::vector<std::string>;

// Items after a head, in lines that break only between them.
std::string filled_lines(std::string text, const Words& items, std::string_view end) {
  constexpr std::size_t width = 88;
  for (std::size_t i = 0, line_start = 0; i < items.size(); ++i) {
    if (text.size() - line_start + items[i].size() > width) {
      line_start = text.size() + 1;
      text += "\n     ";
    }
    text += fmt::format(" {}{}", items[i], i + 1 < items.size() ? "," : "");
  }
  return text.append(end);
}

std::string scope_of(const Quotient& quotient) {
  return quotient.is_proved ? "proved for all heaps"
                            : fmt::format("partial, for the heaps up to {}", quotient.heaps);
}

// If the period is short, a row is one period long, so that the columns show what repeats.
Pile heaps_a_row(const Quotient& quotient) {
  constexpr Range periods_that_fit{4, 12};
  return periods_that_fit.contains(quotient.period) ? quotient.period : 10;
}

std::string period_sentence(const Quotient& quotient) {
  return fmt::format("From the heap {} on, it has the period {}.", quotient.preperiod,
                     quotient.period);
}

void write_quotient_text(Destination& to, const Quotient& quotient) {
  to.write(fmt::format("{}: {}\norder {}, P-portion {}\n\n", quotient.game, scope_of(quotient),
                       quotient.order, quotient.p_portion.size()));
  to.write(filled_lines(fmt::format("  Q = < {} |", fmt::join(quotient.generators, ", ")),
                        quotient.relations, " >\n"));
  to.write(filled_lines("  P = {", quotient.p_portion, " }\n\nThe pretending function:\n"));
  const Words& heaps = quotient.pretending;
  const Pile row = heaps_a_row(quotient);
  std::vector<std::size_t> widths(row);
  for (Pile heap = 0; heap < std::ssize(heaps); ++heap)
    widths[heap % row] = std::max(widths[heap % row], heaps[heap].size());
  for (Pile heap = 0; heap < std::ssize(heaps); ++heap) {
    if (heap % row == 0) to.write(fmt::format("{:>6}:", heap));
    const bool ends_row = heap % row == row - 1 || heap + 1 == std::ssize(heaps);
    to.write(ends_row ? "  " + heaps[heap] + '\n'
                      : fmt::format("  {:{}}", heaps[heap], widths[heap % row]));
  }
  if (quotient.is_proved) to.write(period_sentence(quotient) + '\n');
  if (quotient.growth.empty()) return;
  to.write("\nWhere it grows:\n");
  const auto records = to.records({"heap", "order", "p_portion"});
  for (const auto& [heap, order, p_portion] : quotient.growth)
    records->write({heap, order, p_portion});
  records->finish();
}

Record to_record(const Quotient& quotient) {
  FieldList growth;
  for (const auto& [heap, order, p_portion] : quotient.growth)
    growth.emplace_back(Record{{"heap", heap}, {"order", order}, {"p_portion", p_portion}});
  return {{"game", quotient.game},
          {"status", quotient.is_proved ? "proved" : "partial"},
          {"heaps", quotient.heaps},
          {"order", quotient.order},
          {"p_portion", quotient.p_portion.size()},
          {"presentation", fmt::format("<{} | {}>", fmt::join(quotient.generators, ", "),
                                       fmt::join(quotient.relations, ", "))},
          {"generators", quotient.generators},
          {"relations", quotient.relations},
          {"p_elements", quotient.p_portion},
          {"pretending", quotient.pretending},
          {"preperiod", only_if(quotient.is_proved, quotient.preperiod)},
          {"period", only_if(quotient.is_proved, quotient.period)},
          {"growth", growth}};
}

// Words and genus symbols have only letters, digits, brackets, `^` and ` = `.
std::string as_mathematics(const std::string& words) {
  static const std::regex power(R"(\^([0-9()]+))"), index("([a-z])([0-9]+)");
  return '$' + std::regex_replace(std::regex_replace(words, index, "$1_{$2}"), power, "^{$1}") +
         '$';
}

TexCell mathematics_cell(const std::string& words) {
  constexpr double em_a_sign = 0.55;
  return {{as_mathematics(words),
           em_a_sign * static_cast<double>(words.size() - std::ranges::count(words, '^'))}};
}

std::string tex_list(const Words& words) {
  Words items(words.size());
  std::ranges::transform(words, items.begin(), [](const std::string& item) {
    return "\\mbox{" + as_mathematics(item) + '}';
  });
  return fmt::format("{}", fmt::join(items, ",\n"));
}

void write_quotient_latex(Destination& to, const Quotient& quotient) {
  LatexTable table{.columns = {{tex_text("heap")}},
                   .key_columns = 1,
                   .title = fmt::format("The pretending function of {}.{}", quotient.game,
                                        quotient.is_proved ? ' ' + period_sentence(quotient) : "")};
  const Pile length = heaps_a_row(quotient), heaps = std::ssize(quotient.pretending);
  for (Pile i = 0; i < length; ++i) table.columns.push_back({tex_source(fmt::format("$+{}$", i))});
  for (Pile heap = 0; heap < heaps || heap % length != 0; ++heap) {
    if (heap % length == 0) table.columns[0].cells.push_back(tex_number(std::to_string(heap)));
    table.columns[heap % length + 1].cells.push_back(
        heap < heaps ? mathematics_cell(quotient.pretending[heap]) : TexCell{});
  }
  table.text_before = fmt::format(
      "{{\\raggedright\nThe mis\\`ere quotient of {} ({}) has order "
      "{}:\n\n\\medskip\n$\\mathcal{{Q}} = \\langle\\,${{}}{}\n$\\mid$ "
      "{}$\\,\\rangle$.\n\n\\medskip\n"
      "Its P-portion has size {}:\n\n\\medskip\n$\\mathcal{{P}} = \\{{${{}}{}$\\}}$.\\par}}\n\n",
      tex_paragraph(quotient.game).source, scope_of(quotient), quotient.order,
      tex_list(quotient.generators), tex_list(quotient.relations), quotient.p_portion.size(),
      tex_list(quotient.p_portion));
  write_latex_table(to.file(), to.document(), table);
}

}  // namespace

void write_quotient(Destination& to, const Quotient& quotient) {
  if (to.format() == Format::json) return to.write_object(to_record(quotient));
  to.format() == Format::latex ? write_quotient_latex(to, quotient)
                               : write_quotient_text(to, quotient);
}

void write_genera(Destination& to, const std::string& game, Pile first, const Words& symbols) {
  std::vector<std::vector<Field>> list;
  LatexTable table{.columns = {{tex_source("$n$")}, {tex_text("genus"), true}},
                   .key_columns = 1,
                   .title = fmt::format("Genus symbols of {}.", game)};
  for (Pile n = first; const std::string& symbol : symbols) {
    if (!symbol.empty()) {
      list.push_back({n, symbol});
      table.columns.front().cells.push_back(tex_number(std::to_string(n)));
      table.columns.back().cells.push_back(mathematics_cell(symbol));
    }
    ++n;
  }
  if (to.format() != Format::latex) return to.write_records({"n", "genus"}, list);
  write_latex_table(to.file(), to.document(), table);
  to.commit();
}

}  // namespace grundy
