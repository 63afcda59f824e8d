import { traceLegAngles } from '../analysis/leg-angles.js';
import type { MotionSettings } from '../options/table.js';
import type { BakeOptions } from '../pipeline/bake.js';
import { checkNames } from '../pipeline/names.js';
import { anatomyOf, isBuiltin, openBuiltin, openFile, type Walker } from '../pipeline/open.js';
import { solve, type Solution } from '../pipeline/solve.js';
import { urlSource } from '../pipeline/url-source.js';
import type { Clip } from '../rig/clip.js';
import type { StageModel } from '../stage/frame.js';
import { serve, serveIfWorker, type Call, type Port } from './rpc.js';

export interface OpenRequest {
  /** Absolute, or `builtin:…`. */
  url: string;
  /** What reports call it. */
  source: string;
  origin: string;
  credentials: RequestCredentials;
}

/** One element's hold on a walker. */
interface Session {
  walker: Walker;
  /** What was last sent. A model is large, so it crosses only when it changes. */
  shown?: { model: StageModel; clip: Clip; settings: MotionSettings };
}

const sessions = new Map<number, Session>();
let nextHandle = 0;

const handlers = {
  async open({ url, source, origin, credentials }: OpenRequest, { signal, notify }: Call) {
    const walker = await (isBuiltin(url)
      ? openBuiltin(url)
      : openFile(urlSource(url, { origin, credentials, signal, onProgress: notify }), source));
    sessions.set(nextHandle, { walker });
    return {
      handle: nextHandle++,
      clips: walker.rig.clips.map(({ name }) => name),
      isGltf: Boolean(walker.glb),
    };
  },

  async solve({ handle, settings }: { handle: number; settings: MotionSettings }) {
    const session = sessions.get(handle)!;
    const { shown } = session;
    const started = performance.now();
    const { model, ...rest }: Solution = await solve(session.walker, settings, shown?.clip.name);
    session.shown = { model, clip: rest.motion.clip, settings };
    return {
      ...rest,
      model: model === shown?.model ? undefined : model,
      solveMs: performance.now() - started,
    };
  },

  /** Of the motion last solved. */
  legAngles({ handle, leg }: { handle: number; leg: number }) {
    const { walker, shown } = sessions.get(handle)!;
    if (!shown) return [];
    const anatomy = anatomyOf(walker, shown.settings);
    return leg < anatomy.legs.length ? traceLegAngles(walker.rig, anatomy, shown.clip, leg) : [];
  },

  /** Gives the main file. */
  async bake({
    handle,
    settings,
    options,
  }: {
    handle: number;
    settings: MotionSettings;
    options: BakeOptions;
  }) {
    const { walker } = sessions.get(handle)!;
    const { bakeWalker } = await import('../pipeline/bake.js');
    return (await bakeWalker(walker, checkNames(settings).settings, options)).files[0].bytes;
  },

  close(handle: number) {
    sessions.delete(handle);
  },
};

export type SolverApi = typeof handlers;

export function start(port: Port): void {
  serve(port, handlers);
}

serveIfWorker(start);
