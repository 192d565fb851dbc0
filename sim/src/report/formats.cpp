#include "report/formats.hpp"

#include <algorithm>

#include "util/assert.hpp"
#include "util/text.hpp"

namespace dicesim {

// Each is in the file of its name, in write/.
std::unique_ptr<Writer> make_text_writer(const WriterSetup& setup);
std::unique_ptr<Writer> make_csv_writer(const WriterSetup& setup);
std::unique_ptr<Writer> make_markdown_writer(const WriterSetup& setup);
std::unique_ptr<Writer> make_html_writer(const WriterSetup& setup);
std::unique_ptr<Writer> make_svg_writer(const WriterSetup& setup);

std::span<const FormatDeclaration> all_formats() {
  static constexpr FormatDeclaration kFormats[] = {
      {Format::table, "table", ".txt", Medium::prose, make_text_writer},
      {Format::csv, "csv", ".csv", Medium::data, make_csv_writer},
      {Format::json, "json", ".json", Medium::data, nullptr},
      {Format::markdown, "markdown", ".md", Medium::prose, make_markdown_writer},
      {Format::html, "html", ".html .htm", Medium::page, make_html_writer},
      {Format::classic, "classic", "", Medium::prose, nullptr, false},
      {Format::histogram, "histogram", "", Medium::data, make_csv_writer, false},
      {Format::svg, "svg", ".svg", Medium::picture, make_svg_writer, false},
  };
  return kFormats;
}

const FormatDeclaration& declaration_of(Format format) {
  const std::span<const FormatDeclaration> formats = all_formats();
  const auto found = std::ranges::find(formats, format, &FormatDeclaration::format);
  DICESIM_EXPECT(found != formats.end());
  return *found;
}

std::optional<Format> format_of_file(std::string_view path) {
  const std::string name = lower_case(path);
  for (const FormatDeclaration& declared : all_formats()) {
    for (const std::string_view ending : split(declared.endings, ' ')) {
      if (!ending.empty() && name.ends_with(ending)) return declared.format;
    }
  }
  return std::nullopt;
}

std::string write_report(const Report& report, Format format, WriteOptions options,
                         const Spelling& spelling) {
  const FormatDeclaration& declared = declaration_of(format);
  DICESIM_EXPECT(declared.make_writer != nullptr);
  const std::unique_ptr<Writer> writer = declared.make_writer({options, spelling});
  std::string text;
  for (const Block& block : report.blocks) text += writer->write(block);
  return text + writer->end();
}

}  // namespace dicesim
