// An object that is made before the loop, and whose methods the trials call. A game has its own
// value of each attribute that it assigns, and faults if it reads that first. So a counter that the
// methods only add to is started at 0, and a deck that they only shuffle at a copy.

#include "games/script/entry/decks.hpp"
#include "games/script/entry/forms.hpp"
#include "games/script/entry/nodes.hpp"
#include "games/script/entry/trial_body.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

// Each costs a few passes over the code that the loop calls.
constexpr std::size_t kMostObjects = 10;

// Whether the code does nothing with the attribute but add to it or print it. It counts the former.
bool only_adds_to(const Node& code, std::string_view attribute, std::size_t& additions) {
  if (is_call_statement(code, "print")) return true;
  if (code.is(Syntax::augmented) || code.is(Syntax::assign)) {
    const std::optional<Score> score = as_score(code, "");
    if (score && score->kind == Score::Kind::add && score->place.is(Syntax::attribute) &&
        score->place.word == attribute) {
      ++additions;
      return only_adds_to(score->value, attribute, additions);
    }
  }
  return (!code.is(Syntax::attribute) || code.word != attribute) &&
         std::ranges::all_of(code.children, [&](const Node& part) {
           return only_adds_to(part, attribute, additions);
         });
}

// Those that the body calls or names, and those that Python calls by itself, such as properties.
std::set<const Node*> defs_that_may_run(const Node& body, const Outline& outline) {
  std::multimap<std::string_view, const Node*> waiting;
  std::vector<const Node*> pending{&body};
  for_each_node(outline.file(), [&](const Node& def) {
    if (!def.is(Syntax::def)) return;
    if (is_special_method(def.word)) return pending.push_back(&def);
    waiting.emplace(def.word, &def);
  });
  for (std::size_t done = 0; done < pending.size(); ++done) {
    for_each_node(*pending[done], [&](const Node& part) {
      if (!part.is(Syntax::name) && !part.is(Syntax::attribute)) return;
      const auto [first, end] = waiting.equal_range(part.word);
      for (auto def = first; def != end; ++def) pending.push_back(def->second);
      waiting.erase(first, end);
    });
  }
  return {pending.begin() + 1, pending.end()};
}

}  // namespace

void TrialBody::open_objects() {
  std::set<const Node*> called = defs_that_may_run(block_, outline_);
  std::erase_if(called, [](const Node* def) {
    return is_among(def->word, {"__init__", "__str__", "__repr__"});
  });
  const Node written = block_;
  std::vector<const Node*> code(called.begin(), called.end());
  code.push_back(&written);

  Names met;
  for_each_binder(written, [&](const Node& binder) { met.insert(binder.word); });
  std::size_t objects = 0;
  for (const Node& statement : written.children) {
    for (const NameUse& read : uses_of_statement(statement).reads) {
      if (!bound_before_.contains(read.name) || objects == kMostObjects ||
          !met.insert(read.name).second)
        continue;
      const Node* made = last_value_of(with_aliases(read.name).back(), game_.tree.children);
      const Node* initialiser = made != nullptr ? outline_.def_named(name_called(*made)) : nullptr;
      if (initialiser == nullptr || initialiser->word != "__init__") continue;
      ++objects;
      take_counters(name_node(read.name, read.at), *initialiser, code);
      copy_deck_of(name_node(read.name, read.at), statement, code);
    }
  }
}

void TrialBody::take_counters(const Node& object, const Node& initialiser,
                              const std::vector<const Node*>& code) {
  for (const Node& key : counters_of(initialiser, outline_).keys) {
    std::size_t additions = 0, in_the_body = 0;
    const bool is_counter = std::ranges::all_of(code, [&](const Node* one) {
      return only_adds_to(*one, key.word, one == code.back() ? in_the_body : additions);
    });
    if (!is_counter || additions == 0) continue;
    const Node counter = member_of(object, key);
    block_.children.insert(block_.children.begin(),
                           assign_node(counter, {Syntax::integer, key.at, "0"}));
    results_.emplace_back(text_of_place(counter), counter);
  }
}

// `statement` is the first to use the object: `deck.shuffle()`, or `shuffle(deck.cards)`.
void TrialBody::copy_deck_of(const Node& object, const Node& statement,
                             const std::vector<const Node*>& code) {
  if (!statement.is(Syntax::expression) || !statement[0].is(Syntax::call)) return;
  const Node& callee = statement[0][0];
  const Node* method = callee.is(Syntax::attribute) && same_expression(callee[0], object)
                           ? outline_.def_named(callee.word)
                           : nullptr;
  if (method != nullptr && ((*method)[0].size() == 0 || (*method)[1].size() == 0)) return;
  const Node& first =
      method == nullptr
          ? statement
          : (*method)[1]
                .children[docstring_of((*method)[1]) != nullptr && (*method)[1].size() > 1 ? 1 : 0];
  const Node* deck = shuffled_by(first, outline_);
  const std::string_view owner = method != nullptr ? (*method)[0][0].word : object.word;
  if (deck == nullptr || !deck->is(Syntax::attribute) ||
      !same_expression((*deck)[0], name_node(owner, 0)))
    return;
  if (!makes_no_alias(whole_, *deck, outline_) || !std::ranges::all_of(code, [&](const Node* one) {
        return only_reads(*one, *deck, outline_);
      }))
    return;
  const Node cards = member_of(object, name_node(deck->word, object.at));
  block_.children.insert(block_.children.begin(), assign_node(cards, copy_at_the_start(cards)));
}

}  // namespace dicesim::script
