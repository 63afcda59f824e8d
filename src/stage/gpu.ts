/*
 * The stage draws on Babylon's small WebGL engine, which holds its shaders, buffers and textures. The full engine is
 * many times its size, and is fetched only for the files that pbr/ draws. The two then share one context.
 */
import {
  createEffect,
  createGLEngine,
  isEffectReady,
  setEffectTexture,
  useEffect,
  wipeGLStateCache,
  type GLEffect,
  type GLEngineContext,
  type GLTexture,
} from '@babylonjs/lite-gl';
import { WalkerError } from '../rig/errors.js';

export type Gpu = GLEngineContext;

const HEADER = '#version 300 es\nprecision highp float;\n';
/** Milliseconds between checks on a shader that compiles in the background. */
export const POLL_INTERVAL = 4;

export function createGpu(): Gpu {
  try {
    return createGLEngine(globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1), {
      depth: true,
      stencil: true,
      // Without it, WebKitGTK's `transferToImageBitmap` gives the frame before.
      preserveDrawingBuffer: true,
      powerPreference: 'low-power',
    });
  } catch {
    throw new WalkerError('no-webgl', 'This browser gave no WebGL 2 context to draw with.');
  }
}

/** Each engine skips what it believes to be bound already, so call this whenever the other may have run. */
export function resetBindings(gpu: Gpu): void {
  gpu.gl.bindVertexArray(null);
  gpu.gl.activeTexture(gpu.gl.TEXTURE0);
  wipeGLStateCache(gpu);
}

/** GLSL 3, less its header. The fragment shader writes `result`. */
export interface Shader {
  vertex: string;
  fragment: string;
}

/** Compiles a shader, taking the names of its inputs from its own declarations. A macro is defined if it is true. */
export async function compile(
  gpu: Gpu,
  { vertex, fragment }: Shader,
  macros: Record<string, boolean> = {},
): Promise<GLEffect> {
  const { gl, caps } = gpu;
  const declared = (pattern: RegExp, source = vertex + fragment): string[] => [
    ...new Set(Array.from(source.matchAll(pattern), (match) => match[1])),
  ];
  const header = Object.keys(macros).reduce(
    (text, name) => (macros[name] ? `${text}#define ${name}\n` : text),
    HEADER,
  );
  const effect = createEffect(gpu, {
    name: 'stage',
    vertexSource: header + vertex,
    fragmentSource: `${header}out vec4 result;${fragment}`,
    attributeNames: declared(/^in \w+ (\w+)/gm, vertex),
    uniformNames: declared(/uniform (?:vec\d|mat4|float) (\w+)/g),
    samplerNames: declared(/sampler2D (\w+)/g),
  });
  const status = caps.parallelShaderCompile?.COMPLETION_STATUS_KHR;
  while (status && gl.getProgramParameter(effect.program, status) === false)
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL));
  if (!isEffectReady(gpu, effect)) throw new Error('A shader did not link.');
  return effect;
}

/** An array is a vector of three or four, or a matrix. */
export type Uniforms = Record<string, number | readonly number[] | GLTexture>;

/** For the effect of the pass that is under way. */
export function setUniforms(gpu: Gpu, effect: GLEffect, uniforms: Uniforms): void {
  const { gl } = gpu;
  for (const name in uniforms) {
    const value = uniforms[name];
    const location = effect.uniformLocations[name];
    if (typeof value === 'number') gl.uniform1f(location, value);
    else if ('handle' in value) setEffectTexture(gpu, effect, name, value);
    else if (value.length === 16) gl.uniformMatrix4fv(location, false, value);
    else gl[value.length === 3 ? 'uniform3fv' : 'uniform4fv'](location, value);
  }
}

/**
 * How a draw meets what is already there: `solid` hides and is hidden; `translucent` blends in, and hides what is drawn
 * behind it later; `decal` blends in where nothing is in front; `over` blends over everything. Colours are premultiplied.
 */
export type Pass = 'solid' | 'translucent' | 'decal' | 'over';

/** With `once`, a number from 1 to 255 unused so far in this frame, overlapping triangles blend just once. */
export function beginPass(gpu: Gpu, effect: GLEffect, pass: Pass, once = 0): void {
  const { gl } = gpu;
  useEffect(gpu, effect);
  toggle(gpu, gl.BLEND, pass !== 'solid');
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  toggle(gpu, gl.DEPTH_TEST, pass !== 'over');
  gl.depthFunc(gl.LEQUAL);
  gl.depthMask(pass === 'solid' || pass === 'translucent');
  toggle(gpu, gl.STENCIL_TEST, once > 0);
  gl.stencilFunc(gl.NOTEQUAL, once, 0xff);
  gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
  setFaces(gpu, false);
}

/** Whether back faces are left out, and whether the front is the side that runs clockwise. */
export function setFaces(gpu: Gpu, isCulled: boolean, isClockwise = false): void {
  const { gl } = gpu;
  toggle(gpu, gl.CULL_FACE, isCulled);
  gl.frontFace(isClockwise ? gl.CW : gl.CCW);
}

export function toggle({ gl }: Gpu, feature: GLenum, isOn: boolean): void {
  gl[isOn ? 'enable' : 'disable'](feature);
}
