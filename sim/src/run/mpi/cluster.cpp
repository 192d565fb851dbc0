#include "run/mpi/cluster.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/rules_json.hpp"
#include "core/shell_spelling.hpp"
#include "result/joint.hpp"
#include "result/setup_json.hpp"
#include "result/tally_json.hpp"
#include "run/compared_game.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// Messages are JSON, as CBOR. They come from this same program, so they are trusted.
std::string pack(const Json& message) {
  std::string bytes;
  Json::to_cbor(message, bytes);
  return bytes;
}

Json unpack(const std::string& bytes) { return Json::from_cbor(bytes); }

// Only the program runs on a cluster, so a rank may spell a failure for it.
std::string message_of(const std::exception_ptr& failure) {
  return ShellSpelling()(diagnostic_of(failure));
}

// A histogram goes as raw bytes: a million bins as JSON would hold up a stop for most of a second.
Json result_to_json(const Game& game, const RowResult& result) {
  if (result.failure) return {{"failure", message_of(result.failure)}};
  const std::vector<Bin> bins = result.tally.histogram();
  std::vector<std::uint8_t> bytes(bins.size() * sizeof(Bin));
  std::copy_n(reinterpret_cast<const std::uint8_t*>(bins.data()), bytes.size(), bytes.begin());
  Json json{{"bins", Json::binary(std::move(bytes))},
            {"min", {result.tally.min().value, result.tally.min().game}},
            {"max", {result.tally.max().value, result.tally.max().game}},
            {"games", result.tally.games()},
            {"pairs", pairs_json(result.tally.pairs())},
            {"labels", result.tally.labels()},
            {"listed_labels", result.tally.listed_labels()},
            {"counters", Json::array()}};
  json.update(tally_members(result.tally));
  for (const Counter& counter : game.counters()) {
    for (std::size_t i = 0; i < counter.size(); ++i) {
      json["counters"].push_back(result.tally.counter(json["counters"].size()));
    }
  }
  return json;
}

// Ranks take their shares in order, so the first failure met is that of the lowest game.
void add_result(const Json& json, RowResult& to) {
  if (to.failure) return;
  if (json.contains("failure")) {
    to.failure = std::make_exception_ptr(RunError(json["failure"].get<std::string>()));
    return;
  }
  const std::vector<std::uint8_t>& bytes = json["bins"].get_binary();
  std::vector<Bin> bins(bytes.size() / sizeof(Bin));
  std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(bins.data()));
  Extremes extremes;
  extremes.min = {json["min"][0], json["min"][1]};
  extremes.max = {json["max"][0], json["max"][1]};
  Tally tally = Tally::restore(bins, extremes.min.game, extremes.max.game, json["counters"]);
  restore_members(json, extremes, tally);
  if (const std::vector<std::string> labels = json["labels"]; !labels.empty())
    tally.restore_labels(labels, json["listed_labels"]);
  tally.set_aside(json["games"].get<std::uint64_t>() - tally.kept());
  add_pairs(json["pairs"], tally);
  to.add(tally);
}

class Leader final : public Executor {
 public:
  Leader(Network& network, std::unique_ptr<Executor> local, bool& replies_due)
      : network_(network), local_(std::move(local)), replies_due_(replies_due) {}

  [[nodiscard]] std::size_t cores() const override { return local_->cores() * network_.ranks(); }
  [[nodiscard]] std::size_t threads() const override {
    return local_->threads() + network_.ranks();
  }
  [[nodiscard]] const RunContext& context() const override { return local_->context(); }
  void for_each(std::size_t count, const std::function<void(std::size_t)>& job) override {
    local_->for_each(count, job);
  }

  [[nodiscard]] double busy_seconds() const override { return local_->busy_seconds(); }

  std::vector<RowResult> play(std::uint64_t seed, std::span<const Slice> slices) override {
    std::vector<Slice> own;
    for (const Slice& slice : slices)
      own.push_back({slice.rows, share_of(slice.games, 0, network_.ranks())});
    network_.broadcast(pack({{"seed", seed}, {"slices", describe(slices)}}));
    // If this rank is stopped, it saves first, and the replies wait until the others are dismissed.
    replies_due_ = true;
    std::vector<RowResult> results = local_->play(seed, own);
    const std::vector<std::string> replies = network_.gather("");
    replies_due_ = false;
    for (std::size_t rank = 1; rank < replies.size(); ++rank) {
      const Json reply = unpack(replies[rank]);
      if (reply.contains("error")) fail("rank {}: {}", rank, text_member(reply, "error"));
      if (reply.contains("stopped")) {
        context().stop().request_stop(reply["stopped"].get<int>());
        throw Stopped();
      }
      local_->for_each(results.size(),
                       [&](std::size_t i) { add_result(reply["results"][i], results[i]); });
    }
    return results;
  }

