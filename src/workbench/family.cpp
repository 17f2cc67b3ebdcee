// Families of tasks.
#include "export/family.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cctype>
#include <set>

#include "core/integer.hpp"
#include "core/text.hpp"
#include "notation/binding.hpp"
#include "notation/number.hpp"
#include "workbench/state.hpp"

namespace grundy {
namespace {

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

constexpr Pile most_members = 100'000;

Constants constants_of(const Member& member) {
  Constants constants;
  for (std::size_t i = 0; i < member.values.size(); ++i)
    constants[lower_case(member.names.at(i))] = member.values[i];
  return constants;
}

void require_names(const std::vector<Parameter>& parameters) {
  if (parameters.empty()) throw InputError("a family needs a parameter");
  std::set<std::string> taken{"x", "y", "z"};
  for (const std::string& pile : pile_names(max_piles)) taken.insert(pile);
  for (const Parameter& parameter : parameters) {
    const std::string& name = parameter.name;
    if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0 ||
        !std::ranges::all_of(name, is_name_character))
      throw InputError(fmt::format("'{}' is no name for a parameter", name));
    if (!taken.insert(lower_case(name)).second)
      throw InputError(fmt::format("{} already names a pile or another parameter", name));
  }
}

// A range that depends on earlier parameters may be empty for some of their values.
std::vector<Pile> values_of(const Parameter& parameter, const Member& earlier) {
  std::vector<Pile> values = parameter.values;
  if (parameter.typed_values.empty()) return values;
  Scope scope;
  for (const auto& [name, value] : constants_of(earlier)) scope.constants[name] = value;
  for (const Node& item : parse_list(parameter.typed_values)) {
    const bool is_range = item.is_operation("..") && item.children.size() == 2;
    const Integer first = number_of(is_range ? item.children[0] : item, scope);
    const Integer last = is_range ? number_of(item.children[1], scope) : first;
    const auto is_mentioned = [&](const auto& constant) { return mentions(item, constant.first); };
    if (last < first && std::ranges::none_of(scope.constants, is_mentioned))
      reject(item.span, "this range is empty; put the smaller end first");
    if (last - first + std::ssize(values) >= most_members || abs(first) > max_pile ||
        abs(last) > max_pile) {
      throw LimitError(fmt::format("a parameter takes at most {} values, each at most {}",
                                   most_members, max_pile));
    }
    for (Pile value = first.get_si(); value <= last; ++value) values.push_back(value);
  }
  return values;
}

// The first parameter runs slowest.
std::vector<Member> members_of(const std::vector<Parameter>& parameters) {
  require_names(parameters);
  std::vector<Member> members(1);
  for (const Parameter& parameter : parameters) {
    std::vector<Member> longer;
    for (const Member& earlier : members) {
      for (const Pile value : values_of(parameter, earlier)) {
        Member& member = longer.emplace_back(earlier);
        member.names.push_back(parameter.name);
        member.values.push_back(value);
      }
      if (std::ssize(longer) > most_members)
        throw LimitError(fmt::format("a family has at most {} members", most_members));
    }
    if (longer.empty())
      throw InputError(fmt::format("the parameter {} has no value", parameter.name));
    members = std::move(longer);
  }
  return members;
}

// Or else one game would get many labels.
void require_use(const std::string& name, const std::vector<Parameter>& parameters,
                 const TaskText& text) {
  bool is_used = false;
  for (const std::string& one : text.notation) is_used = takes_constant(one, name) || is_used;
  for (const Parameter& other : parameters)
    is_used = is_used || takes_constant(other.typed_values, name);
  if (is_used) return;
  throw InputError(fmt::format(
      fmt::runtime(text.query
                       ? "nothing uses the parameter {0}; if a column has that name too, write :{0}"
                       : "nothing uses the parameter {0}; write it where a number can stand, as in "
                         "wythoff[a={0}] or wythoff({0},5)"),
      name));
}

std::string label_of(const Member& member) {
  std::string label;
  for (std::size_t i = 0; i < member.names.size(); ++i)
    label += fmt::format("{}{}={}", i > 0 ? ", " : "", member.names[i], member.values[i]);
  return label;
}

// Replaces the first `part` that is not within a longer name or number.
void replace_whole(std::string& text, const std::string& part, const std::string& by) {
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) {
    if ((at > 0 && is_name_character(text[at - 1])) || is_name_character(text[at + part.size()]))
      continue;
    text.replace(at, part.size(), by);
    return;
  }
}

