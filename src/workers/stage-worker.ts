import type { Frame, StageModel, StageMotion } from '../stage/frame.js';
import { Stage } from '../stage/stage.js';
import { serve, serveIfWorker, type Call, type Port } from './rpc.js';

export interface DrawRequest {
  /** Models and motions that the frame is the first to use, by their numbers. */
  added: Map<number, StageModel | StageMotion>;
  frame: Frame<number, number>;
}

const assets = new Map<number, StageModel | StageMotion>();
let current: Stage | undefined;

function workingStage(): Stage {
  if (current?.isLost) {
    current.dispose();
    current = undefined;
  }
  return (current ??= new Stage());
}

const handlers = {
  /** Compiles shaders and fetches code while the solver is still busy with the file. */
  async prepare({ isGltf }: { isGltf: boolean }) {
    workingStage();
    if (isGltf) await Stage.loadGltfSupport();
  },

  /** Null when the context was lost on the way; the next draw gets a new one. */
  async draw({ added, frame }: DrawRequest, call: Call) {
    for (const [id, asset] of added) assets.set(id, asset);
    const model = assets.get(frame.model) as StageModel;
    const layers = frame.layers.map((layer) => ({
      ...layer,
      motion: assets.get(layer.motion) as StageMotion,
    }));
    const stage = workingStage();
    const picture = await stage.draw({ ...frame, model, layers }).catch((error: unknown) => {
      if (!stage.isLost) throw error;
    });
    if (!picture || stage.isLost) return null;
    call.transfer.push(picture);
    return picture;
  },

  release(ids: number[]) {
    for (const id of ids) {
      current?.release(assets.get(id) as StageModel);
      assets.delete(id);
    }
  },
};

export type StageApi = typeof handlers;

export function start(port: Port): void {
  serve(port, handlers);
}

serveIfWorker(start);
