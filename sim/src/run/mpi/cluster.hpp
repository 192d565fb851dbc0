// A run over MPI ranks. Rank 0 alone reads input, decides and prints. It sends the others each
// epoch's rules and games, and they send back tallies.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "dicesim/core/run_context.hpp"
#include "run/driver.hpp"

namespace dicesim {

/// The messages between ranks. Every rank makes the same calls, in the same order.
class Network {
 public:
  virtual ~Network() = default;
  [[nodiscard]] virtual std::size_t rank() const = 0;
  [[nodiscard]] virtual std::size_t ranks() const = 0;
  /// Gives every rank the message of rank 0.
  virtual std::string broadcast(std::string message) = 0;
  /// Gives rank 0 the message of each rank, and the others nothing.
  virtual std::vector<std::string> gather(const std::string& message) = 0;
};

/// Starts MPI, and ends it when the network is destroyed. A build without MPI refuses.
std::unique_ptr<Network> join_mpi();

class Cluster {
 public:
  /// Every rank makes one. A signal to any rank sets `stop` on rank 0.
  Cluster(Network& network, const std::vector<std::string>& arguments, StopToken stop);

  [[nodiscard]] bool leads() const { return network_.rank() == 0; }
  [[nodiscard]] std::size_t ranks() const { return network_.ranks(); }

  /// Rank 0: refuses ranks whose arguments differ from its own.
  void check_arguments() const;
  /// Rank 0: an executor over all the ranks, each with `threads` threads, or its own CPUs for 0.
  /// The context has the cluster's stop token.
  std::unique_ptr<Executor> lead(const Header& header, std::size_t threads,
                                 const RunContext& context);
  /// Rank 0: ends follow() on the others. It must be called, whatever has happened.
  void dismiss(int status);

  /// The other ranks: plays what rank 0 asks for, and returns the status that it ends with.
  int follow(const GameTypes& types);

 private:
  Network& network_;
  StopToken stop_;
  std::vector<std::string> arguments_by_rank_;
  bool replies_due_ = false;
};

}  // namespace dicesim
