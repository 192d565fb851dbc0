#include "result/checkpoint.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "result/identity.hpp"
#include "result/reading.hpp"
#include "util/atomic_file.hpp"
#include "util/fail.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace dicesim {

std::string lock_path(const std::string& checkpoint) { return follow_links(checkpoint) + ".lock"; }

// Every save replaces the checkpoint, so the lock is on a file beside it. The system drops the
// lock of a process that is killed.
class Checkpoint::Lock {
 public:
  explicit Lock(const std::string& checkpoint) : path_(lock_path(checkpoint)) {
    while (!try_to_hold(checkpoint)) ::close(descriptor_);
  }
  ~Lock() {
    // A file of that name with anything in it is the user's.
    if (::lseek(descriptor_, 0, SEEK_END) == 0) ::unlink(path_.c_str());
    ::close(descriptor_);
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

 private:
  // False if the last holder removed the file between our opening it and locking it.
  bool try_to_hold(const std::string& checkpoint) {
    descriptor_ = ::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
      fail("can't write {}: {}", in_quotes(path_), last_error());
    }
    // Some cluster file systems have no locks at all; there the run goes on without one.
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      ::close(descriptor_);
      refuse("the checkpoint {} is in use by another run", in_quotes(checkpoint));
    }
    struct stat held{};
    struct stat named{};
    return ::fstat(descriptor_, &held) == 0 && ::stat(path_.c_str(), &named) == 0 &&
           held.st_ino == named.st_ino;
  }

  std::string path_;
  int descriptor_ = -1;
};

Checkpoint::Checkpoint(std::string path, const GameTypes& types) : path_(std::move(path)) {
  std::error_code error;
  const auto status = std::filesystem::status(path_, error);
  if (path_ == "-" || (exists(status) && !is_regular_file(status))) {
    refuse("a checkpoint must be an ordinary file, and {} is not", in_quotes(path_));
  }
  const AtomicFile writable(path_);
  lock_ = std::make_unique<Lock>(path_);
  if (std::filesystem::exists(path_, error)) saved_ = restore(read_document(path_, types));
}

Checkpoint::~Checkpoint() = default;

std::optional<std::uint64_t> Checkpoint::saved_seed() const {
  return saved_ ? std::optional(saved_->header.seed) : std::nullopt;
}

void Checkpoint::refuse_because(const Message& why) const {
  refuse("the checkpoint {} {}; it is untouched", in_quotes(path_), why);
}

void Checkpoint::check_continues(const Document& saved) const {
  const Header& header = plan_.header;
  for (const Row& row : saved.rows) {
    if (header.request.games && row.tally.games() > *header.request.games) {
      refuse_because(worded("has {} already, more than {}", counted(row.tally.games(), "game"),
                            option("games", *header.request.games)));
    }
  }
  // A wider margin might have stopped at a look that the checkpoint has passed.
  const std::optional<Margin>& margin = header.request.margin;
  const std::optional<Margin>& before = saved.header.request.margin;
  if (margin && (!before || before->percent != margin->percent || margin->size > before->size)) {
    refuse_because(worded("was not made with this {} or a wider one", option("margin")));
  }
}

Checkpoint::HeadStart Checkpoint::resume(const RunPlan& plan) {
  plan_ = plan;
  if (!saved_) return {};
  const Header& before = saved_->header;
  if (!simulates(before.verb)) refuse_because("comes from " + name_of(before.verb));
  RowMatch match = match_rows(plan_of(*saved_), plan);
  if (!match.difference) {
    match.difference = find_difference({{"first_game", before.first_game}},
                                       {{"first_game", plan.header.first_game}});
  }
  if (const auto& found = match.difference) {
    refuse_because(fmt::format("is from another experiment: {} is {} there, and {} here",
                               found->path, found->first, found->second));
  }
  check_continues(*saved_);

  RuleSet& limits = plan_.header.request.setup.limits;
  limits = looser_limits(limits, before.request.setup.limits);
  HeadStart head_start{{}, limits != plan.header.request.setup.limits};
  for (std::size_t index = 0; index < plan.rows && match.rows[index] < saved_->rows.size();
       ++index) {
    Row row = saved_->rows[match.rows[index]];
    row.rules = plan.rules_at(index);
    row.variables = plan.variables_at(index);
    keep(index, row);
    head_start.tallies.push_back(std::move(row.tally));
  }
  saved_.reset();
  return head_start;
}

void Checkpoint::keep(std::size_t index, const Row& row) {
  if (index == rows_.size()) rows_.emplace_back();
  // A new margin or limit can make a row unplayable, and that must not cost the games that it has.
  if (row.tally.games() < rows_[index].games) {
    holds_an_unplayable_row_ = true;
    return;
  }
  rows_[index] = {row_text(plan_.header, row), row.tally.games()};
}

bool Checkpoint::has_games() const {
  return std::ranges::any_of(rows_, [](const KeptRow& row) { return row.games > 0; });
}

void Checkpoint::save(bool complete) {
  AtomicFile file(path_);
  DocumentText text(plan_);
  file.write(text.begin());
  for (const KeptRow& row : rows_) file.write(text.row(row.text));
  file.write(text.end(complete && !holds_an_unplayable_row_));
  file.commit();
}

}  // namespace dicesim
