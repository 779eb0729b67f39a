#include "canvas.h"

#include <cctype>

namespace {

constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:+";
constexpr int dot = 2, advance = 6 * dot;

/// For each letter, seven rows of five dots, in base 32.
constexpr std::string_view glyphs[] = {
    "ehhvhhh", "uhhuhhu", "ehggghe", "uhhhhhu", "vgguggv", "vgguggg", "ehgnhhf", "hhhvhhh",
    "e44444e", "72222ic", "hikokih", "ggggggv", "hrllhhh", "hpljhhh", "ehhhhhe", "uhhuggg",
    "ehhhlid", "uhhukih", "fgge11u", "v444444", "hhhhhhe", "hhhhha4", "hhhllrh", "hha4ahh",
    "hha4444", "v1248gv", "ehjlphe", "4c4444e", "eh1248v", "u11e11u", "26aiv22", "vgu11he",
    "68guhhe", "v124888", "ehhehhe", "ehhf12c", "0000004", "0040040", "044v440"};

Point left_of(Point way) { return direction({way.y, -way.x}); }

}  // namespace

void Canvas::box(Point corner, Point size, SDL_Color colour) const {
  const auto whole = [](double number) { return static_cast<int>(std::lround(number)); };
  const SDL_Rect area{whole(corner.x), whole(corner.y), whole(size.x), whole(size.y)};
  SDL_SetRenderDrawColor(renderer_, colour.r, colour.g, colour.b, colour.a);
  SDL_RenderFillRect(renderer_, &area);
}

void Canvas::polygon(Point centre, double radius, int corners, double angle,
                     SDL_Color colour) const {
  std::vector<std::vector<Point>> rows(3);
  for (int i = 0; i <= corners; i++) {
    const Point out = towards(angle + 2 * pi * i / corners);
    rows[0].push_back(centre);
    rows[1].push_back(centre + out * radius);
    rows[2].push_back(centre + out * (radius + 1 / std::cos(pi / corners)));
  }
  mesh(rows, colour, true);
}

void Canvas::line(Point from, Point to, double width, SDL_Color colour) const {
  std::vector<std::vector<Point>> rows;
  for (const double aside : {-width / 2 - 1, -width / 2, width / 2, width / 2 + 1})
    rows.push_back({from + left_of(to - from) * aside, to + left_of(to - from) * aside});
  mesh(rows, colour, false);
}

void Canvas::arc(Point centre, double radius, double from, double to, double width,
                 SDL_Color colour) const {
  constexpr int pieces = 48;
  std::vector<std::vector<Point>> rows;
  for (const double aside : {-width / 2 - 1, -width / 2, width / 2, width / 2 + 1}) {
    std::vector<Point>& row = rows.emplace_back();
    for (int i = 0; i <= pieces; i++)
      row.push_back(centre + towards(from + (to - from) * i / pieces) * (radius + aside));
  }
  mesh(rows, colour, false);
}

void Canvas::text(Point at, std::string_view words, SDL_Color colour, double anchor) const {
  at.x -= anchor * (static_cast<double>(words.size()) * advance - dot);
  for (const char letter : words) {
    const int capital = std::toupper(static_cast<unsigned char>(letter));
    const std::size_t place = letters.find(static_cast<char>(capital));
    for (std::size_t y = 0; y < 7 && place != std::string_view::npos; y++) {
      const char digit = glyphs[place][y];
      const int dots = digit <= '9' ? digit - '0' : digit - 'a' + 10;
      for (int x = 0; x < 5; x++) {
        const Point corner = at + Point{1.0 * x, static_cast<double>(y)} * dot;
        if ((dots >> (4 - x) & 1) != 0) box(corner, {dot, dot}, colour);
      }
    }
    at.x += advance;
  }
}

void Canvas::mesh(const std::vector<std::vector<Point>>& rows, SDL_Color colour,
                  bool is_solid) const {
  std::vector<SDL_Vertex> vertices;
  const auto add = [&](std::size_t row, std::size_t i) {
    SDL_Color shade = colour;
    if (row + 1 == rows.size() || (row == 0 && !is_solid)) shade.a = 0;
    const Point at = rows[row][i];
    vertices.push_back({{static_cast<float>(at.x), static_cast<float>(at.y)}, shade, {}});
  };
  for (std::size_t row = 1; row < rows.size(); row++) {
    for (std::size_t i = 1; i < rows[row].size(); i++) {
      for (const std::size_t corner : {0U, 1U, 2U, 1U, 2U, 3U})
        add(row - corner / 2, i - corner % 2);
    }
  }
  SDL_RenderGeometry(renderer_, nullptr, vertices.data(), static_cast<int>(vertices.size()),
                     nullptr, 0);
}
