// What a file of positions may hold.
//
// - Encoding: UTF-8, UTF-16, UTF-32 or Windows-1252; any line ending.
// - Separators: Tab, `;`, `|`, `&`, `,`, `:` or spaces. A header chooses the separator for the
//   whole file. Quotes, and brackets around a pair, are dropped; a quoted field may run over
//   several lines. A line such as `[(1, 2), (3, 5)]` holds several positions.
// - Comments: From `#`, and lines that start with `%` or `//`. Under a header, one that looks like
//   a row gets a note. Blank lines and ruled lines are skipped.
// - Titles: Lines of words above the first position are skipped, each with a note.
// - A header: Picks the columns of the piles: those that the game's definition names, or `x` and
//   `y`, `a` and `b`, `pile…`, `V1…`. Without `--game` it picks `position` or `sum`, or `game` and
//   the piles. It passes over an index and results such as `value`, and a note says which it
//   picked. So the CSV of `positions`, `value`, `sql` and a one-pile `sequence` can be read back,
//   and so can what pandas and R write or print. A first line such as `0,1,2` is a position, so
//   give pandas' columns names, or keep its index.
// - Summaries: Under a header, a row that is labelled `Total`, `Average` or the like is skipped,
//   with a note.
// - Numbers: Any expression; also `3.0`, and `1 000` or `"1,000"` in a field of its own.
// - Refused as ambiguous: `1,000` unquoted, `1.000`, `1.23457e+11`, which a program has rounded,
//   and `2024-3-5`, which may be a date. For `nim`, which takes any number of heaps: a column of
//   numbers whose name leaves open whether it is a heap.
// - Refused as no positions: A spreadsheet's `#####` or `#N/A`; JSON; the output of `table`. A
//   b-file cannot be told from a list of pairs.
#include "input/position_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <utility>

#include "core/remedies.hpp"
#include "core/text.hpp"
#include "core/wording.hpp"
#include "games/ruleset.hpp"
#include "grundy/error.hpp"
#include "input/loose_sum.hpp"
#include "notation/glyphs.hpp"

