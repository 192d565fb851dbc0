#include "bench/bench_file.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "bench/timing.hpp"
#include "core/limits.hpp"
#include "report/formats.hpp"
#include "util/fail.hpp"
#include "util/files.hpp"
#include "util/json.hpp"
#include "util/text.hpp"

namespace dicesim::bench {
namespace {

constexpr std::uint64_t kMostMegabytes = 64;
// Bounds on a rate or a time that is read, within which ratios and pictures can't overflow.
constexpr double kLeastFigure = 1e-9;
constexpr double kGreatestFigure = 1e18;
// A stored figure agrees with its repeats within this share, which allows for rounding by a tool.
constexpr double kAgreement = 1e-6;

// As in release 1.0.0, `results` holds the workload that `workload` names, and no other.
constexpr const char* kFirstResults = "results";
constexpr const char* kFurtherResults = "further_results";

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json count_or_null(std::uint64_t count) { return count == 0 ? Json() : Json(count); }

Json figures_json(const Bench& bench, const Measurement& one) {
  const Ratios ratios = bench.ratios(one);
  return {{"test", one.test},
          {"kernel", one.kernel},
          {"threads", one.threads},
          {"games", one.games},
          {"games_per_second", one.best},
          {"median_games_per_second", one.median},
          {"spread", or_null(one.spread())},
          {"ratio_to_plain", or_null(ratios.to_plain)},
          {"share_of_philox", or_null(ratios.share_of_philox)},
          {"speedup", or_null(ratios.speedup)},
          {"efficiency", or_null(ratios.efficiency)}};
}

Json hardware_json(const Hardware& hardware) {
  Json caches = Json::array();
  for (const Cache& cache : hardware.caches)
    caches.push_back({{"name", cache.name}, {"bytes", cache.bytes}, {"count", cache.count}});
  return {{"model", hardware.model},
          {"sockets", count_or_null(hardware.sockets)},
          {"cores", count_or_null(hardware.cores)},
          {"threads", count_or_null(hardware.threads)},
          {"caches", caches}};
}

// All null for a measurement that wasn't compared.
Json change_json(const Comparison* comparison, std::size_t index) {
  const Change* change = nullptr;
  if (comparison != nullptr) {
    const auto found = std::ranges::find(comparison->changes, index, &Change::index);
    if (found != comparison->changes.end()) change = &*found;
  }
  const auto figure = [&](double Change::* field) {
    return change != nullptr ? Json(change->*field) : Json();
  };
  return {{"baseline_median", figure(&Change::before)},
          {"change", figure(&Change::change)},
          {"change_low", figure(&Change::low)},
          {"change_high", figure(&Change::high)},
          {"verdict", change != nullptr ? Json(change->verdict_name()) : Json()}};
}

// A sustained test has a line of CSV for each interval.
std::vector<Measurement> csv_parts(const Measurement& one) {
  if (!one.is_sustained()) return {one};
  std::vector<Measurement> parts;
  for (std::size_t i = 0; i < one.rates.size(); ++i) {
    const double length = one.seconds[i] - (i == 0 ? 0 : one.seconds[i - 1]);
    const auto games = static_cast<std::uint64_t>(std::llround(one.rates[i] * length));
    parts.push_back({one.workload, one.test, one.kernel, one.threads, games, {}, {one.seconds[i]}});
    parts.back().add(one.rates[i]);
  }
  return parts;
}

std::string stored_text(const Json& object, const std::string& key) {
  return printable(text_member(object, key));
}

double stored_figure(const Json& value, std::string_view what) {
  const double figure = as_number(value, what);
  if (figure < kLeastFigure || figure > kGreatestFigure) refuse("\"{}\" can't be {}", what, figure);
  return figure;
}

std::uint64_t stored_count(const Json& object, const std::string& key, std::uint64_t most) {
  const std::uint64_t count = count_member(object, key);
  if (count < 1 || count > most) refuse("\"{}\" must be from 1 to {}", key, with_commas(most));
  return count;
}

Hardware parse_hardware(const Json& json) {
  const auto count = [&](const char* key) {
    return has_value(json, key) ? count_member(json, key) : 0;
  };
  Hardware hardware{stored_text(json, "model"), count("sockets"), count("cores"), count("threads")};
  for (const Json& cache : array_member(json, "caches"))
    hardware.caches.push_back(
        {stored_text(cache, "name"), count_member(cache, "bytes"), count_member(cache, "count")});
  return hardware;
}

void parse_rates(const Json& row, Measurement& one) {
  const Json& rates = array_member(row, "rates");
  if (rates.empty() || rates.size() > kMaxRepeats)
    refuse("\"rates\" must have from 1 to {} figures", kMaxRepeats);
  const double best = one.best;
  const double median = one.median;
  for (const Json& rate : rates) one.add(stored_figure(rate, "rates"));
  if (std::abs(best / one.best - 1) > kAgreement || std::abs(median / one.median - 1) > kAgreement)
    refuse("the best and median of {} ({}) aren't those of its \"rates\"", one.workload,
           one.name());
}

Measurement parse_measurement(const Json& row, const std::string& first_workload,
                              std::size_t repeats) {
  Measurement one{has_value(row, "workload") ? stored_text(row, "workload") : first_workload,
                  stored_text(row, "test"), stored_text(row, "kernel"),
                  stored_count(row, "threads", kMaxThreads),
                  stored_count(row, "games", kMaxGameIndex)};
  one.best = stored_figure(member(row, "games_per_second"), "games_per_second");
  one.median = stored_figure(member(row, "median_games_per_second"), "median_games_per_second");
  if (has_value(row, "rates")) {
    parse_rates(row, one);
  } else {
    const double spread = repeats == 1 ? 0 : as_number(member(row, "spread"), "spread");
    if (spread < 0 || spread >= 1) refuse("\"spread\" can't be {}", spread);
    one.repeats = repeats;
    one.worst = one.best * (1 - spread);
    if (one.median > one.best * (1 + kAgreement) || one.median < one.worst * (1 - kAgreement))
      refuse("the median of {} ({}) isn't within its spread", one.workload, one.name());
  }
  if (one.is_sustained()) {
    for (const Json& time : array_member(row, "seconds"))
      one.seconds.push_back(stored_figure(time, "seconds"));
    if (one.rates.empty() || one.seconds.size() != one.rates.size() ||
        !std::ranges::is_sorted(one.seconds))
      refuse("\"seconds\" must have a rising time for each of \"rates\"");
  }
  return one;
}

Bench bench_of(const Json& json) {
  Bench bench{stored_text(json, "version"),   stored_text(json, "processor"),
              count_member(json, "cpus"),     stored_text(json, "build"),
              stored_text(json, "signature"), stored_count(json, "repeats", kMaxRepeats)};
  if (has_value(json, "label")) bench.label = stored_text(json, "label");
  if (has_value(json, "date")) bench.date = stored_text(json, "date");
  if (has_value(json, "hardware")) bench.hardware = parse_hardware(json["hardware"]);
  if (has_value(json, "duration")) bench.duration = stored_figure(json["duration"], "duration");
  if (has_value(json, "complete")) bench.complete = flag_member(json, "complete");
  if (has_value(json, "pinned_to")) {
    for (const Json& cpu : array_member(json, "pinned_to"))
      bench.pinned_to.push_back(as_count(cpu, "pinned_to"));
  }
  const auto add_rows = [&](const char* key) {
    for (const Json& row : array_member(json, key)) {
      Measurement one = parse_measurement(row, stored_text(json, "workload"), bench.repeats);
      if (bench.find(one) != nullptr) refuse("it has {} ({}) twice", one.workload, one.name());
      bench.measurements.push_back(std::move(one));
    }
  };
  add_rows(kFirstResults);
  if (has_value(json, kFurtherResults)) add_rows(kFurtherResults);
  if (bench.measurements.empty()) refuse("it has no results");
  return bench;
}

}  // namespace

std::string bench_json(const Bench& bench, const Comparison* comparison) {
  const std::string& first_workload = bench.measurements.front().workload;
  Json json{{"version", bench.version},
            {"processor", bench.processor},
            {"cpus", bench.cpus},
            {"build", bench.build},
            {"signature", bench.signature},
            {"workload", first_workload},
            {"repeats", bench.repeats},
            {kFirstResults, Json::array()},
            {kFurtherResults, Json::array()},
            {"label", text_or_null(bench.label)},
            {"date", text_or_null(bench.date)},
            {"hardware", hardware_json(bench.hardware)},
            {"pinned_to", bench.pinned_to.empty() ? Json() : Json(bench.pinned_to)},
            {"duration", or_null(bench.duration)},
            {"complete", bench.complete},
            {"warnings", bench.warnings()}};
  for (std::size_t index = 0; index < bench.measurements.size(); ++index) {
    const Measurement& one = bench.measurements[index];
    Json row = figures_json(bench, one);
    row["workload"] = one.workload;
    row["rates"] = one.rates.empty() ? Json() : Json(one.rates);
    if (one.is_sustained()) row.update({{"seconds", one.seconds}, {"drift", or_null(one.drift())}});
    if (comparison != nullptr) row.update(change_json(comparison, index));
    json[one.workload == first_workload ? kFirstResults : kFurtherResults].push_back(row);
  }
  if (comparison != nullptr) {
    json["comparison"] = {{"baseline", comparison->baseline},
                          {"tolerance", comparison->tolerance},
                          {"regressions", comparison->count(Change::Verdict::regression)},
                          {"warnings", comparison->warnings}};
  }
  return json.dump(1) + "\n";
}

std::string bench_csv(const Bench& bench, const Comparison* comparison) {
  Dataset data;
  for (std::size_t index = 0; index < bench.measurements.size(); ++index) {
    for (const Measurement& one : csv_parts(bench.measurements[index])) {
      Json row = figures_json(bench, one);
      row.update({{"processor", bench.processor},
                  {"build", bench.build},
                  {"version", bench.version},
                  {"signature", bench.signature},
                  {"workload", one.workload},
                  {"label", bench.label},
                  {"date", bench.date},
                  {"pinned", !bench.pinned_to.empty()},
                  {"seconds", one.seconds.empty() ? Json() : Json(one.seconds.front())}});
      row.update(change_json(comparison, index));
      data.names.clear();
      data.records.emplace_back(row.begin(), row.end());
      for (const auto& item : row.items()) data.names.push_back(item.key());
    }
  }
  return data.records.empty() ? "" : write_report({{data}}, Format::csv);
}

Bench parse_bench(std::string_view text, const std::string& path) {
  try {
    const Json json = parse_json(text);
    if (!json.contains("format_version")) return bench_of(json);
  } catch (const InputError& error) {
    refuse("{} is damaged, or is not from dicesim bench --format json: {}", in_quotes(path),
           error.what());
  }
  refuse(
      "{} holds a game's result, not timings from dicesim bench; the two can't be compared, or "
      "share a report",
      in_quotes(path));
}

Bench load_bench(const std::string& path) {
  return parse_bench(read_file(path, kMostMegabytes), path);
}

bool is_bench_file(const std::string& path) {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path, error);
  if (path == "-" || error || bytes > kMostMegabytes * 1'000'000) return false;
  return read_file(path, kMostMegabytes).find("\"median_games_per_second\":") != std::string::npos;
}

}  // namespace dicesim::bench
