import { RegisterAbstractEngineStates } from '@babylonjs/core/Engines/AbstractEngine/abstractEngine.states.pure.js';
import { RegisterAbstractEngineStencil } from '@babylonjs/core/Engines/AbstractEngine/abstractEngine.stencil.pure.js';
import { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import { RegisterEnginesExtensionsEngineAlpha } from '@babylonjs/core/Engines/Extensions/engine.alpha.pure.js';
import { RegisterEngineDynamicBuffer } from '@babylonjs/core/Engines/Extensions/engine.dynamicBuffer.pure.js';
import { RegisterEnginesExtensionsEngineRawTexture } from '@babylonjs/core/Engines/Extensions/engine.rawTexture.pure.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { memoize } from '../../rig/memo.js';
import type { Gpu } from '../gpu.js';

/** Babylon's full engine, on the stage's own context. It goes when that is lost. */
export const engineOn = memoize(({ gl, canvas }: Gpu): Engine => {
  // The host page's console is not ours to write a banner in.
  Logger.LogLevels = Logger.ErrorLogLevel;
  RegisterAbstractEngineStates();
  RegisterAbstractEngineStencil();
  RegisterEnginesExtensionsEngineAlpha();
  RegisterEngineDynamicBuffer();
  RegisterEnginesExtensionsEngineRawTexture();
  // A lost context is answered with a new engine, so Babylon need keep no copies to rebuild from.
  const engine = new Engine(gl, false, { doNotHandleContextLost: true, doNotHandleTouchAction: true });
  // On the main thread it would decode textures through a `blob:` image, which a page's policy may forbid.
  engine._features.forceBitmapOverHTMLImageElement = true;
  canvas.addEventListener('webglcontextlost', () => engine.dispose(), { once: true });
  return engine;
});
