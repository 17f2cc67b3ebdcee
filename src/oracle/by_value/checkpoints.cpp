#include "oracle/by_value/checkpoints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "core/output_file.hpp"
#include "store/checksum.hpp"

namespace grundy {
namespace {

// Change it whenever the packets of a sweep change. The checksums depend on it, but not the names.
constexpr std::int64_t checkpoint_format = 2;

struct PacketHead {
  std::uint64_t bytes = 0;
  std::int64_t checksum = 0;
};

bool wants_checkpoints(const Run& run) {
  return !run.checkpoints.empty() && run.checkpoint_every > 0;
}

}  // namespace

void require_checkpoint_folder(const Run& run) try {
  if (!wants_checkpoints(run) || run.checkpoints == ".") return;
  std::error_code shows_when_writing;
  std::filesystem::create_directories(run.checkpoints, shows_when_writing);
  const OutputFile never_committed(std::filesystem::path(run.checkpoints) / "grundy.checkpoint");
} catch (const FileError& error) {
  throw FileError("no checkpoint could be saved: " + error.cause(),
                  {Remedy::Kind::change, "checkpoints"});
}

Checkpoints::Checkpoints(const std::string& task, const Run& run)
    : run_(run),
      seed_(checksum(task, 1)),
      stem_(fmt::format("grundy-{:016x}-", static_cast<std::uint64_t>(seed_))) {
  wait(run.checkpoint_every);
  if (wants_checkpoints(run)) remove_abandoned_files(run.checkpoints);
}

bool Checkpoints::is_worth_saving() const {
  return wants_checkpoints(run_) && Clock::now() - started_at_ > std::chrono::seconds(1);
}

void Checkpoints::wait(double seconds) {
  constexpr double a_year = 3e7;
  if (!wants_checkpoints(run_)) return;
  const std::chrono::duration<double> time(std::min(seconds, a_year));
  due_at_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(time);
}

std::filesystem::path Checkpoints::path_of(Pile value) const {
  return std::filesystem::path(run_.checkpoints) / fmt::format("{}{}.checkpoint", stem_, value);
}

std::vector<Pile> Checkpoints::values() const {
  std::vector<Pile> found;
  std::error_code no_folder;
  for (const auto& file : std::filesystem::directory_iterator(run_.checkpoints, no_folder)) {
    const std::string name = file.path().filename();
    if (!name.starts_with(stem_)) continue;
    const Pile value = std::strtoll(name.c_str() + stem_.size(), nullptr, 10);
    if (value > 0 && path_of(value).filename() == name) found.push_back(value);
  }
  return found;
}

Pile Checkpoints::newest(Pile most) const {
  Pile newest = 0;
  for (const Pile value : values()) newest = value <= most ? std::max(newest, value) : newest;
  return newest;
}

bool Checkpoints::load(Pile value, ValueSweep& sweep) const try {
  std::ifstream file(path_of(value), std::ios::binary);
  std::error_code no_file;
  const std::uintmax_t bytes = std::filesystem::file_size(path_of(value), no_file);
  if (!file || no_file) throw FileError("cannot be read");
  std::int64_t seed = checksum({value, checkpoint_format}, seed_);
  sweep.load([&] {
    run_.check_interrupt();
    PacketHead head;
    file.read(reinterpret_cast<char*>(&head), sizeof head);
    std::string packet(file && head.bytes <= bytes ? head.bytes : 0, 0);
    file.read(packet.data(), std::ssize(packet));
    seed = checksum(packet, seed);
    if (!file || seed != head.checksum)
      throw FileError("is damaged, or of other work or another release");
    return packet;
  });
  return true;
} catch (const FileError& error) {
  run_.note(
      fmt::format("the checkpoint {} {}, and is not used", path_of(value).string(), error.cause()));
  return false;
}

bool Checkpoints::save(const ValueSweep& sweep) {
  constexpr double work_to_saving = 20;
  const Clock::time_point start = Clock::now();
  bool is_saved = false;
  try {
    std::error_code shows_when_writing;
    std::filesystem::create_directories(run_.checkpoints, shows_when_writing);
    OutputFile file(path_of(sweep.next_value()));
    std::int64_t seed = checksum({sweep.next_value(), checkpoint_format}, seed_);
    sweep.save([&](const std::string& packet) {
      run_.check_interrupt();
      file.write(packet_of(PacketHead{packet.size(), seed = checksum(packet, seed)}));
      file.write(packet);
    });
    file.commit();
    is_saved = true;
  } catch (const FileError& error) {
    if (!std::exchange(has_complained_, true))
      run_.note(Error("the sweep goes on with no new checkpoint: " + error.cause(),
                      {Remedy::Kind::change, "checkpoints"}));
  }
  const std::chrono::duration<double> taken = Clock::now() - start;
  wait(std::max(run_.checkpoint_every, work_to_saving * taken.count()));
  return is_saved;
}

void Checkpoints::remove(Pile value) const {
  std::error_code ignored;
  std::filesystem::remove(path_of(value), ignored);
}

}  // namespace grundy
