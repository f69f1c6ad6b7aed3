// The rows of the targets table: name, measured, required, goal and verdict.

export const times = (value) => `${Number(value.toFixed(value < 10 ? 2 : 1))}x`;

export function atLeast(name, value, floor, goal) {
  const verdict = value >= goal ? 'goal met' : value >= floor ? 'met' : 'MISSED';
  return [name, times(value), `at least ${times(floor)}`, goal ? times(goal) : '', verdict];
}

export function atMost(name, value, limit, format) {
  return [name, format(value), `at most ${format(limit)}`, '', value <= limit ? 'met' : 'MISSED'];
}

export function under(name, value, limit, format) {
  return [name, format(value), `under ${format(limit)}`, '', value < limit ? 'met' : 'MISSED'];
}
