// Decides which pages a scene needs, so that none is opened only to find that it has nothing to do.

import { withFreshPages } from './page.js';
import { BATCHED } from './roles.js';
import { hasWholeFrameTarget } from './whole-frame-targets.js';

/** Whole frames that no target needs are run mainly for their pictures, so they get only the fewest frames. */
const BRIEF_TURNS = 3;

/** Resolves to a list of `{ engine, scenes, skipped }`: each scene that it implements by name, or why it failed. */
export function surveyEngines(site, options) {
  return withFreshPages(site, options.engines.length, options, (pages) =>
    Promise.all(
      options.engines.map(async (engine, i) => {
        const scenes = await pages[i].run(({ call }) => call('listScenes', engine));
        return { engine, scenes: scenes ?? {}, skipped: pages[i].skipped };
      }),
    ),
  );
}

/** A list of `{ scene, mode, engines, brief, turns }`. */
export function planTrials(scene, survey, { modes, turns }) {
  const able = survey.filter(({ scenes }) => scene in scenes);
  return modes
    .map((mode) => {
      // A batch fills pixels itself, so stubbing the canvas would not leave its engine time.
      const engines = able
        .filter(
          ({ engine, scenes }) => mode === 'pixels' || !(scenes[scene].wholeFrameOnly || engine === BATCHED),
        )
        .map(({ engine }) => engine);
      const brief = mode === 'pixels' && !hasWholeFrameTarget(scene);
      return { scene, mode, engines, brief, turns: brief ? Math.min(turns, BRIEF_TURNS) : turns };
    })
    .filter(({ engines }) => engines.length > 0);
}
