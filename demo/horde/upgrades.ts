// What a new level can bring.

import type { Dice } from '../scenes/dice.js';
import type { Hero } from './world/hero.js';

export interface Upgrade {
  /** A frame of the atlas. */
  picture: string;
  title: string;
  effect: string;
  apply(hero: Hero): unknown;
}

const UPGRADES: Upgrade[] = [
  {
    picture: 'card-blades',
    title: 'Twin steel',
    effect: 'One more sword',
    apply: ({ powers }) => powers.swords++,
  },
  {
    picture: 'card-edge',
    title: 'Whetstone',
    effect: 'Blows hurt a third more',
    apply: ({ powers }) => (powers.damage *= 4 / 3),
  },
  {
    picture: 'card-reach',
    title: 'Greatsword',
    effect: 'Swords reach further',
    apply: ({ powers }) => (powers.reach += 16),
  },
  {
    picture: 'card-whirl',
    title: 'Whirlwind',
    effect: 'Swords turn faster',
    apply: ({ powers }) => (powers.spin += 0.18),
  },
  {
    picture: 'card-thunder',
    title: 'Thunderclap',
    effect: 'A blast all round, wider each time',
    apply: ({ powers }) => (powers.thunder = Math.max(powers.thunder + 45, 200)),
  },
  {
    picture: 'card-boots',
    title: 'Swift boots',
    effect: 'Run faster',
    apply: ({ powers }) => (powers.speed += 18),
  },
  {
    picture: 'card-lodestone',
    title: 'Lodestone',
    effect: 'Gems come from further',
    apply: ({ powers }) => (powers.pull += 50),
  },
  {
    picture: 'card-heart',
    title: 'Second wind',
    effect: 'Heal every wound',
    apply: (hero) => hero.heal(Infinity),
  },
];

/** Three different ones, at random. */
export function offerUpgrades(dice: Dice): Upgrade[] {
  const offer = new Set<Upgrade>();
  while (offer.size < 3) offer.add(dice.pick(UPGRADES));
  return [...offer];
}
