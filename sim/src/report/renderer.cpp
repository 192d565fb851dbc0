#include "report/renderer.hpp"

#include <algorithm>
#include <utility>

#include "report/html.hpp"
#include "report/results/pictures.hpp"
#include "report/prose.hpp"
#include "result/writing.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

class JsonRenderer final : public Renderer {
 public:
  explicit JsonRenderer(const RunPlan& plan) : header_(plan.header), text_(plan) {}
  std::string begin() override { return text_.begin(); }
  std::string row(const Row& row) override { return text_.row(row_text(header_, row)); }
  std::string end(bool complete) override { return text_.end(complete); }

 private:
  Header header_;
  DocumentText text_;
};

class ClassicRenderer final : public Renderer {
 public:
  explicit ClassicRenderer(std::shared_ptr<const GameType> game) : game_(std::move(game)) {}
  std::string row(const Row& row) override {
    return game_->declaration().classic_line(row.rules, row.summary ? &*row.summary : nullptr,
                                             row.error);
  }
  std::string end(bool complete) override {
    return complete ? "" : fmt::format("{}\n", kIncomplete);
  }

 private:
  std::shared_ptr<const GameType> game_;
};

}  // namespace

void check_format(const Header& header, Format format) {
  if (format == Format::histogram && header.verb == Verb::explain) {
    refuse_and_advise("explain has no histogram",
                      worded("{} gives the distribution", Call{header.game->name(), "solve"}));
  }
  if (format == Format::classic &&
      !(simulates(header.verb) && header.game->declaration().classic_line)) {
    refuse("{} {} has no classic format; {} must be table, csv, json, markdown or html",
           header.game->name(), name_of(header.verb), option("format"));
  }
}

std::unique_ptr<Renderer> make_renderer(const RunPlan& plan, const RenderOptions& options) {
  check_format(plan.header, options.format);
  check_chart(plan.header, options.presentation.chart);
  switch (options.format) {
    case Format::table:
    case Format::markdown: return make_table_renderer(plan, options);
    case Format::csv:
    case Format::histogram: return make_csv_renderer(plan, options);
    case Format::json: return std::make_unique<JsonRenderer>(plan);
    case Format::classic: return std::make_unique<ClassicRenderer>(plan.header.game);
    case Format::svg: return make_picture_renderer(plan, options);
    case Format::html: break;
  }
  return make_report_renderer(plan, options);
}

std::string render_document(const Document& document, const RenderOptions& options) {
  const std::unique_ptr<Renderer> renderer = make_renderer(plan_of(document), options);
  std::string text = renderer->begin();
  for (const Row& row : document.rows) text += renderer->row(row);
  return text + renderer->end(document.complete);
}

std::string render_several(std::span<const Document> documents, const RenderOptions& options) {
  // Each document has been asked for its own figures.
  RenderOptions each = options;
  each.presentation.figures.clear();
  if (options.format == Format::html) return html_report(documents, each);
  if (options.format != Format::table && options.format != Format::markdown)
    refuse("several results go together only as html, markdown or table; convert them one by one");
  const std::string title = printable(std::exchange(each.presentation.title, ""));
  std::vector<std::string> parts;
  if (!title.empty()) parts.push_back(Prose(options).heading(title, 1));
  each.presentation.chart = ChartKind::automatic;
  for (const Document& document : documents) parts.push_back(render_document(document, each));
  return join(parts, "\n");
}

std::optional<Format> format_of_file(std::string_view path) {
  constexpr std::pair<std::string_view, Format> kEndings[] = {
      {".txt", Format::table},  {".csv", Format::csv},   {".json", Format::json},
      {".svg", Format::svg},    {".html", Format::html}, {".htm", Format::html},
      {".md", Format::markdown}};
  for (const auto& [ending, format] : kEndings) {
    if (lower_case(path).ends_with(ending)) return format;
  }
  return std::nullopt;
}

}  // namespace dicesim
