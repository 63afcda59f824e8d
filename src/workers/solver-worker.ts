import type { MotionSettings } from '../options/table.js';
import type { BakeOptions } from '../pipeline/bake.js';
import { checkNames } from '../pipeline/names.js';
import { Session } from '../pipeline/session.js';
import type { Solution } from '../pipeline/solve.js';
import type { GifRequest } from './gif.js';
import { openRequested, type OpenRequest } from './opener.js';
import { serve, serveIfWorker, type Call, type Port } from './rpc.js';

/** A request about a walker that is open. */
type About<Request> = { handle: number } & Request;

const sessions = new Map<number, Session>();
let nextHandle = 0;

const handlers = {
  async open(request: OpenRequest, call: Call) {
    const walker = await openRequested(request, call);
    sessions.set(nextHandle, new Session(walker));
    return {
      handle: nextHandle++,
      clips: walker.rig.clips.map(({ name }) => name),
      isGltf: Boolean(walker.glb),
    };
  },

  /** Gives only the fields that changed, since a model or a terrain is too large to copy with every solve. */
  async solve({ handle, settings }: About<{ settings: MotionSettings }>) {
    const session = sessions.get(handle)!;
    const before = session.solution;
    const started = performance.now();
    const solution = { course: undefined, ...(await session.solve(settings)) };
    const changed = Object.entries(solution).filter(
      ([field, value]) => value !== before?.[field as keyof Solution],
    );
    return { ...(Object.fromEntries(changed) as Partial<Solution>), solveMs: performance.now() - started };
  },

  /** Undefined once the walker is no longer reactive. */
  momentAt: ({ handle, time }: About<{ time: number }>) => sessions.get(handle)?.run?.at(time),

  legAngles: ({ handle, leg }: About<{ leg: number }>) => sessions.get(handle)?.legAngles(leg) ?? [],

  /** Gives the main file. */
  async bake({ handle, settings, options }: About<{ settings: MotionSettings; options: BakeOptions }>) {
    const { walker } = sessions.get(handle)!;
    const { bakeWalker } = await import('../pipeline/bake.js');
    return (await bakeWalker(walker, checkNames(settings).settings, options)).files[0].bytes;
  },

  gif: async (request: GifRequest, { notify }: Call) => (await import('./gif.js')).writeGif(request, notify),

  close(handle: number) {
    sessions.delete(handle);
  },
};

export type SolverApi = typeof handlers;

export function start(port: Port): void {
  serve(port, handlers);
}

serveIfWorker(start);
