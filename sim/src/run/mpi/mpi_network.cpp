#include "run/mpi/cluster.hpp"
#include "util/fail.hpp"

#if DICESIM_HAVE_MPI
#include <mpi.h>

#include <chrono>
#include <thread>

#include "util/shared_library.hpp"
#endif

namespace dicesim {

#if DICESIM_HAVE_MPI

namespace {

// Merely loading Open MPI 5 takes a fifth of a second, so a shared MPI is opened only for --mpi.
#ifdef DICESIM_MPI_LIBRARY
const SharedLibrary<InputError>& mpi() {
  // Its own plug-ins need its names.
  static const SharedLibrary<InputError> kMpi(DICESIM_MPI_LIBRARY, RTLD_GLOBAL,
                                              "install MPI, which on Debian is openmpi-bin");
  return kMpi;
}
#define DICESIM_MPI(name) mpi().find<decltype(&MPI_##name)>("MPI_" #name)
// Open MPI's constants, such as MPI_INT, are the addresses of objects in it.
#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(type, global) mpi().find<type>(#global)
#else
#define DICESIM_MPI(name) MPI_##name
#endif

// Long enough to leave the core nearly idle, and short enough that a large message, which moves
// only while both ranks poll, isn't held up.
constexpr std::chrono::microseconds kPollInterval{50};

// Starts a nonblocking MPI call, and sleeps until it is done. Every blocking call in Open MPI
// spins, which would take a core from the threads of ranks that still play.
template <class Call, class... Arguments>
void call_and_sleep(Call call, Arguments... arguments) {
  MPI_Request request = MPI_REQUEST_NULL;
  call(arguments..., MPI_COMM_WORLD, &request);
  const auto test = DICESIM_MPI(Test);
  for (int done = 0; test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0;)
    std::this_thread::sleep_for(kPollInterval);
}

class MpiNetwork final : public Network {
 public:
  MpiNetwork() {
    int provided = 0;
    DICESIM_MPI(Init_thread)(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    DICESIM_MPI(Comm_rank)(MPI_COMM_WORLD, &rank_);
    DICESIM_MPI(Comm_size)(MPI_COMM_WORLD, &ranks_);
  }
  ~MpiNetwork() override { finalize_(); }
  MpiNetwork(const MpiNetwork&) = delete;
  MpiNetwork& operator=(const MpiNetwork&) = delete;

  [[nodiscard]] std::size_t rank() const override { return static_cast<std::size_t>(rank_); }
  [[nodiscard]] std::size_t ranks() const override { return static_cast<std::size_t>(ranks_); }

  std::string broadcast(std::string message) override {
    int size = static_cast<int>(message.size());
    call_and_sleep(DICESIM_MPI(Ibcast), &size, 1, MPI_INT, 0);
    message.resize(static_cast<std::size_t>(size));
    call_and_sleep(DICESIM_MPI(Ibcast), message.data(), size, MPI_CHAR, 0);
    return message;
  }

  // One message at a time, since all of them together could pass the 2 GB that MPI can count.
  std::vector<std::string> gather(const std::string& message) override {
    const int size = static_cast<int>(message.size());
    std::vector<int> sizes(ranks());
    call_and_sleep(DICESIM_MPI(Igather), &size, 1, MPI_INT, sizes.data(), 1, MPI_INT, 0);
    if (rank_ != 0) {
      call_and_sleep(DICESIM_MPI(Isend), message.data(), size, MPI_CHAR, 0, 0);
      return {};
    }
    std::vector<std::string> messages{message};
    for (int from = 1; from < ranks_; ++from) {
      const int length = sizes[static_cast<std::size_t>(from)];
      std::string& next = messages.emplace_back(static_cast<std::size_t>(length), '\0');
      call_and_sleep(DICESIM_MPI(Irecv), next.data(), length, MPI_CHAR, from, 0);
    }
    return messages;
  }

 private:
  int (*finalize_)() = DICESIM_MPI(Finalize);
  int rank_ = 0;
  int ranks_ = 1;
};

}  // namespace

std::unique_ptr<Network> join_mpi() { return std::make_unique<MpiNetwork>(); }

#else

std::unique_ptr<Network> join_mpi() {
  refuse_and_advise(
      worded("this dicesim was built without MPI, so it can't take {}", option("mpi")),
      worded("install Open MPI and build it again, or split the run with {}", option("shard")));
}

#endif

}  // namespace dicesim
