import type { CardName, Edit, ParentName } from './edits.js';

export interface Preset {
  title: string;
  summary: string;
  /** Why the cards stack as they do. */
  lesson: string;
  /** Builds the scene from an empty root. */
  edits: Edit[];
  /** One more edit, which changes the order in a telling way. */
  suggestion: { label: string; edit: Edit };
}

const add = (card: CardName, parent: ParentName = 'root'): Edit => ({ kind: 'add', card, parent });
const localZ = (card: CardName, value: number): Edit => ({ kind: 'setLocalZOrder', card, value });
const globalZ = (card: CardName, value: number): Edit => ({ kind: 'setGlobalZOrder', card, value });
const arrival = (card: CardName, value: number): Edit => ({ kind: 'setOrderOfArrival', card, value });

export const presets: readonly [Preset, ...Preset[]] = [
  {
    title: 'Last in, on top',
    summary: 'Arrival breaks a tie',
    lesson: 'A was added, then B. The later one is on top, until a higher local z says otherwise.',
    edits: [add('A'), add('B')],
    suggestion: { label: 'Give A local z 1', edit: localZ('A', 1) },
  },
  {
    title: 'Global beats local',
    summary: 'Two kinds of z',
    lesson: 'Local z alone would draw B, C, A. Global z 1 lifts B over both, which gives C, A, B.',
    edits: [add('A'), add('B'), add('C'), localZ('A', 2), localZ('C', 1), globalZ('B', 1)],
    suggestion: { label: 'Give B global z 0', edit: globalZ('B', 0) },
  },
  {
    title: 'Behind the parent',
    summary: 'Negative local z',
    lesson: 'B and C are children of A. A child whose local z is negative draws before its parent.',
    edits: [add('A'), add('B', 'A'), add('C', 'A'), localZ('B', -1)],
    suggestion: { label: 'Give B local z 0', edit: localZ('B', 0) },
  },
  {
    title: 'A perfect tie',
    summary: 'All three keys equal',
    lesson: 'With global z, local z and arrival all equal, the stored order stands in every frame.',
    edits: [add('A'), add('B'), add('C'), arrival('A', 1), arrival('B', 1), arrival('C', 1)],
    suggestion: { label: 'Give A arrival 2', edit: arrival('A', 2) },
  },
];
