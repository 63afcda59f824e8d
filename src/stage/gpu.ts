import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.pure.js';
import { RegisterAbstractEngineStates } from '@babylonjs/core/Engines/AbstractEngine/abstractEngine.states.pure.js';
import { RegisterAbstractEngineStencil } from '@babylonjs/core/Engines/AbstractEngine/abstractEngine.stencil.pure.js';
import { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import { RegisterEnginesExtensionsEngineAlpha } from '@babylonjs/core/Engines/Extensions/engine.alpha.pure.js';
import { RegisterEngineDynamicBuffer } from '@babylonjs/core/Engines/Extensions/engine.dynamicBuffer.pure.js';
import { RegisterEnginesExtensionsEngineRawTexture } from '@babylonjs/core/Engines/Extensions/engine.rawTexture.pure.js';
import type { Effect } from '@babylonjs/core/Materials/effect.pure.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { WalkerError } from '../rig/errors.js';
import { RenderTarget } from './render-target.js';

/*
 * Voxel walkers, the belt and the overlays are drawn on Babylon's engine directly. A Scene would more
 * than double the script that the first frame waits for, so only glTF files load one.
 */

/** WebGL's numbers, since a browser without it has no class to read them from. */
const GL = { NOTEQUAL: 0x0205, REPLACE: 0x1e01 };
/** Babylon's numbers for these. Its `Constants` class cannot be tree-shaken. */
export const TRIANGLES = 0;
export const RGBA = 5;
export const BLEND_OFF = 0;
const BLEND_PREMULTIPLIED = 8;

export interface Gpu {
  canvas: OffscreenCanvas | HTMLCanvasElement;
  context: WebGL2RenderingContext;
  engine: Engine;
  target: RenderTarget;
}

export function createGpu(): Gpu {
  const canvas =
    globalThis.document?.createElement('canvas') ?? (globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1));
  const context = canvas?.getContext('webgl2', {
    antialias: false,
    stencil: true,
    // Without it, WebKitGTK's `transferToImageBitmap` gives the frame before.
    preserveDrawingBuffer: true,
    powerPreference: 'low-power',
  });
  if (!context) throw new WalkerError('no-webgl', 'This browser gave no WebGL 2 context to draw with.');
  // The host page's console is not ours to write a banner in.
  Logger.LogLevels = Logger.ErrorLogLevel;
  RegisterAbstractEngineStates();
  RegisterAbstractEngineStencil();
  RegisterEnginesExtensionsEngineAlpha();
  RegisterEngineDynamicBuffer();
  RegisterEnginesExtensionsEngineRawTexture();
  // A lost context is answered with a new engine, so Babylon need keep no copies to rebuild from.
  const engine = new Engine(context, false, { doNotHandleContextLost: true, doNotHandleTouchAction: true });
  // On the main thread it would decode textures through a `blob:` image, which a page's policy may forbid.
  engine._features.forceBitmapOverHTMLImageElement = true;
  return { canvas, context, engine, target: new RenderTarget(context, engine) };
}

export interface Shader {
  vertex: string;
  fragment: string;
}

/** Compiles a shader, taking the names of its inputs from its own declarations. */
export function compile(engine: Engine, { vertex, fragment }: Shader, defines = ''): Promise<Effect> {
  const declared = (pattern: RegExp): string[] => [
    ...new Set(Array.from(`${vertex}${fragment}`.matchAll(pattern), (match) => match[1])),
  ];
  return new Promise((resolve, reject) => {
    engine.createEffect(
      { vertexSource: vertex, fragmentSource: fragment },
      declared(/attribute \w+ (\w+)/g),
      declared(/uniform (?:vec\d|mat4|float) (\w+)/g),
      declared(/sampler2D (\w+)/g),
      defines,
      undefined,
      resolve,
      (_effect, log) => reject(new Error(`A shader did not compile: ${log}`)),
    );
  });
}

export function createAttribute(
  engine: Engine,
  name: string,
  data: Float32Array | Uint16Array | Uint8Array,
  size: number,
): VertexBuffer {
  return new VertexBuffer(engine, data, name, { size, stride: size, normalized: data instanceof Uint8Array });
}

/**
 * How a draw meets what is already there: `solid` hides and is hidden; `decal` blends in where nothing
 * is in front; `over` blends over everything.
 */
export type Pass = 'solid' | 'decal' | 'over';

/** With `once`, a number from 1 to 255 unused so far in this frame, overlapping triangles blend just once. */
export function beginPass(engine: Engine, effect: Effect, pass: Pass, once = 0): void {
  engine.enableEffect(effect);
  engine.setAlphaMode(pass === 'solid' ? BLEND_OFF : BLEND_PREMULTIPLIED, true);
  engine.setDepthBuffer(pass !== 'over');
  engine.setDepthWrite(pass === 'solid');
  engine.setState(false);
  engine.setStencilBuffer(once > 0);
  engine.setStencilFunction(GL.NOTEQUAL);
  engine.setStencilFunctionReference(once);
  engine.setStencilOperationPass(GL.REPLACE);
}
