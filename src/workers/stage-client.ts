import type { Frame, StageModel, StageMotion } from '../stage/frame.js';
import type { DrawRequest, StageApi } from './stage-worker.js';
import { sharedRemote } from './start.js';

const stage = sharedRemote<StageApi>(() => new URL('./stage-worker.js', import.meta.url));
let nextId = 0;

/** Warms the stage up. A failure is left for the first draw to report. */
export function prepareStage(isGltf: boolean): void {
  stage()
    .then((remote) => remote.call('prepare', { isGltf }))
    .catch(() => undefined);
}

/** One element's line to the stage. The stage holds just the model and motions of its latest frame. */
export class StageClient {
  private held = new Map<StageModel | StageMotion, number>();

  /** Null when there is no picture this time; ask again. */
  async draw(frame: Frame): Promise<ImageBitmap | null> {
    const added: DrawRequest['added'] = new Map();
    const used = new Map<StageModel | StageMotion, number>();
    const idOf = (asset: StageModel | StageMotion): number => {
      const id = this.held.get(asset) ?? nextId++;
      if (!this.held.has(asset)) added.set(id, asset);
      used.set(asset, id);
      return id;
    };
    const layers = frame.layers.map((layer) => ({ ...layer, motion: idOf(layer.motion) }));
    const request = { added, frame: { ...frame, model: idOf(frame.model), layers } };
    const picture = stage().then((remote) => remote.call('draw', request));
    this.keepOnly(used);
    return picture;
  }

  release(): void {
    this.keepOnly(new Map());
  }

  private keepOnly(used: StageClient['held']): void {
    const unused = [...this.held].filter(([asset]) => !used.has(asset)).map(([, id]) => id);
    this.held = used;
    if (unused.length === 0) return;
    stage()
      .then((remote) => remote.call('release', unused))
      .catch(() => undefined);
  }
}
