// A report's first picture, as a file of its own.

#include <utility>

#include "report/write/writer.hpp"
#include "util/fail.hpp"

namespace dicesim {
namespace {

class SvgWriter final : public Writer {
 public:
  using Writer::Writer;

  std::string end() override {
    if (!has_drawn_) refuse("there is nothing to draw");
    return "";
  }

 protected:
  std::string picture(const Picture& block) override {
    return std::exchange(has_drawn_, true) ? "" : picture_svg(block);
  }

 private:
  bool has_drawn_ = false;
};

}  // namespace

std::unique_ptr<Writer> make_svg_writer(const WriterSetup& setup) {
  return std::make_unique<SvgWriter>(setup);
}

}  // namespace dicesim
