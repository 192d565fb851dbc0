// CSV (RFC 4180), in which no cell is a formula to a spreadsheet.

#include "report/write/writer.hpp"
#include "util/assert.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

class CsvWriter final : public Writer {
 public:
  using Writer::Writer;

 protected:
  std::string data_header(const std::vector<std::string>& names) override {
    DICESIM_EXPECT(columns_ == 0 && !names.empty());
    columns_ = names.size();
    return record(Record(names.begin(), names.end()));
  }

  std::string record(const Record& values) override {
    DICESIM_EXPECT(values.size() == columns_);
    std::string line;
    for (const Json& value : values) line += csv_field(value) + ',';
    line.back() = '\n';
    return line;
  }

 private:
  std::size_t columns_ = 0;
};

}  // namespace

std::string csv_field(const Json& value) {
  if (!value.is_string()) return value.is_null() ? "" : value.dump();
  std::string text = plain_text(value);
  if (trim(text).find_first_of("=+-@") == 0) text.insert(0, "'");
  const bool needs_quotes = text.find_first_of(",;\"\n#'") != std::string::npos;
  return needs_quotes ? '"' + replace_all(text, "\"", "\"\"") + '"' : text;
}

std::unique_ptr<Writer> make_csv_writer(const WriterSetup& setup) {
  return std::make_unique<CsvWriter>(setup);
}

}  // namespace dicesim
