/** The places of a longest rising run among these numbers, which need not be next to each other. */
export function longestRise(numbers: readonly number[]): Set<number> {
  const ends: number[] = [];
  const earlier = numbers.map((value, at) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (numbers[ends[middle]!]! < value) low = middle + 1;
      else high = middle;
    }
    ends[low] = at;
    return ends[low - 1];
  });
  const rise = new Set<number>();
  for (let at = ends.at(-1); at !== undefined; at = earlier[at]) rise.add(at);
  return rise;
}
