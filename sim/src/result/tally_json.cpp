#include "result/tally_json.hpp"

#include "util/fail.hpp"

namespace dicesim {
namespace {

constexpr std::pair<const char*, ExactSum PairedSums::*> kPairedSums[] = {
    {"base_values", &PairedSums::base_values},
    {"base_squares", &PairedSums::base_squares},
    {"own", &PairedSums::own},
    {"base", &PairedSums::base},
    {"products", &PairedSums::products}};

ExactSum sum_member(const Json& object, const std::string& key) {
  std::optional<ExactSum> sum = ExactSum::parse(text_member(object, key));
  if (!sum) refuse("\"{}\" is not an exact sum", key);
  return *std::move(sum);
}

RealSums read_real_sums(const Json& json) {
  const std::uint64_t digits = count_member(json, "digits");
  if (digits < 1 || digits > kRealDigits) refuse("\"digits\" is out of range");
  return {sum_member(json, "values"), sum_member(json, "squares"), static_cast<int>(digits)};
}

}  // namespace

Json tally_members(const Tally& tally) {
  Json json = Json::object();
  if (const std::optional<RealSums>& sums = tally.sums()) {
    json["sums"] = {{"values", sums->values.text()},
                    {"squares", sums->squares.text()},
                    {"digits", sums->digits}};
  }
  if (const std::optional<PairedSums>& paired = tally.paired()) {
    Json& sums =
        json["paired"] = {{"base_kept", paired->base_kept}, {"both_kept", paired->both_kept}};
    for (const auto& [key, sum] : kPairedSums) sums[key] = (*paired.*sum).text();
  }
  return json;
}

void restore_members(const Json& stored, const Extremes& extremes, Tally& tally) {
  if (stored.contains("sums")) tally.restore_reals(read_real_sums(stored["sums"]), extremes);
  if (!stored.contains("paired")) return;
  const Json& sums = stored["paired"];
  PairedSums& paired = tally.paired().emplace();
  paired.base_kept = count_member(sums, "base_kept");
  paired.both_kept = count_member(sums, "both_kept");
  if (paired.both_kept > std::min(paired.base_kept, tally.kept()))
    refuse("\"both_kept\" is more than were kept");
  for (const auto& [key, sum] : kPairedSums) paired.*sum = sum_member(sums, key);
}

}  // namespace dicesim
