/** The page's side of the stage worker. Large assets are sent once, and frames then refer to them by id. */
import type { CourseFrame } from '../scene/course.js';
import type { Frame } from '../scene/frame.js';
import type { StageAsset } from '../stage/stage.js';
import type { Remote } from './remote.js';
import { Service } from './service.js';
import type { DrawRequest, RendererName, StageApi } from './stage-worker.js';

const stage = new Service<StageApi>('stage-worker', 'drawing');

interface AssetRef {
  id: number;
  users: number;
  /** The stage that has been given it. */
  remote?: Remote<StageApi>;
}

/** For the whole page, so that elements that show the same model share its GPU buffers. */
const refs = new Map<StageAsset, AssetRef>();
let nextId = 0;

/** Fires `reset` when pictures that were given out may have been lost. */
export const stageEvents = stage.events;

/** Warms the stage up. A failure is left for the first draw to report. */
export function prepareStage(renderer: RendererName | undefined): void {
  stage.run((remote) => remote.call('prepare', renderer, { isRoutine: true })).catch(() => undefined);
}

/** For when no picture moves any more. */
export function dropCachedFrames(): void {
  stage.run(async (remote) => remote.tell('rest', undefined)).catch(() => undefined);
}

/** One element's connection to the stage. The stage holds just the assets of each one's latest frame. */
export class StageClient {
  private held: StageAsset[] = [];

  /** Null when there is no picture this time; ask again. */
  async draw(frame: Frame | CourseFrame): Promise<ImageBitmap | null> {
    const assets: StageAsset[] = [];
    const withIds = withAssetIds(frame, (asset) => {
      assets.push(asset);
      // Once for this client, and once for the draw, which may outlast its release.
      return retain(asset, 2);
    });
    this.release();
    this.held = assets;
    try {
      return await stage.run((remote) => {
        const added = unsentAssets(assets, remote);
        return remote.call('draw', { added, frame: withIds }, { isRoutine: !added });
      });
    } finally {
      assets.forEach(releaseRef);
    }
  }

  release(): void {
    this.held.forEach(releaseRef);
    this.held = [];
  }
}

function retain(asset: StageAsset, count: number): number {
  if (!refs.has(asset)) refs.set(asset, { id: nextId++, users: 0 });
  const ref = refs.get(asset)!;
  ref.users += count;
  return ref.id;
}

function releaseRef(asset: StageAsset): void {
  const ref = refs.get(asset)!;
  if (--ref.users > 0) return;
  refs.delete(asset);
  ref.remote?.tell('release', ref.id);
}

/** The assets that `remote` does not have yet. They then count as sent. */
function unsentAssets(assets: StageAsset[], remote: Remote<StageApi>): DrawRequest['added'] {
  let added: DrawRequest['added'];
  for (const asset of assets) {
    const ref = refs.get(asset)!;
    if (ref.remote !== remote) (added ??= new Map()).set(ref.id, asset);
    ref.remote = remote;
  }
  return added;
}

function withAssetIds(frame: Frame | CourseFrame, idOf: (asset: StageAsset) => number): DrawRequest['frame'] {
  const model = idOf(frame.model);
  if ('course' in frame) return { ...frame, model, course: idOf(frame.course) };
  const { layers, ghost } = frame;
  return {
    ...frame,
    model,
    layers: layers.map((layer) => ({ ...layer, motion: idOf(layer.motion) })),
    ghost: ghost && { ...ghost, model: idOf(ghost.model), motion: idOf(ghost.motion) },
  };
}
