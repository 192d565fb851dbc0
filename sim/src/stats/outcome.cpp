#include "dicesim/stats/outcome.hpp"

#include <cstring>

namespace dicesim {

bool ResultOrder::operator()(const std::string& a, const std::string& b) const {
  return ::strverscmp(a.c_str(), b.c_str()) < 0;
}

bool ResultOrder::operator()(const GameResult& a, const GameResult& b) const {
  const auto* word = std::get_if<std::string>(&a);
  const auto* other_word = std::get_if<std::string>(&b);
  if (word != nullptr && other_word != nullptr) return (*this)(*word, *other_word);
  if (word != nullptr || other_word != nullptr) return other_word != nullptr;
  return a.index() == b.index() ? a < b : number_of(a) < number_of(b);
}

bool ResultOrder::operator()(const Pair& a, const Pair& b) const {
  if ((*this)(a.first, b.first)) return true;
  return !(*this)(b.first, a.first) && (*this)(a.second, b.second);
}

}  // namespace dicesim
