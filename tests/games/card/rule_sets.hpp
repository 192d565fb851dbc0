// The card's rules, as the parameters of tests.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "games/card/names.hpp"
#include "games/card/schema.hpp"

namespace dicesim::testing {

inline auto every_card() {
  return ::testing::Values(card::Rules{}, card::Rules{card::Variant::yahtzee, card::Joker::forced},
                           card::Rules{card::Variant::yahtzee, card::Joker::free},
                           card::Rules{card::Variant::yahtzee, card::Joker::none});
}

inline std::string card_name(const ::testing::TestParamInfo<card::Rules>& info) {
  if (info.param.variant == card::Variant::upper) return "upper";
  return "joker_" + card::to_rule_set(info.param, "")["joker"].as_typed();
}

}  // namespace dicesim::testing
