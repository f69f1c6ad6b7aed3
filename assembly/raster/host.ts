// What the compositor asks of its host, beside what memory/host.ts has.

/**
 * Has another module fill `samples` with four premultiplied pixels for each entry from `entry` up to `end`. An entry is
 * two bytes: how many groups of four pixels it lies right of `left`, and how many rows below `top`.
 */
export declare function sample(
  sampler: i32,
  extras: usize,
  image: usize,
  left: i32,
  top: i32,
  entry: usize,
  end: usize,
  samples: usize,
): void;
