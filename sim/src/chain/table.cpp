// Lays an automaton out as table.hpp describes. Classes of bytes are RE2's idea: the kernel sorts
// bytes into classes without knowing any game's state, so a step is one gather however many kinds
// of die there are. A rejected byte is an entry that leads back to its own row, and adds nothing.

#include "chain/table.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <set>

#include "chain/wide_dice.hpp"
#include "random/layout.hpp"
#include "stats/wide.hpp"

namespace dicesim::chain {
namespace {

/// A table of pairs pays while its busy rows stay in the second-level cache.
constexpr std::uint64_t kMostPairEntries = 1U << 18U;
/// Over all of its words, a table may take 128 MB.
constexpr std::uint64_t kMostTableWords = 1U << 25U;
constexpr unsigned kFieldBits = 12;
constexpr std::uint64_t kBlockBytes = kBlockBits / 8;
/// The bits by which a sum of a block's steps can outgrow one step.
constexpr unsigned kCarryBits = 4;

Wide magnitude(std::int64_t amount) { return amount < 0 ? -Wide{amount} : amount; }

// The part of an amount that goes in the field with this scale. It has the amount's sign.
std::int32_t digit_of(std::int64_t amount, unsigned scale) {
  const auto digit = static_cast<std::int32_t>((magnitude(amount) >> scale) % (1 << kFieldBits));
  return amount < 0 ? -digit : digit;
}

class TableWriter {
 public:
  explicit TableWriter(const Automaton& automaton) : automaton_(automaton) {}

  std::optional<Table> write(Layout best) {
    choose_layout(best);
    if (!place_rows()) return std::nullopt;
    choose_fields();
    if (table_.safe_blocks == 0 || entries_ * words_ > kMostTableWords) return std::nullopt;
    table_.words.assign(words_, std::vector<std::uint32_t>(entries_));
    for (const Node sink : {kEnd, kLost}) write_row(sink);
    for (Node state = 0; state < automaton_.states(); ++state) write_row(state);
    table_.replay_row = row_of(kLost);
    table_.start_row = row_of(automaton_.start.to);
    for (const Amounts amounts : automaton_.amounts) {
      table_.start_amounts.push_back(amounts[automaton_.start.label]);
    }
    return std::move(table_);
  }

 private:
  void choose_layout(Layout best) {
    std::set<std::uint64_t> dice;
    for (Node state = 0; state < automaton_.states(); ++state) dice.insert(automaton_.sides(state));
    table_.layout = Layout::faces;
    if (best == Layout::faces || (!dice.empty() && unit_bits(*dice.rbegin()) > 8)) return;
    find_classes(dice);
    const std::uint64_t entries = (std::uint64_t{automaton_.states()} + 2) * table_.classes;
    if (entries > kMostTableWords / 4) return;
    const bool pairs_fit = entries * table_.classes <= kMostPairEntries;
    table_.layout = best == Layout::byte_pairs && pairs_fit ? Layout::byte_pairs : Layout::bytes;
  }

  void find_classes(const std::set<std::uint64_t>& dice) {
    if (dice.size() == 1 && *dice.begin() < 256) {
      const std::uint64_t sides = *dice.begin();
      table_.only_die = sides;
      table_.classes = static_cast<std::uint32_t>(sides + 1);
      for (std::uint64_t face = 0; face <= sides; ++face) faces_of_classes_[sides].push_back(face);
      return;
    }
    // On a d256 a byte is a face, and a run of faces that no state tells apart counts as its first.
    std::array<bool, 256> begins_run{true};
    for (Node state = 0; state < automaton_.states(); ++state) {
      if (automaton_.sides(state) != begins_run.size()) continue;
      for (const Edge& edge : automaton_.from(state))
        begins_run[edge.last_face % begins_run.size()] = true;
    }
    std::map<std::vector<std::uint64_t>, std::size_t> classes;
    for (std::size_t byte = 0, run = 0; byte < table_.class_of_byte.size(); ++byte) {
      if (begins_run[byte]) run = byte;
      std::vector<std::uint64_t> faces;
      for (const std::uint64_t sides : dice)
        faces.push_back(
            face_of(sides == begins_run.size() ? run : byte, sides, 8, reject_below(sides)));
      const auto [found, is_new] = classes.emplace(faces, classes.size());
      table_.class_of_byte[byte] = static_cast<std::uint8_t>(found->second);
      if (!is_new) continue;
      auto face = faces.begin();
      for (const std::uint64_t sides : dice) faces_of_classes_[sides].push_back(*face++);
    }
    table_.classes = static_cast<std::uint32_t>(classes.size());
  }

  [[nodiscard]] std::uint64_t sides_of(Node state) const {
    return is_node(state) ? automaton_.sides(state) : 1;
  }

  // The two sinks come first, so that a game is over if its row is at most the replay row.
  static std::size_t place_of(Node state) { return is_node(state) ? state + 2 : kEnd - state; }
  [[nodiscard]] std::uint32_t row_of(Node state) const { return rows_[place_of(state)]; }

  bool place_rows() {
    for (std::size_t place = 0; place < std::size_t{automaton_.states()} + 2; ++place) {
      rows_.push_back(static_cast<std::uint32_t>(entries_));
      const std::uint64_t sides = sides_of(place < 2 ? kEnd : static_cast<Node>(place - 2));
      if (table_.layout == Layout::faces) {
        entries_ += Table::kDieEntries + 1 + std::min(sides, kMostTableWords);
      } else {
        entries_ +=
            std::uint64_t{table_.classes} * (table_.layout == Layout::bytes ? 1 : table_.classes);
      }
      if (entries_ > kMostTableWords) return false;
    }
    table_.row_bits = static_cast<unsigned>(std::bit_width(entries_));
    return true;
  }

