// The table of commands. The program and the Python package both turn what they are given into
// Arguments and call run(). Their help, signatures and manuals are made from the table too.
#pragma once

#include <grundy/workbench.hpp>
#include <map>

namespace grundy::commands {

/// What an option takes.
enum class Kind {
  flag,
  number,      ///< `10^6`
  range,       ///< `3..9`, or one number
  values,      ///< `0,1` or `0..3,7`
  piles,       ///< `z=5` or `y=0..3,z=5`
  notation,    ///< A condition or a formula.
  game,        ///< A spelling.
  parameters,  ///< `a=2..9`
  real,        ///< `1.5`
  interval,    ///< `-1.5..2`
  bytes,       ///< `8G`
  words,       ///< `a,b`
  text,
  path,
  rules,  ///< The path of a rule file.
};

/// Whether such text is in the notation, and so may name a game or the parameter of a family.
constexpr bool is_notation(Kind kind) { return Kind::number <= kind && kind <= Kind::game; }

struct OptionSpec {
  std::string name;  ///< `size`, for `--size`.
  Kind kind;
  std::string value;  ///< What stands for its value in the help, `N`; empty for a flag.
  std::string help;
  std::string fallback{};         ///< Its default, as it would be typed.
  Range allowed = {0, max_pile};  ///< Of a number or a real. Of values: how many there may be.
  char letter = 0;                ///< `o`, for `-o`.

  bool repeats() const {
    return kind == Kind::piles || kind == Kind::parameters || kind == Kind::words ||
           kind == Kind::rules;
  }
  /// The help, with the default.
  std::string full_help() const {
    return fallback.empty() ? help : help + " (default: " + fallback + ')';
  }
};
using OptionSpecs = std::vector<OptionSpec>;

/// The groups, one after another.
OptionSpecs joined(std::initializer_list<OptionSpecs> groups);

/// How a client's user would give an option, with a value unless that is empty: `--size N`.
using Spelling = std::string (*)(std::string_view option, std::string_view value);
std::string as_flag(std::string_view option, std::string_view value);
/// The option that stands for a member of a request or of Settings: `max-memory` for `max_memory`.
std::string option_for(std::string setting);

struct Arguments {
  std::vector<std::string> operands{};
  std::map<std::string, std::vector<std::string>> options{};  ///< A flag has one empty value.

  // In place of text, from a client that holds the objects.
  std::optional<Game> game{};
  std::vector<Position> sum{};

  Spelling spelling = as_flag;  ///< For messages.
  /// Takes each line of a file that has no answer.
  std::function<void(std::int64_t line, const Error& error)> on_bad_line{};

  bool has(const std::string& option) const { return options.contains(option); }
  std::vector<std::string> texts(const std::string& option) const {
    return has(option) ? options.at(option) : std::vector<std::string>{};
  }
};

enum class Exit {
  answered = 0,
  found_false = 1,
  bad_input = 2,
  past_limit = 3,
  file_failure = 4,
  internal_fault = 70,
  interrupted = 130,
};
Exit exit_of(const Error& error);

/// How a command ended that has written its result.
struct Outcome {
  Exit exit = Exit::answered;      ///< Of a claim it is `answered` only if the claim held.
  std::optional<Error> fault{};    ///< Why the result falls short, or is rejected.
  std::optional<Status> status{};  ///< Of values that carry none of their own.
  Format format = Format::text;    ///< What was written.
};

struct Example {
  std::string purpose;
  std::string line;  ///< `grundy table wythoff --size 8`
};

class Call;

struct Command {
  std::string name;
  std::string summary;             ///< One line, for the list of commands.
  std::vector<std::string> usage;  ///< Each form, after the name: `GAME REGION`.
  std::string description;         ///< Paragraphs, parted by a blank line; wrapped when shown.
  OptionSpecs options;             ///< Beside setting_options().
  std::vector<Example> examples;
  Outcome (*run)(Call& call);
};

/// Every command, by name.
const std::vector<Command>& all_commands();
/// Throws InputError if there is none.
const Command& command_named(const std::string& name);

/// The options that every command takes. They make its workbench.
const OptionSpecs& setting_options();
/// What they ask for, on top of the client's own callbacks. The client adds the rules.
Settings settings_of(const Arguments& arguments, Settings settings);

/// About what a client takes to hold a record as its own object.
constexpr double bytes_per_held_record = 500;

/// The result goes to the client's `output`, as the options `format`, `output` and their kin change
/// it. A client that has a string and Output::on_record gets the format that was asked for in the
/// string, and otherwise records. Of a result that is held whole it then gets the prose in the
/// string too, and it gets both even if a file was asked for.
Outcome run(Workbench& bench, const std::string& name, const Arguments& arguments,
            const Output& output);

/// What `table` would write, for a client that takes the values themselves.
TableRequest table_request(Workbench& bench, const Arguments& arguments);
/// What `sequence` would write, for a client that holds the values. They fit in memory.
SequenceRequest sequence_request(Workbench& bench, const Arguments& arguments);

}  // namespace grundy::commands
