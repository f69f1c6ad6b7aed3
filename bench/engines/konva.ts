import Konva from 'konva';
import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { FRAME_SECONDS, SPRITE_SIZE, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { startChurn } from '../scenes/churn.js';
import { buildRigs, JointAngles } from '../scenes/rigs.js';
import { SWARM } from '../scenes/swarm.js';
import { startHandCulledWorld } from '../scenes/world-culled.js';
import { startWorld } from '../scenes/world.js';

export default function start(image: ImageBitmap): RunningEngine {
  Konva.pixelRatio = 1;
  Konva.autoDrawEnabled = false;
  const layer = new Konva.Layer({ listening: false });
  new Konva.Stage({ container: document.createElement('div'), ...VIEW }).add(layer);

  function createImage(config?: Konva.NodeConfig): Konva.Image {
    const centre = { offsetX: SPRITE_SIZE / 2, offsetY: SPRITE_SIZE / 2 };
    return new Konva.Image({ image, ...centre, listening: false, perfectDrawEnabled: false, ...config });
  }

  // The first shape tests the canvas by reading pixels back. Under the stubs it would fail, and slow Konva down.
  createImage().destroy();

  function addImage(x: number, y: number): Konva.Image {
    const sprite = createImage({ x, y: VIEW.height - y });
    layer.add(sprite);
    return sprite;
  }

  function swarm(sorted = false): Frame {
    const motion = new SwarmMotion(SWARM);
    const sprites = Array.from(motion.x, () => Object.assign(addImage(0, 0), { depth: 0 }));
    const drawOrder = layer.children as typeof sprites;
    return () => {
      motion.step(FRAME_SECONDS);
      const { x, y } = motion;
      for (let i = 0; i < sprites.length; i++) {
        sprites[i]!.x(x[i]!).y(VIEW.height - y[i]!);
        if (sorted) sprites[i]!.depth = y[i]! | 0;
      }
      // Konva's zIndex is a place in the list, and each change renumbers it all. One sort is far cheaper.
      if (sorted) drawOrder.sort((a, b) => a.depth - b.depth);
      layer.drawScene();
    };
  }

  function rigs(): Frame {
    const joints = new JointAngles(360);
    const parts = buildRigs<Konva.Group | Konva.Image>(({ parent, x, y, hasChildren }) => {
      const part = hasChildren ? new Konva.Group().add(createImage()) : createImage();
      part.position({ x, y: parent ? -y : VIEW.height - y });
      if (parent) (parent as Konva.Group).add(part);
      else layer.add(part);
      return part;
    });
    return () => {
      joints.step();
      const { angles } = joints;
      for (let i = 0; i < parts.length; i++) parts[i]!.rotation(angles[i]!);
      layer.drawScene();
    };
  }

  function churn(): Frame {
    const replaceSome = startChurn({ add: addImage, remove: (sprite) => sprite.destroy() });
    return () => {
      replaceSome();
      layer.drawScene();
    };
  }

  function world(): Frame {
    const { sprites, scroll } = startWorld({
      add: addImage,
      moveLayer: (x, y) => layer.position({ x, y: -y }),
    });
    return () => {
      scroll();
      for (const sprite of sprites) sprite.visible(sprite.isClientRectOnScreen());
      layer.drawScene();
    };
  }

  function handCulledWorld(): Frame {
    const scroll = startHandCulledWorld<Konva.Image>({
      add: (x, y) => addImage(x, y).hide(),
      setVisible: (sprite, visible) => sprite.visible(visible),
      moveLayer: (x, y) => layer.position({ x, y: -y }),
    });
    return () => {
      scroll();
      layer.drawScene();
    };
  }

  return {
    canvas: layer.getNativeCanvasElement(),
    scenes: { swarm, rigs, ysort: () => swarm(true), churn, world, 'world-culled': handCulledWorld },
  };
}
