// Pixel tests of the drawable nodes that hold on any real canvas.
import { afterEach } from 'vitest';
import { defineSvgTests } from '../assets/svg-cases';
import { defineViewTests } from '../camera/view-cases';
import { defineArtTests } from './art-cases';
import { defineClipTests } from './clip-cases';
import { easelOn } from './easel';
import { defineGroupTests } from './group-cases';
import { defineLabelTests } from './label-cases';
import { defineMotionTests } from './motion-cases';
import { defineNumberTests } from './number-cases';
import { defineShapeTests } from './shape-cases';
import { defineStencilTests } from './stencil-cases';
import { defineTextureTests } from './texture-cases';
import { defineTintTests } from './tint-cases';
import { defineWidgetTests } from '../ui/widget-cases';

/** @param backEnd - Gives the options that put a new stage on another back end. */
export function defineDrawingTests(createCanvas, backEnd = () => ({})) {
  const stages = [];
  afterEach(() => stages.splice(0).forEach((stage) => stage.dispose()));

  function setUp(options) {
    const easel = easelOn(createCanvas, { ...backEnd(), ...options });
    stages.push(easel.stage);
    return easel;
  }

  defineTintTests(setUp, createCanvas);
  defineArtTests(setUp, createCanvas);
  defineShapeTests(setUp);
  defineClipTests(setUp);
  defineStencilTests(setUp);
  defineViewTests(setUp);
  defineLabelTests(setUp);
  defineWidgetTests(setUp);
  defineGroupTests(setUp);
  defineMotionTests(setUp, createCanvas);
  defineNumberTests(setUp, createCanvas);
  defineTextureTests(setUp);
  defineSvgTests(setUp);
}
