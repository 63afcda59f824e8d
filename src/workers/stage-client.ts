import type { CourseFrame } from '../stage/course/moment.js';
import type { Frame } from '../stage/frame.js';
import type { Asset } from '../stage/stage.js';
import type { DrawRequest, StageApi } from './stage-worker.js';
import { sharedRemote } from './start.js';

const stage = sharedRemote<StageApi>('stage-worker');
let nextId = 0;

/** Warms the stage up. A failure is left for the first draw to report. */
export function prepareStage(isGltf: boolean): void {
  stage()
    .then((remote) => remote.call('prepare', { isGltf }))
    .catch(() => undefined);
}

/** One element's line to the stage. The stage holds just the assets of its latest frame. */
export class StageClient {
  private held = new Map<Asset, number>();

  /** Null when there is no picture this time; ask again. */
  async draw(frame: Frame | CourseFrame): Promise<ImageBitmap | null> {
    const added: DrawRequest['added'] = new Map();
    const used = new Map<Asset, number>();
    const idOf = (asset: Asset): number => {
      const id = this.held.get(asset) ?? used.get(asset) ?? nextId++;
      if (!this.held.has(asset)) added.set(id, asset);
      used.set(asset, id);
      return id;
    };
    const model = idOf(frame.model);
    const numbered =
      'course' in frame
        ? { ...frame, model, course: idOf(frame.course) }
        : {
            ...frame,
            model,
            layers: frame.layers.map((layer) => ({ ...layer, motion: idOf(layer.motion) })),
            ghost: frame.ghost && {
              ...frame.ghost,
              model: idOf(frame.ghost.model),
              motion: idOf(frame.ghost.motion),
            },
          };
    const request = { added, frame: numbered };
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
