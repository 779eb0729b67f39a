/** The ids of the first two cards that overlap, among the pairs that `count`. */
export function overlapIn({ cards }, count = (_a, _b) => true) {
  for (const a of cards) {
    for (const b of cards.slice(a.index + 1)) {
      if (!count(a, b)) continue;
      const across = Math.abs(a.x - b.x) < (a.face.width + b.face.width) / 2;
      if (across && a.y < b.y + b.face.height && b.y < a.y + a.face.height) return [a.id, b.id];
    }
  }
  return undefined;
}
