#include "games/script/states/hidden/decks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "games/script/states/hidden/numbers.hpp"
#include "games/script/vm/attributes.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/text.hpp"

namespace dicesim::script::hidden {
namespace {

/// With fewer values, there is too little symmetry to gain from.
constexpr std::size_t kFewestTokens = 3;
constexpr std::size_t kMostOptionsCopied = 64;
constexpr std::size_t kMostPartsOfCard = 4;
constexpr int kDeepestComparison = 8;

bool can_be_token(Value value) { return value.is(Type::integer) || value.is(Type::text); }

bool is_named(const Guess& guess, const std::string& text) {
  return std::ranges::find(guess.named, text) != guess.named.end();
}

std::uint32_t domain_for(Secrets& secrets, Domain wanted) {
  const auto found = std::ranges::find_if(secrets.domains, [&](const Domain& domain) {
    return wanted.is_shared && domain.is_shared && domain.blame == wanted.blame;
  });
  const auto number = static_cast<std::uint32_t>(found - secrets.domains.begin());
  if (found == secrets.domains.end()) secrets.domains.push_back(wanted);
  return number;
}

std::vector<Value> tokens_of(Secrets& secrets, std::uint32_t domain) {
  std::vector<Value> tokens;
  for (std::int64_t at = 0; at < std::ssize(secrets.all); ++at) {
    const Value value = Value::of(Type::hidden, at);
    const Token* token = secrets.as<Token>(value);
    if (token != nullptr && token->domain == domain) tokens.push_back(value);
  }
  return tokens;
}

// Replaces the cards themselves, or one part of each.
void make_tokens(Secrets& secrets, std::span<Value> cards, std::optional<std::size_t> part) {
  const auto value_of = [&](Value& card) -> Value& { return part ? card.items()[*part] : card; };
  const Type type = value_of(cards[0]).type;
  std::map<std::string, std::size_t> counts;
  for (Value& card : cards) {
    if (!value_of(card).is(type) || !can_be_token(value_of(card))) return;
    ++counts[literal_text(value_of(card))];
  }
  if (counts.size() < kFewestTokens) return;
  std::uint64_t place = part.value_or(kMostPartsOfCard);
  bool is_even = !part;
  for (const auto& [text, count] : counts) {
    for (const char byte : text) place = blended(place, static_cast<std::uint8_t>(byte));
    place = blended(place, 0);
    is_even = is_even && count == counts.begin()->second;
  }
  const GuessId guess = secrets.guesses->at(blended(place, is_even ? 1 : 0), place);
  if (!(*secrets.guesses)[guess].holds(Claim::token)) return;
  const Blame blame = secrets.guesses->use(guess, Claim::token, Guesses::kSurelyOfUse);
  // If all values are equally common, any of them will do for a token that the game already holds.
  const std::uint32_t domain = domain_for(secrets, {blame, type, is_even});
  std::vector<Value> held = tokens_of(secrets, domain);
  std::map<std::string, Value> tokens;
  for (Value& card : cards) {
    if (value_of(card).is(Type::hidden)) continue;  // the same object has come before
    const std::string text = literal_text(value_of(card));
    if (is_named((*secrets.guesses)[guess], text)) continue;
    const auto [found, is_new] = tokens.try_emplace(text);
    if (is_new) found->second = held.empty() ? secrets.add(Token{domain}) : held.back();
    if (is_new && !held.empty()) held.pop_back();
    if (part && (card.object->frozen || card.is(Type::tuple))) {
      card = editable_copy(secrets, card, blame);
    }
    value_of(card) = found->second;
  }
}

void make_tokens(Secrets& secrets, std::span<Value> cards) {
  const Value first = cards[0];
  if (!first.is(Type::tuple) && !first.is(Type::instance)) {
    make_tokens(secrets, cards, std::nullopt);
    return;
  }
  const std::size_t parts = first.items().size();
  if (parts > kMostPartsOfCard || std::ranges::any_of(cards, [&](Value card) {
        return !card.is(first.type) || card.items().size() != parts || is_enum_member(card);
      })) {
    return;
  }
  for (std::size_t part = 0; part < parts; ++part) make_tokens(secrets, cards, part);
}

Value drawn_from(Secrets& secrets, std::vector<Value>& pile, std::uint64_t face) {
  auto entry = pile.begin();
  std::uint64_t last = 0;
  while ((last += static_cast<std::uint64_t>(entry[1].number)) < face) entry += 2;
  secrets.same_up_to = last;
  const Value card = entry[0];
  if (--entry[1].number == 0) {
    pile.erase(entry, entry + 2);
    return card;
  }
  // Objects that looked alike have been counted as one.
  const bool is_shared = card.is_object() && !card.object->frozen;
  return is_shared ? editable_copy(secrets, card, blame_of(card)) : card;
}

std::uint64_t cards_left(const Pile& pile) {
  if (pile.is_die()) return static_cast<std::uint64_t>(length_of(pile.cards));
  std::int64_t left = 0;
  for (std::size_t at = 1; at < pile.cards.items().size(); at += 2) {
    left += pile.cards.items()[at].number;
  }
  return static_cast<std::uint64_t>(left);
}

Value options_of(Heap& heap, const Pick& pick) {
  if (!pick.options.is(Type::unbound)) return pick.options;
  return make_range(heap, pick.first, pick.first + static_cast<std::int64_t>(pick.sides), 1);
}

bool comparable_within(Secrets& secrets, Value a, Value b, int depth) {
  if (secrets.as<Token>(a) == nullptr) std::swap(a, b);
  if (const Token* token = secrets.as<Token>(a)) {
    const Domain& domain = secrets.domains[token->domain];
    const Token* other = secrets.as<Token>(b);
    if (b.is(Type::none) || (other != nullptr && other->domain == token->domain)) return true;
    if (!can_be_token(b)) return secrets.refute(domain.blame);
    if (!b.is(domain.type)) return true;
    const std::string text = literal_text(b);
    if (is_named((*secrets.guesses)[domain.blame.guess()], text)) return true;
    secrets.guesses->name_value(domain.blame, text);
    return secrets.stop(Halt::refuted);
  }
  if (!a.is_object() || !b.is_object() || a.object == b.object || a.is(Type::text) ||
      b.is(Type::text) || (a.object->frozen && b.object->frozen)) {
    return true;
  }
  if (depth == kDeepestComparison) return secrets.refute(secrets.domains[0].blame);
  const bool is_by_place = a.is_list_or_tuple() || a.is(Type::instance);
  for (std::size_t left = 0; left < a.items().size(); ++left) {
    const std::size_t end = std::min(is_by_place ? left + 1 : b.items().size(), b.items().size());
    for (std::size_t right = is_by_place ? left : 0; right < end; ++right) {
      if (!comparable_within(secrets, a.items()[left], b.items()[right], depth + 1)) return false;
    }
  }
  return true;
}

}  // namespace

Value editable_copy(Secrets& secrets, Value value, Blame blame) {
  const Value copy = secrets.machine.heap().make(value.type, value.items());
  copy.object->of_class = value.object->of_class;
  copy.object->slots = value.object->slots;
  const bool loses_identity = value.object->frozen && !value.is(Type::tuple);
  copy.object->mark = loses_identity ? blame.bits() : value.object->mark;
  secrets.has_marks = secrets.has_marks || copy.object->mark != 0;
  return copy;
}

Value dealt_face_down(Secrets& secrets, std::span<const Value> cards, std::size_t count) {
  Heap& heap = secrets.machine.heap();
  std::vector<Value> faces(cards.begin(), cards.end());
  for (Value& card : faces) secrets.update(card);
  if (secrets.guesses != nullptr && !faces.empty()) make_tokens(secrets, faces);
  Object& pile = heap.make(Type::list);
  for (const Value card : faces) {
    heap.append(pile, card);
    heap.append(pile, Value::integer(1));
  }
  const Card card{static_cast<std::uint32_t>(secrets.piles.size())};
  secrets.piles.push_back({Value::of(pile)});
  Object& dealt = heap.make(Type::list);
  while (dealt.items.size() < count) heap.append(dealt, secrets.add(card));
  return Value::of(dealt);
}

bool turn_over(Secrets& secrets, Value& card) {
  const Card secret = *secrets.as<Card>(card);
  const Pile pile = secrets.piles[secret.pile];
  if (pile.is_die() && !secret.was_stored) return secrets.refute(pile.lazy);
  const std::optional<std::uint64_t> face = secrets.roll(cards_left(pile));
  secrets.wait.card = face ? Value{} : card;
  if (!face) return false;
  const Value index = Value::integer(static_cast<std::int64_t>(*face) - 1);
  const Value drawn = pile.is_die() ? get_item(secrets.machine.heap(), pile.cards, index)
                                    : drawn_from(secrets, pile.cards.items(), *face);
  secrets[card] = Known{drawn};
  secrets.update(card);
  return true;
}

std::optional<Value> with_whole_pile(Secrets& secrets, Value list) {
  if (!list.is(Type::list) || secrets.piles.empty() || list.object->frozen) return std::nullopt;
  std::vector<Value> items;
  std::set<std::int64_t> face_down;
  std::optional<std::uint32_t> number;
  for (Value& item : list.items()) {
    secrets.update(item);
    const Card* card = secrets.as<Card>(item);
    if (card == nullptr) {
      items.push_back(item);
    } else if (std::exchange(number, card->pile).value_or(card->pile) != card->pile ||
               !face_down.insert(item.number).second) {
      return std::nullopt;
    }
  }
  if (!number) return std::nullopt;
  const Pile& pile = secrets.piles[*number];
  if (pile.is_die() || cards_left(pile) != face_down.size()) return std::nullopt;
  for (auto entry = pile.cards.items().begin(); entry != pile.cards.items().end(); entry += 2) {
    // Counting would tell an object from its twin.
    if (entry[0].is_object() && !entry[0].is(Type::text) && !entry[0].is(Type::tuple)) {
      return std::nullopt;
    }
    items.insert(items.end(), static_cast<std::size_t>(entry[1].number), entry[0]);
  }
  const Value whole = secrets.machine.heap().make(Type::list, items);
  whole.object->mark = list.object->mark;
  return whole;
}

Pick pick_at(Machine& machine, std::int64_t sides) {
  const Frame& frame = machine.frames().back();
  const Function& function = *frame.function;
  const Instruction* roll = frame.at;
  const Value* r = machine.registers(frame);
  Pick pick{.options = {},
            .sides = static_cast<std::uint64_t>(sides),
            .target = roll->a,
            .next = roll + 1};
  const Instruction* in = pick.next;
  if ((in->op == Op::add_number || in->op == Op::subtract_number) && in->a == pick.target &&
      in->b == pick.target) {
    pick.first += in->op == Op::add_number ? in->n : -std::int64_t{in->n};
    in = ++pick.next;
  }
  // A guard for a special method may come before the index.
  const Attributes attributes(machine.heap(), *machine.program().classes,
                              machine.program().globals);
  while (in->op == Op::jump_is && in->b != pick.target && r[in->b].is_container() &&
         static_cast<Test>(in->detail) != Test::needs_method && in->jump > 0) {
    const bool passes = attributes.passes(static_cast<Test>(in->detail), r[in->b],
                                          static_cast<std::uint32_t>(in->n));
    in += passes == in->flag ? in->jump : 1;
  }
  if (in->op != Op::get_item || in->c != pick.target || in->b == pick.target || pick.first != 0 ||
      (in->a != pick.target && function.live.has(function.index_of(in) + 1, pick.target))) {
    return pick;
  }
  const Value options = r[in->b];
  const bool is_sequence =
      options.is_list_or_tuple() || options.is(Type::range) || options.is(Type::text);
  if (!is_sequence || options.object->mark != 0 || length_of(options) != sides) return pick;
  return {options, 0, pick.sides, in->a, in + 1};
}

GuessId token_guess_of(Secrets& secrets, const Pick& pick) {
  const Value options = pick.options;
  const bool is_listed = options.is_object() && !options.is(Type::range);
  if (pick.sides < kFewestTokens || (is_listed && !options.object->frozen) ||
      (options.is(Type::range) && options.items()[2].number != 1)) {
    return 0;
  }
  const std::int64_t first = options.is(Type::range) ? options.items()[0].number : pick.first;
  const std::uint64_t place = is_listed ? blended(0, options.object->id)
                                        : blended(pick.sides, static_cast<std::uint64_t>(first));
  const GuessId guess = secrets.guesses->at(place, place);
  if (!(*secrets.guesses)[guess].holds(Claim::token)) return 0;
  if (!is_listed) return guess;
  std::set<std::string> distinct;
  for (const Value item : options.items()) {
    if (!can_be_token(item) || !item.is(options.items()[0].type)) return 0;
    distinct.insert(literal_text(item));
  }
  return distinct.size() == pick.sides ? guess : 0;
}

// The first faces are the named values, the next are the tokens that the game holds, and all the
// others are one new token.
Value token_of_face(Secrets& secrets, const Pick& pick, GuessId guess, std::uint64_t face) {
  Heap& heap = secrets.machine.heap();
  const Value options = options_of(heap, pick);
  std::vector<Value> known;
  for (const std::string& text : (*secrets.guesses)[guess].named) {
    if (options.is(Type::range)) {
      const Value number = Value::integer(std::stoll(text));
      if (contains(heap, options, number)) known.push_back(number);
      continue;
    }
    for_each_item(heap, options, Order::forward, [&](Value item) {
      if (literal_text(item) == text) known.push_back(item);
    });
  }
  const Blame blame = secrets.guesses->use(guess, Claim::token, Guesses::kSurelyOfUse);
  const Type type = get_item(heap, options, Value::integer(0)).type;
  const std::uint32_t domain = domain_for(secrets, {blame, type, true});
  for (const Value token : tokens_of(secrets, domain)) known.push_back(token);
  if (face > known.size()) {
    secrets.same_up_to = pick.sides;
    return secrets.add(Token{domain});
  }
  const auto home_of = [&](std::uint64_t at) {
    const Token* token = secrets.as<Token>(known[at - 1]);
    return token != nullptr ? token->only_home : nullptr;
  };
  for (std::uint64_t& last = secrets.same_up_to = face;
       last < known.size() && home_of(face) != nullptr && home_of(last + 1) == home_of(face);) {
    ++last;
  }
  return known[face - 1];
}

Value lazy_die(Secrets& secrets, const Pick& pick, Blame blame) {
  Heap& heap = secrets.machine.heap();
  Value options = options_of(heap, pick);
  if (options.is_list_or_tuple() && !options.object->frozen) {
    const auto is_plain = [](Value item) {
      return item.is(Type::integer) || (item.is(Type::text) && item.object->frozen);
    };
    if (pick.sides > kMostOptionsCopied || !std::ranges::all_of(options.items(), is_plain))
      return {};
    options = heap.make(Type::tuple, options.items());
  }
  const auto same = std::ranges::find_if(secrets.piles, [&](const Pile& pile) {
    if (pile.lazy != blame) return false;
    if (options.object->frozen || pile.cards.object->frozen)
      return pile.cards.object == options.object;
    return equal(heap, pile.cards, options);
  });
  const Card card{static_cast<std::uint32_t>(same - secrets.piles.begin())};
  if (same == secrets.piles.end()) secrets.piles.push_back({options, blame});
  return secrets.add(card);
}

bool are_comparable(Secrets& secrets, Value a, Value b) {
  return secrets.domains.empty() || comparable_within(secrets, a, b, 0);
}

}  // namespace dicesim::script::hidden
