// One call of a command, and the operands and options that mean the same in every command.
#pragma once

#include <grundy/detail/formats.hpp>

#include "frame/options.hpp"

namespace grundy::commands {

/// The formats that a command offers. The first is its default.
using Formats = std::vector<Format>;

class Call : public Options {
 public:
  Call(Workbench& workbench, const Command& called, const Arguments& given, const Output& place)
      : Options(called.options, given), bench(workbench), command(called), place_(place) {}

  /// Whether a format or a file is asked for.
  bool is_written() const { return has("format") || has("output"); }
  /// Whether the client keeps the result in memory.
  bool is_held() const { return place_.text != nullptr && !has("output"); }
  /// Refuses at once a result of so many bytes, if it is held and would not fit.
  void require_room(double size) const;
  void require_room_for_records(Pile count) const;

  /// Where the result goes, with its format settled: for one that comes piece by piece, and for one
  /// that the workbench gives whole.
  Output output(const Formats& offered = record_formats());
  Output output_of_whole(const Formats& offered = record_formats());
  Format written_format() const { return format_; }

  Workbench& bench;
  const Command& command;

 private:
  const Output& place_;
  Format format_ = Format::text;
};

/// Of a result that is written even if something is out of reach.
Outcome outcome_of(const std::optional<LimitError>& obstacle);

// In output.cpp.

/// --format and -o; and if LaTeX is offered, --caption, --tex-caption, --label, --standalone and
/// --bare.
OptionSpecs output_options(const Formats& offered = record_formats());
/// Those, and --for, --pivot, --fields and --transpose: for a command that gives records or one
/// JSON object.
OptionSpecs record_options(const Formats& offered = record_formats());
OptionSpec fields_option();

// In family.cpp.

/// --for, --pivot and --fields.
OptionSpecs family_options();
/// Runs the command once for each member. The exit code is the greatest of theirs.
Outcome run_family(Call& call);

// In subjects.cpp.

/// The operands from number `first` on, as one text.
std::string operand_text(const Arguments& arguments, std::size_t first = 0);
/// Whether they, or the client's objects, name anything.
bool has_subject(const Call& call, std::size_t first = 0);
/// The game that they name, or with --remoteness its remoteness; or else the table of --formula.
Game game_of(const Call& call, std::size_t first = 0);
void expect_no_operands(const Call& call);
OptionSpec formula_option();
/// --formula, --remoteness and --minus-column: what is shown in place of a game's values.
OptionSpecs shown_value_options();
/// game_of(), less its second free pile if --minus-column is given.
Game shown_game(const Call& call, std::size_t first = 0);
OptionSpec wrap_option();
/// --measure, --store and --walnut.
OptionSpecs proof_options();
OptionSpecs figure_options();

// In regions.cpp.

/// --size, --rows, --columns and --at.
OptionSpecs region_options();
OptionSpec at_option();
bool has_region(const Call& call);
/// The piles up to the last that these options name.
int piles_of_region(const Call& call);
/// --at gives the piles that it names, --rows and --columns the first two others, and --size the
/// rest.
Box box_of(const Call& call, int piles);
/// The same in the game's table_of(). One of a single pile has the column 0.
Region region_of(const Call& call, const Game& game);
/// The pile that numbers the columns: the second that --at does not name, or else `piles`.
int column_pile(const Call& call, int piles);
/// For each pile, the size that --at gives it.
std::vector<std::optional<Pile>> fixed_piles(const Call& call, const Game& game);
/// The slice that --at makes of a game with more than two piles; any other game as it is.
Game table_of(const Call& call, const Game& game);

// In lines.cpp.

/// table_of() for a command that takes no region. It refuses --at unless that makes a slice.
Game table_of_lines(const Call& call, const Game& game);
/// The line that one of the choices asks for: --row, --column, --diagonal or --antidiagonals. A
/// one-pile game takes none of them.
SequenceRequest line_of(const Call& call, const Game& game,
                        const std::vector<std::string>& choices);
/// The lines of --rows, --columns or --diagonals, and --count.
PeriodRequest lines_of(const Call& call, const Game& game);

}  // namespace grundy::commands
