#include "result/partial_files.hpp"

#include <fmt/format.h>
#include <linux/limits.h>
#include <sys/xattr.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <span>

#include "result/identity.hpp"
#include "result/reading.hpp"
#include "util/fail.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// A gap in the numbers hides later files from a search, so this many are always looked for.
constexpr int kPartialsLookedFor = 20;

std::string partial_name(const std::string& target, int number) {
  return target + (number == 1 ? ".partial" : fmt::format(".partial.{}", number));
}

bool is_there(const std::string& path) {
  std::error_code error;
  return std::filesystem::exists(path, error);
}

// Only the ends are read, since the file may be large, and is seldom a result at all.
std::string end_of_file(const std::string& path, std::ios::seekdir end) {
  constexpr std::streamoff kLength = 40;
  std::ifstream file(path, std::ios::binary);
  file.seekg(end == std::ios::end ? -kLength : 0, end);
  std::string text(kLength, ' ');
  file.read(text.data(), kLength);
  std::erase_if(text, is_space);
  return text;
}

bool looks_like_json(const std::string& path) {
  return end_of_file(path, std::ios::beg).starts_with('{');
}

bool is_unfinished_run(const std::string& path) {
  return end_of_file(path, std::ios::end).ends_with(R"("complete":false})");
}

struct Overlap {
  bool old_within_new = false;
  bool new_within_old = false;
};

// A table, a CSV file or a picture can't be read back, so its games are noted in an extended
// attribute of the file. Where a file system has none, such a partial file is always kept.
constexpr const char* kGamesAttribute = "user.dicesim.games";

// Rows with equal counts come in runs: the hash, and then each run's rows and games.
void note_games(const std::string& path, const Coverage& coverage) {
  std::vector<std::uint64_t> words{identity_hash(coverage.plan)};
  for (const std::uint64_t games : coverage.games) {
    if (words.size() == 1 || words.back() != games) words.insert(words.end(), {0, games});
    ++words[words.size() - 2];
  }
  ::setxattr(path.c_str(), kGamesAttribute, words.data(), words.size() * sizeof(words[0]), 0);
}

bool holds_noted_games(const std::string& path, const Coverage& coverage) {
  std::vector<std::uint64_t> words(XATTR_SIZE_MAX / sizeof(std::uint64_t));
  const ssize_t bytes = ::getxattr(path.c_str(), kGamesAttribute, words.data(), XATTR_SIZE_MAX);
  if (bytes <= 0 || words[0] != identity_hash(coverage.plan)) return false;
  words.resize(static_cast<std::size_t>(bytes) / sizeof(words[0]));
  std::span<const std::uint64_t> games = coverage.games;
  for (std::size_t run = 1; run + 1 < words.size(); run += 2) {
    const auto has_fewer = [&](std::uint64_t has) { return has < words[run + 1]; };
    if (words[run] > games.size() || std::ranges::any_of(games.first(words[run]), has_fewer))
      return false;
    games = games.subspan(words[run]);
  }
  return true;
}

// Only JSON can be resumed, so nothing else can stand in for it.
Overlap overlap_with(const std::string& path, const Coverage* coverage) try {
  if (coverage == nullptr) return {};
  if (!looks_like_json(path)) return {.old_within_new = holds_noted_games(path, *coverage)};
  const StoredDocument old = read_document(path, {coverage->plan.header.game});
  const Header& header = old.plan.header;
  const RowMatch match = match_rows(old.plan, coverage->plan);
  if (match.difference || header.first_game != coverage->plan.header.first_game) return {};
  Overlap overlap{true, true};
  for (std::size_t row = 0; row < match.rows.size(); ++row) {
    const std::size_t old_row = match.rows[row];
    const std::uint64_t had =
        old_row < old.results.size() ? stored_games(old.results[old_row], header) : 0;
    const std::uint64_t has = row < coverage->games.size() ? coverage->games[row] : 0;
    overlap.old_within_new = overlap.old_within_new && had <= has && coverage->is_json;
    overlap.new_within_old = overlap.new_within_old && has <= had && coverage->is_json;
  }
  return overlap;
} catch (const InputError&) {
  return {};  // it may be another game's, or a newer version's
}

bool is_checkpoint(const std::string& path, const Coverage* coverage) {
  return coverage != nullptr && !coverage->checkpoint.empty() &&
         same_file(path, coverage->checkpoint);
}

void set_aside(AtomicFile& file, const Notify& note) {
  const std::string& target = file.target();
  int number = 1;
  while (is_there(partial_name(target, number))) ++number;
  std::error_code error;
  if (!std::filesystem::copy_file(target, partial_name(target, number), error))
    return file.fail_with(error.value());
  note(remark("{} held an unfinished run, which is now in {}", printable(target),
              printable(partial_name(target, number))));
}

}  // namespace

void check_not_an_input(const RunPlan& plan, const std::string& path) {
  if (!is_there(path)) return;
  std::set<std::string> inputs{plan.header.request.setup.source_name};
  for (const Rule& rule : plan.game().rules()) {
    for (std::size_t row = 0; rule.role == Rule::Role::label && row < plan.rows; ++row) {
      if (const RuleValue name = plan.rules_at(row)[rule.name]; name.is_text())
        inputs.insert(name.text());
    }
  }
  for (const std::string& input : inputs) {
    if (!is_there(input) || !same_file(input, path)) continue;
    refuse_and_advise(fmt::format("{} is the same file as the input {}, and would replace it",
                                  in_quotes(path), in_quotes(input)),
                      "choose another name");
  }
}

void commit_finished(AtomicFile& file, const Coverage* coverage, const Notify& note) {
  const std::string target = file.target();
  if (target.empty()) return file.commit();
  if (is_unfinished_run(target) && !overlap_with(target, coverage).old_within_new)
    set_aside(file, note);
  file.commit();
  for (int number = 1; number <= kPartialsLookedFor; ++number) {
    const std::string name = partial_name(target, number);
    std::error_code error;
    if (is_there(name) && overlap_with(name, coverage).old_within_new) {
      std::filesystem::remove(name, error);
    }
  }
}

void commit_unfinished(AtomicFile& file, const Coverage* coverage, const Notify& note) {
  if (file.target().empty() || file.has_failed()) return file.commit();
  for (int number = 1;; ++number) {
    const std::string name = partial_name(file.target(), number);
    Overlap overlap{.old_within_new = true};
    if (is_checkpoint(name, coverage)) {
      overlap = {.new_within_old = coverage->is_json};  // it has just been saved
    } else if (is_there(name)) {
      overlap = overlap_with(name, coverage);
    }
    if (overlap.old_within_new) {
      file.commit_as(name);
      if (coverage != nullptr && !coverage->is_json) note_games(name, *coverage);
    }
    if (overlap.old_within_new || overlap.new_within_old) {
      return note(remark("the results so far are in {}", printable(name)));
    }
  }
}

}  // namespace dicesim
