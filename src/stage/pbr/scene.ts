import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import { Scene } from '@babylonjs/core/scene.pure.js';
import { POLL_INTERVAL } from '../gpu.js';

/** Holds one file's meshes, materials and textures. It is never rendered as a whole. */
export class PbrScene extends Scene {
  constructor(engine: Engine) {
    super(engine, { virtual: true });
    this.useRightHandedSystem = true;
  }

  /** On the main thread it would listen for input on its canvas, which is not in the page. */
  override attachControl(): void {}

  /** As `work`, but rejects if the scene goes with its engine first: Babylon's loader would never answer. */
  whileAlive<Result>(work: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.onDisposeObservable.addOnce(() => reject(new Error('its WebGL context was lost')));
      work.then(resolve, reject);
    });
  }

  /** Starts every mesh's shader at once, and waits for them all. Babylon's own wait looks only every 100 ms. */
  async compile(): Promise<void> {
    let waiting = this.meshes;
    while ((waiting = waiting.filter((mesh) => !mesh.isReady(true))).length > 0) {
      if (waiting.some(({ subMeshes: [{ effect }] }) => effect?.allFallbacksProcessed()))
        throw new Error('a shader did not compile');
      await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL));
    }
  }

  override dispose(): void {
    // Babylon would free their shaders at the end of the next frame of a render loop, and there is none.
    for (const mesh of this.meshes) mesh.resetDrawCache(undefined, true);
    super.dispose();
  }
}
