#pragma once

#include <string>
#include <vector>

#include "games/script/vm/constants.hpp"
#include "games/script/vm/machine.hpp"

namespace dicesim::script {

struct Reach;
struct Node;

struct Parameter {
  std::string name;
  Value default_value{};  ///< Unbound if it has none.
};

/// One function of a file, compiled, with the file's top level run. It is immutable.
class CompiledScript {
 public:
  /// Throws an InputError that points at the line, for a file that isn't a script.
  CompiledScript(std::string_view file_name, std::string_view bytes, std::string_view function,
                 StopToken stop = {});

  /// Of the run that it was compiled for. Every machine that runs it watches this.
  [[nodiscard]] const StopToken& stop() const { return stop_; }

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const std::string& function() const { return function_; }
  /// The first line of the file's docstring, or else of the function's. It may be empty.
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] const std::string& code() const { return code_; }
  [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }
  [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }
  [[nodiscard]] const std::vector<Diagnostic>& notes() const { return notes_; }
  [[nodiscard]] const Constants& constants() const { return constants_; }
  /// The game with its prints, and without.
  [[nodiscard]] const Program& shown() const { return shown_; }
  [[nodiscard]] const Program& silent() const { return silent_; }

 private:
  void run_top_level(const Reach& reach);
  void check_rest_of_file(const Node& file, const Reach& reach);

  StopToken stop_;
  Source source_;
  std::string function_, title_, code_;
  std::vector<std::string> labels_;
  std::vector<Parameter> parameters_;
  std::vector<Diagnostic> notes_;
  Constants constants_;
  Program top_level_, shown_, silent_;
  Machine top_level_machine_{top_level_, stop_};  // its heap holds the top-level values
};

}  // namespace dicesim::script