namespace grundy {
namespace {

constexpr std::size_t most_titles = 20;

bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

// A comment in the manner of another program, or a line that only draws a table.
bool is_decoration(std::string_view line) {
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t")));
  const bool is_ruled_line = line.find_first_not_of("-=_+|:;, \t") == std::string_view::npos &&
                             std::ranges::count(line, '-') != 1;
  return is_ruled_line || line.starts_with("//") || line.starts_with('%');
}

// A spreadsheet's errors start with #, and so would pass for comments: #N/A, #SPILL!, and the #####
// that hides a number in a column that is too narrow.
void refuse_spreadsheet_errors(std::string_view line) {
  const std::size_t start = line.find('#');
  if (start == std::string_view::npos) return;
  const std::size_t end = std::min(line.size(), line.find_first_of("\",;\t| ", start));
  const std::string_view field = line.substr(start, end - start);
  const auto separates = [&](std::size_t at) {
    return at < line.size() && is_one_of(line[at], ",;\t|");
  };
  const bool is_named =
      field.size() > 3 &&
      field.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos &&
      is_letter(field[1]) && (field.ends_with('!') || field.ends_with('?') || field == "#N/A");
  const bool is_hidden_number =
      field.size() > 2 && field.find_first_not_of('#') == std::string_view::npos &&
      ((separates(end) && std::ranges::any_of(line, is_digit)) || separates(start - 1));
  if (is_named || is_hidden_number)
    throw InputError(fmt::format("{} is a spreadsheet's error, not a number", field));
}

// The rows of a JSON array or of a table of values would pass for piles.
void refuse_other_kinds(std::string_view line) {
  const std::string_view text =
      line.substr(std::min(line.size(), line.find_first_not_of(" \t|[{")));
  if (text.starts_with('"') && text.substr(text.find('"', 1) + 1).starts_with(": ")) {
    throw InputError("this file is JSON; positions are read from CSV or from plain text");
  }
  const bool is_latex_grid = text.find("{@{}c@{}}{$") != std::string_view::npos;
  for (const std::string_view corner :
       {R"(x\y)", R"(y\x)", R"(x\\y)", R"(y\\x)", "value,0", "value |"}) {
    if (!text.starts_with(corner) && !is_latex_grid) continue;
    throw InputError("this file is a table of values, and its rows are no positions");
  }
}

// How many words and numbers a line has.
struct Census {
  int words = 0;
  int numbers = 0;
  bool starts_with_word = false;
};

Census census_of(const Fields& fields) {
  const std::string text = lower_case(fmt::format("{}", fmt::join(fields.texts, " ")));
  Census census;
  bool within = false;
  for (std::string_view rest = text; !rest.empty();) {
    const Glyph glyph = first_glyph(rest);
    const bool letter = is_letter(rest[0]) || glyph.kind == Glyph::Kind::foreign;
    if (!within && letter && !rest.starts_with("fib(")) {
      census.starts_with_word |= census.numbers == 0;
      ++census.words;
    }
    if (!within && is_digit(rest[0])) ++census.numbers;
    within = letter || is_digit(rest[0]) || rest[0] == '_';
    rest.remove_prefix(glyph.length);
  }
  return census;
}

// A name with a bracket right after it, a nim heap, or a plus after a number.
bool has_the_look_of_a_sum(std::string_view text) {
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    if (is_letter(text[at]) && (text[at + 1] == '(' || text[at + 1] == '[')) {
      if (at + 2 == text.size() || !is_letter(text[at + 2]) || text[at + 1] == '[') return true;
    }
    if (is_digit(text[at]) && text.substr(at + 1).starts_with(" + ")) return true;
    if (text[at] == '*' && (is_digit(text[at + 1]) || text[at + 1] == '(')) return true;
  }
  return false;
}

// Whether a line with words in it was meant as a position, as `x=3, y=5`,
// `(np.int64(3), np.int64(5))` and `kayle 7` were.
bool looks_like_a_position(const std::string& line, int piles, const Catalogue& catalogue) {
  const std::vector<std::string> words = split_words(lower_case(line));
  std::vector<std::string> names;
  for (const GameEntry& entry : catalogue.entries()) names.push_back(entry.name);
  if (words.size() > 1 && std::all_of(words.begin() + 1, words.end(), is_digits) &&
      (std::ranges::count(names, words[0]) > 0 || !suggestion(words[0], names).empty())) {
    return true;
  }
  int labelled = 0;
  for (std::size_t at = 1; at < line.size(); ++at) {
    const std::size_t next = line.find_first_not_of(' ', at + 1);
    const bool is_label = line[at] == '=' || (line[at] == '(' && line[at - 1] != ' ');
    labelled += is_label && next != std::string::npos && is_digit(line[next]) ? 1 : 0;
  }
  return labelled >= piles;
}

// As in `"1" 3 4`, where the first number would pass for a pile.
bool has_row_name(std::string_view line, const Fields& fields) {
  return fields.starts_quoted && is_digits(fields.texts.front()) &&
         std::ranges::count(line, '"') == 2;
}

// The pairs of `[(1, 2), (3, 5)]`; none if the fields are single numbers.
std::vector<Fields> tuples_in(const Fields& fields) {
  std::vector<Fields> tuples;
  for (const std::string& text : fields.texts) {
    if (text.find_first_of("([{") != 0 || tuples.emplace_back(split_numbers(text)).separator == 0)
      return {};
  }
  return tuples;
}

}  // namespace

std::optional<FileLine> PositionFile::next() {
  for (std::string line; ready_.empty() && take_record(line);) {
    refuse_other_kinds(line);
    try {
      read_line(line);
    } catch (const InputError& error) {
      ready_.push_back({FileLine::Kind::fault, line_number_, {}, error.cause(), error.remedy()});
    } catch (const LimitError& error) {
      ready_.push_back(
          {FileLine::Kind::past_limit, line_number_, {}, error.cause(), error.remedy()});
    }
  }
  if (ready_.empty() && !columns_.picks_columns()) {
    for (const FileLine& title : std::exchange(titles_, {})) {
      ready_.push_back({FileLine::Kind::fault,
                        title.number,
                        {},
                        "this is no position, and none follows that it could be the title of"});
    }
  }
  if (ready_.empty()) return std::nullopt;
  FileLine line = std::move(ready_.front());
  ready_.pop_front();
  return line;
}

// The line that comes after so many more. Null past the end.
const std::string* PositionFile::line_ahead(std::size_t count) {
  for (std::string line; lines_ahead_.size() <= count && reader_.next(line);)
    lines_ahead_.push_back(std::move(line));
  return count < lines_ahead_.size() ? &lines_ahead_[count] : nullptr;
}

