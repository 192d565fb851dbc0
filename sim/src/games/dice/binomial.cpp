#include "games/dice/binomial.hpp"

#include <boost/math/distributions/binomial.hpp>

namespace dicesim::dice {

// Boost takes one chance and subtracts it from 1, so it is always given the smaller.

double binomial_chance(Value tries, Value hits, double hit, double miss) {
  const boost::math::binomial rarer(static_cast<double>(tries), std::min(hit, miss));
  return boost::math::pdf(rarer, static_cast<double>(hit < miss ? hits : tries - hits));
}

double binomial_at_least(Value tries, Value hits, double hit, double miss) {
  const auto enough = static_cast<double>(hits);
  const auto spare = static_cast<double>(tries - hits + 1);
  return hit < miss ? boost::math::ibeta(enough, spare, hit)
                    : boost::math::ibetac(spare, enough, miss);
}

}  // namespace dicesim::dice
