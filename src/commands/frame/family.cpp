// --for runs a command once for each value of some parameters.
#include <algorithm>
#include <mutex>

#include "frame/call.hpp"

namespace grundy::commands {
namespace {

// `a=2..9`, `a=2,3,5` or `b=a+1..20`.
Parameter parameter_of(const Call& call, const std::string& typed) {
  const std::size_t sign = typed.find('=');
  if (sign == std::string::npos)
    throw call.misread("for", "a name and its values, as in a=2..9", typed);
  Parameter parameter{.name = typed.substr(0, sign), .typed_values = typed.substr(sign + 1)};
  std::erase(parameter.name, ' ');
  return parameter;
}

// The texts that may name a parameter. A query does so in its own way.
std::vector<std::string*> notation_in(Arguments& arguments, const Command& command) {
  std::vector<std::string*> texts;
  if (command.name != "sql" && !arguments.operands.empty()) {
    arguments.operands = {operand_text(arguments)};
    texts.push_back(&arguments.operands.front());
  }
  for (const OptionSpec& spec : command.options) {
    if (!is_notation(spec.kind) || !arguments.has(spec.name)) continue;
    for (std::string& typed : arguments.options[spec.name]) texts.push_back(&typed);
  }
  return texts;
}

}  // namespace

OptionSpecs family_options() {
  return {{"for", Kind::parameters, "NAME=A..B",
           "Run once for each value of NAME, and give one table; may be repeated"},
          {"pivot", Kind::words, "ROW,COLUMN",
           "With --for: a grid of the one other field against these two"},
          fields_option()};
}

Outcome run_family(Call& call) {
  call.refuse({"walnut", "explain", "mark", "wrap", "origin"},
              "a family gives one table of records");
  if (call.text("file") == "-") throw call.fault("with `for`, `file` cannot be standard input");
  std::vector<Parameter> choices;
  for (const std::string& typed : call.arguments.texts("for"))
    choices.push_back(parameter_of(call, typed));
  const Formats formats = record_formats({Format::bfile});
  const Output output = call.output(formats);

  Arguments shared = call.arguments;
  for (const OptionSpec& spec : record_options(formats)) shared.options.erase(spec.name);
  TaskText task_text;
  for (const std::string* one : notation_in(shared, call.command))
    task_text.notation.push_back(*one);
  if (call.command.name == "sql" && shared.operands.size() == 1) {
    std::string& query = shared.operands.front();
    task_text.query = query = query == "-" ? read_text_file(query) : query;
  }
  std::mutex reporting;
  shared.on_bad_line = [&](std::int64_t line, const Error& error) {
    const std::lock_guard lock(reporting);
    if (call.arguments.on_bad_line) call.arguments.on_bad_line(line, error);
  };

  Outcome all;
  const auto task = [&](Workbench bench, const Member& member, const Output& result) {
    Outcome outcome;
    try {
      Arguments own = shared;
      for (std::string* one : notation_in(own, call.command)) *one = member.put_into(*one);
      outcome = run(bench, call.command.name, own, result);
    } catch (const Interrupted&) {
      throw;
    } catch (const Error& error) {
      outcome = {exit_of(error), error};
    }
    const std::lock_guard lock(reporting);
    all.exit = std::max(all.exit, outcome.exit);
    if (outcome.fault) throw Error(*outcome.fault);
  };
  call.bench.family(choices, task, output, task_text);
  return all;
}

}  // namespace grundy::commands