// A record is one line, unless a quoted field runs over several. A quote that never closes is taken
// for a slip, and takes no line with it.
bool PositionFile::take_record(std::string& record) {
  constexpr std::size_t most_lines = 1000;
  if (line_ahead(0) == nullptr) return false;
  record = lines_ahead_.front();
  std::size_t lines = 1;
  for (; ends_within_quotes(record) && !is_decoration(record); ++lines) {
    if (lines == most_lines || record.size() > max_text_length || line_ahead(lines) == nullptr) {
      record = lines_ahead_.front();
      lines = 1;
      break;
    }
    record += ' ' + lines_ahead_[lines];
  }
  line_number_ = lines_taken_ + 1;
  lines_taken_ += static_cast<std::int64_t>(lines);
  lines_ahead_.erase(lines_ahead_.begin(),
                     lines_ahead_.begin() + static_cast<std::ptrdiff_t>(lines));
  return true;
}

void PositionFile::read_line(const std::string& line) {
  if (line.size() > max_text_length) {
    throw LimitError(fmt::format("a line may be at most {} bytes long", max_text_length));
  }
  refuse_spreadsheet_errors(line);
  const Fields fields = is_decoration(line) ? Fields{} : fields_of_row(line);
  if (fields.texts.empty()) return note_if_row(line);
  if (fields.texts == columns_.header().texts) return;
  if (in_headings_) {
    if (titles_.size() < most_titles && is_heading(line, fields)) return take_heading(line, fields);
    if (game_ && are_counted_off(fields.texts) && lacks_name_of_index(line, fields))
      return take_heading(line, fields);
    end_headings(fields);
  }
  const auto note = [&](const char* text) {
    ready_.push_back({FileLine::Kind::note, line_number_, {}, text + shortened(line, 60)});
  };
  if (columns_.is_summary(fields)) return note("it is taken as a summary, and is no position: ");
  if (game_ && !columns_ && has_row_name(line, fields))
    throw InputError("the first field is quoted as R's row names are; save the file with a header");
  if (columns_.picks_games())
    return ready_.push_back({FileLine::Kind::sum, line_number_, position_of_named_game(fields)});
  std::vector<Fields> positions = game_ && !columns_ ? tuples_in(fields) : std::vector<Fields>{};
  if (positions.empty()) positions.push_back(columns_.chosen_fields(fields));
  for (const Fields& position : positions)
    ready_.push_back({FileLine::Kind::sum, line_number_, sum_of(position)});
}

// A printed data frame has no name over its row numbers, and neither has a table that R writes. The
// first is known by its layout, and the second by its quotes.
bool PositionFile::lacks_name_of_index(const std::string& line, const Fields& fields) {
  const std::string* const next = line_ahead(0);
  if (next == nullptr) return false;
  const Fields row = split_numbers(*next, fields.separator);
  if (row.texts.size() != fields.texts.size() + 1) return false;
  const bool is_printed = line.starts_with(' ') && row.separator == ' ' &&
                          (line.size() == next->size() ||
                           ColumnChoice(fields, game_, catalogue_).has_only_known_names());
  return is_printed || (fields.starts_quoted && row.starts_quoted);
}

// In `Game #1,1,2` the # starts no comment. That shows if the row has as many fields as the header
// only when what follows the # is counted.
Fields PositionFile::fields_of_row(const std::string& line) const {
  const auto split = [&](const std::string& text) {
    const bool has_numbers = game_ || columns_.header().separator == ' ';
    return (has_numbers ? split_numbers : split_row)(text, columns_.header().separator);
  };
  Fields fields = split(line);
  const std::size_t wanted = columns_.header().texts.size();
  if (!columns_.picks_columns() || fields.texts.empty() || fields.texts.size() >= wanted)
    return fields;
  std::string whole = line;
  std::ranges::replace(whole, '#', '_');
  const Fields all = split(whole);
  return all.texts.size() == wanted && all.separator != ' ' ? all : fields;
}

// Under a header, a comment may be a row whose first field happens to start like one.
void PositionFile::note_if_row(const std::string& comment) {
  const std::size_t start = comment.find_first_not_of("#%/ \t");
  const std::vector<std::string>& names = columns_.header().texts;
  const bool is_hidden_number =
      start == std::string::npos && comment.size() > 2 && !in_headings_ && comment[0] == '#';
  if (!is_hidden_number &&
      (names.empty() || start == std::string::npos || !std::ranges::any_of(comment, is_digit) ||
       split_numbers(comment.substr(start)).texts.size() != names.size())) {
    return;
  }
  ready_.push_back({FileLine::Kind::note,
                    line_number_,
                    {},
                    "it is taken as a comment: " + shortened(comment, 60)});
}

