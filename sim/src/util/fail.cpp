#include "util/fail.hpp"

namespace dicesim {

void wording::Draft::add(const Message& slot) {
  message += std::string(words.data() + taken, words.size() - taken);
  message += slot;
  taken = words.size();
}

Message wording::finish(Draft& draft, fmt::string_view format, fmt::format_args arguments) {
  fmt::vformat_to(fmt::appender(draft.words), format, arguments);
  draft.add({});
  return std::move(draft.message);
}

void refuse_and_advise(Message text, Message advice) {
  throw InputError(Diagnostic{.text = std::move(text), .advice = std::move(advice)});
}

void fail_and_advise(Message text, Message advice) {
  throw RunError(Diagnostic{.text = std::move(text), .advice = std::move(advice)});
}

}  // namespace dicesim
