#include "games/script/entry/decks.hpp"

#include <array>

#include "games/script/entry/nodes.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

// How far a deck is followed into the functions that it is passed to.
constexpr int kDeepestCalls = 4;

constexpr std::array kReadingForms{Syntax::index,      Syntax::for_,   Syntax::clause,
                                   Syntax::comparison, Syntax::binary, Syntax::augmented,
                                   Syntax::starred,    Syntax::field};

// The def of a call by a plain name, or null.
const Node* function_called(const Node& call, const Outline& outline) {
  const Node* def = outline.def_named(name_called(call));
  return def != nullptr && call[0].is(Syntax::name) && !outline.is_method(*def) ? def : nullptr;
}

const Node* first_shuffled(const Node& statement, const Outline& outline, int depth) {
  const bool is_simple = statement.is(Syntax::expression) || statement.is(Syntax::assign);
  if (!is_simple || !statement.children.back().is(Syntax::call) || depth == kDeepestCalls)
    return nullptr;
  const Node& call = statement.children.back();
  const Node* def = function_called(call, outline);
  if (def == nullptr)
    return name_called(call) == "shuffle" && call.size() == 2 ? &call[1] : nullptr;
  for (std::size_t at = 1; at < call.size() && at <= (*def)[0].size(); ++at) {
    if (!call[at].is(Syntax::name)) continue;
    const auto uses_it = [&](const Node& one) { return mentions(one, call[at].word); };
    const std::string_view parameter = (*def)[0][at - 1].word;
    const auto first = std::ranges::find_if(
        (*def)[1].children, [&](const Node& one) { return mentions(one, parameter); });
    if (first == (*def)[1].children.end() || std::ranges::count_if(call.children, uses_it) > 1)
      continue;
    const Node* inner = first_shuffled(*first, outline, depth + 1);
    if (inner != nullptr && inner->is(Syntax::name) && inner->word == parameter) return &call[at];
  }
  return nullptr;
}

struct DeckReader {
  const Outline& outline;
  bool may_change;
  std::set<const Node*> followed{};  // parameters

  bool reads(const Node& code, const Node& deck, int depth) {
    const auto is_deck = [&](const Node& part) {
      return part.kind == deck.kind && part.word == deck.word;
    };
    for (const Node& target : targets_of(code)) {
      if (!may_change && any_part(target, is_deck)) return false;
    }
    for (std::size_t at = 0; at < code.size(); ++at) {
      if (at < targets_of(code).size() && code[at].is(Syntax::tuple)) continue;
      if (is_deck(code[at]) ? !reads_part(code, at, depth) : !reads(code[at], deck, depth))
        return false;
    }
    return true;
  }

  bool reads_part(const Node& whole, std::size_t at, int depth) {
    if (whole.is(Syntax::attribute))
      return may_change || is_among(whole.word, {"copy", "count", "index"});
    if (whole.is(Syntax::assign)) return at + 1 < whole.size();
    if (!whole.is(Syntax::call)) return std::ranges::count(kReadingForms, whole.kind) > 0;
    const Node* def = function_called(whole, outline);
    if (def == nullptr) {
      return is_among(
          name_called(whole),
          {"Counter", "choice", "copy", "deepcopy", "deque", "enumerate", "iter",   "join",
           "len",     "list",   "max",  "min",      "print", "reversed",  "sample", "set",
           "shuffle", "sorted", "str",  "sum",      "tuple", "zip"});
    }
    if (at == 0 || at > (*def)[0].size() || depth == kDeepestCalls) return false;
    const Node& parameter = (*def)[0][at - 1];
    return parameter.text.empty() && (!followed.insert(&parameter).second ||
                                      reads((*def)[1], name_node(parameter.word, 0), depth + 1));
  }
};

}  // namespace

const Node* shuffled_by(const Node& statement, const Outline& outline) {
  return first_shuffled(statement, outline, 0);
}

bool makes_no_alias(const Node& code, const Node& deck, const Outline& outline) {
  return DeckReader{outline, true}.reads(code, deck, 0);
}

bool only_reads(const Node& code, const Node& deck, const Outline& outline) {
  return DeckReader{outline, false}.reads(code, deck, 0);
}

}  // namespace dicesim::script