// A member's title with the parameters put back: `Periods of wythoff[a=2]` → `… wythoff[a=a]`.
std::string with_parameters(std::string title, const Member& member, const TaskText& text,
                            const Catalogue& catalogue) {
  for (const std::string& typed : text.notation) {
    std::string own = member.put_into(typed);
    if (own == typed) continue;
    try {
      if (&typed == text.notation.data()) own = catalogue.game(own).name();
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is no game
    }
    replace_whole(title, own, typed);
  }
  return title;
}

}  // namespace

std::string Member::put_into(std::string_view text) const {
  return with_constants(text, constants_of(*this));
}

std::vector<Member> Workbench::family(
    const std::vector<Parameter>& parameters,
    const std::function<void(Workbench bench, const Member& member, const Output& result)>& task,
    const Output& output, const std::optional<TaskText>& text) {
  const auto job = [&](Oracles& oracles) {
    const Run& run = oracles.run();
    std::vector<Member> members = members_of(parameters);
    const Constants first = constants_of(members.front());
    if (text) {
      const auto in_query = text->query ? state_->query(*text->query, first).parameters_used()
                                        : std::set<std::string>{};
      for (const auto& [name, value] : first) {
        if (!in_query.contains(name)) require_use(name, parameters, *text);
      }
    }
    Destination to = state_->open(output, record_formats({Format::bfile}));
    const int workers = static_cast<int>(std::min<Pile>(run.threads, std::ssize(members)));
    const Settings shared{.threads = run.threads / workers,
                          .max_memory = static_cast<std::uint64_t>(
                              std::max(1.0, 0.75 * run.memory_budget() / workers)),
                          .store = oracles.store_path(),
                          .should_stop = run.stop_requested,
                          .reach = run.reach,
                          .wording = run.wording,
                          .checkpoints = run.checkpoints,
                          .checkpoint_every = run.checkpoint_every,
                          .store_is_default = oracles.store_is_optional,
                          .gpu = run.gpu};
    FamilyTable table(members, run.memory_budget() / 4);
    std::vector<std::vector<std::string>> notes(members.size());
    Progress progress(run, "the family", static_cast<double>(members.size()));
    std::atomic<std::size_t> next = 0, whole = 0;
    // The members that one worker runs share its caches.
    const auto work = [&](int /*worker*/) {
      std::size_t i = 0;
      bool has_gaps = false;
      Settings settings = shared;
      settings.on_note = [&](std::string_view note) { notes[i].emplace_back(note); };
      const auto own = std::make_shared<State>(settings);
      own->rule_files = state_->rule_files;
      own->on_gaps = [&] { has_gaps = true; };
      own->on_layout = [&](const std::vector<Column>& columns, RecordOptions options) {
        if (to.format() != Format::latex) return;
        if (text) options.title = with_parameters(options.title, members[i], *text, own->catalogue);
        table.add_layout(columns, options);
      };
      for (; (i = next++) < members.size(); progress.advance(1)) {
        own->catalogue.take_names_of(state_->catalogue);
        own->parameters = constants_of(members[i]);
        has_gaps = false;
        std::string fault;
        try {
          task(Workbench(own), members[i],
               {.on_record = [&](const Record& record) { table.add(i, record); },
                .further_fields = output.fields});
        } catch (const Interrupted&) {
          throw;
        } catch (const Error& error) {
          members[i].error = std::current_exception();
          fault = error.message(run.wording);
          notes[i].insert(notes[i].begin(), fault);
        }
        table.finish(i, fault);
        if (fault.empty() && !has_gaps) ++whole;
      }
    };
    const auto report = [&] {
      std::set<std::string> told;
      for (std::size_t i = 0; i < members.size(); ++i) {
        for (const std::string& note : notes[i]) {
          const bool is_fault = members[i].error && &note == notes[i].data();
          if (is_fault || told.insert(note).second) run.note(label_of(members[i]) + ": " + note);
        }
      }
      if (!to) return;
      table.write(to);
      to.commit(whole == members.size());
    };
    try {
      in_parallel(run, workers, work, [&] { next = members.size(); });
    } catch (const Interrupted&) {
      report();
      throw;
    }
    report();
    return members;
  };
  return state_->call(job, true);
}

}  // namespace grundy
