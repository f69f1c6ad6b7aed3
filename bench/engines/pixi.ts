import { CanvasRenderer, Container, Culler, Sprite, Texture, Ticker } from 'pixi.js';
import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { FRAME_SECONDS, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { startChurn } from '../scenes/churn.js';
import { buildRigs, JointAngles } from '../scenes/rigs.js';
import { SWARM } from '../scenes/swarm.js';
import { startHandCulledWorld } from '../scenes/world-culled.js';
import { startWorld } from '../scenes/world.js';

export default async function start(image: ImageBitmap): Promise<RunningEngine> {
  const canvas = document.createElement('canvas');
  const renderer = new CanvasRenderer();
  await renderer.init({ canvas, ...VIEW, resolution: 1, backgroundAlpha: 0 });
  Ticker.system.stop();
  const texture = Texture.from(image);
  const stage = new Container({ eventMode: 'none', interactiveChildren: false });

  function createSprite(): Sprite {
    const sprite = new Sprite(texture);
    sprite.anchor.set(0.5);
    return sprite;
  }

  function addSprite(x: number, y: number, parent = stage): Sprite {
    const sprite = createSprite();
    sprite.position.set(x, VIEW.height - y);
    return parent.addChild(sprite);
  }

  function swarm(sorted = false): Frame {
    const motion = new SwarmMotion(SWARM);
    const sprites = Array.from(motion.x, () => addSprite(0, 0));
    stage.sortableChildren = sorted;
    return () => {
      motion.step(FRAME_SECONDS);
      const { x, y } = motion;
      for (let i = 0; i < sprites.length; i++) {
        sprites[i]!.position.set(x[i]!, VIEW.height - y[i]!);
        if (sorted) sprites[i]!.zIndex = y[i]! | 0;
      }
      renderer.render(stage);
    };
  }

  function rigs(): Frame {
    const joints = new JointAngles(2 * Math.PI);
    const parts = buildRigs<Container>(({ parent, x, y, hasChildren }) => {
      const part = hasChildren ? new Container({ children: [createSprite()] }) : createSprite();
      part.position.set(x, parent ? -y : VIEW.height - y);
      return (parent ?? stage).addChild(part);
    });
    return () => {
      joints.step();
      const { angles } = joints;
      for (let i = 0; i < parts.length; i++) parts[i]!.rotation = angles[i]!;
      renderer.render(stage);
    };
  }

  function churn(): Frame {
    const replaceSome = startChurn<Sprite>({ add: addSprite, remove: (sprite) => sprite.removeFromParent() });
    return () => {
      replaceSome();
      renderer.render(stage);
    };
  }

  function world(): Frame {
    const layer = stage.addChild(new Container({ isRenderGroup: true }));
    const { scroll } = startWorld({
      add: (x, y) => Object.assign(addSprite(x, y, layer), { cullable: true }),
      moveLayer: (x, y) => layer.position.set(x, -y),
    });
    return () => {
      scroll();
      // By default it would cull with the last frame's transforms, and miss sprites that scroll into view.
      Culler.shared.cull(stage, renderer.screen, false);
      renderer.render(stage);
    };
  }

  function handCulledWorld(): Frame {
    // Moving a render group leaves its children's transforms alone.
    const layer = stage.addChild(new Container({ isRenderGroup: true }));
    const scroll = startHandCulledWorld<Sprite>({
      add: (x, y) => Object.assign(addSprite(x, y, layer), { visible: false }),
      setVisible: (sprite, visible) => (sprite.visible = visible),
      moveLayer: (x, y) => layer.position.set(x, -y),
    });
    return () => {
      scroll();
      renderer.render(stage);
    };
  }

  return {
    canvas,
    scenes: { swarm, rigs, ysort: () => swarm(true), churn, world, 'world-culled': handCulledWorld },
  };
}
