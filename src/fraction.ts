/**
 * The first value of a field that will hold fractions, and is written before it is read. V8 lays an object out for the
 * values that it has seen, so the first fraction in a field of whole numbers would make it rebuild every such object.
 */
export const FRACTION: number = 0.5;
