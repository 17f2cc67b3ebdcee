#include "core/text.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace grundy {

Character take_character(std::string_view& text) {
  std::size_t length = 0;
  UChar32 code = 0;
  U8_NEXT_OR_FFFD(text, length, text.size(), code);  // NOLINT: a macro of ICU's
  // What Unicode calls noncharacters are allowed in neither XML nor Cairo.
  const char32_t character =
      U_IS_UNICODE_NONCHAR(code) ? replacement_character : static_cast<char32_t>(code);
  return {character, std::exchange(text, text.substr(length)).substr(0, length)};
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return ' ' <= byte && byte <= '~'; }))
    return std::string(text);
  std::string shown;
  while (!text.empty()) {
    const auto [c, bytes] = take_character(text);
    if (c < ' ' || (0x7F <= c && c < 0xA0)) {
      shown += ' ';
    } else if (c == replacement_character) {
      shown += "\uFFFD";
    } else {
      shown += bytes;
    }
  }
  return shown;
}

std::string shortened(std::string_view text, std::size_t most) {
  std::string shown = printable(text);
  if (text_length(shown) <= most) return shown;
  std::string_view rest = shown;
  for (std::size_t kept = 1; kept < most; ++kept) take_character(rest);
  return shown.substr(0, shown.size() - rest.size()) + "…";
}

std::size_t text_length(std::string_view text) {
  return text.size() - std::ranges::count_if(text, [](char byte) { return U8_IS_TRAIL(byte); });
}

std::size_t display_width(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return U8_IS_SINGLE(byte); })) return text.size();
  std::size_t width = 0;
  while (!text.empty()) {
    const auto code = static_cast<UChar32>(take_character(text).code);
    if ((U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) continue;
    const int form = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
    width += form == U_EA_WIDE || form == U_EA_FULLWIDTH ? 2 : 1;
  }
  return width;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

}  // namespace grundy
