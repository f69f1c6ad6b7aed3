import { onTestFinished } from 'vitest';
import { Node, type Action, type StageOptions } from 'zelkova2d';
import { recordingStage } from '../support/recording-canvas';

/** A 200x100 stage with one node on it. The stage is disposed when the test ends. */
export function staged(options: Partial<StageOptions> = {}) {
  const { stage, canvas } = recordingStage(options);
  onTestFinished(() => stage.dispose());
  const add = (parent = stage.root) => {
    const child = new Node();
    parent.addChild(child);
    return child;
  };
  const steps = (count: number, dt: number) => {
    for (let i = 0; i < count; i++) stage.step(dt);
  };
  return { stage, canvas, node: add(), add, steps };
}

/** Runs an action on a fresh node. `after(dt)` takes one step and returns the node. */
export function playing(action: Action, prepare = (_node: Node) => {}) {
  const scene = staged();
  prepare(scene.node);
  const running = scene.node.runAction(action);
  const after = (dt: number) => {
    scene.stage.step(dt);
    return scene.node;
  };
  return { ...scene, running, after };
}
