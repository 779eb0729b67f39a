#include "nodes/operations.h"

namespace espalier::detail {
namespace {

double through_curve(const Vector<Vec2>& curve, double x) {
  if (curve.empty() || std::isnan(x)) return x;
  std::size_t next = 0;
  while (next < curve.size() && curve[next].x <= x) next++;
  if (next == 0) return curve.front().y;
  if (next == curve.size()) return curve.back().y;
  const Vec2& from = curve[next - 1];
  const Vec2& to = curve[next];
  return from.y + (x - from.x) / (to.x - from.x) * (to.y - from.y);
}

}  // namespace

double apply_factors(const Vector<Factor>& factors, Run& run, double weight, Scored* told) {
  double score = weight;
  for (const Factor& factor : factors) {
    const double input = evaluate(factor.expression, run).axis[0];
    const double shaped = through_curve(factor.curve, input);
    const double output = shaped > 0 ? shaped : 0;
    score *= output;
    if (told) told->factors.push_back({input, output});
  }
  // Infinity times zero is NaN.
  return score > 0 ? score : 0;
}

void trace_scores(Run& run, const Node& node, Vector<Scored>& scores, int running, int best) {
  TraceEvent happening(TraceEvent::Kind::Scores, &node);
  happening.scores.swap(scores);
  happening.running = running;
  happening.best = best;
  run.trace(happening);
}

}  // namespace espalier::detail
