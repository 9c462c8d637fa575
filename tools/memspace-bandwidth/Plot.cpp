// Results as one SVG picture: a row of charts for each direction, and one for the kernel.
#include "Output.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>
#include <string_view>

namespace memspace::bandwidth {
namespace {

/// A median with its quartiles.
struct Point {
  std::size_t Bytes;
  double Low, Middle, High;
};

struct Line {
  std::string Name;
  std::vector<Point> Points;
};

struct Chart {
  std::string Title;
  std::vector<Line> Lines;
};

/// Charts that stand side by side and share their axes and legend.
struct ChartRow {
  std::string Title;
  bool Logarithmic = false;
  std::vector<Chart> Charts;
};

/// Ticks that are evenly spaced on the page, from the bottom of a chart to its top.
struct Scale {
  bool Logarithmic = false;
  std::vector<double> Ticks;
};

} // namespace

static constexpr int PageWidth = 960, Margin = 48, HeadHeight = 40, RowHeight = 300;
static constexpr int ChartGap = 20, ChartTop = 72, ChartHeight = 190;

/// Told apart with any colour vision; the dashes also separate lines that coincide.
static constexpr std::array Colours{"#000000", "#0072b2", "#56b4e9",
                                    "#cc79a7", "#009e73", "#d55e00"};
static constexpr std::array Dashes{"none", "none", "6 3", "2 3", "8 3 2 3", "none"};

static std::string escapeXml(std::string_view Text) {
  std::string Escaped;
  for (const char Character : Text) {
    if (Character == '&' || Character == '<' || Character == '>')
      Escaped += "&#" + std::to_string(Character) + ';';
    else
      Escaped += static_cast<unsigned char>(Character) < 0x20 ? ' ' : Character;
  }
  return Escaped;
}

static Line &lineNamed(Chart &In, const std::string &Name) {
  for (Line &Each : In.Lines)
    if (Each.Name == Name)
      return Each;
  return In.Lines.emplace_back(Line{Name, {}});
}

static ChartRow transferCharts(const Results &Measured, Direction Way) {
  ChartRow Row{std::string("GB/s ") + describe(Way), false, {}};
  for (const auto &Shown : TransferColumns) {
    Chart &Made = Row.Charts.emplace_back(Chart{Shown.Title, {}});
    for (const TransferResult &Each : Measured.Transfers) {
      const Timing &Time = Each.*Shown.Member;
      // Naming a method in both directions keeps its colour, even if one of them failed.
      Line &Rates = lineNamed(Made, Each.Method);
      if (Each.Way == Way)
        Rates.Points.push_back({Each.Bytes, gigabytesPerSecond(Each.Bytes, Time.UpperQuartile),
                                gigabytesPerSecond(Each.Bytes, Time.Median),
                                gigabytesPerSecond(Each.Bytes, Time.LowerQuartile)});
    }
  }
  return Row;
}

static ChartRow kernelChart(const Results &Measured) {
  Chart Made{"above 1, copying first is faster", {}};
  for (const KernelResult &Each : Measured.Kernels)
    lineNamed(Made, formatPasses(Each.Passes))
        .Points.push_back({Each.Bytes, Each.Mapped.LowerQuartile / Each.Copied.UpperQuartile,
                           Each.Mapped.Median / Each.Copied.Median,
                           Each.Mapped.UpperQuartile / Each.Copied.LowerQuartile});
  return {
      "Time of a kernel that reads mapped memory, divided by that of copy-then-run", true, {Made}};
}

static std::vector<Point> pointsOf(const ChartRow &Row) {
  std::vector<Point> Points;
  for (const Chart &Each : Row.Charts)
    for (const Line &Drawn : Each.Lines)
      Points.insert(Points.end(), Drawn.Points.begin(), Drawn.Points.end());
  return Points;
}

static Scale chooseScale(const ChartRow &Row) {
  double Low = 1;
  double High = Row.Logarithmic ? 2 : 1e-6;
  for (const Point &Each : pointsOf(Row)) {
    Low = std::min(Low, Each.Low);
    High = std::max(High, Each.High);
  }
  Scale Chosen{Row.Logarithmic, {Row.Logarithmic ? std::exp2(std::floor(std::log2(Low))) : 0}};
  double Step = std::pow(10, std::floor(std::log10(High / 6)));
  for (const double Factor : {2.0, 2.5, 2.0})
    if (High / Step > 6)
      Step *= Factor;
  while (Chosen.Ticks.back() < High)
    Chosen.Ticks.push_back(Row.Logarithmic ? Chosen.Ticks.back() * 2 : Chosen.Ticks.back() + Step);
  return Chosen;
}

static double round1(double Coordinate) { return std::round(Coordinate * 10) / 10; }

static void writeText(std::ostream &Out, double X, double Y, std::string_view Text,
                      const char *Attributes = "") {
  Out << "<text x='" << X << "' y='" << Y << "'" << Attributes << '>' << escapeXml(Text)
      << "</text>\n";
}

static void writeStroke(std::ostream &Out, const std::string &Path, std::size_t Style) {
  Out << "<path d='" << Path << "' fill='none' stroke-width='2' stroke='"
      << Colours[Style % Colours.size()] << "' stroke-dasharray='" << Dashes[Style % Dashes.size()]
      << "'/>\n";
}

namespace {

/// Draws charts of one width. The origin is a chart's top left corner.
class Painter {
public:
  Painter(std::ostream &Out, const ChartRow &Row, int Width)
      : Out(Out), Vertical(chooseScale(Row)), Width(Width) {
    for (const Point &Each : pointsOf(Row))
      Sizes.insert(Each.Bytes);
  }