// A mistyped first position must not pass for a title.
bool PositionFile::is_heading(const std::string& line, const Fields& fields) const {
  const Census census = census_of(fields);
  // LaTeX heads a column of values with $G(2,n)$.
  const bool heads_values =
      fields.texts.back().starts_with("G(") && line.find('$') != std::string::npos;
  if (heads_values) return true;
  // pandas writes ",0,1,2" over columns that have no names, or "id,0,1,2" if its index has one.
  // One letter there, as in "n,0,1,2", starts a list that is set across the page.
  const std::string& first = fields.texts.front();
  const bool may_name_an_index = first.empty() || (first.size() > 1 && is_letter(first[0]));
  if (game_ && may_name_an_index && fields.separator != ' ' &&
      are_counted_off(std::span(fields.texts).subspan(1)))
    return true;
  if (census.words == 0 || has_the_look_of_a_sum(line)) return false;
  // In `3,4,checked` the last word could name a column, but the others are piles.
  if (columns_ && columns_.header().separator != ' ')
    return std::ranges::none_of(fields.texts, is_digits) &&
           ColumnChoice(fields, game_, catalogue_).picks_columns();
  if (census.numbers == 0) return true;
  if (looks_like_a_position(line, game_ ? game_->piles() : 2, catalogue_)) return false;
  if (game_) {
    if (fields.separator == ' ') return census.words > 1 || census.starts_with_word;
    return std::ranges::none_of(fields.texts, is_digits) && census.starts_with_word;
  }
  if (census.words == 1 && (census.numbers > 1 || !census.starts_with_word)) return false;
  try {
    sum_of(fields);
    return false;
  } catch (const InputError&) {
    return true;
  }
}

void PositionFile::take_heading(const std::string& line, Fields fields) {
  // A name such as Q&A must not choose the separator.
  if (Fields by_commas = split_row(line, ','); by_commas.texts.size() > fields.texts.size())
    fields = std::move(by_commas);
  if (!game_ && fields.separator == 0 &&
      ColumnChoice(split_numbers(line), {}, catalogue_).picks_games())
    fields = split_numbers(line);
  // In a printed data frame, a name may have a space in it, and two spaces part the names.
  if (const std::string* const next = line_ahead(0);
      next != nullptr && next->size() == line.size() && line.starts_with(' ') &&
      !lacks_name_of_index(line, fields)) {
    Fields names = split_row(boost::algorithm::replace_all_copy(line, "  ", "\t"));
    std::erase(names.texts, "");
    if (names.separator == '\t' && lacks_name_of_index(line, names)) fields = std::move(names);
  }
  if (lacks_name_of_index(line, fields)) fields.texts.insert(fields.texts.begin(), "index");
  ColumnChoice columns(std::move(fields), game_, catalogue_);
  if (!columns.picks_columns()) {
    titles_.push_back({FileLine::Kind::note,
                       line_number_,
                       {},
                       "it is taken as a heading: " + shortened(line, 60)});
  }
  if (columns) columns_ = std::move(columns);
}

void PositionFile::end_headings(const Fields& first_row) {
  in_headings_ = false;
  std::ranges::move(std::exchange(titles_, {}), std::back_inserter(ready_));
  const std::string choice = columns_.meet_first_row(first_row);
  if (!choice.empty()) ready_.push_back({FileLine::Kind::note, line_number_, {}, choice});
}

std::vector<Position> PositionFile::position_of_named_game(const Fields& row) {
  const std::string name = columns_.chosen_fields(row).texts.front();
  const Game game = catalogue_.game(name);
  const ColumnChoice& columns =
      columns_of_games_.try_emplace(name, columns_.header(), game, catalogue_).first->second;
  if (columns) return loose_position(catalogue_, game, columns.chosen_fields(row));
  return sum_of(row);
}

std::vector<Position> PositionFile::sum_of(const Fields& fields) const {
  if (game_) return loose_position(catalogue_, *game_, fields);
  std::vector<std::string> texts = fields.texts;
  std::erase(texts, "");
  try {
    return loose_sum(catalogue_, fmt::format("{}", fmt::join(texts, ", ")));
  } catch (const InputError& error) {
    if (census_of(fields).words > 0 || has_the_look_of_a_sum(texts.front())) throw;
    throw InputError(error.cause() + "\na file of bare piles needs their game", adding("game"));
  }
}

}  // namespace grundy
