// A waiting game as bytes, and back. Games that can't be told apart should have the same bytes: so
// only live registers are kept, objects are numbered in the order met, and a set is sorted. Two
// names for one list stay two names for one list.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/script/states/hidden/secret_codec.hpp"
#include "games/script/vm/constants.hpp"

namespace dicesim::script {

class StateCodec {
 public:
  /// It works on the machine that the secrets are of. `is_for_helper` if the first frame may be any
  /// function's.
  StateCodec(const Constants& constants, hidden::Secrets& secrets, bool is_for_helper = false);
  StateCodec(const StateCodec&) = delete;
  StateCodec& operator=(const StateCodec&) = delete;

  /// These append to `bytes`, and leave the game able to go on.
  void save(std::string& bytes);
  /// The last frame alone, which has just been entered, as the start of a helper's game.
  void save_call(std::string& bytes);
  void save_value(Value value, std::string& bytes);
  /// Whether the last of those held chance that is still to come, or a token.
  [[nodiscard]] bool saved_chance() const { return secret_codec_.wrote_chance(); }

  void restore(std::string_view bytes);
  /// Adds it to the game.
  Value restore_value(std::string_view bytes);

 private:
  void begin(bool keeps_tallies);
  void write_frame(const Frame& frame, bool names_function, bool is_early, std::string& bytes);
  void write_value(Value value, std::string& bytes);
  void write_objects(std::string& bytes);
  Value read_value(const char*& next);
  Value read_new_object(const char*& next);
  void read_objects(const char*& next);

  const Constants& constants_;
  hidden::Secrets& secrets_;
  Machine& machine_;
  hidden::SecretCodec secret_codec_;
  bool is_for_helper_;
  std::uint64_t visit_ = 0;
  std::vector<Object*> objects_;  // in the order met
  std::vector<Value> secret_;
};

}  // namespace dicesim::script
