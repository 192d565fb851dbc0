#pragma once

#include <memory>
#include <optional>

#include "destination.hpp"
#include "options/common.hpp"
#include "plot/plots.hpp"
#include "render/renderer.hpp"

namespace dicesim::cli {

/// Where an experiment's rows go, as the output options ask: the text, and perhaps a picture.
class Presenter {
 public:
  /// Checks the options, and that the files can be written. The experiment must outlive it.
  Presenter(const Arguments& arguments, const Experiment& experiment);

  void add(const Row& row);
  /// A sweep in which nothing could be played replaces no file.
  void finish(bool complete);

  [[nodiscard]] const std::string& first_error() const { return first_error_; }

 private:
  Renderer& renderer();

  const Experiment& experiment_;
  Format format_;
  bool histogram_;
  Destination output_;
  std::optional<Destination> plot_file_;
  std::optional<Layout> layout_;
  std::unique_ptr<Renderer> renderer_;
  std::vector<Row> plotted_;
  std::size_t playable_ = 0;
  std::string first_error_;
};

/// The file for --plot, which must be named as SVG.
std::optional<std::string> plot_path(const Arguments& arguments);

}  // namespace dicesim::cli
