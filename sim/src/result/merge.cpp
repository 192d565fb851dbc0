#include "result/merge.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "result/identity.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

GameRange games_of(const MergePart& part) {
  const Document& document = part.document;
  if (!simulates(document.header.verb)) {
    refuse("{} comes from {}, and has no games to merge", in_quotes(part.name),
           name_of(document.header.verb));
  }
  if (!document.complete) {
    refuse_and_advise(in_quotes(part.name) + " is incomplete",
                      worded("finish it first, by running it again with its file as the {}",
                             option("checkpoint")));
  }
  std::uint64_t games = 0;
  for (const Row& row : document.rows) {
    if (!row.error.empty()) continue;
    if (games != 0 && games != row.tally.games()) {
      refuse("the rows of {} have different numbers of games, so no run adjoins them all",
             in_quotes(part.name));
    }
    games = row.tally.games();
  }
  if (games == 0) refuse("{} has no games to merge", in_quotes(part.name));
  return {document.header.first_game, games};
}

// For each row of `first`, the row of `other` that plays the same games.
std::vector<std::size_t> matching_rows(const MergePart& first, const MergePart& other) {
  RowMatch match = match_rows(plan_of(other.document), plan_of(first.document));
  for (std::size_t row = 0; !match.difference && row < match.rows.size(); ++row) {
    const auto playable = [&](const Row& of) {
      return Json{{fmt::format("whether results[{}] can be played", row), of.error.empty()}};
    };
    match.difference = find_difference(playable(other.document.rows[match.rows[row]]),
                                       playable(first.document.rows[row]));
  }
  if (const auto& found = match.difference) {
    refuse("{} and {} are different experiments: {} is {} in one, and {} in the other",
           in_quotes(first.name), in_quotes(other.name), found->path, found->second, found->first);
  }
  return match.rows;
}

void check_adjoining(const MergePart& before, const MergePart& after) {
  const GameRange first = games_of(before);
  const GameRange second = games_of(after);
  if (second.first < first.end()) {
    refuse("{} and {} overlap: both have games {} to {}", in_quotes(before.name),
           in_quotes(after.name), second.first, std::min(first.end(), second.end()) - 1);
  }
  if (second.first > first.end()) {
    refuse("there is a gap between {} and {}: no file has games {} to {}", in_quotes(before.name),
           in_quotes(after.name), first.end(), second.first - 1);
  }
}

std::optional<ShardRange> shards_of(const MergePart& part) {
  const Request& request = part.document.header.request;
  if (!request.shard) return request.merged_shards;
  return ShardRange{request.shard->index, request.shard->index, request.shard->count};
}

// A shard missing from either end leaves no gap, but it is rarely meant.
std::optional<ShardRange> note_missing_shards(const MergePart& first, const MergePart& last,
                                              const Notify& note) {
  const std::optional<ShardRange> start = shards_of(first);
  const std::optional<ShardRange> end = shards_of(last);
  const bool lacks_start = start && start->first > 0;
  const bool lacks_end = end && end->last + 1 < end->count;
  if (lacks_start) {
    note(remark("{} starts with shard {}/{}; the shards before it are missing from this merge",
                in_quotes(first.name), start->first, start->count));
  }
  if (lacks_end) {
    note(remark("{} ends with shard {}/{}; the shards after it are missing from this merge",
                in_quotes(last.name), end->last, end->count));
  }
  if (lacks_end) {
    const bool same_split = lacks_start && start->count == end->count && start->first <= end->last;
    return ShardRange{same_split ? start->first : 0, end->last, end->count};
  }
  if (lacks_start) return ShardRange{start->first, start->count - 1, start->count};
  return std::nullopt;
}

}  // namespace

Document join_parts(std::vector<MergePart> parts, const Notify& note) {
  if (parts.empty()) refuse("there is nothing to merge");
  for (const MergePart& part : parts) games_of(part);
  std::ranges::stable_sort(parts, {},
                           [](const MergePart& part) { return part.document.header.first_game; });
  std::vector<std::vector<std::size_t>> matches;
  for (const MergePart& part : parts) matches.push_back(matching_rows(parts.front(), part));
  for (std::size_t i = 1; i < parts.size(); ++i) check_adjoining(parts[i - 1], parts[i]);
  const std::uint64_t games = games_of(parts.back()).end() - games_of(parts.front()).first;
  if (games > kMaxGames)
    refuse("together the files have more than {} games", with_commas(kMaxGames));

  const std::optional<ShardRange> shards = note_missing_shards(parts.front(), parts.back(), note);
  Document merged = std::move(parts.front().document);
  Request& request = merged.header.request;
  request.games = games;
  request.margin.reset();
  request.shard.reset();
  request.merged_shards = shards;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const Document& part = parts[i].document;
    request.exact = request.exact || part.header.request.exact;
    request.setup.limits = looser_limits(request.setup.limits, part.header.request.setup.limits);
    for (std::size_t row = 0; row < merged.rows.size(); ++row) {
      try {
        merged.rows[row].tally.merge(part.rows[matches[i][row]].tally);
      } catch (const std::length_error&) {
        std::rethrow_exception(current_failure());
      }
    }
  }
  return merged;
}

}  // namespace dicesim
