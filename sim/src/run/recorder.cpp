#include "run/recorder.hpp"

#include <algorithm>

#include "util/fail.hpp"

namespace dicesim {

Recorder::Recorder(std::vector<const Game*> games, std::string_view kernel)
    : games_(std::move(games)) {
  for (const Game* game : games_) workers_.push_back(game->make_worker(kernel));
  const std::string key = games_.front()->dice_key(this->kernel());
  const auto has_the_key = [&](const Game* game) { return game->dice_key(this->kernel()) == key; };
  if (games_.size() > 1 && !key.empty() && std::ranges::all_of(games_, has_the_key))
    group_ = games_.front()->make_group_worker(games_, kernel);
}

std::vector<Tally> Recorder::play(std::uint64_t seed, GameRange range) {
  std::vector<Tally> tallies;
  if (group_) {
    std::vector<Tally*> each;
    tallies.resize(games_.size(), Tally::recorder(range.first, range.count));
    for (Tally& tally : tallies) each.push_back(&tally);
    group_->play(seed, range, each);
    if (std::ranges::all_of(tallies, &Tally::has_every_record)) return tallies;
    group_.reset();
    tallies.clear();
  }
  for (std::size_t which = 0; which < games_.size(); ++which)
    tallies.push_back(play_alone(which, seed, range));
  return tallies;
}

Tally Recorder::play_alone(std::size_t which, std::uint64_t seed, GameRange range) const {
  Tally records = Tally::recorder(range.first, range.count);
  workers_[which]->play(seed, range, records);
  if (records.has_every_record()) return records;
  // The worker counts its games before it adds them, which it can't do with only one.
  records = Tally::recorder(range.first, range.count);
  for (std::uint64_t game = range.first; game < range.end(); ++game)
    workers_[which]->play(seed, {game, 1}, records);
  if (!records.has_every_record())
    fail("the worker of {} doesn't give each game's index with its outcome", games_[which]->name());
  return records;
}

}  // namespace dicesim