 private:
  // Rules are sent once, and then named by a number for as long as they are in every epoch.
  Json describe(std::span<const Slice> slices) {
    Json described = Json::array();
    std::map<std::shared_ptr<const Game>, std::uint64_t> in_use;
    for (const Slice& slice : slices) {
      Json rows = Json::array();
      for (const SliceRow& row : slice.rows) {
        const auto known = ids_.find(row.game);
        const std::uint64_t id = in_use[row.game] =
            known == ids_.end() ? next_id_++ : known->second;
        rows.push_back({{"id", id}});
        if (known == ids_.end()) rows.back()["rules"] = json_of(*row.rules);
      }
      described.push_back(
          {{"rows", std::move(rows)}, {"first", slice.games.first}, {"count", slice.games.count}});
    }
    ids_ = std::move(in_use);
    return described;
  }

  Network& network_;
  std::unique_ptr<Executor> local_;

  bool& replies_due_;
  std::map<std::shared_ptr<const Game>, std::uint64_t> ids_;
  std::uint64_t next_id_ = 0;
};

class Follower {
 public:
  Follower(const Json& setup, const GameTypes& types, const StopToken& stop)
      : pool_(make_thread_pool(setup["threads"], RunContext(stop, setup["kernel"]))),
        type_(find_game_type(types, text_member(setup, "game"))),
        setup_(read_setup(*type_, setup["request"], setup["sources"], true)) {
    if (setup_.base) setup_.base = rule_set_of(setup["base"], "base");
  }

  Json play(const Json& order, const Network& network) {
    std::vector<const Json*> rows;
    for (const Json& slice : order["slices"]) {
      for (const Json& row : slice["rows"]) rows.push_back(&row);
    }
    std::vector<SliceRow> made(rows.size());
    pool_->for_each(rows.size(), [&](std::size_t i) {
      const Json& row = *rows[i];
      made[i].game =
          row.contains("rules")
              ? make_row_game(*type_, rule_set_of(row["rules"], "rules"), setup_, pool_->context())
              : games_.at(row["id"]);
    });
    games_.clear();
    for (std::size_t i = 0; i < rows.size(); ++i) games_[(*rows[i])["id"]] = made[i].game;

    std::vector<Slice> slices;
    auto next = made.begin();
    for (const Json& slice : order["slices"]) {
      const auto first = std::exchange(next, next + std::ssize(slice["rows"]));
      slices.push_back(
          {{first, next},
           share_of({slice["first"], slice["count"]}, network.rank(), network.ranks())});
    }
    const std::vector<RowResult> results = pool_->play(order["seed"], slices);
    Json reply;
    for (std::size_t i = 0; i < results.size(); ++i)
      reply["results"].push_back(result_to_json(*made[i].game, results[i]));
    return reply;
  }

 private:
  std::unique_ptr<Executor> pool_;
  std::shared_ptr<const GameType> type_;
  Setup setup_;
  std::map<std::uint64_t, std::shared_ptr<const Game>> games_;
};

}  // namespace

Cluster::Cluster(Network& network, const std::vector<std::string>& arguments, StopToken stop)
    : network_(network),
      stop_(std::move(stop)),
      arguments_by_rank_(network.gather(join(arguments, std::string_view("\0", 1)))) {}

void Cluster::check_arguments() const {
  const std::vector<std::string_view> own = split(arguments_by_rank_.front(), '\0');
  for (std::size_t rank = 1; rank < arguments_by_rank_.size(); ++rank) {
    const std::vector<std::string_view> other = split(arguments_by_rank_[rank], '\0');
    if (other == own) continue;
    const auto [mine, theirs] = std::ranges::mismatch(own, other);
    refuse("the ranks' arguments differ: rank {} has {} where rank 0 has {}", rank,
           theirs == other.end() ? "nothing" : in_quotes(*theirs),
           mine == own.end() ? "nothing" : in_quotes(*mine));
  }
}

std::unique_ptr<Executor> Cluster::lead(const Header& header, std::size_t threads,
                                        const RunContext& context) {
  network_.broadcast(pack({{"game", header.game->name()},
                           {"request", setup_json(*header.game, header.request.setup)},
                           {"sources", header.request.setup.sources},
                           {"base", json_of(header.request.setup.base.value_or(RuleSet()))},
                           {"threads", threads},
                           {"kernel", context.kernel()}}));
  return std::make_unique<Leader>(network_, make_thread_pool(threads, context), replies_due_);
}

void Cluster::dismiss(int status) {
  if (std::exchange(replies_due_, false)) network_.gather("");
  network_.broadcast(pack({{"status", status}}));
}

int Cluster::follow(const GameTypes& types) {
  Json setup;
  std::optional<Follower> follower;
  while (true) {
    const Json order = unpack(network_.broadcast(""));
    if (order.contains("status")) return order["status"];
    if (order.contains("game")) {
      setup = order;
      continue;
    }
    Json reply;
    try {
      if (!follower) follower.emplace(setup, types, stop_);
      reply = follower->play(order, network_);
    } catch (const Stopped&) {
      reply = {{"stopped", stop_.reason()}};
    } catch (const std::exception&) {
      reply = {{"error", message_of(std::current_exception())}};
    }
    network_.gather(pack(reply));
  }
}

}  // namespace dicesim
