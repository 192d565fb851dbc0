// Puts whatever has no order into one, so that equal multisets are equal states: sets, scrambled
// lists and dicts, and piles of cards. Any order is right. A poor one only leaves two states for
// one.
#pragma once

#include "games/script/states/hidden/secrets.hpp"

namespace dicesim::script::hidden {

class Orderer {
 public:
  explicit Orderer(Secrets& secrets) : secrets_(secrets) {}

  // A walk over the game tells it what there is, and leaves in each object's `id` how often it met
  // it.
  void begin();
  void add_container(Object& container) {
    containers_.push_back({&container, container.type == Type::dict});
  }
  void add_pile(Object& pile) { containers_.push_back({&pile, true, true}); }
  /// `is_loose` if it lies within something that has no order.
  void add_secret(Value secret, bool is_loose);
  /// A loop has passed so many of a container's items, which must stay before the others.
  void add_cursor(Value container, std::int64_t passed);

  void put_in_order();

 private:
  struct Container {
    Object* object = nullptr;
    bool has_pairs = false, is_pile = false;
    std::size_t length = 0;  // of one that is like a set
  };
  // The second part tells apart only tokens that nothing else does.
  using Key = std::pair<std::uint64_t, std::uint64_t>;
  struct Entry {
    Key key;
    Value first, second;
  };

  [[nodiscard]] Key key_of(Value value, int depth = 0) const;
  void sort(const Container& container);
  void unpack_piles_in(Object& pile);
  void merge_twins(Container& container);
  void colour_tokens_in(Value value, std::uint64_t colour, int depth = 0);

  Secrets& secrets_;
  std::vector<Container> containers_;
  std::vector<std::pair<const Object*, std::size_t>> cursors_;
  std::vector<std::uint64_t> colours_, next_colours_;  // of each token: where it is met
  std::vector<int> references_;                        // to each card
  std::uint64_t tokens_met_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace dicesim::script::hidden
