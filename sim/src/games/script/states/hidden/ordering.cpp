// Items are sorted by a hash of what they hold. A token has no value to hash, so it gets a colour
// from the places where it lies, as in one round of colour refinement (Weisfeiler and Leman, 1968).

#include "games/script/states/hidden/ordering.hpp"

#include <algorithm>

#include "games/script/states/hidden/inspector.hpp"
#include "games/script/vm/classes.hpp"

namespace dicesim::script::hidden {
namespace {

constexpr int kDeepestKey = 3;

std::size_t index_of_secret(Value secret) { return static_cast<std::size_t>(secret.number); }

// Whether a pile may count two cards as one. An object must then be nowhere else.
bool are_twins(Secrets& secrets, Value a, Value b) {
  const auto is_own = [](Value card) {
    return card.is_object() && !card.object->frozen && !card.is(Type::text) &&
           !card.is(Type::tuple);
  };
  if (!is_own(a) && !is_own(b)) return look_alike(secrets, a, b);
  return is_own(a) && is_own(b) && a.type == b.type && a.object->id == 1 && b.object->id == 1 &&
         a.object->of_class == b.object->of_class && a.object->mark == b.object->mark &&
         std::ranges::equal(a.items(), b.items(), [&](Value left, Value right) {
           return look_alike(secrets, left, right);
         });
}

}  // namespace

void Orderer::begin() {
  containers_.clear();
  cursors_.clear();
  colours_.assign(secrets_.domains.empty() ? 0 : secrets_.all.size(), 0);
  references_.assign(secrets_.piles.size() < 2 ? 0 : secrets_.all.size(), 0);
  tokens_met_ = 0;
}

void Orderer::add_secret(Value secret, bool is_loose) {
  const std::size_t index = index_of_secret(secret);
  if (index < references_.size()) ++references_[index];
  if (!is_loose && secrets_.as<Token>(secret) != nullptr)
    colours_[index] += blended(0, ++tokens_met_);
}

void Orderer::add_cursor(Value container, std::int64_t passed) {
  const Value held = container.is_view() ? container.items()[0] : container;
  cursors_.emplace_back(held.object, static_cast<std::size_t>(passed));
}

Orderer::Key Orderer::key_of(Value value, int depth) const {
  const auto bits = static_cast<std::uint64_t>(value.number);
  const auto type = static_cast<std::uint64_t>(value.type);
  if (value.type < Type::hidden) return {blended(type, bits), 0};
  if (value.is(Type::hidden)) {
    if (secrets_.as<Token>(value) != nullptr)
      return {blended(type, colours_[bits]), blended(0, bits)};
    const Beyond* beyond = secrets_.as<Beyond>(value);
    const Unread* unread = secrets_.as<Unread>(value);
    const std::uint64_t detail =
        beyond != nullptr   ? blended(beyond->blame.bits(), static_cast<std::uint64_t>(beyond->end))
        : unread != nullptr ? unread->blame.bits()
                            : 0;
    return {blended(secrets_[value].index() + 100, detail), 0};
  }
  const Object& object = *value.object;
  if (object.frozen && !value.is(Type::text) && !value.is(Type::tuple))
    return {blended(type, object.id), 0};
  Key key{blended(type, object.of_class != nullptr ? object.of_class->number : 0), 0};
  if (depth == kDeepestKey) return key;
  secrets_.machine.heap().spend(object.items.size());
  const bool has_order = object.mark == 0 && !value.is_set();
  for (const Value item : object.items) {
    const Key part = key_of(item, depth + 1);
    key = {has_order ? blended(key.first, part.first) : key.first + part.first,
           key.second + part.second};
  }
  return key;
}

void Orderer::sort(const Container& container) {
  std::vector<Value>& items = container.object->items;
  const std::size_t stride = container.has_pairs ? 2 : 1;
  entries_.clear();
  for (std::size_t at = 0; at < items.size(); at += stride) {
    entries_.push_back({key_of(items[at]), items[at], items[at + stride - 1]});
  }
  const auto sort_part = [&](std::size_t first, std::size_t end) {
    std::ranges::sort(std::span(entries_).subspan(first, end - first), {}, &Entry::key);
  };
  std::size_t first = 0;
  for (const auto& [looped, passed] : cursors_) {
    if (looped == container.object && passed <= entries_.size())
      sort_part(std::exchange(first, passed), passed);
  }
  sort_part(first, entries_.size());
  for (std::size_t at = 0; at < entries_.size(); ++at) {
    items[stride * at + stride - 1] = entries_[at].second;
    items[stride * at] = entries_[at].first;
  }
}

// When all that is left of a deck is shuffled into another, the first is no longer needed.
void Orderer::unpack_piles_in(Object& pile) {
  for (std::uint32_t inner = 0; inner < secrets_.piles.size() && !references_.empty(); ++inner) {
    const Pile& other = secrets_.piles[inner];
    if (other.is_die() || other.cards.object == &pile) continue;
    std::vector<Value> kept;
    std::int64_t missing = 0;
    for (auto entry = pile.items.begin(); entry != pile.items.end(); entry += 2) {
      const Card* card = secrets_.as<Card>(entry[0]);
      if (card != nullptr && card->pile == inner && entry[1].number == 1 &&
          references_[index_of_secret(entry[0])] == 1) {
        --missing;
      } else {
        kept.insert(kept.end(), entry, entry + 2);
      }
    }
    if (missing == 0) continue;
    for (std::size_t at = 1; at < other.cards.items().size(); at += 2)
      missing += other.cards.items()[at].number;
    if (missing != 0) continue;
    kept.insert(kept.end(), other.cards.items().begin(), other.cards.items().end());
    pile.items = std::move(kept);
  }
}

void Orderer::merge_twins(Container& container) {
  std::vector<Value>& items = container.object->items;
  if (!container.is_pile) {
    container.length = items.size();
    const auto twins =
        std::ranges::unique(items, [&](Value a, Value b) { return look_alike(secrets_, a, b); });
    items.erase(twins.begin(), twins.end());
    return;
  }
  std::size_t kept = 0;
  for (std::size_t at = 0; at < items.size(); at += 2) {
    if (kept > 0 && are_twins(secrets_, items[kept - 2], items[at])) {
      items[kept - 1].number += items[at + 1].number;
    } else {
      items[kept++] = items[at];
      items[kept++] = items[at + 1];
    }
  }
  items.resize(kept);
}

void Orderer::colour_tokens_in(Value value, std::uint64_t colour, int depth) {
  if (secrets_.as<Token>(value) != nullptr) next_colours_[index_of_secret(value)] += colour;
  if (!value.is_object() || value.object->frozen || value.is(Type::text) || depth == kDeepestKey)
    return;
  for (const Value item : value.items()) colour_tokens_in(item, colour, depth + 1);
}

void Orderer::put_in_order() {
  std::ranges::sort(cursors_, {}, &std::pair<const Object*, std::size_t>::second);
  for (Container& container : containers_) {
    if (container.is_pile) unpack_piles_in(*container.object);
    sort(container);
    if (container.is_pile || Blame(container.object->mark).claim() == Claim::set_like)
      merge_twins(container);
  }
  if (!colours_.empty()) {
    next_colours_ = colours_;
    for (std::size_t number = 0; number < containers_.size(); ++number) {
      const std::vector<Value>& items = containers_[number].object->items;
      const std::size_t stride = containers_[number].has_pairs ? 2 : 1;
      const auto cursor = std::ranges::find(cursors_, containers_[number].object,
                                            &std::pair<const Object*, std::size_t>::first);
      for (std::size_t at = 0; at < items.size(); at += stride) {
        const bool is_passed = cursor != cursors_.end() && at / stride < cursor->second;
        const std::uint64_t colour =
            blended(blended(2 * number + (is_passed ? 1 : 0), key_of(items[at]).first),
                    key_of(items[at + stride - 1]).first);
        for (std::size_t part = 0; part < stride; ++part)
          colour_tokens_in(items[at + part], colour + part);
      }
    }
    colours_.swap(next_colours_);
    for (const Container& container : containers_) sort(container);
  }
  for (const Container& container : containers_) {
    std::vector<Value>& items = container.object->items;
    if (container.length > items.size()) items.resize(container.length, Value(items.back()));
  }
}

}  // namespace dicesim::script::hidden
