#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "dicesim/render/format.hpp"
#include "report/results/layout.hpp"

namespace dicesim {

struct RenderOptions {
  Format format = Format::table;
  bool colour = false;
  Notify note = [](const Diagnostic& /*note*/) {};
  Presentation presentation{};
};

/// One output format. Each call gives the next piece of the text, so rows appear as they are done.
class Renderer {
 public:
  virtual ~Renderer() = default;
  virtual std::string begin() { return ""; }
  virtual std::string row(const Row& row) = 0;
  virtual std::string end(bool complete) = 0;
};

/// Refuses a format that the experiment doesn't have.
void check_format(const Header& header, Format format);
std::unique_ptr<Renderer> make_renderer(const RunPlan& plan, const RenderOptions& options);

std::string render_document(const Document& document, const RenderOptions& options);
/// One page of them, or their tables in turn. It refuses the other formats.
std::string render_several(std::span<const Document> documents, const RenderOptions& options);

/// The format that a file's name asks for, if any.
std::optional<Format> format_of_file(std::string_view path);

// The formats that have files of their own.
std::unique_ptr<Renderer> make_table_renderer(const RunPlan& plan, const RenderOptions& options);
std::unique_ptr<Renderer> make_csv_renderer(const RunPlan& plan, const RenderOptions& options);

inline constexpr std::string_view kIncomplete = "INCOMPLETE: the run stopped before its end.";

}  // namespace dicesim
