// The outside variables that a trial changes: each must start every trial in the same way.

#include <fmt/format.h>

#include "games/script/entry/decks.hpp"
#include "games/script/entry/nodes.hpp"
#include "games/script/entry/trial_body.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

// How far a list is followed back through other names for it.
constexpr std::size_t kMostAliases = 20;
// Bounds the work of looking for where each is reset.
constexpr std::size_t kMostRenewed = 200;

bool clears(const Node& statement, std::string_view name) {
  return is_call_statement(statement, "clear") &&
         text_of_place(statement[0][0]) == fmt::format("{}.clear", name);
}

bool is_empty_collection(const Node& value) {
  return value.is(Syntax::call)
             ? value.size() == 1 &&
                   is_among(name_called(value), {"list", "dict", "set", "Counter", "deque"})
             : (value.is(Syntax::list) || value.is(Syntax::dict)) && value.size() == 0;
}

// Whether the last that the block does with the variable, on every path, is to put back `start`.
bool ends_with_reset(const Node& block, std::string_view name, const Node& start) {
  const auto last = std::find_if(block.children.rbegin(), block.children.rend(),
                                 [&](const Node& one) { return mentions(one, name); });
  if (last == block.children.rend()) return false;
  if (last->is(Syntax::if_)) {
    return std::ranges::all_of(last->children, [&](const Node& part) {
      return !part.is(Syntax::block) || ends_with_reset(part, name, start);
    });
  }
  return (clears(*last, name) && is_empty_collection(start)) ||
         std::ranges::any_of(assigned_values(*last), [&](const auto& pair) {
           return pair.first->word == name && same_expression(*pair.second, start);
         });
}

}  // namespace

// A name, and those that it was set from.
std::vector<std::string_view> TrialBody::with_aliases(std::string_view name) const {
  std::vector<std::string_view> names{name};
  for (const Node* value = last_value_of(name, game_.tree.children);
       value != nullptr && names.size() < kMostAliases;
       value = last_value_of(names.back(), game_.tree.children)) {
    const bool is_copy = value->is(Syntax::index) && (*value)[1].is(Syntax::slice);
    if (root_of(*value) == nullptr || is_copy) break;
    names.push_back(root_of(*value)->word);
  }
  return names;
}

// A variable that is put back at the end of each trial may as well be set at the start.
void TrialBody::start_afresh() {
  std::vector<Node> starts;
  Names met;
  const bool runs_to_the_end = find_jump(block_, "continue") == nullptr;
  for (std::size_t place = 0; place < block_.size(); ++place) {
    const Node& statement = block_[place];
    copy_if_shuffled(statement, place, starts);
    for (const NameUse& read : uses_of_statement(statement).reads) {
      if (!bound_before_.contains(read.name) || met.size() > kMostRenewed ||
          !met.insert(read.name).second)
        continue;
      const Node* start = last_value_of(read.name, game_.tree.children);
      if (start == nullptr || start->word == kUnknownValue) continue;
      const bool is_cleared = clears(statement, read.name) && root_of(*start) == nullptr;
      if (!is_cleared && !(runs_to_the_end && ends_with_reset(block_, read.name, *start))) continue;
      starts.push_back(assign_node(name_node(read.name, read.at), *start));
      renewed_.insert(read.name);
      if (!is_literal(*start)) game_.own_containers.insert(read.name);
    }
    for (const auto& pair : assigned_values(statement)) met.insert(pair.first->word);
  }
  block_.children.insert(block_.children.begin(), starts.begin(), starts.end());
}

// A shuffle forgets the order that the last trial left, so each game may shuffle a copy.
void TrialBody::copy_if_shuffled(const Node& statement, std::size_t place,
                                 std::vector<Node>& starts) {
  const Node* shuffled = shuffled_by(statement, outline_);
  if (shuffled == nullptr || !shuffled->is(Syntax::name) ||
      !bound_before_.contains(shuffled->word) || starts.size() > kMostRenewed)
    return;
  const Node& deck = *shuffled;
  const auto earlier = std::span(block_.children).first(place);
  if (std::ranges::any_of(earlier, [&](const Node& one) { return mentions(one, deck.word); }))
    return;
  if (!only_reads(block_, deck, outline_)) refuse_reading(deck.word, deck.at);
  const std::vector<std::string_view> names = with_aliases(deck.word);
  for (const Node& before : game_.tree.children) {
    if (before.is(Syntax::def) || before.is(Syntax::class_)) continue;
    const auto passed = assigned_values(before);
    const bool hands_it_on = passed.size() == 1 && passed[0].second->is(Syntax::name) &&
                             std::ranges::count(names, passed[0].first->word) > 0;
    for (const std::string_view name : names) {
      if (!hands_it_on && !makes_no_alias(before, name_node(name, 0), outline_))
        refuse_reading(deck.word, deck.at);
    }
  }
  starts.push_back(assign_node(deck, copy_at_the_start(deck)));
  renewed_.insert(deck.word);
  game_.own_names.insert(names.begin(), names.end());
}

