#include "result/tally_json.hpp"

#include "util/fail.hpp"

namespace dicesim {
namespace {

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
  return json;
}

void restore_members(const Json& stored, const Extremes& extremes, Tally& tally) {
  if (stored.contains("sums")) tally.restore_reals(read_real_sums(stored["sums"]), extremes);
}

}  // namespace dicesim
