// Writes grundy(1), in roff, from the commands' own tables.
#include <fmt/format.h>

#include <cstdio>
#include <exception>
#include <fstream>
#include <grundy/version.hpp>

#include "help.hpp"

namespace grundy::cli {
namespace {

// Removes the first code point from a text in UTF-8, and returns it.
unsigned take_code_point(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t length = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  unsigned point = length == 1 ? lead : lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) point = point << 6 | (byte & 0x3F);
  text.remove_prefix(length);
  return point;
}

// Text that roff prints as it stands, so that a command can be pasted from the page.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  while (!text.empty()) {
    switch (const unsigned point = take_code_point(text)) {
      case '\\':
        escaped += "\\e";
        break;
      case '-':
        escaped += "\\-";
        break;
      case '\'':
        escaped += "\\(aq";
        break;
      case '`':
        escaped += "\\(ga";
        break;
      case '^':
        escaped += "\\(ha";
        break;
      case '~':
        escaped += "\\(ti";
        break;
      case '\n':
        escaped += "\n.br\n\\&";
        break;
      default:
        escaped += point < 0x80 ? std::string(1, static_cast<char>(point))
                                : fmt::format("\\[u{:04X}]", point);
    }
  }
  return escaped;
}

std::string item(std::string_view tag, std::string_view text) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(tag), roff(text));
}

std::string option_items(const OptionSpecs& specs) {
  std::string items;
  for (const OptionSpec& spec : specs) items += item(option_form(spec), spec.full_help());
  return items;
}

std::string example_items(const std::vector<Example>& examples) {
  std::string items;
  for (const Example& example : examples) {
    items += fmt::format(".PP\n{}:\n.RS 4\n{}\n.RE\n", roff(example.purpose), roff(example.line));
  }
  return items;
}

std::string command_section(const Command& command) {
  std::string section = fmt::format(".SS {}\n", command.name);
  for (const std::string& form : command.usage) {
    section += fmt::format("\\fBgrundy {}\\fR {}\n.br\n", command.name, roff(form));
  }
  return section + fmt::format(".PP\n{}\n", roff(command.description)) +
         option_items(command.options) + example_items(command.examples);
}

std::string exit_items() {
  const auto code = [](Exit exit) { return std::to_string(static_cast<int>(exit)); };
  return item(code(Exit::answered), "Answered.") +
         item(code(Exit::found_false),
              "check, prove, verify or period --recheck found something false or damaged.") +
         item(code(Exit::bad_input), "Bad usage or input.") +
         item(code(Exit::past_limit), "Past a limit of size, memory or disk, or undetermined.") +
         item(code(Exit::file_failure), "The store or a file could not be read or written.") +
         item(code(Exit::internal_fault), "A fault in grundy itself.") +
         item(code(Exit::interrupted),
              "Interrupted by Ctrl-C, SIGTERM or SIGHUP; finished work is kept.");
}

std::string man_page() {
  std::string page = fmt::format(
      ".TH GRUNDY 1 \"\" \"grundy {}\" \"User Commands\"\n.nh\n.ad l\n"
      ".SH NAME\ngrundy \\- {}\n"
      ".SH SYNOPSIS\n\\fBgrundy\\fR COMMAND [ARGUMENTS]\n.br\n"
      "\\fBgrundy \\-\\-help\\fR | \\fB\\-\\-version\\fR\n"
      ".SH DESCRIPTION\nResults go to standard output; progress, notes and errors to standard "
      "error. Every answer says how it is known.\n",
      version(), purpose);
  for (const Command& command : all_commands()) page += item(command.name, command.summary);
  page += ".SH OPTIONS\nEvery command takes these.\n" + option_items(universal_options());
  page += ".SH COMMANDS\n";
  for (const Command& command : all_commands()) page += command_section(command);
  page += ".SH EXIT STATUS\n" + exit_items();
  page += ".SH ENVIRONMENT\n" + item("GRUNDY_DB", "The store, if --db names none.") +
          item("GRUNDY_GPU_MODULE", "The module that --gpu loads, if not lib/grundy/cuda.so.") +
          item("GRUNDY_TARGET", "A lesser vector target than the machine's best, such as sse4.") +
          item("NO_COLOR", "If set, nothing is coloured on a terminal.") +
          item("TMPDIR", "The folder for the temporary file of a table that outgrows the memory.");
  page += ".SH EXAMPLES\n" + example_items(first_examples());
  return page + ".SH SEE ALSO\n\\fBsqlite3\\fR(1), and the manual in share/doc/grundy.\n";
}

}  // namespace
}  // namespace grundy::cli

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("Usage: write_man_page FILE\n", stderr);
    return 2;
  }
  try {
    std::ofstream file(argv[1]);
    if (file << grundy::cli::man_page() << std::flush) return 0;
    std::perror(argv[1]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  return 1;
}
