#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "chain/automaton.hpp"
#include "chain/foresight.hpp"
#include "chain/state_set.hpp"

namespace dicesim::chain {

/// What one step of a process costs, in the steps of a WorkBudget.
double price_of(const Step& step);

/// Builds the automaton of a process in stages, likeliest states first. The process and the
/// budget must outlive it.
class Explorer {
 public:
  /// With the copies that solving makes, this stays under a gigabyte.
  static constexpr std::size_t kMostBytes = 130'000'000;

  Explorer(Process& process, WorkBudget& budget, std::size_t most_bytes = kMostBytes);

  /// Does the next stage, which is a few times all the earlier ones together. Returns false if
  /// nothing was left to do: all is explored, the rest is hopeless, or the budget or the memory
  /// is used up. It leaves enough of the budget to solve a simple chain of what it found.
  bool deepen();

  /// Whether deepen() is sure to find nothing more to do.
  [[nodiscard]] bool is_finished() const { return stopped_; }
  [[nodiscard]] double steps_spent() const { return spent_; }

  /// At least this share of games reaches an unexplored state, a fault or a limit.
  [[nodiscard]] double surely_lost() const;
  /// At least this share meets a fault or a limit.
  [[nodiscard]] double failing() const { return failing_; }
  /// The first limit that was met.
  [[nodiscard]] const std::optional<Diagnostic>& limit() const { return limit_; }
  [[nodiscard]] bool met_fault() const { return met_fault_; }
  [[nodiscard]] bool has_unexplored_states() const { return explored_.states() < states_.size(); }

  [[nodiscard]] Node explored_states() const { return explored_.states(); }

  [[nodiscard]] Automaton automaton() const;
  /// The process's state for one of the automaton's. The view lasts until deepen().
  [[nodiscard]] StateView state(Node state) const { return states_[numbers_[state]]; }
  /// The explored states from which a die leads to an unexplored one, a fault or a limit.
  [[nodiscard]] std::vector<Waiting> frontier() const;

  /// An unexplored state, and the last of the faces by which it was found.
  struct Trail {
    Waiting end;
    std::vector<std::uint64_t> faces{};
  };
  /// About `count` of them, from the latest to be found to the earliest.
  [[nodiscard]] std::vector<Trail> trails(std::size_t count, std::size_t most_faces) const;

 private:
  struct Known {
    std::uint64_t sides = 0;
    double chance = 0;      // of coming here, by the ways that are known
    Node explored = kLost;  // its number in the automaton
  };
  // A queue for each power of two that a chance can be.
  struct Bucket {
    std::vector<std::uint32_t> states;
    std::size_t taken = 0;
  };

  [[nodiscard]] bool is_affordable(double steps) const;
  bool is_hopeless();
  bool pick_state();
  void take_face();
  Edge edge_of_step(std::uint64_t last_face, double chance);
  std::uint32_t label_of_step();

  Process& process_;
  WorkBudget& budget_;
  std::size_t most_bytes_;

  Step step_;
  StateSet states_;
  StateSet labels_;
  std::vector<Known> known_;
  std::vector<Bucket> buckets_;
  std::size_t first_bucket_ = 0;

  Automaton explored_;                  // its edges lead to numbers in states_
  std::vector<std::uint32_t> numbers_;  // in states_, of its states
  std::uint32_t current_ = 0;           // the state being explored, if `face_` isn't 0
  State current_state_;
  std::uint64_t face_ = 0;  // its next

  int stages_ = 0;
  bool stopped_ = false;
  double spent_ = 0;
  double failing_ = 0;  // the chance of the faults and limits met
  bool met_fault_ = false;
  std::optional<Diagnostic> limit_;
};

}  // namespace dicesim::chain
