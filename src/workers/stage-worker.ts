/** The entry of the worker that draws every element's frames on one WebGL context. */
import { MATERIAL_RENDERERS } from '../stage/gpu-model.js';
import type { CourseFrame, StageCourse } from '../scene/course.js';
import type { FrameCache } from '../stage/frame-cache.js';
import type { Frame, StageModel, StageMotion } from '../scene/frame.js';
import type { Probation } from '../stage/probation.js';
import { Stage, type StageAsset } from '../stage/stage.js';
import { RESET, serve, serveIfWorker, type Call, type Port } from './rpc.js';

export type RendererName = keyof typeof MATERIAL_RENDERERS;

export interface DrawRequest {
  /** Assets that the frame is the first to use, by id. */
  added: Map<number, StageAsset> | undefined;
  frame: Frame<number, number> | CourseFrame<number, number>;
}

/** Milliseconds after losing a context for which a refusal of a new one is taken to mean that the GPU is restarting. */
const RESTART_TIME = 10_000;

const assets = new Map<number, StageAsset>();
/** Each is fetched when it is first needed: on a slow machine, and after a lost context. Drawing goes on without. */
let frameCache: FrameCache | undefined;
let probation: Probation | undefined;
let page: Port | undefined;
let current: Stage | undefined;
let lostAt = -Infinity;

const ignore = (): void => undefined;

/** Undefined while the GPU restarts. */
function workingStage(): Stage | undefined {
  if (current?.isLost) {
    frameCache?.forget();
    current.dispose();
    [current, lostAt] = [undefined, performance.now()];
    import('../stage/probation.js').then(({ Probation }) => (probation ??= new Probation()), ignore);
  }
  try {
    return (current ??= new Stage(() => page?.postMessage(RESET, [])));
  } catch (error) {
    if (performance.now() - lostAt > RESTART_TIME) throw error;
    return undefined;
  }
}

function withAssets(frame: DrawRequest['frame']): Frame | CourseFrame {
  const model = assets.get(frame.model) as StageModel;
  if ('course' in frame) return { ...frame, model, course: assets.get(frame.course) as StageCourse };
  const layers = frame.layers.map((layer) => ({ ...layer, motion: assets.get(layer.motion) as StageMotion }));
  const ghost = frame.ghost && {
    ...frame.ghost,
    model: assets.get(frame.ghost.model) as StageModel,
    motion: assets.get(frame.ghost.motion) as StageMotion,
  };
  return { ...frame, model, layers, ghost };
}

async function drawNow(frame: DrawRequest['frame']): Promise<ImageBitmap | null> {
  const stage = workingStage();
  if (!stage) return null;
  return probation ? probation.draw(stage, withAssets(frame)) : stage.draw(withAssets(frame));
}

const handlers = {
  /** Compiles shaders and fetches code while the solver is still busy with the file. */
  prepare(renderer: RendererName | undefined) {
    // The fetch goes first, since making a context blocks.
    if (renderer) MATERIAL_RENDERERS[renderer]().catch(ignore);
    workingStage();
  },

  /** Null when the context was lost on the way; the next draw gets a new one. */
  async draw({ added, frame }: DrawRequest, call: Call) {
    added?.forEach((asset, id) => assets.set(id, asset));
    frameCache?.evictUnused();
    // Cached pictures are lost with their context.
    const cacheKey = 'cacheKey' in frame && !current?.isLost && frame.cacheKey;
    if (cacheKey && !frameCache)
      import('../stage/frame-cache.js').then(
        ({ FrameCache }) => (frameCache ??= new FrameCache(drawNow)),
        ignore,
      );
    const picture = await ((cacheKey && frameCache?.pictureOf({ ...frame, cacheKey })) || drawNow(frame));
    if (picture) call.transfer.push(picture);
    return picture;
  },

  rest: () => frameCache?.forget(),

  release(id: number) {
    current?.release(assets.get(id)!);
    frameCache?.forget(id);
    assets.delete(id);
  },
};

export type StageApi = typeof handlers;

export function start(port: Port): void {
  page = port;
  serve(port, handlers);
}

serveIfWorker(import.meta.url);
