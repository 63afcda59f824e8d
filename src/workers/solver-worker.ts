/** The entry of the worker that opens files, solves motions and judges them. */
import type { MotionSettings } from '../options/table.js';
import type { BakeOptions } from '../pipeline/bake.js';
import { checkNames } from '../pipeline/names.js';
import type { PickRequest } from '../session/pick.js';
import { Session } from '../session/session.js';
import type { Solution } from '../session/solution.js';
import { bytesIn } from '../rig/bytes.js';
import { nodesByName } from '../rig/names.js';
import { pack } from '../rig/packed-arrays.js';
import type { StageModel, StageMotion } from '../scene/frame.js';
import type { GifRequest } from './gif.js';
import { openRequested, type OpenRequest } from './opener.js';
import { serve, serveIfWorker, type Call, type Port } from './rpc.js';

/** A request about one walker. */
type About<Request> = { handle: number } & Request;

/** Bytes of a model. The page copies these in a few milliseconds, which is sooner than a blob could be read. */
const MOST_COPIED = 2 * 2 ** 20;

const sessions = new Map<number, Session>();
/** Per walker, from the start of its opening: aborts when it is closed. */
const lifetimes = new Map<number, AbortController>();
/** Keys are random, so that those of a later solver differ. */
const keys = new WeakMap<StageModel | StageMotion, string>();

function keyOf(asset: StageModel | StageMotion): string {
  if (!keys.has(asset)) keys.set(asset, crypto.getRandomValues(new Uint32Array(2)).join());
  return keys.get(asset)!;
}

function sessionOf(handle: number): Session {
  const session = sessions.get(handle);
  if (!session) throw new Error('The walker was closed.');
  return session;
}

const handlers = {
  /** `alreadyOpen` is the handle of a walker that has this file open already. */
  async open(
    { handle, alreadyOpen, ...request }: About<OpenRequest & { alreadyOpen?: number }>,
    { notify }: Call,
  ) {
    const lifetime = new AbortController();
    lifetimes.set(handle, lifetime);
    const walker =
      sessions.get(alreadyOpen ?? NaN)?.opened ?? (await openRequested(request, lifetime.signal, notify));
    lifetime.signal.throwIfAborted();
    sessions.set(handle, new Session(walker));
    const { rig, materials } = walker;
    return {
      clips: rig.clips.map(({ name }) => name),
      nodes: [...nodesByName(rig).keys()],
      renderer: materials && (materials.arePlain(rig) ? ('plain' as const) : ('pbr' as const)),
    };
  },

  /**
   * Gives only the fields that changed, since a terrain is too large to copy with every solve; or all, with `kind`,
   * when that changed. The model goes by key.
   */
  async solve({ handle, settings }: About<{ settings: MotionSettings }>) {
    const session = sessionOf(handle);
    const before = session.solution;
    const { model, ...solution } = await session.solve(settings);
    const changed = Object.entries(solution).filter(
      ([field, value]) => solution.kind !== before?.kind || value !== before[field as keyof Solution],
    );
    return {
      changes: Object.fromEntries(changed) as Partial<Solution>,
      modelKey: keyOf(model),
      motionKey: solution.kind === 'cycle' ? keyOf(solution.motion) : '',
    };
  },

  /** Any walker that shows it will do, since the one that asked may have been closed. */
  model(key: string): StageModel {
    const shown = Array.from(sessions.values(), ({ solution }) => solution?.model);
    const model = shown.find((candidate) => candidate && keyOf(candidate) === key);
    if (!model) throw new Error('The walker was closed.');
    const { meshes, appearance, ...rest } = model;
    const bulk = { meshes, appearance };
    return bytesIn(bulk) > MOST_COPIED ? { ...rest, meshes: [], packed: pack(bulk) } : model;
  },

  /** Undefined once the walker is no longer reactive. */
  momentAt: ({ handle, time }: About<{ time: number }>) => sessions.get(handle)?.run?.at(time),

  legAngles: ({ handle, leg }: About<{ leg: number }>) => sessions.get(handle)?.legAngles(leg) ?? [],

  async pick({ handle, ...request }: About<PickRequest>) {
    const model = sessionOf(handle).solution?.model;
    return model ? (await import('../session/pick.js')).pickSurfaces(model, request) : [];
  },

  footChoices: (handle: number) => sessionOf(handle).footChoices(),

  /** Gives the main file. */
  async bake(
    { handle, settings, options }: About<{ settings: MotionSettings; options: BakeOptions }>,
    { notify }: Call,
  ) {
    const walker = await sessionOf(handle).walkerFor(settings);
    const { bakeWalker } = await import('../pipeline/bake.js');
    // A worker that was silent through a long recording would be taken for hung.
    let told = 0;
    const onProgress = (_step: string, fraction: number): void => {
      if (Math.abs(fraction - told) < 0.01) return;
      told = fraction;
      notify(undefined);
    };
    const { files, report, notes } = await bakeWalker(walker, checkNames(settings).settings, options, {
      onProgress,
    });
    return { content: files[0].bytes, clip: report.name, notes };
  },

  /** Shows that it is alive. */
  answer: () => undefined,

  gif: async (request: GifRequest, { notify }: Call) => (await import('./gif.js')).writeGif(request, notify),

  close(handle: number) {
    lifetimes.get(handle)?.abort();
    lifetimes.delete(handle);
    sessions.delete(handle);
  },
};

export type SolverApi = typeof handlers;

export function start(port: Port): void {
  serve(port, handlers);
}

serveIfWorker(import.meta.url);
