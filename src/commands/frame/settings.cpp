// The options that every command takes → the settings of a workbench.
#include <algorithm>
#include <cstdlib>

#include "frame/call.hpp"

namespace grundy::commands {

const OptionSpecs& setting_options() {
  static const OptionSpecs specs{
      {"rules", Kind::rules, "FILE", "Also know the games of this rule file; may be repeated"},
      {"db", Kind::path, "FILE", "The store (default: $GRUNDY_DB, else grundy.db)"},
      {"threads", Kind::number, "N", "How many threads to use (default: all cores)", "", {1, 1024}},
      {"max-memory", Kind::bytes, "SIZE",
       "The memory budget, such as 500M or 8G (default: what is free)"},
      {"reach",
       Kind::number,
       "N",
       "Limit each value or proof to the work of Wythoff's table of size N",
       std::to_string(default_reach),
       {1, max_pile}},
      {"checkpoints", Kind::path, "FOLDER",
       "Where a long sweep saves its state (default: the current one)"},
      {"checkpoint-every", Kind::real, "SECONDS", "How often it does so, or 0 for never", "120"},
      {"gpu", Kind::flag, "", "Sweep Wythoff's table on an NVIDIA GPU"},
      {"quiet", Kind::flag, "", "No progress and no notes", "", {}, 'q'},
  };
  return specs;
}

Settings settings_of(const Arguments& arguments, Settings settings) {
  constexpr double most_bytes = 1e19;
  const Options options(setting_options(), arguments);
  settings.threads = static_cast<int>(options.number("threads").value_or(0));
  if (const std::optional<double> budget = options.bytes("max-memory"))
    settings.max_memory = static_cast<std::uint64_t>(std::clamp(*budget, 1.0, most_bytes));
  settings.reach = *options.number("reach");
  const char* const from_environment = std::getenv("GRUNDY_DB");
  const std::string named =
      options.text("db").value_or(from_environment != nullptr ? from_environment : "");
  settings.store = named.empty() ? "grundy.db" : named;
  settings.store_is_default = named.empty();
  settings.checkpoints = options.text("checkpoints").value_or(".");
  settings.checkpoint_every = *options.real("checkpoint-every");
  settings.gpu = arguments.has("gpu");
  return settings;
}

}  // namespace grundy::commands
