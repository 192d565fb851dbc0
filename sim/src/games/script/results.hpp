// What a script's games return, and how a process carries that.
//
// A process's results are sums of whole amounts. That suits whole numbers, and the labels that the
// script lists, which are numbered: such a shape is plain. A float can't be summed in parts, and a
// computed label has no number. So in a coded shape only a game's last step has amounts, and each
// is a code: a place in a book of the results that have been met.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "dicesim/stats/outcome.hpp"
#include "games/script/vm/value.hpp"

namespace dicesim::script {

/// Threads may share it. Codes are given in the order in which they ask, so only the results that
/// they stand for may decide anything.
class Codebook {
 public:
  std::int64_t code_of(const GameResult& result);
  [[nodiscard]] GameResult at(std::int64_t code) const;
  /// By their codes.
  [[nodiscard]] std::vector<GameResult> all() const;

 private:
  mutable std::mutex mutex_;
  std::map<GameResult, std::int64_t> codes_;
  std::vector<const GameResult*> results_;
};

/// A process with a plain shape has met a result that only a coded one can carry.
struct NeedsCodes : std::exception {
  [[nodiscard]] const char* what() const noexcept override {
    return "a game returns a float or a computed label, where others don't";
  }
};

/// What a game returns if `given` has ended it.
inline bool is_set_aside(Value returned) { return returned.is(Type::unbound); }

/// One of the things that a game returns.
struct Member {
  std::string name;  ///< Its key, or its position from 1; empty if it is the only one.
  bool is_label = false;
  bool operator==(const Member&) const = default;
};

using MemberPair = std::pair<std::size_t, std::size_t>;

/// What every game must return.
struct Shape {
  Type type = Type::integer;  ///< Or a tuple, or a dict.
  std::vector<Member> members{Member{}};
  /// Whether it was seen. If no trial game ends, a single number is assumed.
  bool is_known = false;
  std::shared_ptr<Codebook> codes{};  ///< Null if it is plain.
  bool is_conditional = false;        ///< The script calls `given`.

  [[nodiscard]] bool is_coded() const { return codes != nullptr; }
  /// How many amounts a step of its process has. If it is conditional, the last is 1 where the game
  /// is set aside.
  [[nodiscard]] std::size_t results() const { return members.size() + (is_conditional ? 1 : 0); }
  bool operator==(const Shape&) const = default;
};

/// Reads what games return. A listed label is read as its number, and any other as its text.
class ResultReader {
 public:
  /// `word` is frozen, and outlives this.
  void list_label(Value word);
  /// Takes the shape of what a game has returned, or faults if it is no result.
  void set_shape(Value returned);
  void use_codes() { shape_.codes = std::make_shared<Codebook>(); }

  /// A float that grows in a `while` loop is sure to reach inf in some game, however rare. That is
  /// then a limit, as 64 bits are, and fails only a game that is played.
  void allow_overflow() { allows_overflow_ = true; }

  void make_conditional() { shape_.is_conditional = true; }

  /// At least one, so that a row of labels can be told by its rules.
  [[nodiscard]] const std::vector<std::string>& labels() const;
  [[nodiscard]] const Shape& shape() const { return shape_; }

  /// Writes a result for each member, or faults. Returns false for a game that was set aside.
  bool read(Value returned, std::span<GameResult> results) const;
  /// The same, as the amounts of a game's last step. It may throw NeedsCodes.
  bool read(Value returned, std::span<std::int64_t> amounts) const;

  /// With a listed label as its text.
  [[nodiscard]] GameResult shown(GameResult result, std::size_t member) const;
  [[nodiscard]] std::string text_of(const GameResult& result, std::size_t member) const;

 private:
  struct Key {
    Value value;  // unbound unless it lasts from game to game
    bool is_text = false;
  };

  template <class Take>
  void for_each_result(Value returned, Take take) const;
  [[nodiscard]] bool is_key_of(Value key, std::size_t member) const;
  [[nodiscard]] GameResult result_of(Value value, const Member& member) const;
  [[nodiscard]] GameResult label_of(Value label) const;
  [[noreturn]] void fault_on_shape(Value returned) const;

  std::vector<std::string> labels_;
  std::map<const Object*, Outcome> labels_by_object_;
  std::map<std::string, Outcome> labels_by_text_;
  Shape shape_;
  bool allows_overflow_ = false;
  std::vector<Key> keys_;  // of a returned dict
};

}  // namespace dicesim::script