  void choose_fields() {
    // For each label: whether it is on an edge at all, and whether on one that a game can take
    // twice.
    std::vector<bool> is_used(automaton_.amounts[0].size());
    std::vector<bool> repeats(is_used.size());
    for (const Edge& edge : automaton_.edges) {
      is_used[edge.label] = true;
      if (is_node(edge.to)) repeats[edge.label] = true;
    }
    table_.safe_blocks = kBlocksPerStream - 1;
    for (std::size_t result = 0; result < automaton_.amounts.size(); ++result) {
      const Amounts amounts = automaton_.amounts[result];
      Wide once = 0;
      Wide repeated = 0;
      for (std::size_t label = 0; label < amounts.size(); ++label) {
        Wide& largest = repeats[label] ? repeated : once;
        if (is_used[label]) largest = std::max(largest, magnitude(amounts[label]));
      }
      limit_blocks(std::numeric_limits<std::int64_t>::max() - once -
                       magnitude(amounts[automaton_.start.label]),
                   repeated);
      for (unsigned scale = 0; scale < 64; scale += kFieldBits) add_field(result, scale, is_used);
    }
  }

  void limit_blocks(Wide room, Wide per_byte) {
    if (room < 0) table_.safe_blocks = 0;
    if (room < 0 || per_byte == 0) return;
    table_.safe_blocks = static_cast<std::uint64_t>(
        std::min<Wide>(table_.safe_blocks, room / (per_byte * kBlockBytes)));
  }

  void add_field(std::size_t result, unsigned scale, const std::vector<bool>& is_used) {
    std::int32_t lowest = 0;
    std::int32_t highest = 0;
    for (std::size_t label = 0; label < is_used.size(); ++label) {
      const std::int32_t digit =
          is_used[label] ? digit_of(automaton_.amounts[result][label], scale) : 0;
      lowest = std::min(lowest, digit);
      highest = std::max(highest, digit);
    }
    if (lowest == highest) return;
    limit_blocks(std::numeric_limits<std::int32_t>::max(), std::max(highest, -lowest));
    const std::int32_t bytes = table_.layout == Layout::byte_pairs ? 2 : 1;
    const auto bits = static_cast<unsigned>(
        std::bit_width(static_cast<std::uint32_t>(bytes * (highest - lowest))));
    // Word 0 is shifted down before it is summed, so its last field carries into the row's room.
    if (next_shift_ + bits + std::max(kCarryBits, words_ == 1 ? table_.row_bits : 0) > 32) {
      ++words_;
      next_shift_ = 0;
    }
    table_.fields.push_back(
        {result, scale, words_ - 1, next_shift_, bits + kCarryBits, bytes * lowest});
    next_shift_ += bits + kCarryBits;
  }

  // Face 0 is a rejected unit.
  [[nodiscard]] Edge edge_of(Node state, std::uint64_t face) const {
    if (!is_node(state) || face == 0) return {.to = state};
    return *std::ranges::lower_bound(automaton_.from(state), face, {}, &Edge::last_face);
  }

  [[nodiscard]] Edge edge_of_class(Node state, std::uint32_t byte_class) const {
    return edge_of(state, is_node(state) ? faces_of_classes_.at(sides_of(state))[byte_class] : 0);
  }

  void write_row(Node state) {
    const std::uint32_t row = row_of(state);
    if (table_.layout == Layout::faces) {
      const std::uint64_t sides = sides_of(state);
      table_.words[0][row] = low_word(sides);
      table_.words[0][row + 1] = low_word(reject_below(sides) << (32 - unit_bits(sides)));
      for (std::uint32_t face = 0; face <= sides; ++face) {
        write_entry(row + Table::kDieEntries + face, edge_of(state, face), 0);
      }
      return;
    }
    for (std::uint32_t first = 0; first < table_.classes; ++first) {
      const Edge edge = edge_of_class(state, first);
      if (table_.layout == Layout::bytes) {
        write_entry(row + first, edge, 0);
        continue;
      }
      for (std::uint32_t second = 0; second < table_.classes; ++second) {
        write_entry(row + first + table_.classes * second, edge_of_class(edge.to, second),
                    edge.label);
      }
    }
  }

  void write_entry(std::uint32_t entry, const Edge& edge, std::uint32_t earlier_label) {
    table_.words[0][entry] = row_of(edge.to);
    for (const Field& field : table_.fields) {
      const Amounts amounts = automaton_.amounts[field.result];
      const std::int32_t value = digit_of(amounts[edge.label], field.scale) +
                                 digit_of(amounts[earlier_label], field.scale) - field.lowest;
      table_.words[field.word][entry] |= static_cast<std::uint32_t>(value)
                                         << (field.shift + (field.word == 0 ? table_.row_bits : 0));
    }
  }

  const Automaton& automaton_;
  Table table_;
  std::map<std::uint64_t, std::vector<std::uint64_t>> faces_of_classes_;  // for each kind of die
  std::vector<std::uint32_t> rows_;
  std::uint64_t entries_ = 0;
  std::size_t words_ = 1;
  unsigned next_shift_ = 0;
};

}  // namespace

std::optional<Table> lay_out(const Automaton& automaton, Layout layout) {
  constexpr std::size_t kMostSpelledStates = 1U << 20U;
  for (Node state = 0; state < automaton.states(); ++state) {
    if (!is_spelled_in_bytes(automaton.sides(state))) continue;
    const std::optional<Automaton> spelled = with_wide_dice_in_bytes(automaton, kMostSpelledStates);
    return spelled ? TableWriter(*spelled).write(layout) : std::nullopt;
  }
  return TableWriter(automaton).write(layout);
}

}  // namespace dicesim::chain
