/** What a walk is for. */
export const enum Purpose {
  /** Draw records for what is in view. Sorts, and puts the rest to sleep. */
  Draw,
  /** Every shown node. Sorts. */
  List,
  /** The nodes that may hold the probe, and the clips around them. Changes nothing. */
  Pick,
  /** The shown nodes that may be in view, and perhaps others. Changes nothing. */
  Near,
}