// An expression for a copy of the deck, as it was before the loop.
Node TrialBody::copy_at_the_start(const Node& deck) {
  const Node original =
      name_node(game_.keep(fmt::format("{} at the start", text_of_place(deck))), deck.at);
  game_.tree.children.push_back(assign_node(original, deck));
  return {Syntax::call, deck.at, "", {Node{Syntax::attribute, deck.at, "copy", {original}}}};
}

void TrialBody::refuse_carried_variables() {
  Names set_so_far;
  check_reads(block_, set_so_far);
  for (const NameUse& change : uses_of_body(def_node("", {}, block_.children, at_)).changes) {
    const auto is_module = [&](const Node& part) {
      return part.is(Syntax::alias) && part.word == change.name;
    };
    if (!change.through_attribute && outline_.def_named(change.method) == nullptr &&
        !any_part(game_.tree, is_module))
      refuse_reading(change.name, change.at);
  }
}

// Refuses a read that comes before every assignment in the trial. A print of that kind is dropped.
void TrialBody::check_simple_reads(Node& code, Names& set_so_far) {
  const auto note_set = [&](const Node& binder) { set_so_far.insert(binder.word); };
  for_each_node(code, [&](const Node& part) {
    if (part.is(Syntax::binding)) for_each_binder(part, note_set);
  });
  for (const NameUse& read : uses_of_statement(code).reads) {
    if (!bound_.contains(read.name) || set_so_far.contains(read.name)) continue;
    if (!is_call_statement(code, "print") || !is_inert(code)) refuse_reading(read.name, read.at);
    code = {Syntax::jump, code.at, "pass"};
    return;
  }
  for_each_binder(code, note_set);
}

void TrialBody::check_reads(Node& code, Names& set_so_far) {
  const auto note_set = [&](const Node& binder) { set_so_far.insert(binder.word); };
  const auto is_block = [](const Node& part) { return part.is(Syntax::block); };
  if (code.is(Syntax::block)) {
    for (Node& statement : code.children) check_reads(statement, set_so_far);
    return;
  }
  if (opens_scope(code) || std::ranges::none_of(code.children, is_block))
    return check_simple_reads(code, set_so_far);
  if (code.is(Syntax::for_)) {
    check_reads(code.children[1], set_so_far);
    for_each_target_name(code[0], note_set);
  }
  if (is_loop(code)) {  // one that is new to the program can only come from an earlier pass of this
    for_each_binder(code, [&](const Node& binder) {
      if (!bound_before_.contains(binder.word) && binder.word != index_) note_set(binder);
    });
  }
  Names after = set_so_far;
  for (Node& part : std::span(code.children).subspan(code.is(Syntax::for_) ? 2 : 0)) {
    Names in_branch = is_block(part) && code.is(Syntax::if_) ? set_so_far : Names();
    check_reads(part, is_block(part) && code.is(Syntax::if_) ? in_branch : set_so_far);
    after.merge(in_branch);
  }
  set_so_far.merge(after);
}

void nest_helpers(Node& block, const std::set<std::string_view>& variables,
                  const Outline& outline) {
  const std::set<const Node*> called = outline.defs_called_by(block);
  std::multimap<std::string_view, const Node*> readers;
  for (const Node& def : outline.file().children) {
    const auto is_computed = [](const Node& parameter) {
      return parameter[0].present() && !is_literal(parameter[0]);
    };
    if (!called.contains(&def) || outline.def_named(def.word) != &def ||
        variables.contains(def.word) || def[2].size() > 0 ||
        std::ranges::any_of(def[0].children, is_computed))
      continue;
    const NameUses uses = uses_of_body(def);
    for (const NameUse& read : uses.reads) readers.emplace(read.name, &def);
    for (const NameUse& read : uses.later_reads) readers.emplace(read.name, &def);
  }
  std::set<const Node*> nested;  // in the file's order, as they are in one vector
  for (std::vector<std::string_view> pending(variables.begin(), variables.end());
       !pending.empty();) {
    const auto [first, end] = readers.equal_range(pending.back());
    pending.pop_back();
    for (auto reader = first; reader != end; ++reader) {
      if (nested.insert(reader->second).second) pending.push_back(reader->second->word);
    }
  }
  std::vector<Node> lines;
  lines.reserve(nested.size());
  for (const Node* def : nested) lines.push_back(*def);
  block.children.insert(block.children.begin(), lines.begin(), lines.end());
}

}  // namespace dicesim::script