  void draw(const Chart &Drawn, bool LabelTicks) {
    writeText(Out, Width / 2.0, -8, Drawn.Title, " text-anchor='middle'");
    drawGrid(LabelTicks);
    for (std::size_t Style = 0; Style < Drawn.Lines.size(); ++Style)
      drawLine(Drawn.Lines[Style], Style);
  }

private:
  double x(std::size_t Bytes) const {
    constexpr double Inset = 14;
    const auto First = static_cast<double>(*Sizes.begin());
    const double Span = std::log(static_cast<double>(*Sizes.rbegin()) / First);
    const double Share = Span > 0 ? std::log(static_cast<double>(Bytes) / First) / Span : 0.5;
    return round1(Inset + (Share * (Width - (2 * Inset))));
  }

  double y(double Value) const {
    const double Bottom = Vertical.Ticks.front();
    const double Top = Vertical.Ticks.back();
    const double Share =
        Vertical.Logarithmic ? std::log(Value / Bottom) / std::log(Top / Bottom) : Value / Top;
    return round1(ChartHeight * (1 - Share));
  }

  void drawGrid(bool LabelTicks) {
    for (const double Tick : Vertical.Ticks) {
      const bool IsBase = Tick == (Vertical.Logarithmic ? 1 : 0);
      Out << "<path d='M0 " << y(Tick) << 'h' << Width << "' stroke='"
          << (IsBase ? "#777" : "#e2e2e2") << "'/>\n";
      std::ostringstream Label;
      Label << Tick;
      if (LabelTicks)
        writeText(Out, -6, y(Tick) + 4, Label.str(), " text-anchor='end'");
    }
    constexpr double LabelWidth = 60;
    double Free = Width;
    for (auto Bytes = Sizes.rbegin(); Bytes != Sizes.rend(); ++Bytes) {
      Out << "<path d='M" << x(*Bytes) << ' ' << ChartHeight << "v4' stroke='#777'/>\n";
      if (x(*Bytes) > Free)
        continue;
      writeText(Out, x(*Bytes), ChartHeight + 18, formatSize(*Bytes), " text-anchor='middle'");
      Free = x(*Bytes) - LabelWidth;
    }
  }

  void drawLine(const Line &Drawn, std::size_t Style) {
    const char *Colour = Colours[Style % Colours.size()];
    std::ostringstream Path;
    Out << "<g stroke='" << Colour << "' fill='" << Colour << "'>";
    for (const Point &Each : Drawn.Points) {
      Path << (&Each == Drawn.Points.data() ? 'M' : 'L') << x(Each.Bytes) << ' ' << y(Each.Middle);
      Out << "<path d='M" << x(Each.Bytes) << ' ' << y(Each.Low) << 'V' << y(Each.High)
          << "'/><circle cx='" << x(Each.Bytes) << "' cy='" << y(Each.Middle) << "' r='1.5'/>";
    }
    Out << "</g>\n";
    writeStroke(Out, Path.str(), Style);
  }

  std::ostream &Out;
  Scale Vertical;
  int Width;
  std::set<std::size_t> Sizes;
};

} // namespace

static void writeRow(std::ostream &Out, const ChartRow &Row, int Top) {
  writeText(Out, Margin, Top + 18, Row.Title, " font-size='14' font-weight='bold'");
  const std::vector<Line> &Legend = Row.Charts.front().Lines;
  const int Entry = std::min(140, (PageWidth - Margin) / static_cast<int>(Legend.size()));
  for (std::size_t Style = 0; Style < Legend.size(); ++Style) {
    const int Left = Margin + (Entry * static_cast<int>(Style));
    writeStroke(Out, "M" + std::to_string(Left) + ' ' + std::to_string(Top + 36) + "h26", Style);
    writeText(Out, Left + 32, Top + 40, Legend[Style].Name);
  }
  const int Pitch = (PageWidth - Margin) / static_cast<int>(Row.Charts.size());
  Painter Paint(Out, Row, Pitch - ChartGap);
  int Left = Margin;
  for (const Chart &Each : Row.Charts) {
    Out << "<g transform='translate(" << Left << ' ' << Top + ChartTop << ")'>\n";
    Paint.draw(Each, Left == Margin);
    Out << "</g>\n";
    Left += Pitch;
  }
}

void writeSvg(std::ostream &Out, const Results &Measured) {
  std::vector<ChartRow> Rows;
  if (!Measured.Transfers.empty())
    Rows = {transferCharts(Measured, Direction::ToDevice),
            transferCharts(Measured, Direction::ToHost)};
  if (!Measured.Kernels.empty())
    Rows.push_back(kernelChart(Measured));

  const int Height = HeadHeight + (RowHeight * static_cast<int>(Rows.size()));
  const std::string Title =
      Measured.Device + ", " + Measured.Driver + ". Medians; bars span the quartiles.";
  Out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << PageWidth << "' height='" << Height
      << "' viewBox='0 0 " << PageWidth << ' ' << Height
      << "' font-family='sans-serif' font-size='12' role='img'>\n<title>" << escapeXml(Title)
      << "</title>\n<rect width='100%' height='100%' fill='#fff'/>\n";
  writeText(Out, Margin, 24, Title);
  int Top = HeadHeight;
  for (const ChartRow &Row : Rows) {
    writeRow(Out, Row, Top);
    Top += RowHeight;
  }
  Out << "</svg>\n";
}

} // namespace memspace::bandwidth
