// The formats that `bake`, `fix` and `export()` write.
import type { RigFormat } from '../rig/rig.js';

export interface Output {
  /** Of the file's name, after a dot. */
  ending: string;
  type: string;
  /** For an output that holds no model of its own making: the inputs that it can be written for. */
  from?: readonly RigFormat[];
}

const TABLE = {
  glb: { ending: 'glb', type: 'model/gltf-binary' },
  'rig-json': { ending: 'rig.json', type: 'application/json' },
  bbmodel: { ending: 'bbmodel', type: 'application/octet-stream', from: ['bbmodel'] },
  bedrock: { ending: 'animation.json', type: 'application/json', from: ['bbmodel', 'bedrock'] },
} as const;

export type OutputFormat = keyof typeof TABLE;

export type NativeOutput = Exclude<OutputFormat, 'glb' | 'rig-json'>;

export const OUTPUTS: Record<OutputFormat, Output> = TABLE;

/** The outputs that go back to where a model of this format came from. Its own format is first. */
export function nativeOutputsOf(format: RigFormat | undefined): NativeOutput[] {
  return (Object.keys(OUTPUTS) as NativeOutput[]).filter((output) => OUTPUTS[output].from?.includes(format!));
}
