#include "support/drawing.hpp"

#include <algorithm>
#include <boost/property_tree/xml_parser.hpp>
#include <cmath>
#include <sstream>

#include "report/plot/font.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

using boost::property_tree::ptree;
using Corners = std::vector<std::array<double, 2>>;

std::string attribute(const ptree& node, const std::string& name) {
  return node.get("<xmlattr>." + name, "");
}

double number(const ptree& node, const std::string& name) {
  return std::stod(attribute(node, name));
}

Corners text_box(const ptree& node) {
  const Font font{number(node, "font-size"), attribute(node, "font-weight") == "bold"};
  const double width = font.width(node.data());
  const std::string anchor = attribute(node, "text-anchor");
  const double start = number(node, "x") - (anchor == "end"      ? width
                                            : anchor == "middle" ? width / 2
                                                                 : 0);
  const double top = number(node, "y") - 0.8 * font.size;
  const double bottom = number(node, "y") + 0.24 * font.size;
  if (attribute(node, "transform").empty()) return {{start, top}, {start + width, bottom}};
  return {{top, -start - width}, {bottom, -start}};
}

// Only the absolute moves and lines.
Corners path_points(const std::string& path) {
  Corners points;
  for (auto at = path.find_first_of("ML"); at != std::string::npos;
       at = path.find_first_of("ML", at + 1)) {
    char* end = nullptr;
    const double x = std::strtod(&path[at + 1], &end);
    points.push_back({x, std::strtod(end, nullptr)});
  }
  return points;
}

void read_shapes(const ptree& parent, std::vector<Drawing::Shape>& shapes) {
  for (const auto& [tag, node] : parent) {
    Drawing::Shape shape{tag, attribute(node, "class"), node.data(), attribute(node, "fill"), {}};
    if (shape.role.empty()) {
      read_shapes(node, shapes);
      continue;
    }
    if (tag == "text") shape.points = text_box(node);
    if (tag == "path") shape.points = path_points(attribute(node, "d"));
    if (tag == "rect") {
      shape.points = {
          {number(node, "x"), number(node, "y")},
          {number(node, "x") + number(node, "width"), number(node, "y") + number(node, "height")}};
    }
    shapes.push_back(std::move(shape));
  }
}

// Whether the smallest boxes round two sets of points meet.
bool meet(const Corners& one, const Corners& other) {
  return std::ranges::all_of(std::array<std::size_t, 2>{0, 1}, [&](std::size_t axis) {
    const auto along = [&](const std::array<double, 2>& point) { return point[axis]; };
    const auto [low, high] = std::ranges::minmax(one, {}, along);
    const auto [other_low, other_high] = std::ranges::minmax(other, {}, along);
    return low[axis] < other_high[axis] && other_low[axis] < high[axis];
  });
}

}  // namespace

Drawing::Drawing(const std::string& svg) {
  std::istringstream text(svg);
  ptree tree;
  boost::property_tree::read_xml(text, tree);
  const ptree& root = tree.get_child("svg");
  std::istringstream(attribute(root, "viewBox")) >> width_ >> height_ >> width_ >> height_;
  read_shapes(root, shapes);
}

std::vector<Drawing::Shape> Drawing::all(const std::string& role) const {
  std::vector<Shape> found = shapes;
  std::erase_if(found, [&](const Shape& shape) { return shape.role != role; });
  return found;
}

std::vector<std::string> Drawing::texts(const std::string& role) const {
  std::vector<std::string> found;
  for (const Shape& shape : all(role)) found.push_back(shape.text);
  return found;
}

std::string Drawing::words(const std::string& role) const { return join(texts(role), " "); }

double Drawing::value_at(const std::string& axis, double place) const {
  const std::size_t index = axis == "x" ? 0 : 1;
  const std::vector<Shape> lines = all(axis == "x" ? "tick" : "grid");
  const std::vector<std::string> labels = texts(axis + "-tick");
  const double first = lines.front().points[0][index];
  return std::lerp(std::stod(labels.front()), std::stod(labels.back()),
                   (place - first) / (lines.back().points[0][index] - first));
}

std::vector<std::string> Drawing::faults() const {
  std::vector<std::string> found;
  for (const Shape& shape : shapes) {
    const bool is_inside = std::ranges::all_of(shape.points, [&](const std::array<double, 2>& at) {
      return at[0] >= 0 && at[0] <= width_ && at[1] >= 0 && at[1] <= height_;
    });
    if (!is_inside) found.push_back(shape.role + " '" + shape.text + "' leaves the picture");
    if (shape.tag != "text") continue;
    for (const Shape& other : shapes) {
      if (&other != &shape && (other.tag == "text" || other.tag == "path") &&
          meet(shape.points, other.points))
        found.push_back("'" + shape.text + "' meets " + other.role + " '" + other.text + "'");
    }
  }
  return found;
}

}  // namespace dicesim::testing
