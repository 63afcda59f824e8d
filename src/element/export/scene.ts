import { WalkerError } from '../../rig/errors.js';
import { Comparison } from '../comparison.js';
import { Loader } from '../loader.js';
import type { Scene, Snapshot } from './snapshot.js';
import { Timekeeper } from '../playback/timekeeper.js';

/**
 * What a snapshot shows. If the element had moved on before it had answered the snapshot's settings, they are solved
 * here, apart from it, and what is opened for that is closed when `done` aborts.
 */
export async function sceneOf(snapshot: Snapshot, done: AbortSignal): Promise<Scene> {
  const { scene, error, settings, files, resolver, phase } = snapshot;
  if (error) throw new WalkerError(error.code, error.message);
  if (scene) return scene;

  const ignore = (): void => undefined;
  const listener = { resolver: () => resolver, changed: ignore };
  const loader = new Loader({ ...listener, progressed: ignore, solved: ignore, failed: ignore });
  const comparison = new Comparison(listener);
  done.addEventListener('abort', () => (loader.close(), comparison.loader.close()));
  loader.request(settings, files, snapshot.walker);
  await loader.work;
  const { walker, solution, error: failure } = loader;
  if (!walker || !solution)
    throw new WalkerError(
      failure?.code ?? 'not-found',
      failure?.message ?? 'There is no walker to export yet.',
    );

  const time = new Timekeeper(document.createDocumentFragment(), {
    settings: () => settings,
    isPaused: () => true,
    keepsTime: () => false,
    moved: ignore,
    sought: ignore,
    ticked: ignore,
    ended: ignore,
  });
  await time.prepare(settings.gait);
  time.rewind(phase);
  time.wanted = snapshot.wanted;
  time.present(solution, settings.aim ?? 0, walker);
  comparison.request(settings, solution);
  await Promise.all([comparison.loader.work, time.playback.work]);
  const moment = time.describe();
  if (!moment) throw new WalkerError('stalled', 'The worker stopped answering during the export.');
  return { walker, solution, ghost: comparison.ghost, moment, phase: time.phase };
}
