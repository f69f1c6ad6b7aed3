// A page may have only a few contexts, and past that the browser takes one away even from a stage that is drawing.
// So all but the last few that stages have finished with are given up, and asked for again if a stage returns.
import type { Gl } from './surface.js';

/** These keep their canvases' pictures, and a new stage on one of them draws at once. */
const MOST_SPARE = 2;

const spare: WeakRef<Gl>[] = [];
/** How to get back each context that was given up. */
const restorers = /* @__PURE__ */ new WeakMap<Gl, () => void>();

/** If it was given up, it is restored a moment later. */
export function takeContext(gl: Gl): void {
  const index = spare.findIndex((kept) => kept.deref() === gl);
  if (index >= 0) spare.splice(index, 1);
  restorers.get(gl)?.();
  restorers.delete(gl);
}

export function leaveContext(gl: Gl): void {
  spare.push(new WeakRef(gl));
  const oldest = spare.length > MOST_SPARE ? spare.shift()!.deref() : undefined;
  if (oldest) giveUp(oldest);
}

function giveUp(gl: Gl): void {
  // A context that is lost already has no extensions.
  const control = gl.getExtension('WEBGL_lose_context');
  if (!control) return;
  // It can be restored only if its loss was objected to, and only once that event is over.
  const lost = new Promise((resolve) =>
    gl.canvas.addEventListener('webglcontextlost', (event) => resolve(event.preventDefault()), {
      once: true,
    }),
  );
  restorers.set(gl, () => void lost.then(() => setTimeout(() => control.restoreContext())));
  control.loseContext();
}
