import type { Player } from '../player.js';
import type { Snapshot } from './snapshot.js';

/** What is shown now, or will be once the present settings are answered. Its file stays open until `done` aborts. */
export async function takeSnapshot(player: Player, done: AbortSignal): Promise<Snapshot> {
  const asked = snapshotNow(player, done);
  if (asked.scene) return asked;
  await player.settled();
  const isSame =
    player.files === asked.files && JSON.stringify(player.host.settings()) === JSON.stringify(asked.settings);
  return isSame && player.viewport.isInPage ? snapshotNow(player, done) : asked;
}

function snapshotNow(player: Player, done: AbortSignal): Snapshot {
  const { loader, comparison, time, viewport, presenter, host } = player;
  player.request(viewport.isInPage || loader.walker !== undefined);
  const isPending =
    viewport.measure() || loader.work || comparison.loader.work || (!time.isRunning && time.playback.work);
  const { walker, solution, error } = loader;
  const moment = time.describe();
  walker?.holdUntil(done);
  return {
    settings: host.settings(),
    files: player.files,
    resolver: host.resolver(),
    phase: time.phase,
    wanted: time.wanted,
    view: presenter.viewAt(1),
    colors: viewport.readColors(),
    walker,
    error: loader.work || !viewport.isInPage ? undefined : error,
    scene:
      !isPending && presenter.hasDrawn && walker && solution && moment
        ? { walker, solution, ghost: comparison.ghost, moment, phase: time.phase }
        : undefined,
  };
}
