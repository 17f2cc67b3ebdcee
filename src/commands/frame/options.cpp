#include "frame/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>

namespace grundy::commands {
namespace {

// Takes a decimal fraction off the text. NaN if it starts with none. On macOS, from_chars reads no
// doubles.
double take_real(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789.eE+-"));
  std::istringstream stream{std::string(digits)};
  stream.imbue(std::locale::classic());
  double number = NAN;
  if (!(stream >> number) || !stream.eof()) return NAN;
  text.remove_prefix(digits.size());
  return number;
}

// A decimal fraction, or any expression with a whole value.
double real_of(std::string_view text) {
  std::string_view rest = text;
  const double number = take_real(rest);
  return rest.empty() && std::isfinite(number) ? number : parse_number(text).get_d();
}

// The parts between commas. One within brackets belongs to its number, as in `max(1,2)`.
std::vector<std::string> items_of(const std::string& list) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char c : list) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (c == ',' && depth == 0) {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  return items;
}

}  // namespace

const OptionSpec* Options::spec_of(const std::string& option) const {
  const auto found = std::ranges::find(specs_, option, &OptionSpec::name);
  return found != specs_.end() ? &*found : nullptr;
}

std::optional<std::string> Options::text(const std::string& option) const {
  if (has(option)) return arguments.options.at(option).front();
  const OptionSpec* const spec = spec_of(option);
  return spec != nullptr && !spec->fallback.empty() ? std::optional(spec->fallback) : std::nullopt;
}

std::optional<Pile> Options::number(const std::string& option) const {
  const std::optional<std::string> typed = text(option);
  if (!typed) return std::nullopt;
  const Range allowed = spec_of(option)->allowed;
  if (allowed.first >= 0) return parse_number(*typed, spelled(option), allowed);
  const Integer n = parse_number(*typed);
  if (allowed.first <= n && n <= allowed.last) return n.get_si();
  throw LimitError(
      fmt::format("{} goes from {} to {}", spelled(option), allowed.first, allowed.last));
}

std::optional<Range> Options::range(const std::string& option) const {
  const std::optional<std::string> typed = text(option);
  if (!typed) return std::nullopt;
  if (spec_of(option)->kind == Kind::values && typed->find(',') != std::string::npos) {
    const std::vector<Range> listed = parse_ranges(*typed, spelled(option));
    if (listed.size() == 1) return listed.front();
  }
  return parse_range(*typed, spelled(option));
}

std::vector<Pile> Options::values(const std::string& option) const {
  const std::optional<std::string> typed = text(option);
  if (!typed) return {};
  return parse_values(*typed, spelled(option), spec_of(option)->allowed.last);
}

std::optional<double> Options::real(const std::string& option) const {
  const std::optional<std::string> typed = text(option);
  if (!typed) return std::nullopt;
  double number = NAN;
  try {
    number = real_of(*typed);
  } catch (const InputError&) {
    throw misread(option, "a number", *typed);
  }
  const auto [least, most] = spec_of(option)->allowed;
  if (number < static_cast<double>(least))
    throw fault(fmt::format("`{}` must be at least {}", option, least));
  if (number > static_cast<double>(most))
    throw LimitError(fmt::format("{} can be at most {}", spelled(option), most));
  return number;
}

std::optional<AxisRange> Options::interval(const std::string& option) const {
  const std::optional<std::string> typed = text(option);
  if (!typed) return std::nullopt;
  const std::size_t dots = typed->find("..");
  if (dots == std::string::npos)
    throw misread(option, "a range such as 0..100 or -1.5..2.5", *typed);
  return AxisRange{real_of(typed->substr(0, dots)), real_of(typed->substr(dots + 2))};
}

// `8G`, `1.5 GB`, `512MiB` or a plain number.
std::optional<double> Options::bytes(const std::string& option) const {
  const std::optional<std::string> typed = text(option);
  if (!typed) return std::nullopt;
  std::string_view rest = *typed;
  const double amount = take_real(rest);
  std::string unit;
  for (const unsigned char c : rest) {
    if (c != ' ') unit += static_cast<char>(std::toupper(c));
  }
  if (unit.ends_with('B')) unit.pop_back();
  const bool binary = unit.size() == 2 && unit[1] == 'I';
  const std::size_t power = unit.empty() ? 0 : std::string_view(" KMGT").find(unit[0]);
  if (!std::isfinite(amount) || amount <= 0 || power == std::string_view::npos ||
      (unit.size() > 1 && !binary))
    throw misread(option, "a size such as 500M or 8G", *typed);
  return amount * std::pow(binary ? 1024.0 : 1000.0, static_cast<double>(power));
}

std::vector<std::string> Options::words(const std::string& option) const {
  std::vector<std::string> all;
  for (const std::string& list : arguments.texts(option)) {
    for (std::string& item : items_of(list)) {
      item.erase(item.find_last_not_of(' ') + 1);
      all.push_back(item.erase(0, item.find_first_not_of(' ')));
    }
  }
  return all;
}

std::string Options::worded(std::string_view words) const {
  const std::size_t open = words.find('`'), close = words.find('`', open + 1);
  if (close == std::string_view::npos) return std::string(words);
  const std::string_view marked = words.substr(open + 1, close - open - 1);
  const std::string_view option = marked.substr(0, marked.find(' '));
  return fmt::format(
      "{}{}{}", words.substr(0, open),
      arguments.spelling(option, marked.substr(std::min(marked.size(), option.size() + 1))),
      worded(words.substr(close + 1)));
}

InputError Options::misread(const std::string& option, std::string_view wanted,
                            const std::string& typed, const std::string& advice) const {
  return InputError(
      fmt::format("{} takes {}, not '{}'{}", spelled(option), worded(wanted), typed, advice));
}

void Options::refuse(const std::vector<std::string>& options, std::string_view reason) const {
  for (const std::string& option : options) {
    if (has(option)) throw fault(fmt::format("leave out `{}`: {}", option, reason));
  }
}

}  // namespace grundy::commands
