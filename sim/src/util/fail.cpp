#include "util/fail.hpp"

namespace dicesim {

// A user's text may hold any mark, so the slots are where two drafts with different marks differ.
Message wording::finish(Draft& draft, fmt::string_view format, fmt::format_args arguments) {
  std::string words = fmt::vformat(format, arguments);
  const std::vector<Message> slots = std::move(draft.slots);
  if (slots.empty()) return words;
  draft = {.mark = 1, .slots = {}};
  const std::string other = fmt::vformat(format, arguments);
  Message message;
  std::size_t taken = 0;
  auto slot = slots.begin();
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at] == other[at]) continue;
    message += words.substr(taken, at - taken);
    message += *slot++;
    taken = at + 1;
  }
  return message += words.substr(taken);
}

void refuse_and_advise(Message text, Message advice) {
  throw InputError(Diagnostic{.text = std::move(text), .advice = std::move(advice)});
}

void fail_and_advise(Message text, Message advice) {
  throw RunError(Diagnostic{.text = std::move(text), .advice = std::move(advice)});
}

}  // namespace dicesim
