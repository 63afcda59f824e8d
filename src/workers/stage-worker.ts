import { loadGltfSupport } from '../stage/actor.js';
import type { CourseFrame, StageCourse } from '../stage/course/moment.js';
import type { Frame, StageModel, StageMotion } from '../stage/frame.js';
import { Stage, type Asset } from '../stage/stage.js';
import { serve, serveIfWorker, type Call, type Port } from './rpc.js';

export interface DrawRequest {
  /** Assets that the frame is the first to use, by their numbers. */
  added: Map<number, Asset>;
  frame: Frame<number, number> | CourseFrame<number, number>;
}

const assets = new Map<number, Asset>();
let current: Stage | undefined;

function workingStage(): Stage {
  if (current?.isLost) {
    current.dispose();
    current = undefined;
  }
  return (current ??= new Stage());
}

function withAssets(frame: DrawRequest['frame']): Frame | CourseFrame {
  const model = assets.get(frame.model) as StageModel;
  if ('course' in frame) return { ...frame, model, course: assets.get(frame.course) as StageCourse };
  const layers = frame.layers.map((layer) => ({ ...layer, motion: assets.get(layer.motion) as StageMotion }));
  const ghost = frame.ghost && {
    phase: frame.ghost.phase,
    model: assets.get(frame.ghost.model) as StageModel,
    motion: assets.get(frame.ghost.motion) as StageMotion,
  };
  return { ...frame, model, layers, ghost };
}

const handlers = {
  /** Compiles shaders and fetches code while the solver is still busy with the file. */
  async prepare({ isGltf }: { isGltf: boolean }) {
    workingStage();
    if (isGltf) await loadGltfSupport();
  },

  /** Null when the context was lost on the way; the next draw gets a new one. */
  async draw({ added, frame }: DrawRequest, call: Call) {
    for (const [id, asset] of added) assets.set(id, asset);
    const stage = workingStage();
    const picture = await stage.draw(withAssets(frame)).catch((error: unknown) => {
      if (!stage.isLost) throw error;
    });
    if (!picture || stage.isLost) return null;
    call.transfer.push(picture);
    return picture;
  },

  release(ids: number[]) {
    for (const id of ids) {
      current?.release(assets.get(id)!);
      assets.delete(id);
    }
  },
};

export type StageApi = typeof handlers;

export function start(port: Port): void {
  serve(port, handlers);
}

serveIfWorker(start);
