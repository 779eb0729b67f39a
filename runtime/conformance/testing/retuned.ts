const NUMBERS = new Set([
  'seconds',
  'interval',
  'retry',
  'count',
  'limit',
  'attempts',
  'weight',
  'value',
  'times',
]);

/** The run with other numbers, starting values, tests and messages. */
export function retuned(run, dice) {
  const other = (name, value) => {
    if (value === undefined || !dice.chance(0.4)) return value;
    if (typeof value === 'number' && NUMBERS.has(name)) return value + dice.between(1, 2);
    if (name === 'message') return `${value}!`;
    return name === 'when' || name === 'unless' ? `not (${value})` : value;
  };
  const flip = (name, value) =>
    value?.type === 'Condition' && dice.chance(0.4)
      ? { ...value, params: { ...value.params, expression: `not (${value.params.expression})` } }
      : other(name, value);
  return { ...run, trees: JSON.parse(JSON.stringify(run.trees, flip)) };
}
